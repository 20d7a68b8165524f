//! Which solver takes an island, and when an island sleeps.

/// A ratio of masses, from which an island is solved directly. Below it, the soft step gives way by a millimetre or so.
pub const UNEVEN_MASS_RATIO: f32 = 8.0;

/// The same within a large pile, where many bodies of mixed sizes would otherwise link up into large blocks.
pub const UNEVEN_MASS_RATIO_IN_PILE: f32 = 32.0;

/// Contacts. A heavy body with more spreads its weight, as a drum full of gravel does, and the soft step can bear that.
pub const FEW_CONTACTS: u32 = 8;

/// Contacts × loops of a block of like bodies, such as a queue of two thousand or a heap of thirty. It bounds the time
/// of the direct solver.
pub const MAX_WORK_OF_LIKE: u32 = 1 << 11;

/// The same for a block with joints or unlike masses, such as a linked belt under thirty crates or a heap of sixty.
pub const MAX_WORK: u32 = 1 << 13;

/// The same for a pile on which a heavy body rests, such as a pyramid of fifteen rows.
pub const MAX_WORK_UNDER_WEIGHT: u32 = 1 << 16;

/// Loops of joints in a block. In a flat net, the time of a factorisation grows as their number to the power 1.5.
pub const MAX_JOINT_LOOPS: u32 = 1024;

/// Loops of contacts. An island with more is a crowd, whose hits are too many to take one by one. A rack of 28 balls
/// has 36.
pub const MAX_LOOPS_OUTSIDE_CROWD: u32 = 40;

/// Visits to an edge that ordering a block may take, for each constraint. A square grid of a thousand bodies takes
/// about 250, and its factorisation then takes about as long as a soft step.
pub const MAX_ORDERING_WORK: usize = 400;

/// Seconds for which an island must be slow before it sleeps. A body at the top of its flight is slow for less.
pub const TIME_TO_SLEEP: f32 = 0.5;

/// Sleep speeds each second. A body with a greater steady acceleration is starting to slide or tip, and stays awake.
pub const MAX_DRIFT: f32 = 0.2;

/// Seconds at the sleep speed, which is 1 mm by default. A body that has gone so far, smoothly, is creeping, and stays
/// awake.
pub const MIN_CREEP: f32 = 0.02;

/// The share by which a smooth velocity changes in a step, at most. Jitter changes by far more.
pub const SMOOTH_CHANGE: f32 = 0.05;

/// The share of its mean that an acceleration or a velocity must keep. With less it is dying away, and does not prevent
/// sleep.
pub const LASTING_SHARE: f32 = 0.7;
