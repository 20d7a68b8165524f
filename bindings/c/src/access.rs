//! The ways in which an exported function reaches its world and hands over its result.

use std::collections::HashMap;
use std::mem::MaybeUninit;
use std::panic::Location;
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

use stun2d_facade::{Drawing, World as Facade};

use crate::convert::{ToC, plain, required};
use crate::status::{Failure, Result, Status, guard};
use crate::values::Loans;

/// Where C wants a result. cbindgen cannot see through this alias, so exported functions spell it out.
type Out<'a, C> = Option<&'a mut MaybeUninit<C>>;

/// A world, with all that is in it. Free it with `stun2d_world_free`.
pub struct World(RwLock<State>);

struct State {
    facade: Facade,
    /// The last result of each exported function, found by the place from which that function called this module.
    lent: HashMap<&'static Location<'static>, Loans>,
    /// Is kept for its memory.
    drawing: Drawing,
}

/// C may move a world to another thread, and read it from several.
const _: () = {
    const fn can_be_shared<T: Send + Sync>() {}
    can_be_shared::<Facade>();
};

/// C's `Stun2dWorld *`. It is not a `&mut`, since a hook or another thread may use the same pointer.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct WorldMut<'a>(Option<&'a World>);

/// No call waits for the lock, since the call that holds it may be further up the same stack.
fn refusal<T>(error: TryLockError<T>) -> Failure {
    match error {
        TryLockError::WouldBlock => Failure::new(
            Status::Stun2dErrorBusy,
            "the world is in another call; do not use it from its own hook or predicate, or from two threads at once",
        ),
        TryLockError::Poisoned(_) => {
            Failure::new(Status::Stun2dErrorInternal, "the world was left broken by a fault in the engine; free it")
        }
    }
}

fn shared<'a>(world: Option<&'a World>, name: &str) -> Result<RwLockReadGuard<'a, State>> {
    required(world, name)?.0.try_read().map_err(refusal)
}

fn exclusive(world: WorldMut<'_>) -> Result<RwLockWriteGuard<'_, State>> {
    required(world.0, "world")?.0.try_write().map_err(refusal)
}

impl WorldMut<'_> {
    pub(crate) fn is(self, other: Option<&World>) -> bool {
        self.0.zip(other).is_some_and(|(world, other)| std::ptr::eq(world, other))
    }
}

/// Looks at a world, within a function that has a guard already.
pub(crate) fn view<T>(world: Option<&World>, name: &str, work: impl FnOnce(&Facade) -> Result<T>) -> Result<T> {
    work(&shared(world, name)?.facade)
}

/// Gives a result that needs no world.
pub(crate) fn give<C>(out: Out<'_, C>, work: impl FnOnce() -> Result<C>) -> Status {
    guard(|| {
        required(out, "out")?.write(work()?);
        Ok(())
    })
}

/// Gives C a new world.
pub(crate) fn create(out: Out<'_, *mut World>, work: impl FnOnce() -> Result<Facade>) -> Status {
    give(out, || {
        let state = State { facade: work()?, lent: HashMap::new(), drawing: Drawing::default() };
        Ok(Box::into_raw(Box::new(World(RwLock::new(state)))))
    })
}

/// Frees a world, unless it is in a call.
///
/// # Safety
/// Unless it is null, `world` must come from [`create`], and must not have been freed.
pub(crate) unsafe fn destroy(world: *mut World) -> Status {
    guard(|| {
        // SAFETY: The caller has promised that it is null or alive.
        let alive = required(unsafe { world.as_ref() }, "world")?;
        if let Err(busy @ TryLockError::WouldBlock) = alive.0.try_write() {
            return Err(refusal(busy));
        }
        // SAFETY: It came from `Box::into_raw`, and no call is using it.
        drop(unsafe { Box::from_raw(world) });
        Ok(())
    })
}

/// Gives a result that has no list and no text. Several threads may do so at once.
pub(crate) fn read<C, E: ToC<C>>(
    world: Option<&World>,
    out: Out<'_, C>,
    work: impl FnOnce(&Facade) -> Result<E>,
) -> Status {
    give(out, || view(world, "world", work).map(plain))
}

/// Changes a world.
pub(crate) fn edit(world: WorldMut<'_>, work: impl FnOnce(&mut Facade) -> Result) -> Status {
    guard(|| work(&mut exclusive(world)?.facade))
}

/// Gives a result whose lists and text the world owns, until the same exported function gives another.
#[track_caller]
pub(crate) fn lend<C, E: ToC<C>>(
    world: WorldMut<'_>,
    out: Out<'_, C>,
    work: impl FnOnce(&mut Facade) -> Result<E>,
) -> Status {
    lend_drawn(world, out, |facade, _, loans| Ok(work(facade)?.to_c(loans)))
}

/// Like [`lend`], for work that uses the world's drawing and converts its own result.
#[track_caller]
pub(crate) fn lend_drawn<C>(
    world: WorldMut<'_>,
    out: Out<'_, C>,
    work: impl FnOnce(&mut Facade, &mut Drawing, &mut Loans) -> Result<C>,
) -> Status {
    let function = Location::caller();
    give(out, || {
        let State { facade, lent, drawing } = &mut *exclusive(world)?;
        let mut loans = Loans::default();
        let result = work(facade, drawing, &mut loans)?;
        // The last result is dropped only now, since it may have been an argument.
        lent.insert(function, loans);
        Ok(result)
    })
}

/// Like [`lend`], for a change whose result C need not take.
#[track_caller]
pub(crate) fn change<C, E: ToC<C>>(
    world: WorldMut<'_>,
    out: Out<'_, C>,
    work: impl FnOnce(&mut Facade) -> Result<E>,
) -> Status {
    match out {
        Some(out) => lend(world, Some(out), work),
        None => edit(world, |facade| work(facade).map(drop)),
    }
}
