//! Measures the share of each workload that stays on one thread.

use std::io::{Write, stdout};

use anyhow::Result;

use crate::engines::{Contender, Settings};
use crate::scenes::workloads::Selection;
use crate::table::Table;
use crate::timing::{TimeSteps, least_of_runs};
use crate::worker::{Job, Workers};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    workloads: Selection,
    /// How many times to run each workload; each step counts with its least time
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The threads to compare with one
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=64))]
    threads: u8,
    /// The instruction set
    #[arg(long, default_value = "auto")]
    simd: String,
}

pub fn run(Options { workloads, runs, threads, simd }: &Options) -> Result<()> {
    let mut workers = Workers::default();
    workers.prepare(&[Contender::Stun2d], usize::from(*threads))?;
    let headings = ["Workload", "1 thread, ms", &format!("{threads} threads, ms"), "Speed-up", "Serial share"];
    let table = Table::begin(&headings.map(String::from))?;
    for workload in workloads.chosen() {
        let scene = (workload.build)().to_string();
        let jobs = [1, usize::from(*threads)].map(|threads| {
            let settings = Settings { threads, simd: simd.clone() };
            Job::TimeSteps(TimeSteps { scene: scene.clone(), steps: workload.steps, settings })
        });
        let best = least_of_runs(*runs, || jobs.iter().map(|job| workers.run(Contender::Stun2d, job)).collect())?;
        let (alone, together, count) = (best[0].mean_ms(), best[1].mean_ms(), f64::from(*threads));
        let serial = (count * together / alone - 1.0) / (count - 1.0);
        table.row(&[
            workload.name.to_owned(),
            format!("{alone:.3}"),
            format!("{together:.3}"),
            format!("{:.2}×", alone / together),
            format!("{:.0}%", 100.0 * serial),
        ])?;
    }
    Ok(writeln!(
        stdout(),
        "\nThe serial share is the one for which Amdahl's law gives this speed-up (Karp and Flatt, 1990).\n\
         It includes the cost of waiting, and of moving data between cores."
    )?)
}
