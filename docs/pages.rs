//! Runs the Rust in the README and the manual as documentation tests.

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("bodies.md")]
mod bodies {}

#[doc = include_str!("character.md")]
mod character {}

#[doc = include_str!("conveyors.md")]
mod conveyors {}

#[doc = include_str!("cutting.md")]
mod cutting {}

#[doc = include_str!("first-world.md")]
mod first_world {}

#[doc = include_str!("hard-scenes.md")]
mod hard_scenes {}

#[doc = include_str!("importing.md")]
mod importing {}

#[doc = include_str!("joints.md")]
mod joints {}

#[doc = include_str!("migrating.md")]
mod migrating {}

#[doc = include_str!("platforms.md")]
mod platforms {}

#[doc = include_str!("queries.md")]
mod queries {}

#[doc = include_str!("rollback.md")]
mod rollback {}

#[doc = include_str!("scene-format.md")]
mod scene_format {}

#[doc = include_str!("stepping.md")]
mod stepping {}

#[doc = include_str!("water.md")]
mod water {}
