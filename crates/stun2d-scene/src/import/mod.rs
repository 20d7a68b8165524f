//! Turns other editors' levels into scenes.

pub(crate) mod ldtk;
mod outline;
pub(crate) mod rube;
pub(crate) mod tiled;
