//! Reads a file whole, and writes a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use tempfile::NamedTempFile;

/// Bytes: a snapshot of four million bodies in a pile. Reading stops here, in case the file has no end.
const LARGEST_FILE: u64 = 2 << 30;

/// Reads a snapshot or a recording.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let (file, mut bytes) = (fs::File::open(path)?, Vec::new());
    let size = file.metadata()?.len();
    if size <= LARGEST_FILE {
        file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    }
    ensure!(size.max(bytes.len() as u64) <= LARGEST_FILE, "it is over 2 GiB; name a file that stun2d wrote");
    Ok(bytes)
}

/// Fails now if `target` could not be written later.
pub fn check(target: &Path) -> Result<()> {
    Ok(draft_for(target).map(drop)?)
}

/// Lets `fill` write the contents, which take the place of any old file only once they are complete.
///
/// `fill` may take minutes, as for a GIF. So it writes to a file with no name, which the system removes if the program
/// is interrupted. The draft that has a name exists only while that file is copied.
pub fn write(target: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut contents = tempfile::tempfile_in(folder_of(target))?;
    fill_file(&contents, fill)?;
    contents.rewind()?;
    let mut draft = draft_for(target)?;
    io::copy(&mut contents, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(target).map_err(|failed| failed.error)?;
    Ok(())
}

pub fn fill_file(file: &fs::File, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(file);
    fill(&mut out)?;
    Ok(out.flush()?)
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    let old = fs::metadata(target).ok();
    if old.as_ref().is_some_and(fs::Metadata::is_dir) {
        return Err(io::Error::other("it is a folder; name a file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let draft =
        tempfile::Builder::new().prefix(".stun2d-").make_in(folder_of(target), |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::{Kind, Output};

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.json");
        fs::write(&path, "stun2d\r\nold").unwrap();
        let failed = Output { path: &path, kind: Kind::Snapshot }.write(|out| {
            out.write_all(&[b'x'; 100_000])?;
            assert_eq!(fs::read_dir(folder.path())?.count(), 1, "an interruption now would leave a draft");
            anyhow::bail!("the disk is full")
        });
        assert!(format!("{:#}", failed.unwrap_err()).ends_with("level.json: the disk is full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "stun2d\r\nold");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
