//! Polygons with holes.

use super::mass::Moments;
use super::point::{corners_of, edges_of, left_to_right, turn};
use super::{MassProperties, Point};
use crate::math::{Aabb, Real, Transform, Vec2};
use serde::Serialize;

/// Points. The rounding of a concave outline can overlap itself at every pair of edges, so finding the overlaps is too
/// slow for a larger outline.
const MAX_POINTS_TO_ROUND: usize = 1000;

/// A share of the radius. The mass of a rounded concave outline is computed from a polygon with this error.
const ROUNDING_ERROR: f32 = 0.005;

/// A polygon, which may be concave and have holes. Its edges never cross, though they may share a corner.
///
/// ```
/// use stun2d::Outline;
/// let frame = Outline::new([[0.0, 0.0], [0.0, 3.0], [3.0, 3.0], [3.0, 0.0]])?
///     .with_holes([[[1.0, 1.0], [2.0, 1.0], [2.0, 2.0], [1.0, 2.0]]])?;
/// assert_eq!(frame.area(), 8.0);
/// assert!(!frame.contains([1.5, 1.5]));
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outline {
    points: Vec<Vec2>,
    holes: Vec<Vec<Vec2>>,
}

impl Outline {
    /// The most points that an outline may have, those of its holes included.
    pub const MAX_POINTS: usize = 100_000;

    /// The corners of the outer ring, counter-clockwise. The first is not repeated at the end.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The corners of each hole, clockwise.
    pub fn holes(&self) -> &[Vec<Vec2>] {
        &self.holes
    }

    /// The area without the holes, in square units of length.
    pub fn area(&self) -> f32 {
        self.rings().map(signed_area).sum::<f64>() as f32
    }

    /// The centre of the area.
    pub fn centroid(&self) -> Vec2 {
        self.mass(1.0, 0.0).center
    }

    /// The smallest AABB that contains it.
    pub fn aabb(&self) -> Aabb {
        Aabb::around(self.points.iter().copied())
    }

    /// Whether the point is in the material or on its edge.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        let on = |(start, end)| Aabb::around([start, end]).contains_point(point) && turn(start, end, point) == 0.0;
        self.edges().any(on) || self.rings().filter(|ring| encloses(ring, point)).count() % 2 == 1
    }

    /// Takes the outer ring and then the holes, which must already be wound and placed as an outline's are.
    pub(super) fn unchecked(mut rings: impl Iterator<Item = Vec<Vec2>>) -> Self {
        Self { points: rings.next().unwrap_or_default(), holes: rings.collect() }
    }

    /// Takes a ring that is already wound as an outline's is.
    pub(super) fn solid(points: Vec<Vec2>) -> Self {
        Self { points, holes: Vec::new() }
    }

    /// Twice the area over the perimeter: the width of a strip, or the radius of the circle inside a triangle.
    pub(crate) fn thickness(&self) -> f32 {
        let (mut area, mut length) = (0.0, 0.0);
        for ring in self.rings() {
            (area, length) = (area + signed_area(ring), length + perimeter(ring));
        }
        (2.0 * area / length) as f32
    }

    /// The mass properties with `radius` of rounding added outside. They are exact with no rounding, or if the outline
    /// is convex. Otherwise they are those of a fine polygon. With very many points, rounding that overlaps itself is
    /// counted twice.
    pub(crate) fn mass(&self, density: f32, radius: f32) -> MassProperties {
        if radius > 0.0 && !self.is_convex() && self.rings().flatten().count() <= MAX_POINTS_TO_ROUND {
            return self.rounded(radius, ROUNDING_ERROR * radius).mass(density, 0.0);
        }
        let origin = self.points[0].into();
        let mut all = Moments::of_ring(&self.points, radius, origin);
        for hole in &self.holes {
            let moments = Moments::of_ring(hole, radius, origin);
            let stays_open = moments.area < 0.0 && f64::from(radius) * perimeter(hole) < -2.0 * signed_area(hole);
            if stays_open {
                all += moments;
            }
        }
        all.mass(density, origin)
    }

    /// The outline at a pose. Rounding may make its edges cross, so it is only fit to give to a boolean operation.
    pub(crate) fn placed(&self, pose: Transform) -> Self {
        Self::unchecked(self.rings().map(|ring| ring.iter().map(|&point| pose * point).collect()))
    }

    /// The number of corners, with those of the holes.
    pub(crate) fn point_count(&self) -> usize {
        self.rings().map(<[_]>::len).sum()
    }

    /// The distance from a point to the material.
    pub(crate) fn gap_to(&self, point: Vec2) -> f32 {
        if self.contains(point) {
            return 0.0;
        }
        let gaps = self.edges().map(|(start, end)| Point::from(point).distance_to_segment(start.into(), end.into()));
        gaps.fold(f64::MAX, Real::lesser) as f32
    }

    /// Whether a point is in the material, or within `reach` of it.
    pub(crate) fn is_near(&self, point: Vec2, reach: f32) -> bool {
        self.aabb().grown(reach).contains_point(point) && self.gap_to(point) <= reach
    }

    /// The outer ring, then the holes. The material is on the left of each.
    pub(crate) fn rings(&self) -> impl Iterator<Item = &[Vec2]> {
        std::iter::once(&self.points).chain(&self.holes).map(Vec::as_slice)
    }

    /// The start and end of every edge of every ring.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.rings().flat_map(edges_of)
    }

    /// Whether it has no holes, turns left at every corner, and goes round once.
    pub(crate) fn is_convex(&self) -> bool {
        self.holes.is_empty()
            && corners_of(&self.points).all(|[a, b, c]| turn(a, b, c) > 0.0)
            && goes_round_once(&self.points)
    }
}

/// Whether a ring that turns left at every corner goes round only once. A ring needs at least five corners to go round
/// twice, as a pentagram does.
pub(super) fn goes_round_once(ring: &[Vec2]) -> bool {
    let leftmost = |&[a, b, c]: &[Vec2; 3]| left_to_right(b, a).is_lt() && left_to_right(b, c).is_lt();
    (3..5).contains(&ring.len()) || corners_of(ring).filter(leftmost).count() == 1
}

pub(super) fn perimeter(ring: &[Vec2]) -> f64 {
    edges_of(ring).map(|(start, end)| (Point::from(end) - start.into()).length()).sum()
}

/// The area by the shoelace formula. It is positive if the ring runs counter-clockwise.
pub(super) fn signed_area(ring: &[Vec2]) -> f64 {
    0.5 * edges_of(ring).map(|(start, end)| turn(ring[0], start, end)).sum::<f64>()
}

/// Whether a point that is not on the ring is inside it, by the even–odd rule.
fn encloses(ring: &[Vec2], point: Vec2) -> bool {
    let passes_right = |&(start, end): &(Vec2, Vec2)| {
        (start.y > point.y) != (end.y > point.y) && (turn(start, end, point) > 0.0) == (end.y > start.y)
    };
    edges_of(ring).filter(passes_right).count() % 2 == 1
}
