//! Pairs of bodies that ignore each other.

use super::*;
use stun2d::{Body, Character, Result, Shape};

#[test]
fn a_sleeper_falls_through_only_the_body_that_it_ignores() -> Result {
    let mut world = earth();
    let floor = add(&mut world, Body::fixed().at([0.0, -0.5]).shape(Shape::rect(20.0, 1.0).events(true)));
    let [faller, other] = [0.0, 3.0].map(|x| add(&mut world, unit_box(x, 0.5)));
    assert_eq!(beginnings_and_ends(&run(&mut world, 60)), [2, 0]);
    world.ignore_pair(faller, floor, true)?;
    assert!(world.body(faller)?.is_awake() && !world.body(other)?.is_awake());
    assert_eq!(beginnings_and_ends(&run_with_copies(&mut world, 60)), [0, 1]);
    assert_near!(world.body(faller)?.position().y, 0.5 - 0.5 * G, 0.01);

    world.ignore_pair(floor, faller, false)?;
    world.body_mut(faller)?.set_position([0.0, 1.0])?;
    run(&mut world, 60);
    assert_near!(world.body(faller)?.position().y, 0.5, 0.01);
    assert!(world.ignore_pair(floor, floor, true).is_err());
    Ok(())
}

#[test]
fn an_ignored_pair_is_hashed_and_joins_no_islands() -> Result {
    let mut world = space();
    let [sleeper, mover] =
        [unit_box(0.0, 0.0), unit_box(-2.0, 0.0).velocity([2.0, 0.0])].map(|body| add(&mut world, body));
    let hash = world.state_hash();
    world.ignore_pair(sleeper, mover, true)?;
    assert_ne!(world.state_hash(), hash);
    run(&mut world, 120);
    assert!(!world.body(sleeper)?.is_awake());
    assert_near!(world.body(mover)?.position(), [2.0, 0.0], 1e-4);
    Ok(())
}

#[test]
fn sensors_and_characters_obey_an_ignored_pair() -> Result {
    let mut world = space();
    let zone = add(&mut world, Body::fixed().shape(Shape::circle(2.0).sensor(true)));
    let wall = add(&mut world, Body::fixed().at([3.0, 0.0]).shape(Shape::rect(1.0, 9.0)));
    let hero = add(&mut world, Body::kinematic().shape(Shape::circle(0.5)).character(Character::new()));
    assert_eq!(beginnings_and_ends(&run(&mut world, 5)), [1, 0]);
    assert_near!(world.move_and_slide(hero, [5.0, 0.0])?.travel.x, 2.0, 0.02);
    world.ignore_pair(hero, zone, true)?;
    world.ignore_pair(hero, wall, true)?;
    assert_eq!(beginnings_and_ends(&run(&mut world, 5)), [0, 1]);
    assert_near!(world.move_and_slide(hero, [5.0, 0.0])?.travel.x, 5.0, 1e-4);
    Ok(())
}

#[test]
fn pieces_inherit_an_ignored_pair_and_removal_forgets_it() -> Result {
    let mut world = space();
    let [block, ghost] = [0.0, 0.2].map(|x| add(&mut world, unit_box(x, 0.0)));
    world.ignore_pair(block, ghost, true)?;
    for piece in world.slice_body(block, [0.0, -2.0], [0.0, 2.0])? {
        assert!(world.is_pair_ignored(ghost, piece.body)?);
    }
    assert_eq!(world.ignored_pairs().count(), 2);
    run_with_copies(&mut world, 10);
    assert_near!(world.body(ghost)?.position(), [0.2, 0.0], 0.0);
    world.remove_body(ghost)?;
    assert_eq!(world.ignored_pairs().count(), 0);
    world.validate()
}
