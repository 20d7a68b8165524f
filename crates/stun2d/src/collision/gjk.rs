//! GJK: the distance between two convex shapes (Gilbert, Johnson and Keerthi, 1988).
//!
//! A shape is a core polygon with a radius around it. The differences of all points of two cores A and B form a convex
//! polygon, the Minkowski difference, and
//!
//! ```text
//! distance = min { |b − a| : a in A, b in B } − radius_a − radius_b
//! ```
//!
//! The search keeps a simplex, which in two dimensions is a chord of that polygon. It swaps one end of the chord for
//! the support point toward the origin until there is no nearer point. It works in double precision, so that a pebble
//! beside a wall that is kilometres long still gets a true normal.

use crate::geometry::{Convex, MAX_CORNERS, Point};
use crate::math::{Real, Transform, Vec2};

/// Every round finds a new corner of the difference, which has no more than this.
const MAX_ROUNDS: usize = 2 * MAX_CORNERS;

/// Lengths below this share of the coordinates are rounding.
const ROUNDING: f64 = 1e-14;

/// Where two convex shapes are nearest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gap {
    /// Between the surfaces, and not positive if they overlap. It goes no lower than minus the sum of the radii.
    pub distance: f32,
    /// The unit vector from a to b, or zero if the cores touch or overlap.
    pub normal: Vec2,
    /// On the surface of a; if the cores overlap, a point of both.
    pub point_a: Vec2,
    /// Likewise for b.
    pub point_b: Vec2,
}

impl Convex {
    /// How far a point is from the surface, and not positive if it is inside.
    pub fn gap_to(&self, point: Vec2) -> f32 {
        distance(self, &Self::new(&[point], 0.0), Transform::IDENTITY).distance
    }
}

/// The gap between two convex shapes, in the frame of `a`.
pub(crate) fn distance(a: &Convex, b: &Convex, b_in_a: Transform) -> Gap {
    let gap = CorePolygon::of(a).gap_to(&CorePolygon::of(b).placed(b_in_a.rotation.into(), b_in_a.position.into()));
    let (radius_a, radius_b) = (f64::from(a.radius), f64::from(b.radius));
    Gap {
        distance: (gap.distance - radius_a - radius_b) as f32,
        normal: gap.normal.narrow(),
        point_a: (gap.point + gap.normal * radius_a).narrow(),
        point_b: (gap.point + gap.normal * (gap.distance - radius_b)).narrow(),
    }
}

/// The gap between two convex shapes with these poses or, if they overlap, minus the least move that would part them.
pub(crate) fn signed_distance(a: &Convex, pose_a: Transform, b: &Convex, pose_b: Transform) -> f32 {
    let place = |convex, pose: Transform| CorePolygon::of(convex).placed(pose.rotation.into(), pose.position.into());
    (place(a, pose_a).signed_gap_to(&place(b, pose_b)).distance - f64::from(a.radius + b.radius)) as f32
}

/// The corners of a convex shape, in double precision.
#[derive(Clone, Copy)]
pub(super) struct CorePolygon {
    padded: [Point; MAX_CORNERS],
    count: usize,
}

/// Where two cores are nearest.
#[derive(Clone, Copy)]
pub(super) struct CoreGap {
    pub distance: f64,
    /// From the first to the second, or zero if they meet.
    pub normal: Point,
    /// On the first.
    pub point: Point,
}

/// A corner of the difference, and the corner of the first core that it came from.
#[derive(Clone, Copy)]
struct Corner {
    offset: Point,
    source: Point,
}

impl CorePolygon {
    #[inline]
    pub fn of(convex: &Convex) -> Self {
        Self { padded: convex.padded.map(Point::from), count: convex.points().len() }
    }

    #[inline]
    pub fn points(&self) -> &[Point] {
        &self.padded[..self.count]
    }

    /// Turned by the angle of the unit vector `rotation`, then moved.
    #[inline]
    pub fn placed(mut self, rotation: Point, position: Point) -> Self {
        self.padded[..self.count].iter_mut().for_each(|point| *point = point.turned(rotation) + position);
        self
    }

    #[inline]
    pub fn moved(&self, shift: Point) -> Self {
        Self { padded: self.padded.map(|point| point + shift), count: self.count }
    }

    #[inline]
    pub fn farthest_along(&self, direction: Point) -> Point {
        let (mut best, mut most) = (self.padded[0], self.padded[0].dot(direction));
        for &point in self.points().iter().skip(1) {
            if point.dot(direction) > most {
                (best, most) = (point, point.dot(direction));
            }
        }
        best
    }

    /// Like [`gap_to`](Self::gap_to), but cores that overlap get their penetration, by the separating axis test.
    pub fn signed_gap_to(&self, other: &Self) -> CoreGap {
        let gap = self.gap_to(other);
        if gap.distance > 0.0 {
            return gap;
        }
        let mut best = None::<CoreGap>;
        for (own, facing, sign) in [(self, other, 1.0), (other, self, -1.0)] {
            for (&start, &end) in own.points().iter().zip(own.points().iter().cycle().skip(1)).filter(|_| own.count > 1)
            {
                let outward = -(end - start).perp().normalize_or_zero();
                let distance = (facing.farthest_along(-outward) - start).dot(outward).lesser(0.0);
                if best.is_none_or(|best| distance > best.distance) {
                    best = Some(CoreGap { distance, normal: outward * sign, ..gap });
                }
            }
        }
        best.unwrap_or(CoreGap { normal: Point::new(0.0, 1.0), ..gap })
    }

    pub fn gap_to(&self, other: &Self) -> CoreGap {
        let first = Corner { offset: other.padded[0] - self.padded[0], source: self.padded[0] };
        let mut chord = Chord::at(first);
        for _ in 0..MAX_ROUNDS {
            let source = self.farthest_along(chord.nearest);
            let new = Corner { offset: other.farthest_along(-chord.nearest) - source, source };
            let noise = ROUNDING * (new.offset.x.abs() + new.offset.y.abs());
            let distance_squared = chord.nearest.length_squared();
            if distance_squared <= noise * noise {
                return CoreGap { distance: 0.0, normal: Point::ZERO, point: chord.source() };
            }
            let gain = (chord.start.offset - new.offset).dot(chord.nearest);
            if gain <= 0.0 || gain * gain <= noise * noise * distance_squared {
                break;
            }
            if let Some(point) = shared_point(chord.start, chord.end, new) {
                return CoreGap { distance: 0.0, normal: Point::ZERO, point };
            }
            let (left, right) = (Chord::between(chord.start, new), Chord::between(chord.end, new));
            chord = if left.nearest.length_squared() <= right.nearest.length_squared() { left } else { right };
        }
        CoreGap { distance: chord.nearest.length(), normal: chord.nearest.normalize_or_zero(), point: chord.source() }
    }
}

/// A segment across the difference, or one corner, with its nearest point to the origin.
struct Chord {
    start: Corner,
    end: Corner,
    share: f64,
    nearest: Point,
}

impl Chord {
    #[inline]
    fn at(corner: Corner) -> Self {
        Self { start: corner, end: corner, share: 0.0, nearest: corner.offset }
    }

    #[inline]
    fn between(start: Corner, end: Corner) -> Self {
        let along = end.offset - start.offset;
        if start.offset.dot(along) >= 0.0 {
            return Self::at(start);
        }
        if end.offset.dot(along) <= 0.0 {
            return Self::at(end);
        }
        // Built from the chord's own normal, the direction stays true however near the origin is.
        let scale = 1.0 / along.length_squared();
        let nearest = along.perp() * (along.cross(start.offset) * scale);
        Self { start, end, share: -start.offset.dot(along) * scale, nearest }
    }

    fn source(&self) -> Point {
        self.start.source.lerp(self.end.source, self.share)
    }
}

/// A point of both cores, if the triangle holds the origin.
#[inline]
fn shared_point(a: Corner, b: Corner, c: Corner) -> Option<Point> {
    let weights = [b.offset.cross(c.offset), c.offset.cross(a.offset), a.offset.cross(b.offset)];
    let total = weights[0] + weights[1] + weights[2];
    let inside = total != 0.0 && weights.iter().all(|weight| weight * total >= 0.0);
    inside.then(|| (a.source * weights[0] + b.source * weights[1] + c.source * weights[2]) * (1.0 / total))
}
