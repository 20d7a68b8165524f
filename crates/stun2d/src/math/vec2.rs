//! Points and vectors in the plane.

use super::Real;
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A point or a vector. Wherever a world or a builder asks for one, an array or a tuple will do.
///
/// It converts to and from the vectors of `mint` and `glam` under the crate's features, and is `bytemuck::Pod`.
///
/// ```
/// use stun2d::Vec2;
/// assert_eq!((Vec2::from([3.0, 0.0]) + 4.0 * Vec2::Y).length(), 5.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[serde(from = "[f32; 2]", into = "[f32; 2]")]
#[repr(C)]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Up, unless the game decides otherwise.
    pub y: f32,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// One unit along x.
    pub const X: Self = Self::new(1.0, 0.0);
    /// One unit along y.
    pub const Y: Self = Self::new(0.0, 1.0);

    /// A vector from its components.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive if `other` lies counter-clockwise from `self`.
    #[inline]
    #[doc(alias = "perp_dot")]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// The vector turned a quarter turn counter-clockwise.
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        self.length_squared().sqrt()
    }

    /// The square of the length.
    #[inline]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The distance to another point.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The unit vector in this direction, or zero if there is no direction.
    #[inline]
    pub fn normalize_or_zero(self) -> Self {
        let length = self.length();
        if length > 0.0 && length.is_finite() { self / length } else { Self::ZERO }
    }

    /// The point a share `t` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        self + (other - self) * t
    }

    /// The lesser of each component.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.lesser(other.x), self.y.lesser(other.y))
    }

    /// The greater of each component.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.greater(other.x), self.y.greater(other.y))
    }

    /// Whether neither component is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl fmt::Display for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{:?}, {:?}]", self.x, self.y)
    }
}

macro_rules! operator {
    ($trait:ident::$method:ident($left:ident: $self:ty, $right:ident: $other:ty) => $x:expr, $y:expr) => {
        impl $trait<$other> for $self {
            type Output = Vec2;
            #[inline]
            fn $method(self, $right: $other) -> Vec2 {
                let $left = self;
                Vec2::new($x, $y)
            }
        }
    };
}

operator!(Add::add(a: Vec2, b: Vec2) => a.x + b.x, a.y + b.y);
operator!(Sub::sub(a: Vec2, b: Vec2) => a.x - b.x, a.y - b.y);
operator!(Mul::mul(v: Vec2, k: f32) => v.x * k, v.y * k);
operator!(Mul::mul(k: f32, v: Vec2) => v.x * k, v.y * k);
operator!(Div::div(v: Vec2, k: f32) => v.x / k, v.y / k);

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f32> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}

impl DivAssign<f32> for Vec2 {
    #[inline]
    fn div_assign(&mut self, divisor: f32) {
        *self = *self / divisor;
    }
}

macro_rules! convert {
    ($other:ty, $x:ident, $y:ident, $($form:tt)+) => {
        impl From<$other> for Vec2 {
            #[inline]
            fn from($($form)+: $other) -> Self {
                Self { $x, $y }
            }
        }

        impl From<Vec2> for $other {
            #[inline]
            fn from(Vec2 { $x, $y }: Vec2) -> Self {
                $($form)+
            }
        }
    };
}

convert!([f32; 2], x, y, [x, y]);
convert!((f32, f32), x, y, (x, y));
#[cfg(feature = "mint")]
convert!(mint::Vector2<f32>, x, y, mint::Vector2 { x, y });
#[cfg(feature = "mint")]
convert!(mint::Point2<f32>, x, y, mint::Point2 { x, y });
#[cfg(feature = "glam-0-30")]
convert!(glam_0_30::Vec2, x, y, glam_0_30::Vec2 { x, y });
#[cfg(feature = "glam-0-32")]
convert!(glam_0_32::Vec2, x, y, glam_0_32::Vec2 { x, y });
