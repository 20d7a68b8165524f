//! What a body's joints and contacts do to it, for a [copy](super::movers) that has none.
//!
//! They make the body harder to move. Its **response** P, the change of velocity for an impulse, starts as its inverse mass
//! matrix. Each contact that pressed in the last step, and each hinge, then takes its own direction j out of P:
//!
//! ```text
//! P ← P − (P j) (P j)ᵀ / (jᵀ P j + c)          c is the inverse mass of the other body
//! ```
//!
//! That knows only of the next bodies. So the direction in which the body was really held back is taken out too: wholly if
//! the level bears its island, as for a bucket on a cord, and otherwise up to the island's mass. Without all this, a light
//! cup would give way in every step, be put back, and shake its liquid for ever.

use super::twist::Twist;
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::joints::{Family, JointKind};
use crate::math::wide::inverse;
use crate::math::{Real, Vec2};
use serde::{Deserialize, Serialize};

/// The share of a free body's response under which a direction is held already, and what is left is rounding.
const HELD: f32 = 1e-4;
/// The share of its greatest friction under which a contact sticks.
const STICKS: f32 = 0.99;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Reaction {
    /// The columns of P.
    response: [Twist; 3],
    /// What P does not account for, such as the weight of a crate on a raft.
    pub acceleration: Twist,
    /// How far the copy ended from the body.
    pub offset: Twist,
    /// If the level bears its island: the recent mean of the liquid's force that the level takes.
    pub borne: Option<Twist>,
}

/// What has happened to a body in a step.
pub(super) struct History {
    pub body: BodyIndex,
    /// The force of the liquid, of gravity and of the game.
    pub load: Twist,
    pub acceleration: Twist,
    /// The force of the level on its whole island.
    pub support: Vec2,
    /// Its share of the mass of that island.
    pub mass: f32,
    pub offset: Twist,
    pub borne: Twist,
}

impl Reaction {
    /// That of a free body with this inverse mass and inertia.
    pub fn none([linear, angular]: [f32; 2]) -> Self {
        let response = [(Vec2::X * linear, 0.0), (Vec2::Y * linear, 0.0), (Vec2::ZERO, angular)];
        Self { response: response.map(|(linear, angular)| Twist { linear, angular }), ..Self::default() }
    }

    pub fn is_finite(&self) -> bool {
        self.response.iter().chain([&self.acceleration, &self.offset]).chain(&self.borne).all(|twist| twist.is_finite())
    }

    #[inline]
    pub fn response(&self, push: Twist) -> Twist {
        self.response[0] * push.linear.x + self.response[1] * push.linear.y + self.response[2] * push.angular
    }

    /// The reaction for the next step.
    pub fn next(&self, core: &Core, history: History) -> Self {
        let History { body, load, acceleration, support, mass, offset, borne } = history;
        let (graph, motion) = (&core.graph, &core.graph.bodies.motions[body]);
        let inverse_masses = [motion.inverse_mass, motion.inverse_inertia];
        let mut next = Self::none(inverse_masses);
        let mut hold = |direction: Vec2, lever: Vec2, other: BodyIndex| {
            let (row, yielding) = (Twist::lever(direction, lever), graph.bodies.motions[other].inverse_mass);
            next.limit(row, inverse_masses, |present| present * yielding / (present + yielding));
        };
        for (place, end) in graph.contacts.of_body(&graph.bodies.records[body]) {
            let pair = &graph.contacts.pairs[place];
            let Some(manifold) = graph.contacts.manifolds.get(place).filter(|_| pair.is_touching()) else { continue };
            let [first, second] = manifold.normal_forces;
            for point in (0..manifold.point_count()).filter(|&point| manifold.normal_forces[point] > 0.0) {
                hold(manifold.normal, manifold.lever(point, end), pair.bodies[1 - end]);
            }
            if manifold.friction_force.abs() < STICKS * manifold.friction * (first + second) {
                hold(manifold.normal.perp(), manifold.lever(0, end), pair.bodies[1 - end]);
            }
        }
        let mut is_soft = false;
        for (joint, other) in
            graph.joints.of_body(&graph.bodies.records[body]).filter(|it| graph.joint_is_enabled(it.0))
        {
            let link = &graph.joints.links[joint as usize];
            is_soft |= link.kind == JointKind::Elastic;
            if link.kind.family() == Family::Pivot && link.kind.spec().is_rigid {
                let anchor = graph.joints.data[joint as usize].anchors[usize::from(link.bodies[1] == body)];
                [Vec2::X, Vec2::Y]
                    .into_iter()
                    .for_each(|axis| hold(axis, motion.pose() * anchor - motion.center, other));
            }
        }

        let free = load.scaled(inverse_masses);
        let force = (acceleration - free).scaled(inverse_masses.map(inverse));
        let (size, opposed) = (force.dot(acceleration - free), -force.dot(free));
        let is_grounded = 2.0 * support.length() > force.linear.length();
        if opposed > 0.0 && !is_soft {
            let least = if is_grounded { 0.0 } else { inverse(mass * motion.inverse_mass) };
            next.limit(force, inverse_masses, |_| size * (1.0 - size / opposed).greater(least));
        }
        if is_soft || !is_grounded {
            // A hit does not come again, so no more is kept than would cancel the load. The mean damps the lag of a step.
            let kept = (acceleration - free) * (free.dot(load) * inverse(size)).sqrt().lesser(1.0);
            next.acceleration = (free + kept - next.response(load) + self.acceleration) * 0.5;
        }
        Self { offset, borne: is_grounded.then_some(borne), ..next }
    }

    /// Lowers jᵀ P j to what `wanted` makes of it.
    fn limit(&mut self, row: Twist, inverse_masses: [f32; 2], wanted: impl Fn(f32) -> f32) {
        let moved = self.response(row);
        let present = moved.dot(row);
        if present > HELD * row.dot(row.scaled(inverse_masses)) {
            let share = (1.0 - wanted(present) / present).greater(0.0) / present;
            for (column, part) in self.response.iter_mut().zip([moved.linear.x, moved.linear.y, moved.angular]) {
                *column = *column - moved * (part * share);
            }
        }
    }
}
