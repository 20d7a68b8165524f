//! The constants of liquids. Lengths are in spacings, unless they say otherwise.

/// Metres: the spacing of a liquid that is given none.
pub const DEFAULT_SPACING: f32 = 0.1;
/// The radius of the kernel. It holds two shells of neighbours. With one, a heap of particles stands like sand.
pub const KERNEL_RADIUS: f32 = 2.1;
/// The distance within which particles are neighbours. The kernel is then down to a thousandth of its value at one spacing,
/// and the rest of it would add a sixth to the pairs.
pub const REACH: f32 = 1.95;

/// Metres: the depth that a liquid is made for by default.
pub const DEFAULT_DEPTH: f32 = 5.0;
/// The least and the greatest default depth, since fine particles are for small vessels, and coarse ones for large.
pub const DEFAULT_DEPTH_RANGE: [f32; 2] = [50.0, 100.0];
/// The strain at the bottom of that depth. A column then loses half as much of its volume.
pub const STRAIN_AT_DEPTH: f32 = 0.0307;
/// Pressure stops rising at this strain. Beyond it, the pairs of a crushed heap would be too stiff for a sub-step.
pub const MAX_STRAIN: f32 = 0.15;
/// How far sound may travel in a sub-step. A splash is stable up to about 1.3.
pub const SOUND_PER_SUBSTEP: f32 = 1.12;
/// A step that would need more sub-steps gets a softer and thinner liquid instead.
pub const MAX_SUBSTEPS: u32 = 256;

/// The extra stiffness against a sudden strain, as a share. It damps sound, and leaves flows alone.
pub const SUDDEN_STIFFNESS: f32 = 0.25;
/// The time over which a strain stops being sudden, as a share of the time that sound takes to cross the depth. It is
/// 2 / π, which damps the slowest mode of a column most.
pub const STRAIN_MEMORY: f32 = std::f32::consts::FRAC_2_PI;
/// The viscosity along the line between any two particles, in spacings × the speed of a wave one spacing deep. It damps the jostling of single particles.
pub const LEAST_VISCOSITY: f32 = 0.03;
/// The viscosity between two particles that close on each other, in spacings × their weighted speed.
pub const SHOCK_VISCOSITY: f32 = 1.67;
/// The most viscosity of the liquid, and of a shock, in square spacings for each sub-step. Their sum is stable.
pub const VISCOSITY_PER_SUBSTEP: [f32; 2] = [0.1, 0.045];

/// The surface tension that a cohesive pressure gives, in spacings. It is measured by the depth of a puddle.
pub const TENSION_PER_COHESION: f32 = 0.07;
/// The strain to which cohesion may squeeze a liquid.
pub const COHESIVE_STRAIN: f32 = 0.03;
/// The viscosity that cohesion adds, in spacings × √(pressure / density). It takes the heat of particles that bind.
pub const COHESIVE_VISCOSITY: f32 = 0.05;
/// The distance within which cohesion repels, and the strength of that. Particles at a surface would otherwise pair up.
pub const CORE: [f32; 2] = [0.85, 3.0];
/// The pressure by which two liquids repel each other, as a depth of their difference in density. It keeps each
/// together in blobs.
pub const AVERSION: f32 = 6.0;
/// The speed of a drop in another liquid, in √(its buoyant acceleration × the spacing).
pub const DROP_SPEED: f32 = 0.6;
/// Steps between searches for such drops.
pub const STEPS_PER_LAYERING: u64 = 4;
/// The distance within which no other particle is between two.
pub const NEXT_TO: f32 = 1.35;
/// How much higher a particle must be than another, to count as above it. Beside a wall, neighbours differ by only 0.4.
pub const LEAST_RISE: f32 = 0.3;

/// How far two particles may close on each other before neighbours are found again. They are found for the middle of that
/// time, so two that are missed come no nearer than they rest.
pub const CLOSING_PER_SEARCH: f32 = 2.4;
/// How far a particle is moved to upset a perfect balance. It outlasts rounding within a few thousand spacings of the origin.
pub const NUDGE: f32 = 0.005;
/// The most neighbours of a particle. At rest it has 12.
pub const MAX_NEIGHBOURS: usize = 32;
/// The particles that a thread takes at a time.
pub const PARTICLES_PER_TASK: usize = 256;
/// The particles that share one search for shapes.
pub const PARTICLES_PER_RUN: usize = 16;

/// How near a shape the sub-steps let a particle come. Under pressure it rests at half a spacing.
pub const WALL_GAP: f32 = 0.3;
/// How near a shape a particle is left if it has to be stopped after the step.
pub const WALL_SKIN: f32 = 0.1;
/// A part that counts for less than this share is the other side of a seam, and the rest is rounding.
pub const SEAM_SHARE: f32 = 0.01;
/// Spacings a second at which a particle leaves a shape that it is in, or too near.
pub const ESCAPE_SPEED: f32 = 10.0;
/// The coefficient of the turbulent drag of a wall whose friction is 1.
pub const WALL_DRAG: f32 = 0.15;
/// The most that the square of a light body's swing against the liquid may be, in radians for each sub-step. The limit is 4.
pub const MAX_SQUARED_SWING: f32 = 2.6;
/// The share of the way to its body's place that a mover goes in a sub-step, besides its velocity.
pub const FOLLOWED_SHARE: f32 = 0.25;
/// How near a shape a particle must be expected to come, for the two to be a touch. It leaves half a spacing for surprises.
pub const TOUCH_RANGE: f32 = 1.47;
/// Up to the first width, particles jam in a gap or stay out of it. From the second, they flow.
pub const NARROW_GAP: [f32; 2] = [2.0, 3.0];
/// The share of their pressure that particles pass on to a wall. It is measured as 0.93 to 0.95, and more would lift stones.
pub const PASSED_ON: f32 = 0.92;
/// The most samples of the pressure in a gap along one edge, or round one part.
pub const MAX_SAMPLES: u32 = 128;
/// How far from shapes, and from other particles, a new particle must be.
pub const ROOM: [f32; 2] = [0.45, 0.8];
/// The directions in which an explosion weighs the liquid. One is as wide as a particle that is 40 spacings away.
pub const BLAST_WEDGES: i32 = 256;

/// Spacings a second: the root mean square speed under which a thin liquid may sleep.
pub const SLEEP_SPEED: f32 = 0.5;
/// Square spacings a second: the viscosity that halves that speed. A thick liquid still has far to go when it is slow.
pub const SLEEP_VISCOSITY: f32 = 10.0;
/// The square of how many times faster its fastest particle may be.
pub const STRAY_UNREST: f32 = 16.0;
/// The unrest of a particle that is new or just woken, and the most that any has.
pub const FULL_UNREST: f32 = 2.0 * STRAY_UNREST;
/// Seconds over which unrest is averaged. A wave is still for a moment twice in each swing.
pub const UNREST_MEMORY: f32 = 0.5;
/// Steps between searches for pools that may sleep. A search costs about a third of a step.
pub const STEPS_PER_SLEEP_SEARCH: u64 = 16;
