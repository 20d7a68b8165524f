//! Lays out the awake bodies, contacts and joints for the solver.
//!
//! Small islands are packed into groups that fit the cache, and each group runs all its sub-steps at once. Within
//! a group, the constraints that are in no block are sorted by kernel and colour. The layout follows from the graph
//! alone, and since groups share nothing, how they are packed never changes a result.

use super::blocks::Blocks;
use super::choice::{Chooser, Size, is_rigid};
use super::edge::{Edge, JOINT_KEYS, KEYS, KINEMATIC_COPY, Kernel, end_of};
use super::find::UnionFind;
use crate::collision::narrow_phase::{ContactPair, PairFlags, Zone};
use crate::dynamics::body::BodyIndex;
use crate::dynamics::constraint::{ConstraintRef, FIRST_SLOT, GROUND};
use crate::dynamics::joints::JointKind;
use crate::dynamics::{CONTACT_COLORS, Graph, JOINT_COLORS};
use crate::storage::{Lean, NONE};
use crate::tuning::work::{DIRECT_WEIGHT, GROUP_SIZE, MAX_SCALAR_COLOR};
use std::ops::Range;

/// The contacts that may keep a body awake.
const DRIVING: PairFlags = PairFlags::KINEMATIC.union(PairFlags::BELTS).union(PairFlags::HOOKS);

/// Constraints of one kernel that are solved in one go.
pub(crate) struct Batch {
    pub kernel: Kernel,
    /// In [`Schedule::constraint_refs`].
    pub range: Range<usize>,
    /// Whether they share bodies, and so must be solved one at a time.
    pub is_serial: bool,
}

/// Islands that are solved together.
#[derive(Clone, Default)]
pub(crate) struct Group {
    /// In [`Schedule::bodies`]: its own, and copies of the kinematic bodies that act on them. Each group moves its
    /// copies along through its own sub-steps.
    pub bodies: Range<usize>,
    pub kinematic_copies: Range<usize>,
    pub batches: Range<usize>,
    /// In [`Blocks::list`].
    pub blocks: Range<usize>,
    /// Those in its batches.
    pub constraints: usize,
    pub has_joints: bool,
    /// Whether an overload could change anything: only for a slender island.
    pub reports_overload: bool,
    /// Whether it has the islands that a [partner](crate::dynamics::solver::Partner) pushes. Only one group does.
    pub is_coupled: bool,
    /// Its bodies, with [`DIRECT_WEIGHT`] for each that is in a block.
    weight: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Island {
    pub size: Size,
    pub has_rigid_joint: bool,
    pub is_overloaded: bool,
    is_coupled: bool,
    /// Past its last body in [`Schedule::by_island`].
    end: u32,
    direct_bodies: u32,
    group: u32,
}

impl Island {
    fn places(&self) -> Range<usize> {
        (self.end - self.size.bodies) as usize..self.end as usize
    }
}

#[derive(Default)]
pub(crate) struct Schedule {
    /// The body in each slot from [`FIRST_SLOT`]: the awake ones, group by group, then the guests.
    pub bodies: Vec<BodyIndex>,
    pub awake_count: usize,
    pub groups: Vec<Group>,
    pub batches: Vec<Batch>,
    pub constraint_refs: Vec<ConstraintRef>,
    pub blocks: Blocks,
    /// Places of contacts that may bounce, that have events to report, and that may keep a body awake.
    pub bouncy_contacts: Vec<u32>,
    pub reporting_contacts: Vec<u32>,
    pub driving_contacts: Vec<u32>,
    /// The joints that may break or keep a body awake.
    pub watched_joints: Vec<u32>,

    /// The bodies that a partner pushes, in order.
    coupled: Vec<BodyIndex>,
    /// The rate of sub-steps, if the choice of solver depends on it.
    rate: Option<f32>,
    islands: Vec<Island>,
    /// The awake bodies, island by island.
    by_island: Vec<BodyIndex>,
    edges: Vec<Edge>,
    chooser: Chooser,
    sets: UnionFind,
    /// By slot among the moving bodies. For a kinematic body, `slots` later holds its newest copy.
    island_of: Vec<u32>,
    slots: Vec<u32>,
    counts: Vec<u32>,
}

impl Schedule {
    pub fn islands(&self) -> impl ExactSizeIterator<Item = &[BodyIndex]> {
        self.islands.iter().map(|island| &self.by_island[island.places()])
    }

    /// The number of an awake body's island, and how many joints there are between its bodies.
    pub fn island_and_joints(&self, body: BodyIndex) -> (u32, u32) {
        let island = self.island_of[body.slot()];
        (island, self.islands[island as usize].size.joints)
    }

    /// Whether an island, by its number, is solved with a [`Partner`](crate::dynamics::solver::Partner).
    pub fn is_coupled(&self, island: u32) -> bool {
        self.islands[island as usize].is_coupled
    }

    /// The bodies of each island that is a crowd.
    pub(super) fn crowds(&self) -> impl Iterator<Item = &[BodyIndex]> {
        self.islands.iter().filter(|island| island.size.is_crowd()).map(|island| &self.by_island[island.places()])
    }

    /// The solver's slot for an awake dynamic body.
    pub fn slot_of(&self, body: BodyIndex) -> u32 {
        self.slots[body.slot()]
    }

    /// Whether it was made for these coupled bodies and this rate of sub-steps.
    pub fn suits(&self, coupled: &[BodyIndex], rate: f32) -> bool {
        self.coupled == coupled && self.rate.is_none_or(|own| own == rate)
    }

    pub fn rebuild(&mut self, graph: &Graph, coupled: &[BodyIndex], rate: f32) {
        let is_elastic = |&joint: &u32| graph.joints.links[joint as usize].kind == JointKind::Elastic;
        self.rate = graph.joints.awake.iter().any(is_elastic).then_some(rate);
        let limit = graph.bodies.records.moving.len();
        self.sets.reset(limit, graph.bodies.awake.iter().map(|body| body.0));
        self.island_of.resize_lean(limit, 0);
        self.slots.resize_lean(limit, 0);
        self.edges.clear();
        self.collect_joints(graph);
        self.collect_contacts(graph);
        self.find_islands(graph, rate);
        coupled.clone_into(&mut self.coupled);
        coupled.iter().for_each(|body| self.islands[self.island_of[body.slot()] as usize].is_coupled = true);
        let islands = self.islands.iter().map(|island| (island, &self.by_island[island.places()]));
        self.chooser.choose(islands, &mut self.edges, (graph, rate), &mut self.blocks);
        self.pack_groups();
        self.sort_blocks();
        self.sort_edges();
        self.invite_guests();
    }

    #[inline(always)]
    fn add_edge(&mut self, index: u32, ends: [u32; 2], key: usize) {
        if ends[0].max(ends[1]) < KINEMATIC_COPY {
            self.sets.unite(ends[0], ends[1]);
        }
        self.edges.push_lean(Edge { index, ends, key: key as u32 });
    }

    fn collect_joints(&mut self, graph: &Graph) {
        self.watched_joints.clear();
        for &joint in &graph.joints.awake {
            let link = &graph.joints.links[joint as usize];
            let ends = link.bodies.map(|body| end_of(body, || graph.bodies.motions[body].inverse_mass == 0.0));
            if link.watched || ends.iter().any(|&end| (KINEMATIC_COPY..NONE).contains(&end)) {
                self.watched_joints.push(joint);
            }
            self.add_edge(
                joint,
                ends,
                link.kind.family() as usize * usize::from(JOINT_COLORS) + usize::from(link.color),
            );
        }
    }

    fn collect_contacts(&mut self, graph: &Graph) {
        const RARE: PairFlags = DRIVING.union(PairFlags::EVENTS).union(PairFlags::REPORTED);
        const RUN: usize = 256;
        self.bouncy_contacts.clear();
        self.reporting_contacts.clear();
        self.driving_contacts.clear();
        let links = &graph.contacts.pairs[graph.contacts.zone(Zone::Close)];
        for (first, run) in (0..).step_by(RUN).zip(links.chunks(RUN)) {
            // In a pile, whether a pair touches is a toss-up, so they are sifted without a branch.
            let (mut live, mut count) = ([0; RUN], 0);
            for (at, pair) in run.iter().enumerate() {
                live[count % RUN] = at as u8;
                count += usize::from(pair.flags.intersects(PairFlags::TOUCHING | PairFlags::REPORTED));
            }
            for &at in &live[..count] {
                let (place, pair) = (first + u32::from(at), &run[usize::from(at)]);
                let ends = match pair.flags.intersects(RARE) {
                    true => self.note_rare_contact(place, pair, graph),
                    false => Some([end_of(pair.bodies[0], || false), end_of(pair.bodies[1], || false)]),
                };
                let Some(ends) = ends else { continue };
                if pair.flags.contains(PairFlags::BOUNCY) {
                    self.bouncy_contacts.push_lean(place);
                }
                self.add_edge(place, ends, JOINT_KEYS + usize::from(pair.color));
            }
        }
    }

    /// Puts a contact on the lists that it belongs on, and gives its ends if it is to be solved.
    fn note_rare_contact(&mut self, place: u32, link: &ContactPair, graph: &Graph) -> Option<[u32; 2]> {
        // A kinematic body may be awake against a dynamic one that sleeps.
        let sleeps = |end: usize| link.is_dynamic(end) && !graph.bodies.records[link.bodies[end]].is_awake();
        let is_solved =
            link.is_touching() && !(link.flags.intersects(PairFlags::KINEMATIC) && (sleeps(0) || sleeps(1)));
        if link.flags.intersects(PairFlags::EVENTS | PairFlags::REPORTED) && (is_solved || !link.is_touching()) {
            self.reporting_contacts.push(place);
        }
        if is_solved && link.flags.intersects(DRIVING) {
            self.driving_contacts.push(place);
        }
        is_solved.then(|| [0, 1].map(|end| end_of(link.bodies[end], || !link.is_dynamic(end))))
    }

    fn find_islands(&mut self, graph: &Graph, rate: f32) {
        self.islands.clear();
        graph.bodies.awake.iter().for_each(|body| self.island_of[body.slot()] = NONE);
        for body in &graph.bodies.awake {
            let root = self.sets.root(body.0) as usize;
            if self.island_of[root] == NONE {
                self.island_of[root] = self.islands.len() as u32;
                self.islands.push_lean(Island::default());
            }
            self.island_of[body.slot()] = self.island_of[root];
            self.islands[self.island_of[root] as usize].size.bodies += 1;
        }
        let joints = self.edges.partition_point(|edge| edge.kernel() != Kernel::Contact);
        let (joints, contacts) = self.edges.split_at_mut(joints);
        for edge in joints {
            let number = self.island_of[edge.owner()];
            let island = &mut self.islands[number as usize];
            island.size.count(edge);
            island.has_rigid_joint |= is_rigid(edge.index, graph, rate);
            edge.key += number * KEYS as u32;
        }
        for edge in contacts {
            let number = self.island_of[edge.owner()];
            self.islands[number as usize].size.contacts += u32::from(edge.partner().is_some());
            edge.key += number * KEYS as u32;
        }
        for body in graph.bodies.overloaded.iter().filter_map(|&id| graph.bodies.find(id).ok()) {
            if graph.bodies.records[body].is_awake() {
                self.islands[self.island_of[body.slot()] as usize].is_overloaded = true;
            }
        }
        self.awake_count = 0;
        for island in &mut self.islands {
            island.end = self.awake_count as u32;
            self.awake_count += island.size.bodies as usize;
        }
        self.by_island.resize_lean(self.awake_count, BodyIndex::WORLD);
        for &body in &graph.bodies.awake {
            let island = &mut self.islands[self.island_of[body.slot()] as usize];
            self.by_island[island.end as usize] = body;
            island.end += 1;
        }
    }

    /// Puts each island into a group of like ones, and gives its bodies their slots.
    fn pack_groups(&mut self) {
        for block in &self.blocks.list {
            let plan = self.blocks.plan(block);
            self.islands[self.island_of[plan.slots[0] as usize] as usize].direct_bodies += plan.dynamic_count as u32;
        }
        self.groups.clear();
        let mut open = [NONE; 5];
        for island in &mut self.islands {
            let (reports_overload, is_coupled) = (island.size.is_slender(), island.is_coupled);
            let kind = usize::from(reports_overload) + 2 * usize::from(island.direct_bodies > 0);
            let open = &mut open[if is_coupled { 4 } else { kind }];
            let weight = island.size.bodies + (DIRECT_WEIGHT - 1) * island.direct_bodies;
            if self.groups.get(*open as usize).is_none_or(|group| !is_coupled && group.weight + weight > GROUP_SIZE) {
                *open = self.groups.len() as u32;
                self.groups.push(Group { is_coupled, ..Group::default() });
            }
            island.group = *open;
            let group = &mut self.groups[*open as usize];
            group.reports_overload |= reports_overload;
            group.weight += weight;
            group.bodies.end += island.size.bodies as usize;
        }
        let mut next = 0;
        for group in &mut self.groups {
            let count = group.bodies.end;
            group.bodies = next..next;
            next += count;
        }
        self.bodies.clear();
        self.bodies.resize_lean(self.awake_count, BodyIndex::WORLD);
        for island in &self.islands {
            let end = &mut self.groups[island.group as usize].bodies.end;
            for &body in &self.by_island[island.places()] {
                (self.bodies[*end], self.slots[body.slot()]) = (body, FIRST_SLOT + *end as u32);
                *end += 1;
            }
        }
    }

    /// Gives each group its blocks, and their bodies their slots.
    fn sort_blocks(&mut self) {
        let Blocks { list, nodes, .. } = &mut self.blocks;
        for block in list.iter_mut() {
            block.group = self.islands[self.island_of[nodes[block.nodes.start] as usize] as usize].group;
        }
        list.sort_unstable_by_key(|block| (block.group, block.nodes.start));
        let mut first = 0;
        for blocks in list.chunk_by(|a, b| a.group == b.group) {
            self.groups[blocks[0].group as usize].blocks = first..first + blocks.len();
            first += blocks.len();
        }
        nodes.iter_mut().for_each(|node| *node = slot_of(*node, &self.slots));
    }

    /// A counting sort by group and key. It is stable, which fixes the order within the serial batches.
    fn sort_edges(&mut self) {
        self.counts.clear();
        self.counts.resize_lean(self.groups.len() * KEYS, 0);
        for edge in &mut self.edges {
            edge.key = self.islands[edge.key as usize / KEYS].group * KEYS as u32 + edge.key % KEYS as u32;
            self.counts[edge.key as usize] += 1;
        }
        self.batches.clear();
        let mut next = 0;
        for (group, counts) in self.groups.iter_mut().zip(self.counts.chunks_mut(KEYS)) {
            let (first_batch, first) = (self.batches.len(), next);
            let counts = if counts.iter().fold(0, |any, count| any | count) > 0 { counts } else { &mut [] };
            for (key, count) in counts.iter_mut().enumerate().filter(|(_, count)| **count > 0) {
                let batch = new_batch(key, next..next + *count as usize);
                (*count, next) = (next as u32, batch.range.end);
                group.has_joints |= batch.kernel != Kernel::Contact;
                match self.batches[first_batch..].last_mut() {
                    Some(last) if last.is_serial && batch.is_serial && last.kernel == batch.kernel => {
                        last.range.end = next
                    }
                    _ => self.batches.push(batch),
                }
            }
            (group.batches, group.constraints) = (first_batch..self.batches.len(), next - first);
        }
        self.constraint_refs.resize_lean(next, ConstraintRef::default());
        for edge in &self.edges {
            let at = &mut self.counts[edge.key as usize];
            self.constraint_refs[*at as usize] =
                ConstraintRef { index: edge.index, slots: edge.ends.map(|end| slot_of(end, &self.slots)) };
            *at += 1;
        }
    }

    /// Gives each group copies of the kinematic bodies that act on it.
    fn invite_guests(&mut self) {
        for group in &mut self.groups {
            let first = self.bodies.len();
            let mut resolve = |slot: u32| {
                if slot < KINEMATIC_COPY {
                    return slot;
                }
                let (body, newest) =
                    (BodyIndex(slot ^ KINEMATIC_COPY), &mut self.slots[(slot ^ KINEMATIC_COPY) as usize]);
                let at = newest.wrapping_sub(FIRST_SLOT) as usize;
                if at < first || self.bodies.get(at) != Some(&body) {
                    *newest = FIRST_SLOT + self.bodies.len() as u32;
                    self.bodies.push_lean(body);
                }
                *newest
            };
            for block in &self.blocks.list[group.blocks.clone()] {
                self.blocks.nodes[block.nodes.clone()].iter_mut().for_each(|slot| *slot = resolve(*slot));
            }
            let may_have_guests = !self.driving_contacts.is_empty() || !self.watched_joints.is_empty();
            for batch in self.batches[group.batches.clone()].iter().filter(|_| may_have_guests) {
                for constraint_refs in &mut self.constraint_refs[batch.range.clone()] {
                    if (constraint_refs.slots[0] | constraint_refs.slots[1]) >= KINEMATIC_COPY {
                        constraint_refs.slots = constraint_refs.slots.map(&mut resolve);
                    }
                }
            }
            group.kinematic_copies = first..self.bodies.len();
        }
    }
}

/// The slot of one end of an edge. A kinematic one keeps its mark.
#[inline(always)]
fn slot_of(end: u32, slots: &[u32]) -> u32 {
    slots.get(end as usize).copied().unwrap_or(if end == NONE { GROUND } else { end })
}

fn new_batch(key: usize, range: Range<usize>) -> Batch {
    let kernel = Kernel::of(key);
    let colors = if kernel == Kernel::Contact { CONTACT_COLORS } else { JOINT_COLORS };
    let is_leftovers = (key + 1).is_multiple_of(colors.into());
    Batch { kernel, is_serial: is_leftovers || range.len() <= MAX_SCALAR_COLOR as usize, range }
}
