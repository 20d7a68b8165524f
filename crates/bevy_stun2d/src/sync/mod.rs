//! Brings the engine up to date with the entities.
//!
//! Entities are handled in the order in which they got their first physics component: that of queries, and that of
//! entity ids, depend on whatever else the game spawns. No system keeps state of its own, since a snapshot must hold
//! all.

mod bodies;
mod chains;
mod changes;
mod colliders;
mod ignored;
mod joints;
mod liquids;
mod mass;
mod mirror;
mod motion;
mod properties;
mod regions;
mod scopes;
mod soft_bodies;

pub(crate) use bodies::BodyLink;
pub(crate) use chains::{Chain, Chains};
pub(crate) use changes::{Changes, Ranks};
pub(crate) use colliders::ColliderLink;
pub(crate) use joints::{AbsentJoints, JointLink, end_joint};
pub(crate) use liquids::ShelvedParticles;
pub(crate) use mass::own_mass;
pub(crate) use mirror::{Mirror, Seen};
pub(crate) use regions::RegionLink;
#[cfg(feature = "levels")]
pub(crate) use regions::placed_box;
pub(crate) use scopes::Scopes;
pub(crate) use soft_bodies::SoftLink;

use crate::passes::Pass;
use crate::{Collider, Cord, ForceField, Joint, Liquid, RigidBody, SoftBody, Track, WaterRegion, environment, origin};
use bevy_app::App;
use bevy_ecs::prelude::*;
use changes::{Edited, Hidden};

/// The components that are something in the engine.
type Simulated = (RigidBody, Collider, Joint, Cord, Track, WaterRegion, ForceField, Liquid, SoftBody);
type IsSimulated = Or<(
    With<RigidBody>,
    With<Collider>,
    With<Joint>,
    With<Cord>,
    With<Track>,
    With<WaterRegion>,
    With<ForceField>,
    With<Liquid>,
    With<SoftBody>,
)>;

/// Equality in which NaN equals itself, so that a bad value is a change only once.
fn same<const N: usize>(a: [f32; N], b: [f32; N]) -> bool {
    a.into_iter().zip(b).all(|(a, b)| a == b || (a.is_nan() && b.is_nan()))
}

/// The same for a definition. One that differs from itself holds a NaN, and is then compared as text.
fn same_definition<T: PartialEq + std::fmt::Debug>(a: &T, b: &T) -> bool {
    a == b || (T::ne(a, a) && format!("{a:?}") == format!("{b:?}"))
}

pub(crate) fn plugin(app: &mut App) {
    changes::plugin(app);
    let systems = (
        (origin::follow, changes::begin, environment::sync, changes::gather).chain(),
        (bodies::sync, colliders::sync, soft_bodies::sync, bodies::find_nested).chain(),
        (regions::sync::<WaterRegion>, regions::sync::<ForceField>).chain(),
        properties::systems(app),
        (joints::sync, motion::sync_velocities, motion::sync_pushes).chain(),
        (chains::sync::<Cord>, chains::sync::<Track>).chain(),
        // A liquid is poured around all that is solid.
        (liquids::shelve, regions::sync::<Liquid>, changes::end).chain(),
    );
    Pass::Sync.define(app, systems.chain());
}
