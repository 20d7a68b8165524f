//! Turns what a kind of joint asks for into the numbers that the solvers read.

use super::{DriveData, Family, JointData, JointKind, JointOptions, Motor, Spring};
use crate::collision::sat::FAR;
use crate::error::check;
use crate::math::wide::whole_turns;
use crate::math::{Real, Transform};

/// What a joint asks of its two coordinates.
pub(super) struct Drives {
    angular: Drive,
    /// The travel of a slider, the length of a tether, or the error of a gear.
    linear: Drive,
    hold: Option<Hold>,
}

impl Drives {
    /// For the [pivot family](Family::Pivot).
    pub fn pivot(angular: Drive, hold: Hold) -> Self {
        Self { angular, linear: Drive::FREE, hold: Some(hold) }
    }

    /// For the other families.
    pub fn new(angular: Drive, linear: Drive) -> Self {
        Self { angular, linear, hold: None }
    }
}

/// How a pivot keeps its anchors together. Forces are in newtons, and may be infinite.
#[derive(Clone, Copy)]
pub(super) enum Hold {
    /// Against any force.
    Rigid,
    /// It stops them from sliding, with up to `max_force`, and closes the share `correction` of their gap in each step.
    Capped { max_force: f32, correction: f32 },
    /// On a spring, with up to `max_force`.
    Spring { spring: Spring, max_force: f32 },
}

/// The limit, motor and spring of one coordinate: an angle, a travel or a length.
#[derive(Clone, Copy)]
pub(super) struct Drive {
    /// Equal ends lock the coordinate. An infinite end leaves that side free.
    pub limit: Option<[f32; 2]>,
    pub motor: Option<Motor>,
    pub spring: Option<Spring>,
    /// Where the spring rests if it has no target.
    pub rest: f32,
    /// The share of the way to zero that the motor adds to its speed in each step.
    pub correction: f32,
}

impl Drive {
    pub const FREE: Self = Self { limit: None, motor: None, spring: None, rest: 0.0, correction: 0.0 };

    /// With the limit, motor and spring that the game has given.
    pub fn from_options(options: &JointOptions) -> Self {
        Self { limit: options.limit, motor: options.motor, spring: options.spring, ..Self::FREE }
    }

    pub fn within(low: f32, high: f32) -> Self {
        Self { limit: Some([low, high]), ..Self::FREE }
    }

    /// Resists all movement, with up to this force or torque.
    pub fn brake(max: f32) -> Self {
        Self { motor: Some(Motor::new(0.0, max)), ..Self::FREE }
    }

    fn apply(self, drive: &mut DriveData) {
        let [low, high] = self.limit.unwrap_or([-FAR, FAR]);
        let motor = self.motor.unwrap_or_default();
        let spring = self.spring.unwrap_or_default();
        (drive.low, drive.high) = (low.greater(-FAR), high.lesser(FAR));
        (drive.motor_speed, drive.motor_max) = (motor.speed, motor.max.lesser(check::MAX_AMOUNT));
        (drive.hertz, drive.damping, drive.target) =
            (spring.frequency(), spring.damping, spring.target.unwrap_or(self.rest));
        drive.correction = self.correction;
        // The solvers may skip a limit, motor or spring that is gone, so its force must not stay for the warm start.
        drive.motor_force = drive.motor_force.within(-drive.motor_max, drive.motor_max) + 0.0;
        drive.spring_force = if spring.frequency() > 0.0 { drive.spring_force } else { 0.0 };
        drive.limit_force = if drive.low > -FAR || drive.high < FAR { drive.limit_force } else { 0.0 };
    }
}

impl Hold {
    /// A pivot has no linear coordinate, so its hold takes that drive's place. Lanes tell a rigid hold by its negative
    /// frequency.
    fn apply(self, drive: &mut DriveData) {
        let cap = |force: f32| force.lesser(check::MAX_AMOUNT);
        [drive.hertz, drive.damping, drive.correction, drive.motor_max] = match self {
            Self::Rigid => [-1.0, 0.0, 0.0, f32::INFINITY],
            Self::Capped { max_force, correction } => [0.0, 0.0, correction, cap(max_force)],
            Self::Spring { spring, max_force } => [spring.frequency(), spring.damping, 0.0, cap(max_force)],
        };
    }
}

/// Sets a joint's drives from its options, and keeps the forces that still apply. A tether's options have a length.
pub(super) fn apply_options(kind: JointKind, options: &JointOptions, data: &mut JointData) {
    let Drives { angular, linear, hold } = (kind.spec().drives)(options);
    angular.apply(&mut data.angular);
    linear.apply(&mut data.linear);
    if let Some(hold) = hold {
        hold.apply(&mut data.linear);
    }
    if kind.takes("ratio") {
        data.ratio = options.ratio.unwrap_or(1.0);
    }
    data.is_spring_absolute = options.spring.is_some_and(|spring| spring.stiffness.is_some()).into();
    data.pulls_only = kind.takes("wrap").into();
    data.strengths = [options.break_force, options.break_torque].map(|strength| strength.unwrap_or(f32::INFINITY));
}

/// A joint's angle, with its whole turns, and its travel or length, for bodies with these poses.
pub(super) fn measure(kind: JointKind, data: &JointData, [a, b]: [Transform; 2]) -> (f32, f32) {
    let angle = (data.reference.inverse() * (a.rotation.inverse() * b.rotation)).angle();
    let (on_a, on_b) = (a * data.anchors[0], b * data.anchors[1]);
    let length = match kind.family() {
        Family::Gear => return (0.0, 0.0),
        Family::Slider => (on_b - on_a).dot(a.rotation * data.axis),
        Family::Tether if data.ratio > 0.0 => {
            on_a.distance(data.grounds[0]) + data.ratio * on_b.distance(data.grounds[1])
        }
        Family::Tether | Family::Pivot => on_a.distance(on_b),
    };
    (angle + whole_turns(data.angular.position - angle), length + data.wrapped_length)
}
