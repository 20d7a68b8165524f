//! Finds the pairs of parts whose boxes have come to overlap.
//!
//! The moved boxes of one leaf of the BVH are near each other, so they go down the BVH together, and are tested against
//! the eight boxes of another leaf at once. A pair is new if its boxes overlap now and did not when pairs were last
//! found.

use super::Proxies;
use super::crowd::{Crowds, pair_budget};
use crate::collision::bvh::Node;
use crate::collision::narrow_phase::Contacts;
use crate::dynamics::body::Bodies;
use crate::dynamics::joints::Joints;
use crate::dynamics::shape::{Part, Shapes};
use crate::math::wide::{each_bit, first_lanes};
use crate::storage::{Lean, NONE};
use crate::tuning::work::LEAVES_PER_TASK;
use stun2d_lanes::Team;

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
    /// The leaves of the moving tree that hold a moved box, and what each was like before.
    leaves: Vec<u32>,
    before: Vec<Node>,
    /// For each node, its place in those lists. All [`NONE`] between steps.
    ranks: Vec<u32>,
    /// For each thread.
    found: Vec<Vec<[u32; 2]>>,
}

impl PairFinder {
    /// The pairs of parts that need a contact and have none, in an order that depends only on their numbers.
    pub fn run(
        &mut self,
        proxies: &mut Proxies,
        bodies: &Bodies,
        shapes: &Shapes,
        contacts: &Contacts,
        joints: &Joints,
        team: &mut Team<'_>,
    ) -> &[[u32; 2]] {
        self.found.resize_with(team.size(), Vec::new);
        self.found[0].clear();
        self.mark_leaves(proxies);
        let room = pair_budget(proxies).saturating_sub(contacts.pairs.len());
        let search = LeafSearch { proxies, before: &self.before, ranks: &self.ranks };
        team.for_each_with(&mut self.leaves, LEAVES_PER_TASK, &mut self.found, |found, _, leaves| {
            let keep = |found: &mut Vec<_>, a: u32, b: u32| {
                let (part_a, part_b) = (&shapes.parts[a], &shapes.parts[b]);
                if may_collide(part_a, part_b, bodies, shapes, joints)
                    && !has_contact([(a, part_a), (b, part_b)], bodies, contacts)
                {
                    found.push_lean([a.min(b), a.max(b)]);
                }
            };
            for &leaf in leaves.iter() {
                // If one thread passes the budget, so does the sum, and what was found is thrown away.
                if found.len() <= room {
                    search.search_leaf(leaf, &mut |a, b| keep(found, a, b));
                }
            }
        });
        self.leaves.drain(..).for_each(|leaf| self.ranks[leaf as usize] = NONE);
        let (all, others) = self.found.split_at_mut(1);
        others.iter_mut().for_each(|found| all[0].append(found));
        if all[0].len() > room {
            all[0].clear();
            Crowds { bodies, shapes, contacts, joints }.find_pairs(proxies, &mut all[0]);
        }
        all[0].sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        &all[0]
    }

    /// Lists the leaves that hold a moved box, each with a copy that has the boxes from before.
    fn mark_leaves(&mut self, proxies: &mut Proxies) {
        let Proxies { moving, previous, moved, .. } = proxies;
        self.ranks.resize(moving.node_limit(), NONE);
        for place in moved.drain(..).filter_map(|proxy| moving.place(proxy)) {
            if std::mem::replace(&mut self.ranks[place.node() as usize], 0) == NONE {
                self.leaves.push(place.node());
            }
        }
        self.leaves.sort_unstable();
        self.before.clear();
        self.before.make_room(self.leaves.len());
        for (rank, &leaf) in (0..).zip(&self.leaves) {
            self.ranks[leaf as usize] = rank;
            self.before
                .push(moving.node(leaf).with_boxes(|proxy, now| std::mem::replace(&mut previous[proxy as usize], now)));
        }
    }
}

pub(super) fn has_contact([(a, part_a), (b, part_b)]: [(u32, &Part); 2], bodies: &Bodies, contacts: &Contacts) -> bool {
    contacts.find([a, b], [part_a.body, part_b.body], bodies).is_some()
}

struct LeafSearch<'a> {
    proxies: &'a Proxies,
    before: &'a [Node],
    ranks: &'a [u32],
}

impl LeafSearch<'_> {
    /// Calls `found` with the parts of each new overlap of a box of this leaf.
    fn search_leaf(&self, index: u32, found: &mut impl FnMut(u32, u32)) {
        let Proxies { level, moving, .. } = self.proxies;
        let rank = self.ranks[index as usize];
        let (leaf, before) = (moving.node(index), &self.before[rank as usize]);
        let newly = |lane: usize, other: &Node, other_before: &Node| {
            other.overlaps(leaf.aabb(lane)) & !other_before.overlaps(before.aabb(lane))
        };

        moving.for_each_leaf(leaf.bounds(), |other_index, other, bounds| {
            // Two moved leaves find each other, and so do two boxes of one leaf. The earlier one reports it.
            let other_rank = self.ranks[other_index as usize];
            if other_rank < rank {
                return;
            }
            let other_before = self.before.get(other_rank as usize).unwrap_or(other);
            for lane in each_bit(leaf.overlaps(bounds)) {
                let reported = if other_rank == rank { first_lanes(lane + 1) } else { 0 };
                for other_lane in each_bit(newly(lane, other, other_before) & !reported) {
                    found(moving.item(leaf.child(lane)), moving.item(other.child(other_lane)));
                }
            }
        });
        // The boxes of a leaf may be far apart, with much of the level between, so these go one by one.
        if level.may_overlap(leaf.bounds()) {
            for lane in leaf.lanes().filter(|&lane| leaf.aabb(lane) != before.aabb(lane)) {
                level.for_each_leaf(leaf.aabb(lane), |_, other, _| {
                    for other_lane in each_bit(newly(lane, other, other)) {
                        found(moving.item(leaf.child(lane)), level.item(other.child(other_lane)));
                    }
                });
            }
        }
    }
}
