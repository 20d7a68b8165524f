//! Uniform and radial force fields.

use crate::common::*;
use stun2d::{Body, Falloff, Field, Filter, Settings, Shape, World};

#[test]
fn an_orbit_keeps_its_radius_for_ten_turns() {
    let mut world = space();
    world.add_field(Field::radial([0.0, 0.0], 1000.0, Falloff::InverseSquare)).unwrap();
    let moon = add(&mut world, Body::dynamic().at([10.0, 0.0]).velocity([0.0, 10.0]).shape(Shape::circle(0.2)));
    for _ in 0..377 {
        run(&mut world, 10);
        assert_near!(world.body(moon).unwrap().center().length(), 10.0, 0.03);
    }
}

#[test]
fn what_falls_through_an_inverse_square_comes_back_to_its_height() {
    for (radius, strength, substeps) in [(0.5, 1000.0, 4), (0.1, 20.0, 4), (0.1, 100.0, 4), (0.1, 100.0, 1)] {
        let mut world = World::with_settings(Settings::new().gravity([0.0, 0.0]).substeps(substeps)).unwrap();
        world.add_field(Field::radial([0.0, 0.0], strength, Falloff::InverseSquare)).unwrap();
        let disc = add(&mut world, Body::dynamic().at([3.0, 4.0]).shape(Shape::circle(radius)));
        for _ in 0..5 {
            let distances = (0..360).map(|_| (run(&mut world, 1), world.body(disc).unwrap().center().length()).1);
            assert_near!(distances.fold(0.0, f32::max), 5.0, 0.1, "strength {strength} in {substeps} sub-steps");
        }
    }
}

#[test]
fn a_damped_body_sleeps_at_the_centre_of_a_radial_field() {
    for falloff in [Falloff::None, Falloff::Linear, Falloff::InverseSquare] {
        for strength in [10.0, 100.0, 1000.0] {
            let mut world = space();
            world.add_field(Field::radial_within([1.0, 2.0], 10.0, strength, falloff)).unwrap();
            let disc = add(&mut world, Body::dynamic().at([4.0, 3.0]).linear_damping(1.0).shape(Shape::circle(0.1)));
            run(&mut world, 1500);
            assert_near!(world.body(disc).unwrap().center(), [1.0, 2.0], 0.0015, "{falloff:?} of {strength}");
            assert!(!world.body(disc).unwrap().is_awake(), "{falloff:?} of {strength}");
        }
    }
}

#[test]
fn a_clump_sleeps_around_a_magnet() {
    for falloff in [Falloff::None, Falloff::InverseSquare] {
        let mut world = space();
        world.add_field(Field::radial([0.0, 0.0], 10.0, falloff)).unwrap();
        for at in [[2.0, 0.3], [-1.5, 1.0], [0.2, -2.5], [0.5, 3.0], [-3.0, -2.0]] {
            add(&mut world, Body::dynamic().at(at).linear_damping(1.0).angular_damping(1.0).shape(Shape::circle(0.5)));
        }
        run(&mut world, 1800);
        assert!(world.bodies().all(|body| !body.is_awake()), "{falloff:?}");
    }
}

#[test]
fn touching_bodies_keep_falling_through_a_weak_field() {
    let mut world = space();
    world.add_field(Field::uniform([-9.0, -9.0], [9.0, 9.0], [0.002, 0.0])).unwrap();
    let [speck, _] = [0.0, 1.0].map(|y| add(&mut world, unit_box(0.0, y)));
    run(&mut world, 300);
    assert_near!(world.body(speck).unwrap().velocity(), [0.01, 0.0], 1e-5);
}

#[test]
fn each_falloff_gives_its_pull_out_to_the_radius() {
    for (falloff, pull) in [(Falloff::None, 8.0), (Falloff::Linear, 6.0), (Falloff::InverseSquare, 2.0)] {
        let mut world = space();
        world.add_field(Field::radial_within([1.0, 0.0], 8.0, 8.0, falloff)).unwrap();
        let (near, far) = (add(&mut world, unit_box(3.0, 0.0).mass(50.0)), add(&mut world, unit_box(9.01, 0.0)));
        run(&mut world, 1);
        assert_near!(world.body(near).unwrap().velocity() / DT, [-pull, 0.0], 0.005);
        assert_near!(world.body(far).unwrap().velocity(), [0.0, 0.0], 0.0);
    }
}

#[test]
fn a_fan_does_its_work_on_what_its_mask_names() {
    let mut world = space();
    world.add_field(Field::uniform([0.0, -9.0], [4.0, 9.0], [2.0, 0.0]).mask(2)).unwrap();
    let [leaf, stone] = [(2, 3.0), (1, -3.0)].map(|(category, y)| {
        let shape = Shape::circle(0.5).filter(Filter::new().category(category));
        add(&mut world, Body::dynamic().at([-1.0, y]).velocity([3.0, 0.0]).shape(shape))
    });
    run(&mut world, 120);
    assert_near!(world.body(leaf).unwrap().velocity(), [(9.0_f32 + 2.0 * 2.0 * 4.0).sqrt(), 0.0], 0.02);
    assert_near!(world.body(stone).unwrap().velocity(), [3.0, 0.0], 0.0);
}

#[test]
fn a_body_sleeps_on_a_planet_and_wakes_when_the_field_changes() {
    let mut world = space();
    add(&mut world, Body::fixed().shape(Shape::circle(5.0)));
    let field = world.add_field(Field::radial([0.0, 0.0], 10.0, Falloff::None)).unwrap();
    let cargo = add(&mut world, unit_box(7.0, 0.0));
    run(&mut world, 240);
    assert!(!world.body(cargo).unwrap().is_awake());
    assert_near!(world.body(cargo).unwrap().position(), [5.5, 0.0], 0.01);
    world.set_field(field, Field::radial([0.0, 0.0], -2.0, Falloff::None)).unwrap();
    run(&mut world, 60);
    world.remove_field(field).unwrap();
    run(&mut world, 60);
    assert_near!(world.body(cargo).unwrap().velocity(), [2.0, 0.0], 0.05);
    assert!(world.field(field).is_err());
}

#[test]
fn a_weak_field_keeps_a_free_body_awake_and_moves_with_the_origin() {
    let mut world = space();
    world.add_field(Field::uniform([-1.0, -1.0], [1.0, 1.0], [0.002, 0.0])).unwrap();
    let speck = add(&mut world, unit_box(0.0, 0.0));
    world.shift_origin([100.0, 0.0]).unwrap();
    run(&mut world, 300);
    assert_near!(world.body(speck).unwrap().velocity(), [0.01, 0.0], 1e-5);
}

#[test]
fn a_bad_field_is_refused_by_name() {
    let error = space().add_field(Field::radial_within([0.0, 0.0], -1.0, 1.0, Falloff::Linear)).unwrap_err();
    assert!(error.to_string().starts_with("radius"));
}

#[test]
fn boxes_stop_rocking_on_a_planet_and_sleep() {
    let mut random = fastrand::Rng::with_seed(2);
    for radius in [4.0, 10.0, 30.0] {
        let mut world = space();
        add(&mut world, Body::fixed().shape(Shape::circle(radius)));
        world.add_field(Field::radial([0.0, 0.0], 10.0, Falloff::None)).unwrap();
        for bearing in (0..12).map(|index| 0.5 * index as f32) {
            let place = stun2d::Rotation::new(bearing) * stun2d::Vec2::new(0.0, radius + 0.6);
            add(&mut world, unit_box(place.x, place.y).angle(bearing + 0.4 * (random.f32() - 0.5)));
        }
        run(&mut world, 1800);
        assert_eq!(world.awake_bodies().count(), 0, "on a planet of {radius} m");
    }
}
