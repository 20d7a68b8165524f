//! The components that keep a body from moving in some way. A body is locked in every way that any of them says.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

/// Which of a body's motions are locked.
///
/// ```
/// # use bevy_stun2d::prelude::*;
/// let upright = LockedAxes::ROTATION_LOCKED;
/// let piston = LockedAxes::new().lock_translation_x().lock_rotation();
/// assert_eq!(piston.unlock_translation_x(), upright);
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[must_use]
pub struct LockedAxes {
    /// Whether its centre of mass never moves along the world's x axis.
    pub translation_x: bool,
    /// Whether its centre of mass never moves along the world's y axis.
    pub translation_y: bool,
    /// Whether it never turns.
    pub rotation: bool,
}

impl LockedAxes {
    /// It can only turn.
    pub const TRANSLATION_LOCKED: Self = Self::new().lock_translation_x().lock_translation_y();
    /// It cannot turn.
    pub const ROTATION_LOCKED: Self = Self::new().lock_rotation();
    /// It cannot move at all.
    pub const ALL_LOCKED: Self = Self::TRANSLATION_LOCKED.lock_rotation();

    /// Nothing is locked.
    pub const fn new() -> Self {
        Self { translation_x: false, translation_y: false, rotation: false }
    }

    /// With motion along x locked.
    pub const fn lock_translation_x(self) -> Self {
        Self { translation_x: true, ..self }
    }

    /// With motion along y locked.
    pub const fn lock_translation_y(self) -> Self {
        Self { translation_y: true, ..self }
    }

    /// With turning locked.
    pub const fn lock_rotation(self) -> Self {
        Self { rotation: true, ..self }
    }

    /// With motion along x free.
    pub const fn unlock_translation_x(self) -> Self {
        Self { translation_x: false, ..self }
    }

    /// With motion along y free.
    pub const fn unlock_translation_y(self) -> Self {
        Self { translation_y: false, ..self }
    }

    /// With turning free.
    pub const fn unlock_rotation(self) -> Self {
        Self { rotation: false, ..self }
    }
}

/// Keeps a body from turning, whatever its [`LockedAxes`] say.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct LockedRotation;

/// Keeps a body's centre of mass from moving along the world's x axis, whatever its [`LockedAxes`] say.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct LockedX;

/// Keeps a body's centre of mass from moving along the world's y axis, whatever its [`LockedAxes`] say.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct LockedY;
