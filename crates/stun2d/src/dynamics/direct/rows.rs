//! Four [rows](super::row) at a time, as they go through the passes of a step.
//!
//! Each row has a **state**: its impulse is free, or at one of its bounds. The states of all the rows are the active
//! set that the [system](super::system) searches for.

use super::row::{Role, Row};
use super::tolerance::Tolerance;
use crate::dynamics::islands::Member;
use crate::math::Real;
use crate::tuning::direct::{CLOSED_ERROR, CLOSING_SHARE, FRICTION_LAG, IDLE_SPEED, PUSHED_ERROR};
use std::ops::Range;
use stun2d_lanes::{Doubles, Mask};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Pass {
    /// One phase of an impact, which takes no time.
    Impact,
    #[default]
    FirstBiased,
    Biased,
    /// Finds a movement that closes errors. It is not kept as a velocity.
    Close,
    Relax,
}

impl Pass {
    /// The share of a sub-step for which its forces act.
    #[inline(always)]
    pub fn span(self) -> f64 {
        if self == Self::Biased { 1.0 } else { 0.5 }
    }
}

/// A row in each lane. What every pass reads comes first.
#[derive(Default)]
#[repr(C)]
pub(super) struct Rows<D: Doubles> {
    /// Its constraint's first pair in the Jacobian, and its couplings in the block's plan.
    pub pair: u32,
    pub couplings: Range<u32>,
    /// The bits of `is_free` with which the matrix was last factorised.
    pub factorized_free: u32,
    /// Whether a lane's state can change. It cannot in a weld or a free hinge.
    pub has_bounds: bool,
    /// The rigidity of its rigid rows, unless a load asks for more.
    least_rigidity: f64,

    /// The **state**: whether the impulse is taken to be between its bounds and, if not, whether it is at the high one.
    pub is_free: D::Mask,
    pub is_high: D::Mask,
    /// K, K as the matrix has it, and guess + K × target.
    pub stiffness: D,
    pub effective_stiffness: D,
    offset: D,
    pub low: D,
    pub high: D,
    pub speed: D,
    pub impulse: D,
    /// The force of the last pass, times h; and of that and the one before, the nearer to zero. The other may have been
    /// an impact, which is over.
    pub previous: D,
    pub steady: D,

    pub position: D,
    origin: D,
    /// What the turning of the bodies adds to the position in a sub-step, beyond h s.
    pub drift: D,
    /// 1 for a stop at the low end of its range, −1 for one at the high end, and otherwise 0.
    side: D,
    is_hold: D::Mask,
    is_spring: D::Mask,
    pub is_rigid: D::Mask,
    pub weight: D,
    /// The error that a unit of impulse explains.
    compliance: D,
    goal: D,
    rate: D,
    play: [D; 2],
    pub unit: D,
    most_closing: D,

    /// The greatest force, times h.
    pub cap: D,
    friction: D,
    /// The bounds without friction.
    floor: D,
    ceiling: D,
    /// The impulse with which a stop has sprung back in the last pass. The next may take that back.
    sprung: D,
    width: D,
    /// The impulse that changes the row's speed by a unit, in its own bodies alone.
    pub unit_impulse: D,
}

/// What a closing pass changes, though it is no part of the motion.
#[derive(Clone, Copy)]
pub(super) struct Interrupted<D: Doubles> {
    states: [D::Mask; 2],
    impulse: D,
}

macro_rules! each_row {
    ($rows:ident, |$row:ident| $value:expr) => {
        each_row!($rows, $row, $value, 0 1 2 3)
    };
    ($rows:ident, $row:ident, $value:expr, $($lane:literal)*) => {
        D::new([$({
            let $row = &$rows[$lane];
            f64::from($value)
        }),*])
    };
}

impl<D: Doubles> Rows<D> {
    /// `mass` is each row's effective mass, and `h` the sub-step.
    #[inline(always)]
    pub fn new(rows: &[Row; 4], member: &Member, position: D, mass: D, least_rigidity: f64, h: f64) -> Self {
        let (zero, h) = (D::zero(), D::splat(h));
        let (start, end) = (each_row!(rows, |row| row.range[0]), each_row!(rows, |row| row.range[1]));
        let (is_stop, is_nearer_end) = (start.less(end), (end - position).less(position - start));
        let side = D::select(is_nearer_end, D::splat(-1.0), D::splat(1.0)).keep(is_stop);
        let (cap, friction) = (each_row!(rows, |row| row.cap) * h, each_row!(rows, |row| row.friction));
        let (unit, impulse) = (each_row!(rows, |row| row.unit), each_row!(rows, |row| row.force) * h);
        let (floor, ceiling) = (-cap.keep(!zero.less(side)), cap.keep(!side.less(zero)));
        let (low, high) = (floor - grip(friction, impulse), ceiling + grip(friction, impulse));
        let impulse = impulse.clamp(low, high);
        // Sliding friction may have lagged behind its load.
        let raised = impulse * D::splat(1.0 + 2.0 * FRICTION_LAG);
        Self {
            pair: member.pair,
            couplings: member.couplings.clone(),
            factorized_free: 0,
            has_bounds: rows[0].has_bounds() | rows[1].has_bounds() | rows[2].has_bounds() | rows[3].has_bounds(),
            least_rigidity,
            is_free: low.less(raised) & raised.less(high),
            is_high: !raised.less(high),
            stiffness: zero,
            effective_stiffness: zero,
            offset: zero,
            low,
            high,
            speed: zero,
            impulse,
            previous: impulse,
            steady: impulse,
            position,
            origin: D::select(is_stop & is_nearer_end, end, start),
            drift: zero,
            side,
            is_hold: zero.less(each_row!(rows, |row| row.role == Role::Hold)),
            is_spring: zero.less(each_row!(rows, |row| row.role == Role::Spring)),
            is_rigid: zero.less(each_row!(rows, |row| matches!(row.role, Role::Hold | Role::Friction))),
            weight: each_row!(rows, |row| row.weight),
            compliance: zero,
            goal: each_row!(rows, |row| row.speed),
            rate: each_row!(rows, |row| row.rate),
            play: [each_row!(rows, |row| row.play[0]) * unit, each_row!(rows, |row| row.play[1]) * unit],
            unit,
            most_closing: each_row!(rows, |row| row.most_closing),
            cap,
            friction,
            floor,
            ceiling,
            sprung: zero,
            width: end - start,
            unit_impulse: mass * unit,
        }
    }

    /// Sets K for passes of some span.
    #[inline(always)]
    pub fn set_stiffness(&mut self, rigidity: f64, span: f64, h: f64) {
        let of_others = D::select(self.is_spring, D::splat(span), D::splat(1.0));
        self.stiffness =
            self.weight * D::select(self.is_rigid, D::splat(rigidity.greater(self.least_rigidity)), of_others);
        self.compliance = (D::splat(h / CLOSING_SHARE) / self.stiffness).keep(self.is_hold);
    }

    /// The error C.
    #[inline(always)]
    fn error(&self) -> D {
        self.position - self.origin
    }

    /// Sets the targets, guesses and bounds of a pass. `rate` is 1 / `h`.
    #[inline(always)]
    pub fn aim(&mut self, pass: Pass, h: D, rate: D) {
        let (zero, span) = (D::zero(), D::splat(pass.span()));
        if self.has_bounds && matches!(pass, Pass::FirstBiased | Pass::Biased) {
            self.face_nearer_end(h);
        }
        let (error, explained) = (self.error(), -self.steady * self.compliance);
        let felt = explained.clamp(error - self.play[1], error + self.play[0]);
        let is_open = zero.less(felt * self.side);
        let (gap, driven) = (error.keep(is_open), self.goal - self.rate * error);
        let steady = self.steady * span;
        let (of_holds, of_others, guess) = match pass {
            Pass::Impact => (-gap * rate, self.goal, zero),
            Pass::FirstBiased | Pass::Biased => {
                let most = (explained.abs() + self.unit * D::splat(PUSHED_ERROR)).min(self.most_felt());
                let closed = D::select(is_open, gap, felt.clamp(-most, most) * span * D::splat(CLOSING_SHARE));
                let driven = driven - (self.drift * rate).keep(self.is_rigid);
                (-(closed + self.drift) * rate, driven, steady.keep(!(self.is_hold | self.is_spring)))
            }
            Pass::Close => (-D::select(is_open, gap, error.clamp(-self.closing(), self.closing())) * rate, zero, zero),
            Pass::Relax => (-gap * rate, driven, steady.keep(!(is_open | self.is_spring))),
        };
        self.offset = guess + self.stiffness * D::select(self.is_hold, of_holds, of_others);
        if self.has_bounds {
            let impulses = match pass {
                Pass::Close => [zero; 2],
                Pass::Impact => [self.sprung, -self.sprung],
                _ => [self.sprung, steady],
            };
            // A spring that only pulls is slack while its gap is open.
            self.set_bounds((self.cap * span).keep(!(self.is_spring & is_open)), impulses);
        }
    }

    /// Has motors and springs oppose any change from this speed. An impact is too short for them to drive anything.
    #[inline(always)]
    pub fn keep_speed(&mut self, speed: D) {
        self.goal = D::select(self.is_rigid, self.goal, speed);
    }

    /// Has the stops give these impulses or more in the next phase of an impact.
    #[inline(always)]
    pub fn give_at_least(&mut self, impulse: D) {
        self.sprung = -impulse;
        self.is_free = self.is_free & !D::zero().less(impulse);
    }

    /// A stop guards one end of its range: the nearer to where the position is about to be.
    #[inline(always)]
    fn face_nearer_end(&mut self, h: D) {
        let ahead = (self.error() + self.speed * h) * self.side;
        let turns = self.width.less(ahead + ahead);
        if turns.any() {
            self.origin = self.origin + (self.width * self.side).keep(turns);
            self.side = D::select(turns, -self.side, self.side);
            for impulse in [&mut self.previous, &mut self.steady, &mut self.sprung] {
                *impulse = impulse.keep(!turns);
            }
            self.is_free = self.is_free & !turns;
            self.is_high = (self.is_high & !turns) | (turns & self.side.less(D::zero()));
        }
    }

    /// The stops may take back `sprung`, and friction is for the `expected` impulses.
    #[inline(always)]
    fn set_bounds(&mut self, cap: D, [sprung, expected]: [D; 2]) {
        self.floor = -cap.keep(!D::zero().less(self.side)) - sprung;
        self.ceiling = cap.keep(!self.side.less(D::zero())) - sprung;
        self.follow_load(expected);
        let is_unbounded = !D::select(self.is_high, self.high, self.low).abs().less(D::splat(f64::INFINITY));
        self.is_free = (self.is_free | is_unbounded) & self.low.less(self.high);
    }

    #[inline(always)]
    fn follow_load(&mut self, impulse: D) {
        let grip = grip(self.friction, impulse);
        (self.low, self.high) = (self.floor - grip, self.ceiling + grip);
    }

    /// Remembers the impulses of a pass of the motion. `scale` is the inverse of its span.
    #[inline(always)]
    pub fn record(&mut self, scale: f64) {
        let (zero, mut latest) = (D::zero(), self.impulse * D::splat(scale));
        if self.has_bounds {
            latest = latest.keep(!(latest * self.side).less(zero));
            let is_compressed = (self.error() * self.side).less(-self.play[0]) & zero.less(latest * self.side);
            self.sprung = self.impulse.keep(is_compressed & self.is_hold);
        }
        self.steady = self.previous.clamp(latest.min(zero), latest.max(zero));
        self.previous = latest;
    }

    /// A hold pushes no harder for an error beyond this. What is crushed would otherwise store energy without bound.
    #[inline(always)]
    fn most_felt(&self) -> D {
        self.most_closing + self.unit * D::splat(2.0 * CLOSED_ERROR)
    }

    /// How much of each hold's error its load does not explain.
    #[inline(always)]
    fn unexplained(&self) -> D {
        let is_open = D::zero().less(self.error() * self.side);
        (self.error().abs().min(self.most_felt()) - self.previous.abs() * self.compliance).keep(self.is_hold & !is_open)
    }

    /// The lanes whose errors are to be closed by moving the bodies.
    #[inline(always)]
    pub fn is_out_of_place(&self) -> D::Mask {
        (self.unit * D::splat(CLOSED_ERROR)).less(self.unexplained())
    }

    /// How far those lanes are to move in one pass: well into their play.
    #[inline(always)]
    pub fn closing(&self) -> D {
        (self.unexplained() - self.play[0] * D::splat(0.25)).min(self.most_closing).keep(self.is_out_of_place())
    }

    #[inline(always)]
    pub fn interrupt(&self) -> Interrupted<D> {
        Interrupted { states: [self.is_free, self.is_high], impulse: self.impulse }
    }

    /// Goes on from before a closing pass, with a `share` of what that has left open as a load.
    #[inline(always)]
    pub fn resume(&mut self, interrupted: &Interrupted<D>, share: f64) {
        let preload = (self.impulse * D::splat(CLOSING_SHARE * share)).keep(self.is_rigid);
        (self.previous, self.steady) = (self.previous + preload, self.steady + preload);
        ([self.is_free, self.is_high], self.impulse) = (interrupted.states, interrupted.impulse);
    }

    /// Makes the impulses of this pass the given ones, and those of later passes zero.
    #[inline(always)]
    pub fn end_with(&mut self, impulse: D) {
        (self.floor, self.ceiling, self.low, self.high) = (impulse, impulse, impulse, impulse);
        (self.cap, self.side, self.sprung, self.has_bounds) = (D::zero(), D::zero(), D::zero(), true);
        (self.is_free, self.is_hold) = Default::default();
    }

    /// The impulse at the present speed, if it had no bounds.
    #[inline(always)]
    pub fn unbounded(&self) -> D {
        self.offset - self.stiffness * self.speed
    }

    /// The impulse at the present speed, if the states are right.
    #[inline(always)]
    pub fn assumed(&self) -> D {
        D::select(self.is_free, self.unbounded(), D::select(self.is_high, self.high, self.low))
    }

    /// The impulse that a spring or a motor would give at the present speed, if it had no cap.
    #[inline(always)]
    pub fn demand(&self, span: f64) -> D {
        (self.steady * D::splat(span)).keep(!self.is_spring) - self.stiffness * (self.rate * self.error() + self.speed)
    }

    /// The lanes that need an impulse at the present speed.
    #[inline(always)]
    pub fn is_needed(&self) -> D::Mask {
        let (zero, unbounded) = (D::zero(), self.unbounded());
        let is_off_target = (self.stiffness * self.unit * D::splat(IDLE_SPEED)).less(unbounded.abs());
        let acts = zero.less(unbounded.clamp(self.low, self.high).abs());
        (is_off_target & acts) | zero.less(self.low) | self.high.less(zero)
    }

    /// Takes the impulses after a step of Newton's method.
    #[inline(always)]
    pub fn take_impulses(&mut self) {
        self.impulse = self.assumed().clamp(self.low, self.high);
    }

    /// The lanes of friction for which it matters that the load is not what their bounds were set for.
    #[inline(always)]
    pub fn has_new_load(&self, tolerance: Tolerance) -> D::Mask {
        let (grip, size) = (grip(self.friction, self.impulse), self.impulse.abs());
        let allowed = self.unit_impulse * D::splat(tolerance.impulse) + size * D::splat(FRICTION_LAG);
        allowed.less((self.ceiling + grip - self.high).abs()) & !(self.is_free & size.less(grip))
    }

    /// Corrects and gives the lanes whose state is wrong or, with `follows_load`, whose bound of friction is.
    #[inline(always)]
    pub fn review(&mut self, follows_load: bool, tolerance: Tolerance) -> D::Mask {
        let (unbounded, assumed, had_room) = (self.unbounded(), self.assumed(), self.low.less(self.high));
        if follows_load {
            self.follow_load(self.impulse);
        }
        let lag = (assumed.abs() * D::splat(FRICTION_LAG)).keep(!self.is_free);
        let allowed = self.unit_impulse * D::splat(tolerance.impulse) + lag;
        let is_off = allowed.less((unbounded.clamp(self.low, self.high) - assumed).abs());
        let is_far = (self.stiffness * self.unit * D::splat(tolerance.speed)).less((unbounded - assumed).abs());
        let is_wrong = is_off & (self.is_free | is_far);
        if is_wrong.any() {
            let is_high = !unbounded.less(self.high);
            // What slid one way and now slides the other has most likely stopped.
            let reverses = ((is_high & !self.is_high) | (self.is_high & !is_high)) & !self.is_free & had_room;
            let is_free = ((self.low.less(unbounded) & !is_high) | reverses) & self.low.less(self.high);
            self.is_free = (is_wrong & is_free) | (self.is_free & !is_wrong);
            self.is_high = (is_wrong & is_high) | (self.is_high & !is_wrong);
        }
        is_wrong
    }
}

/// The most friction that goes with these impulses.
#[inline(always)]
fn grip<D: Doubles>(friction: D, impulse: D) -> D {
    let [first, second, ..] = impulse.to_array();
    friction * D::splat((first + second).greater(0.0))
}
