//! The forces between particles and shapes.
//!
//! A wall stands for the mirror image of the liquid. It adds ψ(y) to the Σ W of a particle at the height y above it, and
//! pushes that particle with the force s² P |ψ′| / D, where s is the spacing. See [`kernels`](super::kernels) for the rest.
//!
//! A particle near a seam is near two parts, and must count one wall. So a part counts by how far its nearest point stands
//! out from the planes of nearer parts: not at all at a flat seam, and fully in a right-angled corner.
//!
//! A body that is lighter than the particles at its surface would swing against them faster than a sub-step can follow. So
//! its surface gives way, as on a spring. That divides a particle's pressure by 1 + c (ψ′ / D)², where the softness c is
//! in proportion to the number of those particles over the body's mass.

use super::Droplet;
use super::kernels::{Quads, SUM_PER_STRAIN};
use super::medium::Medium;
use super::movers::{Mover, Movers};
use super::solid::{Solid, find_solids};
use super::tuning::{
    ESCAPE_SPEED, MAX_SQUARED_SWING, PARTICLES_PER_RUN, SEAM_SHARE, SUDDEN_STIFFNESS, TOUCH_RANGE, WALL_DRAG, WALL_GAP,
    WALL_SKIN,
};
use super::twist::Twist;
use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::shape::Shapes;
use crate::math::{Aabb, Real, Vec2};
use crate::storage::Lean;

/// ψ = SCALE (1 − y / RANGE)³, with y in spacings. At y = ½ it has the value and the slope of a mirrored square lattice.
/// Nearer than that it is a straight line, so that a wall is no stiffer than the liquid.
const SCALE: f32 = 2.671_877;
const RANGE: f32 = 0.968_776;

/// ψ and |ψ′| / D at a height, for a wall that has given way by c e |ψ′| / D, where `give` is c e for the recent strain e.
/// ψ is that of the tangent there, taken back to the wall's own place.
#[inline]
fn mirror_image(height: f32, share: f32, give: f32) -> (f32, f32) {
    const STRAIGHT_FROM: f32 = 1.0 - 0.5 / RANGE;
    let (steepness, at_rest) = (share * 3.0 * SCALE / RANGE, (1.0 - height / RANGE).greater(0.0));
    let root = (1.0 + 4.0 * give * steepness * at_rest / (SUM_PER_STRAIN * RANGE)).sqrt();
    let left = (2.0 * at_rest / (1.0 + root)).lesser(STRAIGHT_FROM);
    let slope = steepness * left * left;
    (slope * RANGE * (at_rest - left * (2.0 / 3.0)), slope / SUM_PER_STRAIN)
}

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
    /// The particle's mean strain.
    strain: f32,

    pub normal: Vec2,
    pub height: f32,
    /// From 0 to 1: how much the part counts.
    pub share: f32,
    /// How fast the strain rises as the particle nears the part.
    pub slope: f32,
    /// From the body's centre of mass to the particle.
    lever: Vec2,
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
        movers.list.iter_mut().for_each(|mover| mover.lightness = 0.0);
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
                let motion = &view.bodies.motions[solid.body];
                let (mover, mut lightness) = (known.unwrap_or_else(|| Mover::after(solid.body, motion, now)), 0.0);
                let before = self.touches.len();
                for (place, Droplet { particle, liquid, mean_strain, .. }) in (first..).zip(run) {
                    let substance = &medium.substances[*liquid as usize];
                    let (normal, height) = solid.nearest(mover.pose.to_local(particle.position));
                    let velocity = particle.velocity - mover.velocity.at(particle.position - mover.center);
                    let least_height = height - (-velocity.dot(mover.pose.rotation * normal)).greater(0.0) * time;
                    if least_height < range && substance.filter.collides_with(solid.filter) {
                        let nearness = (TOUCH_RANGE - least_height / medium.spacing) / (TOUCH_RANGE - RANGE);
                        let arm = (particle.position - mover.center).cross(mover.pose.rotation * normal);
                        lightness += nearness.lesser(1.0) * (motion.inverse_mass + motion.inverse_inertia * arm * arm);
                        self.touches.push_lean(Touch {
                            particle: place as u32,
                            mover: movers.enlist(&mover),
                            solid: self.solids.len() as u32,
                            part: solid.part,
                            mass: substance.density * medium.spacing * medium.spacing,
                            viscosity: substance.viscosity.greater(medium.least_viscosity),
                            strain: *mean_strain,
                            ..Touch::default()
                        });
                    }
                }
                if self.touches.len() > before {
                    self.solids.push_lean(*solid);
                    movers
                        .place_of(solid.body)
                        .into_iter()
                        .for_each(|it| movers.list[it as usize].lightness += lightness);
                }
            }
            self.touches[first_touch..].sort_unstable_by_key(|touch| (touch.particle, touch.solid));
        }
    }

    pub fn of_particle(&self, place: usize) -> &[Touch] {
        let rest = &self.touches[self.touches.partition_point(|touch| (touch.particle as usize) < place)..];
        &rest[..rest.iter().take_while(|touch| touch.particle as usize == place).count()]
    }

    /// Whether no wall would be in the way of a particle that went a short way.
    pub fn lets_pass(&self, place: usize, way: Vec2, spacing: f32) -> bool {
        self.of_particle(place).iter().all(|wall| wall.height + way.dot(wall.normal) > WALL_SKIN * spacing)
    }

    /// Finds where each touch is, and adds the walls to the particles' sums and softness.
    pub fn measure(&mut self, quads: &mut Quads, movers: &Movers, shapes: &Shapes, medium: &Medium) {
        let stiffness = (1.0 + SUDDEN_STIFFNESS) * medium.bulk_modulus * medium.h * medium.h / MAX_SQUARED_SWING;
        for touches in self.touches.chunk_by_mut(|a, b| a.particle == b.particle) {
            let [x, y, ..] = quads.places[touches[0].particle as usize];
            let [vx, vy, sum, softness] = &mut quads.velocities[touches[0].particle as usize];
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
                if touch.height > 0.0 && touch.share > 0.0 {
                    let mover = touch.mover.map(|mover| &movers.list[mover as usize]).filter(|mover| mover.is_pushed);
                    let own_softness = mover.map_or(0.0, |mover| stiffness * mover.lightness);
                    let (added, slope) =
                        mirror_image(touch.height / medium.spacing, touch.share, own_softness * touch.strain);
                    (*sum, *softness) = (*sum + added, *softness + own_softness * slope * slope);
                    touch.slope = slope / medium.spacing;
                } else {
                    touch.slope = 0.0;
                }
            }
        }
    }

    /// Corrects the move of each particle for the pressure and the drag of its walls, and keeps it off them. The movers get
    /// the opposite impulses.
    pub fn resolve(&self, quads: &mut Quads, movers: &mut Movers, medium: &Medium, accelerations: &[Vec2]) {
        let (h, spacing) = (medium.h, medium.spacing);
        // The pressures on a body nearly cancel, so all of them come before anything that depends on its velocity.
        for touch in &self.touches {
            let impulse =
                touch.normal * (quads.states[touch.particle as usize][2] * touch.slope * spacing * spacing * h);
            quads.correct(touch.particle as usize, impulse / touch.mass, impulse * (h / touch.mass));
            touch.kick_body(-impulse, movers);
        }
        for touches in self.touches.chunk_by(|a, b| a.particle == b.particle) {
            let place = touches[0].particle as usize;
            let (free, mut escape) = (quads.velocity(place), Vec2::ZERO);
            let mut velocity = free;
            // The nearest comes last, so that it has the last word.
            for touch in touches.iter().rev() {
                if self.solids[touch.solid as usize].is_porous {
                    let weight =
                        if quads.states[place][2] > 0.0 { accelerations[place] * touch.mass } else { Vec2::ZERO };
                    velocity += touch.flow_through(velocity, weight, movers, medium);
                } else if touch.share > 0.0 {
                    velocity += touch.drag(velocity, movers, medium);
                    let gap = touch.height - WALL_GAP * spacing;
                    let excess = touch.slip(velocity, movers).dot(touch.normal) + gap.greater(0.0) / h;
                    velocity += touch.change_slip(touch.normal, -excess.lesser(0.0), movers);
                    escape += touch.normal * (touch.share * (-gap).within(0.0, ESCAPE_SPEED * spacing * h));
                }
            }
            quads.correct(place, velocity - free, (velocity - free) * h + escape);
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
        if solid.has_one_side() {
            // Liquid that is coming through from behind has real neighbours there, and needs no mirror image.
            let leaving = self.slip(velocity, movers).dot(self.normal);
            self.share *= (1.0 - leaving / (ESCAPE_SPEED * medium.spacing)).within(0.0, 1.0);
        }
        let shape = &shapes.records[solid.shape];
        self.friction = shape.options.material.friction;
        self.belt_speed = shape.belt_speed_at(local - normal * height, normal);
    }

    /// The velocity of the particle over that of the body.
    #[inline]
    fn slip(&self, velocity: Vec2, movers: &Movers) -> Vec2 {
        self.mover.map_or(velocity, |mover| velocity - movers.list[mover as usize].velocity.at(self.lever))
    }

    /// Changes that along a direction, by equal and opposite impulses. Gives the change of the particle's velocity.
    #[inline]
    fn change_slip(&self, direction: Vec2, change: f32, movers: &mut Movers) -> Vec2 {
        let row = Twist::lever(direction, self.lever);
        let yielding = self.mover.map_or(0.0, |mover| movers.list[mover as usize].response(row).dot(row));
        let own = direction * (change / (1.0 + yielding * self.mass));
        self.kick_body(own * -self.mass, movers);
        own
    }

    #[inline]
    fn kick_body(&self, impulse: Vec2, movers: &mut Movers) {
        if let Some(mover) = self.mover {
            movers.list[mover as usize].kick(Twist::lever(impulse, self.lever));
        }
    }

    /// The friction of the wall.
    #[inline]
    fn drag(&self, velocity: Vec2, movers: &mut Movers, medium: &Medium) -> Vec2 {
        let (tangent, nearness) = (-self.normal.perp(), (RANGE - self.height / medium.spacing) / (RANGE - 0.5));
        let grip = self.friction.lesser(1.0) * self.share * nearness.within(0.0, 1.0);
        let slip = self.slip(velocity, movers).dot(tangent) - self.belt_speed;
        self.change_slip(tangent, -slip * self.lost_share(slip.abs(), grip, medium), movers)
    }

    /// A particle in a porous shape drags on it, and lifts it with its weight.
    fn flow_through(&self, velocity: Vec2, weight: Vec2, movers: &mut Movers, medium: &Medium) -> Vec2 {
        let (inside, slip) = ((0.5 - self.height / medium.spacing).within(0.0, 1.0), self.slip(velocity, movers));
        self.kick_body(weight * (-inside * medium.h), movers);
        self.change_slip(
            slip.normalize_or_zero(),
            -slip.length() * self.lost_share(slip.length(), inside, medium),
            movers,
        )
    }

    /// The share of a slip of this speed that viscosity and turbulence take in a sub-step.
    #[inline]
    fn lost_share(&self, speed: f32, grip: f32, &Medium { h, spacing, .. }: &Medium) -> f32 {
        let rate = grip * h * (2.0 * self.viscosity / spacing + WALL_DRAG * speed) / spacing;
        rate / (1.0 + rate)
    }
}
