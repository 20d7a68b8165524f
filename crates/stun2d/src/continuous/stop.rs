//! Where a body is stopped, and how it is put there.

use crate::math::{Real, Rotation, Vec2};
use crate::store::{Bodies, BodyIndex, Motion, Shapes};
use std::cmp::Ordering;

/// A body, and what it met.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub body: BodyIndex,
    /// The share of the step that had passed.
    pub fraction: f32,
    /// Whether it met the level, which it did not touch before.
    pub is_landing: bool,
    /// The part that it met.
    part: u32,
    /// The part of its own that met that.
    own: u32,
    /// Out of that part, in the world's frame.
    normal: Vec2,
    /// How far that part went on to move the body, and to turn it.
    carry: Vec2,
    carry_turn: f32,
    /// The change to its velocity and spin.
    kick: (Vec2, f32),
}

impl Stop {
    pub fn new(body: BodyIndex, fraction: f32, [own, part]: [u32; 2], normal: Vec2) -> Self {
        Self {
            body,
            fraction,
            is_landing: false,
            part,
            own,
            normal,
            carry: Vec2::ZERO,
            carry_turn: 0.0,
            kick: (Vec2::ZERO, 0.0),
        }
    }

    /// Has the body lose the speed at which a point of it goes into an obstacle that does not yield.
    pub fn halting(self, motion: &Motion, local_point: Vec2, obstacle: &Motion) -> Self {
        let lever = motion.previous_rotation * (local_point - motion.local_center);
        let velocity =
            motion.velocity + lever.perp() * motion.spin - obstacle.velocity_at(motion.previous_center + lever);
        let arm = lever.cross(self.normal);
        let impulse =
            -velocity.dot(self.normal).lesser(0.0) / (motion.inverse_mass + motion.inverse_inertia * arm * arm);
        Self { kick: (self.normal * (impulse * motion.inverse_mass), arm * impulse * motion.inverse_inertia), ..self }
    }

    /// That of a body which has met nothing.
    pub fn none(body: BodyIndex) -> Self {
        Self::new(body, 1.0, [0, 0], Vec2::ZERO)
    }

    /// That of `body`, among stops that are sorted by their bodies.
    pub fn find(stops: &[Self], body: BodyIndex) -> Option<&Self> {
        stops.binary_search_by_key(&body, |stop| stop.body).ok().map(|at| &stops[at])
    }

    pub fn is_early(&self) -> bool {
        self.fraction < 1.0
    }

    pub fn is_carried(&self) -> bool {
        self.carry != Vec2::ZERO
    }

    /// The earlier comes first, and of two at once the lower parts, so that the shape of a tree decides nothing.
    pub fn order(&self, other: &Self) -> Ordering {
        self.fraction.total_cmp(&other.fraction).then((self.part, self.own).cmp(&(other.part, other.own)))
    }

    /// Takes the body back to its impact, and takes back the speed that it gained by falling after that.
    pub fn apply(&self, motion: &mut Motion, gravity: Vec2, dt: f32) {
        self.rewind(motion);
        let (fall, change) = (motion.free_fall(gravity) * dt, motion.velocity - motion.previous_velocity);
        if (change - fall).length_squared() < 0.25 * fall.length_squared() {
            motion.velocity -= change * (1.0 - self.fraction);
        }
        motion.velocity += self.kick.0;
        motion.spin += self.kick.1;
    }

    /// Takes the body back to its impact, and from there as far as it is carried.
    pub fn rewind(&self, motion: &mut Motion) {
        motion.turn = motion.turn * self.fraction + self.carry_turn;
        motion.rotation = (motion.previous_rotation * Rotation::new(motion.turn)).normalized();
        motion.center = motion.previous_center.lerp(motion.center, self.fraction) + self.carry;
        motion.remainder = Vec2::ZERO;
    }

    /// Takes back only what the body has moved into the surface.
    pub fn slide(&self, motion: &mut Motion) {
        let rest = (motion.center - motion.previous_center) * (1.0 - self.fraction);
        self.rewind(motion);
        motion.center += rest - self.normal * rest.dot(self.normal).lesser(0.0);
    }
}

/// What a body has met may go on moving, to its own stop or to the end of the step, and takes the body along. The
/// stops are sorted by their bodies.
pub(super) fn find_carries(stops: &mut [Stop], bodies: &Bodies, shapes: &Shapes) {
    for index in 0..stops.len() {
        let Stop { body, fraction, part, .. } = stops[index];
        if !stops[index].is_early() {
            continue;
        }
        let obstacle = &shapes.parts[part];
        let end = Stop::find(stops, obstacle.body).map_or(1.0, |stop| stop.fraction);
        if obstacle.body.is_static() || end <= fraction {
            continue;
        }
        let (motion, path, stop) = (&bodies.motions[body], bodies.motions[obstacle.body].sweep(), &mut stops[index]);
        // A disc pushes nothing aside by spinning, and would only whirl the body around to its far side.
        let is_disc = obstacle.hull.count == 1;
        let point = if is_disc {
            path.at(fraction) * obstacle.hull.middle()
        } else {
            motion.previous_center.lerp(motion.center, fraction)
        };
        stop.carry = path.at(end) * path.at(fraction).to_local(point) - point;
        // A long body that kept its angle would end up across a flipper, which does not yield as a dynamic one does.
        if !is_disc && !bodies.records[obstacle.body].is_dynamic() && motion.inverse_inertia > 0.0 {
            stop.carry_turn = path.turn * (end - fraction);
        }
    }
}
