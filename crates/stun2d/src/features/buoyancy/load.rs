//! The load of the fluids on a body in one step, linearised about one pose and one velocity.
//!
//! A fluid has the density ρ, and g is the strength of gravity. The body displaces an area A with its centroid at (x,
//! y) from the centre of mass. Its waterline has the length w, and the second moment I about its own middle.
//!
//! ```text
//! lift = ρ g A                  Archimedes' principle
//! stiffness = ρ g w             the lift that is gained for each metre of sinking
//! righting = ρ g (I + A y)      the torque that opposes each radian: lift × metacentric height
//! ```

use super::drag::{Drag, Resistance};
use super::water::Fluid;
use super::wet::{Moments, WetPart};
use crate::math::{Real, Vec2};
use bytemuck::{Pod, Zeroable};

/// A load, in the upright frame. The solver reads four floats at a time, so the order of the fields matters.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Load {
    /// Lift, drag and viscosity together.
    pub resistance: Resistance,

    /// The body's velocity and spin at which the load was measured.
    pub velocity: Vec2,
    pub spin: f32,
    /// The lift gained for each metre that the waterline's middle sinks.
    pub stiffness: f32,

    /// The x of the waterline's middle.
    pub arm: f32,
    /// The torque that opposes each radian of turn about that point. It is negative if the body would capsize.
    pub righting: f32,
    /// The most lift that can be lost by rising, as a negative number, and gained by sinking.
    pub lift_range: [f32; 2],

    /// The pose at which the load was measured, as the rise and the rotation since the start of the step.
    pub rise: f32,
    pub turn: f32,
    /// The upward speed of the surface, and the seconds into the step at which the load was measured.
    pub heave: f32,
    pub time: f32,

    pub added_mass: f32,
    pub added_inertia: f32,
    /// The speed of the fastest fluid that the body is in.
    pub flow: f32,
    /// The part of the force that is lift.
    pub lift: f32,
}

/// Adds up a [`Load`] from the wet parts of a body.
pub(super) struct LoadSum {
    load: Load,
    gravity: f32,
    /// The moments of the waterline, and its length times the heave. Each is weighted by density.
    waterline: [f32; 3],
    heave: f32,
    /// The area that is in water, and the mass of the water that it displaces less that of as much air.
    wet_area: f32,
    wet_mass: f32,
    densest: f32,
}

impl LoadSum {
    #[inline]
    pub fn new(velocity: Vec2, spin: f32, gravity: f32) -> Self {
        let load = Load { velocity, spin, ..Load::default() };
        Self { load, gravity, waterline: [0.0; 3], heave: 0.0, wet_area: 0.0, wet_mass: 0.0, densest: 0.0 }
    }

    /// A visitor that adds the drag of a fluid to the load. A fluid of negative density subtracts drag.
    #[inline]
    pub fn drag(&mut self, fluid: &Fluid) -> Drag<'_> {
        let Load { resistance: sum, velocity, spin, .. } = &mut self.load;
        Drag { sum, pressure: 0.5 * fluid.drag * fluid.density, velocity: *velocity - fluid.flow, spin: *spin }
    }

    /// Adds the buoyancy, the viscosity and the added mass of a fluid for a displaced area. Drag is added separately.
    #[inline]
    pub fn add_displaced(&mut self, fluid: &Fluid, Moments { area, first, second }: Moments) {
        let (load, weight) = (&mut self.load, self.gravity * fluid.density);
        let (sum, viscous_damping) = (&mut load.resistance, fluid.viscosity * fluid.density);
        let (velocity, lever) = (load.velocity - fluid.flow, first.perp());
        sum.force += Vec2::new(0.0, weight * area) - (velocity * area + lever * load.spin) * viscous_damping;
        sum.torque += weight * first.x - (lever.dot(velocity) + second * load.spin) * viscous_damping;
        sum.sliding[0] += viscous_damping * area;
        sum.sliding[2] += viscous_damping * area;
        sum.coupling += lever * viscous_damping;
        sum.turning += viscous_damping * second;
        load.righting += weight * first.y;
        load.lift += weight * area;
        load.added_mass += fluid.added_mass * fluid.density * area;
        load.added_inertia += fluid.added_mass * fluid.density * second;
        if fluid.density > 0.0 {
            load.flow = load.flow.greater(fluid.flow.length_squared());
        }
    }

    /// Adds the waterline of a wet part. The water is denser than the air by `density`, and rises at the speed `heave`.
    #[inline]
    pub fn add_waterline(&mut self, wet: &WetPart, density: f32, heave: f32) {
        for (sum, moment) in self.waterline.iter_mut().zip(wet.waterline) {
            *sum += density * moment;
        }
        self.heave += density * wet.waterline[0] * heave;
        self.wet_area += wet.moments.area;
        self.wet_mass += density * wet.moments.area;
        self.densest = self.densest.greater(density);
    }

    /// The total load on a body of this area, whose farthest point is at the distance `reach`.
    #[inline]
    pub fn finish(self, area: f32, reach: f32) -> Load {
        let Self { mut load, gravity, waterline: [length, first, second], .. } = self;
        // The waterline of a fully submerged outline sums to zero, so a shorter length is only a rounding error.
        if length > 1e-5 * self.densest * reach && self.densest > 0.0 {
            let inverse = 1.0 / length;
            (load.stiffness, load.arm) = (gravity * length, (first * inverse).within(-reach, reach));
            load.righting += gravity * (second - first * load.arm).greater(0.0);
            load.heave = self.heave * inverse;
            let spare = self.densest * (area - self.wet_area);
            load.lift_range = [-gravity * self.wet_mass.greater(0.0), gravity * spare.greater(0.0)];
        }
        (load.added_mass, load.added_inertia) = (load.added_mass.greater(0.0), load.added_inertia.greater(0.0));
        load.flow = load.flow.sqrt();
        load
    }
}
