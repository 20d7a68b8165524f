//! Makes shapes from outlines drawn by hand, which may be empty, flat or tangled.

use stun2d::Shape;

use crate::model::Point;

/// The most corners that are searched for crossings here, pair by pair. The engine checks every outline anyway, but
/// it refuses a bad one, where an importer can do something gentler.
const MOST_CORNERS_SEARCHED: usize = 200;

/// Whether the outline has an area and does not cross itself.
pub(super) fn is_simple(corners: &[Point]) -> bool {
    let count = corners.len();
    let edge = |index: usize| [corners[index], corners[(index + 1) % count]];
    let twice_area: f64 = (1..count).map(|index| turn(edge(index), corners[0])).sum();
    let tangled = || (0..count).any(|first| (first + 2..count).any(|second| cross(edge(first), edge(second))));
    twice_area != 0.0 && (count > MOST_CORNERS_SEARCHED || !tangled())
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
