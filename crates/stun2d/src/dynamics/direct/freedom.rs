//! The rows that a joint's limit, motor and spring become.

use super::row::{Role, Row};
use super::stiffness::Scales;
use crate::collision::sat::FAR;
use crate::dynamics::joints::DriveData;
use crate::math::Real;
use crate::tuning::direct::MOTOR_SLIP;
use std::f64::consts::TAU;

/// Makes the rows of one degree of freedom, which is a length or an angle.
#[derive(Clone, Copy)]
pub(super) struct CoordinateRows<'a> {
    pub scales: &'a Scales,
    /// A rigid row of this freedom, with no bounds.
    pub hold: Row,
    /// The force that a unit of the freedom's own amounts to.
    pub leverage: f64,
    /// See [`JointData::is_spring_absolute`](crate::dynamics::joints::JointData::is_spring_absolute).
    pub is_spring_absolute: bool,
}

impl CoordinateRows<'_> {
    #[inline(always)]
    pub fn limit(&self, drive: &DriveData) -> Row {
        let end = |end: f32| if end.abs() < FAR { f64::from(end) } else { f64::from(end) * f64::INFINITY };
        match has_limit(drive) {
            true => Row { range: [end(drive.low), end(drive.high)], force: drive.limit_force, ..self.hold },
            false => Row::IDLE,
        }
    }

    #[inline(always)]
    pub fn motor(&self, drive: &DriveData) -> Row {
        if drive.motor_max == 0.0 {
            return Row::IDLE;
        }
        let cap = f64::from(drive.motor_max).lesser(self.scales.most_force / self.leverage);
        let to_reach_cap = cap * self.scales.h / (MOTOR_SLIP * f64::from(self.hold.unit));
        let weight = to_reach_cap.lesser(self.hold.weight * self.scales.least_rigidity);
        Row { role: Role::Motor, weight, speed: drive.motor_speed.into(), cap, force: drive.motor_force, ..self.hold }
    }

    /// Each of the two rows that keep a pivot's anchors together.
    #[inline(always)]
    pub fn point(&self, linear: &DriveData, mass: f64, dt: f32) -> Row {
        match linear.hertz {
            ..0.0 => self.hold,
            0.0 => Row { speed: 0.0, rate: (linear.correction / dt).into(), ..self.motor(linear) },
            _ => Row { range: [0.0; 2], cap: self.motor(linear).cap, ..self.spring(linear, mass) },
        }
    }

    /// A spring's force is −k (C + τ s) − c s, where k = m ω² and c = 2 ζ m ω. Looking ahead by τ keeps a stiff spring
    /// stable. A slow one does not need that, and is spared most of it, so that it swings on as it should.
    #[inline(always)]
    pub fn spring(&self, drive: &DriveData, mass: f64) -> Row {
        let scale = if self.is_spring_absolute && mass > 0.0 { 1.0 / mass.sqrt() } else { 1.0 };
        let (omega, h) = (TAU * f64::from(drive.hertz) * scale, self.scales.h);
        let damping = 2.0 * f64::from(drive.damping) + omega * h * (2.0 * h * omega).lesser(1.0);
        let weight = (h * mass * omega * damping).lesser(self.hold.weight * self.scales.most_rigidity);
        let (range, force) = ([drive.target.into(); 2], drive.spring_force);
        Row { role: Role::Spring, weight, range, rate: omega / damping, force, ..self.hold }
    }
}

#[inline(always)]
pub(super) fn has_limit(drive: &DriveData) -> bool {
    drive.low > -FAR || drive.high < FAR
}
