//! The section of a snapshot for the settings, the clock, and what the game or the next step has yet to deal with.

use super::settle::RestoreState;
use crate::defaults::is_default;
use crate::dynamics::body::{BodyIndex, BodyType};
use crate::dynamics::{Clock, Core, Graph, Settings};
use crate::error::{Result, check};
use crate::event::Event;
use crate::id::{BodyId, ShapeId};
use crate::math::Transform;
use serde::{Deserialize, Serialize};

/// More steps, and more seconds, than any game lasts. A clock that is under it cannot overflow.
const END_OF_TIME: u64 = 1 << 60;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct SavedWorld {
    pub settings: Settings,
    #[serde(default, skip_serializing_if = "is_default")]
    local_tags: bool,
    clock: Clock,
    unread_events: Vec<Event>,
    pending_events: Vec<Event>,
    just_slept: Vec<BodyId>,
    pushed: Vec<BodyId>,
    aims: Vec<(BodyId, Option<Transform>)>,
    open_contacts: Vec<[ShapeId; 2]>,
    dropping: Vec<[ShapeId; 2]>,
}

impl SavedWorld {
    pub fn of(core: &Core) -> Self {
        Self {
            settings: core.settings,
            local_tags: core.has_local_tags,
            clock: core.clock,
            unread_events: core.events.unread().to_vec(),
            pending_events: core.events.pending.clone(),
            just_slept: core.graph.just_slept.clone(),
            pushed: core.pushed.clone(),
            aims: core.aims.clone(),
            open_contacts: core.open_contacts(),
            dropping: core.dropping_contacts(),
        }
    }

    /// `core` has these settings, and its bodies.
    pub fn restore(self, core: &mut Core, sleepers: Vec<BodyIndex>) -> Result<RestoreState> {
        let Clock { steps, time, .. } = self.clock;
        check::sound(steps < END_OF_TIME && (0.0..END_OF_TIME as f64).contains(&time), "the clock is out of range")?;
        let bodies = &core.graph.bodies;
        let mut aiming = self.aims.iter().filter_map(|&(id, _)| bodies.find(id).ok());
        let is_kinematic = |body| bodies.records[body].options.kind == BodyType::Kinematic;
        check::sound(aiming.all(is_kinematic), "a body that is not kinematic has an aim")?;
        check::saved_points(self.aims.iter().filter_map(|&(_, aim)| Some(aim?.position)))?;
        let (open_contacts, dropping) =
            (core.shapes.find_pairs(&self.open_contacts)?, core.shapes.find_pairs(&self.dropping)?);
        check::sound(open_contacts.iter().chain(&dropping).all(|[a, b]| a < b), "a contact is back to front")?;

        (core.clock, core.pushed, core.aims) = (self.clock, self.pushed, self.aims);
        (core.events.reported, core.events.pending) = (self.unread_events, self.pending_events);
        core.has_local_tags = self.local_tags;
        core.set_just_slept(self.just_slept);
        Ok(RestoreState { sleepers, open_contacts, dropping })
    }
}

impl Core {
    /// Replaces the list of the bodies that have just fallen asleep, along with their marks.
    pub(super) fn set_just_slept(&mut self, ids: Vec<BodyId>) {
        let Graph { bodies, just_slept, .. } = &mut self.graph;
        for (list, mark) in [(&*just_slept, false), (&ids, true)] {
            for &id in list {
                if let Ok(body) = bodies.find(id) {
                    bodies.records[body].just_slept = mark;
                }
            }
        }
        *just_slept = ids;
    }
}
