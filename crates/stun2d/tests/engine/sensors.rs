//! Sensors: what they see, and that every visit begins and ends once.

use crate::common::*;
use fastrand::Rng;
use std::collections::BTreeSet;
use stun2d::{Body, BodyId, BodyType, Event, Filter, QueryFilter, Shape, ShapeId, Vec2, World};

fn zone(width: f32, height: f32) -> Shape {
    Shape::rect(width, height).sensor(true)
}

fn ball(x: f32, y: f32) -> Body {
    Body::dynamic().at([x, y]).shape(Shape::circle(0.05))
}

fn first_shape(world: &World, body: BodyId) -> ShapeId {
    world.body(body).unwrap().shapes().next().unwrap().id()
}

/// Takes steps, and gives the beginnings and ends as `+` and `-`, each with the tag of the sensor's body.
fn story(world: &mut World, steps: usize) -> String {
    let tell = |event: Event| match event {
        Event::SensorBegin { sensor, .. } => Some(format!("+{}", sensor.body.tag)),
        Event::SensorEnd { sensor, .. } => Some(format!("-{}", sensor.body.tag)),
        _ => None,
    };
    run(world, steps).into_iter().filter_map(tell).collect()
}

#[test]
fn a_visit_begins_and_ends_in_the_steps_in_which_the_surfaces_meet_and_part() {
    let mut world = space();
    add(&mut world, Body::fixed().shape(zone(2.0, 2.0)));
    // At 0.1 m a step, its front passes x = −1 after 9.5 steps, and its back passes x = 1 after 30.5.
    let visitor = add(&mut world, ball(-2.0, 0.0).velocity([6.0, 0.0]));
    assert_eq!([9, 1, 20, 1, 20].map(|steps| story(&mut world, steps)), ["", "+0", "", "-0", ""]);
    assert_eq!(world.body(visitor).unwrap().velocity(), Vec2::new(6.0, 0.0));
}

#[test]
fn gates_that_are_crossed_in_one_step_are_reported_in_the_order_of_crossing() {
    let mut world = space();
    for (tag, x) in [(4, 6.0), (2, 2.0), (3, 3.0), (1, 1.0), (0, 0.0)] {
        let gate = if tag == 2 { Shape::segment([0.0, -1.0], [0.0, 1.0]).sensor(true) } else { zone(0.1, 2.0) };
        add(&mut world, Body::fixed().at([x, 0.0]).tag(tag).shape(gate));
    }
    let shot = add(&mut world, ball(0.0, 0.0));
    assert_eq!(story(&mut world, 1), "+0");
    world.body_mut(shot).unwrap().set_velocity([360.0, 0.0]).unwrap();
    assert_eq!(story(&mut world, 1), "-0+1-1+2-2+3-3+4");
}

#[test]
fn a_fast_sensor_sees_what_it_passes() {
    for visitor in [Body::fixed(), Body::kinematic(), Body::dynamic().awake(false)] {
        let mut world = space();
        add(&mut world, visitor.at([9.0, 0.0]).shape(Shape::circle(0.1)));
        add(&mut world, Body::kinematic().velocity([360.0, 0.0]).shape(zone(0.1, 0.1)));
        assert_eq!([1, 1, 1].map(|steps| story(&mut world, steps)), ["", "+0-0", ""]);
    }
}

#[test]
fn two_fast_paths_that_cross_are_a_visit_only_if_both_are_there_at_once() {
    for (start, expected) in [(-9.0, "+0-0"), (-7.0, "")] {
        let mut world = space();
        add(&mut world, Body::kinematic().at([-9.0, 0.0]).velocity([360.0, 0.0]).shape(zone(0.2, 0.2)));
        add(&mut world, ball(0.0, start).velocity([0.0, 360.0]));
        assert_eq!(story(&mut world, 3), expected);
    }
}

#[test]
fn a_swung_blade_sees_what_is_within_its_reach() {
    for (distance, expected) in [(1.9, "+0-0"), (2.1, "")] {
        let mut world = space();
        add(&mut world, Body::kinematic().angle(-1.1).angular_velocity(45.0).shape(zone(2.0, 0.02).offset([1.0, 0.0])));
        add(&mut world, ball(distance, 0.0));
        assert_eq!(story(&mut world, 3), expected);
    }
}

#[test]
fn what_slides_by_or_stops_just_short_is_not_seen() {
    let mut world = space();
    add(&mut world, Body::fixed().at([0.0, -1.0]).shape(zone(8.0, 2.0)));
    add(&mut world, unit_box(-6.0, 0.5001).velocity([20.0, 0.0]));
    let lift = add(&mut world, Body::kinematic().at([0.0, -9.0]).shape(Shape::rect(1.0, 1.0)));
    world.body_mut(lift).unwrap().move_to([0.0, -2.5001], 0.0).unwrap();
    assert_eq!(story(&mut world, 40), "");
}

#[test]
fn sleep_ends_nothing_and_a_sensor_wakes_nothing() {
    let mut world = grounded();
    let room = add(&mut world, Body::fixed().shape(zone(4.0, 4.0)));
    let cargo = add(&mut world, unit_box(0.0, 0.5));
    assert_eq!(story(&mut world, 90), "+0");
    add(&mut world, Body::fixed().tag(1).shape(zone(4.0, 4.0)));
    assert_eq!(story(&mut world, 1), "+1");
    assert!(!world.body(cargo).unwrap().is_awake());
    let visitors = world.shape(first_shape(&world, room)).unwrap().visitors();
    assert_eq!(Vec::from_iter(visitors.map(|visitor| visitor.body.id)), [cargo]);
    assert_eq!(world.shape(first_shape(&world, cargo)).unwrap().visited_sensors().len(), 2);
}

#[test]
fn a_foot_sensor_sees_the_ground_but_not_its_own_body_or_other_sensors() {
    let mut world = earth();
    let floor = add(&mut world, ground());
    add(&mut world, Body::fixed().tag(1).at([0.0, -0.5]).shape(zone(4.0, 0.9)));
    let player = add(
        &mut world,
        Body::dynamic().at([0.0, 1.0]).shape(zone(0.5, 0.4).offset([0.0, -0.5])).shape(Shape::rect(1.0, 1.0)),
    );
    assert_eq!(story(&mut world, 60), "+0");
    assert_eq!(world.shape(first_shape(&world, player)).unwrap().visitors().next().unwrap().body.id, floor);
}

#[test]
fn concave_shapes_make_one_visit() {
    let mut world = space();
    let cup = Shape::polygon([[-2.0, 2.0], [-2.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 0.6]]);
    add(&mut world, Body::fixed().shape(cup.clone().sensor(true)));
    add(&mut world, Body::dynamic().at([-6.0, 0.1]).velocity([12.0, 0.0]).shape(cup));
    assert_eq!(story(&mut world, 60), "+0-0");
}

#[test]
fn edits_that_leave_a_body_inside_end_nothing() {
    let mut world = space();
    add(&mut world, Body::kinematic().shape(zone(4.0, 4.0)));
    let visitor = add(&mut world, ball(0.0, 0.0));
    assert_eq!(story(&mut world, 1), "+0");
    world.body_mut(visitor).unwrap().set_position([1.0, 1.0]).unwrap();
    world.body_mut(visitor).unwrap().set_body_type(BodyType::Static);
    world.shape_mut(first_shape(&world, visitor)).unwrap().set_geometry(&Shape::rect(1.0, 1.0)).unwrap();
    world.shift_origin([100.0, 0.0]).unwrap();
    assert_eq!(story(&mut world, 2), "");
}

#[test]
fn a_teleport_across_a_sensor_is_no_visit() {
    let mut world = space();
    add(&mut world, Body::fixed().shape(zone(1.0, 1.0)));
    let visitor = add(&mut world, ball(-3.0, 0.0).velocity([1.0, 0.0]));
    run(&mut world, 1);
    world.body_mut(visitor).unwrap().set_position([3.0, 0.0]).unwrap();
    assert_eq!(story(&mut world, 2), "");
}

fn spread(rng: &mut Rng, reach: f32) -> Vec2 {
    Vec2::new(2.0 * rng.f32() - 1.0, 2.0 * rng.f32() - 1.0) * reach
}

fn random_filter(rng: &mut Rng) -> Filter {
    Filter::new().category(rng.u64(1..4)).mask(rng.u64(1..4))
}

fn random_shape(rng: &mut Rng) -> Shape {
    let dart = Shape::polygon([[-1.0, -1.0], [0.0, -0.2], [1.0, -1.0], [0.0, 1.0]]);
    let shape = rng.choice([Shape::circle(0.7), Shape::rect(2.0, 1.0), dart]).unwrap();
    shape.offset(spread(rng, 1.0)).sensor(rng.bool()).filter(random_filter(rng))
}

fn edit_at_random(world: &mut World, rng: &mut Rng) {
    let bodies = Vec::from_iter(world.bodies().map(|body| body.id()));
    let kind = rng.choice([BodyType::Static, BodyType::Kinematic, BodyType::Dynamic]).unwrap();
    let Some(&id) = rng.choice(&bodies).filter(|_| bodies.len() >= 20) else {
        let body = Body::dynamic().at(spread(rng, 5.0)).linear_damping(5.0).shape(random_shape(rng));
        let id = add(world, body);
        return world.body_mut(id).unwrap().set_body_type(kind);
    };
    let shape = world.body(id).unwrap().shapes().last().map(|shape| shape.id());
    match (rng.u8(..12), shape) {
        (0, _) => world.remove_body(id).unwrap(),
        (1, _) => world.body_mut(id).unwrap().set_enabled(rng.u8(..3) > 0),
        (2, _) => world.body_mut(id).unwrap().set_body_type(kind),
        (3, _) => world.body_mut(id).unwrap().set_transform(spread(rng, 5.0), rng.f32()).unwrap(),
        (4, _) => drop(world.body_mut(id).unwrap().set_velocity(spread(rng, 10.0))),
        (5, _) => drop(world.body_mut(id).unwrap().set_angular_velocity(20.0 * rng.f32())),
        (6, _) => world.body_mut(id).unwrap().set_awake(false),
        (7, Some(shape)) => world.remove_shape(shape).unwrap(),
        (8, Some(shape)) => world.shape_mut(shape).unwrap().set_sensor(rng.bool()).unwrap(),
        (9, Some(shape)) => world.shape_mut(shape).unwrap().set_filter(random_filter(rng)),
        (10, Some(shape)) => world.shape_mut(shape).unwrap().set_geometry(&random_shape(rng)).unwrap(),
        _ => drop(world.add_shape(id, random_shape(rng)).unwrap()),
    }
}

/// Every pair of a sensor and a shape in it, found afresh by queries; and the same, as the sensors list them.
fn overlaps_and_lists(world: &World) -> [BTreeSet<(ShapeId, ShapeId)>; 2] {
    let (mut overlaps, mut lists, mut found) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for sensor in world.bodies().flat_map(|body| body.shapes()).filter(|shape| shape.is_sensor()) {
        lists.extend(sensor.visitors().map(|visitor| (sensor.id(), visitor.shape.id)));
        let (body, probe) = (sensor.body(), world.probe(&Shape::new(sensor.geometry())).unwrap());
        world.overlap_shape(&probe, body.transform(), QueryFilter::new().without(body.id()), &mut found).unwrap();
        let seen = found.iter().map(|collider| world.shape(collider.shape.id).unwrap()).filter(|visitor| {
            let is_level = [body, visitor.body()].iter().all(|body| body.body_type() == BodyType::Static);
            body.is_enabled() && !is_level && sensor.filter().collides_with(visitor.filter())
        });
        overlaps.extend(seen.map(|visitor| (sensor.id(), visitor.id())));
    }
    [overlaps, lists]
}

#[test]
fn events_pair_up_and_match_the_overlaps_through_any_edits_and_a_rollback() {
    let mut ends = 0;
    for seed in 0..8 {
        let (mut world, mut rng, mut open) = (space(), Rng::with_seed(seed), BTreeSet::new());
        let mut replay = space();
        for _ in 0..200 {
            (0..rng.u8(..4)).for_each(|_| edit_at_random(&mut world, &mut rng));
            replay.clone_from(&world);
            let events = run(&mut world, 1);
            assert_eq!((&run(&mut replay, 1), replay.state_hash()), (&events, world.state_hash()));
            for event in events {
                match event {
                    Event::SensorBegin { sensor, visitor, .. } => {
                        assert!(open.insert((sensor.shape.id, visitor.shape.id)))
                    }
                    Event::SensorEnd { sensor, visitor, .. } => {
                        assert!(open.remove(&(sensor.shape.id, visitor.shape.id)));
                        ends += 1;
                    }
                    _ => {}
                }
            }
            assert_eq!(overlaps_and_lists(&world), [open.clone(), open.clone()], "seed {seed}");
        }
    }
    assert!(ends > 300, "only {ends} visits");
}

#[test]
fn warmed_up_sensors_allocate_nothing() {
    let (mut world, mut rng) = (space(), Rng::with_seed(1));
    for _ in 0..60 {
        let body = Body::kinematic().at(spread(&mut rng, 8.0)).velocity(spread(&mut rng, 40.0));
        add(&mut world, body.shape(random_shape(&mut rng)));
    }
    let (start, mut events) = (world.clone(), 0);
    let mut play = |world: &mut World| {
        for _ in 0..20 {
            world.step(DT).unwrap();
            events += world.events().len();
        }
    };
    play(&mut world);
    world.clone_from(&start);
    assert_eq!(allocation_counter::measure(|| play(&mut world)).count_total, 0);
    assert!(events > 40, "only {events} events");
}

#[test]
fn a_ball_that_bounces_within_a_step_visits_what_is_before_the_wall() {
    for phase in 0..20 {
        let mut world = space();
        add(&mut world, Body::fixed().tag(1).at([0.9, 0.0]).shape(zone(0.02, 9.0)));
        add(&mut world, Body::fixed().at([1.5, 0.0]).shape(Shape::rect(1.0, 9.0).restitution(1.0)));
        add(&mut world, ball(-0.05 * phase as f32, 0.0).velocity([60.0, 0.0]));
        assert!(story(&mut world, 5).starts_with("+1-1"), "in phase {phase}");
    }
}

#[test]
fn a_sensor_sees_another_only_if_it_asks_whichever_of_them_moves() -> stun2d::Result {
    for (speed, seer_moves) in [(6.0, false), (6.0, true), (350.0, false), (350.0, true)] {
        let mut world = space();
        let mover = add(&mut world, Body::kinematic().at([-3.0, 0.0]).velocity([speed, 0.0]));
        let post = add(&mut world, Body::fixed());
        let [own, other] = if seer_moves { [mover, post] } else { [post, mover] };
        let hitbox = world.add_shape(own, Shape::circle(0.5).sensor(true).sees_sensors(true))?;
        let hurtbox = world.add_shape(other, Shape::rect(0.2, 1.0).sensor(true))?;
        let visit = |event: &Event| match *event {
            Event::SensorBegin { sensor, visitor, .. } => (true, sensor.shape.id, visitor.shape.id),
            Event::SensorEnd { sensor, visitor, .. } => (false, sensor.shape.id, visitor.shape.id),
            _ => panic!("{event:?}"),
        };
        let visits: Vec<_> = run(&mut world, 60).iter().map(visit).collect();
        assert_eq!(visits, [(true, hitbox, hurtbox), (false, hitbox, hurtbox)]);
    }
    Ok(())
}

#[test]
fn sensors_that_see_each_other_end_both_visits() -> stun2d::Result {
    let mut world = space();
    let [a, b] = [(); 2].map(|()| add(&mut world, Body::kinematic()));
    let [first, second] = [a, b].map(|body| world.add_shape(body, Shape::circle(1.0).sensor(true)).unwrap());
    assert_eq!(run(&mut world, 60), []);
    for shape in [first, second] {
        world.shape_mut(shape)?.set_sees_sensors(true);
    }
    assert_eq!(run(&mut world, 1).len(), 2);
    assert_resumes(&mut world, 2);
    world.remove_body(a)?;
    assert!(matches!(run(&mut world, 1)[..], [Event::SensorEnd { .. }, Event::SensorEnd { .. }]));
    assert_eq!(world.shape(second)?.visitors().len(), 0);
    Ok(())
}
