//! The description of water.

use crate::defaults::{is_default, is_one};
use crate::error::{Error, Result, check};
use crate::math::{Aabb, Vec2};
use serde::{Deserialize, Serialize};

/// Where a region of water is when it is calm.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[serde(try_from = "BasinKeys", into = "BasinKeys")]
#[non_exhaustive]
pub enum Basin {
    /// A box. One with no height or width holds no water.
    Rect(Aabb),
    /// Any outline that does not cross itself, in either winding.
    Polygon(Vec<Vec2>),
}

/// The keys by which water names its basin.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
struct BasinKeys {
    /// The corner of a box of water with the least x and y, in metres.
    #[serde(skip_serializing_if = "is_default")]
    min: Option<Vec2>,
    /// The corner of that box with the greatest x and y, in metres.
    #[serde(skip_serializing_if = "is_default")]
    max: Option<Vec2>,
    /// The outline of the region in metres, in place of `min` and `max`.
    #[serde(skip_serializing_if = "is_default")]
    points: Option<Vec<Vec2>>,
}

impl TryFrom<BasinKeys> for Basin {
    type Error = &'static str;

    fn try_from(keys: BasinKeys) -> Result<Self, Self::Error> {
        match (keys.min, keys.max, keys.points) {
            (Some(min), Some(max), None) => Ok(Self::Rect(Aabb { min, max })),
            (None, None, Some(points)) => Ok(Self::Polygon(points)),
            (Some(_), _, Some(_)) => Err("`points` and `min` are both given; keep one"),
            (_, Some(_), Some(_)) => Err("`points` and `max` are both given; keep one"),
            (.., None) => Err("water needs a region: give `min` and `max`, or `points`"),
        }
    }
}

impl From<Basin> for BasinKeys {
    fn from(basin: Basin) -> Self {
        match basin {
            Basin::Rect(Aabb { min, max }) => Self { min: Some(min), max: Some(max), points: None },
            Basin::Polygon(points) => Self { points: Some(points), ..Self::default() },
        }
    }
}

/// A region of water. It lifts and slows dynamic bodies, and reports those and kinematic ones as they come and go.
///
/// ```
/// use stun2d::{Body, Shape, Water, World};
/// let mut world = World::new([0.0, -9.81]);
/// world.add_water(Water::rect([-10.0, -5.0], [10.0, 0.0]))?;
/// let log = world.add_body(Body::dynamic().at([0.0, 1.0]).shape(Shape::rect(2.0, 0.5).density(0.4)))?;
/// for _ in 0..900 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.body(log)?.wet_share() - 0.4).abs() < 0.01);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[serde(default)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "buoyancy", alias = "fluid", alias = "liquid")]
pub struct Water {
    /// Where it is.
    #[serde(flatten)]
    pub basin: Basin,
    /// In kg/m²; 1 by default, like a shape's.
    #[serde(skip_serializing_if = "is_one")]
    pub density: f32,
    /// The drag coefficient of faces that move into it; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub drag: f32,
    /// Drag in proportion to speed and to the displaced mass, in 1/s; 2 by default. It makes bobbing die out.
    #[serde(skip_serializing_if = "is_default_viscosity")]
    pub viscosity: f32,
    /// The share of the displaced water that adds to a body's mass and inertia, but not to its weight; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub added_mass: f32,
    /// Its velocity, in m/s.
    #[serde(skip_serializing_if = "is_default")]
    pub current: Vec2,
    /// The waves on its surface. Their heights add up.
    #[serde(skip_serializing_if = "is_default")]
    pub waves: Vec<Wave>,
    /// What it does to the velocity of a dry body that enters it; nothing by default.
    #[serde(skip_serializing_if = "is_default")]
    pub entry_damping: Option<EntryDamping>,
    /// A number of the game's, which its events carry.
    #[serde(skip_serializing_if = "is_default")]
    pub tag: u64,
}

impl Default for Water {
    /// A region with no size.
    fn default() -> Self {
        Self::rect(Vec2::ZERO, Vec2::ZERO)
    }
}

fn is_default_viscosity(viscosity: &f32) -> bool {
    *viscosity == Water::default().viscosity
}

impl Water {
    /// The most corners of a region.
    pub const MAX_POINTS: usize = 4096;
    /// The most waves on a region.
    pub const MAX_WAVES: usize = 64;

    /// Still water in a basin.
    pub fn new(basin: Basin) -> Self {
        let (current, waves, entry_damping, tag) = Default::default();
        Self { basin, density: 1.0, drag: 1.0, viscosity: 2.0, added_mass: 1.0, current, waves, entry_damping, tag }
    }

    /// Still water in the box between two corners.
    pub fn rect(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Self {
        Self::new(Basin::Rect(Aabb::new(min, max)))
    }

    /// Still water inside an outline.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(Basin::Polygon(points.into_iter().map(Into::into).collect()))
    }

    /// The same water in another basin.
    pub fn basin(self, basin: Basin) -> Self {
        Self { basin, ..self }
    }

    /// With this density, in kg/m².
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// With this drag coefficient.
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// With this viscosity, in 1/s.
    pub fn viscosity(self, viscosity: f32) -> Self {
        Self { viscosity, ..self }
    }

    /// With this share of added mass.
    pub fn added_mass(self, added_mass: f32) -> Self {
        Self { added_mass, ..self }
    }

    /// With this velocity, in m/s.
    pub fn current(self, current: impl Into<Vec2>) -> Self {
        Self { current: current.into(), ..self }
    }

    /// With one more wave.
    pub fn wave(mut self, wave: Wave) -> Self {
        self.waves.push(wave);
        self
    }

    /// With the arcade splash.
    pub fn entry_damping(self, damping: EntryDamping) -> Self {
        Self { entry_damping: Some(damping), ..self }
    }

    /// With this tag.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    pub(super) fn fluid(&self) -> Fluid {
        let Self { density, drag, viscosity, added_mass, current: flow, .. } = *self;
        Fluid { density, drag, viscosity, added_mass, flow }
    }

    /// Checks everything except the outline of a polygon, which `Region::new` checks.
    pub(super) fn check(&self) -> Result {
        match &self.basin {
            Basin::Rect(rect) => check_box(*rect)?,
            Basin::Polygon(points) => check_length("points", points.len(), Self::MAX_POINTS)?,
        }
        self.fluid().check("current")?;
        check_length("waves", self.waves.len(), Self::MAX_WAVES)?;
        for (index, wave) in self.waves.iter().enumerate() {
            wave.check().map_err(|error| error.inside(format_args!("waves[{index}]")))?;
        }
        self.entry_damping.map_or(Ok(()), |damping| damping.check().map_err(|error| error.inside("entry_damping")))
    }
}

fn check_length(place: &str, length: usize, most: usize) -> Result {
    if length > most {
        return Err(Error::invalid(place, format_args!("has {length} entries; give at most {most}")));
    }
    Ok(())
}

pub(super) fn check_box(Aabb { min, max }: Aabb) -> Result {
    check::vector("min", min)?;
    check::vector("max", max)?;
    if max.x < min.x || max.y < min.y {
        return Err(Error::invalid(
            "max",
            format_args!("is {max}; give an x and a y no less than those of min, {min}"),
        ));
    }
    Ok(())
}

/// A sine wave that travels on the surface of [`Water`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
#[must_use]
pub struct Wave {
    /// The height of a crest above the calm surface, in metres.
    pub amplitude: f32,
    /// The distance between crests, in metres.
    pub wavelength: f32,
    /// The speed of the crests in m/s, toward +x if gravity is toward −y. `None` is that of deep water, √(gλ/2π).
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<f32>,
}

impl Wave {
    /// A wave at the speed of deep water.
    pub const fn new(amplitude: f32, wavelength: f32) -> Self {
        Self { amplitude, wavelength, speed: None }
    }

    /// At this speed, in m/s. A negative one runs the other way.
    pub const fn speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    fn check(&self) -> Result {
        check::not_negative("amplitude", self.amplitude)?;
        check::positive("wavelength", self.wavelength)?;
        check::number("speed", self.speed.unwrap_or(0.0)).map(drop)
    }
}

/// The arcade splash: factors from 0 to 1 on the velocity of a dry body, applied once as it moves into [`Water`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[serde(default)]
#[non_exhaustive]
pub struct EntryDamping {
    /// The factor across gravity.
    #[serde(skip_serializing_if = "is_one")]
    pub x: f32,
    /// The factor along gravity.
    #[serde(skip_serializing_if = "is_one")]
    pub y: f32,
    /// The factor on spin.
    #[serde(skip_serializing_if = "is_one")]
    pub spin: f32,
}

impl Default for EntryDamping {
    /// No damping: each factor is 1.
    fn default() -> Self {
        Self::new(1.0, 1.0, 1.0)
    }
}

impl EntryDamping {
    /// These factors. Try 0.7, 0.3 and 0.7.
    pub const fn new(x: f32, y: f32, spin: f32) -> Self {
        Self { x, y, spin }
    }

    fn check(&self) -> Result {
        let factors = [("x", self.x), ("y", self.y), ("spin", self.spin)];
        factors.into_iter().try_for_each(|(place, factor)| check::range(place, factor, 0.0, 1.0).map(drop))
    }
}

/// What water and air have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fluid {
    pub density: f32,
    pub drag: f32,
    pub viscosity: f32,
    pub added_mass: f32,
    pub flow: Vec2,
}

impl Fluid {
    /// `flow` is the name of the velocity in an error message.
    pub fn check(&self, flow: &str) -> Result {
        check::not_negative("density", self.density)?;
        check::not_negative("drag", self.drag)?;
        check::not_negative("viscosity", self.viscosity)?;
        check::not_negative("added_mass", self.added_mass)?;
        check::vector(flow, self.flow).map(drop)
    }
}
