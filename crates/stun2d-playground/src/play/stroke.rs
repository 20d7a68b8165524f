//! Turns a stroke of the pointer into a line or an outline with few corners.

use stun2d::Vec2;

pub fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let direction = (to - from).normalize_or_zero();
    point.distance(from + direction * (point - from).dot(direction).clamp(0.0, from.distance(to)))
}

/// The Ramer–Douglas–Peucker method: every point is within `tolerance` of the line that it gives.
pub fn simplified(points: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let Some(&first) = points.first() else { return Vec::new() };
    let (mut line, mut start, mut ends) = (vec![first], 0, vec![points.len() - 1]);
    while let Some(&end) = ends.last() {
        let distance = |index: usize| distance_to_segment(points[index], points[start], points[end]);
        let furthest = (start + 1..end).max_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        if let Some(corner) = furthest.filter(|&index| distance(index) > tolerance) {
            ends.push(corner);
        } else {
            line.push(points[end]);
            start = end;
            ends.pop();
        }
    }
    line.dedup();
    line
}

/// The outline that a stroke goes around. A hand seldom stops where it began, so where the outline crosses itself, only
/// the larger loop is kept.
pub fn outline(stroke: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let mut ring = simplified(stroke, tolerance);
    ring.pop_if(|last| last.distance(stroke[0]) <= tolerance);
    while let Some((first, second, point)) = crossing(&ring) {
        let inner = ring.splice(first + 1..=second, [point]).chain([point]).collect::<Vec<_>>();
        if area(&inner) > area(&ring) {
            ring = inner;
        }
    }
    ring
}

/// Two edges that cross, each by its first corner, and where they do.
fn crossing(ring: &[Vec2]) -> Option<(usize, usize, Vec2)> {
    let edge = |index: usize| ring[(index + 1) % ring.len()] - ring[index];
    let pairs = (0..ring.len()).flat_map(|first| (first + 2..ring.len()).map(move |second| (first, second)));
    pairs.filter(|&(first, second)| second - first < ring.len() - 1).find_map(|(first, second)| {
        let (between, turn) = (ring[second] - ring[first], edge(first).perp().dot(edge(second)));
        let shares = [second, first].map(|other| between.perp().dot(edge(other)) / turn);
        let is_within = shares.iter().all(|share| (0.0..=1.0).contains(share));
        is_within.then(|| (first, second, ring[first] + edge(first) * shares[0]))
    })
}

fn area(ring: &[Vec2]) -> f32 {
    ring.windows(2).map(|edge| (edge[0] - ring[0]).perp().dot(edge[1] - ring[0])).sum::<f32>().abs() / 2.0
}
