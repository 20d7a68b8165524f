//! Fast bodies do not pass through things.

use crate::common::*;
use stun2d::{Body, BodyId, Filter, Shape, Simd, StepOptions, Threads, Vec2, World};

fn shots() -> [Shape; 5] {
    let needle = Shape::capsule([-0.3, 0.0], [0.3, 0.0], 0.01);
    let dart = Shape::polygon([[-0.2, -0.1], [0.2, 0.0], [-0.2, 0.1], [-0.1, 0.0]]);
    [Shape::circle(0.02), Shape::rect(0.1, 0.1), Shape::rect(0.04, 1.0), needle, dart]
}

fn at(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().center()
}

/// Fires every shot in many ways at a wall along x = 0.
#[track_caller]
fn fire_at(wall: Body) {
    let (mut random, mut faults) = (fastrand::Rng::with_seed(1), Vec::new());
    for round in 0..300 {
        let mut world = space();
        let wall = add(&mut world, wall.clone());
        let speed = 5.0 + 350.0 * random.f32() * random.f32();
        let shot = Body::dynamic().at([-1.0 - random.f32(), random.f32()]).angle(6.0 * random.f32());
        let shot = shot.velocity([speed, 0.1 * speed * random.f32()]).angular_velocity(200.0 * random.f32().powi(3));
        let shot = add(&mut world, shot.shape(shots()[round % 5].clone().restitution(0.5 * (round % 2) as f32)));
        (0..30).for_each(|_| world.step(DT).unwrap());
        let place = world.body(wall).unwrap().transform().to_local(at(&world, shot));
        faults.extend((place.x > 0.0).then(|| format!("round {round} at {speed} m/s is at {place}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn nothing_passes_a_thin_static_wall() {
    fire_at(Body::fixed().shape(Shape::rect(0.02, 200.0)));
    fire_at(Body::fixed().shape(Shape::segment([0.0, -100.0], [0.0, 100.0])));
}

#[test]
fn nothing_passes_the_joins_of_a_wall() {
    let line = || (-200..200).map(|i| [0.0, 0.25 * i as f32]);
    fire_at(Body::fixed().shape(Shape::chain(line())));
    fire_at(Body::fixed().shape(Shape::chain(line()).one_sided(true)));
    fire_at(Body::fixed().shapes(line().map(|at| Shape::rect(0.05, 0.25).offset(at))));
}

#[test]
fn nothing_passes_a_moving_wall() {
    let wall = Shape::rect(0.05, 200.0);
    fire_at(Body::kinematic().shape(wall.clone()).velocity([-8.0, 0.0]));
    fire_at(Body::dynamic().shape(wall.clone()));
    fire_at(Body::dynamic().shape(wall).velocity([-20.0, 0.0]));
}

#[test]
fn balls_that_meet_head_on_swap_their_speeds() {
    for speed in [10.0, 77.0, 300.0] {
        let mut world = space();
        let ball = Body::dynamic().shape(Shape::circle(0.05).restitution(1.0));
        let left = add(&mut world, ball.clone().at([-2.1, 0.0]).velocity([speed, 0.0]));
        let right = add(&mut world, ball.at([1.0, 0.0]).velocity([-0.5 * speed, 0.0]));
        run(&mut world, 30);
        assert_near!(world.body(left).unwrap().velocity(), [-0.5 * speed, 0.0], 0.01 * speed);
        assert_near!(world.body(right).unwrap().velocity(), [speed, 0.0], 0.01 * speed);
    }
}

#[test]
fn a_shot_gives_its_momentum_to_a_sleeping_crate() {
    let mut world = space();
    let cargo = add(&mut world, unit_box(0.0, 0.0).awake(false));
    add(&mut world, Body::dynamic().at([-7.3, 0.0]).mass(0.01).velocity([303.0, 0.0]).shape(Shape::circle(0.02)));
    run(&mut world, 20);
    assert_near!(world.body(cargo).unwrap().velocity(), [3.0, 0.0], 0.02);
}

#[test]
fn a_near_miss_is_not_slowed() {
    let mut world = space();
    add(&mut world, Body::fixed().shape(Shape::rect(1.0, 1.0)));
    let shot = add(&mut world, Body::dynamic().at([-10.0, 0.63]).velocity([100.0, 0.0]).shape(Shape::circle(0.1)));
    run(&mut world, 12);
    assert_near!(at(&world, shot), [10.0, 0.63], 1e-3);
}

fn ball(place: impl Into<Vec2>) -> Body {
    Body::dynamic().at(place).shape(Shape::circle(0.1))
}

/// An upright paddle at the origin that moves along x.
fn paddle(shape: Shape, speed: f32) -> Body {
    Body::kinematic().shape(shape).velocity([speed, 0.0])
}

/// Speeds of a paddle, each with places for a ball that cover a whole step's travel.
fn speeds_and_places() -> impl Iterator<Item = (f32, f32)> {
    let places = |speed: f32| (0..12).map(move |index| (speed, 1.0 + speed * DT * index as f32 / 12.0));
    [4.0, 13.0, 30.0, 200.0].into_iter().flat_map(places)
}

#[test]
fn a_paddle_gives_a_resting_or_sleeping_ball_its_speed() {
    for (speed, x) in speeds_and_places() {
        for (is_awake, restitution) in [(true, 0.0), (false, 0.0), (true, 1.0), (false, 1.0)] {
            let mut world = space();
            add(&mut world, paddle(Shape::rect(0.2, 3.0).restitution(restitution), speed));
            let ball = add(&mut world, ball([x, 0.0]).awake(is_awake));
            run(&mut world, 25);
            let (velocity, expected) = (world.body(ball).unwrap().velocity(), (1.0 + restitution) * speed);
            assert_near!(velocity, [expected, 0.0], 0.02 * expected, "from {x}, awake: {is_awake}, the velocity");
        }
    }
}

#[test]
fn a_paddle_passes_no_body_whatever_their_shapes_and_speeds() {
    let line = || (-40..=40).map(|i| [0.0, 0.5 * i as f32]);
    let faces = [Shape::rect(0.05, 40.0), Shape::segment([0.0, -20.0], [0.0, 20.0]), Shape::chain(line())];
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..450 {
        let (mut world, speed) = (space(), 3.0 + 200.0 * random.f32().powi(2));
        let paddle = add(&mut world, Body::kinematic().shape(faces[round % 3].clone()).velocity([speed, 0.0]));
        let shot = Body::dynamic().at([0.6 + 3.0 * random.f32(), random.f32()]).angle(6.0 * random.f32());
        let velocity = Vec2::new(100.0 * (random.f32() - 0.7), 10.0 * random.f32()) * random.f32().powi(4);
        let shot = add(&mut world, shot.velocity(velocity).shape(shots()[round % 5].clone()));
        for step in 0..20 {
            if round % 2 == 1 {
                world.body_mut(paddle).unwrap().move_to([speed * DT * (step + 1).min(8) as f32, 0.0], 0.0).unwrap();
            }
            run(&mut world, 1);
            let lead = at(&world, shot) - at(&world, paddle);
            assert!(lead.x > 0.0 || lead.y.abs() > 19.0, "round {round} at {speed} m/s, step {step}: {lead}");
        }
    }
}

#[test]
fn a_flipper_passes_no_ball() {
    let blade = || Shape::rect(2.0, 0.1).offset([1.0, 0.0]);
    let blades = [blade(), Shape::capsule([0.0, 0.0], [2.0, 0.0], 0.05), blade().one_way(Vec2::Y)];
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..900 {
        let (mut world, spin) = (space(), [5.0, 10.0, 20.0, 40.0, 70.0][round % 5]);
        let flipper = Body::kinematic().center_of_mass([0.0, 0.0]).shape(blades[round % 3].clone());
        let flipper = add(&mut world, flipper.angular_velocity(spin));
        let (radius, angle) = (0.6 + 1.3 * random.f32(), 0.3 + random.f32());
        let outward = Vec2::new(angle.cos(), angle.sin());
        let ball = ball(outward * radius);
        let ball = match random.u8(..3) {
            0 => ball.awake(false),
            1 => ball,
            _ => ball.velocity(outward.perp() * (-20.0 * random.f32())),
        };
        let ball = add(&mut world, ball);
        let mut bearing = angle;
        for step in 1..60 {
            let turned = spin * DT * step as f32;
            if round % 2 == 1 {
                world.body_mut(flipper).unwrap().move_to([0.0, 0.0], turned).unwrap();
            }
            let before = at(&world, ball);
            run(&mut world, 1);
            let place = at(&world, ball);
            if place.length() > 2.0 {
                break;
            }
            bearing += before.cross(place).atan2(before.dot(place));
            assert!(bearing > turned, "round {round} at {spin} rad/s, step {step}: the ball is behind, at {place}");
        }
        assert!(world.body(ball).unwrap().velocity().length() > 0.5 * spin * 0.6, "round {round} is not thrown");
    }
}

#[test]
fn a_paddle_meets_a_ball_that_the_level_has_just_stopped() {
    let mut world = grounded();
    let paddle = add(&mut world, paddle(Shape::rect(0.1, 6.0), 120.0));
    let ball = add(&mut world, ball([1.5, 0.5]).velocity([0.0, -600.0]));
    run(&mut world, 1);
    assert!(at(&world, ball).x > at(&world, paddle).x);
}

#[test]
fn a_paddle_leaves_alone_what_it_does_not_collide_with() {
    let face = || Shape::rect(0.2, 3.0);
    let cases = [
        ("a filter", face().filter(Filter::new().mask(0)), Shape::circle(0.1), 0.0),
        ("a sensor paddle", face().sensor(true), Shape::circle(0.1), 0.0),
        ("a sensor ball", face(), Shape::circle(0.1).sensor(true), 0.0),
        ("the open side", face().one_way([-1.0, 0.0]), Shape::circle(0.1), 0.0),
        ("a near miss", face(), Shape::circle(0.1), 1.63),
    ];
    for (name, face, shape, y) in cases {
        for (speed, x) in speeds_and_places() {
            let mut world = space();
            add(&mut world, paddle(face.clone(), speed));
            let ball = add(&mut world, Body::dynamic().at([x, y]).shape(shape.clone()));
            run(&mut world, 25);
            assert_near!(at(&world, ball), [x, y], 1e-6, "with {name} at {speed} m/s, the ball");
        }
    }
}

#[test]
fn a_platform_that_slides_past_does_not_drag_a_ball_that_lands_on_it() {
    for index in 0..12 {
        let mut world = space();
        add(&mut world, paddle(Shape::rect(100.0, 0.2).friction(0.0), 30.0));
        let ball = add(&mut world, ball([0.0, 0.4 + 0.004 * index as f32]).velocity([0.0, -2.5]));
        run(&mut world, 20);
        assert_near!(at(&world, ball), [0.0, 0.2], 0.02);
    }
}

#[test]
fn a_paddle_carries_no_ball_through_a_wall() {
    for (speed, x) in speeds_and_places().filter(|&(speed, _)| speed > 10.0) {
        let mut world = space();
        add(&mut world, paddle(Shape::rect(0.2, 3.0), speed));
        add(&mut world, Body::fixed().at([x + 0.2, 0.0]).shape(Shape::rect(0.05, 10.0)));
        let ball = add(&mut world, ball([x, 0.0]));
        run(&mut world, 25);
        assert!(at(&world, ball).x < x + 0.2, "at {speed} m/s from {x}, the ball is at {}", at(&world, ball));
    }
}

#[test]
fn a_paddle_that_comes_down_at_a_slant_drives_a_ball_along_the_floor() {
    for (speed, x) in speeds_and_places() {
        let mut world = grounded();
        let face = Shape::rect(0.2, 60.0).friction(0.0);
        let paddle = add(&mut world, paddle(face, speed).velocity([speed, -0.3 * speed]));
        let ball = add(&mut world, ball([x, 0.1]));
        run(&mut world, 22);
        let place = at(&world, ball);
        assert!(place.x > at(&world, paddle).x && place.y > 0.05, "at {speed} m/s from {x}, the ball is at {place}");
    }
}

/// Enough flippers for threads to share them, each between sleeping balls and within reach of its neighbour's.
fn arcade() -> World {
    let mut world = space();
    for index in 0..420 {
        let x = 1.5 * index as f32;
        let flipper = Body::kinematic().at([x, 0.0]).angular_velocity(20.0 + (index % 7) as f32);
        add(&mut world, flipper.shape(Shape::rect(2.4, 0.1)));
        add(&mut world, ball([x + 0.75, 0.3 + 0.1 * (index % 5) as f32]).awake(false));
    }
    world
}

#[test]
fn flippers_give_the_same_bits_at_every_width_and_thread_count() {
    let play = |simd, threads| {
        let (mut world, mut threads) = (arcade(), Threads::new(threads));
        (0..8).for_each(|_| world.step_with(DT, StepOptions::new().simd(simd).threads(&mut threads)).unwrap());
        world.state_hash()
    };
    let expected = play(Simd::default(), 1);
    for simd in Simd::available() {
        assert_eq!(play(simd, 3), expected, "{simd:?}");
    }
}

#[test]
fn a_warmed_up_flipper_allocates_nothing() {
    let (start, mut world) = (arcade(), arcade());
    let mut play = || {
        world.clone_from(&start);
        allocation_counter::measure(|| (0..8).for_each(|_| world.step(DT).unwrap())).count_total
    };
    assert!(play() > 0);
    assert_eq!(play(), 0);
}

#[test]
fn a_thin_body_never_freezes_in_a_wall() {
    let mut rng = fastrand::Rng::with_seed(1);
    for case in 0..600 {
        let mut world = earth();
        let walls = [[0.0, -0.5, 12.0, 1.0], [0.0, 6.5, 12.0, 1.0], [-5.5, 3.0, 1.0, 8.0], [5.5, 3.0, 1.0, 8.0]];
        add(
            &mut world,
            Body::fixed().shapes(walls.map(|[x, y, width, height]| Shape::rect(width, height).offset([x, y]))),
        );
        let velocity = stun2d::Rotation::new(7.0 * rng.f32()) * Vec2::X * (40.0 + 40.0 * rng.f32());
        let stick = Shape::rect(0.4 + 0.6 * rng.f32(), 0.04 + 0.06 * rng.f32());
        let stick =
            add(&mut world, Body::dynamic().at([0.0, 3.0]).angle(7.0 * rng.f32()).velocity(velocity).shape(stick));
        let mut frozen = 0;
        for _ in 0..60 {
            world.step(DT).unwrap();
            let body = world.body(stick).unwrap();
            frozen = if body.transform() == body.previous_transform() && body.is_awake() { frozen + 1 } else { 0 };
            assert!(frozen < 4 || body.velocity().length() < 0.1, "case {case} froze at {}", body.position());
            assert!(body.position().x.abs() < 5.0 && (0.0..6.0).contains(&body.position().y), "case {case} got out");
        }
    }
}

#[test]
fn a_shot_that_slows_down_hits_a_ceiling_at_every_speed() {
    for speed in (0..1500).map(|index| 15.0 + 0.01 * index as f32) {
        let mut world = earth();
        add(&mut world, Body::fixed().at([0.0, 0.2]).shape(Shape::rect(4.0, 0.1)));
        let shot = add(&mut world, Body::dynamic().velocity([0.0, speed]).shape(Shape::circle(0.05)));
        run(&mut world, 3);
        assert!(at(&world, shot).y < 0.11, "at {speed} m/s it is at {}", at(&world, shot));
    }
}

#[test]
fn a_motorised_drum_keeps_a_crowd_of_balls() {
    let (mut world, turn) = (earth(), |side: usize| side as f32 * std::f32::consts::FRAC_PI_3);
    let side =
        |side| Shape::rect(3.1, 0.1).offset(stun2d::Rotation::new(turn(side)) * Vec2::new(0.0, 2.6)).angle(turn(side));
    let drum = add(&mut world, Body::dynamic().shapes((0..6).map(side)));
    world.add_joint(stun2d::Joint::revolute(None, drum, [0.0, 0.0]).motor(stun2d::Motor::new(11.0, 1e6))).unwrap();
    let place = |index: usize| [0.12 * (index % 15) as f32 - 0.9, 0.12 * (index / 15) as f32 - 0.6];
    let balls = Vec::from_iter(
        (0..150).map(|index| add(&mut world, Body::dynamic().at(place(index)).shape(Shape::circle(0.04)))),
    );
    run(&mut world, 300);
    // At 30 g the balls press each other into the walls, but not as far as their centres.
    for &ball in &balls {
        let local = world.body(drum).unwrap().transform().to_local(at(&world, ball));
        for side in 0..6 {
            let outward = (stun2d::Rotation::new(turn(side)) * Vec2::Y).dot(local);
            assert!(outward < 2.55, "a ball is {outward} m out");
        }
    }
}

#[test]
fn a_bouncy_chain_lands_on_ice_with_its_momentum() {
    for count in [10, 60, 150] {
        let mut world = earth();
        add(&mut world, Body::fixed().at([0.0, -0.5]).shape(Shape::rect(400.0, 1.0).friction(0.0)));
        let link = Shape::capsule([-0.1, 0.0], [0.1, 0.0], 0.05).restitution(0.3);
        let place = |along: f32| Vec2::new(0.3 * along, 1.0 + 0.009 * along);
        let body =
            |index| Body::dynamic().at(place(index as f32)).angle(0.03).velocity([5.0, -10.0]).shape(link.clone());
        let links = Vec::from_iter((0..count).map(|index| add(&mut world, body(index))));
        for (index, pair) in links.windows(2).enumerate() {
            world.add_joint(stun2d::Joint::revolute(pair[0], pair[1], place(index as f32 + 0.5))).unwrap();
        }
        run(&mut world, 120);
        let middle = links.iter().fold(Vec2::ZERO, |sum, &link| sum + at(&world, link)) / count as f32;
        assert_near!(middle, [0.15 * (count - 1) as f32 + 10.0, 0.05], 0.2, "the middle of {count} links");
    }
}
