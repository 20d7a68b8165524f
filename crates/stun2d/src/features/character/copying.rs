//! Copies a character in the middle of its walk or its jump.

use super::Character;
use super::tuning::STEP_HEIGHT;
use crate::error::{Result, check};
use crate::id::BodyId;
use crate::math::{Similarity, Vec2, multiply};
use crate::world::World;
use serde::{Deserialize, Serialize};

/// How a character is moving. See [`Walker`](super::Walker) for the fields.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gait {
    speed: f32,
    skid: f32,
    flight: Vec2,
    velocity: Vec2,
}

impl Gait {
    pub fn placed(self, similarity: Similarity) -> Result<Self> {
        let across = similarity.handedness() * similarity.speed();
        Ok(Self {
            speed: check::number("speed", self.speed * across)?,
            skid: check::number("skid", self.skid * across)?,
            flight: check::vector("flight", similarity.velocity(self.flight))?,
            velocity: check::vector("velocity", similarity.velocity(self.velocity))?,
        })
    }
}

impl Character {
    /// Changes it to a similar character. The original's world has `meter` units to the metre.
    pub(crate) fn resize(&mut self, similarity: Similarity, meter: f32) {
        if similarity.time != 1.0 {
            self.step_height.get_or_insert(STEP_HEIGHT * meter);
        }
        multiply(&mut self.step_height, similarity.length());
        multiply(&mut self.push_force, similarity.force());
        multiply(&mut self.crush_force, similarity.force());
    }
}

impl World {
    pub(crate) fn gait_of(&self, body: BodyId) -> Option<Gait> {
        let characters = &self.features.characters;
        let walker = &characters.walkers[characters.place(body).ok()?];
        Some(Gait { speed: walker.speed, skid: walker.skid, flight: walker.flight, velocity: walker.velocity })
    }

    /// Gives a new character a gait. Its body has that velocity already, and `thrown` on top of it.
    pub(crate) fn set_gait(&mut self, id: BodyId, Gait { speed, skid, flight, velocity }: Gait, thrown: Vec2) {
        if let (Ok(place), Ok(body)) = (self.features.characters.place(id), self.core.graph.bodies.find(id)) {
            let walker = &mut self.features.characters.walkers[place];
            (walker.speed, walker.skid, walker.flight, walker.velocity) = (speed, skid, flight, velocity);
            walker.kick(thrown, self.core.up_of(body));
        }
    }
}
