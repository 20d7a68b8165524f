//! Whether two sets of convex parts are the same material around a visitor, however they divide it.
//!
//! They are if each set covers every stretch of the other set's edges that is in range of the visitor.

use crate::collision::{cast, distance};
use crate::dynamics::shape::Part;
use crate::geometry::Hull;
use crate::math::{Real, Transform, Vec2};

/// How far a few roundings may move a point, as a share of its largest coordinate.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

/// Compares the material within `range` of `visitor`, ignoring differences up to `detail`. All is in one frame.
pub(crate) fn is_same_surface(old: &[&Part], new: &[&Part], visitor: &Hull, range: f32, detail: f32) -> bool {
    let extent = old.iter().map(|part| part.hull.core_reach(Vec2::ZERO) + part.hull.radius).fold(0.0, Real::greater);
    let tolerance = detail + ROUNDING * extent;
    let covers = |cover: &[&Part], parts: &[&Part]| {
        parts.iter().all(|part| {
            let hulls = cover.iter().filter(|other| is_alike(part, other)).map(|other| &other.hull);
            stretches_near(&part.hull, visitor, range).all(|stretch| is_covered(stretch, hulls.clone(), tolerance))
        })
    };
    covers(new, old) && covers(old, new)
}

/// Whether one part can stand in for another. A circle has another kind of manifold, and a one-sided link holds only
/// what is on its open side.
pub(crate) fn is_alike(a: &Part, b: &Part) -> bool {
    let direction = |part: &Part| part.hull.padded[1] - part.hull.padded[0];
    (a.hull.count == 1) == (b.hull.count == 1)
        && a.one_sided == b.one_sided
        && (!a.one_sided || direction(a).dot(direction(b)) > 0.0)
}

/// How far a hull extends along a unit vector.
pub(crate) fn reach_along(hull: &Hull, direction: Vec2) -> f32 {
    hull.points().iter().map(|point| point.dot(direction)).fold(f32::MIN, Real::greater) + hull.radius
}

/// The stretches of a hull's faces that are within `range` of the visitor. The nearest point stands for any curve.
fn stretches_near(hull: &Hull, visitor: &Hull, range: f32) -> impl Iterator<Item = [Vec2; 2]> {
    let gap = distance(hull, visitor, Transform::IDENTITY);
    let on_faces = hull.edges().filter_map(move |(start, end)| {
        let offset = (start - end).perp().normalize_or_zero() * hull.radius;
        let face = [start + offset, end + offset];
        Some(span_within(face, visitor, range)?.map(|share| face[0].lerp(face[1], share)))
    });
    (gap.distance <= range).then(|| on_faces.chain([[gap.point_a; 2]])).into_iter().flatten()
}

/// The shares of the way along a segment between which it is within `range` of a hull.
fn span_within([start, end]: [Vec2; 2], hull: &Hull, range: f32) -> Option<[f32; 2]> {
    let entry = |from: Vec2, to: Vec2| cast(hull, &Hull::new(&[from], range), Transform::IDENTITY, to - from, 1.0, 0.0);
    Some([entry(start, end)?.fraction, 1.0 - entry(end, start)?.fraction])
}

/// Whether every point of a segment is within `tolerance` of one of the hulls.
fn is_covered<'a>(segment: [Vec2; 2], hulls: impl Iterator<Item = &'a Hull>, tolerance: f32) -> bool {
    let mut spans: Vec<[f32; 2]> = hulls.filter_map(|hull| span_within(segment, hull, tolerance)).collect();
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    spans.iter().fold(0.0, |reached: f32, &[from, to]| if from <= reached { reached.greater(to) } else { reached })
        >= 1.0
}
