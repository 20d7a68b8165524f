//! `stun2d bench`: times each step of a scene.

use std::alloc::System;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use cap::Cap;
use serde::Serialize;
use stun2d_scene::Stage;

use crate::console::Console;
use crate::level::Level;
use crate::stepper::{Machine, Stepper};
use crate::summary::count;

/// Counts the bytes in use, with one atomic addition for each allocation. A warmed-up step makes none.
#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

#[derive(clap::Args)]
pub struct Options {
    /// Steps to run. The first counts as loading
    #[arg(long, value_name = "N", default_value_t = crate::run::DEFAULT_STEPS, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    steps: u64,
    /// Print one JSON object, with the time of every step
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    level: Level,
}

#[derive(Serialize)]
struct Figures {
    /// Building the world from the parsed file, and the first step.
    load_ms: f64,
    /// Each later step, with the actions before it.
    step_ms: Vec<f64>,
    /// What the world and its threads hold at the end.
    heap_bytes: usize,
    simd: &'static str,
    threads: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let mut console = Console::new();
    let figures = measure(options, &mut console)?;
    if options.json { console.print_json(&figures) } else { console.print(|out| figures.describe(&options.level, out)) }
}

fn measure(Options { level, steps, machine, .. }: &Options, console: &mut Console) -> Result<Figures> {
    let (scene, label) = (level.open(&[], console)?, level.label());
    let start = Instant::now();
    let mut stepper = Stepper::new(machine);
    let mut stage = label.blame(Stage::new(&scene))?;
    label.blame(stepper.step(&mut stage))?;
    let load_ms = milliseconds_since(start);

    let mut step_ms = Vec::new();
    for done in 2..=*steps {
        let start = Instant::now();
        label.blame(stepper.step(&mut stage))?;
        step_ms.push(milliseconds_since(start));
        console.progress(done, *steps, "steps");
    }
    stage.take_warnings().iter().for_each(|warning| label.warn(warning, console));

    let (simd, threads) = (stepper.simd.name(), stepper.threads.count());
    Ok(Figures { load_ms, step_ms, heap_bytes: bytes_held_by((stage.into_world(), stepper)), simd, threads })
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_nanos() as f64 / 1e6
}

fn bytes_held_by<T>(value: T) -> usize {
    let before = HEAP.allocated();
    drop(value);
    before.saturating_sub(HEAP.allocated())
}

impl Figures {
    fn describe(mut self, level: &Level, out: &mut dyn Write) -> io::Result<()> {
        let (steps, threads) =
            (count(self.step_ms.len() + 1, "step", "steps"), count(self.threads, "thread", "threads"));
        writeln!(out, "{}: {steps} on {threads}, with {}", level.label().0, self.simd)?;
        writeln!(out, "  load  {:.3} ms, with the first step", self.load_ms)?;
        self.step_ms.sort_by(f64::total_cmp);
        if let Some(worst) = self.step_ms.last() {
            let mean = self.step_ms.iter().sum::<f64>() / self.step_ms.len() as f64;
            let median = self.step_ms[self.step_ms.len() / 2];
            writeln!(out, "  step  {mean:.3} ms mean, {median:.3} median, {worst:.3} worst")?;
        }
        writeln!(out, "  heap  {:.2} MB", self.heap_bytes as f64 / 1e6)
    }
}
