//! Shapes as pure geometry: convex parts, outlines and their areas.

mod convex_parts;
mod hull;
mod mass;
mod outline;
#[cfg(test)]
mod outline_tests;
mod point;
#[cfg(test)]
pub(crate) mod samples;
mod triangulate;

pub(crate) use hull::{Hull, MAX_CORNERS};
pub(crate) use mass::MassProperties;
pub use outline::Outline;
pub(crate) use point::Point;
