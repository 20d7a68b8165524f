//! Regions of water.

use serde::{Deserialize, Serialize};

use super::defaults::{is_default, is_one, is_origin, one};
use super::{Point, Properties};

/// A region of water, given by `min` and `max` or by `points`. Where regions overlap, the water counts once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Water {
    /// What actions and events call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The corner of a box of water with the least x and y, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<Point>,
    /// The corner of that box with the greatest x and y, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<Point>,
    /// The outline of the region in metres, in place of `min` and `max`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Vec<Point>>,
    /// Density in kg/m². By default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub density: Option<f32>,
    /// The drag coefficient of faces that move into the water. By default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drag: Option<f32>,
    /// Drag in proportion to speed, in 1/s. By default 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub viscosity: Option<f32>,
    /// The share of the displaced water that adds to a body's mass, but not to its weight. By default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub added_mass: Option<f32>,
    /// The water's velocity in m/s.
    #[serde(default, skip_serializing_if = "is_origin")]
    pub current: Point,
    /// Waves that travel on the surface.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waves: Vec<Wave>,
    /// Slows a body once, as it enters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry_damping: Option<EntryDamping>,
    /// Custom properties, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

/// A wave that travels on the surface.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Wave {
    /// The height of a crest above the still surface, in metres.
    pub amplitude: f32,
    /// The distance between crests in metres.
    pub wavelength: f32,
    /// The speed of the crests in m/s. By default that of deep water, √(gλ/2π).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f32>,
}

/// Factors on a body's velocity, applied once as it enters water. Each is 1 by default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct EntryDamping {
    /// The factor across gravity.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub x: f32,
    /// The factor along gravity.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub y: f32,
    /// The factor on spin.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub spin: f32,
}

impl Default for EntryDamping {
    fn default() -> Self {
        Self { x: 1.0, y: 1.0, spin: 1.0 }
    }
}
