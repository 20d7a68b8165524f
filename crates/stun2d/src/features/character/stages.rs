//! The characters' two stages of a step.
//!
//! A character moves after the solver, among bodies that are where the step leaves them, so it never lags behind a
//! lift or a crate. Before the solver it only leans on dynamic bodies, and takes a velocity that cannot shove them.

use super::{Characters, Room};
use crate::dynamics::Core;
use crate::dynamics::body::{BodyIndex, BodyType};
use crate::dynamics::shape::ShapeRecord;
use crate::math::Vec2;

/// The memory of the characters' stages.
#[derive(Default)]
pub(crate) struct CharacterScratch {
    pub(super) room: Room,
    /// The bodies that characters lean on in this step, each with a force and a point.
    pub(super) loads: Vec<(BodyIndex, Vec2, Vec2)>,
    /// The walkers that are still to move, each with its body.
    waiting: Vec<(usize, BodyIndex)>,
}

impl Characters {
    /// Puts the weight and the push of each character on the dynamic bodies that it touches, before the solver.
    pub(crate) fn apply_loads(&mut self, core: &mut Core, dt: f32, scratch: &mut CharacterScratch) {
        if self.walkers.is_empty() {
            return;
        }
        for place in 0..self.walkers.len() {
            let Some(body) = self.body_in_play(core, place) else { continue };
            let (up, motion) = (core.up_of(body), &core.graph.bodies.motions[body]);
            let walker = &mut self.walkers[place];
            walker.remainder = motion.remainder;
            if motion.velocity != walker.velocity {
                walker.launch(motion.velocity, up);
            }
            self.lean(core, place, body, dt, scratch);
        }
        for &(body, force, point) in &scratch.loads {
            let motion = &mut core.graph.bodies.motions[body];
            motion.force += force;
            motion.torque += (point - motion.center).cross(force);
        }
    }

    /// Moves the characters, now that everything else has moved.
    pub(crate) fn advance(&mut self, core: &mut Core, dt: f32, scratch: &mut CharacterScratch) {
        if self.walkers.is_empty() && scratch.loads.is_empty() {
            return;
        }
        scratch.loads.drain(..).for_each(|(body, ..)| core.clear_force_on(body));
        for place in 0..self.walkers.len() {
            let Some(body) = self.body_in_play(core, place) else { continue };
            self.take_back_solver_move(core, place, body);
            scratch.waiting.push((place, body));
        }
        // One that stands on another goes after it.
        scratch.waiting.sort_unstable_by_key(|&(place, _)| (self.characters_below(place), place));
        for (place, body) in scratch.waiting.drain(..) {
            if core.graph.bodies.records[body].is_awake() || self.is_disturbed(core, place, body) {
                self.stride(core, place, body, dt, &mut scratch.room);
            }
        }
        self.edited = false;
    }

    /// A walker's body, unless it is disabled or has been given another type.
    fn body_in_play(&self, core: &Core, place: usize) -> Option<BodyIndex> {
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
        for (_, part) in core.shapes.parts_from(bodies.records[body].first_part) {
            core.proxies.moving.for_each_overlap(core.proxies.aabb(part), |other| {
                disturbed |= bodies.records[core.shapes.parts[other].body].is_awake();
            });
        }
        disturbed
    }
}
