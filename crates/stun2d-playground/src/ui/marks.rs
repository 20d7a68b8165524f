//! Shows what a tool will do and has done, and what is selected.

use eframe::egui::{Color32, Painter, Pos2, Rect, Stroke, StrokeKind};
use stun2d::Vec2;

use super::camera::Camera;
use super::style::ACCENT;
use super::tools::Gesture;
use crate::play::{Figure, Session};

/// In seconds.
const FLASH_TIME: f32 = 0.35;
/// In points: the gap between a selected thing and its frame.
const FRAME_GAP: f32 = 5.0;
const PEN: Stroke = Stroke { width: 2.0, color: ACCENT };

/// Frames the selection, where a drag would put it.
pub fn selection(painter: &Painter, camera: &Camera, session: &Session, drag: Option<&Gesture>) {
    let Some(extent) = session.selection.as_ref().and_then(|thing| session.extent(thing)) else { return };
    let moving = drag.filter(|drag| drag.moved.is_some());
    let shift = moving.map_or(Vec2::ZERO, |drag| camera.world_point(drag.pointer) - drag.stroke[0]);
    let frame = Rect::from_points(&[extent.min, extent.max].map(|corner| camera.screen_point(corner + shift)));
    painter.rect_stroke(frame.expand(FRAME_GAP), 3, Stroke::new(1.5, Color32::WHITE), StrokeKind::Middle);
}

/// What a stroke would draw, or else a line between its ends.
pub fn sketch(painter: &Painter, camera: &Camera, figure: Option<Figure>, stroke: &[Vec2]) {
    let points: Vec<_> = stroke.iter().map(|&point| camera.screen_point(point)).collect();
    let &[from, .., to] = &points[..] else { return };
    match figure {
        None => painter.line_segment([from, to], PEN),
        Some(Figure::Circle) => painter.circle_stroke(from, from.distance(to), PEN),
        Some(Figure::Outline | Figure::Ground | Figure::Jelly | Figure::Skin) => painter.line(points, PEN),
        Some(Figure::Box | Figure::Wall | Figure::Water | Figure::Liquid) => {
            painter.rect_stroke(Rect::from_two_pos(from, to), 0, PEN, StrokeKind::Middle)
        }
    };
}

/// How far a tool reaches.
pub fn range(painter: &Painter, pointer: Pos2, radius: f32) {
    painter.circle_stroke(pointer, radius, Stroke::new(1.0, Color32::from_white_alpha(50)));
}

enum Flash {
    Cut([Vec2; 2]),
    Ring(Vec2, f32),
}

/// Each with its age, from 0 to 1.
#[derive(Default)]
pub struct Flashes(Vec<(Flash, f32)>);

impl Flashes {
    pub fn cut(&mut self, from: Vec2, to: Vec2) {
        self.0.push((Flash::Cut([from, to]), 0.0));
    }

    /// The radius is in points.
    pub fn ring(&mut self, center: Vec2, radius: f32) {
        self.0.push((Flash::Ring(center, radius), 0.0));
    }

    /// They grow `seconds` older.
    pub fn paint(&mut self, painter: &Painter, camera: &Camera, seconds: f32) {
        for (flash, age) in &mut self.0 {
            let left = 1.0 - *age;
            let stroke = Stroke::new(4.0 * left, Color32::WHITE.gamma_multiply(left));
            match *flash {
                Flash::Cut(ends) => painter.line_segment(ends.map(|end| camera.screen_point(end)), stroke),
                Flash::Ring(at, radius) => {
                    let glow = ACCENT.gamma_multiply(0.5 * left * left);
                    painter.circle(camera.screen_point(at), radius * (1.0 - left * left * left), glow, stroke)
                }
            };
            *age += seconds / FLASH_TIME;
            painter.ctx().request_repaint();
        }
        self.0.retain(|(_, age)| *age < 1.0);
    }
}
