//! Reads a file whole, and writes a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::level::shown;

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

/// Fails if writing `output` would destroy `input`, which the message calls `role`.
pub fn protect(input: &Path, role: &str, output: &Path) -> Result<()> {
    let is_same = output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output));
    ensure!(!is_same, "{} is {role} itself; give another name for the output", shown(output));
    Ok(())
}

/// Fails now if `path` could not be written later, so that a long run is not wasted.
pub fn check(path: &Path) -> Result<()> {
    let attempt = || if is_stream(path) { Ok(()) } else { draft_for(&target(path)).map(drop) };
    attempt().with_context(|| failure(path))
}

/// Lets `fill` write a draft beside `path`, which takes the place of any old file only once it is complete.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || -> Result<()> {
        if is_stream(path) {
            return fill_file(&fs::OpenOptions::new().write(true).open(path)?, fill);
        }
        let target = target(path);
        let draft = draft_for(&target)?;
        fill_file(draft.as_file(), fill)?;
        draft.as_file().sync_all()?;
        draft.persist(target).map_err(|failed| failed.error)?;
        Ok(())
    };
    attempt().with_context(|| failure(path))
}

fn fill_file(file: &fs::File, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(file);
    fill(&mut out)?;
    Ok(out.flush()?)
}

/// A pipe or a device is written to, never replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// A link stays, and the file that it leads to is replaced.
fn target(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    let old = fs::metadata(target).ok();
    if old.as_ref().is_some_and(fs::Metadata::is_dir) {
        return Err(io::Error::other("it is a folder; name a file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::other("its folder does not exist"));
    }
    let draft = tempfile::Builder::new().prefix(".stun2d-").make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}

fn failure(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.json");
        fs::write(&path, "old").unwrap();
        let failed = write(&path, |out| {
            out.write_all(&[b'x'; 100_000])?;
            anyhow::bail!("the disk is full")
        });
        assert!(format!("{:#}", failed.unwrap_err()).ends_with("level.json: the disk is full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
