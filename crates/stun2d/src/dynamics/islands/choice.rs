//! Chooses which bodies the direct solver takes. The choice follows from the graph, the masses and the loads.
//!
//! The soft step passes a force on by one constraint in each pass, and gives way by the load over the lighter body's
//! mass. That suits a crowd of like bodies. Other islands are cut into blocks, in three rounds:
//!
//! | Round | A block is | If |
//! |---|---|---|
//! | 1 | a whole island | it has a rigid joint, unlike masses or an [overload](super::overload), and is no large heap |
//! | 2 | a machine, or a heavy body with what it touches | it is no large net |
//! | 3 | a train of gears | always, since the soft step cannot solve them |
//!
//! A block has every constraint among its bodies, and between them and the level. The soft step solves the rest.
//!
//! The limits bound the work. A factorisation takes time in proportion to a block's contacts, and each loop among those
//! is another way to share a load, which may cost another factorisation. The product of the two is the block's
//! **work**.

use super::blocks::Blocks;
use super::edge::{Edge, KINEMATIC_COPY, Kernel};
use super::find::UnionFind;
use super::schedule::Island;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::joints::{Family, JointKind, is_too_stiff};
use crate::dynamics::{CONTACT_COLORS, Graph};
use crate::storage::{Lean, NONE};
use crate::tuning::islands::{
    FEW_CONTACTS, MAX_JOINT_LOOPS, MAX_LOOPS_OUTSIDE_CROWD, MAX_WORK, MAX_WORK_OF_LIKE, MAX_WORK_UNDER_WEIGHT,
    UNEVEN_MASS_RATIO, UNEVEN_MASS_RATIO_IN_PILE,
};

/// The size of a connected graph of dynamic bodies.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub bodies: u32,
    /// Those between two of the bodies.
    pub joints: u32,
    pub contacts: u32,
}

impl Size {
    #[inline]
    pub fn count(&mut self, edge: &Edge) {
        let (is_inner, is_contact) = (edge.partner().is_some(), edge.kernel() == Kernel::Contact);
        self.contacts += u32::from(is_inner & is_contact);
        self.joints += u32::from(is_inner & !is_contact);
    }

    /// The edges beyond those of a tree.
    #[inline]
    fn loops(&self) -> u32 {
        (self.joints + self.contacts + 1).saturating_sub(self.bodies)
    }

    #[inline]
    fn is_within(&self, max_work: u32) -> bool {
        self.contacts.saturating_mul(self.loops().min(self.contacts) + 1) <= max_work && self.loops() <= MAX_JOINT_LOOPS
    }

    /// Whether the bodies are a [crowd](super::crowds).
    #[inline]
    pub fn is_crowd(&self) -> bool {
        self.loops().min(self.contacts) > MAX_LOOPS_OUTSIDE_CROWD
    }

    /// Whether an overload is enough to make the bodies a block.
    #[inline]
    pub fn is_slender(&self) -> bool {
        self.is_within(MAX_WORK_OF_LIKE)
    }
}

/// Bodies that may become a block.
#[derive(Clone, Copy)]
struct Candidate {
    size: Size,
    first_edge: u32,
    is_taken: bool,
}

/// Where a body stands in the choice.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Soft,
    Candidate(u32),
    Direct,
}

/// The memory of the choice.
#[derive(Default)]
pub(super) struct Chooser {
    /// By slot among the moving bodies. Between choices, all are [`Standing::Soft`].
    standings: Vec<Standing>,
    candidates: Vec<Candidate>,
    /// The bodies of the candidates of every round so far.
    nominees: Vec<u32>,
    /// The pairs of bodies that belong together in this round.
    ties: Vec<[u32; 2]>,
    sets: UnionFind,
    /// The edges of each candidate, as lists: the place of an edge, and the next item.
    items: Vec<[u32; 2]>,
    /// The places of the edges of one block.
    places: Vec<u32>,
}

impl Chooser {
    /// Makes the blocks, and takes their edges out of `edges`, in which the joints come first. Each island is given
    /// with its bodies.
    pub fn choose<'a>(
        &mut self,
        islands: impl Iterator<Item = (&'a Island, &'a [BodyIndex])> + Clone,
        edges: &mut Vec<Edge>,
        (graph, rate): (&Graph, f32),
        blocks: &mut Blocks,
    ) {
        self.standings.resize(graph.bodies.records.moving.len(), Standing::Soft);
        blocks.clear();
        for (_, bodies) in islands.clone().filter(|(island, bodies)| is_wanted_whole(island, bodies, graph)) {
            let candidate = self.add_candidate();
            bodies.iter().for_each(|body| self.nominate(body.0, candidate));
        }
        self.settle_round(edges, Some(MAX_WORK_UNDER_WEIGHT), graph, blocks);

        let joints = |edges: &[Edge]| edges.partition_point(|edge| edge.kernel() != Kernel::Contact);
        for edge in edges[..joints(edges)].iter().filter(|edge| is_rigid(edge.index, graph, rate)) {
            self.ties.push_lean([edge.owner() as u32, edge.partner().unwrap_or(edge.owner()) as u32]);
        }
        for (_, bodies) in islands.filter(|(island, _)| !island.size.is_within(MAX_WORK)) {
            if self.standings[bodies[0].slot()] == Standing::Soft {
                self.tie_heavy_bodies(bodies, graph);
            }
        }
        self.nominate_tied();
        self.settle_round(edges, Some(MAX_WORK), graph, blocks);

        for edge in edges[..joints(edges)].iter().filter(|edge| edge.kernel() == Kernel::Joint(Family::Gear)) {
            let dynamic = edge.gear_ends(graph).into_iter().filter(|&end| end < KINEMATIC_COPY);
            self.ties.extend(dynamic.map(|end| [edge.owner() as u32, end]));
        }
        self.nominate_tied();
        self.settle_round(edges, None, graph, blocks);
        self.nominees.drain(..).for_each(|body| self.standings[body as usize] = Standing::Soft);
    }

    fn add_candidate(&mut self) -> u32 {
        self.candidates.push(Candidate { size: Size::default(), first_edge: NONE, is_taken: false });
        self.candidates.len() as u32 - 1
    }

    fn nominate(&mut self, body: u32, candidate: u32) {
        self.standings[body as usize] = Standing::Candidate(candidate);
        self.candidates[candidate as usize].size.bodies += 1;
        self.nominees.push_lean(body);
    }

    /// Ties each body of a pile that has few contacts to those that it touches and that are much lighter.
    fn tie_heavy_bodies(&mut self, bodies: &[BodyIndex], graph: &Graph) {
        for body in heavy_among(bodies, UNEVEN_MASS_RATIO_IN_PILE, graph) {
            self.ties.extend(much_lighter(body, graph).map(|other| [body.0, other.0]));
        }
    }

    /// Makes a candidate of each set of bodies that the ties connect.
    fn nominate_tied(&mut self) {
        let mut ties = std::mem::take(&mut self.ties);
        self.sets.reset(self.standings.len(), ties.iter().flatten().copied());
        ties.iter().for_each(|&[a, b]| self.sets.unite(a, b));
        for body in ties.drain(..).flatten() {
            let root = self.sets.root(body);
            if self.standings[root as usize] == Standing::Soft {
                let candidate = self.add_candidate();
                self.nominate(root, candidate);
            }
            if let (Standing::Soft, Standing::Candidate(candidate)) =
                (self.standings[body as usize], self.standings[root as usize])
            {
                self.nominate(body, candidate);
            }
        }
        self.ties = ties;
    }

    /// Makes a block of each candidate that is within the limits, if there are any, and removes its edges.
    fn settle_round(&mut self, edges: &mut Vec<Edge>, max_work: Option<u32>, graph: &Graph, blocks: &mut Blocks) {
        if self.candidates.is_empty() {
            return;
        }
        self.list_edges(edges, graph);
        for candidate in &mut self.candidates {
            let item = |item: u32| self.items.get(item as usize);
            let places = std::iter::successors(item(candidate.first_edge), |[_, next]| item(*next));
            // A long chain in a heap keeps its joints in the block, and leaves its contacts with itself to the soft
            // step.
            let is_within = |size: Size| max_work.is_none_or(|most| size.is_within(most));
            let has_room = is_within(candidate.size);
            let is_kept = |&place: &u32| {
                let edge = &edges[place as usize];
                has_room || edge.kernel() != Kernel::Contact || edge.partner().is_none()
            };
            self.places.clear();
            if has_room || is_within(Size { contacts: 0, ..candidate.size }) {
                self.places.extend(places.map(|&[place, _]| place).filter(is_kept));
            }
            candidate.is_taken = !self.places.is_empty()
                && blocks.add(self.places.iter().map(|&place| edges[place as usize]), max_work.is_some(), graph);
            self.places.iter().filter(|_| candidate.is_taken).for_each(|&place| edges[place as usize].index = NONE);
        }
        edges.retain(|edge| edge.index != NONE);
        for &body in &self.nominees {
            let standing = &mut self.standings[body as usize];
            if let Standing::Candidate(candidate) = *standing {
                *standing =
                    if self.candidates[candidate as usize].is_taken { Standing::Direct } else { Standing::Soft };
            }
        }
        self.candidates.clear();
    }

    fn list_edges(&mut self, edges: &[Edge], graph: &Graph) {
        self.items.clear();
        for (place, edge) in edges.iter().enumerate().rev() {
            let standing @ Standing::Candidate(candidate) = self.standings[edge.owner()] else { continue };
            let is_within = |end: u32| end >= KINEMATIC_COPY || self.standings[end as usize] == standing;
            let is_gear = edge.kernel() == Kernel::Joint(Family::Gear);
            if edge.ends.into_iter().all(is_within) && (!is_gear || edge.gear_ends(graph).into_iter().all(is_within)) {
                let candidate = &mut self.candidates[candidate as usize];
                candidate.size.count(edge);
                self.items.push_lean([place as u32, candidate.first_edge]);
                candidate.first_edge = self.items.len() as u32 - 1;
            }
        }
    }
}

/// Whether a joint is a reason to solve its bodies directly, at this rate of sub-steps.
#[inline]
pub(super) fn is_rigid(joint: u32, graph: &Graph, rate: f32) -> bool {
    let link = &graph.joints.links[joint as usize];
    let motions = || link.bodies.map(|body| &graph.bodies.motions[body]);
    link.kind.spec().is_rigid
        || (link.kind == JointKind::Elastic && is_too_stiff(&graph.joints.data[joint as usize], motions(), rate))
}

/// Whether the first round takes an island.
fn is_wanted_whole(island: &Island, bodies: &[BodyIndex], graph: &Graph) -> bool {
    if island.size.is_within(MAX_WORK) {
        let is_overloaded = island.is_overloaded && island.size.is_slender();
        return island.has_rigid_joint
            || is_overloaded
            || (bodies.len() > 1 && heavy_among(bodies, UNEVEN_MASS_RATIO, graph).next().is_some());
    }
    let rests_on_pile = |body: BodyIndex| {
        let touches_level = graph.bodies.records[body].contact_colors >> CONTACT_COLORS != 0;
        !touches_level && much_lighter(body, graph).next().is_some()
    };
    island.size.is_within(MAX_WORK_UNDER_WEIGHT)
        && heavy_among(bodies, UNEVEN_MASS_RATIO_IN_PILE, graph).any(rests_on_pile)
}

/// The bodies that are more than `ratio` times as heavy as the lightest.
fn heavy_among(bodies: &[BodyIndex], ratio: f32, graph: &Graph) -> impl Iterator<Item = BodyIndex> {
    // No mass is negative, so their bits are in the same order, and are quicker to compare.
    let masses = bodies.iter().map(|&body| graph.bodies.masses[body.slot()].to_bits());
    let [lightest, heaviest] =
        masses.fold([u32::MAX, 0], |[least, most], mass| [least.min(mass), most.max(mass)]).map(f32::from_bits);
    let least = ratio * lightest;
    let candidates = if heaviest > least { bodies } else { &[] };
    candidates.iter().copied().filter(move |&body| graph.bodies.masses[body.slot()] > least)
}

/// The far lighter neighbours of a body in a pile, unless it spreads its weight over many.
fn much_lighter(body: BodyIndex, graph: &Graph) -> impl Iterator<Item = BodyIndex> {
    let records = &graph.bodies.records;
    let has_few = records[body].contact_colors.count_ones() <= FEW_CONTACTS;
    let is_light = move |&other: &BodyIndex| {
        records[other].is_dynamic() && records[body].mass > UNEVEN_MASS_RATIO_IN_PILE * records[other].mass
    };
    has_few.then(|| graph.neighbours(body)).into_iter().flatten().filter(is_light)
}
