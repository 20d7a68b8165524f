//! Water: a log falls into a river, floats, and drifts with the current.

use stun2d::{Body, Event, Result, Shape, Water, World};

const DT: f32 = 1.0 / 60.0;
/// Water has a density of 1 by default, so a body of this density floats.
const LOG_DENSITY: f32 = 0.4;
const LOG_HEIGHT: f32 = 0.5;
const CURRENT: f32 = 1.5;

struct Outcome {
    /// The depth of the log's underside below the surface.
    draught: f32,
    drift_speed: f32,
}

fn float_a_log() -> Result<Outcome> {
    let mut world = World::new([0.0, -9.81]);

    // Water is a region, given here by two corners. Its surface is at y = 0.
    world.add_water(Water::rect([-10.0, -5.0], [50.0, 0.0]).current([CURRENT, 0.0]))?;

    // The log needs no other setting: buoyancy and drag follow from its shape.
    let log =
        world.add_body(Body::dynamic().at([0.0, 1.0]).shape(Shape::rect(2.0, LOG_HEIGHT).density(LOG_DENSITY)))?;

    for _ in 0..900 {
        world.step(DT)?;
        while let Some(event) = world.next_event() {
            // A game would draw a splash here.
            if let Event::WaterEnter { speed, .. } = event {
                println!("After {:.2} s, the log entered the water at {speed:.1} m/s.", world.time());
            }
        }
    }

    let log = world.body(log)?;
    Ok(Outcome { draught: LOG_HEIGHT / 2.0 - log.position().y, drift_speed: log.velocity().x })
}

fn main() -> Result {
    let outcome = float_a_log()?;
    println!("The log floats {:.2} m deep, and drifts at {:.2} m/s.", outcome.draught, outcome.drift_speed);
    Ok(())
}

#[test]
fn the_log_displaces_its_own_weight_and_drifts_with_the_current() -> Result {
    let outcome = float_a_log()?;
    // Archimedes' principle: the share of the log that is under water is the ratio of the densities.
    assert!((outcome.draught - LOG_DENSITY * LOG_HEIGHT).abs() < 0.005);
    assert!((outcome.drift_speed - CURRENT).abs() < 0.01);
    Ok(())
}
