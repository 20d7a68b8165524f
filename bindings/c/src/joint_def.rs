//! The description of a joint, and the functions that make a joint of each kind.

use std::mem::MaybeUninit;

use stun2d::Joint;

use crate::convert::{FromC, ToC, plain};
use crate::ids::{BodyId, JointId};
use crate::math::Vec2;
use crate::status::Result;
use crate::values::{Flag, Loans, Optional};

/// The kinds of joint. Each is described at the function that makes it.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum JointKind {
    /// A hinge.
    Revolute,
    /// A slider.
    Prismatic,
    /// A wheel on a suspension.
    Wheel,
    /// A rod, a strut or a spring.
    Distance,
    /// A greatest distance.
    Rope,
    /// A rigid bond.
    Weld,
    /// A rope over two fixed points.
    Pulley,
    /// A ratio between two other joints.
    Gear,
    /// A brake on sliding and turning.
    Friction,
    /// A drive to a relative pose.
    Motor,
    /// A drag toward a point.
    Target,
    /// A hinge that gives way on a spring.
    Elastic,
}

choice! { JointKind = stun2d::JointKind {
    Revolute = stun2d::JointKind::Revolute,
    Prismatic = stun2d::JointKind::Prismatic,
    Wheel = stun2d::JointKind::Wheel,
    Distance = stun2d::JointKind::Distance,
    Rope = stun2d::JointKind::Rope,
    Weld = stun2d::JointKind::Weld,
    Pulley = stun2d::JointKind::Pulley,
    Gear = stun2d::JointKind::Gear,
    Friction = stun2d::JointKind::Friction,
    Motor = stun2d::JointKind::Motor,
    Target = stun2d::JointKind::Target,
    Elastic = stun2d::JointKind::Elastic,
}}

/// Keeps a joint's angle, travel or length within a range. Start from `stun2d_limit`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Limit {
    /// Whether the joint has a limit.
    pub is_set: Flag,
    /// The least value, which may be `-INFINITY`.
    pub low: f32,
    /// The greatest value, which may be `INFINITY`.
    pub high: f32,
}

impl FromC<Limit> for Option<[f32; 2]> {
    fn from_c(limit: &Limit) -> Result<Self> {
        Ok(bool::from(limit.is_set).then_some([limit.low, limit.high]))
    }
}

impl ToC<Limit> for Option<[f32; 2]> {
    fn to_c(&self, _: &mut Loans) -> Limit {
        self.map(|[low, high]| stun2d_limit(low, high)).unwrap_or_default()
    }
}

/// Drives a joint at a speed. Start from `stun2d_motor`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Motor {
    /// Whether the joint has a motor.
    pub is_set: Flag,
    /// In radians or lengths a second.
    pub speed: f32,
    /// The greatest torque or force, which may be `INFINITY`.
    pub max: f32,
}

definition! { Motor = Option<stun2d::Motor>, stun2d::Motor::default(), { speed, max } }

/// Pulls a joint toward a value. Start from `stun2d_spring` or `stun2d_spring_stiffness`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Spring {
    /// Whether the joint has a spring.
    pub is_set: Flag,
    /// Swings a second, without damping. It is 0 if the spring has a `stiffness`.
    pub hertz: f32,
    /// The force for each unit of stretch, or the torque for each radian, in place of `hertz`.
    pub stiffness: Optional<f32>,
    /// The damping ratio: 0 swings for ever, and 1 settles without overshoot.
    pub damping: f32,
    /// The angle, travel or length at rest; by default 0, or the length of a distance joint or a rope.
    pub target: Optional<f32>,
}

definition! { Spring = Option<stun2d::Spring>, stun2d::Spring::default(), { hertz, stiffness, damping, target } }

/// The description of a joint. Start from `stun2d_revolute` or another kind. Anchors and axes are in the world, at the
/// moment the joint is added, unless they are called local. A field that does not suit the kind is refused.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct JointDef {
    /// Its kind.
    pub kind: MaybeUninit<JointKind>,
    /// The first body, or none for the world.
    pub a: BodyId,
    /// The second body. Only a gear has none.
    pub b: BodyId,
    /// The first joint of a gear.
    pub joint_a: JointId,
    /// The second joint of a gear.
    pub joint_b: JointId,
    /// Where it holds both bodies. Clear it to give each body an anchor of its own.
    pub anchor: Optional<Vec2>,
    /// Where it holds `a`.
    pub anchor_a: Optional<Vec2>,
    /// Where it holds `b`.
    pub anchor_b: Optional<Vec2>,
    /// Where it holds `a`, in the frame of that body.
    pub local_anchor_a: Optional<Vec2>,
    /// Where it holds `b`, in the frame of that body.
    pub local_anchor_b: Optional<Vec2>,
    /// The direction of travel.
    pub axis: Optional<Vec2>,
    /// The direction of travel in the frame of `a`, in place of `axis`.
    pub local_axis: Optional<Vec2>,
    /// The angle of `b` minus that of `a` at which the joint's angle is 0; by default the present one.
    pub reference_angle: Optional<f32>,
    /// The fixed point of a pulley from which `a` hangs.
    pub ground_a: Optional<Vec2>,
    /// The fixed point of a pulley from which `b` hangs.
    pub ground_b: Optional<Vec2>,
    /// The point that a target joint drags toward.
    pub target: Optional<Vec2>,
    /// Where a motor joint drives the origin of `b`, in the frame of `a`.
    pub offset: Optional<Vec2>,
    /// The angle of `b` minus that of `a` that a motor joint drives to.
    pub angle: Optional<f32>,
    /// By how much `b` starts past a motor joint's `angle`. Only its whole turns count.
    pub start_angle: Optional<f32>,
    /// The length of a distance joint, a rope or a pulley; by default the present one.
    pub length: Optional<f32>,
    /// Keeps the angle, travel or length within a range.
    pub limit: Limit,
    /// Drives the angle, travel or length at a speed.
    pub motor: Motor,
    /// Pulls the angle, travel or length toward a value.
    pub spring: Spring,
    /// The weight of the second side of a pulley or a gear; 1 by default.
    pub ratio: Optional<f32>,
    /// The greatest force of a friction, motor or target joint.
    pub max_force: Optional<f32>,
    /// The greatest torque of a friction or motor joint.
    pub max_torque: Optional<f32>,
    /// The share of its error that a motor joint makes up in a step; 0.3 by default.
    pub correction: Optional<f32>,
    /// The force above which it breaks.
    pub break_force: Optional<f32>,
    /// The torque above which it breaks.
    pub break_torque: Optional<f32>,
    /// Whether a rope bends around the corners of the level.
    pub wrap: Flag,
    /// Whether it acts.
    pub enabled: Flag,
    /// Whether the two bodies still collide with each other.
    pub collide_connected: Flag,
    /// A number of the game's own, which comes back in events.
    pub tag: u64,
}

definition! { JointDef = Joint, Joint::default(), {
    kind, a, b, joint_a, joint_b, anchor, anchor_a, anchor_b, local_anchor_a, local_anchor_b, axis, local_axis,
    reference_angle, ground_a, ground_b, target, offset, angle, start_angle,
    length: options.length,
    limit: options.limit,
    motor: options.motor,
    spring: options.spring,
    ratio: options.ratio,
    max_force: options.max_force,
    max_torque: options.max_torque,
    correction: options.correction,
    break_force: options.break_force,
    break_torque: options.break_torque,
    wrap: options.wrap,
    enabled: options.enabled,
    collide_connected: options.collide_connected,
    tag: options.tag,
}}

/// A limit from `low` to `high`.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_limit(low: f32, high: f32) -> Limit {
    Limit { is_set: true.into(), low, high }
}

/// A motor with a speed and a greatest torque or force. At speed 0 it acts as friction.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_motor(speed: f32, max: f32) -> Motor {
    plain(Some(stun2d::Motor::new(speed, max)))
}

/// A spring with a frequency and a damping ratio. It feels the same whatever the masses.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_spring(hertz: f32, damping: f32) -> Spring {
    plain(Some(stun2d::Spring::new(hertz, damping)))
}

/// A spring with a stiffness and a damping ratio. A heavier load stretches it further.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_spring_stiffness(stiffness: f32, damping: f32) -> Spring {
    plain(Some(stun2d::Spring::stiffness(stiffness, damping)))
}

/// A hinge at `anchor`. It takes a limit, a motor and a spring. In each kind of joint, `a` may be none, for the world.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_revolute(a: BodyId, b: BodyId, anchor: Vec2) -> JointDef {
    JointDef { a, ..plain(Joint::revolute(None, b.into(), anchor)) }
}

/// Lets `b` slide along an axis of `a` without turning. It takes a limit, a motor and a spring.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_prismatic(a: BodyId, b: BodyId, anchor: Vec2, axis: Vec2) -> JointDef {
    JointDef { a, ..plain(Joint::prismatic(None, b.into(), anchor, axis)) }
}

/// Lets the wheel `b` turn, and slide along an axis of `a`. A limit and a spring act along the axis, and a motor turns
/// the wheel.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_wheel(a: BodyId, b: BodyId, anchor: Vec2, axis: Vec2) -> JointDef {
    JointDef { a, ..plain(Joint::wheel(None, b.into(), anchor, axis)) }
}

/// A rod between two points. With a limit, a motor or a spring, its length is free to change under those.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_distance(a: BodyId, b: BodyId, on_a: Vec2, on_b: Vec2) -> JointDef {
    JointDef { a, ..plain(Joint::distance(None, b.into(), on_a, on_b)) }
}

/// Keeps two points within its length of each other. With a motor it is a winch, and with a spring a bungee.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_rope(a: BodyId, b: BodyId, on_a: Vec2, on_b: Vec2) -> JointDef {
    JointDef { a, ..plain(Joint::rope(None, b.into(), on_a, on_b)) }
}

/// Bonds two bodies at `anchor`. With a spring, the bond bends.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_weld(a: BodyId, b: BodyId, anchor: Vec2) -> JointDef {
    JointDef { a, ..plain(Joint::weld(None, b.into(), anchor)) }
}

/// A rope from a point on `a`, over two fixed points, to a point on `b`.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_pulley(a: BodyId, b: BodyId, on_a: Vec2, on_b: Vec2, over_a: Vec2, over_b: Vec2) -> JointDef {
    JointDef { a, ..plain(Joint::pulley(None, b.into(), [on_a, on_b], [over_a, over_b])) }
}

/// Keeps `a` + `ratio` * `b` constant, where each is a revolute joint's angle or a prismatic joint's travel.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_gear(a: JointId, b: JointId, ratio: f32) -> JointDef {
    plain(Joint::gear(a.into(), b.into(), ratio))
}

/// Brakes the sliding and turning of `b` against `a` with up to `max_force` and `max_torque`, which are 0 until given.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_friction(a: BodyId, b: BodyId, anchor: Vec2) -> JointDef {
    JointDef { a, ..plain(Joint::friction(None, b.into(), anchor)) }
}

/// A motor joint: drives the origin of `b` to `offset` in the frame of `a`, and its angle to `angle` more than `a`'s.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_motor_to(a: BodyId, b: BodyId, offset: Vec2, angle: f32) -> JointDef {
    JointDef { a, ..plain(Joint::motor_to(None, b.into(), offset, angle)) }
}

/// Drags the point `anchor` of a body to `target` on a spring, as a mouse does.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_target(body: BodyId, anchor: Vec2, target: Vec2) -> JointDef {
    plain(Joint::target(body.into(), anchor, target))
}

/// A hinge at `anchor` that gives way on a spring, as a rubber bush does. The default spring has 5 Hz and a damping
/// ratio of 0.7.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_elastic(a: BodyId, b: BodyId, anchor: Vec2) -> JointDef {
    JointDef { a, ..plain(Joint::elastic(None, b.into(), anchor)) }
}
