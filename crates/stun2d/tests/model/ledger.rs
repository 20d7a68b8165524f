//! Checks that every beginning gets exactly one end.

use std::collections::BTreeSet;
use stun2d::{BodyId, Event, ShapeId, WaterId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Meeting {
    Contact(ShapeId, ShapeId),
    Visit(ShapeId, ShapeId),
    Stay(WaterId, BodyId),
}

#[derive(Default)]
pub struct Ledger {
    /// The meetings that have begun and not ended.
    open: BTreeSet<Meeting>,
    /// A piece takes over its parent's stay in water with no event, if it is wet.
    inherited: BTreeSet<Meeting>,
}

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
                Event::Split { body, piece, .. } => {
                    self.inherit(body.id, piece.id);
                    continue;
                }
                _ => continue,
            };
            let is_inherited = self.inherited.remove(&meeting);
            let is_in_turn =
                if begins { self.open.insert(meeting) } else { self.open.remove(&meeting) || is_inherited };
            if !is_in_turn {
                return Err(format!("a {} {} twice", meeting.kind(), if begins { "began" } else { "ended" }));
            }
        }
        Ok(())
    }

    fn inherit(&mut self, parent: BodyId, piece: BodyId) {
        for meeting in self.open.union(&self.inherited).copied().collect::<Vec<_>>() {
            if let Meeting::Stay(water, body) = meeting
                && body == parent
            {
                self.open.remove(&meeting);
                self.inherited.extend([meeting, Meeting::Stay(water, piece)]);
            }
        }
    }

    /// Once everything is gone, so must every meeting be.
    pub fn close(&self) -> Result<(), String> {
        self.open.first().map_or(Ok(()), |meeting| Err(format!("a {} never ended", meeting.kind())))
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
