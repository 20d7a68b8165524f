//! Which bodies a game must draw anew: those that the last step moved, and those that a rollback moved.

use super::World;
use crate::dynamics::body::{Bodies, BodyIndex, BodyRecord, BodyRef, Motion};
use crate::id::Key;
use crate::math::{Rotation, Vec2};
use crate::storage::Paged;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What a sprite shows of the body in a slot.
type Sprite = (Key, Vec2, Rotation);

fn sprite(record: &BodyRecord, motion: &Motion) -> Sprite {
    (record.key, motion.center, motion.rotation)
}

/// Where the bodies were before a rollback. It belongs to one game's screen, and is no part of the world's state.
#[derive(Default)]
pub(super) struct Shown {
    /// Whether there has been a rollback, and the game may not have caught up with it.
    is_kept: bool,
    /// Whether the game has asked for the moved bodies since that rollback.
    is_read: AtomicBool,
    /// By slot.
    moving: Vec<Sprite>,
    level: (Paged<BodyRecord>, Paged<Motion>),
}

impl Shown {
    /// Call before a rollback. After several, the screen still shows what came before the first.
    pub fn keep(&mut self, Bodies { records, motions, .. }: &Bodies) {
        self.forget_if_read();
        if !std::mem::replace(&mut self.is_kept, true) {
            *self.is_read.get_mut() = false;
            self.moving.clear();
            self.moving
                .extend(records.moving.iter().zip(&motions.moving).map(|(record, motion)| sprite(record, motion)));
            self.level.0.clone_from(&records.level);
            self.level.1.clone_from(&motions.level);
        }
    }

    pub fn forget_if_read(&mut self) {
        self.is_kept &= !*self.is_read.get_mut();
    }

    /// The bodies that are not where they were shown, or were not there at all.
    fn outdated<'a>(&'a self, Bodies { records, motions, .. }: &'a Bodies) -> impl Iterator<Item = BodyIndex> {
        let (shown_records, shown_motions) = &self.level;
        let pages = records.level.pages_against(shown_records).zip(motions.level.pages_against(shown_motions));
        let edited = pages.filter(|((_, a), (_, b))| !(*a && *b)).flat_map(|((slots, _), _)| slots);
        let level = edited.map(|slot| {
            let shown = shown_records.get(slot).map(|record| sprite(record, &shown_motions[slot]));
            (BodyIndex(BodyIndex::WORLD.0 + slot), shown)
        });
        let moving = (0..records.moving.len()).map(|slot| (BodyIndex(slot as u32), self.moving.get(slot).copied()));
        moving.chain(level).filter_map(|(body, shown)| {
            let is_in_use = records[body].key != Key::default();
            (is_in_use && shown != Some(sprite(&records[body], &motions[body]))).then_some(body)
        })
    }
}

impl World {
    /// The bodies that the last step moved, so that a game need update only their sprites. Its cost follows the
    /// number of awake bodies.
    ///
    /// After a rollback with [`clone_from`](Clone::clone_from), it also gives each body that has come back, or is not
    /// where it was before. It does so until the step after it is next called, however many steps are played again.
    #[doc(alias = "b2BodyMoveEvent")]
    pub fn moved_bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let (graph, bodies) = (&self.core.graph, &self.core.graph.bodies);
        let has_moved = |&body: &BodyIndex| {
            let motion = &bodies.motions[body];
            motion.center != motion.previous_center || motion.rotation != motion.previous_rotation
        };
        let slept = graph.just_slept.iter().filter_map(|&id| bodies.find(id).ok());
        let stepped = bodies.awake.iter().copied().chain(slept.filter(|&body| !bodies.records[body].is_awake()));

        self.shown.is_read.store(true, Relaxed);
        let outdated = self.shown.is_kept.then(|| self.shown.outdated(bodies)).into_iter().flatten();
        let is_stepped = |body| bodies.records[body].is_awake() || bodies.records[body].just_slept;
        let others = outdated.filter(move |&body: &BodyIndex| !(is_stepped(body) && has_moved(&body)));
        stepped.filter(has_moved).chain(others).map(|index| BodyRef { world: self, index })
    }
}
