//! Balloons: air lifts a balloon, and a rope passes the lift on to a basket.

use stun2d::{Air, Body, Joint, Result, Shape, World};

const DT: f32 = 1.0 / 60.0;
/// Far denser than real air, so that a small balloon lifts a useful load.
const AIR_DENSITY: f32 = 0.3;
const RADIUS: f32 = 1.0;

/// Ties a basket of this mass to a balloon, and returns the basket's height above the ground after 5 s.
fn fly(basket_mass: f32) -> Result<f32> {
    let mut world = World::new([0.0, -9.81]);
    world.add_body(Body::fixed().at([0.0, -0.5]).shape(Shape::rect(20.0, 1.0)))?;

    // Air fills the whole world. It gives buoyancy and drag to every dynamic body, as water does.
    let air = Air::new(AIR_DENSITY);
    world.set_air(air)?;

    // `balloon` describes an ordinary round body, with a sixth of the air's density.
    let balloon = world.add_body(air.balloon(RADIUS).at([0.0, 3.0]))?;
    let basket = world.add_body(Body::dynamic().at([0.0, 0.1]).shape(Shape::rect(0.2, 0.2)).mass(basket_mass))?;

    // The rope joins the bottom of the balloon to the top of the basket. Both points are in world coordinates.
    world.add_joint(Joint::rope(balloon, basket, [0.0, 3.0 - RADIUS], [0.0, 0.2]))?;

    for _ in 0..300 {
        world.step(DT)?;
    }
    Ok(world.body(basket)?.position().y - 0.1)
}

fn main() -> Result {
    for mass in [0.3, 0.6, 0.9] {
        let height = fly(mass)?;
        if height > 0.01 {
            println!("A basket of {mass} kg rose {height:.1} m in 5 s.");
        } else {
            println!("A basket of {mass} kg stayed on the ground.");
        }
    }
    Ok(())
}

#[test]
fn the_balloon_lifts_the_mass_of_the_displaced_air_minus_its_own() -> Result {
    let displaced_mass = AIR_DENSITY * std::f32::consts::PI * RADIUS * RADIUS;
    let greatest_load = displaced_mass - displaced_mass / 6.0;
    assert!(fly(0.95 * greatest_load)? > 0.5);
    assert!(fly(1.05 * greatest_load)?.abs() < 0.005);
    Ok(())
}
