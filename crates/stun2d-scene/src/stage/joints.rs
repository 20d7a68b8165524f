//! Joints, and the action that changes one.

use stun2d::{Joint, JointId, JointKind, JointMut, Motor, Spring, Vec2, World};

use super::Stage;
use super::fault::{Outcome, unnamed};
use super::names::Name;
use super::soft_bodies::Holder;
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
    pub fn with_ids<'w>(
        self,
        world: &World,
        body: impl Fn(Name) -> Outcome<Holder<'w>>,
        joint: impl Fn(Name) -> Outcome<JointId>,
    ) -> Outcome<Joint> {
        let Self { mut definition, bodies: [a, b], joints: [joint_a, joint_b], .. } = self;
        let holders = [a.map(&body).transpose()?, b.map(&body).transpose()?];
        let points = held_points(&definition, holders);
        [definition.a, definition.b] = [0, 1].map(|end| holders[end].map(|holder| holder.body_at(points[end])));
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

/// Where in the world a joint will hold each of its ends, unless that is the centre of mass of the end itself.
fn held_points(joint: &Joint, holders: [Option<Holder<'_>>; 2]) -> [Option<Vec2>; 2] {
    let given = |anchor: Option<Vec2>, local: Option<Vec2>, holder: Option<Holder<'_>>| {
        anchor.or(joint.anchor).or(local.map(|local| holder.map_or(local, |holder| holder.world_point(local))))
    };
    let on_a = given(joint.anchor_a, joint.local_anchor_a, holders[0]);
    let on_b = given(joint.anchor_b, joint.local_anchor_b, holders[1]);
    match joint.kind {
        JointKind::Distance | JointKind::Rope | JointKind::Pulley => [on_a, on_b],
        _ => [on_a.or(on_b).or(holders[1].map(Holder::center)), on_b.or(on_a)],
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
