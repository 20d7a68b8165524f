//! The union and the difference of outlines that abut only to within rounding and dropped detail.

use super::SLIVER_THICKNESS;
use super::carve::SURFACE_DRIFT;
use crate::geometry::Outline;
use crate::geometry::fill::{Grid, Path, clip_to, path};
use crate::geometry::outline::{perimeter, signed_area};
use crate::geometry::weld::weld;
use crate::math::{Aabb, Real};

/// Steps of the grid. Far from the origin, rounding alone opens cracks of this width.
const CRACK_STEPS: f64 = 2.0;

/// The connected regions that the outlines cover, with no seams between them. They are clipped to `window`, if there is
/// one. Gaps that are thinner than a sliver are closed.
pub(crate) fn merged_outlines(outlines: &[Outline], window: Option<Aabb>, slop: f32) -> Vec<Outline> {
    let bounds = outlines.iter().map(|outline| outline.aabb().grown(slop)).reduce(Aabb::union);
    let Some(window) = bounds.and_then(|bounds| bounds.intersection(window.unwrap_or(bounds))) else {
        return Vec::new();
    };
    // The weld sees a little more than the window, so that the results for two adjacent windows match.
    let regions = union_in(outlines, window.grown(2.0 * slop), SLIVER_THICKNESS * slop);
    let grid = Grid::over(window.grown(2.0 * slop));
    let window = Aabb { min: grid.snap(window.min), max: grid.snap(window.max) };
    let clipped = |region: Outline| {
        if window.contains(region.aabb()) {
            return vec![region];
        }
        grid.fill(region.rings().map(|ring| clip_to(path(ring), window)))
    };
    regions.into_iter().flat_map(clipped).filter_map(|region| region.tidied(slop)).collect()
}

/// The union of the outlines, not yet tidied. Gaps up to `crack` wide are closed.
pub(super) fn union<'a>(outlines: impl IntoIterator<Item = &'a Outline> + Clone, crack: f32) -> Vec<Outline> {
    let bounds = outlines.clone().into_iter().map(Outline::aabb).reduce(Aabb::union);
    bounds.map_or_else(Vec::new, |bounds| union_in(outlines, bounds, crack))
}

fn union_in<'a>(outlines: impl IntoIterator<Item = &'a Outline>, window: Aabb, crack: f32) -> Vec<Outline> {
    let rings = welded_in(outlines, window, crack).into_iter().flatten();
    let without_cracks = |region: Outline| {
        let holes = region.holes().iter().filter(|hole| -2.0 * signed_area(hole) > f64::from(crack) * perimeter(hole));
        Outline::unchecked([region.points().to_vec()].into_iter().chain(holes.cloned()))
    };
    Grid::over(window).fill(rings).into_iter().map(without_cracks).collect()
}

/// The parts of `outline` that none of the `others` covers, without those that are slivers.
pub(super) fn difference<'a>(
    outline: &'a Outline,
    others: impl IntoIterator<Item = &'a Outline>,
    slop: f32,
) -> Vec<Outline> {
    let window = outline.aabb().grown(slop);
    let mut outlines = welded_in(others.into_iter().chain([outline]), window, SURFACE_DRIFT * slop);
    let kept = outlines.pop().unwrap_or_default();
    outlines.iter_mut().flatten().for_each(|ring| ring.reverse());
    let regions = Grid::over(window).fill(outlines.into_iter().flatten().chain(kept));
    let thick = regions.into_iter().filter(|region| region.thickness() >= SLIVER_THICKNESS * slop);
    thick.filter_map(|region| region.tidied(slop)).collect()
}

/// The rings of each outline, clipped to a window and welded.
fn welded_in<'a>(outlines: impl IntoIterator<Item = &'a Outline>, window: Aabb, crack: f32) -> Vec<Vec<Path>> {
    let clipped = |outline: &Outline| outline.rings().map(|ring| clip_to(path(ring), window)).collect();
    let mut outlines: Vec<Vec<Path>> = outlines.into_iter().map(clipped).collect();
    weld(&mut outlines, f64::from(crack).greater(CRACK_STEPS * Grid::over(window).spacing));
    outlines
}
