//! A primal–dual interior-point method, for the passes in which the states of the rows are hard to find.
//!
//! When a long queue is stopped, correcting states passes the news on by one contact in each step. Here no row has a
//! state. Each impulse stays at a distance a from its bound, with a spare speed z, and a × z = μ. All rows then act a
//! little, so one step reaches the whole block. As μ falls toward zero, either a or z does. The number of steps hardly
//! depends on the size of the block. See Nocedal and Wright, "Numerical Optimization", chapters 14 and 16.

use super::jacobian::{apply, speeds};
use super::rows::Rows;
use super::system::System;
use super::tolerance::Tolerance;
use super::vectorized;
use crate::dynamics::islands::Plan;
use crate::math::Real;
use crate::storage::Lean;
use crate::tuning::direct::{MAX_INTERIOR_STEPS, MIN_BARRIER_KEPT, TO_THE_BOUND};
use stun2d_lanes::{Doubles, Mask};

/// The low or the high bounds of a set of rows.
#[derive(Clone, Copy, Default)]
struct Bound<D: Doubles> {
    exists: D::Mask,
    /// a and z. Where there is no bound, they are one and zero.
    room: D,
    spare: D,
    room_step: D,
    spare_step: D,
}

/// What the method knows of a set of rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Interior<D: Doubles> {
    bounds: [Bound<D>; 2],
    /// The step of the impulses is `offset` − `stiffness` × that of the speeds.
    offset: D,
    stiffness: D,
    impulse_step: D,
}

impl<D: Doubles> Interior<D> {
    /// Moves the impulses to where a × z is `product` and z is at least `speed`.
    #[inline(always)]
    fn new(rows: &mut Rows<D>, product: D, speed: D) -> Self {
        let (has_room, infinity) = (rows.low.less(rows.high), D::splat(f64::INFINITY));
        let exists = [has_room & (-infinity).less(rows.low), has_room & rows.high.less(infinity)];
        let slack = (rows.unbounded() / rows.stiffness).abs().keep(exists[0] | exists[1]);
        let margin = (product / slack.max(speed * rows.unit)).min((rows.high - rows.low) * D::splat(0.5));
        rows.impulse = (rows.steady * D::splat(0.5)).clamp(rows.low + margin, rows.high - margin);
        let mut interior = Self::default();
        for (side, room) in [rows.impulse - rows.low, rows.high - rows.impulse].into_iter().enumerate() {
            let room = D::select(exists[side], room.max(margin), D::splat(1.0));
            let spare = (product / room).keep(exists[side]);
            interior.bounds[side] = Bound { exists: exists[side], room, spare, ..Bound::default() };
        }
        interior
    }

    /// Makes the rows' law linear, on the way to a × z = `product`.
    #[inline(always)]
    fn linearize(&mut self, rows: &Rows<D>, product: D) {
        let [low, high] = &self.bounds;
        let (below, above) = (D::splat(1.0).keep(low.exists) / low.room, D::splat(1.0).keep(high.exists) / high.room);
        let softening = D::splat(1.0) + rows.stiffness * (low.spare * below + high.spare * above);
        let scale = D::splat(1.0).keep(rows.low.less(rows.high)) / softening;
        self.offset = (rows.unbounded() - rows.impulse + rows.stiffness * product * (below - above)) * scale;
        self.stiffness = rows.stiffness * scale;
    }

    /// Finds the steps that go with a step of the speeds, and gives the greatest share of a or z that they take away.
    #[inline(always)]
    fn follow(&mut self, speed_step: D, product: D) -> D {
        self.impulse_step = self.offset - self.stiffness * speed_step;
        let mut taken = D::zero();
        for (bound, step) in self.bounds.iter_mut().zip([self.impulse_step, -self.impulse_step]) {
            bound.room_step = step.keep(bound.exists);
            bound.spare_step = ((product - bound.spare * (bound.room + step)) / bound.room).keep(bound.exists);
            taken = taken.max((-bound.room_step / bound.room).max(-bound.spare_step / bound.spare).keep(bound.exists));
        }
        taken
    }
}

impl<D: Doubles> System<D> {
    /// Finds the velocities, and the speeds, impulses and states of the rows. Friction keeps the bounds that it has.
    #[inline(never)]
    pub fn solve_from_inside(&mut self, plan: &Plan<'_>) {
        let mut interiors = std::mem::take(&mut self.interiors);
        vectorized!(D, {
            let (mut product, count) = self.start_inside(plan, &mut interiors);
            let (mut length, mut unbalanced) = (0.7, 1.0);
            for _ in 0..MAX_INTERIOR_STEPS {
                let aim = D::splat(product * ((1.0 - length) * (1.0 - length)).greater(MIN_BARRIER_KEPT).lesser(0.5));
                length = self.step_inside(plan, &mut interiors, aim);
                unbalanced *= 1.0 - length;
                let tolerance = self.take_step(length);
                let (mut sum, mut is_undecided) = (D::zero(), D::Mask::default());
                for (rows, interior) in self.rows.iter_mut().zip(&mut interiors) {
                    rows.speed = speeds(&self.jacobian, rows.pair, &self.velocities);
                    rows.impulse = rows.impulse + interior.impulse_step * D::splat(length);
                    for bound in &mut interior.bounds {
                        bound.room = bound.room + bound.room_step * D::splat(length);
                        bound.spare = bound.spare + bound.spare_step * D::splat(length);
                        sum = sum + bound.room * bound.spare;
                        is_undecided = is_undecided | is_both(rows, bound, tolerance);
                    }
                }
                product = sum.sum() / count;
                if !is_undecided.any() && unbalanced < 1e-3 {
                    break;
                }
            }
            for (rows, Interior { bounds: [low, high], .. }) in self.rows.iter_mut().zip(&interiors) {
                let rests_on = |bound: &Bound<D>| (bound.room * rows.unit).less(bound.spare * rows.unit_impulse);
                let is_low = rests_on(low) & !low.spare.less(high.spare);
                rows.is_high = rests_on(high) & low.spare.less(high.spare);
                rows.is_free = rows.low.less(rows.high) & !(is_low | rows.is_high);
                rows.impulse = D::select(rows.is_free, rows.impulse, D::select(rows.is_high, rows.high, rows.low));
            }
        });
        (self.interiors, self.is_factorized) = (interiors, false);
    }

    /// Starts well inside the bounds, with impulses that would stop the whole block. Gives μ and the number of bounds.
    #[inline(always)]
    fn start_inside(&mut self, plan: &Plan<'_>, interiors: &mut Vec<Interior<D>>) -> (f64, f64) {
        self.velocities[..plan.dynamic_count].copy_from_slice(&self.unconstrained);
        let (mut fastest, mut mass, mut count) = (D::zero(), D::zero(), 0);
        for rows in &mut self.rows {
            rows.speed = speeds(&self.jacobian, rows.pair, &self.velocities);
            let wanted = rows.unbounded().clamp(rows.low, rows.high);
            fastest = fastest.max((wanted / (rows.stiffness * rows.unit)).abs().keep(rows.is_rigid));
        }
        for &own in &self.masses {
            mass = mass + own;
        }
        let speed = fastest.to_array().into_iter().fold(self.h * 10.0, Real::greater);
        let product = mass.to_array()[0] * (speed * self.meter) * (speed * self.meter);
        interiors.clear();
        interiors.make_room(self.rows.len());
        for rows in &mut self.rows {
            let interior = Interior::new(rows, D::splat(product), D::splat(speed));
            count += interior.bounds[0].exists.bits().count_ones() + interior.bounds[1].exists.bits().count_ones();
            interiors.push(interior);
        }
        (product, count.max(1).into())
    }

    /// Finds Newton's step toward a × z = `product`, and gives the share of it that stays inside the bounds.
    #[inline(always)]
    fn step_inside(&mut self, plan: &Plan<'_>, interiors: &mut [Interior<D>], product: D) -> f64 {
        self.start_step();
        for (rows, interior) in self.rows.iter_mut().zip(interiors.iter_mut()) {
            interior.linearize(rows, product);
            rows.effective_stiffness = interior.stiffness;
            apply(&self.jacobian, rows.pair, rows.impulse + interior.offset, &mut self.steps);
        }
        self.factorize(plan);
        self.finish_step(plan);
        let mut taken = D::zero();
        for (rows, interior) in self.rows.iter().zip(interiors) {
            taken = taken.max(interior.follow(speeds(&self.jacobian, rows.pair, &self.steps), product));
        }
        TO_THE_BOUND / taken.to_array().into_iter().fold(TO_THE_BOUND, Real::greater)
    }
}

/// The lanes in which both a and z are still too large to pass for zero.
#[inline(always)]
fn is_both<D: Doubles>(rows: &Rows<D>, bound: &Bound<D>, tolerance: Tolerance) -> D::Mask {
    let speed = D::splat(tolerance.speed);
    (rows.unit_impulse * speed).less(bound.room) & (rows.unit * speed).less(bound.spare)
}
