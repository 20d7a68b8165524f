//! Replaces the game's tags wherever the world keeps them.

use super::World;
use crate::event::Event;
use crate::features::Edit;
use crate::id::Collider;
use crate::recording::record;
use std::collections::BTreeMap;

/// The new tag for each old tag that changes.
pub(crate) struct TagMap(BTreeMap<u64, u64>);

impl TagMap {
    pub fn get(&self, tag: u64) -> Option<u64> {
        self.0.get(&tag).copied()
    }

    pub fn apply(&self, tag: &mut u64) {
        *tag = self.get(*tag).unwrap_or(*tag);
    }

    pub fn apply_to_collider(&self, collider: &mut Collider) {
        self.apply(&mut collider.body.tag);
        self.apply(&mut collider.shape.tag);
    }

    fn apply_to_event(&self, event: &mut Event) {
        match event {
            Event::ContactBegin { a, b, .. }
            | Event::ContactEnd { a, b }
            | Event::Hit { a, b, .. }
            | Event::SensorBegin { sensor: a, visitor: b }
            | Event::SensorEnd { sensor: a, visitor: b } => {
                self.apply_to_collider(a);
                self.apply_to_collider(b);
            }
            Event::WaterEnter { water, body, .. } | Event::WaterExit { water, body, .. } => {
                self.apply(&mut water.tag);
                self.apply(&mut body.tag);
            }
            Event::Split { body, piece } => {
                self.apply(&mut body.tag);
                self.apply(&mut piece.tag);
            }
            Event::Removed { body, .. } => self.apply(&mut body.tag),
            Event::JointBroken { joint } | Event::JointRemoved { joint } => self.apply(&mut joint.tag),
            Event::LiquidJoined { liquid, water, .. } => {
                self.apply(&mut liquid.tag);
                self.apply(&mut water.tag);
            }
            Event::CordParted { cord, .. } => self.apply(&mut cord.tag),
        }
    }
}

impl World {
    /// Replaces the first tag of each pair with the second, on every object and in every event. Nothing wakes or moves.
    /// Use it when a rollback or a load has brought the game's objects back under other names.
    ///
    /// ```
    /// use stun2d::{Body, World};
    /// let mut world = World::default();
    /// let body = world.add_body(Body::dynamic().tag(7))?;
    /// world.replace_tags(&[[7, 8], [8, 9]]);
    /// assert_eq!(world.body(body)?.tag(), 8);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    pub fn replace_tags(&mut self, pairs: &[[u64; 2]]) {
        record!(self.replace_tags(pairs));
        let map = TagMap(pairs.iter().map(|&[old, new]| (old, new)).collect());
        // Only what changes is written, so that the rest stays shared with the world's clones.
        let bodies: Vec<_> = self.bodies().filter_map(|it| Some((it.index, map.get(it.tag())?))).collect();
        let shapes = self.bodies().flat_map(|body| body.shapes());
        let shapes: Vec<_> = shapes.filter_map(|it| Some((it.index, map.get(it.tag())?))).collect();
        let joints: Vec<_> = self.joints().filter_map(|it| Some((it.index, map.get(it.tag())?))).collect();
        let core = &mut self.core;
        bodies.into_iter().for_each(|(body, tag)| core.graph.bodies.records[body].options.tag = tag);
        shapes.into_iter().for_each(|(shape, tag)| core.shapes.records[shape].options.tag = tag);
        joints.into_iter().for_each(|(joint, tag)| core.graph.joints.records[joint].options_mut().tag = tag);
        core.events.reported.iter_mut().chain(&mut core.events.pending).for_each(|event| map.apply_to_event(event));
        self.notify(Edit::Retagged(&map));
    }
}
