//! Follower forces: those that turn with their bodies within a step, as a pressure does.
//!
//! The body has the force already, in the direction that it had at the start of the step. Each sub-step adds the change
//! since then. A ring under forces that lagged would be held as if by a spring, and could not roll.

use crate::dynamics::constraint::{Context, FIRST_SLOT};
use crate::dynamics::islands::Group;
use crate::dynamics::solver::Job;
use crate::math::Vec2;
use crate::math::wide::{Turn, Vector};
use crate::storage::Lean;

#[derive(Default)]
pub(super) struct Followers(Vec<Follower>);

struct Follower {
    slot: u32,
    /// The impulse of the force in a sub-step, before it is turned.
    impulse: Vec2,
    /// What its turning has added to the velocity so far. The bodies' warm start repeats it in each sub-step.
    change: Vec2,
    /// How far the body turns in a sub-step at its first spin, and how far it has turned so far.
    first_turn: f32,
    angle: f32,
}

impl Followers {
    pub fn prepare(&mut self, group: &Group, job: Job<'_>, context: &Context<'_>) {
        self.0.clear();
        for place in group.bodies.clone().filter(|_| !job.followers.is_empty()) {
            let body = job.schedule.bodies[place];
            if let Ok(found) = job.followers.binary_search_by_key(&body, |&(body, _)| body) {
                let impulse = job.followers[found].1 * context.step.h;
                let (slot, first_turn) =
                    (FIRST_SLOT + place as u32, context.bodies.motions[body].spin * context.step.h);
                self.0.push_lean(Follower { slot, impulse, change: Vec2::ZERO, first_turn, angle: 0.0 });
            }
        }
    }

    /// Turns each force to where its body will be in the middle of a sub-step.
    pub fn turn(&mut self, substep: u32, context: &Context<'_>) {
        for follower in &mut self.0 {
            let [x, y, spin, _] = context.tables.velocities.read(follower.slot, 0);
            let so_far = if substep > 0 { context.tables.shifts.read(follower.slot, 0)[2] } else { 0.0 };
            // The spin in the table has a warm start in it, which the constraints have yet to correct.
            let last_turn = if substep > 0 { so_far - follower.angle } else { follower.first_turn };
            follower.angle = so_far;
            let turn = Turn::new(so_far + 0.5 * last_turn);
            let change = Vec2::from(turn.apply(Vector::splat(follower.impulse))) - follower.impulse;
            // Water may have added to the mass.
            let change = change * context.tables.masses.read(follower.slot, 0)[0];
            let added = change - std::mem::replace(&mut follower.change, change);
            context.tables.velocities.write(follower.slot, 0, [x + added.x, y + added.y, spin, spin]);
        }
    }
}
