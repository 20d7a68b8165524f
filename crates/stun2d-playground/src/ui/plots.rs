//! Plots the energy and the time of a step, over the last steps.

use eframe::egui::emath::RectTransform;
use eframe::egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, pos2, vec2};

use super::overlays::small;
use super::style::{ACCENT, FAINT, PANEL};
use crate::play::Sample;

/// Ten seconds, at 60 steps a second.
const STEPS: usize = 600;
/// In points, for each plot.
const SIZE: [f32; 2] = [230.0, 64.0];
const MARGIN: f32 = 6.0;
const TITLE_HEIGHT: f32 = 16.0;
const BLUE: Color32 = Color32::from_rgb(0x6c, 0xb6, 0xff);

type Measure = fn(&Sample) -> f32;

/// `samples` has the newest first. Gives the y below the plots.
pub fn show(painter: &Painter, top_right: Pos2, samples: impl Iterator<Item = Sample>) -> f32 {
    let samples: Vec<_> = samples.take(STEPS).collect();
    let plots: [(&str, &str, Color32, Measure); 3] = [
        ("kinetic", "J", ACCENT, |sample| sample.kinetic),
        ("with gravity", "J", BLUE, |sample| sample.kinetic + sample.potential),
        ("step", "ms", FAINT, |sample| sample.milliseconds),
    ];
    let mut card = Align2::RIGHT_TOP.anchor_size(top_right, SIZE.into());
    for (title, unit, color, measure) in plots {
        let values: Vec<_> = samples.iter().map(measure).collect();
        painter.rect_filled(card, 6, PANEL.gamma_multiply(0.85));
        let mut inside = card.shrink(MARGIN);
        let latest = values.first().copied().unwrap_or(0.0);
        painter.text(inside.min, Align2::LEFT_TOP, format!("{title} {latest:.2} {unit}"), small(), color);
        inside.min.y += TITLE_HEIGHT;
        // The range takes in 0, so that rounding does not look like a change.
        let low = values.iter().copied().fold(0.0, f32::min);
        let high = values.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let to_screen = RectTransform::from_to(Rect::from_min_max(pos2(STEPS as f32, high), pos2(0.0, low)), inside);
        let line = values.iter().enumerate().map(|(age, &value)| to_screen * pos2(age as f32, value));
        painter.line(line.collect(), Stroke::new(1.2, color));
        card = card.translate(vec2(0.0, SIZE[1] + MARGIN));
    }
    card.top() - MARGIN
}
