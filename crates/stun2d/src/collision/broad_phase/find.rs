//! Finds the pairs of parts whose boxes have come to overlap.
//!
//! The moving BVH is [searched against itself](crate::collision::bvh::Marks), and each moved box against the level. A
//! pair is new if its boxes overlap now and did not when pairs were last found.

use super::Proxies;
use super::crowd::{Crowds, pair_budget};
use crate::collision::bvh::{Boxes, LanePairs, Marks};
use crate::collision::narrow_phase::Contacts;
use crate::dynamics::body::Bodies;
use crate::dynamics::joints::Joints;
use crate::dynamics::shape::{Part, Shapes};
use crate::math::Aabb;
use crate::math::wide::{each_bit, vectorized};
use crate::storage::Lean;
use crate::tuning::work::{BRANCHES_PER_HELPER, BRANCHES_PER_TASK, LEAVES_PER_TASK, OVERLAPS_PER_BATCH};
use stun2d_lanes::{Lanes, Team, prefetch};

/// Whether types, filters, joints and ignored pairs let two solid parts collide.
#[inline]
pub(crate) fn may_collide(a: &Part, b: &Part, bodies: &Bodies, shapes: &Shapes, joints: &Joints) -> bool {
    if a.body == b.body || !shapes.records[a.shape].options.filter.collides_with(shapes.records[b.shape].options.filter)
    {
        return false;
    }
    // The level may have very many joints, so ask a dynamic body.
    let (own, other) = if bodies.records[a.body].is_dynamic() { (a.body, b.body) } else { (b.body, a.body) };
    let record = &bodies.records[own];
    let forbids = |(joint, body)| body == other && joints.records[joint].forbids_contact();
    record.is_dynamic() && !joints.of_body(record).any(forbids) && !bodies.is_ignored([own, other])
}

/// The stage that finds new pairs.
#[derive(Default)]
pub(crate) struct PairFinder {
    marks: Marks,
    /// For each marked leaf, its boxes when pairs were last found.
    before: Vec<Boxes>,
    /// By node: the place of a marked leaf in that list.
    ranks: Vec<u32>,
    /// The pairs of nodes below which the threads search.
    branches: Vec<[u32; 2]>,
    /// For each thread.
    locals: Vec<Local>,
}

/// The memory of one thread.
#[derive(Default)]
#[repr(align(128))]
struct Local {
    stack: Vec<[u32; 2]>,
    /// The parts whose boxes have come to overlap, and that are yet to be sifted.
    overlaps: Vec<[u32; 2]>,
    /// Those that may collide, each with a place in a list of contacts.
    lookups: Vec<([u32; 2], u32)>,
    found: Vec<[u32; 2]>,
}

impl PairFinder {
    /// The pairs of parts that need a contact and have none, in an order that depends only on their numbers. `L` has
    /// up to eight lanes.
    pub fn run<L: Lanes>(
        &mut self,
        proxies: &mut Proxies,
        bodies: &Bodies,
        shapes: &Shapes,
        contacts: &Contacts,
        joints: &Joints,
        team: &mut Team<'_>,
    ) -> &[[u32; 2]] {
        self.marks.mark(&proxies.moving, proxies.moved.drain(..));
        if self.marks.leaves.is_empty() {
            return &[];
        }
        self.locals.resize_with(team.size(), Local::default);
        self.locals[0].found.clear();
        vectorized!(L, self.recall_boxes::<L>(proxies));
        let tasks = (team.size() - 1) * BRANCHES_PER_HELPER;
        vectorized!(L, self.marks.divide::<L>(&proxies.moving, tasks, &mut self.branches));

        let room = pair_budget(proxies).saturating_sub(contacts.pairs.len());
        let Self { marks, before, ranks, branches, locals } = self;
        let search = Search { proxies, bodies, shapes, contacts, joints, marks, before, ranks, room };
        team.for_each_with(branches, BRANCHES_PER_TASK, locals, |local, _, branches| {
            vectorized!(L, search.among_moving::<L>(branches, local));
        });
        if !proxies.level.is_empty() {
            team.read_each_with(&marks.leaves, LEAVES_PER_TASK, locals, |local, leaves| {
                search.against_level(leaves, local);
            });
        }
        marks.clear(&proxies.moving);

        let (Local { found, .. }, others) = locals.split_first_mut().expect("a team has a leader");
        others.iter_mut().for_each(|other| found.append(&mut other.found));
        if found.len() > room {
            found.clear();
            Crowds { bodies, shapes, contacts, joints }.find_pairs(proxies, found);
        }
        found.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        found
    }

    /// Takes the old boxes of the marked leaves out of the proxies, and leaves the present ones there.
    #[inline(always)]
    fn recall_boxes<L: Lanes>(&mut self, Proxies { moving, previous, .. }: &mut Proxies) {
        self.ranks.resize_lean(moving.node_limit(), 0);
        self.before.clear();
        self.before.make_room(self.marks.leaves.len());
        for (rank, &index) in (0..).zip(&self.marks.leaves) {
            let leaf = moving.node(index);
            self.ranks[index as usize] = rank;
            self.before.push(Boxes::from_fn::<L>(
                #[inline(always)]
                |lane| *previous.get(leaf.child(lane) as usize).unwrap_or(&Aabb::EMPTY),
            ));
            leaf.boxes.for_each::<L>(
                #[inline(always)]
                |lane, now| {
                    if let Some(previous) = previous.get_mut(leaf.child(lane) as usize) {
                        *previous = now;
                    }
                },
            );
        }
    }
}

struct Search<'a> {
    proxies: &'a Proxies,
    bodies: &'a Bodies,
    shapes: &'a Shapes,
    contacts: &'a Contacts,
    joints: &'a Joints,
    marks: &'a Marks,
    before: &'a [Boxes],
    ranks: &'a [u32],
    /// If one thread finds more pairs, so do all together, and what was found is thrown away.
    room: usize,
}

impl Search<'_> {
    /// The boxes that a moving leaf had when pairs were last found.
    #[inline(always)]
    fn boxes_before(&self, leaf: u32) -> &Boxes {
        let recalled = self.before.get(self.ranks[leaf as usize] as usize).filter(|_| self.marks.lanes_of(leaf) != 0);
        recalled.unwrap_or(&self.proxies.moving.node(leaf).boxes)
    }

    #[inline(always)]
    fn among_moving<L: Lanes>(&self, branches: &[[u32; 2]], local: &mut Local) {
        let tree = &self.proxies.moving;
        local.stack.clear();
        local.stack.extend(branches);
        while local.found.len() <= self.room
            && let Some(leaves) = self.marks.next_leaves::<L>(tree, &mut local.stack)
        {
            let (a, b) = (tree.node(leaves[0]), tree.node(leaves[1]));
            let now = LanePairs::overlapping::<L>(&a.boxes, &b.boxes).distinct(leaves);
            if now.is_empty() {
                continue;
            }
            let before = LanePairs::overlapping::<L>(self.boxes_before(leaves[0]), self.boxes_before(leaves[1]));
            for [i, j] in now.without(before) {
                local.overlaps.push([tree.item(a.child(i)), tree.item(b.child(j))]);
            }
            if local.overlaps.len() >= OVERLAPS_PER_BATCH {
                self.sift(local);
            }
        }
        self.sift(local);
    }

    /// The boxes of a leaf may be far apart, with much of the level between, so these go one by one.
    fn against_level(&self, leaves: &[u32], local: &mut Local) {
        let Proxies { level, moving, .. } = self.proxies;
        for &index in leaves {
            let (leaf, before, moved) = (moving.node(index), self.boxes_before(index), self.marks.lanes_of(index));
            if local.found.len() > self.room || (!moved.is_power_of_two() && !level.may_overlap(leaf.bounds())) {
                continue;
            }
            for lane in each_bit(moved) {
                let (now, before) = (leaf.aabb(lane), before.aabb(lane));
                level.for_each_leaf(now, |_, other, _| {
                    for other_lane in each_bit(other.overlaps(now) & !other.overlaps(before)) {
                        local.overlaps.push([moving.item(leaf.child(lane)), level.item(other.child(other_lane))]);
                    }
                });
            }
            if local.overlaps.len() >= OVERLAPS_PER_BATCH {
                self.sift(local);
            }
        }
        self.sift(local);
    }

    /// Keeps the overlaps that may collide and have no contact. A contact may outlast the overlap that it was made for.
    ///
    /// Each link of a list of contacts is likely to miss the cache. So all the lists are walked together, a link at a
    /// time, and the processor waits for many links at once.
    fn sift(&self, Local { overlaps, lookups, found, .. }: &mut Local) {
        let Self { bodies, shapes, contacts, joints, .. } = *self;
        overlaps.as_flattened().iter().for_each(|&part| prefetch(&shapes.parts[part].body));
        for [a, b] in overlaps.drain(..) {
            let (part_a, part_b) = (&shapes.parts[a], &shapes.parts[b]);
            if may_collide(part_a, part_b, bodies, shapes, joints) {
                lookups.push(([a.min(b), a.max(b)], Contacts::shorter_list([part_a.body, part_b.body], bodies)));
            }
        }
        while !lookups.is_empty() {
            lookups.retain_mut(|(parts, cursor)| match contacts.adjacency.advance(cursor) {
                Some(side) => !contacts.pairs[contacts.place(side.edge())].joins(*parts),
                None => {
                    found.push_lean(*parts);
                    false
                }
            });
        }
    }
}
