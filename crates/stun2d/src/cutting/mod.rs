//! What slicing, shattering, carving, explosions and the level's bounds are given, keep and return.

mod explosion;
mod fragile;
pub(crate) mod weight;

pub use explosion::{Blast, Explosion};
pub use fragile::Fragile;
pub(crate) use fragile::MAX_SHARDS;

use crate::define::{Body, Tolerances};
use crate::error::Result;
use crate::geometry::Outline;
use crate::id::{BodyId, Tagged};
use crate::math::Aabb;
use crate::store::reusing_clone;

/// A new body that was part of another. It has its parent's origin and angle, so the two share one frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// The new body.
    pub body: BodyId,
    /// One for each of its solid shapes that has area, in the parent's frame, to cut a sprite by.
    pub outlines: Vec<Outline>,
}

/// A body that a slice has replaced by its pieces.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Split {
    /// The body, which is gone.
    pub body: Tagged<BodyId>,
    /// Two or more.
    pub pieces: Vec<Piece>,
}

/// What a carve did to one body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Carving {
    /// The body. It is gone if it fell into pieces, or if nothing is left of it.
    pub body: Tagged<BodyId>,
    /// The area that it lost, crumbs included.
    pub area: f32,
    /// What the tool missed but is too thin to simulate, and went too, in the body's frame.
    pub crumbs: Vec<Outline>,
    /// The pieces that it fell into; none if it did not.
    pub pieces: Vec<Piece>,
}

reusing_clone! {
    #[derive(Default)]
    pub(crate) struct Cutting {
        /// In the order of the ids.
        pub fragile: Vec<(BodyId, Fragile)>,
        pub bounds: Option<Aabb>,
        /// The bodies that an edit has left outside the bounds, in the order of the ids. They may be asleep.
        pub strays: Vec<BodyId>,
    }
}

impl Cutting {
    pub fn fragility(&self, body: BodyId) -> Option<Fragile> {
        self.fragile.binary_search_by_key(&body, |entry| entry.0).ok().map(|place| self.fragile[place].1)
    }

    pub fn set_fragility(&mut self, body: BodyId, fragile: Option<Fragile>) {
        match (self.fragile.binary_search_by_key(&body, |entry| entry.0), fragile) {
            (Ok(place), Some(fragile)) => self.fragile[place].1 = fragile,
            (Ok(place), None) => _ = self.fragile.remove(place),
            (Err(place), Some(fragile)) => self.fragile.insert(place, (body, fragile)),
            (Err(_), None) => {}
        }
    }
}

/// What a [`Body`] is told about breaking.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BodyExtra {
    pub fragile: Option<Fragile>,
}

impl BodyExtra {
    pub fn check(&self, _: &Body, _: &Tolerances) -> Result {
        self.fragile.map_or(Ok(()), Fragile::check)
    }
}
