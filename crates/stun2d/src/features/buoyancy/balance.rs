//! Decides whether an island in a fluid or a field is in equilibrium, and so may sleep.
//!
//! A low speed is not enough: a body that is nearly as dense as water rises very slowly, but never stops. The forces of
//! the contacts and joints inside an island cancel. So if nothing outside holds the island, the other forces must sum
//! to zero too. The island is treated as one rigid body, since it can move as one whatever its joints are.
//!
//! For each body, d is the offset of its centre from the island's centre of mass, and f and t are the force and torque
//! on it. xᵢ is the middle of its waterline, and kᵢ is the lift that it gains for each metre that it sinks. Rᵢ is its
//! righting stiffness: the torque that opposes each radian of rotation. For the island,
//!
//! ```text
//! F = Σ f        T = Σ (t + d × f)        k = Σ kᵢ        arm = Σ kᵢ xᵢ / k
//! R = Σ (Rᵢ + d · f + kᵢ (xᵢ − arm)²)
//! ```

use super::tuning::{CALM_SPEED_SHARE, MAX_EQUILIBRIUM_DISTANCE, MIN_FLOATING_LIFT};
use super::{Buoyancy, Exposure, Load, Measurements};
use crate::dynamics::Graph;
use crate::dynamics::body::{BodyIndex, Motion};
use crate::dynamics::joints::JointKind;
use crate::math::wide::Vector;
use crate::math::{Real, Vec2};

/// Below this share of the sleep speed, motion is only rounding.
const STILL: f32 = 1e-4;
/// The share of a body's weight that rounding may leave unbalanced.
const ROUNDING: f32 = 1e-4;

impl Buoyancy {
    /// Whether an island that has just been stepped is in equilibrium. `None` means that fluids and fields do not
    /// decide whether it sleeps.
    pub fn is_balanced(&self, island: &[BodyIndex], graph: &Graph) -> Option<bool> {
        let measurements = &self.measurements;
        if measurements.is_empty() {
            return None;
        }
        let (mut is_exposed, mut is_in_fluid, mut drifts) = (false, false, false);
        for &body in island {
            let motion = &graph.bodies.motions[body];
            if self.is_near_waves(body, motion) {
                return Some(false);
            }
            let Some(exposure @ Exposure { load, .. }) = measurements.of(body) else { continue };
            let speed = motion.velocity.length() + motion.spin.abs() * motion.max_extent;
            let is_restless = exposure.is_in_fluid && !is_calm(motion, speed, measurements.dt);
            if (load.flow > 0.0 && speed > CALM_SPEED_SHARE * load.flow) || (is_restless && load.stiffness != 0.0) {
                return Some(false);
            }
            let weight = motion.free_fall(measurements.gravity).length() * motion.mass();
            drifts |= is_restless && (island.len() == 1 || load.lift >= MIN_FLOATING_LIFT * weight);
            (is_exposed, is_in_fluid) = (true, is_in_fluid || exposure.is_in_fluid);
        }
        if !is_exposed {
            return None;
        }
        let is_balanced = island.iter().all(|&body| is_still(&graph.bodies.motions[body]))
            || island.iter().any(|&body| is_anchored(body, graph))
            || (!drifts
                && self.sum_forces(island, graph).is_in_equilibrium(MAX_EQUILIBRIUM_DISTANCE * measurements.slop));
        // A field does not slow a body, so a body that coasts through a field stays awake.
        (is_in_fluid || !is_balanced).then_some(is_balanced)
    }

    fn is_near_waves(&self, body: BodyIndex, motion: &Motion) -> bool {
        let (center, reach) =
            (self.measurements.upright.of(motion.center), self.displacer(body).map_or(0.0, |it| it.max_extent));
        let mut regions = self.regions.near(center, reach);
        reach > 0.0 && regions.any(|(_, it)| it.is_near(center, reach) && it.has_waves_near(center, reach))
    }

    fn sum_forces(&self, island: &[BodyIndex], graph: &Graph) -> IslandForces {
        let Measurements { upright, gravity, .. } = self.measurements;
        let motions = island.iter().map(|&body| &graph.bodies.motions[body]);
        // Positions are relative to the first body, so that an island far from the origin loses no precision.
        let first = graph.bodies.motions[island[0]].center;
        let mass: f32 = motions.clone().map(Motion::mass).sum();
        let middle = motions.clone().fold(Vec2::ZERO, |sum, it| sum + (it.center - first) * (it.mass() / mass));

        let mut total = IslandForces::default();
        for (&body, motion) in island.iter().zip(motions) {
            let offset = upright.of(motion.center - first - middle);
            total.reach = total.reach.greater(offset.length() + motion.max_extent);
            total.is_locked |= motion.inverse_inertia == 0.0;
            total.add_weight(upright.of(motion.free_fall(gravity)) * motion.mass(), offset);
            total.add_force(upright.of(motion.force), offset);
            total.torque += motion.torque;
            let Some(Exposure { load, categories, .. }) = self.measurements.of(body) else { continue };
            total.add_load(load, offset);
            let fields = self.fields.near(motion.center, 0.0).map(|(_, (_, field))| field);
            for field in fields.filter(|field| field.mask & categories != 0) {
                let core = field
                    .min_core_radius(self.measurements.substep, self.measurements.slop)
                    .greater(field.body_core_radius(motion));
                let pull: Vec2 = field.at(Vector::new(motion.center.x, motion.center.y), core).into();
                let centering = field.centering(motion.center, pull, core);
                total.add_pull(upright.of(pull) * motion.mass(), centering * motion.mass(), offset);
            }
        }
        total
    }
}

/// Whether a body did not move at all in the last step. This finds an equilibrium that the sum for one rigid body can
/// miss, such as that of a heap whose bodies lean on each other.
fn is_still(motion: &Motion) -> bool {
    let speed = |velocity: Vec2, spin: f32| velocity.length() + spin.abs() * motion.max_extent;
    speed(motion.velocity, motion.spin).greater(speed(motion.previous_velocity, motion.previous_spin))
        < STILL * motion.sleep_speed
}

/// Whether a body's speed and acceleration are both low. At the turning point of a slow oscillation, only the speed is
/// low.
fn is_calm(motion: &Motion, speed: f32, dt: f32) -> bool {
    let change = motion.velocity.distance(motion.previous_velocity)
        + (motion.spin - motion.previous_spin).abs() * motion.max_extent;
    speed.greater(change / dt) < CALM_SPEED_SHARE * motion.sleep_speed
}

/// Whether something outside its island holds a body. A slack rope and a contact with no load do not count.
fn is_anchored(body: BodyIndex, Graph { bodies, contacts, joints, .. }: &Graph) -> bool {
    let record = &bodies.records[body];
    let is_tied =
        joints.of_body(record).filter(|&(joint, _)| joints.links[joint as usize].enabled).any(|(joint, other)| {
            let (joint, is_fixed) = (joint as usize, !bodies.records[other].is_dynamic());
            match joints.links[joint].kind {
                JointKind::Rope => is_fixed && joints.data[joint].force != Vec2::ZERO,
                // A pulley hangs from the world, and a gear bears on the mounts of its two joints.
                JointKind::Pulley | JointKind::Gear => true,
                _ => is_fixed,
            }
        });
    is_tied
        || contacts.of_body(record).any(|(place, end)| {
            let link = &contacts.pairs[place];
            link.is_touching() && !link.is_dynamic(1 - end) && contacts.manifolds[place].normal_forces != [0.0; 2]
        })
}

/// The forces that would act on an island at rest, about its centre of mass and in the upright frame.
#[derive(Default)]
struct IslandForces {
    force: Vec2,
    torque: f32,
    /// Σ kᵢ times 1, xᵢ and xᵢ².
    waterline: [f32; 3],
    /// R without the term kᵢ (xᵢ − arm)².
    righting: f32,
    /// The force with which fields oppose each metre of displacement.
    centering: f32,
    /// The sum of the magnitudes of each kind of force. They give the scale of the rounding error.
    weight: f32,
    lift: f32,
    pull: f32,
    reach: f32,
    /// Whether any body cannot rotate, and so resists any torque.
    is_locked: bool,
}

impl IslandForces {
    fn add_force(&mut self, force: Vec2, offset: Vec2) {
        self.force += force;
        self.torque += offset.cross(force);
    }

    fn add_weight(&mut self, weight: Vec2, offset: Vec2) {
        self.add_force(weight, offset);
        self.righting += offset.dot(weight);
        self.weight += weight.length();
    }

    fn add_load(&mut self, load: &Load, offset: Vec2) {
        let Load { resistance, velocity, spin, stiffness, .. } = *load;
        let [xx, xy, yy] = resistance.sliding;
        let slowing = Vec2::new(xx * velocity.x + xy * velocity.y, xy * velocity.x + yy * velocity.y);
        let (force, x) = (resistance.force + slowing + resistance.coupling * spin, offset.x + load.arm);
        self.add_force(force, offset);
        self.torque += resistance.torque + resistance.coupling.dot(velocity) + resistance.turning * spin;
        self.righting += load.righting + offset.dot(force);
        self.lift += load.lift;
        for (sum, moment) in self.waterline.iter_mut().zip([1.0, x, x * x]) {
            *sum += stiffness * moment;
        }
    }

    /// Adds the force of a field. It adds no righting stiffness, since the pull of a radial field rotates with an
    /// island that rotates about the field's centre.
    fn add_pull(&mut self, pull: Vec2, centering: f32, offset: Vec2) {
        self.add_force(pull, offset);
        self.centering += centering;
        self.pull += pull.length();
    }

    /// Whether the island is within the distance `settled` of a stable equilibrium.
    fn is_in_equilibrium(&self, settled: f32) -> bool {
        let Self { force, reach, waterline: [stiffness, first, second], .. } = *self;
        let arm = if stiffness > 0.0 { first / stiffness } else { 0.0 };
        let righting = self.righting + (second - first * arm).greater(0.0);
        let noise = ROUNDING * self.weight.greater(self.lift).greater(self.pull);
        let spare = noise + self.centering * settled;
        let is_level = force.x.abs() <= spare && force.y.abs() <= spare + stiffness * settled;
        let twist = (self.torque - arm * force.y).abs() - spare * reach;
        let is_upright = righting >= -noise * reach && twist * reach <= righting.greater(0.0) * settled;
        is_level && (is_upright || self.is_locked)
    }
}
