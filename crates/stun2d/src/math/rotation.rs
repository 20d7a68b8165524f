//! Rotations, kept as a cosine and a sine.

use super::Vec2;
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use std::ops::Mul;

/// A counter-clockwise rotation. Multiply by a [`Vec2`] to turn it, or by another rotation to add the angles.
///
/// In memory it is the cosine and then the sine, as two `f32`s.
///
/// ```
/// use stun2d::{Rotation, Vec2};
/// let quarter = Rotation::from_direction([0.0, 3.0]);
/// assert_eq!((quarter * Vec2::X, quarter * quarter * Vec2::X), (Vec2::Y, -Vec2::X));
/// assert_eq!(Rotation::from_direction(Vec2::ZERO), Rotation::new(0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[serde(try_from = "CosSin", into = "CosSin")]
#[repr(C)]
#[doc(alias = "b2Rot")]
pub struct Rotation {
    pub(crate) cos: f32,
    pub(crate) sin: f32,
}

impl Rotation {
    /// No rotation.
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// The rotation by `angle` radians.
    pub fn new(angle: f32) -> Self {
        let (sin, cos) = libm::sincosf(angle);
        Self { cos, sin }
    }

    /// The rotation that turns +x to this direction, of any length. Zero gives no rotation.
    pub fn from_direction(direction: impl Into<Vec2>) -> Self {
        let unit = direction.into().normalize_or_zero();
        if unit == Vec2::ZERO { Self::IDENTITY } else { Self { cos: unit.x, sin: unit.y } }
    }

    /// The angle in radians, within ±π.
    pub fn angle(self) -> f32 {
        libm::atan2f(self.sin, self.cos)
    }

    /// The cosine of the angle.
    pub fn cos(self) -> f32 {
        self.cos
    }

    /// The sine of the angle.
    pub fn sin(self) -> f32 {
        self.sin
    }

    /// The rotation that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        Self { cos: self.cos, sin: -self.sin }
    }

    /// Takes out the rounding that products have added to the length.
    pub(crate) fn normalized(self) -> Self {
        let Vec2 { x: cos, y: sin } = Vec2::new(self.cos, self.sin).normalize_or_zero();
        Self { cos, sin }
    }

    /// The rotation a share `t` of the shorter way to `other`.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        self * Self::new(t * (self.inverse() * other).angle())
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Rotation {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let Vec2 { x: cos, y: sin } = self * Vec2::new(other.cos, other.sin);
        Self { cos, sin }
    }
}

impl Mul<Vec2> for Rotation {
    type Output = Vec2;
    #[inline]
    fn mul(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }
}

/// A rotation as serde sees it: `[cos, sin]`.
#[derive(Serialize, Deserialize)]
struct CosSin(f32, f32);

impl From<Rotation> for CosSin {
    fn from(rotation: Rotation) -> Self {
        Self(rotation.cos, rotation.sin)
    }
}

impl TryFrom<CosSin> for Rotation {
    type Error = &'static str;

    fn try_from(CosSin(cos, sin): CosSin) -> Result<Self, Self::Error> {
        if (0.9..1.1).contains(&(cos * cos + sin * sin)) { Ok(Self { cos, sin }) } else { Err("a rotation stretches") }
    }
}
