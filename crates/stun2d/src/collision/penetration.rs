//! The signed distance between two convex shapes: a gap, or a depth of penetration with its normal.
//!
//! [GJK](super::gjk) gives it while the cores are apart. Where they overlap, the separating axis theorem does: the
//! shortest way out is along the normal of a face of one of them.

use super::distance;
use crate::geometry::Convex;
use crate::math::{Real, Transform, Vec2};

pub(crate) fn outward((start, end): (Vec2, Vec2)) -> Vec2 {
    -(end - start).perp().normalize_or_zero()
}

pub(crate) fn least_along(convex: &Convex, direction: Vec2) -> f32 {
    convex.points().iter().map(|point| point.dot(direction)).fold(f32::MAX, Real::lesser)
}

/// The gap from `fixed` to `own` moved by `offset`, the normal toward `own`, and a point of `fixed`.
pub(crate) fn nearest(fixed: &Convex, own: &Convex, offset: Vec2) -> (f32, Vec2, Vec2) {
    let gap = distance(fixed, own, Transform { position: offset, ..Transform::IDENTITY });
    if gap.normal != Vec2::ZERO {
        return (gap.distance, gap.normal, gap.point_a);
    }
    // The cores overlap, so the shortest way out is across a face of one of them.
    let normals = fixed.edges().map(outward).chain(own.edges().map(|edge| -outward(edge))).chain([Vec2::Y]);
    let ways =
        normals.map(|normal| (least_along(own, normal) + offset.dot(normal) + least_along(fixed, -normal), normal));
    let (depth, normal) = ways.fold((f32::MIN, Vec2::Y), |best, way| if way.0 > best.0 { way } else { best });
    (depth - fixed.radius - own.radius, normal, gap.point_a)
}
