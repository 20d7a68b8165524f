//! The minimum translation vector of shapes that may be concave: the shortest move that ends their overlap.
//!
//! A convex part B, moved by s, overlaps a convex part A while s is inside their Minkowski difference A − B. That is a
//! convex polygon, rounded by the sum of their radii, so its border is made of segments and arcs. The answer is the
//! point nearest to the origin that is outside the differences of all pairs of parts. It is either the foot of the
//! perpendicular on one curve of a border, or a crossing of two borders.
//!
//! Those points are tried from the nearest. A pair's border joins the search only once that pair blocks a point, so the
//! cost follows the number of parts that are nearer than the way out.

use super::bvh::Bvh;
use crate::geometry::{Convex, Point, convex_hull};
use crate::math::{Aabb, Transform, Vec2};
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// A share of a length that may be only rounding.
const ROUNDING: f64 = 1e-6;

/// A pair of parts that overlap after some move: a name for the pair, the fixed part, and the part that moves.
pub(crate) type Blocker = ([u32; 2], Convex, Convex);

/// The shortest move after which `blocker` finds no overlap.
pub(crate) fn way_out(blocker: impl Fn(Vec2) -> Option<Blocker>) -> Vec2 {
    let (mut known, mut borders, mut tree) = (BTreeSet::new(), Vec::<Vec<Curve>>::new(), Bvh::default());
    let (mut shift, mut candidates) = (Point::ZERO, BinaryHeap::new());
    while let Some((name, fixed, moving)) = blocker(shift.narrow()) {
        if known.insert(name) {
            let (border, [a, b]) = (border(&fixed, &moving), [fixed, moving].map(|it| it.aabb(Transform::IDENTITY)));
            let (aabb, tried) = (Aabb::new(a.min - b.max, a.max - b.min), shift.length_squared() * (1.0 - ROUNDING));
            let mut offer = |point: Point| candidates.extend((point.length_squared() >= tried).then(|| rank(point)));
            border.iter().map(|curve| curve.foot()).for_each(&mut offer);
            tree.for_each_overlap(aabb, |other| {
                let pairs = border.iter().flat_map(|new| borders[other as usize].iter().map(|old| new.crossings(*old)));
                pairs.flatten().flatten().for_each(&mut offer);
            });
            tree.insert(borders.len() as u32, aabb);
            borders.push(border);
        }
        let Some(Reverse((_, _, x, y))) = candidates.pop() else { break };
        shift = Point::new(f64::from_bits(x), f64::from_bits(y));
    }
    shift.narrow()
}

/// A key for the heap that holds the whole move. Of moves that are equally short, the one that goes up comes first.
fn rank(shift: Point) -> Reverse<(u64, bool, u64, u64)> {
    Reverse((shift.length_squared().to_bits(), shift.y <= 0.0, shift.x.to_bits(), shift.y.to_bits()))
}

/// A piece of a border.
#[derive(Clone, Copy)]
enum Curve {
    Segment {
        start: Point,
        end: Point,
    },
    /// The arc round a corner. `edges` are the unit directions of the edges before and after it.
    Arc {
        center: Point,
        radius: f64,
        edges: [Point; 2],
    },
}

fn border(fixed: &Convex, moving: &Convex) -> Vec<Curve> {
    let differences = |&a: &Vec2| moving.points().iter().map(move |&b| Point::from(a) - Point::from(b));
    let corners = convex_hull(fixed.points().iter().flat_map(differences).collect());
    let (radius, mut curves) = (f64::from(fixed.radius + moving.radius), Vec::new());
    for index in 0..corners.len() {
        let [before, start, end] = [0, 1, 2].map(|offset| corners[(index + offset) % corners.len()]);
        let edges = [start - before, end - start].map(Point::normalize_or_zero);
        let out = -edges[1].perp() * radius;
        curves.extend((corners.len() > 1).then_some(Curve::Segment { start: start + out, end: end + out }));
        curves.extend((radius > 0.0).then_some(Curve::Arc { center: start, radius, edges }));
    }
    curves
}

impl Curve {
    /// The point that is nearest to the origin. For an arc, it is that of the whole circle.
    fn foot(self) -> Point {
        match self {
            Self::Segment { start, end } => start.lerp(end, Point::ZERO.share_along(start, end)),
            Self::Arc { center, radius, .. } if center == Point::ZERO => Point::new(0.0, radius),
            Self::Arc { center, radius, .. } => center - center.normalize_or_zero() * radius,
        }
    }

    /// Whether a point of an arc's circle is on the arc.
    fn spans(self, point: Point) -> bool {
        let Self::Arc { center, radius, edges: [before, after] } = self else { return true };
        (point - center).dot(before) >= -ROUNDING * radius && (point - center).dot(after) <= ROUNDING * radius
    }

    fn crossings(self, other: Self) -> [Option<Point>; 2] {
        self.crossings_as_circles(other).map(|point| point.filter(|&point| self.spans(point) && other.spans(point)))
    }

    fn crossings_as_circles(self, other: Self) -> [Option<Point>; 2] {
        // Parallel segments and circles that do not meet give shares that are not finite.
        let is_within = |share: f64| (0.0..=1.0).contains(&share);
        match (self, other) {
            (Self::Segment { start, end }, Self::Segment { start: from, end: to }) => {
                let (across, along) = ((end - start).cross(to - from), from - start);
                let shares = [along.cross(to - from) / across, along.cross(end - start) / across];
                [shares.into_iter().all(is_within).then(|| start.lerp(end, shares[0])), None]
            }
            (Self::Segment { start, end }, Self::Arc { center, radius, .. })
            | (Self::Arc { center, radius, .. }, Self::Segment { start, end }) => {
                let length_squared = (end - start).length_squared();
                let middle = (center - start).dot(end - start) / length_squared;
                let height_squared = (start.lerp(end, middle) - center).length_squared();
                let half = ((radius * radius - height_squared) / length_squared).sqrt();
                [middle - half, middle + half].map(|share| is_within(share).then(|| start.lerp(end, share)))
            }
            (Self::Arc { center, radius, .. }, Self::Arc { center: other, radius: other_radius, .. }) => {
                let distance_squared = (other - center).length_squared();
                let middle = 0.5 + 0.5 * (radius * radius - other_radius * other_radius) / distance_squared;
                let half = (radius * radius / distance_squared - middle * middle).sqrt();
                let at = |side: f64| center.lerp(other, middle) + (other - center).perp() * side;
                [-half, half].map(|side| side.is_finite().then(|| at(side)))
            }
        }
    }
}
