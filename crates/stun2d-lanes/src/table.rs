//! An array of records that lanes on many threads gather from and scatter to.

use crate::lanes::Lanes;
use bytemuck::Pod;
use std::marker::PhantomData;

/// One record number a lane.
#[derive(Clone, Copy, Default)]
pub struct Slots<L: Lanes>(L::Doubled);

impl<L: Lanes> Slots<L> {
    /// A number below 2³¹ for each lane.
    #[inline(always)]
    pub fn from_fn(slot: impl Fn(usize) -> u32) -> Self {
        let mut doubled = L::Doubled::default();
        for (lane, entry) in doubled.as_mut()[..L::WIDTH].iter_mut().enumerate() {
            *entry = slot(lane) << 1;
        }
        Self(doubled)
    }

    /// One lane's number.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> u32 {
        self.0.as_ref()[lane] >> 1
    }
}

/// A shared view of records that are made of quads: groups of four floats.
///
/// Every access is atomic float by float, so sharing is sound whatever the threads do. To get the same result
/// every time, the caller must see to it that no record is read or written while another thread writes it.
pub struct Table<'a, T> {
    base: *mut u8,
    doubled_len: u32,
    records: PhantomData<&'a mut [T]>,
}

impl<T> Clone for Table<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Table<'_, T> {}

// SAFETY: the table borrows plain data exclusively, and reaches it only atomically.
unsafe impl<T: Pod> Send for Table<'_, T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Pod> Sync for Table<'_, T> {}

impl<'a, T: Pod> Table<'a, T> {
    const QUADS: usize = {
        assert!(size_of::<T>().is_multiple_of(16) && align_of::<T>() >= 4, "a record is made of quads");
        size_of::<T>() / 16
    };

    /// Shares the records.
    #[inline]
    pub fn new(records: &'a mut [T]) -> Self {
        let doubled_len = records.len().min(u32::MAX as usize / 2) as u32 * 2;
        Self { base: records.as_mut_ptr().cast(), doubled_len, records: PhantomData }
    }

    /// Where the quad `offset` bytes into record 0 is. Panics unless that quad exists in each slot.
    #[inline(always)]
    fn locate<L: Lanes>(self, slots: &Slots<L>, offset: usize) -> *mut u8 {
        assert!(offset.is_multiple_of(4) && offset < size_of::<T>() && offset + 16 <= size_of::<T>());
        assert!(L::all_below(slots.0.as_ref(), self.doubled_len), "a slot is outside the table");
        self.base.wrapping_add(offset)
    }

    /// The quad that starts `offset` bytes into each lane's record.
    #[inline(always)]
    pub fn gather<L: Lanes>(self, slots: &Slots<L>, offset: usize) -> [L; 4] {
        // SAFETY: `locate` has checked the bounds, slots are always even, and all access is atomic.
        unsafe { L::read(self.locate(slots, offset), slots.0.as_ref(), Self::QUADS) }
    }

    /// Writes what [`gather`](Self::gather) reads.
    #[inline(always)]
    pub fn scatter<L: Lanes>(self, slots: &Slots<L>, offset: usize, values: [L; 4]) {
        // SAFETY: as in `gather`; any bits are a valid `Pod`.
        unsafe { L::write(self.locate(slots, offset), slots.0.as_ref(), Self::QUADS, values) }
    }
}
