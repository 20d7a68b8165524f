//! The flags that say how to step, and the threads and vector instructions that they choose.

use clap::builder::RangedU64ValueParser;
use stun2d::{Simd, StepOptions, Threads};
use stun2d_scene::{Error, Stage};

#[derive(clap::Args)]
pub struct Machine {
    /// Threads to step on. Every count gives the same result
    #[arg(long, value_name = "T", default_value_t = 1, allow_negative_numbers = true)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=Threads::MAX as u64))]
    threads: usize,
    /// Vector instructions: auto, scalar, or a set such as sse2, avx2, avx512 or neon. Every set gives the same result
    #[arg(long, value_name = "SET", default_value = "auto", value_parser = simd)]
    simd: Simd,
}

fn simd(name: &str) -> Result<Simd, String> {
    let choices =
        [("auto", Simd::default())].into_iter().chain(Simd::available().into_iter().map(|set| (set.name(), set)));
    let chosen = choices.clone().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let names = || choices.map(|(known, _)| known).collect::<Vec<_>>().join(", ");
    chosen.map(|(_, set)| set).ok_or_else(|| format!("on this processor, give one of {}", names()))
}

pub struct Stepper {
    pub threads: Threads,
    pub simd: Simd,
}

impl Stepper {
    /// Starts the threads.
    pub fn new(machine: &Machine) -> Self {
        Self { threads: Threads::new(machine.threads), simd: machine.simd }
    }

    pub fn step(&mut self, stage: &mut Stage) -> Result<(), Error> {
        stage.step_with(self.options())
    }

    pub fn options(&mut self) -> StepOptions<'_> {
        StepOptions::new().threads(&mut self.threads).simd(self.simd)
    }
}
