//! When a contact manifold is kept or made anew, and which normals a surface accepts.

/// Radians a second. While body `a` spins more slowly, the normal in the world is not turned with it, so that the
/// tremor of a resting pile does not tilt its normals.
pub const STEADY_SPIN: f32 = 0.03;

/// Radians by which such a normal may be out of date before it is turned after all.
pub const MAX_NORMAL_LAG: f32 = 0.02;

/// A share of a body's thickness. From this penetration into something that does not give way, its path is searched for
/// tunnelling.
pub const PRESSED_DEPTH: f32 = 0.25;

/// Metres that a manifold may slide along a face of the level. Past that, rounding in the normal would show in the
/// separations.
pub const MAX_GLIDE: f32 = 16.0;

/// A cosine: 37°. A normal that has turned further is a new contact, and gets no warm start.
pub const SAME_NORMAL_COSINE: f32 = 0.8;

/// The share of the step at which the lever arms of a single point are taken. Arms that lag feed a rocking motion.
/// Those of the middle of the step would keep it up for ever, so they lead a little.
pub const ROLLING_LEAD: f32 = 0.75;

/// Collision tests of one pair in a step. A face, then a corner, then the place where the parts meet takes three.
pub const MAX_TESTS: usize = 5;

/// Radians. The speeds of the contact points hold only for a small turn.
pub const MAX_TURN_BETWEEN_TESTS: f32 = 0.3;

/// A cosine: 8°. A body that one plane has stopped cannot run into another plane that is so nearly parallel.
pub const SAME_PLANE_COSINE: f32 = 0.99;

/// A sine: 6°. Faces within this angle count as parallel.
pub const PARALLEL_SINE: f32 = 0.1;

/// Radians within which a normal counts as a face's own. It is a few hundred roundings.
pub const ON_FACE_ANGLE: f32 = 2e-4;

/// Radians. A normal this near to that of a covered face is refused with it, since a slightly tilted box would catch on
/// it too.
pub const NEAR_FACE_ANGLE: f32 = 0.1;

/// A cosine: 45°. A segment at a greater angle to a face juts out from that face, rather than continuing it.
pub const JUT_COSINE: f32 = 0.7;

/// Slops by which a face reaches past its ends, to bridge a crack between tiles.
pub const FACE_OVERHANG: f32 = 0.5;

/// A cosine: 72°. A one-way platform holds only where its normal is within this angle of its solid side, so slopes hold
/// and ends do not.
pub const ONE_WAY_COSINE: f32 = 0.3;

/// A cosine: 45°. The same at its corner, so that a ball can enter the platform from the end.
pub const ONE_WAY_CORNER_COSINE: f32 = 0.7;

/// Metres a second of slip below which a contact has its static friction. A solver leaves less slip in a contact that
/// holds, and a contact that breaks free passes this speed within a few steps.
pub const MAX_STICKING_SPEED: f32 = 0.01;
