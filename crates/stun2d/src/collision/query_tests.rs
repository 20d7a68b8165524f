//! Distances, rays, casts and times of impact, against brute force.

use super::{Toi, cast, distance, ray, time_of_impact};
use crate::geometry::Convex;
use crate::geometry::samples::*;
use crate::math::{Sweep, Transform, Vec2};
use fastrand::Rng;

const HERE: Transform = Transform::IDENTITY;
const TOLERANCE: f32 = SLOP / 4.0;

fn gap(a: &Convex, pose_a: Transform, b: &Convex, pose_b: Transform) -> f64 {
    core_distance(a, pose_a, b, pose_b) - f64::from(a.radius + b.radius)
}

fn shares(end: f32) -> impl Iterator<Item = f32> {
    (0..=100).map(move |i| end * i as f32 / 100.0)
}

fn sweep(from: Transform, shift: Vec2, turn: f32) -> Sweep {
    Sweep { shift, turn, ..Sweep::new(from, from, Vec2::ZERO) }
}

#[test]
fn distance_is_the_least_from_any_corner_to_any_edge() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..50_000 {
        let (a, b, pose) = (convex(&mut rng), convex(&mut rng), pose(&mut rng, 2.5));
        let found = distance(&a, &b, pose);
        assert_near(found.distance, gap(&a, HERE, &b, pose), 2e-6);
        assert!(clearance(&a, found.point_a) < 2e-6 && clearance(&b.transformed(pose), found.point_b) < 2e-6);
        if found.normal != Vec2::ZERO {
            assert_near((found.point_a + found.normal * found.distance).distance(found.point_b), 0.0, 2e-6);
        }
    }
}

#[test]
fn a_ray_stops_at_the_first_point_of_a_convex() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..50_000 {
        let (convex, from, travel) = (convex(&mut rng), vector(&mut rng, 2.5), vector(&mut rng, 5.0));
        let path = |end: f32| gap(&convex, HERE, &Convex::new(&[from, from + travel * end], 0.0), HERE);
        if clearance(&convex, from).abs() > 1e-6 {
            assert_eq!(convex.contains(from), clearance(&convex, from) < 0.0);
        }
        let Some(hit) = ray(&convex, from, travel, 0.8) else {
            let solid = convex.radius > 0.0 || convex.count > 2;
            assert!(path(0.8) > -1e-6, "{convex:?} {from} {travel}");
            assert!(!solid || !shares(0.79).any(|t| convex.contains(from + travel * t)), "{convex:?} {from} {travel}");
            continue;
        };
        let point = from + travel * hit.fraction;
        assert!((0.0..=0.8).contains(&hit.fraction) && clearance(&convex, point) < 1e-5, "{convex:?} {from} {travel}");
        if hit.normal == Vec2::ZERO {
            assert_eq!(hit.fraction, 0.0);
        } else {
            assert_near(clearance(&convex, point + hit.normal), 1.0, 1e-5);
            assert!(hit.normal.dot(travel) <= 1e-6);
        }
    }
}

#[test]
fn no_ray_slips_between_two_segments_that_share_an_end() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..5000 {
        let (joint, from) = (vector(&mut rng, 1.0), vector(&mut rng, 1.0) + Vec2::Y * 9.0);
        let links = [Convex::new(&[Vec2::X * -7.0, joint], 0.0), Convex::new(&[joint, Vec2::X * 7.0], 0.0)];
        assert!(links.iter().any(|pair| ray(pair, from, joint - from, 2.0).is_some()));
    }
}

#[test]
fn a_cast_stops_where_the_gap_first_closes() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..10_000 {
        let (a, b, start, travel) = (convex(&mut rng), convex(&mut rng), pose(&mut rng, 4.0), vector(&mut rng, 8.0));
        let short = if rng.bool() { 0.0 } else { 0.01 };
        let at = |t: f32| Transform { position: start.position + travel * t, ..start };
        let hit = cast(&a, &b, start, travel, 0.9, short);
        if gap(&a, HERE, &b, start) <= f64::from(short) + 1e-5 {
            assert!(gap(&a, HERE, &b, start) > -1e-5 || hit.unwrap().fraction == 0.0);
            continue;
        }
        let before = hit.map_or(0.9, |hit| hit.fraction);
        assert!(shares(before).all(|t| gap(&a, HERE, &b, at(t)) > f64::from(short) - 1e-5));
        if let Some(hit) = hit {
            assert_near(gap(&a, HERE, &b, at(hit.fraction)), short, 1e-5);
            assert_near(clearance(&a, hit.point + hit.normal), 1.0, 1e-5);
            assert_near(clearance(&b.transformed(at(hit.fraction)), hit.point), short, 1e-5);
        }
    }
}

#[test]
fn a_cast_from_within_the_gap_may_slide_or_leave_but_not_press_in() {
    let (floor, block) = (Convex::new(&rect(-9., -1., 9., 0.), 0.0), Convex::new(&rect(0., 0., 1., 1.), 0.0));
    let fraction =
        |travel| cast(&floor, &block, Transform::new([0.0, 0.004], 0.0), travel, 1.0, SLOP).map(|hit| hit.fraction);
    assert_eq!([Vec2::X, Vec2::Y, -Vec2::Y].map(fraction), [None, None, Some(0.0)]);
}

#[test]
fn a_cast_of_sharp_shapes_never_passes_through() {
    let mut rng = Rng::with_seed(5);
    let wall = Convex::new(&[Vec2::X * -1000.0, Vec2::X * 1000.0], 0.0);
    for _ in 0..5000 {
        let (b, start) = (Convex { radius: 0.0, ..convex(&mut rng) }, Transform::new([0.0, 5.0], rng.f32()));
        let hit = cast(&wall, &b, start, Vec2::new(between(&mut rng, -900.0, 900.0), -10.0), 1.0, 0.0).unwrap();
        assert_near(hit.normal.y, 1.0, 1e-6);
    }
}

#[test]
fn the_time_of_impact_is_the_first_however_fast_they_spin() {
    let mut rng = Rng::with_seed(6);
    let mut hits = 0;
    for round in 0..10_000 {
        let (mut a, b) = (convex(&mut rng), convex(&mut rng));
        let spin = [0.0, 0.5, 4.0, 20.0][round % 4];
        let mut random_sweep = || {
            let from = pose(&mut rng, 4.0);
            let (shift, turn) = (vector(&mut rng, 8.0), between(&mut rng, -spin, spin));
            Sweep { shift, turn, ..Sweep::new(from, from, vector(&mut rng, 0.5)) }
        };
        let (mut sweep_a, sweep_b) = (random_sweep(), random_sweep());
        if round % 3 == 0 {
            (a, sweep_a) = (Convex::new(&rect(-1000., -0.1, 1000., 0.), 0.0), sweep(HERE, Vec2::ZERO, 0.0));
        }
        // The reference knows no depth for cores that overlap.
        let wanted = if rng.bool() { SLOP } else { -SLOP }.max(2.0 * TOLERANCE - a.radius - b.radius);
        let target = f64::from(wanted);
        let gap_at = |t| gap(&a, sweep_a.at(t), &b, sweep_b.at(t));
        let found = match round % 2 {
            0 => time_of_impact(&a, &sweep_a, &b, &sweep_b, wanted, TOLERANCE, 1.0),
            _ => time_of_impact(&b, &sweep_b, &a, &sweep_a, wanted, TOLERANCE, 1.0),
        };
        match found {
            Toi::Touching => assert!(gap_at(0.0) < target + f64::from(TOLERANCE) + 1e-5),
            Toi::Clear => assert!(shares(1.0).all(|t| gap_at(t) > target - 1e-5), "round {round}"),
            Toi::Hit(hit) => {
                assert!(shares(hit.fraction).all(|t| gap_at(t) > target - 1e-5), "round {round}");
                assert!(gap_at(hit.fraction) < target + f64::from(TOLERANCE) + 1e-5, "round {round}");
                let (first, sweep) = if round % 2 == 0 { (a, sweep_a) } else { (b, sweep_b) };
                assert_near(clearance(&first.transformed(sweep.at(hit.fraction)), hit.point + hit.normal), 1.0, 1e-4);
                hits += 1;
            }
        }
    }
    assert!(hits > 1500);
}

#[test]
fn the_time_of_a_depth_is_found_from_outside_and_from_inside() {
    let (wall, still) = (Convex::new(&rect(-9., -1., 9., 0.), 0.0), sweep(HERE, Vec2::ZERO, 0.0));
    let cargo = Convex::new(&rect(-0.5, -0.5, 0.5, 0.5), 0.0);
    for height in [1.5, 0.5, 0.4] {
        let path = sweep(Transform::new([0.0, height], 0.0), Vec2::new(3.0, -2.0), 0.0);
        let Toi::Hit(hit) = time_of_impact(&wall, &still, &cargo, &path, -0.2, TOLERANCE, 1.0) else {
            panic!("no hit")
        };
        assert_near(hit.fraction, 0.5 * (height - 0.3), 1e-3);
        assert_eq!(hit.normal, Vec2::Y);
    }
}

#[test]
fn what_slides_or_rolls_along_a_wall_is_clear() {
    let (wall, still) = (Convex::new(&rect(-1000., -1., 1000., 0.), 0.0), sweep(HERE, Vec2::ZERO, 0.0));
    let start = Transform::new([-400.0, 0.507], 0.0);
    for (convex, turn) in
        [(Convex::new(&rect(-0.5, -0.5, 0.5, 0.5), 0.0), 0.0), (Convex::new(&[Vec2::ZERO], 0.5), -900.0)]
    {
        let path = sweep(start, Vec2::X * 800.0, turn);
        assert_eq!(time_of_impact(&wall, &still, &convex, &path, SLOP, TOLERANCE, 1.0), Toi::Clear);
        assert_eq!(time_of_impact(&convex, &path, &wall, &still, SLOP, TOLERANCE, 1.0), Toi::Clear);
    }
}
