//! `--save` and `--resume`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use stun2d_scene::Stage;

use crate::console::Console;
use crate::level::shown;
use crate::whole_file;

/// Bytes: four million bodies in a pile. Reading stops here, in case the file has no end.
const LARGEST_FILE: u64 = 2 << 30;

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
    pub fn resume_if_asked(&self, stage: &mut Stage, console: &Console) -> Result<()> {
        let Some(path) = &self.resume else { return Ok(()) };
        let bytes = read(path).with_context(|| format!("cannot read the snapshot {}", shown(path)))?;
        stage.resume(&bytes).with_context(|| shown(path))?;
        stage.take_warnings().iter().for_each(|warning| console.warn(format_args!("{}: {warning}", shown(path))));
        Ok(())
    }

    pub fn save_if_asked(&self, stage: &Stage) -> Result<()> {
        self.save.iter().try_for_each(|path| whole_file::write(path, |out| Ok(out.write_all(&stage.save())?)))
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    let size = file.metadata()?.len();
    if size <= LARGEST_FILE {
        file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    }
    ensure!(size.max(bytes.len() as u64) <= LARGEST_FILE, "it is over 2 GiB; name a file that --save wrote");
    Ok(bytes)
}
