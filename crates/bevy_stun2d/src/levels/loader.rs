//! The asset loader, and its settings.

use super::Level;
use super::files::{self, Files};
use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, AssetServer, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use stun2d_scene::{ImportOptions, Scene};

/// How a [`Level`] is loaded. Give it to the asset server's `load_builder`, or write it in the file's `.meta` file.
///
/// ```
/// # use bevy_asset::prelude::*;
/// # use bevy_ecs::prelude::*;
/// # use bevy_stun2d::prelude::*;
/// fn load_cave(mut commands: Commands, assets: Res<AssetServer>) {
///     let solid_walls = |settings: &mut LevelSettings| settings.layers.push("Walls".to_owned());
///     commands.spawn(LevelRoot(assets.load_builder().with_settings(solid_walls).load("cave.tmx")));
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LevelSettings {
    /// How many pixels of a Tiled map or an LDtk project make a metre. By default, the width of one tile.
    pub pixels_per_meter: Option<f32>,
    /// The names of the layers of a map on which everything is solid.
    pub layers: Vec<String>,
    /// The asset paths of a Tiled project, and of the maps that match the patterns of a Tiled world. Give them where
    /// folders cannot be listed, as on the web. By default the folders are listed.
    pub known_files: Vec<PathBuf>,
    /// Whether the gravity, air, bounds and solver settings that the file gives apply to the game; by default they do.
    pub world_settings: bool,
}

impl Default for LevelSettings {
    fn default() -> Self {
        Self { pixels_per_meter: None, layers: Vec::new(), known_files: Vec::new(), world_settings: true }
    }
}

#[derive(TypePath)]
pub(super) struct LevelLoader {
    /// To list folders with. The server owns its loaders, so a strong reference would keep it alive for ever.
    server: Weak<AssetServer>,
}

/// Keeps the loader's reference to the server alive.
#[derive(Resource)]
struct LoaderServer(Arc<AssetServer>);

impl FromWorld for LevelLoader {
    fn from_world(world: &mut World) -> Self {
        let server = world.resource::<AssetServer>().clone();
        Self { server: Arc::downgrade(&world.get_resource_or_insert_with(|| LoaderServer(server.into())).0) }
    }
}

impl AssetLoader for LevelLoader {
    type Asset = Level;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Level> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let path = context.path().clone();

        let mut options = ImportOptions::default().known_files(&settings.known_files);
        options.pixels_per_meter = settings.pixels_per_meter;
        options.layers.clone_from(&settings.layers);
        if let Some(server) = self.server.upgrade().filter(|_| options.known_files.is_empty()) {
            options.known_files = files::around(&server, &path).await;
        }

        // The importers cannot wait for a file, so they run again when the files that they asked for are here.
        let mut files = Files::default();
        let mut scene = loop {
            let scene = Scene::parse_with(&bytes, path.path(), &options, |path| files.read(path));
            if !files.fetch_lacking(context).await {
                break scene?;
            }
        };
        if !settings.world_settings {
            scene.world = stun2d::Settings::new().units_per_meter(scene.world.units_per_meter).into();
        }
        let level = Level::new(scene)?;
        level.warnings().iter().for_each(|warning| log::warn!("{path}: {warning}"));
        Ok(level)
    }

    /// A file with any other extension loads too, when a `Handle<Level>` is asked for.
    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "world", "ldtk", "stun2d.json"]
    }
}
