//! Which shapes collide with which.

use crate::defaults::{is_all_bits, is_default, is_one};
use serde::{Deserialize, Serialize};

/// Two shapes collide if each one's mask has a bit of the other's category, unless their group says otherwise.
///
/// ```
/// use stun2d::Filter;
/// const DEBRIS: u64 = 1 << 1;
/// let debris = Filter::new().category(DEBRIS).mask(!DEBRIS);
/// assert!(debris.collides_with(Filter::new()) && !debris.collides_with(debris));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "InteractionGroups", alias = "CollisionLayers", alias = "b2Filter")]
pub struct Filter {
    /// What the shape is, as bits; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub category: u64,
    /// The categories that it collides with; all by default.
    #[serde(skip_serializing_if = "is_all_bits")]
    pub mask: u64,
    /// Shapes of one positive group always collide, and those of one negative group never do. 0 is no group.
    #[serde(skip_serializing_if = "is_default")]
    pub group: i32,
    /// Groups with one number are the same group only if they have the same scope; 0 by default.
    #[serde(skip_serializing_if = "is_default")]
    pub scope: u32,
}

impl Default for Filter {
    fn default() -> Self {
        Self::new()
    }
}

impl Filter {
    /// Each [spawned](crate::World::spawn) instance gets new [scopes](Self::scope) from this number upward. The lower
    /// scopes are the game's.
    pub const FIRST_SPAWNED_SCOPE: u32 = 1 << 31;

    /// The filter that collides with everything.
    pub const fn new() -> Self {
        Self { category: 1, mask: u64::MAX, group: 0, scope: 0 }
    }

    /// With this category.
    pub const fn category(self, category: u64) -> Self {
        Self { category, ..self }
    }

    /// With this mask.
    pub const fn mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }

    /// With this group.
    pub const fn group(self, group: i32) -> Self {
        Self { group, ..self }
    }

    /// With its group in this scope. Ragdolls that use the same group in different scopes collide with each other.
    pub const fn scope(self, scope: u32) -> Self {
        Self { scope, ..self }
    }

    /// Whether shapes with these two filters collide.
    #[inline]
    pub fn collides_with(self, other: Self) -> bool {
        if self.group == other.group && self.group != 0 && self.scope == other.scope {
            return self.group > 0;
        }
        self.mask & other.category != 0 && other.mask & self.category != 0
    }
}
