//! Scenes that soft-step solvers get wrong, at the default settings.

use crate::common::*;
use stun2d::{Body, BodyId, Filter, Joint, Result, Rotation, Shape, Vec2, World};

/// Takes steps without the validator, and gives the greatest value that `measure` had after any.
fn worst(world: &mut World, steps: usize, mut measure: impl FnMut(&World) -> f32) -> f32 {
    let mut step = |_| {
        world.step(DT).unwrap();
        measure(world)
    };
    (0..steps).map(&mut step).max_by(f32::total_cmp).unwrap()
}

fn position(world: &World, id: BodyId) -> Vec2 {
    world.body(id).unwrap().position()
}

/// Adds a unit box with one `ratio` times heavier on it, and gives the heavy one.
fn heavy_on_light(world: &mut World, x: f32, ratio: f32) -> BodyId {
    add(world, unit_box(x, 0.5));
    add(world, unit_box(x, 1.5).mass(ratio).can_sleep(false))
}

/// A row of links of 0.5 m and 1 kg from the origin along x, which collide with nothing.
fn links(world: &mut World, count: usize, join: fn(Option<BodyId>, BodyId, Vec2) -> Joint) -> Vec<BodyId> {
    let shape = Shape::rect(0.5, 0.1).density(20.0).filter(Filter::new().group(-1));
    let mut ids: Vec<BodyId> = Vec::new();
    for x in (0..count).map(|index| 0.5 * index as f32) {
        let id = add(world, Body::dynamic().at([x + 0.25, 0.0]).can_sleep(false).shape(shape.clone()));
        world.add_joint(join(ids.last().copied(), id, Vec2::new(x, 0.0))).unwrap();
        ids.push(id);
    }
    ids
}

/// The sum of the gaps in all the joints.
fn stretch(world: &World) -> f32 {
    world.joints().map(|joint| joint.anchors()).map(|[a, b]| a.distance(b)).sum()
}

fn steel(radius: f32) -> Shape {
    Shape::circle(radius).restitution(1.0).friction(0.0)
}

/// The heights of the tops of a body's flights.
fn peaks(world: &mut World, id: BodyId, steps: usize) -> Vec<f32> {
    let peak = |_| {
        world.step(DT).unwrap();
        let body = world.body(id).unwrap();
        let (y, speed) = (body.position().y, body.velocity().y);
        (body.previous_velocity().y > 0.0 && speed <= 0.0 && y > 1.0).then_some(y + speed * speed / (2.0 * G))
    };
    (0..steps).filter_map(peak).collect()
}

#[test]
fn a_light_box_carries_a_heavy_one() {
    for (ratio, sink) in [(100.0, 0.005), (1000.0, 0.01), (10_000.0, 0.05)] {
        let mut world = grounded();
        let heavy = heavy_on_light(&mut world, 0.0, ratio);
        run(&mut world, 300);
        assert_near!(position(&world, heavy).y, 1.5, sink, "the height at {ratio}:1");
    }
}

#[test]
fn a_light_box_carries_a_heavy_one_beside_a_pile() {
    let mut world = grounded();
    pyramid(&mut world, 0.0, 19);
    let heavy = heavy_on_light(&mut world, 10.0, 1000.0);
    run(&mut world, 300);
    assert_near!(position(&world, heavy).y, 1.5, 0.01);
}

#[test]
fn twenty_light_boxes_carry_twenty_heavy_ones() {
    let mut world = grounded();
    let heavies: Vec<_> = (0..20).map(|index| heavy_on_light(&mut world, 3.0 * index as f32, 1000.0)).collect();
    run(&mut world, 300);
    heavies.into_iter().for_each(|heavy| assert_near!(position(&world, heavy).y, 1.5, 0.01));
}

#[test]
fn light_posts_carry_a_heavy_slab() {
    let mut world = grounded();
    for x in [-2.0, 2.0] {
        add(&mut world, Body::dynamic().at([x, 1.0]).shape(Shape::rect(0.5, 2.0)));
    }
    let slab = add(&mut world, Body::dynamic().at([0.0, 2.25]).mass(2000.0).shape(Shape::rect(6.0, 0.5)));
    run(&mut world, 300);
    assert_near!(position(&world, slab).y, 2.25, 0.01);
}

#[test]
fn a_chain_swings_a_heavy_weight_with_little_stretch() -> Result {
    for ratio in [100.0, 1000.0] {
        let mut world = earth();
        let weight = links(&mut world, 40, Joint::revolute)[39];
        world.body_mut(weight)?.set_mass(ratio)?;
        assert_near!(worst(&mut world, 600, stretch) / 20.0, 0.0, 0.02, "the stretch at {ratio}:1");
    }
    Ok(())
}

#[test]
fn a_welded_beam_droops_little() {
    let mut world = earth();
    let tip = links(&mut world, 20, Joint::weld)[19];
    assert_near!(worst(&mut world, 900, |world| -world.body(tip).unwrap().world_point([0.25, 0.0]).y), 0.0, 0.3);
}

#[test]
fn an_elastic_ball_keeps_its_height_for_twenty_bounces() {
    let mut world = grounded();
    let ball = add(&mut world, Body::dynamic().at([0.0, 5.5]).shape(steel(0.5)));
    let heights = peaks(&mut world, ball, 2500);
    assert!(heights.len() >= 20);
    heights.into_iter().for_each(|height| assert_near!(height, 5.5, 0.05));
}

#[test]
fn a_flat_box_bounces_straight() {
    let mut world = grounded();
    let id = add(&mut world, Body::dynamic().at([0.0, 5.5]).shape(Shape::rect(1.0, 1.0).restitution(0.9)));
    assert_near!((peaks(&mut world.clone(), id, 130)[0] - 0.5) / 5.0, 0.81, 0.01);
    assert_near!(worst(&mut world, 130, |world| world.body(id).unwrap().angular_velocity().abs()), 0.0, 0.02);
}

/// Drops a body whose base is 5 m up, and checks that it rises again straight, to the square of 0.9.
#[track_caller]
fn assert_bounces_straight(mut world: World, body: Body) {
    let id = add(&mut world, body);
    let (start, mut peak) = (world.body(id).unwrap().position().y, f32::MIN);
    run(&mut world, 70);
    for _ in 0..60 {
        run(&mut world, 1);
        peak = peak.max(world.body(id).unwrap().position().y);
        assert_near!(world.body(id).unwrap().angular_velocity(), 0.0, 0.02);
    }
    assert_near!(1.0 + (peak - start) / 5.0, 0.81, 0.01);
}

#[test]
fn a_flat_box_bounces_off_tiles_as_off_a_slab() {
    for (width, x) in [1.0, 0.5, 0.25].into_iter().flat_map(|width| [0.0, 0.1, 0.3, 0.5].map(|x| (width, x))) {
        let mut world = earth();
        add(
            &mut world,
            Body::fixed().shapes((-20..20).map(|tile| Shape::rect(width, 1.0).offset([width * tile as f32, -0.5]))),
        );
        assert_bounces_straight(world, Body::dynamic().at([x, 5.5]).shape(Shape::rect(1.0, 1.0).restitution(0.9)));
    }
}

#[test]
fn a_table_bounces_off_both_legs_at_once() {
    let legs = [-1.0, 1.0].map(|x| Shape::rect(0.2, 1.0).offset([x, 0.0]).restitution(0.9));
    assert_bounces_straight(
        grounded(),
        Body::dynamic().at([0.0, 5.5]).shapes(legs).shape(Shape::rect(2.0, 0.2).offset([0.0, 0.5])),
    );
}

#[test]
fn a_symmetric_break_comes_out_symmetric_and_keeps_its_energy() -> Result {
    let ball = |x: f32, y: f32| Body::dynamic().at([x, y]).shape(Shape::circle(0.5).restitution(1.0).friction(0.0));
    for rows in [1..2, 0..5] {
        let mut world = space();
        let striker = add(&mut world, ball(-1.0, 0.0).velocity([5.0, 0.0]));
        let mut rack = Vec::new();
        for row in rows.clone() {
            let x = 0.75f32.sqrt() * row as f32 - rows.start as f32;
            rack.push(Vec::from_iter((0..=row).map(|place| add(&mut world, ball(x, place as f32 - 0.5 * row as f32)))));
        }
        run(&mut world, 30);
        for (&left, &right) in rack.iter().flat_map(|row| row.iter().zip(row.iter().rev())) {
            let mirrored = world.body(right)?.velocity();
            assert_near!(world.body(left)?.velocity(), [mirrored.x, -mirrored.y], 0.02);
        }
        assert_near!(world.bodies().map(|body| body.velocity().length_squared()).sum::<f32>(), 25.0, 0.05);
        if rows.len() == 1 {
            // Off two balls at 30° to each side, it comes back at a fifth of its speed.
            assert_near!(world.body(striker)?.velocity(), [-1.0, 0.0], 0.01);
        }
    }
    Ok(())
}

/// The height that a ball regains of a drop of 2 m onto a box of 1 m.
fn rebound_off(mut world: World, restitution: f32) -> f32 {
    let ball =
        add(&mut world, Body::dynamic().at([0.0, 3.5]).shape(Shape::circle(0.5).restitution(restitution)).mass(1.0));
    run(&mut world, 42);
    let height = |_| {
        run(&mut world, 1);
        world.body(ball).unwrap().position().y - 1.5
    };
    (0..50).map(height).fold(0.0, f32::max) / 2.0
}

#[test]
fn a_ball_bounces_off_a_held_body_as_off_the_ground() {
    for (restitution, mass) in
        [0.5, 0.8, 1.0].into_iter().flat_map(|e| [10.0, 1.0, 0.3, 0.05, 0.001].map(|mass| (e, mass)))
    {
        let (mut standing, mut welded) = (grounded(), earth());
        add(&mut standing, unit_box(0.0, 0.5).mass(mass));
        let shelf = add(&mut welded, unit_box(0.0, 0.5).mass(mass));
        welded.add_joint(Joint::weld(None, shelf, [0.0, 0.5])).unwrap();
        for world in [standing, welded] {
            let (found, ideal) = (rebound_off(world, restitution), restitution * restitution);
            assert!((ideal - 0.01..ideal + 0.005).contains(&found), "it regains {found} of {ideal} off {mass} kg");
        }
    }
}

#[test]
fn a_slow_elastic_ball_bounces_wherever_the_steps_fall() -> Result {
    for (speed, start) in [0.05, 0.3, 1.1].into_iter().flat_map(|speed| (0..20).map(move |start| (speed, start as f32)))
    {
        let mut world = space();
        add(&mut world, Body::fixed().at([1.0, 0.0]).shape(Shape::rect(1.0, 9.0)));
        let ball = Body::dynamic().at([0.4 - speed * DT * (10.0 + 0.05 * start), 0.0]).velocity([speed, 0.0]);
        let ball = add(&mut world, ball.shape(Shape::circle(0.1).restitution(1.0)));
        run(&mut world, 20);
        assert_near!(world.body(ball)?.velocity(), [-speed, 0.0], 0.01 * speed, "the velocity from start {start}");
    }
    Ok(())
}

#[test]
fn newtons_cradle_passes_the_speed_on() -> Result {
    let mut world = space();
    let mut balls = vec![add(&mut world, Body::dynamic().at([-2.0, 0.0]).velocity([5.0, 0.0]).shape(steel(0.5)))];
    balls.extend([0.0, 1.0, 2.0, 3.0].map(|x| add(&mut world, Body::dynamic().at([x, 0.0]).shape(steel(0.5)))));
    run(&mut world, 120);
    for (ball, speed) in balls.into_iter().zip([0.0, 0.0, 0.0, 0.0, 5.0]) {
        assert_near!(world.body(ball)?.velocity(), [speed, 0.0], 0.05);
    }
    Ok(())
}

#[test]
fn a_bounce_on_a_distant_pile_leaves_a_cradle_its_rounds() -> Result {
    for gap in (0..12).map(|steps| 0.05 + steps as f32 * 5.0 * DT) {
        let mut world = grounded();
        let top = *pyramid(&mut world, 0.0, 15).last().unwrap();
        run(&mut world, 20);
        let over = world.body(top)?.position() + Vec2::Y * 1.5;
        add(&mut world, Body::dynamic().at(over).velocity([0.0, -5.0]).shape(steel(0.5).density(10.0)));
        let ball = |x: f32| Body::dynamic().at([x, 50.0]).gravity_scale(0.0).shape(steel(0.5));
        add(&mut world, ball(-1.0 - gap).velocity([5.0, 0.0]));
        let row = [0.0, 1.0, 2.0, 3.0].map(|x| add(&mut world, ball(x)));
        run(&mut world, 20);
        assert_near!(world.body(row[3])?.velocity(), [5.0, 0.0], 0.05, "from {gap} m");
    }
    Ok(())
}

#[test]
fn a_slow_elastic_ball_leaves_the_cushion() -> Result {
    let mut world = space();
    add(&mut world, Body::fixed().at([1.0, 0.0]).shape(Shape::rect(1.0, 100.0)));
    let ball = add(&mut world, Body::dynamic().velocity([0.3, 2.0]).shape(steel(0.1)));
    run(&mut world, 180);
    assert_near!(world.body(ball)?.velocity(), [-0.3, 2.0], 0.003);
    Ok(())
}

#[test]
fn bouncy_crates_come_to_rest_and_sleep() {
    let mut world = grounded();
    for (x, restitution) in [(0.0, 0.2), (10.0, 0.5), (20.0, 0.8)] {
        let shape = Shape::rect(1.0, 1.0).restitution(restitution);
        add(&mut world, Body::dynamic().at([x, 2.0]).angle(0.2).shape(shape.clone()));
        (0..3).for_each(|level| {
            _ = add(&mut world, Body::dynamic().at([x - 50.0, 0.5 + level as f32]).shape(shape.clone()))
        });
    }
    run(&mut world, 900);
    assert_eq!(world.counts().awake_bodies, 0);
}

#[test]
fn a_fast_elastic_ball_keeps_its_speed_and_stays_in_its_room() -> Result {
    let corners = [[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0], [-5.0, 5.0]];
    let wall = |side: u8| Shape::rect(10.4, 0.2).angle(f32::from(side) * std::f32::consts::FRAC_PI_2);
    let walls =
        [(0, [0.0, -5.1]), (1, [5.1, 0.0]), (0, [0.0, 5.1]), (1, [-5.1, 0.0])].map(|(side, at)| wall(side).offset(at));
    for room in [vec![Shape::chain(corners).closed(true)], walls.to_vec()] {
        for velocity in [Vec2::new(30.0, 17.0), Vec2::new(200.0, 200.0), Vec2::new(-310.0, 123.0)] {
            let mut world = space();
            add(&mut world, Body::fixed().shapes(room.clone()));
            let ball = add(&mut world, Body::dynamic().velocity(velocity).shape(steel(0.1)));
            let farthest =
                worst(&mut world, 1200, |world| position(world, ball).x.abs().max(position(world, ball).y.abs()));
            assert!(farthest < 5.0, "at {velocity} it got to {farthest}");
            assert_near!(world.body(ball)?.velocity().length() / velocity.length(), 1.0, 0.01);
        }
    }
    Ok(())
}

#[test]
fn deep_overlaps_part_gently() {
    let mut world = space();
    let ids = [0.0, 0.1].map(|x| add(&mut world, unit_box(x, 0.0)));
    let fastest = worst(&mut world, 180, |world| world.body(ids[0]).unwrap().velocity().length());
    assert!(fastest < 1.0, "it flew off at {fastest} m/s");
    assert!(position(&world, ids[0]).distance(position(&world, ids[1])) > 0.99);
}

#[test]
fn no_bullet_passes_through_another() {
    let (mut world, mut rng) = (space(), fastrand::Rng::with_seed(2));
    let mut pair = |y: f32| {
        let wall = Body::dynamic().at([0.0, y]).shape(Shape::rect(0.05, 10.0).density(100.0));
        let shot = Body::dynamic().at([-5.0 - 5.0 * rng.f32(), y]).velocity([50.0 + 250.0 * rng.f32(), 0.0]);
        [wall, shot.shape(Shape::circle(0.05))].map(|body| add(&mut world, body))
    };
    let pairs: Vec<_> = (0..100).map(|index| pair(50.0 * index as f32)).collect();
    run(&mut world, 30);
    assert_eq!(pairs.iter().filter(|&&[wall, shot]| position(&world, shot).x > position(&world, wall).x).count(), 0);
}

#[test]
fn slow_motion_adds_up_far_from_the_origin() {
    for x in [1e4, 1e5] {
        let mut world = earth();
        add(&mut world, ground().at([x, -0.5]));
        let slider = Body::dynamic().at([x, 0.5]).velocity([0.1, 0.0]).shape(Shape::rect(1.0, 1.0).friction(0.0));
        let slider = add(&mut world, slider);
        run(&mut world, 600);
        assert_near!(position(&world, slider).x - x, 1.0, 0.01);
    }
}

#[test]
fn a_wheel_rolls_at_motorway_speed() -> Result {
    let mut world = grounded();
    let wheel = Body::dynamic().at([0.0, 0.3]).velocity([36.0, 0.0]).angular_velocity(-120.0);
    let wheel = add(&mut world, wheel.shape(Shape::circle(0.3)));
    run(&mut world, 120);
    assert_near!(world.body(wheel)?.velocity().x, 36.0, 0.1);
    assert_near!(world.body(wheel)?.angular_velocity(), -120.0, 1.0);
    Ok(())
}

#[test]
fn a_ball_rolls_back_down_a_gentle_slope() -> Result {
    let (mut world, tilt) = (earth(), Rotation::new(0.01));
    add(&mut world, Body::fixed().angle(0.01).shape(Shape::rect(40.0, 1.0)));
    let ball = Body::dynamic().at(tilt * Vec2::Y).velocity(tilt * Vec2::new(0.2, 0.0)).angular_velocity(-0.4);
    let ball = add(&mut world, ball.shape(Shape::circle(0.5)));
    run(&mut world, 600);
    assert_near!(world.body(ball)?.velocity().x, 0.2 - 10.0 * G * tilt.sin() * 2.0 / 3.0, 0.01);
    Ok(())
}

#[test]
fn a_rope_bridge_carries_a_heavy_crate() -> Result {
    let mut world = earth();
    let last = links(&mut world, 30, Joint::revolute)[29];
    world.add_joint(Joint::revolute(None, last, [15.0, 0.0]))?;
    let cargo = add(&mut world, unit_box(7.5, 0.55).mass(1000.0));
    let mut highest = 0.0f32;
    let measure = |world: &World| {
        highest = highest.max(position(world, cargo).y);
        stretch(world)
    };
    assert_near!(worst(&mut world, 600, measure) / 15.0, 0.0, 0.012);
    assert!(highest < 0.551, "the crate was thrown to {highest}");
    // It is built straight, so it has to stretch to bear anything. Two halves that are 0.5% longer sag by 0.75 m.
    assert_near!(position(&world, cargo).y, 0.55, 0.75);
    assert_near!(world.body(cargo)?.velocity(), [0.0, 0.0], 0.02);
    Ok(())
}
