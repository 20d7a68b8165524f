//! Settings of the whole world.

use serde::{Deserialize, Serialize};
use stun2d::{Aabb, Air, Settings};

/// Settings of the whole world.
///
/// It dereferences to the engine's [`Settings`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct World {
    /// The settings with which the engine makes the world.
    #[serde(flatten)]
    pub definition: Settings,
    /// The duration of a step in seconds. By default 1/60; 0 changes nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dt: Option<f32>,
    /// Has no effect. It is accepted so that older files still open.
    #[serde(default, skip_serializing)]
    #[cfg_attr(test, schemars(with = "Option<u32>", extend("deprecated" = true)))]
    work_budget: IgnoredCount,
    /// An enabled dynamic or kinematic body that is wholly outside this box is removed, with an event.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Aabb>,
    /// A fluid that fills all that is not water.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub air: Option<Air>,
}

impl From<Settings> for World {
    fn from(definition: Settings) -> Self {
        Self { definition, ..Self::default() }
    }
}

/// The value of a deprecated key: a whole number that is read and then dropped.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Option<u32>")]
struct IgnoredCount;

impl From<Option<u32>> for IgnoredCount {
    fn from(_: Option<u32>) -> Self {
        Self
    }
}
