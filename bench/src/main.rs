//! Measures stun2d beside Box2D and Rapier, and prints Markdown tables.
//!
//!     cargo run --release --manifest-path bench/Cargo.toml -- speed
//!
//! Each measurement is a file in `commands/`. It builds scenes with `scenes/`, and sends a [`worker::Job`] to each
//! engine, which runs it in a process of its own through the adapters in `engines/`.

mod chart;
mod commands;
mod engines;
mod heap;
mod scenes;
mod table;
mod timing;
mod worker;

use clap::Parser;

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Times a step of each workload
    Speed(commands::speed::Options),
    /// Times each workload on one thread and on several, and gives its serial share
    Threads(commands::threads::Options),
    /// Measures the arithmetic and the memory traffic that one core can do
    Peak,
    /// Judges the scenes that engines tend to get wrong, and times them at equal accuracy
    Hard(commands::hard::Options),
    /// Times moving surfaces and linked belts, beside the same crates on plain ground
    Belts(commands::Solo),
    /// Times saving, restoring and hashing a world, beside a step
    Rollback,
    /// Times the prediction of a throw among 2,000 awake bodies, beside a step
    Prediction,
    /// Measures time and memory at 1,000, 10,000 and 100,000 bodies
    Scaling,
    /// Times the loading of a 1,000 × 1,000 tile map
    Tiles(commands::tiles::Options),
    /// Times 100,000 rays among 10,000 shapes
    Rays(commands::rays::Options),
    /// Times a slice in a large world, and the carving of a terrain
    Cutting(commands::cutting::Options),
    /// Times 2,000 boxes afloat in waves, beside `tumbler`
    Water(commands::Solo),
    /// Writes the workloads as scene files, for `stun2d run` and `stun2d bench`
    Export(commands::export::Options),
    /// Runs one job from standard input on one engine
    #[command(hide = true)]
    Work { engine: engines::Contender },
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Speed(options) => commands::speed::run(&options),
        Command::Threads(options) => commands::threads::run(&options),
        Command::Peak => commands::peak::run(),
        Command::Hard(options) => commands::hard::run(&options),
        Command::Belts(options) => commands::belts::run(&options),
        Command::Rollback => commands::rollback::run(),
        Command::Prediction => commands::prediction::run(),
        Command::Scaling => commands::scaling::run(),
        Command::Tiles(options) => commands::tiles::run(&options),
        Command::Rays(options) => commands::rays::run(&options),
        Command::Cutting(options) => commands::cutting::run(&options),
        Command::Water(options) => commands::water::run(&options),
        Command::Export(options) => commands::export::run(&options),
        Command::Work { engine } => worker::serve(engine),
    }
}
