//! The bar of tools, and the bar of time.

use std::fmt::Debug;

use eframe::egui::{Align, Button, ComboBox, Layout, Slider, Ui, vec2};

use super::tools::{Tool, Toolbox};
use crate::play::{Figure, Session, Tie, Toy};

// Lengths are in points.
/// A narrower bar has a list of the tools in place of a button for each.
const ROOM_FOR_TOOLS: f32 = 1110.0;
/// A narrower bar has the timeline in a row of its own.
const ROOM_FOR_TIMELINE: f32 = 500.0;
const LIST_WIDTH: f32 = 76.0;
/// Enough for the longest list, so that none scrolls.
const LIST_HEIGHT: f32 = 400.0;
/// What the clock to the right of the timeline needs.
const CLOCK_WIDTH: f32 = 70.0;
/// So that the bar stays still when the label changes.
const PLAY_BUTTON_WIDTH: f32 = 52.0;

/// Tells whether the player has asked to open or close the panel.
pub fn tools(ui: &mut Ui, is_panel_open: bool, toolbox: &mut Toolbox, session: &mut Session) -> bool {
    let has_room = ui.available_width() >= ROOM_FOR_TOOLS;
    let row = ui.horizontal(|ui| {
        let menu = ui.add(Button::new("Menu").selected(is_panel_open));
        let mut tool = toolbox.tool();
        if has_room {
            for (each, key) in Tool::ALL {
                if matches!(each, Tool::Drag | Tool::Select) {
                    ui.separator();
                    ui.weak(if each == Tool::Drag { "In play" } else { "Build" });
                }
                if ui.add(Button::new(format!("{} {each:?}", key.name())).selected(tool == each)).clicked() {
                    tool = each;
                }
            }
        } else {
            list(ui, "tool", &mut tool, Tool::ALL.map(|(tool, _)| tool));
        }
        if tool != toolbox.tool() {
            toolbox.choose(tool, session);
        }
        match tool {
            Tool::Drop => list(ui, "toy", &mut toolbox.toy, Toy::ALL),
            Tool::Draw => list(ui, "figure", &mut toolbox.figure, Figure::ALL),
            Tool::Join => list(ui, "tie", &mut toolbox.tie, Tie::ALL),
            _ => {}
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add_enabled(session.history.can_redo(), Button::new("Redo")).on_hover_text("Ctrl+Y").clicked() {
                session.redo();
            }
            if ui.add_enabled(session.history.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z").clicked() {
                session.undo();
            }
        });
        menu.clicked()
    });
    row.inner
}

fn list<T: Copy + Debug + PartialEq>(ui: &mut Ui, id: &str, chosen: &mut T, all: impl IntoIterator<Item = T>) {
    let list = ComboBox::from_id_salt(id).width(LIST_WIDTH).height(LIST_HEIGHT).selected_text(format!("{chosen:?}"));
    list.show_ui(ui, |ui| all.into_iter().for_each(|each| _ = ui.selectable_value(chosen, each, format!("{each:?}"))));
}

/// Tells whether the player has asked for the opening view.
pub fn time(ui: &mut Ui, session: &mut Session) -> bool {
    let has_room = ui.available_width() >= ROOM_FOR_TIMELINE;
    if !has_room {
        ui.horizontal(|ui| timeline(ui, session));
    }
    let row = ui.horizontal(|ui| {
        transport(ui, session);
        let frame = ui.button("Frame").on_hover_text("The opening view (F)");
        if has_room {
            timeline(ui, session);
        }
        frame.clicked()
    });
    row.inner
}

fn transport(ui: &mut Ui, session: &mut Session) {
    if ui.button("Restart").on_hover_text("R").clicked() {
        session.restart();
    }
    let now = session.timeline().now();
    if ui.button("Back").on_hover_text("Comma").clicked() {
        session.go_to(now.saturating_sub(1));
    }
    let play = Button::new(if session.is_paused { "Play" } else { "Pause" }).selected(session.is_paused);
    session.is_paused ^= ui.add(play.min_size(vec2(PLAY_BUTTON_WIDTH, 0.0))).on_hover_text("P").clicked();
    if ui.button("Step").on_hover_text("Full stop").clicked() {
        session.go_to(now + 1);
    }
}

fn timeline(ui: &mut Ui, session: &mut Session) {
    let (mut now, span) = (session.timeline().now(), session.timeline().span());
    ui.spacing_mut().slider_width = (ui.available_width() - CLOCK_WIDTH).max(0.0);
    // egui puts the handle of an empty range in the middle.
    let slider = Slider::new(&mut now, *span.start()..=(*span.end()).max(1)).show_value(false).smart_aim(false);
    let timeline = ui.add_enabled(*span.end() > 0, slider.trailing_fill(true));
    if timeline.changed() || timeline.dragged() {
        session.go_to(now);
    }
    timeline.on_hover_text("Drag to go back in time");
    ui.monospace(format!("{:6.2} s", session.world().time()));
}
