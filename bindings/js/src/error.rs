//! Turns the facade's errors into the package's exceptions.

use stun2d_facade::{Error, ErrorKind};
use wasm_bindgen::prelude::*;

/// JavaScript throws the error.
pub type Result<T = ()> = std::result::Result<T, Stun2dError>;

#[wasm_bindgen(raw_module = "../error.ts")]
extern "C" {
    pub type Stun2dError;

    #[wasm_bindgen(constructor)]
    fn new(kind: &str, message: &str) -> Stun2dError;
}

impl From<Error> for Stun2dError {
    fn from(error: Error) -> Self {
        let kind = match error.kind {
            ErrorKind::Invalid => "invalid",
            ErrorKind::Stale => "stale",
            ErrorKind::Snapshot => "snapshot",
            ErrorKind::Scene => "scene",
        };
        Self::new(kind, &error.message)
    }
}
