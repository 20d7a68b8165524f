//! `stun2d run`: steps a scene, and says or draws what happened.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use stun2d::Recorder;
use stun2d_scene::{Scene, Stage};

use crate::console::Console;
use crate::frame::{DatedEvent, Frame};
use crate::level::{Label, Level, shown};
use crate::output::{self, Kind, Output};
use crate::picture::{Picture, PictureFlags};
use crate::snapshot::Snapshots;
use crate::stepper::{Machine, Stepper};
use crate::summary::{self, Tally};

/// Ten seconds, at the default `dt`.
pub const DEFAULT_STEPS: u64 = 600;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    level: Level,
}

// What `run` and `demo` have in common.
#[derive(clap::Args)]
pub struct Flags {
    /// Steps to run
    #[arg(long, value_name = "N", default_value_t = DEFAULT_STEPS, allow_negative_numbers = true)]
    steps: u64,
    /// Print the last frame as a line of JSON, in place of the summary
    #[arg(long)]
    json: bool,
    /// Also print the first frame and every Kth. With 0, only the last
    #[arg(long, value_name = "K", default_value_t = 0, hide_default_value = true, allow_negative_numbers = true)]
    every: u64,
    #[command(flatten)]
    drawing: PictureFlags,
    /// Record the run, for `stun2d replay`
    #[arg(long, value_name = "RECORDING")]
    record: Option<PathBuf>,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    snapshots: Snapshots,
}

impl Flags {
    fn recording(&self) -> Option<Output<'_>> {
        self.record.as_deref().map(|path| Output { path, kind: Kind::Recording })
    }

    fn outputs(&self) -> Vec<Output<'_>> {
        [self.drawing.output(), self.snapshots.output(), self.recording()].into_iter().flatten().collect()
    }
}

pub fn run(Options { flags, level }: Options) -> Result<()> {
    play(flags, level.label(), |outputs, console| level.open(outputs, console))
}

/// Runs the scene that `open` gives, once it is sure that the outputs can be written.
pub fn play(flags: Flags, label: Label, open: impl FnOnce(&[Output<'_>], &Console) -> Result<Scene>) -> Result<()> {
    let console = Console::new();
    let scene = open(&flags.outputs(), &console)?;
    output::check(&flags.outputs())?;
    let mut stage = label.blame(Stage::new(&scene))?;
    drop(scene);
    flags.snapshots.resume_if_asked(&mut stage, &console)?;
    let picture = flags.drawing.begin(flags.steps, stage.dt());
    let recorder = flags.record.is_some().then(|| stage.world_mut().record());
    let mut run = Run { flags, label, console, stage, picture, recorder, events: Vec::new(), tally: Tally::default() };
    run.play()?;
    run.finish()
}

struct Run {
    flags: Flags,
    label: Label,
    console: Console,
    stage: Stage,
    picture: Option<Picture>,
    recorder: Option<Recorder>,
    /// Since the last frame of JSON.
    events: Vec<DatedEvent>,
    tally: Tally,
}

impl Run {
    fn play(&mut self) -> Result<()> {
        let mut stepper = Stepper::new(&self.flags.machine);
        self.observe(0)?;
        for done in 1..=self.flags.steps {
            // With nobody reading and no file to write, the rest of the run would be for nothing.
            if self.console.is_closed() && self.flags.outputs().is_empty() {
                break;
            }
            self.step(&mut stepper)?;
            self.console.progress(done, self.flags.steps, "steps");
            self.observe(done)?;
        }
        Ok(())
    }

    fn step(&mut self, stepper: &mut Stepper) -> Result<()> {
        let start = Instant::now();
        let outcome = stepper.step(&mut self.stage);
        self.tally.stepping += start.elapsed();
        self.stage.take_warnings().iter().for_each(|warning| self.label.warn(warning, &self.console));
        self.label.blame(outcome)?;
        for event in self.stage.events() {
            *self.tally.events.entry(event.kind()).or_default() += 1;
            if self.flags.json {
                self.events.push(DatedEvent { step: self.stage.steps_done(), event: event.clone() });
            }
        }
        Ok(())
    }

    /// Draws and prints the world if that is due after `done` steps of this run.
    fn observe(&mut self, done: u64) -> Result<()> {
        let Flags { steps, json, every, .. } = self.flags;
        if let Some(picture) = &mut self.picture {
            picture.observe(done, |canvas| self.stage.world().draw(canvas));
        }
        let on_the_beat = NonZeroU64::new(every).is_some_and(|every| done == 0 || self.stage.steps_done() % every == 0);
        if json && (on_the_beat || done == steps) {
            self.console.print_json(&Frame::of(&self.stage, &self.events))?;
            self.events.clear();
        } else if on_the_beat {
            self.console.print(|out| summary::write_line(&Frame::of(&self.stage, &[]), out))?;
        }
        Ok(())
    }

    fn finish(self) -> Result<()> {
        let Self { flags, label, mut console, stage, picture, recorder, tally, .. } = self;
        flags.snapshots.save_if_asked(&stage)?;
        if let Some((output, recorder)) = flags.recording().zip(recorder) {
            output.write(|out| Ok(recorder.write_to(out)?))?;
        }
        if let Some(picture) = picture {
            picture.save(stage.world().gravity(), &mut console)?;
        }
        if flags.json {
            return Ok(());
        }
        console.print(|out| {
            summary::write(&label.0, &Frame::of(&stage, &[]), stage.joints().count(), &tally, out)?;
            flags.outputs().iter().try_for_each(|output| writeln!(out, "\nWrote {}", shown(output.path)))
        })
    }
}
