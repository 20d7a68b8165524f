//! Makes and frees worlds, changes their settings, and lists what is in them.

use std::mem::MaybeUninit;

use stun2d::{BodyRef, CordRef, InstanceRef, JointRef, TrackRef};

use crate::access::{World, WorldMut, create, destroy, edit, lend, read};
use crate::convert::{plain, take, take_from};
use crate::ids::{BodyId, CordId, FieldId, InstanceId, JointId, TrackId, WaterId};
use crate::math::{Aabb, Vec2};
use crate::status::Status;
use crate::values::{Flag, List, Optional};

/// How a world works. Start from `stun2d_settings`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Settings {
    /// The acceleration of free fall; 9.81 m/s² toward -y by default.
    pub gravity: Optional<Vec2>,
    /// How many of the game's units make a metre. It scales every tolerance, and every default that has a length.
    pub units_per_meter: f32,
    /// The solver's sub-steps in each step, from 1 to 256. More make everything stiffer.
    pub substeps: u32,
    /// Whether bodies at rest fall asleep.
    pub sleep: Flag,
    /// The least speed of approach that is reported as a hit; 1 m/s by default.
    pub hit_speed: Optional<f32>,
    /// The fastest that a dynamic body may go; 400 m/s by default.
    pub max_speed: Optional<f32>,
}

definition! { Settings = stun2d::Settings, stun2d::Settings::new(), {
    gravity, units_per_meter, substeps, sleep, hit_speed, max_speed,
}}

/// How much a world holds.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Counts {
    /// Bodies of every type.
    pub bodies: usize,
    /// The bodies that are awake.
    pub awake_bodies: usize,
    /// Shapes.
    pub shapes: usize,
    /// Joints.
    pub joints: usize,
    /// Pairs of convex parts that touch.
    pub contacts: usize,
}

record!(Counts = stun2d::Counts { bodies, awake_bodies, shapes, joints, contacts });

/// The things in a world or in an instance, in an order that is the same on every machine.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Contents {
    /// The bodies, with the links of cords and tracks.
    pub bodies: List<BodyId>,
    /// The joints, with the hinges of cords and tracks.
    pub joints: List<JointId>,
    /// The cords.
    pub cords: List<CordId>,
    /// The tracks.
    pub tracks: List<TrackId>,
    /// The regions of water.
    pub waters: List<WaterId>,
    /// The force fields.
    pub fields: List<FieldId>,
}

/// [`Contents`], with the engine's ids.
pub(crate) struct Inventory {
    pub bodies: Vec<stun2d::BodyId>,
    pub joints: Vec<stun2d::JointId>,
    pub cords: Vec<stun2d::CordId>,
    pub tracks: Vec<stun2d::TrackId>,
    pub waters: Vec<stun2d::WaterId>,
    pub fields: Vec<stun2d::FieldId>,
}

record!(Contents = Inventory { bodies, joints, cords, tracks, waters, fields });

/// The default settings.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_settings() -> Settings {
    plain(stun2d::Settings::new())
}

/// Makes an empty world. `settings` may be null, for the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_new(settings: Option<&Settings>, out: Option<&mut MaybeUninit<*mut World>>) -> Status {
    create(out, || Ok(stun2d::World::with_settings(take(settings.unwrap_or(&stun2d_settings()), "settings")?)?.into()))
}

/// Frees a world, with all that is in it and every result that it owns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_world_free(world: *mut World) -> Status {
    // SAFETY: By the contract, it is null or a world that has not been freed.
    unsafe { destroy(world) }
}

/// Gives the settings, to change and hand to `stun2d_world_set_settings`.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_settings(world: Option<&World>, out: Option<&mut MaybeUninit<Settings>>) -> Status {
    read(world, out, |world| Ok(world.engine().settings()))
}

/// Changes the settings, except for the units.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_set_settings(world: WorldMut, settings: Option<&Settings>) -> Status {
    edit(world, |world| Ok(world.engine_mut().set_settings(take_from(settings, "settings")?)?))
}

/// Changes gravity, and wakes every body.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_set_gravity(world: WorldMut, gravity: Vec2) -> Status {
    edit(world, |world| Ok(world.engine_mut().set_gravity(gravity)?))
}

/// Sets the level's bounds. A moving body that ends a step wholly outside them is removed, with an event. `bounds` may
/// be null, for none.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_set_bounds(world: WorldMut, bounds: Option<&Aabb>) -> Status {
    edit(world, |world| Ok(world.engine_mut().set_bounds(bounds.map(|&bounds| stun2d::Aabb::from(bounds)))?))
}

/// Moves the origin to `by`, so that the action stays where `float` is precise. Every position becomes that much less.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_shift_origin(world: WorldMut, by: Vec2) -> Status {
    edit(world, |world| Ok(world.engine_mut().shift_origin(by)?))
}

/// Counts what the world holds.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_counts(world: Option<&World>, out: Option<&mut MaybeUninit<Counts>>) -> Status {
    read(world, out, |world| Ok(world.engine().counts()))
}

/// Lists what the world holds.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_contents(world: WorldMut, out: Option<&mut MaybeUninit<Contents>>) -> Status {
    lend(world, out, |world| {
        let world = world.engine();
        Ok(Inventory {
            bodies: world.bodies().map(BodyRef::id).collect(),
            joints: world.joints().map(JointRef::id).collect(),
            cords: world.cords().map(CordRef::id).collect(),
            tracks: world.tracks().map(TrackRef::id).collect(),
            waters: world.waters().map(|(id, _)| id).collect(),
            fields: world.fields().map(|(id, _)| id).collect(),
        })
    })
}

/// Lists the bodies that the last step or a rollback moved, so that a game need update only their sprites.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_moved_bodies(world: WorldMut, out: Option<&mut MaybeUninit<List<BodyId>>>) -> Status {
    lend(world, out, |world| Ok(Vec::from_iter(world.engine().moved_bodies().map(BodyRef::id))))
}

/// Lists the spawned copies of prefabs.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_instances(world: WorldMut, out: Option<&mut MaybeUninit<List<InstanceId>>>) -> Status {
    lend(world, out, |world| Ok(Vec::from_iter(world.engine().instances().map(InstanceRef::id))))
}
