//! `--save` and `--resume`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use stun2d_scene::Stage;

use crate::console::Console;
use crate::level::shown;
use crate::output::{Kind, Output};
use crate::whole_file;

#[derive(clap::Args)]
pub struct Snapshots {
    /// Save the world at the end
    #[arg(long, value_name = "SNAPSHOT")]
    pub save: Option<PathBuf>,
    /// Go on from a saved world, with the scene's remaining actions
    #[arg(long, value_name = "SNAPSHOT")]
    pub resume: Option<PathBuf>,
}

impl Snapshots {
    pub fn output(&self) -> Option<Output<'_>> {
        self.save.as_deref().map(|path| Output { path, kind: Kind::Snapshot })
    }

    pub fn resume_if_asked(&self, stage: &mut Stage, console: &Console) -> Result<()> {
        let Some(path) = &self.resume else { return Ok(()) };
        let bytes = whole_file::read(path).with_context(|| format!("cannot read the snapshot {}", shown(path)))?;
        stage.resume(&bytes).with_context(|| shown(path))?;
        stage.take_warnings().iter().for_each(|warning| console.warn(format_args!("{}: {warning}", shown(path))));
        Ok(())
    }

    pub fn save_if_asked(&self, stage: &Stage) -> Result<()> {
        self.output().map_or(Ok(()), |output| output.write(|out| Ok(out.write_all(&stage.save())?)))
    }
}
