//! The fast path for the commonest slice: a cut right through a convex polygon.

use super::SLIVER_THICKNESS;
use super::blade::Blade;
use crate::geometry::fill::Grid;
use crate::geometry::tidy::is_tidy_and_convex;
use crate::geometry::{Convex, MAX_CORNERS, Outline, Point};
use crate::math::{Aabb, Real, Vec2};

/// The result that [`slice`](super::slice()) would give for a convex shape.
#[derive(Debug, PartialEq)]
pub(crate) enum Halving {
    /// The cut misses the shape, or stops inside it.
    Whole,
    /// Each half is one convex part.
    Halves([Outline; 2]),
    /// The general slice must decide: the shape is rounded, or the cut meets a corner, ends on an edge or leaves a
    /// sliver.
    Unclear,
}

pub(crate) fn halve(convex: &Convex, from: Vec2, to: Vec2, slop: f32) -> Halving {
    let (bounds, stroke) = (Aabb::around(convex.padded), Point::from(to) - from.into());
    let (blade, grid) = (Blade::new(from.into(), stroke.normalize_or_zero(), bounds, slop), Grid::over(bounds));
    if convex.radius > 0.0 || convex.points().iter().any(|&corner| blade.side(corner).is_eq()) {
        return Halving::Unclear;
    }
    let mut halves = [Vec::with_capacity(MAX_CORNERS), Vec::with_capacity(MAX_CORNERS)];
    for (start, end) in convex.edges() {
        let is_right = blade.height(start) < 0.0;
        halves[usize::from(is_right)].push(grid.snap(start));
        if is_right != (blade.height(end) < 0.0) {
            let crossing = blade.crossing(start, end);
            let shortfall = (-blade.along(crossing)).greater(blade.along(crossing) - stroke.length());
            if shortfall > 0.0 {
                return if shortfall > 2.0 * blade.snap { Halving::Whole } else { Halving::Unclear };
            }
            let crossing = grid.snap(crossing.narrow());
            halves.iter_mut().for_each(|half| half.push(crossing));
        }
    }
    if halves.iter().any(Vec::is_empty) {
        return Halving::Whole;
    }
    let halves = halves.map(Outline::solid);
    let is_sound = |half: &Outline| {
        half.points().len() <= MAX_CORNERS
            && is_tidy_and_convex(half.points(), slop)
            && half.thickness() >= SLIVER_THICKNESS * slop
    };
    if halves.iter().all(is_sound) { Halving::Halves(halves) } else { Halving::Unclear }
}
