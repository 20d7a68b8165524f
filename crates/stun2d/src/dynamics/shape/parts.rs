//! Updates the BVHs and the contacts after edits to parts, and wakes the bodies that such edits affect.

use super::{Layer, Part};
use crate::collision::broad_phase::{fat_box, may_collide};
use crate::collision::distance;
use crate::collision::narrow_phase::{PairFlags, refresh_contact, remove_contact};
use crate::dynamics::body::BodyIndex;
use crate::dynamics::{Core, Graph};
use crate::geometry::Convex;
use crate::math::{Aabb, Real, Transform};
use crate::storage::NONE;
use std::sync::Arc;

impl Core {
    /// Calls `work` with up to `count` parts of a body, from `first` on.
    pub(super) fn each_part(&mut self, first: u32, count: usize, mut work: impl FnMut(&mut Self, u32)) {
        let mut index = first;
        for _ in 0..count {
            if index == NONE {
                break;
            }
            work(self, index);
            index = self.shapes.parts[index].next;
        }
    }

    /// Calls `work` with the id of each contact of a part. It may remove that contact.
    pub(super) fn each_contact_of_part(&mut self, index: u32, mut work: impl FnMut(&mut Self, u32)) {
        let mut cursor = self.graph.contacts.list_of_part(index, self.shapes.parts[index].body, &self.graph.bodies);
        while let Some(side) = self.graph.contacts.adjacency.advance(&mut cursor) {
            if self.graph.contacts.pairs[self.graph.contacts.place(side.edge())].parts[side.end()] == index {
                work(self, side.edge());
            }
        }
    }

    /// Calls `work` with the id of each contact of a body. It may remove that contact.
    pub(crate) fn each_contact_of_body(&mut self, body: BodyIndex, mut work: impl FnMut(&mut Self, u32)) {
        let record = self.graph.bodies.records[body];
        if body.is_static() {
            return self
                .each_part(record.first_part, usize::MAX, |core, part| core.each_contact_of_part(part, &mut work));
        }
        let mut cursor = record.first_contact;
        while let Some(side) = self.graph.contacts.adjacency.advance(&mut cursor) {
            work(self, side.edge());
        }
    }

    /// Wakes the dynamic bodies of a contact if it touches, or if no step has measured it yet and it may touch.
    fn wake_touching(&mut self, contact: u32) {
        let pair = self.graph.contacts.pairs[self.graph.contacts.place(contact)];
        for end in (0..2).filter(|&end| pair.is_dynamic(end)) {
            let [own, other] = [end, 1 - end].map(|end| &self.shapes.parts[pair.parts[end]]);
            if pair.is_touching() || (pair.flags.contains(PairFlags::UNSEEN) && self.may_rest_on(own, other)) {
                self.graph.wake_and_reset_timer(pair.bodies[end]);
            }
        }
    }

    /// Whether a part of a sleeping body is near enough to rest on another part. It is for pairs that no step has
    /// measured.
    fn may_rest_on(&self, own: &Part, other: &Part) -> bool {
        let pose = |part: &Part| self.graph.bodies.motions[part.body].pose();
        distance(&other.convex, &own.convex, pose(own).relative_to(pose(other))).distance
            <= self.support_range(own.body)
    }

    /// How far from a dynamic body its support may be. A body that was placed asleep touches nothing yet, and may have
    /// been placed a little above its ground.
    pub(super) fn support_range(&self, body: BodyIndex) -> f32 {
        let touches = self.graph.bodies.records[body].contact_colors != 0;
        if touches { self.tolerances.speculative } else { self.tolerances.margin }
    }

    /// Wakes the sleeping bodies near a part that have not yet searched for their pairs. They have no contact through
    /// which an edit could wake them.
    fn wake_unpaired_neighbours(&mut self, index: u32) {
        let (part, Graph { bodies, joints, .. }) = (&self.shapes.parts[index], &self.graph);
        if !bodies.any_sleeps() || !matches!(part.layer, Layer::Level | Layer::Moving) {
            return;
        }
        let mut sleepers = Vec::new();
        self.proxies.moving.for_each_overlap(self.proxies.aabb(part), |other| {
            let other = &self.shapes.parts[other];
            let record = &bodies.records[other.body];
            if self.proxies.is_seeking(other)
                && record.is_dynamic()
                && !record.is_awake()
                && may_collide(part, other, bodies, &self.shapes, joints)
                && self.may_rest_on(other, part)
            {
                sleepers.push(other.body);
            }
        });
        sleepers.sort_unstable();
        sleepers.into_iter().for_each(|body| self.graph.wake(body));
    }

    /// Wakes what would wake if a body were taken away.
    pub(crate) fn wake_dependants(&mut self, body: BodyIndex) {
        self.joints_and_gears_of(body).into_iter().for_each(|joint| self.graph.wake_joint(joint));
        self.each_contact_of_body(body, Self::wake_touching);
        self.each_part(self.graph.bodies.records[body].first_part, usize::MAX, Self::wake_unpaired_neighbours);
    }

    pub(crate) fn drop_contact(&mut self, contact: u32) {
        self.wake_touching(contact);
        remove_contact(&mut self.graph, &self.shapes, contact, &mut self.events.pending);
    }

    /// Marks a contact to be computed again, and wakes its bodies if it touches.
    pub(crate) fn renew_contact(&mut self, contact: u32) {
        self.wake_touching(contact);
        let place = self.graph.contacts.place(contact);
        refresh_contact(&mut self.graph, &self.shapes, place);
    }

    pub(crate) fn remove_contacts_of_body(&mut self, body: BodyIndex) {
        self.each_contact_of_body(body, Self::drop_contact);
    }

    /// Renews a shape's contacts after a change to its material, belts or flags.
    pub(super) fn renew_contacts_of_shape(&mut self, shape: u32) {
        let record = &self.shapes.records[shape];
        self.each_part(record.first_part, record.part_count as usize, |core, part| {
            core.each_contact_of_part(part, Self::renew_contact)
        });
    }

    /// Updates a shape's pairs after a change to its filter. The contacts that the filter still allows are kept.
    pub(super) fn refilter_shape(&mut self, shape: u32) {
        let record = &self.shapes.records[shape];
        self.each_part(record.first_part, record.part_count as usize, |core, index| {
            core.each_contact_of_part(index, |core, contact| {
                let [a, b] = core.graph.contacts.pairs[core.graph.contacts.place(contact)]
                    .parts
                    .map(|part| &core.shapes.parts[part]);
                if !may_collide(a, b, &core.graph.bodies, &core.shapes, &core.graph.joints) {
                    core.drop_contact(contact);
                }
            });
            core.seek_pairs_and_wake(index);
        });
    }

    /// Inserts up to `count` parts of an enabled body into their BVHs, from `first` on.
    pub(crate) fn insert_parts(&mut self, first: u32, count: usize) {
        self.insert_parts_then(first, count, Self::seek_pairs_and_wake);
    }

    /// Inserts the parts that a cut leaves. That material was there before, so the bodies that it overlaps do not wake.
    pub(crate) fn insert_remains(&mut self, first: u32, count: usize) {
        self.insert_parts_then(first, count, Self::seek_pairs_near);
    }

    /// `on_level_part` is called with each part that has joined the level.
    fn insert_parts_then(&mut self, first: u32, count: usize, on_level_part: fn(&mut Self, u32)) {
        let parts = || self.shapes.parts_from(first).take(count).map(|(index, _)| index);
        let of_level = || parts().filter(|&index| self.layer_for(index) == Layer::Level);
        let is_batch = self.proxies.level.prefers_build(of_level().count());
        if is_batch {
            self.build_into_level(&of_level().collect::<Vec<_>>());
        }
        self.each_part(first, count, |core, index| {
            let layer = core.layer_for(index);
            if layer != Layer::Absent && !(is_batch && layer == Layer::Level) {
                let part = &mut core.shapes.parts[index];
                let aabb = fat_box(part, core.graph.bodies.motions[part.body].pose(), &core.tolerances);
                core.proxies.insert(index, part, layer, aabb);
            }
            if layer == Layer::Level {
                on_level_part(core, index);
            }
        });
    }

    /// The BVH that a part of an enabled body belongs in.
    fn layer_for(&self, index: u32) -> Layer {
        match self.shapes.parts[index].body.is_static() {
            _ if !self.shapes.owner(index).options.enabled => Layer::Absent,
            _ if self.shapes.owner(index).options.sensor => Layer::Sensors,
            true => Layer::Level,
            false => Layer::Moving,
        }
    }

    /// Inserts parts into the level's BVH as one batch.
    fn build_into_level(&mut self, parts: &[u32]) {
        let boxes = parts.iter().map(|&index| {
            let part = &self.shapes.parts[index];
            (index, fat_box(part, self.graph.bodies.motions[part.body].pose(), &self.tolerances))
        });
        let proxies = Arc::make_mut(&mut self.proxies.level).insert_all(boxes);
        for (&index, proxy) in parts.iter().zip(proxies) {
            let part = &mut self.shapes.parts[index];
            (part.layer, part.proxy) = (Layer::Level, proxy);
        }
    }

    /// Removes up to `count` parts from their BVHs, from `first` on, and removes their contacts.
    pub(crate) fn withdraw_parts(&mut self, first: u32, count: usize) {
        self.each_part(first, count, |core, index| {
            core.each_contact_of_part(index, Self::drop_contact);
            core.wake_unpaired_neighbours(index);
            core.remove_from_tree(index);
        });
    }

    /// Removes a part that has no contacts from its BVH, if it is in one.
    pub(super) fn remove_from_tree(&mut self, index: u32) {
        let part = &mut self.shapes.parts[index];
        let hid_faces_in = (part.layer == Layer::Level).then(|| self.proxies.aabb(part));
        self.proxies.remove(part);
        hid_faces_in.into_iter().for_each(|aabb| self.recheck_seams(aabb));
    }

    /// Requests a new search for the pairs of a part. A part of the level does not search, so the moving parts near it
    /// search instead. It also wakes the sleeping bodies that it now penetrates.
    fn seek_pairs_and_wake(&mut self, index: u32) {
        let part = &self.shapes.parts[index];
        if part.layer != Layer::Level || self.proxies.moving.is_empty() {
            return self.proxies.seek_pairs(part);
        }
        let (part, aabb) = (*part, self.proxies.aabb(part));
        for other in self.moving_parts_in(aabb) {
            let other = self.shapes.parts[other];
            self.proxies.seek_pairs(&other);
            let is_hit = !self.graph.bodies.records[other.body].is_awake() && self.overlaps_deeply(&part, &other);
            if is_hit && may_collide(&part, &other, &self.graph.bodies, &self.shapes, &self.graph.joints) {
                self.graph.wake(other.body);
            }
        }
        self.recheck_seams(aabb);
    }

    /// Requests a new search by the moving parts near a part of the level, and wakes nothing.
    fn seek_pairs_near(&mut self, index: u32) {
        let aabb = self.proxies.aabb(&self.shapes.parts[index]);
        for other in self.moving_parts_in(aabb) {
            self.proxies.seek_pairs(&self.shapes.parts[other]);
        }
        self.recheck_seams(aabb);
    }

    /// The moving parts whose boxes overlap `aabb`, in the order of their numbers.
    pub(super) fn moving_parts_in(&self, aabb: Aabb) -> Vec<u32> {
        let mut parts = Vec::new();
        self.proxies.moving.for_each_overlap(aabb, |part| parts.push(part));
        parts.sort_unstable();
        parts
    }

    /// Invalidates the contacts with the level in `aabb`, where a part of the level was added or removed. Their normals
    /// are then checked against the internal edges again.
    fn recheck_seams(&mut self, aabb: Aabb) {
        for part in self.moving_parts_in(aabb) {
            self.each_contact_of_part(part, |core, contact| {
                let place = core.graph.contacts.place(contact);
                if core.graph.contacts.pairs[place].bodies.iter().any(|body| body.is_static()) {
                    core.graph.contacts.invalidate(place);
                }
            });
        }
    }

    /// Whether two parts penetrate more deeply than parts that rest on each other do.
    fn overlaps_deeply(&self, a: &Part, b: &Part) -> bool {
        let (middle, scale) = (b.convex.middle(), (1.0 - self.tolerances.speculative / b.inner_radius).greater(0.5));
        let shrunk = Convex {
            padded: b.convex.padded.map(|point| middle.lerp(point, scale)),
            radius: b.convex.radius * scale,
            ..b.convex
        };
        let pose = |part: &Part| self.graph.bodies.motions[part.body].pose();
        distance(&a.convex, &shrunk, pose(b).relative_to(pose(a))).distance <= 0.0
    }

    /// Puts a body somewhere else at once.
    pub(crate) fn teleport(&mut self, body: BodyIndex, pose: Transform) {
        self.each_contact_of_body(body, Self::renew_contact);
        self.each_part(self.graph.bodies.records[body].first_part, usize::MAX, Self::wake_unpaired_neighbours);
        self.graph.wake_with_neighbours(body);
        if body.is_static() && self.graph.bodies.records[body].options.enabled {
            // The faces that the body covered at its old pose are now exposed.
            self.each_part(self.graph.bodies.records[body].first_part, usize::MAX, |core, part| {
                if core.shapes.parts[part].layer != Layer::Absent {
                    core.recheck_seams(core.proxies.aabb(&core.shapes.parts[part]));
                }
            });
        }
        self.graph.bodies.motions[body].place(pose);
        self.renew_boxes(body, Self::seek_pairs_and_wake);
    }

    pub(crate) fn renew_boxes(&mut self, body: BodyIndex, then: impl Fn(&mut Self, u32)) {
        let pose = self.graph.bodies.motions[body].pose();
        self.graph.bodies.motions[body].aabb_margin_left = 0.0;
        self.each_part(self.graph.bodies.records[body].first_part, usize::MAX, |core, index| {
            let part = &core.shapes.parts[index];
            if part.layer != Layer::Absent {
                core.proxies.move_part(part, fat_box(part, pose, &core.tolerances));
                then(core, index);
            }
        });
    }
}
