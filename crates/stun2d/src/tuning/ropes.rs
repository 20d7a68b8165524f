//! Winches, and ropes that wrap.

/// Metres that a winch never reels in. A rope of no length has no direction to pull in.
pub const MIN_REELED_LENGTH: f32 = 0.05;

/// Bends of one rope. It bounds the memory and the work, and is many turns around a round post.
pub const MAX_BENDS: usize = 4096;

/// Bends in one turn around a round shape. The rope is then within 0.5% of the radius from the curve.
pub const BENDS_PER_TURN: u32 = 32;
