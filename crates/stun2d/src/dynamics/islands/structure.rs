//! The structure of a block: all that follows from its graph alone, such as its order of elimination.
//!
//! Finding that order takes about as long as a factorisation. So a structure is kept while its graph holds, and like
//! blocks, such as a thousand ragdolls, share one. A kept structure is the same as a new one, so no result depends on
//! this.

use super::edge::Kernel;
use super::find::UnionFind;
use crate::dynamics::joints::Family;
use crate::dynamics::sparse::{Orderer, Pattern, PatternSpan, Patterns};
use crate::storage::{Hasher, NONE};
use std::ops::Range;

/// A contact or a joint in a block.
#[derive(Clone)]
pub(crate) struct Member {
    pub kernel: Kernel,
    /// Its first pair of [`Structure::ends`]. A gear has two.
    pub pair: u32,
    pub couplings: Range<u32>,
}

/// A block off the matrix's diagonal that a constraint adds to.
#[derive(Clone, Copy)]
pub(crate) struct Coupling {
    /// The places in [`Structure::ends`] of the block's rows, and of its columns.
    pub ends: [u32; 2],
    pub block: u32,
}

/// The **nodes** of a block are its dynamic bodies, then the ground, then the kinematic bodies.
#[derive(Clone, Copy)]
pub(crate) struct Structure<'a> {
    pub dynamic_count: usize,
    /// For each dynamic node: one node of its machine, which is all that is joined to it.
    pub machines: &'a [u32],
    pub members: &'a [Member],
    /// The nodes of each member. Where a body is in both joints of a gear, it comes twice.
    pub ends: &'a [u32],
    pub couplings: &'a [Coupling],
    pub pattern: Pattern<'a>,
}

/// What a structure follows from.
#[derive(Default)]
pub(super) struct BlockGraph {
    pub kernels: Vec<Kernel>,
    pub ends: Vec<u32>,
    pub dynamic_count: usize,
    /// The visits to an edge that finding the order may take.
    pub most_work: usize,
}

/// Where one structure is among [`Structures`].
struct Span {
    machines: Range<usize>,
    members: Range<usize>,
    ends: Range<usize>,
    couplings: Range<usize>,
    most_work: usize,
    /// `None` if it took too much work.
    pattern: Option<PatternSpan>,
}

/// The structures that have been found of late, end to end.
#[derive(Default)]
pub(super) struct Structures {
    spans: Vec<Span>,
    /// By the digest of a graph: the last structure that was found with that digest.
    latest: Vec<u32>,
    machines: Vec<u32>,
    members: Vec<Member>,
    ends: Vec<u32>,
    couplings: Vec<Coupling>,
    patterns: Patterns,
    orderer: Orderer,
    sets: UnionFind,
    /// The members that have been asked for since the last [`tidy`](Self::tidy).
    demand: usize,
}

impl Structures {
    #[inline]
    pub fn get(&self, number: u32) -> Structure<'_> {
        let span = &self.spans[number as usize];
        Structure {
            dynamic_count: span.machines.len(),
            machines: &self.machines[span.machines.clone()],
            members: &self.members[span.members.clone()],
            ends: &self.ends[span.ends.clone()],
            couplings: &self.couplings[span.couplings.clone()],
            pattern: self.patterns.get(span.pattern.as_ref().expect("only what has a pattern is given a number")),
        }
    }

    /// Forgets all structures, if half of them or more are of no use now. No number may be in use.
    pub fn tidy(&mut self) {
        if self.members.len() >= 2 * std::mem::take(&mut self.demand) {
            self.spans.clear();
            self.machines.clear();
            self.members.clear();
            self.ends.clear();
            self.couplings.clear();
            self.patterns.clear();
        }
    }

    /// The number of a graph's structure, unless finding that takes too much work.
    pub fn find(&mut self, graph: &BlockGraph) -> Option<u32> {
        self.demand += graph.kernels.len();
        if self.latest.len() <= 4 * self.spans.len() {
            self.latest.resize((8 * (self.spans.len() + 1)).next_power_of_two(), NONE);
        }
        let digest = Hasher::new(false).digest(|hasher| graph.ends.iter().for_each(|&end| hasher.word(end.into())));
        let bucket = digest as usize % self.latest.len();
        if !self.spans.get(self.latest[bucket] as usize).is_some_and(|span| self.is_of(span, graph)) {
            self.latest[bucket] = self.spans.len() as u32;
            let span = self.add(graph);
            self.spans.push(span);
        }
        Some(self.latest[bucket]).filter(|&number| self.spans[number as usize].pattern.is_some())
    }

    fn is_of(&self, span: &Span, graph: &BlockGraph) -> bool {
        (span.machines.len(), span.most_work) == (graph.dynamic_count, graph.most_work)
            && self.ends[span.ends.clone()] == graph.ends
            && self.members[span.members.clone()].iter().map(|member| &member.kernel).eq(&graph.kernels)
    }

    fn add(&mut self, graph: &BlockGraph) -> Span {
        let (machines, members) = (self.machines.len(), self.members.len());
        let (ends, couplings) = (self.ends.len(), self.couplings.len());
        self.ends.extend(&graph.ends);
        self.couple(graph);
        self.machines.extend((0..graph.dynamic_count as u32).map(|node| self.sets.root(node)));
        let pattern = self.orderer.finish(&mut self.patterns, graph.most_work);
        for Coupling { ends, .. } in &mut self.couplings[couplings..] {
            let [rows, columns] = ends.map(|end| graph.ends[end as usize]);
            if self.orderer.is_later(columns, rows) {
                ends.reverse();
            }
        }
        Span {
            machines: machines..self.machines.len(),
            members: members..self.members.len(),
            ends: ends..self.ends.len(),
            couplings: couplings..self.couplings.len(),
            most_work: graph.most_work,
            pattern,
        }
    }

    /// Adds the members and their couplings, gives the orderer the graph, and unites its machines.
    fn couple(&mut self, BlockGraph { kernels, ends, dynamic_count, .. }: &BlockGraph) {
        self.orderer.begin(*dynamic_count);
        self.sets.reset(*dynamic_count, 0..*dynamic_count as u32);
        let (first_coupling, mut pair) = (self.couplings.len(), 0);
        for &kernel in kernels {
            let first = (self.couplings.len() - first_coupling) as u32;
            let pairs = if kernel == Kernel::Joint(Family::Gear) { 2 } else { 1 };
            for second_end in 2 * pair + 1..2 * (pair + pairs) {
                for first_end in 2 * pair..second_end {
                    let (a, b) = (ends[first_end as usize], ends[second_end as usize]);
                    if a != b && (a.max(b) as usize) < *dynamic_count {
                        let block = self.orderer.connect(a, b);
                        self.couplings.push(Coupling { ends: [first_end, second_end], block });
                        if kernel != Kernel::Contact {
                            self.sets.unite(a, b);
                        }
                    }
                }
            }
            self.members.push(Member {
                kernel,
                pair,
                couplings: first..(self.couplings.len() - first_coupling) as u32,
            });
            pair += pairs;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Links of one kind between a row of nodes, and from the first to the ground.
    fn chain(links: u32, kernel: Kernel) -> BlockGraph {
        let ends = (0..links).flat_map(|link| [link.checked_sub(1).unwrap_or(links), link]).collect();
        BlockGraph { kernels: vec![kernel; links as usize], ends, dynamic_count: links as usize, most_work: usize::MAX }
    }

    #[test]
    fn like_graphs_share_a_structure_for_as_long_as_they_are_asked_for() {
        let (mut structures, rope) = (Structures::default(), chain(9, Kernel::Joint(Family::Pivot)));
        for _ in 0..10 {
            (0..100).for_each(|_| assert!(structures.find(&rope).is_some()));
            structures.tidy();
        }
        assert_eq!(structures.spans.len(), 1);
    }

    #[test]
    fn graphs_with_the_same_ends_but_other_members_or_budgets_do_not_share() {
        let mut structures = Structures::default();
        for _ in 0..3 {
            let rope = structures.find(&chain(3, Kernel::Joint(Family::Pivot))).unwrap();
            assert_eq!(structures.get(rope).machines, [0, 0, 0]);
            let stack = structures.find(&chain(3, Kernel::Contact)).unwrap();
            assert_eq!(structures.get(stack).machines, [0, 1, 2]);

            let mut ring = chain(6, Kernel::Contact);
            ring.ends[0] = 5;
            assert!(structures.find(&ring).is_some());
            assert_eq!(structures.find(&BlockGraph { most_work: 1, ..ring }), None);
        }
    }

    #[test]
    fn graphs_that_keep_changing_take_bounded_memory() {
        let mut structures = Structures::default();
        for links in 100..400 {
            structures.tidy();
            structures.find(&chain(links, Kernel::Contact)).unwrap();
            assert!(structures.members.len() <= 3 * links as usize);
        }
    }
}
