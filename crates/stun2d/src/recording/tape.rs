//! What a world writes while it is recorded.

use super::calls::Call;
use super::format::{self, Entry};
use crate::collision::narrow_phase::ContactEdit;
use crate::collision::queries::{QueryFilter, StoredFilter};
use crate::error::Result;
use crate::id::Collider;
use crate::world::{StepOptions, World};
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

struct Tape {
    /// What the game has not taken yet.
    bytes: Vec<u8>,
    entries: u64,
    /// Whether a call is under way. The calls that it makes are not the game's.
    is_open: bool,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Collects every call that changes a world, with the hash after each step. [`Replay`](crate::Replay) and the command
/// `stun2d replay` play them again. The recording ends when this is dropped.
///
/// ```
/// use stun2d::{Body, Replay, Shape, World};
///
/// let (mut world, mut file) = (World::default(), Vec::new());
/// let recorder = world.record();
/// world.add_body(Body::dynamic().shape(Shape::circle(0.5)))?;
/// for _ in 0..60 {
///     world.step(1.0 / 60.0)?;
///     recorder.write_to(&mut file)?;
/// }
///
/// let mut replay = Replay::new(&file)?;
/// while let Some(step) = replay.step()? {
///     assert_eq!(step.hash, step.recorded_hash);
/// }
/// assert_eq!(replay.world().state_hash(), world.state_hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "the recording ends when its recorder is dropped"]
pub struct Recorder(Arc<Mutex<Tape>>);

impl Recorder {
    /// Appends what has been recorded since the last call. Call it in every frame, and a crash loses only one. After an
    /// error, the rest is kept for the next call.
    pub fn write_to(&self, file: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let bytes = &mut lock(&self.0).bytes;
        while !bytes.is_empty() {
            match file.write(bytes) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(written) => drop(bytes.drain(..written)),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

impl std::fmt::Debug for Recorder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recorder").field("entries", &lock(&self.0).entries).finish_non_exhaustive()
    }
}

/// What a world has to do with a recording. It is no part of the world's state.
#[derive(Default)]
pub(crate) struct Link(Option<(Weak<Mutex<Tape>>, Role)>);

#[derive(Clone, Copy)]
enum Role {
    Recorded,
    /// An unchanged copy of the recorded world, as that was after this many entries. A rollback to it is one number.
    Copy(u64),
}

impl Link {
    /// The link for a clone.
    pub fn for_copy(&self) -> Self {
        Self(self.0.as_ref().and_then(|(tape, role)| match role {
            Role::Recorded => Some((tape.clone(), Role::Copy(lock(&*tape.upgrade()?).entries))),
            Role::Copy(_) => Some((tape.clone(), *role)),
        }))
    }

    /// Notes that a call is about to change the world, and gives its entry to fill in, if it is to have one.
    #[inline]
    pub fn open(&mut self) -> Option<OpenEntry> {
        self.0.as_ref()?;
        self.open_tape()
    }

    #[cold]
    fn open_tape(&mut self) -> Option<OpenEntry> {
        self.0.take_if(|(tape, role)| matches!(role, Role::Copy(_)) || tape.strong_count() == 0);
        let tape = self.0.as_ref()?.0.upgrade()?;
        let was_open = std::mem::replace(&mut lock(&tape).is_open, true);
        (!was_open).then(|| OpenEntry { tape, entry: Mutex::default() })
    }

    /// Notes that the world is about to become a copy of `source`.
    pub fn follow(&mut self, source: &World) {
        let Some(open) = self.open() else {
            self.0 = self.0.take().or_else(|| source.link.for_copy().0);
            return;
        };
        open.set(match &source.link.0 {
            Some((tape, Role::Copy(entries))) if tape.as_ptr() == Arc::as_ptr(&open.tape) => Entry::RollBack(*entries),
            _ => Entry::Load(source.save(&[]).into()),
        });
    }
}

/// The entry of the call that is under way. It is written when it is dropped.
pub(crate) struct OpenEntry {
    tape: Arc<Mutex<Tape>>,
    /// A query filter's predicate adds to it, and must be `Sync`.
    entry: Mutex<Option<Box<Entry>>>,
}

impl OpenEntry {
    fn set(&self, entry: Entry) {
        *lock(&self.entry) = Some(Box::new(entry));
    }

    pub fn call(self, call: Call) -> Self {
        self.set(Entry::Call(call));
        self
    }

    /// Adds the call's query filter.
    pub fn filter(self, filter: &QueryFilter<'_>) -> Self {
        let entry = lock(&self.entry).take();
        if let Some(Entry::Call(call)) = entry.map(|entry| *entry) {
            self.set(Entry::FilteredCall(call, StoredFilter::of(filter)));
        }
        self
    }

    /// Asks the predicate of the call's query filter, and notes its answer.
    pub fn ask(&self, filter: &QueryFilter<'_>, collider: Collider) -> bool {
        let passes = filter.predicate_passes(collider);
        if let (false, Some(Entry::FilteredCall(_, stored))) = (passes, lock(&self.entry).as_deref_mut()) {
            stored.rejected.insert(collider.shape.id);
        }
        passes
    }
}

impl Drop for OpenEntry {
    fn drop(&mut self) {
        let tape = &mut *lock(&self.tape);
        tape.is_open = false;
        if let Some(entry) = lock(&self.entry).take() {
            format::append(&entry, &mut tape.bytes);
            tape.entries += 1;
        }
    }
}

impl World {
    /// Starts to record this world as it is now, and every call that changes it. That ends any earlier recording.
    ///
    /// A clone is not recorded. To roll back, use [`clone_from`](Clone::clone_from), which is.
    #[doc(alias = "demo", alias = "capture")]
    pub fn record(&mut self) -> Recorder {
        let mut bytes = format::header();
        format::append(&Entry::Load(self.save(&[]).into()), &mut bytes);
        let tape = Arc::new(Mutex::new(Tape { bytes, entries: 1, is_open: false }));
        self.link = Link(Some((Arc::downgrade(&tape), Role::Recorded)));
        Recorder(tape)
    }

    /// Takes a step, and records it with the changes that its hook makes.
    #[cold]
    pub(crate) fn step_recorded(&mut self, dt: f32, mut options: StepOptions<'_>, open: OpenEntry) -> Result {
        let (mut changes, mut number) = (Vec::new(), 0);
        let hook = options.take_hook();
        let has_hook = hook.is_some();
        match hook {
            None => self.step_with(dt, options),
            Some(hook) => {
                let mut watched = |contact: &mut ContactEdit| {
                    let before = contact.verdict();
                    hook(contact);
                    changes.extend((contact.verdict() != before).then_some((number, contact.verdict())));
                    number += 1;
                };
                self.step_with(dt, options.reborrow().hook(&mut watched))
            }
        }?;
        open.set(Entry::Step { dt, hook: has_hook.then_some(changes), hash: self.state_hash() });
        Ok(())
    }
}
