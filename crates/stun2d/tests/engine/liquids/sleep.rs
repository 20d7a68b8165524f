//! Liquid sleeps, and wakes when anything that acts on it changes.

use super::*;
use stun2d::{Belt, Field, Water};

#[test]
fn whatever_acts_on_a_sleeping_pond_wakes_it_and_nothing_else_does() {
    let mut start = earth();
    let dam = add(&mut start, Body::fixed().cuttable(true).shape(rect([1.0, 0.0], [1.4, 2.0])));
    let floor = add_tank(&mut start, 30.0);
    let id = pour(&mut start, Liquid::new(), [0.0, 0.0], [1.0, 0.5]);
    run_to_sleep(&mut start, 10);
    let belt = start.body(floor).unwrap().shapes().next().unwrap().id();
    type Change<'a> = &'a dyn Fn(&mut World) -> stun2d::Result;
    let changes: [(Change, bool); 12] = [
        (&|world| world.carve(&rect([0.9, 0.1], [1.5, 0.4])).map(drop), true),
        (&|world| world.remove_body(dam), true),
        (&|world| world.body_mut(dam)?.set_position([0.5, 0.0]), true),
        (&|world| world.set_gravity([3.0, -9.0]), true),
        (&|world| world.shape_mut(belt)?.set_belts(&[Belt::new(1.0)]), true),
        (&|world| world.add_field(Field::uniform([0.0, 0.0], [0.5, 1.0], [0.0, 20.0])).map(drop), true),
        (&|world| world.add_water(Water::rect([0.0, 0.0], [0.5, 0.2])).map(drop), true),
        (&|world| world.add_body(unit_box(0.5, 1.6).velocity([0.0, -40.0])).map(drop), true),
        (&|world| world.set_liquid(id, Liquid::new().drain([0.0, 0.0], [0.2, 0.2])), true),
        (&|world| world.add_body(unit_box(9.0, 3.0)).map(drop), false),
        (&|world| world.carve(&rect([0.9, 9.0], [1.5, 9.4])).map(drop), false),
        (&|world| world.set_liquid(id, Liquid::new().tag(5)), false),
    ];
    for (index, (change, wakes)) in changes.into_iter().enumerate() {
        let mut world = start.clone();
        change(&mut world).unwrap();
        run(&mut world, 1);
        assert_eq!(world.liquid(id).unwrap().is_awake(), wakes, "change {index}");
    }
}

#[test]
fn a_dam_that_is_carved_lets_a_sleeping_lake_even_out() {
    let mut world = earth();
    add(&mut world, Body::fixed().cuttable(true).shape(rect([1.5, 0.0], [1.9, 3.0])));
    add_tank(&mut world, 3.4);
    let id = pour(&mut world, Liquid::new(), [0.0, 0.0], [1.5, 1.6]);
    run_to_sleep(&mut world, 20);
    world.carve(&rect([1.4, -0.1], [2.0, 0.5])).unwrap();
    run(&mut world, 600);
    assert_near!(count(&world, id, |point| point.x > 1.7) as f32, 120.0, 10.0);
}

#[test]
fn a_pond_sleeps_beside_one_that_is_stirred_until_liquid_falls_into_it() {
    let (mut world, id) = pond(1.0, 0.4);
    let other = world.add_liquid(Liquid::new().emitter(stun2d::Emitter::new([5.0, 5.0], [0.0, -1.0], 0.1))).unwrap();
    run(&mut world, 600);
    assert!(!world.liquid(id).unwrap().is_awake() && world.liquid(other).unwrap().is_awake());
    world.pour(other, &rect([0.4, 1.0], [0.6, 1.2]), Vec2::ZERO).unwrap();
    run(&mut world, 60);
    assert!(world.liquid(id).unwrap().is_awake());
    assert_eq!(count(&world, other, |point| point.x < 1.0 && (0.0..0.8).contains(&point.y)), 4);
}

#[test]
fn a_sleeping_float_wakes_with_its_pond_and_falls_when_that_is_drained() {
    let (mut world, id) = pond(1.5, 0.6);
    let cork = add(&mut world, Body::dynamic().at([0.75, 0.8]).shape(Shape::rect(0.8, 0.3).density(0.4)));
    run_to_sleep(&mut world, 30);
    let height = world.body(cork).unwrap().position().y;
    let mut woken = world.clone();
    woken.body_mut(cork).unwrap().set_awake(true);
    run(&mut woken, 20);
    assert_near!(woken.body(cork).unwrap().position().y, height, 0.005);
    assert_resumes(&mut world, 3);
    let mut unmet = world.clone();
    unmet.set_liquid(id, Liquid::new().filter(stun2d::Filter::new().mask(2))).unwrap();
    world.drain(id, &rect([-1.0, -1.0], [3.0, 3.0])).unwrap();
    for mut world in [world, unmet] {
        run(&mut world, 60);
        assert_near!(world.body(cork).unwrap().position().y, 0.15, 0.01);
    }
}
