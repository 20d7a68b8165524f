//! The rope joint as a winch and as a bungee, and wrapped around the level.

use crate::common::*;
use stun2d::{Body, BodyId, Joint, JointId, Motor, Result, Shape, Spring, Vec2, World};

fn hang(world: &mut World, at: [f32; 2], mass: f32, with: impl Fn(Joint) -> Joint) -> Result<(BodyId, JointId)> {
    let load = world.add_body(Body::dynamic().at(at).mass(mass).shape(Shape::circle(0.1)))?;
    Ok((load, world.add_joint(with(Joint::rope(None, load, [0.0, 0.0], at)))?))
}

#[test]
fn a_winch_raises_and_lowers_its_load_at_its_speed_and_stalls_under_too_much() -> Result {
    for (speed, mass, rise) in [(-2.0, 70.0, 4.0), (1.5, 70.0, -3.0), (-2.0, 2000.0, 0.0)] {
        let mut world = earth();
        let (load, rope) = hang(&mut world, [0.0, -10.0], mass, |rope| rope.motor(Motor::new(speed, 1e4)))?;
        assert_resumes(&mut world, 120);
        assert_near!(world.body(load)?.position().y, rise - 10.0, 0.03, "{mass} kg at {speed} m/s");
        assert_near!(world.body(load)?.velocity().y, 0.5 * rise, 0.02);
        assert_near!(world.joint(rope)?.length().unwrap(), 10.0 - rise, 0.03);
        world.joint_mut(rope)?.set_motor(Motor::new(0.0, 1e4))?;
        run(&mut world, 120);
        assert!(!world.body(load)?.is_awake());
    }
    Ok(())
}

#[test]
fn a_winch_never_pushes_and_takes_up_slack() -> Result {
    let mut world = space();
    let (load, rope) = hang(&mut world, [0.0, -10.0], 1.0, |rope| rope.motor(Motor::new(-1.0, 100.0)))?;
    world.body_mut(load)?.set_velocity([0.0, 5.0])?;
    run(&mut world, 60);
    assert_near!(world.body(load)?.velocity(), [0.0, 5.0], 1e-4);
    assert_near!(world.joint(rope)?.length().unwrap(), 9.0, 1e-3);
    Ok(())
}

#[test]
fn a_bungee_lets_its_load_fall_freely_and_stops_it_where_energy_says() -> Result {
    let mut world = earth();
    let (load, _) = hang(&mut world, [0.0, -1.0], 20.0, |rope| rope.length(5.0).spring(Spring::stiffness(400.0, 0.0)))?;
    run(&mut world, 50);
    assert_near!(world.body(load)?.velocity().y, -G * 50.0 * DT, 1e-3);
    let mut lowest = 0.0f32;
    for _ in 0..60 {
        run(&mut world, 1);
        lowest = lowest.min(world.body(load)?.position().y);
    }
    // m g (4 + x) = k x² / 2.
    assert_near!(lowest, -5.0 - (0.5 + 4.25f32.sqrt()), 0.04);
    Ok(())
}

#[test]
fn a_swing_around_a_peg_of_any_shape_keeps_its_height_and_unwinds() -> Result {
    for peg in [
        Shape::rect(0.2, 0.2),
        Shape::circle(0.1),
        Shape::capsule([0.0, 0.0], [0.3, 0.1], 0.1),
        Shape::segment([-0.1, 0.0], [0.4, 0.2]),
    ] {
        let mut world = earth();
        world.add_body(Body::fixed().at([0.1, -1.4]).shape(peg.clone()))?;
        let (bob, rope) = hang(&mut world, [-12f32.sqrt(), -2.0], 1.0, |rope| rope.wrap(true))?;
        let (mut farthest, mut most_bends) = (Vec2::ZERO, 0);
        for _ in 0..150 {
            run(&mut world, 1);
            farthest = Some(world.body(bob)?.position()).filter(|at| at.x > farthest.x).unwrap_or(farthest);
            most_bends = most_bends.max(world.joint(rope)?.bends().len());
            assert!(world.joint(rope)?.travel() < 4.01, "{peg:?}");
        }
        assert!(most_bends > 0 && farthest.x < 2.7, "{peg:?} {farthest}");
        assert_near!(farthest.y, -2.0, 0.05, "{peg:?}");
        assert_resumes(&mut world, 85);
        assert_eq!(world.joint(rope)?.bends().len(), 0);
        assert_near!(world.body(bob)?.position().y, -2.0, 0.1, "{peg:?}");
    }
    Ok(())
}

#[test]
fn a_ball_on_a_rope_winds_around_a_post_at_its_speed() -> Result {
    let mut world = space();
    world.add_body(Body::fixed().at([0.5, 0.5]).shape(Shape::rect(1.0, 1.0)))?;
    let (ball, rope) = hang(&mut world, [9.0, -0.5], 1.0, |rope| rope.wrap(true))?;
    world.body_mut(ball)?.set_velocity([0.5, 9.0])?;
    while world.joint(rope)?.bends().len() < 6 {
        run(&mut world, 1);
        assert!(world.time() < 10.0);
    }
    let corners = [[1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0], [1.0, 1.0]];
    assert_eq!(world.joint(rope)?.bends().collect::<Vec<_>>(), corners.map(Vec2::from));
    assert_near!(world.body(ball)?.velocity().length(), 9.0, 0.15);
    Ok(())
}

/// A load that has swung over the corner of a ledge, and hangs asleep below it.
fn over_a_ledge() -> Result<(World, BodyId, BodyId, JointId)> {
    let mut world = earth();
    let ledge = world.add_body(Body::fixed().at([1.5, -1.1]).cuttable(true).shape(Shape::rect(1.0, 0.2)))?;
    let (load, rope) = hang(&mut world, [6.0, 0.0], 5.0, |rope| rope.wrap(true))?;
    world.body_mut(load)?.set_linear_damping(3.0)?;
    run(&mut world, 900);
    assert_near!(world.body(load)?.position(), [2.0, -1.0 - (6.0 - 5f32.sqrt())], 0.03);
    assert!(!world.body(load)?.is_awake());
    Ok((world, ledge, load, rope))
}

#[test]
fn a_wrapped_rope_lets_go_of_a_corner_that_is_carved_or_removed() -> Result {
    let (mut world, ledge, load, rope) = over_a_ledge()?;
    world.shift_origin([10.0, 0.0])?;
    world.carve(&Shape::rect(1.0, 1.0).offset([-8.0, -1.0]))?;
    assert_resumes(&mut world, 900);
    assert_near!(world.body(load)?.position().x, -8.5, 0.03);
    world.remove_body(ledge)?;
    run(&mut world, 900);
    assert_near!(world.body(load)?.position(), [-10.0, -6.0], 0.03);
    world.remove_body(load)?;
    assert!(world.joint(rope).is_err());
    run(&mut world, 1);
    Ok(())
}

#[test]
fn a_winch_reels_in_around_a_corner() -> Result {
    let (mut world, _, load, rope) = over_a_ledge()?;
    let start = world.body(load)?.position();
    world.joint_mut(rope)?.set_motor(Motor::new(-1.0, 1000.0))?;
    assert_resumes(&mut world, 120);
    assert_near!(world.body(load)?.position(), start + Vec2::new(0.0, 2.0), 0.04);
    Ok(())
}

#[test]
fn a_winch_pulls_with_all_of_its_force() -> Result {
    let mut world = space();
    let (load, _) = hang(&mut world, [0.0, -30.0], 100.0, |rope| rope.motor(Motor::new(-5.0, 100.0)))?;
    run(&mut world, 60);
    assert_near!(world.body(load)?.velocity().y, 1.0, 0.01);

    for speed in [-1.0, 1.0] {
        let mut world = earth();
        let (load, _) = hang(&mut world, [0.0, -10.0], 70.0, |rope| rope.motor(Motor::new(speed, 800.0)))?;
        run(&mut world, 180);
        assert_near!(world.body(load)?.velocity().y, -speed, 0.01);
    }
    Ok(())
}

#[test]
fn a_rope_unwinds_from_a_chain_as_it_does_from_a_polygon() -> Result {
    for (sides, turn) in [3, 4, 12].into_iter().flat_map(|sides| [0.0, 0.3, 0.8].map(|turn| (sides, turn))) {
        let corner = |side: i32| stun2d::Rotation::new(std::f32::consts::TAU * side as f32 / sides as f32) * Vec2::X;
        let ring: Vec<Vec2> = (0..sides).map(|side| corner(side) * 0.2).collect();
        let mut world = earth();
        world.add_body(Body::fixed().at([0.3, -1.4]).angle(turn).shape(Shape::chain(ring).closed(true)))?;
        let (bob, _) = hang(&mut world, [-12f32.sqrt(), -2.0], 1.0, |rope| rope.wrap(true))?;
        run(&mut world, 150);
        let mut reach = 0.0f32;
        for _ in 0..150 {
            run(&mut world, 1);
            reach = reach.min(world.body(bob)?.position().x);
        }
        assert_near!(reach, -12f32.sqrt(), 0.05, "{sides} sides, turned by {turn}");
    }
    Ok(())
}
