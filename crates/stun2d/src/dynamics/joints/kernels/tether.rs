//! Drives a length: between two anchors p, or along a pulley's rope over its fixed points g.
//!
//! length = |p_b − p_a|        or        length = |p_a − g_a| + ratio × |p_b − g_b|
//!
//! A rod locks the length, and a rope or a pulley limits it from above.

use super::drive::Drive;
use super::frame::{Anchors, Pose, joint_slots};
use super::load::Load;
use super::row::Row;
use crate::dynamics::constraint::{Constraint, ConstraintRef, Context, Ends, Velocity};
use crate::dynamics::joints::JointData;
use crate::math::wide::{Vector, flush};
use std::mem::offset_of;
use stun2d_lanes::{Lanes, Mask};

/// A tether in each lane.
#[derive(Clone, Default)]
pub(crate) struct TetherBlock<L: Lanes> {
    has_pulley: bool,
    ends: Ends<L>,
    anchors: Anchors<L>,
    row: Row<L>,
    /// The impulses by which the bodies' warm start is out of date, because the row has turned.
    lag: Row<L>,
    load: Load<L>,
    length: Drive<L>,
    /// Zero where there is no pulley.
    ratio: L,
    /// From each fixed point to the start of its body's lever.
    drops: [Vector<L>; 2],
}

impl<L: Lanes> Constraint<L> for TetherBlock<L> {
    #[inline(always)]
    fn prepare(&mut self, constraint_refs: &[ConstraintRef], context: &Context<'_>) {
        let slots = joint_slots(constraint_refs);
        self.ends = Ends::new(constraint_refs, context);
        let (anchors, start) = Anchors::new(&slots, context);
        let grounds = Vector::pair(context.joints.gather(&slots, offset_of!(JointData, grounds)));
        [self.ratio, _, _, _] = context.joints.gather(&slots, offset_of!(JointData, ratio));
        (self.anchors, self.lag, self.has_pulley) = (anchors, Row::default(), L::zero().less(self.ratio).any());
        self.drops = [start.centers[0] - grounds[0], start.centers[1] - grounds[1]];
        self.load = Load::new(&slots, context);
        self.follow(anchors.at_start());
        self.length.load(&slots, offset_of!(JointData, linear), self.length.position, context);

        let mut velocities = self.ends.velocities(context);
        (self.row * self.length.impulse()).apply(&self.ends, &mut velocities);
        self.ends.set_velocities(context, velocities);
    }

    #[inline(always)]
    fn solve_biased(&mut self, context: &Context<'_>) {
        let mut velocities = self.ends.velocities(context);
        self.lag.apply(&self.ends, &mut velocities);
        self.solve::<true>(velocities, context);
    }

    #[inline(always)]
    fn relax(&mut self, context: &Context<'_>) {
        let before = self.row;
        self.follow(self.anchors.now(&self.ends, context));
        self.lag = (self.row - before) * self.length.impulse();
        self.solve::<false>(self.ends.velocities(context), context);
        if self.load.can_break() {
            let share = self.load.add(self.row.directions[1] * self.length.impulse(), L::zero());
            let mut velocities = self.ends.velocities(context);
            (self.row * (self.length.impulse() * (share - L::splat(1.0)))).apply(&self.ends, &mut velocities);
            self.ends.set_velocities(context, velocities);
            self.length.scale_impulses(share);
        }
    }

    #[inline(always)]
    fn store_impulses(&self, constraint_refs: &[ConstraintRef], context: &Context<'_>) {
        let (slots, rate) = (joint_slots(constraint_refs), L::splat(context.step.rate));
        let force = self.row.directions[1] * (self.length.impulse() * rate);
        self.length.store(&slots, offset_of!(JointData, linear), self.length.position, context);
        context.joints.scatter(
            &slots,
            offset_of!(JointData, force),
            [flush(force.x), flush(force.y), L::zero(), L::zero()],
        );
        self.load.store(&slots, context);
    }
}

impl<L: Lanes> TetherBlock<L> {
    #[inline(always)]
    fn follow(&mut self, pose: Pose<L>) {
        let (direction, mut length) = pose.gap.normalized();
        let mut directions = [direction; 2];
        if self.has_pulley {
            let (down_a, length_a) = (self.drops[0] + pose.shifts[0] + pose.levers[0]).normalized();
            let (down_b, length_b) = (self.drops[1] + pose.shifts[1] + pose.levers[1]).normalized();
            let is_pulley = L::zero().less(self.ratio);
            directions = [
                Vector::select(is_pulley, -down_a, direction),
                Vector::select(is_pulley, down_b * self.ratio, direction),
            ];
            length = L::select(is_pulley, length_a + self.ratio * length_b, length);
        }
        (self.row, self.length.position) = (Row::new(directions, pose.levers), length);
    }

    #[inline(always)]
    fn solve<const BIASED: bool>(&mut self, mut velocities: [Velocity<L>; 2], context: &Context<'_>) {
        let impulse = self.length.solve::<BIASED>(
            self.row.speed(&velocities),
            self.row.inverse_effective_mass(&self.ends),
            context,
        );
        (self.row * impulse).apply(&self.ends, &mut velocities);
        self.ends.set_velocities(context, velocities);
    }
}
