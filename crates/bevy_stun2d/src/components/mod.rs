//! What a game puts on its entities.

mod body;
mod collider;
mod cord;
mod definitions;
mod field;
mod joint;
mod joint_layout;
mod liquid;
mod locks;
mod soft_body;
mod surface;
mod track;
mod water;

pub use body::*;
pub use collider::Collider;
pub use cord::Cord;
pub use definitions::InsertDefinition;
pub use field::ForceField;
pub use joint::Joint;
pub(crate) use joint_layout::{Anchors, Fit, Layout, SavedFit};
pub use liquid::Liquid;
pub use locks::*;
pub use soft_body::SoftBody;
pub use surface::*;
pub use track::Track;
pub use water::WaterRegion;

use crate::rollback::{self, Owner};
use bevy_app::App;
use bevy_ecs::component::Component;
use bevy_reflect::GetTypeRegistration;

pub(crate) fn plugin(app: &mut App) {
    macro_rules! register {
        ($($component:ident)*) => { $(register::<$component>(app);)* };
    }
    register! {
        RigidBody LinearDamping AngularDamping GravityScale ConstantLinearAcceleration Mass CenterOfMass AngularInertia
        LockedAxes LockedRotation LockedX LockedY MaxLinearSpeed FloorFriction BuoyancyHull IgnoredBodies Sleeping
        SleepingDisabled SleepThreshold RigidBodyDisabled InterpolationDisabled TransformExtrapolation Cuttable
        TerrainAnchors Fragile CharacterController ExternalForce ExternalImpulse
        Collider Friction Restitution ColliderDensity RollingResistance CollisionLayers Sensor SeesSensors
        ColliderDisabled MaterialId CollisionEventsEnabled CollisionHooksEnabled OneWayPlatform Conveyor
        Cord Track WaterRegion ForceField Liquid SoftBody
    }
    register_with::<Joint>(app, |a, b| a == b && a.fit.0 == b.fit.0);
    register_with::<LinearVelocity>(app, |a, b| rollback::same_bits(a.to_array(), b.to_array()));
    register_with::<AngularVelocity>(app, |a, b| rollback::same_bits([a.0], [b.0]));
}

/// Makes a component known to reflection and to snapshots.
pub(crate) fn register<C: Component + Clone + PartialEq + GetTypeRegistration>(app: &mut App) {
    register_with::<C>(app, C::eq);
}

fn register_with<C: Component + Clone + GetTypeRegistration>(app: &mut App, is_same: fn(&C, &C) -> bool) {
    app.register_type::<C>();
    rollback::add_column(app, Owner::Plugin, is_same);
}
