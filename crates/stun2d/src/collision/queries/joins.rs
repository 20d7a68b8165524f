//! Keeps a cast from reporting the normal of an internal edge, where two convex parts of one shape join.

use super::ShapeCast;
use super::cast::Cast;
use crate::collision::narrow_phase::CollisionView;
use crate::collision::{Gap, Impact, distance};
use crate::dynamics::shape::Part;
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::storage::NONE;

/// Radians. Two directions that differ by less count as parallel.
const PARALLEL_ANGLE: f32 = 1e-3;
/// Slops. Two parts count as hit at the same moment if their gaps differ by less.
const SAME_GAP: f32 = 0.01;
/// A share of the coordinates: a few rounding errors. Far from the origin, it replaces `SAME_GAP`.
const ROUNDING: f32 = 5e-7;
/// Multiples of that tolerance. The cast is moved back by this much from the impact, to find the nearest surface.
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
/// A cast that hits an internal edge or corner hits a neighbouring part at the same moment. A moment earlier, the
/// nearest of those parts is the shape's real surface.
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
    // The impact is on a corner. If the next link hides that corner, the cast has hit the next link too, and that link
    // decides.
    let at_end = (end - start).dot(impact.normal) > 0.0;
    let Some(next) = joined_link(view, link, at_end) else { return face.dot(impact.normal) > 0.0 };
    let onward = if at_end { next.1 - next.0 } else { next.0 - next.1 };
    onward.normalize_or_zero().dot(impact.normal) < PARALLEL_ANGLE && (face + outward(next)).dot(impact.normal) > 0.0
}

/// The edge of the link that joins this link at its end or, if `at_end` is false, at its start.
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
