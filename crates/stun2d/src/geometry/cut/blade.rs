//! Splits one outline along a line.
//!
//! The line passes through the point o in the unit direction d. A point p has the coordinates
//!
//! ```text
//! along = (p − o) · d        height = d × (p − o)
//! ```

use crate::geometry::fill::{Grid, Path};
use crate::geometry::point::edges_of;
use crate::geometry::{Outline, Point};
use crate::math::{Aabb, Real, Vec2};
use crate::storage::Order;
use std::cmp::Ordering;

/// Slops. A cut bends to pass through a corner that is this near, rather than leave a tiny edge.
const SNAP: f64 = 0.02;

/// Steps of the grid. Far from the origin, a cut bends by this much, so that rounding cannot move a corner across the
/// cut.
const SNAP_STEPS: f64 = 4.0;

/// The line of a cut. Its left is `Ordering::Greater`.
pub(super) struct Blade {
    pub origin: Point,
    /// A unit vector.
    pub direction: Point,
    /// A point within this distance is on the line.
    pub snap: f64,
}

impl Blade {
    /// A blade for material within `bounds`.
    pub fn new(origin: Point, direction: Point, bounds: Aabb, slop: f32) -> Self {
        let snap = (SNAP * f64::from(slop)).greater(SNAP_STEPS * Grid::over(bounds).spacing);
        Self { origin, direction, snap }
    }

    pub fn along(&self, point: impl Into<Point>) -> f64 {
        (point.into() - self.origin).dot(self.direction)
    }

    pub fn height(&self, point: impl Into<Point>) -> f64 {
        self.direction.cross(point.into() - self.origin)
    }

    pub fn side(&self, point: impl Into<Point>) -> Ordering {
        let height = self.height(point);
        if height.abs() <= self.snap { Ordering::Equal } else { height.total_cmp(&0.0) }
    }

    /// Where an edge whose ends are on opposite sides meets the line.
    pub fn crossing(&self, start: Vec2, end: Vec2) -> Point {
        Point::from(start).lerp(end.into(), self.height(start) / (self.height(start) - self.height(end)))
    }

    /// The left and right halves of a convex outline, found without a boolean operation. Returns `None` if the outline
    /// is not convex, or if rounding leaves a half that is not.
    pub fn halve(&self, outline: &Outline) -> Option<[Outline; 2]> {
        let ring = outline.is_convex().then(|| self.with_crossings(outline.points()))?;
        let grid = Grid::over(outline.aabb());
        let halves = [Ordering::Less, Ordering::Greater].map(|away| {
            let mut half = Vec::with_capacity(ring.len());
            half.extend(ring.iter().filter(|&&(_, side)| side != away).map(|&(point, _)| grid.snap(point.narrow())));
            Outline::solid(half)
        });
        // With a third point on the line, the two halves would overlap.
        let meets_line_twice = ring.iter().filter(|(_, side)| side.is_eq()).count() == 2;
        (meets_line_twice && halves.iter().all(Outline::is_convex)).then_some(halves)
    }

    /// The regions on the left of the line and those on its right, not yet tidied.
    ///
    /// Each ring is clipped to one side of the line, as in Sutherland–Hodgman clipping. Along the line, the clipped
    /// ring visits every point that any ring has there. So edges that run in opposite directions cancel exactly, and
    /// both sides get the same corners.
    pub fn split(&self, outline: &Outline) -> [Vec<Outline>; 2] {
        let rings: Vec<_> = outline.rings().map(|ring| self.with_crossings(ring)).collect();
        let grid = Grid::over(outline.aabb());
        let order = |a: &Point, b: &Point| {
            self.along(*a).total_cmp(&self.along(*b)).then(self.height(*a).total_cmp(&self.height(*b)))
        };
        let mut stops: Path =
            rings.iter().flatten().filter(|(_, side)| side.is_eq()).map(|&(point, _)| point).collect();
        stops.order_by(order);
        let rank = |point: Point| stops.partition_point(|stop| order(stop, &point).is_lt());

        let pressed = |ring: &[(Point, Ordering)], away: Ordering| {
            let kept: Vec<_> = ring.iter().copied().filter(|&(_, side)| side != away).collect();
            let mut path = Path::new();
            for ((start, start_side), (end, end_side)) in edges_of(&kept) {
                path.push(start);
                if start_side.is_eq() && end_side.is_eq() {
                    match (rank(start), rank(end)) {
                        (from, to) if from <= to => path.extend(stops[from..to].iter().skip(1)),
                        (from, to) => path.extend(stops[to + 1..from].iter().rev()),
                    }
                }
            }
            path
        };
        [Ordering::Less, Ordering::Greater].map(|away| grid.fill(rings.iter().map(|ring| pressed(ring, away))))
    }

    /// The points of a ring with their sides, and one more wherever an edge crosses the line.
    fn with_crossings(&self, ring: &[Vec2]) -> Vec<(Point, Ordering)> {
        let mut points = Vec::with_capacity(ring.len() + 2);
        for (start, end) in edges_of(ring) {
            let side = self.side(start);
            points.push((start.into(), side));
            if side.is_ne() && self.side(end) == side.reverse() {
                points.push((self.crossing(start, end), Ordering::Equal));
            }
        }
        points
    }
}
