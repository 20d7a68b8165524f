//! Manifolds against a search over all directions.

use super::*;
use crate::math::{Rotation, Transform};
use fastrand::Rng;
use std::f32::consts::TAU;

fn random_convex(rng: &mut Rng, count: usize) -> Convex {
    let (width, height) = (0.2 + rng.f32(), 0.2 + rng.f32());
    let corner = |i: usize| {
        let on_circle = Rotation::new((i as f32 + 0.7 * rng.f32()) * TAU / count as f32) * Vec2::X;
        Vec2::new(on_circle.x * width, on_circle.y * height)
    };
    let points: Vec<_> = (0..count).map(corner).collect();
    let radius = if count == 1 || rng.bool() { 0.05 + 0.3 * rng.f32() } else { 0.0 };
    Convex::new(&points, radius).transformed(Transform::new([2.0 * rng.f32(), 2.0 * rng.f32()], TAU * rng.f32()))
}

fn separation_along(a: &Convex, b: &Convex, normal: Vec2) -> f32 {
    let reach =
        |convex: &Convex, d: Vec2| convex.points().iter().map(|p| p.dot(d)).fold(f32::MIN, f32::max) + convex.radius;
    -reach(b, -normal) - reach(a, normal)
}

fn collide(a: &Convex, b: &Convex) -> LocalManifold<f32> {
    match b.count {
        1 => with_circle(&mut ConvexLanes::of(a), Vector::splat(b.padded[0]), b.radius),
        _ => with_polygon(&mut ConvexLanes::of(a), &mut ConvexLanes::of(b), 5e-4, 0.0),
    }
}

#[test]
fn shallow_contacts_have_the_true_separation_and_normal() {
    let (mut rng, mut checked) = (Rng::with_seed(1), 0);
    for _ in 0..6000 {
        let counts = [rng.usize(1..=8), rng.usize(1..=8)];
        let a = random_convex(&mut rng, counts[0].max(counts[1].min(2)));
        let b = random_convex(&mut rng, counts[1]);
        let along = |i: i32| separation_along(&a, &b, Rotation::new(i as f32 * TAU / 36_000.0) * Vec2::X);
        let coarse = (0..360).max_by(|&i, &j| along(100 * i).total_cmp(&along(100 * j))).unwrap();
        let truth = (100 * coarse - 200..100 * coarse + 200).map(along).fold(f32::MIN, f32::max);
        let local = collide(&a, &b);
        assert!(local.clearance <= truth + 0.02, "the clearance must be a lower bound");
        if truth.abs() > 0.04 {
            continue;
        }
        checked += 1;
        let least = local.separations[0].min(local.separations[1]);
        assert!((least - truth).abs() < 0.012, "{least} for {truth}: {a:?} {b:?}");
        assert!((separation_along(&a, &b, local.normal.into()) - truth).abs() < 0.012, "{a:?} {b:?}");
    }
    assert!(checked > 200);
}

#[test]
fn capsules_end_to_end_touch_along_their_axis() {
    let capsule = |x: f32| Convex::new(&[Vec2::new(x, 0.0), Vec2::new(x + 1.0, 0.0)], 0.25);
    let local = collide(&capsule(0.0), &capsule(1.49));
    assert_eq!(Vec2::from(local.normal), Vec2::X);
    assert!((local.separations[0] + 0.01).abs() < 1e-6 && local.separations[1] == FAR);
}

#[test]
fn an_overhanging_box_touches_at_both_ends_of_the_overlap() {
    let square = Convex::new(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(Vec2::from), 0.0);
    let local = collide(&square, &square.transformed(Transform::new([0.25, 1.0], 0.0)));
    assert_eq!(local.points.map(Vec2::from), [Vec2::new(1.0, 1.0), Vec2::new(0.25, 1.0)]);
    assert_eq!((Vec2::from(local.normal), local.separations), (Vec2::Y, [0.0; 2]));
}
