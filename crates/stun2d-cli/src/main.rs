//! The `stun2d` program: runs, times, draws and converts physics scenes.

#![forbid(unsafe_code)]

mod bench;
mod console;
mod convert;
mod demo;
mod diff;
mod frame;
mod level;
mod output;
mod picture;
mod replay;
mod run;
mod safe_json;
mod snapshot;
mod stepper;
mod summary;
mod whole_file;

use std::process::ExitCode;

use clap::Parser;

/// Runs, times, draws and converts 2D physics scenes.
#[derive(Parser)]
#[command(
    name = "stun2d",
    version,
    after_help = "Examples:\n  stun2d demo harbour --picture harbour.png\n  stun2d run scene.json --steps 300 --picture scene.gif"
)]
enum Command {
    /// Step a scene, and say or draw what happened
    Run(run::Options),
    /// List the example scenes, or run one
    Demo(demo::Options),
    /// Time each step of a scene
    Bench(bench::Options),
    /// Write a Tiled map, an LDtk project or a R.U.B.E. export as a scene file
    Convert(convert::Options),
    /// Play a recording, and find the first step that differs
    Replay(replay::Options),
    /// List the values that differ between two snapshots
    Diff(diff::Options),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(options) => run::run(options),
        Command::Demo(options) => demo::run(options),
        Command::Bench(options) => bench::run(&options),
        Command::Convert(options) => convert::run(&options),
        Command::Replay(options) => replay::run(&options),
        Command::Diff(options) => diff::run(&options),
    };
    if let Err(error) = outcome {
        console::tell(format_args!("error: {error:#}"));
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
