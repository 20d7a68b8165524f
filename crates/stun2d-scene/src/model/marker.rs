//! Places that matter to the game but not to the physics.

use serde::{Deserialize, Serialize};

use super::defaults::{is_default, is_origin, is_zero};
use super::{Point, Properties};

/// A place that the engine ignores and the game reads, such as a spawn point or a patrol route.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Marker {
    /// A name for the game's own use. It need not be unique.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Where it is, in metres.
    #[serde(default, skip_serializing_if = "is_origin")]
    pub position: Point,
    /// Its rotation in radians.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub angle: f32,
    /// Its outline or its path, in the world, in metres.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: Vec<Point>,
    /// Custom properties, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}
