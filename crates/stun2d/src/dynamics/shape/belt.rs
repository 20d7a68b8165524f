//! Surfaces that move, as a conveyor's does.

use crate::defaults::is_default;
use crate::error::{Error, Result, check};
use crate::math::{Real, Rotation, Vec2};
use serde::{Deserialize, Serialize};
use std::f32::consts::{FRAC_1_SQRT_2, TAU};

/// The share of its motion that may be along the normal, for a contact point that slides on a surface.
const MAX_NORMAL_SHARE: f32 = 0.1;
/// A tolerance, so that a face at exactly 45°, or an arc of a whole turn, counts whichever way it was rounded.
const ROUNDING: f32 = 1e-6;

/// A region of a shape whose surface moves and drags along, by friction, whatever touches it.
///
/// A positive speed is clockwise around the shape, so a top face moves toward +x.
///
/// ```
/// use stun2d::{Belt, Body, Shape, Vec2, World};
/// let mut world = World::default();
/// world.add_body(Body::fixed().shape(Shape::rect(10.0, 0.5).belt(Belt::face(Vec2::Y, 2.0))))?;
/// let parcel = world.add_body(Body::dynamic().at([0.0, 0.5]).shape(Shape::rect(0.5, 0.5)))?;
/// for _ in 0..60 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.body(parcel)?.velocity().x - 2.0).abs() < 0.01);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
#[must_use]
#[doc(alias = "conveyor", alias = "tangentSpeed", alias = "tangent_velocity")]
pub struct Belt {
    /// Where on the shape it is.
    #[serde(flatten)]
    pub region: BeltRegion,
    /// The surface's speed in m/s. Positive is clockwise, so that a top face moves toward +x.
    pub speed: f32,
    /// The speed at the end of an arc. It varies linearly from `speed` at the arc's start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub speed_end: Option<f32>,
}

/// The part of a shape's surface that a [`Belt`] covers, in the body's frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[serde(try_from = "RegionKeys", into = "RegionKeys")]
#[non_exhaustive]
pub enum BeltRegion {
    /// All of it.
    All,
    /// Where the outward normal is within 45° of a direction.
    #[non_exhaustive]
    Face {
        /// That direction, of any length.
        direction: Vec2,
    },
    /// Where the angle about the body's origin is in a range.
    #[non_exhaustive]
    Arc {
        /// The angle at which it starts, in radians.
        from: f32,
        /// The angle at which it ends, going counter-clockwise.
        to: f32,
    },
}

/// The keys by which a belt names its region. With neither, the whole surface moves.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
struct RegionKeys {
    /// A direction in the body's frame. The region is where the outward normal is within 45° of it.
    #[serde(skip_serializing_if = "is_default")]
    face: Option<Vec2>,
    /// The region runs counter-clockwise from the first angle to the second, in radians about the body's origin.
    #[serde(skip_serializing_if = "is_default")]
    arc: Option<[f32; 2]>,
}

impl TryFrom<RegionKeys> for BeltRegion {
    type Error = &'static str;

    fn try_from(keys: RegionKeys) -> Result<Self, Self::Error> {
        match (keys.face, keys.arc) {
            (None, None) => Ok(Self::All),
            (Some(direction), None) => Ok(Self::Face { direction }),
            (None, Some([from, to])) => Ok(Self::Arc { from, to }),
            (Some(_), Some(_)) => Err("`face` and `arc` are both given; keep one"),
        }
    }
}

impl From<BeltRegion> for RegionKeys {
    fn from(region: BeltRegion) -> Self {
        match region {
            BeltRegion::All => Self::default(),
            BeltRegion::Face { direction } => Self { face: Some(direction), arc: None },
            BeltRegion::Arc { from, to } => Self { face: None, arc: Some([from, to]) },
        }
    }
}

/// How a point of contact can move on a shape while its manifold is kept.
#[derive(Clone, Copy)]
pub(crate) enum ContactMobility {
    /// Perpendicular to this normal, and no farther than the bodies move relative to each other.
    Across(Vec2),
    /// Anywhere that the normal is the same.
    OnFace,
    /// All the way around, since a circle's manifold does not depend on the circle's rotation.
    Rolling,
}

impl Belt {
    /// The whole surface moves.
    pub const fn new(speed: f32) -> Self {
        Self { region: BeltRegion::All, speed, speed_end: None }
    }

    /// The surface moves where it faces within 45° of `direction`, in the body's frame.
    pub fn face(direction: impl Into<Vec2>, speed: f32) -> Self {
        Self { region: BeltRegion::Face { direction: direction.into() }, ..Self::new(speed) }
    }

    /// The surface moves between two angles about the body's origin, counter-clockwise. The arc may pass ±π.
    pub const fn arc(from: f32, to: f32, speed: f32) -> Self {
        Self { region: BeltRegion::Arc { from, to }, ..Self::new(speed) }
    }

    /// Makes the speed vary linearly along an arc, to reach this at its end.
    pub const fn speed_end(self, speed: f32) -> Self {
        Self { speed_end: Some(speed), ..self }
    }

    pub(super) fn is_whole_turn(from: f32, to: f32) -> bool {
        to - from >= TAU * (1.0 - ROUNDING)
    }

    /// The speed at a point with a unit outward normal, both in the body's frame, if the region covers it.
    pub(super) fn speed_at(&self, point: Vec2, normal: Vec2) -> Option<f32> {
        match self.region {
            BeltRegion::All => Some(self.speed),
            BeltRegion::Face { direction } => {
                (normal.dot(direction) >= (FRAC_1_SQRT_2 - ROUNDING) * direction.length()).then_some(self.speed)
            }
            BeltRegion::Arc { from, to } => {
                let counter_clockwise = |angle: f32| angle - TAU * libm::floorf(angle / TAU);
                let span = if Self::is_whole_turn(from, to) { TAU } else { counter_clockwise(to - from) };
                let along = counter_clockwise(libm::atan2f(point.y, point.x) - from);
                let change = self.speed_end.map_or(0.0, |end| end - self.speed);
                (along <= span && span > 0.0).then(|| self.speed + change * (along / span))
            }
        }
    }

    /// How far a contact may move before [`speed_at`](Self::speed_at) could change.
    pub(crate) fn steady_for(&self, point: Vec2, mobility: ContactMobility) -> f32 {
        match (self.region, mobility) {
            (BeltRegion::Arc { from, to }, ContactMobility::Across(normal)) if self.speed_end.is_none() => {
                let to_line = |angle: f32| {
                    let line = Rotation::new(angle) * Vec2::X;
                    line.cross(point).abs() / (line.dot(normal).abs() + MAX_NORMAL_SHARE).lesser(1.0)
                };
                to_line(from).lesser(to_line(to))
            }
            (BeltRegion::Arc { .. }, _) | (BeltRegion::Face { .. }, ContactMobility::Rolling) => 0.0,
            (BeltRegion::All | BeltRegion::Face { .. }, _) => f32::MAX,
        }
    }

    pub(crate) fn check(&self) -> Result {
        check::number("speed", self.speed)?;
        check::number("speed_end", self.speed_end.unwrap_or(0.0))?;
        match self.region {
            BeltRegion::Arc { from, to } => check::vector("arc", Vec2::new(from, to)).map(drop),
            _ if self.speed_end.is_some() => Err(Error::invalid("speed_end", "needs an arc to vary along; give one")),
            BeltRegion::Face { direction } => check::direction("face", direction).map(drop),
            BeltRegion::All => Ok(()),
        }
    }
}
