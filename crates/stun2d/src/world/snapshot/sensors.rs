//! The visits to sensors, in the durable part.

use crate::error::Result;
use crate::id::ShapeId;
use crate::sensors::Sensors;
use crate::snapshot::{Reader, Writer, damaged};
use crate::world::World;

impl World {
    pub(super) fn write_sensors(&self, out: &mut Writer) {
        let Sensors { visits, edited, by_visitor: _, survey: _ } = &self.sensors;
        let ids = |visit: &[u32; 2]| visit.map(|shape| ShapeId(self.shapes.records.key(shape)));
        out.put(&visits.all().iter().map(ids).collect::<Vec<_>>());
        out.put(edited);
    }

    pub(super) fn read_sensors(&mut self, input: &mut Reader<'_>) -> Result {
        let mut visits = self.read_shape_pairs(input)?;
        self.sensors.visits.insert(&visits);
        visits.iter_mut().for_each(|visit| visit.reverse());
        visits.sort_unstable();
        self.sensors.by_visitor.insert(&visits);
        self.sensors.edited = input.get()?;
        self.validate_sensors().map_err(damaged)
    }
}
