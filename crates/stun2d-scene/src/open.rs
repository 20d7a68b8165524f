//! Opens a level of any known format, and writes scene files.

use std::path::Path;

use serde::Deserialize;

use crate::json::{self, Scanner, UnknownKeys};
use crate::model::VERSION;
use crate::{Error, Scene, check, text};

/// How to import a Tiled map. Other formats need no options.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImportOptions {
    /// How many of the map's pixels make a metre. By default, the width of one tile.
    pub pixels_per_meter: Option<f32>,
    /// The names of layers on which everything is solid.
    pub layers: Vec<String>,
}

impl Scene {
    /// Reads a scene from the contents of a file.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, Error> {
        let text = text::decode(bytes.as_ref())?;
        if Scanner::new(&text, 0).peek().is_none() {
            return Err(Error::new("the file is empty"));
        }
        read_scene(&text)
    }

    /// Reads a scene from a file.
    pub fn open(path: impl AsRef<Path>, _options: &ImportOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        std::fs::read(path).map_err(Error::new).and_then(Self::parse).map_err(|error| error.in_file(path))
    }

    /// The text of a scene file that reads back to the same bits. Keys that have their default value are left out.
    pub fn to_json(&self) -> String {
        json::write(self)
    }
}

fn read_scene(text: &str) -> Result<Scene, Error> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }

    // A newer file may well have keys that this release lacks, and then its version is the thing to report.
    let scene = json::read::<Scene>(text, 0, UnknownKeys::Refuse).or_else(|error| {
        json::read(text, 0, UnknownKeys::Ignore).map_or(Ok(()), |Header { version }| check_version(version))?;
        Err(error)
    })?;
    check_version(scene.version)?;
    check::check(&scene)?;
    Ok(scene)
}

fn check_version(version: u32) -> Result<(), Error> {
    let cause = match version {
        1..=VERSION => return Ok(()),
        0 => "there is no version 0; the first is 1".to_owned(),
        _ => {
            format!("the file is of version {version}, newer than the {VERSION} that this release reads; update stun2d")
        }
    };
    Err(Error::new(cause).under("version"))
}
