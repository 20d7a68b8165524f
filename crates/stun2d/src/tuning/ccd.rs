//! Continuous collision detection and bounces.

/// Impacts of one body in a step. It bounds the work when a body rattles in a gap.
pub const MAX_IMPACTS: u32 = 32;

/// Joints for which an impact counts as one more, since an impact on a large machine costs as much as many others.
pub const JOINTS_PER_IMPACT: u32 = 4;

/// The share of its inner radius by which a part may penetrate another without an impact. At twice that, its middle
/// would be through.
pub const MAX_SINK: f32 = 0.5;

/// Steps. A pair bounces only if it closes faster than a × dt × this, where a is gravity or the load on the contact. A
/// lower bounce would be over before it could be seen, and the pair would never rest.
pub const RESTING_STEPS: f32 = 3.0;

/// A share of the sleep speed. Nothing bounces more slowly, so that a world with no gravity comes to rest too.
pub const MIN_BOUNCE_SPEED: f32 = 0.1;

/// The share of its closing speed that a collision keeps when its cluster contradicts itself. Any other collision keeps
/// far less.
pub const CRUSHED_SPEED_SHARE: f32 = 0.01;

/// Contacts. A body with more is costly to search around, so its path is searched again only if an impact has really
/// changed it.
pub const MANY_CONTACTS: u32 = 32;

/// Contacts in one impact, nearest first. It bounds the size of the system that is factorised.
pub const MAX_CLUSTER_CONTACTS: usize = 64;

/// Joints in one impact, for the same reason.
pub const MAX_CLUSTER_JOINTS: usize = 256;

/// Times that the normal impulse and friction of an impact are solved in turn. Each takes a third or more off the
/// error.
pub const MAX_FRICTION_PASSES: usize = 24;

/// A share of the normal impulse. A smaller change of friction ends those passes.
pub const FRICTION_PRECISION: f32 = 1e-4;

/// A ratio of extent to thickness. Below it, neither of two bodies in a crowd can pass through the other unseen, so
/// they need no continuous collision detection.
pub const LIKE_SIZE: f32 = 6.0;
