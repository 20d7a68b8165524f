//! The cache: what a world needs, beyond its durable part, to go on with the same bits.

use crate::error::Result;
use crate::id::BodyId;
use crate::math::Aabb;
use crate::snapshot::{Reader, Writer, ensure};
use crate::store::{BodyIndex, Layer, Part};
use crate::world::World;

impl World {
    pub(super) fn write_cache(&self, out: &mut Writer) {
        self.write_body_cache(out);
        self.write_boxes(out);
        self.write_joint_cache(out);
        self.write_contacts(out);
        self.write_character_cache(out);
    }

    pub(super) fn read_cache(&mut self, input: &mut Reader<'_>) -> Result {
        self.read_body_cache(input)?;
        self.read_boxes(input)?;
        self.read_joint_cache(input)?;
        self.read_contacts(input)?;
        self.read_character_cache(input)
    }

    fn write_body_cache(&self, out: &mut Writer) {
        let bodies = &self.graph.bodies;
        for (_, &body) in bodies.ids.iter() {
            let motion = &bodies.motions[body];
            out.put(&(motion.quiet_shift, motion.quiet_turn, motion.slack, motion.ahead));
            out.put(&bodies.is_in_crowd(body));
        }
        out.put(&bodies.awake.iter().map(|&body| BodyId(bodies.records[body].key)).collect::<Vec<_>>());
        out.put(&bodies.overloaded);
        out.put(&bodies.boxed_for);
    }

    fn read_body_cache(&mut self, input: &mut Reader<'_>) -> Result {
        let bodies = &mut self.graph.bodies;
        bodies.in_crowd.resize(bodies.records.moving.len(), false);
        for (_, &body) in bodies.ids.iter() {
            let motion = &mut bodies.motions[body];
            (motion.quiet_shift, motion.quiet_turn, motion.slack, motion.ahead) = input.get_unchecked()?;
            if input.get()? {
                ensure(bodies.records[body].is_dynamic(), "a body in a crowd is not dynamic")?;
                bodies.in_crowd[body.slot()] = true;
            }
        }
        for id in input.get::<Vec<BodyId>>()? {
            let body: BodyIndex = bodies.find(id)?;
            let record = &bodies.records[body];
            ensure(record.options.enabled && !body.is_static() && !record.is_awake(), "a body cannot wake")?;
            bodies.list_awake(body);
        }
        bodies.overloaded = input.get()?;
        bodies.boxed_for = input.get()?;
        Ok(())
    }

    /// The boxes of the level are not saved, since they have no room to spare and so follow from its shapes.
    fn write_boxes(&self, out: &mut Writer) {
        for part in self.shapes.parts.iter().filter(|part| has_room(part)) {
            let aabb = self.proxies.aabb(part);
            let previous = (part.layer == Layer::Moving).then(|| self.proxies.previous[part.proxy as usize]);
            out.put(&(aabb, previous.filter(|&previous| previous != aabb)));
        }
    }

    fn read_boxes(&mut self, input: &mut Reader<'_>) -> Result {
        for part in self.shapes.parts.iter().filter(|part| has_room(part)) {
            let (aabb, previous): (Aabb, Option<Aabb>) = (input.get()?, input.get_unchecked()?);
            ensure(aabb.overlaps(aabb), "a box is inside out")?;
            self.proxies.move_part(part, aabb);
            if part.layer == Layer::Moving {
                self.proxies.previous[part.proxy as usize] = previous.unwrap_or(aabb);
            }
        }
        Ok(())
    }
}

fn has_room(part: &Part) -> bool {
    part.layer != Layer::Absent && !part.body.is_static()
}
