//! What the soft step's contacts and joints have in common: one constraint in each SIMD lane, between two bodies.
//!
//! A constraint has an error C and a Jacobian J, with Ċ = J v for the velocities v of its bodies. An impulse λ changes
//! them by M⁻¹ Jᵀ λ, where M is their masses. So the constraint meets the effective mass
//!
//! ```text
//! m = 1 / (J M⁻¹ Jᵀ)
//! ```
//!
//! Solving the constraints one after another, each with a clamp on its total impulse, is projected Gauss–Seidel, which
//! Erin Catto calls sequential impulses.

mod contact;
mod soft;

pub(crate) use contact::ContactBlock;
pub(crate) use soft::{Soft, Substep};

use crate::collision::narrow_phase::Manifold;
use crate::dynamics::body::Bodies;
use crate::dynamics::joints::{JointData, JointLink};
use crate::math::wide::{Vector, inverse, or_last};
use stun2d_lanes::{Lanes, Mask, Slots, Table};

/// The solver's slot for every static body. It is never written.
pub(crate) const GROUND: u32 = 0;
/// Slots a cache line or two.
const APART: u32 = 8;
/// What would be written to a body that cannot be moved goes to one of so many unread slots instead. With only one,
/// threads would fight over it.
const BINS: u32 = 16;
/// The slot of the first awake body.
pub(crate) const FIRST_SLOT: u32 = APART * (1 + BINS);

/// Four floats about a body.
pub(crate) type Quad = [f32; 4];

/// The bodies of a step, by slot.
#[derive(Clone, Copy)]
pub(crate) struct BodyTables<'a> {
    /// Inverse mass and inverse inertia, and then one for each of x and y that is [locked](crate::Body::lock_x).
    pub masses: Table<'a, Quad>,
    /// Velocity and spin.
    pub velocities: Table<'a, Quad>,
    /// How far the body has moved and turned in this step, and at its end one if a contact on it is overloaded.
    pub shifts: Table<'a, Quad>,
    /// The same shift, with the cosine and sine of the turn. It is kept up only where there are joints.
    pub poses: Table<'a, Quad>,
}

/// A contact or a joint, and the slots of its bodies.
#[derive(Clone, Copy, Default)]
pub(crate) struct ConstraintRef {
    /// A contact's place, or a joint's number.
    pub index: u32,
    pub slots: [u32; 2],
}

/// All that a constraint can reach while it is solved.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub tables: BodyTables<'a>,
    pub manifolds: Table<'a, Manifold>,
    pub joints: Table<'a, JointData>,
    pub joint_links: &'a [JointLink],
    pub bodies: &'a Bodies,
    /// From here on, slots hold copies of kinematic bodies.
    pub first_kinematic_copy: u32,
    pub reports_overload: bool,
    pub step: Substep,
}

impl Context<'_> {
    #[inline(always)]
    pub fn prefetch_joint(&self, joint: u32) {
        self.joints.prefetch_all(joint);
    }
}

/// A constraint in each lane. Spare lanes repeat the last, and so write the same values to the same places.
pub(crate) trait Constraint<L: Lanes>: Clone + Default + Send + Sync {
    /// Starts to load the record of a joint or a contact.
    #[inline(always)]
    fn prefetch(index: u32, context: &Context<'_>) {
        context.prefetch_joint(index);
    }

    /// Reads what the step needs, and applies the impulses that held in the last one.
    fn prepare(&mut self, constraint_refs: &[ConstraintRef], context: &Context<'_>);

    /// Solves for velocities that also push errors out.
    fn solve_biased(&mut self, context: &Context<'_>);

    /// After the bodies have moved: solves again, to take back the speed that pushing added.
    fn relax(&mut self, context: &Context<'_>);

    /// Keeps the forces for the next step.
    fn store_impulses(&self, constraint_refs: &[ConstraintRef], context: &Context<'_>);
}

#[derive(Clone, Copy)]
pub(crate) struct Velocity<L> {
    pub linear: Vector<L>,
    pub angular: L,
}

/// The two bodies of a constraint.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ends<L: Lanes> {
    reads: [Slots<L>; 2],
    writes: [Slots<L>; 2],
    pub inverse_mass: [L; 2],
    pub inverse_inertia: [L; 2],
}

impl<L: Lanes> Ends<L> {
    #[inline(always)]
    pub fn new(constraint_refs: &[ConstraintRef], context: &Context<'_>) -> Self {
        let mut ends = Self::default();
        let bin = APART * (1 + constraint_refs[0].index % BINS);
        for end in 0..2 {
            let slot = |lane: usize| or_last(constraint_refs, lane).slots[end];
            ends.reads[end] = Slots::from_fn(slot);
            ends.writes[end] = Slots::from_fn(|lane| {
                if (FIRST_SLOT..context.first_kinematic_copy).contains(&slot(lane)) { slot(lane) } else { bin }
            });
            [ends.inverse_mass[end], ends.inverse_inertia[end], _, _] = ends.read(context.tables.masses, end);
        }
        ends
    }

    #[inline(always)]
    pub fn read(&self, table: Table<'_, Quad>, end: usize) -> [L; 4] {
        table.gather(&self.reads[end], 0)
    }

    /// Reads a table of a vector and an angle.
    #[inline(always)]
    pub fn both(&self, table: Table<'_, Quad>) -> [Velocity<L>; 2] {
        let ([ax, ay, a, _], [bx, by, b, _]) = (self.read(table, 0), self.read(table, 1));
        [Velocity { linear: Vector::new(ax, ay), angular: a }, Velocity { linear: Vector::new(bx, by), angular: b }]
    }

    #[inline(always)]
    pub fn velocities(&self, context: &Context<'_>) -> [Velocity<L>; 2] {
        self.both(context.tables.velocities)
    }

    #[inline(always)]
    pub fn set_velocities(&self, context: &Context<'_>, [a, b]: [Velocity<L>; 2]) {
        // The fourth float need only change, and repeating the third saves a shuffle.
        context.tables.velocities.scatter(&self.writes[0], 0, [a.linear.x, a.linear.y, a.angular, a.angular]);
        context.tables.velocities.scatter(&self.writes[1], 0, [b.linear.x, b.linear.y, b.angular, b.angular]);
    }

    /// Gives `b` a linear impulse and `a` its opposite.
    #[inline(always)]
    pub fn apply_linear(&self, [a, b]: &mut [Velocity<L>; 2], impulse: Vector<L>) {
        a.linear -= impulse * self.inverse_mass[0];
        b.linear += impulse * self.inverse_mass[1];
    }

    /// Gives `b` its angular impulse, and `a` the opposite of its own.
    #[inline(always)]
    pub fn apply_angular(&self, [a, b]: &mut [Velocity<L>; 2], impulses: [L; 2]) {
        a.angular -= impulses[0] * self.inverse_inertia[0];
        b.angular += impulses[1] * self.inverse_inertia[1];
    }

    /// The change in speed at one pair of lever arms that a unit impulse at another makes, along one direction.
    #[inline(always)]
    pub fn inverse_effective_mass(&self, arms: [L; 2], other_arms: [L; 2]) -> L {
        let turning =
            self.inverse_inertia[0] * arms[0] * other_arms[0] + self.inverse_inertia[1] * arms[1] * other_arms[1];
        self.inverse_mass[0] + self.inverse_mass[1] + turning
    }

    /// Each body's share of the inverse inertia, where the mask is set, and otherwise zero.
    #[inline(always)]
    pub fn inertia_shares(&self, mask: L::Mask) -> [L; 2] {
        let scale = inverse(self.inverse_inertia[0] + self.inverse_inertia[1]).keep(mask);
        [self.inverse_inertia[0] * scale, self.inverse_inertia[1] * scale]
    }

    /// Marks the bodies in the lanes where the constraint is overloaded.
    #[inline(always)]
    pub fn report_overload(&self, context: &Context<'_>, overloads: L::Mask) {
        if overloads.any() {
            for end in 0..2 {
                let [x, y, turn, mark] = self.read(context.tables.shifts, end);
                let mark = L::select(overloads, L::splat(1.0), mark);
                context.tables.shifts.scatter(&self.writes[end], 0, [x, y, turn, mark]);
            }
        }
    }
}
