//! Rigid transforms: a rotation, then a translation.

use super::{Rotation, Vec2};
use serde::{Deserialize, Serialize};
use std::ops::Mul;

/// Where a frame is. Multiply by a local point to get the world's point, or by another transform to nest them.
///
/// ```
/// use stun2d::{Transform, Vec2};
/// let pose = Transform::new([1.0, 0.0], std::f32::consts::FRAC_PI_2);
/// assert!((pose * Vec2::X).distance(Vec2::new(1.0, 1.0)) < 1e-6);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[doc(alias = "Isometry", alias = "Pose")]
pub struct Transform {
    /// The frame's origin.
    pub position: Vec2,
    /// How the frame is turned.
    pub rotation: Rotation,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self { position: Vec2::ZERO, rotation: Rotation::IDENTITY };

    /// A frame at `position`, turned by `angle` radians.
    pub fn new(position: impl Into<Vec2>, angle: f32) -> Self {
        Self { position: position.into(), rotation: Rotation::new(angle) }
    }

    /// How far the frame is turned, in radians within ±π.
    pub fn angle(self) -> f32 {
        self.rotation.angle()
    }

    /// The transform that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        Self::IDENTITY.relative_to(self)
    }

    /// A point of the world, in this frame.
    #[inline]
    pub fn to_local(self, point: impl Into<Vec2>) -> Vec2 {
        self.rotation.inverse() * (point.into() - self.position)
    }

    /// This frame as seen from `frame`. Far from the origin it is more precise than `frame.inverse() * self`.
    #[inline]
    pub fn relative_to(self, frame: Self) -> Self {
        Self { position: frame.to_local(self.position), rotation: frame.rotation.inverse() * self.rotation }
    }
}

impl<Position: Into<Vec2>> From<Position> for Transform {
    /// A frame at this position that is not turned.
    fn from(position: Position) -> Self {
        Self { position: position.into(), rotation: Rotation::IDENTITY }
    }
}

impl Mul<Vec2> for Transform {
    type Output = Vec2;
    #[inline]
    fn mul(self, point: Vec2) -> Vec2 {
        self.rotation * point + self.position
    }
}

impl Mul for Transform {
    type Output = Self;
    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self { position: self * inner.position, rotation: self.rotation * inner.rotation }
    }
}
