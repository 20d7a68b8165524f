//! The level's buttons, which show their keys and take fingers and the mouse.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Button, Color32, FontId, Sense, TextFormat, Ui, vec2};
use stun2d_scene::{model, printable};

use super::fingers::Fingers;
use super::keys;
use crate::play::Session;

// Lengths are in points.
const HEIGHT: f32 = 44.0;
const LEAST_WIDTH: f32 = 64.0;
/// More would leave no room for the scene. The other buttons still have their keys.
const MOST_ROWS: usize = 3;

pub fn show(ui: &mut Ui, fingers: &Fingers, session: &mut Session) {
    let buttons: Vec<_> = session.state().stage.buttons().cloned().collect();
    let (pad, gap) = (ui.clip_rect(), ui.spacing().item_spacing.x);
    let most_in_a_row = (((ui.available_width() + gap) / (LEAST_WIDTH + gap)) as usize).max(1);
    let in_a_row = buttons.len().div_ceil(buttons.len().div_ceil(most_in_a_row));
    let size = vec2((ui.available_width() + gap) / in_a_row as f32 - gap, HEIGHT);
    let mut pressed = Vec::new();
    for row in buttons.chunks(in_a_row).take(MOST_ROWS) {
        ui.horizontal(|ui| {
            for button in row {
                let is_held = session.state().stage.is_held(&button.name);
                // It takes no focus, which would take the arrow keys from the level.
                let face = Button::new(label(button)).selected(is_held).sense(Sense::CLICK | Sense::DRAG);
                let face = ui.add_sized(size, face);
                let by_mouse = !fingers.are_down() && (face.is_pointer_button_down_on() || face.clicked());
                let is_covered = ui.layer_id_at(face.rect.center()).is_some_and(|layer| layer != ui.layer_id());
                if by_mouse || (fingers.press(face.rect, pad) && !is_covered) {
                    pressed.push(&button.name);
                }
            }
        });
    }
    for button in &buttons {
        let is_down = pressed.contains(&&button.name) || keys::holds(ui, button);
        session.set_button(&button.name, is_down);
        if is_down && session.is_paused {
            session.notice = Some("the scene is paused; press Play or P".into());
        }
    }
}

/// Its name, and its keys in small letters below.
fn label(button: &model::Button) -> LayoutJob {
    let mut label = LayoutJob::default();
    let mut add = |text: &str, size| {
        label.append(text, 0.0, TextFormat::simple(FontId::proportional(size), Color32::PLACEHOLDER))
    };
    add(&printable(&button.name), 15.0);
    for (index, key) in button.keys.iter().enumerate() {
        add(&format!("{}{}", if index == 0 { "\n" } else { ", " }, key.name()), 10.0);
    }
    label
}
