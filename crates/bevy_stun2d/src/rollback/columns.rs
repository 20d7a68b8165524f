//! Copies one type of component from the entities of a snapshot, and writes it back.

use bevy_app::App;
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;

/// Whose a type of component is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owner {
    /// Any entity that has it belongs in a snapshot.
    Plugin,
    /// It is saved only from the entities that are in a snapshot for another reason.
    Other,
}

/// The types of component that a snapshot holds.
#[derive(Resource, Default)]
pub(super) struct ColumnTypes(pub Vec<ColumnType>);

pub(super) struct ColumnType {
    pub id: ComponentId,
    pub owner: Owner,
    pub copy: Box<dyn Fn(&World, &[Entity]) -> Box<dyn Column> + Send + Sync>,
}

/// The saved values of one type.
pub(super) trait Column: Send + Sync {
    /// Gives the values back. `renamed` has the new id of each entity that has one.
    fn write(&self, world: &mut World, renamed: &mut EntityHashMap<Entity>);
}

struct Values<C> {
    values: Vec<(Entity, C)>,
    /// A value that is the same is not written, so that the game sees no change.
    is_same: fn(&C, &C) -> bool,
}

impl<C: Component + Clone> Column for Values<C> {
    fn write(&self, world: &mut World, renamed: &mut EntityHashMap<Entity>) {
        for (entity, saved) in &self.values {
            let Ok(mut entity) = world.get_entity_mut(renamed.get_mapped(*entity)) else { continue };
            let mut value = saved.clone();
            C::map_entities(&mut value, renamed);
            if !entity.get().is_some_and(|present| (self.is_same)(present, &value)) {
                entity.insert(value);
            }
        }
    }
}

pub(crate) fn add_column<C: Component + Clone>(app: &mut App, owner: Owner, is_same: fn(&C, &C) -> bool) {
    let id = app.world_mut().register_component::<C>();
    let copy = move |world: &World, entities: &[Entity]| -> Box<dyn Column> {
        let values = entities.iter().filter_map(|&entity| Some((entity, world.get::<C>(entity)?.clone())));
        Box::new(Values { values: values.collect(), is_same })
    };
    let mut types = app.world_mut().get_resource_or_init::<ColumnTypes>();
    if types.0.iter().all(|known| known.id != id) {
        types.0.push(ColumnType { id, owner, copy: Box::new(copy) });
    }
}

/// The entities that have a component, disabled or not.
pub(crate) fn holders(world: &World, id: ComponentId) -> impl Iterator<Item = Entity> {
    let archetypes = world.archetypes().iter().filter(move |archetype| archetype.contains(id));
    archetypes.flat_map(|archetype| archetype.entities().iter().map(|entity| entity.id()))
}

/// One type of component in a snapshot.
pub(super) struct SavedColumn {
    id: ComponentId,
    owner: Owner,
    entities: Vec<Entity>,
    pub values: Box<dyn Column>,
}

impl SavedColumn {
    pub fn take(world: &World, kind: &ColumnType, members: &EntityHashSet) -> Self {
        let entities: Vec<_> = holders(world, kind.id).filter(|entity| members.contains(entity)).collect();
        Self { id: kind.id, owner: kind.owner, values: (kind.copy)(world, &entities), entities }
    }

    /// Takes the component from the entities that did not have it. `members` has the present ids.
    pub fn erase(&self, world: &mut World, members: &EntityHashSet, renamed: &mut EntityHashMap<Entity>) {
        let had: EntityHashSet = self.entities.iter().map(|&entity| renamed.get_mapped(entity)).collect();
        let is_extra = |it: &Entity| !had.contains(it) && (self.owner == Owner::Plugin || members.contains(it));
        for entity in holders(world, self.id).filter(is_extra).collect::<Vec<_>>() {
            world.get_entity_mut(entity).into_iter().for_each(|mut entity| _ = entity.remove_by_id(self.id));
        }
    }
}
