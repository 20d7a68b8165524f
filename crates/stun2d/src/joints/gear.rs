//! Ties two joints together, each of which has a coordinate q: an angle or a travel.
//!
//! C = Δq₁ + ratio × Δq₂
//!
//! The error is summed from each step's motion rather than taken from the coordinates, which lose precision as the
//! turns mount up. A gear moves up to four bodies, so gears are solved one at a time.

use crate::constraint::{Constraint, Context, FIRST_SLOT, GROUND, Placed, Quad, Soft};
use crate::define::JointKind;
use crate::math::Vec2;
use crate::math::wide::{Vector, flush, inverse};
use crate::store::JointData;
use std::mem::offset_of;
use stun2d_lanes::{Slots, Table};

/// One body's part in the error.
#[derive(Clone, Copy, Default)]
struct Term {
    slot: u32,
    direction: Vec2,
    arm: f32,
    inverse_mass: f32,
    inverse_inertia: f32,
}

impl Term {
    fn read(&self, table: Table<'_, Quad>) -> Quad {
        table.gather::<f32>(&Slots::from_fn(|_| self.slot), 0)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Gear {
    /// Each body has one term, even if both joints are on it.
    terms: [Term; 4],
    /// The force and the torque on the second joint's `b`, for a unit impulse.
    output: (Vec2, f32),
    mass: f32,
    start_error: f32,
    error: f32,
    impulse: f32,
}

fn read(context: &Context<'_>, joint: u32, offset: usize) -> Quad {
    context.joints.gather::<f32>(&Slots::from_fn(|_| joint), offset)
}

/// How a joint's coordinate changes as each of its bodies moves and turns.
fn derivatives(joint: u32, context: &Context<'_>) -> [(Vec2, f32); 2] {
    let link = &context.joint_links[joint as usize];
    if link.kind == JointKind::Revolute {
        return [(Vec2::ZERO, -1.0), (Vec2::ZERO, 1.0)];
    }
    let [a, b] = link.bodies.map(|body| &context.bodies.motions[body]);
    let [_, anchor] = Vector::pair(read(context, joint, offset_of!(JointData, anchors)));
    let [axis, _] = Vector::pair(read(context, joint, offset_of!(JointData, axis)));
    let (axis, lever) = (a.rotation * Vec2::from(axis), b.rotation * (Vec2::from(anchor) - b.local_center));
    [(-axis, -(b.center - a.center + lever).cross(axis)), (axis, lever.cross(axis))]
}

impl Constraint<f32> for Gear {
    fn start(&mut self, placed: &[Placed], context: &Context<'_>) {
        let (joint, slots) = (placed[0].index, context.gear_slots[placed[0].slots[0] as usize]);
        let [ratio, ..] = read(context, joint, offset_of!(JointData, ratio));
        let [_, _, force, error] = read(context, joint, offset_of!(JointData, linear.spring_force));
        *self = Self { start_error: error, error, impulse: force * context.step.h, ..Self::default() };
        for (side, geared) in context.joint_records[joint].geared.into_iter().flatten().enumerate() {
            for (end, (direction, arm)) in derivatives(geared, context).into_iter().enumerate() {
                let (slot, scale) = (slots[2 * side + end], [1.0, ratio][side]);
                let term = &mut self.terms[slots.iter().position(|&other| other == slot).unwrap_or(0)];
                self.output = (direction * scale, arm * scale);
                (term.slot, term.direction, term.arm) =
                    (slot, term.direction + self.output.0, term.arm + self.output.1);
                [term.inverse_mass, term.inverse_inertia, _, _] = term.read(context.tables.masses);
            }
        }
        let response = |term: &Term| {
            term.inverse_mass * term.direction.length_squared() + term.inverse_inertia * term.arm * term.arm
        };
        self.mass = inverse(self.terms.iter().map(response).sum());
        self.apply(self.impulse, context);
    }

    fn push(&mut self, context: &Context<'_>) {
        self.solve(context.step.joints, context);
    }

    fn relax(&mut self, context: &Context<'_>) {
        self.error = self.start_error + self.sum(context.tables.shifts);
        self.solve(Soft::rigid(0.0), context);
    }

    fn finish(&self, placed: &[Placed], context: &Context<'_>) {
        let (slots, force) = (Slots::<f32>::from_fn(|_| placed[0].index), flush(self.impulse * context.step.rate));
        let (direction, arm) = self.output;
        // A gear that nothing can turn would store up its error for ever.
        let error = if self.mass > 0.0 { flush(self.error) } else { 0.0 };
        context.joints.scatter(&slots, offset_of!(JointData, linear.spring_force), [0.0, 0.0, force, error]);
        context.joints.scatter(
            &slots,
            offset_of!(JointData, force),
            [direction.x, direction.y, arm, 0.0].map(|part| flush(part * force)),
        );
    }
}

impl Gear {
    /// The change in the error that a table of velocities or shifts amounts to.
    fn sum(&self, table: Table<'_, Quad>) -> f32 {
        let part = |term: &Term| {
            let [x, y, angle, _] = term.read(table);
            term.direction.dot(Vec2::new(x, y)) + term.arm * angle
        };
        self.terms.iter().filter(|term| term.slot != GROUND).map(part).sum()
    }

    fn solve(&mut self, soft: Soft<f32>, context: &Context<'_>) {
        let impulse = soft.impulse(self.mass, self.sum(context.tables.velocities), self.error, self.impulse);
        self.impulse += impulse;
        self.apply(impulse, context);
    }

    fn apply(&self, impulse: f32, context: &Context<'_>) {
        for term in self.terms.iter().filter(|term| (FIRST_SLOT..context.first_guest).contains(&term.slot)) {
            let ([x, y, spin, _], push) =
                (term.read(context.tables.velocities), term.direction * (term.inverse_mass * impulse));
            let velocity = [x + push.x, y + push.y, spin + term.arm * term.inverse_inertia * impulse, 0.0];
            context.tables.velocities.scatter::<f32>(&Slots::from_fn(|_| term.slot), 0, velocity);
        }
    }
}
