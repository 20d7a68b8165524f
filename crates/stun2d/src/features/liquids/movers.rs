//! The moving bodies that liquid touches. The solver moves those that liquid pushes, in the liquid's own sub-steps.
//!
//! Forces are found in the middle of a sub-step, so movers and particles are kept half a sub-step ahead.

use super::tuning::FOLLOWED_SHARE;
use super::twist::Twist;
use crate::dynamics::body::{Bodies, BodyIndex, Motion};
use crate::dynamics::constraint::Context;
use crate::dynamics::islands::Schedule;
use crate::dynamics::solver::bodies::UNCONSTRAINED;
use crate::math::wide::Turn;
use crate::math::{Rotation, Transform, Vec2};
use crate::storage::{Lean, NONE};

#[derive(Clone, Copy, Default)]
pub(super) struct Mover {
    pub body: BodyIndex,
    pub is_pushed: bool,
    pub pose: Transform,
    pub center: Vec2,
    /// While the liquid pushes it, this is what it is expected to be at the end of the sub-step.
    pub velocity: Twist,
    /// The force of the pressure in its narrow gaps, all through the step.
    pub seepage: Twist,
    /// The sum of its inverse mass along the normals of the particles that may press on it.
    pub lightness: f32,

    /// How far it has gone since the start of the step.
    shift: Twist,
    slot: u32,
    /// They are zero unless it is pushed.
    inverse_masses: [f32; 2],
    /// What the liquid has added to its velocity in this sub-step, and in the last.
    change: Twist,
    last_change: Twist,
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
        self.shift = self.shift + stride;
        let Turn { cos, sin } = Turn::new(self.shift.angular);
        let rotation = motion.rotation * Rotation { cos, sin };
        self.center = motion.center + self.shift.linear;
        self.pose = Transform { position: self.center - rotation * motion.local_center, rotation };
    }

    /// The change of its velocity for an impulse.
    #[inline]
    pub fn response(&self, impulse: Twist) -> Twist {
        impulse.scaled(self.inverse_masses)
    }

    #[inline]
    pub fn kick(&mut self, impulse: Twist) {
        let change = self.response(impulse);
        (self.velocity, self.change) = (self.velocity + change, self.change + change);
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

    /// Takes from the solver the velocities that the bodies would reach in this sub-step without the liquid.
    pub(super) fn begin_push(&mut self, schedule: &Schedule, context: &Context<'_>) {
        for mover in self.each_pushed() {
            mover.slot = schedule.slot_of(mover.body);
            let [linear, angular, ..] = context.tables.masses.read(mover.slot, 0);
            (mover.inverse_masses, mover.last_change) = ([linear, angular], std::mem::take(&mut mover.change));
            mover.velocity = mover.solver_velocity(context) - mover.last_change;
            mover.kick(mover.seepage * context.step.h);
        }
    }

    /// Gives the solver the velocities with it.
    pub(super) fn end_push(&mut self, context: &Context<'_>) {
        for mover in self.each_pushed() {
            if mover.velocity.is_finite() {
                let Twist { linear, angular } = mover.velocity;
                context.tables.velocities.write(mover.slot, 0, [linear.x, linear.y, angular, UNCONSTRAINED]);
            } else {
                mover.change = mover.last_change;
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
                (mover.velocity, stride) = (velocity, velocity * h + lag * FOLLOWED_SHARE);
            }
            mover.move_by(stride, &context.bodies.motions[mover.body]);
        }
    }

    /// Whether awake liquid pushes any of these bodies.
    pub fn push_any(&self, bodies: &[BodyIndex]) -> bool {
        !self.pushed.is_empty() && bodies.iter().any(|&body| self.pushed_place_of(body).is_some())
    }
}
