//! The component for a joint.

use super::{Anchors, Layout, SavedFit};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use stun2d::{JointKind, Motor, Spring};

/// Joins `body2` to `body1`, or to the world if that is `None`. It usually has an entity of its own. Of a
/// [`SoftBody`](crate::SoftBody), it holds the cell at its anchor.
///
/// It waits until both are bodies, and angles and travel count from that moment, even if a body is later disabled and
/// comes back, or the joint is saved in a scene or cloned with its bodies.
///
/// Its public fields may be changed at any time. When it breaks, or one of its bodies is despawned, its entity is
/// despawned; if that entity is a body, a collider or a liquid, it only loses this component.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_math::Vec2;
/// # use bevy_stun2d::prelude::*;
/// fn hang_door(commands: &mut Commands, frame: Entity, door: Entity) {
///     commands.spawn(Joint::revolute(frame, door).with_anchor(Vec2::new(4.0, 2.0)).with_limit(0.0, 1.5));
/// }
///
/// fn accelerate(mut axles: Query<&mut Joint>) {
///     for mut axle in &mut axles {
///         axle.motor = Some(Motor::new(-20.0, 50.0));
///     }
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
#[must_use]
#[doc(alias = "ImpulseJoint")]
pub struct Joint {
    /// The first body, or a gear's first joint. After a split it is the piece that holds the anchor.
    #[entities]
    pub body1: Option<Entity>,
    /// The second body, or a gear's second joint. After a split it is the piece that holds the anchor.
    #[entities]
    pub body2: Entity,
    /// The range of its angle, travel or length, as low and high.
    pub limit: Option<[f32; 2]>,
    /// Drives its angle, travel or length at a speed.
    pub motor: Option<Motor>,
    /// Pulls its angle, travel or length toward a value.
    pub spring: Option<Spring>,
    /// The length of a distance joint, rope or pulley. `None` takes the length that it has then.
    /// A winch does not write to this: read its present length from [`Physics::joint`](crate::Physics::joint).
    pub length: Option<f32>,
    /// The ratio of a pulley or a gear. `None` is 1.
    pub ratio: Option<f32>,
    /// Where a target joint drags to, in the world, or a motor joint drives to, in the frame of `body1`.
    pub target: Vec2,
    /// The angle to which a motor joint drives `body2`, relative to `body1`.
    pub target_angle: f32,
    /// The greatest force of a friction, motor or target joint.
    pub max_force: Option<f32>,
    /// The greatest torque of a friction or motor joint.
    pub max_torque: Option<f32>,
    /// The share of its error that a motor joint makes up in each step. `None` is 0.3.
    pub correction: Option<f32>,
    /// The force that breaks it, with a [`JointBroken`](crate::JointBroken).
    pub break_force: Option<f32>,
    /// The torque that breaks it.
    pub break_torque: Option<f32>,
    /// Whether its bodies still collide with each other; by default they do not.
    pub collide_connected: bool,
    /// Whether a rope bends around the corners of the level; by default it does not.
    pub wrap: bool,
    /// Whether it acts; by default it does. While it is off, it holds nothing and cannot break.
    #[doc(alias = "JointDisabled")]
    pub enabled: bool,
    pub(crate) layout: Layout,
    #[entities]
    pub(crate) fit: SavedFit,
}

impl Joint {
    fn new(kind: JointKind, body1: impl Into<Option<Entity>>, body2: Entity) -> Self {
        Self {
            body1: body1.into(),
            body2,
            limit: None,
            motor: None,
            spring: None,
            length: None,
            ratio: None,
            target: Vec2::ZERO,
            target_angle: 0.0,
            max_force: None,
            max_torque: None,
            correction: None,
            break_force: None,
            break_torque: None,
            collide_connected: false,
            wrap: false,
            enabled: true,
            layout: Layout { kind, ..Layout::default() },
            fit: SavedFit(None),
        }
    }

    fn along(self, axis: Vec2) -> Self {
        Self { layout: Layout { axis, ..self.layout }, ..self }
    }

    /// A hinge, at the origin of `body2` unless it is given anchors. It takes a limit, a motor and a spring.
    #[doc(alias = "RevoluteJoint")]
    pub fn revolute(body1: impl Into<Option<Entity>>, body2: Entity) -> Self {
        Self::new(JointKind::Revolute, body1, body2)
    }

    /// Lets `body2` slide without turning along an axis in the frame of `body1`. It takes a limit, a motor and a
    /// spring.
    #[doc(alias = "PrismaticJoint")]
    pub fn prismatic(body1: impl Into<Option<Entity>>, body2: Entity, axis: Vec2) -> Self {
        Self::new(JointKind::Prismatic, body1, body2).along(axis)
    }

    /// Lets the wheel `body2` turn, and slide along an axis in the frame of `body1`. A limit and a spring act along the
    /// axis, and a motor turns the wheel.
    pub fn wheel(body1: impl Into<Option<Entity>>, body2: Entity, axis: Vec2) -> Self {
        Self::new(JointKind::Wheel, body1, body2).along(axis)
    }

    /// A rod, between the bodies' origins unless it is given anchors. With a limit, a motor or a spring, its length is
    /// free to change under those.
    #[doc(alias = "DistanceJoint", alias = "SpringJoint")]
    pub fn distance(body1: impl Into<Option<Entity>>, body2: Entity) -> Self {
        Self::new(JointKind::Distance, body1, body2)
    }

    /// Keeps the bodies' origins, or its anchors, within its length of each other. With a motor it is a winch, and with
    /// a spring a bungee. It can also [`wrap`](Self::wrap) around the level.
    #[doc(alias = "RopeJoint")]
    pub fn rope(body1: impl Into<Option<Entity>>, body2: Entity) -> Self {
        Self::new(JointKind::Rope, body1, body2)
    }

    /// Bonds two bodies as they stand. With a spring, the bond bends.
    #[doc(alias = "FixedJoint")]
    pub fn weld(body1: impl Into<Option<Entity>>, body2: Entity) -> Self {
        Self::new(JointKind::Weld, body1, body2)
    }

    /// A hinge that gives way on a spring, as a rubber bush does. It is at the origin of `body2` unless it is given
    /// anchors. The default spring has 5 Hz and a damping ratio of 0.7.
    #[doc(alias = "bushing")]
    pub fn elastic(body1: impl Into<Option<Entity>>, body2: Entity) -> Self {
        Self::new(JointKind::Elastic, body1, body2)
    }

    /// A rope from `body1`, over two fixed points of the world, to `body2`. The length on the first side plus its ratio
    /// times that on the second never exceeds its length.
    pub fn pulley(body1: impl Into<Option<Entity>>, body2: Entity, grounds: [Vec2; 2]) -> Self {
        let joint = Self::new(JointKind::Pulley, body1, body2);
        Self { layout: Layout { grounds, ..joint.layout }, ..joint }
    }

    /// Keeps `joint1` + `ratio` × `joint2` constant, where each is a hinge's angle or a prismatic joint's travel.
    pub fn gear(joint1: Entity, joint2: Entity, ratio: f32) -> Self {
        Self::new(JointKind::Gear, joint1, joint2).with_ratio(ratio)
    }

    /// Brakes the sliding and turning of `body2` against `body1`, as a floor seen from above does.
    pub fn friction(body1: impl Into<Option<Entity>>, body2: Entity, max_force: f32, max_torque: f32) -> Self {
        Self::new(JointKind::Friction, body1, body2).with_max_force(max_force).with_max_torque(max_torque)
    }

    /// Drives the origin of `body2` to `target` in the frame of `body1`, and its angle to `target_angle` more.
    #[doc(alias = "MotorJoint")]
    pub fn motor_to(body1: impl Into<Option<Entity>>, body2: Entity, target: Vec2, target_angle: f32) -> Self {
        Self { target, target_angle, ..Self::new(JointKind::Motor, body1, body2) }
    }

    /// Drags a body's origin, or its anchor, to a point of the world on a spring, as a mouse does.
    #[doc(alias = "MouseJoint")]
    pub fn target(body: Entity, target: Vec2) -> Self {
        Self { target, ..Self::new(JointKind::Target, None, body) }
    }

    /// Anchors both bodies at the point of the world where this is when the joint is made.
    pub fn with_anchor(self, anchor: Vec2) -> Self {
        self.with_anchors(anchor, anchor)
    }

    /// Anchors each body at its own point of the world. A target or a motor joint takes only the second.
    pub fn with_anchors(mut self, anchor1: Vec2, anchor2: Vec2) -> Self {
        self.layout.anchors = Some(Anchors::World([anchor1, anchor2]));
        self
    }

    /// Anchors each body at a point of its own frame. `Transform::scale` does not move these. A target or a motor
    /// joint takes only the second.
    pub fn with_local_anchors(mut self, anchor1: Vec2, anchor2: Vec2) -> Self {
        self.layout.anchors = Some(Anchors::Local([anchor1, anchor2]));
        self
    }

    /// The angle of `body2` minus that of `body1` at which the joint's angle is zero, in place of the first one.
    pub fn with_reference_angle(mut self, angle: f32) -> Self {
        self.layout.reference_angle = Some(angle);
        self
    }

    /// By how much `body2` starts past a motor joint's [`target_angle`](Self::target_angle). Only its whole turns
    /// count, and the joint unwinds them.
    pub fn with_start_angle(mut self, angle: f32) -> Self {
        self.layout.start_angle = Some(angle);
        self
    }

    /// Its kind.
    pub fn kind(&self) -> JointKind {
        self.layout.kind
    }

    /// With this [`limit`](Self::limit). An infinite end leaves that side free.
    pub fn with_limit(self, low: f32, high: f32) -> Self {
        Self { limit: Some([low, high]), ..self }
    }

    /// With this [`motor`](Self::motor).
    pub fn with_motor(self, motor: Motor) -> Self {
        Self { motor: Some(motor), ..self }
    }

    /// With this [`spring`](Self::spring).
    pub fn with_spring(self, spring: Spring) -> Self {
        Self { spring: Some(spring), ..self }
    }

    /// With this [`length`](Self::length).
    pub fn with_length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// With this [`ratio`](Self::ratio).
    pub fn with_ratio(self, ratio: f32) -> Self {
        Self { ratio: Some(ratio), ..self }
    }

    /// With this [`max_force`](Self::max_force).
    pub fn with_max_force(self, force: f32) -> Self {
        Self { max_force: Some(force), ..self }
    }

    /// With this [`max_torque`](Self::max_torque).
    pub fn with_max_torque(self, torque: f32) -> Self {
        Self { max_torque: Some(torque), ..self }
    }

    /// With this [`correction`](Self::correction).
    pub fn with_correction(self, share: f32) -> Self {
        Self { correction: Some(share), ..self }
    }

    /// With this [`break_force`](Self::break_force).
    pub fn with_break_force(self, force: f32) -> Self {
        Self { break_force: Some(force), ..self }
    }

    /// With this [`break_torque`](Self::break_torque).
    pub fn with_break_torque(self, torque: f32) -> Self {
        Self { break_torque: Some(torque), ..self }
    }

    /// With this [`collide_connected`](Self::collide_connected).
    pub fn with_collide_connected(self, collide_connected: bool) -> Self {
        Self { collide_connected, ..self }
    }

    /// With this [`wrap`](Self::wrap).
    pub fn with_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// With this [`enabled`](Self::enabled).
    pub fn with_enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }
}
