//! Bodies follow their components and transforms, and the other way round.

use crate::common::*;
use bevy_ecs::entity_disabling::Disabled;

#[test]
fn a_body_falls_half_g_t_squared_and_keeps_its_depth_and_scale() {
    let mut game = Game::new();
    let start = Transform::from_xyz(1.0, 20.0, 7.0).with_scale(Vec3::splat(2.0));
    let ball = game.spawn((RigidBody::Dynamic, Collider::circle(0.5), start, InterpolationDisabled));
    game.steps(RATE);
    near_point(game.drawn(ball), [1.0, 20.0 - 0.5 * G], 0.03);
    near_point(game.velocity(ball), [0.0, -G], 1e-3);
    assert_eq!((game.get::<Transform>(ball).translation.z, game.get::<Transform>(ball).scale), (7.0, start.scale));
}

#[test]
fn pixels_per_meter_scales_gravity_and_converts_nothing() {
    let mut game = Game::with(PhysicsPlugin::default().with_pixels_per_meter(100.0));
    game.spawn((Collider::rectangle(1000.0, 100.0), at(0.0, -50.0)));
    let ball = game.spawn((RigidBody::Dynamic, Collider::circle(20.0), at(0.0, 700.0)));
    game.steps(RATE);
    near(game.velocity(ball).y, -981.0, 0.1);
    game.steps(2 * RATE);
    near_point(game.drawn(ball), [0.0, 20.0], 0.5);
    assert!(game.has::<Sleeping>(ball));
}

#[test]
fn a_velocity_is_that_of_the_centre_of_mass_wherever_the_collider_is() {
    let mut game = Game::weightless();
    let collider = children![(Collider::circle(1.0), at(3.0, 0.0))];
    let body =
        game.spawn((RigidBody::Dynamic, LinearVelocity(Vec2::X), AngularVelocity(PI), InterpolationDisabled, collider));
    game.steps(RATE);
    near_point(game.velocity(body), [1.0, 0.0], 1e-5);
    near_point(game.drawn(body), [3.0 + 1.0 + 3.0, 0.0], 0.02);
    near_point(game.get::<Transform>(body).right().truncate(), [-1.0, 0.0], 0.01);
}

#[test]
fn damping_and_gravity_scale_act_until_they_are_removed() {
    let mut game = Game::new();
    let motion = (LinearVelocity(vec2(4.0, 0.0)), AngularVelocity(2.0));
    let body = game.spawn((block(0.0, 0.0), motion, LinearDamping(1.0), AngularDamping(2.0), GravityScale(0.0)));
    game.steps(RATE);
    let left = 4.0 * (-1.0f32).exp();
    near_point(game.velocity(body), [left, 0.0], 0.01);
    near(game.get::<AngularVelocity>(body).0, 2.0 * (-2.0f32).exp(), 0.01);
    game.entity(body).remove::<(LinearDamping, GravityScale)>();
    game.steps(RATE);
    near_point(game.velocity(body), [left, -G], 0.01);
}

#[test]
fn a_force_acts_in_every_step_and_an_impulse_once() {
    let mut game = Game::weightless();
    let heavy = (Mass(4.0), AngularInertia(2.0));
    let pushed = game.spawn((block(0.0, 0.0), heavy, ExternalForce { force: vec2(8.0, 0.0), torque: 1.0 }));
    let kick = ExternalImpulse { impulse: vec2(0.0, 2.0), angular_impulse: 3.0 };
    let kicked = game.spawn((block(0.0, 9.0), heavy, kick));
    let locked = game.spawn((block(9.0, 9.0), LockedRotation, kick));
    game.steps(RATE);
    near_point(game.velocity(pushed), [2.0, 0.0], 1e-3);
    near_point(game.velocity(kicked), [0.0, 0.5], 1e-5);
    for (body, spin) in [(pushed, 0.5), (kicked, 1.5), (locked, 0.0)] {
        near(game.get::<AngularVelocity>(body).0, spin, 1e-3);
    }
    assert_eq!(game.get::<ExternalImpulse>(kicked), &ExternalImpulse::default());
}

#[test]
fn flags_reach_the_engine_and_leave_it() {
    let mut game = Game::new();
    let flags = (LockedRotation, SleepingDisabled, Cuttable(false), CenterOfMass(Vec2::X));
    let body = game.spawn((block(0.0, 0.0), flags));
    let read = |game: &Game| {
        let body = game.body(body);
        (body.is_rotation_locked(), body.can_sleep(), body.is_cuttable(), body.local_center().x)
    };
    game.steps(1);
    assert_eq!(read(&game), (true, false, false, 1.0));
    game.entity(body).remove::<(LockedRotation, SleepingDisabled, Cuttable, CenterOfMass)>();
    game.steps(1);
    assert_eq!(read(&game), (false, true, true, 0.0));
}

#[test]
fn edits_in_the_engine_reach_the_components() {
    let mut game = Game::weightless();
    let (body, wall) =
        (game.spawn(block(0.0, 0.0)), game.spawn((RigidBody::Static, Collider::circle(1.0), at(9.0, 9.0))));
    game.steps(1);
    game.physics_mut().body_mut(body).unwrap().apply_impulse_at([0.0, 1.0], [0.5, 0.0]).unwrap();
    game.physics_mut().body_mut(wall).unwrap().set_position([5.0, 6.0]).unwrap();
    game.steps(2);
    near_point(game.velocity(body), [0.0, 1.0], 1e-5);
    near(game.get::<AngularVelocity>(body).0, 0.5 * 6.0, 1e-4);
    assert_eq!(game.drawn(wall), vec2(5.0, 6.0));
}

#[test]
fn a_resting_body_sleeps_untouched_until_the_game_moves_it() {
    let mut game = Game::new();
    game.spawn(floor());
    let body = game.spawn((RigidBody::Dynamic, Collider::rectangle(1.0, 1.0), turned(at(0.0, 1.0), 0.3)));
    game.steps(4 * RATE);
    let changed = |game: &mut Game| game.entity(body).get_ref::<Transform>().unwrap().last_changed();
    let before = changed(&mut game);
    (0..20).for_each(|_| game.frame(37));
    assert_eq!(changed(&mut game), before);

    game.get_mut::<Transform>(body).translation.z = 3.0;
    game.get_mut::<LinearVelocity>(body).set_changed();
    game.steps(1);
    assert!(game.has::<Sleeping>(body));

    game.get_mut::<Transform>(body).translation.y = 5.0;
    game.steps(1);
    assert!(!game.has::<Sleeping>(body));
    near(game.body(body).position().y, 5.0, 0.01);
}

#[test]
fn the_game_can_put_a_body_to_sleep_and_wake_it() {
    let mut game = Game::new();
    let body = game.spawn((block(0.0, 5.0), Sleeping));
    game.steps(10);
    assert_eq!(game.drawn(body), vec2(0.0, 5.0));
    game.entity(body).remove::<Sleeping>();
    game.steps(10);
    near(game.velocity(body).y, -G * 10.0 * DT, 1e-4);
    game.entity(body).insert(Sleeping);
    game.steps(1);
    assert_eq!(game.velocity(body), Vec2::ZERO);
}

#[test]
fn a_whole_stack_sleeps_and_wakes_with_any_body_of_it() {
    let mut game = Game::new();
    game.spawn(floor());
    let stack = [0.5, 1.5, 2.5].map(|y| game.spawn(block(0.0, y)));
    let sleeping = |game: &Game| stack.map(|body| game.has::<Sleeping>(body));
    game.steps(3 * RATE);
    assert_eq!(sleeping(&game), [true; 3]);
    for paused in [false, true] {
        game.physics_mut().set_paused(paused);
        for awake in [true, false] {
            game.physics_mut().body_mut(stack[0]).unwrap().set_awake(awake);
            game.steps(1);
            assert_eq!(sleeping(&game), [!awake; 3], "paused: {paused}");
        }
    }
    game.entity(stack[2]).insert(RigidBodyDisabled);
    game.steps(1);
    assert!(!game.has::<Sleeping>(stack[2]));
}

#[test]
fn sleeping_and_disabled_bodies_follow_a_shift_of_the_origin() {
    let mut game = Game::weightless();
    let bodies = [game.spawn((block(0.0, 0.0), Sleeping)), game.spawn((block(0.0, 0.0), RigidBodyDisabled))];
    game.steps(3);
    game.physics_mut().engine_mut().shift_origin([4.0, 0.0]).unwrap();
    game.steps(1);
    assert_eq!(bodies.map(|body| game.drawn(body)), [vec2(-4.0, 0.0); 2]);
}

#[test]
fn a_body_changes_its_type() {
    let mut game = Game::new();
    let body = game.spawn(block(0.0, 0.0));
    game.steps(10);
    game.entity(body).insert(RigidBody::Static);
    game.steps(10);
    assert_eq!(game.velocity(body), Vec2::ZERO);
    near(game.drawn(body).y, -0.5 * G * 0.2 * 0.2, 0.01);
    game.entity(body).insert((RigidBody::Kinematic, LinearVelocity(Vec2::X), InterpolationDisabled));
    game.steps(RATE);
    near_point(game.drawn(body), [1.0, -0.2], 0.01);
}

#[test]
fn a_disabled_body_comes_back_as_it_was() {
    let mut game = Game::weightless();
    let by_us = game.spawn((block(0.0, 0.0), LinearVelocity(Vec2::X), InterpolationDisabled));
    let by_bevy = game.spawn((block(0.0, 5.0), LinearVelocity(Vec2::X), InterpolationDisabled, Mass(3.0)));
    game.steps(RATE);
    game.entity(by_us).insert(RigidBodyDisabled);
    game.entity(by_bevy).insert(Disabled);
    game.steps(RATE);
    assert_eq!(game.counts(), [1, 1, 0]);
    game.entity(by_us).remove::<RigidBodyDisabled>();
    game.entity(by_bevy).remove::<Disabled>();
    game.steps(RATE);
    near_point(game.drawn(by_us), [2.0, 0.0], 1e-4);
    near_point(game.drawn(by_bevy), [2.0, 5.0], 1e-4);
    assert_eq!(game.body(by_bevy).mass(), 3.0);
}

#[test]
fn an_animated_platform_carries_its_load() {
    let mut game = Game::new();
    let platform = game.spawn((RigidBody::Animated, floor()));
    let load = game.spawn(block(0.0, 0.5));
    let slide = move |mut transforms: Query<&mut Transform>| transforms.get_mut(platform).unwrap().translation.x += DT;
    game.app.add_systems(FixedUpdate, slide);
    game.steps(2 * RATE);
    near_point(game.velocity(platform), [1.0, 0.0], 1e-3);
    // It slips by v² / 2μg before it keeps up.
    near(game.body(load).position().x, 2.0 - 1.0 / (2.0 * 0.6 * G), 0.02);
    game.frame(50);
    near(game.drawn(platform).x, 2.0 - 0.5 * DT, 1e-4);
}

#[test]
fn a_platform_animated_in_each_frame_is_left_where_the_game_puts_it() {
    let mut game = Game::new();
    let platform = game.spawn((RigidBody::Animated, floor()));
    for _ in 0..30 {
        game.get_mut::<Transform>(platform).translation.x += 0.25;
        game.frame(70);
    }
    assert_eq!(game.drawn(platform).x, 7.5);
    assert_eq!(game.body(platform).position().x, 7.5);
}

#[test]
fn a_body_under_a_parent_moves_in_the_world_and_goes_along_when_the_parent_is_moved() {
    let mut game = Game::new();
    let level = game.spawn(turned(at(10.0, 0.0), FRAC_PI_2).with_scale(Vec3::splat(2.0)));
    let body = game.spawn((block(3.0, 0.0), InterpolationDisabled, ChildOf(level)));
    let wall = game.spawn((Collider::circle(1.0), at(0.0, 4.0), ChildOf(level)));
    game.steps(RATE);
    near_point(game.drawn(body), [10.0, 6.0 - 0.5 * G], 0.03);
    near(game.body(body).mass(), 4.0, 1e-4);

    game.get_mut::<Transform>(level).translation.x = 30.0;
    game.steps(1);
    near(game.body(body).position().x, 30.0, 1e-4);
    near_point(game.body(wall).position(), [30.0 - 8.0, 0.0], 1e-4);
}

#[test]
fn a_dynamic_body_under_a_moving_one_stays_where_it_is() {
    let mut game = Game::weightless();
    let parent = game.spawn((block(0.0, 0.0), LinearVelocity(Vec2::X), AngularVelocity(1.0)));
    let child = game.spawn((block(0.0, 5.0), ChildOf(parent)));
    for _ in 0..150 {
        game.frame(70);
        near_point(game.drawn(child), [0.0, 5.0], 1e-4);
    }
    assert_eq!(Vec2::from(game.body(child).position()), vec2(0.0, 5.0));
    assert!(game.has::<Sleeping>(child));
    near(game.body(parent).mass(), 1.0, 1e-6);
}

#[test]
fn an_animated_body_under_a_moving_one_follows_a_step_behind() {
    let mut game = Game::weightless();
    let parent = game.spawn((block(0.0, 0.0), LinearVelocity(Vec2::X)));
    let child = game.spawn((RigidBody::Animated, Collider::circle(0.5), at(0.0, 5.0), ChildOf(parent)));
    (0..2 * RATE).for_each(|_| game.frame(50));
    near_point(game.body(child).position(), [1.0 - DT, 5.0], 1e-4);
    near_point(game.velocity(child), [1.0, 0.0], 1e-3);
    assert_eq!(game.get::<Transform>(child), &at(0.0, 5.0));
}

#[test]
fn despawning_and_removing_clean_up_even_between_steps() {
    let mut game = Game::new();
    let whole = game
        .spawn((block(0.0, 0.0), children![Collider::circle(1.0), (at(0.0, 0.0), children![Collider::circle(2.0)])]));
    let (unbodied, unshaped) = (game.spawn(block(10.0, 0.0)), game.spawn(block(20.0, 0.0)));
    game.steps(1);
    assert_eq!(game.counts(), [3, 5, 0]);
    game.entity(whole).despawn();
    game.entity(unbodied).remove::<RigidBody>();
    game.entity(unshaped).remove::<Collider>();
    (0..12).for_each(|_| game.frame(10));
    assert_eq!(game.counts(), [2, 1, 0]);
    assert_eq!(game.body(unbodied).body_type(), stun2d::BodyType::Static);
    game.entity(unbodied).remove::<Collider>();
    game.entity(unshaped).remove::<RigidBody>();
    game.steps(1);
    assert_eq!(game.counts(), [0, 0, 0]);
}

#[test]
fn a_character_walks_and_jumps_and_does_so_again_after_a_spell_as_a_dynamic_body() {
    let mut game = Game::new();
    game.spawn(floor());
    let hero = game.spawn((
        CharacterController::default(),
        Collider::rectangle(1.0, 1.0),
        at(0.0, 0.5),
        InterpolationDisabled,
    ));
    game.steps(10);
    game.physics_mut().character_mut(hero).unwrap().walk(3.0).unwrap();
    game.steps(RATE);
    near_point(game.drawn(hero), [3.0, 0.5], 0.02);
    for kind in [RigidBody::Dynamic, RigidBody::Kinematic] {
        game.entity(hero).insert(kind);
        game.steps(RATE);
    }
    game.physics_mut().character_mut(hero).unwrap().jump(5.0).unwrap();
    game.steps(RATE / 2);
    near(game.drawn(hero).y, 0.5 + 5.0 * 5.0 / (2.0 * G), 0.06);
}
