//! The components of a level's entities, and the event that announces them.

use super::Level;
use bevy_asset::Handle;
use bevy_camera::visibility::Visibility;
use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use serde::{Deserialize, Serialize};
use stun2d_scene::model::{Properties, Property};

/// Spawns a [`Level`] as its entity's children, once it has loaded, and anew whenever it reloads.
///
/// Change it, or insert it again, to restart the level. Remove it, or despawn its entity, to remove the level.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[require(Transform, Visibility)]
pub struct LevelRoot(pub Handle<Level>);

/// On each entity that a level has spawned, and on its pieces. A reload despawns the root's children that have this,
/// and leaves those that the game has added.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[require(Transform, Visibility)]
pub struct LevelPart;

/// The custom properties that the file gives to an entity, or on a [`LevelRoot`] to the whole level.
///
/// Every body, shape, joint, cord, track, region, liquid, marker and instance has this, even if it is empty. It is
/// inserted when all the level's entities have their other components, so observe `Add` of it to give them the game's
/// own. Such an observer also runs for each piece of a cut, and for an entity that a rollback spawns again.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize, no_auto_register)]
#[non_exhaustive]
pub struct LevelProperties {
    /// The values, by name. Numbers and points are as the file has them, and not in the game's units.
    #[deref]
    pub values: Properties,
    /// The `tag` of a thing in a scene file; 0 if it has none.
    pub tag: u64,
}

impl LevelProperties {
    /// The property `class`: an object's class in Tiled, or an entity's identifier in LDtk.
    pub fn class(&self) -> Option<&str> {
        self.text("class")
    }

    /// A property, if it is there and is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name).and_then(Property::as_str)
    }

    /// A property, if it is there and is a number.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.get(name).and_then(Property::as_f64)
    }

    /// Whether a property is there and is true.
    pub fn flag(&self, name: &str) -> bool {
        self.get(name).and_then(Property::as_bool) == Some(true)
    }
}

/// A place in a level that matters only to the game, such as a spawn point or a patrol route.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[require(Transform)]
#[non_exhaustive]
pub struct LevelMarker {
    /// Its outline or its path, in its entity's frame and in the game's units. A point has none.
    pub points: Vec<Vec2>,
}

/// A level's entities have been spawned, for the first time or anew. They join the engine in the next step.
///
/// It is sent as a message, and triggered for the observers of the root.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelSpawned {
    /// The [`LevelRoot`].
    #[event_target]
    pub root: Entity,
}
