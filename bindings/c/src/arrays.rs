//! Reads and writes many bodies in one call.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use stun2d_facade::{Reading, Writing};

use crate::access::{World, WorldMut, edit, view};
use crate::ids::BodyId;
use crate::math::{Pose, Vec2, checked_blend};
use crate::status::{Result, Status, guard};
use crate::values::{List, cleared};

/// A velocity and a spin, a force and a torque, or an impulse and an angular impulse.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Motion {
    /// At the centre of mass.
    pub linear: Vec2,
    /// About the centre of mass, counter-clockwise.
    pub angular: f32,
}

/// # Safety
/// Each pointer must be null or have `count` items, and the two must not overlap.
unsafe fn read_rows<Row: Pod + Default>(
    world: Option<&World>,
    reading: Reading,
    bodies: *const BodyId,
    count: usize,
    out: *mut Row,
) -> Result {
    // SAFETY: The caller has promised it.
    let (bodies, rows) = unsafe { (List::new(bodies, count), cleared(out, count, "out")?) };
    view(world, "world", |world| Ok(world.read(reading, cast_slice(bodies.get("bodies")?), cast_slice_mut(rows))?))
}

/// # Safety
/// Each pointer must be null or have `count` items.
unsafe fn write_rows<Row: Pod>(
    world: WorldMut,
    writing: Writing,
    bodies: *const BodyId,
    count: usize,
    rows: *const Row,
) -> Status {
    // SAFETY: The caller has promised it.
    let (bodies, rows) = unsafe { (List::new(bodies, count), List::new(rows, count)) };
    edit(world, |world| Ok(world.write(writing, cast_slice(bodies.get("bodies")?), cast_slice(rows.get("rows")?))?))
}

/// Fills `out` with the pose of each of `count` bodies, a share `blend` of the way through the last step. With 1, that
/// is the present pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_world_read_poses(
    world: Option<&World>,
    bodies: *const BodyId,
    count: usize,
    blend: f32,
    out: *mut Pose,
) -> Status {
    guard(|| {
        let reading = if checked_blend(blend)? == 1.0 { Reading::Pose } else { Reading::PoseAt(blend) };
        // SAFETY: By the contract.
        unsafe { read_rows(world, reading, bodies, count, out) }
    })
}

/// Fills `out` with the velocity and the spin of each of `count` bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_world_read_velocities(
    world: Option<&World>,
    bodies: *const BodyId,
    count: usize,
    out: *mut Motion,
) -> Status {
    // SAFETY: By the contract.
    guard(|| unsafe { read_rows(world, Reading::Velocity, bodies, count, out) })
}

/// Teleports each of `count` bodies to its row. Here and in the next three functions, a stale id or a number that is
/// not finite changes nothing, but a number that is too large for its body stops the call at its row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_world_write_poses(
    world: WorldMut,
    bodies: *const BodyId,
    count: usize,
    rows: *const Pose,
) -> Status {
    // SAFETY: By the contract.
    unsafe { write_rows(world, Writing::Pose, bodies, count, rows) }
}

/// Sets the velocity and the spin of each of `count` bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_world_write_velocities(
    world: WorldMut,
    bodies: *const BodyId,
    count: usize,
    rows: *const Motion,
) -> Status {
    // SAFETY: By the contract.
    unsafe { write_rows(world, Writing::Velocity, bodies, count, rows) }
}

/// Applies a force and a torque to each of `count` bodies during the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_world_apply_forces(
    world: WorldMut,
    bodies: *const BodyId,
    count: usize,
    rows: *const Motion,
) -> Status {
    // SAFETY: By the contract.
    unsafe { write_rows(world, Writing::Force, bodies, count, rows) }
}

/// Applies an impulse and an angular impulse to each of `count` bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_world_apply_impulses(
    world: WorldMut,
    bodies: *const BodyId,
    count: usize,
    rows: *const Motion,
) -> Status {
    // SAFETY: By the contract.
    unsafe { write_rows(world, Writing::Impulse, bodies, count, rows) }
}
