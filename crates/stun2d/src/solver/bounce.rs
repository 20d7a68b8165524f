//! Restitution, as rounds of impacts that are settled before the solver runs.
//!
//! The usual way, a pass after the solver, finds that the solver has already shared a striker's momentum along a
//! whole row of balls. Here a round takes only the contacts that are closing, and may set off the next, so a cradle
//! passes on all that it gets. The impacts of one round are solved together, so a box that lands on several tiles
//! bounces as from one slab. This is the generalised reflection of Smith, Kaufman, Vouga, Tamstorf and Grinspun.
//!
//! Contacts that hold the struck bodies join the round, so a ball bounces off a crate as it does off the floor below.

use super::impact::{LIVELY, Pair, Rules};
use crate::define::{Settings, Tolerances};
use crate::lean::Lean;
use crate::math::{Real, Vec2};
use crate::store::{BodyIndex, Graph, Link, LinkFlags, Manifold};
use std::ops::Range;

/// The contacts that a step may look at beyond the impacts that it starts with: so many, and so many for each of those.
const CHAIN: (usize, usize) = (16_384, 32);
/// A round leaves one part in so many of the budget to later ones, so that a pile cannot stop a distant cradle.
const RESERVE: usize = 4;
/// The most times that an impact is solved to agree with the others on its bodies. To bounce off a held body takes
/// about twice as many as the striker is times heavier.
const PASSES: u8 = 200;
/// The most holding contacts in a round. The solver sees to any beyond those.
const MOST_HOLDING: usize = 128;
/// An impact is settled once it is off by less than this share of the round's fastest.
const PRECISION: f32 = 1e-4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Dead,
    Lively,
    /// It is not hit itself, but holds a body that is.
    Holding,
}

struct Impact {
    place: u32,
    kind: Kind,
    /// The speeds at which the points that hit are sent apart.
    parting: [Option<f32>; 2],
    impulses: [f32; 2],
    passes: u8,
    is_queued: bool,
    /// For each end that is dynamic: the run of [`Bouncer::ends`] that has its body.
    runs: [Range<u32>; 2],
}

impl Impact {
    fn new(place: u32, kind: Kind, parting: [Option<f32>; 2]) -> Self {
        Self { place, kind, parting, impulses: [0.0; 2], passes: 0, is_queued: true, runs: [0..0, 0..0] }
    }

    fn speed(&self) -> f32 {
        self.parting.into_iter().flatten().fold(0.0, Real::greater)
    }
}

/// The stage that makes things bounce.
#[derive(Default)]
pub(crate) struct Bouncer {
    /// Those of every round so far.
    impacts: Vec<Impact>,
    /// The places of the contacts that may hit in the next round.
    candidates: Vec<u32>,
    /// The dynamic bodies of this round's impacts, each with the number of its impact, in order.
    ends: Vec<(BodyIndex, u32)>,
    /// The impacts of this round that are to be solved, or solved again.
    queue: Vec<u32>,
    /// For each close contact: one more than the first impact of the last round that it was in. Between steps, zero.
    rounds: Vec<u32>,
    /// How many more contacts the step may look at.
    budget: usize,
    /// The velocities from before each round.
    before: Vec<(BodyIndex, Vec2, f32)>,
}

impl Bouncer {
    /// Settles the impacts of the touching contacts at `places`.
    pub fn run(&mut self, places: &[u32], graph: &mut Graph, settings: &Settings, tolerances: &Tolerances, dt: f32) {
        let (gravity, lookahead) = (settings.gravity_or_default(), settings.lookahead(dt));
        let rules = Rules { gravity, least_speed: 0.1 * tolerances.sleep_speed, dt, lookahead };
        self.impacts.extend(impacts_among(places, graph, &rules));
        self.budget = CHAIN.0 + CHAIN.1 * self.impacts.len();
        if !self.impacts.is_empty() {
            self.rounds.resize_lean(graph.contacts.manifolds.len(), 0);
        }
        let mut first = 0;
        while first < self.impacts.len() {
            let reserve = self.budget / RESERVE;
            self.budget -= reserve;
            self.add_holding(first, graph, &rules);
            self.list_ends(first, graph);
            self.settle(first, graph, &rules);
            self.budget += reserve;
            self.list_candidates(first, graph);
            first = self.impacts.len();
            self.impacts.extend(impacts_among(&self.candidates, graph, &rules));
        }
        self.impacts.iter().for_each(|impact| self.rounds[impact.place as usize] = 0);
        self.note_parting_speeds(graph);
    }

    /// Adds to the round of the impacts from `first` on the contacts that hold the bodies of the lively ones, and those
    /// that hold what holds them, nearest first.
    fn add_holding(&mut self, first: usize, Graph { bodies, contacts, .. }: &Graph, rules: &Rules) {
        self.impacts[first..].sort_unstable_by_key(|impact| impact.place);
        let (hits, round) = (self.impacts.len(), first as u32 + 1);
        self.impacts[first..].iter().for_each(|impact| self.rounds[impact.place as usize] = round);
        let mut next = first;
        while let Some(&Impact { place, kind, .. }) = self.impacts.get(next) {
            next += 1;
            let held = dynamic_bodies(&contacts.links[place as usize]).filter(|_| kind != Kind::Dead);
            for (other, _) in held.flat_map(|body| contacts.of_body(&bodies.records[body])) {
                if self.impacts.len() == hits + MOST_HOLDING {
                    return;
                }
                let link = &contacts.links[other];
                if link.is_touching()
                    && self.rounds[other] != round
                    && let Some(speeds) = rules.holding_speeds(&Pair::new(link, bodies), &contacts.manifolds[other])
                {
                    self.rounds[other] = round;
                    self.impacts.push(Impact::new(other as u32, Kind::Holding, speeds));
                    self.budget = self.budget.saturating_sub(1);
                }
            }
        }
    }

    fn list_ends(&mut self, first: usize, Graph { bodies, contacts, .. }: &Graph) {
        self.impacts[first..].sort_unstable_by_key(|impact| impact.place);
        self.ends.clear();
        for (index, impact) in self.impacts.iter().enumerate().skip(first) {
            for body in dynamic_bodies(&contacts.links[impact.place as usize]) {
                self.ends.push((body, index as u32));
                self.before.push((body, bodies.motions[body].velocity, bodies.motions[body].spin));
            }
        }
        self.ends.sort_unstable();
        let mut start = 0;
        for run in self.ends.chunk_by(|a, b| a.0 == b.0) {
            for &(body, index) in run {
                let impact = &mut self.impacts[index as usize];
                let end = usize::from(contacts.links[impact.place as usize].bodies[1] == body);
                impact.runs[end] = start..start + run.len() as u32;
            }
            start += run.len() as u32;
        }
    }

    /// Solves the round's impacts in turn, each again if another has changed one of its bodies.
    fn settle(&mut self, first: usize, graph: &mut Graph, rules: &Rules) {
        let fastest = self.impacts[first..].iter().map(Impact::speed).fold(0.0, Real::greater);
        let tolerance = (PRECISION * fastest).greater(0.1 * rules.least_speed);
        self.queue.clear();
        self.queue.extend(first as u32..self.impacts.len() as u32);
        let mut next = 0;
        while let Some(&index) = self.queue.get(next) {
            next += 1;
            let impact = &mut self.impacts[index as usize];
            (impact.is_queued, impact.passes) = (false, impact.passes + 1);
            let change =
                act_on(impact.place, graph, |pair, manifold| pair.part(manifold, impact.parting, &mut impact.impulses));
            if change > tolerance {
                impact.runs.clone().into_iter().for_each(|run| self.queue_others(run, index));
            }
        }
        for Impact { place, impulses, .. } in &self.impacts[first..] {
            act_on(*place, graph, |pair, manifold| pair.rub(manifold, impulses[0] + impulses[1]));
        }
    }

    #[inline]
    fn queue_others(&mut self, run: Range<u32>, solved: u32) {
        let ends = self.ends[run.start as usize..run.end as usize].iter();
        for &(_, index) in ends.filter(|end| end.1 != solved).take(self.budget) {
            self.budget -= 1;
            let other = &mut self.impacts[index as usize];
            if !other.is_queued && other.passes < PASSES {
                other.is_queued = true;
                self.queue.push(index);
            }
        }
    }

    /// Finds the other bouncy contacts of the bodies that had a lively impact in this round.
    fn list_candidates(&mut self, first: usize, Graph { bodies, contacts, .. }: &Graph) {
        let is_lively = |end: &(_, u32)| self.impacts[end.1 as usize].kind != Kind::Dead;
        let can_bounce = |&place: &u32| {
            contacts.links[place as usize].flags.contains(LinkFlags::TOUCHING | LinkFlags::BOUNCY)
                && self.rounds[place as usize] != first as u32 + 1
        };
        self.candidates.clear();
        for ends in self.ends.chunk_by(|a, b| a.0 == b.0).filter(|ends| ends.iter().any(is_lively)) {
            let places = contacts.of_body(&bodies.records[ends[0].0]).map(|(place, _)| place as u32);
            self.candidates.extend(places.filter(can_bounce).take(self.budget - self.candidates.len()));
        }
        self.budget -= self.candidates.len();
        self.candidates.sort_unstable();
        self.candidates.dedup();
    }

    /// An impact knows nothing of joints. If they hold one body, as its hinge does a flipper, the direct solver will stop
    /// that one, so it is told how fast the pair must go on parting.
    fn note_parting_speeds(&self, Graph { bodies, contacts, .. }: &mut Graph) {
        for impact in self.impacts.iter().filter(|impact| impact.kind != Kind::Holding) {
            let (link, manifold) =
                (&contacts.links[impact.place as usize], &mut contacts.manifolds[impact.place as usize]);
            let pair = Pair::new(link, bodies);
            manifold.parting_speeds = [0, 1].map(|point| {
                let speed = pair.speed(manifold.normal, manifold.arms[point]);
                impact.parting[point].map_or(0.0, |parting| speed.within(0.0, parting))
            });
        }
    }

    /// After the solver: counts the impacts into the contacts' impulses, and out of the velocities before the step.
    pub fn account(&mut self, graph: &mut Graph) {
        for impact in self.impacts.drain(..) {
            graph.contacts.manifolds[impact.place as usize].impulse += impact.impulses[0] + impact.impulses[1];
        }
        for (body, velocity, spin) in self.before.drain(..).rev() {
            let motion = &mut graph.bodies.motions[body];
            (motion.previous_velocity, motion.previous_spin) = (velocity, spin);
        }
    }
}

fn impacts_among(places: &[u32], graph: &Graph, rules: &Rules) -> impl Iterator<Item = Impact> {
    places.iter().filter_map(|&place| {
        let (link, manifold) = (&graph.contacts.links[place as usize], &graph.contacts.manifolds[place as usize]);
        let parting = rules.parting_speeds(&Pair::new(link, &graph.bodies), manifold)?;
        Some(Impact::new(place, if manifold.restitution < LIVELY { Kind::Dead } else { Kind::Lively }, parting))
    })
}

fn dynamic_bodies(link: &Link) -> impl Iterator<Item = BodyIndex> {
    (0..2).filter(|&end| link.is_dynamic(end)).map(|end| link.bodies[end])
}

/// Lets `work` change the velocities of a contact's bodies.
#[inline(always)]
fn act_on<T>(place: u32, graph: &mut Graph, work: impl FnOnce(&mut Pair<'_>, &Manifold) -> T) -> T {
    let link = &graph.contacts.links[place as usize];
    let mut pair = Pair::new(link, &graph.bodies);
    let outcome = work(&mut pair, &graph.contacts.manifolds[place as usize]);
    let Pair { velocities, spins, .. } = pair;
    for end in (0..2).filter(|&end| link.is_dynamic(end)) {
        let motion = &mut graph.bodies.motions[link.bodies[end]];
        (motion.velocity, motion.spin) = (velocities[end], spins[end]);
    }
    outcome
}
