//! The WebAssembly modules of the JavaScript package of stun2d. Only the TypeScript in `ts/` calls them.

#![forbid(unsafe_code)]

#[cfg(feature = "core")]
mod call;
mod error;
#[cfg(feature = "core")]
mod host;
#[cfg(feature = "levels")]
mod levels;
#[cfg(feature = "core")]
mod tables;
