//! Finds the joints that have broken in this step.

use super::Schedule;
use crate::dynamics::Graph;
use crate::id::JointId;

/// Lists the joints that a solver has marked as broken, last id first.
pub(crate) fn find_broken(graph: &Graph, schedule: &Schedule, found: &mut Vec<JointId>) {
    let broken = schedule.watched_joints.iter().filter(|&&joint| graph.joints.data[joint as usize].broken > 0.0);
    found.extend(broken.map(|&joint| JointId(graph.joints.records.key(joint))));
    found.sort_unstable_by(|a, b| b.cmp(a));
}
