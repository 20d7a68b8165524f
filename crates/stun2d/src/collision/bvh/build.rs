//! Builds the BVH from the top down, and refits it from the bottom up.
//!
//! A build splits the boxes at a median, along the axis on which they spread most, until each share fits one child.
//! That takes O(n log n). A refit keeps the structure and only recomputes the boxes, in O(n).

use super::{Bvh, FANOUT, half_perimeter};
use crate::math::Aabb;
use crate::tuning::broad_phase::MAX_BVH_LOOSENESS;

/// A box and its proxy or node.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub aabb: Aabb,
    pub child: u32,
}

/// The memory that a rebuild works in.
#[derive(Default)]
pub(crate) struct Workspace(Vec<Entry>);

/// Puts the `count` entries that lie lowest, along the axis on which they spread most, before the others.
pub(super) fn split_in_two(entries: &mut [Entry], count: usize) -> (&mut [Entry], &mut [Entry]) {
    let doubled_center = |entry: &Entry| entry.aabb.min + entry.aabb.max;
    let spread = Aabb::around(entries.iter().map(doubled_center)).size();
    if spread.x > spread.y {
        entries.select_nth_unstable_by(count, |a, b| doubled_center(a).x.total_cmp(&doubled_center(b).x));
    } else {
        entries.select_nth_unstable_by(count, |a, b| doubled_center(a).y.total_cmp(&doubled_center(b).y));
    }
    entries.split_at_mut(count)
}

impl Bvh {
    /// Whether moving `count` boxes costs less with one [`refit`](Self::refit) than one by one.
    pub fn prefers_refit(&self, count: usize) -> bool {
        count * 32 > self.len()
    }

    /// Changes a box and nothing above it. The tree cannot be searched until it is [`refit`](Self::refit).
    #[inline]
    pub fn overwrite(&mut self, proxy: u32, aabb: Aabb) {
        let place = self.proxies[proxy as usize].place;
        self.nodes[place.node() as usize].set_aabb(place.lane(), aabb);
    }

    /// Makes every node fit its children, and rebuilds the tree if it has become loose.
    pub fn refit(&mut self, workspace: &mut Workspace) {
        if self.refit_all() > MAX_BVH_LOOSENESS * self.built_cost {
            self.rebuild(workspace);
        }
    }

    /// Whether most boxes were inserted one by one, which makes a worse tree than a build.
    pub fn wants_rebuild(&self) -> bool {
        self.prefers_build(self.inserted_since_build)
    }

    /// Whether adding `count` boxes costs less with one [`insert_all`](Self::insert_all) than one by one.
    pub fn prefers_build(&self, count: usize) -> bool {
        count > FANOUT.max(self.len() / 2)
    }

    /// Adds items by building the tree anew, and gives their proxies.
    pub fn insert_all(&mut self, items: impl Iterator<Item = (u32, Aabb)>) -> Vec<u32> {
        let mut entries: Vec<Entry> = items.map(|(item, aabb)| Entry { aabb, child: self.new_proxy(item) }).collect();
        let proxies = entries.iter().map(|entry| entry.child).collect();
        self.rebuild_with(&mut entries);
        proxies
    }

    pub fn rebuild(&mut self, Workspace(entries): &mut Workspace) {
        entries.clear();
        self.rebuild_with(entries);
    }

    /// `entries` are the proxies that are in no leaf yet.
    fn rebuild_with(&mut self, entries: &mut Vec<Entry>) {
        entries.reserve_exact(self.len() - entries.len());
        self.for_each_leaf(Aabb { min: Aabb::EMPTY.max, max: Aabb::EMPTY.min }, |_, leaf, _| {
            entries.extend((0..leaf.count.into()).map(|lane| Entry { aabb: leaf.aabb(lane), child: leaf.child(lane) }));
        });
        self.nodes.clear();
        self.free_nodes.clear();
        let mut capacity = 1;
        while capacity * FANOUT < entries.len() {
            capacity *= FANOUT;
        }
        self.root = self.build_node(entries, capacity);
        (self.built_cost, self.inserted_since_build) = (self.refit_all(), 0);
    }

    /// Makes a node over the entries, of which each child can hold `capacity`.
    fn build_node(&mut self, entries: &mut [Entry], capacity: usize) -> u32 {
        let index = self.new_node(capacity == 1);
        if capacity == 1 {
            self.fill(index, entries);
        } else {
            self.build_children(index, entries, entries.len().div_ceil(capacity), capacity);
        }
        index
    }

    fn build_children(&mut self, parent: u32, entries: &mut [Entry], children: usize, capacity: usize) {
        if children == 1 {
            let child = self.build_node(entries, capacity / FANOUT);
            return self.push_child(parent, child, Aabb::EMPTY);
        }
        let (low, high) = split_in_two(entries, (entries.len() * (children / 2)).div_ceil(children));
        self.build_children(parent, low, children / 2, capacity);
        self.build_children(parent, high, children - children / 2, capacity);
    }

    /// Gives the half-perimeter of the leaves for each item.
    fn refit_all(&mut self) -> f32 {
        let mut total = 0.0;
        self.refit_node(self.root, &mut |bounds| total += half_perimeter(bounds));
        total / self.len() as f32
    }

    fn refit_node(&mut self, index: u32, leaf: &mut impl FnMut(Aabb)) -> Aabb {
        if self.node(index).is_leaf {
            let bounds = self.node(index).bounds();
            leaf(bounds);
            return bounds;
        }
        for lane in 0..self.node(index).count.into() {
            let bounds = self.refit_node(self.node(index).child(lane), leaf);
            self.nodes[index as usize].set_aabb(lane, bounds);
        }
        self.node(index).bounds()
    }
}
