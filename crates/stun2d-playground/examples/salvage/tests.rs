//! Plays the game with no window.

use stun2d::{BodyType, Result, Vec2};

use crate::{Game, REWIND_STEPS, Window};

/// Plays until the first crate, of 1.2 m by 1 m, floats to `x`, and gives its centre.
fn wait_for_the_first_crate(game: &mut Game, x: f32) -> Result<Vec2> {
    for _ in 0..1200 {
        game.step()?;
        if let Some(cargo) = game.world.bodies().find(|body| body.is_wet() && body.center().x > x) {
            return Ok(cargo.center());
        }
    }
    panic!("no crate floated to {x}");
}

fn halve(game: &mut Game, center: Vec2) -> Result {
    game.slice(center - Vec2::Y, center + Vec2::Y)
}

#[test]
fn both_halves_of_a_crate_fly_to_the_goal_and_score() -> Result {
    let mut game = Game::new()?;
    let center = wait_for_the_first_crate(&mut game, 0.0)?;
    halve(&mut game, center)?;
    assert_eq!(game.world.counts().joints, 2);
    (0..600).try_for_each(|_| game.step())?;
    // Each half weighs 0.3 kg, which makes 45 points, or one less by rounding down.
    assert!((88..=90).contains(&game.score), "the score is {}", game.score);
    assert_eq!(game.world.counts().joints, 0);
    Ok(())
}

#[test]
fn a_crate_that_is_left_alone_drifts_out_of_the_level_and_is_removed() -> Result {
    let mut game = Game::new()?;
    game.step()?;
    let first = game.world.bodies().find(|body| body.body_type() == BodyType::Dynamic).expect("a crate").id();
    wait_for_the_first_crate(&mut game, 8.0)?;
    assert!(game.world.body(first).is_ok());
    (0..300).try_for_each(|_| game.step())?;
    assert!(game.world.body(first).is_err());
    assert_eq!(game.score, 0);
    Ok(())
}

#[test]
fn rewinding_takes_back_a_cut_and_its_score() -> Result {
    let mut window = Window::new()?;
    let center = wait_for_the_first_crate(&mut window.game, 0.0)?;
    let before = window.game.world.state_hash();
    window.tick(false)?;
    halve(&mut window.game, center)?;
    (1..REWIND_STEPS).try_for_each(|_| window.tick(false))?;
    assert!(window.game.score > 0);
    (0..REWIND_STEPS + 10).try_for_each(|_| window.tick(true))?;
    assert_eq!((window.game.world.state_hash(), window.game.score), (before, 0));
    Ok(())
}
