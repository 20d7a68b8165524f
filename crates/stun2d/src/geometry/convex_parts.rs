//! Convex decomposition: splits an outline into few convex parts, and avoids thin parts.
//!
//! 1. Lawson's edge flips turn a triangulation into the constrained Delaunay triangulation, which maximises the
//!    smallest angle.
//! 2. Each diagonal is removed if its two faces together make one convex part (Hertel and Mehlhorn).
//! 3. A part that is still a sliver takes corners from a neighbour.

use super::point::{corners_of, edges_of, turn};
use super::triangulate::{Triangles, triangulate};
use super::{Convex, MAX_CORNERS, Outline, Point};
use crate::math::{Real, Vec2};
use crate::storage::Order;

/// Flips for each half-edge. It bounds the work on outlines that need a quadratic number of flips. Stopping early only
/// leaves thinner parts.
const MAX_FLIPS_PER_EDGE: usize = 64;

/// How clearly a point must be inside a circle, as a share of the terms compared, so that rounding never flips a
/// diagonal back and forth.
const FLIP_MARGIN: f64 = 1e-10;

/// Slops. A narrower part is a sliver: a body that rests on it penetrates most of its width.
const SLIVER_WIDTH: f64 = 4.0;

impl Outline {
    /// Strictly convex parts that cover the outline exactly. Neighbours share both ends of an edge, bit for bit. Each
    /// part is rounded by `radius`. Parts that are only a few `slop` wide are avoided where that is easy.
    pub(crate) fn convex_parts(&self, radius: f32, slop: f32) -> Vec<Convex> {
        if self.points().len() <= MAX_CORNERS && self.is_convex() {
            return vec![Convex::new(self.points(), radius)];
        }
        let triangles = triangulate(self.rings());
        debug_assert!(triangles.is_ok(), "an outline is checked when it is made");
        let mut mesh = Mesh::new(&triangles.unwrap_or_default());
        mesh.flip_to_delaunay();
        let sliver = SLIVER_WIDTH * f64::from(slop);
        mesh.merge(sliver);
        for (side, twin) in mesh.diagonals().collect::<Vec<_>>() {
            mesh.widen(side, twin, sliver);
        }
        mesh.into_convexes(radius)
    }
}

/// One side of an edge, with its face on the left.
#[derive(Clone, Copy)]
struct HalfEdge {
    start: Vec2,
    next: usize,
    previous: usize,
    /// The opposite half-edge, unless the edge is on the outline.
    twin: Option<usize>,
    gone: bool,
}

struct Mesh {
    sides: Vec<HalfEdge>,
}

impl Mesh {
    fn new(triangles: &Triangles) -> Self {
        let (mut sides, mut by_ends) = (Vec::new(), Vec::new());
        for corners in &triangles.corners {
            let first = sides.len();
            for place in 0..3 {
                let (start, end) = (corners[place], corners[(place + 1) % 3]);
                let (next, previous) = (first + (place + 1) % 3, first + (place + 2) % 3);
                sides.push(HalfEdge { start: triangles.points[start], next, previous, twin: None, gone: false });
                by_ends.push(((start.min(end), start.max(end)), first + place));
            }
        }
        by_ends.order();
        for pair in by_ends.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            sides[pair[0].1].twin = Some(pair[1].1);
            sides[pair[1].1].twin = Some(pair[0].1);
        }
        Self { sides }
    }

    /// The two half-edges of every inner edge.
    fn diagonals(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let twins = self.sides.iter().enumerate().filter_map(|(index, side)| Some((index, side.twin?)));
        twins.filter(|&(side, twin)| side < twin && !self.sides[side].gone)
    }

    /// The half-edges of a face, starting with `first`.
    fn face(&self, first: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(first), move |&side| Some(self.sides[side].next).filter(|&next| next != first))
    }

    fn link(&mut self, side: usize, next: usize) {
        self.sides[side].next = next;
        self.sides[next].previous = side;
    }

    /// The start and end of a diagonal between triangles, then the corners on its left and right.
    fn quad(&self, side: usize, twin: usize) -> [Vec2; 4] {
        [side, twin, self.sides[side].previous, self.sides[twin].previous].map(|side| self.sides[side].start)
    }

    fn flip_to_delaunay(&mut self) {
        let mut unchecked: Vec<usize> = self.diagonals().map(|(side, _)| side).collect();
        let mut flips_left = MAX_FLIPS_PER_EDGE * self.sides.len();
        while let Some(side) = unchecked.pop().filter(|_| flips_left > 0) {
            let Some(twin) = self.sides[side].twin else { continue };
            let [start, end, left, right] = self.quad(side, twin);
            if !wants_flip(start, end, left, right) {
                continue;
            }
            let (mine, theirs) = (self.sides[side], self.sides[twin]);
            (self.sides[side].start, self.sides[twin].start) = (right, left);
            for [a, b, c] in [[side, mine.previous, theirs.next], [twin, theirs.previous, mine.next]] {
                self.link(a, b);
                self.link(b, c);
                self.link(c, a);
                unchecked.extend([b, c]);
            }
            flips_left -= 1;
        }
    }

    /// Removes the diagonals along slivers first, and then the longest.
    fn merge(&mut self, sliver: f64) {
        let rank = |(side, twin)| {
            let [start, end, left, right] = self.quad(side, twin);
            let length = (Point::from(end) - start.into()).length();
            let height = turn(start, end, left).lesser(turn(end, start, right)) / length;
            (height.lesser(sliver), length, side, twin)
        };
        let mut ranked: Vec<_> = self.diagonals().map(rank).collect();
        ranked.order_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)));
        for (_, _, side, twin) in ranked {
            let corners = self.face(side).count() + self.face(twin).count() - 2;
            if corners <= MAX_CORNERS && self.stays_convex(side, twin) && self.stays_convex(twin, side) {
                let (mine, theirs) = (self.sides[side], self.sides[twin]);
                self.link(mine.previous, theirs.next);
                self.link(theirs.previous, mine.next);
                (self.sides[side].gone, self.sides[twin].gone) = (true, true);
            }
        }
    }

    /// Whether the corner at the start of `side` would be convex without that diagonal.
    fn stays_convex(&self, side: usize, twin: usize) -> bool {
        let (before, after) = (self.sides[side].previous, self.sides[self.sides[twin].next].next);
        turn(self.sides[before].start, self.sides[side].start, self.sides[after].start) > 0.0
    }

    /// If a diagonal borders a sliver, moves the diagonal so that the narrower of its two parts is as wide as possible.
    fn widen(&mut self, side: usize, twin: usize, sliver: f64) {
        let mut best = (self.width(self.face(side)).lesser(self.width(self.face(twin))), None);
        if best.0 >= sliver {
            return;
        }
        let around: Vec<usize> = self.face(side).skip(1).chain(self.face(twin).skip(1)).collect();
        let count = around.len();
        let part = |from: usize, to: usize| (from..=to).map(|place| around[place % count]);
        for (from, to) in (0..count).flat_map(|from| (from + 2..count).map(move |to| (from, to))) {
            let width = self.width(part(from, to)).lesser(self.width(part(to, from + count)));
            if width > best.0 {
                best = (width, Some((from, to)));
            }
        }
        let Some((from, to)) = best.1 else { return };
        for (closing, from, to) in [(side, from, to), (twin, to, from + count)] {
            self.sides[closing].start = self.sides[around[to % count]].start;
            let face: Vec<usize> = part(from, to - 1).chain([closing]).collect();
            edges_of(&face).for_each(|(side, next)| self.link(side, next));
        }
    }

    /// The least width of the polygon through the starts of the half-edges. It is zero if the polygon is not strictly
    /// convex, or has too many corners for a part.
    fn width(&self, sides: impl Iterator<Item = usize>) -> f64 {
        let corners: Vec<Vec2> = sides.map(|side| self.sides[side].start).collect();
        if corners.len() > MAX_CORNERS || corners_of(&corners).any(|[a, b, c]| turn(a, b, c) <= 0.0) {
            return 0.0;
        }
        let across = |(start, end): (Vec2, Vec2)| {
            let farthest = corners.iter().map(|&corner| turn(start, end, corner)).fold(0.0, Real::greater);
            farthest / (Point::from(end) - start.into()).length()
        };
        edges_of(&corners).map(across).fold(f64::MAX, Real::lesser)
    }

    fn into_convexes(self, radius: f32) -> Vec<Convex> {
        let leads = |&first: &usize| !self.sides[first].gone && self.face(first).all(|side| side >= first);
        let convex = |first| {
            let corners: Vec<Vec2> = self.face(first).map(|side| self.sides[side].start).collect();
            Convex::new(&corners, radius)
        };
        (0..self.sides.len()).filter(leads).map(convex).collect()
    }
}

/// The Delaunay test: whether the two angles opposite a diagonal add up to more than π, so that the other diagonal is
/// better.
fn wants_flip(start: Vec2, end: Vec2, left: Vec2, right: Vec2) -> bool {
    let cosine = |corner: Vec2| (Point::from(start) - corner.into()).dot(Point::from(end) - corner.into());
    let (first, second) = (turn(start, end, left) * cosine(right), turn(end, start, right) * cosine(left));
    first + second < -FLIP_MARGIN * (first.abs() + second.abs())
        && turn(right, left, start) > 0.0
        && turn(left, right, end) > 0.0
}
