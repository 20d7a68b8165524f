//! Measures the heap that a value holds, as the bytes that dropping it frees.
//!
//! Nothing is counted at any other time, so an engine that allocates while it steps is not slowed.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

static COUNTING: AtomicBool = AtomicBool::new(false);
static FREED: AtomicIsize = AtomicIsize::new(0);

pub fn held_by<T>(value: T) -> u64 {
    FREED.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
    drop(value);
    COUNTING.store(false, Relaxed);
    FREED.load(Relaxed).max(0) as u64
}

fn count(old_size: usize, new_size: usize) {
    if COUNTING.load(Relaxed) {
        FREED.fetch_add(old_size as isize - new_size as isize, Relaxed);
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(layout.size(), new_size);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }
}
