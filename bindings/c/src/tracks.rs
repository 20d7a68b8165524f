//! Tracks: closed loops of hinged links around wheels.

use std::mem::MaybeUninit;

use stun2d::{BodyRef, Track};

use crate::access::{World, WorldMut, change, edit, lend, read};
use crate::convert::{plain, take_from};
use crate::ids::{BodyId, TrackId};
use crate::shape_def::Filter;
use crate::status::Status;
use crate::values::{Flag, List, Optional};

/// The description of a loop of hinged links around wheels, which drive it by friction. Start from `stun2d_track`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TrackDef {
    /// The bodies around whose solid circles it is wrapped, in any order.
    pub wheels: List<BodyId>,
    /// How many links it has.
    pub links: u32,
    /// The thickness of a link, which is a capsule.
    pub thickness: f32,
    /// Extra length, as a share of the taut loop's.
    pub slack: f32,
    /// The links' mass for each unit of area.
    pub density: f32,
    /// The links' coefficient of friction.
    pub friction: f32,
    /// What the links collide with. They must collide with the wheels.
    pub filter: Filter,
    /// The force that breaks a hinge.
    pub break_force: Optional<f32>,
    /// A number of the game's own, which every link, its shape and its hinge carry.
    pub tag: u64,
}

definition! { TrackDef = Track, Track::new([], 0, 0.0), {
    wheels, links, thickness, slack, density, friction, filter, break_force, tag,
}}

/// A taut loop of `links` links around `count` wheels. The result points to `wheels`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_track(wheels: *const BodyId, count: usize, links: u32, thickness: f32) -> TrackDef {
    // SAFETY: By the contract, the wheels stay for as long as the definition is used.
    TrackDef { wheels: unsafe { List::new(wheels, count) }, ..plain(Track::new([], links, thickness)) }
}

/// Wraps a track around its wheels. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_add_track(
    world: WorldMut,
    track: Option<&TrackDef>,
    out: Option<&mut MaybeUninit<TrackId>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().add_track(take_from(track, "track")?)?))
}

/// Removes a track with the links and hinges that it still has, and leaves its wheels.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_remove_track(world: WorldMut, track: TrackId) -> Status {
    edit(world, |world| Ok(world.engine_mut().remove_track(track.into())?))
}

/// Lists the links that a track still has, clockwise.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_track_links(
    world: WorldMut,
    track: TrackId,
    out: Option<&mut MaybeUninit<List<BodyId>>>,
) -> Status {
    lend(world, out, |world| Ok(Vec::from_iter(world.engine().track(track.into())?.links().map(BodyRef::id))))
}

/// Says whether a track still has every link and every hinge.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_track_is_closed(
    world: Option<&World>,
    track: TrackId,
    out: Option<&mut MaybeUninit<Flag>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().track(track.into())?.is_closed()))
}
