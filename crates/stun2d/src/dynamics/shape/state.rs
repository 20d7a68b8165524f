//! The state of shapes, for the hash and for `diff`.
//!
//! The hash takes a shape's geometry from its convex parts, and not from its outline. A large outline would be read
//! again whenever another shape in its page changed.

use super::{Blueprint, Part, ShapeRecord};
use crate::dynamics::Core;
use crate::geometry::Convex;
use crate::storage::{Digest, Hasher};
use crate::world::inventory::{Listing, Object};

impl Digest for Convex {
    fn add_to(&self, hasher: &mut Hasher) {
        hasher.floats(bytemuck::cast_slice(self.points()));
        hasher.floats(&[self.radius]);
    }
}

impl Digest for Part {
    fn add_to(&self, hasher: &mut Hasher) {
        self.convex.add_to(hasher);
        hasher.value(&(self.body.0, self.shape, self.next, self.one_sided, self.material_id));
    }
}

impl Digest for ShapeRecord {
    fn add_to(&self, hasher: &mut Hasher) {
        hasher.value(&(self.options, self.belts(), self.one_way()));
        self.edge_material_ids().iter().for_each(|id| hasher.value(id));
    }
}

impl Digest for Blueprint {
    fn add_to(&self, hasher: &mut Hasher) {
        self.convexes.iter().for_each(|convex| convex.add_to(hasher));
        hasher.value(&(self.options, &self.detail.belts, self.detail.one_way, self.one_sided));
    }
}

impl Core {
    pub(crate) fn hash_shapes(&self, hasher: &mut Hasher) {
        self.shapes.records.entries.add_to(hasher);
        self.shapes.parts.add_to(hasher);
    }

    pub(crate) fn list_shapes(&self, listing: &mut Listing) {
        for (key, record) in self.shapes.records.iter() {
            let (shape, object) = (key.index, Object::Shape(self.shapes.id(key.index)));
            listing.add(object, "", &self.shape_definition(shape));
            listing.add(object, "body", &self.id_of(self.shapes.body_of(shape)));
            let distances: Vec<f64> = record.belts().iter().map(|run| run.distance(self.time())).collect();
            listing.add(object, "belt_distances", &distances);
            listing.add(object, "part_slots", &self.shapes.parts_of(shape).map(|(slot, _)| slot).collect::<Vec<_>>());
        }
    }
}
