//! Writes the workloads as scene files.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use stun2d_scene::Scene;

use crate::scenes::workloads::Selection;

#[derive(clap::Args)]
pub struct Options {
    /// Where to write NAME.json
    folder: PathBuf,
    #[command(flatten)]
    workloads: Selection,
}

pub fn run(Options { folder, workloads }: &Options) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for workload in workloads.chosen() {
        let path = folder.join(workload.name).with_extension("json");
        let text = Scene::parse((workload.build)().to_string())?.to_json();
        std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        writeln!(stdout(), "{} --steps {}", path.display(), workload.steps)?;
    }
    Ok(())
}
