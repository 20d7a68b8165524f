//! Sleeping bodies are left alone, and yet no edit to one is missed.

use crate::common::*;

#[test]
fn writeback_does_not_visit_sleepers() {
    let mut game = Game::new();
    let ground = game.spawn((RigidBody::Static, floor()));
    let sleepers = [game.spawn(block(0.0, 0.6)), game.spawn((block(3.0, 1.1), ChildOf(ground)))];
    let awake = game.spawn((block(9.0, 0.5), SleepingDisabled));
    game.steps(2 * RATE);
    assert!(sleepers.iter().all(|&sleeper| game.has::<Sleeping>(sleeper)));

    // A visit would overwrite this mark.
    let mark = vec2(7.0, 7.0);
    for body in sleepers.into_iter().chain([awake]) {
        game.get_mut::<LinearVelocity>(body).bypass_change_detection().0 = mark;
    }
    game.physics_mut().engine_mut().explode(Explosion::new([50.0, 50.0], 1.0, 1.0)).unwrap();
    game.steps(2);
    assert_eq!(sleepers.map(|sleeper| game.velocity(sleeper)), [mark; 2]);
    assert!(game.velocity(awake).length() < 0.1);
}

#[test]
fn an_edit_to_one_of_many_sleepers_is_found_wherever_it_is_in_its_table() {
    let mut game = Game::weightless();
    let bodies: Vec<_> = (0..150).map(|index| game.spawn((block(2.0 * index as f32, 0.0), Sleeping))).collect();
    game.steps(3);
    let [moved, pushed, grown, fixed] = [0, 63, 64, 149].map(|index| bodies[index]);
    game.get_mut::<Transform>(moved).translation.y = 5.0;
    game.get_mut::<LinearVelocity>(pushed).y = 1.0;
    *game.get_mut::<Collider>(grown) = Collider::rectangle(1.0, 3.0);
    *game.get_mut::<RigidBody>(fixed) = RigidBody::Static;
    game.steps(1);
    near(game.body(moved).position().y, 5.0, 1e-6);
    near(game.body(pushed).position().y, DT, 1e-6);
    near(game.body(grown).mass(), 3.0, 1e-5);
    assert_eq!(game.body(fixed).body_type(), stun2d::BodyType::Static);
    assert_eq!(game.physics().engine().counts().awake_bodies, 3);
}

#[test]
fn a_static_body_that_is_moved_in_the_engines_world_is_followed() {
    let mut game = Game::new();
    let wall = game.spawn(Collider::circle(1.0));
    game.steps(3);
    let id = game.body(wall).id();
    game.physics_mut().engine_mut().body_mut(id).unwrap().set_position([3.0, 0.0]).unwrap();
    game.steps(1);
    assert_eq!(game.drawn(wall), vec2(3.0, 0.0));
}
