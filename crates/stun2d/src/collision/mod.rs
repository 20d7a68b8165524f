//! Collision detection: finds which shapes touch, where, and when moving shapes will meet.
//!
//! ```text
//! broad_phase   boxes in a BVH                   →  pairs of convex parts that may touch
//! narrow_phase  SAT and clipping, for each pair  →  contact manifolds, and their events
//! queries       rays, shape casts and overlaps, against the same BVHs
//! ```
//!
//! The other files are tests between convex parts, and know nothing of a world.

pub(crate) mod broad_phase;
pub(crate) mod bvh;
mod gjk;
pub(crate) mod internal_edges;
pub(crate) mod narrow_phase;
pub(crate) mod penetration;
pub(crate) mod queries;
#[cfg(test)]
mod query_tests;
mod ray;
pub(crate) mod sat;
mod toi;
mod way_out;

pub(crate) use gjk::{Gap, distance, signed_distance};
pub(crate) use ray::{ray, ray_watertight};
pub(crate) use toi::{Impact, Toi, cast, time_of_impact};
