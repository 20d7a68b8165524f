//! The merged outline of a body, and which parts of it have changed.

use crate::common::*;
use stun2d::{Aabb, Body, Outline, Shape, World};

#[test]
fn an_outline_keeps_holes_and_leaves_out_what_is_not_solid() -> stun2d::Result {
    let mut world = space();
    let ring = (0..9).filter(|&tile| tile != 4).map(|tile| [(tile % 3) as f32 + 0.5, (tile / 3) as f32 + 0.5]);
    let body = Body::dynamic().at([7.0, 7.0]).angle(1.0).shapes(ring.map(|at| Shape::rect(1.0, 1.0).offset(at)));
    let id = add(&mut world, body.shape(Shape::circle(9.0).sensor(true)).shape(Shape::segment([0.0, 0.0], [9.0, 0.0])));
    let body = world.body(id)?;
    let frame = Outline::new([[0.0, 0.0], [3.0, 0.0], [3.0, 3.0], [0.0, 3.0]])?;
    let [outline] = &body.outlines()[..] else { panic!("not one outline") };
    assert_eq!((outline.points(), outline.holes().len(), outline.area()), (frame.points(), 1, 8.0));
    let across = body.outlines_in(Aabb::new([-1.0, 1.25], [9.0, 1.75]))?;
    assert!(across.iter().map(Outline::area).eq([0.5, 0.5]));
    assert_eq!(body.outlines_in(Aabb::new([5.0, 5.0], [6.0, 6.0]))?, []);
    assert!(body.outlines_in(Aabb::new([1.0, 0.0], [0.0, 1.0])).is_err() && body.outline_hash(Aabb::EMPTY).is_err());
    Ok(())
}

#[test]
fn the_hash_of_a_chunk_shows_what_a_rollback_has_changed() -> stun2d::Result {
    let mut world = space();
    let tiles = (0..40).map(|x| Shape::rect(1.0, 4.0).offset([x as f32 + 0.5, -2.0]));
    let land = add(&mut world, Body::fixed().shapes(tiles).cuttable(true));
    let chunks = [0.0, 10.0, 20.0, 30.0].map(|x| Aabb::new([x, -5.0], [x + 10.0, 5.0]));
    let hashes = |world: &World| chunks.map(|chunk| world.body(land).unwrap().outline_hash(chunk).unwrap());
    let (saved, before) = (world.clone(), hashes(&world));
    assert_eq!(
        world.carve(&Shape::rect(2.0, 2.0).offset([15.0, 0.0]))?[0].changed,
        Aabb::new([14.0, -1.0], [16.0, 0.0])
    );
    let drawn = hashes(&world);
    assert_eq!(hashes(&World::load(&world.save(&[]))?.world), drawn);
    world.clone_from(&saved);
    assert_eq!(hashes(&world), before);
    assert_eq!([0, 1, 2, 3].map(|chunk| before[chunk] == drawn[chunk]), [true, false, true, true]);
    Ok(())
}
