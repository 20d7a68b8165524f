//! What several outlines cover together, and what a tangled ring encloses.

use super::Outline;
use super::fill::{Grid, path};
use crate::math::{Aabb, Vec2};

impl Outline {
    /// The regions that a ring, which may cross itself, goes round counter-clockwise.
    pub(crate) fn enclosed_by(ring: &[Vec2], slop: f32) -> Vec<Self> {
        let regions = Grid::over(Aabb::around(ring.iter().copied())).fill([path(ring)]);
        regions.iter().filter_map(|region| region.tidied(slop)).collect()
    }

    /// The connected regions that at least one of the outlines covers.
    pub(crate) fn union(outlines: &[Self], slop: f32) -> Vec<Self> {
        let Some(bounds) = outlines.iter().map(Self::aabb).reduce(Aabb::union) else { return Vec::new() };
        let regions = Grid::over(bounds).fill(outlines.iter().flat_map(Self::rings).map(path));
        regions.iter().filter_map(|region| region.tidied(slop)).collect()
    }
}
