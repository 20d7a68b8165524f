//! Spreads one stage after another over whichever threads are there.
//!
//! The leader posts a stage as a range of tasks for each seat. A thread takes tasks from the front of its own
//! range, so that it meets the same data stage after stage, and then from the back of the others'. The stage ends
//! when its tasks are done, not when every thread has arrived, so a thread that the system has put aside holds
//! nobody up unless it is in the middle of a task.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicPtr, AtomicU64, AtomicUsize, Ordering::*};
use std::sync::{Mutex, PoisonError};

/// A stage: does one task, given its number and the seat of the thread.
type Stage<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// Keeps a value off its neighbours' cache lines.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Apart<T>(pub T);

/// What the threads of a team share.
pub(crate) struct Board {
    /// For each seat, the first task that is left and, in the high half, the end.
    ranges: Box<[Apart<AtomicU64>]>,
    stage: Apart<AtomicPtr<Stage<'static>>>,
    done: Apart<AtomicUsize>,
    panic: Mutex<Option<Box<dyn std::any::Any + Send>>>,
}

impl Board {
    pub fn new(seats: usize) -> Self {
        let ranges = (0..seats).map(|_| Apart::default()).collect();
        Self { ranges, stage: Apart::default(), done: Apart::default(), panic: Mutex::default() }
    }

    pub fn seats(&self) -> usize {
        self.ranges.len()
    }

    fn claim(&self, owner: usize, from_front: bool) -> Option<usize> {
        let bounds = |range: u64| (range as u32, (range >> 32) as u32);
        let take = |range| {
            let (first, end) = bounds(range);
            (first < end).then(|| if from_front { range + 1 } else { range - (1 << 32) })
        };
        let (first, end) = bounds(self.ranges[owner].0.fetch_update(Acquire, Relaxed, take).ok()?);
        Some(if from_front { first } else { end - 1 } as usize)
    }

    pub fn has_work_for(&self, seat: usize) -> bool {
        let range = self.ranges[seat].0.load(Relaxed);
        (range as u32) < (range >> 32) as u32
    }

    /// Does tasks until none is left to take, and says how many. The caller must have `seat` to itself.
    fn take_tasks(&self, seat: usize) -> usize {
        let mut count = 0;
        for owner in (seat..self.seats()).chain(0..seat) {
            while let Some(task) = self.claim(owner, owner == seat) {
                // SAFETY: the leader stores the stage before the ranges, and keeps it alive until this task is
                // counted as done, which comes after this call.
                let stage = unsafe { *self.stage.0.load(Relaxed) };
                if let Err(panic) = catch_unwind(AssertUnwindSafe(|| stage(task, seat))) {
                    let mut first = self.panic.lock().unwrap_or_else(PoisonError::into_inner);
                    // Dropping a payload could panic again, while the stage is still in use.
                    std::mem::forget(first.replace(panic));
                }
                count += 1;
            }
        }
        count
    }

    /// A helper's part in a stage.
    pub fn help(&self, seat: usize) {
        self.done.0.fetch_add(self.take_tasks(seat), Release);
    }

    /// Runs a stage from seat 0. Only one thread may lead at a time.
    fn lead(&self, tasks: u32, stage: Stage<'_>) {
        self.stage.0.store(std::ptr::from_ref(&stage).cast_mut().cast(), Relaxed);
        let before = self.done.0.load(Relaxed);
        let share = |seat: usize| (u64::from(tasks) * seat as u64).div_ceil(self.seats() as u64);
        for (seat, range) in self.ranges.iter().enumerate().rev() {
            range.0.store(share(seat) | share(seat + 1) << 32, Release);
        }
        let all = before.wrapping_add(tasks as usize - self.take_tasks(0));
        let mut waiting = Backoff::default();
        while self.done.0.load(Acquire) != all {
            waiting.pause();
        }
        let panic = self.panic.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(panic) = panic {
            resume_unwind(panic);
        }
    }
}

/// Waits by spinning at first, then by offering the core to other threads.
#[derive(Default)]
pub(crate) struct Backoff(pub u32);

impl Backoff {
    /// About 20 µs: longer than the usual gap between stages.
    pub const SPINS: u32 = 1000;

    pub fn pause(&mut self) {
        self.0 = self.0.saturating_add(1);
        if self.0 < Self::SPINS { std::hint::spin_loop() } else { std::thread::yield_now() }
    }
}

/// The threads at work on one step. The default is the calling thread alone.
#[derive(Default)]
pub struct Team<'a>(pub(crate) Option<&'a Board>);

/// A slice whose items are handed out to different threads.
struct Handout<T>(*mut T);

// SAFETY: each item goes to one thread at a time.
unsafe impl<T: Send> Sync for Handout<T> {}

impl<T> Handout<T> {
    /// # Safety
    /// The items are in the slice, and nothing else uses them while the result lives.
    unsafe fn take<'a>(&self, first: usize, count: usize) -> &'a mut [T] {
        // SAFETY: by the caller's promise.
        unsafe { std::slice::from_raw_parts_mut(self.0.add(first), count) }
    }
}

impl Team<'_> {
    /// The most threads that may take part.
    pub fn size(&self) -> usize {
        self.0.map_or(1, Board::seats)
    }

    /// Calls `work` with each run of up to `grain` items, and the index of its first.
    #[inline]
    pub fn for_each<T: Send>(&mut self, items: &mut [T], grain: usize, work: impl Fn(usize, &mut [T]) + Sync) {
        self.for_each_with(items, grain, &mut [(); crate::Threads::MAX], |(), first, run| work(first, run));
    }

    /// Like [`for_each_with`](Self::for_each_with), for items that are only read.
    #[inline]
    pub fn read_each_with<T: Sync, Local: Send>(
        &mut self,
        items: &[T],
        grain: usize,
        locals: &mut [Local],
        work: impl Fn(&mut Local, &[T]) + Sync,
    ) {
        // A vector of nothing takes no memory.
        let places = &mut vec![(); items.len()];
        self.for_each_with(places, grain, locals, |local, first, run| work(local, &items[first..][..run.len()]));
    }

    /// Like [`for_each`](Self::for_each), and lends each thread one of `locals`, of which there must be at least
    /// [`size`](Self::size).
    #[inline]
    pub fn for_each_with<T: Send, Local: Send>(
        &mut self,
        items: &mut [T],
        grain: usize,
        locals: &mut [Local],
        work: impl Fn(&mut Local, usize, &mut [T]) + Sync,
    ) {
        let len = items.len();
        let Some(board) = self.0.filter(|_| len > grain) else {
            return if len > 0 {
                work(&mut locals[0], 0, items)
            };
        };
        let tasks = u32::try_from(len.div_ceil(grain)).expect("a stage has fewer than 2³² tasks");
        let (items, locals) = (Handout(items.as_mut_ptr()), Handout(locals[..board.seats()].as_mut_ptr()));
        board.lead(tasks, &|task, seat| {
            let first = task * grain;
            // SAFETY: each task is claimed once, and each seat is held by one thread.
            let (run, local) = unsafe { (items.take(first, grain.min(len - first)), locals.take(seat, 1)) };
            work(&mut local[0], first, run);
        });
    }
}
