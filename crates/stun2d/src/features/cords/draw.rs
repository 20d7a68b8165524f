//! Draws each cord in one colour, in place of its links and hinges.

use crate::draw::{Canvas, Paint, Role};
use crate::id::{BodyId, JointId};
use crate::math::Vec2;
use crate::world::World;

/// The place of straw yellow among the default colours of bodies.
const VARIANT: u32 = 3;

impl World {
    /// Lists the bodies and the joints that [`draw_cords`](Self::draw_cords) stands for. The hinges that tie the ends are
    /// not among them.
    pub(crate) fn list_drawn_as_cords(&self, links: &mut Vec<BodyId>, joints: &mut Vec<JointId>) {
        for (_, cord) in self.features.cords.iter() {
            links.extend(&cord.links);
            joints.extend(cord.hinges[1..cord.links.len()].iter().flatten().chain(&cord.exemptions));
        }
    }

    /// Draws each strand as a band of the cord's thickness, and as a line, which shows however thin the band is.
    pub(crate) fn draw_cords(&self, blend: f32, canvas: &mut dyn Canvas) {
        for (_, cord) in self.features.cords.iter() {
            for (first, points) in cord.strands(&self.core, blend) {
                let Ok(link) = self.body(cord.links[first]) else { continue };
                let role = if link.is_enabled() { Role::Dynamic } else { Role::Disabled };
                let asleep = link.is_enabled() && !link.is_awake();
                let paint = Paint { role, asleep, variant: VARIANT, tag: link.tag() };
                draw_band(&points, 0.5 * cord.definition.thickness, paint, canvas);
                canvas.line(&points, paint);
            }
        }
    }
}

/// Draws a band along a line. It is in several pieces if the line bends so sharply that an edge would run backward.
fn draw_band(points: &[Vec2], radius: f32, paint: Paint, canvas: &mut dyn Canvas) {
    let is_gentle = |before: &[Vec2], after: &[Vec2]| {
        let (before, after) = (before[1] - before[0], after[1] - after[0]);
        before.dot(after) > radius * before.normalize_or_zero().cross(after).abs() * 2.0
    };
    let links: Vec<&[Vec2]> = points.windows(2).collect();
    for piece in links.chunk_by(|before, after| is_gentle(before, after)) {
        let along = |link: usize| (piece[link][1] - piece[link][0]).normalize_or_zero();
        let edge = |place: usize, side: f32| {
            let (before, after) = (place.saturating_sub(1), place.min(piece.len() - 1));
            piece[after][place - after] + (along(before) + along(after)).normalize_or_zero().perp() * side
        };
        let right = (0..=piece.len()).map(|place| edge(place, -radius));
        let left = (0..=piece.len()).rev().map(|place| edge(place, radius));
        canvas.polygon(&[&right.chain(left).collect::<Vec<_>>()], paint);
    }
}
