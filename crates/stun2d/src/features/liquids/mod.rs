//! Liquid that flows: weakly compressible smoothed particle hydrodynamics (SPH), in sub-steps.
//!
//! Each particle is a square of liquid whose side is the spacing. Where particles crowd, their pressure pushes them apart.
//! The liquid is just stiff enough to keep its volume at the depth that it is made for, and that sets its sub-steps.
//!
//! ```text
//! sources    pouring, emitters and drains
//! pools      liquid that sleeps, and what wakes it
//! flow       a step: sort into rows, find neighbours, and run the sub-steps
//! medium     the stiffness and the other coefficients of a step
//! kernels    pressure, viscosity and cohesion between particles, in lanes
//! walls      the same between particles and shapes
//! movers     the bodies that liquid touches, which the solver moves in the same sub-steps
//! seepage    the pressure in gaps that are too narrow for a particle
//! confine    at the end of the step: no particle has crossed a shape
//! layers     drops of a light liquid rise through a heavy one
//! blast      what an explosion does to liquid
//! surface    outlines, to draw
//! ```

mod blast;
mod calls;
mod confine;
mod definition;
mod flow;
mod kernels;
mod layers;
mod medium;
mod movers;
mod pools;
mod rows;
mod saving;
mod seepage;
mod solid;
mod sources;
mod surface;
mod tuning;
mod twist;
mod walls;

pub use calls::{LiquidHit, LiquidRef};
pub use definition::{Emitter, Liquid};
pub(crate) use flow::{Flow, LiquidScratch};

use crate::id::{LiquidId, Tagged};
use crate::math::Vec2;
use crate::storage::{Registry, reusing_clone};
use pools::Pool;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use tuning::FULL_UNREST;

/// A drop of a [`Liquid`], whose area is the square of the spacing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Particle {
    /// Where it is.
    pub position: Vec2,
    /// Where it was before the last step.
    pub previous_position: Vec2,
    /// How fast it moves.
    pub velocity: Vec2,
}

impl Particle {
    /// Where it is drawn, a share `blend` of the way through the last step.
    pub fn position_at(self, blend: f32) -> Vec2 {
        if blend < 1.0 { self.previous_position.lerp(self.position, blend.max(0.0)) } else { self.position }
    }
}

/// All the state of a particle.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(from = "saving::SavedDroplet", into = "saving::SavedDroplet")]
struct Droplet {
    particle: Particle,
    /// Its compression, averaged over the recent past.
    mean_strain: f32,
    /// The square of its speed over its liquid's sleep speed, averaged over the recent past.
    unrest: f32,
    /// The slot of its liquid.
    liquid: u32,
}

impl Droplet {
    fn new(liquid: u32, position: Vec2, velocity: Vec2) -> Self {
        let particle = Particle { position, previous_position: position, velocity };
        Self { particle, mean_strain: 0.0, unrest: FULL_UNREST, liquid }
    }

    /// Whether it is still as it was made.
    fn is_new(&self) -> bool {
        self.particle.previous_position == self.particle.position
            && self.mean_strain == 0.0
            && self.unrest == FULL_UNREST
    }
}

reusing_clone! {
    /// The liquids of a world.
    #[derive(Default)]
    pub(crate) struct Liquids {
        records: Registry<Liquid>,
        /// By slot and by emitter: how far its jet has advanced since the last row of particles, in rows.
        advances: Vec<Vec<f32>>,
        /// The distance between particles, which all the liquids share.
        spacing: f32,
        awake: Vec<Droplet>,
        pools: Vec<Arc<Pool>>,
    }
}

impl Liquids {
    fn droplets(&self) -> impl Iterator<Item = &Droplet> {
        self.awake.iter().chain(self.pools.iter().flat_map(|pool| &pool.droplets))
    }

    fn count(&self) -> usize {
        self.awake.len() + self.pools.iter().map(|pool| pool.droplets.len()).sum::<usize>()
    }

    fn definition(&self, slot: u32) -> &Liquid {
        &self.records[slot]
    }

    fn tagged(&self, slot: u32) -> Tagged<LiquidId> {
        Tagged { id: LiquidId(self.records.key(slot)), tag: self.definition(slot).tag }
    }

    /// The distance within which particles act on each other.
    fn reach(&self) -> f32 {
        tuning::REACH * self.spacing
    }

    /// Whether a particle can be at a point.
    fn is_in_range(&self, point: Vec2) -> bool {
        let range = rows::RANGE * self.reach();
        point.x.abs() < range && point.y.abs() < range
    }
}
