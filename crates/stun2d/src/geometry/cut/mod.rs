//! The geometry of slicing, shattering, carving and filling, in the frame of one body.
//!
//! A body's material is a list of [`Patch`]es, which may touch or overlap. A piece is such a list too, so it can be
//! cut again. Patches are connected if they come within the slop of each other.

mod bent;
mod blade;
mod boolean;
mod carve;
mod fill;
mod groups;
mod halve;
mod hull;
mod patch;
mod shatter;
mod slice;
#[cfg(test)]
mod tests;

pub(crate) use bent::slice_bent;
pub(crate) use boolean::merged_outlines;
pub(crate) use carve::{Carved, Division, SURFACE_DRIFT, carve, divide_all};
pub(crate) use fill::{joined, pocket, uncovered};
pub(crate) use groups::{UnionFind, are_touching, connected_groups};
pub(crate) use halve::{Halving, halve};
pub(crate) use hull::closed_part;
pub(crate) use patch::Patch;
pub(crate) use shatter::shatter;
pub(crate) use slice::slice;

/// Slops. Thinner material is a sliver, which is too thin to simulate as a body.
const SLIVER_THICKNESS: f32 = 0.5;
