//! The chosen values of sensors.

/// Slops. The search for a time of impact stops at this gap. The gap must be small, since the rest of the motion is
/// treated as a straight line.
pub const TOI_TOLERANCE: f32 = 0.02;
