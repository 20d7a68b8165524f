//! The C interface of the stun2d physics engine. cbindgen turns this crate and its comments into `include/stun2d.h`.
//!
//! cbindgen expands no macros, so each exported function and struct is written out. A function is a line or two over
//! the helpers in `access`, and the macros in `convert` copy a struct's fields to and from the engine's.
//!
//! | In C | Here | Why |
//! |---|---|---|
//! | `const T *` | `Option<&T>` | It may be null. |
//! | `T *`, for a result | `Option<&mut MaybeUninit<T>>` | It may be null, or point to memory that was never written. |
//! | An enum that C gives | `MaybeUninit<T>` | It may hold any number. |
//! | `bool` | `Flag` | It may hold any byte. |
//! | `const char *` | `Text` | It may be null, or not UTF-8. |
//! | `Stun2dWorld *` | `WorldMut` | A hook may use it while a step does. |
//!
//! # Safety
//!
//! Every function has one contract, which the header states: a pointer that is not null points to what its type says,
//! with as many items as its count says, and a result does not overlap an argument.

#![allow(clippy::missing_safety_doc, reason = "the contract above covers every function")]
#![allow(
    clippy::unit_arg,
    reason = "`Ok(body.set_tag(tag))` keeps a call that cannot fail to one line, like the others"
)]

#[macro_use]
mod convert;

mod access;

// The header has the functions in this order.
pub mod status;

pub mod math;

pub mod world;

pub mod stepping;

pub mod events;

pub mod body_def;

pub mod body;

pub mod arrays;

pub mod geometry;

pub mod shape_def;

pub mod shape;

pub mod joint_def;

pub mod joint;

pub mod query_filter;

pub mod queries;

pub mod character;

pub mod water;

pub mod fields;

pub mod liquids;

pub mod soft_bodies;

pub mod cutting;

pub mod cords;

pub mod tracks;

pub mod prefabs;

pub mod scenes;

pub mod rollback;

pub mod drawing;

pub mod call;

pub mod ids;

pub mod values;
