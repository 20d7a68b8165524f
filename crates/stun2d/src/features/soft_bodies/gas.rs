//! The gas in a skin.
//!
//! By Boyle's law its pressure is p = p₀ A₀ / A, where A is the area, and it pushes a link of length l outward with p l.
//! The area is that in the middle of the step, and each force turns with its link in the sub-steps.

use super::tuning::{MAX_COMPRESSION, MAX_SWING};
use super::{SoftBodies, SoftRecord};
use crate::dynamics::body::{BodyIndex, Motion};
use crate::dynamics::{Core, StepForces};
use crate::math::wide::inverse;
use crate::math::{Real, Vec2};
use crate::storage::Lean;

/// The area within a ring. It is negative if that runs clockwise.
pub(super) fn area(mut ring: impl Iterator<Item = Vec2>) -> f32 {
    let first = ring.next().unwrap_or_default();
    ring.fold((0.0, Vec2::ZERO), |(sum, last), point| (sum + 0.5 * last.cross(point - first), point - first)).0
}

/// A link of a skin.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub body: BodyIndex,
    /// In its frame.
    pub ends: [Vec2; 2],
}

impl SoftRecord {
    pub(super) fn link(&self, core: &Core, place: usize) -> Option<Link> {
        let anchors = |place: usize| {
            let joint = core.graph.joints.find(*self.bonds.get(place % self.cells.len())?).ok()?;
            core.graph.joint_is_enabled(joint).then(|| core.graph.joints.data[joint as usize].anchors)
        };
        let body = core.graph.bodies.find(self.cells[place].body).ok()?;
        Some(Link { body, ends: [anchors(place)?[1], anchors(place + 1)?[0]] })
    }

    /// The links in order, if it is a closed skin with gas in it.
    pub(super) fn ring(&self, core: &Core) -> Option<impl Iterator<Item = Link> + Clone> {
        let places = 0..self.cells.len();
        let is_closed =
            self.gas_area != 0.0 && !self.is_torn && places.clone().all(|place| self.link(core, place).is_some());
        is_closed.then(|| places.filter_map(move |place| self.link(core, place)))
    }

    /// The pressure when the ring has this area.
    pub(super) fn pressure_at(&self, area: f32) -> f32 {
        self.definition.pressure.unwrap_or(0.0) / (area / self.gas_area).greater(1.0 / MAX_COMPRESSION)
    }
}

impl SoftBodies {
    /// Pushes the links of the awake skins outward, and damps their wobble.
    pub fn inflate(&self, core: &mut Core, forces: &mut StepForces, dt: f32) {
        for (_, skin) in self.records.iter().filter(|(_, record)| record.gas_area != 0.0) {
            let Some(push) = Push::new(skin, core, dt) else { continue };
            for place in 0..skin.cells.len() {
                let Some(link) = skin.link(core, place) else { continue };
                let motion = &core.graph.bodies.motions[link.body];
                let [start, end] = link.ends.map(|end| motion.pose() * end);
                let outward = (start - end).perp() * push.pressure;
                let lever = start.lerp(end, 0.5) - motion.center;
                let wobble = motion.velocity - push.velocity - (motion.center - push.center).perp() * push.spin;
                let force = outward - wobble * (push.damping * motion.mass());
                if force.is_finite() && core.graph.bodies.records[link.body].is_awake() {
                    forces.add(core, link.body, force, lever.cross(outward));
                    forces.followers.push_lean((link.body, outward));
                }
            }
        }
        forces.followers.sort_unstable_by_key(|&(body, _)| body);
    }
}

/// What acts on a skin in one step.
struct Push {
    /// Negative if the ring runs clockwise.
    pressure: f32,
    /// The motion of the skin as a whole, and the rate at which all other motion is damped.
    center: Vec2,
    velocity: Vec2,
    spin: f32,
    damping: f32,
}

impl Push {
    fn new(skin: &SoftRecord, core: &Core, dt: f32) -> Option<Self> {
        let bodies = &core.graph.bodies;
        skin.cells.iter().find(|cell| bodies.find(cell.body).is_ok_and(|body| bodies.records[body].is_awake()))?;
        let ring = skin.ring(core)?;
        let area = area(ring.clone().map(|link| bodies.motions[link.body].pose_after(0.5 * dt) * link.ends[0]));
        let motions = ring.map(|link| &bodies.motions[link.body]);
        let mass: f32 = motions.clone().map(Motion::mass).sum();
        let mean = |of: fn(&Motion) -> Vec2| {
            motions.clone().fold(Vec2::ZERO, |sum, it| sum + of(it) * it.mass()) * inverse(mass)
        };
        let (center, velocity) = (mean(|motion| motion.center), mean(|motion| motion.velocity));
        let moment = |of: fn(Vec2, Vec2) -> f32| {
            motions.clone().map(|it| it.mass() * of(it.center - center, it.velocity - velocity)).sum::<f32>()
        };
        let spin = moment(Vec2::cross) * inverse(moment(|offset, _| offset.length_squared()));
        // A ring of mass m turns oval and back at ω² = 24π p / 5m.
        let (stiffness, fastest) =
            (4.8 * std::f32::consts::PI * inverse(mass), MAX_SWING * core.settings.substeps as f32 / dt);
        let pressure = skin.pressure_at(area).lesser(fastest * fastest * inverse(stiffness));
        let frequency = (stiffness * pressure).sqrt();
        let damping = (0.5 * skin.definition.damping * frequency).lesser(0.5 / dt);
        Some(Self { pressure: pressure.copysign(skin.gas_area), center, velocity, spin, damping })
    }
}
