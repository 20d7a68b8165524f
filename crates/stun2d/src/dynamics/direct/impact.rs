//! Solves one impact in a block, by [Poisson's law](crate::dynamics::ccd), and closes the joints after it.

use super::block::BlockSolver;
use super::jacobian::speeds;
use super::rows::Pass;
use super::system::System;
use super::{BlockInputs, narrow, vectorized};
use crate::dynamics::constraint::Quad;
use crate::dynamics::islands::Plan;
use crate::tuning::direct::MAX_CLOSINGS;
use stun2d_lanes::Doubles;

impl<D: Doubles> BlockSolver<D> {
    /// Takes a block whose contacts all touch through compression and expansion.
    pub fn collide(&mut self, plan: &Plan<'_>, inputs: &BlockInputs<'_>, may_break: bool) {
        vectorized!(D, {
            self.load_for_impact(plan, inputs);
            self.can_break &= may_break;
            for (unconstrained, node) in self.system.unconstrained.iter_mut().zip(&self.nodes) {
                *unconstrained = node.velocity;
            }
            let System { rows, jacobian, velocities, .. } = &mut self.system;
            for rows in rows {
                rows.keep_speed(speeds(jacobian, rows.pair, velocities));
            }
            self.solve_phase(plan);
            let mut expands = false;
            for contact in &self.contacts {
                expands |= contact.expand(inputs, &mut self.system);
            }
            if expands {
                self.system.unconstrained.copy_from_slice(&self.system.velocities[..plan.dynamic_count]);
                self.solve_phase(plan);
            }
            self.joints.iter().for_each(|joint| joint.mark_if_broken(inputs));
        });
    }

    /// Moves the bodies so that their joints are closed.
    pub fn close(&mut self, plan: &Plan<'_>, inputs: &BlockInputs<'_>) {
        vectorized!(D, {
            self.load_for_impact(plan, inputs);
            // The contacts' rows stay as they are.
            self.contacts.clear();
            for joint in self.joints.iter().filter(|joint| joint.is_broken) {
                self.system.rows[joint.rows.clone()].iter_mut().for_each(|rows| rows.end_with(D::zero()));
            }
            for _ in 0..MAX_CLOSINGS {
                self.close_errors(plan, inputs);
            }
        });
    }

    /// The velocities of the dynamic nodes, after [`collide`](Self::collide).
    pub fn velocities(&self, plan: &Plan<'_>) -> impl Iterator<Item = Quad> {
        self.system.velocities[..plan.dynamic_count].iter().map(|&velocity| narrow(velocity))
    }

    /// How far [`close`](Self::close) has moved and turned the dynamic nodes.
    pub fn shifts(&self, plan: &Plan<'_>) -> impl Iterator<Item = Quad> {
        self.nodes[..plan.dynamic_count].iter().map(|node| narrow(node.shift))
    }

    /// The normal impulse that each contact has given.
    pub fn contact_impulses(&self) -> impl Iterator<Item = f32> {
        self.contacts.iter().map(|contact| contact.impulse as f32)
    }

    #[inline(always)]
    fn load_for_impact(&mut self, plan: &Plan<'_>, inputs: &BlockInputs<'_>) {
        self.load(plan, inputs);
        self.next_pass = Pass::Impact;
        self.adopt_loads();
    }

    #[inline(always)]
    fn solve_phase(&mut self, plan: &Plan<'_>) {
        self.system.solve(Some(Pass::Impact), plan);
        if self.can_break {
            self.break_joints(plan);
        }
        self.count_contacts(1.0);
    }
}
