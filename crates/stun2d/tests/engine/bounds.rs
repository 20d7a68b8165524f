//! The level's bounds.

use crate::common::*;
use stun2d::{Aabb, Body, Event, Removal, Shape, World};

fn bounded() -> World {
    let mut world = space();
    world.set_bounds(Aabb::new([-10.0, -10.0], [10.0, 10.0])).unwrap();
    world
}

/// The tags of the bodies that leave in so many steps.
fn leavers(world: &mut World, steps: usize) -> Vec<u64> {
    let tag = |event| match event {
        Event::Removed { body, reason: Removal::OutOfBounds, .. } => Some(body.tag),
        _ => None,
    };
    run(world, steps).into_iter().filter_map(tag).collect()
}

#[test]
fn a_body_goes_in_the_step_that_takes_the_last_of_it_outside() {
    let mut world = bounded();
    add(&mut world, unit_box(9.55, 0.0).velocity([6.0, 0.0]).tag(7));
    assert_eq!(leavers(&mut world, 9), [0u64; 0]);
    assert_eq!(leavers(&mut world, 1), [7]);
}

#[test]
fn it_is_the_shapes_that_count_and_not_the_origin() {
    let mut world = bounded();
    add(&mut world, Body::kinematic().shape(Shape::circle(1.0).offset([20.0, 0.0])).tag(1));
    add(&mut world, Body::kinematic().at([20.0, 0.0]).shape(Shape::circle(1.0).offset([-20.0, 0.0])).tag(2));
    add(&mut world, Body::dynamic().at([0.0, 11.0]).tag(3));
    assert_eq!(leavers(&mut world, 2), [1, 3]);
}

#[test]
fn sleepers_go_when_they_are_put_outside_or_the_bounds_shrink() {
    let mut world = bounded();
    add(&mut world, unit_box(30.0, 0.0).awake(false).tag(1));
    add(&mut world, unit_box(8.0, 0.0).awake(false).tag(2));
    let [moved, returned] = [3, 4].map(|tag| add(&mut world, unit_box(0.0, tag as f32).tag(tag)));
    for id in [moved, returned] {
        let mut body = world.body_mut(id).unwrap();
        body.set_position([0.0, 30.0]).unwrap();
        body.set_awake(false);
    }
    world.body_mut(returned).unwrap().set_position([0.0, 0.0]).unwrap();
    assert_eq!(leavers(&mut world, 1), [1, 3]);
    world.set_bounds(Aabb::new([-5.0, -5.0], [5.0, 5.0])).unwrap();
    assert_eq!(leavers(&mut world, 1), [2]);
}

#[test]
fn static_and_disabled_bodies_stay() {
    let mut world = bounded();
    add(&mut world, Body::fixed().at([30.0, 0.0]).shape(Shape::circle(1.0)));
    let pooled = add(&mut world, unit_box(-30.0, 0.0).enabled(false).tag(2));
    assert_eq!(leavers(&mut world, 2), [0u64; 0]);
    world.body_mut(pooled).unwrap().set_enabled(true);
    assert_eq!(leavers(&mut world, 1), [2]);
}

#[test]
fn the_bounds_move_with_the_origin_and_must_hold_something() {
    let mut world = bounded();
    add(&mut world, unit_box(0.0, 0.0));
    world.shift_origin([100.0, 0.0]).unwrap();
    assert_eq!(leavers(&mut world, 2), [0u64; 0]);
    let error = world.set_bounds(Aabb { min: [1.0, 0.0].into(), max: [-1.0, 5.0].into() }).unwrap_err();
    assert!(error.to_string().starts_with("bounds.max is"));
    assert_eq!(world.bounds(), Some(Aabb::new([-110.0, -10.0], [-90.0, 10.0])));
}
