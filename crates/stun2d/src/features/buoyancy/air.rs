//! The description of air.

use super::tuning::BALLOON_DENSITY;
use super::water::Fluid;
use crate::defaults::{is_default, is_one};
use crate::dynamics::body::Body;
use crate::dynamics::shape::Shape;
use crate::math::Vec2;
use serde::{Deserialize, Serialize};

/// A fluid that fills all that is not water.
///
/// ```
/// use stun2d::{Air, World};
/// let mut world = World::new([0.0, -9.81]);
/// let air = Air::new(0.1).wind([2.0, 0.0]);
/// world.set_air(air)?;
/// let balloon = world.add_body(air.balloon(0.5).at([0.0, 1.0]))?;
/// for _ in 0..120 {
///     world.step(1.0 / 60.0)?;
/// }
/// let velocity = world.body(balloon)?.velocity();
/// assert!(velocity.x > 1.0 && velocity.y > 1.0);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Air {
    /// In kg/m²; 0.0012 by default. A body that is less dense rises.
    pub density: f32,
    /// Its velocity, in m/s.
    #[serde(skip_serializing_if = "is_default")]
    pub wind: Vec2,
    /// The drag coefficient of faces that move into it; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub drag: f32,
    /// Drag in proportion to speed and to the displaced mass, in 1/s; 0 by default.
    #[serde(skip_serializing_if = "is_default")]
    pub viscosity: f32,
    /// The share of the displaced air that adds to a body's mass and inertia, but not to its weight; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub added_mass: f32,
}

impl Default for Air {
    /// Air that is to the default water as real air is to real water: of density 0.0012.
    fn default() -> Self {
        Self::new(0.0012)
    }
}

impl Air {
    /// Still air of this density, in kg/m².
    pub const fn new(density: f32) -> Self {
        Self { density, wind: Vec2::ZERO, drag: 1.0, viscosity: 0.0, added_mass: 1.0 }
    }

    /// With this velocity, in m/s.
    pub fn wind(self, wind: impl Into<Vec2>) -> Self {
        Self { wind: wind.into(), ..self }
    }

    /// With this drag coefficient.
    pub const fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// With this viscosity, in 1/s.
    pub const fn viscosity(self, viscosity: f32) -> Self {
        Self { viscosity, ..self }
    }

    /// With this share of added mass.
    pub const fn added_mass(self, added_mass: f32) -> Self {
        Self { added_mass, ..self }
    }

    /// A round balloon for this air. It weighs a sixth of the air that it displaces, and so can carry five times
    /// its own mass.
    pub fn balloon(self, radius: f32) -> Body {
        Body::dynamic().shape(Shape::circle(radius).density(BALLOON_DENSITY * self.density))
    }

    pub(super) fn fluid(&self) -> Fluid {
        let Self { density, drag, viscosity, added_mass, wind: flow } = *self;
        Fluid { density, drag, viscosity, added_mass, flow }
    }
}
