//! Characters that are thrown, and physical characters.

use crate::common::*;

fn hero(character: Character, x: f32, y: f32) -> impl Bundle {
    (CharacterController(character), Collider::capsule(0.3, 1.2), Mass(70.0), at(x, y))
}

#[test]
fn an_impulse_throws_either_kind_of_character() {
    for physical in [false, true] {
        let mut game = Game::new();
        game.spawn(floor());
        let hero = game.spawn(hero(Character::new().physical(physical), 0.0, 0.91));
        game.steps(2 * RATE);
        let start = game.drawn(hero).y;
        game.entity(hero).insert(ExternalImpulse { impulse: vec2(0.0, 70.0 * 6.0), angular_impulse: 0.0 });
        game.steps(RATE / 5);
        near(game.velocity(hero).y, 6.0 - 0.2 * G, 0.15);
        game.steps(2 * RATE / 5);
        // v² / 2g.
        near(game.drawn(hero).y - start, 1.8, 0.08);
    }
}

#[test]
fn a_character_that_is_made_physical_swings_on_a_rope() {
    let mut game = Game::new();
    let hero = game.spawn(hero(Character::new(), 3.0, 0.0));
    game.steps(1);
    game.get_mut::<CharacterController>(hero).physical = true;
    game.spawn(Joint::rope(None, hero).with_length(3.0));
    // A quarter of the period of a pendulum that starts level: 1.854 √(l / g).
    game.steps(50);
    near_point(game.drawn(hero), [0.0, -3.0], 0.4);
    near(game.velocity(hero).x, -(2.0 * G * 3.0f32).sqrt(), 0.2);
}

#[test]
fn air_control_sets_how_fast_a_physical_character_steers() {
    let mut game = Game::new();
    let settings = Character::new().physical(true).push_force(700.0).air_control(0.5).crush_force(9000.0);
    let hero = game.spawn(hero(settings, 0.0, 0.0));
    game.steps(1);
    for _ in 0..RATE / 5 {
        game.physics_mut().character_mut(hero).unwrap().walk(5.0).unwrap();
        game.steps(1);
    }
    near(game.velocity(hero).x, 0.5 * 700.0 / 70.0 * 0.2, 0.02);
    assert_eq!(game.body(hero).definition().character, Some(settings));
}
