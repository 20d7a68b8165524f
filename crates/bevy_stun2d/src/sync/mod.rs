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
mod mass;
mod motion;
mod properties;
mod regions;
mod scopes;

pub(crate) use bodies::{BodyLink, Seen};
pub(crate) use chains::{Chain, Chains};
pub(crate) use changes::{Changes, Ranks};
pub(crate) use colliders::ColliderLink;
pub(crate) use joints::{AbsentJoints, JointLink, end_joint};
pub(crate) use mass::own_mass;
pub(crate) use regions::RegionLink;
pub(crate) use scopes::Scopes;

use crate::passes::Pass;
use crate::{Collider, Cord, ForceField, Joint, RigidBody, Track, WaterRegion, environment, origin};
use bevy_app::App;
use bevy_ecs::prelude::*;
use changes::{Edited, Hidden};

/// The components that are something in the engine.
type Simulated = (RigidBody, Collider, Joint, Cord, Track, WaterRegion, ForceField);
type IsSimulated =
    Or<(With<RigidBody>, With<Collider>, With<Joint>, With<Cord>, With<Track>, With<WaterRegion>, With<ForceField>)>;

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
        (bodies::sync, colliders::sync, regions::sync::<WaterRegion>, regions::sync::<ForceField>).chain(),
        properties::systems(app),
        (joints::sync, motion::sync_velocities, motion::sync_pushes).chain(),
        (chains::sync::<Cord>, chains::sync::<Track>, changes::end).chain(),
    );
    Pass::Sync.define(app, systems.chain());
}
