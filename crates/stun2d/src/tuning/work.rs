//! How work is divided among caches and threads. None of these changes a result.

/// Awake bodies, moved boxes or awake particles. With fewer, calling threads costs more than they save.
pub const THREADS_FROM: usize = 400;

/// Constraints. A smaller group is not worth the threads' meeting after every colour.
pub const SHARED_GROUP_FROM: usize = 1500;

/// Bodies in a group. With their contacts they take about 300 kB, which stays in the cache for all the sub-steps.
pub const GROUP_SIZE: u32 = 512;

/// Bodies that one body of a block counts for, since it takes about so many times the memory.
pub const DIRECT_WEIGHT: u32 = 32;

/// Constraints. A colour with no more is solved faster one at a time than in lanes.
pub const MAX_SCALAR_COLOR: u32 = 1;

/// Manifolds. With fewer, the memory that loading took is too little to be worth giving back.
pub const WORTH_RELEASING: usize = 4096;

/// Constraints in a thread's task: a microsecond or two of work, which is well above the cost of taking a task. The
/// sizes below follow the same rule.
pub const CONSTRAINTS_PER_TASK: usize = 192;

/// Bodies to integrate.
pub const INTEGRATIONS_PER_TASK: usize = 512;

/// Bodies to move at the end of a step.
pub const FINALIZATIONS_PER_TASK: usize = 256;

/// Bodies whose boxes are to be checked.
pub const BOXES_PER_TASK: usize = 256;

/// Leaves of the BVH to search against the level.
pub const LEAVES_PER_TASK: usize = 64;

/// Pairs of nodes into which the search of the BVH against itself is divided, at the least, for each thread but the
/// first.
pub const BRANCHES_PER_HELPER: usize = 64;

/// Those pairs of nodes.
pub const BRANCHES_PER_TASK: usize = 8;

/// New overlaps that are looked up together. What they read stays in the nearest cache.
pub const OVERLAPS_PER_BATCH: usize = 64;

/// Contacts to update. Those that need a collision test are sorted by kind within a task, so it must fill its lanes
/// too.
pub const CONTACTS_PER_TASK: usize = 512;

/// Bodies, or pairs, to search for their first impact.
pub const PATHS_PER_TASK: usize = 64;

/// Items. Their work takes about as long as a load from memory, so a record that is asked for so early is there in
/// time.
pub const PREFETCH_DISTANCE: usize = 16;
