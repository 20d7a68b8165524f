//! The components of a body.

use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

/// Makes an entity a body. Its shapes are the [`Collider`](crate::Collider)s on it and on its descendants.
///
/// Changing its `Transform` teleports it, unless it is [`Animated`](Self::Animated). The plugin writes only x, y and
/// the turn about z.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[require(Transform, LinearVelocity, AngularVelocity)]
#[non_exhaustive]
pub enum RigidBody {
    /// Forces, contacts and joints move it.
    #[default]
    Dynamic,
    /// It moves at its velocity, pushes dynamic bodies and feels nothing.
    #[doc(alias = "KinematicVelocityBased")]
    Kinematic,
    /// Like `Kinematic`, but each step takes it to its `Transform`, and its velocity follows from that.
    #[doc(alias = "KinematicPositionBased")]
    Animated,
    /// It is part of the level.
    #[doc(alias = "Fixed")]
    Static,
}

impl RigidBody {
    pub(crate) fn body_type(self) -> stun2d::BodyType {
        match self {
            Self::Dynamic => stun2d::BodyType::Dynamic,
            Self::Kinematic | Self::Animated => stun2d::BodyType::Kinematic,
            Self::Static => stun2d::BodyType::Static,
        }
    }
}

/// The velocity of a body's centre of mass, to read or to set.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[doc(alias = "Velocity", alias = "linvel")]
pub struct LinearVelocity(pub Vec2);

/// A body's spin in radians a second, counter-clockwise, to read or to set.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[doc(alias = "angvel")]
pub struct AngularVelocity(pub f32);

/// Makes a body's speed decay as e^(−this × seconds).
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[doc(alias = "Damping")]
pub struct LinearDamping(pub f32);

/// Makes a body's spin decay as e^(−this × seconds).
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct AngularDamping(pub f32);

/// The share of gravity that a body feels; 1 without this.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct GravityScale(pub f32);

impl Default for GravityScale {
    fn default() -> Self {
        Self(1.0)
    }
}

/// An acceleration in the world's frame that a body feels besides gravity.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct ConstantLinearAcceleration(pub Vec2);

/// A mass in place of what density gives. Without an [`AngularInertia`], the inertia is scaled to match.
///
/// On a child collider it is that collider's mass, and adds to the body's. On a body it stands for all the colliders
/// that have no `Mass` of their own. A sensor or a disabled collider has no mass.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
pub struct Mass(pub f32);

/// A body's centre of mass in its own frame, in place of what density gives. `Transform::scale` does not move it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct CenterOfMass(pub Vec2);

/// A body's moment of inertia about its centre of mass, in place of what density gives.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
pub struct AngularInertia(pub f32);

/// The fastest that a dynamic body may go. The world's own limit applies too.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
#[doc(alias = "max_speed")]
pub struct MaxLinearSpeed(pub f32);

/// Gives a body friction with the floor under it, and tyres, in a game that is seen from above.
///
/// Tyres are in the body's frame, and `Transform::scale` does not move them. Each piece of a cut keeps the tyres that
/// are nearest to it.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_stun2d::prelude::*;
/// fn spawn_car(mut commands: Commands) {
///     let floor = Floor::new(0.0).tyre(Tyre::new([1.25, 0.0], 9.0)).tyre(Tyre::new([-1.25, 0.0], 9.0));
///     commands.spawn((RigidBody::Dynamic, Collider::rectangle(4.0, 1.8), Mass(1000.0), FloorFriction(floor)));
/// }
///
/// fn drive_left(mut car: Single<&mut FloorFriction>) {
///     car.tyres[0].angle = 0.2;
///     car.tyres[1].motor = Some(Motor::new(5.0, 3000.0));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[doc(alias = "Floor", alias = "top_down", alias = "car")]
pub struct FloorFriction(pub stun2d::Floor);

/// The outline that displaces water and air, in place of a body's solid colliders. It makes a hollow boat float. It is
/// in the body's frame, and `Transform::scale` does not move it.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
#[doc(alias = "hull")]
pub struct BuoyancyHull(pub Vec<Vec2>);

/// The bodies that this body passes through, whatever their layers say. Either body of a pair may list the other.
///
/// An entry has no effect while it is not a body, or if it is this body. When a listed body is cut, its pieces take its
/// place in the list.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[doc(alias = "ignore_pair", alias = "IgnoredCollisions")]
pub struct IgnoredBodies(#[entities] pub Vec<Entity>);

/// On a body while it sleeps. Insert it to put the body and all that it touches to sleep, and remove it to wake them.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct Sleeping;

/// Keeps a body awake.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct SleepingDisabled;

/// The speed under which a body counts as resting, and may fall asleep; 0.05 m/s without this.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
#[doc(alias = "sleep_speed")]
pub struct SleepThreshold(pub f32);

/// Takes a body out of play, with its colliders and joints. It comes back with the velocity that it had.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct RigidBodyDisabled;

/// Leaves a body's `Transform` where the last step put it, instead of drawing it between the last two.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[doc(alias = "TransformInterpolation", alias = "NoTransformEasing")]
pub struct InterpolationDisabled;

/// Draws a body ahead of the last step, where its velocities will take it, instead of between the last two steps. It is
/// then shown with no delay, but goes into what it is about to hit. [`InterpolationDisabled`] overrules it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct TransformExtrapolation;

/// Whether a body can be sliced and carved. Without this, only dynamic bodies can.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
pub struct Cuttable(pub bool);

/// Points in a static body's frame that hold it. What a cut separates from all of them falls as a dynamic piece, with a
/// [`Split`](crate::Split), and the body keeps its entity.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct TerrainAnchors(pub Vec<Vec2>);

/// Makes a body shatter on a hard hit, with a [`Split`](crate::Split). Its shards are dynamic, and not fragile. It is
/// they that take the [`Hit`](crate::Hit).
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
#[non_exhaustive]
pub struct Fragile {
    /// The speed of approach above which a hit breaks it.
    pub speed: f32,
    /// How many pieces it breaks into; at least 2.
    pub pieces: u32,
}

impl Fragile {
    /// Breaks into `pieces` on a hit faster than `speed`.
    pub const fn new(speed: f32, pieces: u32) -> Self {
        Self { speed, pieces }
    }
}

/// Makes a kinematic body fall, walk, jump and ride. Steer it with
/// [`Physics::character_mut`](crate::Physics::character_mut).
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_stun2d::prelude::*;
/// fn spawn_hero(mut commands: Commands) {
///     commands.spawn((CharacterController::default(), Collider::capsule(0.3, 1.2), Mass(70.0)));
/// }
///
/// fn run_and_hop(mut physics: ResMut<Physics>, hero: Single<Entity, With<CharacterController>>) -> Result {
///     let Some(mut hero) = physics.character_mut(*hero) else { return Ok(()) };
///     hero.walk(3.0)?;
///     if hero.get().is_grounded() {
///         hero.jump(5.0)?;
///     }
///     Ok(())
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[require(RigidBody::Kinematic)]
#[doc(alias = "KinematicCharacterController")]
pub struct CharacterController(pub stun2d::Character);

/// Pushes a body in every step, until it is changed or removed.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[doc(alias = "ConstantForce", alias = "ConstantTorque")]
pub struct ExternalForce {
    /// On its centre of mass, in the world's frame.
    pub force: Vec2,
    /// Counter-clockwise.
    pub torque: f32,
}

/// Kicks a body before the next step, and then goes back to zero. To kick it off its centre, use
/// [`Physics::body_mut`](crate::Physics::body_mut).
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct ExternalImpulse {
    /// On its centre of mass, in the world's frame.
    pub impulse: Vec2,
    /// Counter-clockwise.
    #[doc(alias = "torque_impulse")]
    pub angular_impulse: f32,
}
