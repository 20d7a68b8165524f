//! A scene on stun2d.

use std::hint::black_box;

use anyhow::{Context, Result};
use stun2d::{QueryFilter, Simd, StepOptions, Threads};
use stun2d_scene::model::Point;
use stun2d_scene::{Scene, Stage};

use super::{Engine, Settings, State};
use crate::heap;

pub struct Ours {
    stage: Stage,
    threads: Threads,
    simd: Simd,
}

impl Ours {
    pub fn load(scene: &Scene, settings: &Settings) -> Result<Self> {
        Ok(Self { stage: Stage::new(scene)?, threads: Threads::new(settings.threads), simd: simd(&settings.simd)? })
    }
}

fn simd(name: &str) -> Result<Simd> {
    let sets = Simd::available();
    let chosen =
        if name == "auto" { Some(Simd::default()) } else { sets.iter().copied().find(|set| set.name() == name) };
    let names = || sets.iter().map(|set| set.name()).collect::<Vec<_>>().join(", ");
    chosen.with_context(|| format!("--simd is {name}; on this processor, give one of auto, {}", names()))
}

impl Engine for Ours {
    fn step(&mut self) -> Result<()> {
        Ok(self.stage.step_with(StepOptions::new().threads(&mut self.threads).simd(self.simd))?)
    }

    fn states(&self) -> Vec<State> {
        let bodies = self.stage.bodies().filter_map(|(_, id)| self.stage.world().body(id).ok());
        bodies
            .map(|it| State::new(it.position().into(), it.angle(), it.velocity().into(), it.angular_velocity()))
            .collect()
    }

    fn cast_ray(&self, from: Point, to: Point) -> Option<f32> {
        black_box(self.stage.world().cast_ray(from, to, QueryFilter::new())).ok()?.map(|hit| hit.fraction)
    }

    fn into_heap_bytes(self: Box<Self>) -> u64 {
        let Self { stage, threads, .. } = *self;
        heap::held_by((stage.into_world(), threads))
    }
}
