//! Bends a rope around the corners of the level, and unwinds it again.
//!
//! A rope is straight between its bends, so only its two end stretches move. In a step, such a stretch sweeps the
//! triangle between its fixed point P and the two places Q₀ and Q₁ of its end. The corner C in that triangle that it
//! meets first becomes a bend, and the rest of the sweep goes on from C. A bend is undone when the rope turns the other
//! way there, which is when (C − P) × (Q₁ − C) changes its sign. This is gift wrapping (Jarvis, 1973), one step at a time.

use super::rope::Bends;
use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::shape::Filter;
use crate::geometry::Convex;
use crate::math::{Aabb, Real, Rotation, Vec2};
use crate::tuning::ropes::{BENDS_PER_TURN, MAX_BENDS};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;
use std::sync::Arc;

/// A corner that a rope lies on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bend {
    pub point: Vec2,
    /// Whether the rope turns counter-clockwise there, on its way from `a` to `b`.
    pub turns_left: bool,
}

/// The shapes that a rope wraps around: those of static bodies that are solid from every side, and that collide with the
/// default filter.
pub(super) struct Level<'a>(pub CollisionView<'a>);

impl Level<'_> {
    /// Follows a step in which each end has gone from one point to another. Says whether the bends have changed.
    pub fn update(&self, bends: &mut Bends, [a, b]: [[Vec2; 2]; 2]) -> bool {
        let has_lost_any = self.drop_lost_bends(bends, [a[0], b[0]]);
        let has_b_changed = self.follow_end(bends, End::B, a[0], b);
        self.follow_end(bends, End::A, b[1], a) || has_b_changed || has_lost_any
    }

    /// Takes out the bends whose corners have been carved, moved or removed. The rope then snaps straight, and wraps
    /// around whatever it meets on the way.
    fn drop_lost_bends(&self, bends: &mut Bends, [a, b]: [Vec2; 2]) -> bool {
        let (mut place, mut has_changed) = (0, false);
        while let Some(lost) = (place..bends.len()).find(|&at| !self.is_on_surface(bends[at].point)) {
            let bends = Arc::make_mut(bends);
            let mut from = bends.remove(lost).point;
            let mut fixed = lost.checked_sub(1).map_or(a, |before| bends[before].point);
            let to = bends.get(lost).map_or(b, |bend| bend.point);
            (place, has_changed) = (lost, true);
            while let Some((bend, passing)) =
                self.first_corner(fixed, [from, to], false).filter(|_| bends.len() < MAX_BENDS)
            {
                bends.insert(place, bend);
                (fixed, from, place) = (bend.point, passing, place + 1);
            }
        }
        has_changed
    }

    fn follow_end(&self, bends: &mut Bends, end: End, other_end: Vec2, [mut from, to]: [Vec2; 2]) -> bool {
        let mut has_changed = false;
        // Unwinding comes first. Once a corner has been wrapped, the rope can only bend further there.
        while let Some(bend) = end.bend(bends, 0) {
            let before = end.bend(bends, 1).map_or(other_end, |bend| bend.point);
            let stretch = bend.point - before;
            let has_passed = (stretch.cross(to - bend.point) > 0.0) != bend.turns_left;
            if !has_passed || stretch.dot(to - bend.point) < 0.0 {
                break;
            }
            end.pop(Arc::make_mut(bends));
            (from, has_changed) = (crossing(before, bend.point, from, to), true);
        }
        let has_unwound = has_changed;
        while bends.len() < MAX_BENDS {
            let fixed = end.bend(bends, 0).map_or(other_end, |bend| bend.point);
            let Some((bend, passing)) = self.first_corner(fixed, [from, to], has_unwound) else { break };
            end.push(Arc::make_mut(bends), bend);
            (from, has_changed) = (passing, true);
        }
        has_changed
    }

    /// The first corner that a stretch from `fixed` meets as its end goes from one point to another, and where that
    /// end is then. A stretch that `has_unwound` starts out along the edge that it has just left.
    fn first_corner(&self, fixed: Vec2, [from, to]: [Vec2; 2], has_unwound: bool) -> Option<(Bend, Vec2)> {
        let (slop, area) = (self.0.tolerances.slop, (from - fixed).cross(to - fixed));
        if area == 0.0 {
            return None;
        }
        let side = area.signum();
        let mut first: Option<(f32, f32, Vec2)> = None;
        self.for_each_part(Aabb::around([fixed, from, to]).grown(slop), |convex| {
            for corner in corners(convex) {
                let arm = corner - fixed;
                // Rounding may have left a corner just behind the stretch, so the triangle is a little wider. An edge
                // that lies along the rope has no bulk to tell which side the rope is on, and gets no such margin.
                let has_bulk = side * arm.cross(convex.middle() - fixed) > 0.1 * slop * arm.length();
                let margin = if has_bulk { 0.01 * slop * from.distance(fixed) } else { 0.0 };
                let is_swept = (has_bulk || !has_unwound)
                    && side * (from - fixed).cross(arm) >= -margin
                    && side * arm.cross(to - fixed) > 0.0
                    && side * (to - from).cross(corner - from) > 0.0;
                // The whole part lies ahead of a tangent. A rope that is fastened inside a part has none, and leaves it.
                let is_ahead = |point: Vec2| side * arm.cross(point - fixed) >= -slop * arm.length();
                if is_swept && arm.length() > slop && corners(convex).all(is_ahead) {
                    // The order does not depend on the BVH: by angle, then farthest first.
                    let key = (side * (from - fixed).cross(arm) / arm.length(), -arm.length(), corner);
                    let is_first = |other: (f32, f32, Vec2)| {
                        (key.0, key.1, key.2.x, key.2.y) < (other.0, other.1, other.2.x, other.2.y)
                    };
                    first = if first.is_none_or(is_first) { Some(key) } else { first };
                }
            }
        });
        first.map(|(.., point)| (Bend { point, turns_left: area > 0.0 }, crossing(fixed, point, from, to)))
    }

    fn is_on_surface(&self, point: Vec2) -> bool {
        let (slop, mut is_on) = (self.0.tolerances.slop, false);
        self.for_each_part(Aabb::around([point]).grown(slop), |convex| is_on |= convex.gap_to(point) <= slop);
        is_on
    }

    /// Calls `visit` with each part near a box, in the world's frame.
    fn for_each_part(&self, aabb: Aabb, mut visit: impl FnMut(&Convex)) {
        let CollisionView { bodies, shapes, proxies, .. } = self.0;
        proxies.level.for_each_overlap(aabb, |index| {
            let (part, shape) = (&shapes.parts[index], shapes.owner(index));
            if shape.one_way().is_none() && shape.options.filter.collides_with(Filter::new()) {
                visit(&part.convex.transformed(bodies.motions[part.body].pose()));
            }
        });
    }
}

/// The corners of a part. A round corner is a ring of them, of which a rope can reach only those on the surface.
fn corners(convex: &Convex) -> impl Iterator<Item = Vec2> {
    let count = if convex.radius > 0.0 { BENDS_PER_TURN } else { 1 };
    let ring = (0..count).map(move |step| Rotation::new(TAU * step as f32 / count as f32) * Vec2::X * convex.radius);
    ring.flat_map(|offset| convex.points().iter().map(move |&point| point + offset))
}

/// Where the way from one point to another crosses the line through `start` and `end`, or the nearer end of that way.
fn crossing(start: Vec2, end: Vec2, from: Vec2, to: Vec2) -> Vec2 {
    let share = (end - start).cross(start - from) * inverse_or_zero((end - start).cross(to - from));
    from.lerp(to, share.within(0.0, 1.0))
}

fn inverse_or_zero(value: f32) -> f32 {
    if value == 0.0 { 0.0 } else { 1.0 / value }
}

/// An end of a rope. Seen from `a`, the bends are in reverse, and each turns the other way.
#[derive(Clone, Copy, PartialEq)]
enum End {
    A,
    B,
}

impl End {
    fn oriented(self, bend: Bend) -> Bend {
        Bend { turns_left: bend.turns_left == (self == Self::B), ..bend }
    }

    /// The bend that is so many back from this end, with its turn on the way to this end.
    fn bend(self, bends: &[Bend], back: usize) -> Option<Bend> {
        let bend = if self == Self::A { bends.get(back) } else { bends.iter().nth_back(back) };
        bend.map(|&bend| self.oriented(bend))
    }

    fn push(self, bends: &mut Vec<Bend>, bend: Bend) {
        bends.insert(if self == Self::A { 0 } else { bends.len() }, self.oriented(bend));
    }

    fn pop(self, bends: &mut Vec<Bend>) {
        bends.remove(if self == Self::A { 0 } else { bends.len() - 1 });
    }
}
