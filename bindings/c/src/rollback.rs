//! Rollback, snapshots, hashes and recordings.

use std::mem::MaybeUninit;

use stun2d_facade::World as Facade;

use crate::access::{World, WorldMut, create, edit, lend, read, view};
use crate::status::Status;
use crate::values::{Flag, List, Text};

/// Makes a complete copy of a world, in which the same ids work. The copy has no threads and no recording.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_clone(world: Option<&World>, out: Option<&mut MaybeUninit<*mut World>>) -> Status {
    create(out, || view(world, "world", |world| Ok(world.clone())))
}

/// Makes `world` the same as `source`, and reuses its memory. This is how to save a frame, and how to roll back to one.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_copy(world: WorldMut, source: Option<&World>) -> Status {
    let is_same = world.is(source);
    edit(world, |world| if is_same { Ok(()) } else { view(source, "source", |source| Ok(world.clone_from(source))) })
}

/// Gives a snapshot, which opens on any platform and in any language. It has the names of a scene too.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_save(world: WorldMut, out: Option<&mut MaybeUninit<List<u8>>>) -> Status {
    lend(world, out, |world| Ok(world.save()))
}

/// Makes a world from a snapshot of `size` bytes. It has the snapshot's names, but no script.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_world_load(
    snapshot: *const u8,
    size: usize,
    out: Option<&mut MaybeUninit<*mut World>>,
) -> Status {
    // SAFETY: By the contract.
    let snapshot = unsafe { List::new(snapshot, size) };
    create(out, || Ok(Facade::load(snapshot.get("snapshot")?)?))
}

/// Rolls a world back to a snapshot of `size` bytes. A world that came from a scene goes on with its script from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_world_restore(world: WorldMut, snapshot: *const u8, size: usize) -> Status {
    // SAFETY: By the contract.
    let snapshot = unsafe { List::new(snapshot, size) };
    edit(world, |world| Ok(world.restore(snapshot.get("snapshot")?)?))
}

/// Gives a fingerprint of all the world's state. The same calls give the same one on any platform.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_state_hash(world: Option<&World>, out: Option<&mut MaybeUninit<u64>>) -> Status {
    read(world, out, |world| Ok(world.engine().state_hash()))
}

/// Says that tags may differ between peers, as pointers do. They are then left out of the hash and of later ids.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_set_local_tags(world: WorldMut, local: Flag) -> Status {
    edit(world, |world| Ok(world.engine_mut().set_local_tags(local.into())))
}

/// Gives a line for each value in which two worlds differ, or "".
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_diff(
    world: WorldMut,
    other: Option<&World>,
    out: Option<&mut MaybeUninit<Text>>,
) -> Status {
    let is_same = world.is(other);
    lend(world, out, |world| {
        if is_same { Ok(String::new()) } else { view(other, "other", |other| Ok(world.diff(other).join("\n"))) }
    })
}

/// Begins to record every call that changes the world.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_start_recording(world: WorldMut) -> Status {
    edit(world, |world| Ok(world.start_recording()?))
}

/// Gives the bytes that have been recorded since the last call. Append them to a file for `stun2d replay`.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_take_recording(world: WorldMut, out: Option<&mut MaybeUninit<List<u8>>>) -> Status {
    lend(world, out, |world| Ok(world.take_recording()?))
}

/// Ends the recording, and gives its last bytes.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_stop_recording(world: WorldMut, out: Option<&mut MaybeUninit<List<u8>>>) -> Status {
    lend(world, out, |world| Ok(world.stop_recording()?))
}
