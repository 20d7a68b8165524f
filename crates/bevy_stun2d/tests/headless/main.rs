//! The plugin in an app without a window. These are one program, since Bevy takes long to link.

#![allow(clippy::type_complexity, reason = "a table of cases is clearest with its type beside it")]

mod bad_values;
mod bodies;
mod characters;
mod churn;
mod colliders;
mod common;
mod cords;
mod cutting;
mod definitions;
mod disabling;
mod environment;
mod events;
#[cfg(feature = "ggrs")]
mod ggrs;
mod hooks;
mod ignored;
mod joints;
#[cfg(feature = "levels")]
mod levels;
mod liquids;
mod mass;
mod origin;
#[cfg(feature = "picking")]
mod picking;
#[cfg(feature = "levels")]
mod platformer;
mod queries;
mod reflection;
mod restraints;
mod rollback;
mod senses;
mod sleepers;
mod soft_bodies;
mod timing;
mod tracks;
mod water;
