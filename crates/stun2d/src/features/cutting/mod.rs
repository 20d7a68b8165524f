//! Slicing, shattering, carving, filling and explosions.
//!
//! A cut has three stages:
//!
//! 1. [`material`] turns a body's shapes into patches, which [`geometry::cut`](crate::geometry::cut) divides.
//! 2. [`plan`] computes the pieces and changes nothing, so that the cut can still be refused.
//! 3. [`split`] replaces the body by its pieces. A body with [`anchors`] stays, and only what is [`loose`] leaves it.
//!
//! A carve or a fill first [replaces](replace) the shapes that it touches, and then looks for separate [`areas`].

mod anchors;
mod areas;
mod blast_origin;
mod carve;
mod explode;
mod explosion;
mod fill;
mod fragile;
mod hull;
mod joints;
mod loose;
mod mass;
mod material;
mod outlines;
mod plan;
mod replace;
mod shatter;
mod slice;
mod split;
mod tuning;

use crate::geometry::Outline;
use crate::id::{BodyId, Tagged};
use crate::math::Aabb;
use serde::Serialize;

pub(crate) use anchors::Anchors;
pub use explosion::{Blast, Explosion};
pub(crate) use fragile::Cutting;
pub use fragile::Fragile;
pub use shatter::Shatter;

/// A new body that was part of another. It has its parent's origin and angle, so the two share one frame.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// The new body.
    pub body: BodyId,
    /// One for each of its solid shapes that has area, in the parent's frame, to cut a sprite by.
    pub outlines: Vec<Outline>,
}

/// What a slice did to one body.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Split {
    /// The body. It is gone, unless it has [anchors](crate::Body::anchors) that still hold something.
    pub body: Tagged<BodyId>,
    /// The two or more pieces that replaced it or, if it has anchors, the pieces that fell from it.
    pub pieces: Vec<Piece>,
    /// The box around the material that it lost, in its own frame.
    pub changed: Aabb,
}

/// What a carve did to one body.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Carving {
    /// The body. It is gone if nothing is left of it, or if it has no [anchors](crate::Body::anchors) and fell into pieces.
    pub body: Tagged<BodyId>,
    /// The area that the carve removed, crumbs included.
    pub area: f32,
    /// The remains that were outside the carved shape but too thin to simulate, and were removed too. They are in the
    /// body's frame.
    pub crumbs: Vec<Outline>,
    /// The pieces that it fell into or, if it has anchors, the pieces that fell from it.
    pub pieces: Vec<Piece>,
    /// A box around the material that it lost, pieces included, in its own frame.
    pub changed: Aabb,
}

/// What a fill did to a body.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Filling {
    /// The area that was added.
    pub area: f32,
    /// The pieces that fell from it, if it has [anchors](crate::Body::anchors).
    pub pieces: Vec<Piece>,
    /// The box around the material that it gained or lost, in its own frame. It is [`Aabb::EMPTY`] if there is none.
    pub changed: Aabb,
}

/// The AABB of some pieces, in their parent's frame.
fn bounds_of(pieces: &[Piece]) -> Aabb {
    pieces.iter().flat_map(|piece| &piece.outlines).map(Outline::aabb).fold(Aabb::EMPTY, Aabb::union)
}
