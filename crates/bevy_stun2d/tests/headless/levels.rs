//! Levels as assets, and a game whose assets the tests write.

mod entities;
mod files;
mod motion;

use crate::common::*;
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy_asset::{AssetApp, AssetLoadFailedEvent, AssetPlugin, AssetServer, Assets, Handle};
use bevy_derive::{Deref, DerefMut};
use std::sync::mpsc;
use stun2d_scene::Scene;

struct Watcher;

impl AssetWatcher for Watcher {}

/// A game with an assets folder in memory, which it watches.
#[derive(Deref, DerefMut)]
pub struct Studio {
    #[deref]
    game: Game,
    folder: Dir,
    report_change: Box<dyn Fn(AssetSourceEvent)>,
}

impl Studio {
    pub fn with_units(pixels_per_meter: f32) -> Self {
        let mut game = Game::with(PhysicsPlugin::default().with_pixels_per_meter(pixels_per_meter));
        let (folder, (hand_over, channels)) = (Dir::default(), mpsc::channel());
        let root = folder.clone();
        let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }))
            .with_watcher(move |channel| hand_over.send(channel).ok().map(|()| Box::new(Watcher) as _));
        let assets = AssetPlugin { watch_for_changes_override: Some(true), ..AssetPlugin::default() };
        game.app.register_asset_source(AssetSourceId::Default, source).add_plugins((assets, LevelPlugin));
        game.listen::<LevelSpawned>();
        game.listen::<AssetLoadFailedEvent<Level>>();
        let channel = channels.try_recv().unwrap();
        Self { game, folder, report_change: Box::new(move |change| channel.try_send(change).unwrap()) }
    }

    pub fn write(&self, path: &str, text: &str) {
        self.folder.insert_asset_text(path.as_ref(), text);
    }

    /// Saves a file as an editor does while the game runs, and waits for the level to follow.
    fn save(&mut self, path: &str, text: &str) -> Result<(), String> {
        self.write(path, text);
        (self.report_change)(AssetSourceEvent::ModifiedAsset(path.into()));
        self.outcome()
    }

    /// Runs frames with no step, until a level has been spawned or has failed to load.
    fn outcome(&mut self) -> Result<(), String> {
        for _ in 0..10_000 {
            self.frame(0);
            if !self.heard::<LevelSpawned>().is_empty() {
                return Ok(());
            }
            if let Some(failure) = self.heard::<AssetLoadFailedEvent<Level>>().pop() {
                forget_errors_about("Failed to load asset");
                return Err(failure.error.to_string());
            }
            // With Bevy's feature `multi_threaded`, another thread is loading it.
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        panic!("no level has loaded or failed");
    }

    fn load(&mut self, path: &'static str, set: impl Fn(&mut LevelSettings) + Send + Sync + 'static) -> Entity {
        let level = self.world().resource::<AssetServer>().load_builder().with_settings(set).load(path);
        self.spawn(LevelRoot(level))
    }

    #[track_caller]
    pub fn open(&mut self, path: &'static str) -> Entity {
        let root = self.load(path, |_| {});
        self.outcome().unwrap();
        root
    }

    fn add(&mut self, scene: Scene) -> Handle<Level> {
        self.world().resource_mut::<Assets<Level>>().add(Level::new(scene).unwrap())
    }

    /// Spawns a scene with no file.
    #[track_caller]
    fn place(&mut self, scene: Scene, transform: Transform) -> Entity {
        let level = self.add(scene);
        let root = self.spawn((LevelRoot(level), transform));
        self.outcome().unwrap();
        root
    }

    fn all_named(&mut self, name: &str) -> Vec<Entity> {
        let mut names = self.world().query::<(Entity, &Name)>();
        names.iter(self.world()).filter(|it| it.1.as_str() == name).map(|it| it.0).collect()
    }

    #[track_caller]
    pub fn named(&mut self, name: &str) -> Entity {
        let found = self.all_named(name);
        assert_eq!(found.len(), 1, "entities named {name}");
        found[0]
    }
}

fn scene(text: &str) -> Scene {
    Scene::parse(text).unwrap()
}
