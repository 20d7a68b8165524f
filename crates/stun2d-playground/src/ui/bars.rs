//! The bar of tools, and the bar of time.

use eframe::egui::{Button, Slider, Ui};

use super::tools::{Tool, Toolbox};
use crate::play::{Session, Toy};

/// In points: what the clock to the right of the timeline needs.
const CLOCK_WIDTH: f32 = 70.0;
/// In points, so that the bar stays still when the label changes.
const PLAY_BUTTON_SIZE: [f32; 2] = [52.0, 21.0];

pub fn tools(ui: &mut Ui, toolbox: &mut Toolbox) {
    ui.horizontal_wrapped(|ui| {
        for (tool, key) in Tool::ALL {
            let button = Button::new(format!("{}  {tool:?}", key.name())).selected(toolbox.tool == tool);
            if ui.add(button).clicked() {
                toolbox.tool = tool;
            }
        }
        if toolbox.tool == Tool::Drop {
            ui.separator();
            for toy in Toy::ALL {
                ui.selectable_value(&mut toolbox.toy, toy, format!("{toy:?}"));
            }
        }
    });
}

pub fn time(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        if ui.button("Restart").on_hover_text("R").clicked() {
            session.restart();
        }
        let (mut now, span) = (session.timeline().now(), session.timeline().span());
        if ui.button("Back").on_hover_text("Left arrow").clicked() {
            session.go_to(now.saturating_sub(1));
        }
        let play = Button::new(if session.is_paused { "Play" } else { "Pause" }).selected(session.is_paused);
        session.is_paused ^= ui.add_sized(PLAY_BUTTON_SIZE, play).on_hover_text("Space").clicked();
        if ui.button("Step").on_hover_text("Right arrow").clicked() {
            session.go_to(now + 1);
        }
        ui.spacing_mut().slider_width = (ui.available_width() - CLOCK_WIDTH).max(0.0);
        let timeline = ui.add(Slider::new(&mut now, span).show_value(false).smart_aim(false).trailing_fill(true));
        if timeline.changed() || timeline.dragged() {
            session.go_to(now);
        }
        timeline.on_hover_text("Drag to go back in time");
        ui.monospace(format!("{:6.2} s", session.world().time()));
    });
}
