//! The signed distance from any set of convex parts to a probe.

use super::Separation;
use crate::collision::penetration::nearest;
use crate::collision::signed_distance;
use crate::collision::way_out::{Blocker, way_out};
use crate::geometry::Convex;
use crate::math::{Aabb, Real, Transform, Vec2};

/// An overlap of less than this share of the lengths involved is rounding.
const ROUNDING: f32 = 1e-6;

/// Takes a part, and a number for it.
pub(super) type Visit<'a> = dyn FnMut(u32, &Convex) + 'a;

/// A probe's parts, and parts that stay where they are, all in one frame.
pub(super) struct Meeting<'a, Fixed> {
    pub moving: &'a [Convex],
    /// Calls a function with each fixed part that may overlap a box.
    pub fixed: Fixed,
}

impl<Fixed: Fn(Aabb, &mut Visit<'_>)> Meeting<'_, Fixed> {
    /// From the fixed parts to the probe, unless the gap is more than `reach`.
    pub fn separation(&self, reach: f32) -> Option<Separation> {
        let shift = self.way_out();
        let depth = shift.length();
        let (gap, normal, point) = self.nearest_pair(shift, reach + depth)?;
        let (distance, normal) = if depth > 0.0 { (-depth, shift / depth) } else { (gap, normal) };
        Some(Separation { distance, normal, points: [point, point + normal * distance] })
    }

    /// The shortest move of the probe that leaves no overlap.
    pub fn way_out(&self) -> Vec2 {
        way_out(|shift| {
            let (pose, mut first) = (Transform { position: shift, ..Transform::IDENTITY }, None::<Blocker>);
            for (number, moving) in (0..).zip(self.moving) {
                (self.fixed)(moving.aabb(pose), &mut |index, fixed| {
                    let rounding = ROUNDING * (shift.length() + fixed.radius + moving.radius);
                    if first.is_none_or(|(name, ..)| [number, index] < name)
                        && signed_distance(fixed, Transform::IDENTITY, moving, pose) < -rounding
                    {
                        first = Some(([number, index], *fixed, *moving));
                    }
                });
            }
            first
        })
    }

    /// The gap, the normal and the fixed part's point, for the nearest pair of parts once the probe has moved.
    fn nearest_pair(&self, shift: Vec2, reach: f32) -> Option<(f32, Vec2, Vec2)> {
        let (pose, mut best) = (Transform { position: shift, ..Transform::IDENTITY }, None);
        for (number, moving) in self.moving.iter().enumerate() {
            let reach = best.map_or(reach, |(gap, ..): (f32, _, _, _)| gap.greater(0.0));
            (self.fixed)(moving.aabb(pose).grown(reach), &mut |index, fixed| {
                let (gap, normal, point) = nearest(fixed, moving, shift);
                if best.is_none_or(|(least, name, ..)| (gap, (number, index)) < (least, name)) {
                    best = Some((gap, (number, index), normal, point));
                }
            });
        }
        best.map(|(gap, _, normal, point)| (gap, normal, point))
    }
}
