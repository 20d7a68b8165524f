//! The description of a joint.

use crate::error::{Error, Result, check};
use crate::id::{BodyId, JointId};
use crate::math::Vec2;

/// The kinds of joint. Each is described at its constructor on [`Joint`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JointKind {
    /// A hinge.
    #[default]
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
    #[doc(alias = "motor_velocity", alias = "JointMotor")]
    Motor,
    /// A drag toward a point.
    Target,
}

impl JointKind {
    /// Whether it may hold against any force. The others only pull, on a spring or up to a cap.
    pub(crate) fn is_rigid(self) -> bool {
        !matches!(self, Self::Friction | Self::Motor | Self::Target)
    }
}

/// Drives a joint at a speed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// Radians or lengths a second.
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

/// Pulls a joint toward a position. Its stiffness is a frequency, so it feels the same whatever the masses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "motor_position")]
pub struct Spring {
    /// Swings a second, without damping.
    pub hertz: f32,
    /// The damping ratio: 0 swings for ever, and 1 settles without overshoot.
    pub damping: f32,
    /// The angle, travel or length at rest. The default is 0, or a distance joint's length.
    pub target: Option<f32>,
}

impl Spring {
    /// A spring with a frequency and a damping ratio.
    pub const fn new(hertz: f32, damping: f32) -> Self {
        Self { hertz, damping, target: None }
    }

    /// With this angle, travel or length at rest.
    pub const fn target(self, target: f32) -> Self {
        Self { target: Some(target), ..self }
    }
}

/// A value in the world's frame or in a body's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Frame<T> {
    World(T),
    Local(T),
}

/// What can change about a joint while it exists.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct JointOptions {
    pub tag: u64,
    pub limit: Option<[f32; 2]>,
    pub motor: Option<Motor>,
    pub spring: Option<Spring>,
    pub length: Option<f32>,
    pub ratio: Option<f32>,
    pub max_force: Option<f32>,
    pub max_torque: Option<f32>,
    pub correction: Option<f32>,
    pub break_force: Option<f32>,
    pub break_torque: Option<f32>,
    pub collide_connected: bool,
}

impl JointOptions {
    pub fn check(&self, kind: JointKind) -> Result {
        use JointKind::*;
        let driven = [Revolute, Prismatic, Wheel, Distance];
        let takers: [(&str, bool, &[JointKind]); 8] = [
            ("limit", self.limit.is_some(), &driven),
            ("motor", self.motor.is_some(), &driven),
            ("spring", self.spring.is_some(), &[Revolute, Prismatic, Wheel, Distance, Weld, Target]),
            ("length", self.length.is_some(), &[Distance, Rope, Pulley]),
            ("ratio", self.ratio.is_some(), &[Pulley, Gear]),
            ("max_force", self.max_force.is_some(), &[Friction, Motor, Target]),
            ("max_torque", self.max_torque.is_some(), &[Friction, Motor]),
            ("correction", self.correction.is_some(), &[Motor]),
        ];
        if let Some((place, _, kinds)) = takers.iter().find(|(_, given, kinds)| *given && !kinds.contains(&kind)) {
            return Err(Error::invalid(place, format_args!("does not apply to a {kind:?} joint, only to {kinds:?}")));
        }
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
            check::range("spring.damping", spring.damping, 0.0, 1e6)?;
            check::number("spring.target", spring.target.unwrap_or(0.0))?;
        }
        check::not_negative("length", self.length.unwrap_or(0.0))?;
        check::range("ratio", self.ratio.unwrap_or(1.0), if kind == Pulley { 1e-6 } else { -1e6 }, 1e6)?;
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
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias = "constraint", alias = "GenericJoint", alias = "b2JointDef")]
pub struct Joint {
    pub(crate) kind: JointKind,
    pub(crate) bodies: [Option<BodyId>; 2],
    pub(crate) geared: Option<[JointId; 2]>,
    pub(crate) anchors: Frame<[Vec2; 2]>,
    pub(crate) axis: Frame<Vec2>,
    /// A pulley's fixed points; the first is also a target joint's target.
    pub(crate) grounds: [Vec2; 2],
    pub(crate) reference_angle: Option<f32>,
    pub(crate) options: JointOptions,
}

impl Joint {
    fn new(kind: JointKind, a: Option<BodyId>, b: Option<BodyId>, anchors: [Vec2; 2]) -> Self {
        Self {
            kind,
            bodies: [a, b],
            geared: None,
            anchors: Frame::World(anchors),
            axis: Frame::Local(Vec2::X),
            grounds: [Vec2::ZERO; 2],
            reference_angle: None,
            options: JointOptions::default(),
        }
    }

    /// A hinge at `anchor`. It takes a limit of any range, a motor and a spring, and counts whole turns.
    #[doc(alias = "hinge", alias = "pin")]
    pub fn revolute(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Revolute, a.into(), Some(b), [anchor.into(); 2])
    }

    /// Lets `b` slide along an axis of `a` without turning. It takes a limit, a motor and a spring.
    #[doc(alias = "slider")]
    pub fn prismatic(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self { kind: JointKind::Prismatic, axis: Frame::World(axis.into()), ..Self::revolute(a, b, anchor) }
    }

    /// Lets the wheel `b` turn, and slide along an axis of `a`. A limit and a spring act along the axis, and a motor
    /// turns the wheel.
    pub fn wheel(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self { kind: JointKind::Wheel, ..Self::prismatic(a, b, anchor, axis) }
    }

    /// A rod that keeps two points at its [`length`](Self::length). With a limit, a motor or a spring, the length is
    /// free to change under those.
    #[doc(alias = "SpringJoint")]
    pub fn distance(a: impl Into<Option<BodyId>>, b: BodyId, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Distance, a.into(), Some(b), [on_a.into(), on_b.into()])
    }

    /// Keeps two points within its [`length`](Self::length) of each other.
    pub fn rope(a: impl Into<Option<BodyId>>, b: BodyId, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self { kind: JointKind::Rope, ..Self::distance(a, b, on_a, on_b) }
    }

    /// Bonds two bodies at `anchor`. With a spring, the bond bends.
    #[doc(alias = "FixedJoint")]
    pub fn weld(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self { kind: JointKind::Weld, ..Self::revolute(a, b, anchor) }
    }

    /// A rope from an anchor on `a`, over two fixed points, to an anchor on `b`. The length on `a`'s side plus
    /// [`ratio`](Self::ratio) times that on `b`'s never exceeds its [`length`](Self::length).
    pub fn pulley(
        a: impl Into<Option<BodyId>>,
        b: BodyId,
        anchors: [impl Into<Vec2>; 2],
        grounds: [impl Into<Vec2>; 2],
    ) -> Self {
        let grounds = grounds.map(Into::into);
        Self { grounds, ..Self::new(JointKind::Pulley, a.into(), Some(b), anchors.map(Into::into)) }
    }

    /// Keeps `a` + `ratio` × `b` constant, where each is a revolute joint's angle or a prismatic joint's travel.
    pub fn gear(a: JointId, b: JointId, ratio: f32) -> Self {
        Self { geared: Some([a, b]), ..Self::new(JointKind::Gear, None, None, [Vec2::ZERO; 2]) }.ratio(ratio)
    }

    /// Brakes the sliding and turning of `b` against `a` with up to [`max_force`](Self::max_force) and
    /// [`max_torque`](Self::max_torque), as a floor seen from above does. Both are 0 until given.
    pub fn friction(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self { kind: JointKind::Friction, ..Self::revolute(a, b, anchor) }
    }

    /// A motor joint: drives the origin of `b` to `offset` in the frame of `a`, and its angle to `angle` more than
    /// `a`'s, within [`max_force`](Self::max_force) and [`max_torque`](Self::max_torque).
    #[doc(alias = "MotorJoint")]
    pub fn motor_to(a: impl Into<Option<BodyId>>, b: BodyId, offset: impl Into<Vec2>, angle: f32) -> Self {
        let joint = Self::new(JointKind::Motor, a.into(), Some(b), [Vec2::ZERO; 2]);
        joint.local_anchors(offset, Vec2::ZERO).reference_angle(angle)
    }

    /// Drags the point `anchor` of a body to `target` on a spring, as a mouse does, within
    /// [`max_force`](Self::max_force). The default spring has 5 Hz and a damping ratio of 0.7.
    #[doc(alias = "MouseJoint")]
    pub fn target(body: BodyId, anchor: impl Into<Vec2>, target: impl Into<Vec2>) -> Self {
        Self { kind: JointKind::Target, grounds: [target.into(); 2], ..Self::revolute(None, body, anchor) }
    }

    /// Gives each body an anchor of its own, in world coordinates.
    pub fn anchors(self, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self { anchors: Frame::World([on_a.into(), on_b.into()]), ..self }
    }

    /// Gives the anchors in the bodies' own frames instead. Travel is then their distance along the axis.
    pub fn local_anchors(self, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self { anchors: Frame::Local([on_a.into(), on_b.into()]), ..self }
    }

    /// Gives the axis in the frame of `a` instead.
    pub fn local_axis(self, axis: impl Into<Vec2>) -> Self {
        Self { axis: Frame::Local(axis.into()), ..self }
    }

    /// The angle of `b` minus that of `a` at which the joint's angle is zero. The default is the present one.
    pub fn reference_angle(self, angle: f32) -> Self {
        Self { reference_angle: Some(angle), ..self }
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
