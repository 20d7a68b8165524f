//! The definitions of a liquid and of its emitters.

use super::tuning::DEFAULT_SPACING;
use crate::defaults::{is_default, is_one};
use crate::dynamics::shape::Filter;
use crate::error::{Error, Result, check};
use crate::math::{Aabb, Vec2};
use serde::{Deserialize, Serialize};

/// A kind of liquid, with the emitters that pour it and the drains that take it away. It starts with no particles.
///
/// ```
/// use stun2d::{Body, Liquid, Shape, Vec2, World};
///
/// let mut world = World::new([0.0, -9.81]);
/// world.add_body(Body::fixed().shape(Shape::chain([[0.0, 2.0], [0.0, 0.0], [2.0, 0.0], [2.0, 2.0]])))?;
/// let water = world.add_liquid(Liquid::new())?;
/// world.pour(water, &Shape::rect(1.0, 1.0).offset([0.5, 0.5]), Vec2::ZERO)?;
/// for _ in 0..60 {
///     world.step(1.0 / 60.0)?;
/// }
/// let right_half = Shape::rect(1.0, 2.0).offset([1.5, 1.0]);
/// assert!(world.liquid(water)?.area_in(&right_half)? > 0.3);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "fluid", alias = "particle_system", alias = "b2ParticleSystemDef")]
pub struct Liquid {
    /// The distance between particles, in metres; 0.1 by default. All the liquids of a world have the same.
    #[serde(skip_serializing_if = "is_default")]
    pub spacing: Option<f32>,
    /// Mass per area; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub density: f32,
    /// The kinematic viscosity in m²/s. It is 0 by default, for water. At the default spacing, 0.2 looks like honey.
    #[serde(skip_serializing_if = "is_default")]
    pub viscosity: f32,
    /// The energy of a metre of its surface, in newtons; 0 by default. A puddle is 2 √(this / (density × gravity)) deep.
    #[serde(skip_serializing_if = "is_default")]
    pub surface_tension: f32,
    /// The depth in metres down to which it keeps its volume within 3%. By default 5, or from 50 to 100 spacings. Four
    /// times the depth takes twice the time.
    #[serde(skip_serializing_if = "is_default")]
    pub depth: Option<f32>,
    /// The shapes, the fields and the other liquids that it meets.
    #[serde(flatten)]
    pub filter: Filter,
    /// The jets that add to it.
    #[serde(skip_serializing_if = "is_default")]
    pub emitters: Vec<Emitter>,
    /// Boxes of the world in which its particles vanish.
    #[serde(skip_serializing_if = "is_default")]
    pub drains: Vec<Aabb>,
    /// A number for the game's own use.
    #[serde(skip_serializing_if = "is_default")]
    pub tag: u64,
}

impl Default for Liquid {
    fn default() -> Self {
        Self::new()
    }
}

impl Liquid {
    /// The most particles in a world. Emitters wait while it has so many.
    pub const MAX_PARTICLES: usize = 1_000_000;
    /// The most emitters, and the most drains, of one liquid.
    pub const MAX_EMITTERS: usize = 1000;

    /// Water.
    pub const fn new() -> Self {
        Self {
            spacing: None,
            density: 1.0,
            viscosity: 0.0,
            surface_tension: 0.0,
            depth: None,
            filter: Filter::new(),
            emitters: Vec::new(),
            drains: Vec::new(),
            tag: 0,
        }
    }

    /// With this distance between particles.
    pub fn spacing(self, spacing: f32) -> Self {
        Self { spacing: Some(spacing), ..self }
    }

    /// With this mass per area.
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// With this kinematic viscosity.
    pub fn viscosity(self, viscosity: f32) -> Self {
        Self { viscosity, ..self }
    }

    /// With this surface tension.
    pub fn surface_tension(self, surface_tension: f32) -> Self {
        Self { surface_tension, ..self }
    }

    /// Stiff enough for this depth.
    pub fn depth(self, depth: f32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// With this filter.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// With one more emitter.
    pub fn emitter(mut self, emitter: Emitter) -> Self {
        self.emitters.push(emitter);
        self
    }

    /// With one more drain.
    pub fn drain(mut self, min: impl Into<Vec2>, max: impl Into<Vec2>) -> Self {
        self.drains.push(Aabb::new(min, max));
        self
    }

    /// With this number for the game's own use.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Gives its spacing in a world with this metre.
    pub(super) fn check(&self, meter: f32) -> Result<f32> {
        let spacing = self.spacing.unwrap_or(DEFAULT_SPACING * meter);
        check::range("spacing", spacing, 1e-3 * meter, 100.0 * meter)?;
        check::positive("density", self.density)?;
        check::not_negative("viscosity", self.viscosity)?;
        check::range("surface_tension", self.surface_tension, 0.0, 1e18)?;
        check::positive("depth", self.depth.unwrap_or(1.0))?;
        check::count("emitters", self.emitters.len(), 0, Self::MAX_EMITTERS)?;
        check::count("drains", self.drains.len(), 0, Self::MAX_EMITTERS)?;
        for (index, emitter) in self.emitters.iter().enumerate() {
            emitter.check(spacing).map_err(|error| error.inside(format_args!("emitters[{index}]")))?;
        }
        for (index, &drain) in self.drains.iter().enumerate() {
            check_drain(drain).map_err(|error| error.inside(format_args!("drains[{index}]")))?;
        }
        Ok(spacing)
    }
}

fn check_drain(Aabb { min, max }: Aabb) -> Result {
    check::vector("min", min)?;
    check::vector("max", max)?;
    if min.x < max.x && min.y < max.y { Ok(()) } else { Err(Error::invalid("max", "is not beyond `min`; swap them")) }
}

/// A jet of [`Liquid`]. It pours an area of `width` × its speed in each second. Under a surface it has no room to add
/// any, and pumps the liquid that is there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
#[must_use]
#[doc(alias = "tap", alias = "faucet", alias = "hose", alias = "pump")]
pub struct Emitter {
    /// The middle of its mouth, in the world, in metres.
    pub position: Vec2,
    /// The velocity of the jet in m/s. With none, the emitter is off.
    pub velocity: Vec2,
    /// The width of the jet in metres, at most 1,000 spacings.
    pub width: f32,
    /// How fast the mouth moves, in m/s, if the game carries it on a body. The jet has this velocity besides its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mouth_velocity: Vec2,
}

impl Emitter {
    /// A jet from `position`.
    pub fn new(position: impl Into<Vec2>, velocity: impl Into<Vec2>, width: f32) -> Self {
        Self { position: position.into(), velocity: velocity.into(), width, mouth_velocity: Vec2::ZERO }
    }

    /// Sets [`mouth_velocity`](field@Self::mouth_velocity).
    pub fn mouth_velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { mouth_velocity: velocity.into(), ..self }
    }

    fn check(&self, spacing: f32) -> Result {
        check::vector("position", self.position)?;
        check::vector("velocity", self.velocity)?;
        check::vector("mouth_velocity", self.mouth_velocity)?;
        check::range("width", self.width, 0.0, 1000.0 * spacing).map(drop)
    }
}
