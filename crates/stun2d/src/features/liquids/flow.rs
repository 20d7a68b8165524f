//! A step of the awake liquid. It runs before the bodies' step, which then gets the liquid's push.

use super::kernels::{Inputs, Quads, Task};
use super::medium::Medium;
use super::movers::Movers;
use super::rows::{RANGE, Rows};
use super::solid::Solid;
use super::sources::Space;
use super::tuning::{CLOSING_PER_SEARCH, PARTICLES_PER_TASK, WALL_GAP};
use super::walls::Walls;
use super::{Droplet, Liquids};
use crate::dynamics::islands::UnionFind;
use crate::dynamics::{Core, StepForces};
use crate::features::buoyancy::Buoyancy;
use crate::math::wide::vectorized;
use crate::math::{Aabb, Vec2};
use crate::storage::{Lean, kept};
use std::any::Any;
use stun2d_lanes::{Lanes, MAX_WIDTH, Team};

/// The memory of the liquids' stages. None of it outlasts a step.
#[derive(Default)]
pub(crate) struct LiquidScratch {
    pub(super) medium: Medium,
    pub(super) rows: Rows,
    pub(super) walls: Walls,
    pub movers: Movers,
    pub(super) space: Space,
    pub(super) solids: Vec<Solid>,
    pub(super) boxes: Vec<Aabb>,
    pub(super) sets: UnionFind,
    pub(super) excesses: Vec<f32>,
    unsorted: Vec<Droplet>,
    accelerations: Vec<Vec2>,
    quads: Quads,
    /// A `Vec<Task<L>>` for the lanes of the last step.
    tasks: Option<Box<dyn Any + Send + Sync>>,
}

impl Liquids {
    pub fn is_empty(&self) -> bool {
        self.awake.is_empty() && self.pools.is_empty()
    }

    pub fn awake_count(&self) -> usize {
        self.awake.len()
    }

    /// Wakes pools, moves the awake liquid, and pushes the bodies that it touches. Tells whether any liquid is awake.
    pub fn flow<L: Lanes>(
        &mut self,
        (core, buoyancy): (&mut Core, &Buoyancy),
        (scratch, forces): (&mut LiquidScratch, &mut StepForces),
        dt: f32,
        team: &mut Team<'_>,
    ) -> bool {
        scratch.medium.prepare(self, core, dt);
        self.wake_pools(core, buoyancy, scratch, dt);
        if self.awake.is_empty() {
            return false;
        }
        self.awake.iter_mut().for_each(|droplet| droplet.particle.previous_position = droplet.particle.position);
        let (substeps, searches) = (scratch.medium.substeps, self.searches_needed(&scratch.medium, dt));
        for search in 0..searches {
            let [first, end] = [search, search + 1].map(|search| search * substeps / searches);
            self.load(core, buoyancy, scratch, first..end);
            let LiquidScratch { medium, rows, walls, movers, accelerations, quads, tasks, .. } = scratch;
            let (medium, count) = (&*medium, self.awake.len());
            let tasks = kept::<Vec<Task<L>>>(tasks);
            tasks.resize_with(tasks.len().max(count.div_ceil(PARTICLES_PER_TASK)), Task::default);
            let tasks = &mut tasks[..count.div_ceil(PARTICLES_PER_TASK)];

            let inputs =
                Inputs { droplets: &self.awake, accelerations, rows, medium, nobody: quads.places.len() as u32 - 1 };
            for_each_task(tasks, team, |index, task| {
                let range = index * PARTICLES_PER_TASK..count.min((index + 1) * PARTICLES_PER_TASK);
                vectorized!(L, task.prepare(range, inputs));
            });
            for _ in first..end {
                walls.measure(quads, movers, &core.shapes, medium);
                let tables = quads.tables();
                if medium.has_cohesion {
                    for_each_task(tasks, team, |_, task| vectorized!(L, task.measure::<true>(tables, medium)));
                } else {
                    for_each_task(tasks, team, |_, task| vectorized!(L, task.measure::<false>(tables, medium)));
                }
                walls.press(quads, movers, medium);
                let tables = quads.tables();
                if medium.has_viscosity {
                    for_each_task(tasks, team, |_, task| vectorized!(L, task.advance::<true>(tables, medium)));
                } else {
                    for_each_task(tasks, team, |_, task| vectorized!(L, task.advance::<false>(tables, medium)));
                }
                walls.resolve(quads, movers, medium);
                movers.advance(medium.h, medium.h / dt);
            }
            for (task, droplets) in tasks.iter().zip(self.awake.chunks_mut(PARTICLES_PER_TASK)) {
                vectorized!(L, task.finish(droplets));
            }
            self.store(quads, core.settings.max_speed_or_default());
        }
        scratch.movers.push_bodies(core, forces, dt);
        true
    }

    /// How often the neighbours have to be found in a step.
    fn searches_needed(&self, medium: &Medium, dt: f32) -> u32 {
        let velocities = Aabb::around(self.awake.iter().map(|droplet| droplet.particle.velocity));
        let closing = velocities.size().length() * dt;
        (libm::ceilf(closing / (CLOSING_PER_SEARCH * medium.spacing)) as u32).clamp(1, medium.substeps.div_ceil(2))
    }

    /// Sorts the particles by where they will be in the middle of some sub-steps, and finds what they may touch.
    fn load(
        &mut self,
        core: &mut Core,
        buoyancy: &Buoyancy,
        scratch: &mut LiquidScratch,
        substeps: std::ops::Range<u32>,
    ) {
        let LiquidScratch { medium, rows, walls, movers, unsorted, accelerations, quads, .. } = scratch;
        let (count, middle) = (self.awake.len(), 0.5 * medium.h * (substeps.len() - 1) as f32);
        std::mem::swap(unsorted, &mut self.awake);
        let foreseen = |place: usize| unsorted[place].particle.position + unsorted[place].particle.velocity * middle;
        rows.sort(medium.reach, count, foreseen);
        self.awake.clear();
        self.awake.make_room(count);
        self.awake.extend((0..count).map(|place| unsorted[rows.source(place)]));

        // The lanes beyond the last particle need entries too.
        let far = 4.0 * RANGE * medium.reach;
        for quads in [&mut quads.places, &mut quads.velocities, &mut quads.states] {
            quads.resize_lean(count + MAX_WIDTH + 1, [0.0; 4]);
            quads[count..].fill([0.0; 4]);
        }
        quads.places[count + MAX_WIDTH] = [far, far, 0.0, 0.0];
        accelerations.clear();
        accelerations.resize_lean(count, core.gravity());
        for (place, Droplet { particle, liquid, .. }) in self.awake.iter().enumerate() {
            let substance = &medium.substances[*liquid as usize];
            quads.places[place] = [particle.position.x, particle.position.y, substance.cohesion, substance.density];
            quads.velocities[place] = [particle.velocity.x, particle.velocity.y, 0.0, 0.0];
            if !buoyancy.fields.is_empty() {
                let time = medium.h * substeps.len() as f32;
                let least_core = WALL_GAP * medium.spacing;
                accelerations[place] +=
                    buoyancy.pull_at(rows.point(place), substance.filter.category, time, least_core);
            }
        }
        let times = [substeps.start, substeps.end].map(|substep| medium.h * substep as f32);
        walls.gather(&self.awake, core, (movers, &self.reactions), medium, times);
    }

    fn store(&mut self, quads: &Quads, max_speed: f32) {
        for (droplet, (&[x, y, ..], &[vx, vy, ..])) in
            self.awake.iter_mut().zip(quads.places.iter().zip(&quads.velocities))
        {
            let (position, velocity) = (Vec2::new(x, y), Vec2::new(vx, vy));
            let particle = &mut droplet.particle;
            if velocity.length_squared() <= max_speed * max_speed && position.is_finite() {
                (particle.position, particle.velocity) = (position, velocity);
            } else if velocity.length_squared().is_finite() && position.is_finite() {
                (particle.position, particle.velocity) = (position, velocity * (max_speed / velocity.length()));
            } else {
                (particle.velocity, droplet.mean_strain) = (Vec2::ZERO, 0.0);
            }
        }
    }
}

fn for_each_task<T: Send>(tasks: &mut [T], team: &mut Team<'_>, work: impl Fn(usize, &mut T) + Sync) {
    team.for_each(tasks, 1, |first, tasks| (first..).zip(tasks).for_each(|(index, task)| work(index, task)));
}
