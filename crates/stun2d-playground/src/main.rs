//! The stun2d playground, on the desktop and in a browser.
//!
//! `play` is what happens, and needs no window. `ui` shows it, and `desktop` and `browser` each start `ui`.

#![forbid(unsafe_code)]

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod play;
mod ui;

/// The page calls `browser::start`.
#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    desktop::start()
}
