//! Bodies with the contacts and joints between them, and the colours that let those be solved at once.
//!
//! No two contacts of one colour share a dynamic body, nor do two joints. The order of the colours alone therefore
//! defines a step's result, whatever the width of the lanes and the number of threads.

use crate::collision::narrow_phase::{Contacts, PairFlags};
use crate::dynamics::body::{Bodies, BodyIndex};
use crate::dynamics::joints::{JointKind, Joints};
use crate::id::BodyId;
use crate::storage::{Side, reusing_clone};

/// Contacts between dynamic bodies take the first so many colours, and those with the level or a kinematic body
/// as many more. Solving those last keeps piles from being pressed through the floor.
pub(crate) const CONTACT_COLORS: u8 = 32;
pub(crate) const JOINT_COLORS: u8 = 16;

reusing_clone! {
    #[derive(Default)]
    pub(crate) struct Graph {
        pub bodies: Bodies,
        pub contacts: Contacts,
        pub joints: Joints,
        /// Whether the solver's schedule is out of date.
        pub changed: bool,
        /// The bodies that have fallen asleep since the last step began.
        pub just_slept: Vec<BodyId>,
    }
}

impl Graph {
    /// The bodies that the last step has solved: those that are awake, and those that it has put to sleep.
    pub fn stepped(&self) -> impl Iterator<Item = BodyIndex> {
        let slept = self.just_slept.iter().filter_map(|&id| self.bodies.find(id).ok());
        self.bodies.awake.iter().copied().chain(slept)
    }

    /// Marks a contact as touching, with the first colour that both bodies have free. The last colour of each range
    /// takes what is left over, and is solved one at a time.
    pub fn begin_touch(&mut self, place: usize) {
        let pair = &mut self.contacts.pairs[place];
        let dynamic = [0, 1].into_iter().filter(|&end| pair.is_dynamic(end)).map(|end| pair.bodies[end]);
        let first = if dynamic.clone().count() == 2 { 0 } else { CONTACT_COLORS };
        let taken = dynamic.clone().fold(0, |taken, body| taken | self.bodies.records[body].contact_colors);
        let color = first + ((taken >> first).trailing_ones() as u8).min(CONTACT_COLORS - 1);
        dynamic.for_each(|body| self.bodies.records[body].contact_colors |= 1 << color);
        pair.color = color;
        pair.flags.insert(PairFlags::TOUCHING);
        self.changed = true;
    }

    pub fn end_touch(&mut self, place: usize) {
        let pair = &mut self.contacts.pairs[place];
        for end in (0..2).filter(|&end| pair.is_dynamic(end)) {
            self.bodies.records[pair.bodies[end]].contact_colors &= !(1 << pair.color);
        }
        pair.flags.remove(PairFlags::TOUCHING);
        self.changed = true;
    }

    /// Puts a joint into its bodies' lists, and gives it a colour.
    pub fn attach_joint(&mut self, joint: u32) {
        let link = &mut self.joints.links[joint as usize];
        let taken = link.bodies.iter().fold(0, |taken, &body| taken | self.bodies.records[body].joint_colors);
        // A gear moves four bodies, so it is always solved on its own.
        let first_free = if link.kind == JointKind::Gear { JOINT_COLORS } else { taken.trailing_ones() as u8 };
        link.color = first_free.min(JOINT_COLORS - 1);
        for (end, &body) in link.bodies.iter().enumerate() {
            let record = &mut self.bodies.records[body];
            self.joints.adjacency.link(&mut record.first_joint, Side::new(joint, end));
            record.joint_colors |= u16::from(record.is_dynamic()) << link.color;
        }
        self.changed = true;
    }

    pub fn detach_joint(&mut self, joint: u32) {
        self.joints.set_awake(joint, false);
        let link = &self.joints.links[joint as usize];
        for (end, &body) in link.bodies.iter().enumerate() {
            let record = &mut self.bodies.records[body];
            self.joints.adjacency.unlink(&mut record.first_joint, Side::new(joint, end));
            record.joint_colors &= !(1 << link.color);
        }
        self.changed = true;
    }

    /// The bodies that a joint acts on: four for a gear, else two, twice.
    pub fn joint_bodies(&self, joint: u32) -> [BodyIndex; 4] {
        let [first, second] = self.joints.records[joint].geared.unwrap_or([joint; 2]);
        let ([a, b], [c, d]) = (self.joints.links[first as usize].bodies, self.joints.links[second as usize].bodies);
        [a, b, c, d]
    }

    /// A joint does nothing while it is disabled, or one of its bodies is, or a joint that it gears.
    pub fn joint_is_enabled(&self, joint: u32) -> bool {
        let [first, second] = self.joints.records[joint].geared.unwrap_or([joint; 2]);
        [joint, first, second].iter().all(|&joint| self.joints.links[joint as usize].enabled)
            && self.joint_bodies(joint).iter().all(|&body| self.bodies.records[body].options.enabled)
    }
}
