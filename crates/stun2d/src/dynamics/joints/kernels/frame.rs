//! Where a joint's anchors are as its bodies move through a step.
//!
//! ```text
//! gap = (x_b + R_b r_b) − (x_a + R_a r_a)
//! ```
//!
//! x is a centre of mass, r the lever from it to the anchor at the start of the step, and R the body's turn since then.

use crate::dynamics::body::Motion;
use crate::dynamics::constraint::{ConstraintRef, Context, Ends};
use crate::dynamics::joints::JointData;
use crate::math::wide::{Records, Turn, Vector, or_last, whole_turns};
use std::mem::offset_of;
use stun2d_lanes::{Lanes, Slots};

#[inline(always)]
pub(super) fn joint_slots<L: Lanes>(constraint_refs: &[ConstraintRef]) -> Slots<L> {
    Slots::from_fn(|lane| or_last(constraint_refs, lane).index)
}

/// The anchors at the start of the step, in the world's directions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Anchors<L> {
    /// From each centre of mass to its anchor; zero for a static body.
    pub levers: [Vector<L>; 2],
    /// From the start of the first lever to that of the second.
    pub offset: Vector<L>,
}

/// The rest of a joint's state at the start of the step.
#[derive(Clone, Copy, Default)]
pub(crate) struct Start<L> {
    /// The starts of the levers.
    pub centers: [Vector<L>; 2],
    pub axis: Vector<L>,
    /// With its whole turns.
    pub angle: L,
}

/// The anchors now.
#[derive(Clone, Copy)]
pub(crate) struct Pose<L> {
    pub levers: [Vector<L>; 2],
    pub shifts: [Vector<L>; 2],
    pub turn_a: Turn<L>,
    /// From the anchor on `a` to that on `b`.
    pub gap: Vector<L>,
}

impl<L: Lanes> Anchors<L> {
    #[inline(always)]
    pub fn new(slots: &Slots<L>, context: &Context<'_>) -> (Self, Start<L>) {
        let anchors = Vector::pair(context.joints.gather(slots, offset_of!(JointData, anchors)));
        let (mut centers, mut rotations) = ([Vector::zero(); 2], [Turn::default(); 2]);
        let (mut levers, mut remainders) = (centers, centers);
        for end in 0..2 {
            let body = |lane: usize| context.joint_links[slots.get(lane) as usize].bodies[end];
            let motions = Records::<Motion, L>::new(
                #[inline(always)]
                |lane| &context.bodies.motions[body(lane)],
            );
            let (center, rotation) = Turn::pose(motions.quad(offset_of!(Motion, center)));
            let [remainder, local_center] = Vector::pair(motions.quad(offset_of!(Motion, remainder)));
            // A static body's anchor may be very far from its centre, and a long lever would lose precision.
            let is_static = L::from_fn(|lane| f32::from(!body(lane).is_static())).equals(L::zero());
            let lever = rotation.apply(anchors[end] - local_center);
            (centers[end], levers[end]) = (center + lever.keep(is_static), lever.keep(!is_static));
            (rotations[end], remainders[end]) = (rotation, remainder);
        }
        let (axis, reference) = Turn::pose(context.joints.gather(slots, offset_of!(JointData, axis)));
        let [.., last_angle] = context.joints.gather(slots, offset_of!(JointData, angular.spring_force));
        let angle = reference.to(rotations[0].to(rotations[1])).angle();
        let start = Start { centers, axis: rotations[0].apply(axis), angle: angle + whole_turns(last_angle - angle) };
        (Self { levers, offset: (centers[1] - centers[0]) + (remainders[1] - remainders[0]) }, start)
    }

    #[inline(always)]
    pub fn at_start(&self) -> Pose<L> {
        let gap = self.offset + (self.levers[1] - self.levers[0]);
        Pose {
            levers: self.levers,
            shifts: [Vector::zero(); 2],
            turn_a: Turn { cos: L::splat(1.0), sin: L::zero() },
            gap,
        }
    }

    #[inline(always)]
    pub fn now(&self, ends: &Ends<L>, context: &Context<'_>) -> Pose<L> {
        self.after([Turn::pose(ends.read(context.tables.poses, 0)), Turn::pose(ends.read(context.tables.poses, 1))])
    }

    /// The anchors once the bodies have moved and turned by so much.
    #[inline(always)]
    pub fn after(&self, [(shift_a, turn_a), (shift_b, turn_b)]: [(Vector<L>, Turn<L>); 2]) -> Pose<L> {
        let levers = [turn_a.apply(self.levers[0]), turn_b.apply(self.levers[1])];
        let gap = (self.offset + (levers[1] - levers[0])) + (shift_b - shift_a);
        Pose { levers, shifts: [shift_a, shift_b], turn_a, gap }
    }
}
