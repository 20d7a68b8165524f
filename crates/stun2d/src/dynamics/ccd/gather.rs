//! Finds all that takes part in one impact.
//!
//! | A neighbour of a body in the cluster joins it if | So that |
//! |---|---|
//! | a rigid joint holds them | a ball meets the true mass of a door |
//! | they touch, and the neighbour is not dynamic | a ball lodges in a wedge |
//! | the impact bounces, and they bounce at the same moment | a flat box leaves tiles as it leaves a slab |
//! | the impact bounces, and their contact bears a load | a ball leaves a crate as it leaves the floor beneath |
//!
//! Any other contact gets an impact of its own afterwards, whatever its restitution.

use super::cluster::Cluster;
use super::collision::Collision;
use super::cost_of_impact;
use super::paths::{Activity, Moment};
use super::search::{ToiHit, ToiSearch, solid_parts};
use crate::collision::broad_phase::may_collide;
use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::Graph;
use crate::dynamics::body::BodyIndex;
use crate::tuning::ccd::{MAX_CLUSTER_CONTACTS, MAX_CLUSTER_JOINTS};

impl Cluster {
    /// Starts anew from one collision. If it `waits`, both of its bodies do.
    pub fn gather(&mut self, first: Collision, candidate: ToiHit, waits: bool, search: &mut ToiSearch<'_>) {
        let graph = search.graph;
        let time = candidate.time();
        self.moment = Moment { time, wave: candidate.wave, cost: 1 };
        self.bodies.clear();
        self.collisions.clear();
        self.joints.clear();
        self.redirected.clear();
        self.slides = !waits && !first.is_closing(search.view.tolerances);
        self.collisions.push(first);
        let motions = first.pair.bodies.map(|body| &graph.bodies.motions[body]);
        for (end, body) in first.pair.bodies.into_iter().enumerate() {
            if !self.slides || motions[end].yields_to(motions[1 - end]) {
                self.add_body(body, graph);
            }
        }
        let mut next = 0;
        while let Some(&body) = self.bodies.get(next) {
            next += 1;
            self.add_joints(body, graph);
            if !waits {
                self.add_contacts(body, first.manifold.restitution > 0.0 && !graph.bodies.is_in_crowd(body), search);
            }
        }
        self.moment.cost = cost_of_impact(self.joints.len() as u32);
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
        collision.pair.bodies.into_iter().for_each(|body| self.add_body(body, graph));
        self.collisions.push(collision);
    }

    fn add_joints(&mut self, body: BodyIndex, graph: &Graph) {
        for (joint, _) in graph.joints.of_body(&graph.bodies.records[body]) {
            let holds = graph.joints.links[joint as usize].kind.spec().is_rigid
                && graph.joints.data[joint as usize].broken == 0.0
                && graph.joint_is_enabled(joint);
            if holds && self.joints.len() < MAX_CLUSTER_JOINTS && !self.joints.contains(&joint) {
                self.joints.push(joint);
                graph.joint_bodies(joint).into_iter().for_each(|body| self.add_body(body, graph));
            }
        }
    }

    fn add_contacts(&mut self, body: BodyIndex, bounces: bool, search: &mut ToiSearch<'_>) {
        let (CollisionView { bodies, shapes, proxies, tolerances }, graph) = (search.view, search.graph);
        let pose = search.paths.between(body, [self.moment.time; 2], &bodies.motions[body]).at(0.0);
        let mut near = std::mem::take(&mut self.near);
        for (own, part) in solid_parts(body, bodies, shapes) {
            let aabb = part.convex.aabb(pose).grown(tolerances.slop);
            for tree in [&*proxies.level, &proxies.moving] {
                tree.for_each_overlap(aabb, |other| {
                    if bounces || bodies.motions[shapes.parts[other].body].inverse_mass == 0.0 {
                        near.push(other);
                    }
                });
            }
            near.sort_unstable();
            for other in near.drain(..) {
                let (parts, other) = (search.in_order([own, other]), &shapes.parts[other]);
                let is_loose = bodies.motions[other.body].inverse_mass > 0.0;
                if search.paths.activity(other.body) == Activity::Free
                    && search.paths.wave(other.body, self.moment.time) <= self.moment.wave
                    && self.collisions.len() < MAX_CLUSTER_CONTACTS
                    && may_collide(part, other, bodies, shapes, &graph.joints)
                    && self.collisions.iter().all(|known| known.pair.parts != parts)
                    && let Some(collision) = search.neighbour(parts, self.moment.time)
                    && (!is_loose || collision.manifold.restitution > 0.0 || collision.bears_load)
                {
                    self.add_collision(collision, graph);
                }
            }
        }
        self.near = near;
    }
}

impl ToiSearch<'_> {
    /// The collision of two parts beside an impact. A hook is asked only about an impact of the pair's own.
    fn neighbour(&mut self, parts: [u32; 2], time: f32) -> Option<Collision> {
        self.collision(parts, time).filter(|collision| !collision.awaits_hook())
    }
}
