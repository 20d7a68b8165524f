//! The description of where and how a prefab is spawned.

use crate::defaults::{is_default, is_one};
use crate::error::{Result, check};
use crate::math::{Similarity, Vec2};
use serde::{Deserialize, Serialize};

/// Where and how a [`Prefab`](crate::Prefab) is spawned. It is mirrored and scaled first, then turned, and then moved.
///
/// ```
/// use stun2d::{Placement, Vec2};
/// let giant = Placement::at([10.0, 0.0]).scale(2.0).mirrored(true);
/// assert_eq!(giant.point([1.0, 1.0]), Vec2::new(8.0, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Placement {
    /// Where the prefab's origin goes, in metres.
    #[serde(skip_serializing_if = "is_default")]
    pub position: Vec2,
    /// How far it is turned about its origin, in radians.
    #[serde(skip_serializing_if = "is_default")]
    pub angle: f32,
    /// The factor on its lengths; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub scale: f32,
    /// Whether its left and right change places.
    #[serde(skip_serializing_if = "is_default")]
    pub mirrored: bool,
    /// A velocity in m/s, in the world, that is added to every body that is not static.
    #[serde(skip_serializing_if = "is_default")]
    pub velocity: Vec2,
    /// Whether its filter groups are those of the world, as for teams. By default it gets groups of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub shared_groups: bool,
}

impl Default for Placement {
    /// At the world's origin, with nothing changed.
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

impl Placement {
    /// With the prefab's origin at this point.
    pub fn at(position: impl Into<Vec2>) -> Self {
        let (angle, mirrored, velocity, shared_groups) = Default::default();
        Self { position: position.into(), angle, scale: 1.0, mirrored, velocity, shared_groups }
    }

    /// Turned by this angle, in radians.
    pub const fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// With s times the size, from 0.001 to 1,000. Under the same gravity, the copy moves as the original does, but
    /// takes √s times as long.
    ///
    /// | Quantity | Factor |
    /// |---|---|
    /// | Lengths, and stiffness in N/m | s |
    /// | Masses and forces, also of motors and of breaking | s² |
    /// | Torques, and stiffness for each radian | s³ |
    /// | Speeds, also of belts and currents | √s |
    /// | Spins, frequencies and rates of damping | 1 / √s |
    /// | Densities, accelerations and materials | 1 |
    pub const fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Whether it is mirrored across its own y axis. It then moves as the mirror image of the original.
    #[doc(alias = "flip")]
    pub const fn mirrored(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }

    /// Thrown with this velocity, on top of the velocities that its bodies have.
    pub fn velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Whether its [filter groups](crate::Filter::group) are those of the world. By default they are in a
    /// [scope](crate::Filter::scope) of its own.
    pub const fn shared_groups(self, shared: bool) -> Self {
        Self { shared_groups: shared, ..self }
    }

    /// Where a point goes, which is given from the prefab's origin and in the units of the world that it goes to.
    pub fn point(self, point: impl Into<Vec2>) -> Vec2 {
        self.similarity(Vec2::ZERO, 1.0).point(point.into())
    }

    pub(super) fn check(&self) -> Result {
        check::vector("position", self.position)?;
        check::number("angle", self.angle)?;
        check::range("scale", self.scale, 1e-3, 1e3)?;
        check::vector("velocity", self.velocity).map(drop)
    }

    /// `unit` is the number of the world's units in one of the prefab's.
    pub(super) fn similarity(&self, origin: Vec2, unit: f32) -> Similarity {
        Similarity::new(self.scale, unit, self.mirrored).placed(origin, self.position, self.angle)
    }
}
