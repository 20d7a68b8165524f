//! The description of a joint.

use super::{Family, JointKind};
use crate::defaults::{is_default, is_true};
use crate::error::{Error, Result, check};
use crate::id::{BodyId, JointId};
use crate::math::Vec2;
use serde::{Deserialize, Serialize};

/// Drives a joint at a speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
pub struct Motor {
    /// Radians or lengths a second.
    #[serde(default)]
    pub speed: f32,
    /// The greatest torque or force.
    pub max: f32,
}

impl Motor {
    /// A motor with a speed and a greatest torque or force. At speed 0 it acts as friction.
    pub const fn new(speed: f32, max: f32) -> Self {
        Self { speed, max }
    }
}

/// Pulls a joint toward a position. Give it a frequency, so that it feels the same whatever the masses, or a stiffness, so
/// that a heavier load stretches it further.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[serde(try_from = "SpringKeys", into = "SpringKeys")]
#[non_exhaustive]
#[must_use]
#[doc(alias = "motor_position")]
pub struct Spring {
    /// Swings a second, without damping. It is 0 if the spring has a `stiffness`.
    pub hertz: f32,
    /// The force for each metre of stretch, or the torque for each radian, in place of `hertz`.
    pub stiffness: Option<f32>,
    /// The damping ratio: 0 swings for ever, and 1 settles without overshoot.
    pub damping: f32,
    /// The angle, travel or length at rest. The default is 0, or the length of a distance joint or a rope.
    pub target: Option<f32>,
}

/// A spring, with either `hertz` or `stiffness`.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
struct SpringKeys {
    /// Swings a second, without damping. The spring then feels the same whatever the masses.
    #[serde(skip_serializing_if = "is_default")]
    hertz: Option<f32>,
    /// The stiffness in N/m, or in N·m for each radian, in place of `hertz`.
    #[serde(skip_serializing_if = "is_default")]
    stiffness: Option<f32>,
    /// The damping ratio: 0 swings for ever, and 1 settles without overshoot.
    #[serde(skip_serializing_if = "is_default")]
    damping: f32,
    /// The angle, travel or length at rest. The default is 0, or the length of a distance joint or a rope.
    #[serde(skip_serializing_if = "is_default")]
    target: Option<f32>,
}

impl TryFrom<SpringKeys> for Spring {
    type Error = &'static str;

    fn try_from(SpringKeys { hertz, stiffness, damping, target }: SpringKeys) -> Result<Self, Self::Error> {
        match (hertz, stiffness) {
            (None, None) => Err("the key `hertz` is missing; give it, or `stiffness`"),
            _ => Ok(Self { hertz: hertz.unwrap_or(0.0), stiffness, damping, target }),
        }
    }
}

impl From<Spring> for SpringKeys {
    fn from(Spring { hertz, stiffness, damping, target }: Spring) -> Self {
        Self { hertz: (hertz != 0.0 || stiffness.is_none()).then_some(hertz), stiffness, damping, target }
    }
}

impl Spring {
    /// A spring with a frequency and a damping ratio.
    pub const fn new(hertz: f32, damping: f32) -> Self {
        Self { hertz, stiffness: None, damping, target: None }
    }

    /// A spring with a stiffness in N/m, or in N·m for each radian, and a damping ratio.
    #[doc(alias = "spring_constant")]
    pub const fn stiffness(stiffness: f32, damping: f32) -> Self {
        Self { stiffness: Some(stiffness), ..Self::new(0.0, damping) }
    }

    /// Its frequency or, if it has a stiffness, the frequency that it would have with a unit mass.
    pub(super) fn frequency(self) -> f32 {
        self.stiffness.map_or(self.hertz, |stiffness| stiffness.sqrt() / std::f32::consts::TAU)
    }

    /// With this angle, travel or length at rest.
    pub const fn target(self, target: f32) -> Self {
        Self { target: Some(target), ..self }
    }
}

/// What can change about a [`Joint`] while it exists. [`JointKind::keys`] says which fields each kind takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct JointOptions {
    /// Its length in metres. The default is the present length.
    #[serde(skip_serializing_if = "is_default")]
    pub length: Option<f32>,
    /// The least and the greatest angle in radians, or travel or length in metres.
    #[serde(skip_serializing_if = "is_default")]
    pub limit: Option<[f32; 2]>,
    /// Drives the angle, travel or length at a speed.
    #[serde(skip_serializing_if = "is_default")]
    pub motor: Option<Motor>,
    /// Pulls the angle, travel or length toward a value.
    #[serde(skip_serializing_if = "is_default")]
    pub spring: Option<Spring>,
    /// The weight of the second side of a pulley or a gear; 1 by default.
    #[serde(skip_serializing_if = "is_default")]
    pub ratio: Option<f32>,
    /// The greatest force that it uses, in newtons.
    #[serde(skip_serializing_if = "is_default")]
    pub max_force: Option<f32>,
    /// The greatest torque that it uses, in N·m.
    #[serde(skip_serializing_if = "is_default")]
    pub max_torque: Option<f32>,
    /// The share of its error that it corrects in a step, from 0 to 1; 0.3 by default.
    #[serde(skip_serializing_if = "is_default")]
    pub correction: Option<f32>,
    /// Whether a rope bends around the corners of the level.
    #[serde(skip_serializing_if = "is_default")]
    pub wrap: bool,
    /// Whether it acts; true by default. A disabled joint holds nothing, and lets its bodies collide.
    #[serde(skip_serializing_if = "is_true")]
    pub enabled: bool,
    /// Whether the two bodies still collide with each other.
    #[serde(skip_serializing_if = "is_default")]
    pub collide_connected: bool,
    /// The force in newtons above which it breaks.
    #[serde(skip_serializing_if = "is_default")]
    pub break_force: Option<f32>,
    /// The torque in N·m above which it breaks.
    #[serde(skip_serializing_if = "is_default")]
    pub break_torque: Option<f32>,
    /// A number for the game's own use.
    #[serde(skip_serializing_if = "is_default")]
    pub tag: u64,
}

impl Default for JointOptions {
    fn default() -> Self {
        Self {
            length: None,
            limit: None,
            motor: None,
            spring: None,
            ratio: None,
            max_force: None,
            max_torque: None,
            correction: None,
            wrap: false,
            enabled: true,
            collide_connected: false,
            break_force: None,
            break_torque: None,
            tag: 0,
        }
    }
}

impl JointOptions {
    pub(crate) fn check(&self, kind: JointKind) -> Result {
        kind.check_keys(&[
            ("limit", self.limit.is_some()),
            ("motor", self.motor.is_some()),
            ("spring", self.spring.is_some()),
            ("length", self.length.is_some()),
            ("ratio", self.ratio.is_some()),
            ("max_force", self.max_force.is_some()),
            ("max_torque", self.max_torque.is_some()),
            ("correction", self.correction.is_some()),
            ("wrap", self.wrap),
        ])?;
        if let Some([low, high]) = self.limit {
            // An infinite end leaves that side free.
            if !(low <= high && low <= check::MAX_LENGTH && high >= -check::MAX_LENGTH) {
                return Err(Error::invalid("limit", format_args!("is [{low:?}, {high:?}]; give the lower end first")));
            }
        }
        if let Some(motor) = self.motor {
            check::number("motor.speed", motor.speed)?;
            check::cap("motor.max", motor.max)?;
        }
        if let Some(spring) = self.spring {
            check::range("spring.hertz", spring.hertz, 0.0, 1e6)?;
            check::range("spring.stiffness", spring.stiffness.unwrap_or(0.0), 0.0, 1e20)?;
            if spring.stiffness.is_some() && spring.hertz != 0.0 {
                return Err(Error::invalid("spring.hertz", "and spring.stiffness are both given; keep one"));
            }
            check::range("spring.damping", spring.damping, 0.0, 1e6)?;
            check::number("spring.target", spring.target.unwrap_or(0.0))?;
        }
        check::not_negative("length", self.length.unwrap_or(0.0))?;
        check::range(
            "ratio",
            self.ratio.unwrap_or(1.0),
            if kind.family() == Family::Tether { 1e-6 } else { -1e6 },
            1e6,
        )?;
        check::range("correction", self.correction.unwrap_or(0.0), 0.0, 1.0)?;
        check::cap("max_force", self.max_force.unwrap_or(0.0))?;
        check::cap("max_torque", self.max_torque.unwrap_or(0.0))?;
        check::cap("break_force", self.break_force.unwrap_or(0.0))?;
        check::cap("break_torque", self.break_torque.unwrap_or(0.0))?;
        Ok(())
    }
}

/// The description of a joint between a body `a`, or the world if that is `None`, and a body `b`.
///
/// Anchors and axes are in world coordinates at the moment the joint is added, and angles and travel count from
/// that moment, unless the `local_` methods say otherwise. Its values are checked when it is added to a world.
///
/// If an anchor is left out, a joint that has a length holds that body's centre of mass. Any other joint uses its other
/// anchor, or else the centre of mass of `b`.
///
/// ```
/// use stun2d::{Body, Joint, Motor, Shape, World};
/// let mut world = World::new([0.0, -9.81]);
/// let door = world.add_body(Body::dynamic().at([1.0, 0.0]).shape(Shape::rect(2.0, 0.1)))?;
/// let hinge = world.add_joint(Joint::revolute(None, door, [0.0, 0.0]).limit(0.0, 1.5).motor(Motor::new(1.0, 50.0)))?;
/// for _ in 0..120 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.joint(hinge)?.angle() - 1.5).abs() < 0.01);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
#[doc(alias = "constraint", alias = "GenericJoint", alias = "b2JointDef")]
pub struct Joint {
    /// Its kind.
    #[serde(rename = "type")]
    pub kind: JointKind,
    /// The first body. The default is the world.
    #[serde(skip_serializing_if = "is_default")]
    pub a: Option<BodyId>,
    /// The second body. Only a gear has none.
    #[serde(skip_serializing_if = "is_default")]
    pub b: Option<BodyId>,
    /// The first joint of a gear: a revolute or a prismatic joint.
    #[serde(skip_serializing_if = "is_default")]
    pub joint_a: Option<JointId>,
    /// The second joint of a gear.
    #[serde(skip_serializing_if = "is_default")]
    pub joint_b: Option<JointId>,
    /// Where it holds both bodies, in the world.
    #[serde(skip_serializing_if = "is_default")]
    pub anchor: Option<Vec2>,
    /// Where it holds `a`, in the world.
    #[serde(skip_serializing_if = "is_default")]
    pub anchor_a: Option<Vec2>,
    /// Where it holds `b`, in the world.
    #[serde(skip_serializing_if = "is_default")]
    pub anchor_b: Option<Vec2>,
    /// Where it holds `a`, in the frame of that body.
    #[serde(skip_serializing_if = "is_default")]
    pub local_anchor_a: Option<Vec2>,
    /// Where it holds `b`, in the frame of that body.
    #[serde(skip_serializing_if = "is_default")]
    pub local_anchor_b: Option<Vec2>,
    /// The direction of travel, in the world.
    #[serde(skip_serializing_if = "is_default")]
    pub axis: Option<Vec2>,
    /// The direction of travel in the frame of `a`, in place of `axis`.
    #[serde(skip_serializing_if = "is_default")]
    pub local_axis: Option<Vec2>,
    /// The angle of `b` minus that of `a` at which the joint's angle is zero. The default is the present difference.
    #[serde(skip_serializing_if = "is_default")]
    pub reference_angle: Option<f32>,
    /// The fixed point of a pulley from which `a` hangs, in the world.
    #[serde(skip_serializing_if = "is_default")]
    pub ground_a: Option<Vec2>,
    /// The fixed point of a pulley from which `b` hangs, in the world.
    #[serde(skip_serializing_if = "is_default")]
    pub ground_b: Option<Vec2>,
    /// The point that a target joint drags toward, in the world. The default is where its anchor is.
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<Vec2>,
    /// Where a motor joint drives the origin of `b`, in the frame of `a`. The default is where it is.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: Option<Vec2>,
    /// The angle of `b` minus that of `a` that a motor joint drives to. The default is the present difference.
    #[serde(skip_serializing_if = "is_default")]
    pub angle: Option<f32>,
    /// By how much `b` starts past a motor joint's `angle`. Only its whole turns count, and the joint unwinds them. The
    /// default is within half a turn.
    #[serde(skip_serializing_if = "is_default")]
    pub start_angle: Option<f32>,
    /// What can change while it exists.
    #[serde(flatten)]
    pub options: JointOptions,
}

impl Joint {
    pub(super) fn between(kind: JointKind, a: Option<BodyId>, b: BodyId) -> Self {
        Self { kind, a, b: Some(b), ..Self::default() }
    }

    fn without_anchors(self) -> Self {
        let [anchor, anchor_a, anchor_b, local_anchor_a, local_anchor_b, offset] = [None; 6];
        Self { anchor, anchor_a, anchor_b, local_anchor_a, local_anchor_b, offset, ..self }
    }

    /// Gives each body an anchor of its own, in world coordinates. A motor joint then drives the two together, in
    /// place of its offset.
    pub fn anchors(self, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self { anchor_a: Some(on_a.into()), anchor_b: Some(on_b.into()), ..self.without_anchors() }
    }

    /// Gives the anchors in the bodies' own frames instead. Travel is then their distance along the axis.
    pub fn local_anchors(self, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self { local_anchor_a: Some(on_a.into()), local_anchor_b: Some(on_b.into()), ..self.without_anchors() }
    }

    /// Moves only the anchor on `b`, to a point in that body's frame. A motor joint keeps its offset, and applies its
    /// force at this point.
    pub fn local_anchor_b(self, on_b: impl Into<Vec2>) -> Self {
        let anchor_a = self.anchor_a.or(self.anchor);
        Self { local_anchor_b: Some(on_b.into()), anchor_a, anchor: None, anchor_b: None, ..self }
    }

    /// Gives the axis in the frame of `a` instead.
    pub fn local_axis(self, axis: impl Into<Vec2>) -> Self {
        Self { local_axis: Some(axis.into()), axis: None, ..self }
    }

    /// The angle of `b` minus that of `a` at which the joint's angle is zero. The default is the present one.
    pub fn reference_angle(self, angle: f32) -> Self {
        Self { reference_angle: Some(angle), angle: None, ..self }
    }

    /// Keeps the angle, travel or length within a range. An infinite end leaves that side free.
    #[doc(alias = "limits")]
    pub fn limit(mut self, low: f32, high: f32) -> Self {
        self.options.limit = Some([low, high]);
        self
    }

    /// Drives the angle, travel or length at a speed.
    pub fn motor(mut self, motor: Motor) -> Self {
        self.options.motor = Some(motor);
        self
    }

    /// Pulls the angle, travel or length toward a value.
    pub fn spring(mut self, spring: Spring) -> Self {
        self.options.spring = Some(spring);
        self
    }

    /// The length of a distance joint, rope or pulley. The default is the present one.
    pub fn length(mut self, length: f32) -> Self {
        self.options.length = Some(length);
        self
    }

    /// The ratio of a pulley or a gear; 1 by default.
    pub fn ratio(mut self, ratio: f32) -> Self {
        self.options.ratio = Some(ratio);
        self
    }

    /// The greatest force of a friction, motor or target joint. The last two have no cap by default.
    pub fn max_force(mut self, force: f32) -> Self {
        self.options.max_force = Some(force);
        self
    }

    /// The greatest torque of a friction or motor joint. The second has no cap by default.
    pub fn max_torque(mut self, torque: f32) -> Self {
        self.options.max_torque = Some(torque);
        self
    }

    /// The share of its error that a motor joint tries to make up in each step; 0.3 by default.
    pub fn correction(mut self, share: f32) -> Self {
        self.options.correction = Some(share);
        self
    }

    /// Whether a rope bends around the corners of the level, and unwinds from them again, as a grappling hook's does.
    #[doc(alias = "grappling_hook", alias = "ninja_rope")]
    pub fn wrap(mut self, wrap: bool) -> Self {
        self.options.wrap = wrap;
        self
    }

    /// Makes the joint break, with an event, when it carries a greater force.
    pub fn break_force(mut self, force: f32) -> Self {
        self.options.break_force = Some(force);
        self
    }

    /// Makes the joint break, with an event, when it carries a greater torque.
    pub fn break_torque(mut self, torque: f32) -> Self {
        self.options.break_torque = Some(torque);
        self
    }

    /// Whether it acts; by default it does. A disabled joint keeps its id and its frames, but holds nothing, cannot
    /// break, and lets its bodies collide. A gear on it does nothing either.
    #[doc(alias = "JointDisabled")]
    pub fn enabled(mut self, enabled: bool) -> Self {
        self.options.enabled = enabled;
        self
    }

    /// Whether the two bodies still collide with each other; by default they do not.
    #[doc(alias = "contacts_enabled")]
    pub fn collide_connected(mut self, collide: bool) -> Self {
        self.options.collide_connected = collide;
        self
    }

    /// A number of the game's own, which comes back in events.
    #[doc(alias = "user_data")]
    pub fn tag(mut self, tag: u64) -> Self {
        self.options.tag = tag;
        self
    }
}
