//! The components that go on the same entity as a collider.

use bevy_derive::{Deref, DerefMut};
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use stun2d::{Belt, Combine, Filter};

/// A collider's friction; 0.6 without this.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[non_exhaustive]
pub struct Friction {
    /// The greatest sideways force, as a share of the force that presses.
    pub coefficient: f32,
    /// The coefficient while the surfaces are not sliding, if that differs.
    pub static_coefficient: Option<f32>,
    /// How it combines with another collider's. `None` leaves the choice to the other.
    pub combine: Option<Combine>,
}

impl Friction {
    /// This much friction.
    pub const fn new(coefficient: f32) -> Self {
        Self { coefficient, static_coefficient: None, combine: None }
    }

    /// With this [`static_coefficient`](Self::static_coefficient).
    #[doc(alias = "static_friction")]
    pub const fn with_static_coefficient(self, coefficient: f32) -> Self {
        Self { static_coefficient: Some(coefficient), ..self }
    }

    /// With this rule for combining.
    pub const fn with_combine(self, rule: Combine) -> Self {
        Self { combine: Some(rule), ..self }
    }
}

impl Default for Friction {
    fn default() -> Self {
        Self::new(stun2d::Shape::DEFAULT_FRICTION)
    }
}

/// A collider's bounciness; 0 without this.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[non_exhaustive]
pub struct Restitution {
    /// The share of its speed that a bounce keeps.
    pub coefficient: f32,
    /// How it combines with another collider's. `None` leaves the choice to the other.
    pub combine: Option<Combine>,
}

impl Restitution {
    /// This much restitution.
    pub const fn new(coefficient: f32) -> Self {
        Self { coefficient, combine: None }
    }

    /// With this rule for combining.
    pub const fn with_combine(self, rule: Combine) -> Self {
        Self { combine: Some(rule), ..self }
    }
}

/// A collider's mass for each square unit of the game's; 1 without this.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[doc(alias = "ColliderMassProperties")]
pub struct ColliderDensity(pub f32);

impl Default for ColliderDensity {
    fn default() -> Self {
        Self(stun2d::Shape::DEFAULT_DENSITY)
    }
}

/// Brakes a collider's rolling with a torque of up to this × its radius × the force that presses.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct RollingResistance(pub f32);

/// Two colliders meet if each one's mask has a bit of the other's category, unless their group says otherwise.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, MapEntities)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[non_exhaustive]
#[doc(alias = "CollisionGroups")]
pub struct CollisionLayers {
    /// What the collider is, as bits; 1 by default.
    #[doc(alias = "memberships")]
    pub category: u64,
    /// The categories that it meets; all by default.
    #[doc(alias = "filters")]
    pub mask: u64,
    /// Colliders of one positive group always meet, and those of one negative group never do. 0 is no group.
    pub group: i32,
    /// The entity that the group belongs to. Groups of different owners never match.
    #[entities]
    pub group_owner: Option<Entity>,
}

impl CollisionLayers {
    /// In these categories, and meeting those.
    pub const fn new(category: u64, mask: u64) -> Self {
        Self { category, mask, group: 0, group_owner: None }
    }

    /// With this group.
    pub const fn with_group(self, group: i32) -> Self {
        Self { group, ..self }
    }

    /// With a group that belongs to one entity, such as the root of a ragdoll, so that two copies of the ragdoll still
    /// collide with each other.
    pub const fn with_own_group(self, group: i32, owner: Entity) -> Self {
        Self { group, group_owner: Some(owner), ..self }
    }
}

impl From<CollisionLayers> for Filter {
    /// Without the group's owner.
    fn from(CollisionLayers { category, mask, group, .. }: CollisionLayers) -> Self {
        Self::new().category(category).mask(mask).group(group)
    }
}

impl From<Filter> for CollisionLayers {
    /// Without the group's scope.
    fn from(filter: Filter) -> Self {
        Self::new(filter.category, filter.mask).with_group(filter.group)
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self::new(1, u64::MAX)
    }
}

/// Makes a collider only notice what overlaps it, with a [`CollisionStart`](crate::CollisionStart) and a
/// [`CollisionEnd`](crate::CollisionEnd). It has no mass and stops nothing, and cannot have a [`Conveyor`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct Sensor;

/// Lets a [`Sensor`] notice other sensors too, as a sword's hitbox notices a hurtbox.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[require(Sensor)]
pub struct SeesSensors;

/// Switches a collider off. It neither collides nor senses, has no mass, and is hidden from queries and cuts.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct ColliderDisabled;

/// A number of the game's own for what a collider is made of, to choose a sound or a spark by; 0 without this.
/// [`Hit`](crate::Hit), [`CastHit`](crate::CastHit) and [`NearestPoint`](crate::NearestPoint) report it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct MaterialId(pub u16);

/// Reports a solid collider's contacts and [`Hit`](crate::Hit)s. Either collider of a pair suffices.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[doc(alias = "ActiveEvents")]
pub struct CollisionEventsEnabled;

/// Puts a solid collider's contacts to the game's [`CollisionHooks`](crate::CollisionHooks). Either collider of a pair
/// suffices.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[doc(alias = "ActiveCollisionHooks", alias = "ActiveHooks")]
pub struct CollisionHooksEnabled;

/// Makes a collider hold only what comes from this side, in its own frame: `Vec2::Y` for a floor.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
pub struct OneWayPlatform(pub Vec2);

/// The parts of a collider's surface that move, and drag along whatever touches them.
///
/// A positive speed is clockwise, so a top face moves toward +x. Faces and speeds turn and mirror with the collider;
/// a [`Belt::arc`] is about its body's origin, in the body's frame.
///
/// ```
/// # use bevy_stun2d::prelude::*;
/// # use bevy_math::Vec2;
/// let all_round = (Collider::capsule(0.25, 8.0), Conveyor::new(2.0));
/// let top_only = (Collider::rectangle(8.0, 0.5), Conveyor::from(Belt::face(Vec2::Y, 2.0)));
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[doc(alias = "belt")]
pub struct Conveyor(pub Vec<Belt>);

impl Conveyor {
    /// The whole surface moves at this speed.
    pub fn new(speed: f32) -> Self {
        Belt::new(speed).into()
    }
}

impl From<Belt> for Conveyor {
    fn from(belt: Belt) -> Self {
        Self(vec![belt])
    }
}
