//! Plays a recording.

use super::format::{Entry, Frames};
use crate::collision::narrow_phase::{ContactEdit, HookVerdict};
use crate::collision::queries::QueryFilter;
use crate::error::{Error, Result};
use crate::id::Collider;
use crate::world::{StepOptions, World};
use std::collections::BTreeMap;

/// The most worlds that a recording may keep at one time, to roll back to.
const MAX_KEPT: usize = 4096;

/// Makes the calls that a [`Recorder`](crate::Recorder) collected, step by step. Steps that the game rolled back are
/// played too.
pub struct Replay<'a> {
    world: World,
    frames: Frames<'a>,
    /// The entries that have been played.
    entries: u64,
    /// For each number of entries that a rollback returns to: how many still will, and the world, once it is known.
    returns: BTreeMap<u64, u64>,
    kept: BTreeMap<u64, World>,
    steps: u64,
    seconds: f64,
    simulation_version: u32,
    is_cut_off: bool,
}

/// A step that a [`Replay`] has taken.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReplayedStep {
    /// Its length in seconds.
    pub dt: f32,
    /// The [hash](World::state_hash) after it, in this replay.
    pub hash: u64,
    /// The hash that it had when it was recorded.
    pub recorded_hash: u64,
}

impl<'a> Replay<'a> {
    /// Checks a recording, and opens its first world.
    ///
    /// # Errors
    /// [`Error::Recording`] if the bytes are damaged or of another format. A recording that is cut off is no error.
    pub fn new(recording: &'a [u8]) -> Result<Self> {
        let (mut frames, simulation_version) = Frames::open(recording)?;
        let Some(Entry::Load(snapshot)) = frames.next().transpose()?.flatten() else {
            return Err(Error::recording("ends before its first world; play another copy"));
        };
        let (mut rest, mut returns, mut steps, mut seconds) = (frames, BTreeMap::new(), 0, 0.0);
        for entry in &mut rest {
            match entry? {
                Some(Entry::RollBack(entries)) => *returns.entry(entries).or_default() += 1,
                Some(Entry::Step { dt, .. }) => (steps, seconds) = (steps + 1, seconds + f64::from(dt)),
                _ => {}
            }
        }
        let (world, kept, is_cut_off) = (World::load(&snapshot)?.world, BTreeMap::new(), rest.has_bytes());
        Ok(Self { world, frames, entries: 1, returns, kept, steps, seconds, simulation_version, is_cut_off })
    }

    /// The world, as far as it has been played.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// How many steps the whole recording has.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The sum of their lengths.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The [`SIMULATION_VERSION`](crate::SIMULATION_VERSION) that made the recording. Under any other, hashes differ.
    pub fn simulation_version(&self) -> u32 {
        self.simulation_version
    }

    /// Whether the bytes end in the middle of a call, as they may after a crash.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// Makes the calls up to the next step, and that step. After the last step, it makes the remaining calls and gives
    /// `None`.
    pub fn step(&mut self) -> Result<Option<ReplayedStep>> {
        self.step_with(StepOptions::new())
    }

    /// Like [`step`](Self::step), with threads or a stopwatch. The recording's own hook replaces any other.
    pub fn step_with(&mut self, options: StepOptions<'_>) -> Result<Option<ReplayedStep>> {
        while let Some(entry) = self.frames.next().transpose()? {
            self.keep_if_needed()?;
            self.entries += 1;
            match entry {
                None => {}
                Some(Entry::Load(snapshot)) => self.world = World::load(&snapshot)?.world,
                Some(Entry::RollBack(entries)) => self.roll_back(entries)?,
                // A call that was refused is refused again.
                Some(Entry::Call(call)) => drop(call.make(&mut self.world, QueryFilter::new())),
                Some(Entry::FilteredCall(call, filter)) => {
                    let predicate = |collider: Collider| !filter.rejected.contains(&collider.shape.id);
                    drop(call.make(&mut self.world, filter.without_predicate().matching(&predicate)));
                }
                Some(Entry::Step { dt, hook, hash }) => {
                    self.take_step(dt, hook, options)?;
                    return Ok(Some(ReplayedStep { dt, hash: self.world.state_hash(), recorded_hash: hash }));
                }
            }
        }
        Ok(None)
    }

    fn keep_if_needed(&mut self) -> Result {
        if self.returns.contains_key(&self.entries) {
            self.kept.insert(self.entries, self.world.clone());
        }
        let too_many = || Error::recording(format_args!("keeps over {MAX_KEPT} worlds at one time, to roll back to"));
        if self.kept.len() > MAX_KEPT { Err(too_many()) } else { Ok(()) }
    }

    fn roll_back(&mut self, entries: u64) -> Result {
        let (Some(world), Some(returns)) = (self.kept.get(&entries), self.returns.get_mut(&entries)) else {
            return Err(Error::recording("is damaged (it rolls back to its own future); play another copy"));
        };
        self.world.clone_from(world);
        *returns -= 1;
        if *returns == 0 {
            self.kept.remove(&entries);
        }
        Ok(())
    }

    fn take_step(&mut self, dt: f32, changes: Option<Vec<(u32, HookVerdict)>>, mut options: StepOptions<'_>) -> Result {
        options.take_hook();
        let Some(changes) = changes else { return self.world.step_with(dt, options) };
        let (mut changes, mut number) = (changes.into_iter().peekable(), 0);
        let mut hook = |contact: &mut ContactEdit| {
            changes.next_if(|&(due, _)| due == number).into_iter().for_each(|(_, verdict)| contact.follow(verdict));
            number += 1;
        };
        self.world.step_with(dt, options.reborrow().hook(&mut hook))
    }
}

impl std::fmt::Debug for Replay<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replay").field("world", &self.world).field("steps", &self.steps).finish_non_exhaustive()
    }
}
