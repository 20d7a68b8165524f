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
#[cfg(feature = "levels")]
mod levels;
mod physics;
#[cfg(feature = "picking")]
mod picking;
mod pieces;
mod plugin;
mod query;
mod report;
mod senses;
mod sync;
mod writeback;

pub use components::{
    AngularDamping, AngularInertia, AngularVelocity, CenterOfMass, CharacterController, Collider, ColliderDensity,
    ColliderDisabled, CollisionEventsEnabled, CollisionLayers, Conveyor, Cord, Cuttable, ExternalForce,
    ExternalImpulse, FloorFriction, Fragile, Friction, GravityScale, IgnoredBodies, InterpolationDisabled, Joint,
    LinearDamping, LinearVelocity, LockedRotation, LockedX, LockedY, Mass, MaterialId, MaxLinearSpeed, OneWayPlatform,
    Restitution, RigidBody, RigidBodyDisabled, RollingResistance, SeesSensors, Sensor, Sleeping, SleepingDisabled,
    TerrainAnchors, WaterRegion,
};
pub use cutting::CutCommands;
#[cfg(feature = "gizmos")]
pub use debug::{PhysicsDebugPlugin, PhysicsGizmos};
pub use events::{
    BodyRemoved, CollisionEnd, CollisionStart, CordParted, Hit, JointBroken, Split, WaterEnter, WaterExit,
};
#[cfg(feature = "levels")]
pub use levels::*;
pub use physics::Physics;
#[cfg(feature = "picking")]
pub use picking::*;
pub use plugin::{Gravity, PhysicsPlugin, PhysicsSystems};
pub use query::{CastHit, NearestPoint, PredictedHit, Prediction, SpatialFilter, SpatialQuery};
pub use senses::*;
pub use stun2d;

/// The plugin, its components and events, and the engine's types that its components hold.
pub mod prelude {
    #[cfg(feature = "levels")]
    pub use crate::levels::*;
    #[cfg(feature = "picking")]
    pub use crate::picking::*;
    pub use crate::senses::*;
    pub use crate::{
        AngularDamping, AngularInertia, AngularVelocity, BodyRemoved, CastHit, CenterOfMass, CharacterController,
        Collider, ColliderDensity, ColliderDisabled, CollisionEnd, CollisionEventsEnabled, CollisionLayers,
        CollisionStart, Conveyor, Cord, CordParted, CutCommands, Cuttable, ExternalForce, ExternalImpulse,
        FloorFriction, Fragile, Friction, Gravity, GravityScale, Hit, IgnoredBodies, InterpolationDisabled, Joint,
        JointBroken, LinearDamping, LinearVelocity, LockedRotation, LockedX, LockedY, Mass, MaterialId, MaxLinearSpeed,
        NearestPoint, OneWayPlatform, Physics, PhysicsPlugin, PhysicsSystems, Restitution, RigidBody,
        RigidBodyDisabled, RollingResistance, SeesSensors, Sensor, Sleeping, SleepingDisabled, SpatialFilter,
        SpatialQuery, Split, TerrainAnchors, WaterEnter, WaterExit, WaterRegion,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{PhysicsDebugPlugin, PhysicsGizmos};
    pub use stun2d::{
        self, Belt, Character, Combine, Floor, Geometry, Motor, Removal, Shatter, Spring, Tyre, Water, Wave,
    };
}
