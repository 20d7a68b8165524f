//! The one interface to stun2d that its C, Python and JavaScript packages are built on. It may change in any release.
//!
//! | What crosses | How |
//! |---|---|
//! | Any call on one thing | By name, from the table of [`Call`]s, with [`Value`]s in and a [`Reply`] out |
//! | Numbers, vectors and ids | As they are, with no text |
//! | Definitions and rare results | As JSON, with the keys of a scene file. An id is `[index, generation]` there. |
//! | The work of each frame | As arrays of plain records: [`World::read`], [`World::cast_rays`], [`World::events`], [`World::draw`] |
//! | Particles and meshes | As arrays of numbers: [`Reply::Points`], [`Reply::Mesh`], [`World::add_particles`] |
//!
//! Outside JSON, an id is its `to_bits`, and 0 is no id.
//!
//! ```
//! use stun2d_facade::{Call, Reply, Value, World};
//!
//! let mut world = World::new(r#"{"gravity": [0, -10]}"#)?;
//! let ball = Value::Json(r#"{"shapes": [{"type": "circle", "radius": 0.5}]}"#);
//! let Reply::Id(_, ball) = world.call(Call::named("world.add_body")?, 0, &[ball])? else { unreachable!() };
//! world.step(Some(0.5), None)?;
//! assert_eq!(world.call(Call::named("body.velocity")?, ball, &[])?, Reply::Vector([0.0, -5.0]));
//! # Ok::<(), stun2d_facade::Error>(())
//! ```

#![forbid(unsafe_code)]

mod argument;
mod arrays;
mod calls;
mod drawing;
mod error;
mod event;
mod hook;
mod level;
mod prefab;
mod reply;
mod thing;
mod world;

pub use argument::{Kind, Parameter, Value};
pub use arrays::{Hit, Reading, Writing};
pub use calls::Call;
pub use drawing::{Drawing, Figure, FigureKind, ROLES};
pub use error::{Error, ErrorKind, Result};
pub use event::{EVENT_KINDS, Event, EventKind, REMOVALS, Subject};
pub use hook::{Contact, Hook};
pub use level::Level;
pub use prefab::Prefab;
pub use reply::{Mesh, Reply};
pub use thing::Thing;
pub use world::World;
