//! Tests between two convex parts.

mod cast;
mod distance;
pub(crate) mod manifold;
pub(crate) mod nearest;
#[cfg(test)]
mod query_tests;
mod ray;
pub(crate) mod seams;

pub(crate) use cast::{Impact, Toi, cast, time_of_impact};
pub(crate) use distance::{Gap, distance, signed_distance};
pub(crate) use ray::{ray, ray_watertight};
