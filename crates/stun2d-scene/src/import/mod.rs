//! Turns other editors' levels into scenes.

mod names;
mod outline;
pub(crate) mod rube;
pub(crate) mod tiled;
mod warnings;
