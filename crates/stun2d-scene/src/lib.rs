//! Scene files for the stun2d physics engine, and importers for Tiled maps and R.U.B.E. exports.
//!
//! A [`Scene`] is plain data: a level and an optional script of actions. The types in [`model`] mirror the file
//! key for key.
//!
//! ```
//! use stun2d_scene::Scene;
//!
//! let scene = Scene::parse(r#"{"bodies": [{"name": "ball", "shapes": [{"type": "circle", "radius": 0.5}]}]}"#)?;
//! assert_eq!(scene.bodies[0].name.as_deref(), Some("ball"));
//! assert_eq!(Scene::parse(scene.to_json())?, scene);
//! # Ok::<(), stun2d_scene::Error>(())
//! ```

#![forbid(unsafe_code)]

mod check;
mod error;
mod example;
mod export;
mod format;
mod import;
mod json;
pub mod model;
mod naming;
mod open;
mod schema;
mod stage;
mod text;
mod warnings;

pub use error::Error;
pub use example::Example;
pub use model::Scene;
pub use open::ImportOptions;
pub use schema::SCHEMA;
pub use stage::{Stage, StageEvent};
pub use text::printable;
