//! Decides which islands have come to rest.
//!
//! A body is slow while |v| + r |ω| is under its sleep speed, where r is its extent. An island sleeps once all its
//! bodies have been slow for [`TIME_TO_SLEEP`], unless something drives one of them, or one is steadily speeding up or
//! creeping.

use super::Schedule;
use crate::dynamics::Graph;
use crate::dynamics::body::{BodyIndex, Motion};
use crate::math::Vec2;
use crate::tuning::islands::{LASTING_SHARE, MAX_DRIFT, MIN_CREEP, SMOOTH_CHANGE, TIME_TO_SLEEP};

/// Restarts the wait of every body that a moving surface, a moving kinematic body or a motor acts on.
pub(crate) fn keep_driven_awake(graph: &mut Graph, schedule: &Schedule) {
    let Graph { bodies, contacts, joints, .. } = graph;
    let mut restart = |pair: [BodyIndex; 2], is_driven: bool| {
        let moves = |body: BodyIndex| bodies.motions[body].is_moving_kinematic();
        if is_driven || pair.into_iter().any(moves) {
            for body in pair.into_iter().filter(|body| !body.is_static()) {
                let motion = &mut bodies.motions[body];
                motion.quiet_time = if motion.inverse_mass > 0.0 { 0.0 } else { motion.quiet_time };
            }
        }
    };
    for &place in &schedule.driving_contacts {
        let manifold = &contacts.manifolds[place as usize];
        restart(contacts.pairs[place as usize].bodies, manifold.surface_speed != 0.0 && manifold.friction > 0.0);
    }
    for &joint in &schedule.watched_joints {
        let data = &joints.data[joint as usize];
        let runs = [data.angular, data.linear].iter().any(|drive| drive.motor_speed != 0.0 && drive.motor_max > 0.0);
        restart(joints.links[joint as usize].bodies, runs);
    }
}

/// `fluid` says, for an island that is in one, whether it is in balance there.
pub(crate) fn sleep_quiet_islands(
    graph: &mut Graph,
    schedule: &Schedule,
    dt: f32,
    fluid: impl Fn(&[BodyIndex], &Graph) -> Option<bool>,
) {
    for island in schedule.islands() {
        let is_quiet = |&body: &BodyIndex| graph.bodies.motions[body].quiet_time >= TIME_TO_SLEEP;
        if !island.iter().all(is_quiet) {
            continue;
        }
        let balanced_in_fluid = fluid(island, graph);
        if island.iter().all(|&body| is_at_rest(graph, body, dt, balanced_in_fluid)) {
            graph.put_to_sleep(island);
        }
    }
}

fn is_at_rest(graph: &Graph, body: BodyIndex, dt: f32, balanced_in_fluid: Option<bool>) -> bool {
    let (record, motion) = (&graph.bodies.records[body], &graph.bodies.motions[body]);
    if !record.options.can_sleep || !record.is_dynamic() {
        return record.options.can_sleep && !motion.is_moving();
    }
    let is_jointed = || graph.joints.of_body(record).any(|(joint, _)| graph.joints.links[joint as usize].enabled);
    let is_held = record.contact_colors != 0 || is_jointed() || balanced_in_fluid.is_some();
    let coasts = (motion.velocity != Vec2::ZERO && motion.linear_damping == 0.0)
        || (motion.spin != 0.0 && motion.angular_damping == 0.0);
    (is_held || !coasts) && !is_under_way(motion, dt) && balanced_in_fluid != Some(false)
}

/// Whether a slow body is going somewhere, by how far it has really moved while it has been slow.
///
/// It **creeps** if it still has its mean velocity, as a box does that rises along a wall under water. It is slow only
/// **in passing** if it still has its mean acceleration, as a ball has at the top of its run up a slope. Jitter is
/// neither, and nor is motion that dies away.
fn is_under_way(motion: &Motion, dt: f32) -> bool {
    let of_surface = |linear: Vec2, angular: f32| [linear.x, linear.y, angular * motion.max_extent];
    let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let lasts =
        |now, mean, least: f32| dot(mean, mean) > least * least && dot(now, mean) > LASTING_SHARE * dot(mean, mean);
    let (time, velocity) = (motion.quiet_time, of_surface(motion.velocity, motion.spin));
    let mean_velocity = of_surface(motion.quiet_shift / time, motion.quiet_turn / time);
    let change = of_surface(motion.velocity - motion.previous_velocity, motion.spin - motion.previous_spin);
    let mean_acceleration = [0, 1, 2].map(|axis| 2.0 * (velocity[axis] - mean_velocity[axis]) / time);

    let is_smooth = dot(change, change) < SMOOTH_CHANGE * SMOOTH_CHANGE * dot(velocity, velocity);
    (is_smooth && lasts(velocity, mean_velocity, MIN_CREEP * motion.sleep_speed / TIME_TO_SLEEP))
        || lasts(change.map(|change| change / dt), mean_acceleration, MAX_DRIFT * motion.sleep_speed)
}
