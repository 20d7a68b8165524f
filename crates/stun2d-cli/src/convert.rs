//! `stun2d convert`: writes any level as a scene file.

use std::path::PathBuf;

use anyhow::Result;

use crate::console::{Console, tell};
use crate::level::{Level, shown};
use crate::output::{self, Kind, Output, stamp};
use crate::summary::count;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    level: Level,
    /// The scene file to write
    #[arg(value_name = "OUT.json", help_heading = None)]
    output: PathBuf,
}

pub fn run(Options { level, output: path }: &Options) -> Result<()> {
    let output = Output { path, kind: Kind::Scene };
    let scene = level.open(&[output], &Console::new())?;
    output::check(&[output])?;
    let bodies = count(scene.bodies.len(), "body", "bodies");
    let shapes = count(scene.bodies.iter().map(|body| body.shapes.len()).sum(), "shape", "shapes");
    let joints = count(scene.joints.len(), "joint", "joints");
    output.write(|out| Ok(out.write_all(stamp::stamped(scene).as_bytes())?))?;
    tell(format_args!("Wrote {}: {bodies}, {shapes}, {joints}.", shown(path)));
    Ok(())
}
