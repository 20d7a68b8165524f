//! Wraps tracks around their wheels, and names their links and hinges.

use stun2d::{TrackId, World};

use super::Stage;
use super::fault::{Outcome, unnamed};
use super::names::Named;
use crate::{Error, model};

impl Named for TrackId {
    const KIND: &'static str = "track";

    fn is_in(self, world: &World) -> bool {
        world.track(self).is_ok()
    }
}

impl Stage {
    pub(super) fn add_tracks(&mut self, tracks: &[model::Track]) -> Result<(), Error> {
        for (index, given) in tracks.iter().enumerate() {
            self.add_track(given).map_err(|fault| Error::from(fault).in_item("tracks", index))?;
        }
        Ok(())
    }

    fn add_track(&mut self, given: &model::Track) -> Outcome {
        let mut track = given.without_replaced_ids();
        if !track.wheels.is_empty() {
            return Err(unnamed("wheels").into());
        }
        for (index, wheel) in given.wheels.iter().enumerate() {
            let name = self.bodies.resolve(&format!("wheels[{index}]"), wheel)?;
            track.wheels.push(self.body(name)?);
        }
        let id = self.world.add_track(track)?;

        let Self { world, bodies, joints, tracks, .. } = self;
        let name = Some(given.name.as_str());
        let (whole, links, hinges) = (tracks.define(name), bodies.define(name), joints.define(name));
        tracks.give(whole, id, world);
        world.track(id)?.links().for_each(|link| _ = bodies.give_to_part(links, link.id(), world));
        world.track(id)?.hinges().for_each(|hinge| _ = joints.give_to_part(hinges, hinge.id(), world));
        Ok(())
    }
}
