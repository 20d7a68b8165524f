//! The contents of a scene file, as plain data.
//!
//! Units are metres, kilograms, seconds and radians; y is up and angles are counter-clockwise. Sizes are full sizes.
//!
//! The engine's own definitions, such as [`stun2d::Body`], hold all that is physical. The types here wrap them, and add
//! what the engine does not know: names and custom properties. Each wrapper is made `from` its definition, and
//! dereferences to it, so `body.position` is the definition's field.
//!
//! Later releases may add keys, so these types have no literals: read them from text, take them from a world with
//! [`Scene::from_world`], or start from a definition, and then change their fields.
//!
//! [`Scene::parse`] and [`Scene::to_json`] read and write the scene format. `serde_json` reads and writes it too, but
//! it takes only strict JSON with keys in lower case, and does not make the checks that `parse` makes.

mod action;
mod body;
mod changes;
mod control;
mod cord;
mod defaults;
pub(crate) mod finite;
mod fluid;
mod joint;
mod liquid;
mod marker;
mod prefab;
mod property;
mod soft_body;
mod world;

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

pub use action::{Action, Command};
pub use body::{Body, Shape};
pub use control::{Button, Camera, Control, Key};
pub use cord::Cord;
pub use fluid::{Field, Water, WaterChanges};
pub use joint::{Joint, Track};
pub use liquid::{Liquid, LiquidChanges};
pub use marker::Marker;
pub use prefab::{Instance, Prefab};
pub use property::{Properties, Property};
pub use soft_body::SoftBody;
pub use world::World;

pub(crate) use defaults::is_default;

/// A point or a vector, `[x, y]`.
pub type Point = [f32; 2];

/// The newest version of the scene format that this release reads, and the one that it writes.
pub(crate) const VERSION: u32 = 1;

/// A level and an optional script of actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
#[serde(default)]
pub struct Scene {
    /// Where an editor finds the JSON Schema of this file.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of the format: 1.
    pub version: u32,
    /// Settings of the whole world.
    #[serde(skip_serializing_if = "is_default", serialize_with = "finite::serialize")]
    pub world: World,
    /// Parts of the level that can be placed many times.
    #[serde(skip_serializing_if = "is_default", serialize_with = "finite::serialize")]
    pub prefabs: Vec<Prefab>,
    /// Copies of the prefabs.
    #[serde(skip_serializing_if = "is_default", serialize_with = "finite::serialize")]
    pub instances: Vec<Instance>,
    /// The bodies, in order of creation.
    #[serde(skip_serializing_if = "is_default", serialize_with = "finite::serialize")]
    pub bodies: Vec<Body>,
    /// Jellies and skins. They are made before the joints.
    #[serde(skip_serializing_if = "is_default", serialize_with = "finite::serialize")]
    pub soft_bodies: Vec<SoftBody>,
    /// The joints, in order of creation.
    #[serde(skip_serializing_if = "is_default", serialize_with = "finite::serialize")]
    pub joints: Vec<Joint>,
    /// Pairs of bodies, by name, that pass through each other.
    #[serde(skip_serializing_if = "is_default")]
    pub ignored_pairs: Vec<[String; 2]>,
    /// Closed belts of links around wheels.
    #[serde(skip_serializing_if = "is_default", serialize_with = "finite::serialize")]
    pub tracks: Vec<Track>,
    /// Ropes of links, which hang, collide and can be cut.
    #[serde(skip_serializing_if = "is_default", serialize_with = "finite::serialize")]
    pub cords: Vec<Cord>,
    /// Regions of water.
    #[serde(skip_serializing_if = "is_default", serialize_with = "finite::serialize")]
    pub water: Vec<Water>,
    /// Liquids that flow. They are poured when all the bodies are there.
    #[serde(skip_serializing_if = "is_default", serialize_with = "finite::serialize")]
    pub liquids: Vec<Liquid>,
    /// Regions of acceleration.
    #[serde(skip_serializing_if = "is_default", serialize_with = "finite::serialize")]
    pub fields: Vec<Field>,
    /// Places that matter only to the game.
    #[serde(skip_serializing_if = "is_default")]
    pub markers: Vec<Marker>,
    /// The script.
    #[serde(skip_serializing_if = "is_default", serialize_with = "finite::serialize")]
    pub actions: Vec<Action>,
    /// What a player can do.
    #[serde(skip_serializing_if = "is_default", serialize_with = "finite::serialize")]
    pub controls: Vec<Control>,
    /// What a viewer shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<Camera>,
    /// Custom properties of the level, for the game.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// What an import or an export could not carry over, as lines to show to the user. Not part of the file.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            schema: None,
            version: VERSION,
            world: World::default(),
            prefabs: Vec::new(),
            instances: Vec::new(),
            bodies: Vec::new(),
            soft_bodies: Vec::new(),
            joints: Vec::new(),
            ignored_pairs: Vec::new(),
            tracks: Vec::new(),
            cords: Vec::new(),
            water: Vec::new(),
            liquids: Vec::new(),
            fields: Vec::new(),
            markers: Vec::new(),
            actions: Vec::new(),
            controls: Vec::new(),
            camera: None,
            properties: Properties::new(),
            warnings: Vec::new(),
        }
    }
}

macro_rules! dereference_to_definition {
    ($($wrapper:ident => $definition:ident),*) => {$(
        impl Deref for $wrapper {
            type Target = stun2d::$definition;

            fn deref(&self) -> &Self::Target {
                &self.definition
            }
        }

        impl DerefMut for $wrapper {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.definition
            }
        }
    )*};
}

dereference_to_definition! {
    World => Settings, Body => Body, Shape => Shape, Joint => Joint, Track => Track, Water => Water, Field => Field,
    Cord => Cord, Instance => Placement, Liquid => Liquid, SoftBody => SoftBody
}
