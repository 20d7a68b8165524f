//! A 2D rigid-body physics engine for games.

#![forbid(unsafe_code)]

mod collide;
mod draw;
mod error;
mod geometry;
mod math;

pub use draw::{Canvas, Paint, Role};
pub use error::{Error, Result};
pub use geometry::*;
pub use math::{Aabb, Mat2, Rotation, Sweep, Transform, Vec2};
