//! Copies of the bodies that liquid touches, which move in the liquid's sub-steps.
//!
//! A body lighter than the liquid that it displaces is unstable if it feels the pressure only once a step. So its copy
//! feels it in each sub-step. The body then gets the impulse and the force which change its velocity and its place just as
//! the liquid changed the copy's.
//!
//! The copy has no joints or contacts. A [reaction](super::reaction) stands for them. So the two still end a
//! little apart, and the liquid is stiff: it would ring if the copy jumped back, and the body's supports would ring if they got
//! each pulse of it. The copy therefore closes its offset over several steps, and the level gets a running mean of its load.

use super::reaction::{History, Reaction};
use super::tuning::{LOAD_FOLLOWED, MAX_OFFSET, OFFSET_CLOSED};
use super::twist::Twist;
use crate::dynamics::body::{BodyIndex, Motion};
use crate::dynamics::islands::Schedule;
use crate::dynamics::{Core, StepForces};
use crate::id::BodyId;
use crate::math::wide::{Turn, inverse};
use crate::math::{Real, Rotation, Transform, Vec2};
use crate::storage::{Lean, NONE, sorted};

#[derive(Clone, Copy, Default)]
pub(super) struct Mover {
    body: BodyIndex,
    id: Option<BodyId>,
    pub pose: Transform,
    pub center: Vec2,
    local_center: Vec2,
    pub velocity: Twist,
    /// In this sub-step.
    pub acceleration: Twist,
    /// The inverse mass and inertia. They are zero if the liquid cannot move the body.
    inverse_masses: [f32; 2],
    start_velocity: Twist,
    /// The acceleration by gravity and the game's forces.
    fall: Twist,
    reaction: Reaction,
    /// All that the liquid has given.
    impulse: Twist,
    /// What the liquid has added to the velocity, the same before this sub-step, and what it has added to the place.
    gain: Twist,
    earlier_gain: Twist,
    shift: Twist,
    /// The force of the pressures in this sub-step, and how much of it is lost for each unit of acceleration.
    force: Twist,
    relief: [Twist; 3],
}

impl Mover {
    /// The change of velocity for an impulse.
    #[inline]
    pub fn response(&self, push: Twist) -> Twist {
        self.reaction.response(push)
    }

    /// The impulse that gives a change of velocity to the free body.
    fn momentum(&self, change: Twist) -> Twist {
        change.scaled(self.inverse_masses.map(inverse))
    }

    /// Its acceleration without the liquid.
    fn dry_acceleration(&self) -> Twist {
        self.response(self.momentum(self.fall)) + self.reaction.acceleration
    }

    /// Applies an impulse of the liquid.
    #[inline]
    pub fn kick(&mut self, impulse: Twist) {
        let change = self.response(impulse);
        (self.velocity, self.gain) = (self.velocity + change, self.gain + change);
        self.impulse = self.impulse + impulse;
    }

    /// Adds a force against `lever`, which falls by `relief` for each unit of acceleration that way.
    #[inline]
    pub fn load(&mut self, lever: Twist, force: f32, relief: f32) {
        self.force = self.force - lever * force;
        for (row, part) in self.relief.iter_mut().zip([lever.linear.x, lever.linear.y, lever.angular]) {
            *row = *row + lever * (part * relief);
        }
    }

    /// Solves (1 + P relief) a = the dry acceleration + P force, where P is the response, by Cramer's rule.
    fn accelerate(&mut self, h: f32) {
        let (force, relief) = (std::mem::take(&mut self.force), std::mem::take(&mut self.relief));
        let mut columns = relief.map(|column| self.response(column).to_doubles());
        (0..3).for_each(|axis| columns[axis][axis] += 1.0);
        let determinant = |[a, b, c]: [[f64; 3]; 3]| {
            a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) + a[2] * (b[0] * c[1] - b[1] * c[0])
        };
        let (dry, [a, b, c]) = (self.dry_acceleration(), columns);
        let sum = (dry + self.response(force)).to_doubles();
        let [x, y, angular] =
            [[sum, b, c], [a, sum, c], [a, b, sum]].map(|it| (determinant(it) / determinant(columns)) as f32);
        let solved = Twist { linear: Vec2::new(x, y), angular };
        self.acceleration = if solved.is_finite() { solved } else { dry };
        self.velocity = self.velocity + dry * h;
        // The velocity comes from the solution, since the force that is left is a small difference of large numbers.
        let change = (self.acceleration - dry) * h;
        (self.velocity, self.gain) = (self.velocity + change, self.gain + change);
        let Twist { linear, angular } = self.acceleration;
        self.impulse = self.impulse + (force - relief[0] * linear.x - relief[1] * linear.y - relief[2] * angular) * h;
    }

    fn advance(&mut self, h: f32, share_of_step: f32) {
        self.displace(self.velocity * h - self.reaction.offset * (OFFSET_CLOSED * share_of_step));
        self.shift = self.shift + (self.earlier_gain + self.gain) * (0.5 * h);
        self.earlier_gain = self.gain;
    }

    /// The force that the body's supports are given, out of what they would have to bear in this step.
    fn borne(&self, dt: f32) -> Twist {
        let now = (self.impulse - self.momentum(self.gain)) * (1.0 / dt);
        self.reaction.borne.map_or(now, |mean| mean + (now - mean) * LOAD_FOLLOWED)
    }

    /// How far it is from a pose of its body, but no farther than `most`.
    fn offset_from(&self, motion: &Motion, most: f32) -> Twist {
        let offset = Twist {
            linear: self.center - motion.center,
            angular: (motion.rotation.inverse() * self.pose.rotation).sin,
        };
        offset * (most * inverse(offset.linear.length() + offset.angular.abs() * motion.max_extent)).lesser(1.0)
    }

    fn displace(&mut self, by: Twist) {
        let Turn { cos, sin } = Turn::new(by.angular);
        let rotation = self.pose.rotation * Rotation { cos, sin };
        self.center += by.linear;
        self.pose = Transform { position: self.center - rotation * self.local_center, rotation };
    }

    /// Its place among the bodies, unless it has gone during the step.
    pub fn find(&self, core: &Core) -> Option<BodyIndex> {
        core.graph.bodies.find(self.id?).ok()
    }

    pub fn is_pushed(&self) -> bool {
        self.inverse_masses[0] > 0.0
    }
}

#[derive(Default)]
pub(crate) struct Movers {
    pub(super) list: Vec<Mover>,
    /// By slot among the moving bodies: the place in the list, or [`NONE`].
    places: Vec<u32>,
}

impl Movers {
    pub fn clear(&mut self) {
        self.list.drain(..).for_each(|mover| self.places[mover.body.slot()] = NONE);
    }

    #[inline]
    pub(super) fn place_of(&self, body: BodyIndex) -> Option<u32> {
        self.places.get(body.0 as usize).copied().filter(|&place| place != NONE)
    }

    /// The pose, the centre of mass and the velocity of any body, at the time that the movers have reached.
    pub(super) fn state_at(&self, core: &Core, body: BodyIndex, now: f32) -> (Transform, Vec2, Twist) {
        if let Some(mover) = self.place_of(body).map(|place| &self.list[place as usize]) {
            return (mover.pose, mover.center, mover.velocity);
        }
        let motion = &core.graph.bodies.motions[body];
        let pose = if motion.is_moving() { motion.pose_after(now) } else { motion.pose() };
        (pose, motion.center + motion.velocity * now, Twist::velocity_of(motion))
    }

    /// The place of a body's copy, unless the body is static. The body wakes if the liquid can move it.
    pub(super) fn enlist(
        &mut self,
        core: &mut Core,
        reactions: &[(BodyId, Reaction)],
        body: BodyIndex,
        now: f32,
    ) -> Option<u32> {
        if body.is_static() || self.place_of(body).is_some() {
            return self.place_of(body);
        }
        let (id, (pose, center, velocity)) = (core.id_of(body), self.state_at(core, body, now));
        let motion = core.graph.bodies.motions[body];
        let mut mover =
            Mover { body, id: Some(id), pose, center, local_center: motion.local_center, velocity, ..Mover::default() };
        if core.graph.bodies.records[body].is_moved_by_forces() {
            core.graph.wake(body);
            mover.inverse_masses = [motion.inverse_mass, motion.inverse_inertia];
            mover.start_velocity = velocity;
            mover.fall = Twist { linear: motion.force, angular: motion.torque }.scaled(mover.inverse_masses);
            mover.fall.linear += motion.free_fall(core.gravity());
            mover.reaction = sorted::get(reactions, id).copied().unwrap_or(Reaction::none(mover.inverse_masses));
            mover.displace(mover.reaction.offset);
            mover.velocity = velocity + mover.dry_acceleration() * now;
        }
        self.places.resize_lean(self.places.len().max(body.slot() + 1), NONE);
        self.places[body.slot()] = self.list.len() as u32;
        self.list.push_lean(mover);
        self.place_of(body)
    }

    pub(super) fn accelerate(&mut self, h: f32) {
        self.list.iter_mut().filter(|mover| mover.is_pushed()).for_each(|mover| mover.accelerate(h));
    }

    pub(super) fn advance(&mut self, h: f32, share_of_step: f32) {
        self.list.iter_mut().for_each(|mover| mover.advance(h, share_of_step));
    }

    /// Gives each body a kick u, and the rest of its impulse as a force. For a free body that force adds w to the velocity,
    /// where u + w is the copy's gain, and (u + w / 2) dt is its shift.
    pub(super) fn push_bodies(&self, core: &mut Core, forces: &mut StepForces, dt: f32) {
        for mover in self.list.iter().filter(|mover| mover.is_pushed()) {
            let kick = mover.shift * (2.0 / dt) - mover.gain;
            let force = mover.momentum(mover.gain - kick) * (1.0 / dt) + mover.borne(dt);
            let velocity = mover.start_velocity + kick;
            if velocity.is_finite() && force.linear.is_finite() && force.angular.is_finite() {
                core.graph.bodies.motions[mover.body].set_velocity(velocity.linear, velocity.angular);
                forces.add(core, mover.body, force.linear, force.angular);
                core.graph.bodies.boxed_for = 0.0;
            }
        }
    }

    /// Notes what joints and contacts have done to the bodies in this step.
    pub(super) fn note_reactions(
        &self,
        core: &Core,
        schedule: &Schedule,
        reactions: &mut Vec<(BodyId, Reaction)>,
        [spacing, dt]: [f32; 2],
    ) {
        reactions.clear();
        let bodies = &core.graph.bodies;
        for island in schedule.islands().filter(|island| self.push_any(island)) {
            // The forces within an island cancel, and those of the level are left.
            let support = island.iter().map(|&body| &bodies.motions[body]).fold(Vec2::ZERO, |sum, motion| {
                let acceleration = (motion.velocity - motion.previous_velocity) / dt - motion.free_fall(core.gravity());
                sum + acceleration * motion.mass() - motion.force
            });
            let movers = island.iter().filter_map(|&body| Some(&self.list[self.place_of(body)? as usize]));
            let mass =
                island.iter().map(|&body| bodies.motions[body].mass()).sum::<f32>() / movers.clone().count() as f32;
            for mover in movers.filter(|mover| mover.is_pushed() && mover.find(core) == Some(mover.body)) {
                let (borne, offset) =
                    (mover.borne(dt), mover.offset_from(&bodies.motions[mover.body], MAX_OFFSET * spacing));
                let load = mover.momentum(mover.fall + mover.gain * (1.0 / dt)) + borne;
                let acceleration =
                    (Twist::velocity_of(&bodies.motions[mover.body]) - mover.start_velocity) * (1.0 / dt);
                let reaction = mover
                    .reaction
                    .next(core, History { body: mover.body, load, acceleration, support, mass, offset, borne });
                if reaction.is_finite() {
                    reactions.push_lean((core.id_of(mover.body), reaction));
                }
            }
        }
        reactions.sort_unstable_by_key(|&(id, _)| id);
    }

    /// Whether awake liquid pushes any of these bodies.
    pub fn push_any(&self, bodies: &[BodyIndex]) -> bool {
        let is_pushed = |&body: &BodyIndex| self.place_of(body).is_some_and(|it| self.list[it as usize].is_pushed());
        !self.list.is_empty() && bodies.iter().any(is_pushed)
    }
}
