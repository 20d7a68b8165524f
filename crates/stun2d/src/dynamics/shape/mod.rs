//! Shapes, and the convex parts that they collide as.
//!
//! A game describes a shape with [`Shape`]. A [`Blueprint`] is that description once it has been checked and split
//! into convex parts. The world keeps it as a [`ShapeRecord`] and its [`Part`]s.

mod access;
mod belt;
mod blueprint;
mod chevrons;
mod definition;
mod draw;
mod filter;
mod handover;
mod lifecycle;
mod material;
mod parts;
mod saving;
mod scaling;
mod state;
mod store;

pub use access::{ShapeMut, ShapeRef};
pub(crate) use belt::ContactMobility;
pub use belt::{Belt, BeltRegion};
pub(crate) use blueprint::{Blueprint, split_outline};
pub(crate) use definition::ShapeOptions;
pub use definition::{Geometry, Shape};
pub(crate) use draw::draw_body;
pub use filter::Filter;
pub(crate) use handover::Handover;
pub(crate) use material::is_default_friction;
pub use material::{Combine, Material};
pub(crate) use saving::SavedShape;
pub(crate) use store::{BeltRun, Detail, Form, Layer, Part, ShapeRecord, Shapes};
