//! The components that cast a ray or a shape after each step, and those that hold the hits.

use crate::{CastHit, Collider, SpatialFilter};
use bevy_derive::Deref;
use bevy_ecs::prelude::*;
use bevy_math::{Dir2, Vec2};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

/// Casts a ray from its entity after each step, into [`RayHits`].
///
/// The origin and the direction are in the entity's frame, so they turn, scale and mirror with it. Distances are in the
/// world. A ray that starts in a collider hits it at distance 0, with a normal of zero.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_math::{Dir2, Vec2};
/// # use bevy_stun2d::prelude::*;
/// fn spawn_guard(mut commands: Commands) {
///     let gaze = RayCaster::new(Vec2::new(0.0, 0.6), Dir2::X).with_max_distance(12.0).with_max_hits(1);
///     commands.spawn((RigidBody::Kinematic, Collider::capsule(0.3, 1.2), gaze));
/// }
///
/// fn watch(guards: Query<&RayHits>) {
///     for hit in guards.iter().flatten() {
///         println!("{} is {} away", hit.collider, hit.distance);
///     }
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[require(RayHits, Transform)]
#[non_exhaustive]
#[must_use]
pub struct RayCaster {
    /// Whether it is cast; by default it is. While it is off, it has no hits.
    pub enabled: bool,
    /// Where it starts.
    pub origin: Vec2,
    /// Where it points; +x by default.
    pub direction: Dir2,
    /// How far it reaches. It is infinite by default, which stands for 100 km.
    pub max_distance: f32,
    /// How many of the nearest hits are kept; all by default. 1 is the quickest.
    pub max_hits: u32,
    /// Whether it passes through the colliders of the body that its entity is or belongs to; by default it does.
    pub ignore_self: bool,
    /// Which colliders it sees.
    #[entities]
    pub query_filter: SpatialFilter,
}

impl RayCaster {
    /// A ray that finds every collider on its way.
    pub fn new(origin: Vec2, direction: Dir2) -> Self {
        Self {
            enabled: true,
            origin,
            direction,
            max_distance: f32::INFINITY,
            max_hits: u32::MAX,
            ignore_self: true,
            query_filter: SpatialFilter::default(),
        }
    }
}

impl Default for RayCaster {
    fn default() -> Self {
        Self::new(Vec2::ZERO, Dir2::X)
    }
}

/// Casts a shape from its entity after each step, into [`ShapeHits`].
///
/// The shape, the origin and the direction are in the entity's frame, so they turn, scale and mirror with it. Distances
/// are in the world. A shape that starts in a collider hits it at distance 0, with the normal of the shortest way out.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_math::{Dir2, Vec2};
/// # use bevy_stun2d::prelude::*;
/// fn spawn_ball(mut commands: Commands) {
///     let feet = ShapeCaster::new(Collider::circle(0.45), Vec2::ZERO, 0.0, Dir2::NEG_Y).with_max_distance(0.1);
///     commands.spawn((RigidBody::Dynamic, Collider::circle(0.5), LockedRotation, feet));
/// }
///
/// fn is_on_ground(hits: &ShapeHits) -> bool {
///     hits.iter().any(|hit| hit.normal.y > 0.7)
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[require(ShapeHits, Transform)]
#[non_exhaustive]
#[must_use]
pub struct ShapeCaster {
    /// Whether it is cast; by default it is. While it is off, it has no hits.
    pub enabled: bool,
    /// What is cast; by default a circle of radius 0.5.
    pub shape: Collider,
    /// Where the shape's origin starts.
    pub origin: Vec2,
    /// How far the shape is turned, in radians.
    pub shape_rotation: f32,
    /// Where it moves; +x by default.
    pub direction: Dir2,
    /// How far it moves. It is infinite by default, which stands for 100 km.
    pub max_distance: f32,
    /// How many of the nearest hits are kept; 1 by default, which is the quickest.
    pub max_hits: u32,
    /// Whether it passes through the colliders of the body that its entity is or belongs to; by default it does.
    pub ignore_self: bool,
    /// Which colliders it sees.
    #[entities]
    pub query_filter: SpatialFilter,
}

impl ShapeCaster {
    /// A cast that finds the first collider on its way.
    pub fn new(shape: impl Into<Collider>, origin: Vec2, shape_rotation: f32, direction: Dir2) -> Self {
        Self {
            enabled: true,
            shape: shape.into(),
            origin,
            shape_rotation,
            direction,
            max_distance: f32::INFINITY,
            max_hits: 1,
            ignore_self: true,
            query_filter: SpatialFilter::default(),
        }
    }
}

impl Default for ShapeCaster {
    fn default() -> Self {
        Self::new(Collider::circle(0.5), Vec2::ZERO, 0.0, Dir2::X)
    }
}

macro_rules! builders_and_hits {
    ($($caster:ident => $hits:ident),*) => {$(
        impl $caster {
            /// With this [`max_distance`](Self::max_distance).
            pub fn with_max_distance(self, max_distance: f32) -> Self {
                Self { max_distance, ..self }
            }

            /// With this [`max_hits`](Self::max_hits).
            pub fn with_max_hits(self, max_hits: u32) -> Self {
                Self { max_hits, ..self }
            }

            /// With this [`ignore_self`](Self::ignore_self).
            pub fn with_ignore_self(self, ignore_self: bool) -> Self {
                Self { ignore_self, ..self }
            }

            /// With this [`query_filter`](Self::query_filter).
            pub fn with_query_filter(self, query_filter: SpatialFilter) -> Self {
                Self { query_filter, ..self }
            }
        }

        #[doc = concat!("What the entity's [`", stringify!($caster), "`] met after the last step: the first hit on")]
        /// each collider, nearest first. It is empty if the entity has lost its caster.
        #[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref)]
        #[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
        pub struct $hits(#[entities] pub(super) Vec<CastHit>);

        impl<'a> IntoIterator for &'a $hits {
            type Item = &'a CastHit;
            type IntoIter = std::slice::Iter<'a, CastHit>;

            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }
    )*};
}

builders_and_hits!(RayCaster => RayHits, ShapeCaster => ShapeHits);
