//! Finds pairs when there are too many to keep, as when thousands of bodies are made at one point.
//!
//! Crowded parts get no new contacts with each other until the crowd has thinned, and still meet everything else.
//! Keeping the first pairs found would be simpler, but would depend on the tree and drop bodies through the floor.

use super::{Proxies, may_collide};
use crate::collision::narrow_phase::Contacts;
use crate::dynamics::body::Bodies;
use crate::dynamics::joints::Joints;
use crate::dynamics::shape::{Layer, Part, Shapes};
use crate::math::Aabb;
use crate::tuning::broad_phase::{BASE_PAIRS, MAX_NEIGHBOURS, PAIRS_PER_PART};

/// The pairs past which crowds are thinned. None is added past twice as many.
pub(super) fn pair_budget(proxies: &Proxies) -> usize {
    BASE_PAIRS + PAIRS_PER_PART * proxies.moving.len() + proxies.level.len()
}

pub(super) struct Crowds<'a> {
    pub bodies: &'a Bodies,
    pub shapes: &'a Shapes,
    pub contacts: &'a Contacts,
    pub joints: &'a Joints,
}

impl Crowds<'_> {
    /// Adds the new pairs that there is room for to `found`. A part that may have missed some looks again next step.
    #[cold]
    pub fn find_pairs(&self, proxies: &mut Proxies, found: &mut Vec<[u32; 2]>) {
        let room = (2 * pair_budget(proxies)).saturating_sub(self.contacts.pairs.len());
        let parts = (0..).zip(self.shapes.parts.iter()).filter(|(_, part)| part.layer == Layer::Moving);
        let parts: Vec<(u32, &Part)> = parts.collect();
        let mut is_crowded = vec![false; self.shapes.parts.len()];
        parts.iter().for_each(|&(index, part)| is_crowded[index as usize] = self.is_crowded(part, proxies));

        for &(index, part) in &parts {
            if found.len() <= room {
                proxies.level.for_each_overlap(proxies.aabb(part), |other| self.keep_if_new(index, other, found));
            }
        }
        for &(index, part) in &parts {
            if is_crowded[index as usize] || found.len() > room {
                proxies.seek_pairs(part);
                continue;
            }
            // Of two parts that both look, the earlier reports the pair.
            proxies.moving.for_each_overlap(proxies.aabb(part), |other| {
                if other > index || is_crowded[other as usize] {
                    self.keep_if_new(index, other, found);
                }
            });
        }
        if found.len() > room {
            // The last part to look has overshot. Its pairs came in the order of the tree, so sort before cutting.
            found.sort_unstable();
            found.truncate(room);
            parts.iter().for_each(|(_, part)| proxies.seek_pairs(part));
        }
    }

    fn keep_if_new(&self, moving: u32, other: u32, found: &mut Vec<[u32; 2]>) {
        let [a, b] = [moving, other].map(|index| &self.shapes.parts[index]);
        if self.may_collide(a, b) && self.contacts.find([moving, other], [a.body, b.body], self.bodies).is_none() {
            found.push([moving.min(other), moving.max(other)]);
        }
    }

    fn may_collide(&self, a: &Part, b: &Part) -> bool {
        may_collide(a, b, self.bodies, self.shapes, self.joints)
    }

    /// Small neighbours do not count, so that a drum is not crowded by what tumbles in it.
    fn is_crowded(&self, part: &Part, proxies: &Proxies) -> bool {
        let (aabb, mut count) = (proxies.aabb(part), 0);
        let size = |aabb: Aabb| aabb.size().x + aabb.size().y;
        !proxies.moving.all_overlaps(aabb, &mut |other| {
            let other = &self.shapes.parts[other];
            count += usize::from(2.0 * size(proxies.aabb(other)) >= size(aabb) && self.may_collide(part, other));
            count <= MAX_NEIGHBOURS
        })
    }
}
