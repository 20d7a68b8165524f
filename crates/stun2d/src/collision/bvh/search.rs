//! Finds the boxes that overlap a box, lie along a path or are near a point.
//!
//! A path p + t d is tested by the slab method (Kay and Kajiya, 1986). On each axis it is between a box's sides from t₀
//! to t₁, and it meets the box if
//!
//! ```text
//! max(t₀ˣ, t₀ʸ, 0) ≤ min(t₁ˣ, t₁ʸ, limit)
//! ```

use super::{Bvh, FANOUT, Node};
use crate::math::wide::{each_bit, first_lanes};
use crate::math::{Aabb, Vec2};
use stun2d_lanes::{Baseline, Lanes, Mask};

/// A box on a straight path, ready for the slab test.
struct Path {
    aabb: Aabb,
    inverse_travel: Vec2,
}

impl Path {
    /// The lanes that the path meets within `limit`, as bits, and the fraction at which it enters each.
    #[inline(always)]
    fn enters(&self, node: &Node, limit: f32) -> (u32, [f32; FANOUT]) {
        type L = Baseline;
        let slab = |low: &[f32], high: &[f32], from: (f32, f32), inverse: f32| {
            let a = (L::load(low) - L::splat(from.1)) * L::splat(inverse);
            let b = (L::load(high) - L::splat(from.0)) * L::splat(inverse);
            (Lanes::min(a, b), Lanes::max(a, b))
        };
        let (Aabb { min, max }, mut bits, mut entries) = (self.aabb, 0, [0.0; FANOUT]);
        for at in (0..FANOUT).step_by(L::WIDTH) {
            let x = slab(&node.boxes.min_x[at..], &node.boxes.max_x[at..], (min.x, max.x), self.inverse_travel.x);
            let y = slab(&node.boxes.min_y[at..], &node.boxes.max_y[at..], (min.y, max.y), self.inverse_travel.y);
            let entry = Lanes::max(Lanes::max(x.0, y.0), L::zero());
            bits |= entry.at_most(Lanes::min(Lanes::min(x.1, y.1), L::splat(limit))).bits() << at;
            entry.store(&mut entries[at..]);
        }
        (bits & first_lanes(node.count.into()), entries)
    }
}

impl Bvh {
    /// Calls `visit` with the item of each box that overlaps `aabb`.
    #[inline]
    pub fn for_each_overlap(&self, aabb: Aabb, mut visit: impl FnMut(u32)) {
        self.for_each_leaf(aabb, |_, leaf, _| {
            each_bit(leaf.overlaps(aabb)).for_each(|lane| visit(self.item(leaf.child(lane))))
        });
    }

    /// Whether any box overlaps `aabb`.
    #[inline]
    pub fn overlaps_any(&self, aabb: Aabb) -> bool {
        !self.all_overlaps(aabb, &mut |_| false)
    }

    /// Whether `test` holds for the item of each box that overlaps `aabb`. The search stops at the first that fails.
    #[inline]
    pub fn all_overlaps(&self, aabb: Aabb, test: &mut impl FnMut(u32) -> bool) -> bool {
        self.all_below(self.node(self.root), &aabb, test)
    }

    fn all_below(&self, node: &Node, aabb: &Aabb, test: &mut impl FnMut(u32) -> bool) -> bool {
        each_bit(node.overlaps(*aabb)).map(|lane| node.child(lane)).all(|child| {
            if node.is_leaf { test(self.item(child)) } else { self.all_below(self.node(child), aabb, test) }
        })
    }

    /// Calls `visit` with the number, the node and the bounds of each leaf that may overlap `aabb`.
    #[inline]
    pub fn for_each_leaf(&self, aabb: Aabb, mut visit: impl FnMut(u32, &Node, Aabb)) {
        let root = self.node(self.root);
        if root.is_leaf { visit(self.root, root, root.bounds()) } else { self.leaves_below(root, &aabb, &mut visit) }
    }

    fn leaves_below(&self, node: &Node, aabb: &Aabb, visit: &mut impl FnMut(u32, &Node, Aabb)) {
        for lane in each_bit(node.overlaps(*aabb)) {
            let child = self.node(node.child(lane));
            if child.is_leaf {
                visit(node.child(lane), child, node.aabb(lane));
            } else {
                self.leaves_below(child, aabb, visit);
            }
        }
    }

    /// Moves `aabb`, which may be a point, by up to `limit` × `travel`, and calls `visit` with the item of each box on
    /// the way, roughly nearest first. `visit` is given the limit, and may lower it; a negative one ends the search.
    #[inline]
    pub fn cast(&self, aabb: Aabb, travel: Vec2, limit: &mut f32, mut visit: impl FnMut(u32, &mut f32)) {
        // A finite stand-in for 1/0 keeps NaN out of the slab test.
        let inverse = |step: f32| if step.abs() < 1e-25 { 1e25 } else { 1.0 / step };
        let path = Path { aabb, inverse_travel: Vec2::new(inverse(travel.x), inverse(travel.y)) };
        self.cast_below(self.node(self.root), &path, limit, &mut visit);
    }

    fn cast_below(&self, node: &Node, path: &Path, limit: &mut f32, visit: &mut impl FnMut(u32, &mut f32)) {
        let (mut bits, entries) = path.enters(node, *limit);
        while let Some(lane) = take_least(&mut bits, &entries).filter(|&lane| entries[lane] <= *limit) {
            if node.is_leaf {
                visit(self.item(node.child(lane)), limit);
            } else {
                self.cast_below(self.node(node.child(lane)), path, limit, visit);
            }
        }
    }

    /// Calls `visit` with the item of each box within `limit` of `point`, roughly nearest first. `visit` is given the
    /// limit, and may lower it.
    pub fn around(&self, point: Vec2, limit: &mut f32, mut visit: impl FnMut(u32, &mut f32)) {
        self.around_below(self.node(self.root), point, limit, &mut visit);
    }

    fn around_below(&self, node: &Node, point: Vec2, limit: &mut f32, visit: &mut impl FnMut(u32, &mut f32)) {
        let distances: [f32; FANOUT] = std::array::from_fn(|lane| {
            let Aabb { min, max } = node.aabb(lane);
            (min - point).max(point - max).max(Vec2::ZERO).length()
        });
        let mut bits = first_lanes(node.count.into());
        while let Some(lane) = take_least(&mut bits, &distances).filter(|&lane| distances[lane] <= *limit) {
            if node.is_leaf {
                visit(self.item(node.child(lane)), limit);
            } else {
                self.around_below(self.node(node.child(lane)), point, limit, visit);
            }
        }
    }
}

/// Takes out of `bits` the lane with the least value. No value is negative.
#[inline(always)]
fn take_least(bits: &mut u32, values: &[f32; FANOUT]) -> Option<usize> {
    let lane = each_bit(*bits).min_by_key(|&lane| values[lane % FANOUT].to_bits())?;
    *bits ^= 1 << lane;
    Some(lane % FANOUT)
}
