//! Where particles come from and where they go: pouring, emitters, drains, water and the bounds.

use super::flow::{LiquidScratch, slowed};
use super::rows::Rows;
use super::solid::{Solid, find_solids};
use super::tuning::{FULL_UNREST, MAX_SUBSTEPS, ROOM};
use super::{Droplet, Emitter, Liquid, Liquids};
use crate::dynamics::Core;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::geometry::Convex;
use crate::id::Tagged;
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::world::World;

/// Tells where there is room for new particles.
#[derive(Default)]
pub(super) struct Space {
    points: Vec<Vec2>,
    rows: Rows,
    solids: Vec<Solid>,
}

impl Space {
    /// Takes note of the particles in a box that a liquid meets.
    fn survey(&mut self, liquids: &Liquids, slot: u32, aabb: Aabb) {
        let (aabb, filter) = (aabb.grown(liquids.spacing), liquids.definition(slot).filter);
        let asleep = liquids.pools.iter().filter(|pool| pool.bounds.overlaps(aabb)).flat_map(|pool| &pool.droplets);
        let near = liquids.awake.iter().chain(asleep).filter(|droplet| aabb.contains_point(droplet.particle.position));
        let met = near.filter(|droplet| {
            droplet.liquid == slot || filter.collides_with(liquids.definition(droplet.liquid).filter)
        });
        self.points.clear();
        self.points.extend(met.map(|droplet| droplet.particle.position));
        self.rows.sort(liquids.reach(), self.points.len(), |place| self.points[place]);
    }

    fn has_room(&mut self, liquids: &Liquids, slot: u32, core: &Core, point: Vec2) -> bool {
        let [from_shapes, from_particles] = ROOM.map(|room| room * liquids.spacing);
        let around = |reach: f32| Aabb::new(point, point).grown(reach);
        let is_in_way = |solid: &Solid| {
            let height = solid.nearest(solid.pose.to_local(point)).1;
            height < from_shapes && !solid.is_porous && liquids.definition(slot).filter.collides_with(solid.filter)
        };
        find_solids(core.view(), around(from_shapes), &mut self.solids);
        liquids.is_in_range(point)
            && !self.solids.iter().any(is_in_way)
            && self
                .rows
                .near(around(from_particles))
                .all(|place| self.rows.point(place).distance(point) >= from_particles)
    }
}

impl Liquids {
    /// The points of a square lattice that are in a shape and have room. The lattice is centred on the shape's box.
    pub(super) fn empty_places(&self, slot: u32, core: &Core, parts: &[Convex]) -> Result<Vec<Vec2>> {
        let bounds = bounds_of(parts);
        let counts = [bounds.size().x, bounds.size().y].map(|size| libm::roundf(size / self.spacing).greater(1.0));
        if counts[0] * counts[1] > 4.0 * Liquid::MAX_PARTICLES as f32
            || !self.is_in_range(bounds.min)
            || !self.is_in_range(bounds.max)
        {
            return Err(Error::invalid(
                "shape",
                "is too large for the spacing, or too far from the origin; pour less, or nearer",
            ));
        }
        let corner = bounds.center() - Vec2::new(counts[0] - 1.0, counts[1] - 1.0) * (0.5 * self.spacing);
        let point = |[row, column]: [u32; 2]| corner + Vec2::new(column as f32, row as f32) * self.spacing;
        let mut is_inside = vec![false; counts[0] as usize * counts[1] as usize];
        for part in parts {
            let own = part.aabb(Transform::IDENTITY);
            let (first, last) = ((own.min - corner) / self.spacing, (own.max - corner) / self.spacing);
            for row in first.y as u32..(last.y as u32 + 1).min(counts[1] as u32) {
                for column in first.x as u32..(last.x as u32 + 1).min(counts[0] as u32) {
                    let is_inside = &mut is_inside[(row * counts[0] as u32 + column) as usize];
                    *is_inside = *is_inside || part.contains(point([row, column]));
                }
            }
        }
        let mut space = Space::default();
        space.survey(self, slot, bounds);
        let indices = (0_u32..).zip(is_inside).filter(|&(_, is_inside)| is_inside);
        let places = indices.map(|(index, _)| point([index / counts[0] as u32, index % counts[0] as u32]));
        Ok(places.filter(|&place| space.has_room(self, slot, core, place)).collect())
    }

    pub fn emit(&mut self, core: &Core, scratch: &mut LiquidScratch, dt: f32) {
        for slot in 0..self.records.entries.len() as u32 {
            for index in 0..self.definition(slot).emitters.len() {
                let emitter = self.definition(slot).emitters[index];
                let speed = emitter.velocity.length().lesser(core.settings.max_speed_or_default());
                if emitter.velocity.normalize_or_zero() != Vec2::ZERO {
                    let rows = speed * dt / emitter.layout(self.spacing).1;
                    let advance = (self.advances[slot as usize][index] + rows).lesser(MAX_SUBSTEPS as f32);
                    self.advances[slot as usize][index] = advance - libm::floorf(advance);
                    // It pours at the end of the step.
                    let position = emitter.position + emitter.mouth_velocity * dt;
                    let now = Emitter { position, velocity: emitter.velocity.normalize_or_zero() * speed, ..emitter };
                    self.run_emitter(slot, now, advance, core, &mut scratch.space);
                }
            }
        }
    }

    /// Adds a row for each whole one of `advance`. Liquid in the mouth moves with the jet, so an emitter under a
    /// surface is a pump.
    fn run_emitter(&mut self, slot: u32, emitter: Emitter, advance: f32, core: &Core, space: &mut Space) {
        let (spacing, along) = (self.spacing, emitter.velocity.normalize_or_zero());
        let velocity = slowed(emitter.velocity + emitter.mouth_velocity, core.settings.max_speed_or_default());
        let (columns, pitch) = emitter.layout(spacing);
        let (half_width, length) =
            (0.5 * columns * spacing, (advance * pitch).greater(spacing).lesser(MAX_SUBSTEPS as f32 * spacing));
        let mouth = Aabb::new(emitter.position, emitter.position).grown(half_width + length);
        self.wake(|pool, _| pool.has_any_in(mouth));
        for Droplet { particle, unrest, .. } in self.awake.iter_mut().filter(|droplet| droplet.liquid == slot) {
            let offset = particle.position - emitter.position;
            if offset.cross(along).abs() < half_width && (-spacing..length).contains(&offset.dot(along)) {
                (particle.velocity, *unrest) = (velocity, FULL_UNREST);
            }
        }
        if advance < 1.0 {
            return;
        }
        space.survey(self, slot, mouth);
        let mut room = Liquid::MAX_PARTICLES - self.count();
        for row in 0..advance as u32 {
            for column in 0..columns as u32 {
                let across = (column as f32 + 0.5) * spacing - half_width;
                let point = emitter.position + along * ((advance - 1.0 - row as f32) * pitch) + along.perp() * across;
                if room > 0 && space.has_room(self, slot, core, point) {
                    self.awake.push(Droplet::new(slot, point, velocity));
                    room -= 1;
                }
            }
        }
    }
}

impl Emitter {
    /// The particles in a row, and the distance between rows at which they carry as much as a jet of its width.
    fn layout(&self, spacing: f32) -> (f32, f32) {
        // Rows may be a tenth nearer than the spacing.
        let columns = libm::ceilf(self.width / spacing - 0.1).greater(1.0);
        (columns, columns * spacing * (spacing / self.width))
    }
}

pub(super) fn bounds_of(parts: &[Convex]) -> Aabb {
    parts.iter().map(|part| part.aabb(Transform::IDENTITY)).fold(Aabb::EMPTY, Aabb::union)
}

impl World {
    /// Removes the particles that are in a drain, in a region of water or out of bounds.
    pub(crate) fn drain_liquids(&mut self) {
        if self.features.liquids.awake.is_empty() {
            return;
        }
        let mut awake = std::mem::take(&mut self.features.liquids.awake);
        let mut pending = std::mem::take(&mut self.core.events.pending);
        let (liquids, bounds, first_event) = (&self.features.liquids, self.bounds(), pending.len());
        let has_water = !self.features.buoyancy.regions.is_empty();
        awake.retain(|&Droplet { particle, liquid: slot, .. }| {
            let point = particle.position;
            if let Some(id) = has_water.then(|| self.water_at(point)).flatten() {
                let water = Tagged { id, tag: self.water(id).map_or(0, |water| water.tag) };
                let area = liquids.spacing * liquids.spacing;
                report(
                    &mut pending,
                    first_event,
                    Event::LiquidJoined { liquid: liquids.tagged(slot), water, point, area },
                );
                return false;
            }
            liquids.is_in_range(point)
                && bounds.is_none_or(|bounds| bounds.contains_point(point))
                && !liquids.definition(slot).drains.iter().any(|drain| drain.contains_point(point))
        });
        self.features.liquids.awake = awake;
        self.core.events.pending = pending;
    }

    /// Wakes the liquid that new bounds may leave out.
    pub(crate) fn wake_liquids_outside(&mut self, bounds: Aabb) {
        self.features.liquids.wake(|pool, _| !bounds.contains(pool.bounds));
    }
}

/// Adds an event, or adds to the one from `first` on that has the same liquid and water.
fn report(events: &mut Vec<Event>, first: usize, new: Event) {
    for old in &mut events[first..] {
        if let (
            Event::LiquidJoined { liquid, water, point, area },
            Event::LiquidJoined { liquid: new_liquid, water: new_water, point: new_point, area: new_area },
        ) = (old, new)
            && (*liquid, *water) == (new_liquid, new_water)
        {
            *area += new_area;
            *point = point.lerp(new_point, new_area / *area);
            return;
        }
    }
    events.push(new);
}
