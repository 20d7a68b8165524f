//! Islands: the sets of dynamic bodies that touch or are joined. They sleep, wake and are solved as one.
//!
//! Islands are found anew whenever the graph has changed. That costs a few nanoseconds an edge, and spares the world
//! a structure that would have to be split, merged, saved and rolled back.

mod breaking;
mod effort;
mod find;
mod schedule;
mod sleep;
mod wake;

pub(crate) use breaking::{Overload, find_overloaded};
pub(crate) use effort::{ease_off, foresee_crush, note_strain};
pub(crate) use schedule::{Batch, Group, Kernel, Schedule};
pub(crate) use sleep::{keep_driven_awake, sleep_quiet_islands};
