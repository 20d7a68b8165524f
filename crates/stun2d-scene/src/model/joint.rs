//! Joints and tracks, which refer to bodies by name where the engine has ids.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use super::Properties;

/// A joint between two bodies, or between a body and the world.
///
/// It dereferences to the engine's [`stun2d::Joint`]. Its names `a`, `b`, `joint_a` and `joint_b` hide and replace the
/// ids of the definition. An id that no name replaces is an error, both for a stage and in a file.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(transform = crate::schema::generate::split_by_joint_kind))]
#[non_exhaustive]
pub struct Joint {
    /// What gears, actions and events call it.
    pub name: Option<String>,
    /// What the engine knows of it, except for what it joins.
    #[serde(flatten)]
    #[cfg_attr(test, schemars(schema_with = "crate::schema::generate::joint_keys"))]
    pub definition: stun2d::Joint,
    /// The name of the first body. By default the world.
    pub a: Option<String>,
    /// The name of the second body. Only a gear has none.
    pub b: Option<String>,
    /// The name of a gear's first joint.
    pub joint_a: Option<String>,
    /// The name of a gear's second joint.
    pub joint_b: Option<String>,
    /// Custom properties, for the game.
    #[serde(default)]
    pub properties: Properties,
}

impl Joint {
    /// The definition without the ids that names replace.
    pub(crate) fn without_replaced_ids(&self) -> stun2d::Joint {
        let mut joint = self.definition.clone();
        joint.a.take_if(|_| self.a.is_some());
        joint.b.take_if(|_| self.b.is_some());
        joint.joint_a.take_if(|_| self.joint_a.is_some());
        joint.joint_b.take_if(|_| self.joint_b.is_some());
        joint
    }
}

impl From<stun2d::Joint> for Joint {
    fn from(definition: stun2d::Joint) -> Self {
        Self { definition, ..Self::default() }
    }
}

impl Serialize for Joint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            name: Option<&'a str>,
            #[serde(flatten)]
            definition: stun2d::Joint,
            #[serde(flatten)]
            ends: BTreeMap<&'a str, &'a String>,
            #[serde(skip_serializing_if = "Properties::is_empty")]
            properties: &'a Properties,
        }

        let ends = [("a", &self.a), ("b", &self.b), ("joint_a", &self.joint_a), ("joint_b", &self.joint_b)];
        let keys = Keys {
            name: self.name.as_deref(),
            definition: self.without_replaced_ids(),
            ends: ends.into_iter().filter_map(|(key, name)| Some((key, name.as_ref()?))).collect(),
            properties: &self.properties,
        };
        keys.serialize(serializer)
    }
}

/// A closed belt of hinged links around wheels, which drive it by friction.
///
/// It dereferences to the engine's [`stun2d::Track`]. Its `wheels` hide and replace the ids of the definition, as the
/// names of a [`Joint`] do.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Track {
    /// Its name. The links are named `NAME.1`, `NAME.2` and so on.
    pub name: String,
    /// The names of the bodies whose circles it is wrapped around.
    pub wheels: Vec<String>,
    /// What the engine knows of it, except for the wheels.
    #[serde(flatten)]
    #[cfg_attr(test, schemars(schema_with = "crate::schema::generate::track_keys"))]
    pub definition: stun2d::Track,
}

impl Track {
    /// The definition without the ids that names replace.
    pub(crate) fn without_replaced_ids(&self) -> stun2d::Track {
        let mut track = self.definition.clone();
        if !self.wheels.is_empty() {
            track.wheels.clear();
        }
        track
    }
}

impl From<stun2d::Track> for Track {
    fn from(definition: stun2d::Track) -> Self {
        Self { name: String::new(), wheels: Vec::new(), definition }
    }
}

impl Serialize for Track {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            name: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            wheels: Option<&'a [String]>,
            #[serde(flatten)]
            definition: stun2d::Track,
        }

        let definition = self.without_replaced_ids();
        let wheels = definition.wheels.is_empty().then_some(&self.wheels[..]);
        Keys { name: &self.name, wheels, definition }.serialize(serializer)
    }
}
