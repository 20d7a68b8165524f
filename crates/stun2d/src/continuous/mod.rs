//! Continuous collision: stops a body where it first meets something, so that a contact catches it in the next step.
//!
//! 1. Every fast dynamic body is swept against the level. Against moving bodies, one of the two must be a bullet.
//! 2. A **bat**, which is a fast kinematic body, cannot be stopped. It stops the bullets in its way instead, however
//!    slow they are, and whether or not the first pass has cut their paths short.
//! 3. What a body has met takes it along for the rest of the step, but not into the level.
//!
//! A world without bullets has only the first pass, and only against the level.

mod impact;
mod machines;
mod path;
mod search;
mod stop;

use crate::constraint::Quad;
use crate::contacts::Layout;
use crate::define::Tolerances;
use crate::geometry::Hull;
use crate::islands::Schedule;
use crate::lean::Lean;
use crate::math::{Aabb, Vec2};
use crate::pairs::{Proxies, fat_box};
use crate::store::{Bodies, BodyIndex, Graph, Motion, Part, Shapes};
use machines::MachineStops;
use path::swept_box;
use search::{Obstacles, Search, solid_parts};
use stop::{Stop, find_carries};
use stun2d_lanes::Team;

/// Bodies a task.
const GRAIN: usize = 64;

/// What a sweep reads besides the graph and the trees.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub shapes: &'a Shapes,
    pub schedule: &'a Schedule,
    /// Where the bodies of blocks were after each sub-step.
    pub paths: &'a [Quad],
    pub tolerances: &'a Tolerances,
    pub gravity: Vec2,
    pub dt: f32,
}

/// The memory of one thread.
#[derive(Default)]
struct Local {
    neighbours: Vec<Hull>,
    struck: Vec<Stop>,
}

/// The stage that sweeps fast bodies.
#[derive(Default)]
pub(crate) struct Sweeper {
    /// The fast dynamic bodies.
    fast: Vec<Stop>,
    bats: Vec<BodyIndex>,
    /// The bodies that bats have met, in order.
    struck: Vec<Stop>,
    machines: MachineStops,
    locals: Vec<Local>,
}

impl Sweeper {
    /// How far a kinematic body must move in a step to be a bat. Its own thickness does not count, since what it meets
    /// may be far thinner; but contacts see ahead for a short way.
    pub fn bat_travel(bodies: &Bodies, tolerances: &Tolerances) -> f32 {
        if bodies.bullet_count > 0 { tolerances.speculative } else { f32::INFINITY }
    }

    /// Has a fast body swept.
    pub fn add(&mut self, body: BodyIndex, motion: &Motion) {
        if motion.inverse_mass > 0.0 { self.fast.push_lean(Stop::none(body)) } else { self.bats.push_lean(body) }
    }

    /// Has dynamic bodies swept, whether or not they have been added already.
    pub fn include(&mut self, bodies: impl Iterator<Item = BodyIndex>) {
        let before = self.fast.len();
        bodies.for_each(|body| self.fast.push_lean(Stop::none(body)));
        if self.fast.len() > before {
            self.fast.sort_unstable_by_key(|stop| stop.body);
            self.fast.dedup_by_key(|stop| stop.body);
        }
    }

    /// Sweeps the bodies that were added. `disturbed` is told those whose boxes must be looked at.
    pub fn run(
        &mut self,
        graph: &mut Graph,
        proxies: &mut Proxies,
        world: Surroundings<'_>,
        team: &mut Team<'_>,
        mut disturbed: impl FnMut(&Bodies, BodyIndex),
    ) {
        self.locals.resize_with(team.size(), Local::default);
        if graph.bodies.bullet_count == 0 {
            self.stop_fast(Obstacles::Level, graph, proxies, world, team);
            let stopped = self.fast.iter().filter(|stop| stop.is_early());
            self.with_machines(stopped, world.schedule).for_each(|body| disturbed(&graph.bodies, body));
            self.fast.clear();
            return;
        }
        // For a while, fast bodies have boxes around their whole paths, so that whatever crosses those finds them.
        let whole_path = |part: &Part, motion: &Motion| swept_box(part, motion).grown(world.tolerances.margin);
        set_boxes(self.fast.iter(), &graph.bodies, world.shapes, proxies, whole_path);
        self.stop_fast(Obstacles::All, graph, proxies, world, team);
        if !self.bats.is_empty() {
            let carried = self.fast.iter().filter(|stop| stop.is_carried());
            set_boxes(carried, &graph.bodies, world.shapes, proxies, whole_path);
            self.stop_struck(graph, proxies, world, team);
        }
        self.keep_carried_in_level(graph, proxies, world);
        let at_end = |part: &Part, motion: &Motion| fat_box(part, motion.pose(), world.tolerances);
        set_boxes(self.fast.iter(), &graph.bodies, world.shapes, proxies, at_end);

        let slow = self.struck.iter().filter(|stop| Stop::find(&self.fast, stop.body).is_none());
        self.with_machines(self.fast.iter().chain(slow), world.schedule)
            .for_each(|body| disturbed(&graph.bodies, body));
        self.fast.clear();
    }

    /// The bodies of these stops and of the machines that were stopped, each once.
    fn with_machines<'a>(
        &'a self,
        stops: impl Iterator<Item = &'a Stop>,
        schedule: &'a Schedule,
    ) -> impl Iterator<Item = BodyIndex> {
        let loose = stops.map(|stop| stop.body).filter(|&body| !self.machines.has_stopped(body, schedule));
        loose.chain(self.machines.bodies.iter().copied())
    }

    /// Wakes what bats have met. Waking moves contacts about, so it waits until the step has done with its schedule.
    pub fn wake_struck(&mut self, graph: &mut Graph) {
        self.struck.drain(..).for_each(|stop| graph.wake(stop.body));
    }

    fn stop_fast(
        &mut self,
        obstacles: Obstacles,
        graph: &mut Graph,
        proxies: &Proxies,
        world: Surroundings<'_>,
        team: &mut Team<'_>,
    ) {
        team.for_each_with(&mut self.fast, GRAIN, &mut self.locals, |local, _, run| {
            let mut search = search(graph, proxies, world, &mut local.neighbours);
            run.iter_mut().for_each(|stop| *stop = search.first_stop(stop.body, obstacles));
        });
        if self.machines.run(&self.fast, &mut graph.bodies, world) {
            // Their paths are shorter now, and may end a little beside where they ran.
            let mut search =
                Search { only_cores: true, ..search(graph, proxies, world, &mut self.locals[0].neighbours) };
            for stop in self.fast.iter_mut().filter(|stop| self.machines.has_stopped(stop.body, world.schedule)) {
                *stop = search.first_stop(stop.body, obstacles);
            }
        }
        if obstacles == Obstacles::All {
            self.fast.sort_unstable_by_key(|stop| stop.body);
            find_carries(&mut self.fast, &graph.bodies, world.shapes);
        }
        for stop in self.fast.iter().filter(|stop| stop.is_early()) {
            stop.apply(&mut graph.bodies.motions[stop.body], world.gravity, world.dt);
        }
    }

    fn stop_struck(&mut self, graph: &mut Graph, proxies: &Proxies, world: Surroundings<'_>, team: &mut Team<'_>) {
        team.for_each_with(&mut self.bats, GRAIN, &mut self.locals, |Local { neighbours, struck }, _, run| {
            let mut search = search(graph, proxies, world, neighbours);
            run.iter().for_each(|&bat| search.for_each_strike(bat, |stop| struck.push_lean(stop)));
        });
        self.bats.clear();
        self.locals.iter_mut().for_each(|local| self.struck.append(&mut local.struck));
        self.struck.sort_unstable_by(|a, b| a.body.cmp(&b.body).then(a.order(b)));
        self.struck.dedup_by_key(|stop| stop.body);
        find_carries(&mut self.struck, &graph.bodies, world.shapes);
        for stop in &self.struck {
            let motion = &mut graph.bodies.motions[stop.body];
            stop.apply(motion, world.gravity, world.dt);
            motion.quiet_time = 0.0;
        }
    }

    /// A body that is carried against the level slides along it, so that it stays ahead of what carries it. If that
    /// way is barred too, it stops.
    fn keep_carried_in_level(&mut self, graph: &mut Graph, proxies: &Proxies, world: Surroundings<'_>) {
        let neighbours = &mut self.locals[0].neighbours;
        for body in self.fast.iter().chain(&self.struck).filter(|stop| stop.is_carried()).map(|stop| stop.body) {
            for give_way in [Stop::slide, Stop::rewind] {
                let stop = search(graph, proxies, world, neighbours).first_stop(body, Obstacles::Level);
                if !stop.is_early() {
                    break;
                }
                give_way(&stop, &mut graph.bodies.motions[body]);
            }
        }
    }
}

fn search<'a>(
    graph: &'a Graph,
    proxies: &'a Proxies,
    world: Surroundings<'a>,
    neighbours: &'a mut Vec<Hull>,
) -> Search<'a> {
    let layout = Layout { bodies: &graph.bodies, shapes: world.shapes, proxies, tolerances: world.tolerances };
    Search { layout, contacts: &graph.contacts, joints: &graph.joints, neighbours, only_cores: false }
}

fn set_boxes<'a>(
    stops: impl Iterator<Item = &'a Stop>,
    bodies: &Bodies,
    shapes: &Shapes,
    proxies: &mut Proxies,
    aabb: impl Fn(&Part, &Motion) -> Aabb,
) {
    for stop in stops {
        for (_, part) in solid_parts(stop.body, bodies, shapes) {
            proxies.move_part(part, aabb(part, &bodies.motions[stop.body]));
        }
    }
}
