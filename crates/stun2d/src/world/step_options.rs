//! What a step can be given besides its length, and what it can tell about itself.

use super::World;
use crate::collision::narrow_phase::{ContactEdit, Hook};
use serde::Serialize;
use std::time::Duration;
use stun2d_lanes::{Simd, Threads};

/// How to take a step. None of this is the world's state, and only a hook can change the result.
///
/// ```
/// use stun2d::{StepOptions, Threads, World};
/// let (mut world, mut threads) = (World::default(), Threads::new(4));
/// world.step_with(1.0 / 60.0, StepOptions::new().threads(&mut threads))?;
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct StepOptions<'a> {
    pub(super) threads: Option<&'a mut Threads>,
    pub(super) simd: Simd,
    pub(super) hook: Option<&'a mut Hook<'a>>,
    pub(super) times: Option<&'a mut StepTimes>,
}

impl<'a> StepOptions<'a> {
    /// The calling thread alone, the fastest instructions, and no hook.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets these threads help. A small world does without them.
    pub fn threads(self, threads: &'a mut Threads) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Uses these vector instructions.
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Calls `hook` for each awake, touching contact of a shape with [`hooks`](crate::Shape::hooks) on, before it is
    /// solved. The calls are on the calling thread, in the same order on every machine. In a step in which
    /// something fragile breaks, a contact may come up again; it is solved as the last call leaves it.
    #[doc(alias = "PhysicsHooks", alias = "b2PreSolveFcn")]
    pub fn hook(self, hook: &'a mut (impl FnMut(&mut ContactEdit) + 'a)) -> Self {
        Self { hook: Some(hook), ..self }
    }

    /// Adds the time that each stage takes to `times`.
    #[doc(alias = "profile")]
    pub fn times(self, times: &'a mut StepTimes) -> Self {
        Self { times: Some(times), ..self }
    }

    pub(crate) fn take_hook(&mut self) -> Option<&'a mut Hook<'a>> {
        self.hook.take()
    }

    /// The same options, for one step of several.
    pub(crate) fn reborrow(&mut self) -> StepOptions<'_> {
        let hook = self.hook.as_deref_mut().map(|hook| hook as &mut Hook<'_>);
        StepOptions { threads: self.threads.as_deref_mut(), simd: self.simd, hook, times: self.times.as_deref_mut() }
    }
}

impl std::fmt::Debug for StepOptions<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("StepOptions").field("threads", &self.threads).field("simd", &self.simd).finish_non_exhaustive()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Stage {
    Characters,
    Pairs,
    Contacts,
    Fluids,
    Islands,
    Solve,
    Finalize,
    Impacts,
    Boxes,
    Events,
    Sleep,
    Sensors,
    Liquids,
}

const STAGE_NAMES: [&str; 13] = [
    "characters",
    "pairs",
    "contacts",
    "fluids",
    "islands",
    "solve",
    "finalize",
    "impacts",
    "boxes",
    "events",
    "sleep",
    "sensors",
    "liquids",
];

/// The time spent in each stage of the steps that were given this with [`StepOptions::times`].
#[derive(Clone, Debug)]
#[doc(alias = "b2Profile", alias = "Counters")]
pub struct StepTimes {
    clock: fn() -> Duration,
    times: [Duration; STAGE_NAMES.len()],
    last: Duration,
}

impl StepTimes {
    /// No time yet. `clock` gives the time since any fixed moment; the engine has none of its own, since not every
    /// platform does.
    ///
    /// ```
    /// use std::{sync::LazyLock, time::Instant};
    /// use stun2d::{StepOptions, StepTimes, World};
    ///
    /// static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    /// let mut times = StepTimes::new(|| START.elapsed());
    /// World::default().step_with(1.0 / 60.0, StepOptions::new().times(&mut times))?;
    /// assert!(times.iter().any(|(stage, _)| stage == "solve"));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    pub fn new(clock: fn() -> Duration) -> Self {
        Self { clock, times: Default::default(), last: Duration::ZERO }
    }

    /// The name and the time of each stage, in order. The names are for people, and may change.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Duration)> + use<> {
        STAGE_NAMES.into_iter().zip(self.times)
    }

    /// Sets every time to zero.
    pub fn reset(&mut self) {
        self.times = Default::default();
    }

    /// Counts the time since the last call for `stage`, or for none.
    pub(super) fn lap(&mut self, stage: Option<Stage>) {
        let now = (self.clock)();
        if let Some(time) = stage.map(|stage| &mut self.times[stage as usize]) {
            *time = time.saturating_add(now.saturating_sub(self.last));
        }
        self.last = now;
    }
}

/// How much a world holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[doc(alias = "b2Counters")]
pub struct Counts {
    /// Bodies of every type.
    pub bodies: usize,
    /// Those of them that are awake.
    pub awake_bodies: usize,
    /// Shapes.
    pub shapes: usize,
    /// Joints.
    pub joints: usize,
    /// Pairs of convex parts that are near each other.
    pub pairs: usize,
    /// Those of them that touch.
    pub contacts: usize,
    /// The islands that the last step solved. A clone knows of none until it has taken a step.
    pub islands: usize,
    /// The sets of bodies among them that it solved directly: machines, and whatever bears a heavy load.
    pub direct_blocks: usize,
}

impl World {
    /// Counts what the world holds.
    pub fn counts(&self) -> Counts {
        let (graph, (islands, direct_blocks)) = (&self.core.graph, self.scratch.island_counts());
        Counts {
            bodies: graph.bodies.ids.count,
            awake_bodies: graph.bodies.awake.len(),
            shapes: self.core.shapes.records.count,
            joints: graph.joints.records.count,
            pairs: graph.contacts.pairs.len(),
            contacts: graph.contacts.pairs.iter().filter(|pair| pair.is_touching()).count(),
            islands,
            direct_blocks,
        }
    }
}
