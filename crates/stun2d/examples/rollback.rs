//! Rollback and saving: correct a wrong guess about another player's input, then save the game and load it.

use stun2d::{Body, BodyId, Result, Shape, World};

const DT: f32 = 1.0 / 60.0;
const SHIP_MASS: f32 = 2.0;

struct Outcome {
    guessed_x: f32,
    corrected_x: f32,
    loaded_world_agrees: bool,
}

/// Plays one second in which the ship's engine pushes with this force.
fn play_one_second(world: &mut World, ship: BodyId, thrust: f32) -> Result {
    for _ in 0..60 {
        // A force lasts for one step, so it is applied before each step.
        world.body_mut(ship)?.apply_force([thrust, 0.0])?;
        world.step(DT)?;
    }
    Ok(())
}

fn roll_back_and_save() -> Result<Outcome> {
    let mut world = World::new([0.0, 0.0]);
    let ship = world.add_body(Body::dynamic().shape(Shape::circle(0.5)).mass(SHIP_MASS))?;
    play_one_second(&mut world, ship, 4.0)?;

    // A clone holds the whole state. The ids of a world are also valid in its clones.
    let confirmed = world.clone();

    // The other player's input is late, so guess that the thrust has not changed.
    play_one_second(&mut world, ship, 4.0)?;
    let guessed_x = world.body(ship)?.position().x;

    // The input arrives: the engine was off. Restore the clone, and play that second again.
    world.clone_from(&confirmed);
    play_one_second(&mut world, ship, 0.0)?;
    let corrected_x = world.body(ship)?.position().x;

    // A snapshot is bytes, to write to a file or to send. It can also carry the game's own data.
    let snapshot = world.save(b"level 1");
    let mut loaded_world = World::load(&snapshot)?.world;

    // The same calls give the same bits, so the loaded world and the original stay equal.
    play_one_second(&mut world, ship, -4.0)?;
    play_one_second(&mut loaded_world, ship, -4.0)?;
    let loaded_world_agrees = loaded_world.state_hash() == world.state_hash();

    Ok(Outcome { guessed_x, corrected_x, loaded_world_agrees })
}

fn main() -> Result {
    let outcome = roll_back_and_save()?;
    println!("With the guessed input, the ship reached x = {:.2}.", outcome.guessed_x);
    println!("After the rollback, the ship reached x = {:.2}.", outcome.corrected_x);
    println!("The loaded world agrees with the original: {}.", outcome.loaded_world_agrees);
    Ok(())
}

#[test]
fn the_wrong_guess_leaves_no_trace() -> Result {
    let outcome = roll_back_and_save()?;
    // The acceleration is 4 N / 2 kg = 2 m/s². Two seconds of thrust cover ½ a t² = 4 m.
    assert!((outcome.guessed_x - 4.0).abs() < 1e-3);
    // One second of thrust covers 1 m, and one more second at 2 m/s covers 2 m.
    assert!((outcome.corrected_x - 3.0).abs() < 1e-3);
    assert!(outcome.loaded_world_agrees);
    Ok(())
}
