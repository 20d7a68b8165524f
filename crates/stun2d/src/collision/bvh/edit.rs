//! Inserts, moves and removes single boxes.
//!
//! An insertion goes down by the child whose half-perimeter would grow least, and splits a node that is full (Guttman,
//! 1984).

use super::build::{Entry, split_in_two};
use super::{Bvh, FANOUT, NONE, Node, Place, Proxy};
use crate::math::{Aabb, Real};
use crate::storage::Lean;
use stun2d_lanes::{Baseline, Lanes};

impl Node {
    /// For each lane, by how much its half-perimeter would grow to hold `aabb`, plus a twentieth of what it is.
    fn growth_costs(&self, aabb: Aabb) -> [f32; FANOUT] {
        type L = Baseline;
        let mut costs = [0.0; FANOUT];
        for at in (0..FANOUT).step_by(L::WIDTH) {
            let sizes = |low: &[f32], high: &[f32], min: f32, max: f32| {
                let (low, high) = (L::load(&low[at..]), L::load(&high[at..]));
                (high - low, Lanes::max(high, L::splat(max)) - Lanes::min(low, L::splat(min)))
            };
            let x = sizes(&self.boxes.min_x, &self.boxes.max_x, aabb.min.x, aabb.max.x);
            let y = sizes(&self.boxes.min_y, &self.boxes.max_y, aabb.min.y, aabb.max.y);
            (x.1 + y.1 - L::splat(0.95) * (x.0 + y.0)).store(&mut costs[at..]);
        }
        costs
    }
}

impl Bvh {
    /// Adds an item and gives its proxy.
    pub fn insert(&mut self, item: u32, aabb: Aabb) -> u32 {
        let proxy = self.new_proxy(item);
        self.inserted_since_build += 1;
        self.attach(self.best_leaf(aabb), proxy, aabb);
        proxy
    }

    /// A proxy that is in no leaf yet.
    pub(super) fn new_proxy(&mut self, item: u32) -> u32 {
        let proxy = self.free_proxies.pop().unwrap_or_else(|| {
            self.proxies.push_lean(Proxy { item, place: Place::NOWHERE });
            self.proxies.len() as u32 - 1
        });
        self.proxies[proxy as usize].item = item;
        proxy
    }

    pub fn remove(&mut self, proxy: u32) {
        let place = std::mem::replace(&mut self.proxies[proxy as usize].place, Place::NOWHERE);
        self.detach(place);
        self.free_proxies.push(proxy);
    }

    /// Gives a proxy a new box, and a new leaf if it has outgrown its own.
    pub fn move_proxy(&mut self, proxy: u32, aabb: Aabb) {
        let place = self.proxies[proxy as usize].place;
        let parent = self.node(place.node()).parent;
        if parent == Place::NOWHERE || self.node(parent.node()).aabb(parent.lane()).contains(aabb) {
            self.nodes[place.node() as usize].set_aabb(place.lane(), aabb);
        } else {
            self.detach(place);
            self.attach(self.best_leaf(aabb), proxy, aabb);
        }
    }

    /// Gives a proxy a new box in the leaf that it has.
    pub fn resize_proxy(&mut self, proxy: u32, aabb: Aabb) {
        self.overwrite(proxy, aabb);
        self.tighten(self.proxies[proxy as usize].place.node());
    }

    /// Goes down by the child that would grow least, and of equals the smallest.
    fn best_leaf(&self, aabb: Aabb) -> u32 {
        let mut index = self.root;
        while !self.node(index).is_leaf {
            let node = self.node(index);
            let costs = node.growth_costs(aabb);
            // An empty lane's half-perimeter is −∞, so it costs ∞.
            let least = costs.iter().copied().fold(f32::INFINITY, Real::lesser);
            index = node.child(costs.iter().position(|&cost| cost == least).unwrap_or(0));
        }
        index
    }

    /// Adds a child to a node, which is split if it is full.
    fn attach(&mut self, index: u32, child: u32, aabb: Aabb) {
        if usize::from(self.node(index).count) < FANOUT {
            self.push_child(index, child, aabb);
            return self.tighten(index);
        }
        let node = *self.node(index);
        let mut entries = [Entry { aabb, child }; FANOUT + 1];
        for (lane, entry) in entries[..FANOUT].iter_mut().enumerate() {
            *entry = Entry { aabb: node.aabb(lane), child: node.child(lane) };
        }
        let (stay, leave) = split_in_two(&mut entries, FANOUT / 2);
        self.nodes[index as usize] = Node { parent: node.parent, ..Node::new(node.is_leaf) };
        let sibling = self.new_node(node.is_leaf);
        self.fill(index, stay);
        self.fill(sibling, leave);
        if node.parent == Place::NOWHERE {
            self.root = self.new_node(false);
            self.push_child(self.root, index, self.node(index).bounds());
        }
        self.tighten(index);
        self.attach(self.node(index).parent.node(), sibling, self.node(sibling).bounds());
    }

    /// Takes a child out of a node, which goes too if that leaves it empty.
    fn detach(&mut self, place: Place) {
        let index = place.node();
        let node = &mut self.nodes[index as usize];
        node.count -= 1;
        let last = usize::from(node.count);
        let (child, aabb, parent) = (node.child(last), node.aabb(last), node.parent);
        node.set_aabb(last, Aabb::EMPTY);
        node.children[last] = NONE;
        if place.lane() != last {
            self.put_child(place, child, aabb);
        }
        if last == 0 && parent != Place::NOWHERE {
            self.free_nodes.push(index);
            return self.detach(parent);
        }
        self.tighten(index);
        while !self.node(self.root).is_leaf && self.node(self.root).count == 1 {
            self.free_nodes.push(self.root);
            self.root = self.node(self.root).child(0);
            self.nodes[self.root as usize].parent = Place::NOWHERE;
        }
    }

    /// Makes the boxes above a node fit it.
    fn tighten(&mut self, mut index: u32) {
        while self.node(index).parent != Place::NOWHERE {
            let (place, bounds) = (self.node(index).parent, self.node(index).bounds());
            let parent = &mut self.nodes[place.node() as usize];
            if parent.aabb(place.lane()) == bounds {
                break;
            }
            parent.set_aabb(place.lane(), bounds);
            index = place.node();
        }
    }

    pub(super) fn new_node(&mut self, is_leaf: bool) -> u32 {
        if let Some(index) = self.free_nodes.pop() {
            self.nodes[index as usize] = Node::new(is_leaf);
            return index;
        }
        self.nodes.push_lean(Node::new(is_leaf));
        self.nodes.len() as u32 - 1
    }

    /// Gives an empty node its children.
    #[inline(never)]
    pub(super) fn fill(&mut self, index: u32, entries: &[Entry]) {
        entries.iter().for_each(|entry| self.push_child(index, entry.child, entry.aabb));
    }

    #[inline]
    pub(super) fn push_child(&mut self, index: u32, child: u32, aabb: Aabb) {
        let count = &mut self.nodes[index as usize].count;
        *count += 1;
        let place = Place::new(index, usize::from(*count) - 1);
        self.put_child(place, child, aabb);
    }

    #[inline]
    fn put_child(&mut self, place: Place, child: u32, aabb: Aabb) {
        let node = &mut self.nodes[place.node() as usize];
        node.set_aabb(place.lane(), aabb);
        node.children[place.lane()] = child;
        if node.is_leaf {
            self.proxies[child as usize].place = place;
        } else {
            self.nodes[child as usize].parent = place;
        }
    }
}
