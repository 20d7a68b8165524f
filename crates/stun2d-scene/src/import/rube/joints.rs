//! Converts R.U.B.E. joints.

use stun2d::{JointKind, Motor, Spring};

use super::file::{self, Float};
use super::{properties, turns};
use crate::model::{Body, Joint, Point};
use crate::naming::{given, number_repeats};
use crate::text::quoted;
use crate::warnings::Warnings;

/// The shortest rod or rope in metres: Box2D's linear slop, under which it has no direction to hold.
const SHORTEST_LENGTH: f32 = 0.005;

/// The joints that can be made, with the gears after those that they couple.
pub(super) fn convert(sources: &[file::Joint], bodies: &[Body], warnings: &mut Warnings) -> Vec<Joint> {
    let mut names: Vec<_> = sources.iter().map(|source| given(&source.name)).collect();
    number_repeats("joint", names.iter_mut());
    let mut finish = |index: usize, made: Result<Joint, String>| {
        let source = &sources[index];
        let mut warn = |what: &str| warnings.add(format_args!("joint[{index}]"), what);
        let mut joint = made.map_err(|why| warn(&format!("left out, as {why}"))).ok()?;
        if let (Some(a), Some(b)) = (item(bodies, source.body_a), item(bodies, source.body_b)) {
            turns::unwind(&mut joint.definition, f64::from(b.angle) - f64::from(a.angle));
        }
        joint.name = names[index].take();
        joint.options.collide_connected = source.collide_connected;
        joint.properties = properties(&source.custom_properties, &source.path);
        Some(joint)
    };

    let (gears, others): (Vec<_>, Vec<_>) =
        (0..sources.len()).partition(|&index| sources[index].kind.eq_ignore_ascii_case("gear"));
    let others: Vec<_> =
        others.into_iter().map(|index| finish(index, between_bodies(&sources[index], bodies))).collect();
    let gears: Vec<_> = gears.into_iter().map(|index| finish(index, gear(&sources[index], &others))).collect();
    others.into_iter().chain(gears).flatten().collect()
}

fn item<T>(list: &[T], index: i64) -> Option<&T> {
    list.get(usize::try_from(index).ok()?)
}

/// A gear's indices count only the joints that are not gears.
fn gear(source: &file::Joint, others: &[Option<Joint>]) -> Result<Joint, String> {
    let coupled = |index| match item(others, index) {
        Some(Some(joint)) if matches!(joint.kind, JointKind::Revolute | JointKind::Prismatic) => Ok(joint.name.clone()),
        _ => Err(format!("joint {index} is not a revolute or prismatic joint")),
    };
    let mut definition = stun2d::Joint::default().ratio(source.ratio.0);
    definition.kind = JointKind::Gear;
    Ok(Joint { joint_a: coupled(source.joint1)?, joint_b: coupled(source.joint2)?, ..definition.into() })
}

fn between_bodies(source: &file::Joint, bodies: &[Body]) -> Result<Joint, String> {
    let name = |index| item(bodies, index).map(|body| body.name.clone()).ok_or(format!("there is no body {index}"));
    let mut joint = Joint::from(definition(source)?);
    joint.a = name(source.body_a)?;
    joint.b = name(source.body_b)?;
    match joint.kind {
        JointKind::Target => {
            joint.a = None;
            joint.anchor = Some(source.anchor_b.0.into());
        }
        _ if source.body_a == source.body_b => return Err("it joins a body to itself".to_owned()),
        JointKind::Motor => {}
        _ => joint.definition = joint.definition.local_anchors(source.anchor_a.0, source.anchor_b.0),
    }
    Ok(joint)
}

/// The joint without its bodies and anchors.
fn definition(source: &file::Joint) -> Result<stun2d::Joint, String> {
    let [low, high] = [source.lower_limit.0, source.upper_limit.0];
    let limit = source.enable_limit.then_some(if low <= high { [low, high] } else { [high, low] });
    let motor = |max: Float| source.enable_motor.then_some(Motor::new(source.motor_speed.0, max.0));
    let spring = spring(source.frequency, source.damping_ratio);
    let (max_force, max_torque) = (Some(source.max_force.0), Some(source.max_torque.0));
    let length = |length: Float| Some(length.0.max(SHORTEST_LENGTH));

    let mut joint = stun2d::Joint::default();
    let options = &mut joint.options;
    joint.kind = match source.kind.to_ascii_lowercase().as_str() {
        "revolute" => {
            joint.reference_angle = Some(source.ref_angle.0);
            options.limit = limit;
            options.motor = motor(source.max_motor_torque);
            JointKind::Revolute
        }
        "prismatic" => {
            joint.local_axis = Some(axis(source)?.into());
            joint.reference_angle = Some(source.ref_angle.0);
            options.limit = limit;
            options.motor = motor(source.max_motor_force);
            JointKind::Prismatic
        }
        "wheel" => {
            joint.local_axis = Some(axis(source)?.into());
            options.limit = limit;
            options.motor = motor(source.max_motor_torque);
            options.spring = self::spring(source.spring_frequency, source.spring_damping_ratio);
            JointKind::Wheel
        }
        "distance" => {
            options.length = length(source.length);
            options.spring = spring;
            JointKind::Distance
        }
        "rope" => {
            options.length = length(source.max_length);
            JointKind::Rope
        }
        "weld" => {
            joint.reference_angle = Some(source.ref_angle.0);
            options.spring = spring;
            // A soft weld of Box2D 2.3 bends but does not stretch, which is a hinge with a spring.
            if spring.is_some() { JointKind::Revolute } else { JointKind::Weld }
        }
        "friction" => {
            (options.max_force, options.max_torque) = (max_force, max_torque);
            JointKind::Friction
        }
        "motor" => {
            joint.offset = Some(source.linear_offset.unwrap_or(source.anchor_a).0.into());
            joint.angle = Some(source.ref_angle.0);
            (options.max_force, options.max_torque) = (max_force, max_torque);
            options.correction = Some(source.correction_factor.0);
            JointKind::Motor
        }
        "pulley" if source.ratio.0 <= 0.0 => return Err("a pulley needs a positive `ratio`".to_owned()),
        "pulley" => {
            joint.ground_a = Some(source.ground_anchor_a.0.into());
            joint.ground_b = Some(source.ground_anchor_b.0.into());
            options.ratio = Some(source.ratio.0);
            options.length =
                Some(source.length_a.0 + source.ratio.0 * source.length_b.0).filter(|&length| length > 0.0);
            // Box2D's pulley pushes as well as pulls.
            options.limit = options.length.map(|length| [length; 2]);
            JointKind::Pulley
        }
        "mouse" => {
            joint.target = Some(source.target.0.into());
            options.max_force = max_force;
            options.spring = spring;
            JointKind::Target
        }
        _ => return Err(format!("{} is no known type of joint", quoted(&source.kind))),
    };
    Ok(joint)
}

/// A frequency of zero means no spring.
fn spring(frequency: Float, damping: Float) -> Option<Spring> {
    (frequency.0 > 0.0).then_some(Spring::new(frequency.0, damping.0))
}

fn axis(source: &file::Joint) -> Result<Point, String> {
    Some(source.local_axis_a.0).filter(|&axis| axis != [0.0; 2]).ok_or_else(|| "its `localAxisA` is zero".to_owned())
}
