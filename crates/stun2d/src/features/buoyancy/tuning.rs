//! The chosen values of water, air and force fields.

/// Straight segments in one wavelength. A body is clipped against straight lines, so the surface near the body is
/// approximated by segments.
pub const MIN_SEGMENTS_PER_WAVE: f32 = 8.0;

/// Straight segments of surface across one body. It bounds the work for a long body on short waves.
pub const MAX_WAVE_SEGMENTS: f32 = 32.0;

/// A share of the radius. The union of shapes works only on polygons, so a curve that overlaps another shape becomes a
/// polygon of the same area, with this error. The same share of the slop is the tolerance of the union, and of a hull's
/// convex decomposition.
pub const CURVE_ERROR: f32 = 0.002;

/// Poses that are tested along a body's path, for each cell of water. It bounds the work. Only a long path along the
/// surface, or a very thin body, reaches the limit; the poses are then farther apart.
pub const MAX_CROSSING_POSES: f32 = 256.0;

/// Radians from the measured pose. The righting torque is a linear model, which holds only for small angles, so the
/// torque grows no more beyond this angle.
pub const MAX_RIGHTING_ANGLE: f32 = 0.25;

/// A factor. An inverse-square field fades within a core of radius ∛(factor × strength × h²), where h is the length of
/// a sub-step. An orbit at the edge of the core then turns by an eighth of a radian in each sub-step.
pub const INVERSE_SQUARE_CORE_FACTOR: f32 = 64.0;

/// A factor. Any other radial field fades within a core of radius factor × strength × h². An oscillation inside the
/// core then advances by a quarter of a radian in each sub-step.
pub const CORE_FACTOR: f32 = 16.0;

/// A share of the sleep speed. A floating body may sleep only if its speed, and its change of speed in a second, are
/// below this share, since a body that bobs is slow at each turning point. A body in a current must also be slower than
/// this share of the current.
pub const CALM_SPEED_SHARE: f32 = 0.1;

/// Slops; 1 mm at the default slop. A floating island may sleep only this near to its equilibrium, since a slow island
/// may still be rising or sinking.
pub const MAX_EQUILIBRIUM_DISTANCE: f32 = 0.2;

/// A share of a body's weight. If buoyancy bears this much, the body counts as carried by the fluid and not by its
/// neighbours, so its drift keeps the island awake.
pub const MIN_FLOATING_LIFT: f32 = 0.5;

/// A share of the density of the air. It is about the density of helium in a thin skin.
pub const BALLOON_DENSITY: f32 = 1.0 / 6.0;

/// Bodies in one task that measures loads: about ten microseconds of work. No grain affects results.
pub const MEASURE_GRAIN: usize = 64;

/// Bodies in one task that prepares or applies loads in the solver.
pub const SOLVE_GRAIN: usize = 256;

/// Bodies in one task that looks for entries into water and exits from it.
pub const PASSAGE_GRAIN: usize = 256;

/// Two wet shares of a body that differ by less are the same. The rest is rounding in the sum over the cells.
pub const SAME_SHARE: f32 = 1e-5;
