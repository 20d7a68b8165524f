//! Whether two parts that are apart now passed through each other in the last step.

use crate::collide::{Toi, cast, distance, time_of_impact};
use crate::geometry::Hull;
use crate::math::Sweep;
use crate::store::Motion;

/// The share of the slop to which the search for a meeting narrows the gap.
const PRECISION: f32 = 0.02;

/// The share of the step after which the hulls met, if they did. They are now `gap` apart.
pub(super) fn crossing(hulls: [&Hull; 2], motions: [&Motion; 2], gap: f32, slop: f32) -> Option<f32> {
    let ([hull_a, hull_b], [a, b]) = (hulls, motions.map(Motion::sweep));
    let swing = |hull: &Hull, path: &Sweep| path.turn.abs() * hull.core_reach(path.local_center);
    if gap >= a.shift.distance(b.shift) + swing(hull_a, &a) + swing(hull_b, &b) {
        return None;
    }
    let (time, point) = match time_of_impact(hull_a, &a, hull_b, &b, 0.0, PRECISION * slop, 1.0) {
        Toi::Clear => return None,
        Toi::Hit(impact) => (impact.fraction, impact.point),
        Toi::Touching => {
            let gap = distance(hull_a, hull_b, b.at(0.0).relative_to(a.at(0.0)));
            (0.0, a.at(0.0) * gap.point_a)
        }
    };
    // That search stops just short of touching, so it also finds what slides by or halts there, and would report it
    // step after step. Over what is left of the gap the motion is straight, and a cast can tell exactly.
    let velocity = |path: &Sweep| path.shift + (point - path.center - path.shift * time).perp() * path.turn;
    let pose = a.at(time);
    let travel = pose.rotation.inverse() * (velocity(&b) - velocity(&a));
    cast(hull_a, hull_b, b.at(time).relative_to(pose), travel, 1.0 - time, 0.0).map(|impact| time + impact.fraction)
}
