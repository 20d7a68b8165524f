//! Welding: makes the rings of neighbouring outlines agree exactly where they nearly meet.
//!
//! Two outlines that abut along a seam have been rounded and thinned separately, so a boolean operation would find
//! hairline cracks between them. Welding merges nearby corners, and then repairs each T-junction: a corner that lies
//! beside an edge becomes a corner of that edge too. The two sides of a seam then cancel.

use super::Point;
use super::fill::Path;
use super::point::edges_of;
use crate::math::Real;
use crate::storage::Order;

#[derive(Clone, Copy)]
struct Corner {
    point: Point,
    /// The index of the outline that it belongs to.
    outline: usize,
}

/// Welds the rings of each outline to those of the others, wherever they are within `reach`. Of two nearby corners,
/// the corner of the earlier outline stays in place.
pub(super) fn weld(outlines: &mut [Vec<Path>], reach: f64) {
    if outlines.len() < 2 {
        return;
    }
    let corners = merge_corners(outlines, reach);
    let index = CornerIndex::new(&corners);
    let mut beside = Vec::new();
    for (outline, rings) in outlines.iter_mut().enumerate() {
        for ring in rings {
            let mut welded = Path::with_capacity(ring.len());
            for (start, end) in edges_of(ring).filter(|(start, end)| start != end) {
                let others = index.near(start, end, reach).map(|place| corners[place]);
                for Corner { point, .. } in others.filter(|corner| corner.outline != outline) {
                    let share = point.share_along(start, end);
                    if share > 0.0 && share < 1.0 && point.distance_to_segment(start, end) <= reach {
                        beside.push((share, point));
                    }
                }
                beside.order_by(|a, b| a.0.total_cmp(&b.0));
                welded.push(start);
                welded.extend(beside.drain(..).map(|(_, point)| point));
            }
            *ring = welded;
        }
    }
}

/// Moves each corner to the nearest corner of an earlier outline within `reach`. Returns the corners that stayed.
fn merge_corners(outlines: &mut [Vec<Path>], reach: f64) -> Vec<Corner> {
    let mut corners = Vec::new();
    for (outline, rings) in outlines.iter().enumerate() {
        corners.extend(rings.iter().flatten().map(|&point| Corner { point, outline }));
    }
    let index = CornerIndex::new(&corners);
    let mut stays = vec![false; corners.len()];
    for (place, point) in outlines.iter_mut().flatten().flatten().enumerate() {
        let own = corners[place];
        let is_earlier = |&other: &usize| stays[other] && corners[other].outline < own.outline;
        let earlier = index.near(own.point, own.point, reach).filter(is_earlier).map(|other| corners[other].point);
        let gaps = earlier.map(|other| ((other - own.point).length(), other));
        match gaps.filter(|&(gap, _)| gap <= reach).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, nearest)) => *point = nearest,
            None => stays[place] = true,
        }
    }
    corners.into_iter().zip(stays).filter_map(|(corner, stays)| stays.then_some(corner)).collect()
}

/// Corners in the order of x, and in the order of y. Each entry is that coordinate, the other one, and an index.
struct CornerIndex([Vec<(f64, f64, usize)>; 2]);

impl CornerIndex {
    fn new(corners: &[Corner]) -> Self {
        Self([0, 1].map(|axis| {
            let points = corners.iter().map(|corner| [corner.point.x, corner.point.y]);
            let mut sorted: Vec<_> = points.enumerate().map(|(place, at)| (at[axis], at[1 - axis], place)).collect();
            sorted.order_by(|a, b| a.0.total_cmp(&b.0));
            sorted
        }))
    }

    /// The corners within `reach` of the AABB of two points. It scans along the axis that has fewer candidates.
    fn near(&self, a: Point, b: Point, reach: f64) -> impl Iterator<Item = usize> {
        let spans = [(a.x, b.x), (a.y, b.y)].map(|(a, b)| (a.lesser(b) - reach, a.greater(b) + reach));
        let candidates = [0, 1].map(|axis| {
            let (sorted, (low, high)) = (&self.0[axis], spans[axis]);
            &sorted[sorted.partition_point(|entry| entry.0 < low)..sorted.partition_point(|entry| entry.0 <= high)]
        });
        let axis = usize::from(candidates[1].len() < candidates[0].len());
        let (low, high) = spans[1 - axis];
        candidates[axis].iter().filter(move |entry| (low..=high).contains(&entry.1)).map(|entry| entry.2)
    }
}
