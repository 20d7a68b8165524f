//! The module behind `stun2d/levels`: the importers and the built-in examples.

use std::io;
use std::path::Path;

use stun2d_facade::Level;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::lines;

#[wasm_bindgen]
extern "C" {
    /// An object whose method gives the bytes of a file, or throws the reason as a string.
    pub type Files;

    #[wasm_bindgen(method, catch)]
    fn read(this: &Files, path: &str) -> std::result::Result<Vec<u8>, JsValue>;
}

#[wasm_bindgen]
pub fn parse(bytes: &[u8], path: &str, options: &str, files: &Files) -> Result<Vec<String>> {
    let read = |path: &Path| {
        files.read(&path.to_string_lossy()).map_err(|reason| io::Error::other(reason.as_string().unwrap_or_default()))
    };
    Ok(lines(&Level::parse(bytes, Path::new(path), Some(options), read)?))
}

/// A scene file as the engine writes it.
#[wasm_bindgen]
pub fn tidy(text: &str) -> Result<String> {
    Ok(Level::parse(text.as_bytes(), Path::new(""), None, |_| Err(io::ErrorKind::Unsupported.into()))?.to_json())
}

#[wasm_bindgen]
pub fn example(name: &str) -> Result<Vec<String>> {
    Ok(lines(&Level::example(name)?))
}

/// JSON of a list of each example's name and summary.
#[wasm_bindgen]
pub fn examples() -> String {
    serde_json::Value::from_iter(Level::examples().map(|(name, summary)| vec![name, summary])).to_string()
}
