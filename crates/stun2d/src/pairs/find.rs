//! Finds the pairs of parts whose boxes have come to overlap.
//!
//! The moved boxes of a leaf are near each other, so they go down the trees together.

use super::Proxies;
use super::crowd::{Crowds, pair_budget};
use crate::math::Aabb;
use crate::math::wide::each_bit;
use crate::store::{Bodies, Contacts, Joints, Part, Shapes};
use crate::tree::Node;
use stun2d_lanes::Team;

/// Leaves a task.
const GRAIN: usize = 32;

/// Whether types, filters and joints let two solid parts collide.
#[inline]
pub(crate) fn may_collide(a: &Part, b: &Part, bodies: &Bodies, shapes: &Shapes, joints: &Joints) -> bool {
    if a.body == b.body || !shapes.records[a.shape].options.filter.collides_with(shapes.records[b.shape].options.filter)
    {
        return false;
    }
    // The level may have very many joints, so ask a dynamic body.
    let (own, other) = if bodies.records[a.body].is_dynamic() { (a.body, b.body) } else { (b.body, a.body) };
    let record = &bodies.records[own];
    let forbids = |(joint, body)| body == other && !joints.records[joint].options.collide_connected;
    record.is_dynamic() && !joints.of_body(record).any(forbids)
}

/// The stage that finds new pairs.
#[derive(Default)]
pub(crate) struct PairFinder {
    /// For each node of the moving tree, its moved lanes as bits. All zero between steps.
    moved_lanes: Vec<u8>,
    leaves: Vec<u32>,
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
        let room = pair_budget(proxies).saturating_sub(contacts.links.len());
        let search = Search { proxies, moved_lanes: &self.moved_lanes };
        team.for_each_with(&mut self.leaves, GRAIN, &mut self.found, |found, _, leaves| {
            let keep = |found: &mut Vec<_>, a: u32, b: u32| {
                let (part_a, part_b) = (&shapes.parts[a], &shapes.parts[b]);
                if may_collide(part_a, part_b, bodies, shapes, joints)
                    && !has_contact([(a, part_a), (b, part_b)], bodies, contacts)
                {
                    found.push([a.min(b), a.max(b)]);
                }
            };
            for &leaf in leaves.iter() {
                // If one thread passes the budget, so does the sum, and what was found is thrown away.
                if found.len() <= room {
                    search.from_leaf(leaf, &mut |a, b| keep(found, a, b));
                }
            }
        });
        for leaf in self.leaves.drain(..) {
            let node = proxies.moving.node(leaf);
            for lane in each_bit(std::mem::take(&mut self.moved_lanes[leaf as usize]).into()) {
                proxies.previous[node.child(lane) as usize] = node.aabb(lane);
            }
        }
        let (all, others) = self.found.split_at_mut(1);
        others.iter_mut().for_each(|found| all[0].append(found));
        if all[0].len() > room {
            all[0].clear();
            Crowds { bodies, shapes, contacts, joints }.find_pairs(proxies, &mut all[0]);
        }
        all[0].sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        &all[0]
    }

    fn mark_leaves(&mut self, proxies: &mut Proxies) {
        self.moved_lanes.resize(proxies.moving.node_limit(), 0);
        for place in proxies.moved.drain(..).filter_map(|proxy| proxies.moving.place(proxy)) {
            let lanes = &mut self.moved_lanes[place.node() as usize];
            if *lanes == 0 {
                self.leaves.push(place.node());
            }
            *lanes |= 1 << place.lane();
        }
        self.leaves.sort_unstable();
    }
}

/// The first part is a moving one.
pub(super) fn has_contact([(a, part_a), (b, part_b)]: [(u32, &Part); 2], bodies: &Bodies, contacts: &Contacts) -> bool {
    let (record_a, record_b) = (&bodies.records[part_a.body], &bodies.records[part_b.body]);
    let b_has_fewer = !part_b.body.is_static() && record_b.contact_count < record_a.contact_count;
    let mut known = contacts.of_body(if b_has_fewer { record_b } else { record_a });
    known.any(|(place, _)| contacts.links[place].parts == [a, b] || contacts.links[place].parts == [b, a])
}

struct Search<'a> {
    proxies: &'a Proxies,
    moved_lanes: &'a [u8],
}

impl Search<'_> {
    /// Calls `found` with the parts of each new overlap of a moved box of this leaf.
    fn from_leaf(&self, index: u32, found: &mut impl FnMut(u32, u32)) {
        let Proxies { level, moving, previous, .. } = self.proxies;
        let (leaf, moved) = (moving.node(index), u32::from(self.moved_lanes[index as usize]));
        let around = each_bit(moved).fold(Aabb::EMPTY, |all, lane| all.union(leaf.aabb(lane)));
        let before = |node: &Node, lane: usize| previous[node.child(lane) as usize];

        moving.for_each_leaf(around, |other_index, other, bounds| {
            let other_moved = u32::from(self.moved_lanes[other_index as usize]);
            for lane in each_bit(leaf.overlaps(bounds) & moved) {
                // Two moved boxes find each other; the earlier one reports it.
                let earlier = match other_index.cmp(&index) {
                    std::cmp::Ordering::Less => u32::MAX,
                    std::cmp::Ordering::Equal => (2 << lane) - 1,
                    std::cmp::Ordering::Greater => 0,
                };
                for other_lane in each_bit(other.overlaps(leaf.aabb(lane)) & !(other_moved & earlier)) {
                    if !before(leaf, lane).overlaps(before(other, other_lane)) {
                        found(moving.item(leaf.child(lane)), moving.item(other.child(other_lane)));
                    }
                }
            }
        });
        level.for_each_leaf(around, |_, other, bounds| {
            for lane in each_bit(leaf.overlaps(bounds) & moved) {
                for other_lane in each_bit(other.overlaps(leaf.aabb(lane)) & !other.overlaps(before(leaf, lane))) {
                    found(moving.item(leaf.child(lane)), level.item(other.child(other_lane)));
                }
            }
        });
    }
}
