//! 2×2 matrices.

use super::Vec2;
use std::ops::Mul;

/// A 2×2 matrix, stored by columns.
///
/// ```
/// use stun2d::{Mat2, Vec2};
/// let matrix = Mat2::from_columns([2.0, 0.0], [1.0, 4.0]);
/// assert_eq!(matrix.solve(Vec2::new(4.0, 8.0)), Some(Vec2::new(1.0, 2.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "b2Mat22")]
pub struct Mat2 {
    /// The first column.
    pub x: Vec2,
    /// The second column.
    pub y: Vec2,
}

impl Mat2 {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self { x: Vec2::X, y: Vec2::Y };

    /// A matrix from its columns.
    pub fn from_columns(x: impl Into<Vec2>, y: impl Into<Vec2>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// The determinant.
    pub fn determinant(self) -> f32 {
        self.x.cross(self.y)
    }

    /// The inverse, or `None` if the matrix is singular.
    pub fn inverse(self) -> Option<Self> {
        Some(Self { x: self.solve(Vec2::X)?, y: self.solve(Vec2::Y)? })
    }

    /// The `v` for which `self * v == b`, or `None` if the matrix is singular.
    pub fn solve(self, b: Vec2) -> Option<Vec2> {
        let v = Vec2::new(b.cross(self.y), self.x.cross(b)) / self.determinant();
        v.is_finite().then_some(v)
    }
}

impl Mul<Vec2> for Mat2 {
    type Output = Vec2;
    fn mul(self, v: Vec2) -> Vec2 {
        self.x * v.x + self.y * v.y
    }
}

impl Mul for Mat2 {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self { x: self * other.x, y: self * other.y }
    }
}
