//! The paths of the bodies through a step. A path has one straight **leg**, and one more for each impact.
//!
//! Times are shares of the step. A body's [`Motion`] always holds the end of its newest leg.

use crate::dynamics::Graph;
use crate::dynamics::body::{BodyIndex, Motion};
use crate::dynamics::solver::MAX_SPIN;
use crate::geometry::Convex;
use crate::math::wide::{Turn, flush, inverse};
use crate::math::{Aabb, Real, Rotation, Sweep, Vec2};
use crate::storage::{Lean, NONE};

/// The start of a leg.
#[derive(Clone, Copy)]
struct Leg {
    body: BodyIndex,
    /// The body's leg before this one, or [`NONE`] for its first.
    earlier: u32,
    time: f32,
    wave: u32,
    /// How far the body had moved and turned in this step by then.
    shift: Vec2,
    turn: f32,
    pull: Pull,
    /// The impacts that the body has had, with the one that began this leg.
    count: u32,
    activity: Activity,
}

/// How a body still takes part in the step. A body only ever moves down this list, so the stage must end.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Activity {
    Free,
    /// It waits for the next step, but a kinematic body may yet reach it.
    Waiting,
    /// It waits on the kinematic body that has reached it, and may yet be carried against the level.
    Riding,
    Stopped,
}

/// When an impact happens, and what it counts for.
#[derive(Clone, Copy, Default)]
pub(super) struct Moment {
    pub time: f32,
    /// See [`ToiHit::wave`](super::search::ToiHit::wave).
    pub wave: u32,
    /// How many of each body's impacts it uses up.
    pub cost: u32,
}

/// How a body moves at one moment.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub velocity: Vec2,
    pub spin: f32,
    pull: Pull,
}

/// What speeds a body up between impacts.
#[derive(Clone, Copy)]
enum Pull {
    /// An acceleration that it has had all through the step.
    Steady(Vec2),
    /// Its free fall, where constraints have acted too. They do no work, so it counts unless the body is level.
    Guided(Vec2),
}

impl Pull {
    const NONE: Self = Self::Steady(Vec2::ZERO);

    fn of(body: BodyIndex, Graph { bodies, contacts, .. }: &Graph, gravity: Vec2, dt: f32) -> Self {
        let (motion, record) = (&bodies.motions[body], &bodies.records[body]);
        let pushes =
            |(place, _): (usize, usize)| contacts.pairs[place].is_touching() && contacts.manifolds[place].impulse > 0.0;
        if record.first_joint == NONE && !contacts.of_body(record).any(pushes) {
            Self::Steady((motion.velocity - motion.previous_velocity) / dt)
        } else {
            Self::Guided(motion.free_fall(gravity))
        }
    }

    /// It fades out for a guided body that neither rises nor falls faster than a step would make it.
    fn acceleration(self, velocity: Vec2, dt: f32) -> Vec2 {
        match self {
            Self::Steady(acceleration) => acceleration,
            Self::Guided(fall) => {
                let (along, of_a_step) = (fall.dot(velocity), fall.length_squared() * dt);
                let square = (along * along).lesser(f32::MAX);
                fall * (square * inverse(square + of_a_step * of_a_step))
            }
        }
    }
}

impl State {
    /// Keeps to the limits that the solver has. What has overflowed stops.
    pub fn limit(&mut self, max_speed: f32) {
        let speed = self.velocity.length();
        if !(speed + self.spin).is_finite() {
            (self.velocity, self.spin) = (Vec2::ZERO, 0.0);
        } else if speed > max_speed {
            self.velocity *= max_speed / speed;
        }
        self.spin = self.spin.within(-MAX_SPIN, MAX_SPIN);
    }
}

/// The legs that impacts have begun in the last step.
#[derive(Default)]
pub(crate) struct Paths {
    legs: Vec<Leg>,
    /// By slot among the moving bodies: the newest of those legs, or [`NONE`].
    newest: Vec<u32>,
}

impl Paths {
    pub(super) fn clear(&mut self) {
        self.legs.drain(..).for_each(|leg| self.newest[leg.body.slot()] = NONE);
    }

    /// A number that changes whenever the body's path does.
    #[inline]
    pub(super) fn leg(&self, body: BodyIndex) -> u32 {
        self.newest.get(body.0 as usize).copied().unwrap_or(NONE)
    }

    #[inline]
    fn newest(&self, body: BodyIndex) -> Option<&Leg> {
        self.legs.get(self.leg(body) as usize)
    }

    #[inline]
    pub fn impact_count(&self, body: BodyIndex) -> u32 {
        self.newest(body).map_or(0, |leg| leg.count)
    }

    /// The [wave](super::search::ToiHit::wave) that an impact on a body at `time` is in, at the least.
    #[inline]
    pub(super) fn wave(&self, body: BodyIndex, time: f32) -> u32 {
        self.newest(body).filter(|leg| leg.time == time).map_or(0, |leg| leg.wave + 1)
    }

    pub(super) fn activity(&self, body: BodyIndex) -> Activity {
        self.newest(body).map_or(Activity::Free, |leg| leg.activity)
    }

    /// The spans of the step in which none of these bodies has an impact, last first.
    pub fn spans<const N: usize>(&self, bodies: [BodyIndex; N]) -> impl Iterator<Item = [f32; 2]> {
        let (mut legs, mut end) = (bodies.map(|body| self.newest(body)), 1.0);
        std::iter::from_fn(move || {
            for leg in &mut legs {
                while let Some(later) = leg.filter(|leg| leg.time >= end) {
                    *leg = self.legs.get(later.earlier as usize);
                }
            }
            let start = legs.iter().flatten().fold(0.0, |start, leg| leg.time.greater(start));
            (end > 0.0).then_some([start, std::mem::replace(&mut end, start)])
        })
    }

    /// How far a body has moved and turned by some time.
    #[inline]
    fn progress(&self, body: BodyIndex, time: f32, motion: &Motion) -> (Vec2, f32) {
        let mut end = (1.0, motion.center - motion.previous_center, motion.turn);
        let mut leg = self.newest(body);
        while let Some(later) = leg.filter(|leg| leg.time > time) {
            (end, leg) = ((later.time, later.shift, later.turn), self.legs.get(later.earlier as usize));
        }
        let start = leg.map_or((0.0, Vec2::ZERO, 0.0), |leg| (leg.time, leg.shift, leg.turn));
        let share = if end.0 > start.0 { (time - start.0) / (end.0 - start.0) } else { 0.0 };
        (start.1.lerp(end.1, share), start.2 + (end.2 - start.2) * share)
    }

    /// The straight path between where a body is at two times.
    #[inline]
    pub fn between(&self, body: BodyIndex, [from, to]: [f32; 2], motion: &Motion) -> Sweep {
        if [from, to] == [0.0, 1.0] && self.newest(body).is_none() {
            return motion.sweep();
        }
        let (start, end) = (self.progress(body, from, motion), self.progress(body, to, motion));
        let rotation = if start.1 == 0.0 { motion.previous_rotation } else { turned(motion, start.1) };
        let (local_center, center) = (motion.local_center, motion.previous_center + start.0);
        Sweep { local_center, center, rotation, shift: end.0 - start.0, turn: end.1 - start.1 }
    }

    /// A body's path from `now` to the end of the step.
    #[inline]
    pub(super) fn rest(&self, body: BodyIndex, now: f32, motion: &Motion) -> Sweep {
        self.between(body, [now, 1.0], motion)
    }

    /// How a body moves at `now`. What constraints did to its velocity in the step counts as done by then, so an impact
    /// keeps momentum and adds no energy, whenever that really was.
    pub(super) fn state(&self, body: BodyIndex, now: f32, graph: &Graph, gravity: Vec2, dt: f32) -> State {
        let motion = &graph.bodies.motions[body];
        let pull = self.newest(body).map_or_else(|| Pull::of(body, graph, gravity, dt), |leg| leg.pull);
        let velocity = motion.velocity - pull.acceleration(motion.velocity, dt) * ((1.0 - now) * dt);
        State { velocity, spin: motion.spin, pull }
    }

    /// The state that would take a body along the rest of its path.
    pub(super) fn mean_state(&self, body: BodyIndex, now: f32, motion: &Motion, dt: f32) -> State {
        let (rest, rate) = (self.rest(body, now, motion), inverse((1.0 - now) * dt));
        State { velocity: rest.shift * rate, spin: rest.turn * rate, pull: Pull::NONE }
    }

    /// Begins a leg, on which the body has a new state. It starts `lift` away from the end of the last.
    pub(super) fn redirect(
        &mut self,
        body: BodyIndex,
        moment: Moment,
        state: State,
        lift: Vec2,
        motion: &mut Motion,
        dt: f32,
    ) {
        let now = moment.time;
        let (since, left) = ((now - self.newest(body).map_or(0.0, |leg| leg.time)) * dt, (1.0 - now) * dt);
        let leg = self.begin_leg(body, moment, motion);
        (leg.shift, leg.pull) = (leg.shift + lift, state.pull);
        let [before, after] = [motion.velocity, state.velocity].map(|velocity| state.pull.acceleration(velocity, dt));
        // The leg so far is the chord of a parabola, and energy is kept only if the body goes on from the parabola.
        let curve = (after * left - before * since) * (0.5 * left);
        end_at(motion, leg.shift + state.velocity * left + curve, leg.turn + state.spin * left);
        motion.set_velocity(state.velocity + after * left, state.spin);
    }

    /// Has a body keep a state for the rest of the step, and stay where it is or, on a `carrier`, go where that goes.
    pub(super) fn wait(
        &mut self,
        body: BodyIndex,
        moment: Moment,
        state: State,
        (activity, carrier): (Activity, Option<Sweep>),
        motion: &mut Motion,
    ) {
        let leg = self.begin_leg(body, moment, motion);
        leg.activity = activity;
        let center = motion.previous_center + leg.shift;
        let (shift, turn) = carrier
            .map_or((Vec2::ZERO, 0.0), |path| (path.at(1.0) * path.at(0.0).to_local(center) - center, path.turn));
        end_at(motion, leg.shift + shift, leg.turn + if motion.inverse_inertia > 0.0 { turn } else { 0.0 });
        motion.set_velocity(state.velocity, state.spin);
    }

    /// Makes the last two legs of a body one.
    pub(super) fn merge_newest_leg(&mut self, body: BodyIndex) {
        self.newest[body.slot()] = self.legs[self.leg(body) as usize].earlier;
    }

    fn begin_leg(&mut self, body: BodyIndex, Moment { time, wave, cost }: Moment, motion: &Motion) -> &mut Leg {
        let (shift, turn) = self.progress(body, time, motion);
        let (earlier, count, place) = (self.leg(body), self.impact_count(body) + cost, self.legs.len());
        self.newest.resize_lean(self.newest.len().max(body.slot() + 1), NONE);
        self.newest[body.slot()] = place as u32;
        self.legs.push_lean(Leg {
            body,
            earlier,
            time,
            wave,
            shift,
            turn,
            pull: Pull::NONE,
            count,
            activity: Activity::Free,
        });
        &mut self.legs[place]
    }
}

fn turned(motion: &Motion, turn: f32) -> Rotation {
    let Turn { cos, sin } = Turn::new(turn);
    motion.previous_rotation * Rotation { cos, sin }
}

/// Makes the step end with the body moved and turned by so much.
pub(super) fn end_at(motion: &mut Motion, shift: Vec2, turn: f32) {
    motion.center = motion.previous_center + shift;
    motion.remainder = shift - (motion.center - motion.previous_center);
    (motion.rotation, motion.turn, motion.quiet_time) = (turned(motion, turn).normalized(), flush(turn), 0.0);
}

/// A box around a convex shape's whole path. `turn_radius` is how far a turn of one radian can move the convex shape.
#[inline]
pub(crate) fn swept_box(convex: &Convex, path: &Sweep, turn_radius: f32) -> Aabb {
    convex.aabb(path.at(0.0)).union(convex.aabb(path.at(1.0))).grown(bulge(turn_radius, path.turn))
}

/// How far a point strays from the line between its ends: an arc of θ radians, by at most θ²/8 of its radius.
#[inline]
pub(super) fn bulge(radius: f32, turn: f32) -> f32 {
    radius * (0.125 * turn * turn).lesser(2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guided_pull_is_finite_at_the_greatest_gravity() {
        let pull = Pull::Guided(Vec2::new(0.0, 1e9));
        assert!(pull.acceleration(Vec2::new(5e10, 4e10), 1.0 / 60.0).is_finite());
    }
}
