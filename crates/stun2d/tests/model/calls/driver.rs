//! Frames played by a driver, on a clone. They must come to what plain steps do.

use super::calls;
use crate::dice::Dice;
use stun2d::{Driver, Result, Tick, Transform, World};

/// Gives the time that was dropped, and where to draw each body.
fn play_frames(world: &World, dice: &mut Dice) -> Result<(f64, Vec<Transform>)> {
    let mut driver = Driver::new(dice.number(0.01, 0.05))?;
    driver.set_max_steps(dice.pick(&[0, 1, 3, 3, 3, u32::MAX]))?;
    let (mut driven, mut delivered, mut steps) = (world.clone(), Vec::new(), 0);
    let (mut counter, mut counted) = (driver.clone(), 0);
    for _ in 0..2 {
        let frame_time = dice.number(0.0, 0.05);
        counted += counter.take_steps(frame_time)?;
        steps += driver.advance(&mut driven, frame_time, |_, tick| {
            if let Tick::Event(event) = tick {
                delivered.push(event);
            }
            Ok(())
        })?;
        assert!((0.0..=1.0).contains(&driver.blend()), "a blend is out of range");
    }
    assert!(counted <= 2 * driver.max_steps(), "a driver passed its cap");
    assert!(steps == if world.is_paused() { 0 } else { counted }, "a driver took other steps than were due");

    let (mut stepped, mut reported) = (world.clone(), world.events().to_vec());
    for _ in 0..steps {
        stepped.step(driver.dt())?;
        reported.extend(stepped.events());
    }
    assert!(driven.state_hash() == stepped.state_hash(), "a driver's steps differ from plain ones");
    assert!(delivered == reported, "a driver's events differ from those of plain steps");
    Ok((driver.dropped_time(), driven.bodies().map(|body| driver.transform(body)).collect()))
}

calls!(|world, dice|
    2 => play_frames(world, dice)?,
);
