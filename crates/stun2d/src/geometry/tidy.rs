//! Turns points as people draw them into an [`Outline`], or says what is wrong with them.

use super::outline::{goes_round_once, signed_area};
use super::point::{edges_of, turn};
use super::triangulate::{EdgeName, Flaw, triangulate};
use super::{Convex, MAX_CORNERS, Outline, Point};
use crate::error::{Error, Result, check};
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::storage::Order;

/// A share of the largest coordinate: a few rounding errors. A point that is this near to a line counts as on the line.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// A share of a ring's size. Neighbouring points that are closer are merged, since rounding destroys the direction of
/// so short an edge when it is rotated and moved.
const MIN_EDGE_SHARE: f32 = 1e-4;

/// Slops. It limits both of the tolerances above, which would be long in a large or distant ring.
const MAX_TIDYING: f32 = 0.02;

impl Outline {
    /// An outline from a snapshot. It was tidied before it was saved, so with a slop of zero it is only checked.
    pub(crate) fn from_saved(points: &[Vec2], holes: &[Vec<Vec2>]) -> Result<Self> {
        Self::tidy(points, holes, 0.0)
    }

    /// An outline through the points, in either winding. Repeated and collinear points are dropped.
    ///
    /// # Errors
    /// If it crosses itself, has no area, has a point that is not finite, or has over [`Self::MAX_POINTS`].
    pub fn new(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        Self::tidy(&collect(points), &[], f32::MAX)
    }

    /// The outline with more holes, each in either winding.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and if a hole is not inside the material.
    pub fn with_holes(
        &self,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Vec2>>>,
    ) -> Result<Self> {
        let holes: Vec<_> = self.holes().iter().cloned().chain(holes.into_iter().map(collect)).collect();
        Self::tidy(self.points(), &holes, f32::MAX)
    }

    /// Takes rings of either winding, drops repeated and collinear points, and refuses what bounds no region.
    pub(crate) fn tidy(points: &[Vec2], holes: &[Vec<Vec2>], slop: f32) -> Result<Self> {
        let given = || std::iter::once(points).chain(holes.iter().map(Vec::as_slice));
        check_points(given())?;
        let kept: Vec<Vec<usize>> = given().map(|ring| true_corners(ring, slop)).collect();
        if let Some(ring) = kept.iter().position(|corners| corners.len() < 3) {
            return Err(Error::invalid(&place(ring), "has no area; give at least three points that are not in a line"));
        }
        Self::from_corners(given(), kept).or_else(|error| {
            // A point that was dropped may have been where two rings meet, or have kept them apart.
            Self::from_corners(given(), given().map(distinct_points).collect()).map_err(|_| error)
        })
    }

    /// Tidies an outline that was computed, and drops the holes that have no area. Returns `None` if the outer ring has
    /// no area.
    pub(super) fn tidied(self, slop: f32) -> Option<Self> {
        if self.holes().is_empty() && is_tidy_and_convex(self.points(), slop) {
            return Some(self);
        }
        let mut rings = self.rings().map(|ring| (ring, true_corners(ring, slop)));
        let outer = rings.next().filter(|(_, kept)| kept.len() >= 3)?;
        let (rings, kept): (Vec<_>, _) =
            std::iter::once(outer).chain(rings.filter(|(_, kept)| kept.len() >= 3)).unzip();
        let untouched =
            || Self::from_corners(rings.iter().copied(), rings.iter().copied().map(distinct_points).collect());
        let outline = Self::from_corners(rings.iter().copied(), kept).or_else(|_| untouched());
        debug_assert!(outline.is_ok(), "{outline:?} from {self:?}");
        outline.ok()
    }

    /// The outline through the points of each ring that are `kept`.
    fn from_corners<'a>(given: impl Iterator<Item = &'a [Vec2]>, mut kept: Vec<Vec<usize>>) -> Result<Self> {
        let rings = given.zip(&mut kept).enumerate().map(|(ring, (points, kept))| {
            let mut corners: Vec<Vec2> = kept.iter().map(|&index| points[index]).collect();
            if (signed_area(&corners) > 0.0) != (ring == 0) {
                corners.reverse();
                kept.reverse();
            }
            corners
        });
        let outline = Self::unchecked(rings);
        match outline.flaw() {
            None => Ok(outline),
            Some(flaw) => Err(outline.explain(flaw, &kept)),
        }
    }

    pub(super) fn flaw(&self) -> Option<Flaw> {
        if self.is_convex() { None } else { triangulate(self.rings()).err() }
    }

    /// The error message for a flaw, with the points numbered as they were given.
    fn explain(&self, flaw: Flaw, kept: &[Vec<usize>]) -> Error {
        let describe = |EdgeName { ring, index }| {
            let points = if ring == 0 { self.points() } else { &self.holes()[ring - 1] };
            let mut ends = [index, (index + 1) % points.len()].map(|end| (kept[ring][end], points[end]));
            ends.order_by_key(|end| end.0);
            format!("edge between points {} {} and {} {}", ends[0].0, ends[0].1, ends[1].0, ends[1].1)
        };
        let (ring, problem) = match flaw {
            Flaw::Crossing(a, b) => {
                let (earlier, later) = (a.min(b), a.max(b));
                let (other, remedy) = match earlier.ring {
                    ring if ring == later.ring => ("itself".to_owned(), "split it into simple polygons"),
                    0 => ("the outline".to_owned(), "keep holes inside it"),
                    ring => (place(ring), "keep holes apart, or join them into one"),
                };
                let (mine, theirs) = (describe(later), describe(earlier));
                (later.ring, format!("crosses {other} where its {mine} meets the {theirs}; {remedy}"))
            }
            Flaw::InsideOut(edge) if edge.ring == 0 => {
                let edge = describe(edge);
                (
                    0,
                    format!(
                        "crosses itself at a corner, and is inside out at its {edge}; split it into simple polygons"
                    ),
                )
            }
            Flaw::InsideOut(edge) => {
                let remedy = "keep holes inside the outline and out of each other";
                (edge.ring, format!("is outside the material at its {}; {remedy}", describe(edge)))
            }
        };
        Error::invalid(&place(ring), problem)
    }
}

impl Convex {
    /// The convex polygon through `points` at `placement`, if they are so clearly convex that [`Outline::tidy`] would
    /// keep them all. This fast path covers most polygons.
    pub(crate) fn if_tidy(points: &[Vec2], placement: Transform, slop: f32) -> Option<Self> {
        let is_valid = |point: &Vec2| check::vector("", *point).is_ok();
        if !(3..=MAX_CORNERS).contains(&points.len()) || !points.iter().all(is_valid) {
            return None;
        }
        let mut placed = [Vec2::ZERO; MAX_CORNERS];
        placed.iter_mut().zip(points).for_each(|(placed, &point)| *placed = placement * point);
        let ring = &mut placed[..points.len()];
        if turn(ring[0], ring[1], ring[2]) < 0.0 {
            ring.reverse();
        }
        is_tidy_and_convex(ring, slop).then(|| Self::new(ring, 0.0))
    }
}

/// Whether a ring is in range, and so clearly convex and counter-clockwise that tidying would keep every point.
pub(super) fn is_tidy_and_convex(ring: &[Vec2], slop: f32) -> bool {
    let [_, .., mut a, mut b] = *ring else { return false };
    let tidier = Tidier::new(ring, slop);
    // No corner's triangle is larger than the ring, and doubling covers the rounding of `turn`.
    let least_turn = 2.0 * tidier.flatness(tidier.size);
    for &c in ring {
        if !(check::vector("", c).is_ok() && turn(a, b, c) > least_turn && a.distance(b) > tidier.shortest) {
            return false;
        }
        (a, b) = (b, c);
    }
    goes_round_once(ring)
}

fn collect(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Vec<Vec2> {
    points.into_iter().take(Outline::MAX_POINTS + 1).map(Into::into).collect()
}

/// The name of a ring in the scene format.
fn place(ring: usize) -> String {
    if ring == 0 { "points".to_owned() } else { format!("holes[{}]", ring - 1) }
}

fn check_points<'a>(rings: impl Iterator<Item = &'a [Vec2]>) -> Result {
    let mut count = 0;
    for (ring, points) in rings.enumerate() {
        count += points.len();
        if let Some(bad) = points.iter().position(|&point| check::vector("", point).is_err()) {
            check::vector(&format!("{}[{bad}]", place(ring)), points[bad])?;
        }
    }
    if count > Outline::MAX_POINTS {
        let most = Outline::MAX_POINTS;
        let problem = format!("has more than {most} points with its holes; split it into smaller polygons");
        return Err(Error::invalid("points", problem));
    }
    Ok(())
}

/// The indices of the points that differ from the next point.
fn distinct_points(ring: &[Vec2]) -> Vec<usize> {
    edges_of(ring).enumerate().filter(|(_, (start, end))| start != end).map(|(index, _)| index).collect()
}

/// The indices of the points that are neither repeats nor in line with their neighbours.
fn true_corners(ring: &[Vec2], slop: f32) -> Vec<usize> {
    let tidier @ Tidier { shortest, .. } = Tidier::new(ring, slop);
    let mut spaced: Vec<usize> = (0..ring.len()).collect();
    spaced.dedup_by(|next, last| ring[*last].distance(ring[*next]) <= shortest);
    while matches!(spaced[..], [first, .., last] if ring[last].distance(ring[first]) <= shortest) {
        spaced.pop();
    }
    let corners = tidier.without_flats(&spaced);
    if corners.len() < 3 || corners.len() == spaced.len() {
        return corners.into_iter().map(|place| spaced[place]).collect();
    }
    tidier.with_curves(&spaced, &corners)
}

struct Tidier<'a> {
    ring: &'a [Vec2],
    /// How far rounding may have moved a point along each axis.
    noise: Point,
    /// The size of the ring's AABB.
    size: Vec2,
    /// Neighbours no farther apart than this are one point.
    shortest: f32,
}

impl<'a> Tidier<'a> {
    fn new(ring: &'a [Vec2], slop: f32) -> Self {
        let (bounds, most) = (Aabb::around(ring.iter().copied()), MAX_TIDYING * slop);
        let (noise, size) = ((bounds.max.max(-bounds.min) * ROUNDING).min(Vec2::new(most, most)), bounds.size());
        Self { ring, noise: noise.into(), size, shortest: (MIN_EDGE_SHARE * size.x.lesser(size.y)).lesser(most) }
    }

    /// The greatest value of `turn` that rounding could give three collinear points in a box of this size.
    fn flatness(&self, size: Vec2) -> f64 {
        self.noise.x * f64::from(size.y) + self.noise.y * f64::from(size.x)
    }

    /// Whether the triangle is no wider than rounding could have made it.
    fn is_flat(&self, corners: [usize; 3]) -> bool {
        let [a, b, c] = corners.map(|index| self.ring[index]);
        turn(a, b, c).abs() <= self.flatness(Aabb::around([a, b, c]).size())
    }

    /// The indices into `points` that remain when each point that is collinear with its neighbours is dropped in turn.
    fn without_flats(&self, points: &[usize]) -> Vec<usize> {
        let is_flat = |places: [usize; 3]| self.is_flat(places.map(|place| points[place]));
        let mut kept: Vec<usize> = Vec::with_capacity(points.len());
        for next in 0..points.len() {
            while matches!(kept[..], [.., a, b] if is_flat([a, b, next])) {
                kept.pop();
            }
            kept.push(next);
        }
        // The same again where the ring closes.
        let mut rest = kept.as_slice();
        loop {
            rest = match *rest {
                [first, .., a, b] if is_flat([a, b, first]) => &rest[..rest.len() - 1],
                [a, b, .., last] if is_flat([last, a, b]) => &rest[1..],
                _ => return rest.to_vec(),
            };
        }
    }

    /// Restores the points of gentle curves. Each such point is nearly collinear with its neighbours, although the
    /// whole curve is not straight. So each stretch between two corners is halved until its parts are straight.
    fn with_curves(&self, points: &[usize], corners: &[usize]) -> Vec<usize> {
        let (mut kept, at) = (Vec::new(), |place: usize| points[place % points.len()]);
        for (start, end) in edges_of(corners) {
            let mut stretches = vec![(start, if end < start { end + points.len() } else { end })];
            while let Some((start, end)) = stretches.pop() {
                let middle = start.midpoint(end);
                if self.is_flat([start, middle, end].map(at)) {
                    kept.push(at(start));
                } else {
                    stretches.extend([(middle, end), (start, middle)]);
                }
            }
        }
        kept
    }
}
