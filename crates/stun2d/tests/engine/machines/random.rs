//! Random values for seeded families of scenes.

use fastrand::Rng;

pub fn uniform(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

/// Evenly spread over the orders of magnitude.
pub fn log_uniform(random: &mut Rng, low: f32, high: f32) -> f32 {
    low * (high / low).powf(random.f32())
}

pub fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}
