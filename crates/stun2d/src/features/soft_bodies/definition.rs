//! The definition of a soft body.

use super::tuning::FIRST_GROUP;
use crate::defaults::{is_default, is_one, is_true, one};
use crate::dynamics::shape::{Filter, Geometry, Shape};
use crate::error::{Error, Result, check};
use crate::math::Vec2;
use serde::{Deserialize, Serialize};

const DEFAULT_FRICTION: f32 = 0.6;
const DEFAULT_DAMPING: f32 = 0.5;

/// A jelly or, if it has a pressure, a skin full of gas. Its values are checked when it is added to a world.
///
/// ```
/// use stun2d::{Body, Shape, SoftBody, World};
///
/// let mut world = World::new([0.0, -9.81]);
/// world.add_body(Body::fixed().shape(Shape::segment([-5.0, 0.0], [5.0, 0.0])))?;
/// let jelly = world.add_soft_body(SoftBody::jelly(Shape::rect(1.0, 1.0).geometry).at([0.0, 0.5]))?;
/// for _ in 0..120 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((0.46..0.49).contains(&world.soft_body(jelly)?.center().y));
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
#[doc(alias = "jelly", alias = "blob", alias = "deformable", alias = "balloon", alias = "tire")]
pub struct SoftBody {
    /// Its outline at rest, in its own frame: any shape that has an area. A skin has no holes.
    pub shape: Geometry,
    /// Where the origin of its frame starts, in metres.
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: Vec2,
    /// The rotation of its frame at the start, in radians.
    #[serde(default, skip_serializing_if = "is_default")]
    pub angle: f32,
    /// Its velocity at the start, in m/s.
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity: Vec2,
    /// Its mass over the area of its outline; 1 by default.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub density: f32,
    /// The friction of its surface; 0.6 by default.
    #[serde(default = "default_friction", skip_serializing_if = "is_default_friction")]
    pub friction: f32,
    /// A jelly's Young's modulus in N/m: the force on each metre of width that would squash it flat. By default 144 times
    /// its density.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stiffness: Option<f32>,
    /// Makes it a skin, whose gas has this pressure in N/m at the area of its outline.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pressure: Option<f32>,
    /// How soon it stops wobbling, from 0 to 10; 0.5 by default.
    #[serde(default = "default_damping", skip_serializing_if = "is_default_damping")]
    pub damping: f32,
    /// The width of a jelly's cell or the length of a skin's link, in metres. By default it has about 40 cells or 24 links.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cell_size: Option<f32>,
    /// What it collides with. With no group, each connected part of it gets a negative group of its own.
    #[serde(flatten)]
    pub filter: Filter,
    /// Whether slices and carves affect it; true by default.
    #[serde(default = "yes", skip_serializing_if = "is_true")]
    pub cuttable: bool,
    /// A number for the game's own use. Its cells and its bonds have it too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: u64,
}

fn yes() -> bool {
    true
}

fn default_friction() -> f32 {
    DEFAULT_FRICTION
}

fn is_default_friction(friction: &f32) -> bool {
    *friction == DEFAULT_FRICTION
}

fn default_damping() -> f32 {
    DEFAULT_DAMPING
}

fn is_default_damping(damping: &f32) -> bool {
    *damping == DEFAULT_DAMPING
}

impl Default for SoftBody {
    /// A jelly of one metre square.
    fn default() -> Self {
        Self::jelly(Shape::rect(1.0, 1.0).geometry)
    }
}

impl SoftBody {
    /// The most cells or links that a soft body may start with.
    pub const MAX_CELLS: usize = 2000;

    /// A solid, elastic body.
    pub fn jelly(shape: Geometry) -> Self {
        Self {
            shape,
            position: Vec2::ZERO,
            angle: 0.0,
            velocity: Vec2::ZERO,
            density: 1.0,
            friction: DEFAULT_FRICTION,
            stiffness: None,
            pressure: None,
            damping: DEFAULT_DAMPING,
            cell_size: None,
            filter: Filter::new(),
            cuttable: true,
            tag: 0,
        }
    }

    /// A skin that does not stretch, full of gas. It bears a load of its pressure × the length of its contact.
    pub fn skin(shape: Geometry, pressure: f32) -> Self {
        Self { pressure: Some(pressure), ..Self::jelly(shape) }
    }

    /// With the origin of its frame here.
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// With its frame turned by this angle.
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// With this velocity.
    pub fn velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// With this mass per area.
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// With this friction.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// With this Young's modulus.
    pub fn stiffness(self, stiffness: f32) -> Self {
        Self { stiffness: Some(stiffness), ..self }
    }

    /// With this damping.
    pub fn damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    /// With cells or links of this size.
    pub fn cell_size(self, size: f32) -> Self {
        Self { cell_size: Some(size), ..self }
    }

    /// With this filter.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Whether slices and carves affect it.
    pub fn cuttable(self, cuttable: bool) -> Self {
        Self { cuttable, ..self }
    }

    /// With this number for the game's own use.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Checks all but the shape.
    pub(super) fn check(&self) -> Result {
        check::vector("position", self.position)?;
        check::number("angle", self.angle)?;
        check::vector("velocity", self.velocity)?;
        check::positive("density", self.density)?;
        check::not_negative("friction", self.friction)?;
        check::range("stiffness", self.stiffness.unwrap_or(1.0), 1e-9, 1e15)?;
        check::range("pressure", self.pressure.unwrap_or(0.0), 0.0, 1e15)?;
        check::range("damping", self.damping, 0.0, 10.0)?;
        check::positive("cell_size", self.cell_size.unwrap_or(1.0))?;
        if self.stiffness.is_some() && self.pressure.is_some() {
            return Err(Error::invalid(
                "stiffness",
                "and pressure are both given; a jelly has one, and a skin the other",
            ));
        }
        if self.filter.group > 0 {
            return Err(Error::invalid("group", "is positive, so its cells would collide; give 0 or a negative group"));
        }
        Ok(())
    }

    /// The filter of the cells of one part.
    pub(super) fn filter_of(&self, part: u32) -> Filter {
        if self.filter.group == 0 { self.filter.group(FIRST_GROUP - (part % (1 << 29)) as i32) } else { self.filter }
    }
}
