//! One row of a Jacobian: how a length C between two bodies changes as they move.
//!
//! ```text
//! Ċ = u_b · v_b + k_b ω_b − u_a · v_a − k_a ω_a
//! ```
//!
//! v and ω are a body's velocity and spin, u the direction in which the row acts on it, and k = r × u for its lever r.

use crate::dynamics::constraint::{Ends, Velocity};
use crate::math::wide::Vector;
use std::ops::{Add, Mul, Sub};
use stun2d_lanes::Lanes;

/// The directions u and the arms k. Times an impulse along the row, it is what each body gets.
#[derive(Clone, Copy, Default)]
pub(super) struct Row<L> {
    pub directions: [Vector<L>; 2],
    pub arms: [L; 2],
}

impl<L: Lanes> Row<L> {
    #[inline(always)]
    pub fn new(directions: [Vector<L>; 2], levers: [Vector<L>; 2]) -> Self {
        Self { directions, arms: [levers[0].cross(directions[0]), levers[1].cross(directions[1])] }
    }

    /// The row with a torque added, such that its impulse spins both bodies alike, and that torque. `shares` are the
    /// bodies' shares of their inverse inertia.
    #[inline(always)]
    pub fn without_turning(self, shares: [L; 2]) -> (Self, L) {
        let couple = -(shares[0] * self.arms[0] + shares[1] * self.arms[1]);
        (Self { arms: [self.arms[0] + couple, self.arms[1] + couple], ..self }, couple)
    }

    #[inline(always)]
    pub fn speed(&self, [a, b]: &[Velocity<L>; 2]) -> L {
        (self.directions[1].dot(b.linear) - self.directions[0].dot(a.linear))
            + (self.arms[1] * b.angular - self.arms[0] * a.angular)
    }

    /// The change in speed that a unit impulse makes.
    #[inline(always)]
    pub fn inverse_effective_mass(&self, ends: &Ends<L>) -> L {
        let mut sum = L::zero();
        for end in 0..2 {
            let (direction, arm) = (self.directions[end], self.arms[end]);
            sum += ends.inverse_mass[end] * direction.dot(direction) + ends.inverse_inertia[end] * arm * arm;
        }
        sum
    }

    /// Applies a row that has been multiplied by its impulse.
    #[inline(always)]
    pub fn apply(self, ends: &Ends<L>, velocities: &mut [Velocity<L>; 2]) {
        velocities[0].linear -= self.directions[0] * ends.inverse_mass[0];
        velocities[1].linear += self.directions[1] * ends.inverse_mass[1];
        ends.apply_angular(velocities, self.arms);
    }
}

impl<L: Lanes> Mul<L> for Row<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, k: L) -> Self {
        Self {
            directions: [self.directions[0] * k, self.directions[1] * k],
            arms: [self.arms[0] * k, self.arms[1] * k],
        }
    }
}

impl<L: Lanes> Add for Row<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let directions = [self.directions[0] + other.directions[0], self.directions[1] + other.directions[1]];
        Self { directions, arms: [self.arms[0] + other.arms[0], self.arms[1] + other.arms[1]] }
    }
}

impl<L: Lanes> Sub for Row<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + other * L::splat(-1.0)
    }
}
