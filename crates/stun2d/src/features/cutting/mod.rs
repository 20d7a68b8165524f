//! Slicing, shattering, carving and explosions.
//!
//! A cut has three stages:
//!
//! 1. [`material`] turns a body's shapes into patches, which [`geometry::cut`](crate::geometry::cut) divides.
//! 2. [`plan`] computes the pieces and changes nothing, so that the cut can still be refused.
//! 3. [`split`] replaces the body by its pieces.

mod anchors;
mod blast_origin;
mod carve;
mod explode;
mod explosion;
mod fragile;
mod mass;
mod material;
mod plan;
mod shatter;
mod slice;
mod split;
mod tuning;

use crate::geometry::Outline;
use crate::id::{BodyId, Tagged};

pub use explosion::{Blast, Explosion};
pub(crate) use fragile::Cutting;
pub use fragile::Fragile;
pub use shatter::Shatter;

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
    /// The remains that were outside the carved shape but too thin to simulate, and were removed too. They are in the
    /// body's frame.
    pub crumbs: Vec<Outline>,
    /// The pieces that it fell into; none if it did not.
    pub pieces: Vec<Piece>,
}
