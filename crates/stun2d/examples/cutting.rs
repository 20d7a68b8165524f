//! Cutting: slice a plank, shatter a disc, and carve a trench in the ground.

use stun2d::{Body, Piece, Result, Shape, Shatter, World};

/// Slices a plank of 4 m × 0.5 m, 1 m from its end. Returns the masses of the pieces, lightest first.
fn slice_a_plank() -> Result<Vec<f32>> {
    let mut world = World::default();
    world.add_body(Body::dynamic().shape(Shape::rect(4.0, 0.5)))?;

    // The segment must cross the whole body. The plank is removed, and each piece is a new body.
    let splits = world.slice([1.0, -1.0], [1.0, 1.0])?;
    masses(&world, &splits[0].pieces)
}

/// Shatters a disc of radius 1 m. Returns the masses of the shards, lightest first.
fn shatter_a_disc() -> Result<Vec<f32>> {
    let mut world = World::default();
    let disc = world.add_body(Body::dynamic().shape(Shape::circle(1.0)))?;

    // The shards are smallest around the point. The same seed always gives the same cracks.
    let (shard_count, seed) = (8, 1);
    let shards = world.shatter(disc, Shatter::new(shard_count).at([0.5, 0.0]).seed(seed))?;
    masses(&world, &shards)
}

/// Carves a box of 2 m × 2 m, half of which is above the ground. Returns the area that the ground lost.
fn carve_a_trench() -> Result<f32> {
    let mut world = World::default();

    // Only dynamic bodies are cuttable by default. The top of this ground is at y = 0.
    world.add_body(Body::fixed().at([0.0, -5.0]).shape(Shape::rect(40.0, 10.0)).cuttable(true))?;

    // The shape's offset is its position in the world. The ground stays in one piece, so it keeps its id.
    let carvings = world.carve(&Shape::rect(2.0, 2.0).offset([3.0, 0.0]))?;
    Ok(carvings[0].area)
}

fn masses(world: &World, pieces: &[Piece]) -> Result<Vec<f32>> {
    let mut masses = Vec::new();
    for piece in pieces {
        masses.push(world.body(piece.body)?.mass());
    }
    masses.sort_by(f32::total_cmp);
    Ok(masses)
}

fn main() -> Result {
    println!("The pieces of the plank weigh {:.2?} kg.", slice_a_plank()?);
    println!("The shards of the disc weigh {:.2?} kg.", shatter_a_disc()?);
    println!("The trench took {:.2} m² out of the ground.", carve_a_trench()?);
    Ok(())
}

#[test]
fn each_cut_gives_the_areas_that_geometry_predicts() -> Result {
    // The density is 1, so each mass equals an area.
    let pieces = slice_a_plank()?;
    assert_eq!(pieces.len(), 2);
    assert!((pieces[0] - 1.0 * 0.5).abs() < 1e-4);
    assert!((pieces[1] - 3.0 * 0.5).abs() < 1e-4);

    let shards = shatter_a_disc()?;
    assert_eq!(shards.len(), 8);
    assert!((shards.iter().sum::<f32>() - std::f32::consts::PI).abs() < 1e-3);

    assert!((carve_a_trench()? - 2.0 * 1.0).abs() < 1e-3);
    Ok(())
}
