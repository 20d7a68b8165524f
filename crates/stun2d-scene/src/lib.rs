//! Scene files for the stun2d physics engine, and importers for Tiled maps, LDtk projects and R.U.B.E. exports.
//!
//! | Type | What it is |
//! |---|---|
//! | [`Scene`] | Plain data: a level and an optional script. [`Scene::open`] reads any of the four formats, and the types in [`model`] mirror a scene file key for key. |
//! | [`Stage`] | A scene at play: its [`World`](stun2d::World), the names of what is in it, and the rest of its script. |
//! | [`ScenePrefab`] | A scene that is spawned into a live world, any number of times. |
//! | [`Definition`] | One body, shape or other definition of the engine, read from JSON. |
//! | [`Example`] | A scene that is built in. |
//!
//! ```
//! use stun2d_scene::{Scene, Stage};
//!
//! let scene = Scene::parse(r#"{"bodies": [{"name": "ball", "shapes": [{"type": "circle", "radius": 0.5}]}]}"#)?;
//! let stage = Stage::new(&scene)?;
//! let ball = stage.body_id("ball").expect("the level has one");
//!
//! // A game that needs no more names and no script keeps only the world.
//! let mut world = stage.into_world();
//! world.step(1.0 / 60.0)?;
//! assert!(world.body(ball)?.velocity().y < 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod check;
mod definition;
mod error;
mod example;
mod export;
mod format;
mod import;
mod json;
pub mod model;
mod naming;
mod open;
mod place;
mod schema;
mod stage;
mod text;
mod upgrade;
mod warnings;

pub use definition::Definition;
pub use error::Error;
pub use example::Example;
pub use model::Scene;
pub use open::ImportOptions;
pub use schema::SCHEMA;
pub use stage::{SceneInstance, ScenePrefab, Stage, StageEvent};
pub use text::printable;
