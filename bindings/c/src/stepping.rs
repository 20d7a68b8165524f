//! Steps, contact hooks, threads and the fixed-step clock.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use crate::access::{World, WorldMut, edit, lend, read};
use crate::convert::required;
use crate::ids::Collider;
use crate::math::Vec2;
use crate::status::Status;
use crate::values::Flag;

/// A world's time.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Clock {
    /// The seconds simulated so far.
    pub time: f64,
    /// The steps taken so far.
    pub step_count: u64,
    /// The seconds in a step.
    pub dt: f32,
    /// How far the frame is through the last step, from 0 to 1, after `stun2d_world_take_steps`. Draw with it.
    pub blend: f32,
    /// Whether steps do nothing.
    pub is_paused: Flag,
}

ready!(Clock);

/// A contact that is about to be solved. A hook may change the last four fields, for this step.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Contact {
    /// One shape.
    pub a: Collider,
    /// The other.
    pub b: Collider,
    /// Where they touch.
    pub point: Vec2,
    /// The unit normal, from `a` to `b`.
    pub normal: Vec2,
    /// The velocity of `b` minus that of `a`, at the point.
    pub relative_velocity: Vec2,
    /// The gap, which is negative for a penetration.
    pub separation: f32,
    /// The pair's coefficient of friction.
    pub friction: f32,
    /// The pair's restitution.
    pub restitution: f32,
    /// The sum of the two shapes' belt speeds.
    pub surface_speed: f32,
    /// Set it to let the shapes pass through each other.
    pub is_vetoed: Flag,
}

/// Is called on the stepping thread for each awake, touching contact of a shape that has `hooks` on. Any call that it
/// makes on that world fails with `STUN2D_ERROR_BUSY`.
pub type Hook = Option<extern "C-unwind" fn(contact: &mut Contact, context: *mut c_void)>;

/// Shows one of the facade's contacts to `hook`, and takes back what that may change.
fn relay(contact: &mut stun2d_facade::Contact, hook: impl FnOnce(&mut Contact)) {
    let mut shown = Contact {
        a: contact.a.into(),
        b: contact.b.into(),
        point: contact.point.into(),
        normal: contact.normal.into(),
        relative_velocity: contact.relative_velocity.into(),
        separation: contact.separation,
        friction: contact.friction,
        restitution: contact.restitution,
        surface_speed: contact.surface_speed,
        is_vetoed: false.into(),
    };
    hook(&mut shown);
    contact.friction = shown.friction;
    contact.restitution = shown.restitution;
    contact.surface_speed = shown.surface_speed;
    contact.is_vetoed = bool::from(shown.is_vetoed).into();
}

/// Takes one step, of 1/60 s unless the scene or `stun2d_world_set_dt` says otherwise. A world that came from a scene
/// first runs the actions that are due.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_step(world: WorldMut) -> Status {
    edit(world, |world| Ok(world.step(None, None)?))
}

/// Takes one step, and calls `hook` with `context`, which may be null. If the hook gives a value that is out of range,
/// the step is taken without that value, and the call then returns an error.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_step_with_hook(world: WorldMut, hook: Hook, context: *mut c_void) -> Status {
    edit(world, |world| {
        let hook = required(hook, "hook")?;
        Ok(world.step(None, Some(&mut |contact| relay(contact, |shown| hook(shown, context))))?)
    })
}

/// Sets the seconds in a step.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_set_dt(world: WorldMut, dt: f32) -> Status {
    edit(world, |world| Ok(world.set_dt(dt)?))
}

/// Gives the number of steps that are due after `frame_time` more seconds, and counts them as taken. Call
/// `stun2d_world_step` that many times, and the game plays the same at any frame rate.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_take_steps(
    world: WorldMut,
    frame_time: f32,
    out: Option<&mut MaybeUninit<u32>>,
) -> Status {
    lend(world, out, |world| Ok(world.take_steps(frame_time)?))
}

/// Gives the world's time.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_clock(world: Option<&World>, out: Option<&mut MaybeUninit<Clock>>) -> Status {
    read(world, out, |world| {
        let (engine, dt, blend) = (world.engine(), world.dt(), world.blend());
        let is_paused = engine.is_paused().into();
        Ok(Clock { time: engine.time(), step_count: engine.step_count(), dt, blend, is_paused })
    })
}

/// Makes steps do nothing, or lets them go on. A paused world can still be edited and queried.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_set_paused(world: WorldMut, paused: Flag) -> Status {
    edit(world, |world| Ok(world.engine_mut().set_paused(paused.into())))
}

/// Lets a step use up to so many threads, with the calling one; 1 by default. Results do not depend on the number.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_set_threads(world: WorldMut, count: usize) -> Status {
    edit(world, |world| Ok(world.set_threads(count)?))
}
