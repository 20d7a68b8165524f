//! What a cut leaves of a hull.

use crate::common::*;
use stun2d::{Body, BodyId, Outline, Shape, Water, World};

/// An open barge, 8 m by 2 m, whose floor, ends and middle bulkhead are 20 cm thick.
fn barge(world: &mut World) -> BodyId {
    let walls = [-3.9, 0.0, 3.9].map(|x| Shape::rect(0.2, 1.8).offset([x, 1.1]));
    let body = Body::dynamic().shape(Shape::rect(8.0, 0.2).offset([0.0, 0.1])).shapes(walls);
    add(world, body.hull([[-4.0, 0.0], [4.0, 0.0], [4.0, 2.0], [-4.0, 2.0]]))
}

fn hull_area(world: &World, body: BodyId) -> f32 {
    world.body(body).unwrap().hull().map_or(0.0, |hull| Outline::new(hull.iter().copied()).unwrap().area())
}

#[test]
fn a_carve_floods_only_what_is_above_a_leak() -> stun2d::Result {
    let hole = |x: f32, y: f32, width: f32, height: f32| Shape::rect(width, height).offset([x, y]);
    // A compartment is 3.7 m by 1.8 m.
    for (tool, lost) in [
        (hole(2.0, 0.0, 1.0, 0.2), 0.1),
        (hole(2.0, 0.2, 1.0, 0.2), 0.0),
        (hole(4.0, 1.75, 1.0, 0.5), 3.9 * 0.5),
        (hole(4.0, 2.0, 1.0, 3.6), 3.9 * 1.8),
    ] {
        let mut world = earth();
        let boat = barge(&mut world);
        world.carve(&tool)?;
        assert_near!(hull_area(&world, boat), 16.0 - lost, 0.01, "{tool:?}");
    }
    Ok(())
}

#[test]
fn the_half_of_a_barge_that_has_a_whole_compartment_floats() -> stun2d::Result {
    let mut world = earth();
    world.add_water(Water::rect([-50.0, -50.0], [50.0, 0.5]).density(0.7))?;
    barge(&mut world);
    let [stern, bow] = super::halve(&mut world, [1.0, -1.0], [1.0, 3.0]);
    assert_near!(hull_area(&world, stern), 4.1 * 2.0 + 0.9 * 0.2, 0.01);
    assert_eq!(world.body(bow)?.hull(), None);
    assert_resumes(&mut world, 300);
    assert!(world.body(stern)?.center().y > 0.0 && world.body(bow)?.center().y < -3.0);
    Ok(())
}

#[test]
fn a_barge_that_loses_its_top_keeps_a_lower_hull() {
    let mut world = earth();
    barge(&mut world);
    let pieces = world.slice([-5.0, 1.5], [5.0, 1.5]).unwrap().remove(0).pieces;
    let mut areas: Vec<f32> = pieces.iter().map(|piece| hull_area(&world, piece.body)).collect();
    areas.sort_by(f32::total_cmp);
    assert_eq!(areas[..3], [0.0; 3]);
    assert_near!(areas[3], 12.0, 0.01);
}

#[test]
fn a_mast_a_bench_or_a_bulkhead_that_is_cut_opens_nothing() -> stun2d::Result {
    for case in 0..4 {
        let mut world = earth();
        let boat = barge(&mut world);
        world
            .add_shapes(boat, [Shape::rect(0.2, 4.0).offset([2.0, 2.2]), Shape::rect(0.5, 0.5).offset([-2.0, 0.45])])?;
        match case {
            0 => drop(world.slice([1.5, 0.3], [2.5, 0.3])?),
            1 => drop(world.slice([-2.5, 0.3], [-1.5, 0.3])?),
            2 => drop(world.carve(&Shape::circle(0.15).offset([2.0, 0.4]))?),
            _ => drop(world.carve(&Shape::rect(0.4, 0.4).offset([0.0, 0.6]))?),
        }
        assert_eq!(world.bodies().count(), 2);
        assert_near!(world.bodies().map(|body| hull_area(&world, body.id())).sum::<f32>(), 16.0, 0.01, "case {case}");
    }
    Ok(())
}

#[test]
fn both_ends_of_a_barge_that_a_carve_breaks_keep_their_compartments() -> stun2d::Result {
    let mut world = earth();
    let boat = barge(&mut world);
    world.add_shape(boat, Shape::rect(0.2, 1.8).offset([2.0, 1.1]))?;
    let pieces = world.carve(&Shape::rect(0.4, 1.0).offset([1.0, 0.0]))?.remove(0).pieces;
    let mut areas: Vec<f32> = pieces.iter().map(|piece| hull_area(&world, piece.body)).collect();
    areas.sort_by(f32::total_cmp);
    assert_near!(areas[0], 2.1 * 2.0 + 0.7 * 0.2, 0.01);
    assert_near!(areas[1], 4.1 * 2.0 + 0.7 * 0.2, 0.01);
    Ok(())
}
