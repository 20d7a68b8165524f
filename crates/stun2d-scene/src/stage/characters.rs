//! Characters, and the action that steers one.

use stun2d::Character;

use super::Stage;
use super::script::Deed;
use super::settings::Maybe;
use crate::{Error, model};

pub(super) fn character(given: &model::Character) -> Character {
    Character::new()
        .maybe(given.max_slope, Character::max_slope)
        .maybe(given.step_height, Character::step_height)
        .maybe(given.push_force, Character::push_force)
}

impl Stage {
    pub(super) fn prepare_walk(&mut self, body: &str, speed: Option<f32>, jump: Option<f32>) -> Result<Deed, Error> {
        let name = self.bodies.resolve("body", body)?;
        Ok(Box::new(move |stage| {
            let mut character = stage.world.character_mut(stage.body(name)?)?;
            speed.map(|speed| character.walk(speed)).transpose()?;
            jump.map(|jump| character.jump(jump)).transpose()?;
            Ok(())
        }))
    }
}
