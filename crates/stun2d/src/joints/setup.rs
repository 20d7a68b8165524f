//! From a joint as the game describes it to the numbers that its kernel reads.

use super::Family;
use crate::collide::manifold::FAR;
use crate::define::{Frame, Joint, JointKind, JointOptions, Motor, Spring};
use crate::error::{Result, check};
use crate::math::wide::whole_turns;
use crate::math::{Real, Rotation, Transform};
use crate::store::{DriveData, JointData};

/// The spring of a target joint that is given none.
const MOUSE: Spring = Spring::new(5.0, 0.7);
/// The share of its error that a motor joint makes up in a step, unless it is told otherwise.
const CORRECTION: f32 = 0.3;

/// Checks a joint's frames and brings them into those of its bodies, which have these poses.
pub(crate) fn new_joint_data(joint: &Joint, poses: [Transform; 2]) -> Result<JointData> {
    let [a, b] = poses;
    let mut data = JointData::default();
    let ground_names = if joint.kind == JointKind::Target { ["target"; 2] } else { ["ground_a", "ground_b"] };
    data.grounds =
        [check::vector(ground_names[0], joint.grounds[0])?, check::vector(ground_names[1], joint.grounds[1])?];
    data.axis = match joint.axis {
        Frame::World(axis) => a.rotation.inverse() * check::direction("axis", axis)?,
        Frame::Local(axis) => check::direction("local_axis", axis)?,
    };
    data.anchors = match joint.anchors {
        Frame::World([on_a, on_b]) => {
            let (on_a, on_b) = (a.to_local(check::vector("anchor", on_a)?), check::vector("anchor", on_b)?);
            // A slider's travel counts from now.
            let travel =
                if Family::of(joint.kind) == Family::Slider { (a.to_local(on_b) - on_a).dot(data.axis) } else { 0.0 };
            [on_a + data.axis * travel, b.to_local(on_b)]
        }
        Frame::Local([on_a, on_b]) => [check::vector("local_anchor_a", on_a)?, check::vector("local_anchor_b", on_b)?],
    };
    if joint.kind == JointKind::Target {
        data.anchors[0] = a.to_local(data.grounds[0]);
    }
    data.reference = match joint.reference_angle {
        Some(angle) => Rotation::new(check::number("reference_angle", angle)?),
        None => a.rotation.inverse() * b.rotation,
    };
    if joint.kind == JointKind::Pulley {
        data.ratio = joint.options.ratio.unwrap_or(1.0);
    }
    if joint.kind != JointKind::Gear {
        (data.angular.position, data.linear.position) = measure(joint.kind, &data, poses);
    }
    Ok(data)
}

/// A joint's angle, with its whole turns, and its travel or length, for bodies with these poses.
pub(crate) fn measure(kind: JointKind, data: &JointData, [a, b]: [Transform; 2]) -> (f32, f32) {
    let angle = (data.reference.inverse() * (a.rotation.inverse() * b.rotation)).angle();
    let (on_a, on_b) = (a * data.anchors[0], b * data.anchors[1]);
    let length = match kind {
        JointKind::Prismatic | JointKind::Wheel => (on_b - on_a).dot(a.rotation * data.axis),
        JointKind::Pulley => on_a.distance(data.grounds[0]) + data.ratio * on_b.distance(data.grounds[1]),
        JointKind::Gear => return (0.0, 0.0),
        _ => on_a.distance(on_b),
    };
    (angle + whole_turns(data.angular.position - angle), length)
}

/// What a kind of joint asks of one degree of freedom.
#[derive(Clone, Copy, Default)]
struct Asked {
    limit: Option<[f32; 2]>,
    motor: Option<Motor>,
    spring: Option<Spring>,
    rest: f32,
    correction: f32,
}

impl Asked {
    fn within(low: f32, high: f32) -> Self {
        Self { limit: Some([low, high]), ..Self::default() }
    }

    fn apply(self, drive: &mut DriveData) {
        let ([low, high], motor, spring) =
            (self.limit.unwrap_or([-FAR, FAR]), self.motor.unwrap_or_default(), self.spring.unwrap_or_default());
        (drive.low, drive.high) = (low.greater(-FAR), high.lesser(FAR));
        (drive.motor_speed, drive.motor_max) = (motor.speed, motor.max.lesser(check::MAX_AMOUNT));
        (drive.hertz, drive.damping, drive.target) = (spring.hertz, spring.damping, spring.target.unwrap_or(self.rest));
        drive.correction = self.correction;
        // A part that is gone may be skipped, so its force must not linger.
        drive.motor_force = drive.motor_force.within(-drive.motor_max, drive.motor_max) + 0.0;
        drive.spring_force = if spring.hertz > 0.0 { drive.spring_force } else { 0.0 };
        drive.limit_force = if drive.low > -FAR || drive.high < FAR { drive.limit_force } else { 0.0 };
    }
}

/// Sets a joint's drives from its options, and keeps the forces that still apply. A tether's options have a length.
pub(crate) fn apply_options(kind: JointKind, options: &JointOptions, data: &mut JointData) {
    let &JointOptions { limit, motor, spring, .. } = options;
    let (free, driven) = (Asked::default(), Asked { limit, motor, spring, ..Asked::default() });
    let (length, correction) = (options.length.unwrap_or(0.0), options.correction.unwrap_or(CORRECTION));
    let cap = |given: Option<f32>| {
        given.unwrap_or(if kind == JointKind::Friction { 0.0 } else { f32::MAX }).lesser(check::MAX_AMOUNT)
    };
    let brake = Asked { motor: Some(Motor::new(0.0, cap(options.max_torque))), ..free };
    let (angular, linear) = match kind {
        JointKind::Revolute => (driven, free),
        JointKind::Prismatic => (Asked::within(0.0, 0.0), driven),
        JointKind::Wheel => (Asked { motor, ..free }, Asked { motor: None, ..driven }),
        JointKind::Distance if limit.is_none() && motor.is_none() && spring.is_none() => {
            (free, Asked::within(length, length))
        }
        JointKind::Distance => (free, Asked { rest: length, ..driven }),
        JointKind::Rope | JointKind::Pulley => (free, Asked::within(-FAR, length)),
        JointKind::Weld if spring.is_some_and(|spring| spring.hertz > 0.0) => (driven, free),
        JointKind::Weld => (Asked::within(0.0, 0.0), free),
        JointKind::Friction => (brake, free),
        JointKind::Motor => (Asked { correction, ..brake }, free),
        JointKind::Target => (free, free),
        JointKind::Gear => (free, Asked::within(0.0, 0.0)),
    };
    data.strengths = [options.break_force, options.break_torque].map(|strength| strength.unwrap_or(f32::INFINITY));
    angular.apply(&mut data.angular);
    linear.apply(&mut data.linear);
    if matches!(kind, JointKind::Pulley | JointKind::Gear) {
        data.ratio = options.ratio.unwrap_or(1.0);
    }

    let mouse = spring.unwrap_or(MOUSE);
    let hold = &mut data.linear;
    [hold.hertz, hold.damping, hold.correction, hold.motor_max] = match kind {
        JointKind::Friction => [0.0, 0.0, 0.0, cap(options.max_force)],
        JointKind::Motor => [0.0, 0.0, correction, cap(options.max_force)],
        JointKind::Target => {
            [mouse.hertz, mouse.damping, 0.0, if mouse.hertz > 0.0 { cap(options.max_force) } else { 0.0 }]
        }
        JointKind::Revolute | JointKind::Weld => [-1.0, 0.0, 0.0, f32::INFINITY],
        _ => return,
    };
}
