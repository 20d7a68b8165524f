//! What overlaps a point or a shape, and what is nearest to a point.

use super::{NearestPoint, Search};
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
