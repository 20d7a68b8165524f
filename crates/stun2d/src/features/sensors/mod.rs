//! Sensors: shapes that stop nothing, and report what overlaps them.
//!
//! They have a tree of their own and no contacts. Only a body that is awake or has been edited can begin or end a
//! visit, so only those look around, and a level may hold any number of sensors for nothing.

mod calls;
mod crossing;
mod feature;
mod pair_set;
mod search;
mod tuning;

pub(crate) use search::VisitSearch;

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
        /// The same, each with its visitor first.
        pub by_visitor: PairSet,
        /// The bodies that have been edited since the last step. It may repeat some, and name removed ones.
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
    /// Has the next step look at a body, even if it is asleep or static.
    pub fn note_edit(&mut self, body: BodyId, bodies: &Bodies) {
        // A paused world may be edited for ever.
        if self.edited.len() > 2 * bodies.ids.count {
            self.edited.retain(|&id| bodies.find(id).is_ok());
            self.edited.sort_unstable();
            self.edited.dedup();
        }
        if self.edited.last() != Some(&body) {
            self.edited.push(body);
        }
    }

    /// Ends every visit to a shape or by it.
    pub fn end_visits(&mut self, shape: u32, shapes: &Shapes, bodies: &Bodies, events: &mut Vec<Event>) {
        events.extend(self.visits_of(shape).map(|visit| end_event(visit, shapes, bodies)));
        self.by_visitor.remove(self.visits.starting_with(shape).iter().copied().map(flip));
        self.visits.remove(self.by_visitor.starting_with(shape).iter().copied().map(flip));
        self.visits.remove_starting_with(shape);
        self.by_visitor.remove_starting_with(shape);
    }

    /// The visits to a shape, if it is a sensor, or else by it.
    fn visits_of(&self, shape: u32) -> impl Iterator<Item = Visit> {
        let by_it = self.by_visitor.starting_with(shape).iter().copied().map(flip);
        self.visits.starting_with(shape).iter().copied().chain(by_it)
    }
}
