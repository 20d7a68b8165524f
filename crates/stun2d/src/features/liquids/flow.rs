//! A step of the awake liquid. It is the solver's [partner](Partner), so it shares its sub-steps with the bodies that it pushes.

use super::kernels::{Inputs, Quads, Task};
use super::medium::Medium;
use super::movers::Movers;
use super::rows::{RANGE, Rows};
use super::seepage::{Scene, Seepage};
use super::solid::Solid;
use super::sources::Space;
use super::tuning::{CLOSING_PER_SEARCH, NUDGE, PARTICLES_PER_TASK, WALL_GAP};
use super::walls::Walls;
use super::{Droplet, Liquids};
use crate::collision::broad_phase::Proxies;
use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::Core;
use crate::dynamics::constraint::Context;
use crate::dynamics::islands::UnionFind;
use crate::dynamics::solver::{Job, Partner};
use crate::features::buoyancy::Buoyancy;
use crate::math::wide::vectorized;
use crate::math::{Aabb, Rotation, Vec2};
use crate::storage::{Lean, kept};
use std::any::Any;
use std::f32::consts::TAU;
use std::marker::PhantomData;
use std::ops::Range;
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
    /// How often the neighbours are found in this step.
    searches: u32,
    seepage: Seepage,
    unsorted: Vec<Droplet>,
    pub(super) accelerations: Vec<Vec2>,
    quads: Quads,
    /// A `Vec<Task<L>>` for the lanes of the last step.
    tasks: Option<Box<dyn Any + Send + Sync>>,
}

impl LiquidScratch {
    /// The sub-steps that use the neighbours from one search.
    fn substeps_of(&self, search: u32) -> Range<u32> {
        search * self.medium.substeps / self.searches..(search + 1) * self.medium.substeps / self.searches
    }
}

impl Liquids {
    pub fn awake_count(&self) -> usize {
        self.awake.len()
    }

    /// Wakes pools, and finds and wakes the bodies that liquid will push. Tells whether any liquid is awake.
    pub fn prepare(&mut self, core: &mut Core, buoyancy: &Buoyancy, scratch: &mut LiquidScratch, dt: f32) -> bool {
        scratch.movers.clear();
        if self.awake.is_empty() && self.pools.is_empty() {
            return false;
        }
        scratch.medium.prepare(self, core, dt);
        self.wake_pools(core, buoyancy, scratch, dt);
        if self.awake.is_empty() {
            return false;
        }
        self.set_out(0.5 * scratch.medium.h);
        scratch.searches = self.searches_needed(&scratch.medium, dt);
        self.load((core.view(), buoyancy, core.gravity()), scratch, scratch.substeps_of(0));
        scratch.movers.couple(&core.graph.bodies);
        scratch.movers.pushed.iter().for_each(|&body| core.graph.wake(body));
        true
    }

    /// Moves the particles on for the time before the first sub-step, and nudges those that may be in perfect balance. New
    /// ones on a line would stack like a needle. Two that a corner has put at one point feel the same, and would never part.
    fn set_out(&mut self, time: f32) {
        let mut last = None;
        for (place, droplet) in self.awake.iter_mut().enumerate() {
            let start = droplet.particle.position;
            if last.replace(start) == Some(start) || droplet.is_new() {
                // Multiples of the golden ratio spread evenly.
                let turns = (place as u32).wrapping_mul(0x9e37_79b9) as f32 / u32::MAX as f32;
                droplet.particle.position += Rotation::new(TAU * turns) * Vec2::new(NUDGE * self.spacing, 0.0);
            }
            droplet.particle.previous_position = start;
            droplet.particle.position += droplet.particle.velocity * time;
        }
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
        (view, buoyancy, gravity): (CollisionView<'_>, &Buoyancy, Vec2),
        scratch: &mut LiquidScratch,
        substeps: Range<u32>,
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
        accelerations.resize_lean(count, gravity);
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
        // The first search chooses the bodies to push, so it looks through the whole step.
        let ahead = if substeps.start == 0 { medium.substeps } else { substeps.len() as u32 };
        let times = [substeps.start as f32 + 0.5, ahead as f32].map(|substeps| medium.h * substeps);
        walls.gather(&self.awake, view, movers, medium, times);
    }

    /// Takes the particles back from the sub-steps, as they were some time ago.
    fn store(&mut self, quads: &Quads, max_speed: f32, ago: f32) {
        for (droplet, (&[x, y, ..], &[vx, vy, ..])) in
            self.awake.iter_mut().zip(quads.places.iter().zip(&quads.velocities))
        {
            let (position, velocity) = (Vec2::new(x - vx * ago, y - vy * ago), Vec2::new(vx, vy));
            if position.is_finite() {
                (droplet.particle.position, droplet.particle.velocity) = (position, slowed(velocity, max_speed));
            } else {
                (droplet.particle.velocity, droplet.mean_strain) = (Vec2::ZERO, 0.0);
            }
        }
    }
}

/// The sub-steps of liquid that has been [prepared](Liquids::prepare).
pub(crate) struct Flow<'a, L> {
    liquids: &'a mut Liquids,
    scratch: &'a mut LiquidScratch,
    job: Job<'a>,
    proxies: &'a Proxies,
    /// The searches whose neighbours have been listed.
    searches: u32,
    lanes: PhantomData<L>,
}

impl<'a, L: Lanes> Flow<'a, L> {
    pub fn new(liquids: &'a mut Liquids, scratch: &'a mut LiquidScratch, job: Job<'a>, proxies: &'a Proxies) -> Self {
        Self { liquids, scratch, job, proxies, searches: 0, lanes: PhantomData }
    }

    pub fn substeps(&self) -> u32 {
        self.scratch.medium.substeps
    }

    /// Ends the step.
    pub fn store(mut self) {
        self.store_as_before(0.5 * self.scratch.medium.h);
    }

    fn store_as_before(&mut self, ago: f32) {
        let tasks = tasks_for::<L>(&mut self.scratch.tasks, self.liquids.awake.len());
        for (task, droplets) in tasks.iter().zip(self.liquids.awake.chunks_mut(PARTICLES_PER_TASK)) {
            vectorized!(L, task.finish(droplets));
        }
        self.liquids.store(&self.scratch.quads, self.job.settings.max_speed_or_default(), ago);
    }

    fn find_neighbours(&mut self, view: CollisionView<'_>, gravity: Vec2, team: &mut Team<'_>) {
        if self.searches > 0 {
            self.store_as_before(0.0);
            let substeps = self.scratch.substeps_of(self.searches);
            self.liquids.load((view, self.job.buoyancy, gravity), self.scratch, substeps);
        }
        self.searches += 1;
        let LiquidScratch { medium, rows, accelerations, quads, tasks, .. } = &mut *self.scratch;
        let (droplets, nobody) = (&self.liquids.awake[..], quads.places.len() as u32 - 1);
        let inputs = Inputs { droplets, accelerations, rows, medium, nobody };
        for_each_task(tasks_for::<L>(tasks, droplets.len()), team, |index, task| {
            let range = index * PARTICLES_PER_TASK..droplets.len().min((index + 1) * PARTICLES_PER_TASK);
            vectorized!(L, task.prepare(range, inputs));
        });
    }
}

impl<L: Lanes> Partner for Flow<'_, L> {
    fn push(&mut self, substep: u32, context: &Context<'_>, team: &mut Team<'_>) {
        let Job { shapes, tolerances, .. } = self.job;
        let view = CollisionView { bodies: context.bodies, shapes, proxies: self.proxies, tolerances };
        if substep == self.scratch.substeps_of(self.searches).start {
            self.find_neighbours(view, context.step.gravity, team);
        }
        let LiquidScratch { medium, walls, movers, seepage, accelerations, quads, tasks, .. } = &mut *self.scratch;
        let (medium, droplets) = (&*medium, &self.liquids.awake[..]);
        walls.measure(quads, movers, shapes, medium);
        if substep == 0 {
            seepage.press(Scene { view, droplets, accelerations, walls, medium }, movers);
        }
        let (tasks, tables) = (tasks_for::<L>(tasks, droplets.len()), quads.tables());
        if medium.has_cohesion {
            for_each_task(tasks, team, |_, task| vectorized!(L, task.measure::<true>(tables, medium)));
        } else {
            for_each_task(tasks, team, |_, task| vectorized!(L, task.measure::<false>(tables, medium)));
        }
        if medium.has_viscosity {
            for_each_task(tasks, team, |_, task| vectorized!(L, task.advance::<true>(tables, medium)));
        } else {
            for_each_task(tasks, team, |_, task| vectorized!(L, task.advance::<false>(tables, medium)));
        }
        movers.begin_push(self.job.schedule, context);
        walls.resolve(quads, movers, medium, accelerations);
        movers.end_push(context);
    }

    fn follow(&mut self, context: &Context<'_>) {
        self.scratch.movers.follow(context);
    }
}

/// A velocity of at most this speed, or zero if it has overflowed.
#[inline]
pub(super) fn slowed(velocity: Vec2, most: f32) -> Vec2 {
    match velocity.length_squared() {
        square if square <= most * most => velocity,
        square if square.is_finite() => velocity * (most / square.sqrt()),
        _ => Vec2::ZERO,
    }
}

fn tasks_for<L: Lanes>(memory: &mut Option<Box<dyn Any + Send + Sync>>, particles: usize) -> &mut [Task<L>] {
    let (tasks, count) = (kept::<Vec<Task<L>>>(memory), particles.div_ceil(PARTICLES_PER_TASK));
    tasks.resize_with(tasks.len().max(count), Task::default);
    &mut tasks[..count]
}

fn for_each_task<T: Send>(tasks: &mut [T], team: &mut Team<'_>, work: impl Fn(usize, &mut T) + Sync) {
    team.for_each(tasks, 1, |first, tasks| (first..).zip(tasks).for_each(|(index, task)| work(index, task)));
}
