//! Joints, and the action that changes one.

use stun2d::{BodyId, Joint, JointId, JointKind, JointMut, Motor, Spring, World};

use super::Stage;
use super::fault::{Outcome, unnamed};
use super::names::Name;
use crate::Error;
use crate::model::{self, Point};

/// A joint whose names have been looked up, and whose ids are still to be found.
#[derive(Clone)]
pub(super) struct PreparedJoint {
    pub name: Name,
    definition: Joint,
    bodies: [Option<Name>; 2],
    joints: [Option<Name>; 2],
}

impl PreparedJoint {
    pub fn new(stage: &mut Stage, given: &model::Joint) -> Result<Self, Error> {
        let name = stage.joints.define(given.name.as_deref());
        let definition = given.without_replaced_ids();
        let Joint { a, b, joint_a, joint_b, .. } = definition;
        let ids =
            [("a", a.is_some()), ("b", b.is_some()), ("joint_a", joint_a.is_some()), ("joint_b", joint_b.is_some())];
        if let Some((key, _)) = ids.into_iter().find(|&(_, is_given)| is_given) {
            return Err(unnamed(key));
        }

        // The scene format has a gear ignore its bodies.
        let is_gear = given.kind == JointKind::Gear;
        let mut body = |key, name: &Option<String>| {
            name.as_ref().filter(|_| !is_gear).map(|name| stage.bodies.resolve(key, name)).transpose()
        };
        let bodies = [body("a", &given.a)?, body("b", &given.b)?];
        let mut joint =
            |key, name: &Option<String>| name.as_ref().map(|name| stage.joints.resolve(key, name)).transpose();
        let joints = [joint("joint_a", &given.joint_a)?, joint("joint_b", &given.joint_b)?];
        Ok(Self { name, definition, bodies, joints })
    }

    /// `body` and `joint` find what bears a name.
    pub fn with_ids(
        self,
        world: &World,
        body: impl Fn(Name) -> Outcome<BodyId>,
        joint: impl Fn(Name) -> Outcome<JointId>,
    ) -> Outcome<Joint> {
        let Self { mut definition, bodies: [a, b], joints: [joint_a, joint_b], .. } = self;
        definition.a = a.map(&body).transpose()?;
        definition.b = b.map(&body).transpose()?;
        definition.joint_a = joint_a.map(&joint).transpose()?;
        definition.joint_b = joint_b.map(&joint).transpose()?;
        // In the scene format, a target joint always pulls from the world. Its `a` is only the frame of an anchor.
        if definition.kind == JointKind::Target
            && let Some(a) = definition.a.take()
        {
            let pose = world.body(a)?.transform();
            definition.local_anchor_a = definition.local_anchor_a.map(|local| pose * local);
        }
        // In the scene format, a motor joint's `offset` is always where the origin of `b` is, unless it is given.
        if definition.kind == JointKind::Motor
            && definition.offset.is_none()
            && let Some(b) = definition.b
        {
            let origin = world.body(b)?.position();
            let frame = definition.a.map(|a| world.body(a)).transpose()?;
            definition.offset = Some(frame.map_or(origin, |a| a.transform().to_local(origin)));
        }
        Ok(definition)
    }
}

/// The keys of a `set_joint` action.
pub(super) struct Changes {
    pub limit: Option<[f32; 2]>,
    pub motor: Option<Motor>,
    pub spring: Option<Spring>,
    pub target: Option<Point>,
    pub length: Option<f32>,
    pub wrap: Option<bool>,
    pub enabled: Option<bool>,
}

impl Changes {
    pub fn apply(&self, mut joint: JointMut<'_>) -> Outcome {
        self.limit.map(|limit| joint.set_limit(limit)).transpose()?;
        self.motor.map(|motor| joint.set_motor(motor)).transpose()?;
        self.spring.map(|spring| joint.set_spring(spring)).transpose()?;
        self.target.map(|target| joint.set_target(target)).transpose()?;
        self.length.map(|length| joint.set_length(length)).transpose()?;
        self.wrap.map(|wrap| joint.set_wrap(wrap)).transpose()?;
        if let Some(enabled) = self.enabled {
            joint.set_enabled(enabled);
        }
        Ok(())
    }
}
