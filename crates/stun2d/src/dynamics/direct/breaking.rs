//! Breaks the joints that a pass takes past their strength.
//!
//! When one joint breaks, the load on the others falls, so the worst goes first and the pass is solved again: a chain
//! parts in one place, while a blast breaks every weld that it overloads. Each then passes on what was left of its
//! strength.

use super::block::BlockSolver;
use crate::dynamics::islands::Plan;
use crate::tuning::direct::SINGLE_BREAKS;
use stun2d_lanes::Doubles;

/// The memory in which joints are broken.
#[derive(Default)]
pub(super) struct Breaking<D> {
    /// The joints that are past their strength, each with the share of its impulses that it bears.
    overloaded: Vec<(f32, usize)>,
    /// The rows of those that have broken in this pass, each with its last impulses.
    last_impulses: Vec<(usize, D)>,
}

impl<D: Doubles> BlockSolver<D> {
    #[inline(always)]
    pub(super) fn break_joints(&mut self, plan: &Plan<'_>) {
        let Self { joints, system, breaking: Breaking { overloaded, last_impulses }, .. } = self;
        for round in 0usize.. {
            overloaded.clear();
            for (place, joint) in joints.iter().enumerate().filter(|(_, joint)| joint.can_break() && !joint.is_broken) {
                let share = joint.bearable_share(system);
                overloaded.extend((share < 1.0).then_some((share, place)));
            }
            if overloaded.is_empty() {
                break;
            }
            overloaded.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            for &(share, joint) in overloaded.iter().take(1 << round.saturating_sub(SINGLE_BREAKS).min(30)) {
                joints[joint].is_broken = true;
                for place in joints[joint].rows.clone() {
                    last_impulses.push((place, system.rows[place].impulse * D::splat(share.into())));
                    system.rows[place].end_with(D::zero());
                }
            }
            system.solve(None, plan);
        }
        // Their last impulses do not count against the others. Each link of a chain would be at its strength with
        // those.
        for joint in joints.iter_mut() {
            joint.count(system);
        }
        if !last_impulses.is_empty() {
            for (place, impulse) in last_impulses.drain(..) {
                system.rows[place].end_with(impulse);
            }
            system.solve(None, plan);
            self.measure_loads(self.loads.scale);
        }
    }
}
