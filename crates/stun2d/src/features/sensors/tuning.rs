//! The chosen values of sensors.

/// Slops. The search for a time of impact stops at this gap. The gap must be small, since the rest of the motion is
/// treated as a straight line.
pub const TOI_TOLERANCE: f32 = 0.02;

/// The pairs of a sensor's part and another part that any step may test. With the next value, this keeps memory linear.
pub const BASE_TESTS: usize = 1_000_000;

/// The tests that each convex part of the world adds to the budget.
pub const TESTS_PER_PART: usize = 32;
