//! SIMD lanes and worker threads for stun2d, which holds no `unsafe` of its own.
//!
//! A kernel is written once over [`Lanes`] and gives the same bits at every width, because lanes offer only
//! operations that IEEE 754 defines exactly. A [`Table`] lets kernels on several threads gather from and scatter
//! to one array, and a [`Team`] spreads a stage over those threads.
//!
//! This crate follows the engine's needs and makes no promise of its own to stay the same.

mod lanes;
mod level;
#[cfg(feature = "sixteen")]
mod pair;
mod scalar;
mod table;
mod team;
mod threads;
mod vector;

pub use lanes::{Lanes, MAX_WIDTH, Mask};
pub use level::{Baseline, Kernel, Simd};
pub use table::{Slots, Table};
pub use team::Team;
pub use threads::Threads;
