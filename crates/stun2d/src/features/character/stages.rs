//! The characters' three stages of a step: before the contacts are found, before the solver, and after it.
//!
//! A kinematic character moves last, among bodies that are where the step leaves them, so it never lags behind a lift or
//! a crate.

use super::tuning::{AIR_CONTROL, CRUSHING};
use super::{Characters, Room, Surface, Walker};
use crate::dynamics::Core;
use crate::dynamics::body::{BodyIndex, BodyType};
use crate::dynamics::shape::ShapeRecord;
use crate::id::BodyId;
use crate::math::{Real, Vec2};

/// The memory of the characters' stages.
#[derive(Default)]
pub(crate) struct CharacterScratch {
    pub(super) room: Room,
    /// The characters that take part in this step.
    pub(super) moves: Vec<Move>,
    /// The contacts that have been changed for this step, each with what was taken off its separations, and its normal.
    pub(super) narrowed: Vec<(u32, f32, Vec2)>,
}

/// A character's part in one step.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub id: BodyId,
    /// Its centre and the remainder of that, before the solver.
    pub start: [Vec2; 2],
    /// Whether casts move it in this step, in place of the solver.
    pub is_cast: bool,
}

impl Characters {
    /// Gives each character the velocity with which it goes into the step.
    pub(crate) fn steer(&mut self, core: &mut Core, dt: f32, scratch: &mut CharacterScratch) {
        scratch.moves.clear();
        for place in 0..self.walkers.len() {
            let Some(body) = self.body_in_play(core, place) else { continue };
            let (walker, motion) = (&mut self.walkers[place], &core.graph.bodies.motions[body]);
            let start = [motion.center, motion.remainder];
            scratch.moves.push(Move { id: walker.id, start, is_cast: !walker.settings.physical });
            let velocity = walker.steer(core, body, dt);
            if velocity != motion.velocity {
                core.graph.bodies.motions[body].velocity = velocity;
                core.graph.wake(body);
                core.graph.bodies.boxed_for = 0.0;
            }
        }
    }

    /// Moves the characters, now that everything else has moved.
    pub(crate) fn advance(&mut self, core: &mut Core, dt: f32, scratch: &mut CharacterScratch) {
        // A character may have been removed, or shattered, during the step.
        scratch.moves.retain(|it| self.place(it.id).is_ok());
        let find = |characters: &Self, core: &Core, id| characters.place(id).ok().zip(core.graph.bodies.find(id).ok());
        for &Move { id, start, .. } in scratch.moves.iter().filter(|it| it.is_cast) {
            let Some((_, body)) = find(self, core, id) else { continue };
            let motion = &mut core.graph.bodies.motions[body];
            if [motion.center, motion.remainder] != start {
                [motion.center, motion.remainder] = start;
                core.note_unsolved_move(body);
            }
        }
        // A character that stands on another goes after it.
        scratch
            .moves
            .sort_unstable_by_key(|it| (self.place(it.id).map_or(0, |place| self.characters_below(place)), it.id));
        for &Move { id, is_cast, .. } in &scratch.moves {
            let Some((place, body)) = find(self, core, id) else { continue };
            if !core.graph.bodies.records[body].is_awake() && !self.is_disturbed(core, place, body) {
                self.walkers[place].velocity = Vec2::ZERO;
                continue;
            }
            let walker = &mut self.walkers[place];
            if is_cast {
                walker.take_stride(core, body, dt, &mut scratch.room);
            } else {
                walker.follow_solver(core, body, &mut scratch.room);
            }
            let default = core.graph.bodies.records[body].mass * CRUSHING * core.tolerances.meter;
            walker.outcome.crushed |= core.squeeze_on(body) > walker.settings.crush_force.unwrap_or(default);
        }
        self.edited = false;
    }

    /// A walker's body, unless it is disabled or has been given another type.
    pub(super) fn body_in_play(&self, core: &Core, place: usize) -> Option<BodyIndex> {
        let body = core.graph.bodies.find(self.walkers[place].id).ok()?;
        let options = core.graph.bodies.records[body].options;
        (options.enabled && options.kind == BodyType::Kinematic).then_some(body)
    }

    fn characters_below(&self, place: usize) -> usize {
        let below = |&place: &usize| self.place(self.walkers[place].outcome.ground?.collider.body.id).ok();
        std::iter::successors(Some(place), below).take(self.walkers.len()).count() - 1
    }

    /// Whether anything has happened that could move a sleeping character.
    fn is_disturbed(&self, core: &Core, place: usize, body: BodyIndex) -> bool {
        let (walker, bodies) = (&self.walkers[place], &core.graph.bodies);
        let ground = walker.outcome.ground.and_then(|ground| core.shapes.find(ground.collider.shape.id).ok());
        // Belts and one-way sides can be changed without a notice.
        let is_plain = |shape: &ShapeRecord| shape.one_way().is_none() && shape.belts().is_empty();
        let mut disturbed = self.edited
            || ground.is_none_or(|shape| !is_plain(&core.shapes.records[shape]))
            || core.ground_body(walker).is_some_and(|ground| bodies.records[ground].is_awake());
        for (_, part) in core.shapes.present_parts(&bodies.records[body]) {
            core.proxies.moving.for_each_overlap(core.proxies.aabb(part), |other| {
                disturbed |= bodies.records[core.shapes.parts[other].body].is_awake();
            });
        }
        disturbed
    }
}

impl Walker {
    /// The velocity that the solver is to start from. On the ground, the feet do the rest.
    fn steer(&mut self, core: &Core, body: BodyIndex, dt: f32) -> Vec2 {
        let (up, motion, mass) =
            (core.up_of(body), &core.graph.bodies.motions[body], core.graph.bodies.records[body].mass);
        let (mut velocity, right) = (motion.velocity, -up.perp());
        let mut push = self.settings.push(mass, &core.tolerances);
        if self.settings.physical {
            (self.drops, self.skid) = (false, 0.0);
            push *= self.settings.air_control.unwrap_or(AIR_CONTROL);
        } else {
            self.launch(velocity, up);
            self.feel_force(motion.force * (dt / mass), core.free_fall_of(body) * dt, up);
        }

        let is_awake = core.graph.bodies.records[body].is_awake();
        if let Some(ground) = self.outcome.ground.filter(|_| !self.settings.physical && is_awake) {
            // A kinematic character changes its own speed for free. So it stops without a jolt to its ground, and it
            // keeps up with a crate that it pushes, which then gets the whole push.
            let (along, wish) = (-ground.normal.perp(), self.speed + self.skid);
            let (speed, gain) =
                ((velocity - ground.velocity).dot(along), (velocity - motion.previous_velocity).dot(along));
            let next = speed + if self.outcome.wall.is_some() && gain * wish > 0.0 { gain } else { 0.0 };
            velocity += along * (next.within(wish.lesser(0.0), wish.greater(0.0)) - speed);
        } else if self.outcome.ground.is_none() && self.speed != 0.0 {
            let (way, carried) =
                (right * self.speed.signum(), if self.settings.physical { Vec2::ZERO } else { self.flight });
            // A steep slope would turn the push into a climb.
            let is_steep = |wall: Surface| wall.normal.dot(way) < 0.0 && wall.normal.dot(core.free_fall_of(body)) < 0.0;
            if !(self.settings.physical && self.outcome.wall.is_some_and(is_steep)) {
                velocity += way * (self.speed.abs() - (velocity - carried).dot(way)).within(0.0, push * dt);
            }
        }
        if let Some(speed) = self.jump {
            velocity = Self::jumped(velocity, speed, self.outcome.ground.map(|ground| ground.velocity), up);
        }
        velocity
    }

    /// Takes in what a force adds to the velocity in a step. It lifts a character that stands only if it is more than
    /// the weight, which adds `fall`.
    fn feel_force(&mut self, gain: Vec2, fall: Vec2, up: Vec2) {
        let is_held_down = self.outcome.ground.is_some() && (gain + fall).dot(up) <= 0.0;
        if gain != Vec2::ZERO {
            self.kick(if is_held_down { gain - up * gain.dot(up) } else { gain }, up);
        }
    }
}
