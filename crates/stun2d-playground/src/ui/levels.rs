//! The list of levels: the player's own, and the examples by subject.

use eframe::egui::{Button, CollapsingHeader, DragValue, TextEdit, Ui};
use stun2d_scene::Example;

use super::sidebar::heading;
use crate::play::{Origin, Session};

/// Offered for a Tiled map or an LDtk project, in place of the width of its cells.
const PIXELS_PER_METER: f32 = 32.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    if session.imports.iter_mut().next().is_some() {
        CollapsingHeader::new("Import options").show(ui, |ui| import_options(ui, session));
    }
    if !session.shelf().is_empty() {
        heading(ui, "Your levels");
    }
    for name in session.shelf().to_vec() {
        ui.horizontal(|ui| {
            ui.menu_button("×", |ui| {
                if ui.button("Remove for good").clicked() {
                    session.remove_from_shelf(&name);
                }
            });
            let is_open = session.document().origin == Origin::Shelf && session.document().name == name;
            if ui.add(choice(&name, is_open).truncate()).clicked() {
                session.open_from_shelf(&name);
            }
        });
    }
    for (subject, examples) in Example::by_subject() {
        heading(ui, subject);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = [4.0; 2].into();
            for &example in examples {
                let is_open = session.document().origin == Origin::Example(example);
                if ui.add(choice(example.name(), is_open)).on_hover_text(example.summary()).clicked() {
                    session.open_example(example);
                }
            }
        });
    }
    ui.separator();
    ui.weak("Or drop in a scene file, a R.U.B.E. export, or a Tiled or LDtk level with its other files.");
}

fn choice(name: &str, is_open: bool) -> Button<'static> {
    Button::new(name.replace('_', " ")).selected(is_open)
}

fn import_options(ui: &mut Ui, session: &mut Session) {
    let Some(import) = session.imports.iter_mut().next() else { return };
    ui.horizontal(|ui| {
        let mut is_given = import.options.pixels_per_meter.is_some();
        let mut pixels = import.options.pixels_per_meter.unwrap_or(PIXELS_PER_METER);
        ui.checkbox(&mut is_given, "Pixels per metre");
        ui.add_enabled(is_given, DragValue::new(&mut pixels).range(0.01..=10_000.0));
        import.options.pixels_per_meter = is_given.then_some(pixels);
    });
    ui.add(TextEdit::singleline(&mut import.solid_layers).hint_text("Solid layers: Walls, Ground"));
    if ui.button("Reload").clicked() {
        session.reload();
    }
}
