//! The minimum translation vector of shapes that may be concave: the shortest move that ends their overlap.
//!
//! A convex part B, moved by s, overlaps a convex part A while s is inside their Minkowski difference A − B. That is a
//! convex polygon, rounded by the sum of their radii, so its border is made of segments and arcs. The answer is the
//! point nearest to the origin that is outside the differences of all pairs of parts. It is either the foot of the
//! perpendicular on one curve of a border, or a crossing of two borders.
//!
//! Those points are tried from the nearest. A pair's border joins the search only once that pair blocks a point, so the
//! cost follows the overlap and not the size of the shapes.

use crate::geometry::{Convex, Point};
use crate::math::Vec2;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// A pair of parts that overlap after some move: a name for the pair, the fixed part, and the part that moves.
pub(crate) type Blocker = ([u32; 2], Convex, Convex);

/// The shortest move after which `blocker` finds no overlap.
pub(crate) fn way_out(blocker: impl Fn(Vec2) -> Option<Blocker>) -> Vec2 {
    let (mut known, mut curves) = (BTreeSet::new(), Vec::<Curve>::new());
    let (mut shift, mut candidates) = (Vec2::ZERO, BinaryHeap::new());
    while let Some((name, fixed, moving)) = blocker(shift) {
        if known.insert(name) {
            let border = border(&fixed, &moving);
            let crossings = border.iter().flat_map(|new| curves.iter().flat_map(|old| new.crossings(*old)));
            let points = border.iter().map(|curve| curve.foot()).chain(crossings.flatten());
            // Of moves that are equally short, the one that goes up wins.
            let rank =
                |it: Point| Reverse((it.length_squared().to_bits(), it.y <= 0.0, it.x.to_bits(), it.y.to_bits()));
            candidates.extend(points.map(rank));
            curves.extend(border);
        }
        let Some(Reverse((_, _, x, y))) = candidates.pop() else { break };
        shift = Point::new(f64::from_bits(x), f64::from_bits(y)).narrow();
    }
    shift
}

/// A piece of a border. A whole circle stands for an arc: a point on the rest of it is blocked, and so is dropped.
#[derive(Clone, Copy)]
enum Curve {
    Segment { start: Point, end: Point },
    Circle { center: Point, radius: f64 },
}

fn border(fixed: &Convex, moving: &Convex) -> Vec<Curve> {
    let differences = |&a: &Vec2| moving.points().iter().map(move |&b| Point::from(a) - Point::from(b));
    let corners = convex_hull(fixed.points().iter().flat_map(differences).collect());
    let (radius, mut curves) = (f64::from(fixed.radius + moving.radius), Vec::new());
    for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let out = -(end - start).perp().normalize_or_zero() * radius;
        curves.extend((corners.len() > 1).then_some(Curve::Segment { start: start + out, end: end + out }));
        curves.extend((radius > 0.0).then_some(Curve::Circle { center: start, radius }));
    }
    curves
}

/// The corners, counter-clockwise, by Andrew's monotone chain.
fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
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

impl Curve {
    /// The point that is nearest to the origin.
    fn foot(self) -> Point {
        match self {
            Self::Segment { start, end } => start.lerp(end, Point::ZERO.share_along(start, end)),
            Self::Circle { center, radius } if center == Point::ZERO => Point::new(0.0, radius),
            Self::Circle { center, radius } => center - center.normalize_or_zero() * radius,
        }
    }

    fn crossings(self, other: Self) -> [Option<Point>; 2] {
        // Parallel segments and circles that do not meet give shares that are not finite.
        let is_within = |share: f64| (0.0..=1.0).contains(&share);
        match (self, other) {
            (Self::Segment { start, end }, Self::Segment { start: from, end: to }) => {
                let (across, along) = ((end - start).cross(to - from), from - start);
                let shares = [along.cross(to - from) / across, along.cross(end - start) / across];
                [shares.into_iter().all(is_within).then(|| start.lerp(end, shares[0])), None]
            }
            (Self::Segment { start, end }, Self::Circle { center, radius })
            | (Self::Circle { center, radius }, Self::Segment { start, end }) => {
                let length_squared = (end - start).length_squared();
                let middle = (center - start).dot(end - start) / length_squared;
                let height_squared = (start.lerp(end, middle) - center).length_squared();
                let half = ((radius * radius - height_squared) / length_squared).sqrt();
                [middle - half, middle + half].map(|share| is_within(share).then(|| start.lerp(end, share)))
            }
            (Self::Circle { center, radius }, Self::Circle { center: other, radius: other_radius }) => {
                let distance_squared = (other - center).length_squared();
                let middle = 0.5 + 0.5 * (radius * radius - other_radius * other_radius) / distance_squared;
                let half = (radius * radius / distance_squared - middle * middle).sqrt();
                let at = |side: f64| center.lerp(other, middle) + (other - center).perp() * side;
                [-half, half].map(|side| side.is_finite().then(|| at(side)))
            }
        }
    }
}
