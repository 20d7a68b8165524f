//! Liquid that sleeps.
//!
//! A **pool** is a connected set of particles that have come to rest, together with the islands of bodies that they push.
//! It keeps a digest of all that acts on it, and wakes when that changes or when awake liquid comes near. So no edit has to
//! know of liquid.

use super::flow::LiquidScratch;
use super::medium::Medium;
use super::rows::Rows;
use super::solid::{Solid, find_solids};
use super::tuning::{FULL_UNREST, PARTICLES_PER_RUN, STEPS_PER_SLEEP_SEARCH, STRAY_UNREST};
use super::{Droplet, Liquids};
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::islands::Schedule;
use crate::features::buoyancy::Buoyancy;
use crate::math::{Aabb, Vec2};
use crate::storage::{Digest, Hasher, Lean};
use crate::tuning::islands::TIME_TO_SLEEP;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Pool {
    pub droplets: Vec<Droplet>,
    /// Of its surroundings when it fell asleep.
    pub digest: u64,
    pub bounds: Aabb,
    pub rows: Rows,
}

impl Pool {
    pub fn new(droplets: Vec<Droplet>, digest: u64, reach: f32) -> Self {
        let mut rows = Rows::default();
        rows.sort(reach, droplets.len(), |place| droplets[place].particle.position);
        Self { bounds: Aabb::around(droplets.iter().map(|droplet| droplet.particle.position)), droplets, digest, rows }
    }

    pub fn has_any_in(&self, aabb: Aabb) -> bool {
        self.bounds.overlaps(aabb) && self.rows.near(aabb).any(|place| aabb.contains_point(self.rows.point(place)))
    }

    /// A digest of the shapes, the fields and the water that are near it, or will be in this step.
    fn surroundings(&self, (core, buoyancy): (&Core, &Buoyancy), medium: &Medium, solids: &mut Vec<Solid>) -> u64 {
        let (dt, hasher) = (medium.h * medium.substeps as f32, Hasher::new(true));
        find_solids(core.view(), self.bounds.grown(medium.reach), solids);
        // The parts may have other places in a world that is loaded, so their digests are summed.
        let mut sum = hasher.digest(|hasher| {
            hasher.value(&(core.gravity(), core.settings.sleep, medium.bulk_modulus));
            buoyancy.digest_in(self.bounds, core.gravity(), hasher);
        });
        for solid in solids.iter() {
            let (motion, record) = (&core.graph.bodies.motions[solid.body], &core.graph.bodies.records[solid.body]);
            let next_pose = if motion.is_moving() { motion.pose_after(dt) } else { solid.pose };
            if self.has_any_in(solid.convex.aabb(solid.pose).union(solid.convex.aabb(next_pose)).grown(medium.reach))
                && (motion.is_moving() || self.is_beside(solid, medium.reach))
            {
                sum = sum.wrapping_add(hasher.digest(|hasher| {
                    solid.convex.add_to(hasher);
                    core.shapes.records[solid.shape].add_to(hasher);
                    let may_fall = record.is_awake() && record.is_moved_by_forces();
                    hasher.value(&(motion.center, motion.rotation, motion.velocity, motion.spin, may_fall));
                }));
            }
        }
        sum
    }

    fn wake_bodies(&self, core: &mut Core, reach: f32) {
        let mut solids = Vec::new();
        find_solids(core.view(), self.bounds.grown(reach), &mut solids);
        solids.iter().filter(|solid| self.is_beside(solid, reach)).for_each(|solid| core.graph.wake(solid.body));
    }

    fn is_beside(&self, solid: &Solid, reach: f32) -> bool {
        let mut near = self.rows.near(solid.convex.aabb(solid.pose).grown(reach));
        near.any(|place| solid.nearest(solid.pose.to_local(self.rows.point(place))).1 < reach)
    }
}

impl Liquids {
    /// Wakes the pools that pass a test.
    pub(super) fn wake(&mut self, mut test: impl FnMut(&Pool, &[Droplet]) -> bool) {
        let (count, awake) = (self.awake.len(), &mut self.awake);
        self.pools.retain(|pool| {
            let wakes = test(pool, &awake[..count]);
            if wakes {
                awake.extend(pool.droplets.iter().map(|&droplet| Droplet { unrest: FULL_UNREST, ..droplet }));
            }
            !wakes
        });
    }

    /// Like [`wake`](Self::wake), for an edit after which no particle may be there to wake what floats on a pool.
    pub(super) fn wake_with_bodies(&mut self, core: &mut Core, test: impl Fn(&Pool) -> bool) {
        let reach = self.reach();
        self.wake(|pool, _| test(pool).then(|| pool.wake_bodies(core, reach)).is_some());
    }

    pub(super) fn wake_pools(&mut self, core: &Core, buoyancy: &Buoyancy, scratch: &mut LiquidScratch, dt: f32) {
        if self.pools.is_empty() {
            return;
        }
        let LiquidScratch { medium, solids, boxes, .. } = scratch;
        let path = |Droplet { particle, .. }: &Droplet| {
            Aabb::around([particle.position, particle.position + particle.velocity * dt]).grown(medium.reach)
        };
        boxes.clear();
        for run in self.awake.chunks(PARTICLES_PER_RUN) {
            boxes.push_lean(run.iter().map(path).fold(Aabb::EMPTY, Aabb::union));
        }
        let all = boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union);
        self.wake(|pool, awake| {
            let runs = awake.chunks(PARTICLES_PER_RUN).zip(boxes.iter()).filter(|(_, it)| it.overlaps(pool.bounds));
            (all.overlaps(pool.bounds) && runs.flat_map(|(run, _)| run).any(|droplet| pool.has_any_in(path(droplet))))
                || pool.digest != pool.surroundings((core, buoyancy), medium, solids)
        });
    }

    /// Puts to sleep each connected set of slow particles, with its islands, if those are slow too.
    pub fn sleep(&mut self, core: &mut Core, buoyancy: &Buoyancy, schedule: &Schedule, scratch: &mut LiquidScratch) {
        let is_quiet = |droplet: &Droplet| droplet.unrest < 1.0;
        if !core.clock.steps.is_multiple_of(STEPS_PER_SLEEP_SEARCH) || !self.awake.iter().any(is_quiet) {
            return;
        }
        let LiquidScratch { medium, rows, walls, movers, solids, sets, excesses, .. } = scratch;
        // The particles come first in the sets, and then the movers.
        let count = self.awake.len();
        let movers_of = |island: &[BodyIndex]| island.iter().find_map(|&body| movers.place_of(body));
        sets.reset(count + movers.list.len(), 0..(count + movers.list.len()) as u32);
        let (mut cursor, mut list) = (rows.cursor(0), [0; _]);
        for place in 0..count {
            let length = rows.neighbours(place, &mut cursor, &mut list);
            list[..length]
                .iter()
                .filter(|&&other| other < place as u32)
                .for_each(|&other| sets.unite(place as u32, other));
        }
        for touch in &walls.touches {
            if let Some(mover) = touch.mover.filter(|&mover| movers.list[mover as usize].is_pushed) {
                sets.unite(touch.particle, count as u32 + mover);
            }
        }
        let wet_islands = || schedule.islands().filter(|island| movers.push_any(island));
        for island in wet_islands() {
            let members = || island.iter().filter_map(|&body| movers.place_of(body)).map(|mover| count as u32 + mover);
            members().zip(members().skip(1)).for_each(|(a, b)| sets.unite(a, b));
        }

        // A set is restless if the sum of its particles' unrest, less one each, is positive.
        excesses.clear();
        excesses.resize_lean(count + movers.list.len(), 0.0);
        for (place, droplet) in (0..).zip(&self.awake) {
            let excess = if droplet.unrest < STRAY_UNREST { droplet.unrest - 1.0 } else { f32::INFINITY };
            excesses[sets.root(place) as usize] += excess;
        }
        let is_slow = |&body: &BodyIndex| {
            core.graph.bodies.motions[body].quiet_time >= TIME_TO_SLEEP && core.graph.may_be_stopped(body)
        };
        for mover in wet_islands().filter(|island| !island.iter().all(is_slow)).filter_map(movers_of) {
            excesses[sets.root(count as u32 + mover) as usize] = f32::INFINITY;
        }

        for island in wet_islands() {
            if movers_of(island).is_some_and(|mover| excesses[sets.root(count as u32 + mover) as usize] < 0.0) {
                core.graph.put_to_sleep(island);
            }
        }
        let (mut sleepers, mut places) = (BTreeMap::<u32, Vec<Droplet>>::new(), 0..);
        self.awake.retain(|droplet| {
            let root = sets.root(places.next().unwrap_or_default());
            let sleeps = excesses[root as usize] < 0.0;
            if sleeps {
                let still = Droplet::new(droplet.liquid, droplet.particle.position, Vec2::ZERO);
                sleepers.entry(root).or_default().push(Droplet { mean_strain: droplet.mean_strain, ..still });
            }
            !sleeps
        });
        for droplets in sleepers.into_values() {
            let mut pool = Pool::new(droplets, 0, medium.reach);
            pool.digest = pool.surroundings((core, buoyancy), medium, solids);
            self.pools.push(Arc::new(pool));
        }
    }
}
