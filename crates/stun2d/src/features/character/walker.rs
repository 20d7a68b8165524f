//! What a character remembers from step to step.

use super::{Character, Slide};
use crate::id::BodyId;
use crate::math::{Real, Vec2};
use crate::storage::reusing_clone;
use serde::{Deserialize, Serialize};

reusing_clone! {
    #[derive(Default, Serialize, Deserialize)]
    pub(crate) struct Characters {
        /// In the order of their ids.
        pub walkers: Vec<Walker>,
        /// Whether a body or a shape has been edited since the last step, so that sleepers must look around.
        pub edited: bool,
    }
}

impl Characters {
    /// Makes a body a character, unless it is one.
    pub fn insert(&mut self, id: BodyId, settings: Character) {
        if let Err(place) = self.place(id) {
            self.walkers.insert(place, Walker::new(id, settings));
        }
    }

    /// Where a body's walker is, or would go.
    pub fn place(&self, id: BodyId) -> Result<usize, usize> {
        self.walkers.binary_search_by_key(&id, |walker| walker.id)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Walker {
    pub id: BodyId,
    pub settings: Character,
    /// What the game has asked for. All but the speed last one step.
    pub speed: f32,
    pub jump: Option<f32>,
    pub drops: bool,
    /// Its velocity without its walking: on the ground, that of the ground.
    pub flight: Vec2,
    /// The velocity that its body was left with. Any other is the game's doing.
    pub velocity: Vec2,
    /// How the last step ended.
    pub outcome: Slide,
    /// The point of the character that its ground carries along.
    pub pivot: Vec2,
    /// The speed across that is left of a throw. On the ground, its feet brake that.
    #[serde(default)]
    pub skid: f32,
}

impl Walker {
    pub fn new(id: BodyId, settings: Character) -> Self {
        let (speed, jump, drops, flight, velocity, outcome, pivot, skid) = Default::default();
        Self { id, settings, speed, jump, drops, flight, velocity, outcome, pivot, skid }
    }

    /// Forgets what it touched, after it has been moved or taken out of play.
    pub fn lose_touch(&mut self) {
        self.outcome = Slide::default();
    }

    /// Takes in a velocity that the game has set. An unchanged speed across still holds the walking, so it is left out.
    pub fn launch(&mut self, velocity: Vec2, up: Vec2) {
        if velocity == self.velocity {
            return;
        }
        let (change, right) = (velocity - self.velocity, -up.perp());
        let keeps_course = change.dot(right).abs() <= 1e-4 * change.length();
        if !keeps_course {
            let ground = self.outcome.ground.map_or(Vec2::ZERO, |ground| ground.velocity);
            self.skid = (velocity - ground).dot(right);
        }
        let across = if keeps_course { self.flight } else { velocity }.dot(right);
        self.flight = right * across + up * velocity.dot(up);
        self.take_velocity(velocity, up);
    }

    /// Takes in the change of velocity that an impulse or a force has made.
    pub fn kick(&mut self, change: Vec2, up: Vec2) {
        self.flight += change;
        self.skid += change.dot(-up.perp());
        self.take_velocity(self.velocity + change, up);
    }

    /// It leaves the ground if the new velocity takes it up from there.
    fn take_velocity(&mut self, velocity: Vec2, up: Vec2) {
        let change = velocity - std::mem::replace(&mut self.velocity, velocity);
        self.outcome.ground.take_if(|ground| change.dot(up) > 0.0 && (velocity - ground.velocity).dot(up) > 0.0);
    }

    /// The velocity after a jump at this speed. A rising lift adds to a jump, but a sinking one takes nothing from it.
    pub fn jumped(velocity: Vec2, speed: f32, ground: Option<Vec2>, up: Vec2) -> Vec2 {
        let lift = ground.map_or(0.0, |ground| ground.dot(up).greater(0.0));
        velocity + up * (lift + speed - velocity.dot(up))
    }
}
