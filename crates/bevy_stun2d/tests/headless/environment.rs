//! Fields, air, bounds, settings and explosions.

use crate::common::*;
use bevy_math::Rect;

#[test]
fn a_field_is_in_its_entitys_frame_and_follows_the_body_that_carries_it() {
    let mut game = Game::weightless();
    let fan = game.spawn((ForceField::uniform(8.0, 2.0, Vec2::X), turned(at(10.0, 0.0), FRAC_PI_2)));
    let [inside, outside] = [game.spawn(block(10.0, 3.0)), game.spawn(block(13.0, 0.0))];
    game.steps(5);
    near_point(game.velocity(inside), [0.0, 5.0 * DT], 1e-5);
    assert_eq!(game.velocity(outside), Vec2::ZERO);
    game.entity(fan).despawn();

    let magnet = ForceField(Field::radial_within([0.0, 0.0], 1.0, 2.0, Falloff::None));
    let ship =
        game.spawn((RigidBody::Kinematic, LinearVelocity(Vec2::X / DT), Transform::from_scale(Vec3::splat(3.0))));
    let magnet = game.spawn((magnet, at(0.0, 1.0), ChildOf(ship)));
    game.steps(4);
    let fields: Vec<_> = game.physics().engine().fields().collect();
    let expected = Field::radial_within([3.0, 3.0], 3.0, 2.0, Falloff::None);
    assert_eq!(fields, [(game.physics().field(magnet).unwrap(), &expected)]);
}

#[test]
fn air_lifts_a_balloon_while_it_is_there() {
    let mut game = Game::new();
    let air = Atmosphere::default();
    game.app.insert_resource(air);
    let balloon = game.world().spawn_empty().insert_body(&air.balloon(0.5)).id();
    game.steps(5);
    let rising = game.velocity(balloon).y;
    assert!(rising > 0.1);
    game.world().remove_resource::<Atmosphere>();
    game.steps(5);
    near(game.velocity(balloon).y, rising - 5.0 * G * DT, 1e-4);
}

#[test]
fn bounds_and_settings_hold_while_they_are_there() {
    let mut game = Game::weightless();
    game.app.insert_resource(WorldBounds(Rect::new(-5.0, -5.0, 5.0, 5.0)));
    game.app.insert_resource(PhysicsSettings::from(stun2d::Settings::new().max_speed(2.0)));
    let [stray, fast] = [game.spawn(block(9.0, 0.0)), game.spawn((block(0.0, 0.0), LinearVelocity(9.0 * Vec2::X)))];
    game.steps(1);
    assert!(!game.exists(stray));
    near(game.velocity(fast).x, 2.0, 1e-4);

    game.world().resource_mut::<PhysicsSettings>().substeps = 0;
    game.steps(3);
    expect_error(&["PhysicsSettings", "substeps"]);
    game.world().remove_resource::<WorldBounds>();
    game.world().remove_resource::<PhysicsSettings>();
    let free = game.spawn((block(9.0, 0.0), LinearVelocity(9.0 * Vec2::X)));
    game.steps(1);
    near(game.velocity(free).x, 9.0, 1e-4);
}

#[test]
fn an_explosion_pushes_what_it_sees_and_says_so() {
    let mut game = Game::weightless();
    game.listen::<Blasted>();
    let seen = game.spawn((block(2.0, 0.0), Mass(2.0)));
    let masked = game.spawn((block(-2.0, 0.0), CollisionLayers::new(2, u64::MAX)));
    game.commands(|commands| commands.explode_masked(Explosion::new(Vec2::ZERO, 6.0, 10.0), 1));
    let velocity = game.velocity(seen);
    // A face of 1 m, a quarter of the way out.
    near_point(2.0 * velocity, [7.5, 0.0], 0.3);
    game.steps(1);
    assert_eq!(game.velocity(masked), Vec2::ZERO);
    let [blast] = game.heard::<Blasted>()[..] else { panic!("not one blast") };
    assert_eq!(blast.body, seen);
    near_point(blast.impulse, (2.0 * velocity).into(), 1e-5);
}
