// The README's code uses the whole of Bevy, so it is tested only with the feature that brings that in.
#![cfg_attr(any(not(doctest), feature = "example"), doc = include_str!("../README.md"))]
#![forbid(unsafe_code)]
#![allow(clippy::type_complexity, reason = "a query is clearest where it is used")]

mod commands;
mod components;
mod cutting;
#[cfg(feature = "gizmos")]
mod debug;
mod drawing;
mod environment;
mod events;
mod frame;
mod hooks;
#[cfg(feature = "levels")]
mod levels;
pub mod manual;
mod origin;
mod passes;
mod physics;
#[cfg(feature = "picking")]
mod picking;
mod pieces;
mod plugin;
mod query;
mod report;
mod rollback;
mod senses;
mod soft;
mod sync;
mod writeback;

pub use commands::PhysicsCommands;
pub use components::*;
pub use cutting::CutCommands;
#[cfg(feature = "gizmos")]
pub use debug::{PhysicsDebugPlugin, PhysicsGizmos};
pub use drawing::SoftMesh;
pub use environment::{Atmosphere, Gravity, PhysicsSettings, WorldBounds};
pub use events::*;
pub use hooks::{CollisionHooks, HookContact};
#[cfg(feature = "levels")]
pub use levels::*;
pub use physics::Physics;
#[cfg(feature = "picking")]
pub use picking::*;
pub use plugin::{PhysicsPlugin, PhysicsSystems};
pub use query::{CastHit, NearestPoint, PredictedHit, Prediction, SpatialFilter, SpatialQuery};
#[cfg(feature = "ggrs")]
pub use rollback::GgrsPhysicsPlugin;
pub use rollback::PhysicsSnapshot;
pub use senses::*;
pub use stun2d;

/// The plugin, its components and events, and the engine's types that its components hold.
pub mod prelude {
    #[cfg(feature = "ggrs")]
    pub use crate::GgrsPhysicsPlugin;
    pub use crate::components::*;
    pub use crate::events::*;
    #[cfg(feature = "levels")]
    pub use crate::levels::*;
    #[cfg(feature = "picking")]
    pub use crate::picking::*;
    pub use crate::senses::*;
    pub use crate::{
        Atmosphere, CastHit, CollisionHooks, CutCommands, Gravity, HookContact, NearestPoint, Physics, PhysicsCommands,
        PhysicsPlugin, PhysicsSettings, PhysicsSnapshot, PhysicsSystems, SoftMesh, SpatialFilter, SpatialQuery,
        WorldBounds,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{PhysicsDebugPlugin, PhysicsGizmos};
    pub use stun2d::{
        self, Air, Belt, Character, Combine, Emitter, Explosion, Falloff, Field, Floor, Geometry, Motor, Removal,
        Shatter, Spring, Tyre, Water, Wave,
    };
}
