//! A hint to the processor's cache.

use std::ops::Range;

/// Bytes, on most processors.
const CACHE_LINE: usize = 64;

/// Starts to load the cache line at an address, which need not be valid. It changes no result.
#[inline(always)]
#[allow(unused_variables, reason = "some targets have no such hint")]
#[allow(clippy::not_unsafe_ptr_arg_deref, reason = "the pointer is not read")]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the instruction is part of x86-64, and never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the instruction never faults.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
    }
}

/// Starts to load every cache line that holds some of the given bytes of a record. Its address need not be valid.
#[inline(always)]
pub fn prefetch_bytes<T>(record: *const T, bytes: Range<usize>) {
    let last = bytes.end.saturating_sub(1);
    for offset in (bytes.start..last).step_by(CACHE_LINE).chain([last]) {
        prefetch(record.cast::<u8>().wrapping_add(offset));
    }
}

/// Starts to load every cache line of a value.
#[inline(always)]
pub fn prefetch_all<T>(value: &T) {
    prefetch_bytes(value, 0..size_of::<T>());
}
