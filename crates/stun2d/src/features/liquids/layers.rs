//! Lets the lighter of two liquids rise through the heavier, in drops that are too small for the particles to show.
//!
//! Particles under pressure hold each other in place, as grains do. That bears a small difference of density, so oil would
//! stay under water. Instead, a particle changes places with a heavier one above it, as often as a drop of its size would
//! rise that far. Each such change lowers the potential energy, so they come to an end.

use super::flow::LiquidScratch;
use super::tuning::{DROP_SPEED, FULL_UNREST, LEAST_RISE, NEXT_TO, STEPS_PER_LAYERING};
use super::{Droplet, Liquids, Particle};

impl Liquids {
    /// `step` is the number of steps so far.
    pub fn form_layers(&mut self, scratch: &mut LiquidScratch, step: u64, dt: f32) {
        let LiquidScratch { medium, rows, walls, accelerations, .. } = scratch;
        if medium.least_density == medium.greatest_density || !step.is_multiple_of(STEPS_PER_LAYERING) {
            return;
        }
        let density = |droplet: &Droplet| medium.substances[droplet.liquid as usize].density;
        let (mut cursor, mut list) = (rows.cursor(0), [0; _]);
        for (place, &gravity) in accelerations.iter().enumerate() {
            // Liquid that has no pressure is falling, or is on top.
            let own = self.awake[place];
            if density(&own) == medium.greatest_density || own.mean_strain == 0.0 {
                continue;
            }
            let count = rows.neighbours(place, &mut cursor, &mut list);
            let may_pass = |&other: &usize| {
                let (droplet, offset) =
                    (&self.awake[other], self.awake[other].particle.position - own.particle.position);
                density(droplet) > density(&own)
                    && medium.meets(own.liquid, droplet.liquid)
                    && offset.length() < NEXT_TO * self.spacing
                    && offset.dot(gravity) < -LEAST_RISE * self.spacing * gravity.length()
                    && walls.lets_pass(place, offset, self.spacing)
                    && walls.lets_pass(other, -offset, self.spacing)
            };
            // Taking the first would make drops drift to one side.
            let (others, chance) =
                (list[..count].iter().map(|&other| other as usize).filter(may_pass), chance(place, step));
            let pick = (chance >> 8) as usize % others.clone().count().max(1);
            let Some(other) = others.clone().nth(pick) else { continue };
            let buoyancy = (1.0 - density(&own) / density(&self.awake[other])) * gravity.length();
            let rise = DROP_SPEED * (buoyancy / self.spacing).sqrt() * dt * STEPS_PER_LAYERING as f32;
            self.awake[place].unrest = FULL_UNREST;
            if f32::from(chance as u8) < 256.0 * rise {
                let heavier = self.awake[other];
                (self.awake[place], self.awake[other]) = (heavier.in_place_of(&own), own.in_place_of(&heavier));
            }
        }
    }
}

impl Droplet {
    fn in_place_of(self, other: &Self) -> Self {
        let particle = Particle { position: other.particle.position, ..self.particle };
        Self { particle, mean_strain: other.mean_strain, unrest: FULL_UNREST, ..self }
    }
}

/// Sixteen bits that look random. This is Fibonacci hashing, twice.
fn chance(place: usize, step: u64) -> u16 {
    let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mix(mix(step << 20 ^ place as u64)) >> 48) as u16
}
