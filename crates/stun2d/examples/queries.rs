//! Queries: cast a ray, cast a shape, and find what is at a point. None of them needs a step first.

use stun2d::{Body, QueryFilter, Result, Shape, World};

// A tag is a number of the game's own. Each query result carries the tag of the body that was found.
const BOULDER: u64 = 1;
const WALL: u64 = 2;

struct Outcome {
    shot_distance: f32,
    dash_distance: f32,
    tags_under_pointer: Vec<u64>,
}

fn look_around() -> Result<Outcome> {
    let mut world = World::default();
    let player = world.add_body(Body::dynamic().shape(Shape::circle(0.5)))?;
    world.add_body(Body::fixed().at([5.0, 0.6]).tag(BOULDER).shape(Shape::circle(1.0)))?;
    world.add_body(Body::fixed().at([-4.0, 0.0]).tag(WALL).shape(Shape::rect(2.0, 6.0)))?;

    // The casts start inside the player, so the filter leaves the player out.
    let others = QueryFilter::new().without(player);

    // A ray goes from one point to another, and returns the nearest hit.
    let shot = world.cast_ray([0.0, 0.0], [10.0, 0.0], others)?.expect("the boulder is in the way");

    // A shape cast tells how far a shape can move. A probe is a shape that is prepared once for many queries.
    let probe = world.probe(&Shape::circle(0.5))?;
    let dash = world.cast_shape(&probe, [0.0, 0.0], [-10.0, 0.0], others)?.expect("the wall is in the way");

    // An overlap query fills a vector that the game owns. Keep the vector, and later queries reuse its memory.
    let mut found = Vec::new();
    world.overlap_point([5.0, 1.0], others, &mut found)?;
    let tags_under_pointer = found.iter().map(|collider| collider.body.tag).collect();

    Ok(Outcome { shot_distance: shot.distance, dash_distance: dash.distance, tags_under_pointer })
}

fn main() -> Result {
    let outcome = look_around()?;
    println!("A shot to the right hits after {:.2} m.", outcome.shot_distance);
    println!("The player can dash {:.2} m to the left.", outcome.dash_distance);
    println!("The bodies under the pointer have the tags {:?}.", outcome.tags_under_pointer);
    Ok(())
}

#[test]
fn the_distances_are_those_of_plane_geometry() -> Result {
    let outcome = look_around()?;
    // The ray passes 0.6 m from the boulder's centre, so it enters √(1² − 0.6²) = 0.8 m before x = 5.
    assert!((outcome.shot_distance - 4.2).abs() < 1e-4);
    // The wall's face is 3 m away, and the probe's radius is 0.5 m.
    assert!((outcome.dash_distance - 2.5).abs() < 1e-4);
    assert_eq!(outcome.tags_under_pointer, [BOULDER]);
    Ok(())
}
