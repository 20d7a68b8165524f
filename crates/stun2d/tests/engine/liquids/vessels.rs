//! Liquid stays on its own side of every shape.

use super::*;
use fastrand::Rng;
use stun2d::{Filter, Rotation};

#[test]
fn a_thin_closed_vessel_that_is_shaken_and_spun_keeps_every_particle() {
    for seed in 0..6 {
        let (mut random, mut world) = (Rng::with_seed(seed), earth());
        let corners = random.u8(3..8);
        let ring = (0..corners)
            .map(|corner| Rotation::new(std::f32::consts::TAU * f32::from(corner) / f32::from(corners)) * Vec2::X);
        let ring: Vec<Vec2> = ring.collect();
        let kind = if seed % 2 == 0 { Body::kinematic() } else { Body::dynamic().mass(0.5).inertia(0.3) };
        let vessel = add(&mut world, kind.shape(Shape::chain(ring.clone()).closed(true)));
        let id = pour(&mut world, Liquid::new(), [-0.3, -0.3], [0.3, 0.3]);
        let inside = stun2d::Outline::new(ring).unwrap();
        for step in 0..120 {
            if step % 10 == 0 {
                let mut body = world.body_mut(vessel).unwrap();
                body.set_velocity([random.f32() * 40.0 - 20.0, random.f32() * 40.0 - 20.0]).unwrap();
                body.set_angular_velocity(random.f32() * 20.0 - 10.0).unwrap();
            }
            run(&mut world, 1);
            let pose = world.body(vessel).unwrap().transform();
            assert_eq!(
                count(&world, id, |point| inside.contains(pose.to_local(point))),
                36,
                "seed {seed}, step {step}"
            );
        }
    }
}

#[test]
fn a_full_cup_that_is_dropped_on_the_ground_does_not_leak() {
    let mut world = grounded();
    let walls = Shape::chain([[-0.5, 1.0], [-0.5, 0.0], [0.5, 0.0], [0.5, 1.0]]).closed(true);
    let cup =
        add(&mut world, Body::dynamic().at([0.0, 12.0]).mass(1.0).inertia(0.3).center_of_mass([0.0, 0.5]).shape(walls));
    let id = pour(&mut world, Liquid::new(), [-0.5, 12.0], [0.5, 12.6]);
    run(&mut world, 180);
    let pose = world.body(cup).unwrap().transform();
    let is_inside = |point: Vec2| point.x.abs() < 0.5 && (0.0..1.0).contains(&point.y);
    assert_eq!(count(&world, id, |point| is_inside(pose.to_local(point))), 60);
}

#[test]
fn a_shot_of_liquid_at_any_speed_stays_in_a_corner_of_chains() {
    for speed in [10.0, 60.0, 390.0] {
        let mut world = space();
        add(&mut world, Body::fixed().shape(Shape::chain([[-2.0, 2.0], [4.0, 0.0], [-2.0, -2.0]]).closed(true)));
        let id = world.add_liquid(Liquid::new()).unwrap();
        world.pour(id, &rect([-1.0, -0.4], [0.0, 0.4]), [speed, 0.1 * speed]).unwrap();
        run(&mut world, 40);
        assert_eq!(count(&world, id, |point| point.x > -2.0 && 3.0 * point.y.abs() < 4.0 - point.x), 80, "{speed} m/s");
        let energy: f32 = world.liquid(id).unwrap().particles().map(|it| it.velocity.length_squared()).sum();
        assert!(energy < 80.0 * speed * speed, "{speed} m/s");
    }
}

#[test]
fn a_piston_that_crushes_liquid_does_not_press_it_through_the_level() {
    let (mut world, id) = pond(1.0, 0.6);
    add(&mut world, Body::kinematic().at([0.5, 1.0]).velocity([0.0, -1.0]).shape(Shape::rect(2.0, 0.4)));
    run(&mut world, 60);
    assert_eq!(count(&world, id, |point| (0.0..1.0).contains(&point.x) && point.y > 0.0), 60);
}

#[test]
fn the_seams_of_a_floor_do_not_slow_or_stir_what_slides_over_them() {
    let mut world = earth();
    let tiles =
        (0..60).map(|tile| rect([0.25 * tile as f32 - 1.0, -0.25], [0.25 * tile as f32 - 0.75, 0.0]).friction(0.0));
    add(&mut world, tiles.fold(Body::fixed(), Body::shape));
    let id = world.add_liquid(Liquid::new()).unwrap();
    world.pour(id, &rect([0.0, 0.0], [1.0, 0.2]), [4.0, 0.0]).unwrap();
    run(&mut world, 90);
    assert_near!(center(&world, id).x, 0.5 + 4.0 * 1.5, 0.03);
    assert_eq!(count(&world, id, |point| point.y > 0.2), 0);
}

#[test]
fn liquid_passes_what_its_filter_leaves_out_and_the_back_of_a_one_way_shape() {
    let floor = Shape::rect(9.0, 0.1);
    for (shape, holds) in [
        (floor.clone().filter(Filter::new().mask(2)), false),
        (floor.clone().sensor(true), false),
        (floor.clone().one_way([0.0, -1.0]), false),
        (floor.one_way([0.0, 1.0]), true),
        (Shape::chain([[-4.5, 0.0], [4.5, 0.0]]).one_sided(true), true),
        (Shape::chain([[4.5, 0.0], [-4.5, 0.0]]).one_sided(true), false),
    ] {
        let mut world = earth();
        add(&mut world, Body::fixed().shape(shape.clone()));
        let id = pour(&mut world, Liquid::new(), [0.0, 0.5], [0.3, 0.8]);
        run(&mut world, 45);
        assert_eq!(count(&world, id, |point| point.y > 0.0), if holds { 9 } else { 0 }, "{shape:?}");
    }
}

#[test]
fn a_thin_wall_keeps_two_levels_apart() {
    let mut world = earth();
    add_tank(&mut world, 2.0);
    add(&mut world, Body::fixed().shape(Shape::segment([1.0, 0.0], [1.0, 5.0])));
    let id = pour(&mut world, Liquid::new(), [0.0, 0.0], [1.0, 2.0]);
    world.pour(id, &rect([1.0, 0.0], [2.0, 0.5]), Vec2::ZERO).unwrap();
    run_to_sleep(&mut world, 20);
    assert_eq!(count(&world, id, |point| point.x < 1.0), 200);
    assert_near!(center(&world, id).y, (200.0 * 1.0 + 50.0 * 0.25) / 250.0, 0.03);
}
