//! Waking and putting to sleep. Dynamic bodies that touch or are joined are always awake together.

use crate::collision::narrow_phase::PairFlags;
use crate::dynamics::Graph;
use crate::dynamics::body::BodyIndex;
use crate::id::BodyId;
use crate::math::Vec2;

impl Graph {
    /// Wakes a body's island, if it sleeps.
    #[inline]
    pub fn wake(&mut self, body: BodyIndex) {
        let record = &self.bodies.records[body];
        if !record.is_awake() && !body.is_static() && record.options.enabled {
            self.flood_awake(body);
        }
    }

    fn flood_awake(&mut self, first: BodyIndex) {
        // The end of the list of awake bodies serves as the queue.
        let mut next = self.bodies.awake.len();
        self.bodies.list_awake(first);
        (self.changed, self.bodies.boxed_for) = (true, 0.0);
        while let Some(&body) = self.bodies.awake.get(next) {
            next += 1;
            self.bodies.motions[body].quiet_time = 0.0;
            let record = self.bodies.records[body];
            let mut cursor = record.first_contact;
            while let Some(side) = self.contacts.adjacency.advance(&mut cursor) {
                let place = self.contacts.place(side.edge());
                let link = self.contacts.pairs[place];
                self.contacts.pairs[place].flags.remove(PairFlags::UNSEEN);
                self.contacts.set_awake(link.id, true);
                if link.flags.intersects(PairFlags::TOUCHING | PairFlags::UNSEEN) && record.is_dynamic() {
                    self.enlist(link.bodies[1 - side.end()]);
                }
            }
            cursor = record.first_joint;
            while let Some(side) = self.joints.adjacency.advance(&mut cursor) {
                if record.is_dynamic() && self.joint_is_enabled(side.edge()) {
                    self.joints.set_awake(side.edge(), true);
                    self.enlist(self.joints.links[side.edge() as usize].bodies[1 - side.end()]);
                }
            }
        }
    }

    #[inline]
    fn enlist(&mut self, body: BodyIndex) {
        let record = &self.bodies.records[body];
        if record.is_dynamic() && !record.is_awake() {
            self.bodies.list_awake(body);
        }
    }

    /// Wakes a body and restarts its wait for sleep.
    #[inline]
    pub fn wake_and_reset_timer(&mut self, body: BodyIndex) {
        if !body.is_static() {
            self.wake(body);
            self.bodies.motions[body].quiet_time = 0.0;
            self.bodies.boxed_for = 0.0;
        }
    }

    /// Rouses a body and whatever is joined to it or, unless it is static, touches it.
    pub fn wake_with_neighbours(&mut self, body: BodyIndex) {
        self.wake_and_reset_timer(body);
        let record = self.bodies.records[body];
        let mut cursor = record.first_contact;
        while let Some(side) = self.contacts.adjacency.advance(&mut cursor) {
            let pair = self.contacts.pairs[self.contacts.place(side.edge())];
            if pair.is_touching() && pair.is_dynamic(1 - side.end()) {
                self.wake_and_reset_timer(pair.bodies[1 - side.end()]);
            }
        }
        cursor = record.first_joint;
        while let Some(side) = self.joints.adjacency.advance(&mut cursor) {
            self.wake_joint(side.edge());
        }
    }

    /// Rouses a joint's dynamic bodies, and has it solved if it can be.
    pub fn wake_joint(&mut self, joint: u32) {
        for body in self.joints.links[joint as usize].bodies {
            if self.bodies.records[body].is_dynamic() {
                self.wake_and_reset_timer(body);
                if self.joint_is_enabled(joint) && self.joints.links[joint as usize].awake_index == crate::storage::NONE
                {
                    self.joints.set_awake(joint, true);
                    self.changed = true;
                }
            }
        }
    }

    /// Puts a whole island to sleep, and stops it.
    pub fn put_to_sleep(&mut self, island: &[BodyIndex]) {
        self.changed = true;
        for &body in island {
            self.bodies.unlist_awake(body);
            let motion = &mut self.bodies.motions[body];
            (motion.velocity, motion.spin) = (Vec2::ZERO, 0.0);
            let record = &mut self.bodies.records[body];
            if !std::mem::replace(&mut record.just_slept, true) {
                self.just_slept.push(BodyId(record.key));
            }
        }
        for &body in island {
            let record = self.bodies.records[body];
            let mut cursor = record.first_contact;
            while let Some(side) = self.contacts.adjacency.advance(&mut cursor) {
                // The body's last move is about to be forgotten, and no gap has been charged for it.
                self.contacts.invalidate_gap(side.edge());
                let other = self.contacts.pairs[self.contacts.place(side.edge())].bodies[1 - side.end()];
                self.contacts.set_awake(side.edge(), self.bodies.records[other].is_awake());
            }
            cursor = record.first_joint;
            while let Some(side) = self.joints.adjacency.advance(&mut cursor).filter(|_| record.is_dynamic()) {
                self.joints.set_awake(side.edge(), false);
            }
        }
    }

    /// Whether a body may be put to sleep against its motion: it can sleep, and no moving kinematic body acts on it.
    pub fn may_be_stopped(&self, body: BodyIndex) -> bool {
        let record = &self.bodies.records[body];
        let drives =
            |other: BodyIndex| !self.bodies.records[other].is_dynamic() && self.bodies.motions[other].is_moving();
        record.options.can_sleep && !(record.is_dynamic() && self.neighbours(body).any(drives))
    }

    /// The bodies that touch a moving one or are joined to it.
    pub fn neighbours(&self, body: BodyIndex) -> impl Iterator<Item = BodyIndex> {
        let record = &self.bodies.records[body];
        let links = self.contacts.of_body(record).map(|(place, end)| (&self.contacts.pairs[place], end));
        let touched = links.filter(|(pair, _)| pair.is_touching()).map(|(pair, end)| pair.bodies[1 - end]);
        touched.chain(
            self.joints.of_body(record).filter(|&(joint, _)| self.joint_is_enabled(joint)).map(|(_, other)| other),
        )
    }

    /// The island of a body, found by walking from it.
    pub fn island_of(&self, body: BodyIndex) -> Vec<BodyIndex> {
        let (mut island, mut seen, mut next) = (vec![body], std::collections::BTreeSet::from([body]), 0);
        let is_dynamic = |body: &BodyIndex| self.bodies.records[*body].is_dynamic();
        while let Some(body) = island.get(next).copied().filter(is_dynamic) {
            island.extend(self.neighbours(body).filter(|other| is_dynamic(other) && seen.insert(*other)));
            next += 1;
        }
        island
    }
}
