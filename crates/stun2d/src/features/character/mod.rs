//! Characters: kinematic bodies that walk, jump and fall by casting their shapes through the world.
//!
//! A dynamic body with a locked angle is the obvious alternative, and loses: friction makes it stick to walls, the
//! lack of it makes it creep down slopes, and it is thrown off every crest and every lift that turns back.

mod body;
mod calls;
mod feature;
mod footing;
mod forces;
mod mover;
mod obstacles;
mod recover;
mod settings;
mod stages;
mod stride;
mod walker;

pub use calls::{CharacterMut, CharacterRef};
pub(crate) use mover::Mover;
pub(crate) use obstacles::{Hit, Room};
pub use settings::Character;
pub(crate) use stages::CharacterScratch;
pub(crate) use walker::{Characters, Shove, Walker};

use crate::id::Collider;
use crate::math::Vec2;
use serde::{Deserialize, Serialize};

/// Where a character meets its ground, a wall or a ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Surface {
    /// What it meets.
    pub collider: Collider,
    /// A point on that shape.
    pub point: Vec2,
    /// The unit normal out of that shape. On the edge of a step, it is that of the tread.
    pub normal: Vec2,
    /// The velocity of the surface there, with that of its belt.
    pub velocity: Vec2,
}

/// How a move ends: see [`World::move_and_slide`](crate::World::move_and_slide).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "EffectiveCharacterMovement")]
pub struct Slide {
    /// How far the body gets.
    pub travel: Vec2,
    /// What it then stands on.
    pub ground: Option<Surface>,
    /// The last thing that it ran into that is neither ground nor ceiling.
    pub wall: Option<Surface>,
    /// What it ran into overhead.
    pub ceiling: Option<Surface>,
    /// Whether it overlaps something and has no way out.
    pub crushed: bool,
}
