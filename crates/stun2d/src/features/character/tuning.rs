//! The chosen values of characters. A "skin" is the gap that a character keeps from everything: the slop, 5 mm.

/// Metres: the default height of a step. It is more than a stair, and less than a seat.
pub const STEP_HEIGHT: f32 = 0.3;

/// Metres a second squared: the default push for each kilogram of a character. It is twice its weight on Earth, so the
/// character moves a crate of a few times its own mass.
pub const PUSH: f32 = 20.0;

/// Metres a second squared at which a character's feet stop a knock-back. From 8 m/s, it slides 1.6 m.
pub const BRAKING: f32 = 20.0;

/// Metres a second squared: the default load that crushes, for each kilogram of a character. It is 20 times its weight
/// on Earth.
pub const CRUSHING: f32 = 200.0;

/// The default share of its push that a physical character has in the air. It can then pump a swing, but not hang sideways.
pub const AIR_CONTROL: f32 = 0.25;

/// A coefficient of friction that no load overcomes. A kinematic character that stands still has it under its feet.
pub const FIRM_FRICTION: f32 = 1e6;

/// A cosine to straight down: 45°. A surface with such a normal is a ceiling. A steeper one turns a jump aside.
pub const CEILING: f32 = 0.7;

/// Skins within which a character touches something. Rounding never takes a character that stands out of this range.
pub const TOUCHING: f32 = 1.5;
