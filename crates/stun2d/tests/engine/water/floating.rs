//! How bodies float and sink.

use super::*;

#[test]
fn bodies_of_any_density_settle_without_being_launched() {
    for water in [sea(), sea().added_mass(0.0), sea().added_mass(0.0).viscosity(0.0)] {
        for density in [0.001, 0.01, 0.1, 0.9] {
            let mut world = flooded(water.clone());
            let slab = add(&mut world, block([0.0, -1.0], [1.0, 0.25], density));
            // With nothing to slow it once its top is out, a slab may keep the work of the lift on the way.
            let limit = if water.viscosity > 0.0 { 4.0 } else { (G * (0.5 + 0.25 / density)).sqrt() };
            for _ in 0..1800 {
                run(&mut world, 1);
                assert!(velocity(&world, slab).length() < limit, "density {density} in {water:?}");
            }
            let tolerance = if water.viscosity > 0.0 { 0.002 } else { 0.02 };
            assert_near!(place(&world, slab).y, 0.125 - 0.25 * density, tolerance, "density {density} in {water:?}");
        }
    }
}

#[test]
fn a_dense_body_sinks_by_its_weight_less_lift_over_its_mass_with_the_added() {
    for density in [2.0, 1000.0] {
        let mut world = flooded(ideal(sea()).added_mass(1.0));
        let stone = add(&mut world, block([0.0, -2.0], [1.0, 1.0], density));
        run(&mut world, 60);
        assert_near!(velocity(&world, stone).y, -G * (density - 1.0) / (density + 1.0), 1e-3);
    }
}

#[test]
fn impulses_and_contacts_feel_the_added_mass() {
    let mut world = flooded(ideal(sea()).added_mass(1.0));
    let (first, second) = (add(&mut world, unit_box(0.0, -5.0)), add(&mut world, unit_box(1.5, -5.0)));
    world.body_mut(second).unwrap().set_mass(3.0).unwrap();
    world.body_mut(second).unwrap().set_gravity_scale(1.0 / 3.0).unwrap();
    world.body_mut(first).unwrap().apply_impulse([6.0, 0.0]).unwrap();
    assert_near!(velocity(&world, first), [3.0, 0.0], 1e-5);
    run(&mut world, 30);
    assert_near!(2.0 * velocity(&world, first).x + 4.0 * velocity(&world, second).x, 6.0, 1e-3);
    assert_near!(velocity(&world, second).x, 1.0, 0.05);
}

#[test]
fn ideal_water_keeps_a_bob_going() {
    let mut world = flooded(ideal(sea()));
    let raft = add(&mut world, block([0.0, 0.1], [2.0, 1.0], 0.5));
    run(&mut world, 600);
    let highest = (0..90).map(|_| (run(&mut world, 1), place(&world, raft).y).1).fold(0.0, f32::max);
    assert_near!(highest, 0.1, 0.003);
}

#[test]
fn discs_and_boxes_reach_the_terminal_speeds_of_their_drag() {
    let mut world = flooded(sea().viscosity(0.0));
    let cube = add(&mut world, block([0.0, -2.0], [1.0, 1.0], 2.0).lock_rotation(true));
    let disc = add(&mut world, Body::dynamic().at([5.0, -2.0]).shape(Shape::circle(0.5).density(2.0)));
    run(&mut world, 600);
    assert_near!(velocity(&world, cube), [0.0, -(2.0 * G).sqrt()], 0.005);
    // The pressure on the leading half of a disc adds up to ½ρv² × 4r/3.
    assert_near!(velocity(&world, disc), [0.0, -(G * PI * 0.25 * 3.0).sqrt()], 0.005);
}

#[test]
fn drag_slows_the_spin_of_a_paddle_and_not_that_of_a_disc() {
    let mut world = space();
    world.add_water(ideal(sea()).drag(1.0)).unwrap();
    let blade = Body::dynamic().at([0.0, -5.0]).mass(1.0).inertia(1.0).shape(Shape::segment([-1.0, 0.0], [1.0, 0.0]));
    let paddle = add(&mut world, blade.angular_velocity(4.0));
    let disc = add(&mut world, Body::dynamic().at([5.0, -5.0]).angular_velocity(4.0).shape(Shape::circle(1.0)));
    run(&mut world, 60);
    // The torque is 2 × ½ω² ∫ r³ dr = ω² / 4.
    assert_near!(world.body(paddle).unwrap().angular_velocity(), 4.0 / (1.0 + 4.0 / 4.0), 0.01);
    assert_near!(world.body(disc).unwrap().angular_velocity(), 4.0, 1e-4);
}

#[test]
fn ballast_rights_a_buoy() {
    let mut world = flooded(sea());
    let spar = block([0.0, 0.0], [0.4, 2.0], 0.2).shape(Shape::circle(0.15).offset([0.0, -0.8]).density(5.0));
    let buoy = add(&mut world, spar.angle(2.5));
    run(&mut world, 1800);
    assert_near!(world.body(buoy).unwrap().angle(), 0.0, 0.005);
    assert!(!world.body(buoy).unwrap().is_awake());
}

#[test]
fn a_mooring_carries_the_spare_lift() {
    let mut world = flooded(sea());
    let float = add(&mut world, block([0.0, -3.0], [1.0, 1.0], 0.001));
    let rope = world.add_joint(Joint::rope(None, float, [0.0, -6.0], [0.0, -3.5])).unwrap();
    run(&mut world, 300);
    assert_near!(place(&world, float), [0.0, -3.0], 0.002);
    assert_near!(world.joint(rope).unwrap().force().length(), 0.999 * G, 0.01);
}

#[test]
fn a_world_in_pixels_floats_bodies_alike() {
    let mut world = World::with_settings(Settings::new().units_per_meter(50.0).gravity([0.0, 500.0])).unwrap();
    world.add_water(Water::rect([0.0, 300.0], [800.0, 600.0])).unwrap();
    let plank = add(&mut world, block([400.0, 200.0], [200.0, 25.0], 0.4).angle(0.5));
    run(&mut world, 1200);
    assert_near!(place(&world, plank).y, 297.5, 0.1);
    assert!(!world.body(plank).unwrap().is_awake());
}

#[test]
fn ideal_water_throws_nothing_higher_than_it_fell_from() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        let (rate, density, height) =
            ([30, 60, 120][round % 3], 0.7 * 0.001f32.powf(random.f32()), 1.0 + 2.0 * random.f32());
        let shape = [Shape::rect(1.0, 1.0), Shape::circle(0.5)][round % 2].clone().density(density);
        let mut world = flooded(ideal(sea()));
        let body = add(&mut world, Body::dynamic().at([0.0, height]).lock_rotation(true).shape(shape));
        for _ in 0..10 * rate {
            world.step(1.0 / rate as f32).unwrap();
            assert!(place(&world, body).y < height + 0.005, "round {round}, with a density of {density} at {rate} Hz");
        }
    }
}

#[test]
fn a_bounce_under_water_meets_the_added_mass() {
    let mut world = flooded(ideal(sea()).added_mass(1.0));
    let ball =
        |x: f32, density| Body::dynamic().at([x, -5.0]).shape(Shape::circle(0.5).density(density).restitution(1.0));
    let striker = add(&mut world, ball(-1.3, 3.0).gravity_scale(1.0 / 3.0).velocity([4.0, 0.0]));
    let struck = add(&mut world, ball(0.0, 1.0));
    run(&mut world, 10);
    // With the water that they move, the masses are 4 to 2.
    assert_near!(velocity(&world, striker).x, 4.0 / 3.0, 0.02);
    assert_near!(velocity(&world, struck).x, 16.0 / 3.0, 0.02);
}
