//! Finds the leaves of a BVH that overlap each other, where one of them has changed.
//!
//! The BVH is searched against itself from the root down. The 64 pairs of the children of two nodes
//! are tested with no branch, and those that overlap are the next level's pairs. A search from each leaf would walk the
//! upper levels again and again, and take a hard-to-predict branch at each node.

use super::{Boxes, Bvh, FANOUT, Place};
use crate::storage::Lean;
use stun2d_lanes::Lanes;

/// A set of pairs of lanes. Bit 8 i + j is lane i of one node, with lane j of another.
#[derive(Clone, Copy)]
pub(crate) struct LanePairs(u64);

impl LanePairs {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
    /// Where both nodes are one: each pair of different lanes once, and each lane with itself.
    const ABOVE_DIAGONAL: u64 = 0x0080_c0e0_f0f8_fcfe;
    const DIAGONAL: u64 = 0x8040_2010_0804_0201;

    /// The pairs whose boxes overlap. An empty box overlaps no finite one.
    #[inline(always)]
    pub fn overlapping<L: Lanes>(a: &Boxes, b: &Boxes) -> Self {
        let mut bits = 0;
        for lane in 0..FANOUT {
            bits |= u64::from(b.overlaps::<L>(a.aabb(lane))) << (FANOUT * lane);
        }
        Self(bits)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// If both nodes are the same, keeps each pair of different lanes once.
    #[inline(always)]
    pub fn distinct(self, [a, b]: [u32; 2]) -> Self {
        Self(self.0 & if a == b { Self::ABOVE_DIAGONAL } else { u64::MAX })
    }

    /// The pairs that have one of the `rows` as their first lane, and one of the `columns` as their second.
    #[inline(always)]
    fn product(rows: u8, columns: u8) -> u64 {
        // The sum carries bit i of byte i to the top of that byte.
        let tops = ((u64::from(rows) * Self::FIRST_COLUMN) & Self::DIAGONAL) + 0x7f * Self::FIRST_COLUMN;
        (tops >> 7 & Self::FIRST_COLUMN) * u64::from(columns)
    }
}

impl Iterator for LanePairs {
    type Item = [usize; 2];

    #[inline(always)]
    fn next(&mut self) -> Option<[usize; 2]> {
        let bit = self.0.trailing_zeros() as usize;
        self.0 &= self.0.checked_sub(1)?;
        Some([bit / FANOUT, bit % FANOUT])
    }
}

/// The leaves that have changed, and the paths from the root to them.
#[derive(Default)]
pub(crate) struct Marks {
    /// For each node, the lanes that lead to a change, as bits.
    lanes: Vec<u8>,
    pub leaves: Vec<u32>,
}

impl Marks {
    /// Marks the leaves of some proxies, which may have been removed. No leaf is marked before.
    pub fn mark(&mut self, tree: &Bvh, proxies: impl Iterator<Item = u32>) {
        self.lanes.resize_lean(tree.node_limit(), 0);
        for place in proxies.filter_map(|proxy| tree.place(proxy)) {
            if self.mark_lane(place) {
                self.leaves.push_lean(place.node());
            }
        }
        for at in 0..self.leaves.len() {
            let mut place = tree.node(self.leaves[at]).parent;
            while place != Place::NOWHERE && self.mark_lane(place) {
                place = tree.node(place.node()).parent;
            }
        }
    }

    /// Says whether it is the node's first mark.
    #[inline(always)]
    fn mark_lane(&mut self, place: Place) -> bool {
        let lanes = &mut self.lanes[place.node() as usize];
        std::mem::replace(lanes, *lanes | 1 << place.lane()) == 0
    }

    pub fn clear(&mut self, tree: &Bvh) {
        for mut node in self.leaves.drain(..) {
            while std::mem::take(&mut self.lanes[node as usize]) != 0 && node != tree.root {
                node = tree.node(node).parent.node();
            }
        }
    }

    /// The marked lanes of a node, as bits.
    #[inline(always)]
    pub fn lanes_of(&self, node: u32) -> u32 {
        self.lanes[node as usize].into()
    }

    /// Divides the search into pairs of nodes of one level: `count` or more, unless the leaves come first.
    #[inline(always)]
    pub fn divide<L: Lanes>(&self, tree: &Bvh, count: usize, pairs: &mut Vec<[u32; 2]>) {
        pairs.clear();
        pairs.push([tree.root; 2]);
        while pairs.len() < count && pairs.first().is_some_and(|&[node, _]| !tree.node(node).is_leaf) {
            let above = pairs.len();
            for at in 0..above {
                self.push_pairs_below::<L>(tree, pairs[at], pairs);
            }
            pairs.drain(..above);
        }
    }

    /// Takes pairs of nodes off a stack, and goes down from them until it has two leaves that overlap and hold a mark.
    /// A leaf pairs with itself too.
    #[inline(always)]
    pub fn next_leaves<L: Lanes>(&self, tree: &Bvh, stack: &mut Vec<[u32; 2]>) -> Option<[u32; 2]> {
        loop {
            let pair = stack.pop()?;
            if tree.node(pair[0]).is_leaf {
                return Some(pair);
            }
            self.push_pairs_below::<L>(tree, pair, stack);
        }
    }

    #[inline(always)]
    fn push_pairs_below<L: Lanes>(&self, tree: &Bvh, pair: [u32; 2], pairs: &mut Vec<[u32; 2]>) {
        let (a, b) = (tree.node(pair[0]), tree.node(pair[1]));
        let used = |count: u8| (u32::from(u8::MAX) >> (FANOUT as u8 - count)) as u8;
        let marked = LanePairs::product(self.lanes[pair[0] as usize], used(b.count))
            | LanePairs::product(used(a.count), self.lanes[pair[1] as usize]);
        let once = if pair[0] == pair[1] { LanePairs::ABOVE_DIAGONAL | LanePairs::DIAGONAL } else { u64::MAX };
        for [i, j] in LanePairs(LanePairs::overlapping::<L>(&a.boxes, &b.boxes).0 & marked & once) {
            pairs.push([a.child(i), b.child(j)]);
        }
    }
}
