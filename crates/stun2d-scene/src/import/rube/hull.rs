//! The convex hull of a polygon's points, which is the shape that Box2D makes of them.

use crate::model::Point;

/// The corners of the hull, by Andrew's monotone chain. Points that already outline their hull keep their order.
pub(super) fn convex_hull(points: &[Point]) -> Vec<Point> {
    // Adding zero makes −0 sort as 0.
    let mut sorted: Vec<Point> = points.iter().map(|point| point.map(|value| value + 0.0)).collect();
    sorted.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    sorted.dedup();
    let mut hull = half_hull(sorted.iter());
    hull.extend(half_hull(sorted.iter().rev()));

    let start = hull.iter().position(|corner| Some(corner) == points.first()).unwrap_or(0);
    hull.rotate_left(start);
    let is_clockwise_copy = hull.len() == points.len() && hull.iter().skip(1).eq(points.iter().skip(1).rev());
    if is_clockwise_copy { points.to_vec() } else { hull }
}

/// The chain of left turns from the first point up to, but without, the last.
fn half_hull<'a>(points: impl Iterator<Item = &'a Point>) -> Vec<Point> {
    let mut chain = Vec::new();
    for &point in points {
        while let [.., from, to] = chain[..]
            && !turns_left([from, to, point])
        {
            chain.pop();
        }
        chain.push(point);
    }
    chain.pop();
    chain
}

fn turns_left(points: [Point; 3]) -> bool {
    let [a, b, c] = points.map(|point| point.map(f64::from));
    (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])
}
