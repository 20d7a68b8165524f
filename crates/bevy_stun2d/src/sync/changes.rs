//! Finds out what the game has changed since the last sync, at little cost for the entities that it has not touched.
//!
//! Removals are noted by observers, since `RemovedComponents` forgets them if two frames pass without a fixed step.
//! Changes are found by their ticks, within a window that all the systems of a sync share. A rollback can then close
//! that window, so that what it has restored is no change.

use super::{IsSimulated, Simulated};
use crate::{Collider, ForceField, Liquid, Physics, RigidBody, Sleeping, SoftBody, WaterRegion};
use bevy_app::App;
use bevy_ecs::archetype::Archetypes;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::{Entities, EntityHashMap, EntityHashSet};
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::components::Transform;
use std::any::TypeId;
use std::collections::BTreeMap;

/// How many change ticks are tested together, with no branch, so that the compiler can use vector instructions.
const TICKS_AT_ONCE: usize = 64;

/// What has happened to the entities since the last sync.
#[derive(Resource, Default)]
pub(crate) struct Changes {
    pub ranks: Ranks,
    /// What observers have noted for the next sync.
    pending: Notes,
    /// During a sync: what they noted for it.
    pub(super) notes: Notes,
    /// A sync handles the changes after the first tick, up to the second.
    window: [Tick; 2],
    /// How many of the world's disabling components have observers.
    disabling_count: usize,
    /// During a sync: those whose thing in the engine may have to come, go or move, in order.
    pub(super) stirred: Vec<Entity>,
    /// During a sync: those that have a new body, or shapes that are new or have moved, and need their properties.
    pub(super) new_bodies: Vec<Entity>,
    pub(super) new_shapes: Vec<Entity>,
}

/// The order in which entities got their first physics component.
#[derive(Clone, Default)]
pub(crate) struct Ranks {
    pub of: EntityHashMap<u64>,
    next: u64,
}

#[derive(Default)]
pub(super) struct Notes {
    /// Those that have lost a component, have another parent, or have been disabled or enabled.
    restructured: Vec<Entity>,
    /// Those that have gained or lost `Sleeping`.
    pub sleep_toggled: Vec<Entity>,
    /// Those that have lost each type of property.
    lost: BTreeMap<TypeId, Vec<Entity>>,
}

impl Changes {
    /// Has the next sync look at an entity, which may be gone.
    pub fn note(&mut self, entity: Entity) {
        self.pending.restructured.push(entity);
    }

    /// Whether the next sync has an entity to look at.
    pub fn has_notes(&self) -> bool {
        !self.pending.restructured.is_empty()
    }

    /// Makes the next sync pass over all that has happened up to `now`.
    pub fn forget_until(&mut self, now: Tick) {
        (self.pending, self.window) = (Notes::default(), [now; 2]);
    }

    /// During a sync: whether a change at this tick is one that the sync handles.
    #[inline]
    pub fn is_recent(&self, tick: Tick) -> bool {
        let [since, until] = self.window.map(Tick::get);
        until.wrapping_sub(tick.get()) < until.wrapping_sub(since)
    }

    /// The entities that have a physics component, and some that had one, in no order.
    pub fn simulated(&self) -> impl Iterator<Item = Entity> {
        self.ranks.of.keys().copied()
    }

    /// The entities in the order in which they are to be handled, each once.
    pub fn ordered(&self, entities: impl IntoIterator<Item = Entity>) -> Vec<Entity> {
        let mut entities: Vec<_> = entities.into_iter().collect();
        entities.sort_by_cached_key(|entity| (self.ranks.of.get(entity).copied(), entity.index_u32()));
        entities.dedup();
        entities
    }

    /// During a sync: the entities that have lost a `C`, which [`note_losses`] must have been called for.
    pub(super) fn lost<C: Component>(&self) -> impl Iterator<Item = Entity> {
        self.notes.lost.get(&TypeId::of::<C>()).into_iter().flatten().copied()
    }
}

/// The entities whose `C` has changed. Unlike the filter `Changed`, it tests many rows of a table at once, and so
/// passes quickly over sleeping and static bodies.
#[derive(SystemParam)]
pub(super) struct Edited<'w, 's, C: Component> {
    all: Query<'w, 's, (Entity, Ref<'static, C>)>,
}

impl<C: Component> Edited<'_, '_, C> {
    pub fn for_each(&self, changes: &Changes, mut visit: impl FnMut(Entity, &C)) {
        for (entities, values) in self.all.contiguous_iter().expect("a component is in tables, and no filter applies") {
            let mut rows = 0..0;
            for ticks in values.changed_ticks_slice().chunks(TICKS_AT_ONCE) {
                rows = rows.end..rows.end + ticks.len();
                if ticks.iter().fold(false, |any, &tick| any | changes.is_recent(tick)) {
                    let recent = rows.clone().zip(ticks).filter(|&(_, &tick)| changes.is_recent(tick));
                    recent.for_each(|(row, _)| visit(entities[row], &values[row]));
                }
            }
        }
    }

    pub fn entities(&self, changes: &Changes) -> Vec<Entity> {
        let mut entities = Vec::new();
        self.for_each(changes, |entity, _| entities.push(entity));
        entities
    }

    /// An entity's `C`, changed or not.
    pub fn get(&self, entity: Entity) -> Option<&C> {
        self.all.get(entity).ok().map(|(_, value)| value.into_inner())
    }
}

/// Tells which entities have `Disabled`, or a disabling component of the game's own.
#[derive(SystemParam)]
pub(crate) struct Hidden<'w> {
    entities: &'w Entities,
    archetypes: &'w Archetypes,
    filters: Res<'w, DefaultQueryFilters>,
}

impl Hidden<'_> {
    pub fn contains(&self, entity: Entity) -> bool {
        let Ok(location) = self.entities.get_spawned(entity) else { return false };
        self.filters.disabling_ids().any(|id| self.archetypes[location.archetype_id].contains(id))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Changes>()
        .add_observer(rank)
        .add_observer(note::<Remove, (Simulated, Transform, ChildOf)>)
        .add_observer(note::<Insert, ChildOf>)
        .add_observer(note_sleep::<Add>)
        .add_observer(note_sleep::<Remove>);
    observe_disabling(app.world_mut());
}

pub(super) fn note_losses<C: Component>(app: &mut App) {
    app.add_observer(|removed: On<Remove, C>, mut changes: ResMut<Changes>| {
        changes.pending.lost.entry(TypeId::of::<C>()).or_default().push(removed.entity);
    });
}

fn rank(added: On<Add, Simulated>, mut changes: ResMut<Changes>) {
    let Ranks { of, next } = &mut changes.ranks;
    of.entry(added.entity).or_insert(*next);
    *next += 1;
}

fn note<E: EntityEvent, B: Bundle>(event: On<E, B>, mut changes: ResMut<Changes>) {
    changes.note(event.event_target());
}

fn note_sleep<E: EntityEvent>(event: On<E, Sleeping>, mut changes: ResMut<Changes>) {
    changes.pending.sleep_toggled.push(event.event_target());
}

/// Bevy does not propagate a `Transform` that was changed while its entity was disabled, as a shift of the origin does.
fn renew_transform(enabled: On<Remove>, mut world: DeferredWorld) {
    let entity = enabled.entity;
    if world.resource::<Changes>().ranks.of.contains_key(&entity) || world.get::<Children>(entity).is_some() {
        world.get_mut::<Transform>(entity).into_iter().for_each(|mut transform| transform.set_changed());
    }
}

/// A game may register a disabling component after it has added the plugin.
fn observe_disabling(world: &mut World) {
    let known = world.resource::<Changes>().disabling_count;
    for id in world.resource::<DefaultQueryFilters>().disabling_ids().skip(known).collect::<Vec<_>>() {
        world.spawn(Observer::new(note::<Add, ()>).with_component(id));
        world.spawn(Observer::new(note::<Remove, ()>).with_component(id));
        world.spawn(Observer::new(renew_transform).with_component(id));
        let hidden: Vec<_> = crate::rollback::holders(world, id).collect();
        let mut changes = world.resource_mut::<Changes>();
        changes.pending.restructured.extend(hidden);
        changes.disabling_count += 1;
    }
}

/// Opens the window of a sync. What is changed from here on is for the next sync.
pub(super) fn begin(world: &mut World) {
    observe_disabling(world);
    let now = world.increment_change_tick();
    let changes = world.resource_mut::<Changes>().into_inner();
    changes.window = [changes.window[1], now];
    changes.notes = std::mem::take(&mut changes.pending);
}

/// Finds the entities that have changed, and all below them.
pub(super) fn gather(
    mut changes: ResMut<Changes>,
    physics: Res<Physics>,
    transforms: Edited<Transform>,
    (bodies, colliders, waters, fields): (Edited<RigidBody>, Edited<Collider>, Edited<WaterRegion>, Edited<ForceField>),
    (liquids, soft_bodies): (Edited<Liquid>, Edited<SoftBody>),
    simulated: Query<(), IsSimulated>,
    children: Query<&Children>,
) {
    let below = |entity| children.get(entity).into_iter().flat_map(|children| children.iter());
    let mut found = std::mem::take(&mut changes.notes.restructured);
    let mut open = found.clone();
    open.extend(bodies.entities(&changes));
    open.extend(colliders.entities(&changes));
    open.extend(waters.entities(&changes));
    open.extend(fields.entities(&changes));
    open.extend(liquids.entities(&changes));
    open.extend(soft_bodies.entities(&changes));
    let has_region = |it| waters.get(it).is_some() || fields.get(it).is_some() || liquids.get(it).is_some();
    transforms.for_each(&changes, |entity, transform| match physics.mirror(entity) {
        // The plugin has moved it. Its colliders need nothing for that, but its regions and what it carries do.
        Some(mirror) if mirror.seen.matches(transform) && !(mirror.carries && has_region(entity)) => {
            open.extend(mirror.carries.then(|| below(entity)).into_iter().flatten())
        }
        _ => open.push(entity),
    });
    let mut visited = EntityHashSet::default();
    while let Some(entity) = open.pop() {
        if visited.insert(entity) {
            found.extend(simulated.contains(entity).then_some(entity));
            open.extend(below(entity));
        }
    }
    changes.stirred = changes.ordered(found);
}

pub(super) fn end(mut changes: ResMut<Changes>, simulated: Query<(), IsSimulated>) {
    let Changes { ranks, stirred, new_bodies, new_shapes, .. } = &mut *changes;
    for entity in stirred.drain(..).filter(|&entity| !simulated.contains(entity)) {
        ranks.of.remove(&entity);
    }
    new_bodies.clear();
    new_shapes.clear();
}
