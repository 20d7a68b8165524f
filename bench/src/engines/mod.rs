//! The three engines behind one interface.

#[cfg(feature = "peers")]
mod box2d;
mod ours;
#[cfg(feature = "peers")]
mod peer;
#[cfg(feature = "peers")]
mod rapier;

use std::fmt;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use serde::{Deserialize, Serialize};
use stun2d_scene::Scene;
use stun2d_scene::model::Point;

/// A scene that is loaded into an engine.
pub trait Engine {
    /// Runs the actions that are due, and one step.
    fn step(&mut self) -> Result<()>;

    /// The bodies that are in the world, in order of creation.
    fn states(&self) -> Vec<State>;

    /// Works out the nearest hit of a ray with its normal, and gives the share of the way at which it is.
    fn cast_ray(&self, from: Point, to: Point) -> Option<f32>;

    /// The bytes that the world holds, apart from the names and the script.
    fn into_heap_bytes(self: Box<Self>) -> u64;
}

/// Where a body is, and how it moves.
#[derive(Clone, Copy)]
pub struct State {
    pub position: [f64; 2],
    pub angle: f64,
    pub velocity: [f64; 2],
    pub spin: f64,
}

impl State {
    fn new(position: [f32; 2], angle: f32, velocity: [f32; 2], spin: f32) -> Self {
        let (position, velocity) = (position.map(f64::from), velocity.map(f64::from));
        Self { position, angle: angle.into(), velocity, spin: spin.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Contender {
    Stun2d,
    Box2d,
    Rapier,
}

impl Contender {
    /// Its name as its makers write it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Stun2d => "stun2d",
            Self::Box2d => "Box2D",
            Self::Rapier => "Rapier",
        }
    }

    pub fn load<'a>(self, scene: &'a Scene, settings: &Settings) -> Result<Box<dyn Engine + 'a>> {
        Ok(match self {
            Self::Stun2d => Box::new(ours::Ours::load(scene, settings)?),
            #[cfg(feature = "peers")]
            Self::Box2d => Box::new(peer::Scripted::<box2d::Box2d>::load(scene, settings)?),
            #[cfg(feature = "peers")]
            Self::Rapier => Box::new(peer::Scripted::<rapier::Rapier>::load(scene, settings)?),
            #[cfg(not(feature = "peers"))]
            _ => anyhow::bail!("{self} is not in this build; run it through `Workers`"),
        })
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Serialize, Deserialize, clap::Args)]
pub struct Settings {
    /// Threads for each engine
    #[arg(long, default_value_t = 1, value_parser = RangedU64ValueParser::<usize>::new().range(1..=64))]
    pub threads: usize,
    /// Vector instructions for stun2d, such as scalar, sse2 or avx2; the others always use their widest
    #[arg(long, default_value = "auto")]
    pub simd: String,
}
