//! Coulomb friction between a body and the floor, as constraints in the soft step's passes.
//!
//! The body's weight on the floor is constant, so each bound is known in advance. In a sub-step h:
//!
//! ```text
//! sliding    v = u                  |Δv| ≤ k a h
//! spinning   ω = 0                  |Δω| ≤ k α h
//! a tyre     (v + ω × r − u) · n = 0, and along the tyre its motor's speed        |λ| ≤ k g h m / N
//! ```
//!
//! u is the floor's velocity and k its friction, a and α the decelerations, and Δv and Δω the sums of the changes so
//! far. A tyre has a lever r, an axle n, a grip g and an impulse λ, and is one of N under the mass m. Its drive and its
//! sideways force share that one bound, the "friction circle", so a driven tyre skids sooner.

use super::Tyre;
use crate::dynamics::constraint::{Context, FIRST_SLOT};
use crate::dynamics::islands::Group;
use crate::dynamics::solver::Job;
use crate::id::BodyId;
use crate::math::wide::inverse;
use crate::math::{Real, Rotation, Vec2};
use std::ops::Range;

/// The floor's constraints in one group of islands.
#[derive(Default)]
pub(crate) struct FloorSolver {
    bodies: Vec<BodyOnFloor>,
    tyres: Vec<TyreOnFloor>,
}

struct BodyOnFloor {
    slot: u32,
    floor_velocity: Vec2,
    /// The most that the floor may change the velocity and the spin in a sub-step, and what it has changed them by.
    max_change: f32,
    max_spin_change: f32,
    change: Vec2,
    spin_change: f32,
    tyres: Range<usize>,
}

struct TyreOnFloor {
    /// These two hold for the whole step. They are those of its middle, so that a turning car keeps its speed.
    lever: Vec2,
    forward: Vec2,
    floor_velocity: Vec2,
    motor_speed: f32,
    max_drive: f32,
    max_impulse: f32,
    /// So far, in the world's frame. The bodies' warm start repeats it in each sub-step.
    impulse: Vec2,
}

impl FloorSolver {
    pub fn prepare(&mut self, group: &Group, job: Job<'_>, context: &Context<'_>) {
        self.bodies.clear();
        self.tyres.clear();
        for place in group.bodies.clone().filter(|_| !job.floors.bodies.is_empty()) {
            let body = job.schedule.bodies[place];
            let (record, motion) = (&context.bodies.records[body], &context.bodies.motions[body]);
            let Some(floor) = job.floors.of(BodyId(record.key)).filter(|_| record.is_dynamic()) else { continue };
            let floor_at = |point: Vec2| job.buoyancy.floor_at(point, record, job.shapes);
            let (h, first_tyre) = (context.step.h, self.tyres.len());
            let rotation = motion.pose_after(0.5 * job.dt).rotation;
            for &Tyre { position, angle, grip, motor } in &floor.tyres {
                let (lever, motor) = (rotation * (position - motion.local_center), motor.unwrap_or_default());
                let (floor_velocity, friction) = floor_at(motion.center + lever);
                self.tyres.push(TyreOnFloor {
                    lever,
                    forward: rotation * Rotation::new(angle) * Vec2::X,
                    floor_velocity,
                    motor_speed: motor.speed,
                    max_drive: motor.max * h,
                    max_impulse: friction * grip * h * record.mass / floor.tyres.len() as f32,
                    impulse: Vec2::ZERO,
                });
            }
            let (floor_velocity, friction) = floor_at(motion.center);
            let per_radius = (record.mass * motion.inverse_inertia).sqrt();
            let angular = floor.angular_deceleration.unwrap_or(floor.deceleration * per_radius);
            self.bodies.push(BodyOnFloor {
                slot: FIRST_SLOT + place as u32,
                floor_velocity,
                max_change: friction * floor.deceleration * h,
                max_spin_change: if motion.inverse_inertia > 0.0 { friction * angular * h } else { 0.0 },
                change: Vec2::ZERO,
                spin_change: 0.0,
                tyres: first_tyre..self.tyres.len(),
            });
        }
    }

    pub fn solve(&mut self, context: &Context<'_>) {
        for body in &mut self.bodies {
            let [x, y, mut spin, _] = context.tables.velocities.read(body.slot, 0);
            let mut velocity = Vec2::new(x, y);
            let [inverse_mass, inverse_inertia, ..] = context.tables.masses.read(body.slot, 0);
            for tyre in &mut self.tyres[body.tyres.clone()] {
                let impulse = tyre.solve(velocity, spin, [inverse_mass, inverse_inertia]);
                velocity += impulse * inverse_mass;
                spin += tyre.lever.cross(impulse) * inverse_inertia;
            }
            let change = at_most(body.change + (body.floor_velocity - velocity), body.max_change);
            velocity += change - std::mem::replace(&mut body.change, change);
            let change = (body.spin_change - spin).within(-body.max_spin_change, body.max_spin_change);
            spin += change - std::mem::replace(&mut body.spin_change, change);
            context.tables.velocities.write(body.slot, 0, [velocity.x, velocity.y, spin, spin]);
        }
    }
}

impl TyreOnFloor {
    /// Gives the impulse to add.
    fn solve(&mut self, velocity: Vec2, spin: f32, [inverse_mass, inverse_inertia]: [f32; 2]) -> Vec2 {
        let slip = velocity + self.lever.perp() * spin - self.floor_velocity;
        // Both rows take the least mass that the point has in any direction, so that together they never overshoot, and
        // so that a skid's friction opposes its slip.
        let mass = inverse(inverse_mass + inverse_inertia * self.lever.length_squared());
        let wanted = self.impulse + (self.forward * self.motor_speed - slip) * mass;
        let drive = wanted.dot(self.forward).within(-self.max_drive, self.max_drive);
        let axle = self.forward.perp();
        let impulse = at_most(self.forward * drive + axle * wanted.dot(axle), self.max_impulse);
        impulse - std::mem::replace(&mut self.impulse, impulse)
    }
}

fn at_most(vector: Vec2, length: f32) -> Vec2 {
    if vector.length() > length { vector * (length / vector.length()) } else { vector }
}
