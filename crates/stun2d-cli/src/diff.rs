//! `stun2d diff`: lists the values that differ between two snapshots.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use stun2d::World;

use crate::console::Console;
use crate::level::shown;
use crate::summary::count;
use crate::whole_file;

#[derive(clap::Args)]
pub struct Options {
    /// A snapshot
    here: PathBuf,
    /// The snapshot to compare it with
    there: PathBuf,
}

pub fn run(Options { here, there }: &Options) -> Result<()> {
    let differences = load(here)?.diff(&load(there)?);
    Console::new().print(|out| differences.iter().try_for_each(|difference| writeln!(out, "{difference}")))?;
    ensure!(differences.is_empty(), "{}", count(differences.len(), "value differs", "values differ"));
    Ok(())
}

fn load(path: &Path) -> Result<World> {
    let bytes = whole_file::read(path).with_context(|| format!("cannot read the snapshot {}", shown(path)))?;
    Ok(World::load(&bytes).with_context(|| shown(path))?.world)
}
