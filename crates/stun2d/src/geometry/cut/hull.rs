//! Finds the part of a boat's hull that still keeps water out after a cut.
//!
//! The hull minus the material is a set of compartments. A compartment leaks where it meets material that the boat has
//! lost from its outside. A mast, a bench or a bulkhead opens nothing. It stays dry up to its lowest leak, as an open boat does up to its gunwale.

use super::are_touching;
use super::boolean::difference;
use crate::geometry::fill::{Grid, clip, path};
use crate::geometry::point::edges_of;
use crate::geometry::{Outline, Point, convex_hull};
use crate::math::{Real, Vec2};

/// The hull of a boat whose material was `before`, and is now `after`. `up` is a unit vector, or zero if there is no
/// gravity. Returns `None` if no compartment is left.
pub(crate) fn closed_part(
    hull: &Outline,
    before: &[Outline],
    after: &[Outline],
    up: Vec2,
    slop: f32,
) -> Option<Outline> {
    let height = |point: &Vec2| Point::from(*point).dot(up.into());
    let lost: Vec<Outline> = before.iter().flat_map(|outline| difference(outline, after, slop)).collect();
    let keel = after.iter().flat_map(Outline::points).map(height).fold(f64::MAX, Real::lesser);
    // A hull may be drawn wider than its boat, so the convex hull of the material counts as the outside too.
    let envelope = convex_hull(before.iter().flat_map(Outline::points).map(|&point| point.into()).collect());
    let is_outside = |point: &&Vec2| {
        let mut edges = hull.edges().map(|(start, end)| (start.into(), end.into())).chain(edges_of(&envelope));
        edges.any(|(start, end)| Point::from(**point).distance_to_segment(start, end) <= slop.into())
    };

    let (mut flooded, mut has_air) = (Vec::new(), false);
    for compartment in difference(hull, after, slop) {
        let leaks =
            lost.iter().flat_map(|gap| corners_on(gap, &compartment, slop).chain(corners_on(&compartment, gap, slop)));
        let Some(level) = leaks.filter(is_outside).map(height).reduce(Real::lesser) else {
            has_air = true;
            continue;
        };
        let lowest = compartment.points().iter().map(height).fold(f64::MAX, Real::lesser);
        // Air that is below all the material has no walls to hold it.
        if level > lowest.greater(keel) + f64::from(slop) {
            let above = compartment.rings().map(|ring| clip(&path(ring), -Point::from(up), -level));
            flooded.extend(Grid::over(compartment.aabb()).fill(above));
            has_air = true;
        } else {
            flooded.push(compartment);
        }
    }
    let dry =
        has_air.then(|| if flooded.is_empty() { vec![hull.clone()] } else { difference(hull, &flooded, slop) })?;
    let is_held = |region: &Outline| after.iter().any(|outline| are_touching(outline, region, slop));
    dry.into_iter().filter(is_held).max_by(|a, b| a.area().total_cmp(&b.area()))
}

/// The corners of one outline that are in or on another.
fn corners_on<'a>(outline: &'a Outline, other: &'a Outline, slop: f32) -> impl Iterator<Item = &'a Vec2> {
    outline.rings().flatten().filter(move |&&corner| other.is_near(corner, slop))
}
