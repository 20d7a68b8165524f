//! Axis-aligned boxes.

use super::Vec2;
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// An axis-aligned box. Its edges belong to it.
///
/// ```
/// use stun2d::Aabb;
/// let (room, beam) = (Aabb::new([0.0, 0.0], [4.0, 3.0]), Aabb::new([3.0, 1.0], [9.0, 2.0]));
/// assert_eq!(room.intersection(beam), Some(Aabb::new([3.0, 1.0], [4.0, 2.0])));
/// assert_eq!(room.intersection(Aabb::around([[5.0, 5.0]])), None);
/// assert!(room.contains_point([4.0, 3.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[repr(C)]
pub struct Aabb {
    /// The corner with the least x and y.
    pub min: Vec2,
    /// The corner with the greatest x and y.
    pub max: Vec2,
}

impl Aabb {
    /// The box that holds nothing, and adds nothing to a [`union`](Self::union).
    pub const EMPTY: Self =
        Self { min: Vec2::new(f32::INFINITY, f32::INFINITY), max: Vec2::new(f32::NEG_INFINITY, f32::NEG_INFINITY) };

    /// A box from its corners.
    #[inline]
    pub fn new(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// The least box that holds all the points.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        points.into_iter().map(Into::into).fold(Self::EMPTY, |all, point: Vec2| all.union(Self::new(point, point)))
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// The width and the height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The least box that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box that both hold, if they share a point.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.overlaps(other).then(|| Self { min: self.min.max(other.min), max: self.max.min(other.max) })
    }

    /// The box with `margin` added on every side.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        let margin = Vec2::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the boxes share a point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.x <= self.max.x)
            & (other.min.y <= self.max.y)
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        Self { min: other.max, max: other.min }.overlaps(self)
    }

    /// Whether the point is inside.
    #[inline]
    pub fn contains_point(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.overlaps(Self::new(point, point))
    }
}
