//! What overlaps a point or a shape, and what is nearest to a point.

use super::separation::{Meeting, Visit};
use super::{NearestPoint, Overlap, Search, Separation};
use crate::collision::narrow_phase::CollisionView;
use crate::collision::{Gap, distance};
use crate::geometry::Convex;
use crate::id::Collider;
use crate::math::{Aabb, Real, Transform, Vec2};

/// A search continues to this multiple of its best distance, so that rounding cannot hide an equally near point.
const SEARCH_MARGIN: f32 = 1.0 + 1e-5;

impl Search<'_> {
    /// The shapes near `aabb` that have a part which passes `test`, given its body's pose; in the order of their ids.
    fn collect(&self, aabb: Aabb, found: &mut Vec<Collider>, test: impl Fn(&Convex, Transform) -> bool) {
        found.clear();
        for tree in self.trees() {
            tree.for_each_overlap(aabb, |index| {
                if let Some((part, _)) = self.admit(index).filter(|(part, pose)| test(&part.convex, *pose)) {
                    found.push(self.view.shapes.collider(part.shape, self.view.bodies));
                }
            });
        }
        found.sort_unstable_by_key(|collider| collider.shape.id);
        found.dedup();
    }

    pub fn at_point(&self, point: Vec2, found: &mut Vec<Collider>) {
        self.collect(Aabb::new(point, point), found, |convex, pose| convex.contains(pose.to_local(point)));
    }

    pub fn overlapping(&self, probe: &[Convex], place: Transform, found: &mut Vec<Collider>) {
        let aabb = probe.iter().fold(Aabb::EMPTY, |all, convex| all.union(convex.aabb(place)));
        self.collect(aabb, found, |convex, pose| {
            let place = place.relative_to(pose);
            probe.iter().any(|probe| distance(convex, probe, place).distance <= 0.0)
        });
    }

    pub fn depths(&self, probe: &[Convex], place: Transform, found: &mut Vec<Overlap>) {
        let (mut colliders, moving) = (Vec::new(), turned(probe, place));
        self.overlapping(probe, place, &mut colliders);
        found.clear();
        for collider in colliders {
            let meeting =
                Meeting { moving: &moving, fixed: self.parts_about(place.position, Some(collider.shape.id.0.index)) };
            if let Some(Separation { distance, normal, points }) = meeting.separation(self.view.tolerances.slop) {
                found.push(Overlap {
                    collider,
                    depth: (-distance).greater(0.0),
                    normal,
                    point: place.position + points[0],
                });
            }
        }
    }

    pub fn way_out(&self, probe: &[Convex], place: Transform) -> Vec2 {
        Meeting { moving: &turned(probe, place), fixed: self.parts_about(place.position, None) }.way_out()
    }

    /// A search for the parts of one shape, or of all, in a frame that is moved to `origin`.
    fn parts_about(&self, origin: Vec2, shape: Option<u32>) -> impl Fn(Aabb, &mut Visit<'_>) {
        move |aabb, visit| {
            for tree in self.trees() {
                tree.for_each_overlap(Aabb::new(aabb.min + origin, aabb.max + origin), |index| {
                    if let Some((part, pose)) =
                        self.admit(index).filter(|(part, _)| shape.is_none_or(|it| it == part.shape))
                    {
                        visit(index, &part.convex.transformed(Transform { position: pose.position - origin, ..pose }));
                    }
                });
            }
        }
    }

    pub fn nearest(&self, point: Vec2, within: f32) -> Option<NearestPoint> {
        let CollisionView { bodies, shapes, .. } = self.view;
        let (mut nearest, mut limit) = (None::<(Gap, u32)>, within * SEARCH_MARGIN);
        let order = |(gap, index): (Gap, u32)| (gap.distance.greater(0.0), shapes.parts[index].shape, index);
        for tree in self.trees() {
            tree.around(point, &mut limit, |index, limit| {
                let Some((part, pose)) = self.admit(index) else { return };
                let gap = distance(&part.convex, &Convex::new(&[pose.to_local(point)], 0.0), Transform::IDENTITY);
                if gap.distance <= within && nearest.is_none_or(|nearest| order((gap, index)) < order(nearest)) {
                    (nearest, *limit) = (Some((gap, index)), gap.distance.greater(0.0) * SEARCH_MARGIN);
                }
            });
        }
        nearest.map(|(gap, index)| {
            let part = &shapes.parts[index];
            let (collider, pose) = (shapes.collider(part.shape, bodies), bodies.motions[part.body].pose());
            if gap.distance <= 0.0 {
                return NearestPoint {
                    collider,
                    point,
                    normal: Vec2::ZERO,
                    distance: 0.0,
                    material_id: part.material_id,
                };
            }
            let (point, normal) = (pose * gap.point_a, pose.rotation * gap.normal);
            NearestPoint { collider, point, normal, distance: gap.distance, material_id: part.material_id }
        })
    }
}

/// A probe's parts, turned as `place` says but not moved.
fn turned(probe: &[Convex], place: Transform) -> Vec<Convex> {
    probe.iter().map(|convex| convex.transformed(Transform { position: Vec2::ZERO, ..place })).collect()
}
