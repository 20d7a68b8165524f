//! Keeps the joins between the convex parts of one shape out of what a cast reports.

use super::ShapeCast;
use super::cast::Cast;
use crate::collision::narrow_phase::CollisionView;
use crate::collision::{Gap, Impact, distance};
use crate::dynamics::shape::Part;
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::storage::NONE;

/// Radians within which two directions count as one.
const PARALLEL_ANGLE: f32 = 1e-3;
/// Parts are met at once if their gaps differ by less than this share of the slop...
const SAME_GAP: f32 = 0.01;
/// ...or this share of the coordinates, which is a few roundings.
const ROUNDING: f32 = 5e-7;
/// How many such gaps before an impact the nearest surface is looked for.
const STEP_BACK: f32 = 20.0;

/// Calls `visit` with the number of each part of the same shape whose box overlaps `aabb`, and with that part.
fn for_each_sibling(view: &CollisionView<'_>, part: &Part, aabb: Aabb, mut visit: impl FnMut(u32, &Part)) {
    view.proxies.tree(part.layer).for_each_overlap(aabb, |index| {
        let sibling = &view.shapes.parts[index];
        if sibling.shape == part.shape {
            visit(index, sibling);
        }
    });
}

/// The normal of the whole shape at an impact on one of its parts, in its body's frame.
///
/// What meets an inner edge or corner meets a neighbouring part at the same moment. A moment earlier, the nearest of
/// those parts is the shape's real surface.
pub(super) fn surface_normal(view: &CollisionView<'_>, part: &Part, cast: &ShapeCast<'_>, impact: Impact) -> Vec2 {
    if impact.normal == Vec2::ZERO {
        return Vec2::ZERO;
    }
    let pose = view.bodies.motions[part.body].pose();
    let (start, travel) = (cast.start.relative_to(pose), pose.rotation.inverse() * cast.travel);
    let (shift, direction) = (travel * impact.fraction, travel.normalize_or_zero());
    let near = (SAME_GAP * view.tolerances.slop).greater(ROUNDING * (start.position.length() + shift.length()));
    let at_impact = Transform { position: start.position + shift, ..start };
    let before = Transform { position: at_impact.position - direction * (STEP_BACK * near), ..start };

    let (mut met, mut nearest) = (0, None::<(Gap, u32)>);
    let (aabb, _) = ShapeCast { start: pose * at_impact, ..*cast }.path();
    for_each_sibling(view, part, aabb.grown(near), |index, sibling| {
        for convex in
            cast.convexes.iter().filter(|convex| distance(&sibling.convex, convex, at_impact).distance <= near)
        {
            let gap = distance(&sibling.convex, convex, before);
            let (from, to) = sibling.convex.edge(0);
            let is_open = !sibling.one_sided || (to - from).cross(gap.normal) < 0.0;
            let is_nearest = nearest.is_none_or(|(best, its)| (gap.distance, index) < (best.distance, its));
            if is_open && is_nearest && gap.normal.dot(direction) < -PARALLEL_ANGLE {
                nearest = Some((gap, index));
            }
            met += 1;
        }
    });
    nearest.filter(|_| met > 1).map_or(impact.normal, |(gap, _)| gap.normal)
}

/// Whether an impact on a link of a one-sided chain is on its open side. `middle` is where the cast shape starts.
pub(super) fn is_open_side(view: &CollisionView<'_>, link: &Part, middle: Vec2, impact: Impact) -> bool {
    let outward = |(start, end): (Vec2, Vec2)| (start - end).perp().normalize_or_zero();
    let (start, end) = link.convex.edge(0);
    let face = outward((start, end));
    if impact.normal == Vec2::ZERO {
        return face.dot(middle - start) >= 0.0;
    }
    if face.cross(impact.normal).abs() < PARALLEL_ANGLE {
        return face.dot(impact.normal) > 0.0;
    }
    // It is on a corner. If the next link hides that corner, the shape has met that link too, and it decides.
    let at_end = (end - start).dot(impact.normal) > 0.0;
    let Some(next) = joined_link(view, link, at_end) else { return face.dot(impact.normal) > 0.0 };
    let onward = if at_end { next.1 - next.0 } else { next.0 - next.1 };
    onward.normalize_or_zero().dot(impact.normal) < PARALLEL_ANGLE && (face + outward(next)).dot(impact.normal) > 0.0
}

/// The edge of the link that goes on from the end of this one's, or leads to its start.
fn joined_link(view: &CollisionView<'_>, link: &Part, at_end: bool) -> Option<(Vec2, Vec2)> {
    let corner = link.convex.padded[usize::from(at_end)];
    let (place, mut joined) = (view.bodies.motions[link.body].pose() * corner, NONE);
    for_each_sibling(view, link, Aabb::new(place, place).grown(view.tolerances.slop), |index, other| {
        if other.convex.padded[usize::from(!at_end)] == corner {
            joined = joined.min(index);
        }
    });
    (joined != NONE).then(|| view.shapes.parts[joined].convex.edge(0))
}
