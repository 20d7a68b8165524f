// The README's code uses the whole of Bevy, so it is tested only with the feature that brings that in.
#![cfg_attr(any(not(doctest), feature = "example"), doc = include_str!("../README.md"))]
#![forbid(unsafe_code)]
#![allow(clippy::type_complexity, reason = "a query is clearest where it is used")]

mod components;
mod cutting;
#[cfg(feature = "gizmos")]
mod debug;
mod events;
mod frame;
mod physics;
mod pieces;
mod plugin;
mod query;
mod report;
mod sync;
mod writeback;

pub use components::*;
pub use cutting::CutCommands;
#[cfg(feature = "gizmos")]
pub use debug::{PhysicsDebugPlugin, PhysicsGizmos};
pub use events::*;
pub use physics::Physics;
pub use plugin::{Gravity, PhysicsPlugin, PhysicsSystems};
pub use query::{CastHit, NearestPoint, SpatialFilter, SpatialQuery};
pub use stun2d;

/// Everything in this crate, and the engine's types that its components hold.
pub mod prelude {
    pub use crate::components::*;
    pub use crate::events::*;
    pub use crate::{CastHit, NearestPoint, SpatialFilter, SpatialQuery};
    pub use crate::{CutCommands, Gravity, Physics, PhysicsPlugin, PhysicsSystems};
    #[cfg(feature = "gizmos")]
    pub use crate::{PhysicsDebugPlugin, PhysicsGizmos};
    pub use stun2d::{self, Belt, Character, Combine, Geometry, Motor, Removal, Spring, Water, Wave};
}
