//! The adjacency lists of the constraint graph, which lead from a body to its contacts or its joints.

use super::{Lean, reusing_clone};
use stun2d_lanes::prefetch;

/// No index.
pub(crate) const NONE: u32 = u32::MAX;

/// One end of a contact or a joint: twice its number, plus one for the end at body `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side(pub u32);

impl Side {
    pub fn new(edge: u32, end: usize) -> Self {
        Self(2 * edge + end as u32)
    }

    /// The contact or joint.
    pub fn edge(self) -> u32 {
        self.0 / 2
    }

    /// 0 at body `a`, 1 at body `b`.
    pub fn end(self) -> usize {
        self.0 as usize % 2
    }
}

reusing_clone! {
    /// Doubly linked lists of sides. Each body keeps the head of its own list.
    #[derive(Default)]
    pub(crate) struct Adjacency {
        /// For each side, the previous side and the next side.
        pub neighbours: Vec<[u32; 2]>,
    }
}

impl Adjacency {
    #[inline]
    pub fn link(&mut self, head: &mut u32, side: Side) {
        while self.neighbours.len() <= side.0 as usize {
            self.neighbours.push_lean([NONE; 2]);
        }
        self.neighbours[side.0 as usize] = [NONE, *head];
        if *head != NONE {
            self.neighbours[*head as usize][0] = side.0;
        }
        *head = side.0;
    }

    #[inline]
    pub fn unlink(&mut self, head: &mut u32, side: Side) {
        let [before, after] = self.neighbours[side.0 as usize];
        if after != NONE {
            self.neighbours[after as usize][0] = before;
        }
        *(if before == NONE { head } else { &mut self.neighbours[before as usize][1] }) = after;
    }

    /// Starts to load the sides before and after one.
    #[inline]
    pub fn prefetch_neighbours(&self, side: Side) {
        for neighbour in self.neighbours[side.0 as usize] {
            self.neighbours.get(neighbour as usize).into_iter().for_each(|links| prefetch(links));
        }
    }

    /// Returns the side at `cursor`, and advances the cursor. The caller may unlink that side before the next call.
    #[inline]
    pub fn advance(&self, cursor: &mut u32) -> Option<Side> {
        let next = self.neighbours.get(*cursor as usize)?[1];
        Some(Side(std::mem::replace(cursor, next)))
    }

    #[inline]
    pub fn iter(&self, mut head: u32) -> impl Iterator<Item = Side> {
        std::iter::from_fn(move || self.advance(&mut head))
    }
}
