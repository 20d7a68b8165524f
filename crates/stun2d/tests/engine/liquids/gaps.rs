//! Liquid seeps under what lies on the floor.

use super::*;
use stun2d::{Emitter, Joint};

/// Each is 0.5 m high.
fn shapes() -> [Shape; 3] {
    [Shape::rect(0.7, 0.5), Shape::circle(0.25), Shape::capsule([-0.2, 0.0], [0.2, 0.0], 0.25)]
}

#[test]
fn a_cork_leaves_the_floor_of_a_pond_and_a_stone_does_not() {
    for (shape, (density, height)) in shapes().into_iter().flat_map(|it| [(it.clone(), (0.5, 1.1)), (it, (2.0, 0.25))])
    {
        let mut world = earth();
        add_tank(&mut world, 2.0);
        let body = add(&mut world, Body::dynamic().at([0.97, 0.25]).shape(shape.clone().density(density)));
        let weld = world.add_joint(Joint::weld(None, body, [0.97, 0.25])).unwrap();
        pour(&mut world, Liquid::new(), [0.0, 0.0], [2.0, 1.2]);
        run(&mut world, 60);
        world.remove_joint(weld).unwrap();
        run_to_sleep(&mut world, 20);
        assert_near!(world.body(body).unwrap().position().y, height, 0.08, "{shape:?} of density {density}");
    }
}

#[test]
fn a_rising_tide_lifts_a_hollow_boat_off_a_tiled_floor() {
    let mut world = earth();
    let tiles = (0..12).map(|tile| rect([0.25 * tile as f32, -0.25], [0.25 * (tile + 1) as f32, 0.0]));
    add(
        &mut world,
        tiles.fold(Body::fixed(), Body::shape).shape(rect([-1.0, 0.0], [0.0, 2.0])).shape(rect([3.0, 0.0], [4.0, 2.0])),
    );
    let hull = [rect([-0.6, 0.0], [0.6, 0.1]), rect([-0.6, 0.1], [-0.5, 0.7]), rect([0.5, 0.1], [0.6, 0.7])];
    let boat = add(&mut world, hull.into_iter().fold(Body::dynamic().at([1.5, 0.0]), Body::shape));
    let taps = [0.3, 2.7].map(|x| Emitter::new([x, 1.0], [0.0, -1.0], 0.2));
    let id = world.add_liquid(taps.into_iter().fold(Liquid::new(), Liquid::emitter)).unwrap();
    run(&mut world, 300);
    world.set_liquid(id, Liquid::new()).unwrap();
    run_to_sleep(&mut world, 20);
    let level = (world.liquid(id).unwrap().area() + 0.24) / 3.0;
    assert_near!(world.body(boat).unwrap().position().y, level - 0.24 / 1.2, 0.06);
}

#[test]
fn a_gate_that_is_dry_behind_is_not_lifted() {
    let mut world = earth();
    add_tank(&mut world, 3.0);
    let gate = add(&mut world, Body::dynamic().at([1.5, 0.0]).shape(rect([-0.5, 0.0], [0.5, 1.5]).density(0.5)));
    world.add_joint(Joint::prismatic(None, gate, [1.5, 0.0], [0.0, 1.0])).unwrap();
    let id = pour(&mut world, Liquid::new(), [0.0, 0.0], [1.0, 1.4]);
    run_to_sleep(&mut world, 20);
    assert_eq!(count(&world, id, |point| point.x > 1.0), 0);
}
