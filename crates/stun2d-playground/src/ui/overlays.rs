//! What is drawn under and over the scene.

use std::time::Duration;

use eframe::egui::{Align2, Area, Color32, FontId, Frame, Id, Painter, Pos2, Rect, RichText, Stroke, Ui, vec2};
use stun2d::{Paint, Role, Vec2};
use stun2d_scene::printable;

use super::brush::color as color_of;
use super::camera::Camera;
use super::style::{ACCENT, ALARM, FAINT, PANEL};
use super::{WATCH_INTERVAL, plots};
use crate::play::{Origin, Session};

// Lengths are in points.
const INSET: f32 = 12.0;
const ROW: f32 = 16.0;
const TIMES_WIDTH: f32 = 230.0;
/// In a lower scene the counts would cover the level.
const ROOM_FOR_COUNTS: f32 = 400.0;
/// The grid's lines are a power of ten apart in the world, and at least this on the screen.
const LEAST_GRID_SPACING: f32 = 20.0;

/// In seconds.
const NOTICE_TIME: f32 = 6.0;

pub struct Overlays {
    pub contacts: bool,
    pub joints: bool,
    pub sleep: bool,
    pub stage_times: bool,
    pub plots: bool,
    /// The notice that is shown, and for how many seconds it has been.
    notice: (Option<String>, f32),
}

impl Default for Overlays {
    fn default() -> Self {
        Self { contacts: false, joints: true, sleep: true, stage_times: false, plots: false, notice: (None, 0.0) }
    }
}

impl Overlays {
    pub fn restyle(&self, mut paint: Paint) -> Option<Paint> {
        paint.asleep &= self.sleep;
        (self.joints || paint.role != Role::Joint).then_some(paint)
    }

    pub fn show(&mut self, ui: &Ui, painter: &Painter, session: &mut Session, hint: &str) {
        let (inside, counts) = (painter.clip_rect().shrink(INSET), session.world().counts());
        let write = |corner: Pos2, align: Align2, text: String, font, color| {
            let galley = painter.layout(text, font, color, inside.width());
            let rect = align.anchor_size(corner, galley.size());
            painter.rect_filled(rect.expand(3.0), 4, color_of(Paint::BACKGROUND).gamma_multiply(0.8));
            painter.galley(rect.min, galley, color);
            rect
        };
        let caption = match &session.document().origin {
            Origin::Example(example) => example.summary().into(),
            Origin::File(path) => printable(&path.to_string_lossy()).into_owned(),
            Origin::Elsewhere | Origin::Shelf => session.document().name.replace('_', " "),
        };
        let caption = write(inside.min, Align2::LEFT_TOP, caption, plain(), FAINT);

        let is_file_near = ui.input(|input| !input.raw.hovered_files.is_empty());
        let (line, color) = match self.fresh_notice(session, ui.input(|input| input.unstable_dt)) {
            _ if is_file_near => ("Let go to open it.".into(), ACCENT),
            Some(notice) => (sentence(notice), ACCENT),
            None => (hint.into(), FAINT),
        };
        let line = write(inside.left_bottom(), Align2::LEFT_BOTTOM, line, plain(), color);
        let (bodies, awake, contacts) = (counts.bodies, counts.awake_bodies, counts.contacts);
        let counts = format!("bodies {bodies}  awake {awake}  contacts {contacts}  joints {}", counts.joints);
        if inside.height() >= ROOM_FOR_COUNTS {
            write(line.left_top() - vec2(0.0, 6.0), Align2::LEFT_BOTTOM, counts, small(), FAINT);
        }

        let mut corner = Pos2::new(inside.right(), caption.bottom() + INSET);
        if self.plots {
            corner.y = plots::show(painter, corner, session.timeline().samples()) + INSET;
        }
        if self.stage_times {
            stage_times(painter, corner, &session.stage_times);
        }
        if session.problem.as_ref().is_some_and(|problem| show_problem(ui, inside, problem)) {
            session.problem = None;
        }
    }

    /// Takes a notice away once there has been time to read it.
    fn fresh_notice<'a>(&mut self, session: &'a mut Session, seconds: f32) -> Option<&'a str> {
        if self.notice.0 != session.notice {
            self.notice = (session.notice.clone(), 0.0);
        }
        // Nothing was shown during a longer frame, such as one with a dialog in it.
        self.notice.1 += seconds.min(WATCH_INTERVAL.as_secs_f32());
        if self.notice.1 > NOTICE_TIME {
            session.notice = None;
        }
        session.notice.as_deref()
    }
}

fn sentence(notice: &str) -> String {
    let mut letters = notice.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn plain() -> FontId {
    FontId::proportional(14.0)
}

pub fn small() -> FontId {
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
