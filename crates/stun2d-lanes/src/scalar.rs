//! One lane: the reference that every wider form must match.

use crate::lanes::{Access, Lanes, Mask};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

impl Mask for bool {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.into()
    }
}

impl Access for f32 {
    type Doubled = [u32; 1];

    #[inline(always)]
    unsafe fn read(base: *const u8, doubled: &[u32], quads: usize) -> [f32; 4] {
        // SAFETY: the caller vouches for four aligned floats here, which are shared only atomically.
        let cells = unsafe { &*base.add(8 * quads * doubled[0] as usize).cast::<[AtomicU32; 4]>() };
        let float = |i: usize| f32::from_bits(cells[i].load(Relaxed));
        [float(0), float(1), float(2), float(3)]
    }

    #[inline(always)]
    unsafe fn write(base: *mut u8, doubled: &[u32], quads: usize, values: [f32; 4]) {
        // SAFETY: as in `read`.
        let cells = unsafe { &*base.add(8 * quads * doubled[0] as usize).cast::<[AtomicU32; 4]>() };
        for (cell, value) in cells.iter().zip(values) {
            cell.store(value.to_bits(), Relaxed);
        }
    }
}

impl Lanes for f32 {
    const WIDTH: usize = 1;
    type Mask = bool;
    type Doubles = crate::doubles::PlainDoubles;
    type UpToEight = Self;

    #[inline]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn load(values: &[f32]) -> Self {
        values[0]
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        values[0] = self;
    }

    #[inline(always)]
    fn gather(record: impl Fn(usize) -> [f32; 4]) -> [Self; 4] {
        record(0)
    }

    #[inline(always)]
    fn scatter(values: [Self; 4], mut record: impl FnMut(usize, [f32; 4])) {
        record(0, values);
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        f32::sqrt(self)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f32::abs(self)
    }

    #[inline(always)]
    fn less(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> bool {
        self <= other
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(mask, yes, no)
    }
}
