//! Reads levels from the disk or from dropped files, and notices when they change.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use stun2d_scene::{ImportOptions, Scene, Stage, printable};

/// In bytes. A file is read whole, and the window is still meanwhile.
const LARGEST_FILE: u64 = 256 << 20;
/// The endings of what goes with a Tiled map or an LDtk project, and is no level itself.
const COMPANIONS: [&str; 11] = ["tsx", "tsj", "tx", "tj", "tiled-project", "ldtkl", "png", "jpg", "jpeg", "gif", "bmp"];

/// A dropped file. In a browser, its path is only its name.
pub type Dropped = (PathBuf, Content);

/// Where a dropped file's bytes are.
pub enum Content {
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    OnDisk,
    /// What a browser gave, or why it could not.
    #[cfg_attr(not(any(target_arch = "wasm32", test)), expect(dead_code))]
    Read(Result<Vec<u8>, String>),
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
    dropped: BTreeMap<OsString, (Dropped, u64)>,
    inserted: u64,
    /// What was asked for since `forget_reads`, and how it was then.
    reads: BTreeMap<PathBuf, Stamp>,
    /// Those of them that a map asked for: its tilesets, templates and level files.
    parts: Vec<PathBuf>,
    /// How many files had been dropped, if a level was given the list of them.
    listed: Option<usize>,
}

impl Files {
    /// Replaces any earlier file of the same name.
    pub fn insert(&mut self, path: PathBuf, content: Content) {
        self.inserted += 1;
        self.dropped.insert(path.file_name().unwrap_or_default().into(), ((path, content), self.inserted));
    }

    /// Builds the level at `path`, and gives it with its importer's warnings.
    pub fn load(&mut self, path: &Path, options: &ImportOptions) -> Result<(Stage, Vec<String>), String> {
        let name = printable(&path.to_string_lossy()).into_owned();
        let bytes = self.read(path).map_err(|error| format!("{name}: cannot read the file: {error}"))?;
        // A Tiled project, and the maps of a world, are found in the level's folder or else among the dropped files.
        let folder = path.parent().unwrap_or(Path::new(""));
        let options = &if path.exists() {
            options.clone().list_folders(true)
        } else {
            self.listed = Some(self.dropped.len());
            options.clone().known_files(self.dropped.keys().map(|name| folder.join(name)))
        };
        let read_part = |part: &Path| {
            self.parts.push(part.into());
            self.read(part)
        };
        let scene = Scene::parse_with(bytes, path, options, read_part).map_err(|error| error.to_string())?;
        let stage = Stage::new(&scene).map_err(|error| format!("{name}: {error}"))?;
        if stage.dt() == 0.0 {
            return Err(format!("{name}: world.dt: is 0, so no time can pass; give the seconds of a step"));
        }
        Ok((stage, scene.warnings))
    }

    pub fn forget_reads(&mut self) {
        self.reads.clear();
        self.parts.clear();
        self.listed = None;
    }

    /// Whether a file is worth trying as a level. Its ending alone cannot tell, since a tileset may be JSON too.
    pub fn may_be_a_level(&self, path: &Path) -> bool {
        let is_companion = path.extension().is_some_and(|it| COMPANIONS.iter().any(|end| it.eq_ignore_ascii_case(end)));
        !is_companion && self.parts.iter().all(|part| part.file_name() != path.file_name())
    }

    /// Whether any file that was read, or was missed, has changed since.
    pub fn have_changed(&self) -> bool {
        self.listed.is_some_and(|count| count != self.dropped.len())
            || self.reads.iter().any(|(path, stamp)| self.stamp(path) != *stamp)
    }

    fn stand_in(&self, path: &Path) -> Option<&(Dropped, u64)> {
        self.dropped.get(path.file_name()?).filter(|_| !path.exists())
    }

    fn stamp(&self, path: &Path) -> Stamp {
        let path = match self.stand_in(path) {
            Some(&((_, Content::Read(_)), serial)) => return Stamp::Read { serial },
            Some(((path, Content::OnDisk), _)) => path,
            None => path,
        };
        path.metadata()
            .map_or(Stamp::Missing, |file| Stamp::OnDisk { modified: file.modified().ok(), size: file.len() })
    }

    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.reads.insert(path.into(), self.stamp(path));
        match self.stand_in(path) {
            Some(((_, Content::Read(bytes)), _)) => bytes.clone().map_err(io::Error::other),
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
