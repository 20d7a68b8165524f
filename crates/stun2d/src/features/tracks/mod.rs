//! Linked belts: closed loops of hinged links around wheels.
//!
//! The links and their hinges are ordinary bodies and joints, so a step knows nothing of tracks. A track only lays
//! them out, and remembers which they are.

mod calls;
mod copying;
mod definition;
mod layout;
mod tuning;

pub use calls::TrackRef;
pub use definition::Track;

use super::{Edit, Feature};
use crate::dynamics::Core;
use crate::error::{Result, Verdict, check, ensure};
use crate::id::{BodyId, JointId, TrackId};
use crate::storage::{Registry, SavedIds};
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Reader, Writer};
use serde::{Deserialize, Serialize};

/// The definition of a track, and its links and hinges. Any body or joint that it names may have been removed since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TrackRecord {
    pub definition: Track,
    /// Clockwise around the loop.
    pub links: Vec<BodyId>,
    /// Hinge i joins link i to the next link.
    pub hinges: Vec<JointId>,
    pub link_length: f32,
}

impl Default for TrackRecord {
    fn default() -> Self {
        Self { definition: Track::new([], 0, 0.0), links: Vec::new(), hinges: Vec::new(), link_length: 0.0 }
    }
}

impl TrackRecord {
    fn is_counted_right(&self) -> bool {
        [self.links.len(), self.hinges.len()] == [self.definition.links as usize; 2]
    }
}

pub(crate) type Tracks = Registry<TrackRecord>;

/// The section of a snapshot. The links and hinges are saved as ordinary bodies and joints.
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    ids: SavedIds,
    /// In the order of their ids.
    tracks: Vec<TrackRecord>,
}

impl Feature for Tracks {
    fn follow(&mut self, _: &mut Core, edit: Edit<'_>) {
        if let Edit::Retagged(map) = edit {
            self.keys().into_iter().for_each(|key| map.apply(&mut self[key.index].definition.tag));
        }
    }

    fn list(&self, _: &Core, inventory: &mut Inventory<'_>) {
        self.iter().for_each(|(key, track)| inventory.add(Object::Track(TrackId(key)), "", track));
        inventory.add_free_ids("free_track_ids", self);
    }

    fn validate(&self, _: &Core) -> Verdict {
        ensure(self.iter().all(|(_, record)| record.is_counted_right()), "a track has lost count of its links")
    }

    fn save(&self, _: &Core, snapshot: &mut Writer) {
        if !self.is_unused() {
            let tracks = self.iter().map(|(_, record)| record.clone()).collect();
            snapshot.put("tracks", &Saved { ids: self.saved_ids(), tracks });
        }
    }

    fn load(&mut self, _: &mut Core, snapshot: &mut Reader<'_>) -> Result {
        let Saved { ids, tracks } = snapshot.take("tracks")?;
        *self = ids.restore(tracks.len())?;
        for (key, record) in self.keys().into_iter().zip(tracks) {
            record.definition.check()?;
            check::count("links", record.links.len(), 1, Track::MAX_LINKS as usize)?;
            check::range("link_length", record.link_length, 0.0, f32::MAX)?;
            self[key.index] = record;
        }
        Ok(())
    }
}
