//! Linked belts: how they are laid, what they carry, and how they end.

use crate::common::*;
use std::f32::consts::{PI, TAU};
use stun2d::{Body, BodyId, Error, Event, Filter, Joint, Motor, Rotation, Shape, Spring, Track, TrackId, Vec2, World};

const THICKNESS: f32 = 0.1;

fn wheel(center: impl Into<Vec2>, radius: f32) -> Body {
    Body::dynamic().at(center).shape(Shape::circle(radius).friction(1.0))
}

/// Wheels on axles in the world, each as x, y and radius, whose rims move clockwise at `speed`.
fn rollers(world: &mut World, wheels: &[[f32; 3]], speed: f32) -> Vec<BodyId> {
    let roller = |&[x, y, radius]: &[f32; 3]| {
        let roller = add(world, wheel([x, y], radius));
        world.add_joint(Joint::revolute(None, roller, [x, y]).motor(Motor::new(-speed / radius, 1e4))).unwrap();
        roller
    };
    wheels.iter().map(roller).collect()
}

/// A belt of 48 links between wheels at x = 0 and x = 5.
fn conveyor(speed: f32, slack: f32) -> (World, TrackId) {
    let mut world = earth();
    let wheels = rollers(&mut world, &[[0.0, 0.0, 0.5], [5.0, 0.0, 0.5]], speed);
    let track = world.add_track(Track::new(wheels, 48, THICKNESS).friction(1.0).slack(slack)).unwrap();
    (world, track)
}

/// The widest that any hinge has been pulled apart.
fn widest_gap(world: &World, track: TrackId) -> f32 {
    world.track(track).unwrap().hinges().map(|hinge| hinge.travel()).fold(0.0, f32::max)
}

/// Whether the loop goes once clockwise around each of its wheels.
fn is_on_its_wheels(world: &World, track: TrackId) -> bool {
    let track = world.track(track).unwrap();
    let links: Vec<_> = track.links().map(|link| link.position()).collect();
    track.definition().wheels.iter().all(|&wheel| {
        let center = world.body(wheel).unwrap().position();
        let pairs = links.iter().zip(links.iter().cycle().skip(1)).map(|(&a, &b)| (a - center, b - center));
        (pairs.map(|(a, b)| a.cross(b).atan2(a.dot(b))).sum::<f32>() + TAU).abs() < 0.1
    })
}

#[test]
fn a_loop_has_the_length_of_a_belt_around_unequal_wheels() {
    let (small, large, apart) = (0.4 + 0.5 * THICKNESS, 1.2 + 0.5 * THICKNESS, 5.0);
    let lean = ((large - small) / apart).asin();
    let taut = 2.0 * apart * lean.cos() + PI * (large + small) + 2.0 * lean * (large - small);
    for slack in [0.0, 0.02, 0.5] {
        let mut world = earth();
        let wheels = rollers(&mut world, &[[3.0, 4.0, 1.2], [0.0, 0.0, 0.4]], 0.0);
        let track = world.add_track(Track::new(wheels, 140, THICKNESS).slack(slack)).unwrap();
        assert_near!(140.0 * world.track(track).unwrap().link_length(), taut * (1.0 + slack), 0.03);
    }
}

#[test]
fn a_new_loop_is_closed_and_clear_of_wheels_in_any_order_and_place() {
    let mut seed = 1u32;
    let mut random = move || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as f32 / (1 << 24) as f32
    };
    for case in 0..40 {
        let (turn, shift) = (Rotation::new(TAU * random()), Vec2::new(400.0 * random(), -90.0));
        let place = |cell: u32| {
            let center = shift + turn * Vec2::new((cell % 3) as f32 * 2.0, (cell / 3) as f32 * 2.0);
            [center.x, center.y, 0.3 + 0.6 * random()]
        };
        let circles: Vec<_> = (0..2 + case % 6).map(|index| (case + 4 * index) % 9).map(place).collect();
        let mut world = earth();
        let wheels = rollers(&mut world, &circles, 0.0);
        let track = world.add_track(Track::new(wheels, 50 + case, 0.05).slack(0.03 * (case % 3) as f32)).unwrap();
        assert!(is_on_its_wheels(&world, track), "case {case}");
        assert_near!(widest_gap(&world, track), 0.0, 5e-4, "a gap in case {case}");
        let track = world.track(track).unwrap();
        for (link, &[x, y, radius]) in track.links().flat_map(|link| circles.iter().map(move |circle| (link, circle))) {
            let (local, half) = (link.local_point([x, y]), 0.5 * track.link_length());
            let clearance = local.distance(Vec2::X * local.x.clamp(-half, half)) - radius - 0.025;
            assert!(clearance > -1e-3, "a link is {clearance} m from a wheel in case {case}");
        }
    }
}

#[test]
fn wheels_drive_a_belt_and_its_load_in_either_direction() {
    for speed in [1.0, -1.0] {
        let (mut world, track) = conveyor(speed, 0.0);
        run(&mut world, 60);
        let load =
            add(&mut world, Body::dynamic().at([2.5 - 1.5 * speed, 0.8]).shape(Shape::rect(0.8, 0.3).friction(1.0)));
        run(&mut world, 30);
        let start = world.body(load).unwrap().position().x;
        run(&mut world, 120);
        // The links' middle line is a tenth further from the axle than the rim is.
        assert_near!(world.body(load).unwrap().position().x - start, 2.0 * 1.1 * speed, 0.12);
        assert!(is_on_its_wheels(&world, track));
    }
}

#[test]
fn a_fast_belt_runs_smoothly() {
    for speed in [3.0, 4.0, 6.0, 10.0] {
        let (mut world, track) = conveyor(speed, 0.0);
        run(&mut world, 120);
        for _ in 0..120 {
            run(&mut world, 1);
            let fastest = world.track(track).unwrap().links().map(|link| link.velocity().length()).fold(0.0, f32::max);
            assert!(fastest < 2.0 * 1.1 * speed, "a link of a belt of {speed} m/s goes at {fastest}");
        }
        assert!(is_on_its_wheels(&world, track));
    }
}

#[test]
fn a_tank_of_any_weight_reaches_the_speed_of_its_motors() {
    for (mass, spin) in [(1.0, 15.0), (1.0, 25.0), (10.0, 8.0), (10.0, 15.0), (300.0, 4.0), (300.0, 15.0)] {
        let mut world = grounded();
        let hull = add(&mut world, Body::dynamic().at([0.0, 1.3]).shape(Shape::rect(2.5, 0.4)).mass(mass));
        let wheels = [-1.0, 0.0, 1.0].map(|x| {
            let wheel = add(&mut world, wheel([x, 0.5], 0.4));
            let motor = Motor::new(-spin, f32::max(20.0, 2.0 * mass));
            world.add_joint(Joint::revolute(hull, wheel, [x, 0.5]).motor(motor)).unwrap();
            wheel
        });
        let track = world.add_track(Track::new(wheels, 28, THICKNESS).density(4.0).friction(1.0)).unwrap();
        run(&mut world, 300);
        let start = world.body(hull).unwrap().position().x;
        run(&mut world, 60);
        assert_near!(world.body(hull).unwrap().position().x - start, 0.45 * spin, 0.1 * spin, "{mass} kg's speed");
        assert!(is_on_its_wheels(&world, track));
    }
}

#[test]
fn a_loaded_belt_sags_by_its_slack_and_does_not_stretch() {
    for mass in [5.0, 50.0] {
        let (mut world, track) = conveyor(0.0, 0.01);
        run(&mut world, 120);
        let load = add(&mut world, wheel([2.5, 1.0], 0.3).mass(mass));
        run(&mut world, 240);
        // At most, all the spare length goes into a V between the wheels.
        let spare = 48.0 * world.track(track).unwrap().link_length() - (10.0 + TAU * 0.55);
        let (sag, deepest) =
            (0.9 - world.body(load).unwrap().position().y, ((2.5 + 0.5 * spare).powi(2) - 6.25).sqrt());
        assert!((0.6 * deepest..1.05 * deepest).contains(&sag), "{mass} kg sags {sag} m, and a V {deepest} m");
        assert_near!(widest_gap(&world, track), 0.0, 0.005);
    }
}

#[test]
fn a_stopped_belt_sleeps() {
    let (mut world, track) = conveyor(0.0, 0.0);
    run(&mut world, 900);
    assert!(world.track(track).unwrap().links().all(|link| !link.is_awake()));
}

/// Hills of up to 0.5 m, with stones on them.
fn rough_ground() -> Body {
    let height = |x: f32| if x < 4.0 { 0.0 } else { 0.25 * (1.0 - (0.7 * (x - 4.0)).cos()) + 0.08 * (5.3 * x).sin() };
    let points = (-10..400).map(|i| i as f32 * 0.5).map(|x| [x, height(x)]);
    let stones = (1..25).map(|i| i as f32 * 7.3).map(|x| Shape::rect(0.4, 0.3).offset([x, height(x)]).angle(x));
    Body::fixed().shape(Shape::chain(points).friction(1.0)).shapes(stones)
}

/// A tank of 20 kg on five sprung wheels, which sets out over [`rough_ground`].
fn tank() -> (World, BodyId, TrackId) {
    let mut world = earth();
    add(&mut world, rough_ground());
    let hull = add(&mut world, Body::dynamic().at([0.0, 1.6]).shape(Shape::rect(3.0, 0.4)).mass(20.0));
    let places = [[-1.7, 0.75], [-0.85, 0.5], [0.0, 0.5], [0.85, 0.5], [1.7, 0.75]];
    let wheels = places.map(|place| {
        let wheel = add(&mut world, wheel(place, 0.35).mass(1.5));
        let axle = Joint::wheel(hull, wheel, place, Vec2::Y).spring(Spring::new(8.0, 0.7)).limit(-0.1, 0.1);
        world.add_joint(axle.motor(Motor::new(-5.0, 40.0))).unwrap();
        wheel
    });
    let track = world.add_track(Track::new(wheels, 36, THICKNESS).density(5.0).friction(1.0)).unwrap();
    (world, hull, track)
}

#[test]
fn a_tanks_hinges_never_part_by_a_quarter_of_a_links_thickness() {
    let (mut world, _, track) = tank();
    let step = |_| world.step(DT).map(|()| widest_gap(&world, track)).unwrap();
    assert_near!((0..3600).map(step).fold(0.0, f32::max), 0.0, 0.25 * THICKNESS, "the widest gap");
}

#[test]
fn a_tank_drives_for_a_minute_over_rough_ground_and_keeps_its_track() {
    let (mut world, hull, track) = tank();
    for second in 1..=60 {
        (0..60).for_each(|_| world.step(DT).unwrap());
        assert!(is_on_its_wheels(&world, track), "the track came off in second {second}");
    }
    // The track runs at 5 rad/s × 0.4 m, along ground that is a little longer than it is wide.
    assert_near!(world.body(hull).unwrap().position().x, 115.0, 10.0);
}

#[test]
fn a_track_is_removed_as_one_thing() {
    let (mut world, track) = conveyor(1.0, 0.0);
    run(&mut world, 10);
    let saved = world.clone();
    world.remove_track(track).unwrap();
    assert_eq!((world.bodies().count(), world.joints().count(), world.tracks().count()), (2, 2, 0));
    assert_eq!(run(&mut world, 1), []);
    assert!(matches!(world.remove_track(track), Err(Error::Stale { .. })));
    world.clone_from(&saved);
    assert!(world.track(track).unwrap().is_closed());
}

#[test]
fn a_track_outlives_a_link_and_a_wheel_and_never_takes_their_successors() {
    let (mut world, track) = conveyor(1.0, 0.0);
    let link = world.track(track).unwrap().links().next().unwrap().id();
    world.remove_body(link).unwrap();
    world.remove_body(world.track(track).unwrap().definition().wheels[0]).unwrap();
    let newcomers = [20.0, 30.0].map(|x| add(&mut world, unit_box(x, 0.0)));
    run(&mut world, 30);
    let rest = world.track(track).unwrap();
    assert_eq!((rest.links().count(), rest.hinges().count(), rest.is_closed()), (47, 46, false));
    world.remove_track(track).unwrap();
    assert!(newcomers.iter().all(|&body| world.body(body).is_ok()));
    assert_eq!(world.bodies().count(), 3);
}

#[test]
fn a_cut_track_opens_and_leaves_the_pieces_behind() {
    let (mut world, track) = conveyor(1.0, 0.0);
    let link = world.track(track).unwrap().links().find(|link| link.position().x > 2.0).unwrap().position();
    world.slice(link - Vec2::Y * 0.3, link + Vec2::Y * 0.3).unwrap();
    run(&mut world, 30);
    assert!(!world.track(track).unwrap().is_closed());
    world.remove_track(track).unwrap();
    run(&mut world, 1);
    assert_eq!((world.bodies().count(), world.joints().count()), (2 + 2, 2));
}

#[test]
fn a_weak_track_snaps_under_a_load() {
    let mut world = earth();
    let wheels = rollers(&mut world, &[[0.0, 0.0, 0.5], [5.0, 0.0, 0.5]], 0.0);
    // A span of 4.8 m that weighs 1.3 N/m and sags by 5.5 cm has a tension of 68 N, and 2.5 times that as it first drops.
    let track = world.add_track(Track::new(wheels, 48, THICKNESS).break_force(200.0).tag(9)).unwrap();
    assert_eq!(run(&mut world, 60), []);
    let tensions = world.joints().filter(|joint| joint.tag() == 9).map(|joint| joint.force().length());
    assert_near!(tensions.fold(0.0, f32::max), 68.0, 7.0);
    add(&mut world, wheel([2.5, 1.0], 0.3).mass(50.0));
    assert!(matches!(run(&mut world, 60)[..], [Event::JointBroken { joint, .. }, ..] if joint.tag == 9));
    assert!(!world.track(track).unwrap().is_closed());
}

#[test]
fn a_track_that_cannot_fit_is_refused_with_the_remedy() {
    let mut world = earth();
    let circles = [[0.0, 0.0, 0.5], [5.0, 0.0, 0.5], [0.1, 0.0, 0.2], [0.5, 0.0, 0.5], [1e8, 0.0, 0.5]];
    let [a, b, inside, across, far] = rollers(&mut world, &circles, 0.0)[..] else { unreachable!() };
    let square = add(&mut world, unit_box(9.0, 0.0));
    let (good, before) = (|| Track::new([a, b], 40, THICKNESS), world.state_hash());
    let cases = [
        (Track::new([a, b], 5, THICKNESS), "links is 5, too few to bend around these wheels; give 17 to 134"),
        (Track::new([a, b], u32::MAX, THICKNESS), "links is 4294967295, too many"),
        (Track::new([a], 40, THICKNESS), "wheels holds 1; give at least two"),
        (Track::new([a, a], 40, THICKNESS), "wheels[1] overlaps wheels[0], so that no loop fits"),
        (Track::new([b, a, inside], 40, THICKNESS), "wheels[2] overlaps wheels[1]"),
        (Track::new([a, across], 40, THICKNESS), "wheels[1] overlaps wheels[0]"),
        (Track::new([a, square], 40, THICKNESS), "wheels[1] has no solid circle"),
        (Track::new([a, far], 40, THICKNESS), "wheels need a loop of"),
        (Track::new([a, b], 40, f32::NAN), "thickness is NaN"),
        (Track::new([a, b], 40, 9.0), "thickness is 9.0, too thick"),
        (good().slack(-0.1), "slack is -0.1"),
        (good().filter(Filter::new().mask(2)), "wheels[0] would not collide"),
    ];
    for (track, expected) in cases {
        let message = world.add_track(track).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
    assert_eq!(world.state_hash(), before);
    for links in [17, 134] {
        world.clone().add_track(Track::new([a, b], links, THICKNESS)).unwrap();
    }
}
