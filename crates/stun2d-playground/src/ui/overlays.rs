//! What is drawn under and over the scene.

use std::time::Duration;

use eframe::egui::{Align2, Area, Color32, FontId, Frame, Id, Painter, Pos2, Rect, RichText, Stroke, Ui, vec2};
use stun2d::{Paint, Role, Vec2};
use stun2d_scene::printable;

use super::camera::Camera;
use super::{ACCENT, PANEL};
use crate::play::{Session, Source};

// Lengths are in points.
const INSET: f32 = 12.0;
const ROW: f32 = 16.0;
const TIMES_WIDTH: f32 = 230.0;
/// The grid's lines are a power of ten apart in the world, and at least this on the screen.
const LEAST_GRID_SPACING: f32 = 20.0;

const FAINT: Color32 = Color32::from_rgb(0x93, 0xa0, 0xba);
const ALARM: Color32 = Color32::from_rgb(0x7a, 0x26, 0x2c);

pub struct Overlays {
    pub contacts: bool,
    pub joints: bool,
    pub sleep: bool,
    pub stage_times: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        Self { contacts: false, joints: true, sleep: true, stage_times: false }
    }
}

impl Overlays {
    pub fn restyle(&self, mut paint: Paint) -> Option<Paint> {
        paint.asleep &= self.sleep;
        (self.joints || paint.role != Role::Joint).then_some(paint)
    }

    pub fn show(&self, ui: &Ui, painter: &Painter, session: &mut Session, hint: &str) {
        let (inside, counts) = (painter.clip_rect().shrink(INSET), session.world().counts());
        let caption = match session.source() {
            Source::Example(example) => example.summary().into(),
            Source::Files(paths) => paths.iter().map(|path| printable(&path.to_string_lossy()).into_owned()).collect(),
        };
        let caption = painter.layout(caption, FontId::proportional(14.0), FAINT, inside.width());
        let below_caption = inside.right_top() + vec2(0.0, caption.size().y + INSET);
        painter.galley(inside.min, caption, FAINT);

        let is_file_near = ui.input(|input| !input.raw.hovered_files.is_empty());
        let hint = if is_file_near { "Let go to open it." } else { hint };
        painter.text(inside.left_bottom(), Align2::LEFT_BOTTOM, hint, FontId::proportional(14.0), ACCENT);
        let (bodies, awake, contacts) = (counts.bodies, counts.awake_bodies, counts.contacts);
        let counts = format!("bodies {bodies}   awake {awake}   contacts {contacts}   joints {}", counts.joints);
        painter.text(inside.left_bottom() - vec2(0.0, ROW + 4.0), Align2::LEFT_BOTTOM, counts, small(), FAINT);

        if self.stage_times {
            stage_times(painter, below_caption, &session.stage_times);
        }
        if session.problem.as_ref().is_some_and(|problem| show_problem(ui, inside, problem)) {
            session.problem = None;
        }
    }
}

fn small() -> FontId {
    FontId::monospace(11.0)
}

pub fn grid(painter: &Painter, camera: &Camera) {
    let spacing = 10_f32.powf(camera.length(LEAST_GRID_SPACING).log10().ceil());
    let (view, screen) = (camera.visible(), camera.viewport);
    let first = Vec2::new((view.min.x / spacing).ceil(), (view.min.y / spacing).ceil());
    let stroke = Stroke::new(1.0, Color32::from_white_alpha(5));
    for line in 0..=(screen.size().max_elem() / LEAST_GRID_SPACING) as u16 {
        let crossing = camera.screen_point((first + Vec2::new(line.into(), line.into())) * spacing);
        painter.vline(crossing.x, screen.y_range(), stroke);
        painter.hline(screen.x_range(), crossing.y, stroke);
    }
}

/// A table with a bar for each stage's share of the step.
fn stage_times(painter: &Painter, top_right: Pos2, times: &[(&str, Duration)]) {
    let total: Duration = times.iter().map(|(_, time)| *time).sum();
    let size = vec2(TIMES_WIDTH, ROW * (times.len() + 1) as f32 + INSET);
    let table = Align2::RIGHT_TOP.anchor_size(top_right, size);
    painter.rect_filled(table, 6, PANEL.gamma_multiply(0.85));
    let mut row = table.shrink(INSET / 2.0);
    row.set_height(ROW - 2.0);
    for &(stage, time) in [("whole step", total)].iter().chain(times) {
        let share = if total.is_zero() { 0.0 } else { time.div_duration_f32(total) };
        painter.rect_filled(row.split_left_right_at_fraction(share).0, 2, ACCENT.gamma_multiply(0.35));
        let (text, milliseconds) = (row.shrink2(vec2(4.0, 0.0)), format!("{:.3} ms", 1e3 * time.as_secs_f64()));
        painter.text(text.left_center(), Align2::LEFT_CENTER, stage, small(), Color32::WHITE);
        painter.text(text.right_center(), Align2::RIGHT_CENTER, milliseconds, small(), Color32::WHITE);
        row = row.translate(vec2(0.0, ROW));
    }
}

/// Tells whether the player has dismissed it.
fn show_problem(ui: &Ui, inside: Rect, problem: &str) -> bool {
    let banner = Area::new(Id::unique("problem")).fixed_pos(inside.min).show(ui, |ui| {
        Frame::new().fill(ALARM).corner_radius(6).inner_margin(INSET).show(ui, |ui| {
            ui.set_width((inside.width() - 2.0 * INSET).max(0.0));
            ui.label(RichText::new(problem).monospace().color(Color32::WHITE));
            ui.button("Dismiss").clicked()
        })
    });
    banner.inner.inner
}
