//! The choice of level, and the sliders and switches.
//!
//! The sliders show what the world holds, so they follow the scene's script and the timeline.

use std::ops::RangeInclusive;

use eframe::egui::{Button, CollapsingHeader, DragValue, RichText, ScrollArea, Slider, SliderClamping, TextEdit, Ui};
use stun2d::{Aabb, BodyRef, Water, Wave};
use stun2d_scene::Example;

use super::ACCENT;
use super::overlays::Overlays;
use crate::play::{Edit, Session, Source};

/// The share of the view's height that new water fills.
const FLOOD_DEPTH: f32 = 0.4;
/// In metres, for water that had no waves.
const WAVELENGTH: f32 = 6.0;
/// Offered for a Tiled map or an LDtk project, in place of the width of its cells.
const PIXELS_PER_METER: f32 = 32.0;

pub struct Sidebar {
    /// Which region of water the sliders are for, from 1.
    region: usize,
    /// As typed, with commas between them.
    solid_layers: String,
}

impl Sidebar {
    pub fn new() -> Self {
        Self { region: 1, solid_layers: String::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, overlays: &mut Overlays, view: Aabb) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.label(RichText::new("stun2d playground").size(20.0).color(ACCENT));
            heading(ui, "Level");
            self.levels(ui, session);
            heading(ui, "World");
            world(ui, session);
            heading(ui, "Water");
            self.water(ui, session, view);
            heading(ui, "Show");
            ui.columns_const(|[left, right]| {
                left.checkbox(&mut overlays.contacts, "Contacts");
                left.checkbox(&mut overlays.joints, "Joints");
                right.checkbox(&mut overlays.sleep, "Sleep").on_hover_text("Sleeping bodies fade");
                right.checkbox(&mut overlays.stage_times, "Stage times");
            });
            ui.separator();
            ui.weak("Scroll to zoom, drag with the right button to pan, and press F to reset the view.");
        });
    }

    fn levels(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = [4.0; 2].into();
            for &example in Example::all() {
                let is_open = *session.source() == Source::Example(example);
                let button = Button::new(example.name().replace('_', " ")).selected(is_open);
                if ui.add(button).on_hover_text(example.summary()).clicked() {
                    session.open_example(example);
                }
            }
        });
        ui.weak("Or drop in a scene file, a R.U.B.E. export, or a Tiled or LDtk level with its other files.");
        if matches!(session.wanted(), Source::Files(_)) {
            CollapsingHeader::new("Import options").show(ui, |ui| self.import_options(ui, session));
        }
        if !session.warnings.is_empty() {
            let title = RichText::new(format!("Warnings: {}", session.warnings.len())).color(ACCENT);
            CollapsingHeader::new(title).id_salt("warnings").show(ui, |ui| ui.label(session.warnings.join("\n\n")));
        }
    }

    fn import_options(&mut self, ui: &mut Ui, session: &mut Session) {
        let options = &mut session.import_options;
        ui.horizontal(|ui| {
            let mut is_given = options.pixels_per_meter.is_some();
            let mut pixels = options.pixels_per_meter.unwrap_or(PIXELS_PER_METER);
            ui.checkbox(&mut is_given, "Pixels per metre");
            ui.add_enabled(is_given, DragValue::new(&mut pixels).range(0.01..=10_000.0));
            options.pixels_per_meter = is_given.then_some(pixels);
        });
        ui.add(TextEdit::singleline(&mut self.solid_layers).hint_text("Solid layers: Walls, Ground"));
        let layers = self.solid_layers.split(',').map(str::trim).filter(|layer| !layer.is_empty());
        options.layers = layers.map(String::from).collect();
        if ui.button("Reload").clicked() {
            session.reload();
        }
    }

    fn water(&mut self, ui: &mut Ui, session: &mut Session, view: Aabb) {
        let (regions, meter) = (session.world().waters().count(), session.world().units_per_meter());
        self.region = self.region.min(regions).max(1);
        let Some((id, mut water)) = session.world().waters().nth(self.region - 1).map(|(id, it)| (id, it.clone()))
        else {
            if ui.button("Flood the view").clicked() {
                let surface = view.min.y + FLOOD_DEPTH * view.size().y;
                session.edit(Edit::AddWater(Water::rect(view.min, [view.max.x, surface])));
            }
            return;
        };
        if regions > 1 {
            ui.add(Slider::new(&mut self.region, 1..=regions).text("Region"));
        }
        let mut changed = slider(ui, "Density", &mut water.density, 0.0..=3.0, 1.0);
        changed |= slider(ui, "Viscosity", &mut water.viscosity, 0.0..=10.0, 1.0);
        changed |= slider(ui, "Current", &mut water.current.x, -6.0..=6.0, meter);
        let mut wave = water.waves.first().copied().unwrap_or(Wave::new(0.0, WAVELENGTH * meter));
        if slider(ui, "Waves", &mut wave.amplitude, 0.0..=0.8, meter) {
            water.waves.splice(..water.waves.len().min(1), [wave]);
            changed = true;
        }
        if changed {
            session.edit(Edit::SetWater(id, water));
        }
    }
}

fn world(ui: &mut Ui, session: &mut Session) {
    let (mut gravity, meter) = (session.world().gravity(), session.world().units_per_meter());
    let turned = slider(ui, "Gravity x", &mut gravity.x, -20.0..=20.0, meter);
    if slider(ui, "Gravity y", &mut gravity.y, -20.0..=20.0, meter) || turned {
        session.edit(Edit::SetGravity(gravity));
    }
    let has_belts = session.world().bodies().flat_map(BodyRef::shapes).any(|shape| shape.belts().len() > 0);
    let mut rate = session.state().belt_rate();
    if ui.add_enabled_ui(has_belts, |ui| slider(ui, "Belts ×", &mut rate, -4.0..=4.0, 1.0)).inner {
        session.edit(Edit::SetBeltRate(rate));
    }
    slider(ui, "Time ×", &mut session.speed, 0.05..=2.0, 1.0);
}

fn heading(ui: &mut Ui, text: &str) {
    ui.separator();
    ui.strong(text);
}

/// Shows `value` in multiples of `unit`, and tells whether the player changed it. It may start out of range.
fn slider(ui: &mut Ui, label: &str, value: &mut f32, range: RangeInclusive<f32>, unit: f32) -> bool {
    let before = *value / unit;
    let mut shown = before;
    let slider = Slider::new(&mut shown, range).clamping(SliderClamping::Edits).text(label);
    ui.add(slider.custom_formatter(|number, _| format!("{number:.2}")));
    if shown != before {
        *value = shown * unit;
    }
    shown != before
}
