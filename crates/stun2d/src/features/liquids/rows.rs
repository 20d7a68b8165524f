//! Points sorted into rows, and from left to right in each. All that is near a point is then in three short runs.
//!
//! A key holds a point's row, its column and its place before sorting, so keys are unique and any sort gives one order.

use super::tuning::MAX_NEIGHBOURS;
use crate::math::wide::Vector;
use crate::math::{Aabb, Vec2};
use crate::storage::Lean;
use stun2d_lanes::{Baseline, Lanes, Mask};

/// How many rows there are on each side of the origin.
pub(super) const RANGE: f32 = 520_000.0;
/// Columns are this many times finer than rows.
const COLUMNS: u64 = 8;
const ROW: u64 = 1 << 44;
const COLUMN: u64 = 1 << 20;
/// The points that are tested at once. A run of liquid at rest has eight or nine.
const WINDOW: usize = 12;

/// For each mask of four bits, the places of those that are set.
const SET_BITS: [[u32; 4]; 16] = {
    let (mut table, mut mask) = ([[0; 4]; 16], 1_usize);
    while mask < 16 {
        let [second, third, fourth, _] = table[mask & (mask - 1)];
        table[mask] = [mask.trailing_zeros(), second, third, fourth];
        mask += 1;
    }
    table
};

#[derive(Clone, Debug, Default)]
pub(super) struct Rows {
    height: f32,
    /// These three are in order, and end in a window of padding.
    keys: Vec<u64>,
    xs: Vec<f32>,
    ys: Vec<f32>,
}

/// It has room to spare, so that it can be written without a branch.
pub(super) type NeighbourList = [u32; 2 * MAX_NEIGHBOURS + 4];

/// Where the three runs of the last point began. The next point's begin no earlier.
pub(super) struct Cursor([usize; 3]);

impl Rows {
    /// Sorts up to a million points into rows of this height.
    pub fn sort(&mut self, height: f32, count: usize, point: impl Fn(usize) -> Vec2) {
        self.height = height;
        let mut keys = std::mem::take(&mut self.keys);
        keys.clear();
        keys.make_room(count + WINDOW);
        keys.extend((0..count).map(|place| self.key(point(place)) | place as u64));
        keys.sort_unstable();
        self.xs.resize_lean(count + WINDOW, 0.0);
        self.ys.resize_lean(count + WINDOW, 0.0);
        for ((x, y), key) in self.xs.iter_mut().zip(&mut self.ys).zip(&keys) {
            Vec2 { x: *x, y: *y } = point((key % COLUMN) as usize);
        }
        keys.extend([u64::MAX; WINDOW]);
        self.keys = keys;
    }

    #[inline]
    pub fn point(&self, place: usize) -> Vec2 {
        Vec2::new(self.xs[place], self.ys[place])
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
    #[inline(always)]
    pub fn neighbours(&self, place: usize, cursor: &mut Cursor, list: &mut NeighbourList) -> usize {
        let starts = self.starts(place);
        for (start, first) in starts.into_iter().zip(&mut cursor.0) {
            // It mostly moves by none, one or two, at random, so those have no branch.
            *first += self.keys[*first..][..2].iter().filter(|&&key| key < start).count();
            while self.keys[*first] < start {
                *first += 1;
            }
        }
        // A window may reach beyond its run, but not into the next, or a point would be listed twice.
        let (firsts, mut count) = (cursor.0, 0);
        let limits = [firsts[1], firsts[2], self.keys.len() - WINDOW];
        for run in 0..3 {
            // The second bound keeps a heap of coincident points from taking quadratic time.
            let limit = limits[run].min(firsts[run] + MAX_NEIGHBOURS);
            let (mut first, end) = (firsts[run], starts[run] + (2 * COLUMNS + 1) * COLUMN);
            loop {
                let own = 1 << place.wrapping_sub(first).min(WINDOW);
                let found = self.within(first, self.point(place)) & !own & !(u32::MAX << (limit - first).min(WINDOW));
                for offset in (0..WINDOW).step_by(4) {
                    let (mask, base) = (found >> offset & 15, (first + offset) as u32);
                    list[count % (2 * MAX_NEIGHBOURS)..][..4]
                        .copy_from_slice(&SET_BITS[mask as usize].map(|bit| base + bit));
                    count += mask.count_ones() as usize;
                }
                first += WINDOW;
                count = count.min(MAX_NEIGHBOURS);
                if first >= limit || self.keys[first] >= end {
                    break;
                }
            }
        }
        count
    }

    /// A bit for each point of a window that is within a row's height of `center`.
    #[inline(always)]
    fn within(&self, first: usize, center: Vec2) -> u32 {
        let (xs, ys, mut bits) = (&self.xs[first..][..WINDOW], &self.ys[first..][..WINDOW], 0);
        for lane in (0..WINDOW).step_by(Baseline::WIDTH) {
            let offset = Vector::new(Baseline::load(&xs[lane..]), Baseline::load(&ys[lane..])) - Vector::splat(center);
            bits |= offset.dot(offset).less(Baseline::splat(self.height * self.height)).bits() << lane;
        }
        bits
    }
}
