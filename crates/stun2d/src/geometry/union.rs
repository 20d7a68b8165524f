//! What several outlines cover together.

use super::Outline;
use super::fill::{Grid, path};
use crate::math::Aabb;

impl Outline {
    /// The connected regions that at least one of the outlines covers.
    pub(crate) fn union(outlines: &[Self], slop: f32) -> Vec<Self> {
        let Some(bounds) = outlines.iter().map(Self::aabb).reduce(Aabb::union) else { return Vec::new() };
        let regions = Grid::over(bounds).fill(outlines.iter().flat_map(Self::rings).map(path));
        regions.iter().filter_map(|region| region.tidied(slop)).collect()
    }
}
