//! What a surface is made of, and how two surfaces combine.

use super::Shape;
use crate::defaults::is_default;
use crate::error::{Result, check};
use crate::math::Real;
use serde::{Deserialize, Serialize};

/// How two shapes' frictions or restitutions make the pair's.
///
/// A shape that chooses a rule overrules one that does not. If both choose, the later in this list applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[doc(alias = "CoefficientCombineRule")]
pub enum Combine {
    /// √(ab), the default for friction.
    GeometricMean,
    /// (a + b) / 2.
    Average,
    /// The lesser.
    Min,
    /// ab.
    Multiply,
    /// The greater, the default for restitution.
    Max,
}

impl Combine {
    /// The rule that applies between two shapes, if either has chosen one.
    fn between(choices: [Option<Self>; 2]) -> Option<Self> {
        choices.into_iter().flatten().max_by_key(|&rule| rule as u8)
    }

    fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            Self::GeometricMean => (a * b).sqrt(),
            Self::Average => 0.5 * (a + b),
            Self::Min => a.lesser(b),
            Self::Multiply => a * b,
            Self::Max => a.greater(b),
        }
    }
}

/// How the surface of a [`Shape`] grips and bounces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Material {
    /// The coefficient of friction; 0.6 by default.
    #[serde(skip_serializing_if = "is_default_friction")]
    pub friction: f32,
    /// The coefficient of friction while the surfaces are not sliding. The default is the same as `friction`.
    #[serde(skip_serializing_if = "is_default")]
    pub static_friction: Option<f32>,
    /// The share of the speed of approach that a bounce gives back.
    #[serde(skip_serializing_if = "is_default")]
    pub restitution: f32,
    /// How its friction combines with another shape's. By default, as the geometric mean.
    #[serde(skip_serializing_if = "is_default")]
    pub friction_combine: Option<Combine>,
    /// How its restitution combines with another shape's. By default the greater counts.
    #[serde(skip_serializing_if = "is_default")]
    pub restitution_combine: Option<Combine>,
    /// Resists rolling with a torque of up to this × the radius × the normal force.
    #[serde(skip_serializing_if = "is_default")]
    pub rolling_resistance: f32,
    /// A number of the game's own for what the surface is made of, from 0 to 65535. Hits and queries report it.
    #[serde(rename = "material_id", skip_serializing_if = "is_default")]
    pub id: u16,
}

pub(crate) fn is_default_friction(friction: &f32) -> bool {
    *friction == Shape::DEFAULT_FRICTION
}

impl Default for Material {
    fn default() -> Self {
        Self {
            friction: Shape::DEFAULT_FRICTION,
            static_friction: None,
            restitution: 0.0,
            rolling_resistance: 0.0,
            id: 0,
            friction_combine: None,
            restitution_combine: None,
        }
    }
}

impl Material {
    pub(crate) fn friction_with(&self, other: &Self) -> f32 {
        let rule = Combine::between([self.friction_combine, other.friction_combine]).unwrap_or(Combine::GeometricMean);
        rule.apply(self.friction, other.friction)
    }

    /// The pair's friction at rest, if either surface has one of its own.
    pub(crate) fn static_friction_with(&self, other: &Self) -> Option<f32> {
        let at_rest =
            |material: &Self| Self { friction: material.static_friction.unwrap_or(material.friction), ..*material };
        self.static_friction.or(other.static_friction).map(|_| at_rest(self).friction_with(&at_rest(other)))
    }

    pub(crate) fn restitution_with(&self, other: &Self) -> f32 {
        let rule = Combine::between([self.restitution_combine, other.restitution_combine]).unwrap_or(Combine::Max);
        rule.apply(self.restitution, other.restitution)
    }

    pub(crate) fn check(&self) -> Result {
        check::not_negative("friction", self.friction)?;
        check::not_negative("static_friction", self.static_friction.unwrap_or(0.0))?;
        check::range("restitution", self.restitution, 0.0, 100.0)?;
        check::not_negative("rolling_resistance", self.rolling_resistance)?;
        Ok(())
    }
}
