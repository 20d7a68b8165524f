//! The instances of a world, and which bodies belong to each.

use crate::dynamics::Core;
use crate::error::{Result, Verdict, check, ensure};
use crate::features::{Edit, Feature, Leave};
use crate::id::{BodyId, CordId, FieldId, InstanceId, JointId, SoftBodyId, TrackId, WaterId};
use crate::storage::{Hasher, Paged, Registry, SavedIds, reusing_clone};
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Reader, Writer};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What belongs to an instance. Any body, joint, track or cord that it names may have been removed since.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Members {
    pub bodies: Vec<BodyId>,
    pub joints: Vec<JointId>,
    pub tracks: Vec<TrackId>,
    pub cords: Vec<CordId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub soft_bodies: Vec<SoftBodyId>,
    pub waters: Vec<WaterId>,
    pub fields: Vec<FieldId>,
}

impl Members {
    fn digest_of_rest(&self) -> u64 {
        digest(&(&self.joints, &self.tracks, &self.cords, &self.waters, &self.fields))
    }
}

fn digest(value: &impl Serialize) -> u64 {
    Hasher::new(false).digest(|hasher| hasher.value(value))
}

#[derive(Clone, Default)]
pub(super) struct InstanceRecord {
    /// A rollback shares them.
    pub members: Arc<Members>,
    /// How many of its bodies are still there.
    body_count: usize,
    /// The sum of the digests of those bodies' ids, and a digest of the other members. With these, the world's hash
    /// need not read the members of a large level.
    digest_of_bodies: u64,
    digest_of_rest: u64,
}

impl InstanceRecord {
    fn set_members(&mut self, members: Members) {
        self.digest_of_rest = members.digest_of_rest();
        self.members = Arc::new(members);
    }
}

reusing_clone! {
    #[derive(Default)]
    pub(crate) struct Instances {
        pub(super) records: Registry<InstanceRecord>,
        /// The instance of the body in each slot of the ids. It reaches as far as the last member.
        owners: Paged<Option<InstanceId>>,
        /// How many scopes of filter groups have been given out. None is given twice.
        pub(super) scopes_used: u32,
        /// The instance of the body that is being replaced by its pieces.
        splitting: Option<InstanceId>,
        /// The instance that the present edit has left with no member.
        pub(super) emptied: Option<InstanceId>,
    }
}

impl Instances {
    pub(super) fn insert(&mut self, core: &Core, members: Members, scopes: u32) -> InstanceId {
        let id = InstanceId(self.records.insert(InstanceRecord::default(), core.stamp(&members)));
        members.bodies.iter().for_each(|&body| self.claim(id, body));
        self.records[id.0.index].set_members(members);
        self.scopes_used += scopes;
        id
    }

    /// Forgets an instance, whose members stay in the world.
    pub(super) fn remove(&mut self, core: &Core, id: InstanceId) -> Arc<Members> {
        let bodies: Vec<_> = self.bodies_of(core, id).collect();
        bodies.into_iter().for_each(|body| self.owners[body.0.index] = None);
        self.records.remove(id.0.index).members
    }

    /// The instance of a body that is in the world.
    pub(super) fn owner(&self, body: BodyId) -> Option<InstanceId> {
        *self.owners.get(body.0.index)?
    }

    pub(super) fn bodies_of(&self, core: &Core, id: InstanceId) -> impl Iterator<Item = BodyId> {
        let listed = self.records[id.0.index].members.bodies.iter().copied();
        listed.filter(move |&body| core.graph.bodies.find(body).is_ok() && self.owner(body) == Some(id))
    }

    /// Takes a region of water or a field out of its instance, if it has one.
    pub(super) fn release(&mut self, water: Option<WaterId>, field: Option<FieldId>) {
        let has_it = |Members { waters, fields, .. }: &Members| {
            water.is_some_and(|id| waters.contains(&id)) || field.is_some_and(|id| fields.contains(&id))
        };
        let Some((key, _)) = self.records.iter().find(|(_, record)| has_it(&record.members)) else { return };
        let record = &mut self.records[key.index];
        let members = Arc::make_mut(&mut record.members);
        members.waters.retain(|&id| Some(id) != water);
        members.fields.retain(|&id| Some(id) != field);
        record.digest_of_rest = members.digest_of_rest();
        self.note_if_empty(InstanceId(key));
    }

    fn claim(&mut self, id: InstanceId, body: BodyId) {
        while self.owners.len() <= body.0.index as usize {
            self.owners.push(None);
        }
        self.owners[body.0.index] = Some(id);
        let record = &mut self.records[id.0.index];
        record.body_count += 1;
        record.digest_of_bodies = record.digest_of_bodies.wrapping_add(digest(&body));
    }

    fn adopt_pieces(&mut self, core: &Core, id: InstanceId, pieces: impl Iterator<Item = BodyId>) {
        for piece in pieces {
            if self.owner(piece).is_none() {
                Arc::make_mut(&mut self.records[id.0.index].members).bodies.push(piece);
                self.claim(id, piece);
            }
        }
        // The list is rid of what has gone whenever that is half of it, so it does not grow for ever.
        let record = &mut self.records[id.0.index];
        if record.members.bodies.len() > 2 * record.body_count {
            Arc::make_mut(&mut record.members).bodies.retain(|&body| core.graph.bodies.find(body).is_ok());
        }
    }

    fn note_if_empty(&mut self, id: InstanceId) {
        let InstanceRecord { members, body_count, .. } = &self.records[id.0.index];
        if *body_count == 0 && members.waters.is_empty() && members.fields.is_empty() && self.splitting != Some(id) {
            self.emptied = Some(id);
        }
    }
}

/// The section of a snapshot.
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    ids: SavedIds,
    /// In the order of their ids.
    instances: Vec<Members>,
    scopes_used: u32,
}

impl Feature for Instances {
    fn follow(&mut self, core: &mut Core, edit: Edit<'_>) {
        match edit {
            Edit::Leaving(body, Leave::Removed) => {
                let body = core.id_of(body);
                let Some(id) = self.owner(body) else { return };
                self.owners[body.0.index] = None;
                let record = &mut self.records[id.0.index];
                record.body_count -= 1;
                record.digest_of_bodies = record.digest_of_bodies.wrapping_sub(digest(&body));
                self.note_if_empty(id);
            }
            Edit::Splitting(parent) => self.splitting = self.owner(core.id_of(parent)),
            Edit::Split { pieces, .. } => {
                let Some(id) = self.splitting.take() else { return };
                self.adopt_pieces(core, id, pieces.iter().map(|piece| piece.body));
                self.note_if_empty(id);
            }
            _ => {}
        }
    }

    fn list(&self, core: &Core, inventory: &mut Inventory<'_>) {
        for (key, record) in self.records.iter() {
            let id = InstanceId(key);
            if let Inventory::List(listing) = inventory {
                let bodies = self.bodies_of(core, id).collect();
                listing.add(Object::Instance(id), "", &Members { bodies, ..Members::clone(&record.members) });
            } else {
                inventory.add(Object::Instance(id), "", &[record.digest_of_bodies, record.digest_of_rest]);
            }
        }
        if self.scopes_used > 0 {
            inventory.add(Object::World, "scopes_used", &self.scopes_used);
        }
        inventory.add_free_ids("free_instance_ids", &self.records);
    }

    fn validate(&self, core: &Core) -> Verdict {
        let mut total = 0;
        for (key, record) in self.records.iter() {
            ensure(self.bodies_of(core, InstanceId(key)).count() == record.body_count, "an instance has lost count")?;
            total += record.body_count;
        }
        ensure(self.owners.iter().flatten().count() == total, "a body is in an instance that does not list it")?;
        ensure(self.splitting.or(self.emptied).is_none(), "an edit of an instance is unfinished")
    }

    fn save(&self, _: &Core, snapshot: &mut Writer) {
        if !self.records.is_unused() {
            let instances = self.records.iter().map(|(_, record)| Members::clone(&record.members)).collect();
            snapshot
                .put("instances", &Saved { ids: self.records.saved_ids(), instances, scopes_used: self.scopes_used });
        }
    }

    fn load(&mut self, core: &mut Core, snapshot: &mut Reader<'_>) -> Result {
        let Saved { ids, instances, scopes_used } = snapshot.take("instances")?;
        (self.records, self.scopes_used) = (ids.restore(instances.len())?, scopes_used);
        for (key, members) in self.records.keys().into_iter().zip(instances) {
            for &body in members.bodies.iter().filter(|&&body| core.graph.bodies.find(body).is_ok()) {
                check::sound(self.owner(body).is_none(), "a body is listed in instances twice")?;
                self.claim(InstanceId(key), body);
            }
            self.records[key.index].set_members(members);
        }
        Ok(())
    }
}
