//! Friction with the floor, its zones, and tyres.

use crate::common::*;
use stun2d::{Body, BodyId, Field, Floor, Joint, Motor, Result, Shape, Tyre, Vec2, World};

fn puck(deceleration: f32) -> Body {
    Body::dynamic().shape(Shape::circle(0.3)).floor(Floor::new(deceleration))
}

#[test]
fn a_puck_of_any_mass_slides_as_far_as_theory_says_in_any_direction_and_sleeps() -> Result {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        let (speed, deceleration, angle) = (1.0 + 6.0 * rng.f32(), 2.0 + 6.0 * rng.f32(), 6.3 * rng.f32());
        let (mut world, way) = (space(), Vec2::new(angle.cos(), angle.sin()));
        let id = world
            .add_body(puck(deceleration).mass(0.01 + 500.0 * rng.f32()).velocity(way * speed).angular_velocity(5.0))?;
        run(&mut world, 260);
        assert_near!(world.body(id)?.position(), way * (speed * speed / (2.0 * deceleration)), 0.02);
        assert!(!world.body(id)?.is_awake());
    }
    Ok(())
}

#[test]
fn the_floor_holds_against_a_small_force_and_takes_its_share_of_a_large_one() -> Result {
    for (force, acceleration) in [(19.0, 0.0), (50.0, 3.0)] {
        for is_towed in [false, true] {
            let mut world = space();
            let load = world.add_body(puck(2.0).mass(if is_towed { 9.0 } else { 10.0 }))?;
            let mut pulled = load;
            if is_towed {
                pulled = world.add_body(puck(2.0).at([2.0, 0.0]).mass(1.0))?;
                world.add_joint(Joint::distance(load, pulled, [0.0, 0.0], [2.0, 0.0]))?;
            }
            for _ in 0..120 {
                world.body_mut(pulled)?.apply_force([force, 0.0])?;
                run(&mut world, 1);
            }
            assert_near!(world.body(load)?.position().x, 2.0 * acceleration, 0.03, "{force} N, towed: {is_towed}");
        }
    }
    Ok(())
}

#[test]
fn ice_lets_a_puck_slide_further_and_a_belt_wakes_it_and_takes_it_along() -> Result {
    let mut world = space();
    world.add_field(Field::floor([-1.0, -1.0], [50.0, 1.0], [0.0, 0.0], 0.25))?;
    let id = world.add_body(puck(4.0).velocity([2.0, 0.0]))?;
    run(&mut world, 180);
    assert_near!(world.body(id)?.position().x, 2.0, 0.01);
    assert!(!world.body(id)?.is_awake());
    let belt = world.add_field(Field::floor([-1.0, -1.0], [50.0, 1.0], [3.0, 0.0], 1.0))?;
    assert_resumes(&mut world, 30);
    assert_near!(world.body(id)?.velocity(), [2.0, 0.0], 0.001);
    run(&mut world, 30);
    assert_near!(world.body(id)?.velocity(), [3.0, 0.0], 0.001);
    world.remove_field(belt)?;
    run(&mut world, 60);
    assert_near!(world.body(id)?.velocity(), [2.0, 0.0], 0.001);
    Ok(())
}

/// With a wheelbase of 2 m, and its origin on its rear axle.
fn car(world: &mut World, steering: f32, speed: f32) -> Result<BodyId> {
    let (front, rear) =
        (Tyre::new([2.0, 0.0], 9.0).angle(steering), Tyre::new([0.0, 0.0], 9.0).motor(Motor::new(speed, 3000.0)));
    let body = Body::dynamic().mass(1000.0).shape(Shape::rect(3.0, 1.5).offset([1.0, 0.0]));
    world.add_body(body.floor(Floor::new(0.0).tyre(front).tyre(rear)))
}

#[test]
fn a_car_follows_the_circle_of_its_steering_until_its_tyres_skid() -> Result {
    for (steering, speed) in [(0.2, 4.0), (-0.5, 3.0), (0.1, 9.0)] {
        let mut world = space();
        let id = car(&mut world, steering, speed)?;
        assert_resumes(&mut world, 400);
        let rear = world.body(id)?.velocity_at(world.body(id)?.position()).length();
        assert_near!(rear, speed, 0.02 * speed);
        assert_near!(world.body(id)?.angular_velocity() / rear, steering.tan() / 2.0, 0.003);
    }
    let mut world = space();
    let id = car(&mut world, 0.0, 0.0)?;
    world.body_mut(id)?.set_tyre(1, 0.0, None)?;
    world.body_mut(id)?.set_velocity([0.0, 18.0])?;
    run(&mut world, 60);
    assert_near!(world.body(id)?.velocity(), [0.0, 9.0], 0.05);
    assert!(world.body_mut(id)?.set_tyre(2, 0.0, None).unwrap_err().to_string().starts_with("index is 2"));
    Ok(())
}

#[test]
fn the_pieces_of_a_cut_keep_the_floor_and_their_own_tyres() -> Result {
    let mut world = space();
    let id = car(&mut world, 0.3, 0.0)?;
    let pieces = world.slice_body(id, [1.0, -5.0], [1.0, 5.0])?;
    for piece in pieces {
        let body = world.body(piece.body)?;
        let is_front = body.center().x > 1.0;
        assert_eq!(
            body.floor().unwrap().tyres.iter().map(|tyre| tyre.angle).collect::<Vec<_>>(),
            [if is_front { 0.3 } else { 0.0 }]
        );
        world.remove_body(piece.body)?;
    }
    world.validate()
}
