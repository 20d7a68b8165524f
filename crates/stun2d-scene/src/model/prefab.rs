//! Prefabs, and the instances that are made of them.

use serde::{Deserialize, Serialize};
use stun2d::Placement;

use super::defaults::is_default;
use super::{Body, Cord, Field, Joint, Marker, Properties, Scene, Track, Water, World};

/// A part of a level that can be placed many times. It has the lists of a scene, around an origin of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Prefab {
    /// What instances call it.
    pub name: String,
    /// Instances of the prefabs that are defined before this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub instances: Vec<Instance>,
    /// Its bodies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bodies: Vec<Body>,
    /// Its joints. One with no `a` is fixed to the world where the instance is placed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub joints: Vec<Joint>,
    /// Pairs of its bodies, by name, that pass through each other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ignored_pairs: Vec<[String; 2]>,
    /// Its tracks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tracks: Vec<Track>,
    /// Its cords.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cords: Vec<Cord>,
    /// Its regions of water.
    #[serde(default, skip_serializing_if = "is_default")]
    pub water: Vec<Water>,
    /// Its fields.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fields: Vec<Field>,
    /// Its markers, which are placed with each instance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub markers: Vec<Marker>,
    /// Custom properties, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Prefab {
    /// A scene that holds only this.
    pub(crate) fn to_scene(&self, world: &World) -> Scene {
        let Self {
            name: _,
            instances,
            bodies,
            joints,
            ignored_pairs,
            tracks,
            cords,
            water,
            fields,
            markers,
            properties,
        } = self.clone();
        let empty = Scene { world: world.clone(), ..Scene::default() };
        Scene { instances, bodies, joints, ignored_pairs, tracks, cords, water, fields, markers, properties, ..empty }
    }
}

/// A copy of a prefab, and where it is placed.
///
/// It dereferences to the engine's [`Placement`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Instance {
    /// Its name; that of the prefab by default. Its members are named `NAME/MEMBER`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name of the prefab.
    pub prefab: String,
    /// Where and how it is placed.
    #[serde(flatten)]
    pub definition: Placement,
}

impl Instance {
    pub(crate) fn name_or_default(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.prefab)
    }
}

impl From<Placement> for Instance {
    fn from(definition: Placement) -> Self {
        Self { definition, ..Self::default() }
    }
}
