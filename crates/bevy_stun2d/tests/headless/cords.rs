//! Cords between entities.

use crate::common::*;
use crate::cutting::{pieces, slice_at};
use bevy_ecs::entity_disabling::Disabled;

/// Ten links of next to no weight, from the world's origin to the top of a block.
fn cord_to(load: Entity) -> Cord {
    Cord::new(None, Vec2::ZERO, load, vec2(0.25, 0.5), 0.05).with_links(10).with_density(0.1)
}

fn strands(game: &Game, cord: Entity) -> Vec<Vec<stun2d::Vec2>> {
    game.physics().cord(cord).unwrap().strands().collect()
}

#[test]
fn a_cord_waits_for_its_load_and_carries_it_until_it_is_sliced() {
    let mut game = Game::new();
    game.listen::<CordParted>();
    let load = game.spawn(());
    let cord = game.spawn(Cord::new(None, Vec2::ZERO, load, vec2(0.0, 0.5), 0.05).with_links(10));
    game.steps(2);
    assert_eq!(game.counts(), [0; 3]);
    game.entity(load).insert(block(0.0, -2.5));
    game.steps(RATE);
    near_point(strands(&game, cord)[0][10], [0.0, -2.0], 0.01);
    // The load is 1 kg, and the cord about 0.12 kg.
    near(game.physics().cord(cord).unwrap().tension(), 1.12 * G, 0.3);
    let hit = game.query(|query| query.cast_ray(vec2(-1.0, -0.9), vec2(1.0, -0.9), &SpatialFilter::default()));
    assert_eq!(hit.unwrap().collider, cord);
    assert!(game.physics().body(cord).is_none());

    game.commands(|commands| commands.slice(vec2(-1.0, -1.0), vec2(1.0, -1.0)));
    game.steps(RATE / 2);
    let parted = game.heard::<CordParted>();
    assert_eq!((parted.len(), parted[0].cord, strands(&game, cord).len()), (1, cord, 2));
    near_point(parted[0].point, [0.0, -1.0], 0.02);
    near(game.velocity(load).y, -0.5 * G, 0.1);
    game.entity(cord).despawn();
    game.steps(1);
    assert_eq!(game.counts(), [1, 1, 0]);
}

#[test]
fn an_overloaded_cord_is_not_taken_for_the_joint_on_its_entity() {
    let mut game = Game::new();
    game.listen::<CordParted>();
    game.listen::<JointBroken>();
    let (load, door) = (game.spawn(block(-0.25, -2.5)), game.spawn(block(9.0, 0.0)));
    let cord = game.spawn((cord_to(load).with_break_force(0.5 * G), Joint::revolute(None, door)));
    game.steps(RATE);
    assert_eq!(game.heard::<CordParted>()[0].cord, cord);
    assert!(game.heard::<JointBroken>().is_empty() && game.has::<Joint>(cord));
}

#[test]
fn a_cord_follows_a_piece_without_being_made_anew_and_outlives_it() {
    let mut game = Game::weightless();
    game.listen::<Split>();
    let load = game.spawn(block(-0.25, -2.5));
    let cord = game.spawn(cord_to(load));
    game.steps(1);
    let id = game.physics().cord(cord).unwrap().id();
    slice_at(&mut game, -0.4);
    let right = pieces(&mut game, load)[1];
    game.steps(2);
    assert_eq!(game.get::<Cord>(cord).body2, Some(right));
    game.entity(right).despawn();
    game.steps(2);
    let cord = game.physics().cord(cord).unwrap();
    assert_eq!((cord.id(), cord.ties().map(|tie| tie.is_some())), (id, [true, false]));
}

#[test]
fn a_cord_follows_its_component_and_its_links_send_no_water_events() {
    let mut game = Game::new();
    game.listen::<WaterEnter>();
    game.listen::<WaterExit>();
    game.spawn(WaterRegion::rectangle(20.0, 20.0));
    let cord = game.spawn(Cord::hanging(None, Vec2::ZERO, 2.0, 0.05).with_links(10).with_density(3.0));
    game.steps(2);
    game.get_mut::<Cord>(cord).length = Some(3.0);
    game.steps(2);
    game.get_mut::<Cord>(cord).thickness = f32::NAN;
    game.steps(3);
    expect_error(&["Cord", "thickness"]);
    near_point(strands(&game, cord)[0][10], [0.0, -3.0], 0.01);
    game.get_mut::<Cord>(cord).thickness = 0.05;
    game.entity(cord).insert(Disabled);
    game.steps(2);
    assert_eq!(game.counts(), [0; 3]);
    game.entity(cord).remove::<Disabled>();
    game.steps(2);
    assert_eq!(game.counts(), [10; 3]);
    assert!(game.heard::<WaterEnter>().is_empty() && game.heard::<WaterExit>().is_empty());
}
