//! Position correction: closes the errors that the loads do not explain, such as those of a teleport, of an edit, or of
//! a contact that is found late.
//!
//! ```text
//! minimise ½ Δxᵀ M Δx        subject to J Δx = −C
//! ```
//!
//! This is a projection: the least movement Δx, weighted by the masses M, that closes the errors C and opens no others.
//! It is solved as a pass like any other. The bodies are moved by Δx, and their velocities stay as they are, so it adds
//! no speed as a Baumgarte bias would.

use super::block::BlockSolver;
use super::rows::Pass;
use super::{BlockInputs, vectorized};
use crate::dynamics::islands::Plan;
use crate::math::Real;
use crate::tuning::direct::STALLING_SPEED;
use stun2d_lanes::{Doubles, Mask};

impl<D: Doubles> BlockSolver<D> {
    #[inline(always)]
    pub(super) fn close_errors(&mut self, plan: &Plan<'_>, inputs: &BlockInputs<'_>) {
        let mut is_out_of_place = D::Mask::default();
        for rows in &self.system.rows {
            is_out_of_place = is_out_of_place | rows.is_out_of_place();
        }
        if is_out_of_place.any() {
            self.move_into_place(plan);
            self.linearize(inputs);
        }
    }

    #[inline(never)]
    fn move_into_place(&mut self, plan: &Plan<'_>) {
        vectorized!(D, {
            let mut widest = 0.0;
            for joint in &self.joints {
                widest = joint.gap_to_close(&self.system).greater(widest);
            }
            self.interrupted.clear();
            self.interrupted.extend(self.system.rows.iter().map(|rows| rows.interrupt()));
            self.system.unconstrained.fill(D::zero());
            self.system.velocities.fill(D::zero());
            // The Jacobian holds only for small turns. This is the geometric stiffness of the greatest force that the
            // gap can call for, so no turn opens more than it closes, and a wide gap is closed by sliding.
            let pull = self.scales.least_rigidity * widest;
            for (node, mass) in self.nodes.iter().zip(&mut self.system.masses) {
                *mass = node.mass + D::new([0.0, 0.0, pull * f64::from(node.max_extent), 0.0]);
            }
            self.system.is_factorized = false;
            self.system.solve(Some(Pass::Close), plan);
            self.move_nodes(plan);

            let stall = self.stall();
            for (rows, interrupted) in self.system.rows.iter_mut().zip(&self.interrupted) {
                rows.resume(interrupted, stall);
            }
            for (node, velocity) in self.nodes.iter().zip(&mut self.system.velocities) {
                *velocity = node.velocity;
            }
        });
    }

    /// Near 1 if the pass has hardly moved the bodies, because rows contradict each other, as around a wedged crate.
    /// The errors then stay, and must become the rows' loads. Otherwise they would be closed in vain in every sub-step,
    /// and the block would walk. A load that came any sooner would fling the bodies, as a bowstring does.
    #[inline(always)]
    fn stall(&self) -> f64 {
        let mut fastest = 0.0;
        for (node, velocity) in self.nodes.iter().zip(&self.system.velocities) {
            let [x, y, spin, _] = velocity.abs().to_array();
            fastest = (x + y + spin * f64::from(node.max_extent)).greater(fastest);
        }
        let ratio = fastest / (STALLING_SPEED * self.system.meter);
        1.0 / (1.0 + ratio * ratio)
    }
}
