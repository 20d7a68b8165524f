//! Tests between two convex parts.

mod cast;
mod distance;
#[cfg(test)]
mod query_tests;
mod ray;

pub(crate) use cast::{Impact, Toi, cast, time_of_impact};
pub(crate) use distance::{Gap, distance};
pub(crate) use ray::{RayImpact, ray};
