//! Tracks, in the durable part. Their links and hinges are saved as the bodies and joints that they are.

use crate::error::{Result, check};
use crate::snapshot::{Reader, Writer, damaged, record};
use crate::tracks::{Track, TrackRecord};
use crate::world::World;

record! {
    TrackRecord { definition, links, hinges, link_length }
    Track { wheels, links, thickness, slack, density, friction, filter, break_force, tag }
}

impl World {
    pub(super) fn write_tracks(&self, out: &mut Writer) {
        out.ids(&self.tracks);
        self.tracks.iter().for_each(|(_, record)| out.put(record));
    }

    pub(super) fn read_tracks(&mut self, input: &mut Reader<'_>) -> Result {
        self.tracks = input.ids()?;
        for key in self.tracks.iter().map(|(key, _)| key).collect::<Vec<_>>() {
            let record: TrackRecord = input.get_unchecked()?;
            record.definition.check()?;
            check::count("links", record.links.len(), 1, Track::MAX_LINKS as usize)?;
            check::range("link_length", record.link_length, 0.0, f32::MAX)?;
            self.tracks[key.index] = record;
        }
        self.validate_tracks().map_err(damaged)
    }
}
