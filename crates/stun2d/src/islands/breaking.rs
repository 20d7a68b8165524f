//! Finds the joints that break in this step.

use super::Schedule;
use crate::id::JointId;
use crate::math::Real;
use crate::store::Graph;

/// A joint that has carried more than it can.
pub(crate) struct Overload {
    pub id: JointId,
    island: u32,
    /// Its load over its strength.
    excess: f32,
}

/// Lists, last id first, the joint in each island whose mean load is furthest past its strength. Its going relieves the
/// others, so a chain parts in one place; those that are still overloaded go in the next steps.
pub(crate) fn find_overloaded(graph: &Graph, schedule: &Schedule, found: &mut Vec<Overload>) {
    let joints = &graph.joints;
    for &joint in &schedule.watched_joints {
        let (data, options) = (&joints.data[joint as usize], joints.records[joint].options());
        let over = |load: f32, strength: Option<f32>| {
            strength.filter(|&strength| load > strength).map_or(0.0, |strength| load / strength)
        };
        let excess = over(data.mean_force, options.break_force).greater(over(data.mean_torque, options.break_torque));
        let mut bodies = joints.links[joint as usize].bodies.into_iter();
        if let Some(body) = bodies.find(|&body| excess > 0.0 && graph.bodies.records[body].is_dynamic()) {
            found.push(Overload { id: JointId(joints.records.key(joint)), island: schedule.island_of(body), excess });
        }
    }
    found.sort_unstable_by(|a, b| a.island.cmp(&b.island).then(b.excess.total_cmp(&a.excess)).then(a.id.cmp(&b.id)));
    found.dedup_by_key(|overload| overload.island);
    found.sort_unstable_by_key(|overload| std::cmp::Reverse(overload.id));
}
