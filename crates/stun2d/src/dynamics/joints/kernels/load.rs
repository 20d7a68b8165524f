//! Breaks a joint of the soft step, and keeps what it passes on in that step within its strength.
//!
//! The impulses λ of the sub-steps are summed, and the joint breaks once |Σ λ| > strength × dt. The last impulse is
//! scaled down to what was left.

use crate::dynamics::constraint::Context;
use crate::dynamics::joints::JointData;
use crate::math::wide::{Vector, inverse};
use std::mem::offset_of;
use stun2d_lanes::{Lanes, Mask, Slots};

/// A share of `impulse`, up to all of it, that can be added to `so_far` without passing the length `most`. Where the
/// two are parallel, it is the greatest such share.
#[inline(always)]
pub(crate) fn bearable_share<L: Lanes>(so_far: Vector<L>, impulse: Vector<L>, most: L) -> L {
    let share = ((most - so_far.length()) * inverse(impulse.length())).clamp(L::zero(), L::splat(1.0));
    L::select(most.less((so_far + impulse).length()), share, L::splat(1.0))
}

/// The impulses that a joint in each lane has given to `b` in this step.
#[derive(Clone, Copy, Default)]
pub(super) struct Load<L> {
    can_break: bool,
    /// Linear and angular.
    strengths: [L; 2],
    linear: Vector<L>,
    angular: L,
    /// One until the joint breaks, and then zero.
    whole: L,
}

impl<L: Lanes> Load<L> {
    #[inline(always)]
    pub fn new(slots: &Slots<L>, context: &Context<'_>) -> Self {
        let [_, force, torque, _] = context.joints.gather(slots, offset_of!(JointData, ratio));
        let dt = L::splat(context.step.dt);
        Self {
            can_break: force.min(torque).less(L::splat(f32::INFINITY)).any(),
            strengths: [force * dt, torque * dt],
            whole: L::splat(1.0),
            ..Self::default()
        }
    }

    /// Whether the joint in any lane can.
    #[inline(always)]
    pub fn can_break(&self) -> bool {
        self.can_break
    }

    /// Counts in the impulses of a sub-step, and gives the share of them that the joint may keep.
    #[inline(always)]
    pub fn add(&mut self, linear: Vector<L>, angular: L) -> L {
        let turning = [self.angular, angular].map(|impulse| Vector::new(impulse, L::zero()));
        let share = bearable_share(self.linear, linear, self.strengths[0])
            .min(bearable_share(turning[0], turning[1], self.strengths[1]))
            .min(self.whole);
        self.whole = self.whole.keep(share.equals(L::splat(1.0)));
        self.linear += linear;
        self.angular += angular;
        share
    }

    #[inline(always)]
    pub fn store(&self, slots: &Slots<L>, context: &Context<'_>) {
        if self.can_break {
            let [ratio, force, torque, _] = context.joints.gather(slots, offset_of!(JointData, ratio));
            let broken = L::splat(1.0) - self.whole;
            context.joints.scatter(slots, offset_of!(JointData, ratio), [ratio, force, torque, broken]);
        }
    }
}
