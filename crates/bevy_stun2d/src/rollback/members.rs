//! Which entities a snapshot holds, and how they and their hierarchy come back.

use super::columns::{ColumnTypes, Owner, holders};
use crate::frame::Hierarchy;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;

/// On an entity that has come back: the id that it first had. Snapshots from before and after find it by this.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
struct FirstId(Entity);

pub(super) struct Members {
    list: Vec<Member>,
    pub set: EntityHashSet,
    taken: Tick,
}

struct Member {
    entity: Entity,
    first_id: Entity,
    parent: Option<Entity>,
    /// In order, and members or not.
    children: Vec<Entity>,
    is_hidden: bool,
    /// An entity that is hidden by a component which is not saved would come back in plain view. So it stays away.
    can_respawn: bool,
}

/// The entities that have a component of the plugin's, those of `extra`, and the ancestors of all these.
fn find(world: &World, extra: &[Entity]) -> EntityHashSet {
    let types = &world.resource::<ColumnTypes>().0;
    let is_ours = |id| types.iter().any(|kind| kind.id == id && kind.owner == Owner::Plugin);
    let archetypes = world.archetypes().iter().filter(|it| !it.is_empty() && it.iter_components().any(is_ours));
    let mut found = EntityHashSet::default();
    for entity in archetypes.flat_map(|it| it.entities()).map(|it| it.id()).chain(extra.iter().copied()) {
        world.lineage(entity).all(|ancestor| found.insert(ancestor));
    }
    found
}

/// The components that disable an entity.
fn disabling(world: &World, entity: Entity) -> impl Iterator<Item = ComponentId> {
    let ids = world.resource::<DefaultQueryFilters>().disabling_ids();
    ids.filter(move |&id| world.get_entity(entity).is_ok_and(|entity| entity.contains_id(id)))
}

impl Members {
    pub fn take(world: &mut World, extra: &[Entity]) -> Self {
        let taken = world.increment_change_tick();
        let (world, set) = (&*world, find(world, extra));
        let is_saved = |id| world.resource::<ColumnTypes>().0.iter().any(|kind| kind.id == id);
        let member = |&entity: &Entity| Member {
            entity,
            first_id: world.get::<FirstId>(entity).map_or(entity, |first| first.0),
            parent: world.parent(entity),
            children: world.get::<Children>(entity).map(|children| children.to_vec()).unwrap_or_default(),
            is_hidden: disabling(world, entity).next().is_some(),
            can_respawn: disabling(world, entity).all(is_saved),
        };
        Self { list: set.iter().map(member).collect(), set, taken }
    }

    fn is_new(&self, world: &World, entity: Entity) -> bool {
        world.get_entity(entity).is_ok_and(|it| it.spawn_tick().is_newer_than(self.taken, world.read_change_tick()))
    }

    /// The present id of each member that is there under another id than it had.
    pub fn renamed(&self, world: &World) -> EntityHashMap<Entity> {
        let respawned = world.component_id::<FirstId>().into_iter().flat_map(|id| holders(world, id));
        let by_first_id: EntityHashMap<_> =
            respawned.filter_map(|it| Some((world.get::<FirstId>(it)?.0, it))).collect();
        let gone = self.list.iter().filter(|member| world.get_entity(member.entity).is_err());
        gone.filter_map(|member| Some((member.entity, *by_first_id.get(&member.first_id)?))).collect()
    }

    /// Takes entities from the parents that they did not have, so that they are not despawned with those parents.
    pub fn detach(&self, world: &mut World, renamed: &mut EntityHashMap<Entity>) {
        let mut strays = Vec::new();
        for member in &self.list {
            let entity = renamed.get_mapped(member.entity);
            if world.parent(entity) != member.parent.map(|parent| renamed.get_mapped(parent)) {
                strays.push(entity);
            }
            // A cut moves a sprite to a piece.
            let has_moved =
                |&child: &Entity| world.parent(child).is_some_and(|it| it != entity && self.is_new(world, it));
            strays.extend(member.children.iter().copied().filter(|it| !self.set.contains(it)).filter(has_moved));
        }
        for stray in strays {
            world.get_entity_mut(stray).into_iter().for_each(|mut stray| _ = stray.remove::<ChildOf>());
        }
    }

    /// Spawns the members that are gone, despawns what has been spawned since, and returns the members' present ids.
    pub fn respawn(&self, world: &mut World, renamed: &mut EntityHashMap<Entity>) -> EntityHashSet {
        for member in &self.list {
            if member.can_respawn && world.get_entity(renamed.get_mapped(member.entity)).is_err() {
                renamed.insert(member.entity, world.spawn_empty().id());
            }
            if let Some(mut entity) = renamed.get(&member.entity).and_then(|&it| world.get_entity_mut(it).ok()) {
                entity.insert(FirstId(member.first_id));
            }
        }
        let present: EntityHashSet = self.list.iter().map(|member| renamed.get_mapped(member.entity)).collect();
        let mut strangers = find(world, &[]);
        strangers.retain(|&entity| !present.contains(&entity) && self.is_new(world, entity));
        strangers.into_iter().for_each(|stranger| _ = world.try_despawn(stranger));
        present
    }

    /// Gives the members their children again, in order. That order decides in which order a cut makes entities.
    pub fn attach(&self, world: &mut World, renamed: &mut EntityHashMap<Entity>) {
        for member in self.list.iter().filter(|member| !member.children.is_empty()) {
            let parent = renamed.get_mapped(member.entity);
            let children: Vec<_> = member.children.iter().map(|&child| renamed.get_mapped(child)).collect();
            for (&child, saved) in children.iter().zip(&member.children) {
                let is_due = world.parent(child).is_none_or(|it| it != parent && self.set.contains(saved));
                if is_due && world.get_entity(parent).is_ok() {
                    world.get_entity_mut(child).into_iter().for_each(|mut child| _ = child.insert(ChildOf(parent)));
                }
            }
            if let Some(mut present) = world.get_mut::<Children>(parent).filter(|present| present[..] != children) {
                let places: EntityHashMap<_> = children.into_iter().zip(0..).collect();
                present.sort_by_key(|child| places.get(child).copied().unwrap_or(usize::MAX));
            }
        }
    }

    /// The members that the engine has as they are not: those that are gone, or are hidden or shown by other means.
    pub fn out_of_step(&self, world: &World, renamed: &mut EntityHashMap<Entity>) -> Vec<Entity> {
        let differs = |member: &Member| {
            let entity = renamed.get_mapped(member.entity);
            let is_hidden = disabling(world, entity).next().is_some();
            (world.get_entity(entity).is_err() || is_hidden != member.is_hidden).then_some(entity)
        };
        self.list.iter().filter_map(differs).collect()
    }
}
