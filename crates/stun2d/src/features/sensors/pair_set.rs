//! A set of pairs of numbers, as one sorted array: cheap to copy, in order, and changed a batch at a time.

use crate::storage::reusing_clone;
use std::ops::Range;

reusing_clone! {
    #[derive(Default)]
    pub(crate) struct PairSet {
        pub pairs: Vec<[u32; 2]>,
    }
}

impl PairSet {
    pub fn all(&self) -> &[[u32; 2]] {
        &self.pairs
    }

    pub fn contains(&self, pair: [u32; 2]) -> bool {
        self.pairs.binary_search(&pair).is_ok()
    }

    fn range(&self, first: u32) -> Range<usize> {
        let start = self.pairs.partition_point(|pair| pair[0] < first);
        start..start + self.pairs[start..].iter().take_while(|pair| pair[0] == first).count()
    }

    pub fn starting_with(&self, first: u32) -> &[[u32; 2]] {
        &self.pairs[self.range(first)]
    }

    pub fn remove_starting_with(&mut self, first: u32) {
        self.pairs.drain(self.range(first));
    }

    /// Adds pairs that are sorted and not yet in the set. No entry moves more than once.
    pub fn insert(&mut self, new: &[[u32; 2]]) {
        let mut end = self.pairs.len();
        self.pairs.extend_from_slice(new);
        for (earlier, &pair) in new.iter().enumerate().rev() {
            let place = self.pairs[..end].partition_point(|&old| old < pair);
            self.pairs.copy_within(place..end, place + earlier + 1);
            (self.pairs[place + earlier], end) = (pair, place);
        }
    }

    /// Removes pairs that are sorted and in the set. No entry moves more than once.
    pub fn remove(&mut self, gone: impl IntoIterator<Item = [u32; 2]>) {
        let (mut start, mut removed) = (0, 0);
        for pair in gone {
            let place = start + self.pairs[start..].partition_point(|&old| old < pair);
            if removed > 0 {
                self.pairs.copy_within(start..place, start - removed);
            }
            (start, removed) = (place + 1, removed + 1);
        }
        self.pairs.drain(start - removed..start);
    }
}
