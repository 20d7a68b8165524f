//! The subcommands, one to a file, and the flags that they share.

pub mod belts;
pub mod cutting;
pub mod export;
pub mod hard;
pub mod peak;
pub mod prediction;
pub mod rays;
pub mod rollback;
pub mod scaling;
pub mod speed;
pub mod threads;
pub mod tiles;
pub mod water;

use anyhow::Result;
use serde_json::Value;

use crate::engines::{Contender, Settings};
use crate::timing::{TimeSteps, least_of_runs};
use crate::worker::{Job, Workers};

/// How to run a comparison.
#[derive(clap::Args)]
pub struct Contest {
    /// How many times to run each engine; each figure is the least of them
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    pub runs: u32,
    /// The engines to measure
    #[arg(long, value_delimiter = ',', default_value = "stun2d,box2d,rapier")]
    pub only: Vec<Contender>,
    #[command(flatten)]
    pub settings: Settings,
}

impl Contest {
    /// How many times less stun2d's figure is than the least of the others, given one for each engine.
    pub fn lead(&self, figures: impl Iterator<Item = f64>) -> Option<f64> {
        let (ours, others): (Vec<_>, Vec<_>) =
            self.only.iter().zip(figures).partition(|&(&engine, _)| engine == Contender::Stun2d);
        Some(others.iter().map(|&(_, figure)| figure).reduce(f64::min)? / ours.first()?.1)
    }
}

/// How to compare two scenes on stun2d alone.
#[derive(clap::Args)]
pub struct Solo {
    /// How many times to run each scene; each step counts with its least time
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    #[command(flatten)]
    settings: Settings,
}

impl Solo {
    /// The mean milliseconds of a step of each scene. They run in turn.
    pub fn mean_steps(&self, scenes: [Value; 2], steps: u64) -> Result<[f64; 2]> {
        let mut workers = Workers::default();
        workers.prepare(&[Contender::Stun2d], self.settings.threads)?;
        let job = |scene: Value| TimeSteps { scene: scene.to_string(), steps, settings: self.settings.clone() };
        let jobs = scenes.map(|scene| Job::TimeSteps(job(scene)));
        let best = least_of_runs(self.runs, || jobs.iter().map(|job| workers.run(Contender::Stun2d, job)).collect())?;
        Ok([best[0].mean_ms(), best[1].mean_ms()])
    }
}
