//! Regions of water, changes to them, and fields of acceleration.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use stun2d::{Aabb, Basin};

use super::Properties;
use super::changes::Changes;
use super::defaults::is_default;

/// A region of water, given by `min` and `max` or by `points`. Where regions overlap, the water counts once.
///
/// It dereferences to the engine's [`stun2d::Water`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Water {
    /// What actions and events call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What the engine knows of it.
    #[serde(flatten)]
    pub definition: stun2d::Water,
    /// Custom properties, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl From<stun2d::Water> for Water {
    fn from(definition: stun2d::Water) -> Self {
        Self { definition, ..Self::default() }
    }
}

/// The keys of water that a `set_water` action gives, with their new values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WaterChanges(Changes);

impl WaterChanges {
    /// The water with these changes.
    pub(crate) fn apply(&self, mut water: stun2d::Water) -> serde_json::Result<stun2d::Water> {
        // A corner that is not given stays where the box around the water has it.
        if self.0.has("points") {
            water.basin = Basin::Polygon(Vec::new());
        } else if let Basin::Polygon(points) = &water.basin
            && (self.0.has("min") || self.0.has("max"))
        {
            water.basin = Basin::Rect(Aabb::around(points.iter().copied()));
        }
        self.0.apply(&water)
    }
}

impl From<Map<String, Value>> for WaterChanges {
    fn from(keys: Map<String, Value>) -> Self {
        Self(keys.into())
    }
}

/// A region in which bodies accelerate.
///
/// It dereferences to the engine's [`stun2d::Field`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Field {
    /// What actions call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What the engine knows of it.
    #[serde(flatten)]
    pub definition: stun2d::Field,
}

impl From<stun2d::Field> for Field {
    fn from(definition: stun2d::Field) -> Self {
        Self { name: None, definition }
    }
}
