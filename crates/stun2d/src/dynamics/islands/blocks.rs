//! Blocks: the sets of bodies that the direct solver takes, each with its constraints and its
//! [structure](super::structure).

use super::edge::{Edge, JOINT_KEYS, KINEMATIC_COPY, Kernel, end_of};
use super::structure::{BlockGraph, Structure, Structures};
use crate::dynamics::body::BodyIndex;
use crate::dynamics::constraint::{FIRST_SLOT, GROUND};
use crate::dynamics::joints::Family;
use crate::dynamics::{Graph, JOINT_COLORS};
use crate::storage::{Lean, NONE};
use crate::tuning::islands::MAX_ORDERING_WORK;
use std::ops::{Deref, Range};

/// Where one block is among [`Blocks`].
#[derive(Clone)]
pub(crate) struct Block {
    pub(super) group: u32,
    structure: u32,
    pub(super) nodes: Range<usize>,
    indices: Range<usize>,
}

/// One block: its structure, and which bodies and constraints fill that.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    /// The solver's slot of each node.
    pub slots: &'a [u32],
    /// For each member: a contact's place, or a joint's number.
    pub indices: &'a [u32],
    structure: Structure<'a>,
}

impl<'a> Deref for Plan<'a> {
    type Target = Structure<'a>;

    #[inline(always)]
    fn deref(&self) -> &Structure<'a> {
        &self.structure
    }
}

/// The blocks of a step, end to end.
#[derive(Default)]
pub(crate) struct Blocks {
    pub list: Vec<Block>,
    /// As an [`Edge`] has its ends, until the schedule has turned them into slots.
    pub(super) nodes: Vec<u32>,
    indices: Vec<u32>,
    structures: Structures,
    /// That of the newest block.
    graph: BlockGraph,
    /// By slot among the moving bodies. An entry counts only if [`nodes`](Self::nodes) agrees with it.
    node_of: Vec<u32>,
}

impl Blocks {
    #[inline]
    pub fn plan(&self, block: &Block) -> Plan<'_> {
        let (slots, indices) = (&self.nodes[block.nodes.clone()], &self.indices[block.indices.clone()]);
        Plan { slots, indices, structure: self.structures.get(block.structure) }
    }

    /// Makes the only block, of some joints and of contacts between pairs of bodies. A contact's place is its number
    /// among those. The bodies that are not `is_moved` count as kinematic. `bodies` gets the body in each of the slots.
    pub fn make_one(
        &mut self,
        contacts: impl Iterator<Item = [BodyIndex; 2]>,
        joints: &[u32],
        is_moved: impl Fn(BodyIndex) -> bool,
        graph: &Graph,
        bodies: &mut Vec<BodyIndex>,
    ) {
        let edge = |index: u32, ends: [BodyIndex; 2], key: usize| {
            let ends = ends.map(|body| end_of(body, || !is_moved(body)));
            Edge { index, ends, key: key as u32 }
        };
        let joints = joints.iter().map(|&joint| {
            let link = &graph.joints.links[joint as usize];
            edge(joint, link.bodies, link.kind.family() as usize * usize::from(JOINT_COLORS))
        });
        self.clear();
        self.add((0..).zip(contacts).map(|(place, ends)| edge(place, ends, JOINT_KEYS)).chain(joints), false, graph);
        bodies.clear();
        for node in &mut self.nodes {
            let body = BodyIndex(std::mem::replace(node, GROUND) & !KINEMATIC_COPY);
            if !body.is_static() {
                let known = bodies.iter().rposition(|&known| known == body);
                *node = FIRST_SLOT + known.unwrap_or(bodies.len()) as u32;
                bodies.extend(known.is_none().then_some(body));
            }
        }
    }

    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.nodes.clear();
        self.indices.clear();
        self.structures.tidy();
    }

    /// Makes a block of some edges, and says whether it did. With `may_refuse`, it does not if the fill is too much.
    pub(super) fn add(&mut self, edges: impl Iterator<Item = Edge>, may_refuse: bool, graph: &Graph) -> bool {
        self.node_of.resize_lean(graph.bodies.records.moving.len(), 0);
        let (first_node, first_index) = (self.nodes.len(), self.indices.len());
        let BlockGraph { kernels, ends, most_work, .. } = &mut self.graph;
        kernels.clear();
        ends.clear();
        for edge in edges {
            match edge.kernel() {
                Kernel::Joint(Family::Gear) => ends.extend(edge.gear_ends(graph)),
                _ => ends.extend(edge.ends),
            }
            kernels.push(edge.kernel());
            self.indices.push(edge.index);
        }
        *most_work = if may_refuse { MAX_ORDERING_WORK * kernels.len() } else { usize::MAX };
        self.number_nodes();

        let Some(structure) = self.structures.find(&self.graph) else {
            self.nodes.truncate(first_node);
            self.indices.truncate(first_index);
            return false;
        };
        let (nodes, indices) = (first_node..self.nodes.len(), first_index..self.indices.len());
        self.list.push(Block { group: 0, structure, nodes, indices });
        true
    }

    /// Adds the newest block's nodes, and turns its ends into their numbers.
    fn number_nodes(&mut self) {
        let first_node = self.nodes.len();
        for &end in self.graph.ends.iter().filter(|&&end| end < KINEMATIC_COPY) {
            let node = &mut self.node_of[end as usize];
            if self.nodes.get(first_node + *node as usize) != Some(&end) {
                *node = (self.nodes.len() - first_node) as u32;
                self.nodes.push(end);
            }
        }
        self.graph.dynamic_count = self.nodes.len() - first_node;
        self.nodes.push(NONE);
        for end in &mut self.graph.ends {
            *end = match *end {
                NONE => self.graph.dynamic_count as u32,
                KINEMATIC_COPY.. => {
                    self.nodes.push(*end);
                    (self.nodes.len() - 1 - first_node) as u32
                }
                body => self.node_of[body as usize],
            };
        }
    }
}
