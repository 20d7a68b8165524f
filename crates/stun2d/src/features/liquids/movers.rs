//! Copies of the bodies that liquid touches, which move in the liquid's sub-steps.
//!
//! A body lighter than the liquid that it displaces is unstable if it feels the pressure only once a step. So its copy
//! feels it in each sub-step. The copy knows nothing of joints and contacts. In their place it gets the **reaction**: the
//! acceleration that they gave the body in the last step. The body then gets the impulse and the force which change its
//! velocity and its place just as the liquid changed the copy's.

use crate::dynamics::body::{BodyIndex, Motion};
use crate::dynamics::{Core, StepForces};
use crate::id::BodyId;
use crate::math::wide::{Turn, inverse};
use crate::math::{Rotation, Transform, Vec2};
use crate::storage::{Lean, NONE, sorted};
use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Sub};

/// A linear and an angular part: of a velocity, an acceleration or a push.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Twist {
    pub linear: Vec2,
    pub angular: f32,
}

impl Twist {
    /// A push along `direction`, at `offset` from the centre of mass.
    #[inline]
    pub fn lever(direction: Vec2, offset: Vec2) -> Self {
        Self { linear: direction, angular: offset.cross(direction) }
    }

    fn velocity_of(motion: &Motion) -> Self {
        Self { linear: motion.velocity, angular: motion.spin }
    }

    /// The velocity at `offset` from the centre of mass.
    #[inline]
    pub fn at(self, offset: Vec2) -> Vec2 {
        self.linear + offset.perp() * self.angular
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.linear.dot(other.linear) + self.angular * other.angular
    }

    /// With its two parts multiplied by two factors.
    #[inline]
    fn scaled(self, [linear, angular]: [f32; 2]) -> Self {
        Self { linear: self.linear * linear, angular: self.angular * angular }
    }

    pub fn is_finite(self) -> bool {
        self.dot(self).is_finite()
    }

    #[inline]
    fn to_doubles(self) -> [f64; 3] {
        [self.linear.x, self.linear.y, self.angular].map(f64::from)
    }
}

impl Add for Twist {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl Sub for Twist {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Twist {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        self.scaled([factor; 2])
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
    /// The accelerations by gravity and the game's forces, and by all else but the liquid.
    fall: Twist,
    reaction: Twist,
    /// What the liquid has added to the velocity, the same before this sub-step, and what it has added to the place.
    gain: Twist,
    earlier_gain: Twist,
    shift: Twist,
    /// The force of the pressures in this sub-step, and how much of it is lost for each unit of acceleration.
    force: Twist,
    relief: [Twist; 3],
}

impl Mover {
    #[inline]
    pub fn response(&self, push: Twist) -> Twist {
        push.scaled(self.inverse_masses)
    }

    /// Adds to the velocity, on the liquid's account.
    #[inline]
    pub fn kick(&mut self, change: Twist) {
        self.velocity = self.velocity + change;
        self.gain = self.gain + change;
    }

    /// Adds a force against `lever`, which falls by `relief` for each unit of acceleration that way.
    #[inline]
    pub fn load(&mut self, lever: Twist, force: f32, relief: f32) {
        self.force = self.force - lever * force;
        for (row, part) in self.relief.iter_mut().zip([lever.linear.x, lever.linear.y, lever.angular]) {
            *row = *row + lever * (part * relief);
        }
    }

    /// Solves (1 + M⁻¹ relief) a = fall + reaction + M⁻¹ force, by Cramer's rule.
    fn accelerate(&mut self, h: f32) {
        let (force, relief) = (std::mem::take(&mut self.force), std::mem::take(&mut self.relief));
        let mut columns = relief.map(|column| self.response(column).to_doubles());
        (0..3).for_each(|axis| columns[axis][axis] += 1.0);
        let determinant = |[a, b, c]: [[f64; 3]; 3]| {
            a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) + a[2] * (b[0] * c[1] - b[1] * c[0])
        };
        let (dry, [a, b, c]) = (self.fall + self.reaction, columns);
        let sum = (dry + self.response(force)).to_doubles();
        let [x, y, angular] =
            [[sum, b, c], [a, sum, c], [a, b, sum]].map(|it| (determinant(it) / determinant(columns)) as f32);
        let solved = Twist { linear: Vec2::new(x, y), angular };
        self.acceleration = if solved.is_finite() { solved } else { dry };
        self.velocity = self.velocity + dry * h;
        self.kick((self.acceleration - dry) * h);
    }

    fn advance(&mut self, h: f32) {
        let Turn { cos, sin } = Turn::new(self.velocity.angular * h);
        let rotation = self.pose.rotation * Rotation { cos, sin };
        self.center += self.velocity.linear * h;
        self.pose = Transform { position: self.center - rotation * self.local_center, rotation };
        self.shift = self.shift + (self.earlier_gain + self.gain) * (0.5 * h);
        self.earlier_gain = self.gain;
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
        reactions: &[(BodyId, Twist)],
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
            mover.fall = mover.response(Twist { linear: motion.force, angular: motion.torque });
            mover.fall.linear += motion.free_fall(core.gravity());
            mover.reaction = sorted::get(reactions, id).copied().unwrap_or_default();
            mover.velocity = velocity + (mover.fall + mover.reaction) * now;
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

    /// Gives each body a kick u and a steady gain w, such that u + w is the copy's gain and (u + w / 2) dt is its shift.
    pub(super) fn push_bodies(&self, core: &mut Core, forces: &mut StepForces, dt: f32) {
        for mover in self.list.iter().filter(|mover| mover.is_pushed()) {
            let kick = mover.shift * (2.0 / dt) - mover.gain;
            let force = (mover.gain - kick).scaled(mover.inverse_masses.map(inverse)) * (1.0 / dt);
            let velocity = mover.start_velocity + kick;
            if velocity.is_finite() && force.linear.is_finite() && force.angular.is_finite() {
                core.graph.bodies.motions[mover.body].set_velocity(velocity.linear, velocity.angular);
                forces.add(core, mover.body, force.linear, force.angular);
                core.graph.bodies.boxed_for = 0.0;
            }
        }
    }

    /// Notes what all else has done to the bodies in this step. No more is kept than would hold a body still, since a hit
    /// does not come again.
    pub(super) fn note_reactions(&self, core: &Core, reactions: &mut Vec<(BodyId, Twist)>, dt: f32) {
        reactions.clear();
        for mover in self.list.iter().filter(|mover| mover.is_pushed()) {
            let Some(body) = mover.find(core) else { continue };
            let load = mover.fall + mover.gain * (1.0 / dt);
            let change = Twist::velocity_of(&core.graph.bodies.motions[body]) - mover.start_velocity;
            let reaction = change * (1.0 / dt) - load;
            let size = |twist: Twist| twist.dot(twist.scaled(mover.inverse_masses.map(inverse))).sqrt();
            let reaction =
                if size(reaction) > size(load) { reaction * (size(load) / size(reaction)) } else { reaction };
            if reaction.is_finite() {
                reactions.push_lean((core.id_of(body), reaction));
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
