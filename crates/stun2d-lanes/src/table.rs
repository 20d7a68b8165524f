//! An array of records that lanes on many threads gather from and scatter to.

use crate::doubles::Doubles;
use crate::lanes::Lanes;
use crate::{prefetch, prefetch_bytes};
use bytemuck::Pod;
use std::marker::PhantomData;
use std::ops::Range;

/// One record number a lane.
#[derive(Clone, Copy, Default)]
pub struct Slots<L: Lanes> {
    doubled: L::Doubled,
    /// The greatest of those, so that one comparison checks them all.
    greatest: u32,
}

impl<L: Lanes> Slots<L> {
    /// A number below 2³¹ for each lane.
    #[inline(always)]
    pub fn from_fn(slot: impl Fn(usize) -> u32) -> Self {
        let mut slots = Self::default();
        for (lane, entry) in slots.doubled.as_mut()[..L::WIDTH].iter_mut().enumerate() {
            *entry = slot(lane) << 1;
            slots.greatest = slots.greatest.max(*entry);
        }
        slots
    }

    /// One lane's number.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> u32 {
        self.doubled.as_ref()[lane] >> 1
    }
}

/// Many [`Slots`], all checked by one comparison. A loop over them has no way out but its end, which lets a wasm compiler
/// keep constants in registers.
#[derive(Default)]
pub struct SlotList<L: Lanes> {
    doubled: Vec<L::Doubled>,
    greatest: u32,
}

impl<L: Lanes> SlotList<L> {
    /// Empties it.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.doubled.clear();
        self.greatest = 0;
    }

    /// Adds `count` entries, with the number below 2³¹ that `slot` gives for each entry and lane. Tells where they are.
    #[inline(always)]
    pub fn extend(&mut self, count: usize, slot: impl Fn(usize, usize) -> u32) -> Range<usize> {
        let start = self.doubled.len();
        self.doubled.extend((0..count).map(|entry| Slots::<L>::from_fn(|lane| slot(entry, lane)).doubled));
        let added = self.doubled[start..].iter().flat_map(|doubled| &doubled.as_ref()[..L::WIDTH]);
        self.greatest = added.fold(self.greatest, |greatest, &slot| greatest.max(slot));
        start..start + count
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
        assert!(slots.greatest < self.doubled_len, "a slot is outside the table");
        self.base.wrapping_add(offset)
    }

    /// The quad that starts `offset` bytes into each lane's record.
    #[inline(always)]
    pub fn gather<L: Lanes>(self, slots: &Slots<L>, offset: usize) -> [L; 4] {
        // SAFETY: `locate` has checked the bounds, slots are always even, and all access is atomic.
        unsafe { L::read(self.locate(slots, offset), slots.doubled.as_ref(), Self::QUADS) }
    }

    /// What [`gather`](Self::gather) gives for the first quad, for some entries of a list in turn.
    #[inline(always)]
    pub fn gather_each<L: Lanes>(self, list: &SlotList<L>, entries: Range<usize>) -> impl Iterator<Item = [L; 4]> {
        assert!(Self::QUADS > 0 && list.greatest < self.doubled_len, "a slot is outside the table");
        list.doubled[entries].iter().map(
            #[inline(always)]
            // SAFETY: the bounds have just been checked, slots are always even, and all access is atomic.
            move |doubled| unsafe { L::read(self.base, doubled.as_ref(), Self::QUADS) },
        )
    }

    /// Writes what [`gather`](Self::gather) reads.
    #[inline(always)]
    pub fn scatter<L: Lanes>(self, slots: &Slots<L>, offset: usize, values: [L; 4]) {
        // SAFETY: as in `gather`; any bits are a valid `Pod`.
        unsafe { L::write(self.locate(slots, offset), slots.doubled.as_ref(), Self::QUADS, values) }
    }

    /// The quad that starts `offset` bytes into one record.
    #[inline(always)]
    pub fn read(self, index: u32, offset: usize) -> [f32; 4] {
        self.gather::<f32>(&Slots::from_fn(|_| index), offset)
    }

    /// Writes what [`read`](Self::read) reads.
    #[inline(always)]
    pub fn write(self, index: u32, offset: usize, values: [f32; 4]) {
        self.scatter::<f32>(&Slots::from_fn(|_| index), offset, values);
    }

    /// The first quad of one record, as doubles.
    #[inline(always)]
    pub fn read_doubles<D: Doubles>(self, index: u32) -> D {
        // SAFETY: `record` has checked the bounds, and all access is atomic.
        unsafe { D::read(self.record(index)) }
    }

    /// Rounds doubles, and writes them where [`read_doubles`](Self::read_doubles) reads. It gives what it wrote.
    #[inline(always)]
    pub fn write_doubles<D: Doubles>(self, index: u32, values: D) -> D {
        // SAFETY: as in `read_doubles`; any bits are a valid `Pod`.
        unsafe { D::write(self.record(index), values) }
    }

    #[inline(always)]
    fn record(self, index: u32) -> *mut u8 {
        assert!(index < self.doubled_len / 2, "a slot is outside the table");
        self.base.wrapping_add(16 * Self::QUADS * index as usize)
    }

    /// Starts to load the cache line that is `offset` bytes into a record. The record need not exist.
    #[inline(always)]
    pub fn prefetch(self, index: u32, offset: usize) {
        prefetch(self.base.wrapping_add((index as usize).wrapping_mul(size_of::<T>()).wrapping_add(offset)));
    }

    /// Starts to load a whole record. The record need not exist.
    #[inline(always)]
    pub fn prefetch_all(self, index: u32) {
        prefetch_bytes(self.base.wrapping_add((index as usize).wrapping_mul(size_of::<T>())), 0..size_of::<T>());
    }
}
