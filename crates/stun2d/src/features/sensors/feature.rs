//! How the visits to sensors follow edits, and are hashed, checked and saved.

use super::{Sensors, flip};
use crate::dynamics::Core;
use crate::error::{Result, Verdict};
use crate::features::{Edit, Feature, Leave};
use crate::id::{BodyId, ShapeId};
use crate::storage::Order;
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Reader, Writer};
use serde::{Deserialize, Serialize};

/// The section of a snapshot.
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    /// Each is a sensor and its visitor, in rising order.
    visits: Vec<[ShapeId; 2]>,
    edited: Vec<BodyId>,
}

impl Feature for Sensors {
    fn follow(&mut self, core: &mut Core, edit: Edit<'_>) {
        // With no sensors there is nothing to record. The first sensor to be added searches for its own visitors.
        if core.proxies.sensors.is_empty() {
            return;
        }
        let (bodies, shapes, events) = (&core.graph.bodies, &core.shapes, &mut core.events.pending);
        match edit {
            Edit::Entered(body) | Edit::Changed(body) => self.note_edit(BodyId(bodies.records[body].key), bodies),
            // A body that changes its type stays where it is, and so do its visits.
            Edit::Leaving(body, Leave::Disabled | Leave::Removed) => {
                shapes.of_body(&bodies.records[body]).for_each(|shape| self.end_visits(shape, shapes, bodies, events));
            }
            Edit::ShapeLeaving(shape) => self.end_visits(shape, shapes, bodies, events),
            _ => {}
        }
    }

    fn list(&self, core: &Core, inventory: &mut Inventory<'_>) {
        for visit in self.visits.all() {
            let [sensor, visitor] = visit.map(|shape| core.shapes.id(shape));
            inventory.add(Object::Shape(sensor), "visitor", &visitor);
        }
    }

    fn validate(&self, core: &Core) -> Verdict {
        let (shapes, bodies) = (&core.shapes, &core.graph.bodies);
        let (visits, flipped) = (self.visits.all(), self.by_visitor.all());
        if !visits.is_sorted_by(|a, b| a < b) || !flipped.is_sorted_by(|a, b| a < b) {
            return Err("the visits to sensors are out of order");
        }
        if visits.len() != flipped.len() || !flipped.iter().all(|&pair| self.visits.contains(flip(pair))) {
            return Err("sensors and their visitors disagree");
        }
        let is_present = |shape: u32| {
            let record = shapes.records.entries.get(shape).filter(|entry| entry.generation % 2 == 1);
            record.is_some_and(|entry| entry.value.options.enabled)
                && bodies.records[shapes.body_of(shape)].options.enabled
        };
        let is_sensor = |shape: u32| shapes.records[shape].options.sensor;
        if !visits.iter().all(|&[sensor, visitor]| {
            is_present(sensor) && is_present(visitor) && is_sensor(sensor) && sensor != visitor
        }) {
            return Err("a visit to a sensor has outlived one of its shapes");
        }
        Ok(())
    }

    fn save(&self, core: &Core, snapshot: &mut Writer) {
        let visits: Vec<_> = self.visits.all().iter().map(|visit| visit.map(|shape| core.shapes.id(shape))).collect();
        if !visits.is_empty() || !self.edited.is_empty() {
            snapshot.put("sensors", &Saved { visits, edited: self.edited.clone() });
        }
    }

    fn load(&mut self, core: &mut Core, snapshot: &mut Reader<'_>) -> Result {
        let Saved { visits, edited } = snapshot.take("sensors")?;
        let visits = core.shapes.find_pairs(&visits)?;
        let mut by_visitor: Vec<_> = visits.iter().copied().map(flip).collect();
        by_visitor.order();
        self.visits.insert(&visits);
        self.by_visitor.insert(&by_visitor);
        self.edited = edited;
        Ok(())
    }
}
