//! Settings of the whole world.

use serde::{Deserialize, Serialize};

use super::Point;
use super::defaults::{is_one, is_origin, is_yes, one, yes};

/// Settings of the whole world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct World {
    /// Acceleration of gravity in m/s². By default [0, −9.81].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gravity: Option<Point>,
    /// The duration of a step in seconds. By default 1/60; 0 changes nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dt: Option<f32>,
    /// Solver sub-steps in a step. By default 4.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub substeps: Option<u32>,
    /// Has no effect. It is accepted so that older files still open.
    #[serde(default, skip_serializing)]
    #[cfg_attr(test, schemars(with = "Option<u32>", extend("deprecated" = true)))]
    pub(crate) work_budget: IgnoredCount,
    /// Whether bodies at rest fall asleep. By default they do.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub sleep: bool,
    /// For games in pixels: scales every tolerance and every default that has a length in it, but no given value.
    /// By default 1.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub units_per_meter: f32,
    /// The least speed of approach, in m/s, that counts as a hit. By default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit_speed: Option<f32>,
    /// The fastest that a dynamic body may go, in m/s. By default 400.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_speed: Option<f32>,
    /// An enabled dynamic or kinematic body that is wholly outside this box is removed, with an event.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Bounds>,
    /// A fluid that fills all that is not water.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub air: Option<Air>,
}

impl Default for World {
    fn default() -> Self {
        Self {
            gravity: None,
            dt: None,
            substeps: None,
            work_budget: IgnoredCount,
            sleep: true,
            units_per_meter: 1.0,
            hit_speed: None,
            max_speed: None,
            bounds: None,
            air: None,
        }
    }
}

/// The value of a deprecated key: a whole number that is read and then dropped.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Option<u32>")]
pub(crate) struct IgnoredCount;

impl From<Option<u32>> for IgnoredCount {
    fn from(_: Option<u32>) -> Self {
        Self
    }
}

/// A box aligned with the axes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Bounds {
    /// The corner with the least x and y, in metres.
    pub min: Point,
    /// The corner with the greatest x and y, in metres.
    pub max: Point,
}

/// A fluid that fills all that is not water.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Air {
    /// Density in kg/m². By default 0.0012.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub density: Option<f32>,
    /// The air's velocity in m/s.
    #[serde(default, skip_serializing_if = "is_origin")]
    pub wind: Point,
    /// The drag coefficient of faces that move into the air. By default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drag: Option<f32>,
    /// Drag in proportion to speed, in 1/s. By default 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub viscosity: Option<f32>,
    /// The share of the displaced air that adds to a body's mass. By default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub added_mass: Option<f32>,
}
