//! The three numbers of a rigid motion.

use crate::math::Vec2;
use std::ops::{Add, Mul, Sub};

/// A linear and an angular part: of a velocity, an acceleration or a push.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Twist {
    pub linear: Vec2,
    pub angular: f32,
}

impl Twist {
    /// A push along `direction`, at `offset` from the centre of mass.
    #[inline]
    pub fn lever(direction: Vec2, offset: Vec2) -> Self {
        Self { linear: direction, angular: offset.cross(direction) }
    }

    /// The velocity at `offset` from the centre of mass.
    #[inline]
    pub fn at(self, offset: Vec2) -> Vec2 {
        self.linear + offset.perp() * self.angular
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.linear.dot(other.linear) + self.angular * other.angular
    }

    /// With its two parts multiplied by two factors.
    #[inline]
    pub fn scaled(self, [linear, angular]: [f32; 2]) -> Self {
        Self { linear: self.linear * linear, angular: self.angular * angular }
    }

    pub fn is_finite(self) -> bool {
        self.dot(self).is_finite()
    }
}

impl From<[f32; 4]> for Twist {
    #[inline]
    fn from([x, y, angular, _]: [f32; 4]) -> Self {
        Self { linear: Vec2::new(x, y), angular }
    }
}

impl Add for Twist {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl Sub for Twist {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Twist {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        self.scaled([factor; 2])
    }
}
