//! A world's settings.

use crate::defaults::{is_default, is_one, is_true};
use crate::error::{Result, check};
use crate::math::Vec2;
use serde::{Deserialize, Serialize};

/// How a world works.
///
/// ```
/// use stun2d::{Settings, World};
/// // A game in pixels, 32 to the metre, with y down.
/// let world = World::with_settings(Settings::new().units_per_meter(32.0).gravity([0.0, 320.0]))?;
/// assert_eq!(world.max_speed(), 400.0 * 32.0);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "b2WorldDef", alias = "IntegrationParameters")]
pub struct Settings {
    /// The acceleration of free fall. The default is 9.81 m/s² toward −y.
    #[serde(skip_serializing_if = "is_default")]
    pub gravity: Option<Vec2>,
    /// How many of the game's units of length make a metre; 1 by default. It scales every tolerance, and every
    /// default that has a length in it. Values that the game gives are never scaled.
    #[serde(skip_serializing_if = "is_one")]
    pub units_per_meter: f32,
    /// The solver's sub-steps in each step, from 1 to 256; 4 by default.
    #[serde(skip_serializing_if = "is_default_substeps")]
    pub substeps: u32,
    /// Whether bodies at rest fall asleep; they do by default.
    #[serde(skip_serializing_if = "is_true")]
    pub sleep: bool,
    /// The least speed of approach that is reported as a hit; 1 m/s by default.
    #[serde(skip_serializing_if = "is_default")]
    pub hit_speed: Option<f32>,
    /// The fastest that a dynamic body may go; 400 m/s by default.
    #[serde(skip_serializing_if = "is_default")]
    pub max_speed: Option<f32>,
}

fn is_default_substeps(substeps: &u32) -> bool {
    *substeps == Settings::DEFAULT_SUBSTEPS
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}

impl Settings {
    /// The sub-steps at which the stiffnesses of contacts and joints are stated.
    pub(crate) const DEFAULT_SUBSTEPS: u32 = 4;

    /// The defaults.
    pub const fn new() -> Self {
        Self {
            gravity: None,
            units_per_meter: 1.0,
            substeps: Self::DEFAULT_SUBSTEPS,
            sleep: true,
            hit_speed: None,
            max_speed: None,
        }
    }

    /// The acceleration of free fall. The default is 9.81 m/s² toward −y.
    pub fn gravity(self, gravity: impl Into<Vec2>) -> Self {
        Self { gravity: Some(gravity.into()), ..self }
    }

    /// How many of the game's units of length make a metre; 1 by default. It scales every tolerance, and every
    /// default that has a length in it. Values that the game gives are never scaled.
    #[doc(alias = "length_unit", alias = "pixels_per_meter", alias = "b2SetLengthUnitsPerMeter")]
    pub fn units_per_meter(self, units_per_meter: f32) -> Self {
        Self { units_per_meter, ..self }
    }

    /// The solver's sub-steps in each step, from 1 to 256; 4 by default. More make everything stiffer.
    #[doc(alias = "subStepCount", alias = "num_solver_iterations")]
    pub fn substeps(self, substeps: u32) -> Self {
        Self { substeps, ..self }
    }

    /// Whether bodies at rest fall asleep; they do by default.
    pub fn sleep(self, sleep: bool) -> Self {
        Self { sleep, ..self }
    }

    /// The least speed of approach that is reported as a hit; 1 m/s by default.
    #[doc(alias = "hitEventThreshold")]
    pub fn hit_speed(self, speed: f32) -> Self {
        Self { hit_speed: Some(speed), ..self }
    }

    /// The fastest that a dynamic body may go; 400 m/s by default.
    #[doc(alias = "maximumLinearSpeed")]
    pub fn max_speed(self, speed: f32) -> Self {
        Self { max_speed: Some(speed), ..self }
    }

    pub(crate) fn gravity_or_default(&self) -> Vec2 {
        self.gravity.unwrap_or(Vec2::new(0.0, -9.81 * self.units_per_meter))
    }

    pub(crate) fn hit_speed_or_default(&self) -> f32 {
        self.hit_speed.unwrap_or(self.units_per_meter)
    }

    pub(crate) fn max_speed_or_default(&self) -> f32 {
        self.max_speed.unwrap_or(400.0 * self.units_per_meter)
    }

    /// The solver slows what would touch within this time: the step, and the sub-step that follows it.
    pub(crate) fn lookahead(&self, dt: f32) -> f32 {
        dt + dt / self.substeps as f32
    }

    pub(crate) fn check(&self) -> Result {
        check::range("units_per_meter", self.units_per_meter, 1e-3, 1e5)?;
        check::vector("gravity", self.gravity_or_default())?;
        check::count("substeps", self.substeps as usize, 1, 256)?;
        check::not_negative("hit_speed", self.hit_speed_or_default())?;
        check::positive("max_speed", self.max_speed_or_default())?;
        Ok(())
    }
}
