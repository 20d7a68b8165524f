//! The contents of a scene file, as plain data.
//!
//! Units are metres, kilograms, seconds and radians; y is up and angles are counter-clockwise. Sizes are full sizes.
//! A field is an `Option` where its default depends on `units_per_meter` or is the engine's to choose.
//!
//! Later releases may add keys, so these types have no literals: read them from text, take them from a world with
//! [`Scene::from_world`], or start from `default()`, and then change their fields.
//!
//! [`Scene::parse`] and [`Scene::to_json`] read and write the scene format. `serde_json` reads and writes it too, but
//! it takes only strict JSON with keys in lower case, and does not make the checks that `parse` makes.

mod action;
mod body;
mod defaults;
mod field;
mod joint;
mod marker;
mod property;
mod shape;
mod water;
mod world;

use serde::{Deserialize, Serialize};

pub use action::{Action, Command};
pub use body::{Body, BodyType, Character, Fragile};
pub use field::{Falloff, Field, FieldKind};
pub use joint::{Joint, JointKind, Motor, Spring, Track};
pub use marker::Marker;
pub use property::{Properties, Property};
pub use shape::{Belt, Combine, Geometry, Shape};
pub use water::{EntryDamping, Water, Wave};
pub use world::{Air, Bounds, World};

use defaults::is_default;

/// A point or a vector, `[x, y]`.
pub type Point = [f32; 2];

/// The newest version of the scene format that this release reads, and the one that it writes.
pub(crate) const VERSION: u32 = 1;

/// A level and an optional script of actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
#[serde(default)]
pub struct Scene {
    /// Where an editor finds the JSON Schema of this file.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of the format: 1.
    pub version: u32,
    /// Settings of the whole world.
    #[serde(skip_serializing_if = "is_default")]
    pub world: World,
    /// The bodies, in order of creation.
    #[serde(skip_serializing_if = "is_default")]
    pub bodies: Vec<Body>,
    /// The joints, in order of creation.
    #[serde(skip_serializing_if = "is_default")]
    pub joints: Vec<Joint>,
    /// Closed belts of links around wheels.
    #[serde(skip_serializing_if = "is_default")]
    pub tracks: Vec<Track>,
    /// Regions of water.
    #[serde(skip_serializing_if = "is_default")]
    pub water: Vec<Water>,
    /// Regions of acceleration.
    #[serde(skip_serializing_if = "is_default")]
    pub fields: Vec<Field>,
    /// Places that matter only to the game.
    #[serde(skip_serializing_if = "is_default")]
    pub markers: Vec<Marker>,
    /// The script.
    #[serde(skip_serializing_if = "is_default")]
    pub actions: Vec<Action>,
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
            bodies: Vec::new(),
            joints: Vec::new(),
            tracks: Vec::new(),
            water: Vec::new(),
            fields: Vec::new(),
            markers: Vec::new(),
            actions: Vec::new(),
            properties: Properties::new(),
            warnings: Vec::new(),
        }
    }
}
