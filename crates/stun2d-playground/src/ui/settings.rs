//! The sliders and the switches for the scene at play.
//!
//! The sliders show what the world holds, so they follow the scene's script and the timeline.

use std::ops::RangeInclusive;

use eframe::egui::{Slider, SliderClamping, Ui};
use stun2d::{Aabb, Water, Wave};

use super::overlays::Overlays;
use super::sidebar::heading;
use crate::play::{Edit, Session, fastest_belt};

/// The share of the view's height that new water fills.
const FLOOD_DEPTH: f32 = 0.4;
/// In metres, for water that had no waves.
const WAVELENGTH: f32 = 6.0;

#[derive(Default)]
pub struct Settings {
    /// Which region of water the sliders are for, from 1.
    region: usize,
}

impl Settings {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, overlays: &mut Overlays, view: Aabb) {
        world(ui, session);
        heading(ui, "Water");
        self.water(ui, session, view);
        heading(ui, "Show");
        ui.columns_const(|[left, right]| {
            left.checkbox(&mut overlays.contacts, "Contacts");
            left.checkbox(&mut overlays.joints, "Joints");
            left.checkbox(&mut overlays.sleep, "Sleep").on_hover_text("Sleeping bodies fade");
            right.checkbox(&mut overlays.plots, "Plots").on_hover_text("The energy, and the time of a step");
            right.checkbox(&mut overlays.stage_times, "Stage times");
        });
        ui.separator();
        ui.weak("Restart takes back all that is done in play. To make it part of the level:");
        start_from_here(ui, session);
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
        if ui.button("Drain").clicked() {
            session.edit(Edit::RemoveWater(id));
        }
    }
}

fn world(ui: &mut Ui, session: &mut Session) {
    let (mut gravity, meter) = (session.world().gravity(), session.world().units_per_meter());
    let turned = slider(ui, "Gravity x", &mut gravity.x, -20.0..=20.0, meter);
    if slider(ui, "Gravity y", &mut gravity.y, -20.0..=20.0, meter) || turned {
        session.edit(Edit::SetGravity(gravity));
    }
    if let Some(mut speed) = fastest_belt(session.world())
        && slider(ui, "Belts, m/s", &mut speed, -10.0..=10.0, meter)
    {
        session.edit(Edit::SetBeltSpeed(speed));
    }
    slider(ui, "Time ×", &mut session.speed, 0.05..=2.0, 1.0);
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

pub fn start_from_here(ui: &mut Ui, session: &mut Session) {
    if ui.button("Start the level from here").clicked() {
        session.problem = session.start_from_here().err();
    }
}
