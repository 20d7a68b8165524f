//! Integrates the bodies through the sub-steps, by semi-implicit Euler with exact damping.
//!
//! ```text
//! v′ = v e^(−ch) + a (1 − e^(−ch)) / c        Δx = h v′,  or  h (v + v′) / 2 if no constraint acted
//! ```
//!
//! v is the velocity, a the acceleration, c the damping and h the sub-step. The second rule for Δx is exact in free
//! fall.
//!
//! [Fluids and fields](crate::features::buoyancy::media) count as no constraint. A body that switched between the two
//! rules whenever it entered or left water would gain energy each time.
//!
//! The warm start needs no pass over the constraints. Their impulses so far are exactly what changed a body's
//! velocity since gravity was last added, so the body adds that change again.

use crate::dynamics::body::{BodyIndex, Motion};
use crate::dynamics::constraint::{Context, FIRST_SLOT, Velocity};
use crate::error::check;
use crate::math::wide::{Records, Turn, Vector, filled, series};
use std::mem::offset_of;
use stun2d_lanes::{Lanes, Mask, Slots};

/// Radians a second. No wheel comes near it; it only keeps the numbers finite.
pub(crate) const MAX_SPIN: f32 = 1e6;
/// The fourth float of a velocity that fluids or fields have set. Any constraint writes over it.
pub(crate) const UNCONSTRAINED: f32 = f32::MAX;

/// A body in each lane. Each array is x, y and angle.
#[derive(Clone, Copy, Default)]
pub(super) struct BodyBlock<L: Lanes> {
    slots: Slots<L>,
    /// Linear and angular: the share of the speed that a sub-step keeps.
    decays: [L; 2],
    /// What a sub-step adds to the velocity.
    gains: [L; 3],
    /// Infinite for a kinematic body.
    max_speed: L,
    /// The velocity at the start of the sub-step, and what it would become without constraints.
    before: [L; 3],
    free: [L; 3],
    shift: [L; 3],
}

/// e^(−ch), and the time (1 − e^(−ch)) / c for which an acceleration counts.
#[inline(always)]
pub(crate) fn damp<L: Lanes>(damping: L, h: L) -> (L, L) {
    if !L::zero().less(damping).any() {
        return (L::splat(1.0), h);
    }
    let x = (damping * h).min(L::splat(1e4));
    // (eˣ − 1) / x, which has no cancellation for small x and keeps the terminal speed right for large.
    let ratio = series(x, [1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0]);
    let decay = L::splat(1.0) / (L::splat(1.0) + x * ratio);
    (decay, h * ratio * decay)
}

impl<L: Lanes> BodyBlock<L> {
    /// Loads up to a lane's worth of bodies, of which the first is at `first` in the schedule, and accelerates them.
    #[inline(always)]
    pub fn prepare(&mut self, bodies: &[BodyIndex], first: usize, context: &Context<'_>) {
        let (last, mut spare) = (bodies.len() - 1, None);
        let bodies = filled::<_, L>(bodies, &mut spare);
        let motions = Records::<Motion, L>::new(
            #[inline(always)]
            |lane| &context.bodies.motions[bodies[lane]],
        );
        let [vx, vy, spin, _] = motions.quad(offset_of!(Motion, velocity));
        let [inverse_mass, inverse_inertia, linear_damping, angular_damping] =
            motions.quad(offset_of!(Motion, inverse_mass));
        let [fx, fy, torque, gravity_scale] = motions.quad(offset_of!(Motion, force));
        let [own, _] = Vector::pair(motions.quad(offset_of!(Motion, acceleration)));

        let (h, is_dynamic) = (L::splat(context.step.h), L::zero().less(inverse_mass));
        let (linear, angular) = (damp(linear_damping.keep(is_dynamic), h), damp(angular_damping.keep(is_dynamic), h));
        let acceleration =
            Vector::splat(context.step.gravity) * gravity_scale + own + Vector::new(fx, fy) * inverse_mass;
        let gain = acceleration.keep(is_dynamic) * linear.1;
        self.slots = Slots::from_fn(|lane| FIRST_SLOT + (first + lane.min(last)) as u32);
        (self.decays, self.gains) = ([linear.0, angular.0], [gain.x, gain.y, torque * inverse_inertia * angular.1]);
        let mut max_speed = L::splat(context.step.max_speed);
        if context.bodies.has_restraints {
            let own = |lane| context.bodies.records[bodies[lane]].options.max_speed.unwrap_or(f32::MAX);
            max_speed = max_speed.min(L::from_fn(own));
        }
        self.max_speed = L::select(is_dynamic, max_speed, L::splat(check::MAX_AMOUNT));
        (self.free, self.shift) = ([vx, vy, spin], [L::zero(); 3]);
        context.tables.masses.scatter(&self.slots, 0, [inverse_mass, inverse_inertia, L::zero(), L::zero()]);
        self.accelerate_from([vx, vy, spin], context);
    }

    #[inline(always)]
    pub fn accelerate(&mut self, context: &Context<'_>) {
        let [x, y, spin, _] = context.tables.velocities.gather(&self.slots, 0);
        self.accelerate_from([x, y, spin], context);
    }

    #[inline(always)]
    fn accelerate_from(&mut self, velocity: [L; 3], context: &Context<'_>) {
        let mut warm = [L::zero(); 4];
        for i in 0..3 {
            warm[i] = velocity[i] - self.free[i];
            self.free[i] = velocity[i] * self.decays[i / 2] + self.gains[i];
        }
        self.before = velocity;
        self.limit_speed();
        for (warm, free) in warm.iter_mut().zip(self.free) {
            *warm += free;
        }
        context.tables.velocities.scatter(&self.slots, 0, warm);
    }

    #[inline(always)]
    fn limit_speed(&mut self) {
        let free = Velocity { linear: Vector::new(self.free[0], self.free[1]), angular: self.free[2] };
        let (too_fast, spins_too_fast) = (
            (self.max_speed * self.max_speed).less(free.linear.dot(free.linear)),
            L::splat(MAX_SPIN).less(free.angular.abs()),
        );
        if (too_fast | spins_too_fast).any() {
            // Scaled down first, since the square may have overflowed.
            let direction =
                (free.linear * (L::splat(1.0) / free.linear.x.abs().max(free.linear.y.abs()))).normalized().0;
            let linear = Vector::select(too_fast, direction * self.max_speed, free.linear);
            let spin =
                L::select(spins_too_fast, free.angular.clamp(L::splat(-MAX_SPIN), L::splat(MAX_SPIN)), free.angular);
            self.free = [linear.x, linear.y, spin];
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, has_joints: bool, context: &Context<'_>) {
        let velocity = context.tables.velocities.gather(&self.slots, 0);
        let is_free =
            velocity[0].equals(self.free[0]) & velocity[1].equals(self.free[1]) & velocity[2].equals(self.free[2]);
        let is_free = is_free | velocity[3].equals(L::splat(UNCONSTRAINED));
        for (i, shift) in self.shift.iter_mut().enumerate() {
            let mean = velocity[i] - (L::splat(0.5) * (velocity[i] - self.before[i])).keep(is_free);
            *shift += L::splat(context.step.h) * mean;
        }
        let [x, y, angle] = self.shift;
        context.tables.shifts.scatter(&self.slots, 0, [x, y, angle, L::zero()]);
        if has_joints {
            let turn = Turn::new(angle);
            context.tables.poses.scatter(&self.slots, 0, [x, y, turn.cos, turn.sin]);
        }
    }
}
