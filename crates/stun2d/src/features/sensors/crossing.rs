//! Continuous collision detection for sensors: finds two parts that passed through each other in the last step.

use super::tuning::TOI_TOLERANCE;
use crate::collision::{Toi, cast, distance, time_of_impact};
use crate::dynamics::body::Motion;
use crate::dynamics::ccd::Paths;
use crate::dynamics::shape::Part;
use crate::geometry::Convex;
use crate::math::Sweep;

/// The share of the step at which the parts first touched, if they did. They are now `gap` apart.
pub(super) fn crossing(parts: [&Part; 2], motions: [&Motion; 2], paths: &Paths, gap: f32, slop: f32) -> Option<f32> {
    let ([a, b], mut travel, mut first) = (parts, 0.0, None);
    for span @ [start, end] in paths.spans([a.body, b.body]) {
        let legs = [paths.between(a.body, span, motions[0]), paths.between(b.body, span, motions[1])];
        let swing = |convex: &Convex, leg: &Sweep| leg.turn.abs() * convex.core_reach(leg.local_center);
        travel += legs[0].shift.distance(legs[1].shift) + swing(&a.convex, &legs[0]) + swing(&b.convex, &legs[1]);
        if gap < travel {
            first =
                first_touch([&a.convex, &b.convex], legs, slop).map(|share| start + (end - start) * share).or(first);
        }
    }
    first
}

/// The share of two sweeps at which the convex shapes first touch, if they do.
fn first_touch([convex_a, convex_b]: [&Convex; 2], [a, b]: [Sweep; 2], slop: f32) -> Option<f32> {
    let (time, point) = match time_of_impact(convex_a, &a, convex_b, &b, 0.0, TOI_TOLERANCE * slop, 1.0) {
        Toi::Clear => return None,
        Toi::Hit(impact) => (impact.fraction, impact.point),
        Toi::Touching => {
            let gap = distance(convex_a, convex_b, b.at(0.0).relative_to(a.at(0.0)));
            (0.0, a.at(0.0) * gap.point_a)
        }
    };
    // The search for the time of impact stops just before the shapes touch. So it also finds a shape that slides past
    // the sensor or stops beside it, and would report that shape in every step. Over the remaining gap the motion is
    // nearly straight, so a shape cast decides exactly.
    let velocity = |path: &Sweep| path.shift + (point - path.center - path.shift * time).perp() * path.turn;
    let pose = a.at(time);
    let travel = pose.rotation.inverse() * (velocity(&b) - velocity(&a));
    cast(convex_a, convex_b, b.at(time).relative_to(pose), travel, 1.0 - time, 0.0).map(|impact| time + impact.fraction)
}
