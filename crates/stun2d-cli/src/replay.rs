//! `stun2d replay`: plays a recording, draws it, and finds the first step that differs.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use stun2d::{Replay, ReplayedStep, SIMULATION_VERSION};

use crate::console::Console;
use crate::level::shown;
use crate::output::{self, Kind, Output};
use crate::picture::PictureFlags;
use crate::stepper::{Machine, Stepper};
use crate::summary::count;
use crate::whole_file;

#[derive(clap::Args)]
pub struct Options {
    /// A recording, from a game or from --record
    file: PathBuf,
    /// Steps to play [default: all]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    steps: Option<u64>,
    #[command(flatten)]
    drawing: PictureFlags,
    /// Save the world at the end, or at the step that differs
    #[arg(long, value_name = "SNAPSHOT")]
    save: Option<PathBuf>,
    #[command(flatten)]
    machine: Machine,
}

impl Options {
    fn snapshot(&self) -> Option<Output<'_>> {
        self.save.as_deref().map(|path| Output { path, kind: Kind::Snapshot })
    }
}

pub fn run(options: &Options) -> Result<()> {
    let outputs: Vec<_> = options.drawing.output().into_iter().chain(options.snapshot()).collect();
    output::protect(&options.file, "the recording itself", &outputs)?;
    output::check(&outputs)?;
    let (name, mut console) = (shown(&options.file), Console::new());
    let bytes = whole_file::read(&options.file).with_context(|| format!("cannot read the recording {name}"))?;
    let mut replay = Replay::new(&bytes).with_context(|| name.clone())?;
    if replay.is_cut_off() {
        console.warn(format_args!("{name}: the recording is cut off; it plays up to that point"));
    }

    let (mut stepper, mut done, mut mismatch) = (Stepper::new(&options.machine), 0, None);
    let steps = options.steps.unwrap_or(u64::MAX).min(replay.steps());
    while done < steps && mismatch.is_none() {
        let step = replay.step_with(stepper.options()).with_context(|| name.clone())?;
        (done, mismatch) = (done + 1, step.filter(|step| step.hash != step.recorded_hash));
        console.progress(done, steps, "steps");
    }

    let world = replay.world();
    options.snapshot().map_or(Ok(()), |output| output.write(|out| Ok(out.write_all(&world.save(&[]))?)))?;
    // A picture must know its last step from the start, so the recording is played a second time.
    if let Some(mut picture) = options.drawing.begin(done, (replay.seconds() / replay.steps().max(1) as f64) as f32) {
        let mut again = Replay::new(&bytes)?;
        for step in 0..=done {
            picture.observe(step, |canvas| again.world().draw(canvas));
            again.step_with(stepper.options())?;
        }
        picture.save(world.gravity(), &mut console)?;
    }
    console.print(|out| {
        if mismatch.is_none() {
            writeln!(out, "{name}: {}, each with its recorded hash", count(done as usize, "step", "steps"))?;
            writeln!(out, "  hash    {:016x}", world.state_hash())?;
        }
        outputs.iter().try_for_each(|output| writeln!(out, "Wrote {}", shown(output.path)))
    })?;

    let Some(ReplayedStep { hash, recorded_hash, .. }) = mismatch else { return Ok(()) };
    let cause = match replay.simulation_version() {
        SIMULATION_VERSION => String::new(),
        other => format!("; simulation version {other} recorded it, and this is version {SIMULATION_VERSION}"),
    };
    bail!(
        "{name}: step {done} of the recording, which is the world's step {}, is the first that differs: its hash is \
         {hash:016x} here, and {recorded_hash:016x} was recorded{cause}",
        world.step_count()
    )
}
