//! How closely a pass is solved. Each figure is in metres or in radians, as the row is.

use crate::math::Real;

/// A speed: how far rows may be from their targets for a pass to be skipped.
pub(super) const IDLE_SPEED: f64 = 1e-4;
/// The share by which sliding friction may lag behind its load.
pub(super) const FRICTION_LAG: f64 = 0.01;
/// A speed: see [`Tolerance::speed`].
const SPEED: f64 = 1e-3;
/// An acceleration: see [`Tolerance::impulse`].
const ACCELERATION: f64 = 0.02;
/// A speed: more than weight changes a velocity in a pass.
const CALM: f64 = 0.1;
/// The share of the greatest change of velocity in a pass, beyond [`CALM`], that is added to the tolerances. Nobody sees
/// a small error in a crash, and to settle every contact of a tumbling heap takes many times as long.
const CRASH_SHARE: f64 = 0.05;

/// How far a row may be from its law, as speeds.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    /// What an error in its impulse may do to its own bodies.
    pub impulse: f64,
    /// How far a row that rests on a bound may be past the speed at which it would leave it.
    pub speed: f64,
}

impl Tolerance {
    /// For a sub-step `h`, and a pass that changes a velocity by at most `change`.
    #[inline(always)]
    pub fn new(change: f64, h: f64) -> Self {
        let slack = CRASH_SHARE * (change - CALM).greater(0.0);
        Self { impulse: h * ACCELERATION + slack, speed: SPEED + slack }
    }
}
