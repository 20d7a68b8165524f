//! Prefabs: copies of bodies and of all that joins them, which can be spawned many times.
//!
//! ```text
//! a world ── Prefab::from_world, from_bodies ──► Prefab ── World::spawn at a Placement ──► an instance
//! ```
//!
//! What is spawned is ordinary bodies, joints and so on, so a step knows nothing of instances. An instance only
//! remembers its members.

mod calls;
mod instances;
mod placement;
mod plan;
mod prefab;
mod resize;
mod spawn;

pub use calls::InstanceRef;
pub(crate) use instances::Instances;
pub use placement::Placement;
pub use prefab::Prefab;
pub use spawn::Spawned;
