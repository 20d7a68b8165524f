//! Islands: the sets of dynamic bodies that touch or are joined. They sleep, wake and are solved as one.
//!
//! Islands are found anew whenever the graph has changed. That costs a few nanoseconds an edge, and spares the world
//! a structure that would have to be split, merged, saved and rolled back.

mod blocks;
mod breaking;
mod choice;
mod crowds;
mod edge;
mod find;
mod overload;
mod schedule;
mod sleep;
mod structure;
mod wake;

pub(crate) use blocks::{Blocks, Plan};
pub(crate) use breaking::find_broken;
pub(crate) use crowds::note_crowds;
pub(crate) use edge::Kernel;
pub(crate) use find::UnionFind;
pub(crate) use overload::note_overloads;
pub(crate) use schedule::{Batch, Group, Schedule};
pub(crate) use sleep::{keep_driven_awake, sleep_quiet_islands};
pub(crate) use structure::Member;
