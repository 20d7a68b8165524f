//! Blocks: the sets of bodies that the direct solver takes, each with its constraints and its order of elimination.

use super::edge::{Edge, JOINT_KEYS, KINEMATIC_COPY, Kernel, end_of};
use super::find::UnionFind;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::constraint::{FIRST_SLOT, GROUND};
use crate::dynamics::joints::Family;
use crate::dynamics::sparse::{Orderer, Pattern, PatternSpan, Patterns};
use crate::dynamics::{Graph, JOINT_COLORS};
use crate::storage::NONE;
use crate::tuning::islands::MAX_ORDERING_WORK;
use std::ops::Range;

/// A contact or a joint in a block.
#[derive(Clone)]
pub(crate) struct Member {
    /// A contact's place, or a joint's number.
    pub index: u32,
    pub kernel: Kernel,
    /// Its first pair of [`Plan::ends`]. A gear has two.
    pub pair: u32,
    pub couplings: Range<u32>,
}

/// A block off the matrix's diagonal that a constraint adds to.
#[derive(Clone, Copy)]
pub(crate) struct Coupling {
    /// The places in [`Plan::ends`] of the block's rows, and of its columns.
    pub ends: [u32; 2],
    pub block: u32,
}

/// Where one block is among [`Blocks`].
#[derive(Clone)]
pub(crate) struct Block {
    pub(super) group: u32,
    pub(super) nodes: Range<usize>,
    dynamic_count: usize,
    members: Range<usize>,
    ends: Range<usize>,
    couplings: Range<usize>,
    pattern: PatternSpan,
}

/// The structure of one block. Its **nodes** are its dynamic bodies, then the ground, then the kinematic bodies.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    /// The solver's slot of each node.
    pub slots: &'a [u32],
    pub dynamic_count: usize,
    /// For each dynamic node: one node of its machine, which is all that is joined to it.
    pub machines: &'a [u32],
    pub members: &'a [Member],
    /// The nodes of each member. Where a body is in both joints of a gear, it comes twice.
    pub ends: &'a [u32],
    pub couplings: &'a [Coupling],
    pub pattern: Pattern<'a>,
}

/// The blocks of a step, end to end.
#[derive(Default)]
pub(crate) struct Blocks {
    pub list: Vec<Block>,
    /// As an [`Edge`] has its ends, until the schedule has turned them into slots.
    pub(super) nodes: Vec<u32>,
    machines: Vec<u32>,
    members: Vec<Member>,
    ends: Vec<u32>,
    couplings: Vec<Coupling>,
    patterns: Patterns,
    orderer: Orderer,
    sets: UnionFind,
    /// By slot among the moving bodies. An entry counts only if [`nodes`](Self::nodes) agrees with it.
    node_of: Vec<u32>,
}

impl Blocks {
    #[inline]
    pub fn plan(&self, block: &Block) -> Plan<'_> {
        Plan {
            slots: &self.nodes[block.nodes.clone()],
            dynamic_count: block.dynamic_count,
            machines: &self.machines[block.nodes.start..][..block.dynamic_count],
            members: &self.members[block.members.clone()],
            ends: &self.ends[block.ends.clone()],
            couplings: &self.couplings[block.couplings.clone()],
            pattern: self.patterns.get(&block.pattern),
        }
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
        self.patterns.clear();
        self.truncate([0; 4]);
    }

    fn lengths(&self) -> [usize; 4] {
        [self.nodes.len(), self.members.len(), self.ends.len(), self.couplings.len()]
    }

    fn truncate(&mut self, [nodes, members, ends, couplings]: [usize; 4]) {
        self.nodes.truncate(nodes);
        self.members.truncate(members);
        self.ends.truncate(ends);
        self.couplings.truncate(couplings);
    }

    /// Makes a block of some edges, and says whether it did. With `may_refuse`, it does not if the fill is too much.
    pub(super) fn add(&mut self, edges: impl Iterator<Item = Edge>, may_refuse: bool, graph: &Graph) -> bool {
        self.node_of.resize(graph.bodies.records.moving.len(), 0);
        let starts = self.lengths();
        for edge in edges {
            let pair = (self.ends.len() - starts[2]) as u32 / 2;
            match edge.kernel() {
                Kernel::Joint(Family::Gear) => self.ends.extend(edge.gear_ends(graph)),
                _ => self.ends.extend(edge.ends),
            }
            self.members.push(Member { index: edge.index, kernel: edge.kernel(), pair, couplings: 0..0 });
        }
        let dynamic_count = self.number_nodes(starts[0], starts[2]);
        self.couple(starts, dynamic_count);

        let most_work = if may_refuse { MAX_ORDERING_WORK * (self.members.len() - starts[1]) } else { usize::MAX };
        let Some(pattern) = self.orderer.finish(&mut self.patterns, most_work) else {
            self.truncate(starts);
            return false;
        };
        for Coupling { ends, .. } in &mut self.couplings[starts[3]..] {
            let [rows, columns] = ends.map(|end| self.ends[starts[2] + end as usize]);
            if self.orderer.is_later(columns, rows) {
                ends.reverse();
            }
        }
        self.machines.resize(self.nodes.len(), 0);
        for (node, machine) in (0..).zip(&mut self.machines[starts[0]..][..dynamic_count]) {
            *machine = self.sets.root(node);
        }
        let lengths = self.lengths();
        let [nodes, members, ends, couplings] = [0, 1, 2, 3].map(|list| starts[list]..lengths[list]);
        self.list.push(Block { group: 0, nodes, dynamic_count, members, ends, couplings, pattern });
        true
    }

    /// Turns the newest block's ends into nodes, and gives the number of dynamic ones.
    fn number_nodes(&mut self, first_node: usize, first_end: usize) -> usize {
        for &end in self.ends[first_end..].iter().filter(|&&end| end < KINEMATIC_COPY) {
            let node = &mut self.node_of[end as usize];
            if self.nodes.get(first_node + *node as usize) != Some(&end) {
                *node = (self.nodes.len() - first_node) as u32;
                self.nodes.push(end);
            }
        }
        let dynamic_count = self.nodes.len() - first_node;
        self.nodes.push(NONE);
        for end in &mut self.ends[first_end..] {
            *end = match *end {
                NONE => dynamic_count as u32,
                KINEMATIC_COPY.. => {
                    self.nodes.push(*end);
                    (self.nodes.len() - 1 - first_node) as u32
                }
                body => self.node_of[body as usize],
            };
        }
        dynamic_count
    }

    /// Gives the orderer the graph of the newest block, and finds its machines.
    fn couple(&mut self, [_, first_member, first_end, first_coupling]: [usize; 4], dynamic_count: usize) {
        self.orderer.begin(dynamic_count);
        self.sets.reset(dynamic_count, 0..dynamic_count as u32);
        let nodes = &self.ends[first_end..];
        for member in &mut self.members[first_member..] {
            let first = (self.couplings.len() - first_coupling) as u32;
            let count = if member.kernel == Kernel::Joint(Family::Gear) { 4 } else { 2 };
            for second_end in 2 * member.pair + 1..2 * member.pair + count {
                for first_end in 2 * member.pair..second_end {
                    let (a, b) = (nodes[first_end as usize], nodes[second_end as usize]);
                    if a != b && (a.max(b) as usize) < dynamic_count {
                        let block = self.orderer.connect(a, b);
                        self.couplings.push(Coupling { ends: [first_end, second_end], block });
                        if member.kernel != Kernel::Contact {
                            self.sets.unite(a, b);
                        }
                    }
                }
            }
            member.couplings = first..(self.couplings.len() - first_coupling) as u32;
        }
    }
}
