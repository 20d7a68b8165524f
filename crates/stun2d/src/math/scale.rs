//! A stretch along the two axes of a frame, which may also mirror it.

use super::{Real, Rotation, Vec2};

/// A factor for each axis. Neither is zero.
#[derive(Clone, Copy)]
pub(crate) struct Scale(pub Vec2);

impl Scale {
    pub fn point(self, point: Vec2) -> Vec2 {
        Vec2::new(self.0.x * point.x, self.0.y * point.y)
    }

    /// The unit vector along a line, after the scale.
    pub fn direction(self, direction: Vec2) -> Vec2 {
        self.point(direction).normalize_or_zero()
    }

    /// The unit normal of a surface, after the scale.
    pub fn normal(self, normal: Vec2) -> Vec2 {
        Self(Vec2::new(1.0 / self.0.x, 1.0 / self.0.y)).direction(normal.normalize_or_zero())
    }

    /// The angle of a direction after the scale, within ±π.
    pub fn angle(self, angle: f32) -> f32 {
        let direction = self.point(Rotation::new(angle) * Vec2::X);
        libm::atan2f(direction.y, direction.x)
    }

    pub fn magnitudes(self) -> Vec2 {
        Vec2::new(self.0.x.abs(), self.0.y.abs())
    }

    /// The most by which it multiplies a length.
    pub fn greatest(self) -> f32 {
        self.0.x.abs().greater(self.0.y.abs())
    }

    /// What it multiplies an area by.
    pub fn of_area(self) -> f32 {
        (self.0.x * self.0.y).abs()
    }

    /// Whether circles stay circles.
    pub fn is_uniform(self) -> bool {
        self.0.x.abs() == self.0.y.abs()
    }

    /// Whether clockwise becomes counter-clockwise. Two negative factors are only a half turn.
    pub fn is_mirror(self) -> bool {
        (self.0.x < 0.0) != (self.0.y < 0.0)
    }

    /// −1 for a mirror, and otherwise 1.
    pub fn handedness(self) -> f32 {
        if self.is_mirror() { -1.0 } else { 1.0 }
    }
}
