//! Applies fluids and fields in each sub-step of the solver.
//!
//! They act as a soft constraint on one body. A sub-step of length h changes the velocity v by Δv, where
//!
//! ```text
//! (M / h + D) Δv = F − D (v − v₀) − M λ / h + J e        e = clamp(−k (u + τ J · (v + Δv)))
//!
//! M   the mass and inertia, added mass included
//! F   the force, as it was measured at the velocity v₀
//! D   the damping matrix, −∂F/∂v
//! λ   the change of velocity that has been accumulated so far, which the warm start applies again
//! e   the lift that has been gained since the measurement
//! u   the distance that the middle of the waterline has risen since the measurement
//! J   the Jacobian of u, so that J · v is the speed of that point
//! k   the lift that is gained for each metre that the point sinks
//! τ   a time of lookahead, which keeps stiff lift stable
//! ```
//!
//! Forces are evaluated at the body's position in the middle of the sub-step, and the position is integrated by the
//! trapezoid rule. Together, that is the drift–kick–drift form of Verlet's method, which conserves energy.

use super::tuning::{MAX_RIGHTING_ANGLE, SOLVE_GRAIN};
use super::{Exposure, Field, Load};
use crate::dynamics::body::{BodyIndex, Motion};
use crate::dynamics::constraint::{Context, FIRST_SLOT};
use crate::dynamics::islands::Group;
use crate::dynamics::solver::Job;
use crate::dynamics::solver::bodies::{UNCONSTRAINED, damp};
use crate::math::Aabb;
use crate::math::Real;
use crate::math::wide::{Records, Turn, Vector, flush, inverse, or_last, vectorized};
use std::mem::offset_of;
use stun2d_lanes::{Lanes, Slots, Team};

/// The bodies of a group that a fluid or a field acts on.
#[derive(Default)]
pub(crate) struct Media<L: Lanes> {
    members: Vec<(u32, BodyIndex)>,
    /// Any blocks beyond those that the members fill are unused, and are kept to save allocations.
    blocks: Vec<MediumBlock<L>>,
}

impl<L: Lanes> Media<L> {
    /// Runs after the bodies are loaded, and before the constraints read their masses.
    pub fn prepare(&mut self, group: &Group, job: Job<'_>, context: &Context<'_>, team: &mut Team<'_>) {
        self.members.clear();
        let measurements = &job.buoyancy.measurements;
        if measurements.is_empty() {
            return;
        }
        let all = group.bodies.clone().map(|place| (FIRST_SLOT + place as u32, job.schedule.bodies[place]));
        self.members.extend(all.filter(|&(_, body)| measurements.of(body).is_some()));
        let (members, count) = (&self.members, self.members.len().div_ceil(L::WIDTH));
        self.blocks.resize_with(count.max(self.blocks.len()), MediumBlock::default);
        team.for_each(&mut self.blocks[..count], SOLVE_GRAIN / L::WIDTH, |first, blocks| {
            vectorized!(
                L,
                for (block, members) in blocks.iter_mut().zip(members[first * L::WIDTH..].chunks(L::WIDTH)) {
                    block.prepare(members, job, context);
                }
            );
        });
    }

    /// Runs after gravity and the warm start, and before the biased pass of the constraints.
    pub fn before_biased_pass(&mut self, substep: u32, context: &Context<'_>, team: &mut Team<'_>) {
        team.for_each(
            &mut self.blocks[..self.members.len().div_ceil(L::WIDTH)],
            SOLVE_GRAIN / L::WIDTH,
            |_, blocks| {
                vectorized!(
                    L,
                    for block in blocks {
                        block.apply(substep, context);
                    }
                );
            },
        );
    }
}

/// A symmetric matrix over x, y and angle.
#[derive(Clone, Copy, Default)]
struct Symmetric<L> {
    /// xx, xy and yy.
    sliding: [L; 3],
    coupling: Vector<L>,
    turning: L,
}

impl<L: Lanes> Symmetric<L> {
    #[inline(always)]
    fn times(&self, [x, y, angle]: [L; 3]) -> [L; 3] {
        let Self { sliding: [xx, xy, yy], coupling, turning } = *self;
        [
            xx * x + xy * y + coupling.x * angle,
            xy * x + yy * y + coupling.y * angle,
            coupling.x * x + coupling.y * y + turning * angle,
        ]
    }
}

/// vᵀ A v, for the xx, xy and yy of A.
#[inline(always)]
fn quadratic<L: Lanes>([xx, xy, yy]: [L; 3], v: Vector<L>) -> L {
    xx * v.x * v.x + (xy + xy) * v.x * v.y + yy * v.y * v.y
}

/// The factorisation L P Lᵀ of M / h + D, with a diagonal P. Unlike an explicit inverse, it does not overflow, and it
/// can lock the angle.
#[derive(Clone, Copy, Default)]
struct Factors<L> {
    lower: [L; 3],
    inverse_pivots: [L; 3],
}

impl<L: Lanes> Factors<L> {
    #[inline(always)]
    fn new(damping: &Symmetric<L>, [mass, inertia]: [L; 2], can_turn: L::Mask) -> Self {
        let Symmetric { sliding: [xx, xy, yy], coupling, turning } = *damping;
        // In exact arithmetic, no pivot is below the mass. Rounding makes a pivot uncertain by this share of its
        // diagonal entry.
        let rounding = L::splat(1e-6);
        let x = inverse(mass + xx.max(L::zero()));
        let (yx, ax) = (xy * x, coupling.x * x);
        let y = inverse(mass + (yy - yx * xy).max(yy.abs() * rounding));
        let ay = (coupling.y - ax * xy) * y;
        let rest = turning - ax * coupling.x - ay * (coupling.y - ax * xy);
        let angle = inverse(inertia + rest.max(turning.abs() * rounding)).keep(can_turn);
        Self { lower: [yx, ax, ay], inverse_pivots: [x, y, angle] }
    }

    #[inline(always)]
    fn solve(&self, [x, y, angle]: [L; 3]) -> [L; 3] {
        let Self { lower: [yx, ax, ay], inverse_pivots } = *self;
        let y = y - yx * x;
        let angle = (angle - ax * x - ay * y) * inverse_pivots[2];
        let y = y * inverse_pivots[1] - ay * angle;
        [x * inverse_pivots[0] - yx * y - ax * angle, y, angle]
    }
}

/// The lift that a body gains and loses within a step.
#[derive(Clone, Copy, Default)]
struct Waterline<L> {
    arm: L,
    /// u at the start of the step, and the speed of the surface.
    start: L,
    heave: L,
    /// τ, and k / (1 + τ k J · (M / h + D)⁻¹ J).
    lookahead: L,
    stiffness: L,
    range: [L; 2],
    /// The change of velocity for each unit of e.
    response: [L; 3],
}

/// A body in each lane. Each array of three is x, y and angle, in the upright frame.
#[derive(Default)]
struct MediumBlock<L: Lanes> {
    slots: Slots<L>,
    upright: Turn<L>,
    /// M / h, linear and angular.
    inertias: [L; 2],
    force: [L; 3],
    measured_velocity: [L; 3],
    damping: Symmetric<L>,
    factors: Factors<L>,
    quadratic_drag: [L; 3],
    waterline: Waterline<L>,
    righting: L,
    measured_turn: L,
    /// λ.
    accumulated: [L; 3],
    /// The velocity at the start of the sub-step if no constraint has acted, in the world's frame.
    last_velocity: [L; 3],
    /// The fields near any of the bodies. Each has the masses of the bodies, which are zero where the field cannot act,
    /// and its core radius for each body.
    fields: Vec<(Field, L, L)>,
    center: Vector<L>,
}

impl<L: Lanes> MediumBlock<L> {
    #[inline(always)]
    fn prepare(&mut self, members: &[(u32, BodyIndex)], job: Job<'_>, context: &Context<'_>) {
        let measurements = &job.buoyancy.measurements;
        let exposures = Records::<Exposure, L>::new(
            #[inline(always)]
            |lane| measurements.of(or_last(members, lane).1).expect("every member has an exposure"),
        );
        let loads = Records::<Load, L>::new(
            #[inline(always)]
            |lane| &exposures.get(lane).load,
        );
        let motions = Records::<Motion, L>::new(
            #[inline(always)]
            |lane| &context.bodies.motions[or_last(members, lane).1],
        );
        let rotation = measurements.upright.rotation;
        self.slots = Slots::from_fn(|lane| or_last(members, lane).0);
        self.upright = Turn { cos: L::splat(rotation.cos), sin: L::splat(rotation.sin) };
        let [vx, vy, spin, _] = motions.quad(offset_of!(Motion, velocity));
        (self.accumulated, self.last_velocity) = ([L::zero(); 3], [vx, vy, spin]);

        let [fx, fy, torque, turning] = loads.quad(offset_of!(Load, resistance));
        let [cx, cy, xx, xy] = loads.quad(offset_of!(Load, resistance.coupling));
        let [yy, bxx, bxy, byy] = loads.quad(offset_of!(Load, resistance.quadratic_drag) - size_of::<f32>());
        (self.force, self.quadratic_drag) = ([fx, fy, torque], [bxx, bxy, byy]);
        self.damping = Symmetric { sliding: [xx, xy, yy], coupling: Vector::new(cx, cy), turning };
        let inverse_masses = self.add_mass(&loads, &motions, context);
        let [_, thickness, ..] = motions.quad(offset_of!(Motion, turn_radius));
        self.prepare_lift(&loads, (inverse_masses, thickness), context);
        self.find_fields(&exposures, &motions, job);
    }

    /// Writes the inverse mass and inertia, added mass included, to the table that the constraints read, and returns
    /// them.
    #[inline(always)]
    fn add_mass(&mut self, loads: &Records<Load, L>, motions: &Records<Motion, L>, context: &Context<'_>) -> [L; 2] {
        let [added_mass, added_inertia, _, _] = loads.quad(offset_of!(Load, added_mass));
        let [inverse_mass, inverse_inertia, linear_damping, angular_damping] =
            motions.quad(offset_of!(Motion, inverse_mass));
        let [fx, fy, torque, gravity_scale] = motions.quad(offset_of!(Motion, force));
        let [own, _] = Vector::pair(motions.quad(offset_of!(Motion, acceleration)));
        let (mass, inertia) = (inverse(inverse_mass), inverse(inverse_inertia));

        // The solver has accelerated the body as if it had no added mass, so the excess force is subtracted.
        let acceleration =
            Vector::splat(context.step.gravity) * gravity_scale + own + Vector::new(fx, fy) * inverse_mass;
        let excess = self.upright.undo(acceleration) * added_mass;
        self.force[0] -= excess.x;
        self.force[1] -= excess.y;
        self.force[2] -= torque * inverse_inertia * added_inertia;
        let (h, one) = (L::splat(context.step.h), L::splat(1.0));
        self.inertias =
            [(mass + added_mass) / damp(linear_damping, h).1, (inertia + added_inertia) / damp(angular_damping, h).1];
        let inverses = [
            inverse_mass / (one + added_mass * inverse_mass),
            inverse_inertia / (one + added_inertia * inverse_inertia),
        ];
        context.tables.masses.scatter(&self.slots, 0, [inverses[0], inverses[1], L::zero(), L::zero()]);
        inverses
    }

    #[inline(always)]
    fn prepare_lift(
        &mut self,
        loads: &Records<Load, L>,
        ([linear, angular], thickness): ([L; 2], L),
        context: &Context<'_>,
    ) {
        let [vx, vy, spin, stiffness] = loads.quad(offset_of!(Load, velocity));
        let [arm, righting, least, most] = loads.quad(offset_of!(Load, arm));
        let [rise, turn, heave, time] = loads.quad(offset_of!(Load, rise));
        // Lookahead damps an oscillation. So τ is scaled by (ω dt)², which is small if a step resolves the angular
        // frequency ω well.
        let (dt, one) = (context.step.dt, L::splat(1.0));
        let (square, longest) = (L::splat(dt * dt), L::splat(context.step.h.greater(0.25 * dt)));
        // A body that rocks on one wet corner may fall flat within the step, so the stiffness of lying flat counts too.
        let when_flat = (most - least) * inverse(thickness + thickness) * linear;
        let lookahead = ((stiffness * (linear + angular * arm * arm)).max(when_flat) * square).min(one) * longest;
        let steadying =
            righting.max(L::zero()) * ((righting.max(L::zero()) * angular).max(when_flat) * square).min(one) * longest;
        self.damping.turning += steadying;
        self.force[2] -= steadying * spin;
        self.factors = Factors::new(&self.damping, self.inertias, L::zero().less(angular));
        let response = self.factors.solve([L::zero(), one, arm]);
        self.waterline = Waterline {
            arm,
            start: heave * time - (rise + arm * turn),
            heave,
            lookahead,
            stiffness: stiffness / (one + lookahead * stiffness * (response[1] + arm * response[2])),
            range: [least, most],
            response,
        };
        (self.measured_velocity, self.righting, self.measured_turn) = ([vx, vy, spin], righting, turn);
    }

    #[inline(always)]
    fn find_fields(&mut self, exposures: &Records<Exposure, L>, motions: &Records<Motion, L>, job: Job<'_>) {
        self.fields.clear();
        if job.buoyancy.fields.is_empty() {
            return;
        }
        [self.center, _] = Vector::pair(motions.quad(offset_of!(Motion, center)));
        let reach = |lane| Aabb::around([motions.get(lane).center]).grown(exposures.get(lane).travel);
        for (_, (_, field)) in job.buoyancy.fields.search((0..L::WIDTH).map(reach), []) {
            let masses = L::from_fn(|lane| {
                let (exposure, motion) = (exposures.get(lane), motions.get(lane));
                if field.may_reach(exposure.categories, motion.center, exposure.travel) { motion.mass() } else { 0.0 }
            });
            if stun2d_lanes::Mask::any(L::zero().less(masses)) {
                let least = field.min_core_radius(job.buoyancy.measurements.substep, job.tolerances.slop);
                let cores = L::from_fn(|lane| least.greater(field.body_core_radius(motions.get(lane))));
                self.fields.push((field.clone(), masses, cores));
            }
        }
    }

    #[inline(always)]
    fn apply(&mut self, substep: u32, context: &Context<'_>) {
        let [vx, vy, spin, _] = context.tables.velocities.gather(&self.slots, 0);
        let [dx, dy, turn, _] = if substep > 0 { context.tables.shifts.gather(&self.slots, 0) } else { [L::zero(); 4] };
        let ([last_x, last_y, last_spin], half) = (self.last_velocity, L::splat(0.5 * context.step.h));
        let (shift, turn) = (Vector::new(dx + last_x * half, dy + last_y * half), turn + last_spin * half);
        let velocity = self.upright.undo(Vector::new(vx, vy));
        let gained = [
            velocity.x - self.measured_velocity[0],
            velocity.y - self.measured_velocity[1],
            spin - self.measured_velocity[2],
        ];

        let mut pull = Vector::zero();
        for (field, masses, cores) in &self.fields {
            pull += field.at(self.center + shift, *cores) * *masses;
        }
        let (pull, slowing) = (self.upright.undo(pull), self.damping.times(gained));
        let tilt = (turn - self.measured_turn).clamp(L::splat(-MAX_RIGHTING_ANGLE), L::splat(MAX_RIGHTING_ANGLE));
        let mut force = [pull.x, pull.y, -(self.righting * tilt)];
        for i in 0..3 {
            force[i] += self.force[i] - slowing[i] - self.inertias[i / 2] * self.accumulated[i];
        }
        let mut change = self.factors.solve(force);

        let Waterline { arm, start, heave, lookahead, stiffness, range, response } = self.waterline;
        let risen =
            start + self.upright.undo(shift).y + arm * turn - heave * L::splat((substep as f32 + 0.5) * context.step.h);
        let rising = velocity.y + change[1] + arm * (spin + change[2]) - heave;
        let lift = (-(stiffness * (risen + lookahead * rising))).clamp(range[0], range[1]);
        for i in 0..3 {
            change[i] += response[i] * lift;
        }
        let excess = self.excess(Vector::new(gained[0] + change[0], gained[1] + change[1]));
        let change = [flush(change[0] - excess.x), flush(change[1] - excess.y), flush(change[2])];
        for (accumulated, change) in self.accumulated.iter_mut().zip(change) {
            *accumulated += change;
        }
        let linear = self.upright.apply(Vector::new(change[0], change[1]));
        self.last_velocity = [vx + linear.x, vy + linear.y, spin + change[2]];
        let [x, y, spin] = self.last_velocity;
        context.tables.velocities.scatter(&self.slots, 0, [x, y, spin, L::splat(UNCONSTRAINED)]);
    }

    /// The part of the velocity `gained` since the measurement that quadratic drag removes. D is linear, and with D
    /// alone a light body that starts from rest would become far too fast.
    #[inline(always)]
    fn excess(&self, gained: Vector<L>) -> Vector<L> {
        let (one, (direction, speed)) = (L::splat(1.0), gained.normalized());
        let linear = self.inertias[0] + quadratic(self.damping.sliding, direction).max(L::zero());
        let ratio = quadratic(self.quadratic_drag, direction).max(L::zero()) * speed / linear;
        // The share s that is kept has s + ratio × s² = 1.
        gained * (one - L::splat(2.0) / (one + (one + L::splat(4.0) * ratio).sqrt()))
    }
}
