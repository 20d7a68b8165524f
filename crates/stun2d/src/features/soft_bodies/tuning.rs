//! The constants of soft bodies.

/// The cells of a jelly, and the links of a skin, if their size is not given. Fewer look angular when they bend.
pub const DEFAULT_CELLS: [f32; 2] = [40.0, 24.0];
/// The least size of a cell, in slops. A smaller one is lost in the tolerances of contacts.
pub const LEAST_CELL: f32 = 8.0;
/// m/s: the speed of sound in a jelly whose stiffness is not given. A cube of 1 m then sags by 3 cm.
pub const DEFAULT_SOUND_SPEED: f32 = 12.0;
/// The thickness of a skin, as a share of the length of a link.
pub const SKIN_THICKNESS: f32 = 0.6;
/// How far the outline of a round shape may be from its curve, as a share of its size.
pub const CURVE_TOLERANCE: f32 = 0.002;
/// The most that squeezing multiplies a skin's pressure by. A skin that is crushed flat has no area.
pub const MAX_COMPRESSION: f32 = 4.0;
/// Radians of its slowest swing that a skin may make in a sub-step. A pressure that would need more is lowered.
pub const MAX_SWING: f32 = 0.28;
/// The filter groups of parts start here, and go down.
pub const FIRST_GROUP: i32 = -(1 << 30);
