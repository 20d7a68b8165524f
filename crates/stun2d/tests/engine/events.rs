//! Contact and hit events, and editing the world while reading them.

use crate::common::*;
use stun2d::{Body, BodyId, BodyType, Event, Filter, Joint, Result, Shape, ShapeId, Vec2, World};

/// A letter for each event: `b` begins, `h` hits, `e` ends.
fn letters(events: &[Event]) -> String {
    let letter = |event: &Event| match event {
        Event::ContactBegin { .. } => 'b',
        Event::Hit { .. } => 'h',
        Event::ContactEnd { .. } => 'e',
        _ => '?',
    };
    events.iter().map(letter).collect()
}

fn ball(height: f32) -> Body {
    Body::dynamic().at([3.0, 0.5 + height]).mass(2.0).tag(7).shape(Shape::circle(0.5).events(true).tag(8))
}

#[test]
fn a_landing_is_one_beginning_and_one_hit_with_its_place_speed_and_impulse() {
    let mut world = grounded();
    let id = add(&mut world, ball(5.0));
    let events = run(&mut world, 180);
    assert_eq!(letters(&events), "bh");
    let Event::Hit { b, point, normal, speed, impulse, .. } = events[1] else { unreachable!() };
    assert_eq!((b.body.id, b.body.tag, b.shape.tag), (id, 7, 8));
    assert_near!(point, [3.0, 0.0], 0.02);
    assert_near!(normal, Vec2::Y, 1e-5);
    assert_near!(speed, 10.0, G * DT + 0.01);
    assert_near!(impulse, 2.0 * 10.0, 2.0 * 2.0 * G * DT);
}

#[test]
fn a_hit_is_reported_once_at_its_full_speed_wherever_in_the_step_it_falls() {
    for (speed, restitution) in [(1.5, 0.0), (4.0, 0.0), (4.0, 0.5), (60.0, 0.0), (60.0, 1.0)] {
        for phase in 0..20 {
            let mut world = space();
            add(&mut world, Body::fixed().shape(Shape::rect(20.0, 1.0).offset([0.0, -0.5]).restitution(restitution)));
            add(&mut world, ball(speed * DT * (3.0 + phase as f32 / 20.0)).velocity([0.0, -speed]));
            let events = run(&mut world, 20);
            let hits = events
                .iter()
                .filter_map(|event| if let Event::Hit { speed, .. } = event { Some(*speed) } else { None });
            assert_eq!(hits.collect::<Vec<_>>(), [speed], "at phase {phase} with a restitution of {restitution}");
        }
    }
}

#[test]
fn a_gentle_landing_is_no_hit() {
    let mut world = grounded();
    add(&mut world, ball(0.03));
    assert_eq!(letters(&run(&mut world, 120)), "b");
}

#[test]
fn shapes_that_do_not_ask_for_events_have_none() {
    let mut world = grounded();
    add(&mut world, unit_box(0.0, 5.0));
    assert_eq!(run(&mut world, 120), []);
}

#[test]
fn a_near_miss_is_no_contact() {
    let mut world = space();
    add(&mut world, ground());
    add(&mut world, ball(0.015).velocity([1.0, 0.0]));
    assert_eq!(run(&mut world, 60), []);
}

#[test]
fn every_bounce_begins_hits_and_ends() {
    let mut world = grounded();
    add(&mut world, Body::dynamic().at([0.0, 1.75]).shape(Shape::circle(0.5).restitution(1.0).events(true)));
    assert_eq!(letters(&run(&mut world, 180)), "bhebhebhe");
}

#[test]
fn sliding_along_a_chain_is_one_contact() {
    let mut world = earth();
    add(&mut world, Body::fixed().shape(Shape::chain((0..40).map(|x| [x as f32 * 0.5, 0.0])).friction(0.0)));
    add(&mut world, ball(0.0).velocity([5.0, 0.0]));
    assert_eq!(letters(&run(&mut world, 300)), "be");
}

#[test]
fn whatever_ends_a_contact_reports_one_end_with_the_next_step() -> Result {
    type Edit = fn(&mut World, BodyId, ShapeId) -> Result;
    let edits: [(Edit, &str); 9] = [
        (|world, body, _| world.remove_body(body), "e"),
        (|world, _, shape| world.remove_shape(shape), "e"),
        (|world, body, _| world.body_mut(body).map(|mut body| body.set_enabled(false)), "e"),
        (|world, body, _| world.body_mut(body)?.set_position([0.0, 500.0]), "e"),
        (|world, _, shape| world.shape_mut(shape).map(|mut shape| shape.set_filter(Filter::new().mask(0))), "e"),
        (|world, _, shape| world.shape_mut(shape)?.set_geometry(&Shape::circle(0.1)), "e"),
        (|world, _, shape| world.shape_mut(shape)?.set_sensor(true), "e"),
        (|world, body, _| world.body_mut(body).map(|mut body| body.set_body_type(BodyType::Kinematic)), "e"),
        (|world, _, shape| world.shape_mut(shape)?.set_friction(0.1), ""),
    ];
    for (number, (edit, expected)) in edits.into_iter().enumerate() {
        for edits_the_ground in [false, true] {
            let mut world = grounded();
            add(&mut world, ball(0.0));
            let [Event::ContactBegin { a, b, .. }] = run(&mut world, 90)[..] else { panic!("it did not land") };
            let edited = if edits_the_ground { a } else { b };
            edit(&mut world, edited.body.id, edited.shape.id)?;
            assert_eq!(world.events(), []);
            let mut events = run(&mut world, 5);
            events.retain(|event| !matches!(event, Event::SensorBegin { .. }));
            // A ball still touches ground that has become kinematic.
            let expected = if number == 7 && edits_the_ground { "" } else { expected };
            assert_eq!(letters(&events), expected, "edit {number} of {edited:?}");
            if let Some(&Event::ContactEnd { a: first, b: second, .. }) = events.first() {
                assert_eq!((first, second), (a, b));
            }
        }
    }
    Ok(())
}

#[test]
fn turning_events_on_and_off_begins_and_ends_a_sleeping_contact() -> Result {
    let mut world = grounded();
    let id = add(&mut world, unit_box(0.0, 0.5));
    let shape = world.body(id)?.shapes().next().unwrap().id();
    run(&mut world, 90);
    for (events, expected) in [(true, "b"), (false, "e")] {
        world.shape_mut(shape)?.set_events(events);
        assert_eq!(letters(&run(&mut world, 90)), expected);
    }
    Ok(())
}

#[test]
fn bodies_can_come_and_go_while_events_are_read() -> Result {
    let mut world = grounded();
    for index in 0..20 {
        add(&mut world, ball(0.0).at([2.0 * index as f32, 3.0]));
    }
    let mut seen = Vec::new();
    for _ in 0..120 {
        run(&mut world, 1);
        while let Some(event) = world.next_event() {
            if let Event::ContactBegin { b, point, .. } = event {
                world.remove_body(b.body.id)?;
                world.add_body(unit_box(point.x, 0.5))?;
            }
            seen.push(event);
        }
    }
    assert_eq!(letters(&seen), "bh".repeat(20) + &"e".repeat(20));
    assert!(world.bodies().all(|body| body.tag() != 7) && world.counts().bodies == 21);
    Ok(())
}

#[test]
fn the_events_of_an_edit_wait_out_a_pause() -> Result {
    let mut world = earth();
    let id = add(&mut world, unit_box(0.0, 0.0));
    let hinge = world.add_joint(Joint::revolute(None, id, [0.0, 0.0]).tag(4))?;
    world.set_paused(true);
    world.remove_body(id)?;
    assert_eq!(run(&mut world, 3), []);
    world.set_paused(false);
    assert!(
        matches!(run(&mut world, 3)[..], [Event::JointRemoved { joint, .. }] if joint.id == hinge && joint.tag == 4)
    );
    Ok(())
}

#[test]
fn a_hit_at_any_speed_begins_is_reported_and_ends_once() {
    for (speed, restitution) in
        [3.0, 20.0, 300.0].into_iter().flat_map(|speed| [0.0, 1.0].map(|bounce| (speed, bounce)))
    {
        for phase in 0..10 {
            let mut world = space();
            add(&mut world, Body::fixed().shape(Shape::rect(2000.0, 0.2).friction(0.0)));
            let ball = Shape::circle(0.05).restitution(restitution).events(true);
            let height = 0.15 + speed * DT * (2.0 + 0.1 * phase as f32 + 0.03);
            add(&mut world, Body::dynamic().at([0.0, height]).velocity([0.0, -speed]).shape(ball));
            let tell = |event: Event| match event {
                Event::ContactBegin { .. } => Some('+'),
                Event::Hit { speed: found, point, .. } => {
                    Some(if (found - speed).abs() + (point.y - 0.1).abs() < 0.02 { '!' } else { '?' })
                }
                Event::ContactEnd { .. } => Some('-'),
                _ => None,
            };
            let story: String = run(&mut world, 20).into_iter().filter_map(tell).collect();
            assert_eq!(story, if restitution > 0.0 { "+!-" } else { "+!" }, "at {speed} m/s in phase {phase}");
        }
    }
}
