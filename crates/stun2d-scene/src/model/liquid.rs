//! Liquids that flow, what they start with, and changes to them.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::changes::Changes;
use super::defaults::{is_default, is_origin};
use super::{Point, Properties, Shape};

/// A liquid that flows. It starts with its `points`, and then fills the empty space in its box and in its `shapes`.
///
/// It dereferences to the engine's [`stun2d::Liquid`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Liquid {
    /// What actions and events call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What the engine knows of it.
    #[serde(flatten)]
    pub definition: stun2d::Liquid,
    /// The lower left corner of a box that it fills at the start, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<Point>,
    /// The upper right corner of that box, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<Point>,
    /// Shapes that it fills at the start, in world coordinates.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shapes: Vec<Shape>,
    /// The velocity with which it starts, in m/s.
    #[serde(default, skip_serializing_if = "is_origin")]
    pub velocity: Point,
    /// The exact places of particles that it starts with, in metres.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: Vec<Point>,
    /// The velocity of each of the `points`, in m/s. By default each has `velocity`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocities: Vec<Point>,
    /// Custom properties, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl From<stun2d::Liquid> for Liquid {
    fn from(definition: stun2d::Liquid) -> Self {
        Self { definition, ..Self::default() }
    }
}

/// The keys of a liquid that a `set_liquid` action gives, with their new values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LiquidChanges(Changes);

impl LiquidChanges {
    /// The liquid with these changes.
    pub(crate) fn apply(&self, liquid: &stun2d::Liquid) -> serde_json::Result<stun2d::Liquid> {
        self.0.apply(liquid)
    }
}

impl From<Map<String, Value>> for LiquidChanges {
    fn from(keys: Map<String, Value>) -> Self {
        Self(keys.into())
    }
}
