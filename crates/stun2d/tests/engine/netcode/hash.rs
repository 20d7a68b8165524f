//! The hash covers all state, and `diff` names what differs. The model test checks the same of every call.

use crate::common::*;
use crate::every_feature::{SAVED_AT, after};
use stun2d::{
    Belt, Body, BodyId, Character, Cord, Field, Joint, Motor, Object, Result, Shape, ShapeId, Track, Water, World,
};

struct Level {
    world: World,
    land: BodyId,
    belt: ShapeId,
    cart: BodyId,
}

fn level() -> Result<Level> {
    let mut world = earth();
    let land = world.add_body(ground().cuttable(true))?;
    let belt = world.add_shape(land, Shape::rect(4.0, 0.2).offset([-50.0, 1.0]).belt(Belt::new(1.0)))?;
    let cart = add(&mut world, unit_box(0.0, 0.5));
    run(&mut world, 60);
    Ok(Level { world, land, belt, cart })
}

/// The first difference between a world and an edited clone, whose hash must differ.
#[track_caller]
fn first_after(world: &World, edit: impl FnOnce(&mut World) -> Result) -> (Object, String, String, String) {
    let (before, mut edited) = (world.state_hash(), world.clone());
    edit(&mut edited).unwrap();
    assert_ne!(edited.state_hash(), before);
    assert_eq!(world.state_hash(), before);
    let first = world.diff(&edited).remove(0);
    (first.object, first.field, first.ours, first.theirs)
}

fn named(object: Object, field: &str, ours: &str, theirs: &str) -> (Object, String, String, String) {
    (object, field.into(), ours.into(), theirs.into())
}

#[test]
fn a_difference_has_its_object_its_field_and_both_values() -> Result {
    let Level { mut world, land, belt, cart } = level()?;
    let water = world.add_water(Water::rect([100.0, 0.0], [110.0, 2.0]).density(2.0))?;
    let field = world.add_field(Field::uniform([200.0, 0.0], [210.0, 2.0], [0.0, 3.0]))?;
    let hinge = world.add_joint(Joint::revolute(None, cart, [0.0, 0.5]).motor(Motor::new(0.0, 5.0)))?;

    let speed = first_after(&world, |world| world.shape_mut(belt)?.set_belt_speed(2.5));
    assert_eq!(speed, named(Object::Shape(belt), "belts[0].speed", "1.0", "2.5"));
    let bounce = first_after(&world, |world| world.shape_mut(belt)?.set_restitution(0.25));
    assert_eq!(bounce, named(Object::Shape(belt), "material.restitution", "0.0", "0.25"));
    let moved = first_after(&world, |world| world.body_mut(land)?.set_position([3.0, -0.5]));
    assert_eq!(moved, named(Object::Body(land), "position.x", "0.0", "3.0"));
    let motor = first_after(&world, |world| world.joint_mut(hinge)?.set_motor(Motor::new(0.0, 7.0)));
    assert_eq!(motor, named(Object::Joint(hinge), "options.motor.max", "5.0", "7.0"));
    let denser = first_after(&world, |world| world.set_water(water, world.water(water)?.clone().density(3.0)));
    assert_eq!(denser, named(Object::Water(water), "density", "2.0", "3.0"));
    let masked = first_after(&world, |world| world.set_field(field, world.field(field)?.clone().mask(2)));
    assert_eq!(masked, named(Object::Field(field), "mask", &u64::MAX.to_string(), "2"));
    let steps = first_after(&world, |world| world.set_settings(world.settings().substeps(8)));
    assert_eq!(steps, named(Object::World, "settings.substeps", "4", "8"));
    Ok(())
}

#[test]
fn craters_and_walls_are_in_the_hash() -> Result {
    let Level { world, .. } = level()?;
    let [mut left, mut right] = [world.clone(), world.clone()];
    left.carve(&Shape::circle(0.3).offset([12.0, 0.0]))?;
    right.carve(&Shape::circle(0.3).offset([15.0, 0.0]))?;
    assert_ne!(left.state_hash(), right.state_hash());
    assert!(left.diff(&right).iter().any(|it| it.field.starts_with("geometry.points")));

    let mut walled = world.clone();
    let wall = add(&mut walled, Body::fixed().at([9.0, 1.0]).shape(Shape::rect(0.2, 2.0)));
    assert_ne!(walled.state_hash(), world.state_hash());
    assert_eq!(walled.diff(&world)[0].to_string(), format!("Body({wall:?}): exists is true here, and false there"));
    Ok(())
}

#[test]
fn things_that_are_added_unlike_are_compared_field_by_field() -> Result {
    let [mut ours, mut theirs] = [earth(), earth()];
    let rocket = add(&mut ours, unit_box(0.0, 0.0).velocity([8.0, 0.0]));
    add(&mut theirs, unit_box(0.0, 0.0).velocity([9.0, 0.0]));
    let first = ours.diff(&theirs).remove(0);
    assert_eq!(
        (first.object, first.field, first.ours, first.theirs),
        named(Object::Body(rocket), "velocity.x", "8.0", "9.0")
    );
    Ok(())
}

#[test]
fn a_clone_and_a_loaded_world_differ_in_nothing() -> Result {
    let world = after(SAVED_AT);
    assert_eq!(world.diff(&world.clone()), []);
    assert_eq!(world.diff(&World::load(&world.save(&[]))?.world), []);
    Ok(())
}

/// A loaded world has no digest yet, and so computes each from its values.
#[test]
fn the_running_digest_follows_edits_and_rollbacks() -> Result {
    let (mut rng, mut world) = (fastrand::Rng::with_seed(3), earth());
    let tile = |x: usize| Body::fixed().at([x as f32, 0.0]).shape(Shape::rect(1.0, 1.0));
    let mut history = vec![world.clone()];
    // Enough tiles to cross the end of a chapter of pages, in both directions.
    (0..4000).for_each(|x| _ = add(&mut world, tile(x)));
    for round in 0..24 {
        let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
        match (round % 4, rng.choice(bodies)) {
            (0, Some(body)) => world.body_mut(body)?.set_angle(rng.f32())?,
            (1, Some(body)) => world.remove_body(body)?,
            (3, _) => world.clone_from(&history[rng.usize(history.len().saturating_sub(6)..history.len())]),
            _ => (0..70).for_each(|x| _ = add(&mut world, tile(x))),
        }
        assert_eq!(world.state_hash(), World::load(&world.save(&[]))?.world.state_hash(), "in round {round}");
        history.push(world.clone());
    }
    Ok(())
}

#[test]
fn local_tags_are_left_out_of_hashes_ids_and_differences() -> Result {
    let play = |tag: u64, is_local: bool| -> Result<World> {
        let mut world = earth();
        world.set_local_tags(is_local);
        let land = add(&mut world, Body::fixed().tag(tag).shape(Shape::rect(9.0, 1.0).tag(tag).events(true)));
        let cart = add(&mut world, unit_box(0.0, 1.0).tag(tag));
        world.add_joint(Joint::rope(land, cart, [0.0, 5.0], [0.0, 1.0]).tag(tag))?;
        world.add_water(Water::rect([-9.0, 0.0], [9.0, 0.6]).tag(tag))?;
        run(&mut world, 60);
        world.body_mut(land)?.set_enabled(false);
        Ok(World::load(&world.save(&[]))?.world)
    };
    for (is_local, tag) in [(true, 0), (true, 1), (false, 1)] {
        let (ours, theirs) = (play(tag, is_local)?, play(7, is_local)?);
        assert_eq!([ours.state_hash() == theirs.state_hash(), ours.diff(&theirs).is_empty()], [is_local; 2]);
    }

    let mut world = play(1, false)?;
    let (shared, before) = (world.clone(), world.state_hash());
    world.set_local_tags(true);
    assert_eq!((world.state_hash(), shared.state_hash()), (World::load(&world.save(&[]))?.world.state_hash(), before));
    Ok(())
}

#[test]
fn replacing_a_tag_gives_the_world_that_had_the_new_tag_all_along() {
    let play = |tag| {
        let mut world = World::default();
        world.set_local_tags(true);
        let ball = Shape::circle(0.5).events(true).tag(tag);
        let body = |body: Body, x: f32| body.at([x, 0.5]).tag(tag).shape(ball.clone());
        world.add_body(Body::fixed().at([0.0, -0.5]).tag(tag).shape(Shape::rect(40.0, 1.0).tag(tag))).unwrap();
        world.add_body(body(Body::kinematic().character(Character::default()), -5.0)).unwrap();
        let [wet, dry] = [0.0, 2.0].map(|x| world.add_body(body(Body::dynamic(), x)).unwrap());
        let wheels = [8.0, 10.0].map(|x| world.add_body(body(Body::fixed(), x).at([x, 3.0])).unwrap());
        world.add_joint(Joint::revolute(None, dry, [2.0, 0.5]).tag(tag)).unwrap();
        world.add_track(Track::new(wheels, 12, 0.1).tag(tag)).unwrap();
        world.add_cord(Cord::hanging([5.0, 5.0], 1.0, 0.1).tag(tag)).unwrap();
        world.add_water(Water::rect([-1.0, 0.0], [1.0, 0.3]).tag(tag)).unwrap();
        world.step(1.0 / 60.0).unwrap();
        // Its events wait for the next step.
        world.remove_body(wet).unwrap();
        world
    };
    let saved = |world: &World| world.save(&[]);
    let (mut replaced, expected) = (play(1), play(2));
    assert_ne!(saved(&replaced), saved(&expected));
    replaced.replace_tags(&[[1, 2]]);
    assert_eq!(replaced.events(), expected.events());
    assert_eq!(saved(&replaced), saved(&expected));
}
