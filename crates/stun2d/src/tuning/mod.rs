//! The values that were chosen rather than derived, each with its unit and its reason.
//!
//! A feature keeps its own in a `tuning.rs` in its folder. A constant that only guards against rounding or overflow
//! stays beside the arithmetic that it guards. A value that does more than divide [`work`] changes results, and so needs a
//! new [`SIMULATION_VERSION`](crate::SIMULATION_VERSION).

pub(crate) mod broad_phase;
pub(crate) mod ccd;
pub(crate) mod direct;
pub(crate) mod islands;
pub(crate) mod narrow_phase;
pub(crate) mod ropes;
pub(crate) mod soft_step;
mod tolerances;
pub(crate) mod work;

pub(crate) use tolerances::Tolerances;
