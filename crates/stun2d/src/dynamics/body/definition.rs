//! The description of a body.

use super::BodyOptions;
use crate::defaults::{is_default, is_one, is_true};
use crate::dynamics::shape::Shape;
use crate::error::{Result, check};
use crate::features::character::Character;
use crate::features::cutting::Fragile;
use crate::features::floor::Floor;
use crate::math::Vec2;
use serde::{Deserialize, Serialize};

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[doc(alias = "RigidBodyType")]
pub enum BodyType {
    /// Nothing: it is part of the level.
    #[doc(alias = "Fixed")]
    Static,
    /// The game, through its velocity. It pushes dynamic bodies and feels nothing.
    #[doc(alias = "KinematicVelocityBased", alias = "KinematicPositionBased")]
    Kinematic,
    /// Forces, contacts and joints.
    #[default]
    Dynamic,
}

/// The description of a body and its shapes. Its values are checked when it is added to a world.
///
/// Every body has continuous collision detection (CCD), against the level and against moving bodies. There is no flag
/// to set.
///
/// ```
/// use stun2d::{Body, Shape, World};
/// let mut world = World::new([0.0, -9.81]);
/// world.add_body(Body::fixed().shape(Shape::rect(20.0, 1.0)))?;
/// let cargo = world.add_body(Body::dynamic().at([0.0, 3.0]).shape(Shape::rect(2.0, 1.0).density(0.5)).tag(7))?;
/// assert_eq!(world.body(cargo)?.mass(), 1.0);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "RigidBodyBuilder", alias = "b2BodyDef", alias = "bullet", alias = "ccd")]
pub struct Body {
    /// What moves it. It is dynamic by default.
    #[serde(rename = "type", skip_serializing_if = "is_default")]
    pub kind: BodyType,
    /// Where its origin is, in metres.
    #[serde(skip_serializing_if = "is_default")]
    pub position: Vec2,
    /// How far it is turned, in radians.
    #[serde(skip_serializing_if = "is_default")]
    pub angle: f32,
    /// The velocity of its centre of mass, in m/s.
    #[serde(skip_serializing_if = "is_default")]
    pub velocity: Vec2,
    /// Its spin, in rad/s.
    #[serde(skip_serializing_if = "is_default")]
    pub angular_velocity: f32,
    /// The c, in 1/s, by which its speed decays as e^(−ct).
    #[serde(skip_serializing_if = "is_default")]
    pub linear_damping: f32,
    /// The c, in 1/s, by which its spin decays as e^(−ct).
    #[serde(skip_serializing_if = "is_default")]
    pub angular_damping: f32,
    /// The share of gravity that it feels; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub gravity_scale: f32,
    /// A constant acceleration in m/s², added to gravity.
    #[serde(skip_serializing_if = "is_default")]
    pub acceleration: Vec2,
    /// Whether it never turns.
    #[serde(skip_serializing_if = "is_default")]
    pub lock_rotation: bool,
    /// Whether its centre of mass never moves along the world's x axis.
    #[serde(skip_serializing_if = "is_default")]
    pub lock_x: bool,
    /// Whether its centre of mass never moves along the world's y axis.
    #[serde(skip_serializing_if = "is_default")]
    pub lock_y: bool,
    /// The fastest that it may go while it is dynamic, in m/s. The world's own limit applies too.
    #[serde(skip_serializing_if = "is_default")]
    pub max_speed: Option<f32>,
    /// Whether it starts awake, as it does by default.
    #[serde(skip_serializing_if = "is_true")]
    pub awake: bool,
    /// Whether it may fall asleep, as it may by default.
    #[serde(skip_serializing_if = "is_true")]
    pub can_sleep: bool,
    /// The speed under which it counts as resting; 0.05 m/s by default.
    #[serde(skip_serializing_if = "is_default")]
    pub sleep_speed: Option<f32>,
    /// Whether it moves and collides, as it does by default.
    #[serde(skip_serializing_if = "is_true")]
    pub enabled: bool,
    /// A number for the game's own use.
    #[serde(skip_serializing_if = "is_default")]
    pub tag: u64,
    /// Its mass in kg, in place of what density gives. Given alone, it scales the inertia too.
    #[serde(skip_serializing_if = "is_default")]
    pub mass: Option<f32>,
    /// Its centre of mass in its own frame, in place of what density gives.
    #[serde(skip_serializing_if = "is_default")]
    pub center_of_mass: Option<Vec2>,
    /// Its inertia about its centre of mass, in kg·m², in place of what density gives.
    #[serde(skip_serializing_if = "is_default")]
    pub inertia: Option<f32>,
    /// Whether slicing and carving affect it. By default they do only if it is dynamic.
    #[serde(skip_serializing_if = "is_default")]
    pub cuttable: Option<bool>,
    /// Points in a static body's frame that hold it. What a cut separates from them falls, and the body stays.
    #[serde(skip_serializing_if = "is_default")]
    pub anchors: Vec<Vec2>,
    /// Makes it shatter when it is hit hard.
    #[serde(skip_serializing_if = "is_default")]
    pub fragile: Option<Fragile>,
    /// The outline that displaces water and air, in its own frame. By default its solid shapes do.
    #[serde(skip_serializing_if = "is_default")]
    pub hull: Option<Vec<Vec2>>,
    /// Makes a kinematic body walk, fall and climb steps.
    #[serde(skip_serializing_if = "is_default")]
    pub character: Option<Character>,
    /// Friction with the floor under it, for a game that is seen from above.
    #[serde(skip_serializing_if = "is_default")]
    pub floor: Option<Floor>,
    /// Its shapes. A dynamic body with no shape is a point mass.
    #[serde(skip_serializing_if = "is_default")]
    pub shapes: Vec<Shape>,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            kind: BodyType::Dynamic,
            position: Vec2::ZERO,
            angle: 0.0,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            acceleration: Vec2::ZERO,
            lock_rotation: false,
            lock_x: false,
            lock_y: false,
            max_speed: None,
            awake: true,
            can_sleep: true,
            sleep_speed: None,
            enabled: true,
            tag: 0,
            mass: None,
            center_of_mass: None,
            inertia: None,
            cuttable: None,
            anchors: Vec::new(),
            fragile: None,
            hull: None,
            character: None,
            floor: None,
            shapes: Vec::new(),
        }
    }
}

impl Body {
    /// A body of this type, at rest at the origin, with no shape.
    pub fn new(kind: BodyType) -> Self {
        Self { kind, ..Self::default() }
    }

    /// A body that forces move. Without a shape that has mass, it is a point mass of 1 kg.
    pub fn dynamic() -> Self {
        Self::new(BodyType::Dynamic)
    }

    /// A body that moves as the game tells it to.
    pub fn kinematic() -> Self {
        Self::new(BodyType::Kinematic)
    }

    /// A static body: part of the level.
    #[doc(alias = "static")]
    pub fn fixed() -> Self {
        Self::new(BodyType::Static)
    }

    /// Adds a shape.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.shapes.push(shape);
        self
    }

    /// Adds several shapes.
    pub fn shapes(mut self, shapes: impl IntoIterator<Item = Shape>) -> Self {
        self.shapes.extend(shapes);
        self
    }

    /// Where its origin is.
    #[doc(alias = "position", alias = "translation")]
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// How far it is turned, in radians.
    #[doc(alias = "rotation")]
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// The velocity of its centre of mass.
    #[doc(alias = "linvel")]
    pub fn velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Its spin, in radians a second.
    #[doc(alias = "angvel")]
    pub fn angular_velocity(self, angular_velocity: f32) -> Self {
        Self { angular_velocity, ..self }
    }

    /// Makes its speed decay as e^(−`damping` × seconds).
    pub fn linear_damping(self, damping: f32) -> Self {
        Self { linear_damping: damping, ..self }
    }

    /// Makes its spin decay as e^(−`damping` × seconds).
    pub fn angular_damping(self, damping: f32) -> Self {
        Self { angular_damping: damping, ..self }
    }

    /// The share of gravity that it feels; 1 by default.
    pub fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// A constant acceleration of its own, on top of gravity.
    pub fn acceleration(self, acceleration: impl Into<Vec2>) -> Self {
        Self { acceleration: acceleration.into(), ..self }
    }

    /// Its mass, in place of what density gives. Unless the inertia is given too, that is scaled to match.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// Its centre of mass in its own frame, in place of what density gives.
    pub fn center_of_mass(self, center: impl Into<Vec2>) -> Self {
        Self { center_of_mass: Some(center.into()), ..self }
    }

    /// Its moment of inertia about its centre of mass, in place of what density gives. With 0, nothing can turn it.
    pub fn inertia(self, inertia: f32) -> Self {
        Self { inertia: Some(inertia), ..self }
    }

    /// Whether it never turns.
    #[doc(alias = "fixedRotation", alias = "lock_rotations", alias = "motionLocks")]
    pub fn lock_rotation(self, locked: bool) -> Self {
        Self { lock_rotation: locked, ..self }
    }

    /// Whether its centre of mass never moves along the world's x axis, as a lift's does not. To whatever pushes it
    /// that way, it is as firm as a wall.
    #[doc(alias = "LockedAxes", alias = "lock_translations")]
    pub fn lock_x(self, lock_x: bool) -> Self {
        Self { lock_x, ..self }
    }

    /// The same for the world's y axis.
    pub fn lock_y(self, lock_y: bool) -> Self {
        Self { lock_y, ..self }
    }

    /// The fastest that it may go while it is dynamic. The world's own limit applies too.
    #[doc(alias = "MaxLinearSpeed")]
    pub fn max_speed(self, speed: f32) -> Self {
        Self { max_speed: Some(speed), ..self }
    }

    /// Whether it starts awake, as it does by default. Adding a body asleep wakes nothing.
    #[doc(alias = "sleeping")]
    pub fn awake(self, awake: bool) -> Self {
        Self { awake, ..self }
    }

    /// Whether it may fall asleep, as it may by default.
    #[doc(alias = "enableSleep")]
    pub fn can_sleep(self, can_sleep: bool) -> Self {
        Self { can_sleep, ..self }
    }

    /// The speed that all its points must stay under for it to fall asleep; 0.05 m/s by default.
    #[doc(alias = "sleepThreshold")]
    pub fn sleep_speed(self, speed: f32) -> Self {
        Self { sleep_speed: Some(speed), ..self }
    }

    /// Whether it takes part, as it does by default. A disabled body neither moves nor collides.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Whether it can be sliced and carved. By default, only dynamic bodies can.
    pub fn cuttable(self, cuttable: bool) -> Self {
        Self { cuttable: Some(cuttable), ..self }
    }

    /// A number of the game's own, which comes back in events and query hits.
    #[doc(alias = "user_data")]
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Checks everything but the shapes, and the fields that belong to features.
    pub(crate) fn check(&self) -> Result {
        check::vector("position", self.position)?;
        check::number("angle", self.angle)?;
        check::vector("velocity", self.velocity)?;
        check::number("angular_velocity", self.angular_velocity)?;
        check::not_negative("linear_damping", self.linear_damping)?;
        check::not_negative("angular_damping", self.angular_damping)?;
        check::number("gravity_scale", self.gravity_scale)?;
        check::vector("acceleration", self.acceleration)?;
        check::not_negative("sleep_speed", self.sleep_speed.unwrap_or(0.0))?;
        check::not_negative("max_speed", self.max_speed.unwrap_or(0.0))?;
        BodyOptions::of(self).overrides.check()
    }
}
