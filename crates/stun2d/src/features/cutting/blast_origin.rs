//! Chooses the point from which an explosion casts its rays, called the eye.
//!
//! A rocket explodes at the point where it hit, and rounding may put that point on either side of the surface. From
//! just inside, the surface would give no cover. From just outside, the rays would be parallel to the surface, and
//! would give it no impulse. So the eye is moved a little into open space.

use super::tuning::{SEARCH_DEPTHS, SEARCH_DIRECTIONS};
use crate::collision::queries::QueryFilter;
use crate::collision::{distance, ray_watertight};
use crate::dynamics::Core;
use crate::geometry::Convex;
use crate::math::{Aabb, Real, Rotation, Transform, Vec2};
use std::f32::consts::{PI, TAU};

/// The search continues to this multiple of the nearest distance, so that rounding in the BVH cannot decide a tie.
const OVERSHOOT: f32 = 1.001;

/// The eye of an explosion, and the shapes that its rays ignore.
pub(super) struct BlastOrigin<'w> {
    core: &'w Core,
    pub eye: Vec2,
    filter: QueryFilter<'w>,
    /// The shapes that the eye is inside.
    containing_shapes: Vec<u32>,
    /// The parts of two-sided segments and chains that the eye is on.
    lines_at_eye: Vec<u32>,
}

/// The first surface that a ray hits.
pub(super) struct RayHit {
    /// The share of the ray's travel.
    pub fraction: f32,
    pub part: u32,
    pub normal: Vec2,
}

/// The mean of the directions that pass a test, unless they cancel.
fn mean_direction(passes: impl Fn(Vec2) -> bool) -> Option<Vec2> {
    // The offset of half a step keeps the directions from being parallel to the faces of an upright box.
    let ways = (0..SEARCH_DIRECTIONS)
        .map(|way| Rotation::new(TAU * (way as f32 + 0.5) / SEARCH_DIRECTIONS as f32 - PI) * Vec2::X);
    let sum = ways.filter(|&way| passes(way)).fold(Vec2::ZERO, |sum, way| sum + way);
    (sum.length() > 0.5).then(|| sum.normalize_or_zero())
}

impl<'w> BlastOrigin<'w> {
    /// An eye at `center`, or a few centimetres from it if `center` is on a surface.
    pub fn new(core: &'w Core, center: Vec2, filter: QueryFilter<'w>) -> Self {
        let mut origin = Self { core, eye: center, filter, containing_shapes: Vec::new(), lines_at_eye: Vec::new() };
        origin.choose_side_of_line();
        origin.leave_solids();
        origin.back_away();
        origin
    }

    /// Whether the explosion pushes a part. Only such parts give cover.
    pub fn sees(&self, part: u32) -> bool {
        let shape = self.core.shapes.parts[part].shape;
        self.core.passes_filter(shape, &self.filter)
            && !self.containing_shapes.contains(&shape)
            && !self.lines_at_eye.contains(&part)
    }

    pub fn first_surface(&self, travel: Vec2) -> Option<RayHit> {
        let (core, mut nearest, mut limit) = (self.core, None::<RayHit>, 1.0);
        for tree in [&core.proxies.moving, &*core.proxies.level] {
            tree.cast(Aabb::around([self.eye]), travel, &mut limit, |part, limit| {
                let (convex, pose) = (&core.shapes.parts[part].convex, core.pose_of_part(part));
                // The faster `ray` may report a start inside a polygon that does not contain the eye.
                if let Some(hit) =
                    ray_watertight(convex, pose.to_local(self.eye), pose.rotation.inverse() * travel, 1.0)
                    && self.sees(part)
                    && nearest.as_ref().is_none_or(|other| (hit.fraction, part) < (other.fraction, other.part))
                {
                    nearest = Some(RayHit { fraction: hit.fraction, part, normal: pose.rotation * hit.normal });
                    *limit = limit.lesser(hit.fraction * OVERSHOOT);
                }
            });
        }
        nearest
    }

    /// The parts that pass the filter, and whose AABBs are within `reach` of a point.
    fn parts_near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = u32> {
        let parts = self.core.solid_parts_in(Aabb::around([point]).grown(reach));
        parts.into_iter().filter(|&part| self.core.passes_filter(self.core.shapes.parts[part].shape, &self.filter))
    }

    /// The shapes that have a point inside them.
    fn shapes_containing(&self, point: Vec2) -> Vec<u32> {
        let parts = &self.core.shapes.parts;
        let has_point = |&part: &u32| parts[part].convex.contains(self.core.pose_of_part(part).to_local(point));
        let solids = self.parts_near(point, self.core.tolerances.slop).filter(|&part| !is_line(&parts[part].convex));
        solids.filter(has_point).map(|part| parts[part].shape).collect()
    }

    /// Moves an eye that is on a one-sided chain to the side that collides. A segment or a two-sided chain has no such
    /// side, so the eye stays on the line and sees both sides.
    fn choose_side_of_line(&mut self) {
        let (core, dot) = (self.core, Convex::new(&[self.eye], 0.0));
        let (slop, reach) = (core.tolerances.slop, core.tolerances.speculative);
        let convex = |part: u32| core.shapes.parts[part].convex.transformed(core.pose_of_part(part));
        let lines = self.parts_near(self.eye, reach).filter(|&part| is_line(&core.shapes.parts[part].convex));
        let mut gaps: Vec<_> = lines.map(|part| (part, distance(&convex(part), &dot, Transform::IDENTITY))).collect();
        gaps.retain(|(_, gap)| gap.distance < reach);
        let Some(&(part, gap)) = gaps.iter().min_by(|a, b| a.1.distance.total_cmp(&b.1.distance)) else { return };
        if core.shapes.parts[part].one_sided {
            let (start, end) = convex(part).edge(0);
            self.eye = gap.point_a + (start - end).perp().normalize_or_zero() * slop;
        } else if gap.distance < slop {
            (self.eye, self.lines_at_eye) = (gap.point_a, gaps.iter().map(|&(part, _)| part).collect());
        }
    }

    /// Moves the eye out of the shapes that contain it, if it is only just inside them.
    fn leave_solids(&mut self) {
        self.containing_shapes = self.shapes_containing(self.eye);
        if self.containing_shapes.is_empty() {
            return;
        }
        let is_open = |point: Vec2| self.shapes_containing(point).is_empty();
        let way_out =
            |depth: f32| mean_direction(|way| is_open(self.eye + way * depth)).map(|way| self.eye + way * depth);
        let depths = SEARCH_DEPTHS.into_iter().map(|share| share * self.core.tolerances.speculative);
        if let Some(eye) = depths.filter_map(way_out).find(|&eye| is_open(eye)) {
            (self.eye, self.containing_shapes) = (eye, Vec::new());
        }
    }

    /// Moves the eye away from very near surfaces, but at most halfway to any other surface.
    fn back_away(&mut self) {
        let reach = self.core.tolerances.speculative;
        if let Some(toward) = mean_direction(|way| self.first_surface(way * reach).is_some()) {
            let room = self.first_surface(toward * (-2.0 * reach)).map_or(1.0, |surface| surface.fraction);
            self.eye -= toward * (room * reach);
        }
    }
}

/// Whether it has no inside.
fn is_line(convex: &Convex) -> bool {
    convex.count == 2 && convex.radius == 0.0
}
