//! The forces between particles and shapes.
//!
//! A wall stands for the mirror image of the liquid. It adds ψ(y) to the Σ W of a particle at the height y above it, and
//! pushes that particle with the force s² P |ψ′| / D, where s is the spacing. See [`kernels`](super::kernels) for the rest.
//!
//! A particle near a seam is near two parts, and must count one wall. So a part counts by how far its nearest point stands
//! out from the planes of nearer parts: not at all at a flat seam, and fully in a right-angled corner.

use super::Droplet;
use super::kernels::{Quads, SUM_PER_STRAIN};
use super::medium::Medium;
use super::movers::Movers;
use super::reaction::Reaction;
use super::solid::{Solid, find_solids};
use super::tuning::{ESCAPE_SPEED, PARTICLES_PER_RUN, SEAM_SHARE, WALL_DRAG, WALL_GAP};
use super::twist::Twist;
use crate::dynamics::Core;
use crate::dynamics::shape::Shapes;
use crate::id::BodyId;
use crate::math::{Aabb, Real, Vec2};
use crate::storage::Lean;

/// ψ = SCALE (1 − y / RANGE)³, with y in spacings. At y = ½ it has the value and the slope of a mirrored square lattice.
/// Nearer than that it is a straight line, so that a wall is no stiffer than the liquid.
const SCALE: f32 = 2.671_877;
const RANGE: f32 = 0.968_776;

/// A particle and a part that it may come to touch.
#[derive(Clone, Copy, Default)]
pub(super) struct Touch {
    pub particle: u32,
    /// The place of the part's body among the movers, unless it is static.
    pub mover: Option<u32>,
    solid: u32,
    mass: f32,
    viscosity: f32,

    normal: Vec2,
    height: f32,
    /// From 0 to 1: how much the part counts.
    share: f32,
    /// How fast the strain rises as the particle nears the part.
    slope: f32,
    /// The normal force and torque on the body for each newton on the particle, negated.
    lever: Twist,
    pressure: f32,
    friction: f32,
    belt_speed: f32,
}

#[derive(Default)]
pub(super) struct Walls {
    found: Vec<Solid>,
    solids: Vec<Solid>,
    /// In the order of the particles.
    pub touches: Vec<Touch>,
}

/// Whether two particles that are next in order may share a search for shapes.
#[inline]
pub(super) fn are_together(a: &Droplet, b: &Droplet, reach: f32) -> bool {
    (a.particle.position - b.particle.position).length_squared() < 4.0 * reach * reach
}

impl Walls {
    /// Finds the touches that may act between two times of the step.
    pub fn gather(
        &mut self,
        droplets: &[Droplet],
        core: &mut Core,
        (movers, reactions): (&mut Movers, &[(BodyId, Reaction)]),
        medium: &Medium,
        [now, until]: [f32; 2],
    ) {
        self.solids.clear();
        self.touches.clear();
        // Half a spacing is for the travel that accelerations add.
        let (range, time) = ((RANGE + 0.5) * medium.spacing, until - now);
        let mut end = 0;
        for run in
            droplets.chunk_by(|a, b| are_together(a, b, medium.reach)).flat_map(|it| it.chunks(PARTICLES_PER_RUN))
        {
            let first = end;
            end += run.len();
            let path = |it: &Droplet| [it.particle.position, it.particle.position + it.particle.velocity * time];
            find_solids(core, Aabb::around(run.iter().flat_map(path)).grown(range), &mut self.found);
            let first_touch = self.touches.len();
            for solid in &self.found {
                let (pose, center, twist) = movers.state_at(core, solid.body, now);
                let before = self.touches.len();
                for (place, Droplet { particle, liquid, .. }) in (first..).zip(run) {
                    let substance = &medium.substances[*liquid as usize];
                    let (normal, height) = solid.nearest(pose.to_local(particle.position));
                    let velocity = particle.velocity - twist.at(particle.position - center);
                    let approach = (-velocity.dot(pose.rotation * normal)).greater(0.0) * time;
                    if height - approach < range && substance.filter.collides_with(solid.filter) {
                        self.touches.push_lean(Touch {
                            particle: place as u32,
                            mover: movers.enlist(core, reactions, solid.body, now),
                            solid: self.solids.len() as u32,
                            mass: substance.density * medium.spacing * medium.spacing,
                            viscosity: substance.viscosity.greater(medium.least_viscosity),
                            ..Touch::default()
                        });
                    }
                }
                if self.touches.len() > before {
                    self.solids.push_lean(*solid);
                }
            }
            self.touches[first_touch..].sort_unstable_by_key(|touch| (touch.particle, touch.solid));
        }
    }

    /// Finds where each touch is, and adds the walls to the particles' sums.
    pub fn measure(&mut self, quads: &mut Quads, movers: &Movers, shapes: &Shapes, medium: &Medium) {
        for touches in self.touches.chunk_by_mut(|a, b| a.particle == b.particle) {
            let [x, y, ..] = quads.places[touches[0].particle as usize];
            let [vx, vy, sum, _] = &mut quads.velocities[touches[0].particle as usize];
            let (point, velocity) = (Vec2::new(x, y), Vec2::new(*vx, *vy));
            for touch in touches.iter_mut() {
                touch.locate([point, velocity], &self.solids[touch.solid as usize], movers, shapes, medium);
            }
            touches.sort_unstable_by(|a, b| a.height.total_cmp(&b.height).then(a.solid.cmp(&b.solid)));
            for rank in 0..touches.len() {
                let (nearer, touch) = touches.split_at_mut(rank);
                let touch = &mut touch[0];
                for other in nearer.iter().filter(|other| other.share > 0.0 && other.height > 0.0).take(2) {
                    let standing_out = 1.0 - touch.height / other.height * touch.normal.dot(other.normal);
                    touch.share = if standing_out > SEAM_SHARE { touch.share.lesser(standing_out) } else { 0.0 };
                }
                let height = touch.height / medium.spacing;
                let (left, excess) = ((1.0 - height.greater(0.5) / RANGE).greater(0.0), (0.5 - height).greater(0.0));
                let weight = if height > 0.0 { touch.share * SCALE * left * left } else { 0.0 };
                *sum += weight * (left + 3.0 * excess / RANGE);
                touch.slope = weight * 3.0 / (RANGE * medium.spacing * SUM_PER_STRAIN);
            }
        }
    }

    /// Accelerates the movers by the pressures.
    ///
    /// A light body would be thrown back and forth by them. So each pressure is that which is left after the body has given
    /// way for a sub-step, and the body's acceleration is solved for with that.
    pub fn press(&mut self, quads: &mut Quads, movers: &mut Movers, medium: &Medium) {
        let (area, relief) = (medium.spacing * medium.spacing, 0.5 * medium.h * medium.h * medium.bulk_modulus);
        for touch in &mut self.touches {
            touch.pressure = quads.states[touch.particle as usize][2];
            if let Some(mover) = touch.mover.filter(|_| touch.is_pressed()) {
                let gain = area * touch.slope;
                movers.list[mover as usize].load(touch.lever, gain * touch.pressure, gain * touch.slope * relief);
            }
        }
        movers.accelerate(medium.h);
        for touch in &mut self.touches {
            if let Some(mover) = touch.mover.filter(|_| touch.is_pressed()) {
                let change = relief * touch.slope * touch.lever.dot(movers.list[mover as usize].acceleration);
                touch.pressure += change;
                quads.states[touch.particle as usize][2] += change;
            }
        }
    }

    /// Corrects the move of each particle for the pressure and the drag of its walls, and keeps it off them.
    pub fn resolve(&self, quads: &mut Quads, movers: &mut Movers, medium: &Medium) {
        let (h, spacing) = (medium.h, medium.spacing);
        for touches in self.touches.chunk_by(|a, b| a.particle == b.particle) {
            let place = touches[0].particle as usize;
            let free = Vec2::new(quads.velocities[place][0], quads.velocities[place][1]);
            let end = Vec2::new(quads.places[place][0], quads.places[place][1]);
            let (mut velocity, mut escape) = (free, Vec2::ZERO);
            for touch in touches {
                velocity += touch.normal * (touch.pressure * touch.slope * spacing * spacing * h / touch.mass);
            }
            // The nearest comes last, so that it has the last word.
            for touch in touches.iter().rev().filter(|touch| touch.share > 0.0) {
                let mut contact = Contact { touch, point: end - free * h, velocity: &mut velocity, movers };
                let tangent = -touch.normal.perp();
                let nearness = ((RANGE - touch.height / spacing) / (RANGE - 0.5)).within(0.0, 1.0);
                let grip = touch.friction.lesser(1.0) * touch.share * nearness;
                if grip > 0.0 {
                    let slip = contact.speed_along(tangent) - touch.belt_speed;
                    let rate = grip * h * (2.0 * touch.viscosity / spacing + WALL_DRAG * slip.abs()) / spacing;
                    contact.change_speed(tangent, -slip * rate / (1.0 + rate));
                }
                let gap = touch.height - WALL_GAP * spacing;
                let excess = contact.speed_along(touch.normal) + gap.greater(0.0) / h;
                if excess < 0.0 {
                    contact.change_speed(touch.normal, -excess);
                }
                escape += touch.normal * (touch.share * (-gap).within(0.0, ESCAPE_SPEED * spacing * h));
            }
            let end = end + (velocity - free) * h + escape;
            quads.velocities[place][..2].copy_from_slice(&[velocity.x, velocity.y]);
            quads.places[place][..2].copy_from_slice(&[end.x, end.y]);
        }
    }
}

impl Touch {
    #[inline]
    fn locate(
        &mut self,
        [point, velocity]: [Vec2; 2],
        solid: &Solid,
        movers: &Movers,
        shapes: &Shapes,
        medium: &Medium,
    ) {
        let mover = self.mover.map(|mover| &movers.list[mover as usize]);
        let pose = mover.map_or(solid.pose, |mover| mover.pose);
        let local = pose.to_local(point);
        let (normal, height) = solid.nearest(local);
        (self.normal, self.height, self.share) = (pose.rotation * normal, height, solid.holds(normal, height).into());
        if solid.has_one_side() {
            // Liquid that is coming through from behind has real neighbours there, and needs no mirror image.
            let leaving =
                (velocity - mover.map_or(Vec2::ZERO, |it| it.velocity.at(point - it.center))).dot(self.normal);
            self.share *= (1.0 - leaving / (ESCAPE_SPEED * medium.spacing)).within(0.0, 1.0);
        }
        self.lever = mover.map_or_else(Twist::default, |mover| Twist::lever(self.normal, point - mover.center));
        let shape = &shapes.records[solid.shape];
        self.friction = shape.options.material.friction;
        self.belt_speed = shape.belt_speed_at(local - normal * height, normal);
    }

    #[inline]
    fn is_pressed(&self) -> bool {
        self.pressure > 0.0 && self.slope > 0.0
    }
}

/// A particle and a body, which trade impulses at the particle.
struct Contact<'a> {
    touch: &'a Touch,
    point: Vec2,
    velocity: &'a mut Vec2,
    movers: &'a mut Movers,
}

impl Contact<'_> {
    #[inline]
    fn speed_along(&self, direction: Vec2) -> f32 {
        let mover = self.touch.mover.map(|mover| &self.movers.list[mover as usize]);
        (*self.velocity - mover.map_or(Vec2::ZERO, |mover| mover.velocity.at(self.point - mover.center))).dot(direction)
    }

    #[inline]
    fn change_speed(&mut self, direction: Vec2, change: f32) {
        let mut own_share = 1.0;
        if let Some(mover) = self.touch.mover.map(|mover| &mut self.movers.list[mover as usize]) {
            let lever = Twist::lever(direction, self.point - mover.center) * self.touch.mass;
            own_share = 1.0 / (1.0 + mover.response(lever).dot(lever) / self.touch.mass);
            mover.kick(lever * (-change * own_share));
        }
        *self.velocity += direction * (change * own_share);
    }
}
