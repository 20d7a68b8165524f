//! Seeded random shapes, and slow but obvious answers about them, for tests.

use super::point::{corners_of, edges_of, turn};
use super::{Convex, MAX_CORNERS, Outline, Point};
use crate::math::{Rotation, Transform, Vec2};
use fastrand::Rng;
use std::f32::consts::TAU;

pub const SLOP: f32 = 0.005;

#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: impl Into<f64>, tolerance: f64) {
    let (found, expected) = (found.into(), expected.into());
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

pub fn ring(points: &[[f32; 2]]) -> Vec<Vec2> {
    points.iter().map(|&point| point.into()).collect()
}

pub fn rect(left: f32, bottom: f32, right: f32, top: f32) -> Vec<Vec2> {
    ring(&[[left, bottom], [right, bottom], [right, top], [left, top]])
}

pub fn u_shape() -> Vec<Vec2> {
    ring(&[[-3., 0.], [3., 0.], [3., 4.], [2., 4.], [2., 1.], [-2., 1.], [-2., 4.], [-3., 4.]])
}

pub fn solid(points: &[Vec2]) -> Outline {
    Outline::tidy(points, &[], SLOP).unwrap()
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// A random vector. Half of the vectors are on a coarse grid, where points coincide and edges line up.
pub fn vector(rng: &mut Rng, reach: f32) -> Vec2 {
    let (x, y) = (between(rng, -reach, reach), between(rng, -reach, reach));
    if rng.bool() { Vec2::new(x, y) } else { Vec2::new((x * 2.0).round(), (y * 2.0).round()) * 0.5 }
}

pub fn pose(rng: &mut Rng, reach: f32) -> Transform {
    Transform::new(vector(rng, reach), if rng.bool() { 0.0 } else { between(rng, 0.0, TAU) })
}

/// A point, a segment, a box or a polygon, rounded or not.
pub fn convex(rng: &mut Rng) -> Convex {
    let radius = if rng.bool() { 0.0 } else { [0.25, 0.5, between(rng, 0.01, 1.0)][rng.usize(..3)] };
    let points = match rng.usize(..4) {
        0 => vec![vector(rng, 1.0)],
        1 => vec![vector(rng, 1.0), Vec2::new(1.5, 0.0)],
        2 => rect(-1.0, -0.5, 0.5, 0.5),
        _ => {
            let (count, squash) = (rng.usize(3..=MAX_CORNERS), between(rng, 0.05, 1.0));
            let on_circle = |i| Rotation::new((i as f32 + 0.8 * rng.f32()) * TAU / count as f32) * Vec2::X;
            (0..count).map(on_circle).map(|point| Vec2::new(point.x, point.y * squash)).collect()
        }
    };
    Convex::new(&points, radius)
}

pub fn star(rng: &mut Rng, center: Vec2, count: usize, inner: f32, outer: f32) -> Vec<Vec2> {
    let spike =
        |i| Rotation::new((i as f32 + 0.4 * rng.f32()) * TAU / count as f32) * Vec2::X * between(rng, inner, outer);
    (0..count).map(spike).map(|point| center + point).collect()
}

/// A few points of a small grid: usually not simple, and full of special cases.
pub fn scribble(rng: &mut Rng, most: usize, size: i8) -> Vec<Vec2> {
    (0..rng.usize(3..=most)).map(|_| Vec2::new(rng.i8(-size..=size).into(), rng.i8(-size..=size).into())).collect()
}

/// A star or a shape on a grid, within five units of the origin, often with holes.
pub fn outline(rng: &mut Rng) -> Outline {
    let on_grid = rng.bool();
    loop {
        let count = rng.usize(3..40);
        let points = if on_grid { scribble(rng, 9, 4) } else { star(rng, Vec2::ZERO, count, 1.5, 5.0) };
        let Ok(mut outline) = Outline::tidy(&points, &[], SLOP) else { continue };
        for _ in 0..rng.usize(..12) {
            let (center, mut holes) = (vector(rng, 3.0), outline.holes().to_vec());
            holes.push(if on_grid { scribble(rng, 4, 2) } else { star(rng, center, 5, 0.2, 1.0) });
            outline = Outline::tidy(outline.points(), &holes, SLOP).unwrap_or(outline);
        }
        return outline;
    }
}

/// The distance between the cores, from every corner to every edge.
pub fn core_distance(a: &Convex, pose_a: Transform, b: &Convex, pose_b: Transform) -> f64 {
    let (a, b) = (a.transformed(pose_a), b.transformed(pose_b));
    let mut least = f64::MAX;
    for (one, other) in [(a.points(), b.points()), (b.points(), a.points())] {
        for (corner, next) in edges_of(one) {
            let crosses = |(start, end)| {
                turn(start, end, corner) * turn(start, end, next) < 0.0
                    && turn(corner, next, start) * turn(corner, next, end) < 0.0
            };
            if edges_of(other).any(crosses) || edges_of(other).all(|(start, end)| turn(start, end, corner) > 0.0) {
                return 0.0;
            }
            for (start, end) in edges_of(other) {
                least = least.min(Point::from(corner).distance_to_segment(start.into(), end.into()));
            }
        }
    }
    least
}

/// The distance from a point to the surface; not positive inside.
pub fn clearance(convex: &Convex, point: Vec2) -> f64 {
    core_distance(convex, Transform::IDENTITY, &Convex::new(&[point], 0.0), Transform::IDENTITY)
        - f64::from(convex.radius)
}

/// Checks that the parts are strictly convex, and that their edges cancel in pairs but for those of the outline.
#[track_caller]
pub fn assert_splits_into_convex_parts(outline: &Outline) -> Vec<Convex> {
    let parts = outline.convex_parts(0.0, SLOP);
    assert!(parts.iter().all(|part| corners_of(part.points()).all(|[a, b, c]| turn(a, b, c) > 0.0)), "{outline:?}");
    let bits = |(a, b): (Vec2, Vec2)| [a.x, a.y, b.x, b.y].map(|value| (value + 0.0).to_bits());
    let all = || parts.iter().flat_map(Convex::edges).chain(outline.edges().map(|(start, end)| (end, start)));
    let mut forwards: Vec<_> = all().map(bits).collect();
    let mut backwards: Vec<_> = all().map(|(start, end)| bits((end, start))).collect();
    forwards.sort_unstable();
    backwards.sort_unstable();
    assert!(!parts.is_empty() && forwards == backwards, "{outline:?}");
    parts
}
