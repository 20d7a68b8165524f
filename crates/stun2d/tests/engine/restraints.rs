//! Axis locks, a body's own greatest speed, static friction, and springs by stiffness.

use crate::common::*;
use stun2d::{Body, Joint, Result, Shape, Spring, Water};

#[test]
fn a_locked_body_is_a_wall_to_what_hits_it_along_that_axis() -> Result {
    for (mass, restitution, speed) in [(1.0, 0.0, 5.0), (500.0, 0.0, 5.0), (1.0, 1.0, 5.0), (500.0, 0.5, 60.0)] {
        let mut world = space();
        let door = world.add_body(Body::dynamic().lock_x(true).lock_rotation(true).shape(Shape::rect(0.5, 2.0)))?;
        let ball = Shape::circle(0.3).restitution(restitution);
        let ball = world.add_body(Body::dynamic().at([-2.0, 0.0]).mass(mass).velocity([speed, 0.0]).shape(ball))?;
        assert_resumes(&mut world, 40);
        assert_eq!(world.body(door)?.position().x, 0.0);
        assert_near!(world.body(ball)?.velocity().x, -restitution * speed, 0.1, "{mass} kg at {speed} m/s");
        assert!(world.body(ball)?.position().x < -0.53);
    }
    Ok(())
}

#[test]
fn a_locked_shelf_bears_a_heavy_load_sleeps_and_falls_when_it_is_unlocked() -> Result {
    let mut world = earth();
    let shelf = world.add_body(Body::dynamic().lock_y(true).lock_rotation(true).shape(Shape::rect(4.0, 0.2)))?;
    let safe = world.add_body(unit_box(0.0, 0.6).mass(2000.0))?;
    run(&mut world, 120);
    assert_eq!(world.body(shelf)?.position().y, 0.0);
    assert_near!(world.body(safe)?.position().y, 0.6, 0.003);
    assert!(!world.body(safe)?.is_awake());
    for piece in world.slice_body(shelf, [1.5, -1.0], [1.5, 1.0])? {
        assert!(world.body(piece.body)?.is_y_locked());
        world.body_mut(piece.body)?.set_lock_y(false);
    }
    run(&mut world, 30);
    assert_near!(world.body(safe)?.velocity().y, -0.5 * G, 0.05);
    Ok(())
}

#[test]
fn a_lock_holds_against_joints_and_water() -> Result {
    let mut world = earth();
    world.add_water(Water::rect([-20.0, -20.0], [20.0, 5.0]).current([3.0, 0.0]))?;
    let trolley = world.add_body(unit_box(0.0, 0.0).lock_x(true).lock_y(true))?;
    let bob = world.add_body(unit_box(3.0, 0.0).mass(200.0))?;
    world.add_joint(Joint::distance(trolley, bob, [0.0, 0.0], [3.0, 0.0]))?;
    for _ in 0..120 {
        run(&mut world, 1);
        assert_near!(world.body(trolley)?.position(), [0.0, 0.0], 0.0);
        assert_near!(world.body(bob)?.position().length(), 3.0, 0.003);
    }
    Ok(())
}

#[test]
fn a_body_falls_no_faster_than_its_own_limit() -> Result {
    let mut world = earth();
    let [slow, free] = [world.add_body(unit_box(0.0, 0.0).max_speed(3.0))?, world.add_body(unit_box(5.0, 0.0))?];
    assert_resumes(&mut world, 60);
    assert_near!(world.body(slow)?.velocity().y, -3.0, 1e-4);
    assert_near!(world.body(slow)?.position().y, -(3.0 - 9.0 / (2.0 * G)), 0.01);
    assert_near!(world.body(free)?.velocity().y, -G, 1e-3);
    Ok(())
}

#[test]
fn between_its_two_angles_of_friction_a_crate_stays_until_it_is_nudged() -> Result {
    let (angle, mut world) = (0.5f32, earth());
    let surface = |shape: Shape| shape.friction(0.3).static_friction(0.8);
    world.add_body(Body::fixed().angle(-angle).shape(surface(Shape::rect(200.0, 1.0).offset([0.0, -0.5]))))?;
    let id = world.add_body(Body::dynamic().angle(-angle).shape(surface(Shape::rect(2.0, 0.5).offset([0.0, 0.25]))))?;
    run(&mut world, 120);
    assert!(world.body(id)?.position().length() < 0.005 && !world.body(id)?.is_awake());
    world.body_mut(id)?.set_velocity([angle.cos(), -angle.sin()])?;
    assert_resumes(&mut world, 60);
    assert_near!(world.body(id)?.velocity().length(), 1.0 + G * (angle.sin() - 0.3 * angle.cos()), 0.03);
    Ok(())
}

#[test]
fn a_spring_with_a_stiffness_obeys_hookes_law_on_every_kind_of_joint() -> Result {
    let spring = Spring::stiffness(400.0, 0.8);
    for mass in [0.5, 8.0] {
        for kind in 0..4 {
            let mut world = earth();
            world.set_settings(world.settings().sleep(false))?;
            let id = world.add_body(Body::dynamic().at([0.0, -2.0]).mass(mass).shape(Shape::circle(0.3)))?;
            let joint = match kind {
                0 => Joint::distance(None, id, [0.0, 0.0], [0.0, -2.0]),
                1 => Joint::prismatic(None, id, [0.2, -2.0], [0.0, 1.0]),
                2 => Joint::rope(None, id, [0.0, 0.0], [0.0, -2.0]),
                _ => Joint::target(id, [0.0, -1.7], [0.0, -1.7]),
            };
            world.add_joint(joint.spring(spring))?;
            assert_resumes(&mut world, 300);
            assert_near!(-2.0 - world.body(id)?.position().y, mass * G / 400.0, 0.002, "kind {kind}, {mass} kg");
        }
    }
    let mut world = space();
    let wheel = world.add_body(Body::dynamic().shape(Shape::circle(1.0)))?;
    let hinge = world.add_joint(Joint::revolute(None, wheel, [0.0, 0.0]).spring(spring))?;
    for _ in 0..200 {
        world.body_mut(wheel)?.apply_torque(100.0)?;
        run(&mut world, 1);
    }
    assert_near!(world.joint(hinge)?.angle(), 0.25, 0.002);
    Ok(())
}
