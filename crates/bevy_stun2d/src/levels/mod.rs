//! Level files as assets, and their entities.
//!
//! The loader builds a file into a prefab of the engine, so that a file which loads can also be spawned. To spawn it,
//! the prefab is placed in a scratch world that has the game's units, and each thing there is read back as components.
//! So the engine does every conversion, just as it does for a game without Bevy.

mod components;
mod files;
mod level;
mod liquids;
mod loader;
mod settings;
mod spawn;

pub use components::{LevelMarker, LevelPart, LevelProperties, LevelRoot, LevelSpawned};
pub use level::Level;
pub use loader::LevelSettings;
pub(crate) use settings::visit_kept_bounds;
pub use stun2d_scene;

use crate::components::register;
use crate::{Physics, PhysicsSnapshot};
use bevy_app::prelude::*;
use bevy_asset::{AssetApp, AssetServer, Assets};
use bevy_ecs::prelude::*;
use std::sync::Arc;

/// Loads scene files, Tiled maps and worlds, LDtk projects and R.U.B.E. exports as [`Level`]s, and spawns each
/// [`LevelRoot`]. It needs the feature `levels`. Add it after Bevy's `AssetPlugin` and the
/// [`PhysicsPlugin`](crate::PhysicsPlugin).
///
/// The manual has [a page on levels](crate::manual::levels).
#[derive(Clone, Debug, Default)]
pub struct LevelPlugin;

impl Plugin for LevelPlugin {
    fn build(&self, app: &mut App) {
        if !app.world().contains_resource::<AssetServer>() || !app.world().contains_resource::<Physics>() {
            return log::error!("no level will load; add the LevelPlugin after the AssetPlugin and the PhysicsPlugin");
        }
        register::<LevelPart>(app);
        register::<LevelProperties>(app);
        register::<LevelMarker>(app);
        PhysicsSnapshot::include::<Name>(app);
        app.init_asset::<Level>()
            .init_asset_loader::<loader::LevelLoader>()
            .register_type::<LevelRoot>()
            .add_message::<LevelSpawned>()
            .add_observer(clear_former_root)
            .add_systems(SpawnScene, spawn_due_levels);
    }
}

/// On a root: the version of its level that was last tried. A reload gives the asset a new one.
#[derive(Component)]
struct Tried(Arc<level::Contents>);

fn spawn_due_levels(
    mut commands: Commands,
    levels: Res<Assets<Level>>,
    roots: Query<(Entity, Ref<LevelRoot>, Option<&Tried>)>,
) {
    for (entity, root, tried) in &roots {
        let Some(Level(contents)) = levels.get(&root.0) else { continue };
        if root.is_changed() || tried.is_none_or(|tried| !Arc::ptr_eq(&tried.0, contents)) {
            let contents = Arc::clone(contents);
            commands.entity(entity).try_insert(Tried(contents.clone()));
            commands.queue(move |world: &mut World| replace(world, entity, &contents));
        }
    }
}

/// Puts a level in place of what is under `root`. If the engine refuses to place it there, nothing changes.
fn replace(world: &mut World, root: Entity, contents: &level::Contents) {
    // An observer of an earlier level may have despawned it.
    if world.get::<LevelRoot>(root).is_none() {
        return;
    }
    let Some(placed) = spawn::Placed::new(world, root, contents) else { return };
    despawn_parts(world, root);
    settings::apply(world, root, placed.settings());
    placed.spawn(world, root);
    if world.get_entity(root).is_ok() {
        world.write_message(LevelSpawned { root });
        world.trigger(LevelSpawned { root });
    }
}

fn despawn_parts(world: &mut World, root: Entity) {
    let children = world.get::<Children>(root).map(|children| children.to_vec()).unwrap_or_default();
    // A parent looks for a lost child from the end of its list.
    for child in children.into_iter().rev() {
        if world.get::<LevelPart>(child).is_some() {
            world.despawn(child);
        }
    }
}

fn clear_former_root(removed: On<Remove, LevelRoot>, mut commands: Commands) {
    let root = removed.entity;
    commands.entity(root).try_remove::<(Tried, LevelProperties)>();
    commands.queue(move |world: &mut World| {
        despawn_parts(world, root);
        settings::apply(world, root, settings::WorldSettings::default());
    });
}
