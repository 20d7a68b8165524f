//! Ray casts and shape casts: a ray or a probe moves in a straight line until it hits a shape.

use super::joins::{is_open_side, surface_normal};
use super::{CastHit, Search};
use crate::collision::narrow_phase::CollisionView;
use crate::collision::{Impact, cast, distance, ray, ray_watertight};
use crate::dynamics::shape::Part;
use crate::geometry::Convex;
use crate::math::{Aabb, Real, Transform, Vec2};

/// A search continues to this multiple of its best fraction, so that rounding in the test of an AABB cannot hide an
/// equally near hit.
const SEARCH_MARGIN: f32 = 1.0 + 1e-5;

/// A ray or a probe, with its path.
pub(super) trait Cast {
    /// The AABB at the start, and the translation.
    fn path(&self) -> (Aabb, Vec2);

    /// The impact on a part whose body is at `pose`, in that body's frame, if its fraction is within `limit`.
    fn impact_on(&self, view: &CollisionView<'_>, part: &Part, pose: Transform, limit: f32) -> Option<Impact>;

    /// The point and the normal in the world, for an impact on a shape that was hit first at this part.
    fn point_and_normal(&self, view: &CollisionView<'_>, part: &Part, pose: Transform, impact: Impact) -> (Vec2, Vec2);
}

pub(super) struct RayCast {
    pub from: Vec2,
    pub travel: Vec2,
}

impl Cast for RayCast {
    #[inline]
    fn path(&self) -> (Aabb, Vec2) {
        (Aabb::new(self.from, self.from), self.travel)
    }

    #[inline]
    fn impact_on(&self, view: &CollisionView<'_>, part: &Part, pose: Transform, limit: f32) -> Option<Impact> {
        let (from, travel) = (pose.to_local(self.from), pose.rotation.inverse() * self.travel);
        let (start, end) = part.convex.edge(0);
        if part.one_sided && (end - start).cross(travel) <= 0.0 {
            return None;
        }
        let convex = &part.convex;
        let hit = if has_siblings(view, part) {
            ray_watertight(convex, from, travel, limit)
        } else {
            ray(convex, from, travel, limit)
        }?;
        Some(Impact { fraction: hit.fraction, normal: hit.normal, point: from + travel * hit.fraction })
    }

    #[inline]
    fn point_and_normal(
        &self,
        view: &CollisionView<'_>,
        part: &Part,
        pose: Transform,
        mut impact: Impact,
    ) -> (Vec2, Vec2) {
        // A ray can hit an internal edge only at one of the edge's ends.
        let is_near = |corner: &Vec2| corner.distance(impact.point) < view.tolerances.slop;
        if part.convex.count > 2 && has_siblings(view, part) && part.convex.points().iter().any(is_near) {
            let (convexes, start) = (&[Convex::new(&[Vec2::ZERO], 0.0)], Transform::new(self.from, 0.0));
            impact.normal = surface_normal(view, part, &ShapeCast { convexes, start, travel: self.travel }, impact);
        }
        (self.from + self.travel * impact.fraction, pose.rotation * impact.normal)
    }
}

/// Whether a part's shape has other parts. Most parts are alone in their body's list, and then the shape's record is
/// not read.
#[inline]
fn has_siblings(view: &CollisionView<'_>, part: &Part) -> bool {
    part.previous != part.next && view.shapes.records[part.shape].part_count > 1
}

pub(super) struct ShapeCast<'a> {
    pub convexes: &'a [Convex],
    pub start: Transform,
    pub travel: Vec2,
}

impl Cast for ShapeCast<'_> {
    fn path(&self) -> (Aabb, Vec2) {
        (self.convexes.iter().fold(Aabb::EMPTY, |all, convex| all.union(convex.aabb(self.start))), self.travel)
    }

    fn impact_on(&self, view: &CollisionView<'_>, part: &Part, pose: Transform, limit: f32) -> Option<Impact> {
        let (start, travel) = (self.start.relative_to(pose), pose.rotation.inverse() * self.travel);
        let impacts = self.convexes.iter().filter_map(|convex| {
            let mut impact = cast(&part.convex, convex, start, travel, limit, 0.0)?;
            let overlap = (impact.fraction == 0.0).then(|| distance(&part.convex, convex, start));
            if let Some(gap) = overlap.filter(|gap| gap.distance < 0.0) {
                // The part's rounding may reach right through the probe, so the point stops at the probe's core.
                impact.point = gap.point_a + gap.normal * (gap.distance + convex.radius).lesser(0.0);
                impact.normal = Vec2::ZERO;
            }
            (!part.one_sided || is_open_side(view, part, start * convex.middle(), impact)).then_some(impact)
        });
        impacts.min_by_key(|impact| rank(impact.fraction, impact.normal))
    }

    fn point_and_normal(
        &self,
        view: &CollisionView<'_>,
        part: &Part,
        pose: Transform,
        mut impact: Impact,
    ) -> (Vec2, Vec2) {
        if self.convexes.len() > 1 || has_siblings(view, part) {
            impact.normal = surface_normal(view, part, self, impact);
        }
        (pose * impact.point, pose.rotation * impact.normal)
    }
}

/// A key that orders hits by their fractions, which are never negative. At equal fractions, a hit from inside comes
/// first.
#[inline]
fn rank(fraction: f32, normal: Vec2) -> (u32, bool) {
    ((fraction + 0.0).to_bits(), normal != Vec2::ZERO)
}

impl Search<'_> {
    /// Calls `visit` with each part that is hit within a limit on the fraction. `visit` may lower the limit.
    #[inline]
    fn cast(&self, cast: &impl Cast, mut visit: impl FnMut(u32, Impact, &mut f32)) {
        let ((aabb, travel), mut limit) = (cast.path(), SEARCH_MARGIN);
        for tree in self.trees() {
            tree.cast(aabb, travel, &mut limit, |index, limit| {
                let Some((part, pose)) = self.admit(index) else { return };
                if let Some(impact) = cast.impact_on(&self.view, part, pose, limit.lesser(1.0)) {
                    visit(index, impact, limit);
                }
            });
        }
    }

    #[inline]
    fn hit(&self, cast: &impl Cast, index: u32, impact: Impact) -> CastHit {
        let CollisionView { bodies, shapes, .. } = self.view;
        let (part, fraction) = (&shapes.parts[index], impact.fraction);
        let (point, normal) = cast.point_and_normal(&self.view, part, bodies.motions[part.body].pose(), impact);
        let distance = fraction * cast.path().1.length();
        CastHit {
            collider: shapes.collider(part.shape, bodies),
            point,
            normal,
            fraction,
            distance,
            material_id: part.material_id,
        }
    }

    #[inline]
    pub fn first_hit(&self, cast: &impl Cast) -> Option<CastHit> {
        let mut first: Option<(u32, Impact)> = None;
        let order = |(index, impact): (u32, Impact)| {
            (rank(impact.fraction, impact.normal), self.view.shapes.parts[index].shape, index)
        };
        self.cast(cast, |index, impact, limit| {
            if first.is_none_or(|first| order((index, impact)) < order(first)) {
                (first, *limit) = (Some((index, impact)), impact.fraction * SEARCH_MARGIN);
            }
        });
        first.map(|(index, impact)| self.hit(cast, index, impact))
    }

    pub fn hits_anything(&self, cast: &impl Cast) -> bool {
        let mut found = false;
        self.cast(cast, |_, _, limit| (found, *limit) = (true, -1.0));
        found
    }

    /// The first hit on each shape, nearest first.
    pub fn all_hits(&self, cast: &impl Cast, hits: &mut Vec<CastHit>) {
        hits.clear();
        self.cast(cast, |index, impact, _| hits.push(self.hit(cast, index, impact)));
        hits.sort_unstable_by_key(|&CastHit { collider, point, normal, fraction, material_id, .. }| {
            (
                collider.shape.id,
                rank(fraction, normal),
                [normal.x, normal.y, point.x, point.y].map(f32::to_bits),
                material_id,
            )
        });
        hits.dedup_by_key(|hit| hit.collider.shape.id);
        hits.sort_unstable_by_key(|hit| (rank(hit.fraction, hit.normal), hit.collider.shape.id));
    }
}
