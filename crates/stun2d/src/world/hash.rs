//! A fingerprint of a world's state, to check that two machines agree.

use super::World;
use super::inventory::Inventory;
use crate::dynamics::body::BodyRef;
use crate::id::BodyId;
use crate::recording::record;
use crate::storage::Digest;

impl World {
    /// A fingerprint of all the world's state. Worlds that have had the same calls have the same one, on any platform,
    /// and [`diff`](Self::diff) tells why two differ.
    ///
    /// Its cost follows the moving bodies, the joints and the contacts. Shapes and static bodies keep a running digest,
    /// so only those that have changed since the last call are read.
    #[doc(alias = "checksum")]
    pub fn state_hash(&self) -> u64 {
        self.core.digest(|hasher| {
            self.core.hash_bodies(hasher);
            self.core.hash_shapes(hasher);
            self.core.hash_contacts(hasher);
            self.take_inventory(&mut Inventory::Hash(hasher));
        })
    }

    /// Says that tags may differ between peers, as addresses and the entities of an ECS do. They are then left out of
    /// the hash, of [`diff`](Self::diff), and of the ids of what is added later. By default they are state like any other.
    pub fn set_local_tags(&mut self, local: bool) {
        record!(self.set_local_tags(local));
        if std::mem::replace(&mut self.core.has_local_tags, local) != local {
            self.core.graph.bodies.records.level.forget_digests();
            self.core.shapes.records.entries.forget_digests();
        }
    }

    /// See [`set_local_tags`](Self::set_local_tags).
    pub fn has_local_tags(&self) -> bool {
        self.core.has_local_tags
    }

    /// The first body that only one of two worlds has, or whose pose, motion, mass or properties differ between them.
    /// It is quick. [`diff`](Self::diff) is slower, and tells more.
    pub fn first_difference(&self, other: &Self) -> Option<BodyId> {
        let digest = |body: BodyRef<'_>| {
            self.core.digest(|hasher| {
                body.record().add_to(hasher);
                body.motion().add_to(hasher);
            })
        };
        let differs = |body: &BodyRef<'_>, world: &Self| world.body(body.id()).map(digest) != Ok(digest(*body));
        let firsts = [self.bodies().find(|body| differs(body, other)), other.bodies().find(|body| differs(body, self))];
        firsts.into_iter().flatten().map(BodyRef::id).min()
    }
}
