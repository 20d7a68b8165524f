//! Contact constraint: prevents penetration at up to two points, with Coulomb friction and rolling resistance.
//!
//! ```text
//! s = s₀ + n · (Δx_b − Δx_a) + (r_b × n) Δθ_b − (r_a × n) Δθ_a ≥ 0
//! λ_n ≥ 0        |λ_t| ≤ μ Σ λ_n
//! ```
//!
//! s is the separation at a point, n the normal, r the lever from a centre of mass, and Δx and Δθ a body's motion in
//! this step. λ_n is the normal impulse at a point, λ_t the friction impulse, and μ the coefficient of friction. The
//! contact is [soft](super::soft) and speculative, as in Erin Catto's Box2D.
//!
//! The separation is linear in the motion, so the lever arms hold for the whole step, and a wheel may spin at any
//! speed. Across a gap, the parts may close by just that gap in a sub-step. Both points lie on one face and slip
//! alike, so one friction impulse serves them, capped by the sum of their loads.
//!
//! What rides on a turning support goes along an arc, and the chord of that arc is square to the normal of the middle
//! of the step. So that normal is used. With the one at the start, a crate would creep outward on a rocking deck, and a
//! ball would sink into a spinning drum.

use super::{Constraint, ConstraintRef, Context, Ends, Soft, Velocity};
use crate::collision::narrow_phase::Manifold;
use crate::collision::sat::ABSENT_FROM;
use crate::math::wide::{Vector, flush, inverse, or_last};
use crate::tuning::soft_step::{DISTINCT_POINTS, LASTING_STEPS, MAX_NORMAL_TURN, UNYIELDING_MASS_RATIO};
use std::mem::offset_of;
use stun2d_lanes::{Lanes, Mask, Slots};

#[derive(Clone, Copy, Default)]
struct Point<L> {
    arms: [L; 2],
    mass: L,
    separation: L,
    impulse: L,
}

/// A contact in each lane. What every pass reads comes first.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct ContactBlock<L: Lanes> {
    /// Whether any lane [is firm](is_firm).
    has_firm: bool,
    rolls: bool,
    ends: Ends<L>,
    normal: Vector<L>,
    points: [Point<L>; 2],
    /// The speed at the second point from a unit impulse at the first.
    coupling: L,

    start_separations: [L; 2],
    tangent_arms: [L; 2],
    tangent_mass: L,
    friction: L,
    surface_speed: L,
    friction_impulse: L,
    total_impulse: L,

    rolling_arm: L,
    rolling_impulse: L,
}

impl<L: Lanes> Constraint<L> for ContactBlock<L> {
    #[inline(always)]
    fn prefetch(place: u32, context: &Context<'_>) {
        context.manifolds.prefetch(place, offset_of!(Manifold, arms));
        context.manifolds.prefetch(place, offset_of!(Manifold, normal));
    }

    #[inline(always)]
    fn prepare(&mut self, constraint_refs: &[ConstraintRef], context: &Context<'_>) {
        let places = Slots::<L>::from_fn(|lane| or_last(constraint_refs, lane).index);
        let [x, y, first_gap, second_gap] = context.manifolds.gather(&places, offset_of!(Manifold, normal));
        let [a0, b0, a1, b1] = context.manifolds.gather(&places, offset_of!(Manifold, arms));
        let [_, _, tangent_a, tangent_b] = context.manifolds.gather(&places, offset_of!(Manifold, tolerance));
        let [first_force, second_force, friction_force, torque] =
            context.manifolds.gather(&places, offset_of!(Manifold, normal_forces));
        let [friction, surface_speed, rolling_arm, _] =
            context.manifolds.gather(&places, offset_of!(Manifold, friction));
        let [.., normal_spin] = context.manifolds.gather(&places, offset_of!(Manifold, impulse));

        let (ends, h) = (Ends::<L>::new(constraint_refs, context), L::splat(context.step.h));
        let is_alone = L::splat(ABSENT_FROM).less(second_gap);
        let first = [L::select(is_alone, a1, a0), L::select(is_alone, b1, b0)];
        let (second, tangent_arms) = ([a1, b1], [tangent_a, tangent_b]);
        *self = Self {
            has_firm: is_firm(&ends).any(),
            rolls: L::zero().less(rolling_arm).any(),
            ends,
            normal: turned(Vector::new(x, y), normal_spin * L::splat(0.5 * context.step.dt)),
            points: [
                Point {
                    arms: first,
                    mass: inverse(ends.inverse_effective_mass(first, first)),
                    separation: first_gap,
                    impulse: first_force * h,
                },
                Point {
                    arms: second,
                    mass: inverse(ends.inverse_effective_mass(second, second)),
                    separation: second_gap,
                    impulse: second_force * h,
                },
            ],
            coupling: ends.inverse_effective_mass(first, second),
            start_separations: [first_gap, second_gap],
            tangent_arms,
            tangent_mass: inverse(ends.inverse_effective_mass(tangent_arms, tangent_arms)),
            friction,
            surface_speed,
            friction_impulse: friction_force * h,
            total_impulse: L::zero(),
            rolling_arm,
            rolling_impulse: (torque * h).keep(L::zero().less(rolling_arm)),
        };

        let mut velocities = ends.velocities(context);
        self.apply_normal(&mut velocities, [self.points[0].impulse, self.points[1].impulse]);
        self.apply_friction(&mut velocities, self.friction_impulse);
        ends.apply_angular(&mut velocities, [self.rolling_impulse; 2]);
        ends.set_velocities(context, velocities);
    }

    #[inline(always)]
    fn solve_biased(&mut self, context: &Context<'_>) {
        let mut soft = Soft::<L>::splat(context.step.contacts[0]);
        if self.has_firm {
            soft = Soft::select(is_firm(&self.ends), Soft::splat(context.step.contacts[1]), soft);
        }
        let (rate, slowest) = (L::splat(context.step.rate), L::splat(-context.step.tolerances.push_out));
        let mut velocities = self.ends.velocities(context);
        let mut aims = [Aim::default(); 2];
        for (aim, point) in aims.iter_mut().zip(&self.points) {
            let overlaps = point.separation.at_most(L::zero());
            let bias = L::select(overlaps, (soft.error_scale * point.separation).max(slowest), point.separation * rate);
            let kept = L::splat(1.0) - soft.impulse_scale.keep(overlaps);
            *aim = Aim { weight: point.mass * kept, start: point.impulse * kept - point.mass * bias };
        }
        self.solve_normal(&mut velocities, aims);
        // Friction in the relaxing pass alone would hold, but a tall pile would ring for several times as long.
        self.solve_friction(&mut velocities, self.points[0].impulse + self.points[1].impulse);
        self.ends.set_velocities(context, velocities);
    }

    #[inline(always)]
    fn relax(&mut self, context: &Context<'_>) {
        let [a, b] = self.ends.both(context.tables.shifts);
        let along = self.normal.dot(b.linear - a.linear);
        let mut aims = [Aim::default(); 2];
        for (i, point) in self.points.iter_mut().enumerate() {
            point.separation =
                self.start_separations[i] + (along + (point.arms[1] * b.angular - point.arms[0] * a.angular));
            let bias = point.separation.max(L::zero()) * L::splat(context.step.rate);
            aims[i] = Aim { weight: point.mass, start: point.impulse - point.mass * bias };
        }
        let mut velocities = self.ends.velocities(context);
        self.solve_normal(&mut velocities, aims);
        let load = self.points[0].impulse + self.points[1].impulse;
        self.total_impulse += load;
        if self.rolls {
            self.solve_rolling(&mut velocities, load);
        }
        self.solve_friction(&mut velocities, load);
        self.ends.set_velocities(context, velocities);
    }

    #[inline(always)]
    fn store_impulses(&self, constraint_refs: &[ConstraintRef], context: &Context<'_>) {
        let (places, rate) =
            (Slots::<L>::from_fn(|lane| or_last(constraint_refs, lane).index), L::splat(context.step.rate));
        let (first, second) = (flush(self.points[0].impulse * rate), flush(self.points[1].impulse * rate));
        let forces = [first, second, flush(self.friction_impulse * rate), flush(self.rolling_impulse * rate)];
        if context.reports_overload {
            let [old_first, old_second, ..] = context.manifolds.gather(&places, offset_of!(Manifold, normal_forces));
            let overloads =
                self.overloads(0, [old_first, first], context) | self.overloads(1, [old_second, second], context);
            self.ends.report_overload(context, overloads);
        }
        context.manifolds.scatter(&places, offset_of!(Manifold, normal_forces), forces);
        let [_, passing, ..] = context.manifolds.gather(&places, offset_of!(Manifold, impulse));
        context.manifolds.scatter(
            &places,
            offset_of!(Manifold, impulse),
            [flush(self.total_impulse), passing, L::zero(), L::zero()],
        );
    }
}

/// Whether one end does not give way to the other. The contact's spring is sized by the lighter body, which a pile would
/// otherwise press through a heavy container, so it is as stiff as one with the level.
#[inline(always)]
fn is_firm<L: Lanes>(Ends { inverse_mass: [a, b], .. }: &Ends<L>) -> L::Mask {
    (a.min(*b) * L::splat(UNYIELDING_MASS_RATIO)).less(a.max(*b))
}

/// Turns a vector by nearly an angle, and by exactly nothing for none.
#[inline(always)]
fn turned<L: Lanes>(vector: Vector<L>, angle: L) -> Vector<L> {
    if !L::zero().less(angle.abs()).any() {
        return vector;
    }
    let angle = angle.clamp(L::splat(-MAX_NORMAL_TURN), L::splat(MAX_NORMAL_TURN));
    let half = angle * L::splat(0.5);
    let turned = vector + (vector.perp() - vector * half) * (angle / (L::splat(1.0) + half * half));
    Vector::select(L::zero().less(angle.abs()), turned, vector)
}

/// A point's impulse is to be `start` − `weight` × its speed, or zero if that is negative.
#[derive(Clone, Copy, Default)]
struct Aim<L> {
    start: L,
    weight: L,
}

impl<L: Lanes> ContactBlock<L> {
    /// Solves both points together, so that a box that lands flat stays flat.
    ///
    /// Each point's change is what it `wants` alone, less its `share` of the other's. Solving that for the second
    /// point, and then each point in turn with no impulse below zero, gives the exact answer whichever points hold.
    #[inline(always)]
    fn solve_normal(&mut self, velocities: &mut [Velocity<L>; 2], aims: [Aim<L>; 2]) {
        let [a, b] = *velocities;
        let along = self.normal.dot(b.linear - a.linear);
        let (mut wants, mut shares, mut least) = ([L::zero(); 2], [L::zero(); 2], [L::zero(); 2]);
        for (i, point) in self.points.iter().enumerate() {
            let speed = along + (point.arms[1] * b.angular - point.arms[0] * a.angular);
            wants[i] = (aims[i].start - point.impulse) - aims[i].weight * speed;
            (shares[i], least[i]) = (aims[i].weight * self.coupling, -point.impulse);
        }
        let scale = L::splat(1.0) / (L::splat(1.0) - shares[0] * shares[1]).max(L::splat(DISTINCT_POINTS));
        let guess = ((wants[1] - shares[1] * wants[0]) * scale).max(least[1]);
        let first = (wants[0] - shares[0] * guess).max(least[0]);
        let second = (wants[1] - shares[1] * first).max(least[1]);
        self.points[0].impulse += first;
        self.points[1].impulse += second;
        self.apply_normal(velocities, [first, second]);
    }

    #[inline(always)]
    fn solve_friction(&mut self, velocities: &mut [Velocity<L>; 2], load: L) {
        let [a, b] = *velocities;
        let turning = self.tangent_arms[1] * b.angular - self.tangent_arms[0] * a.angular;
        let slip = (b.linear - a.linear).cross(self.normal) + (turning - self.surface_speed);
        let limit = self.friction * load;
        let impulse = (self.friction_impulse - self.tangent_mass * slip).clamp(-limit, limit);
        let change = impulse - std::mem::replace(&mut self.friction_impulse, impulse);
        self.apply_friction(velocities, change);
    }

    #[inline(always)]
    fn solve_rolling(&mut self, velocities: &mut [Velocity<L>; 2], load: L) {
        let (limit, inertia) =
            (self.rolling_arm * load, inverse(self.ends.inverse_inertia[0] + self.ends.inverse_inertia[1]));
        let impulse =
            (self.rolling_impulse - inertia * (velocities[1].angular - velocities[0].angular)).clamp(-limit, limit);
        let change = impulse - std::mem::replace(&mut self.rolling_impulse, impulse);
        self.ends.apply_angular(velocities, [change; 2]);
    }

    #[inline(always)]
    fn apply_normal(&self, velocities: &mut [Velocity<L>; 2], [first, second]: [L; 2]) {
        let [p, q] = &self.points;
        self.ends.apply_linear(velocities, self.normal * (first + second));
        self.ends.apply_angular(
            velocities,
            [p.arms[0] * first + q.arms[0] * second, p.arms[1] * first + q.arms[1] * second],
        );
    }

    #[inline(always)]
    fn apply_friction(&self, velocities: &mut [Velocity<L>; 2], impulse: L) {
        self.ends.apply_linear(velocities, self.normal.right() * impulse);
        self.ends.apply_angular(velocities, [self.tangent_arms[0] * impulse, self.tangent_arms[1] * impulse]);
    }

    /// Whether a point's force, before this step and after it, would press it in too far. Only a lasting load counts.
    #[inline(always)]
    fn overloads(&self, point: usize, [old, new]: [L; 2], context: &Context<'_>) -> L::Mask {
        let lasting = new - (new - old).abs() * L::splat(LASTING_STEPS);
        (self.points[point].mass * L::splat(context.step.bearable_load)).less(lasting)
    }
}
