//! Rigid bodies.
//!
//! A game describes a body with [`Body`], and then reads it through [`BodyRef`] and changes it through [`BodyMut`].
//! The world keeps it as a [`Motion`], which the solver reads, and a [`BodyRecord`].

mod definition;
mod edit;
mod growth;
mod ignoring;
mod lifecycle;
mod mass;
mod properties;
mod read;
pub(crate) mod saving;
mod scaling;
mod state;
mod store;

pub use definition::{Body, BodyType};
pub use edit::BodyMut;
pub(crate) use growth::Growth;
pub(crate) use mass::MassOverrides;
pub(crate) use properties::BodyOptions;
pub use read::BodyRef;
pub(crate) use store::{Bodies, BodyIndex, BodyRecord, Motion};
