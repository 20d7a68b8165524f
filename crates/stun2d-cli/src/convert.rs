//! `stun2d convert`: writes any level as a scene file.

use std::path::PathBuf;

use anyhow::Result;

use crate::console::{Console, tell};
use crate::level::{Level, shown};
use crate::summary::count;
use crate::whole_file;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    level: Level,
    /// The scene file to write
    #[arg(value_name = "OUT.json", help_heading = None)]
    output: PathBuf,
}

pub fn run(Options { level, output }: &Options) -> Result<()> {
    level.protect_from(output)?;
    let scene = level.open(&Console::new())?;
    whole_file::write(output, |out| Ok(out.write_all(scene.to_json().as_bytes())?))?;
    let bodies = count(scene.bodies.len(), "body", "bodies");
    let shapes = count(scene.bodies.iter().map(|body| body.shapes.len()).sum(), "shape", "shapes");
    tell(format_args!(
        "Wrote {}: {bodies}, {shapes}, {}.",
        shown(output),
        count(scene.joints.len(), "joint", "joints")
    ));
    Ok(())
}
