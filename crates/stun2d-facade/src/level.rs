//! Imports and exports levels. No [`Call`](crate::Call) leads here, so a program can be linked without the importers.

use std::io;
use std::path::Path;

use serde::Deserialize;
use stun2d_scene::{Example, ImportOptions, Scene};

use crate::world::DEFAULT_DT;
use crate::{Error, Result, World};

/// A scene, from a scene file, a Tiled map, an LDtk project, a R.U.B.E. export or a world.
#[derive(Clone, Debug)]
pub struct Level(pub Scene);

/// `options` is JSON with the optional keys `pixels_per_meter`, `layers` and `known_files`.
fn import_options(options: Option<&str>) -> Result<ImportOptions> {
    #[derive(Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Keys {
        pixels_per_meter: Option<f32>,
        layers: Vec<String>,
        known_files: Vec<String>,
    }

    let keys: Keys =
        serde_json::from_str(options.unwrap_or("{}")).map_err(|error| Error::invalid(error).at("options"))?;
    let mut options = ImportOptions::default().known_files(keys.known_files);
    (options.pixels_per_meter, options.layers) = (keys.pixels_per_meter, keys.layers);
    Ok(options)
}

impl Level {
    /// Opens a file, and those that it refers to. `options` is JSON with the optional keys `pixels_per_meter`, `layers`
    /// and `known_files`.
    pub fn open(path: &Path, options: Option<&str>) -> Result<Self> {
        Ok(Self(Scene::open(path, &import_options(options)?)?))
    }

    /// Does what [`open`](Self::open) does, with the file's bytes at hand and a function that reads the other files.
    pub fn parse(
        bytes: &[u8],
        path: &Path,
        options: Option<&str>,
        read_file: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        Ok(Self(Scene::parse_with(bytes, path, &import_options(options)?, read_file)?))
    }

    /// The scene that is built in under this name.
    pub fn example(name: &str) -> Result<Self> {
        Ok(Self(Example::named(name)?.scene()))
    }

    /// The name and the summary of each scene that is built in.
    pub fn examples() -> impl Iterator<Item = (&'static str, &'static str)> {
        Example::all().iter().map(|example| (example.name(), example.summary()))
    }

    /// A world as it is now, with its `dt` and the names that it has.
    pub fn from_world(world: &World) -> Self {
        let mut scene = world.stage().map_or_else(|| Scene::from_world(world.engine()), Scene::from_stage);
        scene.world.dt = Some(world.dt()).filter(|&dt| dt != DEFAULT_DT);
        Self(scene)
    }

    /// The text of a scene file.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// What the import or the export could not carry over.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// Builds the level's world. Its warnings become the world's.
    pub fn into_world(self) -> Result<World> {
        World::staged(self.0)
    }
}
