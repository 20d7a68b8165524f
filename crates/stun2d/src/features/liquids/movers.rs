//! The moving bodies that liquid touches. The solver moves those that liquid pushes, in the liquid's own sub-steps.
//!
//! A body that is lighter than the particles at its surface would swing against them faster than a sub-step can follow. So
//! each of those particles **lends** the body a share φ of its mass m. That is an inerter between the two (Smith, 2002):
//!
//! ```text
//! the particle     Δv = Δv* + φ (Δu − Δv*)
//! the body         (M + Σ φ m) Δu = J + Σ φ m Δv*
//! ```
//!
//! Δv* is what the particle would gain without it, Δu is what the body gains, M is the body's mass, and J is every other
//! impulse on it. Joints and contacts meet the greater mass too. It keeps momentum, and has no effect while the two fall or
//! rest together. φ is near zero for a heavy body.
//!
//! Forces are found in the middle of a sub-step, so movers and particles are kept half a sub-step ahead.

use super::tuning::{FOLLOWED_SHARE, LENT_SHARE};
use super::twist::Twist;
use crate::dynamics::body::{Bodies, BodyIndex, Motion};
use crate::dynamics::constraint::Context;
use crate::dynamics::islands::Schedule;
use crate::dynamics::solver::bodies::UNCONSTRAINED;
use crate::math::wide::{Turn, inverse};
use crate::math::{Real, Rotation, Transform, Vec2};
use crate::storage::{Lean, NONE};

#[derive(Clone, Copy, Default)]
pub(super) struct Mover {
    pub body: BodyIndex,
    pub is_pushed: bool,
    pub pose: Transform,
    pub center: Vec2,
    pub velocity: Twist,
    /// In the last sub-step: what it gained, and how far it went.
    pub gain: Twist,
    pub stride: Twist,
    /// What the liquid has given it in this sub-step.
    pub impulse: Twist,
    /// The force of the pressure in its narrow gaps, all through the step.
    pub seepage: Twist,
    /// The mass and the inertia of the particles that may lend to it, and φ.
    pub lenders: [f32; 2],
    pub lent_share: f32,
    lent_masses: [f32; 2],

    /// How far it has gone since the start of the step.
    shift: Twist,
    slot: u32,
    /// With what it has been lent, and as a share of what they are without.
    inverse_masses: [f32; 2],
    own_shares: [f32; 2],
    /// What gravity, forces and fluids add to its velocity in a sub-step, as if it had been lent nothing.
    dry_gain: Twist,
    /// What the liquid added to its velocity in the last sub-step.
    change: Twist,
}

impl Mover {
    /// A body as it would be after moving freely for some time.
    pub fn after(body: BodyIndex, motion: &Motion, time: f32) -> Self {
        let velocity = Twist { linear: motion.velocity, angular: motion.spin };
        let mut mover = Self { body, pose: motion.pose(), center: motion.center, velocity, ..Self::default() };
        if motion.is_moving() {
            mover.move_by(velocity * time, motion);
        }
        mover
    }

    fn move_by(&mut self, stride: Twist, motion: &Motion) {
        (self.stride, self.shift) = (stride, self.shift + stride);
        let Turn { cos, sin } = Turn::new(self.shift.angular);
        let rotation = motion.rotation * Rotation { cos, sin };
        self.center = motion.center + self.shift.linear;
        self.pose = Transform { position: self.center - rotation * motion.local_center, rotation };
    }

    fn solver_velocity(&self, context: &Context<'_>) -> Twist {
        context.tables.velocities.read(self.slot, 0).into()
    }
}

#[derive(Default)]
pub(crate) struct Movers {
    pub(super) list: Vec<Mover>,
    /// The bodies that liquid pushes in this step, in order.
    pub pushed: Vec<BodyIndex>,
    /// By slot among the moving bodies: the place in the list, or [`NONE`].
    places: Vec<u32>,
}

impl Movers {
    pub fn clear(&mut self) {
        self.list.drain(..).for_each(|mover| self.places[mover.body.slot()] = NONE);
        self.pushed.clear();
    }

    #[inline]
    pub(super) fn place_of(&self, body: BodyIndex) -> Option<u32> {
        self.places.get(body.0 as usize).copied().filter(|&place| place != NONE)
    }

    #[inline]
    pub(super) fn pushed_place_of(&self, body: BodyIndex) -> Option<usize> {
        self.place_of(body).map(|place| place as usize).filter(|&place| self.list[place].is_pushed)
    }

    /// Adds a mover unless its body is static or has one, and gives its place.
    pub(super) fn enlist(&mut self, mover: &Mover) -> Option<u32> {
        if !mover.body.is_static() && self.place_of(mover.body).is_none() {
            self.places.resize_lean(self.places.len().max(mover.body.slot() + 1), NONE);
            self.places[mover.body.slot()] = self.list.len() as u32;
            self.list.push_lean(*mover);
        }
        self.place_of(mover.body)
    }

    /// Chooses the movers to push. One that is found later in the step goes on as it would without the liquid.
    pub(super) fn couple(&mut self, bodies: &Bodies) {
        for mover in self.list.iter_mut().filter(|mover| bodies.records[mover.body].is_moved_by_forces()) {
            mover.is_pushed = true;
            self.pushed.push_lean(mover.body);
        }
        self.pushed.sort_unstable();
    }

    fn each_pushed(&mut self) -> impl Iterator<Item = &mut Mover> {
        self.list.iter_mut().filter(|mover| mover.is_pushed)
    }

    /// Gives the solver the masses that the bodies have been lent.
    pub(super) fn prepare(&mut self, schedule: &Schedule, context: &Context<'_>) {
        for mover in self.each_pushed() {
            mover.slot = schedule.slot_of(mover.body);
            let [linear, angular, x_lock, y_lock] = context.tables.masses.read(mover.slot, 0);
            let ratio = (mover.lenders[0] * linear).greater(mover.lenders[1] * angular);
            mover.lent_share = LENT_SHARE * (1.0 - 1.0 / (1.0 + ratio));
            mover.lent_masses = mover.lenders.map(|mass| mass * mover.lent_share);
            mover.own_shares =
                [mover.lent_masses[0] * linear, mover.lent_masses[1] * angular].map(|it| 1.0 / (1.0 + it));
            mover.inverse_masses = [linear * mover.own_shares[0], angular * mover.own_shares[1]];
            context.tables.masses.write(
                mover.slot,
                0,
                [mover.inverse_masses[0], mover.inverse_masses[1], x_lock, y_lock],
            );

            let motion = &context.bodies.motions[mover.body];
            let force = Twist { linear: motion.force, angular: motion.torque };
            mover.dry_gain = force.scaled([motion.inverse_mass, motion.inverse_inertia]) * context.step.h;
            mover.dry_gain.linear += motion.free_fall(context.step.gravity) * context.step.h;
        }
    }

    /// Shares what each body has been lent among its new lenders.
    pub(super) fn change_lenders(&mut self) {
        for mover in self.each_pushed() {
            mover.lent_share = (mover.lent_masses[0] * inverse(mover.lenders[0])).lesser(LENT_SHARE);
        }
    }

    /// Called before and after the fluids act, with −1 and 1, so that their changes add up.
    pub(super) fn count_fluids(&mut self, sign: f32, context: &Context<'_>) {
        self.each_pushed().for_each(|mover| mover.dry_gain = mover.dry_gain + mover.solver_velocity(context) * sign);
    }

    /// Gives the solver the liquid's impulses.
    pub(super) fn push(&mut self, context: &Context<'_>) {
        for mover in self.each_pushed() {
            let impulse = std::mem::take(&mut mover.impulse) + mover.seepage * context.step.h;
            let change =
                impulse.scaled(mover.inverse_masses) + mover.dry_gain.scaled(mover.own_shares) - mover.dry_gain;
            if change.is_finite() {
                let Twist { linear, angular } = mover.solver_velocity(context) + (change - mover.change);
                context.tables.velocities.write(mover.slot, 0, [linear.x, linear.y, angular, UNCONSTRAINED]);
                mover.change = change;
            }
        }
    }

    /// Moves by a sub-step. The solver's own moves differ a little from its velocities, and a stiff liquid would ring if it
    /// felt each difference at once.
    pub(super) fn follow(&mut self, context: &Context<'_>) {
        let h = context.step.h;
        for mover in &mut self.list {
            let mut stride = mover.velocity * h;
            if mover.is_pushed {
                let (velocity, shift) = (mover.solver_velocity(context), context.tables.shifts.read(mover.slot, 0));
                let lag = Twist::from(shift) - mover.shift - velocity * (0.5 * h);
                (mover.gain, mover.velocity) = (velocity - mover.velocity, velocity);
                stride = velocity * h + lag * FOLLOWED_SHARE;
            }
            mover.move_by(stride, &context.bodies.motions[mover.body]);
        }
    }

    /// Whether awake liquid pushes any of these bodies.
    pub fn push_any(&self, bodies: &[BodyIndex]) -> bool {
        !self.pushed.is_empty() && bodies.iter().any(|&body| self.pushed_place_of(body).is_some())
    }
}
