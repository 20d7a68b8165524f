//! Joints between entities.

use crate::common::*;
use bevy_ecs::entity_disabling::Disabled;

fn spin(game: &Game, body: Entity) -> f32 {
    game.get::<AngularVelocity>(body).0
}

#[test]
fn a_pendulum_has_its_period_though_its_joint_came_first() {
    let mut game = Game::new();
    let (hook, bob) = (game.spawn(()), game.spawn(()));
    game.spawn(Joint::revolute(hook, bob).with_anchor(vec2(0.0, 2.5)));
    game.steps(3);
    game.entity(hook).insert((RigidBody::Static, at(0.0, 2.5)));
    game.steps(3);
    game.entity(bob).insert((RigidBody::Dynamic, Collider::circle(0.05), LinearVelocity(vec2(0.4, 0.0))));
    // A quarter of 2π √(l / g), in which it swings out by v √(l / g).
    game.steps((0.25 * PI * RATE as f32).round() as u32);
    near(game.velocity(bob).x, 0.0, 0.01);
    near(game.body(bob).position().x, 0.2, 0.003);
}

#[test]
fn a_motor_can_be_changed_and_stops_at_a_limit() {
    let mut game = Game::weightless();
    let door = game.spawn(block(3.0, 3.0));
    let hinge = game.spawn(Joint::revolute(None, door).with_motor(Motor::new(1.0, 100.0)));
    game.steps(RATE);
    near(spin(&game, door), 1.0, 1e-3);
    let mut joint = game.get_mut::<Joint>(hinge);
    (joint.motor, joint.limit) = (Some(Motor::new(-2.0, 100.0)), Some([-0.5, 2.0]));
    game.steps(2 * RATE);
    near(game.body(door).angle(), -0.5, 0.01);
    near(game.physics().joint(hinge).unwrap().angle(), -0.5, 0.01);
    near_point(game.drawn(door), [3.0, 3.0], 1e-3);
}

#[test]
fn each_kind_holds_a_body_where_it_should() {
    let sag = G / (2.0 * PI * 2.0f32).powi(2);
    let kinds: [(fn(Entity, Entity) -> Joint, [f32; 2]); 10] = [
        (|a, b| Joint::elastic(a, b).with_spring(Spring::new(2.0, 1.0)), [0.0, -2.0 - sag]),
        (|a, b| Joint::weld(a, b), [0.0, -2.0]),
        (|a, b| Joint::distance(a, b).with_length(1.5), [0.0, -1.5]),
        (|a, b| Joint::rope(a, b).with_length(3.0), [0.0, -3.0]),
        (|a, b| Joint::revolute(a, b).with_local_anchors(vec2(0.0, -1.0), vec2(0.0, 1.5)), [0.0, -2.5]),
        (|a, b| Joint::prismatic(a, b, vec2(0.6, -0.8)).with_limit(0.0, 1.0), [0.6, -2.8]),
        (|a, b| Joint::wheel(a, b, Vec2::Y).with_spring(Spring::new(2.0, 1.0)), [0.0, -2.0 - sag]),
        (|a, b| Joint::friction(a, b, 2.0 * G, 1.0), [0.0, -2.0]),
        (|a, b| Joint::motor_to(a, b, vec2(1.0, -3.0), 0.5), [1.0, -3.0]),
        (|_, b| Joint::target(b, vec2(2.0, 1.0)).with_spring(Spring::new(2.0, 1.0)), [2.0, 1.0 - sag]),
    ];
    let mut game = Game::new();
    let hook = game.spawn(RigidBody::Static);
    let bodies = kinds.map(|(joint, expected)| {
        let body = game.spawn((block(0.0, -2.0), CollisionLayers::new(1, 0)));
        game.spawn(joint(hook, body));
        (body, expected)
    });
    game.steps(2 * RATE);
    bodies.into_iter().for_each(|(body, expected)| near_point(game.drawn(body), expected, 0.02));
}

#[test]
fn a_pulley_makes_an_atwood_machine() {
    let mut game = Game::new();
    let (light, heavy) = (game.spawn(block(-2.0, 0.0)), game.spawn((block(2.0, 0.0), Mass(3.0))));
    game.spawn(Joint::pulley(light, heavy, [vec2(-2.0, 10.0), vec2(2.0, 10.0)]));
    game.steps(RATE);
    near(game.velocity(light).y, G * (3.0 - 1.0) / (3.0 + 1.0), 0.05);
}

#[test]
fn a_target_can_be_moved() {
    let mut game = Game::weightless();
    let body = game.spawn(block(0.0, 0.0));
    let mouse = game.spawn(Joint::target(body, Vec2::ZERO));
    game.steps(RATE);
    game.get_mut::<Joint>(mouse).target = vec2(3.0, 4.0);
    game.steps(RATE);
    near_point(game.drawn(body), [3.0, 4.0], 0.01);
}

#[test]
fn a_gear_waits_for_its_joints_outlasts_their_remaking_and_goes_with_them() {
    let mut game = Game::weightless();
    let wheels = [game.spawn(block(0.0, 0.0)), game.spawn(block(5.0, 0.0))];
    let axles = [game.spawn(()), game.spawn(())];
    let gear = game.spawn(Joint::gear(axles[0], axles[1], 2.0));
    let driven = |speed| Joint::revolute(None, wheels[0]).with_motor(Motor::new(speed, 100.0));
    game.entity(axles[0]).insert(driven(2.0));
    game.entity(axles[1]).insert(Joint::revolute(None, wheels[1]));
    game.steps(RATE);
    near(spin(&game, wheels[1]), -1.0, 0.01);

    game.entity(axles[0]).insert(driven(4.0).with_reference_angle(0.0));
    game.steps(RATE);
    near(spin(&game, wheels[1]), -2.0, 0.01);

    game.entity(wheels[0]).despawn();
    game.steps(2);
    assert_eq!([axles[0], axles[1], gear].map(|joint| game.exists(joint)), [false, true, false]);
}

#[test]
fn a_joint_breaks_under_more_than_its_force() {
    let mut game = Game::new();
    game.listen::<JointBroken>();
    let [held, dropped] = [0.0, 5.0].map(|x| game.spawn(block(x, 0.0)));
    let strong = game.spawn(Joint::weld(None, held).with_break_force(1.5 * G));
    let weak = game.spawn(Joint::weld(None, dropped).with_break_force(0.5 * G));
    game.steps(RATE);
    assert_eq!(game.heard::<JointBroken>().iter().map(|broken| broken.joint).collect::<Vec<_>>(), [weak]);
    assert_eq!([strong, weak].map(|joint| game.exists(joint)), [true, false]);
    assert_eq!([held, dropped].map(|body| game.drawn(body).y < -1.0), [false, true]);
}

#[test]
fn joints_go_with_a_despawned_body_but_spare_the_bodies_that_they_are_on() {
    let mut game = Game::new();
    let [hook, first, second] = [0.0, 2.0, 4.0].map(|x| game.spawn(block(x, 0.0)));
    let alone = game.spawn(Joint::rope(hook, first));
    game.entity(second).insert(Joint::rope(hook, second));
    let unfinished = game.spawn(());
    let waiting = game.spawn(Joint::rope(hook, unfinished));
    game.steps(1);
    assert_eq!(game.counts(), [3, 3, 2]);
    game.entity(hook).despawn();
    game.steps(1);
    assert_eq!(game.counts(), [2, 2, 0]);
    assert!(!game.exists(alone) && !game.exists(waiting) && !game.has::<Joint>(second));
}

#[test]
fn a_joint_leaves_with_its_component_and_returns_with_its_body() {
    let mut game = Game::new();
    let body = game.spawn(RigidBody::Dynamic);
    let joint = game.spawn(Joint::weld(None, body));
    game.steps(1);
    game.entity(body).remove::<RigidBody>();
    game.steps(1);
    assert_eq!(game.counts(), [0, 0, 0]);
    game.entity(body).insert(RigidBody::Dynamic);
    game.steps(1);
    assert_eq!(game.counts(), [1, 0, 1]);
    game.entity(joint).remove::<Joint>();
    game.steps(1);
    assert_eq!(game.counts(), [1, 0, 0]);
}

#[test]
fn a_refused_joint_goes_with_its_body() {
    let mut game = Game::new();
    let body = game.spawn(block(0.0, 0.0));
    let joint = game.spawn(Joint::weld(body, body));
    game.steps(2);
    expect_error(&["Joint", "same body"]);
    game.entity(body).despawn();
    game.steps(1);
    assert!(!game.exists(joint));
}

#[test]
fn a_joint_comes_back_from_being_disabled_as_it_was_made() {
    for disable_joints in [false, true] {
        let mut game = Game::weightless();
        let drift = LinearVelocity(vec2(5.0, 0.0));
        let [cart, wheel, load] = [0.0, 2.0, 6.0].map(|x| game.spawn((block(x, 0.0), drift)));
        game.entity(wheel).insert(AngularVelocity(1.0));
        game.entity(load).insert(LinearVelocity(vec2(4.0, 0.0)));
        let axle = game.spawn(Joint::revolute(cart, wheel).with_anchor(vec2(2.0, 0.0)));
        let rope = game.spawn(Joint::rope(cart, load));
        game.steps(RATE);
        let disabled = if disable_joints { [axle, rope] } else { [wheel, load] };
        disabled.iter().for_each(|&entity| _ = game.entity(entity).insert(Disabled));
        game.steps(1);
        assert_eq!(game.counts()[2], 0);
        disabled.iter().for_each(|&entity| _ = game.entity(entity).remove::<Disabled>());
        game.steps(1);
        let [axle, rope] = [axle, rope].map(|joint| game.physics().joint(joint).unwrap());
        near_point(axle.local_anchors()[0], [2.0, 0.0], 1e-5);
        near(axle.angle(), 1.0, 0.1);
        near(rope.length().unwrap(), 6.0, 1e-5);
    }
}

#[test]
fn a_target_drags_a_local_anchor() {
    let mut game = Game::weightless();
    let body = game.spawn((block(0.0, 0.0), LockedRotation));
    game.spawn(Joint::target(body, vec2(3.0, 4.0)).with_local_anchors(Vec2::ZERO, vec2(0.5, 0.0)));
    game.steps(2 * RATE);
    near_point(game.drawn(body), [2.5, 4.0], 0.01);
}

#[test]
fn a_joint_holds_only_while_it_is_enabled() {
    let mut game = Game::new();
    let load = game.spawn(block(0.0, -2.0));
    let rope = game.spawn(Joint::rope(None, load).with_length(4.0).with_enabled(false));
    game.steps(RATE / 2);
    game.get_mut::<Joint>(rope).enabled = true;
    game.steps(RATE);
    near_point(game.drawn(load), [0.0, -4.0], 0.01);
    game.get_mut::<Joint>(rope).enabled = false;
    game.steps(RATE);
    near(game.velocity(load).y, -G, 0.01);
}

#[test]
fn a_winch_reels_in_and_keeps_its_length_through_a_spell_away() {
    let mut game = Game::new();
    let load = game.spawn(block(0.0, -5.0));
    let winch = game.spawn(Joint::rope(None, load).with_length(5.0).with_motor(Motor::new(-1.0, 100.0)));
    for (away, length) in [(load, 4.0), (winch, 3.0)] {
        game.steps(RATE - 1);
        near(game.velocity(load).y, 1.0, 0.02);
        game.entity(away).insert(Disabled);
        game.steps(1);
        game.entity(away).remove::<Disabled>();
        game.steps(1);
        near(game.physics().joint(winch).unwrap().length().unwrap(), length, 0.1);
    }
}

#[test]
fn a_bungee_stretches_by_the_weight_over_its_stiffness() {
    let mut game = Game::new();
    let load = game.spawn((block(0.0, -2.0), Mass(2.0)));
    game.spawn(Joint::rope(None, load).with_spring(Spring::stiffness(80.0, 1.0)));
    game.steps(3 * RATE);
    near(game.drawn(load).y, -2.0 - 2.0 * G / 80.0, 0.01);
}

#[test]
fn a_rope_wraps_around_a_ledge_until_it_is_told_not_to() {
    let mut game = Game::new();
    game.spawn((Collider::rectangle(1.0, 0.2), at(1.5, -1.1)));
    let load = game.spawn((RigidBody::Dynamic, Collider::circle(0.2), LinearDamping(2.0), at(6.0, 0.0)));
    let rope = game.spawn(Joint::rope(None, load).with_wrap(true));
    game.steps(8 * RATE);
    // It hangs from the corner at (2, −1), which is √5 from the hook.
    near_point(game.drawn(load), [2.0, -1.0 - (6.0 - 5f32.sqrt())], 0.05);
    game.get_mut::<Joint>(rope).wrap = false;
    game.steps(8 * RATE);
    near_point(game.drawn(load), [0.0, -6.0], 0.05);
}
