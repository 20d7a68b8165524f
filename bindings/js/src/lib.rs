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

/// A level as `ts/level.ts` takes it: the text of the scene file, and then each warning.
#[cfg(any(feature = "core", feature = "levels"))]
fn lines(level: &stun2d_facade::Level) -> Vec<String> {
    [&[level.to_json()], level.warnings()].concat()
}
