//! What the world asks of liquids as a feature: edits, the hash, snapshots and drawing.

use super::pools::Pool;
use super::tuning::FULL_UNREST;
use super::{Droplet, Emitter, Liquid, Liquids, Particle};
use crate::draw::{Canvas, Paint, Role};
use crate::dynamics::Core;
use crate::error::{Result, Verdict, check, ensure};
use crate::features::{Edit, Feature};
use crate::id::LiquidId;
use crate::math::{Aabb, Vec2};
use crate::storage::SavedIds;
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Reader, Writer};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A particle without the names of its fields, which would take most of a snapshot.
pub(super) type SavedDroplet = (Vec2, Vec2, Vec2, f32, f32, u32);

impl From<Droplet> for SavedDroplet {
    fn from(Droplet { particle, mean_strain, unrest, liquid }: Droplet) -> Self {
        (particle.position, particle.previous_position, particle.velocity, mean_strain, unrest, liquid)
    }
}

impl From<SavedDroplet> for Droplet {
    fn from((position, previous_position, velocity, mean_strain, unrest, liquid): SavedDroplet) -> Self {
        Self { particle: Particle { position, previous_position, velocity }, mean_strain, unrest, liquid }
    }
}

/// The section of a snapshot.
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    ids: SavedIds,
    /// In the order of their ids.
    liquids: Vec<Liquid>,
    advances: Vec<Vec<f32>>,
    spacing: f32,
    awake: Vec<Droplet>,
    /// The particles of each, and its digest.
    pools: Vec<(Vec<Droplet>, u64)>,
}

impl Liquids {
    fn shift_origin(&mut self, by: Vec2) {
        self.wake(|_, _| true);
        for Droplet { particle, .. } in &mut self.awake {
            particle.position -= by;
            particle.previous_position -= by;
        }
        let mut awake = std::mem::take(&mut self.awake);
        awake.retain(|droplet| self.is_in_range(droplet.particle.position));
        self.awake = awake;
        for key in self.records.keys() {
            let Liquid { emitters, drains, .. } = &mut self.records[key.index];
            emitters.iter_mut().for_each(|emitter| emitter.position -= by);
            drains.iter_mut().for_each(|drain| *drain = Aabb { min: drain.min - by, max: drain.max - by });
        }
    }

    fn is_sound(&self, droplet: &Droplet) -> bool {
        let Particle { position, previous_position, velocity } = droplet.particle;
        self.records.entries.get(droplet.liquid).is_some_and(|entry| entry.generation % 2 == 1)
            && self.is_in_range(position)
            && self.is_in_range(previous_position * 0.5)
            && velocity.length_squared().is_finite()
            && (0.0..=1.0).contains(&droplet.mean_strain)
            && (0.0..=2.0 * FULL_UNREST).contains(&droplet.unrest)
    }
}

impl Feature for Liquids {
    fn follow(&mut self, _: &mut Core, edit: Edit<'_>) {
        match edit {
            Edit::OriginShifted(by) => self.shift_origin(by),
            Edit::Retagged(map) => {
                self.records.keys().into_iter().for_each(|key| map.apply(&mut self.records[key.index].tag));
            }
            _ => {}
        }
    }

    fn list(&self, _: &Core, inventory: &mut Inventory<'_>) {
        inventory.add_free_ids("free_liquid_ids", &self.records);
        for (key, record) in self.records.iter() {
            inventory.add(Object::Liquid(LiquidId(key)), "", record);
            inventory.add(Object::Liquid(LiquidId(key)), "advances", &self.advances[key.index as usize]);
        }
        if self.records.count > 0 {
            inventory.add(Object::World, "awake_particles", &self.awake);
            self.pools.iter().for_each(|pool| inventory.add(Object::World, "sleeping_particles", &pool.droplets));
        }
    }

    fn validate(&self, _: &Core) -> Verdict {
        let counts = self.records.entries.iter().map(|entry| entry.value.emitters.len());
        ensure(counts.eq(self.advances.iter().map(Vec::len)), "a liquid has lost count of its emitters")?;
        ensure(self.advances.iter().flatten().all(|it| (0.0..1.0).contains(it)), "a jet is out of step")?;
        ensure(self.droplets().all(|droplet| self.is_sound(droplet)), "a particle is out of range")
    }

    fn save(&self, _: &Core, snapshot: &mut Writer) {
        if !self.records.is_unused() {
            let saved = Saved {
                ids: self.records.saved_ids(),
                liquids: self.records.iter().map(|(_, record)| record.clone()).collect(),
                advances: self.advances.clone(),
                spacing: self.spacing,
                awake: self.awake.clone(),
                pools: self.pools.iter().map(|pool| (pool.droplets.clone(), pool.digest)).collect(),
            };
            snapshot.put("liquids", &saved);
        }
    }

    fn load(&mut self, core: &mut Core, snapshot: &mut Reader<'_>) -> Result {
        let Saved { ids, liquids, advances, spacing, awake, pools } = snapshot.take("liquids")?;
        let count = awake.len() + pools.iter().map(|(droplets, _)| droplets.len()).sum::<usize>();
        check::count("particles", count, 0, Liquid::MAX_PARTICLES)?;
        *self = Self { records: ids.restore(liquids.len())?, advances, spacing, awake, pools: Vec::new() };
        for (key, record) in self.records.keys().into_iter().zip(liquids) {
            // A shift of the origin may have taken the emitters and the drains beyond where they can be put.
            let Liquid { emitters, drains, .. } = &record;
            let at_origin = emitters.iter().map(|&emitter| Emitter { position: Vec2::ZERO, ..emitter }).collect();
            let own = Liquid { emitters: at_origin, drains: Vec::new(), ..record }.check(core.tolerances.meter)?;
            check::sound(own == spacing, "two liquids differ in their spacing")?;
            let corners = drains.iter().flat_map(|drain| [drain.min, drain.max]);
            check::saved_points(corners.chain(emitters.iter().map(|emitter| emitter.position)))?;
            self.records[key.index] = record;
        }
        let reach = self.reach();
        self.pools.extend(pools.into_iter().map(|(droplets, digest)| Arc::new(Pool::new(droplets, digest, reach))));
        Ok(())
    }

    fn draw(&self, _: &Core, blend: f32, canvas: &mut dyn Canvas) {
        for (key, record) in self.records.iter() {
            let paint = Paint { role: Role::Liquid, asleep: false, variant: key.index, tag: record.tag };
            for outline in self.outlines(key.index, blend) {
                canvas.polygon(&outline.rings().collect::<Vec<_>>(), paint);
            }
        }
    }
}
