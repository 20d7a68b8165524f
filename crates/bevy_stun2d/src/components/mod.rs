//! What a game puts on its entities.

mod body;
mod collider;
mod cord;
mod joint;
mod surface;
mod water;

pub use body::{
    AngularDamping, AngularInertia, AngularVelocity, CenterOfMass, CharacterController, Cuttable, ExternalForce,
    ExternalImpulse, FloorFriction, Fragile, GravityScale, IgnoredBodies, InterpolationDisabled, LinearDamping,
    LinearVelocity, LockedRotation, LockedX, LockedY, Mass, MaxLinearSpeed, RigidBody, RigidBodyDisabled, Sleeping,
    SleepingDisabled, TerrainAnchors,
};
pub use collider::Collider;
pub use cord::Cord;
pub use joint::Joint;
pub(crate) use joint::{Anchors, Layout};
pub use surface::{
    ColliderDensity, ColliderDisabled, CollisionEventsEnabled, CollisionLayers, Conveyor, Friction, MaterialId,
    OneWayPlatform, Restitution, RollingResistance, SeesSensors, Sensor,
};
pub use water::WaterRegion;
