//! One result at every width and thread count, and after a rollback.

use crate::common::*;
use stun2d::{Body, Event, Joint, Motor, Result, Shape, Simd, StepOptions, Threads, World};

/// Enough of everything that each stage shares its work among threads: one large island, many small ones, a
/// churning heap, chains, an uneven stack and fast shots.
fn fairground() -> Result<World> {
    let (mut world, mut rng) = (grounded(), fastrand::Rng::with_seed(4));
    pyramid(&mut world, -60.0, 40);
    for index in 0..12 {
        pyramid(&mut world, 40.0 + 8.0 * index as f32, 6);
    }
    let shapes = [
        Shape::circle(0.3).restitution(0.6).rolling_resistance(0.05),
        Shape::rect(0.6, 0.4).events(true),
        Shape::capsule([-0.15, 0.0], [0.15, 0.0], 0.2),
        Shape::polygon([[-0.3, -0.2], [0.3, -0.2], [0.0, 0.3]]).rounded(0.05),
    ];
    for (index, shape) in shapes.iter().cycle().take(600).enumerate() {
        let body = Body::dynamic().at([0.8 * (index % 30) as f32, 0.5 + 0.8 * (index / 30) as f32]).angle(rng.f32());
        world.add_body(body.velocity([rng.f32() - 0.5, -4.0]).linear_damping(0.1).shape(shape.clone()))?;
    }
    world.add_body(Body::kinematic().at([12.0, 3.0]).angular_velocity(1.0).shape(Shape::rect(16.0, 0.3)))?;
    for row in 0..8 {
        let (mut last, y) = (None, 60.0 + 2.0 * row as f32);
        for x in (0..41).map(|x| x as f32) {
            let link = world.add_body(Body::dynamic().at([x + 0.5, y]).shape(Shape::rect(1.0, 0.2)))?;
            world.add_joint(Joint::revolute(last, link, [x, y]).limit(-0.5, 0.5).motor(Motor::new(0.0, 1.0)))?;
            last = Some(link);
        }
    }
    world.add_body(unit_box(-10.0, 0.5))?;
    world.add_body(unit_box(-10.0, 1.5).mass(1000.0))?;
    for index in 0..20 {
        let shot = Body::dynamic().at([32.0, 1.0 + 0.5 * index as f32]).velocity([-150.0, 0.0]);
        world.add_body(shot.shape(Shape::circle(0.1).events(true)))?;
    }
    Ok(world)
}

/// The hash and the events after each step.
fn play(world: &mut World, steps: usize, simd: Simd, threads: usize) -> Result<Vec<(u64, Vec<Event>)>> {
    let mut threads = Threads::new(threads);
    let step = |_| {
        world.step_with(DT, StepOptions::new().simd(simd).threads(&mut threads))?;
        Ok((world.state_hash(), world.events().to_vec()))
    };
    (0..steps).map(step).collect()
}

fn first_mismatch<T: PartialEq>(a: &[T], b: &[T]) -> Option<usize> {
    a.iter().zip(b).position(|(a, b)| a != b)
}

#[test]
fn every_width_and_thread_count_gives_the_same_bits() -> Result {
    let (start, levels) = (fairground()?, Simd::available());
    assert!(levels.len() >= 2, "only {levels:?} can be compared");
    let expected = play(&mut start.clone(), 45, levels[0], 1)?;
    assert!(expected.iter().any(|(_, events)| !events.is_empty()));
    let widths = levels.iter().zip([2, 1].into_iter().cycle()).map(|(&simd, threads)| (simd, threads));
    for (simd, threads) in widths.chain([1, 2, 3, 7].map(|threads| (Simd::default(), threads))) {
        let actual = play(&mut start.clone(), 45, simd, threads)?;
        assert_eq!(first_mismatch(&actual, &expected), None, "the step at which {simd:?} on {threads} threads differs");
    }
    Ok(())
}

#[test]
fn a_rollback_replays_exactly_whatever_happened_in_between() -> Result {
    let mut world = fairground()?;
    play(&mut world, 15, Simd::default(), 1)?;
    let saved = world.clone();
    let expected = (play(&mut world, 15, Simd::default(), 1)?, add(&mut world, Body::dynamic()));
    let doomed: Vec<_> = world.bodies().map(|body| body.id()).step_by(3).collect();
    doomed.into_iter().try_for_each(|id| world.remove_body(id))?;
    run(&mut world, 3);
    world.clone_from(&saved);
    assert_eq!(first_mismatch(&play(&mut world, 15, Simd::default(), 3)?, &expected.0), None);
    assert_eq!(add(&mut world, Body::dynamic()), expected.1);
    Ok(())
}

#[test]
fn the_least_nudge_shows_in_the_hash_and_is_traced_to_its_body() -> Result {
    let mut world = grounded();
    let ids = pyramid(&mut world, 0.0, 4);
    let mut other = world.clone();
    assert_eq!(world.first_difference(&other), None);
    other.body_mut(ids[6])?.set_velocity([f32::MIN_POSITIVE, 0.0])?;
    assert_ne!(world.state_hash(), other.state_hash());
    assert_eq!(world.first_difference(&other), Some(ids[6]));
    other.remove_body(ids[2])?;
    assert_eq!([world.first_difference(&other), other.first_difference(&world)], [Some(ids[2]); 2]);
    Ok(())
}
