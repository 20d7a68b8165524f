//! Point constraint: holds an anchor on body `b` at an anchor on body `a`, and drives the angle between the bodies.
//!
//! ```text
//! C = (x_b + r_b) − (x_a + r_a)        Ċ = v_b + ω_b × r_b − v_a − ω_a × r_a
//! ```
//!
//! x is a centre of mass, v and ω a velocity and a spin, and r the lever from the centre to the anchor.
//!
//! A hinge or a weld holds the point stiffly, a target joint on a spring, and a friction or motor joint with a
//! capped force.
//!
//! Where the angle is locked, the impulse is applied at the point where it spins both bodies alike. Applied at the
//! anchor, it and the lock would undo each other.

use super::drive::AngleDrive;
use super::frame::{Anchors, Pose, joint_slots};
use super::load::Load;
use crate::dynamics::constraint::{Constraint, ConstraintRef, Context, Ends, Soft, Velocity};
use crate::dynamics::joints::JointData;
use crate::math::wide::{Vector, flush, inverse};
use crate::tuning::soft_step::MAX_SWING_IN_NET;
use std::f32::consts::TAU;
use std::mem::offset_of;
use stun2d_lanes::{Lanes, Mask};

/// A pivot in each lane.
#[derive(Clone, Default)]
#[repr(C)]
pub(crate) struct PivotBlock<L: Lanes> {
    /// Whether any lane holds its point other than stiffly.
    yields: bool,
    has_lock: bool,
    ends: Ends<L>,
    levers: [Vector<L>; 2],
    error: Vector<L>,
    /// The effective mass: a symmetric matrix, as xx, xy and yy.
    mass: [L; 3],
    impulse: Vector<L>,
    /// The angular impulses by which the bodies' warm start is out of date, because the levers have turned.
    lag: [L; 2],
    anchors: Anchors<L>,
    load: Load<L>,
    angle: AngleDrive<L>,

    /// Negative where the point is held stiffly.
    hertz: L,
    soft: Soft<L>,
    /// For a spring with a stiffness of its own: one mass for all directions, so that it is equally stiff in them all.
    spring_mass: L,
    cap: L,
    /// Each body's share of the inverse inertia where the angle is locked, and otherwise zero.
    shares: [L; 2],
    /// From the anchor to where the impulse is applied.
    offset: Vector<L>,
}

impl<L: Lanes> Constraint<L> for PivotBlock<L> {
    #[inline(always)]
    fn prepare(&mut self, constraint_refs: &[ConstraintRef], context: &Context<'_>) {
        let (slots, h) = (joint_slots(constraint_refs), L::splat(context.step.h));
        self.ends = Ends::new(constraint_refs, context);
        let (anchors, start) = Anchors::new(&slots, context);
        let [x, y, ..] = context.joints.gather(&slots, offset_of!(JointData, force));
        (self.anchors, self.impulse, self.lag) = (anchors, Vector::new(x, y) * h, [L::zero(); 2]);
        let [low, high, ..] = context.joints.gather(&slots, offset_of!(JointData, angular));
        self.has_lock = low.equals(high).any();
        if self.has_lock {
            self.shares = self.ends.inertia_shares(low.equals(high));
        }
        self.follow(anchors.at_start());

        let [hertz, damping, _, correction] = context.joints.gather(&slots, offset_of!(JointData, linear.hertz));
        self.yields = L::zero().at_most(hertz).any();
        if self.yields {
            let [.., max_force] = context.joints.gather(&slots, offset_of!(JointData, linear));
            let driven = Soft::rigid(correction * L::splat(1.0 / context.step.dt));
            let [absolute, ..] = context.joints.gather(&slots, offset_of!(JointData, is_spring_absolute));
            let is_absolute = L::zero().less(absolute) & L::zero().less(hertz);
            // The trace of the inverse mass matrix is more than the inverse mass in any direction.
            let [xx, xy, yy] = self.mass;
            let inverse_mass = (xx + yy) * inverse(xx * yy - xy * xy);
            self.spring_mass = inverse(inverse_mass).keep(is_absolute);
            let frequency = L::select(is_absolute, hertz * inverse_mass.sqrt(), hertz);
            let may_be_in_net = L::zero().less(self.ends.inverse_mass[0].min(self.ends.inverse_mass[1]));
            let most = L::splat(MAX_SWING_IN_NET * context.step.rate / TAU);
            let frequency = L::select(may_be_in_net, frequency.min(most), frequency);
            self.soft = Soft::select(L::zero().less(hertz), Soft::spring(frequency, damping, context.step.h), driven);
            (self.hertz, self.cap) = (hertz, max_force * h);
        }

        self.load = Load::new(&slots, context);
        let mut velocities = self.ends.velocities(context);
        self.angle.prepare(&slots, start.angle, &self.ends, &mut velocities, context);
        self.apply(&mut velocities, self.impulse);
        self.ends.set_velocities(context, velocities);
    }

    #[inline(always)]
    fn solve_biased(&mut self, context: &Context<'_>) {
        let mut velocities = self.ends.velocities(context);
        self.ends.apply_angular(&mut velocities, self.lag);
        self.angle.solve::<true>(&self.ends, &mut velocities, context);
        self.solve_point(&mut velocities, Soft::splat(context.step.joints), self.error);
        self.ends.set_velocities(context, velocities);
    }

    #[inline(always)]
    fn relax(&mut self, context: &Context<'_>) {
        let (old_levers, old_error) = (self.levers, self.error);
        self.follow(self.anchors.now(&self.ends, context));
        self.lag = [
            (self.levers[0] - old_levers[0]).cross(self.impulse),
            (self.levers[1] - old_levers[1]).cross(self.impulse),
        ];
        let mut velocities = self.ends.velocities(context);
        self.angle.solve::<false>(&self.ends, &mut velocities, context);
        self.solve_point(&mut velocities, Soft::rigid(L::zero()), old_error);
        if self.load.can_break() {
            let share = self.load.add(self.impulse, self.angle.impulse() + self.couple());
            self.apply(&mut velocities, self.impulse * (share - L::splat(1.0)));
            self.ends.apply_angular(&mut velocities, [self.angle.impulse() * (share - L::splat(1.0)); 2]);
            self.impulse = self.impulse * share;
            self.angle.drive.scale_impulses(share);
        }
        self.ends.set_velocities(context, velocities);
    }

    #[inline(always)]
    fn store_impulses(&self, constraint_refs: &[ConstraintRef], context: &Context<'_>) {
        let (slots, force) = (joint_slots(constraint_refs), self.impulse * L::splat(context.step.rate));
        let torque = self.angle.store_impulses(&slots, &self.ends, context);
        let torque = flush(torque + self.couple() * L::splat(context.step.rate));
        context.joints.scatter(
            &slots,
            offset_of!(JointData, force),
            [flush(force.x), flush(force.y), torque, L::zero()],
        );
        self.load.store(&slots, context);
    }
}

impl<L: Lanes> PivotBlock<L> {
    /// How Ċ responds to an impulse.
    #[inline(always)]
    fn inverse_effective_mass(&self) -> [L; 3] {
        let ([a, b], [turn_a, turn_b]) = (self.levers, self.ends.inverse_inertia);
        let (linear, swing_a, swing_b) =
            (self.ends.inverse_mass[0] + self.ends.inverse_mass[1], a * turn_a, b * turn_b);
        [
            linear + (swing_a.y * a.y + swing_b.y * b.y),
            -(swing_a.x * a.y + swing_b.x * b.y),
            linear + (swing_a.x * a.x + swing_b.x * b.x),
        ]
    }

    /// The angular impulse about the anchor that goes with the linear one.
    #[inline(always)]
    fn couple(&self) -> L {
        if self.has_lock { self.offset.cross(self.impulse) } else { L::zero() }
    }

    #[inline(always)]
    fn follow(&mut self, pose: Pose<L>) {
        (self.levers, self.error) = (pose.levers, pose.gap);
        if self.has_lock {
            self.offset = -(pose.levers[0] * self.shares[0] + pose.levers[1] * self.shares[1]);
            self.levers = [pose.levers[0] + self.offset, pose.levers[1] + self.offset];
        }
        let [xx, xy, yy] = self.inverse_effective_mass();
        // With a long lever on a small inertia the determinant is lost in rounding, but it cannot be less than this.
        let least = (self.ends.inverse_mass[0] + self.ends.inverse_mass[1]) * xx.max(yy);
        let scale = inverse((xx * yy - xy * xy).max(least).max(xx * yy * L::splat(1e-6)));
        self.mass = [yy * scale, -xy * scale, xx * scale];
    }

    /// `stiff` is for the lanes that do not yield.
    #[inline(always)]
    fn solve_point(&mut self, velocities: &mut [Velocity<L>; 2], stiff: Soft<L>, error: Vector<L>) {
        let soft = if self.yields { Soft::select(self.hertz.less(L::zero()), stiff, self.soft) } else { stiff };
        let [a, b] = *velocities;
        let speed = (b.linear - a.linear) + (self.levers[1] * b.angular - self.levers[0] * a.angular).perp();
        let (excess, [xx, xy, yy]) = (speed * soft.speed_scale + error * soft.error_scale, self.mass);
        let mut needed = Vector::new(xx * excess.x + xy * excess.y, xy * excess.x + yy * excess.y);
        if self.yields {
            needed = Vector::select(L::zero().less(self.spring_mass), excess * self.spring_mass, needed);
        }
        let mut impulse = (self.impulse - self.impulse * soft.impulse_scale) - needed;
        if self.yields {
            let length = impulse.length();
            impulse = Vector::select(self.cap.less(length), impulse * (self.cap / length), impulse);
        }
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        self.apply(velocities, change);
    }

    #[inline(always)]
    fn apply(&self, velocities: &mut [Velocity<L>; 2], impulse: Vector<L>) {
        self.ends.apply_linear(velocities, impulse);
        self.ends.apply_angular(velocities, [self.levers[0].cross(impulse), self.levers[1].cross(impulse)]);
    }
}
