//! What a step reports. Each is sent as a message, and triggered for the observers of the entity in its first field.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use stun2d::Removal;

/// Two colliders began to touch, and one has [`CollisionEventsEnabled`](crate::CollisionEventsEnabled) or is a
/// [`Sensor`](crate::Sensor).
///
/// There is one message for the pair, with any sensor first. Observers are triggered twice, with each collider first.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_stun2d::prelude::*;
/// fn spawn_lava(mut commands: Commands) {
///     commands.spawn((Collider::rectangle(8.0, 1.0), Sensor)).observe(
///         |touch: On<CollisionStart>, mut commands: Commands| commands.entity(touch.body2).try_despawn(),
///     );
/// }
/// ```
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "CollisionEvent", alias = "ContactBegin", alias = "SensorBegin")]
pub struct CollisionStart {
    /// One collider.
    #[event_target]
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
    /// The body of `collider1`. A collider without a [`RigidBody`](crate::RigidBody) is its own.
    pub body1: Entity,
    /// The body of `collider2`.
    pub body2: Entity,
}

/// Ends a [`CollisionStart`], whatever parted the two, and is sent in the same way. The entities may be gone.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "ContactEnd", alias = "SensorEnd")]
pub struct CollisionEnd {
    /// One collider.
    #[event_target]
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
    /// The body of `collider1`.
    pub body1: Entity,
    /// The body of `collider2`.
    pub body2: Entity,
}

/// Two colliders met at over 1 m/s, and one has [`CollisionEventsEnabled`](crate::CollisionEventsEnabled). It is sent
/// as a [`CollisionStart`] is.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "ContactForceEvent")]
pub struct Hit {
    /// One collider.
    #[event_target]
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
    /// The body of `collider1`.
    pub body1: Entity,
    /// The body of `collider2`.
    pub body2: Entity,
    /// Where they met.
    pub point: Vec2,
    /// The unit normal, from `collider1` to `collider2`.
    pub normal: Vec2,
    /// The speed of approach.
    pub speed: f32,
    /// The impulse along the normal in this step.
    pub impulse: f32,
    /// The [`MaterialId`](crate::MaterialId)s of `collider1` and of `collider2`.
    pub material_ids: [u16; 2],
}

/// A body entered water. The wet pieces of a wet body do not enter it anew.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WaterEnter {
    /// The body.
    #[event_target]
    pub body: Entity,
    /// The [`WaterRegion`](crate::WaterRegion).
    pub water: Entity,
    /// The body's speed through the water.
    pub speed: f32,
}

/// A body left water. The entities may be gone.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WaterExit {
    /// The body.
    #[event_target]
    pub body: Entity,
    /// The [`WaterRegion`](crate::WaterRegion).
    pub water: Entity,
    /// The body's speed through the water.
    pub speed: f32,
}

/// Some of a [`Liquid`](crate::Liquid) fell into water, and has gone. A step sends at most one of these for each liquid
/// and region.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LiquidJoined {
    /// The liquid.
    #[event_target]
    pub liquid: Entity,
    /// The [`WaterRegion`](crate::WaterRegion), which does not rise by itself.
    pub water: Entity,
    /// The middle of what has gone.
    pub point: Vec2,
    /// How much has gone.
    pub area: f32,
}

/// A [`Joint`](crate::Joint) carried more than it could. Observers still find it on its entity; then it is gone.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointBroken {
    /// The joint.
    #[event_target]
    pub joint: Entity,
}

/// A [`Cord`](crate::Cord) was cut, or carried more than it could. Its entity and its strands stay. A cut is reported
/// after the next step.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CordParted {
    /// The cord.
    #[event_target]
    pub cord: Entity,
    /// Where it parted.
    pub point: Vec2,
}

/// A hinge of a [`Track`](crate::Track) carried more than it could. The track's entity and its links stay.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackBroken {
    /// The track.
    #[event_target]
    pub track: Entity,
}

/// An [explosion](crate::PhysicsCommands::explode) reached a body. One that is not dynamic is reported too, though it
/// does not move.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blasted {
    /// The body.
    #[event_target]
    pub body: Entity,
    /// The impulse that it took.
    pub impulse: Vec2,
    /// The angular impulse that it took, about its centre of mass.
    pub angular_impulse: f32,
}

/// A body was cut or shattered. Observers still find its entity; then it is despawned, unless it has
/// [`TerrainAnchors`](crate::TerrainAnchors) that still hold something.
///
/// Each piece is a clone of that entity, with its `Transform`, its parent and every component that is `Clone`, and with
/// its own share of the [`Collider`](crate::Collider), the mass and the force. Entity observers are not cloned. A child
/// whose colliders were divided is cloned for each piece that has some; any other child moves to its nearest piece.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Split {
    /// The body.
    #[event_target]
    pub body: Entity,
    /// The bodies that replace it, or that fell from it.
    pub pieces: Vec<Entity>,
}

/// The engine removed a body, and its entity has lost its [`RigidBody`](crate::RigidBody) or, with the last cell, its
/// [`SoftBody`](crate::SoftBody). The entity is despawned after the observers have run, unless one of them gives it
/// another.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_stun2d::prelude::*;
/// # use bevy_transform::prelude::*;
/// fn respawn(removed: On<BodyRemoved>, mut commands: Commands) {
///     commands.entity(removed.body).insert((RigidBody::Dynamic, Transform::IDENTITY, LinearVelocity::default()));
/// }
/// ```
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyRemoved {
    /// The body.
    #[event_target]
    pub body: Entity,
    /// Why: it left the [`WorldBounds`](crate::WorldBounds), was carved away, or overflowed.
    pub reason: Removal,
}
