//! What a character remembers from step to step.

use super::{Character, Slide};
use crate::id::BodyId;
use crate::math::Vec2;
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
    // A snapshot has the rest in its cache.
    /// The downward speed that dynamic ground has yet to take from it.
    #[serde(skip)]
    pub sinking: f32,
    #[serde(skip)]
    pub shove: Option<Shove>,
    /// The remainder of its position when the step began.
    #[serde(skip)]
    pub remainder: Vec2,
}

/// The last step's push on a dynamic body.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Shove {
    pub body: BodyId,
    pub force: f32,
    /// The speed at which the body was giving way before it.
    pub speed: f32,
}

impl Walker {
    pub fn new(id: BodyId, settings: Character) -> Self {
        let (speed, jump, drops, flight, velocity, outcome, pivot, sinking, shove, remainder) = Default::default();
        Self { id, settings, speed, jump, drops, flight, velocity, outcome, pivot, sinking, shove, remainder }
    }

    /// Forgets what it touched, after it has been moved or taken out of play.
    pub fn lose_touch(&mut self) {
        (self.outcome, self.sinking, self.shove) = (Slide::default(), 0.0, None);
    }

    /// Takes in a velocity that the game has set. An unchanged speed across still holds the walking, so it is left out.
    pub fn launch(&mut self, velocity: Vec2, up: Vec2) {
        let (change, right) = (velocity - self.velocity, -up.perp());
        let keeps_course = change.dot(right).abs() <= 1e-4 * change.length();
        let across = if keeps_course { self.flight } else { velocity }.dot(right);
        self.flight = right * across + up * velocity.dot(up);
        self.outcome.ground.take_if(|ground| change.dot(up) > 0.0 && (velocity - ground.velocity).dot(up) > 0.0);
    }
}
