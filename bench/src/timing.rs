//! Times the steps of a scene.

use std::time::Instant;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use stun2d_scene::Scene;

use crate::engines::{Contender, Settings};
use crate::worker::{Job, Workers};

/// Times the loading of a scene and then each step, with the actions before it.
#[derive(Clone, Serialize, Deserialize)]
pub struct TimeSteps {
    /// The text of a scene file.
    pub scene: String,
    pub steps: u64,
    pub settings: Settings,
}

#[derive(Serialize, Deserialize)]
pub struct Timing {
    /// Building the world from the parsed scene, and the first step.
    pub load_ms: f64,
    /// Each later step.
    pub step_ms: Vec<f64>,
    /// What the world holds at the end.
    pub heap_bytes: u64,
}

impl TimeSteps {
    /// Runs the engines in turn, `runs` times over.
    pub fn best_of(self, runs: u32, contenders: &[Contender], workers: &mut Workers) -> Result<Vec<Timing>> {
        let job = Job::TimeSteps(self);
        least_of_runs(runs, || contenders.iter().map(|&engine| workers.run(engine, &job)).collect())
    }

    /// Runs once, in this process.
    pub fn measure(&self, contender: Contender) -> Result<Timing> {
        let scene = Scene::parse(&self.scene)?;
        let (engine, build_ms) = timed(|| contender.load(&scene, &self.settings));
        let mut engine = engine?;
        let mut step = || {
            let (outcome, milliseconds) = timed(|| engine.step());
            outcome.map(|()| milliseconds)
        };
        let load_ms = build_ms + step()?;
        let step_ms = (1..self.steps).map(|_| step()).collect::<Result<_>>()?;
        Ok(Timing { load_ms, step_ms, heap_bytes: engine.into_heap_bytes() })
    }
}

impl Timing {
    pub fn mean_ms(&self) -> f64 {
        self.step_ms.iter().sum::<f64>() / self.step_ms.len() as f64
    }

    pub fn worst_ms(&self) -> f64 {
        self.step_ms.iter().copied().fold(0.0, f64::max)
    }

    fn keep_least(&mut self, other: &Self) {
        self.load_ms = self.load_ms.min(other.load_ms);
        self.step_ms.iter_mut().zip(&other.step_ms).for_each(|(least, &time)| *least = least.min(time));
    }
}

/// Every engine is deterministic, so each step counts with its least time, which removes most of the noise.
pub fn least_of_runs(runs: u32, mut round: impl FnMut() -> Result<Vec<Timing>>) -> Result<Vec<Timing>> {
    let mut best = round()?;
    for _ in 1..runs {
        best.iter_mut().zip(round()?).for_each(|(best, timing)| best.keep_least(&timing));
    }
    Ok(best)
}

pub fn warn_of_debug_build() {
    if cfg!(debug_assertions) {
        eprintln!("warning: these times mean nothing; run with `cargo run --release`");
    }
}

/// There must be at least one time.
pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Gives the outcome of `work`, and the milliseconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let outcome = work();
    (outcome, start.elapsed().as_secs_f64() * 1e3)
}
