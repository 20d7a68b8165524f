//! Ellipses.

use super::*;
use std::f32::consts::{PI, TAU};
use stun2d::{Body, QueryFilter, Result, Shape, Vec2};

#[test]
fn an_ellipse_has_the_true_area_and_is_within_the_slop_of_its_curve() -> Result {
    for (a, b) in [(1.0, 0.5), (0.05, 0.1), (3.0, 0.1), (20.0, 19.9), (0.5, 0.5)] {
        let mut world = space();
        let id = add(&mut world, Body::dynamic().shape(Shape::ellipse(2.0 * a, 2.0 * b)));
        let (mass, inertia) = (world.body(id)?.mass(), world.body(id)?.inertia());
        assert_near!(mass / (PI * a * b), 1.0, 1e-5);
        assert_near!(inertia / (0.25 * mass * (a * a + b * b)), 1.0, 1e-3);
        for (sin, cos) in (0..200).map(|index| (index as f32 * TAU / 200.0).sin_cos()) {
            let outside = Vec2::new(a * cos, b * sin) + Vec2::new(b * cos, a * sin).normalize_or_zero() * 0.1;
            assert_near!(world.nearest_point(outside, 1.0, QueryFilter::new())?.unwrap().distance, 0.1, 0.005);
        }
    }
    Ok(())
}

#[test]
fn an_ellipse_rolls_its_perimeter_in_a_turn_without_catching() -> Result {
    let (mut world, a, b) = (grounded(), 0.55, 0.5);
    let egg = Body::dynamic().at([0.0, b]).velocity([4.0 * b, 0.0]).angular_velocity(-4.0);
    let egg = add(&mut world, egg.shape(Shape::ellipse(2.0 * a, 2.0 * b).friction(2.0)));
    let energy = |world: &World| {
        let body = world.body(egg).unwrap();
        let kinetic = body.mass() * body.velocity().length_squared() + body.inertia() * body.angular_velocity().powi(2);
        0.5 * kinetic + body.mass() * G * (body.position().y - b)
    };
    let (start, mut turn) = (energy(&world), 0.0);
    while turn < TAU && world.step_count() < 300 {
        let (before, energy_before) = (world.body(egg)?.angle(), energy(&world));
        run(&mut world, 1);
        assert_near!(energy(&world) / energy_before, 1.0, 0.02);
        turn += (before - world.body(egg)?.angle() + PI).rem_euclid(TAU) - PI;
    }
    let perimeter = PI * (3.0 * (a + b) - ((3.0 * a + b) * (a + 3.0 * b)).sqrt());
    assert_near!(world.body(egg)?.position().x, perimeter, 0.05);
    // Each flat side lands with a small inelastic impact. In theory, a plain polygon of 48 sides keeps only 58%.
    assert!((0.8..=1.0).contains(&(energy(&world) / start)));
    Ok(())
}

#[test]
fn an_ellipse_sleeps_on_its_side_and_is_cut_into_halves() -> Result {
    let mut world = grounded();
    let egg = add(&mut world, Body::dynamic().at([0.0, 0.5]).shape(Shape::ellipse(2.0, 1.0)));
    run_with_copies(&mut world, 90);
    assert!(!world.body(egg)?.is_awake());
    for piece in world.slice_body(egg, [0.0, -1.0], [0.0, 2.0])? {
        assert_near!(world.body(piece.body)?.mass(), 0.25 * PI, 1e-3);
    }
    let error = world.add_body(Body::dynamic().shape(Shape::ellipse(1.0, f32::NAN))).unwrap_err();
    assert!(error.to_string().contains("size"), "{error}");
    Ok(())
}
