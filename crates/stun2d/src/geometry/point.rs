//! Points in double precision, and an exact orientation test for three points.

use crate::math::{Real, Rotation, Vec2};
use crate::storage::Order;
use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

/// A [`Vec2`] in double precision, for calculations in which cancellation would destroy single precision.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector `angle` radians from the x axis.
    pub fn at_angle(angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        Self::new(cos, sin)
    }

    /// The nearest single-precision point.
    #[inline]
    pub fn narrow(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// Turned a quarter turn counter-clockwise.
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    #[inline]
    pub fn normalize_or_zero(self) -> Self {
        let length = self.length();
        if length > 0.0 { Self::new(self.x / length, self.y / length) } else { Self::ZERO }
    }

    #[inline]
    pub fn lerp(self, other: Self, t: f64) -> Self {
        self + (other - self) * t
    }

    /// Turned by the angle of the unit vector `by`.
    #[inline]
    pub fn turned(self, by: Self) -> Self {
        self * by.x + self.perp() * by.y
    }

    /// The counter-clockwise angle to `other`, within ±π.
    pub fn angle_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other), self.dot(other))
    }

    /// How far along the segment its nearest point is, from 0 to 1.
    #[inline]
    pub fn share_along(self, start: Self, end: Self) -> f64 {
        let (along, whole) = ((self - start).dot(end - start), (end - start).length_squared());
        if along <= 0.0 { 0.0 } else { (along / whole).lesser(1.0) }
    }

    #[inline]
    pub fn distance_to_segment(self, start: Self, end: Self) -> f64 {
        (start.lerp(end, self.share_along(start, end)) - self).length()
    }
}

impl From<Vec2> for Point {
    #[inline]
    fn from(point: Vec2) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl From<Rotation> for Point {
    #[inline]
    fn from(rotation: Rotation) -> Self {
        Self::new(rotation.cos.into(), rotation.sin.into())
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// The orientation test (b − a) × (c − a): twice the signed area of the triangle, positive if it turns left. The sign
/// is exact.
#[inline]
pub(super) fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let (a, b, c) = (Point::from(a), Point::from(b), Point::from(c));
    let (left, right) = ((b.x - a.x) * (c.y - a.y), (b.y - a.y) * (c.x - a.x));
    if (left - right).abs() >= 4.0 * f64::EPSILON * (left.abs() + right.abs()) {
        return left - right;
    }
    // A triangulation often tests the end of an edge against that edge.
    if b == c {
        return 0.0;
    }
    // A product of two single-precision numbers is exact in double precision.
    leading_part_of_sum([a.x * b.y, -a.y * b.x, b.x * c.y, -b.y * c.x, c.x * a.y, -c.y * a.x])
}

/// Sums exactly, by keeping the rounding error of each addition (Shewchuk's expansions), and returns the largest
/// component.
#[cold]
fn leading_part_of_sum(mut parts: [f64; 6]) -> f64 {
    for new in 1..parts.len() {
        for old in 0..new {
            let sum = parts[new] + parts[old];
            let taken = sum - parts[new];
            parts[old] = (parts[new] - (sum - taken)) + (parts[old] - taken);
            parts[new] = sum;
        }
    }
    parts.into_iter().rfind(|&part| part != 0.0).unwrap_or(0.0)
}

/// Orders finite points by x, then by y.
#[inline]
pub(super) fn left_to_right(a: Vec2, b: Vec2) -> Ordering {
    (a.x, a.y).partial_cmp(&(b.x, b.y)).unwrap_or(Ordering::Equal)
}

/// The start and end of each edge of a closed ring.
pub(super) fn edges_of<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> + '_ {
    (0..ring.len()).map(|index| (ring[index], *ring.get(index + 1).unwrap_or(&ring[0])))
}

/// Each corner of a closed ring, between the one before it and the one after.
pub(super) fn corners_of<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 3]> + '_ {
    let before = ring.last().into_iter().chain(ring);
    before.zip(edges_of(ring)).map(|(&before, (corner, after))| [before, corner, after])
}

/// The corners of the convex hull, counter-clockwise, by Andrew's monotone chain.
pub(crate) fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    points.order_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<Point> = Vec::new();
    for _ in 0..2 {
        let first = hull.len();
        for &point in &points {
            while matches!(hull[first..], [.., a, b] if (b - a).cross(point - b) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    if hull.is_empty() { points } else { hull }
}
