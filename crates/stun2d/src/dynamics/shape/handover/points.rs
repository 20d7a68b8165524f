//! Takes manifolds apart into points, and makes manifolds from points, so that the load on a body stays the same.

use super::moving_end;
use crate::collision::narrow_phase::{ContactPair, Manifold, PairFlags};
use crate::collision::sat::FAR;
use crate::math::{Real, Vec2};

/// A point of a contact with the level.
#[derive(Clone, Copy)]
pub(super) struct LoadedPoint<'a> {
    pub pair: &'a ContactPair,
    manifold: &'a Manifold,
    /// From the centre of mass at each end.
    pub levers: [Vec2; 2],
    pub separation: f32,
    /// Along the normal.
    pub force: f32,
    /// Its share of the manifold's friction, rolling torque and impulse.
    share: f32,
}

pub(super) fn points_of<'a>(pair: &'a ContactPair, manifold: &'a Manifold) -> impl Iterator<Item = LoadedPoint<'a>> {
    let (count, total) = (manifold.point_count(), manifold.normal_forces[0] + manifold.normal_forces[1]);
    (0..count).map(move |index| {
        let force = manifold.normal_forces[index];
        let share = if total > 0.0 { force / total } else { 1.0 / count as f32 };
        let levers = [0, 1].map(|end| manifold.lever(index, end));
        LoadedPoint { pair, manifold, levers, separation: manifold.separations[index], force, share }
    })
}

/// One manifold for one or more points of the same moving part. It has the normal of the most loaded point, and the two
/// outermost points. Those two share the total force so that the line of action does not move.
pub(super) fn merge_points(points: &[LoadedPoint<'_>]) -> Manifold {
    let strongest = points.iter().fold(&points[0], |best, point| if point.force > best.force { point } else { best });
    let (end, normal) = (moving_end(strongest.pair), strongest.manifold.normal);
    let arm = |point: &LoadedPoint<'_>| point.levers[end].cross(normal);
    let mut ends = [strongest; 2];
    // A circle has only one point.
    if !strongest.pair.flags.contains(PairFlags::ROUND) {
        for point in points {
            ends[0] = if arm(point) < arm(ends[0]) { point } else { ends[0] };
            ends[1] = if arm(point) > arm(ends[1]) { point } else { ends[1] };
        }
    }
    let sum = |of: &dyn Fn(&LoadedPoint<'_>) -> f32| points.iter().map(of).sum::<f32>();
    let (span, total) = (arm(ends[1]) - arm(ends[0]), sum(&|point| point.force));
    let moment = sum(&|point| point.force * (arm(point) - arm(ends[0])));
    let (on_second, second_separation) =
        if span > 0.0 { ((moment / span).within(0.0, total), ends[1].separation) } else { (0.0, FAR) };
    let separations = [ends[0].separation, second_separation];
    Manifold {
        base_separations: separations,
        separations,
        arms: ends.map(|point| point.levers.map(|lever| lever.cross(normal))),
        normal_forces: [total - on_second, on_second],
        friction_force: sum(&|point| point.share * point.manifold.friction_force),
        rolling_torque: sum(&|point| point.share * point.manifold.rolling_torque),
        impulse: sum(&|point| point.share * point.manifold.impulse),
        ..*strongest.manifold
    }
}
