//! Brings the engine up to date with the entities.
//!
//! It is a schedule of its own, so that a cut can run it at any time. Entities are handled in the order in which they
//! got their first physics component: that of queries, and that of entity ids, depend on whatever else the game spawns.
//! Removals are noted by observers, since `RemovedComponents` forgets them if two frames pass without a fixed step.

mod bodies;
mod colliders;
mod cords;
mod ignored;
mod joints;
mod properties;
mod water;

pub(crate) use bodies::{BodyLink, Seen};
pub(crate) use colliders::ColliderLink;
pub(crate) use cords::CordLink;
pub(crate) use joints::{JointLink, end_joint};

use crate::physics::checked;
use crate::{Collider, Cord, Gravity, Joint, Physics, RigidBody, Sleeping, WaterRegion};
use bevy_app::App;
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_transform::components::Transform;

/// The components that are something in the engine.
type Simulated = (RigidBody, Collider, Joint, Cord, WaterRegion);
type IsSimulated = Or<(With<RigidBody>, With<Collider>, With<Joint>, With<Cord>, With<WaterRegion>)>;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct SyncSchedule;

/// What has happened to the entities since the last sync.
#[derive(Resource, Default)]
pub(crate) struct Changes {
    ranks: EntityHashMap<u64>,
    next_rank: u64,
    /// Those that have lost a component or their parent, or have been disabled or enabled.
    bereft: Vec<Entity>,
    /// During a sync: those whose thing in the engine may have to come, go or move, in order.
    stirred: Vec<Entity>,
    /// During a sync: those that have a new body, or shapes that are new or have moved, and need their properties.
    new_bodies: Vec<Entity>,
    new_shapes: Vec<Entity>,
}

impl Changes {
    /// Has the next sync look at an entity, which may be gone.
    pub fn note(&mut self, entity: Entity) {
        self.bereft.push(entity);
    }

    /// The entities in the order in which they are to be handled, each once.
    pub fn ordered(&self, entities: impl IntoIterator<Item = Entity>) -> Vec<Entity> {
        let mut entities: Vec<_> = entities.into_iter().collect();
        entities.sort_by_cached_key(|entity| (self.ranks.get(entity).copied(), entity.index_u32()));
        entities.dedup();
        entities
    }
}

/// Equality in which NaN equals itself, so that a bad value is a change only once.
fn same<const N: usize>(a: [f32; N], b: [f32; N]) -> bool {
    a.into_iter().zip(b).all(|(a, b)| a == b || (a.is_nan() && b.is_nan()))
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Changes>()
        .add_observer(rank)
        .add_observer(note::<Remove, (Simulated, Transform, ChildOf, Disabled, Sleeping)>)
        .add_observer(note::<Add, Disabled>);
    let properties = properties::systems(app);
    let things = (gravity, gather, bodies::sync, colliders::sync, water::sync).chain();
    let mut schedule = Schedule::new(SyncSchedule);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems((things, properties, joints::sync, bodies::sync_motion, cords::sync, forget).chain());
    app.add_schedule(schedule);
}

pub(crate) fn run(world: &mut World) {
    // It is missing only while it runs, if an observer cuts then.
    let _ = world.try_run_schedule(SyncSchedule);
}

fn rank(added: On<Add, Simulated>, mut changes: ResMut<Changes>) {
    let rank = changes.next_rank;
    changes.ranks.entry(added.entity).or_insert(rank);
    changes.next_rank += 1;
}

fn note<E: EntityEvent, B: Bundle>(event: On<E, B>, mut changes: ResMut<Changes>) {
    changes.note(event.event_target());
}

fn gravity(mut physics: ResMut<Physics>, gravity: Option<Res<Gravity>>) {
    if let Some(gravity) = gravity.filter(Res::is_changed) {
        checked("Gravity", physics.engine.set_gravity(gravity.0));
    }
}

/// Finds the entities that have changed, and all below them.
fn gather(
    mut changes: ResMut<Changes>,
    physics: Res<Physics>,
    moved: Query<(Entity, &Transform), Changed<Transform>>,
    edited: Query<Entity, Or<(Changed<ChildOf>, Changed<RigidBody>, Changed<Collider>, Changed<WaterRegion>)>>,
    simulated: Query<(), IsSimulated>,
    children: Query<&Children, Allow<Disabled>>,
) {
    let below = |entity| children.get(entity).into_iter().flat_map(|children| children.iter());
    let mut open: Vec<Entity> = edited.iter().chain(changes.bereft.iter().copied()).collect();
    for (entity, transform) in &moved {
        match physics.bodies.get(&entity) {
            Some(link) if link.seen.matches(transform) => open.extend(below(entity)),
            _ => open.push(entity),
        }
    }
    let (mut visited, mut found) = (EntityHashSet::default(), std::mem::take(&mut changes.bereft));
    while let Some(entity) = open.pop() {
        if visited.insert(entity) {
            found.extend(simulated.contains(entity).then_some(entity));
            open.extend(below(entity));
        }
    }
    changes.stirred = changes.ordered(found);
}

fn forget(mut changes: ResMut<Changes>, simulated: Query<(), (IsSimulated, Allow<Disabled>)>) {
    let Changes { ranks, stirred, new_bodies, new_shapes, .. } = &mut *changes;
    for entity in stirred.drain(..).filter(|&entity| !simulated.contains(entity)) {
        ranks.remove(&entity);
    }
    new_bodies.clear();
    new_shapes.clear();
}
