//! Reads a level's files from the disk or from what was dropped, and notices when they change.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use stun2d_scene::{ImportOptions, Scene, printable};

/// In bytes. A file is read whole, and the window is still meanwhile.
pub const LARGEST_FILE: u64 = 256 << 20;
/// The most files and folders that one drop may hold.
pub const MOST_FILES: usize = 10_000;
/// The endings of levels. Those that gather others come first.
const LEVELS: [&str; 6] = ["world", "ldtk", "tmx", "tmj", "json", "xml"];
/// The endings of what goes with a Tiled map or an LDtk project, and is no level itself.
const COMPANIONS: [&str; 6] = ["tsx", "tsj", "tx", "tj", "ldtkl", PROJECT];
const PROJECT: &str = "tiled-project";
const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "bmp", "webp", "svg"];

/// A dropped file. In a browser, its path starts at the file or the folder that was dropped.
pub type Dropped = (PathBuf, Content);

/// Where a dropped file's bytes are.
pub enum Content {
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    OnDisk,
    /// What a browser gave, or why it could not. `source` is the page's number for the file.
    #[cfg_attr(not(any(target_arch = "wasm32", test)), expect(dead_code))]
    Read { source: u32, bytes: Result<Vec<u8>, String> },
}

fn ending_among(path: &Path, endings: &[&str]) -> Option<usize> {
    endings.iter().position(|ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending)))
}

/// Whether a file in a dropped folder is of any use.
pub fn is_read_from_folders(path: &Path) -> bool {
    ending_among(path, &LEVELS).or(ending_among(path, &COMPANIONS)).is_some()
}

pub fn is_picture(path: &Path) -> bool {
    ending_among(path, &PICTURES).is_some()
}

/// How early to try a file as a level, if at all. Its ending alone cannot tell, since a tileset may be JSON too.
pub fn rank_as_level(path: &Path) -> Option<usize> {
    let is_none = is_picture(path) || ending_among(path, &COMPANIONS).is_some();
    (!is_none).then(|| ending_among(path, &LEVELS).unwrap_or(LEVELS.len()))
}

/// Differs whenever a file's content may.
#[derive(PartialEq)]
enum Stamp {
    Missing,
    OnDisk { modified: Option<SystemTime>, size: u64 },
    Read { serial: u64 },
}

/// The disk, and the dropped files, which stand in by name for any that is not where a map says.
#[derive(Default)]
pub struct Files {
    /// Each with a serial number.
    dropped: Vec<(Dropped, u64)>,
    serial: u64,
    /// What was asked for since `forget_reads`, and how it was then.
    reads: BTreeMap<PathBuf, Stamp>,
    /// Those of them that a map asked for: its tilesets, templates and level files.
    parts: Vec<PathBuf>,
}

impl Files {
    /// They replace any earlier files of the same names.
    pub fn insert(&mut self, files: Vec<Dropped>) {
        self.serial += 1;
        self.dropped.retain(|((old, _), _)| files.iter().all(|(new, _)| new.file_name() != old.file_name()));
        self.dropped.extend(files.into_iter().map(|file| (file, self.serial)));
    }

    /// The page's numbers for the files that were read.
    #[cfg(any(target_arch = "wasm32", test))]
    pub fn sources(&self) -> impl Iterator<Item = u32> {
        self.reads.keys().filter_map(|path| match self.stand_in(path)?.0.1 {
            Content::Read { source, .. } => Some(source),
            Content::OnDisk => None,
        })
    }

    /// Takes the new content of a file that the page has seen change.
    #[cfg(any(target_arch = "wasm32", test))]
    pub fn renew(&mut self, changed: u32, new_bytes: &Result<Vec<u8>, String>) {
        self.serial += 1;
        for ((_, content), serial) in &mut self.dropped {
            if let Content::Read { source, bytes } = content
                && *source == changed
            {
                bytes.clone_from(new_bytes);
                *serial = self.serial;
            }
        }
    }

    pub fn load(&mut self, path: &Path, options: &ImportOptions) -> Result<Scene, String> {
        let name = printable(&path.to_string_lossy()).into_owned();
        let bytes = self.read(path).map_err(|error| format!("{name}: cannot read the file: {error}"))?;
        // A Tiled project, and the maps of a world, are found in the level's folder or else among the dropped files.
        let beside_level =
            |file: &PathBuf| if file.iter().count() == 1 { path.with_file_name(file) } else { file.clone() };
        let options = &if path.exists() {
            options.clone().list_folders(true)
        } else {
            options.clone().known_files(self.dropped.iter().map(|((file, _), _)| beside_level(file)))
        };
        let read_part = |part: &Path| {
            self.parts.push(part.into());
            self.read(part)
        };
        Scene::parse_with(bytes, path, options, read_part).map_err(|error| error.to_string())
    }

    pub fn forget_reads(&mut self) {
        self.reads.clear();
        self.parts.clear();
    }

    /// Whether the level has asked for a file of this name, or may do so once it sees the file.
    pub fn wants(&self, path: &Path) -> bool {
        ending_among(path, &[PROJECT]).is_some() || self.parts.iter().any(|part| part.file_name() == path.file_name())
    }

    /// Whether any file that was read, or was missed, has changed since.
    pub fn have_changed(&self) -> bool {
        self.reads.iter().any(|(path, stamp)| self.stamp(path) != *stamp)
    }

    /// Of the dropped files with this name, the one whose folders are most like those in the path.
    fn stand_in(&self, path: &Path) -> Option<&(Dropped, u64)> {
        let mut wanted = PathBuf::new();
        for part in path.components() {
            if part == Component::ParentDir { _ = wanted.pop() } else { wanted.push(part) }
        }
        let likeness = |file: &Path| file.iter().rev().zip(wanted.iter().rev()).take_while(|(a, b)| a == b).count();
        let namesakes = self.dropped.iter().filter(|((file, _), _)| file.file_name() == path.file_name());
        namesakes.max_by_key(|((file, _), _)| (*file == wanted, likeness(file))).filter(|_| !path.exists())
    }

    fn stamp(&self, path: &Path) -> Stamp {
        let path = match self.stand_in(path) {
            Some(&((_, Content::Read { .. }), serial)) => return Stamp::Read { serial },
            Some(((path, Content::OnDisk), _)) => path,
            None => path,
        };
        path.metadata()
            .map_or(Stamp::Missing, |file| Stamp::OnDisk { modified: file.modified().ok(), size: file.len() })
    }

    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.reads.insert(path.into(), self.stamp(path));
        match self.stand_in(path) {
            Some(((_, Content::Read { bytes, .. }), _)) => bytes.clone().map_err(io::Error::other),
            Some(((path, Content::OnDisk), _)) => read_from_disk(path),
            None if path.exists() => read_from_disk(path),
            None => Err(io::Error::new(io::ErrorKind::NotFound, "it is missing; drop it here")),
        }
    }
}

fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    match path.metadata()? {
        file if !file.is_file() => Err(io::Error::other("it is not a regular file")),
        file if file.len() > LARGEST_FILE => Err(io::Error::other(format!("it is over {} MB", LARGEST_FILE >> 20))),
        _ => fs::read(path),
    }
}
