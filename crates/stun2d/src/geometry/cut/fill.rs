//! Adds an outline to material.
//!
//! Two rules keep repeated fills cheap. A sliver is never added, so filling one place twice adds nothing. New material
//! is joined to old material of the same kind, so a crater that is filled leaves no trace.

use super::boolean::{difference, union};
use super::carve::{DETAIL, SURFACE_DRIFT};
use crate::geometry::{Convex, Outline};

/// The regions of `tool` that are not `taken`, and are thick enough to simulate.
pub(crate) fn uncovered<'a>(
    tool: &'a Outline,
    taken: impl IntoIterator<Item = &'a Outline>,
    slop: f32,
) -> Vec<Outline> {
    difference(tool, taken, slop).iter().map(|region| region.thinned(DETAIL * slop)).collect()
}

/// The space that a fill leaves around a part of another body. It has a clearance of one slop, since the polygon of a
/// curve would otherwise squeeze the curve.
pub(crate) fn pocket(convex: &Convex, slop: f32) -> Option<Outline> {
    Convex { radius: convex.radius + slop, ..*convex }.outline(slop)
}

/// The connected regions that the outlines cover, without the seams and the needless corners.
pub(crate) fn joined<'a>(outlines: impl IntoIterator<Item = &'a Outline> + Clone, slop: f32) -> Vec<Outline> {
    let regions = union(outlines, SURFACE_DRIFT * slop).into_iter().filter_map(|region| region.tidied(slop));
    regions.map(|region| region.thinned(DETAIL * slop)).collect()
}
