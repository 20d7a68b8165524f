//! Gathers and solves all that takes part in one impact.
//!
//! | A neighbour of a body in the cluster joins it if | So that |
//! |---|---|
//! | a rigid joint holds them | a ball meets the true mass of a door |
//! | they touch, and the neighbour is not dynamic | a ball lodges in a wedge |
//! | the impact bounces, and they bounce at the same moment | a flat box leaves tiles as it leaves a slab |
//! | the impact bounces, and their contact bears a load | a ball leaves a crate as it leaves the floor beneath |
//!
//! Any other contact gets an impact of its own afterwards, whatever its restitution.

use super::collision::Collision;
use super::law::{TwoBodies, inverse_masses};
use super::machine::Machine;
use super::paths::{Paths, State};
use super::search::{Candidate, Search, solid_parts};
use super::{Outcome, Surroundings};
use crate::contacts::{Hit, Layout};
use crate::id::BodyId;
use crate::math::{Real, Vec2};
use crate::pairs::may_collide;
use crate::store::{BodyIndex, Graph, LinkFlags, Manifold};
use stun2d_lanes::Doubles;

/// The contacts, and the joints, past which a cluster grows no more. The nearest come first.
const MOST_CONTACTS: usize = 64;
const MOST_JOINTS: usize = 256;

/// What takes part in one impact.
#[derive(Default)]
pub(super) struct Cluster {
    pub time: f32,
    wave: u32,
    /// The dynamic ones, each with its state.
    pub bodies: Vec<BodyIndex>,
    pub states: Vec<State>,
    pub collisions: Vec<Collision>,
    pub joints: Vec<u32>,
    /// The parts near the one that is being looked at.
    near: Vec<u32>,
    machine: Machine,
}

impl Cluster {
    /// Starts anew from one collision.
    pub fn gather(&mut self, first: Collision, candidate: Candidate, search: &mut Search<'_>) {
        let graph = search.graph;
        let time = candidate.time();
        (self.time, self.wave) = (time, candidate.wave);
        self.bodies.clear();
        self.collisions.clear();
        self.joints.clear();
        self.add_collision(first, graph);
        let mut next = 0;
        while let Some(&body) = self.bodies.get(next) {
            next += 1;
            self.add_joints(body, graph);
            self.add_contacts(body, first.manifold.restitution > 0.0 && !graph.bodies.is_in_crowd(body), search);
        }
        let (gravity, dt) = (search.world.settings.gravity_or_default(), search.world.dt);
        self.states.clear();
        self.states.extend(self.bodies.iter().map(|&body| search.paths.state(body, time, graph, gravity, dt)));
    }

    fn add_body(&mut self, body: BodyIndex, graph: &Graph) {
        if graph.bodies.records[body].is_dynamic() && !self.bodies.contains(&body) {
            self.bodies.push(body);
        }
    }

    fn add_collision(&mut self, collision: Collision, graph: &Graph) {
        collision.link.bodies.into_iter().for_each(|body| self.add_body(body, graph));
        self.collisions.push(collision);
    }

    fn add_joints(&mut self, body: BodyIndex, graph: &Graph) {
        for (joint, _) in graph.joints.of_body(&graph.bodies.records[body]) {
            let holds = graph.joints.links[joint as usize].kind.is_rigid()
                && graph.joints.data[joint as usize].broken == 0.0
                && graph.joint_is_enabled(joint);
            if holds && self.joints.len() < MOST_JOINTS && !self.joints.contains(&joint) {
                self.joints.push(joint);
                graph.joint_bodies(joint).into_iter().for_each(|body| self.add_body(body, graph));
            }
        }
    }

    fn add_contacts(&mut self, body: BodyIndex, bounces: bool, search: &mut Search<'_>) {
        let (Layout { bodies, shapes, proxies, tolerances }, graph) = (search.layout, search.graph);
        let pose = search.paths.between(body, [self.time; 2], &bodies.motions[body]).at(0.0);
        let mut near = std::mem::take(&mut self.near);
        for (own, part) in solid_parts(body, bodies, shapes) {
            let aabb = part.hull.aabb(pose).grown(tolerances.slop);
            for tree in [&*proxies.level, &proxies.moving] {
                tree.for_each_overlap(aabb, |other| near.push(other));
            }
            near.sort_unstable();
            for other in near.drain(..) {
                let (parts, other) = (search.in_order([own, other]), &shapes.parts[other]);
                let is_loose = bodies.motions[other.body].inverse_mass > 0.0;
                if (bounces || !is_loose)
                    && search.paths.wave(other.body, self.time) <= self.wave
                    && self.collisions.len() < MOST_CONTACTS
                    && may_collide(part, other, bodies, shapes, &graph.joints)
                    && self.collisions.iter().all(|known| known.link.parts != parts)
                    && let Some(collision) = search.neighbour(parts, self.time)
                    && (!is_loose || collision.manifold.restitution > 0.0 || collision.bears_load)
                {
                    self.add_collision(collision, graph);
                }
            }
        }
        self.near = near;
    }

    /// Gives the bodies their impulses, and their new paths.
    ///
    /// If none is closing, the solver has stopped them already, and only its paths have cut a corner. They then keep their
    /// velocities, and slide on along the surfaces.
    pub fn solve<D: Doubles>(
        &mut self,
        graph: &mut Graph,
        paths: &mut Paths,
        world: Surroundings<'_>,
        outcome: &mut Outcome,
    ) {
        let (moment, mut machine) = ((self.time, self.wave), std::mem::take(&mut self.machine));
        let slides = self.collisions.iter().all(|collision| !collision.is_closing(world.tolerances));
        if slides {
            for (&body, state) in self.bodies.iter().zip(&mut self.states) {
                *state = paths.mean_state(body, self.time, &graph.bodies.motions[body], world.dt);
            }
            for Collision { manifold, .. } in &mut self.collisions {
                (manifold.friction, manifold.restitution) = (0.0, 0.0);
            }
        }
        if self.collisions.len() > 1 || !self.joints.is_empty() {
            machine.collide::<D>(self, graph, paths, world, (!slides).then_some(&mut outcome.broken));
        } else {
            self.collide_two(graph, world);
        }
        for (&body, mut state) in self.bodies.iter().zip(self.states.iter().copied()) {
            let (lift, motion) = (self.lift(body, graph), &mut graph.bodies.motions[body]);
            let kept = (motion.velocity, motion.spin);
            state.limit(world.settings.max_speed_or_default());
            paths.redirect(body, moment, state, lift, motion, world.dt);
            if slides {
                (motion.velocity, motion.spin) = kept;
            }
        }
        if !self.joints.is_empty() {
            machine.close_joints::<D>(graph, world);
        }
        if !slides {
            self.record(graph, world, &mut outcome.hits);
        }
        self.machine = machine;
    }

    /// How far the collisions lift a body. The level has the last word, and the tiles of one floor lift it once.
    fn lift(&self, body: BodyIndex, graph: &Graph) -> Vec2 {
        let mut sum = Vec2::ZERO;
        for of_level in [false, true] {
            for collision in
                self.collisions.iter().filter(|it| it.link.bodies.iter().any(|body| body.is_static()) == of_level)
            {
                if let Some((way, height)) = collision.lift_of(body, graph) {
                    sum += way * (height - sum.dot(way)).greater(0.0);
                }
            }
        }
        sum
    }

    fn collide_two(&mut self, Graph { bodies, .. }: &Graph, world: Surroundings<'_>) {
        let Collision { link, manifold, .. } = &mut self.collisions[0];
        let members = link.bodies.map(|body| self.bodies.iter().position(|&member| member == body));
        let velocity = |end: usize| {
            let motion = &bodies.motions[link.bodies[end]];
            members[end].map_or((motion.velocity, motion.spin), |at| (self.states[at].velocity, self.states[at].spin))
        };
        let inverse_masses = link.bodies.map(|body| inverse_masses(body, &bodies.motions[body], world.environment));
        let mut pair = TwoBodies { manifold, inverse_masses, velocities: [0, 1].map(velocity) };
        let impulse = pair.collide();
        for (member, velocity) in members.into_iter().zip(pair.velocities) {
            if let Some(at) = member {
                (self.states[at].velocity, self.states[at].spin) = velocity;
            }
        }
        manifold.impulse = impulse;
    }

    /// Has the bodies stay where they are until the next step.
    pub fn wait(&self, graph: &mut Graph, paths: &mut Paths) {
        for (&body, &state) in self.bodies.iter().zip(&self.states) {
            paths.wait(body, (self.time, self.wave), state, &mut graph.bodies.motions[body]);
        }
    }

    /// Counts the impulses into the contacts, and lists the hits that must be reported or that break something.
    fn record(&self, graph: &mut Graph, world: Surroundings<'_>, hits: &mut Vec<Hit>) {
        for collision in self.collisions.iter().filter(|collision| collision.manifold.impulse > 0.0) {
            let Collision { link, manifold: Manifold { normal, mut impulse, .. }, place, point, speed, .. } =
                *collision;
            if let Some(place) = place {
                graph.contacts.manifolds[place as usize].impulse += std::mem::take(&mut impulse);
            }
            let (is_reported, breaks) = (link.flags.contains(LinkFlags::EVENTS), collision.breaks(graph, world));
            if is_reported || breaks {
                let bodies = link.bodies.map(|body| BodyId(graph.bodies.records[body].key));
                hits.push(Hit { parts: link.parts, bodies, point, normal, speed, impulse, is_reported, breaks });
            }
        }
    }
}

impl Search<'_> {
    /// The collision of two parts beside an impact. A hook is asked only about an impact of the pair's own.
    fn neighbour(&mut self, parts: [u32; 2], time: f32) -> Option<Collision> {
        self.collision(parts, time).filter(|collision| !collision.awaits_hook())
    }
}
