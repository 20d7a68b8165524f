//! The description of a body's friction with the floor.

use crate::defaults::is_default;
use crate::dynamics::body::Body;
use crate::dynamics::joints::Motor;
use crate::error::{Result, check};
use crate::math::Vec2;
use serde::{Deserialize, Serialize};

/// Friction with the floor under a body, for a game that is seen from above.
///
/// Unlike damping, it slows the body at a constant rate, stops it dead, and then holds it against small forces. A
/// [floor field](crate::Field::floor) is a zone where the floor is more or less slippery, or moves.
///
/// ```
/// use stun2d::{Body, Floor, Shape, World};
/// let mut world = World::new([0.0, 0.0]);
/// let puck = world.add_body(Body::dynamic().velocity([4.0, 0.0]).shape(Shape::circle(0.3)).floor(Floor::new(2.0)))?;
/// for _ in 0..180 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.body(puck)?.position().x - 4.0).abs() < 0.02);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[serde(default)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "top_down", alias = "ground_friction")]
pub struct Floor {
    /// The rate at which sliding slows, in m/s². It is the coefficient of friction times 9.81.
    #[serde(skip_serializing_if = "is_default")]
    pub deceleration: f32,
    /// The rate at which spinning slows, in rad/s². The default is `deceleration` over the body's radius of gyration.
    #[serde(skip_serializing_if = "is_default")]
    pub angular_deceleration: Option<f32>,
    /// Wheels that grip sideways and roll forward. Each bears an equal share of the body's mass.
    #[serde(skip_serializing_if = "is_default")]
    pub tyres: Vec<Tyre>,
}

/// A wheel under a body that is seen from above. It rolls along its own x axis, and grips across that.
///
/// ```
/// use stun2d::{Body, Floor, Motor, Shape, Tyre, World};
/// let mut world = World::new([0.0, 0.0]);
/// let (front, rear) = (Tyre::new([1.0, 0.0], 9.0).angle(0.3), Tyre::new([-1.0, 0.0], 9.0).motor(Motor::new(5.0, 20.0)));
/// let car = world.add_body(Body::dynamic().shape(Shape::rect(3.0, 1.5)).floor(Floor::new(0.0).tyre(front).tyre(rear)))?;
/// for _ in 0..120 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!(world.body(car)?.angular_velocity() > 0.5);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
#[must_use]
#[doc(alias = "tire", alias = "car", alias = "vehicle")]
pub struct Tyre {
    /// Where it is in the body's frame, in metres.
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: Vec2,
    /// How far it is steered from the body's x axis, in radians.
    #[serde(default, skip_serializing_if = "is_default")]
    pub angle: f32,
    /// The greatest acceleration that it gives to its share of the mass, in m/s². Past that, it skids.
    pub grip: f32,
    /// Drives it toward a speed in m/s, with up to a force in newtons. At a speed of 0, this is a brake.
    #[serde(default, skip_serializing_if = "is_default")]
    pub motor: Option<Motor>,
}

impl Floor {
    /// The most tyres on one body.
    pub const MAX_TYRES: usize = 64;

    /// Slows the body by this many m/s each second.
    pub fn new(deceleration: f32) -> Self {
        Self { deceleration, ..Self::default() }
    }

    /// Slows its spin by this many rad/s each second.
    pub fn angular_deceleration(self, deceleration: f32) -> Self {
        Self { angular_deceleration: Some(deceleration), ..self }
    }

    /// With one more tyre.
    pub fn tyre(mut self, tyre: Tyre) -> Self {
        self.tyres.push(tyre);
        self
    }

    pub(super) fn check(&self) -> Result {
        check::not_negative("floor.deceleration", self.deceleration)?;
        check::not_negative("floor.angular_deceleration", self.angular_deceleration.unwrap_or(0.0))?;
        check::count("floor.tyres", self.tyres.len(), 0, Self::MAX_TYRES)?;
        let mut tyres = self.tyres.iter().enumerate();
        tyres.try_for_each(|(index, tyre)| {
            tyre.check().map_err(|error| error.inside(format_args!("floor.tyres[{index}]")))
        })
    }
}

impl Tyre {
    /// A tyre that rolls freely along the body's x axis, at a local position and with a grip in m/s². Rubber on a dry
    /// road has about 9.
    pub fn new(position: impl Into<Vec2>, grip: f32) -> Self {
        Self { position: position.into(), angle: 0.0, grip, motor: None }
    }

    /// Steered by this angle, in radians.
    pub const fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Driven or braked by this motor.
    pub const fn motor(self, motor: Motor) -> Self {
        Self { motor: Some(motor), ..self }
    }

    pub(super) fn check(&self) -> Result {
        let motor = self.motor.unwrap_or_default();
        check::vector("position", self.position)?;
        check::number("angle", self.angle)?;
        check::not_negative("grip", self.grip)?;
        check::number("motor.speed", motor.speed)?;
        check::cap("motor.max", motor.max).map(drop)
    }
}

impl Body {
    /// Gives it friction with the floor under it, for a game that is seen from above.
    pub fn floor(self, floor: Floor) -> Self {
        Self { floor: Some(floor), ..self }
    }
}
