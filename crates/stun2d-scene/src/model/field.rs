//! Fields of acceleration.

use serde::{Deserialize, Serialize};

use super::Point;
use super::defaults::{all_bits, is_all_bits, is_default};

/// A region in which bodies accelerate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Field {
    /// What actions call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its region and its pull.
    #[serde(flatten)]
    pub kind: FieldKind,
    /// The bits of the categories that it acts on. By default all.
    #[serde(default = "all_bits", skip_serializing_if = "is_all_bits")]
    pub mask: u64,
}

impl Default for Field {
    /// A field with no extent and no pull.
    fn default() -> Self {
        let kind = FieldKind::Uniform { min: [0.0; 2], max: [0.0; 2], acceleration: [0.0; 2] };
        Self { name: None, kind, mask: u64::MAX }
    }
}

/// The region and the pull of a field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum FieldKind {
    /// The same acceleration all over a box.
    #[non_exhaustive]
    Uniform {
        /// The corner with the least x and y, in metres.
        min: Point,
        /// The corner with the greatest x and y, in metres.
        max: Point,
        /// The acceleration in m/s².
        acceleration: Point,
    },
    /// A pull toward a point.
    #[non_exhaustive]
    Radial {
        /// That point, in metres.
        center: Point,
        /// The pull in m/s², before falloff. A negative one pushes.
        strength: f32,
        /// How far it reaches, in metres. By default there is no limit.
        #[serde(skip_serializing_if = "Option::is_none")]
        radius: Option<f32>,
        /// How the pull weakens with distance. By default it does not.
        #[serde(default, skip_serializing_if = "is_default")]
        falloff: Falloff,
    },
}

/// How the pull of a radial field depends on the distance r.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Falloff {
    /// The pull is `strength`.
    #[default]
    None,
    /// The pull is `strength` × (1 − r / `radius`).
    Linear,
    /// The pull is `strength` / r².
    InverseSquare,
}
