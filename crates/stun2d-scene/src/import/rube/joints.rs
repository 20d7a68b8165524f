//! Converts R.U.B.E. joints.

use super::file::{self, Float};
use super::properties;
use crate::model::{Body, Joint, JointKind, Motor, Point, Spring};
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
        let joint =
            made.map_err(|why| warnings.add(format_args!("joint[{index}]"), format_args!("left out, as {why}")));
        Some(Joint {
            name: names[index].take(),
            collide_connected: source.collide_connected,
            properties: properties(&source.custom_properties, &source.path),
            ..joint.ok()?
        })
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
        Some(Some(Joint {
            name: Some(name), kind: JointKind::Revolute { .. } | JointKind::Prismatic { .. }, ..
        })) => Ok(name.clone()),
        _ => Err(format!("joint {index} is not a revolute or prismatic joint")),
    };
    let kind =
        JointKind::Gear { joint_a: coupled(source.joint1)?, joint_b: coupled(source.joint2)?, ratio: source.ratio.0 };
    Ok(Joint { kind, ..Joint::default() })
}

fn between_bodies(source: &file::Joint, bodies: &[Body]) -> Result<Joint, String> {
    let name = |index| item(bodies, index).map(|body| body.name.clone()).ok_or(format!("there is no body {index}"));
    let joint = Joint { kind: kind(source)?, a: name(source.body_a)?, b: name(source.body_b)?, ..Joint::default() };
    match joint.kind {
        JointKind::Target { .. } => Ok(Joint { a: None, anchor: Some(source.anchor_b.0), ..joint }),
        _ if source.body_a == source.body_b => Err("it joins a body to itself".to_owned()),
        JointKind::Motor { .. } => Ok(joint),
        _ => Ok(Joint { local_anchor_a: Some(source.anchor_a.0), local_anchor_b: Some(source.anchor_b.0), ..joint }),
    }
}

fn kind(source: &file::Joint) -> Result<JointKind, String> {
    let reference_angle = Some(source.ref_angle.0);
    let [low, high] = [source.lower_limit.0, source.upper_limit.0];
    let limit = source.enable_limit.then_some(if low <= high { [low, high] } else { [high, low] });
    let motor = |max: Float| source.enable_motor.then_some(Motor { speed: source.motor_speed.0, max: max.0 });
    let spring = spring(source.frequency, source.damping_ratio);
    let (max_force, max_torque) = (Some(source.max_force.0), Some(source.max_torque.0));
    let length = |length: Float| Some(length.0.max(SHORTEST_LENGTH));

    Ok(match source.kind.to_ascii_lowercase().as_str() {
        "revolute" => {
            JointKind::Revolute { reference_angle, limit, motor: motor(source.max_motor_torque), spring: None }
        }
        "prismatic" => JointKind::Prismatic {
            axis: None,
            local_axis: Some(axis(source)?),
            reference_angle,
            limit,
            motor: motor(source.max_motor_force),
            spring: None,
        },
        "wheel" => JointKind::Wheel {
            axis: None,
            local_axis: Some(axis(source)?),
            limit,
            motor: motor(source.max_motor_torque),
            spring: self::spring(source.spring_frequency, source.spring_damping_ratio),
        },
        "distance" => JointKind::Distance { length: length(source.length), limit: None, motor: None, spring },
        "rope" => JointKind::Rope { length: length(source.max_length) },
        // A soft weld of Box2D 2.3 bends but does not stretch, which is a hinge with a spring.
        "weld" if spring.is_some() => JointKind::Revolute { reference_angle, limit: None, motor: None, spring },
        "weld" => JointKind::Weld { reference_angle, spring: None },
        "friction" => JointKind::Friction { max_force, max_torque },
        "motor" => JointKind::Motor {
            offset: Some(source.linear_offset.unwrap_or(source.anchor_a).0),
            angle: reference_angle,
            max_force,
            max_torque,
            correction: Some(source.correction_factor.0),
        },
        "pulley" if source.ratio.0 <= 0.0 => return Err("a pulley needs a positive `ratio`".to_owned()),
        "pulley" => JointKind::Pulley {
            ground_a: source.ground_anchor_a.0,
            ground_b: source.ground_anchor_b.0,
            ratio: source.ratio.0,
            length: Some(source.length_a.0 + source.ratio.0 * source.length_b.0).filter(|&length| length > 0.0),
        },
        "mouse" => JointKind::Target { target: Some(source.target.0), max_force, spring },
        _ => return Err(format!("{} is no known type of joint", quoted(&source.kind))),
    })
}

/// A frequency of zero means no spring.
fn spring(frequency: Float, damping: Float) -> Option<Spring> {
    (frequency.0 > 0.0).then_some(Spring { hertz: frequency.0, damping: Some(damping.0), target: None })
}

fn axis(source: &file::Joint) -> Result<Point, String> {
    Some(source.local_axis_a.0).filter(|&axis| axis != [0.0; 2]).ok_or_else(|| "its `localAxisA` is zero".to_owned())
}
