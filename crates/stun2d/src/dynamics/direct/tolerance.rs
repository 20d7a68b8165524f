//! How closely a pass is solved. Each figure is in metres or in radians, as the row is.

use crate::math::Real;
use crate::tuning::direct::{ACCELERATION_TOLERANCE, CALM_CHANGE, CRASH_SHARE, SPEED_TOLERANCE};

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
        let slack = CRASH_SHARE * (change - CALM_CHANGE).greater(0.0);
        Self { impulse: h * ACCELERATION_TOLERANCE + slack, speed: SPEED_TOLERANCE + slack }
    }
}
