//! Large or crowded jobs give the right result, in memory that follows their size.

use crate::common::*;
use fastrand::Rng;
use stun2d::{Body, BodyId, Event, Field, Joint, Result, Shape, Vec2, Water};

fn begins(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::SensorBegin { .. })).count()
}

#[test]
fn sensors_at_one_point_wait_and_leave_other_sensors_working() -> Result {
    let mut world = space();
    let watcher = Body::kinematic().shape(Shape::rect(1.0, 1.0)).shape(Shape::circle(1.0).sensor(true));
    let mut crowd: Vec<BodyId> = (0..3).map(|_| add(&mut world, watcher.clone())).collect();
    assert_eq!(begins(&run(&mut world, 1)), 6);

    crowd.extend((0..1500).map(|_| add(&mut world, watcher.clone())));
    add(&mut world, Body::fixed().at([50.0, 0.0]).shape(Shape::circle(1.0).sensor(true)));
    let player = add(&mut world, unit_box(50.0, 0.0));
    let events = run(&mut world, 1);
    assert!(matches!(events[..], [Event::SensorBegin { visitor, .. }] if visitor.body.id == player), "{events:?}");
    assert_resumes(&mut world, 1);

    // Once there is room, every visit that waited begins, and none twice.
    crowd.drain(10..).try_for_each(|body| world.remove_body(body))?;
    assert_eq!(begins(&run(&mut world, 2)), 10 * 9 - 6);
    Ok(())
}

/// Bodies that drop into overlapping pools and fields, in a world that also has `distant` others of each.
fn splash(distant: u16) -> Result<(Vec<Vec2>, usize)> {
    let (mut world, mut rng) = (earth(), Rng::with_seed(5));
    let mut others = Vec::new();
    for place in 0..3u8 {
        for index in 0..distant {
            let corner = Vec2::new(4.0 * f32::from(index), 100.0 + 5.0 * f32::from(place));
            let pool = world.add_water(Water::rect(corner, corner + Vec2::new(2.0, 2.0)))?;
            others.push((pool, world.add_field(Field::uniform(corner, corner + Vec2::new(2.0, 2.0), [1.0, 0.0]))?));
        }
        let (x, density) = (3.0 * f32::from(place), 1.0 + f32::from(place));
        world.add_water(Water::rect([x, -4.0], [x + 5.0, -f32::from(place)]).density(density))?;
        world.add_field(Field::uniform([x, -3.0], [x + 5.0, 3.0], [density - 2.0, 0.1]))?;
    }
    for (pool, field) in others.into_iter().step_by(3) {
        world.remove_water(pool)?;
        world.remove_field(field)?;
    }
    let mut drop = |x: u8| {
        let body = Body::dynamic().at([0.5 * f32::from(x), 1.0 + 2.0 * rng.f32()]);
        add(&mut world, body.velocity([0.0, -300.0 * rng.f32().powi(4)]).shape(Shape::circle(0.2).density(0.8)))
    };
    let bodies: Vec<BodyId> = (0..24).map(&mut drop).collect();
    let events = run(&mut world, 120);
    let passages = events.iter().filter(|it| matches!(it, Event::WaterEnter { .. } | Event::WaterExit { .. })).count();
    Ok((bodies.iter().map(|&body| world.body(body).unwrap().position()).collect(), passages))
}

#[test]
fn distant_pools_and_fields_change_nothing() -> Result {
    let alone = splash(0)?;
    assert!(alone.1 > 24);
    assert_eq!(splash(300)?, alone);
    Ok(())
}

#[test]
fn a_body_may_lie_in_more_pools_and_fields_than_a_search_lists() -> Result {
    let mut world = space();
    for index in 0..100u8 {
        let x = f32::from(index);
        world.add_water(Water::rect([x, -9.0], [x + 1.0, 0.0]).drag(0.0).viscosity(0.0).added_mass(0.0))?;
        world.add_field(Field::uniform([0.0, -9.0], [100.0, 9.0], [0.01, 0.0]))?;
    }
    let raft = add(&mut world, Body::dynamic().at([50.0, 0.0]).shape(Shape::rect(80.0, 2.0)));
    assert!((world.body(raft)?.wet_share() - 0.5).abs() < 1e-4);
    run(&mut world, 60);
    assert!((world.body(raft)?.velocity().x - 1.0).abs() < 1e-3);
    Ok(())
}

/// The bytes that it takes to halve a heap of overlapping boxes.
fn bytes_to_halve_a_heap(count: usize) -> u64 {
    let (mut world, mut rng) = (space(), Rng::with_seed(2));
    let heap = (0..count).map(|_| Shape::rect(2.0, 2.0).offset([rng.f32() - 0.5, rng.f32() - 0.5]));
    add(&mut world, heap.fold(Body::dynamic(), Body::shape));
    let bytes = allocation_counter::measure(|| _ = world.slice([0.0, -9.0], [0.0, 9.0])).bytes_total;
    let masses: Vec<f32> = world.bodies().map(|body| body.mass()).collect();
    assert_eq!(masses.len(), 2);
    assert!((masses[0] + masses[1] - 4.0 * count as f32).abs() < 1e-3 * count as f32);
    bytes
}

#[test]
fn slicing_overlapping_shapes_takes_memory_in_proportion_to_them() {
    assert!(bytes_to_halve_a_heap(2000) < 15 * bytes_to_halve_a_heap(200));
}

#[test]
fn two_bodies_collide_again_when_the_last_joint_that_forbids_it_is_gone() -> Result {
    let mut world = space();
    let [a, b] = [0.0, 0.9].map(|x| add(&mut world, unit_box(x, 0.0)));
    let rope =
        |index: usize| Joint::rope(a, b, [0.0, 0.0], [0.9, 0.0]).length(5.0).collide_connected(index % 1000 != 500);
    let ropes = (0..3000).map(|index| world.add_joint(rope(index))).collect::<Result<Vec<_>>>()?;
    for forbidding in [500, 2500, 1500] {
        run(&mut world, 2);
        assert_eq!(world.body(b)?.position().x, 0.9);
        world.remove_joint(ropes[forbidding])?;
    }
    run(&mut world, 5);
    assert!(world.body(b)?.position().x > 0.91);
    Ok(())
}

#[test]
fn shapes_added_one_by_one_give_the_body_that_a_snapshot_gives() -> Result {
    let mut rng = Rng::with_seed(8);
    for spread in [0.0, 0.1, 30.0] {
        let mut world = grounded();
        let body = add(&mut world, Body::dynamic().at([0.0, 25.0]).velocity([0.0, -200.0]).angular_velocity(1.0));
        for index in 0..300 {
            let size = 0.1 + rng.f32();
            let shape =
                [Shape::circle(size), Shape::rect(size, 0.5), Shape::circle(size).sensor(true)][index % 3].clone();
            world.add_shape(body, shape.offset([spread * rng.f32(), spread * rng.f32()]))?;
            assert_eq!(world.validate(), Ok(()));
        }
        assert_resumes(&mut world, 20);
    }
    Ok(())
}
