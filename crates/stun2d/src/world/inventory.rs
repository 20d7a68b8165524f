//! The one list of a world's state, from which both the hash and `diff` are made.

use super::World;
use crate::id::{BodyId, CordId, FieldId, InstanceId, JointId, Key, LiquidId, ShapeId, SoftBodyId, TrackId, WaterId};
use crate::storage::{Hasher, Registry};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::Debug;

/// What a [`Difference`](crate::Difference) belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[non_exhaustive]
pub enum Object {
    /// The world as a whole: its settings, clock, air, bounds, waiting events and future ids.
    World,
    /// A body, with what it is as a character, a boat and so on.
    Body(BodyId),
    /// A shape.
    Shape(ShapeId),
    /// A joint.
    Joint(JointId),
    /// A region of water.
    Water(WaterId),
    /// A force field.
    Field(FieldId),
    /// A track.
    Track(TrackId),
    /// A cord.
    Cord(CordId),
    /// An instance of a prefab.
    Instance(InstanceId),
    /// The contact of two shapes.
    Contact(ShapeId, ShapeId),
    /// A liquid. Its particles are listed with the world.
    Liquid(LiquidId),
    /// A soft body.
    SoftBody(SoftBodyId),
}

impl Object {
    /// The object without the generations of its ids. Two peers that add unlike things in one call give them unlike
    /// ids, but the same slot.
    fn slot(mut self) -> Self {
        let forget = |key: &mut Key| key.generation = 0;
        match &mut self {
            Self::World => {}
            Self::Body(BodyId(key)) | Self::Shape(ShapeId(key)) | Self::Joint(JointId(key)) => forget(key),
            Self::Water(WaterId(key)) | Self::Field(FieldId(key)) => forget(key),
            Self::Track(TrackId(key)) | Self::Cord(CordId(key)) | Self::Instance(InstanceId(key)) => forget(key),
            Self::Liquid(LiquidId(key)) | Self::SoftBody(SoftBodyId(key)) => forget(key),
            Self::Contact(ShapeId(a), ShapeId(b)) => [a, b].into_iter().for_each(forget),
        }
        self
    }
}

/// An object, and the values of its fields as [`Debug`] writes them.
pub(super) struct Listed {
    pub object: Object,
    pub fields: Vec<(&'static str, String)>,
}

/// A world's state as text, by the slot of each object.
#[derive(Default)]
pub(crate) struct Listing(pub(super) BTreeMap<Object, Listed>);

impl Listing {
    /// With an empty `field`, the fields of `value` are the object's own. A field may be added more than once.
    pub fn add(&mut self, object: Object, field: &'static str, value: &dyn Debug) {
        let listed = self.0.entry(object.slot()).or_insert(Listed { object, fields: Vec::new() });
        listed.fields.push((field, format!("{value:?}")));
    }
}

/// Takes in a world's state, to hash it or to list it.
pub(crate) enum Inventory<'a> {
    Hash(&'a mut Hasher),
    List(&'a mut Listing),
}

impl Inventory<'_> {
    /// See [`Listing::add`].
    #[inline]
    pub fn add(&mut self, object: Object, field: &'static str, value: &(impl Serialize + Debug)) {
        match self {
            Self::Hash(hasher) => hasher.value(&(object, field, value)),
            Self::List(listing) => listing.add(object, field, value),
        }
    }

    /// Adds the ids that a registry will use again.
    pub fn add_free_ids<T>(&mut self, field: &'static str, registry: &Registry<T>) {
        match self {
            _ if registry.is_unused() => {}
            Self::Hash(hasher) => hasher.value(&(field, registry.free_digest())),
            Self::List(listing) => listing.add(Object::World, field, &registry.free_keys()),
        }
    }
}

impl World {
    /// Adds all state but bodies, shapes and contacts. Those are many, so the hash has quicker ways to read them.
    pub(super) fn take_inventory(&self, inventory: &mut Inventory<'_>) {
        let core = &self.core;
        inventory.add(Object::World, "settings", &core.settings);
        inventory.add(Object::World, "local_tags", &core.has_local_tags);
        inventory.add(Object::World, "step_count", &core.clock.steps);
        inventory.add(Object::World, "time", &core.clock.time);
        inventory.add(Object::World, "pending_events", &core.events.pending);
        inventory.add_free_ids("free_body_ids", &core.graph.bodies.ids);
        inventory.add_free_ids("free_shape_ids", &core.shapes.records);
        core.list_joints(inventory);
        core.aims.iter().for_each(|(body, aim)| inventory.add(Object::Body(*body), "move_to", aim));
        self.ignored_pairs().for_each(|[a, b]| inventory.add(Object::Body(a), "ignores", &b));
        self.features.all().for_each(|feature| feature.list(core, inventory));
    }
}
