//! Turns other editors' levels into scenes.

mod outline;
pub(crate) mod rube;
pub(crate) mod tiled;
