//! The state of bodies, for the hash and for `diff`.
//!
//! The hash reads the stores, so that static bodies cost nothing. `diff` lists the same values by their public names.

use super::{Body, BodyRecord, Motion};
use crate::dynamics::Core;
use crate::storage::{Digest, Hasher};
use crate::world::inventory::{Listing, Object};
use std::mem::offset_of;
use std::ops::Range;

impl Digest for Motion {
    #[inline]
    fn add_to(&self, hasher: &mut Hasher) {
        // The groups before and after these are for the engine's own bookkeeping.
        const STATE: Range<usize> = offset_of!(Motion, previous_center)..offset_of!(Motion, quiet_shift);
        let state = Self { max_extent: 0.0, ..*self };
        hasher.floats(bytemuck::cast_slice(&bytemuck::bytes_of(&state)[STATE]));
    }
}

impl Digest for BodyRecord {
    #[inline]
    fn add_to(&self, hasher: &mut Hasher) {
        hasher.value(&(self.key, self.is_awake(), self.options));
    }
}

impl Core {
    pub(crate) fn hash_bodies(&self, hasher: &mut Hasher) {
        let (records, motions) = (&self.graph.bodies.records, &self.graph.bodies.motions);
        records.level.add_to(hasher);
        motions.level.add_to(hasher);
        for (record, motion) in records.moving.iter().zip(&motions.moving) {
            // Digests that do not wait for each other run side by side in the processor.
            hasher.word(hasher.digest(|it| record.add_to(it)) ^ hasher.digest(|it| motion.add_to(it)));
        }
    }

    pub(crate) fn list_bodies(&self, listing: &mut Listing) {
        for (_, &body) in self.graph.bodies.ids.iter() {
            let (record, motion) = (&self.graph.bodies.records[body], &self.graph.bodies.motions[body]);
            let (object, pose) = (Object::Body(self.id_of(body)), motion.pose());
            let definition = Body {
                position: pose.position,
                angle: pose.angle(),
                velocity: motion.velocity,
                angular_velocity: motion.spin,
                ..self.properties_of(body)
            };
            listing.add(object, "", &definition);
            listing.add(object, "force", &motion.force);
            listing.add(object, "torque", &motion.torque);
            listing.add(object, "total_mass", &record.mass);
            listing.add(object, "total_inertia", &record.inertia);
            listing.add(object, "center", &motion.center);
            listing.add(object, "center_remainder", &motion.remainder);
            listing.add(object, "rotation", &motion.rotation);
            listing.add(object, "local_center", &motion.local_center);
            listing.add(object, "quiet_time", &motion.quiet_time);
            listing.add(object, "previous_center", &motion.previous_center);
            listing.add(object, "previous_rotation", &motion.previous_rotation);
            listing.add(object, "previous_velocity", &motion.previous_velocity);
            listing.add(object, "previous_angular_velocity", &motion.previous_spin);
            listing.add(object, "last_turn", &motion.turn);
            listing.add(object, "slot", &body.slot());
        }
    }
}
