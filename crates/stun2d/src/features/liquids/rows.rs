//! Points sorted into rows, and from left to right in each. All that is near a point is then in three short runs.
//!
//! A key holds a point's row, its column and its place before sorting, so keys are unique and any sort gives one order.

use super::tuning::MAX_NEIGHBOURS;
use crate::math::{Aabb, Vec2};
use crate::storage::Lean;

/// How many rows there are on each side of the origin.
pub(super) const RANGE: f32 = 500_000.0;
/// Columns are this many times finer than rows.
const COLUMNS: u64 = 8;
const ROW: u64 = 1 << 44;
const COLUMN: u64 = 1 << 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Rows {
    height: f32,
    keys: Vec<u64>,
    /// In the order of the keys.
    pub points: Vec<Vec2>,
}

/// Where the three runs of the last point began. The next point's begin no earlier.
pub(super) struct Cursor([usize; 3]);

impl Rows {
    /// Sorts up to a million points into rows of this height.
    pub fn sort(&mut self, height: f32, count: usize, point: impl Fn(usize) -> Vec2) {
        self.height = height;
        let mut keys = std::mem::take(&mut self.keys);
        keys.clear();
        keys.make_room(count);
        keys.extend((0..count).map(|place| self.key(point(place)) | place as u64));
        keys.sort_unstable();
        self.points.clear();
        self.points.make_room(count);
        self.points.extend(keys.iter().map(|key| point((key % COLUMN) as usize)));
        self.keys = keys;
    }

    /// The place that a point had before sorting.
    #[inline]
    pub fn source(&self, place: usize) -> usize {
        (self.keys[place] % COLUMN) as usize
    }

    #[inline]
    fn key(&self, point: Vec2) -> u64 {
        let (scale, range) = (1.0 / f64::from(self.height), f64::from(RANGE));
        // There is a spare row, and as many columns, beyond each end.
        let rows = |value: f32| (f64::from(value) * scale).clamp(-range, range) + (range + 2.0);
        u64::from(rows(point.y) as u32) * ROW + u64::from((rows(point.x) * COLUMNS as f64) as u32) * COLUMN
    }

    /// The places of the points in a box, and of some beside it.
    pub fn near(&self, aabb: Aabb) -> impl Iterator<Item = usize> {
        let (first, last) = (self.key(aabb.min), self.key(aabb.max) + (COLUMN - 1));
        let seek = |from: usize, key: u64| from + self.keys[from..].partition_point(|&other| other < key);
        let mut place = seek(0, first);
        std::iter::from_fn(move || {
            loop {
                let key = *self.keys.get(place).filter(|&&key| key <= last)?;
                let row = key - key % ROW;
                if key % ROW < first % ROW {
                    place = seek(place, row + first % ROW);
                } else if key % ROW > last % ROW {
                    place = seek(place, row + ROW + first % ROW);
                } else {
                    place += 1;
                    return Some(place - 1);
                }
            }
        })
    }

    /// The key at which each of a point's three runs begins.
    #[inline]
    fn starts(&self, place: usize) -> [u64; 3] {
        let left = self.keys[place] - self.keys[place] % COLUMN - COLUMNS * COLUMN;
        [left - ROW, left, left + ROW]
    }

    /// A cursor for the points from `place` on.
    pub fn cursor(&self, place: usize) -> Cursor {
        Cursor(self.starts(place).map(|start| self.keys.partition_point(|&key| key < start)))
    }

    /// Lists the other points within a row's height of one, in order, and gives their number.
    #[inline]
    pub fn neighbours(&self, place: usize, cursor: &mut Cursor, list: &mut [u32; 2 * MAX_NEIGHBOURS]) -> usize {
        let (own, limit, mut count) = (self.points[place], self.height * self.height, 0);
        for (start, first) in self.starts(place).into_iter().zip(&mut cursor.0) {
            while self.keys.get(*first).is_some_and(|&key| key < start) {
                *first += 1;
            }
            // The bound keeps a heap of coincident points from taking quadratic time.
            let (end, last) = (start + (2 * COLUMNS + 1) * COLUMN, self.keys.len().min(*first + MAX_NEIGHBOURS));
            for (other, (&key, &point)) in
                (*first..).zip(self.keys[*first..last].iter().zip(&self.points[*first..last]))
            {
                if key >= end {
                    break;
                }
                // Half the tests fail, at random, so this has no branch.
                list[count % list.len()] = other as u32;
                count += usize::from(((point - own).length_squared() < limit) & (other != place));
            }
            count = count.min(MAX_NEIGHBOURS);
        }
        count
    }
}
