//! Shapes as pure geometry: convex parts, outlines and their areas.

mod hull;

pub(crate) use hull::{Hull, MAX_CORNERS};
