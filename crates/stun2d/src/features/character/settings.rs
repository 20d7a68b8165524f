//! The description of a character.

use super::tuning::{PUSH, STEP_HEIGHT};
use crate::defaults::is_default;
use crate::dynamics::body::{Body, BodyType};
use crate::error::{Error, Result, check};
use crate::math::Real;
use crate::tuning::Tolerances;
use serde::{Deserialize, Serialize};

/// Radians: 89°. A character that could walk up a wall would have no way to tell it from the ground.
const STEEPEST: f32 = 1.553_343;

/// How a character gets about. Give it to a kinematic [`Body`], and steer it with
/// [`World::character_mut`](crate::World::character_mut).
///
/// ```
/// use stun2d::{Body, Character, Shape, World};
///
/// let mut world = World::default();
/// world.add_body(Body::fixed().at([0.0, -0.5]).shape(Shape::rect(20.0, 1.0)))?;
/// let figure = Shape::capsule([0.0, 0.3], [0.0, 1.5], 0.3);
/// let hero = world.add_body(Body::kinematic().shape(figure).character(Character::new().step_height(0.4)))?;
///
/// world.character_mut(hero)?.walk(3.0)?;
/// for _ in 0..60 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!(world.character(hero)?.is_grounded());
/// assert!((world.body(hero)?.position().x - 3.0).abs() < 0.01);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[serde(default)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "KinematicCharacterController", alias = "CharacterBody2D", alias = "mover")]
pub struct Character {
    /// The steepest slope that it stands on and walks up, in radians up to 89°; π/4 by default.
    #[serde(skip_serializing_if = "is_default_slope")]
    pub max_slope: f32,
    /// The highest step that it walks up, or down without leaving the ground; 0.3 m by default.
    #[serde(skip_serializing_if = "is_default")]
    pub step_height: Option<f32>,
    /// The most force with which it pushes dynamic bodies; by default its mass times 20 m/s².
    #[serde(skip_serializing_if = "is_default")]
    pub push_force: Option<f32>,
    /// The load in newtons from which it counts as crushed; by default its mass times 200 m/s².
    #[serde(skip_serializing_if = "is_default")]
    pub crush_force: Option<f32>,
    /// Whether forces move it as they move a dynamic body: joints, water, fields and what runs into it.
    #[serde(skip_serializing_if = "is_default")]
    pub physical: bool,
    /// The share of `push_force` with which a physical character steers in the air; 0.25 by default.
    #[serde(skip_serializing_if = "is_default")]
    pub air_control: Option<f32>,
}

/// What decides where a character goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CharacterKind {
    /// Its casts.
    Kinematic,
    /// The solver.
    Physical,
}

fn is_default_slope(slope: &f32) -> bool {
    *slope == Character::new().max_slope
}

impl Default for Character {
    fn default() -> Self {
        Self::new()
    }
}

impl Character {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            max_slope: std::f32::consts::FRAC_PI_4,
            step_height: None,
            push_force: None,
            crush_force: None,
            physical: false,
            air_control: None,
        }
    }

    /// With this steepest slope, in radians.
    pub const fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// With this highest step, in metres.
    #[doc(alias = "autostep", alias = "snap_to_ground")]
    pub const fn step_height(self, height: f32) -> Self {
        Self { step_height: Some(height), ..self }
    }

    /// With this most force, in newtons.
    pub const fn push_force(self, force: f32) -> Self {
        Self { push_force: Some(force), ..self }
    }

    /// With this load, in newtons, from which it is [crushed](crate::CharacterRef::is_crushed).
    pub const fn crush_force(self, force: f32) -> Self {
        Self { crush_force: Some(force), ..self }
    }

    /// Whether forces move it as they move a dynamic body. A physical character is launched by a seesaw, run over, swung
    /// on a rope, floated by water and lifted by a fan. Its `push_force` also limits how fast it starts to walk.
    #[doc(alias = "dynamic_character", alias = "tnua")]
    pub const fn physical(self, physical: bool) -> Self {
        Self { physical, ..self }
    }

    /// With this share of its push force, from 0 to 1, for steering in the air. Only a physical character uses it.
    pub const fn air_control(self, share: f32) -> Self {
        Self { air_control: Some(share), ..self }
    }

    pub(crate) fn kind(&self) -> CharacterKind {
        if self.physical { CharacterKind::Physical } else { CharacterKind::Kinematic }
    }

    /// The acceleration that its push gives to its own mass.
    pub(super) fn push(&self, mass: f32, tolerances: &Tolerances) -> f32 {
        self.push_force.map_or(PUSH * tolerances.meter, |force| force.lesser(check::MAX_AMOUNT) / mass)
    }

    pub(super) fn step_height_or_default(&self, tolerances: &Tolerances) -> f32 {
        self.step_height.unwrap_or(STEP_HEIGHT * tolerances.meter)
    }

    /// Checks it for a body of this type, which is to become a character.
    pub(super) fn check_on(&self, kind: BodyType) -> Result {
        if kind != BodyType::Kinematic {
            return Err(Error::invalid("character", format_args!("is on a {kind:?} body; make the body kinematic")));
        }
        self.check()
    }

    pub(crate) fn check(&self) -> Result {
        check::range("character.max_slope", self.max_slope, 0.0, STEEPEST)?;
        check::not_negative("character.step_height", self.step_height.unwrap_or(0.0))?;
        check::cap("character.push_force", self.push_force.unwrap_or(0.0))?;
        check::cap("character.crush_force", self.crush_force.unwrap_or(0.0))?;
        check::range("character.air_control", self.air_control.unwrap_or(0.0), 0.0, 1.0)?;
        Ok(())
    }
}

impl Body {
    /// Makes a kinematic body a character, which falls, walks and jumps.
    pub fn character(self, character: Character) -> Self {
        Self { character: Some(character), ..self }
    }
}
