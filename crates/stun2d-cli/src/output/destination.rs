//! Finds what a path leads to: a file to replace, or a stream to add to.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// The most links that are followed in a row, as in Linux. More are taken for a loop.
const MOST_LINKS: usize = 40;

pub enum Destination {
    /// A path with no link in it. The file need not exist.
    File(PathBuf),
    Stream(Stream),
}

pub enum Stream {
    /// A pipe, a device, or a file that the shell opened, such as `/dev/fd/3`.
    Named(PathBuf),
    /// Standard output or standard error. Opening its file again would write over what else is printed.
    #[cfg(unix)]
    Standard(File),
}

impl Stream {
    pub fn open(self) -> io::Result<File> {
        match self {
            Self::Named(path) => File::options().append(true).open(path),
            #[cfg(unix)]
            Self::Standard(file) => Ok(file),
        }
    }
}

impl Destination {
    pub fn of(path: &Path) -> io::Result<Self> {
        #[cfg(unix)]
        if let Some(file) = standard_stream_at(path) {
            return Ok(Self::Stream(Stream::Standard(file)));
        }
        let stream = || Ok(Self::Stream(Stream::Named(path.to_owned())));
        if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return stream();
        }
        // `canonicalize` cannot follow a link to a file that is still to be made.
        let mut target = path.to_owned();
        for _ in 0..MOST_LINKS {
            let parent = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let folder = parent.canonicalize().map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
                _ => error,
            })?;
            if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
                return stream();
            }
            let Ok(link) = fs::read_link(&target) else {
                let ends_as_folder = target.to_string_lossy().ends_with(std::path::is_separator);
                let name = target.file_name().filter(|_| !ends_as_folder);
                let name = name.ok_or_else(|| io::Error::other("it is a folder; name a file"))?;
                return Ok(Self::File(target.canonicalize().unwrap_or_else(|_| folder.join(name))));
            };
            target = folder.join(link);
        }
        Err(io::Error::other("its links form a loop"))
    }
}

/// Whether two paths lead to one regular file, or would if it were made.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(first), Ok(second)) = (fs::metadata(first), fs::metadata(second)) {
        return first.is_file() && is_same_inode(&first, &second);
    }
    matches!([first, second].map(Destination::of), [Ok(Destination::File(a)), Ok(Destination::File(b))] if a == b)
}

#[cfg(unix)]
fn standard_stream_at(path: &Path) -> Option<File> {
    use std::os::fd::AsFd;

    let found = fs::metadata(path).ok()?;
    let streams = [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    let mut files = streams.into_iter().flatten().map(File::from);
    files.find(|file| file.metadata().is_ok_and(|open| is_same_inode(&open, &found)))
}

#[cfg(unix)]
fn is_same_inode(first: &fs::Metadata, second: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;

    first.dev() == second.dev() && first.ino() == second.ino()
}
