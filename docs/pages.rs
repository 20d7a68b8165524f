//! Runs the Rust in the README and the manual as documentation tests.

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("bodies.md")]
mod bodies {}

#[doc = include_str!("character.md")]
mod character {}

#[doc = include_str!("contacts.md")]
mod contacts {}

#[doc = include_str!("conveyors.md")]
mod conveyors {}

#[doc = include_str!("cutting.md")]
mod cutting {}

#[doc = include_str!("first-world.md")]
mod first_world {}

#[doc = include_str!("glossary.md")]
mod glossary {}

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

#[doc = include_str!("prefabs.md")]
mod prefabs {}

#[doc = include_str!("queries.md")]
mod queries {}

#[doc = include_str!("replays.md")]
mod replays {}

#[doc = include_str!("rollback.md")]
mod rollback {}

#[doc = include_str!("liquids.md")]
mod liquids {}

#[doc = include_str!("soft-bodies.md")]
mod soft_bodies {}

#[doc = include_str!("ropes.md")]
mod ropes {}

#[doc = include_str!("scene-format.md")]
mod scene_format {}

/// The page's JSON examples are valid scene files.
///
/// ```
/// let page = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/scene-format.md"));
/// let examples: Vec<_> = page.split("```json").skip(1).filter_map(|rest| rest.split("```").next()).collect();
/// assert!(!examples.is_empty());
/// for example in examples {
///     assert_eq!(stun2d_scene::Scene::parse(example).err(), None);
/// }
/// ```
mod scene_format_examples {}

#[doc = include_str!("../crates/stun2d-scene/README.md")]
mod scene_readme {}

#[doc = include_str!("solver.md")]
mod solver {}

#[doc = include_str!("stepping.md")]
mod stepping {}

#[doc = include_str!("terrain.md")]
mod terrain {}

#[doc = include_str!("top-down.md")]
mod top_down {}

#[doc = include_str!("water.md")]
mod water {}
