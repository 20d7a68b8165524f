//! The chosen values of cuts and explosions. Those of the pure geometry are in [`crate::geometry::cut`].

/// A share of the parent's mean density. A piece with no density of its own gets this density, since it would otherwise
/// be a point mass of 1 kg.
pub const MASSLESS_PIECE_DENSITY: f32 = 1e-3;

/// Wedges in the circle of an explosion. One ray stands for each wedge, so a wedge must be narrow even where no
/// silhouette ends.
pub const MIN_WEDGES: u32 = 256;

/// Wedges across the silhouette of one convex part, so that several rays meet even a small or distant part.
pub const MIN_WEDGES_PER_PART: u32 = 4;

/// The sine of the angle between a ray and a surface. The length that a wedge covers is divided by this sine, so the
/// limit keeps that length finite.
pub const MIN_GLANCING_SINE: f32 = 0.01;

/// Directions in which the centre of an explosion looks for open space. The mean of the open directions approximates
/// the normal of the surface.
pub const SEARCH_DIRECTIONS: u32 = 16;

/// Shares of the speculative distance, which is 2 cm by default. A centre that is under a surface looks for open space
/// at each distance in turn. The short distances are for thin plates.
pub const SEARCH_DEPTHS: [f32; 3] = [1.0 / 16.0, 0.25, 1.0];
