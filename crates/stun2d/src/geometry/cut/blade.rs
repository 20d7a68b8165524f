//! Parts one outline along a line.

use crate::geometry::fill::{Grid, Path};
use crate::geometry::point::edges_of;
use crate::geometry::{Outline, Point};
use crate::math::{Aabb, Real, Vec2};
use std::cmp::Ordering;

/// A cut bends to pass through a corner that is within this share of the slop, rather than leave a tiny edge.
const SNAP: f64 = 0.02;

/// Far from the origin it bends by this many steps of the grid, so that rounding cannot move a corner across it.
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

    /// The left and the right of a convex outline, which need no boolean operation, unless rounding has left one not
    /// quite convex.
    pub fn halve(&self, outline: &Outline) -> Option<[Outline; 2]> {
        let ring = outline.is_convex().then(|| self.with_crossings(outline.points()))?;
        let grid = Grid::over(outline.aabb());
        let halves = [Ordering::Less, Ordering::Greater].map(|away| {
            let mut half = Vec::with_capacity(ring.len());
            half.extend(ring.iter().filter(|&&(_, side)| side != away).map(|&(point, _)| grid.snap(point.narrow())));
            Outline::solid(half)
        });
        // With a third point on the line, the two would overlap.
        let meets_line_twice = ring.iter().filter(|(_, side)| side.is_eq()).count() == 2;
        (meets_line_twice && halves.iter().all(Outline::is_convex)).then_some(halves)
    }

    /// The regions on the left of the line and those on its right, not yet tidied.
    ///
    /// Each ring is pressed flat against the line from one side. There it visits every point that any ring has on the
    /// line, so that stretches which run both ways cancel exactly, and both sides get the same corners.
    pub fn split(&self, outline: &Outline) -> [Vec<Outline>; 2] {
        let rings: Vec<_> = outline.rings().map(|ring| self.with_crossings(ring)).collect();
        let grid = Grid::over(outline.aabb());
        let order = |a: &Point, b: &Point| {
            self.along(*a).total_cmp(&self.along(*b)).then(self.height(*a).total_cmp(&self.height(*b)))
        };
        let mut stops: Path =
            rings.iter().flatten().filter(|(_, side)| side.is_eq()).map(|&(point, _)| point).collect();
        stops.sort_by(order);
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
