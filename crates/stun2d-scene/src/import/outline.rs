//! Makes geometry from outlines drawn by hand, which may be empty, flat or tangled.

use crate::model::{Geometry, Point};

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
pub(super) fn line(mut points: Vec<Point>, mut closed: bool) -> Option<Geometry> {
    points.dedup();
    if points.len() > 2 && points.first() == points.last() {
        points.pop();
        closed = true;
    }
    match points[..] {
        [] | [_] => None,
        [from, to] => Some(Geometry::Segment { points: [from, to] }),
        _ => Some(Geometry::Chain { points, closed, one_sided: false }),
    }
}
