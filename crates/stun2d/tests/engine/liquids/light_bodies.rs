//! Bodies that are lighter than the liquid around them, with joints and contacts, gain no energy from it.

use super::*;
use stun2d::{Cord, Joint, SoftBody, Spring};

#[test]
fn a_jelly_and_a_skin_float_in_liquid() {
    for soft in [
        SoftBody::jelly(Shape::rect(1.2, 0.6).geometry).cell_size(0.3),
        SoftBody::skin(Shape::circle(0.5).geometry, 20.0),
    ] {
        let mut world = earth();
        add_tank(&mut world, 3.0);
        let soft = world.add_soft_body(soft.at([1.5, 1.6]).density(0.5)).unwrap();
        pour(&mut world, Liquid::new(), [0.0, 0.0], [3.0, 1.0]);
        run_to_sleep(&mut world, 30);
        let soft = world.soft_body(soft).unwrap();
        assert_near!(soft.center().y, 1.0 + soft.mass() / 3.0, 0.08);
    }
}

#[test]
fn a_light_raft_floats_at_the_draught_of_its_cargo() {
    let (mut world, _) = pond(3.0, 0.8);
    let raft = add(&mut world, Body::dynamic().at([1.1, 0.95]).shape(Shape::rect(2.2, 0.3).density(0.05)));
    add(&mut world, Body::dynamic().at([1.1, 1.3]).shape(Shape::rect(0.5, 0.4)));
    run_to_sleep(&mut world, 30);
    let draught = (0.033 + 0.2) / 2.2;
    assert_near!(world.body(raft).unwrap().position().y - 0.15, 0.8 + 0.233 / 3.0 - draught, 0.04);
}

#[test]
fn a_light_cup_on_the_ground_comes_to_rest() {
    let mut world = grounded();
    let walls = [rect([-0.55, 0.0], [0.55, 0.05]), rect([-0.55, 0.05], [-0.5, 2.2]), rect([0.5, 0.05], [0.55, 2.2])];
    let cup = add(&mut world, walls.into_iter().fold(Body::dynamic().mass(0.05), Body::shape));
    let id = pour(&mut world, Liquid::new(), [-0.5, 0.05], [0.3, 1.05]);
    run_to_sleep(&mut world, 30);
    assert_near!(world.body(cup).unwrap().position(), [0.0, 0.0], 0.1);
    assert_eq!(count(&world, id, |point| point.x.abs() < 0.6), 80);
}

#[test]
fn a_loose_cord_floats_and_sleeps() {
    for (thickness, density) in [(0.06, 0.7), (0.03, 0.1), (0.1, 0.3)] {
        let (mut world, _) = pond(3.0, 0.8);
        let cord = Cord::new([0.5, 1.0], [2.5, 1.0], thickness).loose_a(true).loose_b(true).density(density);
        world.add_cord(cord).unwrap();
        run_to_sleep(&mut world, 30);
        for link in world.bodies().filter(|body| body.mass() > 0.0) {
            assert_near!(link.center().y, 0.8, 0.1, "a thickness of {thickness}");
        }
    }
}

#[test]
fn a_rope_holds_a_buoy_under_with_its_buoyancy() {
    let mut world = earth();
    add_tank(&mut world, 2.0);
    let buoy = add(&mut world, Body::dynamic().at([1.0, 0.8]).shape(Shape::circle(0.35).density(0.02)));
    let rope = world.add_joint(Joint::rope(None, buoy, [1.0, 0.0], [1.0, 0.8])).unwrap();
    pour(&mut world, Liquid::new(), [0.0, 0.0], [2.0, 1.6]);
    run_to_sleep(&mut world, 30);
    let buoyancy = 0.98 * G * std::f32::consts::PI * 0.35 * 0.35;
    assert_near!(-world.joint(rope).unwrap().force().y, buoyancy, 0.15 * buoyancy);
}

#[test]
fn a_light_cup_with_liquid_in_it_falls_freely() {
    let mut world = earth();
    let walls = Shape::chain([[-0.5, 1.0], [-0.5, 0.0], [0.5, 0.0], [0.5, 1.0]]);
    let cup = add(&mut world, Body::dynamic().mass(0.02).inertia(0.01).shape(walls));
    let id = pour(&mut world, Liquid::new(), [-0.5, 0.0], [0.5, 0.6]);
    run(&mut world, 60);
    assert_near!(center(&world, id).y, 0.3 - 0.5 * G, 0.03);
    assert_near!(world.body(cup).unwrap().position().y, -0.5 * G, 0.3);
}

#[test]
fn a_water_balloon_keeps_its_liquid_and_its_place() {
    let mut world = grounded();
    let skin = SoftBody::skin(Shape::circle(0.7).geometry, 20.0).at([0.0, 0.7]).density(0.2);
    let (skin, id) = (world.add_soft_body(skin).unwrap(), world.add_liquid(Liquid::new()).unwrap());
    let area = world.pour(id, &Shape::circle(0.55).offset([0.0, 0.7]), Vec2::ZERO).unwrap();
    run(&mut world, 300);
    let middle = world.soft_body(skin).unwrap().center();
    assert_near!(area, 0.95, 0.05);
    assert_near!(middle.x, 0.0, 0.5);
    assert_eq!(count(&world, id, |point| point.distance(middle) > 0.85), 0);
}

#[test]
fn liquid_that_is_poured_around_a_skin_stays_outside() {
    let mut world = space();
    world.add_soft_body(SoftBody::skin(Shape::circle(0.5).geometry, 20.0)).unwrap();
    let id = pour(&mut world, Liquid::new(), [-1.0, -1.0], [1.0, 0.2]);
    assert_eq!((count(&world, id, |point| point.length() < 0.5), count(&world, id, |point| point.y < -0.6)), (0, 80));
}

#[test]
fn a_ball_that_hits_liquid_keeps_the_momentum_and_makes_no_energy() {
    for (density, speed) in [(0.02, 8.0), (0.02, 40.0), (0.5, 20.0), (5.0, 20.0)] {
        let mut world = space();
        let id = pour(&mut world, Liquid::new(), [0.0, -0.8], [1.2, 0.8]);
        let ball = Body::dynamic().at([-0.6, 0.03]).velocity([speed, 0.0]).shape(Shape::circle(0.25).density(density));
        let ball = add(&mut world, ball);
        run(&mut world, 30);
        let ball = world.body(ball).unwrap();
        let parts = world.liquid(id).unwrap().particles().map(|it| (0.01 / ball.mass(), it.velocity));
        let parts: Vec<_> = parts.chain([(1.0, ball.velocity())]).collect();
        let energy: f32 = parts.iter().map(|(mass, velocity)| mass * velocity.length_squared()).sum();
        assert_near!(parts.iter().map(|(mass, velocity)| mass * velocity.x).sum::<f32>() / speed, 1.0, 0.03);
        assert!(energy < speed * speed, "{energy} at a density of {density} and {speed} m/s");
    }
}

#[test]
fn a_light_cup_stretches_a_spring_by_the_weight_of_its_liquid() {
    let mut world = earth();
    let walls = Shape::chain([[-0.5, 2.0], [-0.5, 0.0], [0.5, 0.0], [0.5, 2.0]]);
    let cup = add(&mut world, Body::dynamic().mass(0.1).inertia(0.05).shape(walls));
    world.add_joint(Joint::prismatic(None, cup, [0.0, 0.0], [0.0, 1.0]).spring(Spring::new(4.0, 1.0))).unwrap();
    pour(&mut world, Liquid::new(), [-0.5, 0.0], [0.5, 0.6]);
    run_to_sleep(&mut world, 20);
    let stiffness = 0.1 * (4.0 * std::f32::consts::TAU).powi(2);
    assert_near!(world.body(cup).unwrap().position().y, -0.7 * G / stiffness, 0.01);
}

#[test]
fn a_bouncy_can_of_liquid_does_not_rise_above_its_start() {
    for (mass, restitution) in [(0.02, 0.8), (0.1, 0.8), (0.1, 1.0), (2.0, 0.9)] {
        let mut world = grounded();
        let walls = [
            rect([-0.45, -0.45], [0.45, -0.4]),
            rect([-0.45, 0.4], [0.45, 0.45]),
            rect([-0.45, -0.4], [-0.4, 0.4]),
            rect([0.4, -0.4], [0.45, 0.4]),
        ];
        let can = Body::dynamic().at([0.0, 3.0]).mass(mass);
        let can = add(&mut world, walls.into_iter().fold(can, |can, wall| can.shape(wall.restitution(restitution))));
        pour(&mut world, Liquid::new(), [-0.4, 2.6], [0.4, 3.4]);
        let mut highest = 0.0_f32;
        for step in 0..240 {
            world.step(DT).unwrap();
            if step > 48 {
                highest = highest.max(world.body(can).unwrap().position().y);
            }
        }
        assert!((0.8..3.0).contains(&highest), "a can of {mass} kg rose to {highest}");
    }
}
