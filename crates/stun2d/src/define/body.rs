//! The description of a body.

use super::{Shape, Tolerances};
use crate::error::{Result, check};
use crate::math::Vec2;

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

/// What the game has set in place of what the shapes give.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MassOverrides {
    pub mass: Option<f32>,
    pub center: Option<Vec2>,
    pub inertia: Option<f32>,
}

impl MassOverrides {
    /// The least and the greatest mass. Products of their inverses still fit an `f32`.
    pub const RANGE: [f32; 2] = [1e-12, 1e17];

    pub fn check(&self) -> Result {
        check::range("mass", self.mass.unwrap_or(1.0), Self::RANGE[0], Self::RANGE[1])?;
        check::vector("center_of_mass", self.center.unwrap_or_default())?;
        check::range("inertia", self.inertia.unwrap_or(0.0), 0.0, check::MAX_AMOUNT)?;
        Ok(())
    }
}

/// A body's settings that the solver does not read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodyOptions {
    pub tag: u64,
    pub overrides: MassOverrides,
    pub kind: BodyType,
    pub lock_rotation: bool,
    pub can_sleep: bool,
    pub enabled: bool,
    /// `None` leaves it to the type: only dynamic bodies can be cut.
    pub cuttable: Option<bool>,
}

impl Default for BodyOptions {
    fn default() -> Self {
        let (overrides, kind) = Default::default();
        Self { tag: 0, overrides, kind, lock_rotation: false, can_sleep: true, enabled: true, cuttable: None }
    }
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
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias = "RigidBodyBuilder", alias = "b2BodyDef", alias = "bullet", alias = "ccd")]
pub struct Body {
    pub(crate) options: BodyOptions,
    pub(crate) position: Vec2,
    pub(crate) angle: f32,
    pub(crate) velocity: Vec2,
    pub(crate) angular_velocity: f32,
    pub(crate) linear_damping: f32,
    pub(crate) angular_damping: f32,
    pub(crate) gravity_scale: f32,
    pub(crate) acceleration: Vec2,
    pub(crate) sleep_speed: Option<f32>,
    pub(crate) awake: bool,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) fluids: crate::fluids::BodyExtra,
    pub(crate) character: crate::character::BodyExtra,
    pub(crate) cutting: crate::cutting::BodyExtra,
}

impl Body {
    /// A body of this type, at rest at the origin, with no shape.
    pub fn new(kind: BodyType) -> Self {
        let (fluids, character, cutting) = Default::default();
        Self {
            options: BodyOptions { kind, ..BodyOptions::default() },
            position: Vec2::ZERO,
            angle: 0.0,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            acceleration: Vec2::ZERO,
            sleep_speed: None,
            awake: true,
            shapes: Vec::new(),
            fluids,
            character,
            cutting,
        }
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
    pub fn mass(mut self, mass: f32) -> Self {
        self.options.overrides.mass = Some(mass);
        self
    }

    /// Its centre of mass in its own frame, in place of what density gives.
    pub fn center_of_mass(mut self, center: impl Into<Vec2>) -> Self {
        self.options.overrides.center = Some(center.into());
        self
    }

    /// Its moment of inertia about its centre of mass, in place of what density gives. With 0, nothing can turn it.
    pub fn inertia(mut self, inertia: f32) -> Self {
        self.options.overrides.inertia = Some(inertia);
        self
    }

    /// Whether it never turns.
    #[doc(alias = "fixedRotation", alias = "lock_rotations", alias = "motionLocks")]
    pub fn lock_rotation(mut self, locked: bool) -> Self {
        self.options.lock_rotation = locked;
        self
    }

    /// Whether it starts awake, as it does by default. Adding a body asleep wakes nothing.
    #[doc(alias = "sleeping")]
    pub fn awake(self, awake: bool) -> Self {
        Self { awake, ..self }
    }

    /// Whether it may fall asleep, as it may by default.
    #[doc(alias = "enableSleep")]
    pub fn can_sleep(mut self, can_sleep: bool) -> Self {
        self.options.can_sleep = can_sleep;
        self
    }

    /// The speed that all its points must stay under for it to fall asleep; 0.05 m/s by default.
    #[doc(alias = "sleepThreshold")]
    pub fn sleep_speed(self, speed: f32) -> Self {
        Self { sleep_speed: Some(speed), ..self }
    }

    /// Whether it takes part, as it does by default. A disabled body neither moves nor collides.
    pub fn enabled(mut self, enabled: bool) -> Self {
        self.options.enabled = enabled;
        self
    }

    /// Whether it can be sliced and carved. By default, only dynamic bodies can.
    pub fn cuttable(mut self, cuttable: bool) -> Self {
        self.options.cuttable = Some(cuttable);
        self
    }

    /// A number of the game's own, which comes back in events and query hits.
    #[doc(alias = "user_data")]
    pub fn tag(mut self, tag: u64) -> Self {
        self.options.tag = tag;
        self
    }

    /// Checks everything but the shapes.
    pub(crate) fn check(&self, tolerances: &Tolerances) -> Result {
        check::vector("position", self.position)?;
        check::number("angle", self.angle)?;
        check::vector("velocity", self.velocity)?;
        check::number("angular_velocity", self.angular_velocity)?;
        check::not_negative("linear_damping", self.linear_damping)?;
        check::not_negative("angular_damping", self.angular_damping)?;
        check::number("gravity_scale", self.gravity_scale)?;
        check::vector("acceleration", self.acceleration)?;
        check::not_negative("sleep_speed", self.sleep_speed.unwrap_or(0.0))?;
        self.fluids.check(self, tolerances)?;
        self.character.check(self, tolerances)?;
        self.cutting.check(self, tolerances)?;
        self.options.overrides.check()
    }
}
