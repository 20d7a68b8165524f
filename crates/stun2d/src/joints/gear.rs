//! Ties two joints together, each of which has a coordinate q: an angle or a travel.
//!
//! C = Δq₁ + ratio × Δq₂
//!
//! The error is summed from each step's motion rather than taken from the coordinates, which lose precision as the
//! turns mount up. A gear moves up to four bodies, so gears are solved one at a time.

use super::frame::Load;
use crate::constraint::{Constraint, Context, FIRST_SLOT, GROUND, Placed, Quad, Soft};
use crate::define::JointKind;
use crate::math::wide::{Vector, flush, inverse};
use crate::math::{Rotation, Vec2};
use crate::store::JointData;
use std::mem::offset_of;
use stun2d_lanes::{Slots, Table};

/// How the error changes as one body moves and turns. Times an impulse, it is what the body gets.
#[derive(Clone, Copy, Default)]
struct Term {
    direction: Vec2,
    arm: f32,
}

/// A prismatic joint at the start of the step.
#[derive(Clone, Copy)]
struct Rack {
    axis: Vec2,
    /// To the anchor on `b`: from the centre of `a`, and from that of `b`.
    levers: [Vec2; 2],
}

/// One of the two geared joints.
#[derive(Clone, Copy, Default)]
struct Coordinate {
    slots: [u32; 2],
    /// Its weight in the error.
    scale: f32,
    /// `None` for a hinge.
    rack: Option<Rack>,
}

/// How far a body has moved and turned in this step.
#[derive(Clone, Copy, Default)]
struct Moved {
    shift: Vec2,
    turn: Rotation,
    angle: f32,
}

#[derive(Clone, Default)]
pub(crate) struct Gear {
    coordinates: [Coordinate; 2],
    slots: [u32; 4],
    /// A body that is in both joints has all of its part in its first term.
    terms: [Term; 4],
    /// The impulses by which the bodies' warm start is out of date, because a rack has turned.
    lag: [Term; 4],
    /// The term of the second joint's `b`, through that joint alone.
    output: Term,
    mass: f32,
    start_error: f32,
    error: f32,
    impulse: f32,
    load: Load<f32>,
}

fn read_joint(context: &Context<'_>, joint: u32, offset: usize) -> Quad {
    context.joints.gather::<f32>(&Slots::from_fn(|_| joint), offset)
}

fn read_body(table: Table<'_, Quad>, slot: u32) -> Quad {
    table.gather::<f32>(&Slots::from_fn(|_| slot), 0)
}

impl Moved {
    fn of(slot: u32, context: &Context<'_>) -> Self {
        if slot == GROUND {
            return Self::default();
        }
        let ([x, y, cos, sin], [_, _, angle, _]) =
            (read_body(context.tables.poses, slot), read_body(context.tables.shifts, slot));
        Self { shift: Vec2::new(x, y), turn: Rotation { cos, sin }, angle }
    }
}

impl Rack {
    fn of(joint: u32, context: &Context<'_>) -> Option<Self> {
        let link = &context.joint_links[joint as usize];
        (link.kind == JointKind::Prismatic).then(|| {
            let [a, b] = link.bodies.map(|body| &context.bodies.motions[body]);
            let [_, anchor] = Vector::pair(read_joint(context, joint, offset_of!(JointData, anchors)));
            let [axis, _] = Vector::pair(read_joint(context, joint, offset_of!(JointData, axis)));
            let lever = b.rotation * (Vec2::from(anchor) - b.local_center);
            Self { axis: a.rotation * Vec2::from(axis), levers: [b.center - a.center + lever, lever] }
        })
    }
}

impl Coordinate {
    /// How far it has changed in this step, and the terms of its bodies.
    fn after(&self, [a, b]: [Moved; 2]) -> (f32, [Term; 2]) {
        let Some(rack) = self.rack else {
            return (b.angle - a.angle, [-1.0, 1.0].map(|arm| Term { direction: Vec2::ZERO, arm }));
        };
        let (axis, lever) = (a.turn * rack.axis, b.turn * rack.levers[1]);
        let shift = (b.shift - a.shift) + (lever - rack.levers[1]);
        // Written in differences, so that a long lever on a base that does not turn adds no rounding.
        let change = (axis - rack.axis).dot(rack.levers[0]) + axis.dot(shift);
        let on_a = Term { direction: -axis, arm: -(rack.levers[0] + shift).cross(axis) };
        (change, [on_a, Term { direction: axis, arm: lever.cross(axis) }])
    }
}

impl Term {
    fn times(self, factor: f32) -> Self {
        Self { direction: self.direction * factor, arm: self.arm * factor }
    }

    fn plus(self, other: Self) -> Self {
        Self { direction: self.direction + other.direction, arm: self.arm + other.arm }
    }
}

impl Constraint<f32> for Gear {
    fn start(&mut self, placed: &[Placed], context: &Context<'_>) {
        let (joint, slots) = (placed[0].index, context.gear_slots[placed[0].slots[0] as usize]);
        let [ratio, ..] = read_joint(context, joint, offset_of!(JointData, ratio));
        let [_, _, force, start_error] = read_joint(context, joint, offset_of!(JointData, linear.spring_force));
        *self = Self { slots, start_error, impulse: force * context.step.h, ..Self::default() };
        for (side, geared) in context.joint_records[joint].geared.into_iter().flatten().enumerate() {
            let (slots, scale) = ([slots[2 * side], slots[2 * side + 1]], [1.0, ratio][side]);
            self.coordinates[side] = Coordinate { slots, scale, rack: Rack::of(geared, context) };
        }
        self.follow(|_| Moved::default(), context);
        self.apply(self.terms.map(|term| term.times(self.impulse)), context);
    }

    fn push(&mut self, context: &Context<'_>) {
        self.apply(self.lag, context);
        self.solve(context.step.joints, context);
    }

    fn relax(&mut self, context: &Context<'_>) {
        let before = self.terms;
        self.follow(|slot| Moved::of(slot, context), context);
        self.lag = std::array::from_fn(|index| self.terms[index].plus(before[index].times(-1.0)).times(self.impulse));
        self.solve(Soft::rigid(0.0), context);
        let Term { direction, arm } = self.output.times(self.impulse);
        self.load.add(Vector::splat(direction), arm);
    }

    fn finish(&self, placed: &[Placed], context: &Context<'_>) {
        let (slots, force) = (Slots::<f32>::from_fn(|_| placed[0].index), flush(self.impulse * context.step.rate));
        let Term { direction, arm } = self.output.times(force);
        self.load.store(&slots, context);
        // A gear that nothing can turn would store up its error for ever.
        let error = if self.mass > 0.0 { flush(self.error) } else { 0.0 };
        context.joints.scatter(&slots, offset_of!(JointData, linear.spring_force), [0.0, 0.0, force, error]);
        context.joints.scatter(&slots, offset_of!(JointData, force), [direction.x, direction.y, arm, 0.0].map(flush));
    }
}

impl Gear {
    /// Brings the error, the terms and the mass up to date with how each slot has `moved`.
    fn follow(&mut self, moved: impl Fn(u32) -> Moved, context: &Context<'_>) {
        let mut change = 0.0;
        self.terms = Default::default();
        for coordinate in self.coordinates {
            let (own_change, terms) = coordinate.after(coordinate.slots.map(&moved));
            change += coordinate.scale * own_change;
            for (slot, term) in coordinate.slots.into_iter().zip(terms) {
                let first = self.slots.iter().position(|&other| other == slot).unwrap_or(0);
                self.output = term.times(coordinate.scale);
                self.terms[first] = self.terms[first].plus(self.output);
            }
        }
        let response = |(&slot, term): (&u32, Term)| {
            let [inverse_mass, inverse_inertia, ..] = read_body(context.tables.masses, slot);
            inverse_mass * term.direction.length_squared() + inverse_inertia * term.arm * term.arm
        };
        self.mass = inverse(self.slots.iter().zip(self.terms).map(response).sum());
        self.error = self.start_error + change;
    }

    fn solve(&mut self, soft: Soft<f32>, context: &Context<'_>) {
        let rate = |(&slot, term): (&u32, Term)| {
            let [x, y, spin, _] = read_body(context.tables.velocities, slot);
            term.direction.dot(Vec2::new(x, y)) + term.arm * spin
        };
        let speed = self.slots.iter().zip(self.terms).map(rate).sum();
        let impulse = soft.impulse(self.mass, speed, self.error, self.impulse);
        self.impulse += impulse;
        self.apply(self.terms.map(|term| term.times(impulse)), context);
    }

    fn apply(&self, impulses: [Term; 4], context: &Context<'_>) {
        let is_movable = |(slot, _): &(u32, Term)| (FIRST_SLOT..context.first_guest).contains(slot);
        for (slot, impulse) in self.slots.into_iter().zip(impulses).filter(is_movable) {
            let [inverse_mass, inverse_inertia, ..] = read_body(context.tables.masses, slot);
            let ([x, y, spin, _], push) =
                (read_body(context.tables.velocities, slot), impulse.direction * inverse_mass);
            let velocity = [x + push.x, y + push.y, spin + impulse.arm * inverse_inertia, 0.0];
            context.tables.velocities.scatter::<f32>(&Slots::from_fn(|_| slot), 0, velocity);
        }
    }
}
