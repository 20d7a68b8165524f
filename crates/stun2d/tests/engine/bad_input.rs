//! Bad input is refused by name and changes nothing, and a body that overflows harms no other.

use crate::common::*;
use stun2d::{
    Body, BodyId, Error, Event, Joint, Removal, Result, Settings, Shape, ShapeId, StepOptions, Threads, Vec2, World,
};

const NOT_NUMBERS: [f32; 4] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX];

/// A small pile in motion, its top box and that box's shape.
fn pile() -> (World, BodyId, ShapeId) {
    let mut world = grounded();
    let top = pyramid(&mut world, 0.0, 3)[5];
    run(&mut world, 5);
    let shape = world.body(top).unwrap().shapes().next().unwrap().id();
    (world, top, shape)
}

/// Checks that a call is refused for the value at `expected`, and that the world goes on as if it had not been made.
#[track_caller]
fn assert_refused<T: std::fmt::Debug>(expected: &str, call: impl FnOnce(&mut World, BodyId, ShapeId) -> Result<T>) {
    let (mut world, body, shape) = pile();
    let mut untouched = world.clone();
    match call(&mut world, body, shape) {
        Err(Error::Invalid { place, problem, .. }) => {
            assert!(place == expected && problem.contains("; "), "{place} {problem}")
        }
        other => panic!("{expected} gave {other:?}"),
    }
    for world in [&mut world, &mut untouched] {
        add(world, unit_box(0.0, 4.0));
        run(world, 3);
    }
    assert_eq!((world.state_hash(), world.counts()), (untouched.state_hash(), untouched.counts()));
}

#[test]
fn a_body_with_a_bad_number_is_refused() {
    for bad in NOT_NUMBERS {
        let good = || unit_box(0.0, 0.0);
        let bodies = [
            ("position", good().at([0.0, bad])),
            ("angle", good().angle(bad)),
            ("velocity", good().velocity([bad, 0.0])),
            ("angular_velocity", good().angular_velocity(bad)),
            ("linear_damping", good().linear_damping(bad)),
            ("angular_damping", good().angular_damping(bad)),
            ("gravity_scale", good().gravity_scale(bad)),
            ("acceleration", good().acceleration([bad, 0.0])),
            ("mass", good().mass(bad)),
            ("inertia", good().inertia(bad)),
            ("center_of_mass", good().center_of_mass([bad, 0.0])),
            ("sleep_speed", good().sleep_speed(bad)),
            ("shapes[1].radius", good().shape(Shape::circle(bad))),
        ];
        bodies.into_iter().for_each(|(place, body)| assert_refused(place, |world, _, _| world.add_body(body)));
    }
}

#[test]
fn a_shape_with_a_bad_size_or_material_is_refused() {
    for bad in NOT_NUMBERS.into_iter().chain([-1.0]) {
        let shapes = [
            ("radius", Shape::circle(bad)),
            ("radius", Shape::capsule([0.0, 0.0], [1.0, 0.0], bad)),
            ("radius", Shape::rect(1.0, 1.0).rounded(bad)),
            ("size", Shape::rect(1.0, bad)),
            ("density", Shape::circle(1.0).density(bad)),
            ("friction", Shape::circle(1.0).friction(bad)),
            ("restitution", Shape::circle(1.0).restitution(bad)),
            ("rolling_resistance", Shape::circle(1.0).rolling_resistance(bad)),
        ];
        for (place, shape) in shapes {
            assert_refused(place, |world, _, id| world.shape_mut(id)?.set_geometry(&shape));
            assert_refused(place, |world, body, _| world.add_shape(body, shape));
        }
    }
}

#[test]
fn a_shape_with_no_extent_or_a_foreign_option_is_refused() {
    let shapes = [
        ("radius", Shape::circle(0.0)),
        ("points", Shape::segment([1.0, 1.0], [1.0, 1.0])),
        ("points", Shape::chain([[1.0, 1.0]])),
        ("points", Shape::chain([[1.0, 1.0]; 5])),
        ("points", Shape::polygon([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]])),
        ("points", Shape::polygon([Vec2::ZERO; 0])),
        ("rounded", Shape::circle(1.0).rounded(0.1)),
        ("loop", Shape::rect(1.0, 1.0).closed(true)),
        ("one_way", Shape::rect(1.0, 1.0).one_way([0.0, 0.0])),
    ];
    shapes.into_iter().for_each(|(place, shape)| assert_refused(place, |world, body, _| world.add_shape(body, shape)));
}

#[test]
fn an_edit_with_a_bad_number_is_refused() {
    for bad in NOT_NUMBERS {
        assert_refused("angle", |world, body, _| world.body_mut(body)?.set_transform([1.0, 1.0], bad));
        assert_refused("position", |world, body, _| world.body_mut(body)?.set_position([bad, 1.0]));
        assert_refused("velocity", |world, body, _| world.body_mut(body)?.set_velocity([bad, 1.0]));
        assert_refused("force", |world, body, _| world.body_mut(body)?.apply_force([bad, 1.0]));
        assert_refused("point", |world, body, _| world.body_mut(body)?.apply_impulse_at([1.0, 1.0], [bad, 1.0]));
        assert_refused("torque", |world, body, _| world.body_mut(body)?.apply_torque(bad));
        assert_refused("mass", |world, body, _| world.body_mut(body)?.set_mass(bad));
        assert_refused("friction", |world, _, shape| world.shape_mut(shape)?.set_friction(bad));
        assert_refused("gravity", |world, _, _| world.set_gravity([bad, 0.0]));
        assert_refused("by", |world, _, _| world.shift_origin([bad, 0.0]));
        assert_refused("dt", |world, _, _| world.step(bad));
    }
    assert_refused("dt", |world, _, _| world.step(-DT));
    assert_refused("type", |world, body, _| world.body_mut(body)?.move_to([0.0, 0.0], 0.0));
    assert_refused("substeps", |world, _, _| world.set_settings(world.settings().substeps(0)));
    assert_refused("units_per_meter", |world, _, _| world.set_settings(Settings::new().units_per_meter(2.0)));
    assert_refused("the velocity after the impulse", |world, body, _| world.body_mut(body)?.apply_impulse([1e25, 0.0]));
}

#[test]
fn an_error_names_the_value_and_the_remedy() {
    let error = space().add_body(Body::dynamic().shape(Shape::circle(1.0).friction(-2.0))).unwrap_err();
    assert_eq!(error.to_string(), "shapes[0].friction is -2.0; give a number from 0.0 to 1000000000.0");
}

#[test]
fn a_stale_id_never_names_what_took_its_place() -> Result {
    let (mut world, body, shape) = pile();
    let joint = world.add_joint(Joint::revolute(None, body, [0.0, 0.0]))?;
    world.remove_body(body)?;
    let heir = add(&mut world, unit_box(0.0, 9.0));
    world.add_joint(Joint::revolute(None, heir, [0.0, 0.0]))?;
    let hash = world.state_hash();
    let results = [
        world.body(body).map(drop),
        world.remove_body(body),
        world.add_shape(body, Shape::circle(1.0)).map(drop),
        world.add_joint(Joint::weld(body, heir, [0.0, 0.0])).map(drop),
        world.shape_mut(shape).map(drop),
        world.remove_shape(shape),
        world.remove_joint(joint),
        world.remove_body(BodyId::from_bits(0)),
        world.remove_body(BodyId::from_bits(u64::MAX)),
    ];
    assert!(results.iter().all(|result| matches!(result, Err(Error::Stale { .. }))), "{results:?}");
    assert_eq!(world.state_hash(), hash);
    Ok(())
}

fn overflowed(events: &[Event]) -> Vec<BodyId> {
    let removed = |event: &Event| match event {
        Event::Removed { body, reason: Removal::NonFinite, .. } => Some(body.id),
        _ => None,
    };
    events.iter().filter_map(removed).collect()
}

/// So short that a body which is told to cover a long way in it overflows.
const INSTANT: f32 = 1e-9;

#[test]
fn a_body_that_overflows_is_removed_with_an_event_and_the_rest_go_on() -> Result {
    let (mut world, ..) = pile();
    let mut untouched = world.clone();
    let doomed = add(&mut world, Body::kinematic().at([50.0, 50.0]).shape(Shape::circle(1.0)));
    world.body_mut(doomed)?.move_to([1e9, 0.0], 0.0)?;
    world.step(INSTANT)?;
    assert_eq!(overflowed(world.events()), [doomed]);
    untouched.step(INSTANT)?;
    assert_eq!(run(&mut world, 5), run(&mut untouched, 5));
    let differences: Vec<_> = world.diff(&untouched).into_iter().map(|difference| difference.field).collect();
    assert_eq!(differences, ["free_body_ids", "free_shape_ids"]);
    Ok(())
}

#[test]
fn a_body_that_overflows_takes_none_of_its_neighbours_with_it() -> Result {
    let (mut world, top, _) = pile();
    let ram = add(&mut world, Body::kinematic().at([-2.0, 0.5]).shape(Shape::rect(1.0, 1.0)));
    let tethered = add(&mut world, unit_box(5.0, 0.5));
    world.add_joint(Joint::distance(top, tethered, [0.0, 2.5], [5.0, 0.5]))?;
    run(&mut world, 5);
    let before: Vec<_> = world.bodies().map(|body| (body.id(), body.position())).collect();
    world.body_mut(ram)?.move_to([1e9, 0.5], 0.0)?;
    world.step(INSTANT)?;
    assert_eq!(overflowed(world.events()), [ram]);
    assert_eq!(run(&mut world, 60), []);
    for (id, position) in before.into_iter().filter(|&(id, _)| id != ram) {
        assert_near!(world.body(id)?.position(), position, 0.02);
    }
    Ok(())
}

#[test]
fn ten_thousand_bodies_at_one_point_pass_through_each_other_and_meet_the_rest() -> Result {
    let mut world = grounded();
    let ball = Body::dynamic().at([0.0, 0.5]).shape(Shape::circle(0.5));
    let crowd: Vec<_> = (0..10_000).map(|_| add(&mut world, ball.clone())).collect();
    let pusher = Body::kinematic().at([-2.5, 2.0]).velocity([1.0, 0.0]).shape(Shape::rect(4.0, 4.0));
    add(&mut world, pusher);
    let stack = pyramid(&mut world, 20.0, 3);
    let (mut twin, mut threads) = (world.clone(), Threads::new(3));
    for _ in 0..6 {
        run(&mut world, 1);
        twin.step_with(DT, StepOptions::new().threads(&mut threads))?;
        assert!(world.counts().pairs < 30_000 && twin.state_hash() == world.state_hash());
    }
    crowd.iter().for_each(|&id| assert_near!(world.body(id).unwrap().position(), [0.1, 0.5], 0.01));
    assert_near!(world.body(stack[5])?.position(), [20.0, 2.5], 0.01);

    crowd[2..].iter().try_for_each(|&id| world.remove_body(id))?;
    run(&mut world, 60);
    assert!(world.body(crowd[0])?.position().distance(world.body(crowd[1])?.position()) > 0.99);
    Ok(())
}

#[test]
fn pairs_stay_bounded_when_the_level_is_heaped_on_one_point_too() -> Result {
    let mut world = space();
    for kind in [Body::fixed(), Body::dynamic()] {
        (0..700).for_each(|_| _ = add(&mut world, kind.clone().awake(false).shape(Shape::circle(0.5))));
    }
    world.step(DT)?;
    assert!(world.counts().pairs <= 2 * (100_000 + 32 * 700 + 700), "{:?}", world.counts());
    world.validate()
}
