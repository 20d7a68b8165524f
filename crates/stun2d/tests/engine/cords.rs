//! Cords: how they hang, carry and part.

use crate::common::*;
use stun2d::*;

fn ball(x: f32, y: f32, mass: f32) -> Body {
    Body::dynamic().at([x, y]).mass(mass).shape(Shape::circle(0.3))
}

/// A ball of 10 kg under 4 m of cord, which hangs from the origin.
fn hung(change: impl FnOnce(Cord) -> Cord) -> (World, BodyId, CordId) {
    let mut world = earth();
    let load = add(&mut world, ball(0.0, -4.3, 10.0));
    let cord = world.add_cord(change(Cord::new([0.0, 0.0], [0.0, -4.0], 0.06).b(load))).unwrap();
    (world, load, cord)
}

fn strands(world: &World, cord: CordId) -> Vec<Vec<Vec2>> {
    world.cord(cord).unwrap().strands().collect()
}

fn partings(events: &[Event]) -> Vec<Vec2> {
    let point = |event: &Event| if let Event::CordParted { point, .. } = event { Some(*point) } else { None };
    events.iter().filter_map(point).collect()
}

fn height(world: &World, body: BodyId) -> f32 {
    world.body(body).unwrap().position().y
}

fn is_asleep(world: &World) -> bool {
    world.awake_bodies().next().is_none()
}

/// 2a sinh(4 / a) = 10 gives a = 3.382.
#[test]
fn a_slack_cord_starts_and_sleeps_as_a_catenary_with_its_tension() {
    let (mut world, a) = (earth(), 3.382);
    let cord = world.add_cord(Cord::new([-4.0, 0.0], [4.0, 0.0], 0.06).length(10.0)).unwrap();
    for steps in [0, 120] {
        run(&mut world, steps);
        for point in &strands(&world, cord)[0] {
            assert_near!(point.y, a * ((point.x / a).cosh() - (4.0 / a).cosh()), 0.01);
        }
    }
    assert!(is_asleep(&world));
    let cord = world.cord(cord).unwrap();
    let weight_per_metre = G * cord.links().map(|link| link.mass()).sum::<f32>() / 10.0;
    assert_near!(cord.tension() / (weight_per_metre * a * (4.0 / a).cosh()), 1.0, 0.03);
}

#[test]
fn a_cord_starts_joined_up_whatever_its_ends_slack_and_gravity() {
    let ends = [[0.0, 0.0], [0.0, -3.0], [0.0, 3.0], [0.1, -3.0], [0.4, 3.0], [-3.0, 1.0], [5.0, -4.0]];
    for (gravity, end) in [[0.0, -G], [0.0, 0.0], [3.0, 4.0]].into_iter().flat_map(|it| ends.map(|end| (it, end))) {
        for (slack, links) in [(1e-4, 20), (0.1, 2), (0.1, 3), (1.0, 21), (30.0, 100)] {
            let (mut world, length) = (World::new(gravity), Vec2::from(end).length().max(1.0) + slack);
            let cord = world.add_cord(Cord::new([0.0, 0.0], end, 0.05).length(length).links(links)).unwrap();
            for hinge in world.cord(cord).unwrap().hinges() {
                let [on_a, on_b] = hinge.anchors();
                assert_near!(on_a, on_b, 1e-4, "a hinge of {length} m to {end:?} under {gravity:?}");
            }
        }
    }
}

#[test]
fn a_heavy_load_hardly_stretches_it_and_keeps_swinging() {
    for (length, thickness, mass) in [(5.0, 0.06, 70.0), (2.0, 0.02, 500.0), (12.0, 0.1, 70.0)] {
        let mut world = earth();
        let load = add(&mut world, ball(length, 0.0, mass));
        world.add_cord(Cord::new([0.0, 0.0], [length, 0.0], thickness).b(load)).unwrap();
        let mut last_swings = f32::MIN;
        for step in 0..900 {
            world.step(DT).unwrap();
            let position = world.body(load).unwrap().position();
            assert!(position.length() < length + 0.01, "{position} at step {step}");
            last_swings = last_swings.max(if step > 600 { position.y } else { f32::MIN });
        }
        assert!((-0.15 * length..0.0).contains(&last_swings), "{length} m rises to {last_swings}");
    }
}

#[test]
fn any_swipe_parts_a_sleeping_cord_once_and_near_the_blade() {
    let (mut asleep, load, cord) = hung(|cord| cord);
    run(&mut asleep, 60);
    assert!(is_asleep(&asleep));
    for y in (0..=39).map(|tenth| -0.1 * tenth as f32).chain((0..20).map(|step| -2.0 + 0.0107 * step as f32)) {
        let middle = Vec2::new(0.0, y);
        for arm in [[1.0, 0.0], [1.0, 1.0], [0.004, 0.09], [0.01, 0.0]].map(Vec2::from) {
            let mut world = asleep.clone();
            world.slice(middle - arm * 0.09, middle + arm).unwrap();
            assert!(!world.cord(cord).unwrap().is_whole());
            let points = partings(&run(&mut world, 12));
            assert!(matches!(points[..], [point] if point.distance(middle) < 0.2), "{points:?} for {y} and {arm}");
            assert_near!(world.body(load).unwrap().velocity().y, -12.0 * DT * G, 0.02);
        }
    }
}

#[test]
fn a_graze_a_swipe_in_short_slices_and_a_carve_each_part_it_once() {
    let cuts: [fn(&mut World); 4] = [
        |world| _ = world.slice([0.025, -1.0], [0.028, -3.0]).unwrap(),
        |world| (-9..9).for_each(|it| _ = world.slice([0.01 * it as f32, -2.05], [0.01 * it as f32 + 0.01, -2.05])),
        |world| _ = world.carve(&Shape::circle(0.01).offset([0.0, -2.1])).unwrap(),
        |world| _ = world.carve(&Shape::rect(1.0, 1.0).offset([0.0, -2.0])).unwrap(),
    ];
    for cut in cuts {
        let (mut world, load, cord) = hung(|cord| cord);
        cut(&mut world);
        assert_eq!(strands(&world, cord).iter().map(|strand| strand.len() - 1).sum::<usize>(), 20);
        assert_eq!((strands(&world, cord).len(), partings(&run(&mut world, 30)).len()), (2, 1));
        assert!(height(&world, load) < -5.5);
    }
}

#[test]
fn a_swipe_across_both_sides_of_a_loop_parts_both() {
    let mut world = earth();
    let cord = world.add_cord(Cord::new([-1.0, 0.0], [1.0, 0.0], 0.06).length(6.0)).unwrap();
    world.slice([-2.0, -1.0], [2.0, -1.0]).unwrap();
    assert_eq!(strands(&world, cord).len(), 3);
}

#[test]
fn a_strand_that_hung_plumb_falls_in_a_heap() {
    let mut world = grounded();
    let cord = world.add_cord(Cord::hanging([0.0, 4.5], 4.0, 0.06)).unwrap();
    world.slice([-1.0, 4.1], [1.0, 4.1]).unwrap();
    run(&mut world, 300);
    assert!(strands(&world, cord)[1].iter().all(|point| point.y < 0.5));
}

#[test]
fn a_miss_a_filter_and_an_uncuttable_cord_leave_it_whole() {
    let (mut world, _, cord) = hung(|cord| cord.filter(Filter::new().category(2)));
    world.slice([-1.0, -2.0], [-0.04, -2.0]).unwrap();
    world.slice_with([-1.0, -2.0], [1.0, -2.0], QueryFilter::new().mask(1)).unwrap();
    world.carve_with(&Shape::circle(1.0), QueryFilter::new().body_types(&[BodyType::Static])).unwrap();
    assert!(world.cord(cord).unwrap().is_whole());

    let (mut world, _, cord) = hung(|cord| cord.cuttable(false));
    world.slice([-1.0, -2.0], [1.0, -2.0]).unwrap();
    assert!(world.cord(cord).unwrap().is_whole());
}

#[test]
fn it_parts_in_one_place_under_more_than_its_breaking_force() {
    for (force, breaks) in [(110.0, 0), (90.0, 1), (10.0, 1)] {
        let (mut world, load, cord) = hung(|cord| cord.break_force(force).tag(7));
        let events = run(&mut world, 60);
        assert_eq!(partings(&events).len(), breaks, "{force} N");
        assert!(events.iter().all(|event| !matches!(event, Event::CordParted { cord, .. } if cord.tag != 7)));
        assert_eq!((world.cord(cord).unwrap().is_whole(), height(&world, load) > -4.4), (breaks == 0, breaks == 0));
    }
}

#[test]
fn cords_that_are_tied_deep_in_a_body_and_in_the_level_push_neither_it_nor_each_other() {
    let mut world = earth();
    add(&mut world, Body::fixed().at([0.0, 0.2]).shape(Shape::rect(10.0, 1.0)));
    let load = add(&mut world, Body::dynamic().at([0.0, -4.0]).mass(50.0).shape(Shape::circle(0.7)));
    let cords = [-3.0, 3.0].map(|x| world.add_cord(Cord::new([x, 0.0], [0.0, -4.0], 0.04).b(load)).unwrap());
    // The cords start straight, and take a few seconds to creep into their slight sag.
    run(&mut world, 240);
    assert!(is_asleep(&world));
    assert_near!(world.body(load).unwrap().position(), [0.0, -4.0], 0.005);
    for cord in cords {
        assert_near!(world.cord(cord).unwrap().tension(), 0.5 * 50.0 * G * 5.0 / 4.0, 6.0);
    }
}

#[test]
fn a_cord_catches_a_ball_and_a_loose_one_lies_on_the_ground() {
    let mut world = grounded();
    world.add_cord(Cord::new([-2.0, 4.0], [2.0, 4.0], 0.06).length(4.6).damping(1.0)).unwrap();
    let caught = add(&mut world, ball(0.0, 4.0, 5.0).linear_damping(1.0));
    let loose = world.add_cord(Cord::new([5.0, 1.0], [8.0, 1.0], 0.06).loose_a(true).loose_b(true)).unwrap();
    run(&mut world, 300);
    assert!(height(&world, caught) > 3.0);
    strands(&world, loose)[0].iter().for_each(|point| assert_near!(point.y, 0.03, 0.006));
}

#[test]
fn it_stays_on_the_piece_of_a_load_that_is_cut_and_hangs_on_when_the_load_goes() {
    let (mut world, _, cord) = hung(|cord| cord);
    let pieces = world.slice([-1.0, -4.3], [1.0, -4.3]).unwrap().remove(0).pieces;
    run(&mut world, 60);
    let held = world.cord(cord).unwrap().ties()[1].unwrap().a().unwrap().id();
    assert!(pieces.iter().all(|piece| (height(&world, piece.body) > -4.4) == (piece.body == held)));
    assert!(world.cord(cord).unwrap().is_whole());

    world.remove_body(held).unwrap();
    run(&mut world, 60);
    assert!(world.cord(cord).unwrap().ties()[1].is_none());
    assert_near!(strands(&world, cord)[0][20], [0.0, -4.0], 0.01);
}

#[test]
fn removing_a_sleeping_cord_drops_its_load_and_leaves_nothing() {
    let (mut world, load, cord) = hung(|cord| cord);
    run(&mut world, 60);
    let link = world.cord(cord).unwrap().links().nth(5).unwrap().id();
    let mut gapped = world.clone();
    gapped.remove_body(link).unwrap();
    assert_eq!(strands(&gapped, cord).iter().map(Vec::len).collect::<Vec<_>>(), [6, 15]);
    for mut world in [world, gapped] {
        world.remove_cord(cord).unwrap();
        run(&mut world, 30);
        assert_near!(world.body(load).unwrap().velocity().y, -0.5 * G, 1e-3);
        assert_eq!((world.bodies().count(), world.joints().count(), world.cords().count()), (1, 0, 0));
        assert!(matches!(world.remove_cord(cord), Err(Error::Stale { kind: "cord", .. })));
    }
}

#[test]
fn a_rollback_and_a_snapshot_go_on_with_the_same_bits_through_a_cut() {
    let (mut world, _, cord) = hung(|cord| cord.length(4.5).tag(u64::MAX));
    run(&mut world, 20);
    world.slice([-2.0, -3.0], [2.0, -3.0]).unwrap();
    let (saved, loaded) = (world.clone(), World::load(&world.save(&[])).unwrap().world);
    let play = |world: &mut World| {
        let mut events = run(world, 5);
        world.slice([-2.0, -1.0], [2.0, -1.0]).unwrap();
        events.extend(run(world, 30));
        (events, strands(world, cord), world.state_hash())
    };
    let expected = play(&mut world);
    assert_eq!(partings(&expected.0).len(), 2);
    world.clone_from(&saved);
    assert_eq!([world, loaded].each_mut().map(play), [expected.clone(), expected]);
}

#[test]
fn a_bad_cord_is_refused_and_changes_nothing() {
    let (mut world, load, _) = hung(|cord| cord);
    let (hash, cord) = (world.state_hash(), || Cord::new([0.0, 0.0], [3.0, 4.0], 0.06));
    for (bad, expected) in [
        (cord().length(4.9), "length"),
        (cord().length(f32::NAN), "length"),
        (Cord::new([1.0, 1.0], [1.0, 1.0], 0.06), "length"),
        (Cord::new([0.0, 0.0], [1.0, 0.0], 0.0), "thickness"),
        (Cord::hanging([f32::INFINITY, 0.0], 1.0, 0.06), "anchor_a"),
        (cord().links(1), "links"),
        (cord().links(u32::MAX), "links"),
        (cord().damping(-1.0), "damping"),
        (cord().b(load).loose_b(true), "loose_b"),
    ] {
        let refusal = world.add_cord(bad);
        assert!(matches!(&refusal, Err(Error::Invalid { place, .. }) if place == expected), "{refusal:?}");
        assert_eq!(world.state_hash(), hash);
    }
}
