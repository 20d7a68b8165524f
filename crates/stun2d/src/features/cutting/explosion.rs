//! The description of an explosion, and of what it did.

use crate::error::{Result, check};
use crate::id::{BodyId, Tagged};
use crate::math::Vec2;
use serde::{Deserialize, Serialize};

/// A blast that pushes what it can see, for [`World::explode`](crate::World::explode), which has an example.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
#[doc(alias = "b2ExplosionDef")]
pub struct Explosion {
    /// Where it goes off.
    pub center: Vec2,
    /// The distance in metres at which it has fallen, linearly, to nothing.
    pub radius: f32,
    /// The impulse at the centre in N·s, for each metre of width that faces the blast.
    pub impulse: f32,
}

impl Explosion {
    /// `impulse` is for each unit of width that faces the blast, and falls linearly to zero at `radius`. A negative
    /// impulse pulls.
    pub fn new(center: impl Into<Vec2>, radius: f32, impulse: f32) -> Self {
        Self { center: center.into(), radius, impulse }
    }

    pub(super) fn check(&self) -> Result {
        check::vector("center", self.center)?;
        check::positive("radius", self.radius)?;
        check::amount("impulse", self.impulse).map(drop)
    }
}

/// What an explosion did to one body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Blast {
    /// The body. One that is not dynamic is listed too, though it does not move.
    pub body: Tagged<BodyId>,
    /// The impulse that it took.
    pub impulse: Vec2,
    /// The angular impulse that it took, about its centre of mass.
    pub angular_impulse: f32,
}
