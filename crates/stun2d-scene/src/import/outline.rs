//! Makes shapes from outlines drawn by hand, which may be empty, flat or tangled.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::solver::Solver;
use i_overlay::float::overlay::OverlayOptions;
use i_overlay::float::simplify::SimplifyShape;
use stun2d::{Outline, Shape};

use crate::model::Point;

/// The most corners that are searched for crossings here, pair by pair. The engine checks every outline anyway, but
/// it refuses a bad one, where an importer can do something gentler.
const MOST_CORNERS_SEARCHED: usize = 200;

/// The same, for an outline that the engine has refused, and that may only need to be split.
const MOST_CORNERS_SPLIT: usize = 2_000;

/// A connected area.
pub(super) struct Region {
    pub points: Vec<Point>,
    pub holes: Vec<Vec<Point>>,
}

impl Region {
    /// Whether the engine accepts it as a polygon.
    pub fn is_valid(&self) -> bool {
        let outline = Outline::new(self.points.iter().copied());
        outline.is_ok_and(|outline| self.holes.is_empty() || outline.with_holes(self.holes.clone()).is_ok())
    }
}

/// Whether two edges cross, or there are too many to search.
pub(super) fn may_cross(corners: &[Point]) -> bool {
    corners.len() > MOST_CORNERS_SPLIT || has_crossing(corners)
}

/// The regions inside an outline that may touch itself or double back, by the even-odd rule. Its edges must not cross:
/// n edges can cross in n² places.
pub(super) fn enclosed_regions(corners: &[Point]) -> Vec<Region> {
    /// Beyond this, not even whole numbers are exact in a `Point`.
    const LARGEST_COORDINATE: f32 = (1 << f32::MANTISSA_DIGITS) as f32;
    let is_in_range = corners.as_flattened().iter().all(|coordinate| coordinate.abs() <= LARGEST_COORDINATE);
    if corners.len() < 3 || !is_in_range {
        return Vec::new();
    }
    let contour: Vec<[f64; 2]> = corners.iter().map(|corner| corner.map(f64::from)).collect();
    // Where a hole touches an edge, that edge keeps a corner. The two then still meet after rounding.
    let mut options = OverlayOptions::default();
    options.preserve_input_collinear = true;
    options.preserve_output_collinear = true;
    options.clean_result = false;
    let region = |rings: Vec<Vec<[f64; 2]>>| {
        let narrow = |ring: Vec<[f64; 2]>| ring.into_iter().map(|point| point.map(|at| at as f32)).collect();
        let mut rings = rings.into_iter().map(narrow);
        Some(Region { points: rings.next()?, holes: rings.collect() })
    };
    let filled = contour.simplify_shape_custom(FillRule::EvenOdd, options, Solver::default());
    filled.into_iter().filter_map(region).collect()
}

fn has_crossing(corners: &[Point]) -> bool {
    let count = corners.len();
    let edge = |index: usize| [corners[index], corners[(index + 1) % count]];
    (0..count).any(|first| (first + 2..count).any(|second| cross(edge(first), edge(second))))
}

/// Whether the outline has an area and does not cross itself.
pub(super) fn is_simple(corners: &[Point]) -> bool {
    let count = corners.len();
    let edge = |index: usize| [corners[index], corners[(index + 1) % count]];
    let twice_area: f64 = (1..count).map(|index| turn(edge(index), corners[0])).sum();
    twice_area != 0.0 && (count > MOST_CORNERS_SEARCHED || !has_crossing(corners))
}

/// Positive if the point is to the left of the edge.
fn turn([from, to]: [Point; 2], point: Point) -> f64 {
    let [from, to, point] = [from, to, point].map(|point| point.map(f64::from));
    (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
}

fn cross(first: [Point; 2], second: [Point; 2]) -> bool {
    let straddles = |edge, [from, to]: [Point; 2]| turn(edge, from) * turn(edge, to) < 0.0;
    straddles(first, second) && straddles(second, first)
}

/// The two-sided line through the points, unless they are all one. A line that ends where it began is closed.
pub(super) fn line(mut points: Vec<Point>, mut closed: bool) -> Option<Shape> {
    points.dedup();
    if points.len() > 2 && points.first() == points.last() {
        points.pop();
        closed = true;
    }
    match points[..] {
        [] | [_] => None,
        [from, to] => Some(Shape::segment(from, to)),
        _ => Some(Shape::chain(points).closed(closed)),
    }
}

/// The outline with each side moved outward by `margin`, unless that would spoil it.
pub(super) fn grown(corners: &[Point], margin: f64) -> Option<Vec<Point>> {
    /// The least that 1 + cos(the turn at a corner) counts as, so that a sharp tip grows by under three margins.
    const BLUNTING: f64 = 0.25;

    let corner = |index: usize| corners[index % corners.len()];
    let area: f64 = (1..corners.len()).map(|index| turn([corner(0), corner(index)], corner(index + 1))).sum();
    let normal = |side: usize| {
        let [x, y] = [0, 1].map(|axis| f64::from(corner(side + 1)[axis]) - f64::from(corner(side)[axis]));
        let length = (x * x + y * y).sqrt().copysign(area);
        [y / length, -x / length]
    };
    let moved = |index: usize| {
        let (before, after) = (normal(index + corners.len() - 1), normal(index));
        let reach = margin / (1.0 + before[0] * after[0] + before[1] * after[1]).max(BLUNTING);
        [0, 1].map(|axis| (f64::from(corner(index)[axis]) + reach * (before[axis] + after[axis])) as f32)
    };
    let grown: Vec<_> = (0..corners.len()).map(moved).collect();
    (grown.as_flattened().iter().all(|at| at.is_finite()) && is_simple(&grown)).then_some(grown)
}
