//! Restitution, as impacts between pairs that are settled before the solver runs.
//!
//! The usual way, a pass after the solver, finds that the solver has already shared a striker's momentum along a
//! whole row of balls. Here each impact may set off the next, so a cradle passes on all that it gets. The speed of
//! parting comes from the speed at the moment of touching, whether that is still ahead or already past:
//!
//! v_out² = e² (v_in² + 2as) − 2as
//!
//! where s is the separation and a the acceleration that closes it. With e = 1, no energy is gained or lost.

use crate::define::Tolerances;
use crate::math::{Mat2, Real, Vec2};
use crate::store::{Bodies, BodyIndex, Graph, Link, LinkFlags, Manifold, Motion};

/// An impact less lively than this sets off no others; the solver, which is good at dead impacts, takes over.
const LIVELY: f32 = 0.3;
/// The impacts that a step may look at beyond those that it starts with: so many, and so many for each of those.
const CHAIN: (usize, usize) = (4096, 16);
/// Nothing bounces slower than its load, or gravity, would speed it up in so many steps.
const RESTING_STEPS: f32 = 3.0;

struct Impact {
    place: u32,
    impulse: f32,
    /// The speeds at which the points were sent apart.
    parting: [f32; 2],
}

/// The stage that makes things bounce.
#[derive(Default)]
pub(crate) struct Bouncer {
    queue: Vec<u32>,
    impacts: Vec<Impact>,
    /// The velocities from before each impact.
    before: Vec<(BodyIndex, Vec2, f32)>,
}

impl Bouncer {
    /// Settles the impacts of the touching contacts at `places`.
    pub fn run(&mut self, places: &[u32], graph: &mut Graph, gravity: Vec2, tolerances: &Tolerances, dt: f32) {
        let Graph { bodies, contacts, .. } = graph;
        let rules = Rules { gravity, least_speed: 0.1 * tolerances.sleep_speed, dt };
        self.queue.clear();
        self.queue.extend(places.iter().filter(|&&place| {
            let (link, manifold) = (&contacts.links[place as usize], &contacts.manifolds[place as usize]);
            rules.parting_speeds(&Pair::new(link, bodies), manifold).is_some()
        }));
        let limit = CHAIN.0 + (CHAIN.1 + 1) * self.queue.len();
        let mut next = 0;
        while let Some(&place) = self.queue.get(next) {
            next += 1;
            let (link, manifold) = (&contacts.links[place as usize], &contacts.manifolds[place as usize]);
            let mut pair = Pair::new(link, bodies);
            let Some(parting) = rules.parting_speeds(&pair, manifold) else { continue };
            self.impacts.push(Impact {
                place,
                impulse: pair.bounce(manifold, parting),
                parting: parting.map(|speed| speed.unwrap_or(0.0)),
            });
            let Pair { velocities, spins, .. } = pair;
            for end in (0..2).filter(|&end| link.is_dynamic(end)) {
                let (body, motion) = (link.bodies[end], &mut bodies.motions[link.bodies[end]]);
                self.before.push((body, motion.velocity, motion.spin));
                (motion.velocity, motion.spin) = (velocities[end], spins[end]);
                if manifold.restitution >= LIVELY {
                    let others = contacts.of_body(&bodies.records[body]).map(|(other, _)| other as u32);
                    let can_bounce = |&other: &u32| {
                        other != place
                            && contacts.links[other as usize].flags.contains(LinkFlags::TOUCHING | LinkFlags::BOUNCY)
                    };
                    self.queue.extend(others.filter(can_bounce).take(limit - self.queue.len()));
                }
            }
        }
        self.ask_for_rebounds(graph, &rules);
    }

    /// An impact treats both bodies as free. If one is held, as a crate is by the floor or a flipper by its hinge,
    /// the solver will stop it, so it is asked to keep the pair parting as fast as it now does.
    fn ask_for_rebounds(&self, graph: &mut Graph, rules: &Rules) {
        for impact in &self.impacts {
            let (link, manifold) =
                (&graph.contacts.links[impact.place as usize], &mut graph.contacts.manifolds[impact.place as usize]);
            if link.is_dynamic(0) && link.is_dynamic(1) {
                let (pair, lost) =
                    (Pair::new(link, &graph.bodies), rules.gravity.dot(manifold.normal).abs() * rules.dt);
                let rebound = |point: usize| {
                    (pair.speed(manifold.normal, manifold.arms[point]).lesser(impact.parting[point]) - lost)
                        .greater(0.0)
                };
                manifold.rebounds = [rebound(0), rebound(1)];
            }
        }
    }

    /// After the solver: counts the impacts into the contacts' impulses, and out of the velocities before the step.
    pub fn account(&mut self, graph: &mut Graph) {
        for impact in self.impacts.drain(..) {
            graph.contacts.manifolds[impact.place as usize].impulse += impact.impulse;
        }
        for (body, velocity, spin) in self.before.drain(..).rev() {
            let motion = &mut graph.bodies.motions[body];
            (motion.previous_velocity, motion.previous_spin) = (velocity, spin);
        }
    }
}

struct Rules {
    gravity: Vec2,
    least_speed: f32,
    dt: f32,
}

impl Rules {
    /// The speed at which each point that hits in this step is to part, if any does.
    #[inline]
    fn parting_speeds(&self, pair: &Pair<'_>, manifold: &Manifold) -> Option<[Option<f32>; 2]> {
        let approaches = manifold.arms.map(|arms| -pair.speed(manifold.normal, arms));
        let load = (manifold.normal_forces[0] + manifold.normal_forces[1])
            * (pair.motions[0].inverse_mass + pair.motions[1].inverse_mass);
        let resting = self.least_speed.greater(RESTING_STEPS * self.dt * load);
        if approaches[0].greater(approaches[1]) <= resting || manifold.restitution == 0.0 {
            return None;
        }
        let [a, b] = pair.motions.map(|motion| motion.free_fall(self.gravity).dot(manifold.normal));
        let (closing, least) = (a - b, resting.greater(RESTING_STEPS * self.dt * a.abs().greater(b.abs())));
        let speeds = [0, 1].map(|point| {
            let (approach, gap) = (approaches[point], manifold.separations[point]);
            let hits = approach > least && gap < (approach + closing.greater(0.0) * self.dt) * self.dt;
            let squared = manifold.restitution * manifold.restitution * (approach * approach + 2.0 * closing * gap)
                - 2.0 * closing * gap;
            (hits && squared > 0.0).then(|| squared.sqrt())
        });
        speeds.iter().any(Option::is_some).then_some(speeds)
    }
}

/// Two bodies, with velocities that an impact may change.
struct Pair<'a> {
    motions: [&'a Motion; 2],
    velocities: [Vec2; 2],
    spins: [f32; 2],
}

impl<'a> Pair<'a> {
    #[inline]
    fn new(link: &Link, bodies: &'a Bodies) -> Self {
        let [a, b] = link.bodies.map(|body| &bodies.motions[body]);
        Self { motions: [a, b], velocities: [a.velocity, b.velocity], spins: [a.spin, b.spin] }
    }

    #[inline]
    fn speed(&self, direction: Vec2, arms: [f32; 2]) -> f32 {
        direction.dot(self.velocities[1] - self.velocities[0]) + arms[1] * self.spins[1] - arms[0] * self.spins[0]
    }

    fn response(&self, arms: [f32; 2], others: [f32; 2]) -> f32 {
        (0..2)
            .map(|end| self.motions[end].inverse_mass + self.motions[end].inverse_inertia * arms[end] * others[end])
            .sum()
    }

    fn apply(&mut self, direction: Vec2, arms: [f32; 2], impulse: f32) {
        for (end, impulse) in [-impulse, impulse].into_iter().enumerate() {
            self.velocities[end] += direction * (self.motions[end].inverse_mass * impulse);
            self.spins[end] += arms[end] * self.motions[end].inverse_inertia * impulse;
        }
    }

    /// Sends the points apart, with friction, and gives the normal impulse. Two points are solved as a block, so that
    /// a box that lands flat leaves without spin.
    fn bounce(&mut self, manifold: &Manifold, parting: [Option<f32>; 2]) -> f32 {
        let (normal, [first, second]) = (manifold.normal, manifold.arms);
        let needed =
            [0, 1].map(|point| parting[point].map_or(0.0, |speed| speed - self.speed(normal, manifold.arms[point])));
        let (k11, k12, k22) =
            (self.response(first, first), self.response(first, second), self.response(second, second));
        let matrix = Mat2::from_columns([k11, k12], [k12, k22]);
        let is_block = needed[0] > 0.0 && needed[1] > 0.0 && matrix.determinant() > 1e-4 * k11 * k22;
        let impulses = match matrix.solve(needed.into()) {
            Some(both) if is_block && both.x >= 0.0 && both.y >= 0.0 => both.into(),
            _ if needed[0] * needed[0] * k22 >= needed[1] * needed[1] * k11 => [needed[0] / k11, 0.0],
            _ => [0.0, needed[1] / k22],
        };
        self.apply(normal, first, impulses[0]);
        self.apply(normal, second, impulses[1]);

        let (tangent, arms, total) = (-normal.perp(), manifold.tangent_arms, impulses[0] + impulses[1]);
        let grip = (manifold.surface_speed - self.speed(tangent, arms)) / self.response(arms, arms);
        self.apply(tangent, arms, grip.within(-manifold.friction * total, manifold.friction * total));
        total
    }
}
