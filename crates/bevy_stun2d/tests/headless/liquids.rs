//! Liquids on entities.

use crate::common::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_math::Rect;

/// Sixteen particles around the origin.
fn drop_of_water() -> Liquid {
    Liquid::default().with_fill(Collider::rectangle(0.4, 0.4), Vec2::ZERO)
}

fn count(game: &Game, liquid: Entity) -> usize {
    game.physics().particles(liquid).count()
}

fn middle(game: &Game, liquid: Entity) -> Vec2 {
    game.physics().particles(liquid).sum::<Vec2>() / count(game, liquid) as f32
}

#[test]
fn a_liquid_starts_once_in_its_entitys_frame_and_is_drawn_between_steps() {
    let mut game = Game::weightless();
    let liquid = Liquid::default().with_fill(Collider::rectangle(0.2, 0.2), Vec2::X).with_velocity(Vec2::X);
    let liquid = game.spawn((liquid, turned(at(5.0, 0.0), FRAC_PI_2).with_scale(Vec3::splat(2.0))));
    game.frame(125);
    assert_eq!(count(&game, liquid), 16);
    near_point(middle(&game, liquid), [5.0, 2.0 + 0.25 * DT], 1e-3);
    let outlines = game.physics().liquid_outlines(liquid);
    let [outline] = &outlines[..] else { panic!("not one outline") };
    near_point(outline.centroid(), [5.0, 2.0 + 0.25 * DT], 4e-3);

    game.get_mut::<Liquid>(liquid).density = 2.0;
    game.entity(liquid).insert(at(-5.0, 0.0));
    game.steps(1);
    assert_eq!((count(&game, liquid), game.physics().liquid(liquid).unwrap().definition().density), (16, 2.0));
    near_point(middle(&game, liquid), [5.0, 2.0 + 1.25 * DT], 1e-3);
    game.entity(liquid).despawn();
    game.steps(1);
    assert_eq!(game.physics().engine().liquids().count(), 0);
}

#[test]
fn pouring_goes_around_colliders_and_draining_takes_what_is_in_the_shape() {
    let mut game = Game::weightless();
    let liquid = game.spawn(drop_of_water());
    game.spawn((Collider::rectangle(1.0, 1.0), at(0.5, 0.0)));
    game.commands(|commands| commands.pour(liquid, Collider::rectangle(0.2, 0.3), vec2(0.0, 9.0), Vec2::ZERO));
    assert_eq!(count(&game, liquid), 8 + 6);
    game.commands(|commands| commands.drain(liquid, Collider::rectangle(1.0, 1.0), vec2(0.0, 0.5)));
    assert_eq!(count(&game, liquid), 4 + 6);
    let dry = game.spawn(());
    game.commands(|commands| commands.drain(dry, Collider::circle(1.0), Vec2::ZERO));
    expect_error(&["not a liquid"]);
}

#[test]
fn emitters_and_drains_follow_a_body_and_stay_with_one_of_its_pieces() {
    let mut game = Game::weightless();
    game.listen::<Split>();
    let hose = Liquid::default().with_emitter(Emitter::new([1.0, 0.0], [5.0, 0.0], 0.1));
    let hose = hose.with_drain(Rect::new(2.0, -1.0, 3.0, 1.0));
    let cart = game.spawn((block(0.0, 0.0), LinearVelocity(Vec2::Y), hose));
    game.entity(cart).insert(turned(at(0.0, 0.0), FRAC_PI_2));
    game.steps(4);
    let placed = game.physics().liquid(cart).unwrap().definition();
    near_point(placed.emitters[0].position, [0.0, 1.0 + 3.0 * DT], 1e-4);
    near_point(placed.emitters[0].velocity, [0.0, 5.0], 1e-4);
    near_point(placed.drains[0].min, [-1.0, 2.0 + 3.0 * DT], 1e-4);
    let poured = count(&game, cart);
    assert!(poured >= 3);

    game.commands(|commands| commands.slice(vec2(0.0, -0.7), vec2(0.0, 0.7)));
    game.steps(1);
    let pieces = game.heard::<Split>().remove(0).pieces;
    let heirs: Vec<_> = pieces.into_iter().filter(|&piece| game.has::<Liquid>(piece)).collect();
    assert_eq!((heirs.len(), game.physics().engine().liquids().count()), (1, 1));
    assert!(count(&game, heirs[0]) >= poured);
}

#[test]
fn a_jet_takes_on_the_motion_of_its_body_until_that_stops() {
    let mut game = Game::weightless();
    let cart = game.spawn((block(0.0, 0.0), LinearVelocity(vec2(10.0, 0.0)), AngularVelocity(0.5)));
    let hose = Liquid::default().with_emitter(Emitter::new([1.0, 0.0], [5.0, 0.0], 0.1));
    let hose = game.spawn((hose, at(1.0, 0.0), ChildOf(cart)));
    let mouth_velocity = |game: &Game| game.physics().liquid(hose).unwrap().definition().emitters[0].mouth_velocity;
    game.steps(1);
    near_point(mouth_velocity(&game), [10.0, 1.0], 1e-3);
    game.steps(30);
    assert_eq!(count(&game, hose), (5.0 * 31.0 * DT / 0.1) as usize);

    game.entity(cart).insert((LinearVelocity(Vec2::ZERO), AngularVelocity(0.0)));
    game.steps(3);
    near_point(mouth_velocity(&game), [0.0, 0.0], 1e-6);
}

#[test]
fn what_falls_into_water_is_reported() {
    let mut game = Game::weightless();
    game.listen::<LiquidJoined>();
    let pond = game.spawn((WaterRegion::rectangle(2.0, 2.0), at(0.0, -1.25)));
    let liquid = game.spawn(drop_of_water().with_velocity(vec2(0.0, -5.0)));
    game.steps(7);
    let events = game.heard::<LiquidJoined>();
    assert!(events.iter().all(|event| (event.liquid, event.water) == (liquid, pond)));
    near(events.iter().map(|event| event.area).sum(), 0.16, 1e-5);
    assert_eq!(count(&game, liquid), 0);
}

#[test]
fn a_disabled_liquid_keeps_its_particles_through_a_shift() {
    let mut game = Game::weightless();
    let liquid = game.spawn((drop_of_water().with_velocity(Vec2::X / DT), at(0.0, 1.0)));
    game.steps(2);
    game.entity(liquid).insert(Disabled);
    game.steps(2);
    assert_eq!(game.physics().engine().liquids().count(), 0);
    game.commands(|commands| commands.shift_origin(vec2(0.0, 8.0)));
    game.entity(liquid).remove::<Disabled>();
    game.steps(2);
    assert_eq!(count(&game, liquid), 16);
    near_point(middle(&game, liquid), [3.0, -7.0], 1e-3);
    near_point(game.drawn(liquid), [0.0, -7.0], 0.0);
}

#[test]
fn a_bad_liquid_is_logged_and_starts_once_it_is_mended() {
    let mut game = Game::weightless();
    let liquid = game.spawn(drop_of_water().with_fill(Collider::segment([0.0, 0.0], [1.0, 0.0]), Vec2::ZERO));
    game.steps(2);
    expect_error(&["Liquid", "no area"]);
    game.get_mut::<Liquid>(liquid).fills.pop();
    game.steps(1);
    game.get_mut::<Liquid>(liquid).viscosity = f32::NAN;
    game.steps(2);
    expect_error(&["Liquid", "viscosity"]);
    assert_eq!(count(&game, liquid), 16);
}

#[test]
fn a_rollback_brings_back_a_liquid_and_a_soft_body_to_the_same_bits() {
    let mut game = Game::new();
    game.spawn(floor());
    let liquid = game.spawn((drop_of_water(), at(0.0, 0.2)));
    let jelly = game.spawn((crate::soft_bodies::jelly(), at(0.8, 0.5)));
    let pin = game.spawn(Joint::revolute(None, jelly).with_anchor(vec2(1.2, 0.9)));
    game.steps(2);
    let snapshot = PhysicsSnapshot::take(game.world()).unwrap();
    game.steps(3);
    let expected = (game.physics().engine().state_hash(), middle(&game, liquid), game.drawn(jelly));
    game.commands(|commands| commands.slice(vec2(0.8, -1.0), vec2(0.8, 2.0)));
    [liquid, jelly].into_iter().for_each(|entity| game.entity(entity).despawn());
    game.steps(2);
    assert!(!game.exists(pin));

    let mut ids = snapshot.restore(game.world());
    let [liquid, jelly] = [liquid, jelly].map(|entity| ids.get_mapped(entity));
    game.steps(3);
    assert_eq!((game.physics().engine().state_hash(), middle(&game, liquid), game.drawn(jelly)), expected);
    assert_eq!(game.physics().liquid(liquid).unwrap().definition().tag, liquid.to_bits());
}
