//! Characters: their settings, orders and footing in the durable part; how they lean on things, in the cache.

use crate::character::{Character, Characters, Shove, Slide, Surface, Walker};
use crate::error::{Result, check};
use crate::snapshot::{Reader, Writer, damaged, record};
use crate::world::World;

record! {
    Character { max_slope, step_height, push_force }
    Slide { travel, ground, wall, ceiling, crushed }
    Surface { collider, point, normal, velocity }
    Shove { body, force, speed }
}

impl World {
    pub(super) fn write_characters(&self, out: &mut Writer) {
        let Characters { walkers, edited } = &self.characters;
        out.put(&(*edited, walkers.len() as u64));
        for &walker in walkers {
            #[rustfmt::skip]
            let Walker {
                id, settings, speed, jump, drops, flight, velocity, outcome, pivot,
                // These are in the cache.
                sinking: _, shove: _, remainder: _,
            } = walker;
            out.put(&(id, settings));
            out.put(&(speed, jump, drops));
            out.put(&(flight, velocity, outcome, pivot));
        }
    }

    pub(super) fn read_characters(&mut self, input: &mut Reader<'_>) -> Result {
        self.characters.edited = input.get()?;
        for _ in 0..input.get::<u64>()? {
            let mut walker = Walker::new(input.get()?, input.get_unchecked()?);
            (walker.speed, walker.jump, walker.drops) = input.get()?;
            (walker.flight, walker.velocity, walker.outcome, walker.pivot) = input.get()?;
            walker.settings.check()?;
            check::number("speed", walker.speed)?;
            check::number("jump", walker.jump.unwrap_or(0.0))?;
            self.characters.walkers.push(walker);
        }
        self.validate_characters().map_err(damaged)
    }

    pub(super) fn write_character_cache(&self, out: &mut Writer) {
        self.characters.walkers.iter().for_each(|walker| out.put(&(walker.sinking, walker.shove, walker.remainder)));
    }

    pub(super) fn read_character_cache(&mut self, input: &mut Reader<'_>) -> Result {
        for walker in &mut self.characters.walkers {
            (walker.sinking, walker.shove, walker.remainder) = input.get()?;
        }
        Ok(())
    }
}
