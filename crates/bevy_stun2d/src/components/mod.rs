//! What a game puts on its entities.

mod body;
mod collider;
mod joint;
mod surface;
mod water;

pub use body::{
    AngularDamping, AngularInertia, AngularVelocity, CenterOfMass, CharacterController, Cuttable, ExternalForce,
    ExternalImpulse, Fragile, GravityScale, InterpolationDisabled, LinearDamping, LinearVelocity, LockedRotation, Mass,
    RigidBody, RigidBodyDisabled, Sleeping, SleepingDisabled,
};
pub use collider::Collider;
pub use joint::Joint;
pub(crate) use joint::{Anchors, Layout};
pub use surface::{
    ColliderDensity, CollisionEventsEnabled, CollisionLayers, Conveyor, Friction, OneWayPlatform, Restitution,
    RollingResistance, Sensor,
};
pub use water::WaterRegion;
