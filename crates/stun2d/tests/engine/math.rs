//! Vectors, rotations, matrices, transforms, boxes and sweeps.

use crate::common::*;
use std::f32::consts::{FRAC_PI_2, PI};
use stun2d::{Aabb, Rotation, Sweep, Transform, Vec2};

fn random_vector(rng: &mut fastrand::Rng) -> Vec2 {
    Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * 20.0
}

#[test]
fn vectors_follow_the_usual_algebra() {
    let (a, b) = (Vec2::new(3.0, 4.0), Vec2::from((-2.0, 1.0)));
    assert_eq!((a.dot(b), a.cross(b), a.length(), a.distance(Vec2::new(3.0, 1.0))), (-2.0, 11.0, 5.0, 3.0));
    assert_eq!(
        [a + b, a - b, -a, 2.0 * a, a / 2.0],
        [[1., 5.], [5., 3.], [-3., -4.], [6., 8.], [1.5, 2.]].map(Vec2::from)
    );
    assert_eq!([a.perp(), a.lerp(b, 0.25)], [[-4.0, 3.0], [1.75, 3.25]].map(Vec2::from));
    assert_eq!([a.min(Vec2::new(5.0, 0.0)), a.max(Vec2::new(5.0, 0.0))], [[3.0, 0.0], [5.0, 4.0]].map(Vec2::from));
    assert_eq!(<[f32; 2]>::from(a.normalize_or_zero()), [0.6, 0.8]);
}

#[test]
fn a_vector_with_no_direction_normalizes_to_zero() {
    for x in [0.0, f32::NAN, f32::INFINITY] {
        assert_eq!(Vec2::new(x, 0.0).normalize_or_zero(), Vec2::ZERO);
    }
}

#[test]
fn rotations_turn_counter_clockwise_and_add_their_angles() {
    assert_near!(Rotation::new(FRAC_PI_2) * Vec2::X, Vec2::Y, 1e-7);
    assert_near!((Rotation::new(0.4) * Rotation::new(0.9)).angle(), 1.3, 1e-6);
    assert_near!(Rotation::new(0.4).inverse().angle(), -0.4, 1e-7);
    assert_near!(Rotation::new(7.0).angle(), 7.0 - 2.0 * PI, 1e-6);
}

#[test]
fn rotations_blend_the_shorter_way() {
    assert_near!(Rotation::new(3.0).lerp(Rotation::new(-3.0), 0.25).angle(), 3.0 + 0.25 * (2.0 * PI - 6.0), 1e-6);
}

#[test]
fn transforms_nest_and_invert() {
    assert_near!(Transform::new([1.0, 2.0], FRAC_PI_2) * Vec2::new(3.0, 0.0), [1.0, 5.0], 1e-6);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let [a, b] = [(); 2].map(|()| Transform::new(random_vector(&mut rng), 7.0 * rng.f32()));
        let point = random_vector(&mut rng);
        assert_near!((a * b) * point, a * (b * point), 2e-5);
        assert_near!(a.inverse() * (a * point), point, 2e-5);
        assert_near!(a.to_local(a * point), point, 2e-5);
        assert_near!(a * (b.relative_to(a) * point), b * point, 2e-5);
    }
}

#[test]
fn the_edges_of_a_box_belong_to_it() {
    let aabb = Aabb::new([0.0, 0.0], [2.0, 1.0]);
    assert!(aabb.contains(aabb) && aabb.contains_point(Vec2::new(2.0, 1.0)));
    assert!(aabb.overlaps(Aabb::new([2.0, 1.0], [3.0, 3.0])) && !aabb.overlaps(Aabb::new([2.1, 0.0], [3.0, 1.0])));
    assert!(aabb.grown(0.5).contains(aabb) && !aabb.contains(aabb.grown(0.5)));
    assert_eq!((aabb.center(), aabb.size()), (Vec2::new(1.0, 0.5), Vec2::new(2.0, 1.0)));
}

#[test]
fn the_empty_box_overlaps_nothing_and_adds_nothing() {
    let aabb = Aabb::around([Vec2::new(1.0, -1.0), Vec2::new(-2.0, 3.0)]);
    assert_eq!(aabb.union(Aabb::EMPTY), Aabb::new([-2.0, -1.0], [1.0, 3.0]));
    assert!(!aabb.overlaps(Aabb::EMPTY));
}

#[test]
fn a_sweep_moves_the_center_in_a_line_and_turns_about_it() {
    let (center, to) = (Vec2::new(2.0, 0.0), Transform::new([4.0, 0.0], FRAC_PI_2));
    let sweep = Sweep::new(Transform::IDENTITY, to, center);
    assert_eq!(sweep.at(0.0), Transform::IDENTITY);
    assert_near!(sweep.at(0.5) * center, [3.0, 1.0], 1e-6);
    assert_near!(sweep.at(0.5).rotation.angle(), PI / 4.0, 1e-6);
    assert_near!(sweep.at(1.0).position, to.position, 1e-6);
}
