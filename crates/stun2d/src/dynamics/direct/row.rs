//! Rows: the single equations that contacts and joints are made of.
//!
//! A row has a position q, whose speed is s = J v. In a pass, its impulse is a straight line between two bounds:
//!
//! p = clamp(guess + K (target − s), low, high)
//!
//! | Row | Target | Bounds |
//! |---|---|---|
//! | hold | 0 | none |
//! | stop | 0, or the speed that uses up its gap | one sign |
//! | friction | the speed of the surface | ± μ × the normal impulse |
//! | motor | its speed | ± its cap |
//! | spring | −rate × C, where C is its error | none, or a cap |
//!
//! K is a mass. For a rigid row it is many times that of the whole block, so the target is nearly met. The guess is the
//! steady impulse so far, and removes what is left, as in the method of multipliers: nothing creeps under friction, and
//! motors keep their speed. A spring has no guess.
//!
//! The guess of a hold or a stop is also kept within a little play of −β K C / h. So they give way as stiff springs do,
//! and holds that contradict each other settle on finite forces. The error that goes with the guess is **explained** by
//! the load. Any more is not pushed against, since that would add speed, but [closed](super::closing).

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A hold or a stop.
    Hold,
    Friction,
    Motor,
    Spring,
}

/// What one row is to do in a step.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub role: Role,
    /// K. A hold and friction are rigid, and theirs is this times the rigidity.
    pub weight: f64,
    /// The ends of a hold, which are equal unless it is a stop. A spring rests at the first.
    pub range: [f64; 2],
    /// The target is `speed` − `rate` × C.
    pub speed: f64,
    pub rate: f64,
    /// The greatest force, and what is added to that for each unit of the force in the first two rows.
    pub cap: f64,
    pub friction: f64,
    /// The force at the end of the last step.
    pub force: f32,
    /// A metre or a radian, and the most of an error that may be closed in one pass.
    pub unit: f32,
    pub most_closing: f32,
    /// In units: how far a hold may be below its origin, and above it, without feeling that.
    pub play: [f64; 2],
}

impl Row {
    /// A row that does nothing.
    pub const IDLE: Self = Self {
        role: Role::Spring,
        weight: 0.0,
        range: [0.0; 2],
        speed: 0.0,
        rate: 0.0,
        cap: 0.0,
        friction: 0.0,
        force: 0.0,
        unit: 1.0,
        most_closing: 0.0,
        play: [0.0; 2],
    };

    /// A row that opposes its speed, once it is given a weight.
    pub const DAMPER: Self = Self { cap: f64::INFINITY, ..Self::IDLE };

    /// Whether its impulse may come to a bound, and leave it.
    #[inline(always)]
    pub fn has_bounds(&self) -> bool {
        (self.range[0] < self.range[1]) | (self.friction > 0.0) | ((0.0 < self.cap) & (self.cap < f64::INFINITY))
    }
}
