//! Measures stun2d beside Box2D and Rapier, and prints Markdown tables.
//!
//!     cargo run --release --manifest-path bench/Cargo.toml -- speed
//!
//! Each measurement is a file in `commands/`. It builds scenes with `scenes/`, and sends a [`worker::Job`] to each
//! engine, which runs it in a process of its own through the adapters in `engines/`.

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
    /// Writes the workloads as scene files, for `stun2d run` and `stun2d bench`
    Export(commands::export::Options),
    /// Runs one job from standard input on one engine
    #[command(hide = true)]
    Work { engine: engines::Contender },
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Speed(options) => commands::speed::run(&options),
        Command::Export(options) => commands::export::run(&options),
        Command::Work { engine } => worker::serve(engine),
    }
}
