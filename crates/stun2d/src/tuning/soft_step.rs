//! The springs and limits of the soft step.

/// Hertz of a contact between bodies of like mass, at the default sub-steps. A spring needs eight sub-steps for each
/// swing. Any other contact, and a joint, has twice this.
pub const CONTACT_HERTZ: f32 = 30.0;

/// A ratio of masses. A body that is so much heavier than another can press it through a wall, as a kinematic body can.
pub const UNYIELDING_MASS_RATIO: f32 = 8.0;

/// A damping ratio. It is high, so that a penetration is pushed out gently and never rings.
pub const CONTACT_DAMPING: f32 = 10.0;

/// A damping ratio. Above 1 a joint does not ring, and more would close its error slowly.
pub const JOINT_DAMPING: f32 = 2.0;

/// Metres of penetration that begin to show. A load that would press a contact in so far hands its island to the direct
/// solver.
pub const BEARABLE_GIVE: f32 = 0.01;

/// Steps of its present change that are taken off a contact's load before that test, to leave out the passing loads of
/// an avalanche.
pub const LASTING_STEPS: f32 = 4.0;

/// A share. Two contact points whose effective masses differ by less from their coupling, as on a body that cannot
/// turn, make a singular block, and are not told apart.
pub const DISTINCT_POINTS: f32 = 0.01;

/// Radians by which a normal is turned for the middle of a step. The series that turns it holds only for small angles.
pub const MAX_NORMAL_TURN: f32 = 0.5;

/// A share of a body's inverse mass. The exact solvers leave it so much along a locked axis, so that a kinematic body
/// that runs into the lock gives a finite impulse. The lock takes back the speed that this gives.
pub const LOCK_GIVE: f32 = 1e-8;

/// Radians of its swing that an elastic joint between two dynamic bodies may make in a sub-step. One pass leaves the forces in
/// a net behind its stretch, and from about 1.6 that lag feeds a vibration. A stiffer joint is for the direct solver, and is
/// held to this only in a net that is too large for that.
pub const MAX_SWING_IN_NET: f32 = 1.3;
