//! The chosen values of cords.

/// Metres. The default length of a link. A cut parts a cord within half of this of the blade.
pub const LINK_LENGTH: f32 = 0.2;

/// Thicknesses. A thick cord gets links at least this long, since it does not bend sharply anyway.
pub const LINK_SLENDERNESS: f32 = 2.0;

/// The least and the greatest default number of links. A short cord must still curve, and a long one must stay cheap.
pub const DEFAULT_LINKS: [u32; 2] = [8, 100];

/// A link's inertia divided by mass × length². It is several times the 1/12 of a rod, which slows the fastest
/// vibration of a taut cord and hardly changes how the whole cord swings.
pub const LINK_INERTIA_FACTOR: f32 = 0.4;

/// Metres a second squared. The friction torque of a hinge is this × a link's mass × its length. The last link of a
/// hanging cord then stops within 6° of plumb, and ripples die out.
pub const HINGE_FRICTION: f32 = 0.5;

/// Radians a second. The two links at a parting start to turn at this rate, in opposite senses. Without it, a strand that
/// hung exactly plumb would land on its end and stand like a pole.
pub const RECOIL_SPIN: f32 = 4.0;

/// Link lengths. Ends that are nearer than one link across gravity have no catenary, since a link at the bottom would
/// have to push. The margin keeps the search away from that limit.
pub const MIN_CATENARY_SPAN: f64 = 1.25;

/// Halvings of an interval in the search for a cord's first shape. They leave an error far below that of an `f32`.
pub const BISECTIONS: u32 = 44;
