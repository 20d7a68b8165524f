//! The boxes of the broad phase, and its budget of pairs.

/// Contacts. A body with no more gets a box that reaches far along its path. In a pile, a long box would only make more
/// pairs.
pub const MAX_CONTACTS_FOR_LONG_BOX: u32 = 3;

/// Steps of its path that a long box holds. More steps mean fewer edits to the BVH, and more pairs that never touch.
pub const LONG_BOX_STEPS: f32 = 16.0;

/// Inner radii of the part. A long box reaches no farther, so that a fast body does not pair with all that is ahead of
/// it.
pub const MAX_BOX_STRETCH: f32 = 1.5;

/// Extents of the body. A longer path in one step gets no box, since that box would overlap far more than the body
/// meets. Continuous collision detection searches the path instead.
pub const MAX_BOXED_PATH: f32 = 8.0;

/// The same for a body in a crowd, where a box of any size overlaps many more parts.
pub const MAX_BOXED_PATH_IN_CROWD: f32 = 1.5;

/// Contacts. A body with no more has left its crowd, and its hits are exact again.
pub const MAX_CONTACTS_CLEAR_OF_CROWD: u32 = 1;

/// Pairs that any world may have. With the next value, this keeps memory linear when thousands of bodies are made at
/// one point.
pub const BASE_PAIRS: usize = 100_000;

/// Pairs that each moving part adds to the budget. A dense pile has about four for each part.
pub const PAIRS_PER_PART: usize = 32;

/// Moving neighbours of at least half its size. Past the budget, two parts that each have more get no new contact. No
/// real pile is that dense.
pub const MAX_NEIGHBOURS: usize = 128;

/// A ratio. Once refitting has made the mean perimeter of the leaves this many times as long, a rebuild saves more than
/// it costs.
pub const MAX_BVH_LOOSENESS: f32 = 1.3;
