//! Polygons with holes, checked and tidied.

use super::mass::Moments;
use super::point::{corners_of, edges_of, left_to_right, turn};
use super::triangulate::{EdgeName, Flaw, triangulate};
use super::{MassProperties, Point};
use crate::error::{Error, Result, check};
use crate::math::{Aabb, Real, Vec2};

/// A point is on a line if it is within this share of the largest coordinate: a few roundings.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// Far from the origin a rounding is large, so tidying also never moves an edge by more than this share of the slop.
const MAX_TIDYING: f32 = 0.01;

/// A polygon, which may be concave and have holes. Its edges never cross, though they may share a corner.
#[derive(Clone, Debug, PartialEq)]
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
        self.moments(0.0, self.points[0].into()).area as f32
    }

    /// The centre of the area.
    pub fn centroid(&self) -> Vec2 {
        self.mass(1.0, 0.0).center
    }

    /// The least box that holds it.
    pub fn aabb(&self) -> Aabb {
        Aabb::around(self.points.iter().copied())
    }

    /// Whether the point is in the material or on its edge.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        let on = |(start, end)| Aabb::around([start, end]).contains_point(point) && turn(start, end, point) == 0.0;
        self.edges().any(on) || self.rings().filter(|ring| encloses(ring, point)).count() % 2 == 1
    }

    /// Takes rings of either winding, drops repeated and collinear points, and refuses what bounds no region.
    pub(crate) fn tidy(points: &[Vec2], holes: &[Vec<Vec2>], slop: f32) -> Result<Self> {
        let given = || std::iter::once(points).chain(holes.iter().map(Vec::as_slice));
        check_points(given())?;
        let Aabb { min, max } = Aabb::around(points.iter().copied());
        let reach = max.max(-min);
        let flat = f64::from((ROUNDING * reach.x.greater(reach.y)).lesser(MAX_TIDYING * slop));

        let kept: Vec<Vec<usize>> = given().map(|ring| true_corners(ring, flat)).collect();
        if let Some(ring) = kept.iter().position(|corners| corners.len() < 3) {
            return Err(Error::invalid(&place(ring), "has no area; give at least three points that are not in a line"));
        }
        Self::from_corners(given(), kept).or_else(|error| {
            // A point that was dropped may have been where two rings meet, or have kept them apart.
            Self::from_corners(given(), given().map(distinct_points).collect()).map_err(|_| error)
        })
    }

    /// The outline through the points of each ring that are `kept`.
    fn from_corners<'a>(given: impl Iterator<Item = &'a [Vec2]>, mut kept: Vec<Vec<usize>>) -> Result<Self> {
        let mut rings = given.zip(&mut kept).enumerate().map(|(ring, (points, kept))| {
            let mut corners: Vec<Vec2> = kept.iter().map(|&index| points[index]).collect();
            if (signed_area(&corners) > 0.0) != (ring == 0) {
                corners.reverse();
                kept.reverse();
            }
            corners
        });
        let outline = Self { points: rings.next().unwrap_or_default(), holes: rings.collect() };
        match outline.flaw() {
            None => Ok(outline),
            Some(flaw) => Err(outline.explain(flaw, &kept)),
        }
    }

    fn flaw(&self) -> Option<Flaw> {
        if self.is_convex() { None } else { triangulate(self.rings()).err() }
    }

    /// Words a flaw, with points numbered as they were given.
    fn explain(&self, flaw: Flaw, kept: &[Vec<usize>]) -> Error {
        let describe = |EdgeName { ring, index }| {
            let points = if ring == 0 { &self.points } else { &self.holes[ring - 1] };
            let mut ends = [index, (index + 1) % points.len()].map(|end| (kept[ring][end], points[end]));
            ends.sort_by_key(|end| end.0);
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

    /// The mass with `radius` of rounding added outside. It is exact with no rounding, or if the outline is convex.
    pub(crate) fn mass(&self, density: f32, radius: f32) -> MassProperties {
        let origin = self.points[0].into();
        self.moments(radius, origin).mass(density, origin)
    }

    pub(super) fn moments(&self, radius: f32, origin: Point) -> Moments {
        let mut all = Moments::default();
        self.rings().for_each(|ring| all += Moments::of_ring(ring, radius, origin));
        all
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
        let leftmost = |&[a, b, c]: &[Vec2; 3]| left_to_right(b, a).is_lt() && left_to_right(b, c).is_lt();
        self.holes.is_empty()
            && corners_of(&self.points).all(|[a, b, c]| turn(a, b, c) > 0.0)
            && corners_of(&self.points).filter(leftmost).count() == 1
    }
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
        let problem = format!("has {count} points with its holes; simplify it or split it, to {most} at most");
        return Err(Error::invalid("points", problem));
    }
    Ok(())
}

/// The indices of the points that differ from the next.
fn distinct_points(ring: &[Vec2]) -> Vec<usize> {
    edges_of(ring).enumerate().filter(|(_, (start, end))| start != end).map(|(index, _)| index).collect()
}

/// The indices of the points that are more than `flat` off the line through their neighbours.
pub(super) fn true_corners(ring: &[Vec2], flat: f64) -> Vec<usize> {
    let is_flat = |a: usize, b: usize, c: usize| {
        let [a, b, c] = [ring[a], ring[b], ring[c]];
        let length = |start: Vec2, end: Vec2| (Point::from(end) - start.into()).length_squared();
        let area = turn(a, b, c);
        area * area <= flat * flat * length(a, c).greater(length(a, b)).greater(length(b, c))
    };
    let mut kept: Vec<usize> = Vec::with_capacity(ring.len());
    for next in 0..ring.len() {
        while matches!(kept[..], [.., a, b] if is_flat(a, b, next)) {
            kept.pop();
        }
        kept.push(next);
    }
    // The same again where the ring closes.
    let mut rest = kept.as_slice();
    loop {
        rest = match *rest {
            [first, .., a, b] if is_flat(a, b, first) => &rest[..rest.len() - 1],
            [a, b, .., last] if is_flat(last, a, b) => &rest[1..],
            _ => return rest.to_vec(),
        };
    }
}

/// Positive if the ring runs counter-clockwise.
pub(super) fn signed_area(ring: &[Vec2]) -> f64 {
    0.5 * edges_of(ring).map(|(start, end)| turn(ring[0], start, end)).sum::<f64>()
}

/// Whether a point that is not on the ring is inside it.
pub(super) fn encloses(ring: &[Vec2], point: Vec2) -> bool {
    let passes_right = |&(start, end): &(Vec2, Vec2)| {
        (start.y > point.y) != (end.y > point.y) && (turn(start, end, point) > 0.0) == (end.y > start.y)
    };
    edges_of(ring).filter(passes_right).count() % 2 == 1
}
