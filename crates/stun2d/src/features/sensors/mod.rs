//! Sensors: shapes that stop nothing, and report what overlaps them. One such overlap is a visit.
//!
//! Sensors have their own BVH, and no contacts. Only a body that is awake or has been edited can begin or end a visit,
//! so only such bodies search for overlaps. The sensors of a level therefore cost no time until a body comes near.

mod calls;
mod crossing;
mod feature;
mod pair_set;
mod search;
mod tuning;

use search::VisitSearch;

use crate::dynamics::body::Bodies;
use crate::dynamics::shape::Shapes;
use crate::event::Event;
use crate::id::BodyId;
use crate::storage::reusing_clone;
use pair_set::PairSet;

/// The numbers of a sensor and of a shape that overlaps it.
type Visit = [u32; 2];

reusing_clone! {
    #[derive(Default)]
    pub(crate) struct Sensors {
        /// The visits whose beginnings have been reported, and whose ends have not.
        pub visits: PairSet,
        /// The same visits, each with its visitor first.
        pub by_visitor: PairSet,
        /// The bodies that have been edited since the last step. The list may have duplicates, and stale ids.
        pub edited: Vec<BodyId>,
        pub search: VisitSearch,
    }
}

fn flip([first, second]: [u32; 2]) -> [u32; 2] {
    [second, first]
}

fn begin_event(visit: Visit, shapes: &Shapes, bodies: &Bodies) -> Event {
    let [sensor, visitor] = visit.map(|shape| shapes.collider(shape, bodies));
    Event::SensorBegin { sensor, visitor }
}

fn end_event(visit: Visit, shapes: &Shapes, bodies: &Bodies) -> Event {
    let [sensor, visitor] = visit.map(|shape| shapes.collider(shape, bodies));
    Event::SensorEnd { sensor, visitor }
}

impl Sensors {
    /// Makes the next step search for a body's overlaps, even if the body is asleep or static.
    pub fn note_edit(&mut self, body: BodyId, bodies: &Bodies) {
        // A paused world may be edited for ever, so the list is compacted when it grows long.
        bodies.compact(&mut self.edited);
        if self.edited.last() != Some(&body) {
            self.edited.push(body);
        }
    }

    /// Ends every visit in which a shape is the sensor or the visitor.
    pub fn end_visits(&mut self, shape: u32, shapes: &Shapes, bodies: &Bodies, events: &mut Vec<Event>) {
        events.extend(self.visits_of(shape).map(|visit| end_event(visit, shapes, bodies)));
        self.by_visitor.remove(self.visits.starting_with(shape).iter().copied().map(flip));
        self.visits.remove(self.by_visitor.starting_with(shape).iter().copied().map(flip));
        self.visits.remove_starting_with(shape);
        self.by_visitor.remove_starting_with(shape);
    }

    /// The visits in which a shape is the sensor or the visitor.
    fn visits_of(&self, shape: u32) -> impl Iterator<Item = Visit> {
        let by_it = self.by_visitor.starting_with(shape).iter().copied().map(flip);
        self.visits.starting_with(shape).iter().copied().chain(by_it)
    }
}
