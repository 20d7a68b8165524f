//! Ties two joints together, each of which has a coordinate q: an angle or a travel.
//!
//! C = Δq₁ + ratio × Δq₂
//!
//! The error is summed from each step's motion rather than taken from the coordinates, which lose precision as the
//! turns mount up.

use super::BlockInputs;
use super::node::Moved;
use crate::dynamics::joints::{JointData, JointKind};
use crate::math::Vec2;
use crate::math::wide::Vector;
use std::mem::offset_of;

/// How the error changes as one body moves and turns. Times an impulse, it is what the body gets.
#[derive(Clone, Copy, Default)]
pub(super) struct Term {
    pub direction: Vector<f32>,
    pub arm: f32,
}

/// A prismatic joint at the start of the step.
#[derive(Clone, Copy)]
struct Rack {
    axis: Vector<f32>,
    /// To the anchor on `b`: from the centre of `a`, and from that of `b`.
    levers: [Vector<f32>; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Gear {
    /// For each of the two joints: `None` for a hinge.
    racks: [Option<Rack>; 2],
    pub ratio: f32,
    start_error: f32,
    /// The term of the second joint's `b`, through that joint alone.
    pub output: Term,
}

impl Gear {
    pub fn new(joint: u32, inputs: &BlockInputs<'_>) -> Self {
        let [ratio, ..] = inputs.context.joints.read(joint, offset_of!(JointData, ratio));
        let [.., start_error] = inputs.context.joints.read(joint, offset_of!(JointData, linear.spring_force));
        let racks = inputs.joint_records[joint].geared.map(|joints| joints.map(|joint| Rack::of(joint, inputs)));
        Self { racks: racks.unwrap_or_default(), ratio, start_error, output: Term::default() }
    }

    /// Whether each joint's coordinate is an angle.
    pub fn turns(&self) -> [bool; 2] {
        self.racks.map(|rack| rack.is_none())
    }

    /// The error and the terms, once the four bodies have moved. A node that is in both joints has all of its part in
    /// its first term.
    pub fn follow(&mut self, nodes: [u32; 4], moved: [Moved; 4]) -> (f32, [Term; 4]) {
        let (mut error, mut terms) = (self.start_error, [Term::default(); 4]);
        for (side, scale) in [1.0, self.ratio].into_iter().enumerate() {
            let (change, own_terms) = coordinate(self.racks[side], moved[2 * side], moved[2 * side + 1]);
            error += scale * change;
            for (node, term) in nodes[2 * side..].iter().zip(own_terms) {
                self.output = Term { direction: term.direction * scale, arm: term.arm * scale };
                let first = &mut terms[nodes.iter().position(|other| other == node).unwrap_or(0)];
                first.direction += self.output.direction;
                first.arm += self.output.arm;
            }
        }
        (error, terms)
    }
}

impl Rack {
    fn of(joint: u32, BlockInputs { context, .. }: &BlockInputs<'_>) -> Option<Self> {
        let link = &context.joint_links[joint as usize];
        (link.kind == JointKind::Prismatic).then(|| {
            let [a, b] = link.bodies.map(|body| &context.bodies.motions[body]);
            let [_, anchor] = Vector::pair(context.joints.read(joint, offset_of!(JointData, anchors)));
            let [axis, _] = Vector::pair(context.joints.read(joint, offset_of!(JointData, axis)));
            let lever = b.rotation * (Vec2::from(anchor) - b.local_center);
            let axis = Vector::splat(a.rotation * Vec2::from(axis));
            Self { axis, levers: [b.center - a.center + lever, lever].map(Vector::splat) }
        })
    }
}

/// How far a joint's coordinate has changed in this step, and the terms of its bodies.
fn coordinate(rack: Option<Rack>, a: Moved, b: Moved) -> (f32, [Term; 2]) {
    let Some(rack) = rack else {
        return (b.angle - a.angle, [-1.0, 1.0].map(|arm| Term { direction: Vector::zero(), arm }));
    };
    let (axis, lever) = (a.turn.apply(rack.axis), b.turn.apply(rack.levers[1]));
    let shift = (b.shift - a.shift) + (lever - rack.levers[1]);
    // Written in differences, so that a long lever on a base that does not turn adds no rounding.
    let change = (axis - rack.axis).dot(rack.levers[0]) + axis.dot(shift);
    let on_a = Term { direction: -axis, arm: -(rack.levers[0] + shift).cross(axis) };
    (change, [on_a, Term { direction: axis, arm: lever.cross(axis) }])
}
