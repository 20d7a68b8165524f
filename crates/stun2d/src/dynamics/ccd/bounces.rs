//! Decides, before the solver, which contacts are about to bounce.
//!
//! The solver would stop such a pair, and share its momentum with all that it touches. So the points are withheld from
//! the solver, and get an impact of their own, which may set off the next, as along Newton's cradle.
//!
//! A [crowd](crate::dynamics::islands::note_crowds) has too many impacts to take one by one, as has a large machine
//! that lands on many points at once. There the solver does the compression, and each pair is then sent apart at its
//! restitution times the speed at which it came. So it is in an island that liquid pushes: the liquid would follow a body
//! through a withheld contact, and be crushed when the body was put back.

use super::law::{InverseMass, TwoBodies};
use super::{Surroundings, cost_of_impact};
use crate::collision::narrow_phase::Manifold;
use crate::collision::sat::OUT_OF_REACH;
use crate::dynamics::Graph;
use crate::dynamics::body::Motion;
use crate::math::{Real, Vec2};
use crate::storage::Lean;
use crate::tuning::Tolerances;
use crate::tuning::ccd::{MAX_IMPACTS, MIN_BOUNCE_SPEED, RESTING_STEPS};

/// A contact that is about to bounce.
#[derive(Clone, Copy)]
pub(super) struct Bounce {
    pub place: u32,
    /// The speeds at which its points are to part, which are negative for those that do not hit.
    parting: [f32; 2],
    /// The true separations, to be put back after the solver.
    separations: [f32; 2],
}

/// The bounces of a step.
#[derive(Default)]
pub(crate) struct Bounces {
    pub(super) withheld: Vec<Bounce>,
    in_crowds: Vec<Bounce>,
    /// The bounces that are in no crowd, island by island.
    candidates: Vec<Bounce>,
}

/// The speed of approach from which a contact bounces.
#[inline]
pub(super) fn least_bouncing_speed(
    manifold: &Manifold,
    [a, b]: [&Motion; 2],
    gravity: Vec2,
    tolerances: &Tolerances,
    dt: f32,
) -> f32 {
    let fall = |motion: &Motion| motion.free_fall(gravity).dot(manifold.normal).abs();
    (RESTING_STEPS * dt * load(manifold, [a, b]).greater(fall(a)).greater(fall(b)))
        .greater(MIN_BOUNCE_SPEED * tolerances.sleep_speed)
}

/// Whether a contact is pressed hard enough to stop the slowest bounce.
pub(super) fn bears_load(manifold: &Manifold, motions: [&Motion; 2], tolerances: &Tolerances, dt: f32) -> bool {
    RESTING_STEPS * dt * load(manifold, motions) > MIN_BOUNCE_SPEED * tolerances.sleep_speed
}

/// The acceleration with which a contact holds its bodies apart.
#[inline]
fn load(manifold: &Manifold, [a, b]: [&Motion; 2]) -> f32 {
    (manifold.normal_forces[0] + manifold.normal_forces[1]) * (a.inverse_mass + b.inverse_mass)
}

impl Bounces {
    /// Before the solver: finds the contacts that are about to bounce.
    pub fn prepare(&mut self, Graph { bodies, contacts, .. }: &mut Graph, world: Surroundings<'_>) {
        let Surroundings { schedule, settings, tolerances, dt, .. } = world;
        let (gravity, lookahead) = (settings.gravity_or_default(), settings.lookahead(dt));
        self.withheld.clear();
        self.candidates.clear();
        for &place in &schedule.bouncy_contacts {
            let (link, manifold) = (&contacts.pairs[place as usize], &mut contacts.manifolds[place as usize]);
            let motions = link.bodies.map(|body| &bodies.motions[body]);
            let speeds = manifold.closing_speeds(motions.map(|motion| (motion.velocity, motion.spin)));
            if speeds[0].greater(speeds[1]) <= RESTING_STEPS * dt * load(manifold, motions) {
                continue;
            }
            let least = least_bouncing_speed(manifold, motions, gravity, tolerances, dt);
            let hits = [0, 1].map(|point| {
                speeds[point] > least && manifold.separations[point] < (speeds[point] + least) * lookahead
            });
            if hits == [false; 2] || manifold.restitution == 0.0 {
                continue;
            }
            let parting =
                [0, 1].map(|point| if hits[point] { manifold.restitution * speeds[point] } else { -OUT_OF_REACH });
            let bounce = Bounce { place, parting, separations: manifold.separations };
            let is_in_crowd = link.bodies.iter().any(|&body| bodies.is_in_crowd(body));
            if is_in_crowd { &mut self.in_crowds } else { &mut self.candidates }.push_lean(bounce);
        }
        let island = |bounce: &Bounce| {
            let link = &contacts.pairs[bounce.place as usize];
            schedule.island_and_joints(link.bodies[usize::from(!link.is_dynamic(0))])
        };
        self.candidates.sort_unstable_by_key(|bounce| (island(bounce), bounce.place));
        for bounces in self.candidates.chunk_by(|a, b| island(a) == island(b)) {
            let (number, joints) = island(&bounces[0]);
            let cost = cost_of_impact(joints);
            let is_too_many = cost > 1 && bounces.len() as u32 * cost > MAX_IMPACTS / 2;
            let stays_in_solver = is_too_many || schedule.is_coupled(number);
            if stays_in_solver { &mut self.in_crowds } else { &mut self.withheld }.extend(bounces);
        }
        for Bounce { place, parting, .. } in &self.withheld {
            let manifold = &mut contacts.manifolds[*place as usize];
            for point in (0..2).filter(|&point| parting[point] >= 0.0) {
                (manifold.separations[point], manifold.normal_forces[point]) = (OUT_OF_REACH, 0.0);
            }
        }
    }

    /// After the solver: gives the withheld points back, and sends apart the pairs in crowds.
    pub(super) fn finish(&mut self, Graph { bodies, contacts, .. }: &mut Graph, world: Surroundings<'_>) {
        for &Bounce { place, separations, .. } in &self.withheld {
            contacts.manifolds[place as usize].separations = separations;
        }
        for Bounce { place, parting, .. } in self.in_crowds.drain(..) {
            let (link, manifold) = (&contacts.pairs[place as usize], &mut contacts.manifolds[place as usize]);
            let motions = link.bodies.map(|body| &bodies.motions[body]);
            let mut pair = TwoBodies {
                manifold,
                inverse_masses: [0, 1]
                    .map(|end| InverseMass::of(link.bodies[end], motions[end], bodies, world.buoyancy)),
                velocities: motions.map(|motion| (motion.velocity, motion.spin)),
            };
            let mut impulses = Vec2::ZERO;
            pair.solve_normal(parting, &mut impulses);
            // By Poisson's law it gives back no more than a share of what it took.
            let (given, most) = (impulses.x + impulses.y, manifold.restitution * manifold.impulse);
            if given > most {
                pair.apply_normal(impulses * (most / given - 1.0));
            }
            for (end, velocity) in pair.velocities.into_iter().enumerate().filter(|&(end, _)| link.is_dynamic(end)) {
                bodies.motions[link.bodies[end]].set_velocity(velocity.0, velocity.1);
            }
            manifold.impulse += given.lesser(most);
        }
    }
}
