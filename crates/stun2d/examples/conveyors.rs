//! Conveyors: a moving surface carries a parcel by friction.

use stun2d::{Belt, Body, Result, Shape, Vec2, World};

const DT: f32 = 1.0 / 60.0;
const BELT_SPEED: f32 = 2.0;
const FRICTION: f32 = 0.4;

struct Outcome {
    parcel_speed: f32,
    parcel_distance: f32,
    belt_distance: f64,
}

fn carry_a_parcel() -> Result<Outcome> {
    let mut world = World::new([0.0, -9.81]);

    // The conveyor's body stays still. Only its top face, whose normal is +y, moves.
    // A positive speed is clockwise around the shape, so the top face moves toward +x.
    let frame = world.add_body(Body::fixed().at([0.0, -0.25]))?;
    let top_face = Belt::face(Vec2::Y, BELT_SPEED);
    let conveyor = world.add_shape(frame, Shape::rect(20.0, 0.5).friction(FRICTION).belt(top_face))?;

    // The parcel starts at rest. It slips until friction has brought it to the speed of the belt.
    let parcel = world.add_body(Body::dynamic().at([0.0, 0.25]).shape(Shape::rect(1.0, 0.5).friction(FRICTION)))?;

    for _ in 0..120 {
        world.step(DT)?;
    }

    // A game scrolls the conveyor's texture by this distance. The index 0 is the shape's first belt.
    let belt_distance = world.shape(conveyor)?.belt_distance(0).expect("the shape has one belt");
    let parcel = world.body(parcel)?;
    Ok(Outcome { parcel_speed: parcel.velocity().x, parcel_distance: parcel.position().x, belt_distance })
}

fn main() -> Result {
    let outcome = carry_a_parcel()?;
    println!("In 2 s, the belt moved {:.2} m.", outcome.belt_distance);
    println!("The parcel slipped at first, so it moved only {:.2} m.", outcome.parcel_distance);
    println!("The parcel now moves at {:.2} m/s.", outcome.parcel_speed);
    Ok(())
}

#[test]
fn the_parcel_slips_as_far_as_coulomb_friction_predicts() -> Result {
    let outcome = carry_a_parcel()?;
    // The parcel accelerates at μ g up to the speed v, so it falls behind the belt by v² / (2 μ g).
    let slip = BELT_SPEED * BELT_SPEED / (2.0 * FRICTION * 9.81);
    assert!((outcome.parcel_distance - (2.0 * BELT_SPEED - slip)).abs() < 0.02);
    assert!((outcome.parcel_speed - BELT_SPEED).abs() < 0.01);
    assert!((outcome.belt_distance - 4.0).abs() < 0.001);
    Ok(())
}
