//! Falling asleep, and the one rule for waking: any change to what a body touches or is joined to.

use crate::common::*;
use stun2d::{Body, BodyId, BodyType, Joint, Result, Settings, Shape, Vec2, World};

/// A shelf, a sleeping stack of two on it, and a box that sleeps elsewhere on the ground.
fn bedroom(shelf: Body) -> (World, [BodyId; 4]) {
    let mut world = grounded();
    let shelf = shelf.at([0.0, 9.5]).shape(Shape::rect(4.0, 1.0));
    let ids = [shelf, unit_box(0.0, 10.5), unit_box(0.0, 11.5), unit_box(20.0, 0.5)].map(|body| add(&mut world, body));
    run(&mut world, 90);
    assert_eq!(world.counts().awake_bodies, 0);
    (world, ids)
}

fn first_shape(world: &World, body: BodyId) -> stun2d::ShapeId {
    world.body(body).unwrap().shapes().next().unwrap().id()
}

#[test]
fn a_resting_box_sleeps_after_half_a_second_and_then_keeps_still() -> Result {
    let mut world = grounded();
    let id = add(&mut world, unit_box(0.0, 0.5));
    run(&mut world, 25);
    assert!(world.body(id)?.is_awake());
    run(&mut world, 15);
    let pose = world.body(id)?.transform();
    assert!(!world.body(id)?.is_awake());
    run(&mut world, 60);
    let body = world.body(id)?;
    assert_eq!((body.transform(), body.previous_transform(), body.velocity()), (pose, pose, Vec2::ZERO));
    Ok(())
}

#[test]
fn any_change_to_its_support_wakes_a_whole_stack_and_nothing_else() -> Result {
    let edits: [fn(&mut World, BodyId) -> Result; 8] = [
        |world, shelf| world.remove_body(shelf),
        |world, shelf| world.remove_shape(first_shape(world, shelf)),
        |world, shelf| world.body_mut(shelf)?.set_position([50.0, 9.5]),
        |world, shelf| world.body_mut(shelf).map(|mut body| body.set_enabled(false)),
        |world, shelf| world.body_mut(shelf).map(|mut body| body.set_body_type(BodyType::Dynamic)),
        |world, shelf| world.shape_mut(first_shape(world, shelf))?.set_sensor(true),
        |world, shelf| world.shape_mut(first_shape(world, shelf))?.set_geometry(&Shape::circle(0.1).offset([9.0, 0.0])),
        |world, shelf| {
            world.shape_mut(first_shape(world, shelf)).map(|mut shape| shape.set_filter(shape.get().filter().mask(0)))
        },
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        for shelf in [Body::fixed(), Body::kinematic()] {
            let (mut world, [shelf, _, top, other]) = bedroom(shelf);
            edit(&mut world, shelf)?;
            run(&mut world, 30);
            assert_near!(world.body(top)?.position().y, 11.5 - 1.25, 0.02, "the height after edit {number}");
            assert!(!world.body(other)?.is_awake());
        }
    }
    Ok(())
}

#[test]
fn any_push_on_one_body_wakes_its_island() -> Result {
    let edits: [fn(&mut World, BodyId) -> Result; 8] = [
        |world, id| world.body_mut(id)?.apply_force([0.1, 0.0]),
        |world, id| world.body_mut(id)?.apply_angular_impulse(0.1),
        |world, id| world.body_mut(id)?.set_velocity([0.1, 0.0]),
        |world, id| world.body_mut(id)?.set_gravity_scale(-1.0),
        |world, id| world.body_mut(id)?.set_mass(9.0),
        |world, id| world.add_shape(id, Shape::circle(0.1)).map(drop),
        |world, id| world.add_joint(Joint::revolute(None, id, [0.0, 0.0])).map(drop),
        |world, id| world.add_body(Body::fixed().at(world.body(id)?.center()).shape(Shape::circle(0.1))).map(drop),
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        let (mut world, [_, bottom, top, other]) = bedroom(Body::fixed());
        edit(&mut world, top)?;
        assert!(world.body(bottom)?.is_awake() && !world.body(other)?.is_awake(), "edit {number}");
    }
    Ok(())
}

#[test]
fn setting_what_is_already_set_wakes_nothing() -> Result {
    let (mut world, [shelf, _, top, _]) = bedroom(Body::kinematic());
    let pose = world.body(shelf)?.transform();
    world.set_gravity(world.gravity())?;
    world.body_mut(shelf)?.move_to(pose.position, 0.0)?;
    let mut body = world.body_mut(top)?;
    body.set_velocity(Vec2::ZERO)?;
    body.apply_force(Vec2::ZERO)?;
    body.set_gravity_scale(1.0)?;
    body.set_mass(None)?;
    body.set_lock_rotation(false);
    body.set_can_sleep(true);
    let mut shape = world.shape_mut(first_shape(&world, top))?;
    shape.set_friction(0.6)?;
    shape.set_density(1.0)?;
    shape.set_filter(shape.get().filter());
    shape.set_one_way(None)?;
    run(&mut world, 1);
    assert_eq!(world.counts().awake_bodies, 0);
    Ok(())
}

#[test]
fn a_change_of_gravity_wakes_everything() -> Result {
    let (mut world, [.., other]) = bedroom(Body::fixed());
    world.set_gravity([0.0, G])?;
    run(&mut world, 60);
    assert_near!(world.body(other)?.position().y, 5.5, 0.02);
    Ok(())
}

#[test]
fn a_creeping_platform_never_leaves_its_load_behind() -> Result {
    let (mut world, [shelf, _, top, _]) = bedroom(Body::kinematic());
    let start = world.body(top)?.position();
    world.body_mut(shelf)?.set_velocity([0.01, -0.01])?;
    run(&mut world, 600);
    assert_near!(world.body(top)?.position() - start, [0.1, -0.1], 0.005);
    Ok(())
}

#[test]
fn a_falling_box_wakes_what_it_lands_on() -> Result {
    let (mut world, [_, bottom, ..]) = bedroom(Body::fixed());
    add(&mut world, unit_box(0.0, 13.75));
    run(&mut world, 27);
    assert!(!world.body(bottom)?.is_awake());
    run(&mut world, 6);
    assert!(world.body(bottom)?.is_awake());
    Ok(())
}

#[test]
fn a_body_whose_rope_is_cut_falls() -> Result {
    let mut world = earth();
    let bob = add(&mut world, unit_box(0.0, -2.0));
    let rope = world.add_joint(Joint::rope(None, bob, [0.0, 0.0], [0.0, -2.0]))?;
    run(&mut world, 90);
    assert!(!world.body(bob)?.is_awake());
    world.remove_joint(rope)?;
    run(&mut world, 60);
    assert_near!(world.body(bob)?.position().y, -7.0, 0.005);
    Ok(())
}

#[test]
fn one_body_that_cannot_sleep_keeps_its_island_awake() -> Result {
    let (mut world, [_, bottom, top, _]) = bedroom(Body::fixed());
    world.body_mut(top)?.set_can_sleep(false);
    run(&mut world, 120);
    world.body_mut(bottom)?.set_awake(false);
    assert_eq!(world.counts().awake_bodies, 2);
    world.set_settings(Settings::new().gravity(world.gravity()).sleep(false))?;
    run(&mut world, 120);
    assert!(world.bodies().all(|body| body.is_awake() || body.body_type() == BodyType::Static));
    Ok(())
}

#[test]
fn a_body_put_to_sleep_hangs_where_it_is_until_woken() -> Result {
    let mut world = earth();
    let ids =
        [unit_box(0.0, 0.0).awake(false), unit_box(5.0, 0.0).velocity([1.0, 1.0])].map(|body| add(&mut world, body));
    world.body_mut(ids[1])?.set_awake(false);
    run(&mut world, 60);
    ids.iter().try_for_each(|&id| world.body_mut(id).map(|mut body| body.set_awake(true)))?;
    run(&mut world, 60);
    assert_near!(world.body(ids[0])?.position(), [0.0, -5.0], 1e-3);
    assert_near!(world.body(ids[1])?.position(), [5.0, -5.0], 1e-3);
    Ok(())
}

#[test]
fn a_stack_that_starts_asleep_holds_when_its_top_is_woken() -> Result {
    let mut world = grounded();
    let ids: Vec<_> = (0..8).map(|level| add(&mut world, unit_box(0.0, 0.5 + level as f32).awake(false))).collect();
    run(&mut world, 5);
    world.body_mut(ids[7])?.set_awake(true);
    for _ in 0..120 {
        run(&mut world, 1);
        assert_near!(world.body(ids[7])?.position(), [0.0, 7.5], 0.05);
    }
    Ok(())
}

#[test]
fn a_slow_drifter_in_space_stays_awake() -> Result {
    let mut world = space();
    let id = add(&mut world, unit_box(0.0, 0.0).velocity([0.01, 0.0]));
    run(&mut world, 600);
    assert_near!(world.body(id)?.position().x, 0.1, 1e-5);
    Ok(())
}

#[test]
fn the_awake_bodies_are_listed_whether_or_not_they_move() -> stun2d::Result {
    let mut world = grounded();
    let [lower, upper, _] = [[0.0, 0.5], [0.0, 1.5], [5.0, 0.5]].map(|[x, y]| add(&mut world, unit_box(x, y)));
    run(&mut world, 90);
    assert_eq!(world.awake_bodies().count(), 0);
    world.body_mut(lower)?.set_awake(true);
    assert_eq!(world.awake_bodies().map(|body| body.id()).collect::<Vec<_>>(), [lower, upper]);
    Ok(())
}

#[test]
fn a_ball_that_rolls_slowly_on_stays_awake() -> Result {
    let mut world = grounded();
    let ball = Body::dynamic().at([0.0, 0.5]).velocity([0.02, 0.0]).angular_velocity(-0.04).shape(Shape::circle(0.5));
    let ball = add(&mut world, ball);
    run(&mut world, 600);
    assert_near!(world.body(ball)?.position().x, 0.2, 0.005);
    Ok(())
}

#[test]
fn a_body_with_no_shapes_sleeps_only_when_it_stops_spinning() -> Result {
    let mut world = space();
    let hub = add(&mut world, Body::dynamic().inertia(1.0).angular_velocity(2.0));
    run(&mut world, 120);
    assert_eq!(world.body(hub)?.angular_velocity(), 2.0);
    world.body_mut(hub)?.set_angular_velocity(0.0)?;
    run(&mut world, 60);
    assert_eq!(world.counts().awake_bodies, 0);
    Ok(())
}
