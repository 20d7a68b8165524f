//! Marks the bodies that are in crowds, where there are too many hits to take each one exactly.
//!
//! A body joins a crowd when its island has many loops of contacts. It leaves when it has come clear of the others, so
//! the spray that a crowd throws up is part of it too. A small scene never has one.

use super::Schedule;
use crate::dynamics::body::Bodies;
use crate::storage::Lean;

/// Marks the bodies of the islands that are crowds. [`BoxUpdates`](crate::collision::broad_phase::BoxUpdates) lets them
/// go.
pub(crate) fn note_crowds(bodies: &mut Bodies, schedule: &Schedule) {
    for crowd in schedule.crowds() {
        bodies.in_crowd.resize_lean(bodies.records.moving.len(), false);
        crowd.iter().for_each(|body| bodies.in_crowd[body.slot()] = true);
    }
}
