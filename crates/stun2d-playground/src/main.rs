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

#[cfg(target_arch = "wasm32")]
fn main() {
    browser::start();
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    desktop::start()
}
