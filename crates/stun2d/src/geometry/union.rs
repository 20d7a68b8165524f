//! The union and the difference of outlines.

use super::fill::{Grid, path};
use super::{Outline, Point};
use crate::math::{Aabb, Vec2};

impl Outline {
    /// The inside of `ring` minus the insides of `others`, for drawing. All the rings run counter-clockwise.
    pub(crate) fn difference(ring: &[Vec2], others: &[Vec<Vec2>]) -> Vec<Self> {
        let grid = Grid::over(Aabb::around(others.iter().flatten().chain(ring).copied()));
        let backwards = others.iter().map(|other| path(other).into_iter().rev().collect());
        grid.fill(backwards.chain([path(ring)]))
    }

    /// The connected regions that at least one of the outlines covers.
    pub(crate) fn union(outlines: &[Self], slop: f32) -> Vec<Self> {
        let Some(bounds) = outlines.iter().map(Self::aabb).reduce(Aabb::union) else { return Vec::new() };
        let regions = Grid::over(bounds).fill(outlines.iter().flat_map(Self::rings).map(path));
        regions.into_iter().filter_map(|region| region.tidied(slop)).collect()
    }
}

/// The regions that rings wind around counter-clockwise, for drawing.
pub(crate) fn filled_rings(rings: Vec<Vec<Point>>) -> Vec<Outline> {
    if rings.is_empty() {
        return Vec::new();
    }
    Grid::over(Aabb::around(rings.iter().flatten().map(|point| point.narrow()))).fill(rings)
}
