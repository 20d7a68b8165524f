//! The description of a cord.

use crate::defaults::{is_default, is_one, one};
use crate::dynamics::shape::{Filter, Shape, is_default_friction};
use crate::error::{Error, Result, check};
use crate::id::BodyId;
use crate::math::Vec2;
use serde::{Deserialize, Serialize};

/// The description of a rope of hinged links, which hangs, collides and carries loads, and which any cut parts.
///
/// Each end is tied to a body, tied to the world, or loose. Where only the length matters, a
/// [rope joint](crate::Joint::rope) costs far less. Its values are checked when it is added to a world.
///
/// ```
/// use stun2d::{Body, Cord, Shape, World};
///
/// let mut world = World::new([0.0, -9.81]);
/// let lamp = world.add_body(Body::dynamic().at([0.0, -4.3]).shape(Shape::circle(0.3)))?;
/// let cord = world.add_cord(Cord::new([0.0, 0.0], [0.0, -4.0], 0.06).b(lamp))?;
/// world.slice([-1.0, -2.0], [1.0, -2.0])?;
/// assert_eq!(world.cord(cord)?.strands().count(), 2);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
#[doc(alias = "rope", alias = "cable", alias = "string")]
pub struct Cord {
    /// The body that its first end is tied to. By default the world.
    #[serde(default, skip_serializing_if = "is_default")]
    pub a: Option<BodyId>,
    /// The body that its second end is tied to. By default the world.
    #[serde(default, skip_serializing_if = "is_default")]
    pub b: Option<BodyId>,
    /// Where its first end starts, in the world, in metres. By default the centre of mass of `a`. With neither, the end
    /// hangs loose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchor_a: Option<Vec2>,
    /// Where its second end starts, in the world, in metres. By default the centre of mass of `b`. With neither, the
    /// end hangs loose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchor_b: Option<Vec2>,
    /// Whether its first end is tied to nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loose_a: bool,
    /// Whether its second end is tied to nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loose_b: bool,
    /// Its length in metres. By default the distance between its ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub length: Option<f32>,
    /// The thickness of a link, which is a capsule, in metres.
    pub thickness: f32,
    /// How many links it has. By default they are about 0.2 m long, and number from 8 to 100.
    #[serde(default, skip_serializing_if = "is_default")]
    pub links: Option<u32>,
    /// The links' linear and angular damping, in 1/s; 0 by default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damping: f32,
    /// The links' mass per area; 1 by default.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub density: f32,
    /// The links' coefficient of friction; 0.6 by default.
    #[serde(default = "default_friction", skip_serializing_if = "is_default_friction")]
    pub friction: f32,
    /// What the links collide with. With no group, they pass through the links of this and other cords.
    #[serde(flatten)]
    pub filter: Filter,
    /// The tension in newtons that parts it; none by default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub break_force: Option<f32>,
    /// Whether slices and carves part it; true by default.
    #[serde(default = "default_cuttable", skip_serializing_if = "Clone::clone")]
    pub cuttable: bool,
    /// A number of the game's own, which its events, links, shapes and joints carry.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: u64,
}

fn default_friction() -> f32 {
    Shape::DEFAULT_FRICTION
}

fn default_cuttable() -> bool {
    true
}

impl Cord {
    /// The most links of one cord.
    pub const MAX_LINKS: u32 = 1000;
    /// The [group](Filter::group) of the links of every cord whose filter has none. So cords cross each other, and
    /// several can be tied at one point.
    pub const GROUP: i32 = i32::MIN;

    /// A taut cord that is tied to the world at two points.
    pub fn new(anchor_a: impl Into<Vec2>, anchor_b: impl Into<Vec2>, thickness: f32) -> Self {
        Self { anchor_b: Some(anchor_b.into()), length: None, ..Self::hanging(anchor_a, 0.0, thickness) }
    }

    /// A cord that is tied to the world at one point, and hangs straight down to a loose end.
    pub fn hanging(anchor_a: impl Into<Vec2>, length: f32, thickness: f32) -> Self {
        Self {
            a: None,
            b: None,
            anchor_a: Some(anchor_a.into()),
            anchor_b: None,
            loose_a: false,
            loose_b: false,
            length: Some(length),
            thickness,
            links: None,
            damping: 0.0,
            density: Shape::DEFAULT_DENSITY,
            friction: default_friction(),
            filter: Filter::new(),
            break_force: None,
            cuttable: default_cuttable(),
            tag: 0,
        }
    }

    /// With its first end tied to this body.
    pub fn a(self, body: BodyId) -> Self {
        Self { a: Some(body), ..self }
    }

    /// With its second end tied to this body.
    pub fn b(self, body: BodyId) -> Self {
        Self { b: Some(body), ..self }
    }

    /// With its first end tied to nothing.
    pub fn loose_a(self, loose: bool) -> Self {
        Self { loose_a: loose, ..self }
    }

    /// With its second end tied to nothing.
    pub fn loose_b(self, loose: bool) -> Self {
        Self { loose_b: loose, ..self }
    }

    /// With this length, which must reach from end to end. With slack, it starts in the curve in which it hangs.
    pub fn length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// With this many links, from 2 to [`MAX_LINKS`](Self::MAX_LINKS).
    pub fn links(self, links: u32) -> Self {
        Self { links: Some(links), ..self }
    }

    /// With links of this linear and angular damping.
    pub fn damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    /// With links of this mass per area.
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// With links of this coefficient of friction.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// With links that collide as this says. A group of 0 stands for [`GROUP`](Self::GROUP).
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// It parts, with an event, under a greater tension than this.
    pub fn break_force(self, force: f32) -> Self {
        Self { break_force: Some(force), ..self }
    }

    /// Whether slices and carves part it.
    pub fn cuttable(self, cuttable: bool) -> Self {
        Self { cuttable, ..self }
    }

    /// With this tag.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Checks what can be checked without the bodies.
    pub(super) fn check(&self) -> Result {
        check::vector("anchor_a", self.anchor_a.unwrap_or_default())?;
        check::vector("anchor_b", self.anchor_b.unwrap_or_default())?;
        for (place, is_loose, body) in [("loose_a", self.loose_a, self.a), ("loose_b", self.loose_b, self.b)] {
            if is_loose && body.is_some() {
                return Err(Error::invalid(place, "is set on an end that is tied to a body; give only one of the two"));
            }
        }
        check::positive("length", self.length.unwrap_or(1.0))?;
        check::positive("thickness", self.thickness)?;
        check::count("links", self.links.unwrap_or(2) as usize, 2, Self::MAX_LINKS as usize)?;
        check::not_negative("damping", self.damping)?;
        check::positive("density", self.density)?;
        check::not_negative("friction", self.friction)?;
        check::cap("break_force", self.break_force.unwrap_or(0.0)).map(drop)
    }
}
