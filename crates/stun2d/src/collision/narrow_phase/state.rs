//! The state of contacts, for the hash and for `diff`: what each close pair carries into the next step.

use super::{ContactPair, Manifold};
use crate::dynamics::Core;
use crate::storage::Hasher;
use crate::world::inventory::{Listing, Object};

impl Core {
    fn close_contacts(&self) -> impl Iterator<Item = (&ContactPair, &Manifold)> {
        self.graph.contacts.pairs.iter().zip(&self.graph.contacts.manifolds)
    }

    pub(crate) fn hash_contacts(&self, hasher: &mut Hasher) {
        for (pair, manifold) in self.close_contacts() {
            let Manifold { normal_forces: [first, second], friction_force, rolling_torque, passing, .. } = *manifold;
            hasher.word(u64::from(pair.parts[0]) << 32 | u64::from(pair.parts[1]));
            hasher.floats(&[first, second, friction_force, rolling_torque, passing]);
        }
    }

    pub(crate) fn list_contacts(&self, listing: &mut Listing) {
        for (place, (pair, manifold)) in self.close_contacts().enumerate() {
            let [a, b] = pair.parts.map(|part| self.shapes.id(self.shapes.parts[part].shape));
            let object = Object::Contact(a, b);
            listing.add(object, "normal_forces", &manifold.normal_forces);
            listing.add(object, "friction_force", &manifold.friction_force);
            listing.add(object, "rolling_torque", &manifold.rolling_torque);
            listing.add(object, "passing", &manifold.passing);
            listing.add(object, "part_slots", &pair.parts);
            listing.add(object, "slot", &place);
        }
    }
}
