//! Characters among dynamic bodies.

use crate::common::*;
use stun2d::{Body, BodyId, Character, Event, Joint, Motor, Shape, Spring, Vec2, World};

const MASS: f32 = 70.0;

fn hero(world: &mut World, x: f32, y: f32, push_force: f32) -> BodyId {
    let body = Body::kinematic().at([x, y]).mass(MASS).shape(Shape::capsule([0.0, 0.3], [0.0, 1.5], 0.3));
    add(world, body.character(Character::new().push_force(push_force)))
}

fn at(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().position()
}

#[test]
fn it_pushes_a_light_crate_at_its_own_speed_and_does_not_throw_it() {
    let mut world = grounded();
    let (cargo, hero) = (add(&mut world, unit_box(1.0, 0.5).mass(5.0)), hero(&mut world, 0.0, 0.0, 500.0));
    run(&mut world, 60);
    world.character_mut(hero).unwrap().walk(2.0).unwrap();
    run(&mut world, 20);
    for _ in 0..100 {
        run(&mut world, 1);
        assert_near!(world.body(cargo).unwrap().velocity(), [2.0, 0.0], 0.05);
        assert_near!(at(&world, cargo).x - at(&world, hero).x, 0.805, 0.01);
    }
}

#[test]
fn a_heavy_crate_feels_just_the_push_force() {
    // Friction holds each kilogram back with 6 N.
    for (mass, acceleration) in [(75.0, 500.0 / 75.0 - 6.0), (90.0, 0.0)] {
        let mut world = grounded();
        let cargo = add(&mut world, Body::dynamic().at([1.305, 0.5]).mass(mass).shape(Shape::rect(2.0, 1.0)));
        let hero = hero(&mut world, 0.0, 0.0, 500.0);
        run(&mut world, 60);
        world.character_mut(hero).unwrap().walk(3.0).unwrap();
        run(&mut world, 120);
        assert_near!(world.body(cargo).unwrap().velocity().x, acceleration * 2.0, 0.05);
        assert_near!(at(&world, hero).x, acceleration * 2.0, 0.05);
    }
}

#[test]
fn it_pushes_a_heavy_crate_through_a_light_one_but_neither_through_a_wall() {
    let mut world = grounded();
    add(&mut world, Body::fixed().at([6.5, 2.0]).shape(Shape::rect(1.0, 4.0)));
    let light = add(&mut world, unit_box(1.0, 0.5).mass(2.0));
    add(&mut world, unit_box(2.0, 0.5).mass(30.0));
    let hero = hero(&mut world, 0.0, 0.0, 300.0);
    world.character_mut(hero).unwrap().walk(2.0).unwrap();
    run(&mut world, 360);
    assert_near!(at(&world, light), [4.5, 0.5], 0.02);
    assert_near!(at(&world, hero).x, 3.7, 0.03);
}

#[test]
fn its_weight_sinks_a_sprung_deck_and_then_both_sleep() {
    for deck_mass in [10.0, 70.0, 500.0] {
        let mut world = earth();
        let deck = Body::dynamic().at([0.0, -0.1]).mass(deck_mass).gravity_scale(0.0).shape(Shape::rect(3.0, 0.2));
        let deck = add(&mut world, deck);
        world.add_joint(Joint::prismatic(None, deck, [0.0, -0.1], Vec2::Y).spring(Spring::new(2.0, 1.0))).unwrap();
        let hero = hero(&mut world, 0.0, 0.3, 0.0);
        run(&mut world, 480);
        let sag = MASS * G / (deck_mass * (2.0 * std::f32::consts::TAU).powi(2));
        assert_near!(at(&world, hero).y, 0.005 - sag, 0.03 * sag + 1e-3);
        assert!(!world.body(deck).unwrap().is_awake() && !world.body(hero).unwrap().is_awake());
    }
}

#[test]
fn on_a_falling_plank_it_falls_no_faster() {
    let mut world = earth();
    let plank = add(&mut world, Body::dynamic().at([0.0, -0.105]).shape(Shape::rect(3.0, 0.2)));
    let hero = hero(&mut world, 0.0, 0.0, 0.0);
    run(&mut world, 60);
    assert_near!(world.body(plank).unwrap().velocity(), [0.0, -G], 0.2);
    assert_near!(at(&world, hero), [0.0, -0.5 * G], 0.1);
}

#[test]
fn a_motor_lifts_it() {
    let mut world = earth();
    let deck = add(&mut world, Body::dynamic().at([0.0, -0.1]).mass(20.0).shape(Shape::rect(3.0, 0.2)));
    world.add_joint(Joint::prismatic(None, deck, [0.0, -0.1], Vec2::Y).motor(Motor::new(2.0, 3000.0))).unwrap();
    let hero = hero(&mut world, 0.0, 0.0, 0.0);
    run(&mut world, 120);
    assert_near!(at(&world, hero), [0.0, 4.0], 0.25);
    assert_near!(at(&world, hero).y - at(&world, deck).y, 0.105, 1e-3);
}

#[test]
fn it_crosses_a_rope_bridge() {
    let mut world = earth();
    for x in [-2.0, 8.0] {
        add(&mut world, Body::fixed().at([x, -0.45]).shape(Shape::rect(4.0, 1.0)));
    }
    let mut last = None;
    for i in 0..12 {
        let plank = Body::dynamic().at([0.25 + 0.5 * i as f32, 0.0]).mass(8.0).shape(Shape::rect(0.48, 0.1));
        let plank = add(&mut world, plank);
        world.add_joint(Joint::revolute(last.replace(plank), plank, [0.5 * i as f32, 0.0])).unwrap();
    }
    world.add_joint(Joint::revolute(None, last.unwrap(), [6.0, 0.0])).unwrap();
    let hero = hero(&mut world, -1.0, 0.05, 500.0);
    world.character_mut(hero).unwrap().walk(2.0).unwrap();
    for _ in 0..240 {
        run(&mut world, 1);
        assert!(world.character(hero).unwrap().is_grounded(), "{}", at(&world, hero));
    }
    assert_near!(at(&world, hero).x, 7.0, 0.1);
    assert_near!(at(&world, hero).y, 0.055, 1e-3);
}

#[test]
fn it_carries_a_crate_on_its_head_and_beside_it_on_a_platform() {
    let mut world = earth();
    let deck = add(&mut world, Body::kinematic().at([0.0, -0.5]).shape(Shape::rect(20.0, 1.0)));
    let figure = Shape::rect(0.6, 1.8).offset([0.0, 0.9]);
    let hero = add(&mut world, Body::kinematic().shape(figure).character(Character::new()));
    let [hat, behind] =
        [[0.0, 1.91], [-0.405, 0.1]].map(|at| add(&mut world, Body::dynamic().at(at).shape(Shape::rect(0.2, 0.2))));
    run(&mut world, 90);
    world.body_mut(deck).unwrap().set_velocity([0.5, 0.0]).unwrap();
    run(&mut world, 120);
    for cargo in [hero, hat, behind] {
        assert_near!(world.body(cargo).unwrap().velocity(), [0.5, 0.0], 0.01);
    }
    assert_near!(at(&world, hat) - at(&world, hero), [0.0, 1.9], 0.05);
}

#[test]
fn its_reports_and_its_last_velocity_tell_how_hard_it_meets_a_crate() {
    for place in 0..10 {
        let shift = 0.023 * place as f32;
        for (start, pace, expected) in [([-3.0 - shift, 0.005], 8.0, 8.0), ([0.0, 6.0 + shift], 0.0, 10.0)] {
            let mut world = grounded();
            let (cargo, hero) = (add(&mut world, unit_box(0.0, 0.5)), hero(&mut world, start[0], start[1], 500.0));
            world.character_mut(hero).unwrap().walk(pace).unwrap();
            let speed = (0..90).find_map(|_| {
                let before = world.body(hero).unwrap().velocity();
                run(&mut world, 1);
                let character = world.character(hero).unwrap();
                let mut surfaces = [character.ground(), character.wall()].into_iter().flatten();
                surfaces.find(|surface| surface.collider.body.id == cargo).map(|surface| -before.dot(surface.normal))
            });
            assert_near!(speed.unwrap(), expected, 0.3);
        }
    }
}

#[test]
fn it_does_not_ram_the_crate_that_it_falls_with_into_the_floor() {
    let hardest_blow = |height: f32, rider: Body| {
        let mut world = grounded();
        let cargo = Body::dynamic().at([0.0, height + 0.5]).mass(MASS).shape(Shape::rect(1.0, 1.0).events(true));
        let cargo = add(&mut world, cargo);
        let figure = Shape::capsule([0.0, 0.3], [0.0, 1.5], 0.3);
        let rider = add(&mut world, rider.at([0.0, height + 1.005]).mass(MASS).shape(figure));
        let impulse = |event: &Event| if let Event::Hit { impulse, .. } = event { *impulse } else { 0.0 };
        let hardest = run(&mut world, 120).iter().map(impulse).fold(0.0, f32::max);
        (hardest, at(&world, rider).y - at(&world, cargo).y)
    };
    for height in [1.0, 2.0, 3.0, 5.0] {
        let (hardest, ride_height) = hardest_blow(height, Body::kinematic().character(Character::new()));
        // The floor stops both and carries them for a step, or else does what it does for any other rider.
        let momentum = MASS * (2.0 * G * height).sqrt();
        let most = (2.0 * (momentum + MASS * G * DT)).max(1.02 * hardest_blow(height, Body::dynamic()).0);
        assert!((0.8 * momentum..most).contains(&hardest), "{hardest} N·s from {height} m");
        assert_near!(ride_height, 0.505, 0.005);
    }
}

#[test]
fn a_crate_that_is_thrown_upward_shares_its_momentum_with_its_rider() {
    let mut world = grounded();
    let (cargo, hero) = (add(&mut world, unit_box(0.0, 0.5).mass(MASS)), hero(&mut world, 0.0, 1.005, 500.0));
    run(&mut world, 20);
    world.body_mut(cargo).unwrap().set_velocity([0.0, 12.0]).unwrap();
    run(&mut world, 12);
    for body in [cargo, hero] {
        assert_near!(world.body(body).unwrap().velocity(), [0.0, 6.0 - 0.2 * G], 0.2);
    }
}
