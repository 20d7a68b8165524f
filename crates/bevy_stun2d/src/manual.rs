//! The pages of the manual. The page on rollback is with [`PhysicsSnapshot`](crate::PhysicsSnapshot).

#[doc = include_str!("../docs/components.md")]
pub mod components {}

#[doc = include_str!("../docs/entities.md")]
pub mod entities {}

#[cfg(feature = "levels")]
#[doc = include_str!("../docs/levels.md")]
pub mod levels {}

// Its code uses the whole of Bevy, as that of `pieces` does.
#[cfg(any(not(doctest), feature = "example"))]
#[doc = include_str!("../docs/liquids.md")]
pub mod liquids {}

#[doc = include_str!("../docs/migrating.md")]
pub mod migrating {}

// Its code uses the whole of Bevy, so it is tested only with the feature that brings that in.
#[cfg(any(not(doctest), feature = "example"))]
#[doc = include_str!("../docs/pieces.md")]
pub mod pieces {}

#[doc = include_str!("../docs/queries.md")]
pub mod queries {}
