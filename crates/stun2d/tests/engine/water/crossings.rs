//! Crossing a whole region within one step.

use super::*;
use fastrand::Rng;

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// A body of one of four shapes, all within 10 cm of its centre.
fn dart(form: u64) -> Body {
    let shape = match form % 4 {
        0 => Shape::circle(0.1),
        1 => Shape::rect(0.14, 0.14),
        2 => Shape::rect(0.19, 0.02),
        _ => Shape::capsule([-0.07, 0.0], [0.07, 0.0], 0.03),
    };
    Body::dynamic().shape(shape)
}

#[test]
fn a_body_that_crosses_a_sheet_of_water_enters_is_damped_and_leaves() {
    for seed in 0..200 {
        let (mut world, mut rng) = (space(), Rng::with_seed(seed));
        let (frame, depth) = (Rotation::new(between(&mut rng, 0.0, TAU)), between(&mut rng, 0.01, 0.5));
        let sheet =
            Water::polygon([[0.0, -9.0], [depth, -9.0], [depth, 9.0], [0.0, 9.0]].map(|it| frame * Vec2::from(it)));
        world.add_water(ideal(sheet).entry_damping(EntryDamping::new(0.5, 0.5, 1.0))).unwrap();
        let launch = frame * Vec2::new(between(&mut rng, 120.0, 300.0), between(&mut rng, -100.0, 100.0));
        let start = frame * Vec2::new(between(&mut rng, -1.0, -0.2), 0.0);
        let body = dart(seed).at(start).velocity(launch).angular_velocity(between(&mut rng, -20.0, 20.0));
        let body = add(&mut world, body);
        let events = run(&mut world, 1);
        let [Event::WaterEnter { speed, .. }, Event::WaterExit { .. }] = events[..] else {
            panic!("seed {seed}: {events:?}")
        };
        assert_near!(speed, launch.length(), 0.01);
        assert_near!(velocity(&world, body), launch * 0.5, 0.01);
        assert!(run(&mut world, 3).is_empty() && !world.body(body).unwrap().is_wet());
    }
}

#[test]
fn a_body_that_passes_near_water_is_not_reported() {
    for seed in 0..200 {
        let (mut world, mut rng) = (space(), Rng::with_seed(seed));
        let frame = Rotation::new(between(&mut rng, 0.0, TAU));
        // The path goes along the long side of a triangle, and so through the box around it.
        world
            .add_water(Water::polygon([[-1.0, 0.0], [0.0, -1.0], [1.0, 0.0]].map(|it| frame * Vec2::from(it))))
            .unwrap();
        let (start, launch) =
            (Vec2::new(-1.5, between(&mut rng, 0.101, 0.2)), Vec2::X * between(&mut rng, 30.0, 300.0));
        add(&mut world, dart(seed).at(frame * start).velocity(frame * launch).angular_velocity(20.0));
        assert_eq!(run(&mut world, 8), [], "seed {seed}");
    }
}

#[test]
fn regions_are_reported_in_the_order_of_the_path() {
    let mut world = space();
    for (tag, x) in [(3, 3.0), (2, 2.0), (0, 0.0), (1, 1.0)] {
        world.add_water(ideal(Water::rect([x - 0.2, -1.0], [x + 0.2, 1.0])).tag(tag)).unwrap();
    }
    add(&mut world, dart(0).velocity([3.0 / DT, 0.0]));
    let story = run(&mut world, 1).into_iter().filter_map(|event| match event {
        Event::WaterEnter { water, .. } => Some(format!("+{}", water.tag)),
        Event::WaterExit { water, .. } => Some(format!("-{}", water.tag)),
        _ => None,
    });
    assert_eq!(story.collect::<String>(), "+0-0+1-1+2-2+3");
}

#[test]
fn a_bullet_is_wetted_by_a_crest_and_not_in_a_trough() {
    // The wave stands still, with a crest at x = 2 and a trough at x = 6.
    for (x, y, expected) in [(0.0, 0.3, [1, 1]), (4.0, 0.3, [0, 0]), (0.0, 0.7, [0, 0])] {
        let mut world = space();
        world.add_water(ideal(sea()).wave(Wave::new(0.5, 8.0).speed(0.0))).unwrap();
        add(&mut world, dart(0).at([x, y]).velocity([4.0 / DT, 0.0]));
        assert_eq!(splashes(&run(&mut world, 1)), expected);
    }
}

#[test]
fn a_teleport_over_water_is_no_crossing() {
    let mut world = flooded(Water::rect([-1.0, -1.0], [1.0, 1.0]));
    let body = add(&mut world, dart(0).at([-5.0, 0.0]).velocity([-60.0, 0.0]));
    run(&mut world, 1);
    world.body_mut(body).unwrap().set_position([5.0, 0.0]).unwrap();
    assert_eq!(run(&mut world, 1), []);
}

#[test]
fn cargo_stays_dry_in_a_fast_boat_and_when_it_is_shot_out() {
    for (speed, rise) in [(200.0, 0.0), (0.0, 200.0), (200.0, 200.0)] {
        let mut world = space();
        world.add_water(ideal(sea())).unwrap();
        let hull = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let keel = Shape::rect(2.0, 0.1).offset([0.0, -0.95]);
        add(&mut world, Body::kinematic().shape(keel).hull(hull).velocity([speed, 0.0]));
        add(&mut world, dart(0).at([0.0, -0.6]).velocity([speed, rise]));
        assert_eq!(splashes(&run(&mut world, 3)), [1, 0], "{speed}, {rise}");
    }
}
