//! Closes the errors that the loads do not explain: those of a teleport, of an edit, or of a contact that is found late.
//!
//! It is a pass like any other, but about no velocity. Its result is the least movement, weighted by mass, that closes
//! the errors and opens no others. The bodies are moved by that, and their velocities stay as they are.

use super::block::BlockSolver;
use super::rows::Pass;
use super::system::System;
use super::{Scene, vectorized};
use crate::islands::Plan;
use crate::math::Real;
use stun2d_lanes::{Doubles, Mask};

impl<D: Doubles> BlockSolver<D> {
    #[inline(always)]
    pub(super) fn close_errors(&mut self, plan: &Plan<'_>, scene: &Scene<'_>) {
        let mut is_out_of_place = D::Mask::default();
        for rows in &self.system.rows {
            is_out_of_place = is_out_of_place | rows.is_out_of_place();
        }
        if is_out_of_place.any() {
            self.move_into_place(plan);
            self.linearize(scene);
        }
    }

    #[inline(never)]
    fn move_into_place(&mut self, plan: &Plan<'_>) {
        vectorized!(D, {
            let mut widest = 0.0;
            for joint in &self.joints {
                widest = joint.gap_to_close(&self.system).greater(widest);
            }
            let System { unconstrained, masses, velocities, rows, .. } = &mut self.system;
            // This is the geometric stiffness of dragging the whole block so far. The Jacobian holds only for small turns,
            // so the wider a joint is open, the more it is closed by sliding.
            for (node, mass) in self.nodes.iter().zip(masses) {
                *mass = node.mass + D::new([0.0, 0.0, self.scales.mass * widest * f64::from(node.reach), 0.0]);
            }
            unconstrained.fill(D::zero());
            velocities.fill(D::zero());
            self.interrupted.clear();
            self.interrupted.extend(rows.iter().map(|rows| rows.interrupt()));
            self.system.is_factorized = false;
            self.system.solve(Some(Pass::Close), plan);
            self.move_nodes(plan);

            let contradiction = self.share_left_open();
            for (rows, interrupted) in self.system.rows.iter_mut().zip(&self.interrupted) {
                rows.resume(interrupted, contradiction);
            }
            for (node, velocity) in self.nodes.iter().zip(&mut self.system.velocities) {
                *velocity = node.velocity;
            }
        });
    }

    /// Next to none, unless rows contradict each other, as around a wedged crate. The errors then stay, and must become
    /// the rows' loads. Otherwise they would be closed in vain in every sub-step, and the block would walk.
    #[inline(always)]
    fn share_left_open(&self) -> f64 {
        let (mut asked, mut left) = (D::zero(), D::zero());
        for rows in &self.system.rows {
            let [own_asked, own_left] = rows.closing_outcome();
            (asked, left) = (asked + own_asked, left + own_left);
        }
        (left.sum() / asked.sum()).within(0.0, 1.0)
    }
}
