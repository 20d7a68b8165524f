//! SIMD lanes and worker threads for stun2d, which holds no `unsafe` of its own.
//!
//! A kernel is written once over `Lanes` and gives the same bits at every width, because lanes offer only
//! operations that IEEE 754 defines exactly. A `Table` lets kernels on several threads gather from and scatter
//! to one array, and a `Team` spreads a stage over those threads.
//!
//! This crate is internal: depend on `stun2d`, which pins one exact version of it. Only [`Simd`] and [`Threads`], which
//! that re-exports, will stay the same. The rest is hidden from these pages, and may change in any release.

mod doubles;
mod lanes;
mod level;
#[cfg(feature = "sixteen")]
mod pair;
mod prefetch;
mod scalar;
mod table;
mod team;
mod threads;
mod vector;

pub use level::Simd;
pub use threads::Threads;

#[doc(hidden)]
pub use {
    doubles::Doubles,
    lanes::{Lanes, MAX_WIDTH, Mask},
    level::{Baseline, Kernel},
    prefetch::{prefetch, prefetch_all, prefetch_bytes},
    table::{SlotList, Slots, Table},
    team::Team,
};
