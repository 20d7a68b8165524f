//! The gap between two hulls, with a depth and a normal even where their cores overlap.

use super::distance;
use crate::geometry::Hull;
use crate::math::{Real, Transform, Vec2};

pub(crate) fn outward((start, end): (Vec2, Vec2)) -> Vec2 {
    -(end - start).perp().normalize_or_zero()
}

pub(crate) fn least_along(hull: &Hull, direction: Vec2) -> f32 {
    hull.points().iter().map(|point| point.dot(direction)).fold(f32::MAX, Real::lesser)
}

/// The gap from `fixed` to `own` moved by `offset`, the normal toward `own`, and a point of `fixed`.
pub(crate) fn nearest(fixed: &Hull, own: &Hull, offset: Vec2) -> (f32, Vec2, Vec2) {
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
