//! The convex primitive that every shape collides as: the Minkowski sum of a convex core and a disc.

use crate::math::{Aabb, Real, Transform, Vec2};

/// The most corners of one convex part: they fill one cache line.
pub(crate) const MAX_CORNERS: usize = 8;

/// All points within `radius` of a convex core. A core of one point makes a circle, of two a capsule or a
/// segment, and of more a polygon.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Convex {
    /// The corners, counter-clockwise. Unused entries repeat the first corner, so SIMD code sees them as edges of zero
    /// length.
    pub padded: [Vec2; MAX_CORNERS],
    pub radius: f32,
    pub count: u32,
}

impl Convex {
    /// `points` are one to [`MAX_CORNERS`] distinct corners of a convex polygon, counter-clockwise.
    pub fn new(points: &[Vec2], radius: f32) -> Self {
        let mut padded = [points[0]; MAX_CORNERS];
        padded[..points.len()].copy_from_slice(points);
        Self { padded, radius, count: points.len() as u32 }
    }

    #[inline]
    pub fn points(&self) -> &[Vec2] {
        &self.padded[..(self.count as usize).min(MAX_CORNERS)]
    }

    /// The start and end of each edge of the core; the outside is on its right. Two points make two edges.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        let count = if self.count > 1 { self.count as usize } else { 0 };
        (0..count).map(|i| self.edge(i))
    }

    #[inline]
    pub fn edge(&self, index: usize) -> (Vec2, Vec2) {
        (self.padded[index % MAX_CORNERS], self.padded[(index + 1) % MAX_CORNERS])
    }

    #[inline]
    pub fn transformed(&self, pose: Transform) -> Self {
        Self { padded: self.padded.map(|point| pose * point), ..*self }
    }

    #[inline]
    pub fn aabb(&self, pose: Transform) -> Aabb {
        let around = |points: &[Vec2]| Aabb::around(points.iter().map(|&point| pose.rotation * point));
        let core = if self.count <= 4 { around(&self.padded[..4]) } else { around(&self.padded) };
        Aabb { min: core.min + pose.position, max: core.max + pose.position }.grown(self.radius)
    }

    /// The mean of the corners: a point well inside.
    #[inline]
    pub fn middle(&self) -> Vec2 {
        self.points().iter().fold(Vec2::ZERO, |sum, &point| sum + point) / self.count as f32
    }

    /// The distance from [`middle`](Self::middle) to the nearest point of the surface.
    pub fn inner_radius(&self) -> f32 {
        if self.count < 3 {
            return self.radius;
        }
        let middle = self.middle();
        let depths = self.edges().map(|(start, end)| (end - start).normalize_or_zero().cross(middle - start));
        depths.fold(f32::MAX, Real::lesser).greater(0.0) + self.radius
    }

    /// The distance from `center` to the farthest corner of the core.
    pub fn core_reach(&self, center: Vec2) -> f32 {
        self.points().iter().map(|&point| (point - center).length_squared()).fold(0.0, Real::greater).sqrt()
    }

    /// The support function: how far the surface reaches along a unit vector.
    pub fn reach_along(&self, direction: Vec2) -> f32 {
        self.points().iter().map(|point| point.dot(direction)).fold(f32::MIN, Real::greater) + self.radius
    }
}
