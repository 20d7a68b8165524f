//! Makes the record of a track whose links and hinges have been copied.

use super::{Track, TrackRecord};
use crate::error::{Error, Result, check};
use crate::id::{BodyId, JointId, TrackId};
use crate::math::{Similarity, multiply};
use crate::world::World;

impl TrackRecord {
    /// The checked record of a similar track. It still has the ids of the original.
    pub fn placed(&self, similarity: Similarity) -> Result<Self> {
        let mut track = self.clone();
        track.link_length = check::not_negative("link_length", self.link_length * similarity.length())?;
        track.definition.thickness *= similarity.length();
        multiply(&mut track.definition.break_force, similarity.force());
        track.definition.check()?;
        if !track.is_counted_right() {
            return Err(Error::invalid("links", "are miscounted; make the prefab again"));
        }
        check::count("links", track.links.len(), 1, Track::MAX_LINKS as usize)?;
        // A mirror reverses the links' x axes and their order, so the loop is clockwise when it is read backward.
        if similarity.scale.is_mirror() {
            track.links.reverse();
            track.hinges.reverse();
            track.hinges.rotate_left(1);
        }
        Ok(track)
    }
}

impl World {
    /// `body` and `joint` give the id of the copy of each.
    pub(crate) fn add_copied_track(
        &mut self,
        mut track: TrackRecord,
        body: impl Fn(BodyId) -> BodyId,
        joint: impl Fn(JointId) -> JointId,
    ) -> TrackId {
        track.links.iter_mut().chain(&mut track.definition.wheels).for_each(|id| *id = body(*id));
        track.hinges.iter_mut().for_each(|id| *id = joint(*id));
        let stamp = self.core.stamp(&track);
        TrackId(self.features.tracks.insert(track, stamp))
    }
}
