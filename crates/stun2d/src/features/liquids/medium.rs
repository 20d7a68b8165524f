//! The coefficients of a step, which follow from the liquids and from gravity.
//!
//! A column of depth H and density ρ has the strain ρ g H / K at its bottom, where K is the bulk modulus. Sound travels at
//! √(K / ρ), and may cross about one spacing in a sub-step. All liquids have the K that the most demanding one needs.

use super::Liquids;
use super::tuning::*;
use crate::dynamics::Core;
use crate::dynamics::shape::Filter;
use crate::math::Real;

/// m/s². A liquid is no softer in weaker gravity, since it is then splashed no less hard.
const EARTH_GRAVITY: f32 = 9.81;

#[derive(Clone, Copy, Default)]
pub(super) struct Substance {
    pub density: f32,
    /// Kinematic, with what cohesion adds.
    pub viscosity: f32,
    /// The pressure that holds it together.
    pub cohesion: f32,
    pub sleep_speed: f32,
    pub filter: Filter,
}

#[derive(Default)]
pub(super) struct Medium {
    pub spacing: f32,
    pub reach: f32,
    pub substeps: u32,
    /// The length of a sub-step.
    pub h: f32,
    pub bulk_modulus: f32,
    /// The share by which the mean strain follows the strain in a sub-step.
    pub forgetting: f32,
    pub least_density: f32,
    pub greatest_density: f32,
    pub least_viscosity: f32,
    pub has_viscosity: bool,
    /// Whether any liquid has cohesion, or two differ in density.
    pub has_cohesion: bool,
    /// The pressure by which two liquids repel each other, for each unit of difference in their densities.
    pub aversion: f32,
    /// Whether any liquid may pass through any other, or through itself.
    pub has_filters: bool,
    /// By slot.
    pub substances: Vec<Substance>,
}

impl Medium {
    pub fn prepare(&mut self, liquids: &Liquids, core: &Core, dt: f32) {
        let (spacing, meter) = (liquids.spacing, core.tolerances.meter);
        let gravity = core.gravity().length().greater(EARTH_GRAVITY * meter);
        let default_depth =
            (DEFAULT_DEPTH * meter).within(DEFAULT_DEPTH_RANGE[0] * spacing, DEFAULT_DEPTH_RANGE[1] * spacing);
        self.least_viscosity = LEAST_VISCOSITY * spacing * (gravity * spacing).sqrt();

        let (mut depth, mut bulk_modulus, mut viscosity) = (0.0_f32, 0.0_f32, 0.0_f32);
        let (mut shared_bits, mut has_groups) = (u64::MAX, false);
        (self.least_density, self.greatest_density, self.has_cohesion) = (f32::MAX, 0.0, false);
        self.substances.resize(liquids.records.entries.len(), Substance::default());
        for (key, liquid) in liquids.records.iter() {
            let cohesion = liquid.surface_tension / (TENSION_PER_COHESION * spacing);
            let added = COHESIVE_VISCOSITY * spacing * (cohesion / liquid.density).sqrt();
            let thickness = liquid.viscosity / (SLEEP_VISCOSITY * spacing * spacing);
            let substance = Substance {
                density: liquid.density,
                viscosity: liquid.viscosity.greater(added),
                cohesion,
                sleep_speed: SLEEP_SPEED * spacing / (1.0 + thickness),
                filter: liquid.filter,
            };
            let own_depth = liquid.depth.unwrap_or(default_depth);
            depth = depth.greater(own_depth);
            let needed = (liquid.density * gravity * own_depth / STRAIN_AT_DEPTH).greater(cohesion / COHESIVE_STRAIN);
            bulk_modulus = bulk_modulus.greater(needed);
            viscosity = viscosity.greater(substance.viscosity);
            self.has_cohesion |= cohesion > 0.0;
            self.least_density = self.least_density.lesser(liquid.density);
            self.greatest_density = self.greatest_density.greater(liquid.density);
            shared_bits &= liquid.filter.category & liquid.filter.mask;
            has_groups |= liquid.filter.group < 0;
            self.substances[key.index as usize] = substance;
        }
        self.has_cohesion |= self.least_density < self.greatest_density;
        self.has_viscosity = viscosity > 0.0;
        self.has_filters = liquids.records.count > 1 && (shared_bits == 0 || has_groups);

        let sound_rate = (bulk_modulus / self.least_density).sqrt() / (SOUND_PER_SUBSTEP * spacing);
        let viscous_rate = viscosity / (VISCOSITY_PER_SUBSTEP[0] * spacing * spacing);
        // The bodies in it take the same sub-steps, so those are no fewer than other bodies take.
        self.substeps =
            (libm::ceilf(dt * sound_rate.greater(viscous_rate)) as u32).clamp(core.settings.substeps, MAX_SUBSTEPS);
        let h = dt / self.substeps as f32;

        // These limits act only if the sub-steps are too few.
        let fastest_sound = SOUND_PER_SUBSTEP * spacing / h;
        self.bulk_modulus = bulk_modulus.lesser(self.least_density * fastest_sound * fastest_sound);
        self.least_viscosity = self.least_viscosity.lesser(0.5 * VISCOSITY_PER_SUBSTEP[1] * spacing * spacing / h);
        for substance in &mut self.substances {
            substance.viscosity = substance.viscosity.lesser(VISCOSITY_PER_SUBSTEP[0] * spacing * spacing / h);
            substance.cohesion = substance.cohesion.lesser(COHESIVE_STRAIN * self.bulk_modulus);
        }
        self.aversion =
            (AVERSION * gravity * spacing).lesser(COHESIVE_STRAIN * self.bulk_modulus / self.greatest_density);
        let memory = STRAIN_MEMORY * (depth * STRAIN_AT_DEPTH / gravity).sqrt();
        (self.spacing, self.reach, self.h, self.forgetting) = (spacing, liquids.reach(), h, h / (h + memory));
    }

    /// Whether two liquids act on each other. A liquid always acts on itself.
    #[inline]
    pub fn meets(&self, a: u32, b: u32) -> bool {
        a == b || self.substances[a as usize].filter.collides_with(self.substances[b as usize].filter)
    }
}
