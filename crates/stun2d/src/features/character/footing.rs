//! Decides what a body stands on.

use super::tuning::TOUCHING;
use super::{Hit, Mover};
use crate::math::Vec2;

/// Skins within which a corner is part of a surface.
const FLUSH: f32 = 0.1;
/// A normal must have this much of up in it to bear any weight.
const BEARS: f32 = 0.02;
/// Skins by which a body is let fall to see whether it is wedged. It is if it gets less than half as far.
const TRIAL_FALL: f32 = 4.0;

/// Ground under a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    pub hit: Hit,
    /// The normal and the height of the surface that is walked on. At an edge, they are not those of the hit.
    pub normal: Vec2,
    pub height: f32,
}

impl Footing {
    pub(super) fn on(hit: Hit, up: Vec2) -> Self {
        Self { hit, normal: hit.normal, height: hit.point.dot(up) }
    }
}

impl Mover<'_> {
    /// Looks for ground where the body is. One that is walking gives the height of its last ground and its heading,
    /// and may then stand on the edge of a step.
    pub fn find_footing(&mut self, walking: Option<(f32, f32)>) {
        let (reach, up, right) = (TOUCHING * self.around.skin, self.up, self.right());
        self.around.look_around(reach);
        // The flattest wins and, of those alike, the one most under the body.
        let merit = |hit: &Hit| {
            let aside = (self.around.point_toward(hit, self.around.offset) - self.around.offset).dot(right).abs();
            hit.normal.dot(up) - 1e-3 * aside / (aside + reach)
        };
        let mut sides: [Option<Hit>; 2] = [None; 2];
        for hit in self.around.within(reach).filter(|hit| hit.normal.dot(up) > BEARS && !self.is_on_seam(hit)) {
            let side = &mut sides[usize::from(hit.normal.dot(right) > 0.0)];
            *side = side.filter(|best| merit(best) >= merit(&hit)).or(Some(hit));
        }
        let best = sides.into_iter().flatten().reduce(|a, b| if merit(&b) > merit(&a) { b } else { a });
        self.footing = match (best, sides) {
            (Some(hit), _) if self.is_walkable(hit.normal) => Some(self.tread(hit).unwrap_or(Footing::on(hit, up))),
            // Wedged between two steep slopes, it can fall no farther, and must be able to jump out.
            (Some(hit), [Some(_), Some(_)]) => Some(Footing { normal: up, ..Footing::on(hit, up) }),
            (Some(hit), _) => walking
                .and_then(|(height, heading)| self.edge_of_step(hit, height, heading))
                .or_else(|| self.is_wedged_at_wall(&hit).then(|| Footing { normal: up, ..Footing::on(hit, up) })),
            (None, _) => None,
        };
    }

    /// Whether a wall keeps the body from sliding off a steep hit. Touching both is not enough: so does a body at the
    /// mouth of a shaft that it just fits.
    fn is_wedged_at_wall(&mut self, steep: &Hit) -> bool {
        let (skin, right) = (self.around.skin, self.right());
        if !self.around.within(TOUCHING * skin).any(|hit| hit.normal.dot(right) * steep.normal.dot(right) < 0.0) {
            return false;
        }
        let (start, before) = (self.around.offset, (self.footing, self.wall, self.ceiling));
        self.fly(self.up * (-TRIAL_FALL * skin));
        let moved = self.around.offset.distance(start);
        (self.around.offset, (self.footing, self.wall, self.ceiling)) = (start, before);
        moved < 0.5 * TRIAL_FALL * skin
    }

    /// Whether a hit is on a corner that lies flush in a nearer surface, as where two tiles of a wall meet.
    fn is_on_seam(&self, hit: &Hit) -> bool {
        let flush = FLUSH * self.around.skin;
        let hides = |nearer: Hit| {
            nearer.normal.dot(hit.normal) < 0.999 && (hit.point - nearer.point).dot(nearer.normal).abs() < flush
        };
        hit.normal.dot(self.up) < 0.999 && self.around.within(hit.gap - 0.1 * flush).any(hides)
    }

    /// The walkable surface that ends at the corner that was hit, if there is one.
    pub(super) fn tread(&mut self, hit: Hit) -> Option<Footing> {
        let (skin, radius) = (self.around.skin, self.around.view.shapes.parts[hit.part].convex.radius);
        let outward = hit.normal.dot(self.right());
        if outward.abs() < 1e-4 || (radius > 0.0 && self.is_walkable(hit.normal)) {
            return None;
        }
        let inside = hit.point - hit.normal * radius - self.right() * skin.copysign(outward);
        let (point, normal) = self.around.probe(inside + self.up * (radius + 4.0 * skin), self.up * (-8.0 * skin))?;
        self.is_walkable(normal).then(|| Footing { hit, normal, height: point.dot(self.up) })
    }

    /// A rounded foot meets the edge of a step at a steep angle. That is ground on the way up, and on the way down if
    /// the next tread is near; the edge of a cliff is not.
    fn edge_of_step(&mut self, hit: Hit, last_height: f32, heading: f32) -> Option<Footing> {
        let tread = self.tread(hit)?;
        let step = self.step_height + self.around.skin;
        if heading * hit.normal.dot(self.right()) <= 0.0 {
            return (tread.height <= last_height + step).then_some(tread);
        }
        let beside = hit.point + self.right() * self.around.skin.copysign(heading);
        let (_, normal) = self.around.probe(beside, self.up * -step)?;
        self.is_walkable(normal).then_some(tread)
    }
}
