//! Joints in a snapshot: what they join and how. The cache adds their forces, colours and orders.

use super::wrapping::Bend;
use super::{JointData, JointKind, JointLink, JointOptions};
use crate::defaults::is_default;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::{Core, JOINT_COLORS};
use crate::error::{Result, check};
use crate::id::{BodyId, JointId};
use crate::math::{Rotation, Vec2};
use crate::storage::{NONE, Order, SavedIds, Side, sorted};
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Floats, Reader, Writer};
use serde::{Deserialize, Serialize};

/// The colour of the joints that are solved one at a time.
const SHARED_COLOR: u8 = JOINT_COLORS - 1;

#[derive(Default, Serialize, Deserialize)]
struct Saved {
    ids: SavedIds,
    /// In the order of their ids.
    joints: Vec<SavedJoint>,
}

/// The frames are saved as the solver has them, since a [`Joint`](super::Joint) would not give back the same bits.
#[derive(Debug, Serialize, Deserialize)]
struct SavedJoint {
    kind: JointKind,
    /// `None` is the world. A gear has no bodies of its own.
    bodies: [Option<BodyId>; 2],
    geared: Option<[JointId; 2]>,
    anchors: [Vec2; 2],
    axis: Vec2,
    reference: Rotation,
    grounds: [Vec2; 2],
    /// The angle, with its whole turns, and the travel or length.
    positions: [f32; 2],
    options: JointOptions,
    force: Vec2,
    torque: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    bends: Vec<Bend>,
}

#[derive(Default, Serialize, Deserialize)]
struct Cached {
    /// The colour and the data of each joint.
    joints: Vec<(u8, Floats<JointData>)>,
    awake: Vec<u32>,
    /// The bodies' lists of joints, one after another.
    sides: Vec<u32>,
}

impl Core {
    fn joint_numbers(&self) -> Vec<u32> {
        self.graph.joints.records.iter().map(|(key, _)| key.index).collect()
    }

    pub(crate) fn save_joints(&self, snapshot: &mut Writer) {
        let (joints, records, numbers) = (&self.graph.joints, &self.graph.bodies.records, self.joint_numbers());
        let saved = numbers.iter().map(|&joint| self.save_joint(joint)).collect();
        snapshot.put("joints", &Saved { ids: joints.records.saved_ids(), joints: saved });

        let cache = |&joint: &u32| (joints.links[joint as usize].color, Floats(joints.data[joint as usize]));
        let heads = records.moving.iter().chain(records.level.iter()).map(|record| record.first_joint);
        let sides = heads.flat_map(|head| joints.adjacency.iter(head)).map(|side| side.0).collect();
        snapshot.put_cache(
            "joints",
            &Cached { joints: numbers.iter().map(cache).collect(), awake: joints.awake.clone(), sides },
        );
    }

    pub(crate) fn list_joints(&self, inventory: &mut Inventory<'_>) {
        for (key, _) in self.graph.joints.records.iter() {
            inventory.add(Object::Joint(JointId(key)), "", &self.save_joint(key.index));
        }
        inventory.add_free_ids("free_joint_ids", &self.graph.joints.records);
    }

    fn save_joint(&self, joint: u32) -> SavedJoint {
        let (joints, record) = (&self.graph.joints, &self.graph.joints.records[joint]);
        let JointLink { kind, bodies, .. } = joints.links[joint as usize];
        let JointData { anchors, axis, reference, grounds, angular, linear, force, torque, .. } =
            joints.data[joint as usize];
        let bodies = bodies.map(|body| (body != BodyIndex::WORLD && record.geared.is_none()).then(|| self.id_of(body)));
        let geared = record.geared.map(|pair| pair.map(|joint| JointId(joints.records.key(joint))));
        let (positions, options) = ([angular.position, linear.position], record.options());
        let bends = sorted::get(&joints.ropes, joint).map_or_else(Vec::new, |bends| bends.to_vec());
        SavedJoint { kind, bodies, geared, anchors, axis, reference, grounds, positions, options, force, torque, bends }
    }

    pub(crate) fn load_joints(&mut self, snapshot: &mut Reader<'_>) -> Result {
        let saved: Saved = snapshot.take("joints")?;
        let joints = &mut self.graph.joints;
        joints.records = saved.ids.restore(saved.joints.len())?;
        joints.links.resize(joints.records.entries.len(), JointLink { awake_index: NONE, ..JointLink::default() });
        joints.data.resize(joints.records.entries.len(), JointData::default());
        let mut numbers = self.joint_numbers();
        numbers.iter().zip(saved.joints).try_for_each(|(&joint, saved)| self.load_joint(joint, saved))?;
        numbers.order_by_key(|&joint| self.graph.joints.records[joint].geared.is_some());
        for joint in numbers {
            let kind = |joint: u32| self.graph.joints.links[joint as usize].kind;
            let is_gearable = |joint| matches!(kind(joint), JointKind::Revolute | JointKind::Prismatic);
            let geared = self.graph.joints.records[joint].geared;
            check::sound(geared.is_none_or(|[a, b]| a != b && is_gearable(a) && is_gearable(b)), "a gear cannot mesh")?;
            self.attach_joint(joint);
            self.apply_joint_options(joint);
        }
        Ok(())
    }

    fn load_joint(&mut self, joint: u32, saved: SavedJoint) -> Result {
        let SavedJoint {
            kind,
            bodies,
            geared,
            anchors,
            axis,
            reference,
            grounds,
            positions,
            options,
            force,
            torque,
            bends,
        } = saved;
        check::saved_points(anchors.into_iter().chain(grounds))?;
        check::saved_points(bends.iter().map(|bend| bend.point))?;
        check::sound(bends.is_empty() || options.wrap, "a joint that does not wrap is bent")?;
        check::finite(positions)?;
        check::unit(axis)?;
        options.check(kind)?;
        let [a, b] = bodies.map(|id| id.map_or(Ok(BodyIndex::WORLD), |id| self.graph.bodies.find(id)));
        let (bodies, joints) = ([a?, b?], &mut self.graph.joints);
        let geared = match geared {
            Some([a, b]) => Some([joints.find(a)?, joints.find(b)?]),
            None => None,
        };
        let has_ends = bodies[0] != bodies[1] && bodies[1] != BodyIndex::WORLD;
        check::sound(geared.is_some() == (kind == JointKind::Gear), "a joint is only half a gear")?;
        check::sound(has_ends || geared.is_some(), "a joint lacks a body")?;
        let mut data = JointData { anchors, axis, reference, grounds, force, torque, ..JointData::default() };
        [data.angular.position, data.linear.position] = positions;
        joints.describe(joint, options, geared);
        sorted::set(&mut joints.ropes, joint, options.wrap.then(|| bends.into()));
        joints.links[joint as usize] = JointLink { bodies, kind, ..joints.links[joint as usize] };
        joints.data[joint as usize] = data;
        Ok(())
    }

    /// The bodies have been woken already.
    pub(crate) fn load_joint_cache(&mut self, snapshot: &Reader<'_>) -> Result {
        let Cached { joints, awake, sides } = snapshot.take_cache("joints")?;
        let numbers = self.joint_numbers();
        let is_joint =
            |joint: u32| check::sound(numbers.binary_search(&joint).is_ok(), "a list names a joint that is gone");
        self.graph.bodies.records.moving.iter_mut().for_each(|record| record.joint_colors = 0);
        check::sound(joints.len() == numbers.len(), "the cache is of other joints")?;
        for (&joint, (color, Floats(data))) in numbers.iter().zip(joints) {
            self.color_joint(joint, color)?;
            self.graph.joints.data[joint as usize] = data;
        }
        for joint in awake {
            is_joint(joint)?;
            check::sound(self.bodies_moved_by(joint).next().is_some(), "a joint that moves nothing is awake")?;
            self.graph.joints.set_awake(joint, true);
        }
        for &joint in &numbers {
            let is_awake = self.graph.joints.links[joint as usize].awake_index != NONE;
            let agrees = |body: BodyIndex| self.graph.bodies.records[body].is_awake() == is_awake;
            check::sound(self.bodies_moved_by(joint).all(agrees), "a joint does not sleep as its bodies do")?;
        }
        // Moving each side to the front of its list, from the last to the first, restores their order.
        for side in sides.into_iter().rev().map(Side) {
            is_joint(side.edge())?;
            let joints = &mut self.graph.joints;
            let head =
                &mut self.graph.bodies.records[joints.links[side.edge() as usize].bodies[side.end()]].first_joint;
            joints.adjacency.unlink(head, side);
            joints.adjacency.link(head, side);
        }
        Ok(())
    }

    /// The dynamic bodies that a joint would be solved for, which are none while it is disabled.
    fn bodies_moved_by(&self, joint: u32) -> impl Iterator<Item = BodyIndex> {
        let is_enabled = self.graph.joint_is_enabled(joint);
        let bodies = self.graph.joints.links[joint as usize].bodies;
        bodies.into_iter().filter(move |&body| is_enabled && self.graph.bodies.records[body].is_dynamic())
    }

    pub(crate) fn wake_all_joints(&mut self) {
        for joint in self.joint_numbers() {
            let is_solved = self.bodies_moved_by(joint).next().is_some();
            self.graph.joints.set_awake(joint, is_solved);
        }
    }

    fn color_joint(&mut self, joint: u32, color: u8) -> Result {
        let link = &mut self.graph.joints.links[joint as usize];
        check::sound(
            color == SHARED_COLOR || (color < SHARED_COLOR && link.kind != JointKind::Gear),
            "a colour is unknown",
        )?;
        link.color = color;
        for body in link.bodies {
            let record = &mut self.graph.bodies.records[body];
            check::sound(color == SHARED_COLOR || record.joint_colors >> color & 1 == 0, "a body has a colour twice")?;
            record.joint_colors |= u16::from(record.is_dynamic()) << color;
        }
        Ok(())
    }
}
