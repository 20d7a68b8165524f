//! Simplifies an outline: removes points, and keeps the outline within a tolerance of each removed point.
//!
//! Corners are removed one at a time, the corner with the least error first. A corner and its two neighbours form a
//! triangle. If no other corner is in that triangle, the new edge crosses no other edge.

use super::point::{corners_of, turn};
use super::{Outline, Point};
use crate::error::{Result, check};
use crate::math::{Aabb, Real, Vec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

impl Outline {
    /// The outline through fewer of its points, with every dropped point within `tolerance` of it, in units of length.
    /// It never crosses itself, and keeps every hole, with three points at least.
    ///
    /// # Errors
    /// If the tolerance is negative or not finite.
    #[doc(alias = "douglas_peucker", alias = "decimate")]
    pub fn simplified(&self, tolerance: f32) -> Result<Self> {
        Ok(self.thinned(check::not_negative("tolerance", tolerance)?))
    }

    pub(super) fn thinned(&self, tolerance: f32) -> Self {
        let mut corners = Corners::of(self);
        let entry = |corners: &Corners, index: usize| {
            let cost = corners.cost(index);
            // Costs are not negative, so their bits sort as their values do. At equal cost, the edge that replaces
            // fewer edges comes first.
            (cost <= tolerance.into()).then(|| Reverse((cost.to_bits(), corners.spanned(index), index)))
        };
        let mut queue: BinaryHeap<_> = (0..corners.all.len()).filter_map(|index| entry(&corners, index)).collect();
        if queue.is_empty() {
            return self.clone();
        }
        let tree = corners.tree();
        while let Some(Reverse((_, spanned, index))) = queue.pop() {
            let Corner { before, after, dropped, .. } = corners.all[index];
            if !dropped && spanned == corners.spanned(index) && corners.can_drop(index, &tree) {
                corners.all[index].dropped = true;
                (corners.all[before].after, corners.all[after].before) = (after, before);
                queue.extend([before, after].into_iter().filter_map(|index| entry(&corners, index)));
            }
        }
        let mut all = corners.all.iter();
        let kept = |ring: &[Vec2]| all.by_ref().take(ring.len()).filter(|c| !c.dropped).map(|c| c.point).collect();
        Self::unchecked(self.rings().map(kept))
    }
}

#[derive(Clone, Copy)]
struct Corner {
    point: Vec2,
    /// The neighbouring corners that have not been dropped.
    before: usize,
    after: usize,
    /// The index at which the corner's ring starts, and the ring's original number of points.
    ring: (usize, usize),
    dropped: bool,
}

struct Corners {
    all: Vec<Corner>,
}

impl Corners {
    fn of(outline: &Outline) -> Self {
        let mut all = Vec::new();
        for points in outline.rings() {
            let ring = (all.len(), points.len());
            let indices: Vec<usize> = (ring.0..ring.0 + ring.1).collect();
            let corner =
                |([before, _, after], &point): ([usize; 3], _)| Corner { point, before, after, ring, dropped: false };
            all.extend(corners_of(&indices).zip(points).map(corner));
        }
        Self { all }
    }

    /// The number of original edges that one edge would replace if this corner were dropped.
    fn spanned(&self, index: usize) -> usize {
        let Corner { before, after, ring: (_, count), .. } = self.all[index];
        (after + count - before) % count
    }

    /// The error of dropping this corner: the greatest distance from the new edge to a point that it skips.
    fn cost(&self, index: usize) -> f64 {
        let Corner { before, after, ring: (first, count), .. } = self.all[index];
        let at = |index: usize| Point::from(self.all[index].point);
        let skipped = (1..self.spanned(index)).map(|step| at(first + (before - first + step) % count));
        skipped.map(|point| point.distance_to_segment(at(before), at(after))).fold(0.0, Real::greater)
    }

    fn can_drop(&self, index: usize, tree: &[usize]) -> bool {
        let Corner { point, before, after, .. } = self.all[index];
        let (start, end) = (self.all[before].point, self.all[after].point);
        let [a, b, c] = if turn(start, point, end) >= 0.0 { [start, point, end] } else { [end, point, start] };
        let blocks = |other: usize| {
            let Corner { point, before, after, dropped, .. } = self.all[other];
            if dropped || other == index {
                return false;
            }
            if point == start || point == end {
                // An edge may already join `start` and `end`: the third edge of a triangle, or an edge of a ring that
                // touches both points.
                return [before, after].iter().any(|&next| [start, end].contains(&self.all[next].point));
            }
            turn(a, b, point) >= 0.0 && turn(b, c, point) >= 0.0 && turn(c, a, point) >= 0.0
        };
        start != end && !self.any_in(tree, 0, Aabb::around([a, b, c]), &blocks)
    }

    /// The corners as a k-d tree. The middle entry splits the others by x, the middle entry of each half splits that
    /// half by y, and so on.
    fn tree(&self) -> Vec<usize> {
        let mut tree: Vec<usize> = (0..self.all.len()).collect();
        let mut unsorted = vec![(tree.as_mut_slice(), 0)];
        while let Some((part, depth)) = unsorted.pop() {
            if part.len() > 1 {
                let key = |&index: &usize| coordinate(self.all[index].point, depth);
                let (low, _, high) = part.select_nth_unstable_by(part.len() / 2, |a, b| key(a).total_cmp(&key(b)));
                unsorted.extend([(low, depth + 1), (high, depth + 1)]);
            }
        }
        tree
    }

    fn any_in(&self, tree: &[usize], depth: usize, bounds: Aabb, test: &impl Fn(usize) -> bool) -> bool {
        let (low, [middle, high @ ..]) = tree.split_at(tree.len() / 2) else { return false };
        let point = self.all[*middle].point;
        (bounds.contains_point(point) && test(*middle))
            || (coordinate(bounds.min, depth) <= coordinate(point, depth) && self.any_in(low, depth + 1, bounds, test))
            || (coordinate(bounds.max, depth) >= coordinate(point, depth) && self.any_in(high, depth + 1, bounds, test))
    }
}

fn coordinate(point: Vec2, depth: usize) -> f32 {
    [point.x, point.y][depth % 2]
}
