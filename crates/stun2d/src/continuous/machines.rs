//! Stops a whole machine where one of its bodies first meets the level. Stopping that body alone would tear its joints.

use super::Surroundings;
use super::stop::Stop;
use crate::constraint::{FIRST_SLOT, Quad};
use crate::islands::Schedule;
use crate::math::{Rotation, Vec2};
use crate::store::{Bodies, BodyIndex, Motion, NONE};

/// The memory in which machines are stopped.
#[derive(Default)]
pub(super) struct MachineStops {
    /// Each block that has met the level, with the share of the step that had passed.
    blocks: Vec<(u32, f32)>,
    /// The bodies of those blocks.
    pub bodies: Vec<BodyIndex>,
}

impl MachineStops {
    /// Takes each such block back to its first impact, and says whether there was one.
    pub fn run(
        &mut self,
        stops: &[Stop],
        bodies: &mut Bodies,
        Surroundings { schedule, paths, .. }: Surroundings<'_>,
    ) -> bool {
        let has_joints = |body: BodyIndex| bodies.records[body].first_joint != NONE;
        let impacts = stops.iter().filter(|stop| stop.is_early() && stop.is_landing && has_joints(stop.body));
        self.blocks.clear();
        self.bodies.clear();
        self.blocks.extend(impacts.filter_map(|stop| Some((schedule.block_of(stop.body)?, stop.fraction))));
        self.blocks.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        self.blocks.dedup_by_key(|&mut (block, _)| block);
        for &(block, fraction) in &self.blocks {
            let plan = schedule.blocks.plan(&schedule.blocks.list[block as usize]);
            let paths = paths.chunks(paths.len() / schedule.blocks.node_count()).skip(plan.first_node as usize);
            for (&slot, path) in plan.slots[..plan.dynamic_count].iter().zip(paths) {
                let body = schedule.bodies[(slot - FIRST_SLOT) as usize];
                rewind(&mut bodies.motions[body], path, fraction);
                self.bodies.push(body);
            }
        }
        !self.blocks.is_empty()
    }

    pub fn has_stopped(&self, body: BodyIndex, schedule: &Schedule) -> bool {
        schedule.block_of(body).is_some_and(|block| self.blocks.binary_search_by_key(&block, |stop| stop.0).is_ok())
    }
}

/// Takes a body back along the path of its sub-steps. A straight line would cut the corners, and open the joints.
fn rewind(motion: &mut Motion, path: &[Quad], fraction: f32) {
    let time = fraction * path.len() as f32;
    let substep = (time as usize).min(path.len() - 1);
    let (from, to) = (substep.checked_sub(1).map_or([0.0; 4], |before| path[before]), path[substep]);
    let [x, y, turn] = [0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * (time - substep as f32));
    // The step of a body that has overflowed has been taken back already.
    if motion.center != motion.previous_center || motion.turn != 0.0 {
        (motion.center, motion.remainder, motion.turn) = (motion.previous_center + Vec2::new(x, y), Vec2::ZERO, turn);
        motion.rotation = (motion.previous_rotation * Rotation::new(turn)).normalized();
        motion.velocity = motion.previous_velocity.lerp(motion.velocity, fraction);
        motion.spin = motion.previous_spin + (motion.spin - motion.previous_spin) * fraction;
    }
}
