//! Where a joint's anchors are as its bodies move through a step.

use crate::constraint::{Context, Ends, Placed};
use crate::math::wide::{Records, Turn, Vector, or_last, whole_turns};
use crate::store::{JointData, Motion};
use std::mem::offset_of;
use stun2d_lanes::{Lanes, Slots};

/// Metres of give past which a joint asks for more effort, and the give that it then aims for.
const STRAINED: f32 = 0.008;
const AT_EASE: f32 = 0.002;

/// How many times too far a joint would give without extra effort, where that is far. `load` is the acceleration
/// that its force amounts to.
#[inline(always)]
pub(super) fn strain<L: Lanes>(load: L, context: &Context<'_>) -> L {
    let give = load * L::splat(context.step.compliance / context.step.tolerances.meter);
    (give * L::splat(1.0 / AT_EASE)).keep(L::splat(STRAINED).less(give))
}

/// The force and the torque on `b`, summed over the sub-steps as impulses. A blow is over by the last of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Load<L> {
    linear: Vector<L>,
    angular: L,
}

impl<L: Lanes> Load<L> {
    #[inline(always)]
    pub fn add(&mut self, linear: Vector<L>, angular: L) {
        self.linear += linear;
        self.angular += angular;
    }

    #[inline(always)]
    pub fn store(&self, slots: &Slots<L>, context: &Context<'_>) {
        let ([ratio, ..], rate) =
            (context.joints.gather(slots, offset_of!(JointData, ratio)), L::splat(1.0 / context.step.dt));
        let means = [ratio, self.linear.length() * rate, self.angular.abs() * rate, L::zero()];
        context.joints.scatter(slots, offset_of!(JointData, ratio), means);
    }
}

#[inline(always)]
pub(super) fn joint_slots<L: Lanes>(placed: &[Placed]) -> Slots<L> {
    Slots::from_fn(|lane| or_last(placed, lane).index)
}

/// The anchors at the start of the step, in the world's directions.
#[derive(Clone, Copy, Default)]
pub(super) struct Anchors<L> {
    /// From each centre of mass to its anchor; zero for a static body.
    pub levers: [Vector<L>; 2],
    /// From the start of the first lever to that of the second.
    pub offset: Vector<L>,
}

/// The rest of a joint's state at the start of the step.
pub(super) struct Start<L> {
    /// The starts of the levers.
    pub centers: [Vector<L>; 2],
    pub axis: Vector<L>,
    /// With its whole turns.
    pub angle: L,
}

/// The anchors now.
#[derive(Clone, Copy)]
pub(super) struct Pose<L> {
    pub levers: [Vector<L>; 2],
    pub shifts: [Vector<L>; 2],
    pub turn_a: Turn<L>,
    /// From the anchor on `a` to that on `b`.
    pub gap: Vector<L>,
}

impl<L: Lanes> Anchors<L> {
    #[inline(always)]
    pub fn new(placed: &[Placed], slots: &Slots<L>, ends: &Ends<L>, context: &Context<'_>) -> (Self, Start<L>) {
        let anchors = Vector::pair(context.joints.gather(slots, offset_of!(JointData, anchors)));
        let (mut centers, mut rotations) = ([Vector::zero(); 2], [Turn::default(); 2]);
        let (mut levers, mut remainders) = (centers, centers);
        for end in 0..2 {
            let body = |lane: usize| context.joint_links[or_last(placed, lane).index as usize].bodies[end];
            let motions = Records::<Motion, L>::new(
                #[inline(always)]
                |lane| &context.bodies.motions[body(lane)],
            );
            let (center, rotation) = Turn::pose(motions.quad(offset_of!(Motion, center)));
            let [remainder, local_center] = Vector::pair(motions.quad(offset_of!(Motion, remainder)));
            // A static body's anchor may be very far from its centre, and a long lever would lose precision.
            let (lever, is_static) = (rotation.apply(anchors[end] - local_center), ends.is_ground(end));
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
        let (shift_a, turn_a) = Turn::pose(ends.read(context.tables.poses, 0));
        let (shift_b, turn_b) = Turn::pose(ends.read(context.tables.poses, 1));
        let levers = [turn_a.apply(self.levers[0]), turn_b.apply(self.levers[1])];
        let gap = (self.offset + (levers[1] - levers[0])) + (shift_b - shift_a);
        Pose { levers, shifts: [shift_a, shift_b], turn_a, gap }
    }
}
