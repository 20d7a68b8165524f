//! Steps a scene at several rates, and reports every figure that is outside its limit.

use super::rigs::is_asleep;
use std::collections::BTreeMap;
use stun2d::{Result, World};

/// The worst value of a figure that is outside its limit.
struct Fault {
    excess: f32,
    message: String,
}

/// The step rate of the scene that is running, and the faults of all scenes so far.
///
/// A figure may be checked after every step. Only its worst value in each scene is reported.
pub struct Trial {
    /// Steps in a second.
    pub rate: u32,
    /// What tells this scene from the others of the test, such as a seed or a mass ratio.
    pub variant: String,
    faults: BTreeMap<(u32, String, &'static str), Fault>,
}

/// Runs a test at 30, 60 and 120 Hz.
#[track_caller]
pub fn at_each_rate(test: impl FnMut(&mut Trial) -> Result) {
    at_rates([30, 60, 120], test);
}

/// Runs a test once for each rate, and then panics if any figure was outside its limit.
#[track_caller]
pub fn at_rates(rates: impl IntoIterator<Item = u32>, mut test: impl FnMut(&mut Trial) -> Result) {
    let mut trial = Trial { rate: 0, variant: String::new(), faults: BTreeMap::new() };
    for rate in rates {
        trial.rate = rate;
        trial.variant.clear();
        if let Err(error) = test(&mut trial) {
            panic!("{}: {error}", trial.scene());
        }
    }
    let messages: Vec<_> = trial.faults.into_values().map(|fault| fault.message).collect();
    assert!(messages.is_empty(), "{}", messages.join("\n"));
}

impl Trial {
    /// The number of steps that is nearest to a duration.
    pub fn steps(&self, seconds: f32) -> u64 {
        (seconds * self.rate as f32).round() as u64
    }

    /// Takes one step, without the validator.
    pub fn step(&self, world: &mut World) {
        world.step(1.0 / self.rate as f32).unwrap();
    }

    /// Takes one step and gives true, unless the world has run for `seconds` or has fallen asleep.
    pub fn step_until(&self, world: &mut World, seconds: f32) -> bool {
        let is_running = world.step_count() < self.steps(seconds) && !is_asleep(world);
        if is_running {
            self.step(world);
        }
        is_running
    }

    pub fn at_most(&mut self, figure: &'static str, value: f32, limit: f32) {
        self.check(figure, value - limit, || format!("{value}, and should be at most {limit}"));
    }

    pub fn at_least(&mut self, figure: &'static str, value: f32, limit: f32) {
        self.check(figure, limit - value, || format!("{value}, and should be at least {limit}"));
    }

    pub fn near(&mut self, figure: &'static str, value: f32, expected: f32, tolerance: f32) {
        self.check(figure, (value - expected).abs() - tolerance, || format!("{value}, not {expected} ± {tolerance}"));
    }

    pub fn count(&mut self, figure: &'static str, value: usize, expected: usize) {
        self.check(figure, value.abs_diff(expected) as f32, || format!("{value}, not {expected}"));
    }

    /// An `excess` that is positive or NaN is a fault.
    fn check(&mut self, figure: &'static str, excess: f32, describe: impl FnOnce() -> String) {
        if excess <= 0.0 {
            return;
        }
        let key = (self.rate, self.variant.clone(), figure);
        if self.faults.get(&key).is_none_or(|worst| excess > worst.excess) {
            let message = format!("{}: {figure} is {}", self.scene(), describe());
            self.faults.insert(key, Fault { excess, message });
        }
    }

    fn scene(&self) -> String {
        let separator = if self.variant.is_empty() { "" } else { ", " };
        format!("{} Hz{separator}{}", self.rate, self.variant)
    }
}
