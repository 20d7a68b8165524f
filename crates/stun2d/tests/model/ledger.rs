//! Checks that every beginning gets exactly one end.

use std::collections::BTreeSet;
use stun2d::{BodyId, Event, ShapeId, WaterId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Meeting {
    Contact(ShapeId, ShapeId),
    Visit(ShapeId, ShapeId),
    Stay(WaterId, BodyId),
}

/// The meetings that have begun and not ended.
#[derive(Default)]
pub struct Ledger(BTreeSet<Meeting>);

impl Ledger {
    /// Takes in the events of a step.
    pub fn record(&mut self, world: &World) -> Result<(), String> {
        for event in world.events() {
            let (meeting, begins) = match *event {
                Event::ContactBegin { a, b, .. } => (Meeting::Contact(a.shape.id, b.shape.id), true),
                Event::ContactEnd { a, b, .. } => (Meeting::Contact(a.shape.id, b.shape.id), false),
                Event::SensorBegin { sensor, visitor, .. } => (Meeting::Visit(sensor.shape.id, visitor.shape.id), true),
                Event::SensorEnd { sensor, visitor, .. } => (Meeting::Visit(sensor.shape.id, visitor.shape.id), false),
                Event::WaterEnter { water, body, .. } => (Meeting::Stay(water.id, body.id), true),
                Event::WaterExit { water, body, .. } => (Meeting::Stay(water.id, body.id), false),
                _ => continue,
            };
            if !if begins { self.0.insert(meeting) } else { self.0.remove(&meeting) } {
                return Err(format!("a {} {} twice", meeting.kind(), if begins { "began" } else { "ended" }));
            }
        }
        Ok(())
    }

    /// Once everything is gone, so must every meeting be.
    pub fn close(&self) -> Result<(), String> {
        self.0.first().map_or(Ok(()), |meeting| Err(format!("a {} never ended", meeting.kind())))
    }
}

impl Meeting {
    fn kind(self) -> &'static str {
        match self {
            Self::Contact(..) => "contact",
            Self::Visit(..) => "visit to a sensor",
            Self::Stay(..) => "stay in water",
        }
    }
}
