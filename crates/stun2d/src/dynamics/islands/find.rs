//! Union–find over the slots of moving bodies. It gives the connected components of the graph, which are the islands.

use crate::storage::Lean;

#[derive(Default)]
pub(crate) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// Makes each of `members`, which are below `limit`, a set of its own. Other slots are left as they were.
    pub fn reset(&mut self, limit: usize, members: impl Iterator<Item = u32>) {
        self.parents.resize_lean(limit, 0);
        members.for_each(|member| self.parents[member as usize] = member);
    }

    #[inline]
    pub fn root(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parents[member as usize];
            let grandparent = self.parents[parent as usize];
            if parent == grandparent {
                self.parents[member as usize] = parent;
                return parent;
            }
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
    }

    /// Rem's algorithm: it walks both paths at once, splices them as it goes, and stops where they meet.
    #[inline(always)]
    pub fn unite(&mut self, mut a: u32, mut b: u32) {
        loop {
            let (above_a, above_b) = (self.parents[a as usize], self.parents[b as usize]);
            if above_a == above_b {
                return;
            }
            let (higher, lower) = (above_a.max(above_b), above_a.min(above_b));
            let (moved, stays) = std::hint::select_unpredictable(above_a > above_b, (a, b), (b, a));
            self.parents[moved as usize] = lower;
            (a, b) = (higher, stays);
        }
    }
}
