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
use super::movers::{Mover, Movers};
use super::solid::{Solid, find_solids};
use super::tuning::{ESCAPE_SPEED, PARTICLES_PER_RUN, SEAM_SHARE, TOUCH_RANGE, WALL_DRAG, WALL_GAP, WALL_SKIN};
use super::twist::Twist;
use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::shape::Shapes;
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
    pub part: u32,
    mass: f32,
    viscosity: f32,
    /// From 0 to 1: how much of the particle may be [lent](super::movers) to the body.
    lendable: f32,

    pub normal: Vec2,
    pub height: f32,
    /// From 0 to 1: how much the part counts.
    pub share: f32,
    /// How fast the strain rises as the particle nears the part.
    pub slope: f32,
    /// From the body's centre of mass to the particle, and the body's velocity there.
    lever: Vec2,
    wall_velocity: Vec2,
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
    /// Finds the touches that may act from `now` in the step, for some time.
    pub fn gather(
        &mut self,
        droplets: &[Droplet],
        view: CollisionView<'_>,
        movers: &mut Movers,
        medium: &Medium,
        [now, time]: [f32; 2],
    ) {
        self.solids.clear();
        self.touches.clear();
        let (range, mut end) = (TOUCH_RANGE * medium.spacing, 0);
        for run in
            droplets.chunk_by(|a, b| are_together(a, b, medium.reach)).flat_map(|it| it.chunks(PARTICLES_PER_RUN))
        {
            let first = end;
            end += run.len();
            let path = |it: &Droplet| [it.particle.position, it.particle.position + it.particle.velocity * time];
            find_solids(view, Aabb::around(run.iter().flat_map(path)).grown(range), &mut self.found);
            let first_touch = self.touches.len();
            for solid in &self.found {
                let known = movers.place_of(solid.body).map(|place| movers.list[place as usize]);
                let mover = known.unwrap_or_else(|| Mover::after(solid.body, &view.bodies.motions[solid.body], now));
                let before = self.touches.len();
                for (place, Droplet { particle, liquid, .. }) in (first..).zip(run) {
                    let substance = &medium.substances[*liquid as usize];
                    let (normal, height) = solid.nearest(mover.pose.to_local(particle.position));
                    let velocity = particle.velocity - mover.velocity.at(particle.position - mover.center);
                    let least_height = height - (-velocity.dot(mover.pose.rotation * normal)).greater(0.0) * time;
                    if least_height < range && substance.filter.collides_with(solid.filter) {
                        let nearness = (TOUCH_RANGE - least_height / medium.spacing) / (TOUCH_RANGE - RANGE);
                        self.touches.push_lean(Touch {
                            particle: place as u32,
                            mover: movers.enlist(&mover),
                            solid: self.solids.len() as u32,
                            part: solid.part,
                            mass: substance.density * medium.spacing * medium.spacing,
                            viscosity: substance.viscosity.greater(medium.least_viscosity),
                            lendable: if solid.holds(normal, height) { nearness.lesser(1.0) } else { 0.0 },
                            lever: particle.position - mover.center,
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

    pub fn of_particle(&self, place: usize) -> &[Touch] {
        let rest = &self.touches[self.touches.partition_point(|touch| (touch.particle as usize) < place)..];
        &rest[..rest.iter().take_while(|touch| touch.particle as usize == place).count()]
    }

    /// Divides each particle among the bodies that it pushes, and tells them what they may be lent.
    pub fn find_lenders(&mut self, movers: &mut Movers) {
        movers.list.iter_mut().for_each(|mover| mover.lenders = [0.0; 2]);
        for touches in self.touches.chunk_by_mut(|a, b| a.particle == b.particle) {
            let is_pushed = |touch: &Touch| touch.mover.is_some_and(|mover| movers.list[mover as usize].is_pushed);
            touches.iter_mut().filter(|touch| !is_pushed(touch)).for_each(|touch| touch.lendable = 0.0);
            let total = touches.iter().map(|touch| touch.lendable).sum::<f32>().greater(1.0);
            for touch in touches {
                touch.lendable /= total;
                if let Some(Mover { lenders, .. }) = touch.mover.map(|mover| &mut movers.list[mover as usize]) {
                    lenders[0] += touch.lendable * touch.mass;
                    lenders[1] += touch.lendable * touch.mass * touch.lever.length_squared();
                }
            }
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

    /// Corrects the move of each particle for the pressure and the drag of its walls, and keeps it off them. The movers get
    /// the opposite impulses.
    pub fn resolve(&self, quads: &mut Quads, movers: &mut Movers, medium: &Medium) {
        let (h, spacing) = (medium.h, medium.spacing);
        for touches in self.touches.chunk_by(|a, b| a.particle == b.particle) {
            let place = touches[0].particle as usize;
            let [x, y, pressure, _] = quads.states[place];
            let (before, free) = (Vec2::new(x, y), quads.velocity(place));
            let (mut velocity, mut escape) = (free, Vec2::ZERO);
            for touch in touches {
                velocity +=
                    touch.trade(touch.normal * (pressure * touch.slope * spacing * spacing * h / touch.mass), movers);
            }
            // The nearest comes last, so that it has the last word.
            for touch in touches.iter().rev() {
                if self.solids[touch.solid as usize].is_porous && touch.height < 0.0 {
                    let slip = velocity - touch.wall_velocity;
                    let rate = h * WALL_DRAG * slip.length() / spacing;
                    velocity -= slip * (rate / (1.0 + rate));
                } else if touch.share > 0.0 {
                    velocity += touch.trade(touch.drag(velocity, medium), movers);
                    let gap = touch.height - WALL_GAP * spacing;
                    let excess = (velocity - touch.wall_velocity).dot(touch.normal) + gap.greater(0.0) / h;
                    velocity += touch.trade(touch.normal * -excess.lesser(0.0), movers);
                    escape += touch.normal * (touch.share * (-gap).within(0.0, ESCAPE_SPEED * spacing * h));
                }
            }
            let gain = velocity - before;
            for touch in touches.iter().filter(|touch| touch.lendable > 0.0) {
                velocity += touch.trade(gain * -touch.lent_share(movers), movers);
            }
            quads.correct(place, velocity - free, (velocity - free) * h + escape);
        }
    }

    /// After the movers have moved: gives the particles their share of that, and keeps a light body from passing them.
    pub fn follow(&self, quads: &mut Quads, movers: &Movers, medium: &Medium) {
        for touch in self.touches.iter().filter(|touch| touch.lendable > 0.0) {
            let Some(mover) = touch.mover.map(|mover| &movers.list[mover as usize]) else { continue };
            let (place, change) = (touch.particle as usize, mover.gain.at(touch.lever) * touch.lent_share(movers));
            let stride = (quads.velocity(place) + change) * medium.h - mover.stride.at(touch.lever);
            let room = (touch.height - WALL_SKIN * medium.spacing).greater(0.0) + stride.dot(touch.normal);
            quads.correct(place, change, change * medium.h - touch.normal * (room.lesser(0.0) * touch.share));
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
        self.lever = mover.map_or(Vec2::ZERO, |mover| point - mover.center);
        self.wall_velocity = mover.map_or(Vec2::ZERO, |mover| mover.velocity.at(self.lever));
        if solid.has_one_side() {
            // Liquid that is coming through from behind has real neighbours there, and needs no mirror image.
            let leaving = (velocity - self.wall_velocity).dot(self.normal);
            self.share *= (1.0 - leaving / (ESCAPE_SPEED * medium.spacing)).within(0.0, 1.0);
        }
        let shape = &shapes.records[solid.shape];
        self.friction = shape.options.material.friction;
        self.belt_speed = shape.belt_speed_at(local - normal * height, normal);
    }

    /// The change of a particle's velocity by the friction of the wall.
    #[inline]
    fn drag(&self, velocity: Vec2, &Medium { h, spacing, .. }: &Medium) -> Vec2 {
        let (tangent, nearness) = (-self.normal.perp(), (RANGE - self.height / spacing) / (RANGE - 0.5));
        let grip = self.friction.lesser(1.0) * self.share * nearness.within(0.0, 1.0);
        let slip = (velocity - self.wall_velocity).dot(tangent) - self.belt_speed;
        let rate = grip * h * (2.0 * self.viscosity / spacing + WALL_DRAG * slip.abs()) / spacing;
        tangent * (-slip * rate / (1.0 + rate))
    }

    #[inline]
    fn lent_share(&self, movers: &Movers) -> f32 {
        self.mover.map_or(0.0, |mover| self.lendable * movers.list[mover as usize].lent_share)
    }

    /// Gives the body the opposite of a change in the particle's velocity, and passes that change on.
    #[inline]
    fn trade(&self, change: Vec2, movers: &mut Movers) -> Vec2 {
        if let Some(mover) = self.mover.map(|mover| &mut movers.list[mover as usize]) {
            mover.impulse = mover.impulse - Twist::lever(change * self.mass, self.lever);
        }
        change
    }
}
