//! Joints, and the action that changes one.

use stun2d::{BodyId, Joint, JointId, JointMut, Motor, Spring, Transform, Vec2, World};

use super::Stage;
use super::fault::Outcome;
use super::names::Name;
use super::settings::Maybe;
use crate::Error;
use crate::model::{self, JointKind, Point};

/// The names of what a joint joins.
#[derive(Clone, Copy)]
pub(super) enum Ends {
    /// Without the first, it is the world.
    Bodies(Option<Name>, Name),
    Joints(Name, Name),
}

impl Ends {
    pub fn resolve(stage: &mut Stage, given: &model::Joint) -> Result<Self, Error> {
        if let JointKind::Gear { joint_a, joint_b, .. } = &given.kind {
            return Ok(Self::Joints(
                stage.joints.resolve("joint_a", joint_a)?,
                stage.joints.resolve("joint_b", joint_b)?,
            ));
        }
        let a = given.a.as_ref().map(|name| stage.bodies.resolve("a", name)).transpose()?;
        let b = given.b.as_ref().ok_or_else(|| Error::new("the key `b` is missing"))?;
        Ok(Self::Bodies(a, stage.bodies.resolve("b", b)?))
    }
}

/// `body` and `joint` find what bears a name.
pub(super) fn joint(
    given: &model::Joint,
    ends: Ends,
    world: &World,
    body: impl Fn(Name) -> Outcome<BodyId>,
    joint: impl Fn(Name) -> Outcome<JointId>,
) -> Outcome<Joint> {
    let joint = match (ends, &given.kind) {
        (Ends::Joints(a, b), &JointKind::Gear { ratio, .. }) => Joint::gear(joint(a)?, joint(b)?, ratio),
        (Ends::Joints(..), _) => unreachable!("only a gear joins joints"),
        (Ends::Bodies(a, b), _) => between(given, a.map(&body).transpose()?, body(b)?, world)?,
    };
    Ok(joint
        .collide_connected(given.collide_connected)
        .maybe(given.break_force, Joint::break_force)
        .maybe(given.break_torque, Joint::break_torque)
        .tag(given.tag))
}

fn between(given: &model::Joint, a: Option<BodyId>, b: BodyId, world: &World) -> Outcome<Joint> {
    let pose_of = |body| world.body(body).map(|body| body.transform());
    let poses = [a.map(pose_of).transpose()?.unwrap_or(Transform::IDENTITY), pose_of(b)?];
    let [on_a, on_b] = anchors(given, a, b, poses, world)?;
    // The constructors insist on an axis in the world, which a local one then replaces.
    let along = |axis: Option<Point>| axis.map_or(Vec2::X, Vec2::from);
    let joint = match given.kind {
        JointKind::Revolute { reference_angle, limit, ref motor, ref spring } => {
            driven(Joint::revolute(a, b, on_b), limit, motor, spring).maybe(reference_angle, Joint::reference_angle)
        }
        JointKind::Prismatic { axis, local_axis, reference_angle, limit, ref motor, ref spring } => {
            driven(Joint::prismatic(a, b, on_b, along(axis)), limit, motor, spring)
                .maybe(local_axis, Joint::local_axis)
                .maybe(reference_angle, Joint::reference_angle)
        }
        JointKind::Wheel { axis, local_axis, limit, ref motor, ref spring } => {
            driven(Joint::wheel(a, b, on_b, along(axis)), limit, motor, spring).maybe(local_axis, Joint::local_axis)
        }
        JointKind::Distance { length, limit, ref motor, ref spring } => {
            driven(Joint::distance(a, b, on_a, on_b), limit, motor, spring).maybe(length, Joint::length)
        }
        JointKind::Rope { length } => Joint::rope(a, b, on_a, on_b).maybe(length, Joint::length),
        JointKind::Weld { reference_angle, ref spring } => {
            driven(Joint::weld(a, b, on_b), None, &None, spring).maybe(reference_angle, Joint::reference_angle)
        }
        JointKind::Pulley { ground_a, ground_b, ratio, length } => {
            Joint::pulley(a, b, [on_a, on_b], [ground_a, ground_b]).ratio(ratio).maybe(length, Joint::length)
        }
        JointKind::Friction { max_force, max_torque } => capped(Joint::friction(a, b, on_b), max_force, max_torque),
        JointKind::Target { target, max_force, ref spring } => {
            let joint = Joint::target(b, on_b, target.map_or(on_b, Vec2::from));
            driven(joint, None, &None, spring).maybe(max_force, Joint::max_force)
        }
        JointKind::Motor { offset, angle, max_force, max_torque, correction } => {
            let offset = offset.map_or(poses[0].to_local(poses[1].position), Vec2::from);
            let angle = angle.unwrap_or(poses[1].rotation.angle() - poses[0].rotation.angle());
            let joint = capped(Joint::motor_to(a, b, offset, angle), max_force, max_torque);
            return Ok(joint.maybe(correction, Joint::correction));
        }
        JointKind::Gear { .. } => unreachable!("a gear joins no bodies"),
    };
    Ok(match [given.local_anchor_a, given.local_anchor_b] {
        [None, None] => joint.anchors(on_a, on_b),
        [in_a, in_b] => joint.local_anchors(
            in_a.map_or(poses[0].to_local(on_a), Vec2::from),
            in_b.map_or(poses[1].to_local(on_b), Vec2::from),
        ),
    })
}

/// In the world. One that is left out is its body's centre of mass if the joint spans a gap, and else the other.
fn anchors(
    given: &model::Joint,
    a: Option<BodyId>,
    b: BodyId,
    poses: [Transform; 2],
    world: &World,
) -> Outcome<[Vec2; 2]> {
    let find = |own: Option<Point>, local: Option<Point>, pose: Transform| {
        given.anchor.or(own).map(Vec2::from).or(local.map(|local| pose * Vec2::from(local)))
    };
    let on_a = find(given.anchor_a, given.local_anchor_a, poses[0]);
    let on_b = find(given.anchor_b, given.local_anchor_b, poses[1]);
    let center_of_b = world.body(b)?.center();
    if !matches!(given.kind, JointKind::Distance { .. } | JointKind::Rope { .. } | JointKind::Pulley { .. }) {
        let shared = on_a.or(on_b).unwrap_or(center_of_b);
        return Ok([on_a.unwrap_or(shared), on_b.unwrap_or(shared)]);
    }
    let on_a = on_a.or(a.map(|a| world.body(a)).transpose()?.map(|a| a.center()));
    let on_a = on_a.ok_or_else(|| Error::new("the key `anchor_a` is missing; say where the world holds the joint"))?;
    Ok([on_a, on_b.unwrap_or(center_of_b)])
}

fn driven(joint: Joint, limit: Option<[f32; 2]>, drive: &Option<model::Motor>, pull: &Option<model::Spring>) -> Joint {
    joint
        .maybe(limit, |joint, [low, high]| joint.limit(low, high))
        .maybe(drive.as_ref().map(motor), Joint::motor)
        .maybe(pull.as_ref().map(spring), Joint::spring)
}

fn capped(joint: Joint, max_force: Option<f32>, max_torque: Option<f32>) -> Joint {
    joint.maybe(max_force, Joint::max_force).maybe(max_torque, Joint::max_torque)
}

pub(super) fn motor(given: &model::Motor) -> Motor {
    Motor::new(given.speed, given.max)
}

pub(super) fn spring(given: &model::Spring) -> Spring {
    Spring::new(given.hertz, given.damping.unwrap_or(0.0)).maybe(given.target, Spring::target)
}

/// The keys of a `set_joint` action.
pub(super) struct Changes {
    pub limit: Option<[f32; 2]>,
    pub motor: Option<Motor>,
    pub spring: Option<Spring>,
    pub target: Option<Point>,
    pub length: Option<f32>,
}

impl Changes {
    pub fn apply(&self, mut joint: JointMut<'_>) -> Outcome {
        self.limit.map(|limit| joint.set_limit(limit)).transpose()?;
        self.motor.map(|motor| joint.set_motor(motor)).transpose()?;
        self.spring.map(|spring| joint.set_spring(spring)).transpose()?;
        self.target.map(|target| joint.set_target(target)).transpose()?;
        self.length.map(|length| joint.set_length(length)).transpose()?;
        Ok(())
    }
}
