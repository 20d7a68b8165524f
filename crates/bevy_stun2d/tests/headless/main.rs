//! The plugin in an app without a window. These are one program, since Bevy takes long to link.

#![allow(clippy::type_complexity, reason = "a table of cases is clearest with its type beside it")]

mod bad_values;
mod bodies;
mod churn;
mod colliders;
mod common;
mod cutting;
mod events;
mod joints;
mod queries;
mod timing;
mod water;
