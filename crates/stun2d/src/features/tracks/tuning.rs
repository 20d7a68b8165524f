//! The chosen values of tracks.

/// A link's inertia divided by mass × length². It is several times the 1/12 of a rod, since links with a rod's inertia
/// make a taut loop vibrate.
pub const LINK_INERTIA_FACTOR: f32 = 0.4;

/// Metres a second squared. The friction torque of a hinge is this × a link's mass × its length. A link still droops
/// under its own weight, but the loop does not sway for ever.
pub const HINGE_FRICTION: f32 = 2.0;

/// Radii of the smallest wheel that bends the loop. With longer links, a hinge turns by over 70°, and the wheel catches
/// on the links.
pub const MAX_LINK_LENGTH: f32 = 1.5;

/// A share of a wheel's radius. The polygon on which the hinges are placed cuts no farther inside the wheel's circle,
/// so the links start very near to the wheel's surface.
pub const MAX_BAND_ERROR: f32 = 1e-4;
