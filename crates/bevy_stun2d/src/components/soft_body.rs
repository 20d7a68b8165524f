//! The component for a soft body.

use crate::{AngularVelocity, Collider, CollisionLayers, LinearVelocity};
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

/// A jelly or, if it has a pressure, a skin full of gas. Its entity must have no [`RigidBody`](crate::RigidBody) and no
/// [`Collider`].
///
/// Its `Transform` follows its centre of mass and its mean rotation, and setting the `Transform` teleports it. A new
/// pressure pumps a skin up or lets it down. Any other change, or a new scale, makes it anew and whole. The manual has
/// [a page on soft bodies](crate::manual::liquids).
///
/// ```
/// # use bevy_stun2d::prelude::*;
/// let pudding = SoftBody::jelly(Collider::rectangle(1.0, 0.6)).with_stiffness(60.0);
/// let ball = SoftBody::skin(Collider::circle(0.5), 40.0);
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
#[require(Transform, LinearVelocity, AngularVelocity)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "jelly", alias = "blob", alias = "deformable")]
pub struct SoftBody {
    /// Its outline at rest, in its entity's frame: one part that has an area. A skin has no holes.
    pub shape: Collider,
    /// Its mass for each square unit of its outline; 1 by default.
    pub density: f32,
    /// The coefficient of friction of its surface; 0.6 by default.
    pub friction: f32,
    /// A jelly's Young's modulus: the force on each unit of width that would squash it flat. With `None`, a square of
    /// 1 m sags by 3 cm.
    pub stiffness: Option<f32>,
    /// Makes it a skin, whose gas has this pressure at the area of its outline.
    pub pressure: Option<f32>,
    /// How soon it stops wobbling, from 0 to 10; 0.5 by default.
    pub damping: f32,
    /// The width of a jelly's cell or the length of a skin's link. `None` gives about 40 cells or 24 links.
    pub cell_size: Option<f32>,
    /// What it collides with. Its group must not be positive.
    #[entities]
    pub layers: CollisionLayers,
    /// Whether slices and carves affect it; by default they do.
    pub cuttable: bool,
}

impl SoftBody {
    /// A solid, elastic body.
    pub fn jelly(shape: Collider) -> Self {
        Self { shape, ..Self::from(&stun2d::SoftBody::default()) }
    }

    /// A skin that does not stretch, full of gas. It bears a load of its pressure × the length of its contact.
    pub fn skin(shape: Collider, pressure: f32) -> Self {
        Self { pressure: Some(pressure), ..Self::jelly(shape) }
    }

    /// With this [`density`](Self::density).
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// With this [`friction`](Self::friction).
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// With this [`stiffness`](Self::stiffness).
    pub fn with_stiffness(self, stiffness: f32) -> Self {
        Self { stiffness: Some(stiffness), ..self }
    }

    /// With this [`damping`](Self::damping).
    pub fn with_damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    /// With this [`cell_size`](Self::cell_size).
    pub fn with_cell_size(self, cell_size: f32) -> Self {
        Self { cell_size: Some(cell_size), ..self }
    }

    /// With this [`layers`](Self::layers).
    pub fn with_layers(self, layers: CollisionLayers) -> Self {
        Self { layers, ..self }
    }

    /// With this [`cuttable`](Self::cuttable).
    pub fn with_cuttable(self, cuttable: bool) -> Self {
        Self { cuttable, ..self }
    }
}

impl From<&stun2d::SoftBody> for SoftBody {
    /// Without its pose, its velocity, its tag and the scope of its filter.
    fn from(soft: &stun2d::SoftBody) -> Self {
        let stun2d::SoftBody { density, friction, stiffness, pressure, damping, cell_size, filter, cuttable, .. } =
            *soft;
        let (shape, layers) = (soft.shape.clone().into(), filter.into());
        Self { shape, density, friction, stiffness, pressure, damping, cell_size, layers, cuttable }
    }
}
