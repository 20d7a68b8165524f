//! Solves one impact among the bodies that have been [gathered](super::gather) for it, and gives them new paths.
//!
//! Two free bodies take [Poisson's law](super::law) directly. More contacts, or joints, go to the [direct
//! solver](super::machine).

use super::collision::Collision;
use super::law::{InverseMass, TwoBodies};
use super::machine::Machine;
use super::paths::{Activity, Moment, Paths, State};
use super::{Outcome, Surroundings};
use crate::collision::narrow_phase::{Hit, Manifold, PairFlags};
use crate::dynamics::Graph;
use crate::dynamics::body::{BodyIndex, Motion};
use crate::id::BodyId;
use crate::math::{Real, Vec2};
use crate::tuning::Tolerances;
use crate::tuning::ccd::{CRUSHED_SPEED_SHARE, MANY_CONTACTS};
use stun2d_lanes::Doubles;

/// What takes part in one impact.
#[derive(Default)]
pub(super) struct Cluster {
    pub moment: Moment,
    /// Whether the first collision is not closing. The solver has then stopped it already, and only a path has cut a
    /// corner. The bodies keep their velocities, and slide on along the surfaces.
    pub slides: bool,
    /// The dynamic bodies, each with its state.
    pub bodies: Vec<BodyIndex>,
    pub states: Vec<State>,
    /// The bodies whose paths the impact has changed.
    pub redirected: Vec<BodyIndex>,
    pub collisions: Vec<Collision>,
    pub joints: Vec<u32>,
    /// Where the bodies were to end the step, and how far turned.
    old_ends: Vec<(Vec2, f32)>,
    /// The parts near the one that is being looked at.
    pub near: Vec<u32>,
    machine: Machine,
}

impl Cluster {
    /// Gives the bodies their impulses, and their new paths.
    pub fn solve<D: Doubles>(
        &mut self,
        graph: &mut Graph,
        paths: &mut Paths,
        world: Surroundings<'_>,
        outcome: &mut Outcome,
    ) {
        let (moment, mut machine) = (self.moment, std::mem::take(&mut self.machine));
        let slides = self.slides;
        if slides {
            for (&body, state) in self.bodies.iter().zip(&mut self.states) {
                *state = paths.mean_state(body, self.moment.time, &graph.bodies.motions[body], world.dt);
            }
            for Collision { manifold, .. } in &mut self.collisions {
                (manifold.friction, manifold.restitution) = (0.0, 0.0);
            }
        }
        if self.collisions.len() > 1 || !self.joints.is_empty() {
            machine.collide::<D>(self, graph, paths, world, (!slides).then_some(&mut outcome.broken));
        } else {
            self.collide_two(graph, paths, world);
        }
        if self.is_crushed(graph, paths, world) {
            for (&body, state) in self.bodies.iter().zip(&mut self.states).filter(|_| slides) {
                *state = paths.state(body, self.moment.time, graph, world.settings.gravity_or_default(), world.dt);
            }
            self.machine = machine;
            return self.wait(true, graph, paths, world);
        }
        self.old_ends.clear();
        self.old_ends.extend(
            self.bodies.iter().map(|&body| (graph.bodies.motions[body].center, graph.bodies.motions[body].turn)),
        );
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
        self.list_redirected(graph, paths, world.tolerances);
        if !slides {
            self.record(graph, world, &mut outcome.hits);
        }
        self.machine = machine;
    }

    /// Whether no impulses could stop the first collision, as between a kinematic body and a wall.
    fn is_crushed(&self, graph: &Graph, paths: &Paths, world: Surroundings<'_>) -> bool {
        let Collision { pair, manifold, speed, .. } = &self.collisions[0];
        let velocities = pair.bodies.map(|body| self.velocity(body, &graph.bodies.motions[body], paths, world.dt));
        let left = manifold.closing_speeds(velocities)[0];
        let held = self.collisions.iter().flat_map(|it| it.pair.bodies).filter(|&body| self.place_of(body).is_none());
        let has_two_sides = !self.joints.is_empty() || held.clone().min() != held.max();
        has_two_sides && left > world.tolerances.sleep_speed && left > CRUSHED_SPEED_SHARE * speed
    }

    /// A heavy body that a light one hits goes on much as it did. What has been found along its path then still holds,
    /// which spares a search among all that it touches.
    fn list_redirected(&mut self, Graph { bodies, .. }: &Graph, paths: &mut Paths, tolerances: &Tolerances) {
        let first = self.collisions[0].pair.bodies;
        let lighter = first[usize::from(bodies.motions[first[0]].inverse_mass < bodies.motions[first[1]].inverse_mass)];
        for (&body, &(center, turn)) in self.bodies.iter().zip(&self.old_ends) {
            let (motion, record) = (&bodies.motions[body], &bodies.records[body]);
            let change = motion.center.distance(center) + (motion.turn - turn).abs() * motion.turn_radius;
            let is_unmoved = body != lighter && record.is_awake() && record.contact_count > MANY_CONTACTS;
            if is_unmoved && change < tolerances.speculative {
                paths.merge_newest_leg(body);
            } else {
                self.redirected.push(body);
            }
        }
    }

    pub fn place_of(&self, body: BodyIndex) -> Option<usize> {
        self.bodies.iter().position(|&member| member == body)
    }

    /// The velocity and the spin with which any body goes into the impact.
    pub fn velocity(&self, body: BodyIndex, motion: &Motion, paths: &Paths, dt: f32) -> (Vec2, f32) {
        let state = match self.place_of(body) {
            Some(at) => self.states[at],
            None if motion.inverse_mass > 0.0 => paths.mean_state(body, self.moment.time, motion, dt),
            None => return (motion.velocity, motion.spin),
        };
        (state.velocity, state.spin)
    }

    /// How far the collisions lift a body. A lift out of the level overrules the others, and the tiles of one
    /// floor lift the body only once.
    fn lift(&self, body: BodyIndex, graph: &Graph) -> Vec2 {
        let mut sum = Vec2::ZERO;
        for of_level in [false, true] {
            for collision in
                self.collisions.iter().filter(|it| it.pair.bodies.iter().any(|body| body.is_static()) == of_level)
            {
                if let Some((way, height)) = collision.lift_of(body, graph) {
                    sum += way * (height - sum.dot(way)).greater(0.0);
                }
            }
        }
        sum
    }

    fn collide_two(&mut self, Graph { bodies, .. }: &Graph, paths: &Paths, world: Surroundings<'_>) {
        let Collision { pair: link, manifold, .. } = &self.collisions[0];
        let members = link.bodies.map(|body| self.place_of(body));
        let velocities = link.bodies.map(|body| self.velocity(body, &bodies.motions[body], paths, world.dt));
        let inverse_masses = [0, 1].map(|end| {
            let body = link.bodies[end];
            members[end].map_or_else(InverseMass::default, |_| {
                InverseMass::of(body, &bodies.motions[body], bodies, world.buoyancy)
            })
        });
        let mut pair = TwoBodies { manifold, inverse_masses, velocities };
        let impulse = pair.collide();
        for (member, velocity) in members.into_iter().zip(pair.velocities) {
            if let Some(at) = member {
                (self.states[at].velocity, self.states[at].spin) = velocity;
            }
        }
        self.collisions[0].manifold.impulse = impulse;
    }

    /// Has the bodies wait for the next step. They stop for good if they are `crushed`.
    pub fn wait(&mut self, crushed: bool, graph: &mut Graph, paths: &mut Paths, world: Surroundings<'_>) {
        let (pair, motions) = (self.collisions[0].pair.bodies, &mut graph.bodies.motions);
        let driver = pair.into_iter().find(|&body| motions[body].is_moving_kinematic() && !crushed);
        let carrier = driver.map(|body| paths.rest(body, self.moment.time, &motions[body]));
        let is_fixed = pair.iter().any(|&body| motions[body].inverse_mass == 0.0);
        for (&body, mut state) in self.bodies.iter().zip(self.states.iter().copied()) {
            let activity = match paths.activity(body) {
                _ if driver.is_some() => Activity::Riding,
                Activity::Riding if is_fixed => Activity::Stopped,
                _ if crushed => Activity::Stopped,
                _ => Activity::Waiting,
            };
            if activity > paths.activity(body) {
                state.limit(world.settings.max_speed_or_default());
                paths.wait(body, self.moment, state, (activity, carrier), &mut motions[body]);
                self.redirected.push(body);
            }
        }
    }

    /// Counts the impulses into the contacts, and lists the hits that must be reported or that break something.
    fn record(&self, graph: &mut Graph, world: Surroundings<'_>, hits: &mut Vec<Hit>) {
        for collision in self.collisions.iter().filter(|collision| collision.manifold.impulse > 0.0) {
            let Collision { pair, manifold: Manifold { normal, mut impulse, .. }, place, point, speed, .. } =
                *collision;
            if let Some(place) = place {
                graph.contacts.manifolds[place as usize].impulse += std::mem::take(&mut impulse);
            }
            let (is_reported, breaks) = (pair.flags.contains(PairFlags::EVENTS), collision.breaks(graph, world));
            if is_reported || breaks {
                let bodies = pair.bodies.map(|body| BodyId(graph.bodies.records[body].key));
                hits.push(Hit { parts: pair.parts, bodies, point, normal, speed, impulse, is_reported, breaks });
            }
        }
    }
}
