//! The spring, motor and limit of one coordinate q of a joint: an angle, a travel or a length.
//!
//! ```text
//! spring    C = q − target
//! motor     q̇ = speed        |λ| ≤ h × the greatest force
//! limit     low ≤ q ≤ high   λ has one sign
//! ```
//!
//! Each is a [soft constraint](crate::dynamics::constraint) with an impulse λ in a sub-step h.

use crate::collision::sat::FAR;
use crate::dynamics::constraint::{Context, Ends, Soft, Velocity};
use crate::dynamics::joints::{DriveData, JointData};
use crate::math::wide::{flush, inverse};
use std::mem::offset_of;
use stun2d_lanes::{Lanes, Mask, Slots};

/// A drive in each lane. A part that no lane has is skipped; in a lane without it, it gives no impulse.
#[derive(Clone, Default)]
pub(super) struct Drive<L> {
    pub position: L,
    is_active: bool,
    /// Most hinges turn freely, so a block gets these only once it has needed them. It then keeps them.
    parts: Option<Box<Parts<L>>>,
}

#[derive(Clone, Default)]
struct Parts<L> {
    has_spring: bool,
    has_motor: bool,
    has_limit: bool,

    low: L,
    high: L,
    limit_impulse: L,
    motor_speed: L,
    motor_cap: L,
    motor_impulse: L,
    spring: Soft<L>,
    /// One in the lanes whose spring has a stiffness of its own, if there are any. Its `hertz` is then for a unit mass.
    absolute: Option<L>,
    hertz: L,
    damping: L,
    /// The greatest impulse of the spring and of the motor: zero for a rope, and otherwise infinite.
    most_push: L,
    target: L,
    /// The spring's error at the start of the sub-step. Relaxing keeps it, since a newer one would add damping.
    stretch: L,
    spring_impulse: L,
}

impl<L: Lanes> Drive<L> {
    /// Reads the [`DriveData`] that is `offset` bytes into each joint.
    #[inline(always)]
    pub fn load(&mut self, slots: &Slots<L>, offset: usize, position: L, context: &Context<'_>) {
        let [low, high, motor_speed, motor_max] = context.joints.gather(slots, offset);
        let [hertz, damping, target, correction] = context.joints.gather(slots, offset + offset_of!(DriveData, hertz));
        let (is_sprung, is_driven) = (L::zero().less(hertz), L::zero().less(motor_max));
        let is_limited = L::splat(-FAR).less(low) | high.less(L::splat(FAR));
        let (has_spring, has_motor, has_limit) = (is_sprung.any(), is_driven.any(), is_limited.any());
        (self.position, self.is_active) = (position, has_spring | has_motor | has_limit);
        if !self.is_active {
            return;
        }
        let [spring, motor, limit, _] = context.joints.gather(slots, offset + offset_of!(DriveData, spring_force));
        // A force that is left from a part that a lane no longer has would act or not, as the other lanes decide.
        let [spring, motor, limit] = [spring.keep(is_sprung), motor.keep(is_driven), limit.keep(is_limited)];
        let [absolute, pulls_only, ..] = context.joints.gather(slots, offset_of!(JointData, is_spring_absolute));
        let h = L::splat(context.step.h);
        **self.parts.get_or_insert_default() = Parts {
            has_spring,
            has_motor,
            has_limit,
            low,
            high,
            limit_impulse: limit * h,
            motor_speed: motor_speed - correction * position * L::splat(1.0 / context.step.dt),
            motor_cap: motor_max * h,
            motor_impulse: motor * h,
            spring: Soft::spring(hertz, damping, context.step.h),
            absolute: L::zero().less(absolute).any().then_some(absolute),
            hertz,
            damping,
            most_push: L::splat(f32::INFINITY).keep(pulls_only.equals(L::zero())),
            target,
            stretch: L::zero(),
            spring_impulse: spring * h,
        };
    }

    #[inline(always)]
    pub fn is_active(&self) -> bool {
        self.is_active
    }

    /// The impulses so far of the spring, the motor and the limit.
    #[inline(always)]
    fn impulses(&self) -> [L; 3] {
        match &self.parts {
            Some(parts) if self.is_active => [parts.spring_impulse, parts.motor_impulse, parts.limit_impulse],
            _ => [L::zero(); 3],
        }
    }

    /// The impulse so far.
    #[inline(always)]
    pub fn impulse(&self) -> L {
        let [spring, motor, limit] = self.impulses();
        spring + motor + limit
    }

    #[inline(always)]
    pub fn scale_impulses(&mut self, share: L) {
        if let Some(parts) = &mut self.parts {
            for impulse in [&mut parts.spring_impulse, &mut parts.motor_impulse, &mut parts.limit_impulse] {
                *impulse = *impulse * share;
            }
        }
    }

    /// Gives the impulse to add, for a present speed and the `inverse_effective_mass` of that speed to a unit impulse.
    #[inline(always)]
    pub fn solve<const BIASED: bool>(&mut self, speed: L, inverse_effective_mass: L, context: &Context<'_>) -> L {
        match &mut self.parts {
            Some(parts) if self.is_active => {
                parts.solve::<BIASED>(self.position, speed, inverse_effective_mass, context)
            }
            _ => L::zero(),
        }
    }

    #[inline(always)]
    pub fn store(&self, slots: &Slots<L>, offset: usize, position: L, context: &Context<'_>) {
        let ([spring, motor, limit], rate) = (self.impulses(), L::splat(context.step.rate));
        let values = [flush(spring * rate), flush(motor * rate), flush(limit * rate), flush(position)];
        context.joints.scatter(slots, offset + offset_of!(DriveData, spring_force), values);
    }
}

impl<L: Lanes> Parts<L> {
    #[inline(always)]
    fn solve<const BIASED: bool>(
        &mut self,
        position: L,
        speed: L,
        inverse_effective_mass: L,
        context: &Context<'_>,
    ) -> L {
        let (mass, mut added) = (inverse(inverse_effective_mass), L::zero());
        if self.has_spring {
            if BIASED {
                self.stretch = position - self.target;
            }
            if let Some(absolute) = self.absolute {
                let scale = L::select(L::zero().less(absolute), inverse_effective_mass.sqrt(), L::splat(1.0));
                self.spring = Soft::spring(self.hertz * scale, self.damping, context.step.h);
            }
            let is_slack = self.most_push.equals(L::zero()) & self.stretch.less(L::zero());
            added = self
                .spring
                .impulse(mass, speed, self.stretch, self.spring_impulse)
                .min(self.most_push - self.spring_impulse);
            added = L::select(is_slack, -self.spring_impulse, added);
            self.spring_impulse += added;
        }
        if self.has_motor {
            let wanted = self.motor_impulse + mass * (self.motor_speed - (speed + inverse_effective_mass * added));
            let impulse = wanted.clamp(-self.motor_cap, self.motor_cap.min(self.most_push));
            added += impulse - std::mem::replace(&mut self.motor_impulse, impulse);
        }
        if self.has_limit {
            let (speed, is_free) = (speed + inverse_effective_mass * added, self.low.less(self.high));
            let (above, below) = (position - self.low, position - self.high);
            let lower = self.stop::<BIASED>(mass, speed, above, is_free & L::zero().less(above), context);
            let upper = self.stop::<BIASED>(mass, speed, below, is_free & below.less(L::zero()), context);
            let impulse = lower.max(L::zero()) + upper.min(L::zero());
            added += impulse - std::mem::replace(&mut self.limit_impulse, impulse);
        }
        added
    }

    /// The whole impulse that would hold one end of the limit. Where there is room, it may be used up in a sub-step.
    #[inline(always)]
    fn stop<const BIASED: bool>(&self, mass: L, speed: L, error: L, has_room: L::Mask, context: &Context<'_>) -> L {
        let rate = L::splat(context.step.rate);
        if BIASED {
            let soft = Soft::select(has_room, Soft::rigid(rate), Soft::splat(context.step.joints));
            self.limit_impulse + soft.impulse(mass, speed, error, self.limit_impulse)
        } else {
            self.limit_impulse - mass * (speed + (error * rate).keep(has_room))
        }
    }
}

/// A drive on the angle between two bodies.
#[derive(Clone, Default)]
pub(super) struct AngleDrive<L> {
    pub drive: Drive<L>,
    start_angle: L,
}

impl<L: Lanes> AngleDrive<L> {
    #[inline(always)]
    pub fn prepare(
        &mut self,
        slots: &Slots<L>,
        angle: L,
        ends: &Ends<L>,
        velocities: &mut [Velocity<L>; 2],
        context: &Context<'_>,
    ) {
        self.drive.load(slots, offset_of!(JointData, angular), angle, context);
        self.start_angle = angle;
        ends.apply_angular(velocities, [self.drive.impulse(); 2]);
    }

    #[inline(always)]
    pub fn impulse(&self) -> L {
        self.drive.impulse()
    }

    #[inline(always)]
    fn angle(&self, ends: &Ends<L>, context: &Context<'_>) -> L {
        let [a, b] = ends.both(context.tables.shifts);
        self.start_angle + (b.angular - a.angular)
    }

    #[inline(always)]
    pub fn solve<const BIASED: bool>(
        &mut self,
        ends: &Ends<L>,
        velocities: &mut [Velocity<L>; 2],
        context: &Context<'_>,
    ) {
        if !self.drive.is_active() {
            return;
        }
        if !BIASED {
            self.drive.position = self.angle(ends, context);
        }
        let (speed, inverse_effective_mass) =
            (velocities[1].angular - velocities[0].angular, ends.inverse_inertia[0] + ends.inverse_inertia[1]);
        let impulse = self.drive.solve::<BIASED>(speed, inverse_effective_mass, context);
        ends.apply_angular(velocities, [impulse; 2]);
    }

    /// Keeps the forces and the angle, and gives the torque.
    #[inline(always)]
    pub fn store_impulses(&self, slots: &Slots<L>, ends: &Ends<L>, context: &Context<'_>) -> L {
        self.drive.store(slots, offset_of!(JointData, angular), self.angle(ends, context), context);
        flush(self.drive.impulse() * L::splat(context.step.rate))
    }
}
