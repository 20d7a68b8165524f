//! A bounding volume hierarchy (BVH) of AABBs, with eight children in each node, which are tested at once in SIMD
//! lanes.
//!
//! All leaves are at one depth, as in an R-tree (Guttman, 1984). The cost of a box is its half-perimeter, which is the
//! surface area heuristic in two dimensions. When a few boxes move, each is inserted anew. When many move, the nodes
//! are refitted in one pass, and the BVH is rebuilt once that has made it loose. A binary tree would take three hard-
//! to-predict branches for each branch taken here.

mod build;
mod edit;
mod overlaps;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use build::Workspace;
pub(crate) use overlaps::{LanePairs, Marks};

use crate::math::wide::{each_bit, first_lanes};
use crate::math::{Aabb, Real, Vec2};
use stun2d_lanes::{Baseline, Lanes, Mask};

const FANOUT: usize = 8;
const NONE: u32 = u32::MAX;

/// A node and one of its lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place(u32);

impl Place {
    const NOWHERE: Self = Self(NONE);

    fn new(node: u32, lane: usize) -> Self {
        Self(node * FANOUT as u32 + lane as u32)
    }

    pub fn node(self) -> u32 {
        self.0 / FANOUT as u32
    }

    pub fn lane(self) -> usize {
        self.0 as usize % FANOUT
    }
}

/// Eight boxes.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub(crate) struct Boxes {
    min_x: [f32; FANOUT],
    min_y: [f32; FANOUT],
    max_x: [f32; FANOUT],
    max_y: [f32; FANOUT],
}

impl Boxes {
    const EMPTY: Self = {
        let (low, high) = ([f32::INFINITY; FANOUT], [f32::NEG_INFINITY; FANOUT]);
        Self { min_x: low, min_y: low, max_x: high, max_y: high }
    };

    /// A box for each lane.
    #[inline(always)]
    pub fn from_fn<L: Lanes>(aabb: impl Fn(usize) -> Aabb) -> Self {
        let mut boxes = Self::EMPTY;
        for at in (0..FANOUT).step_by(L::WIDTH) {
            let [min_x, min_y, max_x, max_y] = L::gather(
                #[inline(always)]
                |lane| bytemuck::must_cast(aabb(at + lane)),
            );
            min_x.store(&mut boxes.min_x[at..]);
            min_y.store(&mut boxes.min_y[at..]);
            max_x.store(&mut boxes.max_x[at..]);
            max_y.store(&mut boxes.max_y[at..]);
        }
        boxes
    }

    /// Calls `visit` with each lane and its box.
    #[inline(always)]
    pub fn for_each<L: Lanes>(&self, mut visit: impl FnMut(usize, Aabb)) {
        for at in (0..FANOUT).step_by(L::WIDTH) {
            let (min_x, min_y) = (L::load(&self.min_x[at..]), L::load(&self.min_y[at..]));
            L::scatter(
                [min_x, min_y, L::load(&self.max_x[at..]), L::load(&self.max_y[at..])],
                #[inline(always)]
                |lane, quad| visit(at + lane, bytemuck::must_cast(quad)),
            );
        }
    }

    #[inline(always)]
    pub fn aabb(&self, lane: usize) -> Aabb {
        let lane = lane % FANOUT;
        Aabb { min: Vec2::new(self.min_x[lane], self.min_y[lane]), max: Vec2::new(self.max_x[lane], self.max_y[lane]) }
    }

    /// The lanes whose boxes overlap `aabb`, as bits.
    #[inline(always)]
    pub fn overlaps<L: Lanes>(&self, aabb: Aabb) -> u32 {
        let mut bits = 0;
        for at in (0..FANOUT).step_by(L::WIDTH) {
            let x = L::load(&self.min_x[at..]).at_most(L::splat(aabb.max.x))
                & L::splat(aabb.min.x).at_most(L::load(&self.max_x[at..]));
            let y = L::load(&self.min_y[at..]).at_most(L::splat(aabb.max.y))
                & L::splat(aabb.min.y).at_most(L::load(&self.max_y[at..]));
            bits |= (x & y).bits() << at;
        }
        bits
    }
}

/// The first `count` lanes are in use; the rest hold empty boxes.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Node {
    pub boxes: Boxes,
    /// Nodes or, in a leaf, proxies.
    children: [u32; FANOUT],
    parent: Place,
    count: u8,
    is_leaf: bool,
}

impl Node {
    fn new(is_leaf: bool) -> Self {
        Self { boxes: Boxes::EMPTY, children: [NONE; FANOUT], parent: Place::NOWHERE, count: 0, is_leaf }
    }

    #[inline(always)]
    pub fn child(&self, lane: usize) -> u32 {
        self.children[lane % FANOUT]
    }

    #[inline(always)]
    pub fn aabb(&self, lane: usize) -> Aabb {
        self.boxes.aabb(lane)
    }

    #[inline]
    fn set_aabb(&mut self, lane: usize, Aabb { min, max }: Aabb) {
        (self.boxes.min_x[lane], self.boxes.min_y[lane], self.boxes.max_x[lane], self.boxes.max_y[lane]) =
            (min.x, min.y, max.x, max.y);
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        #[inline(always)]
        fn fold(v: &[f32; FANOUT], pick: impl Fn(f32, f32) -> f32) -> f32 {
            pick(pick(pick(v[0], v[4]), pick(v[2], v[6])), pick(pick(v[1], v[5]), pick(v[3], v[7])))
        }
        let min = Vec2::new(fold(&self.boxes.min_x, Real::lesser), fold(&self.boxes.min_y, Real::lesser));
        Aabb { min, max: Vec2::new(fold(&self.boxes.max_x, Real::greater), fold(&self.boxes.max_y, Real::greater)) }
    }

    /// The lanes whose boxes overlap `aabb`, as bits.
    #[inline(always)]
    pub fn overlaps(&self, aabb: Aabb) -> u32 {
        self.boxes.overlaps::<Baseline>(aabb) & first_lanes(self.count.into())
    }
}

/// One box in the tree.
#[derive(Clone, Copy, Debug)]
struct Proxy {
    item: u32,
    place: Place,
}

/// Finds items by their boxes. The order in which it finds them depends on its history, so no result may.
#[derive(Debug)]
pub(crate) struct Bvh {
    nodes: Vec<Node>,
    free_nodes: Vec<u32>,
    proxies: Vec<Proxy>,
    free_proxies: Vec<u32>,
    root: u32,
    /// The mean half-perimeter of the leaves when the tree was built.
    built_cost: f32,
    inserted_since_build: usize,
}

impl Default for Bvh {
    fn default() -> Self {
        let (free_nodes, proxies, free_proxies) = Default::default();
        let nodes = vec![Node::new(true)];
        Self { nodes, free_nodes, proxies, free_proxies, root: 0, built_cost: 0.0, inserted_since_build: 0 }
    }
}

impl Clone for Bvh {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.nodes.clone_from(&source.nodes);
        self.free_nodes.clone_from(&source.free_nodes);
        self.proxies.clone_from(&source.proxies);
        self.free_proxies.clone_from(&source.free_proxies);
        (self.root, self.built_cost) = (source.root, source.built_cost);
        self.inserted_since_build = source.inserted_since_build;
    }
}

impl Bvh {
    pub fn len(&self) -> usize {
        self.proxies.len() - self.free_proxies.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn item(&self, proxy: u32) -> u32 {
        self.proxies[proxy as usize].item
    }

    /// `None` if the proxy has been removed.
    #[inline]
    pub fn place(&self, proxy: u32) -> Option<Place> {
        Some(self.proxies[proxy as usize].place).filter(|&place| place != Place::NOWHERE)
    }

    #[inline]
    pub fn aabb(&self, proxy: u32) -> Aabb {
        let place = self.proxies[proxy as usize].place;
        self.node(place.node()).aabb(place.lane())
    }

    #[inline(always)]
    pub fn node(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }

    /// Whether any leaf's bounds overlap `aabb`.  It stops at the first.
    #[inline]
    pub fn may_overlap(&self, aabb: Aabb) -> bool {
        self.reaches_a_leaf(self.node(self.root), &aabb)
    }

    fn reaches_a_leaf(&self, node: &Node, aabb: &Aabb) -> bool {
        let is_last = |lane: usize| node.is_leaf || self.node(node.child(lane)).is_leaf;
        each_bit(node.overlaps(*aabb))
            .any(|lane| is_last(lane) || self.reaches_a_leaf(self.node(node.child(lane)), aabb))
    }

    /// One more than the greatest node number.
    pub fn node_limit(&self) -> usize {
        self.nodes.len()
    }

    /// Says what is wrong with the structure, if anything.
    pub fn validate(&self) -> Result<(), &'static str> {
        let found = self.validate_node(self.root, Place::NOWHERE)?;
        if found == self.len() { Ok(()) } else { Err("the tree has lost a proxy") }
    }

    fn validate_node(&self, index: u32, parent: Place) -> Result<usize, &'static str> {
        let node = self.node(index);
        if node.parent != parent {
            return Err("a node does not know its parent");
        }
        if parent != Place::NOWHERE
            && (node.count == 0 || !self.node(parent.node()).aabb(parent.lane()).contains(node.bounds()))
        {
            return Err("a node is empty or sticks out of its parent");
        }
        let below = |lane: usize| match (node.child(lane), Place::new(index, lane)) {
            (child, place) if !node.is_leaf => self.validate_node(child, place),
            (child, place) if self.place(child) == Some(place) => Ok(1),
            _ => Err("a proxy does not know its place"),
        };
        (0..node.count.into()).map(below).sum()
    }
}

fn half_perimeter(aabb: Aabb) -> f32 {
    let size = aabb.size();
    size.x + size.y
}
