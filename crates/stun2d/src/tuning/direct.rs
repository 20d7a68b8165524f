//! The rigidity, tolerances and budgets of the direct solver. Where a row is an angle, read radians for metres.

/// Masses of the block: the K of a rigid row. A pass leaves the inverse of this share of an impact's speed.
pub const RIGIDITY: f64 = 32.0;

/// The share of the block's mass that counts for the joints of a lighter machine in it, so that a track can still
/// stretch around its wheels.
pub const LOOSE_SHARE: f64 = 1.0 / 32.0;

/// Metres that a rigid row may give under motors, springs and outside forces. The rigidity is raised to keep to this,
/// which nobody sees.
pub const MAX_GIVE: f64 = 1e-3;

/// Times by which the rigidity may be raised. Much more would lose light bodies in rounding.
pub const MAX_HARDENING: f64 = 1e5;

/// Times as rigid as any other contact: a contact with the level. Where a kinematic body crushes something against the
/// level, one contact has to give, and it must not be the level's.
pub const LEVEL_WEIGHT: f64 = 16.0;

/// The share of its error that a row closes in a sub-step: the Baumgarte factor β. At 1, the row would ring.
pub const CLOSING_SHARE: f64 = 0.4;

/// Metres of unexplained error that a row pushes against. So little adds no speed that shows.
pub const PUSHED_ERROR: f64 = 2e-5;

/// Metres of unexplained error from which the bodies are moved to close it. Less does not show, and is not worth a
/// pass.
pub const CLOSED_ERROR: f64 = 1e-3;

/// Metres of penetration, and of gap, that a contact leaves as they are. Rigid contacts that all tried to close to
/// nothing would share their load by rounding errors, and change their active set in every pass.
pub const CONTACT_PLAY: [f64; 2] = [CLOSED_ERROR, 0.1 * CLOSED_ERROR];

/// Metres of error that a joint does not feel. Rounding would otherwise put a load on a loop of joints.
pub const JOINT_PLAY: f64 = 1e-5;

/// A share of the load that overloads the soft step. Above it, a contact keeps its island in the direct solver. The
/// difference between the two loads is hysteresis.
pub const STILL_LOADED: f64 = 0.25;

/// Radians of an angle's error that one pass closes. The Jacobian holds for only so much of a turn.
pub const MAX_ANGLE_CLOSED: f32 = 0.25;

/// The least ratio of a gear for which its row is made stiffer, so that the slow joint is held as well as the fast
/// joint.
pub const MIN_GEAR_RATIO: f64 = 1e-3;

/// The damping ratio of a link that flutters between its hinges under tension, as a string's overtones do. Nothing else
/// would stop that, since the link's centre stays still.
pub const FLUTTER_DAMPING: f64 = 0.002;

/// Metres a second of slip at which a motor goes from no force to its cap in one pass. Its guess then takes the slip
/// away. With a stiffer motor, the active set of a chain's hinges would be hard to find.
pub const MOTOR_SLIP: f64 = 0.05;

/// Slops by which a load may hold a joint open. A wider gap comes from a teleport, and is about to be closed.
pub const MAX_FORCED_GAP: f32 = 20.0;

/// The share of the added inertia's spin that outlasts a pass. The loss damps a shaking within a few steps, and hardly
/// slows a swing.
pub const KEPT_SPIN: f64 = 0.9;

/// Metres a second of closing at which a pass counts as half stalled. Rows that contradict each other close far more
/// slowly, and free rows far faster.
pub const STALLING_SPEED: f64 = 0.2;

/// A sine. An edge that is square to the normal within this angle is the face that the normal belongs to.
pub const FACE_SINE: f32 = 1e-3;

/// Radians, or shares of a body's size, for which the Jacobian and its factorisation are kept. A force that lags feeds
/// a swing, so this must be too little to keep a body awake.
pub const MAX_KEPT_MOTION: f64 = 2e-5;

/// Metres a second squared that are lost in rounding, and keep no body awake. A block at rest is not solved again for
/// less.
pub const UNNOTICED_ACCELERATION: f64 = 0.003;

/// Metres a second by which rows may miss their targets in a pass that is skipped. It is far below the sleep speed.
pub const IDLE_SPEED: f64 = 1e-4;

/// Metres a second by which a row on a bound may be past the speed at which it would leave that bound. Without this
/// margin, rounding would flip its state for ever.
pub const SPEED_TOLERANCE: f64 = 1e-3;

/// Metres a second squared that an error in a row's impulse may give to its bodies: a five-hundredth of gravity.
pub const ACCELERATION_TOLERANCE: f64 = 0.02;

/// The share by which sliding friction may lag behind its load. To follow more closely would take another
/// factorisation.
pub const FRICTION_LAG: f64 = 0.01;

/// Metres a second: more than gravity changes a velocity in a pass. A greater change is a crash.
pub const CALM_CHANGE: f64 = 0.1;

/// The share of the change of velocity in a crash that is added to the tolerances. Nobody sees a small error in a
/// crash, and to settle every contact of a tumbling heap takes many times as long.
pub const CRASH_SHARE: f64 = 0.05;

/// Steps in search of the active set. Each may take a factorisation, so after these the interior-point method is
/// cheaper.
pub const MAX_ACTIVE_SET_STEPS: usize = 10;

/// Times that the bounds of friction follow the load in a pass. They do so only once the active set is right, since the
/// loads of another set may be far too large.
pub const FRICTION_ROUNDS: usize = 2;

/// Steps of the interior-point method. It bounds the work; the number needed hardly depends on the size of the block.
pub const MAX_INTERIOR_STEPS: usize = 24;

/// The share of the way to the nearest bound that such a step may go. The method must stay strictly inside the bounds.
pub const TO_THE_BOUND: f64 = 0.99;

/// The least share of μ that such a step aims to keep. A faster fall would leave the central path.
pub const MIN_BARRIER_KEPT: f64 = 0.02;

/// Times that a pass is solved again because its own impulses ask for a far stiffer system. It bounds the work.
pub const MAX_REPEATS: usize = 4;

/// Joints that break one at a time in a pass. After those they go in doubling numbers, to bound the work.
pub const SINGLE_BREAKS: usize = 8;

/// Closing passes after an impact. Each leaves about the square of the angle that the last pass turned.
pub const MAX_CLOSINGS: usize = 4;
