//! Continuous collision detection (CCD) and bounces: impacts, taken one by one in the order of time.
//!
//! The solver has taken each body through the step, and speculative contacts have stopped the hits that the [narrow
//! phase](crate::collision::narrow_phase) predicted. Two kinds of hit are left: those that [bounce](bounces), which
//! were withheld from the solver, and those of a body that has left its predicted path, which would otherwise be
//! tunnelling.
//!
//! 1. [`mod@search`] finds the first time of impact of each pair, along the bodies' [`paths`].
//! 2. The [`collision`] is made at the poses of that moment, and its [`cluster`] is [gathered](gather): whatever is hit
//!    at the same moment, and the joints and supports of those bodies.
//! 3. The cluster gets its impulses by Poisson's [`law`].
//! 4. Its bodies spend the rest of the step at their new velocities, and their new paths are searched.
//!
//! A body that has had [`MAX_IMPACTS`] [waits](Activity) for the next step, which bounds the work.

mod bounces;
mod cluster;
mod collision;
mod gather;
mod law;
mod machine;
mod paths;
mod search;

pub(crate) use paths::{Paths, swept_box};

use super::{Graph, Settings};
use crate::collision::broad_phase::{Proxies, outruns_boxes};
use crate::collision::narrow_phase::{CollisionView, Hit, Hook, Neighbours};
use crate::dynamics::body::{BodyIndex, Motion};
use crate::dynamics::islands::Schedule;
use crate::dynamics::shape::Shapes;
use crate::features::buoyancy::Buoyancy;
use crate::id::{BodyId, JointId};
use crate::math::Aabb;
use crate::storage::Lean;
use crate::tuning::Tolerances;
use crate::tuning::ccd::{JOINTS_PER_IMPACT, MAX_IMPACTS};
use crate::tuning::work::PATHS_PER_TASK;
use bounces::Bounces;
use cluster::Cluster;
use collision::Collision;
use paths::Activity;
use search::{ToiHit, ToiSearch, solid_parts};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use stun2d_lanes::{Doubles, Team};

/// What the stage reads besides the graph and the trees.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub shapes: &'a Shapes,
    pub schedule: &'a Schedule,
    pub buoyancy: &'a Buoyancy,
    pub settings: &'a Settings,
    pub tolerances: &'a Tolerances,
    /// The speed of approach above which a body shatters, if it is fragile.
    pub breaking_speed: &'a (dyn Fn(BodyId) -> Option<f32> + Sync),
    pub dt: f32,
}

/// The memory of one thread.
#[derive(Default)]
struct Local {
    neighbours: Neighbours,
    found: Vec<ToiHit>,
}

/// What the rest of the step must follow up.
#[derive(Default)]
pub(crate) struct Outcome {
    /// The hits on shapes that report events or are fragile.
    pub hits: Vec<Hit>,
    pub broken: Vec<JointId>,
}

/// The stage's memory, and what it has done in the last step.
#[derive(Default)]
pub(crate) struct Impacts {
    bounces: Bounces,
    pub paths: Paths,
    /// The bodies whose paths have been searched or changed. They need new boxes.
    pub swept: Vec<BodyIndex>,
    /// The bodies in crowds whose paths are searched, each with whether that is for more than the level.
    in_crowds: Vec<(BodyIndex, bool)>,
    pub outcome: Outcome,
    queue: BinaryHeap<Reverse<ToiHit>>,
    cluster: Cluster,
    locals: Vec<Local>,
}

impl Impacts {
    /// Before the solver: forgets the last step, and withholds the contacts that are about to bounce.
    pub fn prepare(&mut self, graph: &mut Graph, world: Surroundings<'_>) {
        self.paths.clear();
        self.swept.clear();
        self.outcome.hits.clear();
        self.bounces.prepare(graph, world);
    }

    /// Has a body's path searched.
    pub fn search_path(&mut self, body: BodyIndex) {
        self.swept.push_lean(body);
    }

    /// Has the path of a fast body in a crowd searched, as far as its boxes did not hold that.
    #[inline]
    pub fn search_path_in_crowd(&mut self, body: BodyIndex, motion: &Motion, proxies: &Proxies, dt: f32) {
        let has_outrun = outruns_boxes(motion.previous_velocity.length() * dt, motion.max_extent, true);
        if has_outrun
            || proxies.level.may_overlap(Aabb::around([motion.previous_center, motion.center]).grown(motion.max_extent))
        {
            self.in_crowds.push_lean((body, has_outrun));
        }
    }

    /// Settles the impacts of the bodies that are to be swept, and of the contacts that were withheld from the solver.
    pub fn run<D: Doubles>(
        &mut self,
        graph: &mut Graph,
        proxies: &mut Proxies,
        world: Surroundings<'_>,
        mut hook: Option<&mut Hook<'_>>,
        team: &mut Team<'_>,
    ) {
        self.bounces.finish(graph, world);
        if self.swept.is_empty() && self.in_crowds.is_empty() && self.bounces.withheld.is_empty() {
            return;
        }
        self.find_first_impacts(graph, proxies, world, team);
        let mut last = None;
        while let Some(Reverse(candidate)) = self.queue.pop() {
            let bodies = candidate.parts.map(|part| world.shapes.parts[part].body);
            // Both bodies of a pair may have found it.
            if last.replace(candidate) == Some(candidate) || candidate.legs != bodies.map(|body| self.paths.leg(body)) {
                continue;
            }
            let mut search = search(graph, proxies, &self.paths, world, &mut self.locals[0].neighbours);
            let Some(collision) = search.collision_of(candidate, hook.as_deref_mut()) else { continue };
            let waits = must_wait(&collision, graph, &self.paths, world);
            self.cluster.gather(collision, candidate, waits, &mut search);
            if waits {
                self.cluster.wait(false, graph, &mut self.paths, world);
            } else {
                self.cluster.solve::<D>(graph, &mut self.paths, world, &mut self.outcome);
            }
            self.search_on(candidate.time(), graph, proxies, world);
        }
        self.swept.sort_unstable();
        self.swept.dedup();
    }

    /// Wakes the sleepers that were hit. Waking moves contacts about, so it waits until the step has done with its
    /// schedule.
    pub fn wake_struck(&self, graph: &mut Graph) {
        self.swept.iter().filter(|&&body| self.paths.impact_count(body) > 0).for_each(|&body| graph.wake(body));
    }

    fn find_first_impacts(
        &mut self,
        graph: &Graph,
        proxies: &mut Proxies,
        world: Surroundings<'_>,
        team: &mut Team<'_>,
    ) {
        let Self { swept, in_crowds, paths, locals, bounces, queue, .. } = self;
        locals.resize_with(team.size(), Local::default);
        swept.sort_unstable();
        swept.dedup();
        swept.iter().for_each(|&body| widen_boxes(body, 0.0, paths, graph, proxies, world));
        team.for_each_with(swept, PATHS_PER_TASK, locals, |Local { neighbours, found }, _, bodies| {
            let mut search = search(graph, proxies, paths, world, neighbours);
            bodies.iter().for_each(|&body| search.search_path(body, 0.0, found));
        });
        team.for_each_with(in_crowds, PATHS_PER_TASK, locals, |Local { neighbours, found }, _, bodies| {
            let mut search = search(graph, proxies, paths, world, neighbours);
            let trees = [&*proxies.level, &proxies.moving];
            bodies
                .iter()
                .for_each(|&(body, all)| search.search_path_in(&trees[..1 + usize::from(all)], body, 0.0, found));
        });
        in_crowds.clear();
        team.for_each_with(
            &mut bounces.withheld,
            PATHS_PER_TASK,
            locals,
            |Local { neighbours, found }, _, withheld| {
                let mut search = search(graph, proxies, paths, world, neighbours);
                let parts = withheld.iter().map(|withheld| graph.contacts.pairs[withheld.place as usize].parts);
                found.extend(parts.filter_map(|parts| search.first_impact(parts, 0.0)));
            },
        );
        queue.extend(locals.iter_mut().flat_map(|local| local.found.drain(..)).map(Reverse));
    }

    /// Searches the new paths of the cluster's bodies.
    fn search_on(&mut self, now: f32, graph: &Graph, proxies: &mut Proxies, world: Surroundings<'_>) {
        let Local { neighbours, found } = &mut self.locals[0];
        for &body in &self.cluster.redirected {
            widen_boxes(body, now, &self.paths, graph, proxies, world);
        }
        self.cluster.bodies.iter().for_each(|&body| self.swept.push_lean(body));
        let mut search = search(graph, proxies, &self.paths, world, neighbours);
        self.cluster.redirected.iter().for_each(|&body| search.search_path(body, now, found));
        self.queue.extend(found.drain(..).map(Reverse));
    }
}

/// Whether the bodies are to wait at the collision for the next step. One that is fragile shatters there, before the
/// solver, so that its shards take the hit.
fn must_wait(collision: &Collision, graph: &Graph, paths: &Paths, world: Surroundings<'_>) -> bool {
    let bodies = collision.pair.bodies;
    let is_driven = bodies.into_iter().any(|body| graph.bodies.motions[body].is_moving_kinematic());
    bodies.iter().any(|&body| paths.impact_count(body) >= MAX_IMPACTS || paths.activity(body) != Activity::Free)
        || (collision.place.is_none() && !is_driven && collision.breaks(graph, world))
}

/// How many impacts one impact counts as, for each body of a machine with so many joints.
fn cost_of_impact(joints: u32) -> u32 {
    (1 + joints / JOINTS_PER_IMPACT).min(MAX_IMPACTS / 4)
}

fn search<'a>(
    graph: &'a Graph,
    proxies: &'a Proxies,
    paths: &'a Paths,
    world: Surroundings<'a>,
    neighbours: &'a mut Neighbours,
) -> ToiSearch<'a> {
    let view = CollisionView { bodies: &graph.bodies, shapes: world.shapes, proxies, tolerances: world.tolerances };
    ToiSearch { view, graph, paths, world, neighbours }
}

/// Makes a body's boxes hold the rest of its path, so that whatever crosses that path finds the body.
fn widen_boxes(
    body: BodyIndex,
    now: f32,
    paths: &Paths,
    graph: &Graph,
    proxies: &mut Proxies,
    world: Surroundings<'_>,
) {
    let motion = &graph.bodies.motions[body];
    let path = paths.rest(body, now, motion);
    for (_, part) in solid_parts(body, &graph.bodies, world.shapes) {
        proxies.widen_part(part, swept_box(&part.convex, &path, motion.turn_radius));
    }
}
