//! A fingerprint of a world's state, to check that two machines agree.

use super::World;
use super::inventory::Inventory;
use crate::dynamics::body::BodyRef;
use crate::id::BodyId;
use crate::storage::{Digest, Hasher};

impl World {
    /// A fingerprint of all the world's state. Worlds that have had the same calls have the same one, on any platform,
    /// and [`diff`](Self::diff) tells why two differ.
    ///
    /// Its cost follows the moving bodies, the joints and the contacts. Shapes and static bodies keep a running digest,
    /// so only those that have changed since the last call are read.
    #[doc(alias = "checksum")]
    pub fn state_hash(&self) -> u64 {
        let mut hasher = Hasher::default();
        self.core.hash_bodies(&mut hasher);
        self.core.hash_shapes(&mut hasher);
        self.core.hash_contacts(&mut hasher);
        self.take_inventory(&mut Inventory::Hash(&mut hasher));
        hasher.finish()
    }

    /// The first body that only one of two worlds has, or whose pose, motion, mass or properties differ between them.
    /// It is quick. [`diff`](Self::diff) is slower, and tells more.
    pub fn first_difference(&self, other: &Self) -> Option<BodyId> {
        let digest = |body: BodyRef<'_>| {
            Hasher::digest(|hasher| {
                body.record().add_to(hasher);
                body.motion().add_to(hasher);
            })
        };
        let differs = |body: &BodyRef<'_>, world: &Self| world.body(body.id()).map(digest) != Ok(digest(*body));
        let firsts = [self.bodies().find(|body| differs(body, other)), other.bodies().find(|body| differs(body, self))];
        firsts.into_iter().flatten().map(BodyRef::id).min()
    }
}
