//! Where a team's helpers come from: threads of their own, or the game's pool.

use crate::team::{Apart, Backoff, Board, Team};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::*};
use std::thread::JoinHandle;

struct Shared {
    board: Board,
    /// Whether a step is under way.
    open: Apart<AtomicBool>,
    closed_for_good: AtomicBool,
    /// For each seat, whether a task of the game's pool holds it or is on its way.
    taken: Box<[AtomicBool]>,
}

impl Shared {
    /// Helps until the step ends.
    fn serve(&self, seat: usize) {
        let mut waiting = Backoff::default();
        while self.open.0.load(Acquire) {
            if self.board.has_work_for(seat) {
                self.board.help(seat);
                waiting = Backoff::default();
            }
            waiting.pause();
        }
    }

    /// The life of a thread of our own. It stays up for a moment after a step, since steps often come in a row.
    fn live(&self, seat: usize) {
        let mut idle = Backoff::default();
        while !self.closed_for_good.load(Acquire) {
            if self.open.0.load(Acquire) {
                self.serve(seat);
                idle = Backoff::default();
            } else if idle.0 < Backoff::SPINS + 200 {
                idle.pause();
            } else {
                std::thread::park();
            }
        }
    }
}

type Spawn = dyn Fn(Box<dyn FnOnce() + Send>) + Send + Sync;

enum Host {
    Own(Vec<JoinHandle<()>>),
    Pool(Box<Spawn>),
}

/// Threads that help with a step. Any number of them gives the same results. Make them once, and give them to
/// each step with `StepOptions::threads`.
#[doc(alias = "workerCount", alias = "parallel")]
pub struct Threads {
    shared: Arc<Shared>,
    host: Host,
}

impl Threads {
    /// The most threads that can work on one step.
    pub const MAX: usize = 64;

    fn shared(count: usize) -> Arc<Shared> {
        let seats = count.clamp(1, Self::MAX);
        let taken = (0..seats).map(|_| AtomicBool::new(false)).collect();
        Arc::new(Shared { board: Board::new(seats), open: Apart::default(), closed_for_good: false.into(), taken })
    }

    /// Up to `count` threads, the calling one included. The others are started here and sleep between steps. Where
    /// the system gives no threads, as in a browser, the calling one does all the work.
    pub fn new(count: usize) -> Self {
        let shared = Self::shared(count);
        let start = |seat| {
            let shared = Arc::clone(&shared);
            std::thread::Builder::new().name(format!("stun2d {seat}")).spawn(move || shared.live(seat)).ok()
        };
        let host = Host::Own((1..shared.board.seats()).map_while(start).collect());
        Self { shared, host }
    }

    /// Up to `count` threads, the calling one included, borrowed from the game's own pool. For each step, `spawn` is
    /// given tasks to run on other threads, as `rayon::spawn` does. A task lasts until the step ends, and the step
    /// does not wait for one that starts late.
    pub fn hosted(count: usize, spawn: impl Fn(Box<dyn FnOnce() + Send>) + Send + Sync + 'static) -> Self {
        Self { shared: Self::shared(count), host: Host::Pool(Box::new(spawn)) }
    }

    /// The number of threads asked for, within 1 and [`MAX`](Self::MAX).
    pub fn count(&self) -> usize {
        self.shared.board.seats()
    }

    fn call_helpers(&self) {
        match &self.host {
            Host::Own(threads) => threads.iter().for_each(|handle| handle.thread().unpark()),
            Host::Pool(spawn) => {
                let leader = std::thread::current().id();
                for seat in (1..self.count()).filter(|&seat| !self.shared.taken[seat].swap(true, Acquire)) {
                    let shared = Arc::clone(&self.shared);
                    spawn(Box::new(move || {
                        // A pool of one thread may run the task on the spot after all; serving would never end.
                        if std::thread::current().id() != leader {
                            shared.serve(seat);
                        }
                        shared.taken[seat].store(false, Release);
                    }));
                }
            }
        }
    }
}

impl Team<'_> {
    /// Calls the helpers, and lets them go when `work` returns.
    pub fn gather<R>(threads: &mut Threads, work: impl FnOnce(&mut Team<'_>) -> R) -> R {
        struct Close<'a>(&'a AtomicBool);
        impl Drop for Close<'_> {
            fn drop(&mut self) {
                self.0.store(false, Release);
            }
        }

        if threads.count() == 1 {
            return work(&mut Team::default());
        }
        threads.shared.open.0.store(true, Release);
        let _close = Close(&threads.shared.open.0);
        threads.call_helpers();
        work(&mut Team(Some(&threads.shared.board)))
    }
}

impl std::fmt::Debug for Threads {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Threads").field("count", &self.count()).finish_non_exhaustive()
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.shared.closed_for_good.store(true, Release);
        if let Host::Own(threads) = &mut self.host {
            for handle in threads.drain(..) {
                handle.thread().unpark();
                // A helper hands its panics to the leader, so there is none to report.
                let _ = handle.join();
            }
        }
    }
}
