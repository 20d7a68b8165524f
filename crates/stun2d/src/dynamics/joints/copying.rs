//! Copies a joint in its present state, and makes a similar one between other bodies.

use super::rope::set_bends;
use super::scaling::Factors;
use super::setup::measure;
use super::wrapping::Bend;
use super::{Family, Joint, JointData, JointKind, JointRef};
use crate::defaults::is_default;
use crate::dynamics::Core;
use crate::dynamics::body::{BodyIndex, Motion};
use crate::error::{Error, Result, check};
use crate::id::JointId;
use crate::math::{Similarity, Transform, Vec2};
use crate::storage::sorted;
use crate::tuning::ropes::MAX_BENDS;
use serde::{Deserialize, Serialize};

/// A definition, and the state that a definition cannot hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct JointCopy {
    pub definition: Joint,
    /// Its angle, with its whole turns.
    angle: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    bends: Vec<Bend>,
}

/// A body that is about to be made, or the world.
#[derive(Clone, Copy)]
pub(crate) struct JointEnd {
    /// From the frame of the original to that of the copy.
    pub frame: Similarity,
    pub pose: Transform,
}

/// A joint that has been checked. Its definition still has the ids of the original.
pub(crate) struct JointPlan {
    pub definition: Joint,
    data: JointData,
    bends: Vec<Bend>,
}

impl JointRef<'_> {
    pub(crate) fn copy(self) -> JointCopy {
        let joints = &self.world.core.graph.joints;
        let definition = Joint { options: joints.records[self.index].options(), ..self.definition() };
        let has_zero = definition.reference_angle.or(definition.angle).is_some();
        let bends = sorted::get(&joints.ropes, self.index).map_or_else(Vec::new, |bends| bends.to_vec());
        JointCopy { definition, angle: if has_zero { self.angle() } else { 0.0 }, bends }
    }
}

impl JointCopy {
    /// Plans any joint but a gear. `world` takes points of the original's world to the copy's.
    pub fn plan(&self, world: Similarity, [a, b]: [JointEnd; 2]) -> Result<JointPlan> {
        let mut joint = self.definition.clone();
        let place = |point: &mut Option<Vec2>, frame: Similarity| *point = point.map(|point| frame.point(point));
        let Joint { anchor, anchor_a, anchor_b, ground_a, ground_b, target, .. } = &mut joint;
        [anchor, anchor_a, anchor_b, ground_a, ground_b, target].into_iter().for_each(|point| place(point, world));
        place(&mut joint.local_anchor_a, a.frame);
        place(&mut joint.offset, a.frame);
        place(&mut joint.local_anchor_b, b.frame);
        joint.axis = joint.axis.map(|axis| world.direction(axis));
        joint.local_axis = joint.local_axis.map(|axis| a.frame.direction(axis));
        joint.reference_angle = joint.reference_angle.map(|angle| a.frame.angle_of(b.frame, angle));
        joint.angle = joint.angle.map(|angle| a.frame.angle_of(b.frame, angle));
        joint.options.resize(joint.kind, world);
        joint.check()?;

        check::count("bends", self.bends.len(), 0, if joint.options.wrap { MAX_BENDS } else { 0 })?;
        let place_bend = |bend: &Bend| {
            let point = check::vector("bends", world.point(bend.point))?;
            Ok(Bend { point, turns_left: bend.turns_left != world.scale.is_mirror() })
        };
        let bends = self.bends.iter().map(place_bend).collect::<Result<Vec<_>>>()?;

        let motions = [a, b].map(|end| {
            let mut motion = Motion::default();
            motion.place(end.pose);
            motion
        });
        let mut data = joint.data(motions.each_ref())?;
        if joint.options.wrap {
            set_bends(&mut data, &bends);
        }
        data.angular.position = check::number("angle", self.angle)? * world.handedness();
        (data.angular.position, data.linear.position) = measure(joint.kind, &data, [a.pose, b.pose]);
        if joint.kind.family() == Family::Tether {
            check::not_negative("length", *joint.options.length.get_or_insert(data.linear.position))?;
        }
        Ok(JointPlan { definition: joint, data, bends })
    }

    /// Plans a gear between two joints of these kinds.
    pub fn plan_gear(&self, world: Similarity, geared: [JointKind; 2]) -> Result<JointPlan> {
        if !geared.iter().all(|kind| matches!(kind, JointKind::Revolute | JointKind::Prismatic)) {
            return Err(Error::invalid("joint_a", "and joint_b must be revolute or prismatic joints"));
        }
        let mut plan = self.plan(world, [JointEnd { frame: world, pose: Transform::IDENTITY }; 2])?;
        let [a, b] = geared.map(|kind| Factors::of(kind, world).position);
        let options = &mut plan.definition.options;
        if a != b {
            options.ratio = Some(options.ratio.unwrap_or(1.0) * a / b);
        }
        options.check(JointKind::Gear).map(|()| plan)
    }
}

impl Core {
    /// Adds a joint between bodies that have no contacts yet. If they are all asleep, they stay so.
    pub(crate) fn add_planned_joint(
        &mut self,
        JointPlan { definition, data, bends }: JointPlan,
        bodies: [BodyIndex; 2],
        geared: Option<[u32; 2]>,
    ) -> JointId {
        let geared_keys = geared.map(|pair| pair.map(|joint| self.graph.joints.records.key(joint)));
        let stamp = self.stamp(&(&definition, bodies.map(|body| self.id_of(body)), geared_keys));
        let joints = &mut self.graph.joints;
        let joint = joints.insert(definition.kind, bodies, data, stamp);
        joints.describe(joint, definition.options, geared);
        sorted::set(&mut joints.ropes, joint, definition.options.wrap.then(|| bends.into()));
        self.attach_joint(joint);
        self.apply_joint_options(joint);
        if self.graph.joint_bodies(joint).iter().any(|&body| self.graph.bodies.records[body].is_awake()) {
            self.graph.wake_joint(joint);
        }
        JointId(self.graph.joints.records.key(joint))
    }
}
