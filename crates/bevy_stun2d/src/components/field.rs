//! The component for a force field.

use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use stun2d::{Falloff, Field};

/// A region in which dynamic bodies accelerate, such as a fan or a planet, or a zone of a floor that is seen from
/// above.
///
/// It is in its entity's frame. The `Transform` moves and scales the region, and turns the acceleration and the floor's
/// velocity. A box stays upright: if the entity is turned, the field fills the bounding box of the turned box. A radius
/// takes the greater of the two scales.
///
/// ```
/// # use bevy_math::Vec2;
/// # use bevy_stun2d::prelude::*;
/// let fan = ForceField::uniform(2.0, 6.0, Vec2::new(0.0, 15.0));
/// let planet = ForceField::radial(400.0, Falloff::InverseSquare);
/// let magnet = ForceField(Field::radial_within([0.0, 0.0], 3.0, 20.0, Falloff::Linear).mask(0b10));
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
#[require(Transform)]
#[doc(alias = "wind", alias = "attractor")]
pub struct ForceField(pub Field);

impl ForceField {
    /// The same acceleration all over a box around the origin, of this full width and height.
    pub fn uniform(width: f32, height: f32, acceleration: Vec2) -> Self {
        let half = 0.5 * Vec2::new(width, height);
        Self(Field::uniform(-half, half, acceleration))
    }

    /// A pull toward the origin, which reaches everywhere. A negative strength pushes.
    pub fn radial(strength: f32, falloff: Falloff) -> Self {
        Self(Field::radial(Vec2::ZERO, strength, falloff))
    }

    /// A box of floor around the origin, for bodies with [`FloorFriction`](crate::FloorFriction). It moves at
    /// `velocity`, and multiplies their friction and grip by `friction`.
    pub fn floor(width: f32, height: f32, velocity: Vec2, friction: f32) -> Self {
        let half = 0.5 * Vec2::new(width, height);
        Self(Field::floor(-half, half, velocity, friction))
    }
}
