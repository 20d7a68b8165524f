//! The description of a linked belt.

use crate::defaults::{is_default, is_one, one};
use crate::dynamics::shape::{Filter, Shape, is_default_friction};
use crate::error::{Result, check};
use crate::id::BodyId;
use serde::{Deserialize, Serialize};

/// The description of a closed loop of hinged links around wheels, which drive it by friction.
///
/// It sags, flaps and can come off, as a real one does. Where that does not matter, a [`Belt`](crate::Belt) costs
/// far less. Its values are checked when it is added to a world.
///
/// ```
/// use stun2d::{Body, Joint, Motor, Shape, Track, World};
///
/// let mut world = World::new([0.0, -9.81]);
/// let mut wheels = Vec::new();
/// for x in [0.0, 4.0] {
///     let wheel = world.add_body(Body::dynamic().at([x, 0.0]).shape(Shape::circle(0.5)))?;
///     world.add_joint(Joint::revolute(None, wheel, [x, 0.0]).motor(Motor::new(-2.0, 100.0)))?;
///     wheels.push(wheel);
/// }
/// let track = world.add_track(Track::new(wheels, 40, 0.1).friction(1.0))?;
/// assert_eq!(world.track(track)?.links().count(), 40);
/// world.remove_track(track)?;
/// assert_eq!(world.bodies().count(), 2);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
#[doc(alias = "tread", alias = "caterpillar")]
pub struct Track {
    /// The bodies around whose solid circles it is wrapped, in any order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wheels: Vec<BodyId>,
    /// How many links it has.
    pub links: u32,
    /// The thickness of a link, which is a capsule.
    pub thickness: f32,
    /// Extra length, as a share of the taut loop's; 0 by default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slack: f32,
    /// The links' mass per area; 1 by default.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub density: f32,
    /// The links' coefficient of friction; 0.6 by default.
    #[serde(default = "default_friction", skip_serializing_if = "is_default_friction")]
    pub friction: f32,
    /// What the links collide with.
    #[serde(flatten)]
    pub filter: Filter,
    /// The force that breaks a hinge; none by default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub break_force: Option<f32>,
    /// A number of the game's own, which every link, its shape and its hinge carry.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: u64,
}

fn default_friction() -> f32 {
    Shape::DEFAULT_FRICTION
}

impl Track {
    /// The most links of one track.
    pub const MAX_LINKS: u32 = 10_000;
    /// The most circles that one track is wrapped around.
    pub const MAX_WHEELS: usize = 256;

    /// A taut loop of `links` links around the solid circles of `wheels`, of which there must be at least two.
    pub fn new(wheels: impl IntoIterator<Item = BodyId>, links: u32, thickness: f32) -> Self {
        Self {
            wheels: wheels.into_iter().collect(),
            links,
            thickness,
            slack: 0.0,
            density: Shape::DEFAULT_DENSITY,
            friction: default_friction(),
            filter: Filter::new(),
            break_force: None,
            tag: 0,
        }
    }

    /// With this share of extra length, from 0 to 1. It starts as a hump on top, clear of the ground, and falls.
    pub fn slack(self, slack: f32) -> Self {
        Self { slack, ..self }
    }

    /// With links of this mass per area.
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// With links of this coefficient of friction.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// With links that collide as this says. They must collide with the wheels.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// With hinges that break, with an event, when they carry a greater force.
    pub fn break_force(self, force: f32) -> Self {
        Self { break_force: Some(force), ..self }
    }

    /// With this tag.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Checks what can be checked without the wheels.
    pub(super) fn check(&self) -> Result {
        check::positive("thickness", self.thickness)?;
        check::range("slack", self.slack, 0.0, 1.0)?;
        check::positive("density", self.density)?;
        check::not_negative("friction", self.friction)?;
        check::cap("break_force", self.break_force.unwrap_or(0.0)).map(drop)
    }
}
