//! Shatters bodies, around a point.

use super::Piece;
use super::plan::PieceKind;
use crate::defaults::is_default;
use crate::error::{Result, check};
use crate::geometry::cut;
use crate::id::BodyId;
use crate::math::Vec2;
use crate::recording::record;
use crate::world::World;
use serde::{Deserialize, Serialize};

/// How a body is to break, for [`World::shatter`], which has an example.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Shatter {
    /// The point around which the shards are smallest, in the world. The default is the body's centre of mass.
    #[serde(default, skip_serializing_if = "is_default")]
    pub point: Option<Vec2>,
    /// How many pieces it breaks into, from 2 to 4,096.
    pub pieces: u32,
    /// Chooses the pattern of cracks; 0 by default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
}

impl Shatter {
    /// Into this many pieces, around the centre of mass.
    pub const fn new(pieces: u32) -> Self {
        Self { point: None, pieces, seed: 0 }
    }

    /// With the smallest shards around this point of the world.
    pub fn at(self, point: impl Into<Vec2>) -> Self {
        Self { point: Some(point.into()), ..self }
    }

    /// With the cracks of this seed. The same seed gives the same cracks.
    pub const fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl World {
    /// The most pieces that one body shatters into at once.
    pub const MAX_SHARDS: u32 = 4096;

    /// Breaks a body, cuttable or not, into shards. There are fewer than asked for only if more would be too thin to
    /// simulate, and none if the body stays whole.
    ///
    /// Shards inherit as the pieces of a [`slice`](Self::slice) do, but they are always dynamic and never fragile.
    ///
    /// ```
    /// use stun2d::{Body, Shape, Shatter, World};
    /// let mut world = World::default();
    /// let pane = world.add_body(Body::fixed().shape(Shape::rect(2.0, 3.0)))?;
    /// assert_eq!(world.shatter(pane, Shatter::new(20).at([0.5, 0.5]).seed(1))?.len(), 20);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "fracture")]
    pub fn shatter(&mut self, body: BodyId, shatter: Shatter) -> Result<Vec<Piece>> {
        record!(self.shatter(body, shatter));
        let Shatter { point, pieces, seed } = shatter;
        let body = self.core.graph.bodies.find(body)?;
        let point = check::vector("point", point.unwrap_or(self.core.graph.bodies.motions[body].center))?;
        check::count("pieces", pieces as usize, 2, Self::MAX_SHARDS as usize)?;
        let local = self.core.graph.bodies.motions[body].pose().to_local(point);
        let shards = cut::shatter(&self.core.material(body), local, pieces as usize, seed, self.core.tolerances.slop);
        let Some(plan) = self.plan_split(body, shards, PieceKind::Shards) else { return Ok(Vec::new()) };
        self.core.check_room(plan.part_count())?;
        Ok(self.split(plan))
    }
}
