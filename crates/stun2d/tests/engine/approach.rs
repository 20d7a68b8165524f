//! Contacts that skip their collision tests still begin and end where they should.

use crate::common::*;
use std::f32::consts::{FRAC_PI_2, PI};
use stun2d::{Belt, Body, BodyId, Joint, Result, Shape, Vec2, World};

/// The first of `steps` steps after which the body touches something.
fn first_touch(world: &mut World, body: BodyId, steps: usize) -> Option<usize> {
    (1..=steps).find(|_| {
        run(world, 1);
        world.body(body).unwrap().contacts().next().is_some()
    })
}

#[test]
fn a_slow_box_meets_one_whose_box_it_has_long_overlapped() -> Result {
    // Their faces are at 45°, and 0.3 m apart.
    let (mut world, way) = (space(), Vec2::new(1.0, 1.0).normalize_or_zero());
    add(&mut world, Body::fixed().angle(PI / 4.0).shape(Shape::rect(1.0, 4.0)));
    let id = add(&mut world, unit_box(0.0, 0.0).at(way * 1.3).angle(PI / 4.0).velocity(way * -0.06));
    let step = first_touch(&mut world, id, 400).expect("it is 300 steps away");
    assert!((294..=301).contains(&step), "they met in step {step}");
    Ok(())
}

#[test]
fn a_turn_alone_closes_a_gap() -> Result {
    // The pin is far from its body's origin, so the bar's turn swings that origin a long way.
    for pin in [Shape::circle(0.1), Shape::rect(0.2, 0.2)] {
        let mut world = space();
        let fixed = add(&mut world, Body::fixed().at([-30.0, 0.0]).shape(pin.offset([30.5, 0.6])));
        let bar = add(&mut world, Body::dynamic().angular_velocity(0.3).shape(Shape::rect(2.0, 0.1)));
        first_touch(&mut world, bar, 240).expect("the pin is in its way");
        let depth = world.body(fixed)?.contacts().map(|contact| -contact.separation).fold(0.0, f32::max);
        assert!(depth < 0.005, "it was {depth} m deep before it was noticed");
    }
    Ok(())
}

#[test]
fn a_gliding_box_falls_off_the_end_of_its_slab() -> Result {
    for direction in [-1.0, 1.0] {
        let mut world = earth();
        add(&mut world, Body::fixed().at([0.0, -0.5]).shape(Shape::rect(20.0, 1.0).friction(0.0)));
        let id = add(&mut world, unit_box(0.0, 0.5).velocity([5.0 * direction, 0.0]));
        run(&mut world, 118);
        assert_near!(world.body(id)?.position(), [5.0 * direction * 118.0 * DT, 0.5], 0.005);
        // Its back edge leaves the slab after 126 steps, and it has then at least fallen freely for 30.
        run(&mut world, 38);
        assert!(world.body(id)?.position().y < 0.5 - 0.5 * G * 0.5 * 0.5 + 0.05);
    }
    Ok(())
}

#[test]
fn a_gliding_box_keeps_its_height_on_a_long_slope() -> Result {
    let (mut world, tilt) = (earth(), stun2d::Rotation::new(-0.2));
    add(&mut world, Body::fixed().angle(-0.2).shape(Shape::rect(400.0, 1.0).friction(0.0)));
    let id = add(&mut world, unit_box(0.0, 0.0).at(tilt * Vec2::new(-150.0, 1.0)).angle(-0.2));
    for _ in 0..15 {
        run(&mut world, 60);
        assert_near!((tilt.inverse() * world.body(id)?.position()).y, 1.0, 0.002);
    }
    Ok(())
}

#[test]
fn a_gliding_load_stops_where_the_arc_of_its_belt_ends() -> Result {
    // The belt is the left half of the top. Past it, friction takes 1 m/s away in v²/2μg = 0.1 m.
    let mut world = earth();
    add(&mut world, Body::fixed().shape(Shape::rect(40.0, 1.0).friction(0.5).belt(Belt::arc(FRAC_PI_2, PI, 1.0))));
    let id = add(&mut world, Body::dynamic().at([-10.0, 0.51]).shape(Shape::rect(0.04, 0.02).friction(0.5)));
    run(&mut world, 800);
    assert_near!(world.body(id)?.position().x, 0.1, 0.04);
    Ok(())
}

#[test]
fn a_ball_that_is_dragged_at_the_floor_stays_on_it() -> Result {
    let mut world = earth();
    add(&mut world, Body::fixed().at([0.0, -0.1]).shape(Shape::rect(100.0, 0.2)));
    let ball = add(&mut world, Body::dynamic().at([0.0, 0.25]).shape(Shape::circle(0.25)));
    let hook = add(&mut world, Body::kinematic().at([0.0, 0.25]).velocity([0.0, -2.0]));
    let weld = world.add_joint(Joint::weld(hook, ball, [0.0, 0.25]))?;
    run(&mut world, 90);
    assert!(world.body(ball)?.position().y > 0.1);
    world.remove_joint(weld)?;
    run(&mut world, 60);
    assert_near!(world.body(ball)?.position(), [0.0, 0.25], 0.005);
    Ok(())
}

#[test]
fn a_belt_on_a_rolling_wheel_grips_when_its_face_comes_round() -> Result {
    let mut world = grounded();
    let wheel = Shape::circle(0.5).belt(Belt::face(Vec2::Y, 3.0));
    let id = add(&mut world, Body::dynamic().at([0.0, 0.5]).velocity([2.0, 0.0]).angular_velocity(-4.0).shape(wheel));
    // The face reaches the ground after three eighths of a turn, in 0.59 s, and then slides at μg.
    run(&mut world, 34);
    assert_near!(world.body(id)?.velocity().x, 2.0, 0.01);
    run(&mut world, 8);
    assert_near!(world.body(id)?.velocity().x, 2.0 + 0.6 * G * (0.7 - 0.59), 0.15);
    Ok(())
}
