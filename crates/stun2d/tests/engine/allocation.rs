//! A warmed-up step and a warmed-up rollback allocate nothing.

use crate::common::*;
use stun2d::{Body, Joint, Motor, Result, Shape, Vec2, World};

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

/// Contacts that begin and end, with events, and joints, fast bodies, bounces, a heavy load and sleep.
fn busy_world() -> Result<World> {
    let mut world = grounded();
    pyramid(&mut world, -30.0, 8);
    world.add_body(unit_box(-10.0, 0.5))?;
    world.add_body(unit_box(-10.0, 1.5).mass(1000.0))?;
    world.add_body(
        Body::fixed().shape(Shape::chain([[-5.0, 30.0], [-5.0, 0.0], [5.0, 0.0], [5.0, 30.0]]).closed(true)),
    )?;
    let paddle = world.add_body(Body::dynamic().at([0.0, 3.0]).shape(Shape::rect(5.5, 0.3)))?;
    world.add_joint(Joint::revolute(None, paddle, [0.0, 3.0]).motor(Motor::new(2.0, 1e5)))?;
    for index in 0..120 {
        let shape = if index % 2 == 0 { Shape::circle(0.3).restitution(0.7) } else { Shape::rect(0.5, 0.5) };
        let body = Body::dynamic().at([0.8 * (index % 10) as f32 - 3.6, 4.0 + (index / 10) as f32]);
        world.add_body(body.shape(shape.events(true)))?;
    }
    Ok(world)
}

#[test]
fn a_warmed_up_step_allocates_nothing() -> Result {
    let mut world = busy_world()?;
    let (start, mut events) = (world.clone(), 0);
    let mut play = |world: &mut World| {
        for _ in 0..300 {
            world.step(DT).unwrap();
            events += world.events().len();
        }
    };
    // A buffer grows whenever it must hold more than ever before, so the warm-up is the same five seconds.
    assert!(allocations(|| play(&mut world)) > 0);
    world.clone_from(&start);
    assert_eq!(allocations(|| play(&mut world)), 0);
    assert!(events > 1000);
    Ok(())
}

#[test]
fn steering_and_pushing_bodies_allocates_nothing() -> Result {
    let mut world = earth();
    let platform = add(&mut world, Body::kinematic().at([0.0, -0.5]).shape(Shape::rect(40.0, 1.0)));
    let cargo = pyramid(&mut world, 0.0, 5);
    let mut play = |steps: std::ops::Range<u16>| {
        for step in steps {
            world.body_mut(platform).unwrap().move_to([0.001 * f32::from(step), -0.5], 0.0).unwrap();
            cargo.iter().for_each(|&id| world.body_mut(id).unwrap().apply_force([0.0, -1.0]).unwrap());
            world.step(DT).unwrap();
            assert_eq!(world.moved_bodies().count(), 16);
        }
    };
    play(1..200);
    assert_eq!(allocations(|| play(200..400)), 0);
    Ok(())
}

#[test]
fn a_warmed_up_save_and_rollback_allocate_nothing() -> Result {
    let mut world = busy_world()?;
    run(&mut world, 90);
    let (start, mut saved) = (world.clone(), world.clone());
    let mut play = || {
        world.clone_from(&start);
        for _ in 0..20 {
            saved.clone_from(&world);
            (0..4).for_each(|_| world.step(DT).unwrap());
            world.clone_from(&saved);
            world.step(DT).unwrap();
        }
    };
    assert!(allocations(&mut play) > 0);
    assert_eq!(allocations(&mut play), 0);
    Ok(())
}

#[test]
fn a_clone_shares_the_level() {
    let bytes_of_clone = |tiles: usize| {
        let mut world = earth();
        for tile in 0..tiles {
            add(&mut world, Body::fixed().at([tile as f32, -0.5]).shape(Shape::rect(1.0, 1.0)));
        }
        pyramid(&mut world, 20.0, 10);
        run(&mut world, 2);
        allocation_counter::measure(|| drop(world.clone())).bytes_total
    };
    assert!(bytes_of_clone(10_050) - bytes_of_clone(50) < 10_000, "a tile costs a clone a byte or more");
}

#[test]
fn what_a_packed_start_took_is_given_back_only_once() -> Result {
    let mut world = space();
    for index in 0..1600 {
        let place = Vec2::new((index % 40) as f32, (index / 40) as f32);
        world.add_body(unit_box(place.x, place.y).velocity(place * 0.5))?;
    }
    let start = world.clone();
    let mut play = || {
        world.clone_from(&start);
        world.step(DT).unwrap();
        assert!(world.counts().pairs > 6000);
        allocation_counter::measure(|| (0..20).for_each(|_| world.step(DT).unwrap()))
    };
    // The manifolds alone took 128 bytes each.
    assert!(play().bytes_current < -6000 * 128);
    play();
    assert_eq!(play().count_total, 0);
    Ok(())
}
