//! Characters: bodies that walk, jump and fall.
//!
//! To the solver, every character is a dynamic body of its true mass that cannot turn. Its [`feet`] are contacts whose
//! surface moves at its walking speed. So the solver alone finds how it pushes, weighs on and hits other bodies.
//!
//! | Kind | After the solver |
//! |---|---|
//! | kinematic | The solver's move is taken back, and the character makes its own [`stride`] by casting its shapes. |
//! | physical | The solver's move stands. Casts only take the character up a step, or keep it on the ground over a crest. |
//!
//! Casts give a game exact control: no lag on a lift, no time to reach a speed, and no slide when it stops.

mod body;
mod calls;
mod copying;
mod feature;
mod feet;
mod footing;
mod mover;
mod obstacles;
mod physical;
mod recover;
mod settings;
mod stages;
mod stride;
mod tuning;
mod walker;

pub use calls::{CharacterMut, CharacterRef};
pub(crate) use copying::Gait;
pub(crate) use mover::Mover;
pub(crate) use obstacles::{Hit, Room};
pub use settings::Character;
pub(crate) use settings::CharacterKind;
pub(crate) use stages::CharacterScratch;
pub(crate) use walker::{Characters, Walker};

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
    /// The [material id](crate::Shape::material_id) of the surface there.
    #[serde(default)]
    pub material_id: u16,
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
