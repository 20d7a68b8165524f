//! Adding, pouring, reading and removing liquids.

use super::sources::bounds_of;
use super::{Droplet, Liquid, Liquids, Particle};
use crate::dynamics::shape::{Blueprint, Shape};
use crate::error::{Error, Result, check};
use crate::geometry::{Convex, Outline};
use crate::id::LiquidId;
use crate::math::{Real, Vec2};
use crate::recording::record;
use crate::world::World;
use serde::Serialize;

/// The radius of a particle for a ray, in spacings. Such discs leave no gap at rest.
const RAY_RADIUS: f32 = 0.71;

impl World {
    /// Adds a kind of liquid, with no particles yet: [`pour`](Self::pour) it, or give it an emitter.
    pub fn add_liquid(&mut self, liquid: Liquid) -> Result<LiquidId> {
        record!(self.add_liquid(liquid));
        let liquids = &mut self.features.liquids;
        liquids.spacing = liquids.check(&liquid, self.core.tolerances.meter, liquids.records.count > 0)?;
        let stamp = self.core.stamp(&liquid);
        let key = liquids.records.insert(liquid, stamp);
        liquids.fit_advances(key.index);
        Ok(LiquidId(key))
    }

    /// Changes a liquid, or moves, opens or shuts its emitters and drains. Its spacing cannot change.
    pub fn set_liquid(&mut self, id: LiquidId, liquid: Liquid) -> Result {
        record!(self.set_liquid(id, liquid));
        let old = self.liquid(id)?.definition();
        let keeps_substance =
            Liquid { emitters: old.emitters.clone(), drains: old.drains.clone(), tag: old.tag, ..liquid } == *old;
        let liquids = &mut self.features.liquids;
        liquids.check(&liquid, self.core.tolerances.meter, true)?;
        liquids.wake_with_bodies(&mut self.core, |pool| {
            let is_changed = !keeps_substance || liquid.drains.iter().any(|&drain| pool.has_any_in(drain));
            is_changed && pool.droplets.iter().any(|droplet| droplet.liquid == id.0.index)
        });
        liquids.records[id.0.index] = liquid;
        liquids.fit_advances(id.0.index);
        Ok(())
    }

    /// Removes a liquid with all its particles, and wakes what floated in it.
    pub fn remove_liquid(&mut self, id: LiquidId) -> Result {
        record!(self.remove_liquid(id));
        self.liquid(id)?;
        self.remove_particles(|droplet| droplet.liquid == id.0.index);
        _ = self.features.liquids.records.remove(id.0.index);
        self.features.liquids.fit_advances(id.0.index);
        Ok(())
    }

    /// A liquid, to read.
    pub fn liquid(&self, id: LiquidId) -> Result<LiquidRef<'_>> {
        self.features.liquids.records.get(id.0, "liquid").map(|_| LiquidRef { world: self, id })
    }

    /// Every liquid, in an order that is the same on every machine.
    pub fn liquids(&self) -> impl Iterator<Item = LiquidRef<'_>> {
        self.features.liquids.records.iter().map(|(key, _)| LiquidRef { world: self, id: LiquidId(key) })
    }

    /// Fills a shape, in world coordinates, with liquid that has this velocity. It leaves out the space that solid shapes
    /// and liquid take already, and returns the area that it has added. A [skin](crate::SoftBody::skin) is filled only if the
    /// shape is within its box.
    #[doc(alias = "fill", alias = "CreateParticleGroup")]
    pub fn pour(&mut self, id: LiquidId, shape: &Shape, velocity: impl Into<Vec2>) -> Result<f32> {
        record!(self.pour(id, shape, velocity: Vec2));
        self.liquid(id)?;
        check::vector("velocity", velocity)?;
        let parts = self.parts_with_area(shape)?;
        let (bounds, mut places) =
            (bounds_of(&parts), self.features.liquids.empty_places(id.0.index, &self.core, &parts)?);
        for skin in self.soft_bodies().filter(|soft| soft.pressure() > 0.0).flat_map(|soft| soft.mesh().outlines()) {
            let own = skin.aabb();
            if own.overlaps(bounds) && !own.contains(bounds) {
                places.retain(|&place| !own.contains_point(place) || !skin.contains(place));
            }
        }
        self.features.liquids.add(id, places.into_iter().map(|place| (place, velocity)))
    }

    /// Adds particles at exactly these points, such as those that [`LiquidRef::particles`] gave. `velocities` has one for
    /// each, or is empty. Points that are much nearer than the spacing fly apart.
    pub fn add_particles(&mut self, id: LiquidId, points: &[Vec2], velocities: &[Vec2]) -> Result {
        record!(self.add_particles(id, points, velocities));
        self.liquid(id)?;
        if !velocities.is_empty() && velocities.len() != points.len() {
            return Err(Error::invalid("velocities", "are not as many as the points; give one for each, or none"));
        }
        velocities.iter().try_for_each(|&velocity| check::vector("velocities", velocity).map(drop))?;
        if let Some(point) = points.iter().find(|&&point| !self.features.liquids.is_in_range(point)) {
            return Err(Error::invalid(
                "points",
                format_args!("has {point:?}; keep within a million spacings of the origin"),
            ));
        }
        let velocity = |place: usize| velocities.get(place).copied().unwrap_or_default();
        self.features
            .liquids
            .add(id, points.iter().enumerate().map(|(place, &point)| (point, velocity(place))))
            .map(drop)
    }

    /// Removes the particles of a liquid that are in a shape, in world coordinates, and returns their area.
    #[doc(alias = "DestroyParticlesInShape")]
    pub fn drain(&mut self, id: LiquidId, shape: &Shape) -> Result<f32> {
        record!(self.drain(id, shape));
        let area = self.liquid(id)?.area_in(shape)?;
        let is_inside = containment(self.parts_with_area(shape)?);
        self.remove_particles(|droplet| droplet.liquid == id.0.index && is_inside(droplet.particle.position));
        Ok(area)
    }

    fn remove_particles(&mut self, test: impl Fn(&Droplet) -> bool) {
        self.features.liquids.wake_with_bodies(&mut self.core, |pool| pool.droplets.iter().any(&test));
        self.features.liquids.awake.retain(|droplet| !test(droplet));
    }

    fn parts_with_area(&self, shape: &Shape) -> Result<Vec<Convex>> {
        let parts = Blueprint::new(shape, &self.core.tolerances)?.convexes;
        if parts.iter().all(|part| part.inner_radius() == 0.0) {
            return Err(Error::invalid("shape", "has no area; give a box, a circle, a capsule or a polygon"));
        }
        Ok(parts)
    }
}

fn containment(parts: Vec<Convex>) -> impl Fn(Vec2) -> bool {
    let bounds = bounds_of(&parts);
    move |point| bounds.contains_point(point) && parts.iter().any(|part| part.contains(point))
}

impl Liquids {
    /// Gives the liquid's spacing.
    fn check(&self, liquid: &Liquid, meter: f32, is_spacing_set: bool) -> Result<f32> {
        let spacing = liquid.check(meter)?;
        if is_spacing_set && spacing != self.spacing {
            let problem = format_args!(
                "is {spacing:?}, but this world's liquids have {:?}; give them all the same",
                self.spacing
            );
            return Err(Error::invalid("spacing", problem));
        }
        Ok(spacing)
    }

    /// Makes one advance for each emitter in a slot.
    fn fit_advances(&mut self, slot: u32) {
        self.advances.resize(self.records.entries.len(), Vec::new());
        self.advances[slot as usize].resize(self.records[slot].emitters.len(), 0.0);
    }

    /// Adds particles from their places and velocities, and gives their area.
    fn add(&mut self, id: LiquidId, new: impl ExactSizeIterator<Item = (Vec2, Vec2)>) -> Result<f32> {
        let count = new.len();
        check::count("particles", self.count() + count, 0, Liquid::MAX_PARTICLES)?;
        self.awake.extend(new.map(|(position, velocity)| Droplet::new(id.0.index, position, velocity)));
        Ok(count as f32 * self.spacing * self.spacing)
    }
}

/// Where a ray meets a liquid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LiquidHit {
    /// The point on the liquid's surface.
    pub point: Vec2,
    /// The direction away from the particle that was hit.
    pub normal: Vec2,
    /// The share of the ray before the hit. It is 0 if the ray starts in the liquid.
    pub fraction: f32,
    /// The liquid's velocity there.
    pub velocity: Vec2,
}

/// A liquid in a world, to read. Each call takes time in proportion to the world's particles.
#[derive(Clone, Copy)]
pub struct LiquidRef<'w> {
    world: &'w World,
    id: LiquidId,
}

impl std::fmt::Debug for LiquidRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LiquidRef").field("id", &self.id).finish_non_exhaustive()
    }
}

impl<'w> LiquidRef<'w> {
    /// Its id.
    pub fn id(self) -> LiquidId {
        self.id
    }

    /// Its definition, to read, or to clone and hand to [`World::set_liquid`].
    pub fn definition(self) -> &'w Liquid {
        self.world.features.liquids.definition(self.id.0.index)
    }

    /// The distance between its particles.
    pub fn spacing(self) -> f32 {
        self.world.features.liquids.spacing
    }

    /// Its particles. Their order is the same on every machine, but changes in each step.
    #[doc(alias = "points")]
    pub fn particles(self) -> impl Iterator<Item = Particle> + 'w {
        let own = self.world.features.liquids.droplets().filter(move |droplet| droplet.liquid == self.id.0.index);
        own.map(|droplet| droplet.particle)
    }

    /// Whether any of its particles is awake.
    pub fn is_awake(self) -> bool {
        self.world.features.liquids.awake.iter().any(|droplet| droplet.liquid == self.id.0.index)
    }

    /// How much of it there is.
    #[doc(alias = "volume")]
    pub fn area(self) -> f32 {
        self.particles().count() as f32 * self.spacing() * self.spacing()
    }

    /// How much of it is in a shape, in world coordinates.
    pub fn area_in(self, shape: &Shape) -> Result<f32> {
        let is_inside = containment(self.world.parts_with_area(shape)?);
        Ok(self.particles().filter(|particle| is_inside(particle.position)).count() as f32
            * self.spacing()
            * self.spacing())
    }

    /// Where a segment first meets it. Shapes are not in the way.
    pub fn cast_ray(self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Result<Option<LiquidHit>> {
        let from = check::vector("from", from.into())?;
        let travel = check::vector("to", to.into())? - from;
        let (length, along, radius) = (travel.length(), travel.normalize_or_zero(), RAY_RADIUS * self.spacing());
        let hits = self.particles().filter_map(|particle| {
            let offset = particle.position - from;
            let (ahead, aside) = (offset.dot(along), offset.cross(along));
            let distance =
                if offset.length() <= radius { 0.0 } else { ahead - (radius * radius - aside * aside).sqrt() };
            // The distance of a miss is not a number.
            ((0.0..=length).contains(&distance)).then_some((distance, particle))
        });
        Ok(hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(distance, particle)| {
            let point = from + along * distance;
            let normal = (point - particle.position).normalize_or_zero();
            LiquidHit {
                point,
                normal,
                fraction: distance / length.greater(f32::MIN_POSITIVE),
                velocity: particle.velocity,
            }
        }))
    }

    /// The outline of each connected part of it, with its bubbles as holes.
    #[doc(alias = "surface", alias = "contour", alias = "metaballs")]
    pub fn outlines(self) -> Vec<Outline> {
        self.outlines_at(1.0)
    }

    /// Like [`outlines`](Self::outlines), a share `blend` of the way through the last step, as
    /// [`Driver::blend`](crate::Driver::blend) gives it.
    pub fn outlines_at(self, blend: f32) -> Vec<Outline> {
        self.world.features.liquids.outlines(self.id.0.index, blend)
    }
}
