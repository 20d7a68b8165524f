//! The subcommands, one to a file, and the flags that they share.

pub mod belts;
pub mod cutting;
pub mod export;
pub mod hard;
pub mod rays;
pub mod rollback;
pub mod scaling;
pub mod speed;
pub mod tiles;
pub mod water;

use crate::engines::{Contender, Settings};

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
