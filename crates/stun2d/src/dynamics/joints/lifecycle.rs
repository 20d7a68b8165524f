//! Adding, finding and removing joints.

use super::frames::required;
use super::setup::apply_options;
use super::{Family, Joint, JointKind, JointMut, JointRef, Joints};
use crate::dynamics::body::BodyIndex;
use crate::dynamics::{Core, Graph};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::id::JointId;
use crate::recording::record;
use crate::storage::Order;
use crate::world::World;

impl World {
    /// Adds a joint, and wakes its bodies.
    #[doc(alias = "CreateJoint")]
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId> {
        record!(self.add_joint(joint));
        joint.check()?;
        let (geared, ends) = match joint.kind.family() {
            Family::Gear => (
                Some([
                    self.core.find_gearable(joint.joint_a, "joint_a")?,
                    self.core.find_gearable(joint.joint_b, "joint_b")?,
                ]),
                [None; 2],
            ),
            _ => (None, [joint.a, Some(required("b", joint.b)?)]),
        };
        let [a, b] = ends.map(|end| end.map_or(Ok(BodyIndex::WORLD), |id| self.core.graph.bodies.find(id)));
        let bodies = [a?, b?];
        match geared {
            Some([a, b]) if a == b => {
                return Err(Error::invalid("joint_b", "is the same as joint_a; give two different joints"));
            }
            None if bodies[0] == bodies[1] => {
                return Err(Error::invalid("b", "is the same body as a; give two different bodies"));
            }
            _ => {}
        }
        let data = joint.data(bodies.map(|body| &self.core.graph.bodies.motions[body]))?;
        let mut options = joint.options;
        if joint.kind.family() == Family::Tether {
            options.length.get_or_insert(data.linear.position);
            options.check(joint.kind)?;
        }
        let frames = (data.anchors, data.axis, data.reference, data.grounds);
        let stamp = self.core.stamp(&(joint.kind, ends, geared, options, frames));
        let index = self.core.graph.joints.insert(joint.kind, bodies, data, stamp);
        self.core.graph.joints.describe(index, options, geared);
        self.core.attach_joint(index);
        self.core.joint_edited(index);
        if self.core.graph.joints.records[index].forbids_contact() {
            self.core.refilter_joined(index);
        }
        Ok(JointId(self.core.graph.joints.records.key(index)))
    }

    /// Removes a joint and the gears on it, and wakes its bodies.
    #[doc(alias = "DestroyJoint")]
    pub fn remove_joint(&mut self, id: JointId) -> Result {
        record!(self.remove_joint(id));
        self.core.graph.joints.find(id).map(|joint| self.core.destroy_joint(joint))
    }

    /// A joint, to read.
    pub fn joint(&self, id: JointId) -> Result<JointRef<'_>> {
        self.core.graph.joints.find(id).map(|index| JointRef { world: self, index })
    }

    /// A joint, to change.
    pub fn joint_mut(&mut self, id: JointId) -> Result<JointMut<'_>> {
        self.core.graph.joints.find(id).map(|index| JointMut { world: self, index })
    }

    /// Every joint, in an order that is the same on every machine.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_>> {
        self.core.graph.joints.records.iter().map(|(key, _)| JointRef { world: self, index: key.index })
    }
}

impl Core {
    fn find_gearable(&self, id: Option<JointId>, place: &str) -> Result<u32> {
        let joint = self.graph.joints.find(required(place, id)?)?;
        match self.graph.joints.links[joint as usize].kind {
            JointKind::Revolute | JointKind::Prismatic => Ok(joint),
            kind => Err(Error::invalid(
                place,
                format_args!("is a {kind:?} joint; a gear needs a revolute or a prismatic one"),
            )),
        }
    }

    pub(crate) fn destroy_joint(&mut self, joint: u32) {
        for gear in self.gears_on(joint) {
            self.events.pending.push(Event::JointRemoved { joint: self.graph.joints.tagged(gear) });
            self.destroy_joint(gear);
        }
        self.graph.wake_joint(joint);
        self.graph.detach_joint(joint);
        if self.graph.joints.records[joint].forbids_contact() {
            self.refilter_joined(joint);
        }
        self.graph.joints.remove(joint);
    }

    /// The body by which a gear hangs on one of its joints: a dynamic one, so that it is in the joint's island.
    fn gear_body(&self, joint: u32) -> BodyIndex {
        let [a, b] = self.graph.joints.links[joint as usize].bodies;
        if self.graph.bodies.records[a].is_dynamic() && !self.graph.bodies.records[b].is_dynamic() { a } else { b }
    }

    pub(super) fn gears_on(&self, joint: u32) -> Vec<u32> {
        let joints = &self.graph.joints;
        if joints.gear_count == 0 {
            return Vec::new();
        }
        let near = joints.of_body(&self.graph.bodies.records[self.gear_body(joint)]).map(|(other, _)| other);
        let is_gear_on_it = |&other: &u32| {
            joints.links[other as usize].kind == JointKind::Gear
                && joints.records[other].geared.is_some_and(|pair| pair.contains(&joint))
        };
        let mut gears: Vec<_> = near.filter(is_gear_on_it).collect();
        gears.sort_unstable();
        gears.dedup();
        gears
    }

    pub(crate) fn attach_joint(&mut self, joint: u32) {
        if let Some(geared) = self.graph.joints.records[joint].geared {
            self.graph.joints.links[joint as usize].bodies = geared.map(|geared| self.gear_body(geared));
        }
        self.graph.attach_joint(joint);
    }

    /// The joints of a body and the gears on them, gears last.
    pub(crate) fn joints_and_gears_of(&self, body: BodyIndex) -> Vec<u32> {
        self.with_gears(self.graph.joints.of_body(&self.graph.bodies.records[body]).map(|(joint, _)| joint).collect())
    }

    fn with_gears(&self, mut joints: Vec<u32>) -> Vec<u32> {
        let gears: Vec<_> = joints.iter().flat_map(|&joint| self.gears_on(joint)).collect();
        joints.extend(gears);
        joints.order_by_key(|&joint| (self.graph.joints.records[joint].geared.is_some(), joint));
        joints.dedup();
        joints
    }

    /// Unlinks the joints of a body and the gears on them, and gives them, gears last.
    pub(crate) fn detach_joints_of(&mut self, body: BodyIndex) -> Vec<u32> {
        self.detach_joints(
            self.graph.joints.of_body(&self.graph.bodies.records[body]).map(|(joint, _)| joint).collect(),
        )
    }

    /// Like [`detach_joints_of`](Self::detach_joints_of), for some joints.
    pub(crate) fn detach_joints(&mut self, joints: Vec<u32>) -> Vec<u32> {
        let joints = self.with_gears(joints);
        // Waking walks the joints, so all of it comes first.
        joints.iter().for_each(|&joint| self.graph.wake_joint(joint));
        joints.iter().for_each(|&joint| self.graph.detach_joint(joint));
        joints
    }

    /// Links detached joints again, with `new` in place of `old`.
    pub(crate) fn reattach_joints(&mut self, joints: &[u32], old: BodyIndex, new: BodyIndex) {
        // A gear may come to hang on other bodies, and so to keep another pair from colliding.
        let mut pairs = Vec::new();
        for &joint in joints {
            let link = &mut self.graph.joints.links[joint as usize];
            link.bodies = link.bodies.map(|body| if body == old { new } else { body });
            let before = link.bodies;
            self.attach_joint(joint);
            let after = self.graph.joints.links[joint as usize].bodies;
            pairs.extend([before, after].into_iter().filter(|_| before != after));
        }
        joints.iter().for_each(|&joint| self.graph.wake_joint(joint));
        pairs.into_iter().for_each(|pair| self.refilter_pair(pair));
    }

    /// Follows a fall in a body's mass or inertia, to a share of what it was.
    pub(crate) fn scale_joint_forces(&mut self, body: BodyIndex, share: f32) {
        let Joints { adjacency, data, .. } = &mut self.graph.joints;
        for side in adjacency.iter(self.graph.bodies.records[body].first_joint) {
            data[side.edge() as usize].scale_forces(share);
        }
    }

    /// Follows a change to a joint's options.
    pub(super) fn joint_edited(&mut self, joint: u32) {
        self.apply_joint_options(joint);
        self.graph.wake_joint(joint);
    }

    /// Switches a joint on or off, with the gears on it.
    pub(super) fn switch_joint(&mut self, joint: u32, enabled: bool) {
        self.graph.joints.records[joint].options_mut().enabled = enabled;
        self.apply_joint_options(joint);
        for joint in [joint].into_iter().chain(self.gears_on(joint)) {
            self.graph.joints.set_awake(joint, false);
            self.graph.joints.data[joint as usize].scale_forces(0.0);
            self.graph.wake_joint(joint);
        }
        self.graph.changed = true;
        self.refilter_joined(joint);
    }

    pub(super) fn apply_joint_options(&mut self, joint: u32) {
        let joints = &mut self.graph.joints;
        let (link, options) = (&mut joints.links[joint as usize], &joints.records[joint].options());
        apply_options(link.kind, options, &mut joints.data[joint as usize]);
        link.enabled = options.enabled;
        let watched = options.break_force.or(options.break_torque).is_some()
            || options.motor.is_some_and(|motor| motor.speed != 0.0);
        // An elastic joint's spring chooses its solver.
        self.graph.changed |=
            std::mem::replace(&mut link.watched, watched) != watched || link.kind == JointKind::Elastic;
        self.list_rope(joint);
    }

    /// Follows a change in whether a joint lets its bodies collide.
    pub(super) fn refilter_joined(&mut self, joint: u32) {
        self.refilter_pair(self.graph.joints.links[joint as usize].bodies);
    }

    /// Follows a change in whether two bodies may collide.
    pub(crate) fn refilter_pair(&mut self, [a, b]: [BodyIndex; 2]) {
        let Graph { bodies, contacts, joints, .. } = &self.graph;
        // Either body may be a hub, so work on the one that has fewer contacts.
        let b_has_fewer = || {
            let [mut of_a, mut of_b] = [a, b].map(|body| contacts.of_body(&bodies.records[body]));
            of_b.all(|_| of_a.next().is_some())
        };
        let [own, other] = if a.is_static() || (!b.is_static() && b_has_fewer()) { [b, a] } else { [a, b] };
        if own.is_static() || other == BodyIndex::WORLD || own == other {
            return;
        }
        let record = &bodies.records[own];
        if bodies.is_ignored([own, other]) || joints.forbid_contact([own, other], bodies) {
            self.each_contact_of_body(own, |world, contact| {
                if world.graph.contacts.pairs[world.graph.contacts.place(contact)].bodies.contains(&other) {
                    world.drop_contact(contact);
                }
            });
        } else {
            self.shapes.parts_from(record.first_part).for_each(|(_, part)| self.proxies.seek_pairs(part));
        }
    }
}
