//! The broad phase: finds the pairs of convex parts that may touch, without testing every pair.
//!
//! Each part has an axis-aligned bounding box (AABB) in a [BVH](super::bvh). The box of a moving part is a "fat" AABB,
//! as in Box2D: it has a margin, so that small motions leave the BVH alone.
//!
//! Two parts whose boxes overlap always have a contact, unless a filter or a joint forbids it. So a pair is new only if
//! its boxes were apart before, and only the boxes that have moved need to be searched.

mod boxes;
mod crowd;
mod find;
mod fit;
mod saving;

pub(crate) use boxes::{BoxUpdates, fat_box, lead, margin_used, outruns_boxes, within_room};
pub(crate) use find::{PairFinder, may_collide};

use crate::collision::bvh::{Bvh, Workspace};
use crate::dynamics::shape::{Layer, Part};
use crate::math::Aabb;
use crate::storage::{Lean, reusing_clone};
use std::sync::Arc;

reusing_clone! {
    /// The trees, whose items are parts.
    #[derive(Default)]
    pub(crate) struct Proxies {
        /// The solid parts of static bodies. Clones share it.
        pub level: Arc<Bvh>,
        /// The solid parts of other bodies.
        pub moving: Bvh,
        pub sensors: Bvh,
        /// For each moving proxy, its box when pairs were last found; empty if it must look for all its pairs.
        pub previous: Vec<Aabb>,
        /// The moving proxies whose box may differ from that. It may repeat some, and name removed ones.
        pub moved: Vec<u32>,
    }
}

impl Proxies {
    pub fn tree(&self, layer: Layer) -> &Bvh {
        match layer {
            Layer::Level => &self.level,
            Layer::Sensors => &self.sensors,
            Layer::Moving | Layer::Absent => &self.moving,
        }
    }

    fn tree_mut(&mut self, layer: Layer) -> &mut Bvh {
        match layer {
            Layer::Level => Arc::make_mut(&mut self.level),
            Layer::Sensors => &mut self.sensors,
            Layer::Moving | Layer::Absent => &mut self.moving,
        }
    }

    /// The box of a part that is in a tree.
    #[inline]
    pub fn aabb(&self, part: &Part) -> Aabb {
        self.tree(part.layer).aabb(part.proxy)
    }

    /// Puts a part that is in no tree into that of `layer`.
    pub fn insert(&mut self, index: u32, part: &mut Part, layer: Layer, aabb: Aabb) {
        (part.layer, part.proxy) = (layer, self.tree_mut(layer).insert(index, aabb));
        if layer == Layer::Moving && part.proxy as usize == self.previous.len() {
            self.previous.push_lean(Aabb::EMPTY);
        }
        self.seek_pairs(part);
    }

    pub fn remove(&mut self, part: &mut Part) {
        let layer = std::mem::take(&mut part.layer);
        if layer != Layer::Absent {
            self.tree_mut(layer).remove(part.proxy);
        }
    }

    /// Gives a part that is in a tree a new box.
    pub fn move_part(&mut self, part: &Part, aabb: Aabb) {
        self.tree_mut(part.layer).move_proxy(part.proxy, aabb);
        if part.layer == Layer::Moving {
            self.note_moved(part.proxy);
        }
    }

    /// Makes a moving part's box hold `aabb` too, and leaves the shape of the tree alone.
    pub fn widen_part(&mut self, part: &Part, aabb: Aabb) {
        let old = self.aabb(part);
        if !old.contains(aabb) {
            self.moving.resize_proxy(part.proxy, old.union(aabb));
            self.note_moved(part.proxy);
        }
    }

    /// Has a moving part look again at everything that its box overlaps.
    pub fn seek_pairs(&mut self, part: &Part) {
        if part.layer == Layer::Moving {
            self.previous[part.proxy as usize] = Aabb::EMPTY;
            self.note_moved(part.proxy);
        }
    }

    /// Whether a moving part is to look at everything that its box overlaps, and has not yet.
    pub fn is_seeking(&self, part: &Part) -> bool {
        self.previous[part.proxy as usize] == Aabb::EMPTY
    }

    fn note_moved(&mut self, proxy: u32) {
        // A paused world may be edited for ever.
        if self.moved.len() > 2 * self.previous.len() {
            self.moved.sort_unstable();
            self.moved.dedup();
        }
        self.moved.push(proxy);
    }

    /// Rebuilds the trees that have mostly been filled one box at a time.
    pub fn tidy(&mut self, workspace: &mut Workspace) {
        if self.level.wants_rebuild() {
            // The level's workspace would be large and seldom used, so it is not kept.
            Arc::make_mut(&mut self.level).rebuild(&mut Workspace::default());
        }
        for tree in [&mut self.moving, &mut self.sensors] {
            if tree.wants_rebuild() {
                tree.rebuild(workspace);
            }
        }
    }
}
