//! Vectors, rotations, transforms and boxes, with the same bits on every platform.

mod aabb;
mod rotation;
mod scale;
mod similarity;
mod sweep;
mod transform;
mod vec2;
pub(crate) mod wide;

pub use aabb::Aabb;
pub use rotation::Rotation;
pub(crate) use scale::Scale;
pub(crate) use similarity::{Similarity, multiply};
pub use sweep::Sweep;
pub use transform::Transform;
pub use vec2::Vec2;

/// Minimum and maximum as compare-and-select. The standard ones leave the sign of a zero to the platform.
pub(crate) trait Real: Copy + PartialOrd {
    #[inline]
    fn lesser(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline]
    fn greater(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    /// Like `clamp`, but never panics.
    #[inline]
    fn within(self, low: Self, high: Self) -> Self {
        self.greater(low).lesser(high)
    }
}

impl Real for f32 {}
impl Real for f64 {}
