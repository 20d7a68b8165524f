//! One impact between two bodies.
//!
//! The speed of parting comes from the speed at the moment of touching, whether that is still ahead or already past:
//!
//! v_out² = e² (v_in² + 2as) − 2as
//!
//! where s is the separation and a the acceleration that closes it. With e = 1, no energy is gained or lost.

use crate::collide::manifold::FAR;
use crate::math::{Mat2, Real, Vec2};
use crate::store::{Bodies, Link, Manifold, Motion};

/// An impact less lively than this sets off no others; the solver, which is good at dead impacts, takes over.
pub(super) const LIVELY: f32 = 0.3;
/// Nothing bounces slower than its load, or gravity, would speed it up in so many steps.
const RESTING_STEPS: f32 = 3.0;

/// What decides whether a contact bounces.
pub(super) struct Rules {
    pub gravity: Vec2,
    pub least_speed: f32,
    pub dt: f32,
    /// See [`Settings::lookahead`](crate::Settings::lookahead).
    pub lookahead: f32,
}

impl Rules {
    /// The speed at which each point that hits in this step is to part, if any does.
    #[inline]
    pub fn parting_speeds(&self, pair: &Pair<'_>, manifold: &Manifold) -> Option<[Option<f32>; 2]> {
        let approaches = manifold.arms.map(|arms| -pair.speed(manifold.normal, arms));
        let resting = self.least_speed.greater(RESTING_STEPS * self.dt * pair.load(manifold));
        if approaches[0].greater(approaches[1]) <= resting || manifold.restitution == 0.0 {
            return None;
        }
        let [a, b] = pair.motions.map(|motion| motion.free_fall(self.gravity).dot(manifold.normal));
        let (closing, least) = (a - b, resting.greater(RESTING_STEPS * self.dt * a.abs().greater(b.abs())));
        let speeds = [0, 1].map(|point| {
            let (approach, gap) = (approaches[point], manifold.separations[point]);
            let hits = approach > least && gap < (approach + closing.greater(0.0) * self.lookahead) * self.lookahead;
            let squared = manifold.restitution * manifold.restitution * (approach * approach + 2.0 * closing * gap)
                - 2.0 * closing * gap;
            (hits && squared > 0.0).then(|| squared.sqrt())
        });
        speeds.iter().any(Option::is_some).then_some(speeds)
    }

    /// The least speeds of the points of a contact that takes a knock without bouncing, as the floor under a crate
    /// does: one that is dead, or bears weight. Up to these it does no work.
    pub fn holding_speeds(&self, pair: &Pair<'_>, manifold: &Manifold) -> Option<[Option<f32>; 2]> {
        let bears_weight = self.gravity != Vec2::ZERO && pair.load(manifold) > 0.5 * self.gravity.length();
        let speed = |point: usize| {
            let (speed, gap) = (pair.speed(manifold.normal, manifold.arms[point]), manifold.separations[point]);
            (gap < 0.5 * FAR).then(|| -speed.abs() - gap.greater(0.0) / self.dt)
        };
        (manifold.restitution < LIVELY || bears_weight).then(|| [0, 1].map(speed))
    }
}

/// Two bodies, with velocities that an impact may change.
pub(super) struct Pair<'a> {
    motions: [&'a Motion; 2],
    pub velocities: [Vec2; 2],
    pub spins: [f32; 2],
}

impl<'a> Pair<'a> {
    #[inline]
    pub fn new(link: &Link, bodies: &'a Bodies) -> Self {
        let [a, b] = link.bodies.map(|body| &bodies.motions[body]);
        Self { motions: [a, b], velocities: [a.velocity, b.velocity], spins: [a.spin, b.spin] }
    }

    #[inline]
    pub fn speed(&self, direction: Vec2, arms: [f32; 2]) -> f32 {
        direction.dot(self.velocities[1] - self.velocities[0]) + arms[1] * self.spins[1] - arms[0] * self.spins[0]
    }

    /// The acceleration with which the contact held them apart in the last step.
    #[inline]
    fn load(&self, manifold: &Manifold) -> f32 {
        (manifold.normal_forces[0] + manifold.normal_forces[1])
            * (self.motions[0].inverse_mass + self.motions[1].inverse_mass)
    }

    #[inline]
    fn response(&self, arms: [f32; 2], others: [f32; 2]) -> f32 {
        let of =
            |end: usize| self.motions[end].inverse_mass + self.motions[end].inverse_inertia * arms[end] * others[end];
        of(0) + of(1)
    }

    #[inline]
    fn apply(&mut self, direction: Vec2, arms: [f32; 2], impulse: f32) {
        for (end, impulse) in [-impulse, impulse].into_iter().enumerate() {
            self.velocities[end] += direction * (self.motions[end].inverse_mass * impulse);
            self.spins[end] += arms[end] * self.motions[end].inverse_inertia * impulse;
        }
    }

    /// Corrects the `impulses` so far to those that send the points apart, and gives the speed by which they were off.
    /// Two points are solved as a block, so that a box that lands flat leaves without spin.
    #[inline]
    pub fn part(&mut self, manifold: &Manifold, parting: [Option<f32>; 2], impulses: &mut [f32; 2]) -> f32 {
        let (normal, [first, second]) = (manifold.normal, manifold.arms);
        let (k11, k12, k22) =
            (self.response(first, first), self.response(first, second), self.response(second, second));
        let matrix = Mat2::from_columns([k11, k12], [k12, k22]);
        let given: [f32; 2] = (matrix * Vec2::from(*impulses)).into();
        let need = |point: usize| {
            parting[point].map_or(0.0, |speed| speed - self.speed(normal, manifold.arms[point]) + given[point])
        };
        let needed = [need(0), need(1)];
        let is_block = parting.iter().all(Option::is_some) && matrix.determinant() > 1e-4 * k11 * k22;
        let alone = needed.map(|speed| speed.greater(0.0));
        let wanted = match is_block.then(|| matrix.solve(needed.into())).flatten() {
            Some(both) if both.x >= 0.0 && both.y >= 0.0 => both.into(),
            _ if alone[0] * alone[0] * k22 >= alone[1] * alone[1] * k11 => [alone[0] / k11, 0.0],
            _ => [0.0, alone[1] / k22],
        };
        let more = Vec2::from(wanted) - std::mem::replace(impulses, wanted).into();
        self.apply(normal, first, more.x);
        self.apply(normal, second, more.y);
        (matrix * more).length()
    }

    /// Applies the friction that goes with a normal impulse.
    pub fn rub(&mut self, manifold: &Manifold, impulse: f32) {
        let (tangent, arms, most) = (-manifold.normal.perp(), manifold.tangent_arms, manifold.friction * impulse);
        let grip = (manifold.surface_speed - self.speed(tangent, arms)) / self.response(arms, arms);
        self.apply(tangent, arms, grip.within(-most, most));
    }
}
