//! Tests whether two sets of convex parts have the same surface near a moving part, however they divide the material.
//!
//! The surfaces are the same if each set covers all the edges of the other set, as far as those edges are in range of
//! the moving part.

use crate::collision::{cast, distance};
use crate::dynamics::shape::Part;
use crate::geometry::Convex;
use crate::math::{Real, Transform, Vec2};
use crate::storage::Order;

/// How far a few roundings may move a point, as a share of its largest coordinate.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

/// Compares the material within `range` of `moving_part`, and ignores differences up to `detail`. All the arguments are
/// in one frame.
pub(super) fn is_same_surface(old: &[&Part], new: &[&Part], moving_part: &Convex, range: f32, detail: f32) -> bool {
    let extent =
        old.iter().map(|part| part.convex.core_reach(Vec2::ZERO) + part.convex.radius).fold(0.0, Real::greater);
    let tolerance = detail + ROUNDING * extent;
    let covers = |cover: &[&Part], parts: &[&Part]| {
        parts.iter().all(|part| {
            let convexes = cover.iter().filter(|other| is_alike(part, other)).map(|other| &other.convex);
            stretches_near(&part.convex, moving_part, range)
                .all(|stretch| is_covered(stretch, convexes.clone(), tolerance))
        })
    };
    covers(new, old) && covers(old, new)
}

/// Whether one part can replace another in a contact. A circle has a different kind of manifold, and a one-sided link
/// collides only on its open side.
pub(super) fn is_alike(a: &Part, b: &Part) -> bool {
    let direction = |part: &Part| part.convex.padded[1] - part.convex.padded[0];
    (a.convex.count == 1) == (b.convex.count == 1)
        && a.one_sided == b.one_sided
        && (!a.one_sided || direction(a).dot(direction(b)) > 0.0)
}

/// The stretches of a convex part's faces that are within `range` of the moving part. A curve is represented by its
/// nearest point.
fn stretches_near(convex: &Convex, moving_part: &Convex, range: f32) -> impl Iterator<Item = [Vec2; 2]> {
    let gap = distance(convex, moving_part, Transform::IDENTITY);
    let on_faces = convex.edges().filter_map(move |(start, end)| {
        let offset = (start - end).perp().normalize_or_zero() * convex.radius;
        let face = [start + offset, end + offset];
        Some(span_within(face, moving_part, range)?.map(|share| face[0].lerp(face[1], share)))
    });
    (gap.distance <= range).then(|| on_faces.chain([[gap.point_a; 2]])).into_iter().flatten()
}

/// The interval of a segment that is within `range` of a convex shape, as shares from 0 to 1.
fn span_within([start, end]: [Vec2; 2], convex: &Convex, range: f32) -> Option<[f32; 2]> {
    let entry =
        |from: Vec2, to: Vec2| cast(convex, &Convex::new(&[from], range), Transform::IDENTITY, to - from, 1.0, 0.0);
    Some([entry(start, end)?.fraction, 1.0 - entry(end, start)?.fraction])
}

/// Whether every point of a segment is within `tolerance` of one of the convex shapes.
fn is_covered<'a>(segment: [Vec2; 2], convexes: impl Iterator<Item = &'a Convex>, tolerance: f32) -> bool {
    let mut spans: Vec<[f32; 2]> = convexes.filter_map(|convex| span_within(segment, convex, tolerance)).collect();
    spans.order_by(|a, b| a[0].total_cmp(&b[0]));
    spans.iter().fold(0.0, |reached: f32, &[from, to]| if from <= reached { reached.greater(to) } else { reached })
        >= 1.0
}
