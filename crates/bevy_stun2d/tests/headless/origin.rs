//! Shifts of the origin.

use crate::common::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_math::Rect;

const BY: Vec2 = vec2(64.0, -32.0);

/// Plays a level with one of everything, and gives where each entity is drawn and whether it sleeps.
fn play(shift: impl Fn(&mut Game)) -> Vec<(Vec2, bool)> {
    let mut game = Game::new();
    game.app.insert_resource(WorldBounds(Rect::new(-20.0, -20.0, 30.0, 20.0)));
    let level = game.spawn(at(1.0, 0.0));
    let pond = game.spawn((WaterRegion::rectangle(4.0, 4.0), at(-10.0, 5.0)));
    let fan = game.spawn((ForceField::uniform(2.0, 9.0, vec2(0.0, G)), at(14.0, 5.0), ChildOf(level)));
    let lift = game.spawn((RigidBody::Animated, Collider::rectangle(2.0, 0.2), at(5.0, 3.0)));
    let [bob, dragged, hung] = [8.0, 11.0, 20.0].map(|x| game.spawn(block(x, 5.0)));
    let entities = [
        level,
        pond,
        fan,
        lift,
        bob,
        dragged,
        hung,
        game.spawn((floor(), ChildOf(level))),
        game.spawn((block(0.0, 0.5), ChildOf(level), Sleeping)),
        game.spawn((block(-10.0, 7.0), ColliderDensity(0.5))),
        game.spawn(block(15.0, 5.0)),
        game.spawn(block(5.0, 3.6)),
    ];
    let hinge = game.spawn(Joint::revolute(None, bob).with_anchor(vec2(8.2, 7.0)));
    let drag = game.spawn(Joint::target(dragged, vec2(11.0, 6.0)));
    let cord = game.spawn(Cord::new(None, vec2(20.0, 7.0), hung, vec2(0.0, 0.5), 0.1).with_links(2));
    for step in 0..30 {
        match step {
            10 => shift(&mut game),
            // Each of these makes something anew from its component.
            15 => {
                game.get_mut::<WaterRegion>(pond).drag = 2.0;
                game.get_mut::<ForceField>(fan).mask = 1;
                game.get_mut::<Joint>(drag).target.x += 0.5;
                game.get_mut::<Cord>(cord).damping = 0.1;
                game.world().resource_mut::<WorldBounds>().max.x += 1.0;
                game.entity(hinge).insert(Disabled);
            }
            16 => _ = game.entity(hinge).remove::<Disabled>(),
            _ => {}
        }
        game.get_mut::<Transform>(lift).translation.y += 0.01;
        game.steps(1);
    }
    entities.map(|entity| (game.drawn(entity), game.has::<Sleeping>(entity))).into()
}

#[test]
fn a_shift_changes_nothing_but_the_positions() {
    let unshifted = play(|_| {});
    assert!(unshifted.iter().any(|&(_, is_asleep)| is_asleep));
    let by_command = play(|game| game.commands(|commands| commands.shift_origin(BY)));
    let in_the_engine = play(|game| game.physics_mut().engine_mut().shift_origin(BY).unwrap());
    for shifted in [by_command, in_the_engine] {
        for (&(found, is_asleep), &(expected, was_asleep)) in shifted.iter().zip(&unshifted) {
            near_point(found + BY, expected.into(), 2e-3);
            assert_eq!(is_asleep, was_asleep);
        }
    }
}

#[test]
fn a_disabled_body_follows_a_shift() {
    let mut game = Game::weightless();
    let parked = game.spawn(block(1.0, 2.0));
    let holder = game.spawn(at(1.0, 0.0));
    let held = game.spawn((Collider::circle(0.1), at(0.0, 5.0), ChildOf(holder)));
    game.steps(1);
    game.entity(parked).insert(Disabled);
    game.entity(held).insert(Disabled);
    game.steps(1);
    game.commands(|commands| commands.shift_origin(BY));
    game.steps(1);
    game.entity(parked).remove::<Disabled>();
    game.entity(held).remove::<Disabled>();
    game.frame(0);
    near_point(game.drawn(parked) + BY, [1.0, 2.0], 1e-5);
    near_point(game.drawn(held) + BY, [1.0, 5.0], 1e-5);
    game.steps(1);
    near_point(Vec2::from(game.physics().body(parked).unwrap().position()) + BY, [1.0, 2.0], 1e-5);
}

#[test]
fn a_shift_shows_in_a_frame_that_has_no_step() {
    let mut game = Game::weightless();
    let wall = game.spawn((Collider::circle(1.0), at(0.0, 5.0)));
    let mover = game.spawn((block(0.0, 0.0), LinearVelocity(Vec2::X / DT)));
    game.frame(120);
    game.physics_mut().engine_mut().shift_origin(BY).unwrap();
    game.frame(30);
    near_point(game.drawn(wall) + BY, [0.0, 5.0], 1e-5);
    near_point(game.drawn(mover) + BY, [0.5, 0.0], 1e-4);
    game.frame(100);
    near_point(game.drawn(mover) + BY, [1.5, 0.0], 1e-4);
}
