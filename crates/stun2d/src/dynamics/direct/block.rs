//! Takes one block through the sub-steps of a step.
//!
//! The block shares its bodies with the soft step, through the solver's tables. Whatever changes a velocity there
//! between two calls, be it gravity, water or a contact with a pile, the block takes as a force from outside.

use super::breaking::Breaking;
use super::contact::ContactRows;
use super::joint::JointRows;
use super::linkage::{Frames, Linkage};
use super::node::{Node, update_poses};
use super::rows::{Interrupted, Pass};
use super::stiffness::{Loads, Scales};
use super::system::System;
use super::{BlockInputs, narrow, vectorized, widen};
use crate::dynamics::islands::{Kernel, Plan};
use crate::math::wide::Turn;
use crate::storage::Lean;
use crate::tuning::direct::{MAX_KEPT_MOTION, MAX_REPEATS, UNNOTICED_ACCELERATION};
use stun2d_lanes::{Doubles, Mask};

/// The memory in which a block is solved. None of it outlasts a step.
#[derive(Default)]
pub(crate) struct BlockSolver<D: Doubles> {
    pub(super) scales: Scales,
    pub(super) loads: Loads,
    pub(super) next_pass: Pass,
    /// While the block is at rest or falls as one, each pass has the same forces as the last, and is not solved again.
    /// This is then what a sub-step adds to every velocity.
    steady_gain: Option<D>,
    /// The changes of velocity that do not end that.
    unnoticed: D,
    has_caps: bool,
    pub(super) can_break: bool,
    /// Whether moving all its dynamic bodies alike would leave its Jacobian as it is.
    is_adrift: bool,
    pub(super) nodes: Vec<Node<D>>,
    pub(super) contacts: Vec<ContactRows>,
    pub(super) joints: Vec<JointRows<D>>,
    pub(super) system: System<D>,
    pub(super) interrupted: Vec<Interrupted<D>>,
    pub(super) breaking: Breaking<D>,
}

impl<D: Doubles> BlockSolver<D> {
    /// Reads the block, and adds to its bodies' velocities what its forces did in a sub-step at the end of the last
    /// step.
    pub fn prepare(&mut self, plan: &Plan<'_>, inputs: &BlockInputs<'_>) {
        vectorized!(D, {
            self.load(plan, inputs);
            for contact in self.contacts.iter_mut().filter(|contact| contact.is_foreseen(inputs)) {
                contact.follow(inputs, &self.nodes, &mut self.system);
            }
            self.measure_loads(1.0);
            self.adopt_loads();
            self.nodes.iter_mut().for_each(|node| node.spun_inertia = node.added_inertia);
            if self.has_departed(plan, self.scales.h) {
                self.foresee_drift(inputs);
            }
            let (tables, impulses) = (&inputs.context.tables, self.system.previous_impulses());
            for (node, &impulse) in self.nodes[..plan.dynamic_count].iter_mut().zip(impulses) {
                let shared = node.shared_velocity(tables);
                let warm = node.share_velocity(shared + impulse * node.inverse_mass, tables);
                (node.expected, node.earlier_velocity) = (node.first_shared + (warm - shared), node.velocity);
            }
        });
    }

    #[inline(never)]
    pub(super) fn load(&mut self, plan: &Plan<'_>, inputs: &BlockInputs<'_>) {
        vectorized!(D, {
            self.load_nodes(plan, inputs);
            self.load_constraints(plan, inputs);
        });
    }

    #[inline(always)]
    fn load_nodes(&mut self, plan: &Plan<'_>, inputs: &BlockInputs<'_>) {
        let step = &inputs.context.step;
        self.system.begin_block(plan, step);
        self.nodes.make_room(plan.slots.len());
        self.nodes.resize_with(plan.slots.len(), Node::default);
        for ((node, velocity), &slot) in self.nodes.iter_mut().zip(&mut self.system.velocities).zip(plan.slots) {
            *node = Node::new(slot, inputs);
            *velocity = node.velocity;
        }
        for (node, &machine) in plan.machines.iter().enumerate() {
            self.nodes[machine as usize].machine_mass += self.nodes[node].body_mass;
        }
        let meter = step.tolerances.meter;
        self.scales = Scales::new(&self.nodes[..plan.dynamic_count], step.h.into(), meter);
        (self.loads, self.next_pass, self.steady_gain) = (Loads::default(), Pass::FirstBiased, None);
        self.unnoticed = widen::<D>([meter, meter, 1.0, 1.0]) * D::splat(UNNOTICED_ACCELERATION * self.scales.h);
    }

    #[inline(always)]
    fn load_constraints(&mut self, plan: &Plan<'_>, inputs: &BlockInputs<'_>) {
        self.contacts.clear();
        self.joints.clear();
        (self.has_caps, self.can_break) = (false, false);
        self.is_adrift = plan.ends.iter().all(|&node| (node as usize) < plan.dynamic_count);
        let block = (&self.nodes[..], &self.scales);
        let mut frames = Frames::default();
        for (at, (member, &index)) in plan.members.iter().zip(plan.indices).enumerate() {
            match member.kernel {
                Kernel::Contact => {
                    self.contacts.push(ContactRows::new((member, index), plan, inputs, block, &mut self.system))
                }
                Kernel::Joint(family) => {
                    let linkage = Linkage::new(index, family, frames.next::<D::Floats>(at, plan, inputs), inputs);
                    let joint = JointRows::new((member, index, family), linkage, plan, inputs, block, &mut self.system);
                    self.has_caps |= joint.is_capped;
                    self.can_break |= joint.can_break();
                    self.is_adrift &= !joint.linkage.has_fixed_points();
                    joint.damp_flutter(&self.nodes, &mut self.system);
                    self.joints.push(joint);
                }
            }
        }
        self.system.end_block();
    }

    /// After gravity, water and the soft constraints: finds the velocities with which the bodies move.
    pub fn solve_biased(&mut self, substep: u32, plan: &Plan<'_>, inputs: &BlockInputs<'_>) {
        vectorized!(D, {
            if substep == 0 {
                self.close_errors(plan, inputs);
            }
            let (tables, mut load, mut news) = (&inputs.context.tables, D::zero(), D::zero());
            for node in &mut self.nodes[..plan.dynamic_count] {
                let gain = node.shared_velocity(tables) - node.expected;
                let half_gain = gain * D::splat(0.5);
                news = news.max((half_gain - node.half_gain).abs());
                load = load + (node.mass * gain.abs()).keep(D::zero().less(node.inverse_mass));
                (node.half_gain, node.velocity) = (half_gain, node.velocity + half_gain);
            }
            self.loads.from_outside = load.to_array()[0] + load.to_array()[1];
            self.take_pass(news, plan, inputs);
            for node in &mut self.nodes[..plan.dynamic_count] {
                node.expected = node.share_velocity(node.velocity, tables);
            }
        });
    }

    /// After the other bodies have moved: moves the block's.
    pub fn advance(&mut self, substep: u32, plan: &Plan<'_>, inputs: &BlockInputs<'_>) {
        vectorized!(D, {
            let (tables, count) = (&inputs.context.tables, inputs.context.step.count);
            for node in &mut self.nodes[plan.dynamic_count + 1..] {
                let [x, y, angle, _] = tables.shifts.read(node.slot, 0);
                node.shift = widen([x, y, angle, 0.0]);
            }
            self.move_nodes(plan);
            let last_pass =
                std::mem::replace(&mut self.next_pass, if substep + 1 < count { Pass::Biased } else { Pass::Relax });
            if self.steady_gain.is_none() {
                if self.has_departed(plan, 0.0) {
                    self.linearize(inputs);
                } else {
                    self.keep_jacobian(last_pass);
                }
                self.close_errors(plan, inputs);
            }
            for node in &self.nodes[..plan.dynamic_count] {
                tables.shifts.write_doubles(node.slot, node.shift);
                if inputs.has_soft_joints {
                    let [x, y, angle, _] = narrow(node.shift);
                    let turn = Turn::new(angle);
                    tables.poses.write(node.slot, 0, [x, y, turn.cos, turn.sin]);
                }
            }
        });
    }

    /// After the soft constraints have relaxed: gives them the velocities at the end of the sub-step. Only those at the
    /// end of the step are solved for. The others are what the forces of the biased pass would lead to.
    pub fn relax(&mut self, substep: u32, plan: &Plan<'_>, inputs: &BlockInputs<'_>) {
        vectorized!(D, {
            let (tables, mut news) = (&inputs.context.tables, D::zero());
            let rest_of_push = D::splat(if substep == 0 { 1.0 } else { 0.5 });
            for node in &mut self.nodes[..plan.dynamic_count] {
                let from_outside = node.shared_velocity(tables) - node.expected;
                news = news.max(from_outside.abs());
                node.velocity = node.velocity + node.half_gain + from_outside;
                if self.next_pass == Pass::Biased {
                    let shared = node.share_velocity(node.velocity + node.own_gain * rest_of_push, tables);
                    // The warm start will repeat all that the block has changed in this sub-step.
                    let own = shared - node.first_shared - (node.half_gain + node.half_gain + from_outside);
                    (node.first_shared, node.expected) = (shared, shared + own);
                }
            }
            if self.next_pass == Pass::Biased {
                self.notice(news);
            } else {
                self.take_pass(news, plan, inputs);
                for node in &self.nodes[..plan.dynamic_count] {
                    node.share_velocity(node.velocity, tables);
                }
            }
        });
    }

    /// Keeps the forces for the next step.
    pub fn store_impulses(&mut self, inputs: &BlockInputs<'_>) {
        vectorized!(D, {
            for joint in &self.joints {
                joint.store_impulses(inputs, &self.nodes, &self.system);
            }
            let mut is_loaded = false;
            for contact in &self.contacts {
                is_loaded |= contact.store_impulses(inputs, &self.system);
            }
            if is_loaded && inputs.context.reports_overload {
                let [x, y, angle, _] = narrow(self.nodes[0].shift);
                inputs.context.tables.shifts.write(self.nodes[0].slot, 0, [x, y, angle, 1.0]);
            }
        });
    }

    /// Ends a steady state if the forces from outside have changed a velocity by `news` more than before.
    #[inline(always)]
    fn notice(&mut self, news: D) {
        if self.steady_gain.is_some() && self.unnoticed.less(news).any() {
            self.steady_gain = None;
            self.adopt_loads();
        }
    }

    /// Gives the nodes the velocities of the next pass.
    #[inline(always)]
    fn take_pass(&mut self, news: D, plan: &Plan<'_>, inputs: &BlockInputs<'_>) {
        let (pass, mut spread) = (self.next_pass, D::zero());
        self.notice(news);
        if let Some(gain) = self.steady_gain {
            for (node, velocity) in self.nodes[..plan.dynamic_count].iter().zip(&mut self.system.velocities) {
                *velocity = node.earlier_velocity + gain * D::splat(pass.span());
            }
            self.count_contacts(pass.span() * self.loads.scale);
        } else {
            self.solve(pass, plan);
            for rows in &mut self.system.rows {
                rows.record(1.0 / pass.span());
            }
        }
        let common = self.common_part(self.system.velocities[0] - self.nodes[0].earlier_velocity);
        for (node, &velocity) in self.nodes[..plan.dynamic_count].iter_mut().zip(&self.system.velocities) {
            spread = spread.max((velocity - node.earlier_velocity - common).abs());
            node.spun_inertia = node.added_inertia;
            (node.own_gain, node.velocity, node.earlier_velocity) = (velocity - node.velocity, velocity, velocity);
        }
        let may_settle = self.steady_gain.is_none() && !self.can_break && !self.unnoticed.less(spread).any();
        if may_settle && !self.has_departed(plan, inputs.context.step.dt.into()) {
            self.steady_gain = Some(common * D::splat(1.0 / pass.span()));
        }
    }

    /// Solves a pass about the nodes' velocities, and again if its impulses show that the system was far too yielding.
    #[inline(never)]
    fn solve(&mut self, pass: Pass, plan: &Plan<'_>) {
        vectorized!(D, {
            for repeat in 0..=MAX_REPEATS {
                if self.has_caps {
                    for joint in self.joints.iter_mut().filter(|joint| joint.is_capped) {
                        joint.face_force(&mut self.system, pass.span());
                    }
                    self.system.is_factorized = false;
                }
                let System { unconstrained, masses, .. } = &mut self.system;
                for ((node, unconstrained), &mass) in self.nodes.iter().zip(unconstrained).zip(masses.iter()) {
                    *unconstrained = if node.added_inertia > 0.0 { node.momentum() / mass } else { node.velocity };
                }
                self.system.solve(Some(pass), plan);
                if !self.measure_loads(1.0 / pass.span()) || repeat == MAX_REPEATS {
                    break;
                }
                self.adopt_loads();
            }
            if self.can_break {
                self.break_joints(plan);
            }
            self.count_contacts(1.0);
        });
    }

    #[inline(always)]
    pub(super) fn count_contacts(&mut self, times: f64) {
        for contact in &mut self.contacts {
            contact.count(&self.system, times);
        }
    }

    /// Moves the dynamic nodes by the system's velocities.
    #[inline(always)]
    pub(super) fn move_nodes(&mut self, plan: &Plan<'_>) {
        for (node, &velocity) in self.nodes[..plan.dynamic_count].iter_mut().zip(&self.system.velocities) {
            node.shift = node.shift + velocity * D::splat(self.scales.h);
        }
    }

    /// The part of the first node's motion that all may share without changing the Jacobian.
    #[inline(always)]
    fn common_part(&self, motion: D) -> D {
        if self.is_adrift { motion * D::new([1.0, 1.0, 0.0, 0.0]) } else { D::zero() }
    }

    /// Whether the bodies will have moved against each other since the Jacobian was worked out, after some more time.
    #[inline(always)]
    fn has_departed(&self, plan: &Plan<'_>, time: f64) -> bool {
        let common = self.common_part(self.nodes[0].departure(time));
        for node in if self.is_adrift { &self.nodes[..plan.dynamic_count] } else { &self.nodes } {
            let [x, y, angle, _] = (node.departure(time) - common).abs().to_array();
            if x + y > (MAX_KEPT_MOTION - angle) * f64::from(node.max_extent) {
                return true;
            }
        }
        false
    }

    /// Moves the positions of the rows by their speeds.
    #[inline(always)]
    fn keep_jacobian(&mut self, last_pass: Pass) {
        for rows in &mut self.system.rows {
            rows.position = rows.position + rows.speed * D::splat(self.scales.h);
        }
        // Springs are the stiffer, the longer that the pass is.
        if !self.joints.is_empty() && last_pass.span() != self.next_pass.span() {
            self.adopt_loads();
        }
    }

    /// Works out the Jacobian and the positions anew.
    #[inline(never)]
    pub(super) fn linearize(&mut self, inputs: &BlockInputs<'_>) {
        vectorized!(D, {
            update_poses(&mut self.nodes);
            for contact in &mut self.contacts {
                contact.follow(inputs, &self.nodes, &mut self.system);
            }
            for joint in &mut self.joints {
                joint.follow(&self.nodes, &mut self.system, inputs.context.step.tolerances.slop);
            }
            if self.next_pass != Pass::Relax || self.has_caps {
                self.foresee_drift(inputs);
            }
            self.adopt_loads();
        });
    }

    #[inline(always)]
    fn foresee_drift(&mut self, inputs: &BlockInputs<'_>) {
        for contact in &mut self.contacts {
            contact.foresee_drift(inputs, &self.nodes, &mut self.system);
        }
        for joint in &self.joints {
            joint.foresee_drift(&mut self.system);
        }
    }
}
