//! Jellies and pressurised skins.

use serde::{Deserialize, Serialize};

use super::Properties;
use super::defaults::is_default;

/// A jelly or, if it has a `pressure`, a skin full of gas.
///
/// It dereferences to the engine's [`stun2d::SoftBody`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SoftBody {
    /// What joints, cords, actions and the camera call it. Its cells are named `NAME.1`, `NAME.2` and so on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What the engine knows of it.
    #[serde(flatten)]
    pub definition: stun2d::SoftBody,
    /// Custom properties, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl From<stun2d::SoftBody> for SoftBody {
    fn from(definition: stun2d::SoftBody) -> Self {
        Self { definition, ..Self::default() }
    }
}
