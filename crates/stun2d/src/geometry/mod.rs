//! Shapes as pure geometry: convex parts, outlines and their areas. Nothing here knows of a world.
//!
//! A ring is a closed list of points. An outline is an outer ring and the rings of its holes.

mod convex;
mod convex_parts;
pub(crate) mod cut;
mod ellipse;
mod fill;
mod mass;
mod outline;
#[cfg(test)]
mod outline_tests;
mod point;
mod round;
#[cfg(test)]
pub(crate) mod samples;
mod simplify;
mod tidy;
mod tiling;
mod trace;
#[cfg(test)]
mod trace_tests;
mod triangulate;
mod union;
mod weld;

pub(crate) use convex::{Convex, MAX_CORNERS};
pub(crate) use ellipse::rounded_ellipse;
pub(crate) use mass::{MassProperties, MassSum};
pub use outline::Outline;
pub(crate) use point::{Point, convex_hull};
pub(crate) use tiling::Tiling;
pub(crate) use union::filled_rings;
