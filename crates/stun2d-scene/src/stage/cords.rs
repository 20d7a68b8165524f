//! Ties cords to their bodies, and names their links and joints.

use stun2d::{CordId, World};

use super::Stage;
use super::fault::{Outcome, unnamed};
use super::names::Named;
use super::script::Deed;
use crate::{Error, model};

impl Named for CordId {
    const KIND: &'static str = "cord";

    fn is_in(self, world: &World) -> bool {
        world.cord(self).is_ok()
    }
}

impl Stage {
    pub(super) fn add_cords(&mut self, cords: &[model::Cord]) -> Result<(), Error> {
        for (index, given) in cords.iter().enumerate() {
            self.add_cord(given).map_err(|fault| Error::from(fault).in_item("cords", index))?;
        }
        Ok(())
    }

    fn add_cord(&mut self, given: &model::Cord) -> Outcome {
        let mut cord = given.without_replaced_ids();
        for (key, name, id, anchor) in
            [("a", &given.a, &mut cord.a, cord.anchor_a), ("b", &given.b, &mut cord.b, cord.anchor_b)]
        {
            if id.is_some() {
                return Err(unnamed(key).into());
            }
            if let Some(name) = name {
                let name = self.bodies.resolve(key, name)?;
                *id = Some(self.holder(name)?.body_at(anchor));
            }
        }
        let id = self.world.add_cord(cord)?;

        let Self { world, bodies, joints, cords, .. } = self;
        let name = Some(given.name.as_str());
        let (whole, links, hinges) = (cords.define(name), bodies.define(name), joints.define(name));
        cords.give(whole, id, world);
        world.cord(id)?.links().for_each(|link| _ = bodies.give_to_part(links, link.id(), world));
        world.cord(id)?.joints().for_each(|joint| _ = joints.give_to_part(hinges, joint.id(), world));
        Ok(())
    }

    /// Prepares the `cord` key of a `remove` action.
    pub(super) fn prepare_cord_removal(&mut self, cord: Option<&str>) -> Result<Deed, Error> {
        let cord = cord.map(|name| self.cords.resolve("cord", name)).transpose()?;
        Ok(Box::new(move |Stage { world, cords, .. }| {
            cord.map_or(Ok(()), |name| Ok(world.remove_cord(cords.id(name, world)?)?))
        }))
    }
}
