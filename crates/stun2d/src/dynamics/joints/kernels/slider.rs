//! Holds a point of body `b` on a line of body `a`, and drives its travel and the angle between the bodies.
//!
//! d = (x_b + r_b) − (x_a + r_a)        C = d · n        travel = d · u
//!
//! The axis u and its normal n turn with `a`, whose lever therefore reaches to the point on `b`. A prismatic joint
//! locks the angle; a wheel leaves it to its motor.
//!
//! Where the angle is locked, each row is solved together with the torque that keeps it from turning the bodies against
//! each other. Solved in turn, the row and the lock would undo each other whenever the load is far from the rail.

use super::drive::{AngleDrive, Drive};
use super::frame::{Anchors, Pose, joint_slots};
use super::load::Load;
use super::row::Row;
use crate::dynamics::constraint::{Constraint, ConstraintRef, Context, Ends, Soft, Velocity};
use crate::dynamics::joints::JointData;
use crate::math::wide::{Vector, flush, inverse};
use std::mem::offset_of;
use stun2d_lanes::Lanes;

/// A slider in each lane.
#[derive(Clone, Default)]
pub(crate) struct SliderBlock<L: Lanes> {
    ends: Ends<L>,
    anchors: Anchors<L>,
    start_axis: Vector<L>,
    along: Row<L>,
    across: Row<L>,
    /// Each body's share of the inverse inertia where the angle is locked, and otherwise zero.
    shares: [L; 2],
    /// The torque that goes with a unit impulse along the axis, and across it.
    couples: [L; 2],
    error: L,
    impulse: L,
    /// The impulses by which the bodies' warm start is out of date, because the rows have turned.
    lag: Row<L>,
    load: Load<L>,
    travel: Drive<L>,
    angle: AngleDrive<L>,
}

impl<L: Lanes> Constraint<L> for SliderBlock<L> {
    #[inline(always)]
    fn prepare(&mut self, constraint_refs: &[ConstraintRef], context: &Context<'_>) {
        let slots = joint_slots(constraint_refs);
        self.ends = Ends::new(constraint_refs, context);
        let (anchors, start) = Anchors::new(&slots, context);
        let [.., lateral_force] = context.joints.gather(&slots, offset_of!(JointData, force));
        (self.anchors, self.start_axis, self.lag) = (anchors, start.axis, Row::default());
        (self.impulse, self.load) = (lateral_force * L::splat(context.step.h), Load::new(&slots, context));
        let [low, high, ..] = context.joints.gather(&slots, offset_of!(JointData, angular));
        self.shares = self.ends.inertia_shares(low.equals(high));
        self.follow(anchors.at_start());
        self.travel.load(&slots, offset_of!(JointData, linear), self.travel.position, context);

        let mut velocities = self.ends.velocities(context);
        self.angle.prepare(&slots, start.angle, &self.ends, &mut velocities, context);
        self.impulses().apply(&self.ends, &mut velocities);
        self.ends.set_velocities(context, velocities);
    }

    #[inline(always)]
    fn solve_biased(&mut self, context: &Context<'_>) {
        let mut velocities = self.ends.velocities(context);
        self.lag.apply(&self.ends, &mut velocities);
        self.solve::<true>(velocities, Soft::splat(context.step.joints), context);
    }

    #[inline(always)]
    fn relax(&mut self, context: &Context<'_>) {
        let before = self.impulses();
        self.follow(self.anchors.now(&self.ends, context));
        self.lag = self.impulses() - before;
        self.solve::<false>(self.ends.velocities(context), Soft::rigid(L::zero()), context);
        if self.load.can_break() {
            let share = self.load.add(self.impulses().directions[1], self.angle.impulse() + self.couple());
            let mut velocities = self.ends.velocities(context);
            (self.impulses() * (share - L::splat(1.0))).apply(&self.ends, &mut velocities);
            self.ends.apply_angular(&mut velocities, [self.angle.impulse() * (share - L::splat(1.0)); 2]);
            self.ends.set_velocities(context, velocities);
            self.impulse = self.impulse * share;
            self.travel.scale_impulses(share);
            self.angle.drive.scale_impulses(share);
        }
    }

    #[inline(always)]
    fn store_impulses(&self, constraint_refs: &[ConstraintRef], context: &Context<'_>) {
        let (slots, rate) = (joint_slots(constraint_refs), L::splat(context.step.rate));
        let (force, lateral_force) = (self.impulses().directions[1] * rate, flush(self.impulse * rate));
        let torque = self.angle.store_impulses(&slots, &self.ends, context);
        let torque = flush(torque + self.couple() * rate);
        self.load.store(&slots, context);
        self.travel.store(&slots, offset_of!(JointData, linear), self.travel.position, context);
        context.joints.scatter(
            &slots,
            offset_of!(JointData, force),
            [flush(force.x), flush(force.y), torque, lateral_force],
        );
    }
}

impl<L: Lanes> SliderBlock<L> {
    #[inline(always)]
    fn follow(&mut self, pose: Pose<L>) {
        let (axis, levers) = (pose.turn_a.apply(self.start_axis), [pose.levers[0] + pose.gap, pose.levers[1]]);
        (self.along, self.couples[0]) = Row::new([axis; 2], levers).without_turning(self.shares);
        (self.across, self.couples[1]) = Row::new([axis.perp(); 2], levers).without_turning(self.shares);
        (self.travel.position, self.error) = (axis.dot(pose.gap), axis.cross(pose.gap));
    }

    /// The angular impulse that goes with the linear ones.
    #[inline(always)]
    fn couple(&self) -> L {
        self.couples[0] * self.travel.impulse() + self.couples[1] * self.impulse
    }

    #[inline(always)]
    fn impulses(&self) -> Row<L> {
        self.along * self.travel.impulse() + self.across * self.impulse
    }

    #[inline(always)]
    fn solve<const BIASED: bool>(&mut self, mut velocities: [Velocity<L>; 2], soft: Soft<L>, context: &Context<'_>) {
        if self.travel.is_active() {
            let impulse = self.travel.solve::<BIASED>(
                self.along.speed(&velocities),
                self.along.inverse_effective_mass(&self.ends),
                context,
            );
            (self.along * impulse).apply(&self.ends, &mut velocities);
        }
        self.angle.solve::<BIASED>(&self.ends, &mut velocities, context);
        let inverse_effective_mass = self.across.inverse_effective_mass(&self.ends);
        let impulse =
            soft.impulse(inverse(inverse_effective_mass), self.across.speed(&velocities), self.error, self.impulse);
        self.impulse += impulse;
        (self.across * impulse).apply(&self.ends, &mut velocities);
        self.ends.set_velocities(context, velocities);
    }
}
