//! What a game may do to a character.

use super::*;

#[test]
fn it_works_in_pixels_with_y_down_and_far_from_the_origin() {
    let mut world = World::with_settings(Settings::new().units_per_meter(32.0).gravity([0.0, 320.0])).unwrap();
    let far = 64_000.0;
    add(&mut world, block([far - 500.0, 0.0], [far + 500.0, 32.0]));
    add(&mut world, block([far - 500.0, -8.0], [far - 40.0, 0.0]));
    let hero = add(&mut world, hero(Shape::circle(10.0), far, -30.0));
    run(&mut world, 30);
    walk(&mut world, hero, 100.0, 60);
    assert!(is_grounded(&world, hero));
    assert_near!(at(&world, hero), [far - 100.0, -18.0 - 32.0 * SKIN], 1.5);
}

#[test]
fn a_velocity_set_by_the_game_throws_it() {
    for_each_figure(&[ground()], 0.0, 0.0, |world, hero| {
        run(world, 60);
        world.body_mut(hero).unwrap().set_velocity([-2.0, 5.0]).unwrap();
        run(world, 30);
        assert_near!(at(world, hero), [-1.0, 1.25 + SKIN], 1e-3);
        run(world, 90);
        // It lands after 2 m, and its feet brake 2 m/s in 0.1 m.
        assert_near!(at(world, hero), [-2.1, SKIN], 0.04);
    });
}

#[test]
fn it_follows_rollback_teleports_retyping_and_a_new_origin() {
    let mut world = grounded();
    let hero = add(&mut world, hero(capsule(), 0.0, 0.0));
    walk(&mut world, hero, 1.0, 30);
    let mut copy = world.clone();
    run(&mut world, 30);
    run(&mut copy, 30);
    assert_eq!(world.state_hash(), copy.state_hash());
    world.shift_origin([100.0, 0.0]).unwrap();
    stroll(&mut world, hero, 1.0, 60);
    assert_near!(at(&world, hero), [-98.0, SKIN], 1e-3);
    world.body_mut(hero).unwrap().set_position([0.0, 20.0]).unwrap();
    assert!(!is_grounded(&world, hero));
    world.body_mut(hero).unwrap().set_body_type(BodyType::Dynamic);
    run(&mut world, 30);
    world.body_mut(hero).unwrap().set_body_type(BodyType::Kinematic);
    run(&mut world, 30);
    assert_near!(at(&world, hero).y, 20.0 - 0.5 * G, 0.01);
    world.remove_body(hero).unwrap();
    run(&mut world, 1);
    assert!(world.character(hero).is_err());
}

#[test]
fn the_bare_moves_slide_or_walk_and_change_nothing() {
    let mut world = grounded();
    add(&mut world, block([1.0, 0.0], [9.0, 0.25]));
    let [_, figure, _] = figures();
    let body = add(&mut world, Body::kinematic().shape(figure));
    let hash = world.state_hash();
    let slide = world.move_and_slide(body, [2.0, -0.1]).unwrap();
    assert_near!(slide.travel, [0.7 - SKIN, SKIN], 1e-4);
    assert_near!(slide.wall.unwrap().normal, [-1.0, 0.0], 1e-4);
    let walk = world.move_and_walk(body, [2.0, -0.1], Character::new()).unwrap();
    assert_near!(walk.travel, [2.0, 0.25 + SKIN], 1e-4);
    assert!(slide.ground.is_some() && walk.ground.is_some() && walk.wall.is_none());
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn bad_values_are_named() {
    let mut world = grounded();
    let (plain, hero) = (add(&mut world, unit_box(5.0, 0.5)), add(&mut world, hero(capsule(), 0.0, 0.0)));
    let refusals = [
        (world.add_body(Body::dynamic().character(Character::new())).err(), "make the body kinematic"),
        (world.add_body(Body::kinematic().character(Character::new().max_slope(45.0))).err(), "max_slope is 45"),
        (world.character(plain).err(), "not a character"),
        (world.character_mut(hero).unwrap().walk(f32::NAN).err(), "speed is NaN"),
        (world.move_and_slide(hero, [f32::INFINITY, 0.0]).err(), "travel"),
    ];
    for (error, words) in refusals {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains(words)), "{error:?}");
    }
}

#[test]
fn a_kinematic_body_can_become_a_character_and_cease_to_be_one() {
    let mut world = grounded();
    let body = add(&mut world, Body::kinematic().at([0.0, 2.0]).shape(capsule()));
    run(&mut world, 60);
    world.body_mut(body).unwrap().set_character(Character::new()).unwrap();
    run(&mut world, 60);
    assert_near!(at(&world, body), [0.0, SKIN], 1e-3);
    assert_eq!(world.characters().map(|character| character.body().id()).collect::<Vec<_>>(), [body]);

    world.body_mut(body).unwrap().set_character(None).unwrap();
    world.body_mut(body).unwrap().set_position([0.0, 2.0]).unwrap();
    run(&mut world, 60);
    assert_near!(at(&world, body), [0.0, 2.0], 1e-3);
    assert!(world.body(body).unwrap().character().is_none());

    let cargo = add(&mut world, unit_box(5.0, 0.5));
    assert!(world.body_mut(cargo).unwrap().set_character(Character::new()).is_err());
    assert_eq!(world.characters().count(), 0);
}

#[test]
fn the_definition_of_a_character_makes_another() {
    let (mut world, settings) = (grounded(), Character::new().step_height(0.5));
    let first = add(&mut world, hero(capsule(), 0.0, 0.0).character(settings));
    let definition = world.body(first).unwrap().definition().at([3.0, 0.0]);
    let second = add(&mut world, definition);
    assert_eq!(world.character(second).unwrap().settings(), settings);
    assert_near!(world.body(second).unwrap().area(), 0.6 * 1.2 + 0.09 * std::f32::consts::PI, 1e-5);
    assert_eq!(world.shapes().count(), 3);
}
