//! Draws the scenes of a seeded family, and reports each draw that has a figure outside its limit.

pub use crate::machines::random::*;
pub use crate::machines::trial::{Trial, at_rates};
use fastrand::Rng;
use stun2d::{Result, World};

/// Runs `draws` scenes at 60 Hz.
#[track_caller]
pub fn family(draws: usize, test: impl FnMut(&mut Trial, &mut Rng) -> Result) {
    draw_scenes(&[60], draws, test);
}

/// Runs `draws` scenes: half at 60 Hz, and a quarter each at 30 and 120 Hz.
#[track_caller]
pub fn family_at_each_rate(draws: usize, test: impl FnMut(&mut Trial, &mut Rng) -> Result) {
    draw_scenes(&[60, 30, 60, 120], draws, test);
}

/// The seeds count up from 1, and take the rates in turn.
#[track_caller]
fn draw_scenes(rates: &[u32], draws: usize, mut test: impl FnMut(&mut Trial, &mut Rng) -> Result) {
    let factor: usize = std::env::var("STUN2D_IMPACT_DRAWS").map_or(1, |text| text.parse().unwrap());
    let mut seed = 0;
    at_rates(rates.iter().copied().cycle().take(draws * factor), |trial| {
        seed += 1;
        trial.variant = format!("seed {seed}");
        test(trial, &mut Rng::with_seed(seed))
    });
}

/// Runs a test for each of some cases, and adds the case to the name of the scene.
pub fn each_case<Case: std::fmt::Debug>(
    trial: &mut Trial,
    cases: impl IntoIterator<Item = Case>,
    mut test: impl FnMut(&mut Trial, Case) -> Result,
) -> Result {
    let draw = trial.variant.clone();
    for case in cases {
        trial.variant = format!("{draw} with {case:?}");
        test(trial, case)?;
    }
    trial.variant = draw;
    Ok(())
}

/// Steps a world for a duration, whether or not it falls asleep.
pub fn run_for(trial: &Trial, world: &mut World, seconds: f32) {
    (0..trial.steps(seconds)).for_each(|_| trial.step(world));
}
