//! Moves the bodies by what the solver found, and flags those that the rest of the step must look at.
//!
//! A position is summed with compensation (Kahan, 1965), so that slow motion far from the origin adds up:
//!
//! ```text
//! x′ = x + (Δx + e)        e′ = (Δx + e) − (x′ − x)        e = the remainder
//! ```

use super::Solver;
use crate::collision::broad_phase::{lead, margin_used, outruns_boxes, within_room};
use crate::dynamics::body::{Bodies, BodyIndex, Motion};
use crate::dynamics::constraint::{FIRST_SLOT, Quad};
use crate::dynamics::islands::Schedule;
use crate::math::wide::{Turn, Vector, ahead, each_bit, filled, first_lanes, flush, vectorized};
use crate::storage::Lean;
use crate::tuning::Tolerances;
use crate::tuning::work::FINALIZATIONS_PER_TASK;
use std::mem::offset_of;
use stun2d_lanes::{Lanes, Mask, Slots, Table, Team};

/// A body whose numbers pass this is about to overflow.
const FINITE: f32 = 1e15;

/// What is left to do about a run of bodies, one bit each.
#[derive(Clone, Copy, Default)]
struct Flags {
    is_restless: u16,
    is_fast_in_crowd: u16,
    is_astray: u16,
    is_overloaded: u16,
    is_broken: u16,
}

/// The flags of all the awake bodies.
#[derive(Default)]
pub(super) struct Outcomes(Vec<Flags>);

/// Something left to do about a body.
pub(crate) enum Outcome {
    /// A part may have left its box, or may do so in the next step.
    LeavingBox,
    /// It went as foreseen, but in a crowd, and far enough beyond its boxes to have passed through something.
    FastInCrowd,
    /// It has strayed so far from the path that its boxes and contacts were made for that it may have missed a hit.
    OffPath,
    /// A contact on it bears more than the soft step would hold.
    Overloaded,
    /// Its pose or velocity has overflowed. It then has no other outcome.
    NonFinite,
}

impl Solver {
    /// Writes the results into the awake bodies.
    pub fn finalize<L: Lanes>(
        &mut self,
        Bodies { motions, in_crowd, .. }: &mut Bodies,
        schedule: &Schedule,
        dt: f32,
        tolerances: &Tolerances,
        team: &mut Team<'_>,
    ) {
        let (bodies, motions) = (&schedule.bodies[..schedule.awake_count], Table::new(&mut motions.moving));
        let [velocities, shifts] = [1, 2].map(|table| &self.tables[table][FIRST_SLOT as usize..]);
        self.outcomes.0.resize_lean(bodies.len().div_ceil(L::WIDTH), Flags::default());
        team.for_each(&mut self.outcomes.0, FINALIZATIONS_PER_TASK / L::WIDTH, |first, flags| {
            vectorized!(
                L,
                for (flags, start) in flags.iter_mut().zip((first * L::WIDTH..).step_by(L::WIDTH)) {
                    for body in ahead::<_, L>(bodies, start) {
                        motions.prefetch_all(body.0);
                    }
                    let (bodies, velocities) = (&bodies[start..], &velocities[start..bodies.len()]);
                    let shifts = &shifts[start..][..bodies.len()];
                    *flags = finalize::<L>((motions, in_crowd), bodies, velocities, shifts, dt, tolerances);
                }
            );
        });
    }

    /// Tells `note` of each outcome of [`finalize`](Self::finalize), in the order of the slots.
    pub fn for_each_outcome<L: Lanes>(&self, schedule: &Schedule, mut note: impl FnMut(BodyIndex, Outcome)) {
        for (flags, first) in self.outcomes.0.iter().zip((0..).step_by(L::WIDTH)) {
            let lanes = |bits: u16| each_bit(bits.into()).map(|lane| first + lane);
            lanes(flags.is_restless).for_each(|at| note(schedule.bodies[at], Outcome::LeavingBox));
            lanes(flags.is_fast_in_crowd).for_each(|at| note(schedule.bodies[at], Outcome::FastInCrowd));
            lanes(flags.is_astray).for_each(|at| note(schedule.bodies[at], Outcome::OffPath));
            lanes(flags.is_overloaded).for_each(|at| note(schedule.bodies[at], Outcome::Overloaded));
            lanes(flags.is_broken).for_each(|at| note(schedule.bodies[at], Outcome::NonFinite));
        }
    }
}

/// Takes the first lanes' worth of the bodies.
#[inline(always)]
fn finalize<L: Lanes>(
    (motions, in_crowd): (Table<'_, Motion>, &[bool]),
    bodies: &[BodyIndex],
    velocities: &[Quad],
    shifts: &[Quad],
    dt: f32,
    tolerances: &Tolerances,
) -> Flags {
    let (in_use, mut spares) = (first_lanes(bodies.len().min(L::WIDTH)), (None, None, None));
    let bodies = filled::<_, L>(bodies, &mut spares.0);
    let (velocities, shifts) = (filled::<_, L>(velocities, &mut spares.1), filled::<_, L>(shifts, &mut spares.2));
    let slots = Slots::<L>::from_fn(|lane| bodies[lane].0);
    let [vx, vy, spin, _] = L::gather(
        #[inline(always)]
        |lane| velocities[lane],
    );
    let [dx, dy, turn, overload] = L::gather(
        #[inline(always)]
        |lane| shifts[lane],
    );
    let (velocity, spin, shift, turn) =
        (Vector::new(flush(vx), flush(vy)), flush(spin), Vector::new(flush(dx), flush(dy)), flush(turn));
    let old_pose = motions.gather(&slots, offset_of!(Motion, center));
    let [remainder, local_center] = Vector::pair(motions.gather(&slots, offset_of!(Motion, remainder)));
    let [old_vx, old_vy, old_spin, quiet_time] = motions.gather(&slots, offset_of!(Motion, velocity));
    let [_, _, sleep_speed, reach] = motions.gather(&slots, offset_of!(Motion, acceleration));
    let [quiet_x, quiet_y, quiet_turn, aabb_margin_left] = motions.gather(&slots, offset_of!(Motion, quiet_shift));
    let [turn_radius, thickness, ahead_x, ahead_y] = motions.gather(&slots, offset_of!(Motion, turn_radius));
    let [inverse_mass, ..] = motions.gather(&slots, offset_of!(Motion, inverse_mass));

    // Compensated summation: what the centre cannot hold goes into the remainder.
    let (old_center, old_rotation) = Turn::pose(old_pose);
    let center = old_center + (remainder + shift);
    let remainder = (remainder + shift) - (center - old_center);
    let turned = old_rotation.then(Turn::new(turn));
    // One Newton step keeps the rotation at unit length.
    let scale = L::splat(1.5) - L::splat(0.5) * (turned.cos * turned.cos + turned.sin * turned.sin);
    let scale = L::select(turn.equals(L::zero()), L::splat(1.0), scale);
    let (cos, sin) = (flush(turned.cos * scale), flush(turned.sin * scale));

    // Being pushed out of an overlap moves a body without speed, and counts too.
    let center_speed = velocity.length();
    // A body with no shapes has no rim, but its spin is motion too.
    let rim = L::select(L::zero().less(reach), reach, L::splat(tolerances.meter));
    let (speed, distance) = (center_speed + spin.abs() * rim, shift.length());
    let is_quiet = speed.max((distance + turn.abs() * rim) * L::splat(0.5 / dt)).less(sleep_speed);
    let goes_on = L::zero().less(quiet_time);
    // An edit takes away the margin, and then nothing is known of the room ahead either.
    let ahead = Vector::new(ahead_x, ahead_y).keep(L::zero().less(aabb_margin_left));
    let aabb_margin_left = aabb_margin_left - margin_used(shift, turn, ahead, turn_radius);
    let ahead = ahead - within_room(shift, ahead);
    let quiet = [
        quiet_x.keep(goes_on) + shift.x,
        quiet_y.keep(goes_on) + shift.y,
        quiet_turn.keep(goes_on) + turn,
        aabb_margin_left,
    ];

    motions.scatter(&slots, offset_of!(Motion, center), [center.x, center.y, cos, sin]);
    motions.scatter(
        &slots,
        offset_of!(Motion, remainder),
        [flush(remainder.x), flush(remainder.y), local_center.x, local_center.y],
    );
    motions.scatter(
        &slots,
        offset_of!(Motion, velocity),
        [velocity.x, velocity.y, spin, (quiet_time + L::splat(dt)).keep(is_quiet)],
    );
    motions.scatter(&slots, offset_of!(Motion, previous_center), old_pose);
    motions.scatter(&slots, offset_of!(Motion, previous_velocity), [old_vx, old_vy, old_spin, turn]);
    motions.scatter(&slots, offset_of!(Motion, quiet_shift), quiet);
    motions.scatter(&slots, offset_of!(Motion, turn_radius), [turn_radius, thickness, ahead.x, ahead.y]);

    let size = center.x.abs() + center.y.abs() + vx.abs() + vy.abs() + spin.abs() + turn.abs();
    let is_finite = size.less(L::splat(FINITE));
    // A contact takes a turn for a straight move. What a kinematic body hits may be far thinner than itself.
    let (step, foreseen) = (L::splat(dt), Vector::new(old_vx, old_vy) * L::splat(dt));
    let turning_error = ((turn - old_spin * step).abs() + L::splat(0.5) * turn * turn) * turn_radius;
    let safe_error = L::select(L::zero().less(inverse_mass), thickness * L::splat(0.5), L::splat(tolerances.slop));
    let is_astray = safe_error.less((shift - foreseen).length() + turning_error);
    let overrun = thickness * L::from_fn(|lane| f32::from(in_crowd.get(bodies[lane].slot()) == Some(&true)));
    let lead = lead([center_speed, center_speed + spin.abs() * turn_radius], [reach, overrun], dt);
    let is_in_crowd = L::zero().less(overrun);
    let is_astray = is_astray | (!is_in_crowd & outruns_boxes(foreseen.length(), reach, is_in_crowd));
    let is_fast = safe_error.less(distance + turn.abs() * turn_radius);
    let bits = |mask: L::Mask| (mask.bits() & in_use) as u16;
    Flags {
        is_restless: bits(
            is_finite & aabb_margin_left.less(margin_used(velocity * lead, spin * lead, ahead, turn_radius)),
        ),
        is_fast_in_crowd: bits(is_finite & !is_astray & is_fast & is_in_crowd),
        is_astray: bits(is_finite & is_astray),
        is_overloaded: bits(is_finite & L::zero().less(overload)),
        is_broken: bits(!is_finite),
    }
}
