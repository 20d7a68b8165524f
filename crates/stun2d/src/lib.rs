//! A 2D rigid-body physics engine for games: fast, and bit-identical on every platform.
//!
//! Describe [`Body`]s, [`Shape`]s and [`Joint`]s, add them to a [`World`], step it, and read what happened. Units are
//! metres, kilograms, seconds and radians, with y up and angles counter-clockwise, unless [`Settings`] say otherwise.
//!
//! ```
//! use stun2d::{Body, Event, Shape, World};
//!
//! let mut world = World::new([0.0, -9.81]);
//! world.add_body(Body::fixed().shape(Shape::rect(20.0, 1.0)))?;
//! let vase = world.add_body(Body::dynamic().at([0.0, 5.0]).shape(Shape::rect(0.5, 1.0).events(true)))?;
//!
//! for _ in 0..120 {
//!     world.step(1.0 / 60.0)?;
//!     while let Some(event) = world.next_event() {
//!         if let Event::Hit { speed: 5.0.., .. } = event {
//!             world.remove_body(vase)?;
//!         }
//!     }
//! }
//! assert!(world.body(vase).is_err());
//! # Ok::<(), stun2d::Error>(())
//! ```
//!
//! No input panics. A call that is given something bad returns an [`Error`] and leaves the world as it was.
//!
//! # Finding your way
//!
//! | To | See |
//! |---|---|
//! | Read and change what is in a world | [`BodyRef`], [`BodyMut`], [`ShapeRef`], [`ShapeMut`], [`JointRef`], [`JointMut`] |
//! | Step at any frame rate, or on threads | [`Driver`], [`StepOptions`] |
//! | Learn what happened | [`Event`], [`Shape::sensor`], [`BodyRef::contacts`] |
//! | Ask what is where | [`World::cast_ray`], [`Probe`], [`QueryFilter`], [`World::predict`] |
//! | Walk and jump | [`Character`], [`Shape::one_way`] |
//! | Carry things | [`Belt`], [`Track`] |
//! | Pour liquid, and squash things | [`Liquid`], [`SoftBody`] |
//! | Hang and swing things | [`Cord`], [`Joint::rope`] |
//! | Float and fly | [`Water`], [`Air`], [`Field`] |
//! | Break things | [`World::slice`], [`World::shatter`], [`World::carve`], [`World::explode`] |
//! | Spawn many copies | [`Prefab`], [`World::spawn`] |
//! | Dig and build terrain | [`World::fill`], [`Body::anchors`], [`BodyRef::outlines_in`] |
//! | Draw | [`Canvas`], [`World::moved_bodies`] |
//! | Roll back or save | [`World`]'s `clone_from`, [`World::save`], [`World::state_hash`], [`World::diff`] |
//! | Record and replay | [`Recorder`], [`Replay`] |
//!
//! The search box also knows Box2D's and Rapier's terms, such as `linvel`, `cuboid` and `MouseJoint`.
//!
//! # Features
//!
//! None is on by default. `mint`, `glam-0-30` and `glam-0-32` convert between [`Vec2`] and those libraries' vectors.
//! `schemars` derives the JSON Schema of the definitions, which always have serde's traits. `bevy-reflect-0-19` derives
//! `Reflect` for those that the Bevy plugin's components hold, and needs Rust 1.95. `sixteen-lanes` is only for testing
//! the engine.

#![forbid(unsafe_code)]

mod collision;
mod defaults;
mod draw;
mod driver;
mod dynamics;
mod error;
mod event;
mod features;
mod geometry;
mod id;
mod math;
mod recording;
mod storage;
mod tuning;
mod world;

pub use collision::narrow_phase::ContactEdit;
pub use collision::queries::{
    CastHit, ContactPoint, ManifoldPoint, NearestPoint, Overlap, Probe, QueryFilter, Separation, SweptHit,
};
pub use draw::{Canvas, Paint, Role};
pub use driver::{Driver, Tick};
pub use dynamics::Settings;
pub use dynamics::body::{Body, BodyMut, BodyRef, BodyType};
pub use dynamics::joints::{Joint, JointKind, JointMut, JointOptions, JointRef, Motor, Spring};
pub use dynamics::shape::{Belt, BeltRegion, Combine, Filter, Geometry, Material, Shape, ShapeMut, ShapeRef};
pub use error::{Error, Result};
pub use event::{Event, Removal};
pub use features::buoyancy::{Air, Basin, EntryDamping, Falloff, Field, FieldKind, Water, Wave};
pub use features::character::{Character, CharacterMut, CharacterRef, Slide, Surface};
pub use features::cords::{Cord, CordRef};
pub use features::cutting::{Blast, Carving, Explosion, Filling, Fragile, Piece, Shatter, Split};
pub use features::floor::{Floor, Tyre};
pub use features::liquids::{Emitter, Liquid, LiquidHit, LiquidRef, Particle};
pub use features::prediction::{PredictedHit, Prediction};
pub use features::prefabs::{InstanceRef, Placement, Prefab, Spawned};
pub use features::soft_bodies::{SoftBody, SoftBodyRef, SoftMesh};
pub use features::tracks::{Track, TrackRef};
pub use geometry::Outline;
pub use id::{
    BodyId, Collider, CordId, FieldId, InstanceId, JointId, LiquidId, ShapeId, SoftBodyId, Tagged, TrackId, WaterId,
};
pub use math::{Aabb, Rotation, Sweep, Transform, Vec2};
pub use recording::{Recorder, Replay, ReplayedStep};
#[doc(inline)]
pub use stun2d_lanes::{Simd, Threads};
pub use world::snapshot::{Loaded, SIMULATION_VERSION};
pub use world::{Counts, Difference, Edits, Object, StepOptions, StepTimes, World};
