//! An edit to the level disturbs only what it touches.

use super::random::between;
use crate::common::*;
use fastrand::Rng;
use stun2d::{Body, BodyId, Event, Rotation, Shape, ShapeId, Vec2, World};

const SEEDS: u64 = 60;

/// Land that is level at y = 0 from x = −20 to 20, in one of four forms.
fn land(form: u64) -> Body {
    let land = Body::fixed().cuttable(true);
    match form % 4 {
        0 => land.at([0.0, -2.0]).shape(Shape::rect(60.0, 4.0)),
        1 => land.shape(valley(3.0)),
        2 => land.shapes((-25..25).map(|x| Shape::rect(1.0, 4.0).offset([x as f32 + 0.5, -2.0]))),
        _ => land.shapes([-20.0, 0.0, 20.0].map(|x| Shape::rect(20.0, 4.0).offset([x, -2.0]))),
    }
}

fn valley(rim: f32) -> Shape {
    let top = [[30.0, rim], [20.0, 0.0], [-20.0, 0.0], [-30.0, 5.0]];
    Shape::polygon(top.into_iter().chain([[-30.0, -6.0], [3.0, -4.0], [30.0, -6.0]]))
}

fn cargo(x: f32, y: f32, shape: Shape) -> Body {
    Body::dynamic().at([x, y]).shape(shape.events(true)).cuttable(false)
}

fn stack(world: &mut World, x: f32, height: usize) -> Vec<BodyId> {
    (0..height).map(|row| add(world, cargo(x, row as f32 + 0.5, Shape::rect(1.0, 1.0)))).collect()
}

fn is_awake(world: &World, body: BodyId) -> bool {
    world.body(body).unwrap().is_awake()
}

fn any_awake(world: &World) -> bool {
    world.bodies().any(|body| body.is_awake())
}

/// The force with which static bodies hold a body up.
fn support(world: &World, body: BodyId) -> f32 {
    let contacts = world.body(body).unwrap().contacts();
    let with_land = contacts.filter(|contact| world.body(contact.other.body.id).unwrap().mass() == 0.0);
    with_land.map(|contact| -contact.normal.y * contact.impulse / DT).sum()
}

/// Takes a crater out of the surface or from under it, at least 10 cm from each box at `xs`.
fn dig_beside(world: &mut World, rng: &mut Rng, xs: &[f32]) {
    loop {
        let (x, radius) = (between(rng, -19.0, 19.0), between(rng, 0.2, 0.7));
        if xs.iter().all(|other| (x - other).abs() > radius + 0.6) {
            world.carve(&Shape::circle(radius).offset([x, between(rng, -0.8, 0.1)])).unwrap();
            return assert_eq!(world.validate(), Ok(()));
        }
    }
}

/// Removes every body, and checks that each beginning among all the events has had exactly one end.
#[track_caller]
fn assert_all_end(mut world: World, mut events: Vec<Event>) {
    let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
    bodies.into_iter().for_each(|body| world.remove_body(body).unwrap());
    events.extend(run(&mut world, 1));
    let mut open = std::collections::BTreeSet::<[ShapeId; 2]>::new();
    for event in events {
        match event {
            Event::ContactBegin { a, b, .. } => assert!(open.insert([a.shape.id, b.shape.id])),
            Event::ContactEnd { a, b, .. } => assert!(open.remove(&[a.shape.id, b.shape.id])),
            _ => {}
        }
    }
    assert!(open.is_empty());
}

#[test]
fn craters_beside_sleepers_end_no_contact_and_wake_nothing() {
    for seed in 0..SEEDS {
        let (mut world, mut rng) = (earth(), Rng::with_seed(seed));
        add(&mut world, land(seed));
        let xs = [between(&mut rng, -1.0, 1.0), between(&mut rng, -18.0, -5.0), between(&mut rng, 5.0, 18.0)];
        let (tower, lone) = (stack(&mut world, xs[0], 5), stack(&mut world, xs[1], 1)[0]);
        let ball = add(&mut world, cargo(xs[2], 0.5, Shape::circle(0.5).density(4.0 / std::f32::consts::PI)));
        let mut events = run(&mut world, 90);
        for crater in 0..40 {
            dig_beside(&mut world, &mut rng, &xs);
            let news = run(&mut world, rng.usize(0..2));
            // Craters that meet may cut a chip loose, which gives the land a new id.
            let has_split = news.iter().any(|event| matches!(event, Event::Split { .. }));
            let is_of_contact = |event: &Event| matches!(event, Event::ContactBegin { .. } | Event::ContactEnd { .. });
            assert!(has_split || !news.iter().any(is_of_contact), "seed {seed}, crater {crater}: {news:?}");
            assert!(!any_awake(&world), "seed {seed}, crater {crater}");
            events.extend(news);
            for (body, mass) in [(tower[0], 5.0), (lone, 1.0), (ball, 1.0)] {
                assert_near!(support(&world, body), mass * G, 0.2, "the support, seed {seed}, crater {crater}");
            }
        }
        events.extend(run(&mut world, 1));

        [tower[0], lone, ball].into_iter().for_each(|body| world.body_mut(body).unwrap().set_awake(true));
        for _ in 0..20 {
            assert_eq!(run(&mut world, 1), [], "seed {seed}");
            world.bodies().for_each(|body| assert_near!(body.velocity(), Vec2::ZERO, 0.01, "seed {seed}"));
        }
        assert_all_end(world, events);
    }
}

#[test]
fn a_sleeper_wakes_when_any_of_its_support_goes_after_other_craters() {
    for seed in 0..SEEDS {
        let (mut start, mut rng) = (earth(), Rng::with_seed(seed));
        let x = between(&mut rng, -15.0, 15.0);
        add(&mut start, land(seed));
        let cargo = add(&mut start, cargo(x, 0.5, Shape::rect(1.0, 1.0)).awake(seed % 3 != 0));
        let events = run(&mut start, 60);
        (0..12).for_each(|_| dig_beside(&mut start, &mut rng, &[x]));
        assert!(!is_awake(&start, cargo), "seed {seed}");
        let nick = |offset: f32| Shape::circle(0.1).offset([x + offset, 0.0]);
        for tool in [nick(-0.5), nick(0.0), nick(0.5), Shape::rect(2.0, 0.008).offset([x, 0.0])] {
            let mut world = start.clone();
            world.carve(&tool).unwrap();
            assert!(is_awake(&world, cargo), "seed {seed}, {tool:?}");
        }
        start.carve(&Shape::rect(1.4, 4.0).offset([x, 0.0])).unwrap();
        let events = [events, run(&mut start, 90)].concat();
        assert_near!(start.body(cargo).unwrap().position(), [x, -1.5], 0.02, "the crate, seed {seed}");
        assert_all_end(start, events);
    }
}

#[test]
fn a_crate_falls_asleep_while_craters_are_dug_elsewhere() {
    let (mut world, mut rng) = (earth(), Rng::with_seed(1));
    add(&mut world, land(0));
    let cargo = stack(&mut world, 0.0, 1)[0];
    for _ in 0..12 {
        dig_beside(&mut world, &mut rng, &[0.0]);
        run(&mut world, 5);
    }
    assert!(!is_awake(&world, cargo));
}

#[test]
fn edits_to_distant_shapes_of_the_land_wake_nothing() -> stun2d::Result {
    for seed in 0..SEEDS {
        let (mut world, x) = (earth(), between(&mut Rng::with_seed(seed), -10.0, 10.0));
        let land = add(&mut world, Body::fixed());
        let floor = world.add_shape(land, valley(3.0))?;
        let cargo = stack(&mut world, x, 2)[0];
        let events = run(&mut world, 60);
        let assert_calm = |world: &mut World| {
            assert_eq!((world.validate(), run(world, seed as usize % 2)), (Ok(()), Vec::new()), "seed {seed}");
            assert!(!any_awake(world), "seed {seed}");
            assert_near!(support(world, cargo), 2.0 * G, 0.1);
        };
        // The box around the roof holds the crates.
        let roof = world.add_shape(land, Shape::polygon([[-30.0, 0.0], [30.0, 20.0], [-30.0, 20.0]]))?;
        assert_calm(&mut world);
        world.shape_mut(roof)?.set_friction(0.1)?;
        assert_calm(&mut world);
        world.shape_mut(roof)?.set_geometry(&Shape::segment([-30.0, 0.0], [30.0, 25.0]))?;
        assert_calm(&mut world);
        world.remove_shape(roof)?;
        assert_calm(&mut world);
        world.shape_mut(floor)?.set_geometry(&valley(-1.0))?;
        assert_calm(&mut world);
        for rise in [-0.0005, 0.005] {
            let mut world = world.clone();
            world.shape_mut(floor)?.set_geometry(&valley(-1.0).offset([0.0, rise]))?;
            assert!(is_awake(&world, cargo), "seed {seed}, rise {rise}");
        }
        world.remove_shape(floor)?;
        assert!(is_awake(&world, cargo));
        assert_all_end(world, events);
    }
    Ok(())
}

#[test]
fn a_sleeper_passes_to_the_piece_under_it_when_the_land_is_split() -> stun2d::Result {
    for seed in 0..SEEDS {
        let (mut world, mut rng) = (earth(), Rng::with_seed(seed));
        add(&mut world, land(seed));
        let cargo = stack(&mut world, between(&mut rng, -5.0, 5.0), 2)[0];
        let events = run(&mut world, 60);
        let x = between(&mut rng, 7.0, 18.0) * if seed % 8 < 4 { 1.0 } else { -1.0 };
        let pieces = match seed % 3 {
            0 => world.carve(&Shape::rect(1.0, 30.0).offset([x, 0.0]))?.remove(0).pieces,
            _ => world.slice([x, -10.0], [x, 10.0])?.remove(0).pieces,
        };
        assert_eq!((pieces.len(), world.validate()), (2, Ok(())));
        let news = run(&mut world, 5);
        assert!(!any_awake(&world), "seed {seed}");
        assert_near!(support(&world, cargo), 2.0 * G, 0.1);
        let ends = news.iter().filter(|event| matches!(event, Event::ContactEnd { .. })).count();
        assert_eq!(news.iter().filter(|event| matches!(event, Event::ContactBegin { .. })).count(), ends);
        pieces.iter().try_for_each(|piece| world.remove_body(piece.body))?;
        assert!(is_awake(&world, cargo));
        assert_all_end(world, [events, news].concat());
    }
    Ok(())
}

#[test]
fn copies_taken_straight_after_a_carve_replay_exactly() -> stun2d::Result {
    for seed in 0..SEEDS / 2 {
        let (mut world, mut rng) = (earth(), Rng::with_seed(seed));
        add(&mut world, land(seed));
        let tower = stack(&mut world, 0.3, 4);
        run(&mut world, 60);
        add(&mut world, cargo(0.3, 4.7, Shape::rect(1.0, 1.0)));
        (0..15).for_each(|_| dig_beside(&mut world, &mut rng, &[0.3]));
        assert!(!is_awake(&world, tower[0]), "seed {seed}");
        let copies = [world.clone(), World::load(&world.save(&[]))?.world];
        let events = run(&mut world, 90);
        for mut copy in copies {
            assert_eq!((run(&mut copy, 90), copy.state_hash()), (events.clone(), world.state_hash()), "seed {seed}");
        }
        assert_near!(world.body(tower[3])?.position(), [0.3, 3.5], 0.02);
    }
    Ok(())
}

#[test]
fn land_that_holds_crates_is_still_divided_as_it_grows_intricate() {
    let (mut world, mut rng, xs) = (earth(), Rng::with_seed(7), [-18.0, 0.0, 18.0]);
    add(&mut world, land(0));
    xs.into_iter().for_each(|x| drop(stack(&mut world, x, 1)));
    run(&mut world, 60);
    (0..200).for_each(|_| dig_beside(&mut world, &mut rng, &xs));
    let points = world
        .shapes()
        .filter_map(|shape| shape.geometry().outline(0.005).unwrap())
        .map(|outline| outline.points().len() + outline.holes().iter().map(|hole| hole.len()).sum::<usize>());
    assert!(points.max() < Some(200) && !any_awake(&world));
}

#[test]
fn a_heap_on_rough_tilted_land_far_from_the_origin_sleeps_through_craters() {
    for seed in 0..SEEDS {
        let (mut world, mut rng) = (earth(), Rng::with_seed(seed));
        let (origin, tilt) = (Vec2::new(between(&mut rng, -500.0, 500.0), 100.0), between(&mut rng, -0.1, 0.1));
        let place = |x: f32, y: f32| origin + Rotation::new(tilt) * Vec2::new(x, y);
        let height = |x: i32| if x.abs() == 4 { 3.0 } else { 0.0 };
        let top: Vec<_> = (-30..=30).rev().map(|x| [x as f32, height(x) + between(&mut rng, -0.3, 0.3)]).collect();
        let outline = Shape::polygon(top.into_iter().chain([[-30.0, -8.0], [30.0, -8.0]]));
        add(&mut world, Body::fixed().at(origin).angle(tilt).shape(outline).cuttable(true));
        for index in 0..12 {
            let shapes = [Shape::rect(0.9, 0.5), Shape::circle(0.3), Shape::capsule([-0.3, 0.0], [0.3, 0.0], 0.15)];
            let shape = shapes[rng.usize(0..3)].clone().rolling_resistance(0.1).events(seed % 2 == 0);
            let at = place((index % 4) as f32 - 1.5, (index / 4) as f32 + 1.0);
            add(&mut world, Body::dynamic().at(at).shape(shape).cuttable(false));
        }
        let mut events = run(&mut world, 600);
        assert!(!any_awake(&world), "seed {seed}");
        let mut untouched = world.clone();
        for crater in 0..30 {
            let x = between(&mut rng, -25.0, 25.0);
            let y = if x.abs() < 6.0 { between(&mut rng, -6.0, -1.0) } else { 0.0 };
            world.carve(&Shape::circle(0.5).offset(place(x, y))).unwrap();
            events.extend(run(&mut world, rng.usize(0..2)));
            assert!(!any_awake(&world), "seed {seed}, crater {crater}");
        }
        let heap: Vec<_> = world.bodies().filter(|body| body.mass() > 0.0).map(|body| body.id()).collect();
        for world in [&mut world, &mut untouched] {
            heap.iter().for_each(|&body| world.body_mut(body).unwrap().set_awake(true));
        }
        events.extend(run(&mut world, 20));
        run(&mut untouched, 20);
        for body in heap {
            let [carved, expected] = [&world, &untouched].map(|world| world.body(body).unwrap().position());
            assert_near!(carved, expected, 0.005, "seed {seed}");
        }
        assert_all_end(world, events);
    }
}

#[test]
fn a_sleeper_that_stands_through_a_one_way_platform_is_left_alone() {
    let mut world = grounded();
    add(&mut world, Body::fixed().at([0.0, 0.6]).shape(Shape::rect(20.0, 0.4).one_way(Vec2::Y)).cuttable(true));
    stack(&mut world, 0.0, 1);
    run(&mut world, 60);
    assert_eq!(world.carve(&Shape::circle(0.1).offset([5.0, 0.8])).unwrap().len(), 1);
    assert_eq!(world.slice([-5.0, 0.1], [-5.0, 2.0]).unwrap().len(), 1);
    assert!(!any_awake(&world));
}

#[test]
fn a_one_sided_chain_wakes_its_load_only_when_it_changes_under_it() -> stun2d::Result {
    let chain = |end: f32| vec![[-9.0, 0.0], [0.2, 0.0], [5.0, 0.0], [9.0, end]];
    let mut world = earth();
    let land = add(&mut world, Body::fixed());
    let road = world.add_shape(land, Shape::chain(chain(0.0)).one_sided(true))?;
    let cargo = stack(&mut world, 0.0, 1)[0];
    run(&mut world, 60);
    world.shape_mut(road)?.set_geometry(&Shape::chain(chain(2.0)).one_sided(true))?;
    assert!(run(&mut world, 2).is_empty() && !is_awake(&world, cargo));
    world.shape_mut(road)?.set_geometry(&Shape::chain(chain(2.0).into_iter().rev()).one_sided(true))?;
    assert!(is_awake(&world, cargo));
    Ok(())
}
