//! Copies of the bodies that liquid touches, which move in the liquid's sub-steps.
//!
//! A body lighter than the liquid that it displaces is unstable if it feels the pressure only once a step. So its copy
//! feels it in each sub-step. The body then gets the impulse and the force which change its velocity and its place just as
//! the liquid changed the copy's.
//!
//! The copy knows nothing of joints and contacts. In their place it has the **reaction** that they gave in the last step.
//! In the direction of that, the copy is heavier. If the reaction came from the level, as for a bucket on a rope, the copy is
//! held fast. If it came from other bodies, as for a raft under a crate, the copy has their mass too. What that does not
//! account for, the copy gets again as an acceleration.

use super::twist::Twist;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::islands::Schedule;
use crate::dynamics::joints::JointKind;
use crate::dynamics::{Core, StepForces};
use crate::id::BodyId;
use crate::math::wide::{Turn, inverse};
use crate::math::{Real, Rotation, Transform, Vec2};
use crate::storage::{Lean, NONE, sorted};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Reaction {
    acceleration: Twist,
    /// The copy's inverse mass matrix is the body's, less the outer product of this with itself.
    hold: Twist,
}

impl Reaction {
    pub fn is_finite(self) -> bool {
        self.acceleration.is_finite() && self.hold.is_finite()
    }
}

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
        push.scaled(self.inverse_masses) - self.reaction.hold * self.reaction.hold.dot(push)
    }

    /// The impulse that gives a change of velocity to the free body.
    fn momentum(&self, change: Twist) -> Twist {
        change.scaled(self.inverse_masses.map(inverse))
    }

    /// Its acceleration without the liquid.
    fn dry_acceleration(&self) -> Twist {
        let Reaction { acceleration, hold } = self.reaction;
        self.fall + acceleration - hold * hold.dot(self.momentum(self.fall))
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

    /// Solves (1 + M⁻¹ relief) a = the dry acceleration + M⁻¹ force, by Cramer's rule.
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

    fn advance(&mut self, h: f32) {
        let Turn { cos, sin } = Turn::new(self.velocity.angular * h);
        let rotation = self.pose.rotation * Rotation { cos, sin };
        self.center += self.velocity.linear * h;
        self.pose = Transform { position: self.center - rotation * self.local_center, rotation };
        self.shift = self.shift + (self.earlier_gain + self.gain) * (0.5 * h);
        self.earlier_gain = self.gain;
    }

    /// `support` is the force of the level on the body's whole island, and `mass` is the body's share of that island's.
    fn next_reaction(&self, core: &Core, support: Vec2, mass: f32, dt: f32) -> Reaction {
        let load = self.fall + self.impulse.scaled(self.inverse_masses) * (1.0 / dt);
        let change = Twist::velocity_of(&core.graph.bodies.motions[self.body]) - self.start_velocity;
        let reaction = change * (1.0 / dt) - load;
        let force = self.momentum(reaction);
        let (size, opposed) = (reaction.dot(force), -load.dot(force));

        let joints = &core.graph.joints;
        let mut own_joints = joints.of_body(&core.graph.bodies.records[self.body]);
        let is_soft = own_joints.any(|(joint, _)| joints.links[joint as usize].kind == JointKind::Elastic);
        let is_grounded = 2.0 * support.length() > force.linear.length();
        let most = if is_grounded { 1.0 } else { (1.0 - inverse(mass * self.inverse_masses[0])).greater(0.0) };
        let firmness = if opposed > 0.0 && !is_soft { (size / opposed).lesser(most) } else { 0.0 };
        let hold = reaction * (firmness * inverse(size)).sqrt();

        // A hit does not come again, so no more is kept than would cancel the load. The mean damps the lag of one step.
        let kept = reaction * (load.dot(self.momentum(load)) * inverse(size)).sqrt().lesser(1.0);
        let rest = kept + hold * hold.dot(self.momentum(load));
        Reaction {
            acceleration: if is_grounded && firmness > 0.0 {
                Twist::default()
            } else {
                (rest + self.reaction.acceleration) * 0.5
            },
            hold,
        }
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
            mover.reaction = sorted::get(reactions, id).copied().unwrap_or_default();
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

    pub(super) fn advance(&mut self, h: f32) {
        self.list.iter_mut().for_each(|mover| mover.advance(h));
    }

    /// Gives each body a kick u, and the rest of its impulse as a force. For a free body that force adds w to the velocity,
    /// where u + w is the copy's gain, and (u + w / 2) dt is its shift.
    pub(super) fn push_bodies(&self, core: &mut Core, forces: &mut StepForces, dt: f32) {
        for mover in self.list.iter().filter(|mover| mover.is_pushed()) {
            let kick = mover.shift * (2.0 / dt) - mover.gain;
            let force = (mover.impulse - mover.momentum(kick)) * (1.0 / dt);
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
        dt: f32,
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
                let reaction = mover.next_reaction(core, support, mass, dt);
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
