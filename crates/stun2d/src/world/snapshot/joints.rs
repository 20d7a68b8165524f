//! Joints: what they join and how, in the durable part; their forces, colours and orders, in the cache.

use super::bodies::is_unit;
use crate::define::{JointKind, JointOptions};
use crate::error::Result;
use crate::id::{BodyId, JointId};
use crate::math::{Rotation, Vec2};
use crate::snapshot::{Reader, Writer, ensure, record};
use crate::store::{BodyIndex, JOINT_COLORS, JointData, JointLink, NONE, Side};
use crate::world::World;

/// The colour of the joints that are solved one at a time.
const SHARED_COLOR: u8 = JOINT_COLORS - 1;

struct SavedJoint {
    kind: JointKind,
    /// `None` is the world. A gear has none of its own.
    bodies: [Option<BodyId>; 2],
    geared: Option<[JointId; 2]>,
    anchors: [Vec2; 2],
    axis: Vec2,
    reference: Rotation,
    grounds: [Vec2; 2],
    /// The angle, with its whole turns, and the travel or length.
    positions: [f32; 2],
}

record! {
    SavedJoint { kind, bodies, geared, anchors, axis, reference, grounds, positions }
}

impl World {
    fn joint_numbers(&self) -> Vec<u32> {
        self.graph.joints.records.iter().map(|(key, _)| key.index).collect()
    }

    pub(super) fn write_joints(&self, out: &mut Writer) {
        let joints = &self.graph.joints;
        out.ids(&joints.records);
        for (key, record) in joints.records.iter() {
            let JointLink { kind, bodies, .. } = joints.links[key.index as usize];
            let JointData { anchors, axis, reference, grounds, angular, linear, force, torque, .. } =
                joints.data[key.index as usize];
            let has_id = |body: BodyIndex| body != BodyIndex::WORLD && record.geared.is_none();
            let bodies = bodies.map(|body| has_id(body).then(|| BodyId(self.graph.bodies.records[body].key)));
            let geared = record.geared.map(|pair| pair.map(|joint| JointId(joints.records.key(joint))));
            let positions = [angular.position, linear.position];
            out.put(&SavedJoint { kind, bodies, geared, anchors, axis, reference, grounds, positions });
            out.put(&(record.options(), force, torque));
        }
    }

    pub(super) fn read_joints(&mut self, input: &mut Reader<'_>) -> Result {
        let joints = &mut self.graph.joints;
        joints.records = input.ids()?;
        joints.links.resize(joints.records.entries.len(), JointLink { awake_index: NONE, ..JointLink::default() });
        joints.data.resize(joints.records.entries.len(), JointData::default());
        let mut numbers = self.joint_numbers();
        numbers.iter().try_for_each(|&joint| self.read_joint(joint, input))?;
        numbers.sort_by_key(|&joint| self.graph.joints.records[joint].geared.is_some());
        for joint in numbers {
            let kind = |joint: u32| self.graph.joints.links[joint as usize].kind;
            let is_gearable = |joint| matches!(kind(joint), JointKind::Revolute | JointKind::Prismatic);
            let geared = self.graph.joints.records[joint].geared;
            ensure(geared.is_none_or(|[a, b]| a != b && is_gearable(a) && is_gearable(b)), "a gear cannot mesh")?;
            self.attach_joint(joint);
            self.apply_joint_options(joint);
        }
        Ok(())
    }

    fn read_joint(&mut self, joint: u32, input: &mut Reader<'_>) -> Result {
        let SavedJoint { kind, bodies, geared, anchors, axis, reference, grounds, positions } = input.get()?;
        let (options, force, torque): (JointOptions, _, _) = input.get_unchecked()?;
        options.check(kind)?;
        let [a, b] = bodies.map(|id| id.map_or(Ok(BodyIndex::WORLD), |id| self.graph.bodies.find(id)));
        let (bodies, joints) = ([a?, b?], &mut self.graph.joints);
        let geared = match geared {
            Some([a, b]) => Some([joints.find(a)?, joints.find(b)?]),
            None => None,
        };
        let has_ends = bodies[0] != bodies[1] && bodies[1] != BodyIndex::WORLD;
        ensure(geared.is_some() == (kind == JointKind::Gear), "a joint is only half a gear")?;
        ensure(has_ends || geared.is_some(), "a joint lacks a body")?;
        ensure(is_unit(axis), "a joint's axis is no unit vector")?;
        let mut data = JointData { anchors, axis, reference, grounds, force, torque, ..JointData::default() };
        [data.angular.position, data.linear.position] = positions;
        joints.describe(joint, options, geared);
        joints.links[joint as usize] = JointLink { bodies, kind, ..joints.links[joint as usize] };
        joints.data[joint as usize] = data;
        Ok(())
    }

    /// The dynamic bodies that a joint would be solved for, which are none while it is disabled.
    pub(super) fn bodies_moved_by(&self, joint: u32) -> impl Iterator<Item = BodyIndex> {
        let is_enabled = self.graph.joint_is_enabled(joint);
        let bodies = self.graph.joints.links[joint as usize].bodies;
        bodies.into_iter().filter(move |&body| is_enabled && self.graph.bodies.records[body].is_dynamic())
    }

    pub(super) fn wake_all_joints(&mut self) {
        for joint in self.joint_numbers() {
            let is_solved = self.bodies_moved_by(joint).next().is_some();
            self.graph.joints.set_awake(joint, is_solved);
        }
    }

    pub(super) fn write_joint_cache(&self, out: &mut Writer) {
        let (joints, records) = (&self.graph.joints, &self.graph.bodies.records);
        for joint in self.joint_numbers() {
            out.put(&joints.links[joint as usize].color);
            out.block(&joints.data[joint as usize]);
        }
        out.put(&joints.awake);
        let heads = records.moving.iter().chain(records.level.iter()).map(|record| record.first_joint);
        out.put(&heads.flat_map(|head| joints.adjacency.iter(head)).map(|side| side.0).collect::<Vec<_>>());
    }

    /// The bodies have been woken already.
    pub(super) fn read_joint_cache(&mut self, input: &mut Reader<'_>) -> Result {
        let numbers = self.joint_numbers();
        let is_joint = |joint: u32| ensure(numbers.binary_search(&joint).is_ok(), "a list names a joint that is gone");
        self.graph.bodies.records.moving.iter_mut().for_each(|record| record.joint_colors = 0);
        for &joint in &numbers {
            self.color_joint(joint, input.get()?)?;
            self.graph.joints.data[joint as usize] = input.block()?;
        }
        for joint in input.get::<Vec<u32>>()? {
            is_joint(joint)?;
            ensure(self.bodies_moved_by(joint).next().is_some(), "a joint that moves nothing is awake")?;
            self.graph.joints.set_awake(joint, true);
        }
        for &joint in &numbers {
            let is_awake = self.graph.joints.links[joint as usize].awake_index != NONE;
            let agrees = |body: BodyIndex| self.graph.bodies.records[body].is_awake() == is_awake;
            ensure(self.bodies_moved_by(joint).all(agrees), "a joint does not sleep as its bodies do")?;
        }
        // Moving each side to the front of its list, from the last to the first, restores their order.
        for side in input.get::<Vec<u32>>()?.into_iter().rev().map(Side) {
            is_joint(side.edge())?;
            let joints = &mut self.graph.joints;
            let head =
                &mut self.graph.bodies.records[joints.links[side.edge() as usize].bodies[side.end()]].first_joint;
            joints.adjacency.unlink(head, side);
            joints.adjacency.link(head, side);
        }
        Ok(())
    }

    fn color_joint(&mut self, joint: u32, color: u8) -> Result {
        let link = &mut self.graph.joints.links[joint as usize];
        ensure(color == SHARED_COLOR || (color < SHARED_COLOR && link.kind != JointKind::Gear), "a colour is unknown")?;
        link.color = color;
        for body in link.bodies {
            let record = &mut self.graph.bodies.records[body];
            ensure(color == SHARED_COLOR || record.joint_colors >> color & 1 == 0, "a body has a colour twice")?;
            record.joint_colors |= u16::from(record.is_dynamic()) << color;
        }
        Ok(())
    }
}
