//! Finds the first [time of impact](crate::collision::time_of_impact) of each part on a body's path.
//!
//! A pair that is closing has its impact when the surfaces meet. A pair that the solver has stopped, or that is in a
//! crowd, has an impact only if its penetration would be more than the next step's contact can undo: [`MAX_SINK`] times
//! the inner radius.

use super::Surroundings;
use super::collision::Collision;
use super::paths::{Activity, Paths, bulge, swept_box};
use crate::collision::broad_phase::may_collide;
use crate::collision::bvh::Bvh;
use crate::collision::narrow_phase::{CollisionView, Neighbours, solid_size};
use crate::collision::{Toi, signed_distance, time_of_impact};
use crate::dynamics::Graph;
use crate::dynamics::body::{Bodies, BodyIndex};
use crate::dynamics::shape::{Layer, Part, Shapes};
use crate::math::wide::inverse;
use crate::math::{Real, Sweep, Vec2};
use crate::storage::NONE;
use crate::tuning::ccd::MAX_IMPACTS;
use crate::tuning::ccd::MAX_SINK;

/// An impact that will happen unless one of the two paths changes first. The earlier comes first, and of two at once
/// the one with the lower parts, so that neither the threads nor the shape of a tree decide anything.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ToiHit {
    time_bits: u32,
    /// How many impacts at the same time have led to this one. Taking a whole wave before the next keeps symmetry.
    pub wave: u32,
    pub parts: [u32; 2],
    /// See [`Paths::leg`].
    pub legs: [u32; 2],
    /// Whether the parts meet on a seam, but have sunk as deep as they may by then.
    pub is_deep: bool,
}

impl ToiHit {
    pub fn time(self) -> f32 {
        f32::from_bits(self.time_bits)
    }
}

pub(super) struct ToiSearch<'a> {
    pub view: CollisionView<'a>,
    pub graph: &'a Graph,
    pub paths: &'a Paths,
    pub world: Surroundings<'a>,
    pub neighbours: &'a mut Neighbours,
}

/// The parts of a body that is not static, without its sensors.
pub(super) fn solid_parts<'a>(
    body: BodyIndex,
    bodies: &Bodies,
    shapes: &'a Shapes,
) -> impl Iterator<Item = (u32, &'a Part)> + use<'a> {
    shapes.parts_from(bodies.records[body].first_part).filter(|(_, part)| part.layer == Layer::Moving)
}

/// A part with the rest of its path.
struct Swept<'a> {
    part: &'a Part,
    path: Sweep,
    /// How far a turn of one radian can move it.
    turn_radius: f32,
}

impl<'a> ToiSearch<'a> {
    /// Adds to `found` the first impact after `now` with each part on a body's path.
    pub fn search_path(&mut self, body: BodyIndex, now: f32, found: &mut Vec<ToiHit>) {
        let CollisionView { bodies, proxies, .. } = self.view;
        let trees = [&proxies.moving, &proxies.level];
        self.search_path_in(&trees[..1 + usize::from(bodies.motions[body].inverse_mass > 0.0)], body, now, found);
    }

    /// The same for the parts in some trees.
    pub fn search_path_in(&mut self, trees: &[&Bvh], body: BodyIndex, now: f32, found: &mut Vec<ToiHit>) {
        let CollisionView { bodies, shapes, .. } = self.view;
        let motion = &bodies.motions[body];
        let path = self.paths.rest(body, now, motion);
        for (own, part) in solid_parts(body, bodies, shapes) {
            let aabb = swept_box(&part.convex, &path, motion.turn_radius);
            for tree in trees {
                tree.for_each_overlap(aabb, |other| {
                    if !bodies.are_in_one_crowd([body, shapes.parts[other].body]) {
                        found.extend(self.first_impact([own, other], now));
                    }
                });
            }
        }
    }

    /// The first impact of two parts after `now`.
    pub fn first_impact(&mut self, parts: [u32; 2], now: f32) -> Option<ToiHit> {
        let CollisionView { bodies, shapes, tolerances, .. } = self.view;
        let [a, b] = parts.map(|part| &shapes.parts[part]);
        let can_move = |own: BodyIndex, other: BodyIndex| match self.paths.activity(own) {
            Activity::Free => bodies.motions[own].inverse_mass > 0.0,
            Activity::Waiting => bodies.motions[other].is_moving_kinematic(),
            Activity::Riding => bodies.motions[other].inverse_mass == 0.0 && !bodies.motions[other].is_moving(),
            Activity::Stopped => false,
        };
        if a.body == b.body || !(can_move(a.body, b.body) || can_move(b.body, a.body)) {
            return None;
        }
        let parts = self.in_order(parts);
        let pair = parts.map(|part| self.swept(part, now));
        let (sink, flush) = (self.sink([a, b]), self.flush([a, b]));
        let is_loose = bodies.motions[a.body].inverse_mass > 0.0 && bodies.motions[b.body].inverse_mass > 0.0;
        let is_exact = self.is_exact([a.body, b.body], is_loose);
        let may_bounce = is_exact && self.may_bounce([a, b]);
        let allowed =
            if is_exact { (flush + self.sag(&pair[0]) + self.sag(&pair[1])).lesser(sink).greater(flush) } else { sink };
        if stays_clear(&pair, if may_bounce { 0.0 } else { allowed }, flush)
            || !may_collide(a, b, bodies, shapes, &self.graph.joints)
        {
            return None;
        }

        let (precision, paths) = (self.precision([a, b]), self.paths);
        let [a, b] = &pair;
        let reach = |depth: f32| {
            let share = match time_of_impact(&a.part.convex, &a.path, &b.part.convex, &b.path, -depth, precision, 1.0) {
                Toi::Clear => return None,
                Toi::Touching => 0.0,
                Toi::Hit(impact) => impact.fraction,
            };
            Some(now + (1.0 - now) * share)
        };
        let candidate = |time: f32, is_deep| {
            let (legs, wave) =
                (pair.each_ref().map(|it| paths.leg(it.part.body)), |it: &Swept<'_>| paths.wave(it.part.body, time));
            Some(ToiHit { time_bits: time.to_bits(), wave: wave(a).max(wave(b)), parts, legs, is_deep })
        };
        let mut surface = None;
        if may_bounce {
            let time = reach(0.0)?;
            let collision = self.collision(parts, time);
            if collision.is_some_and(|collision| collision.may_bounce()) {
                return candidate(time, false);
            }
            surface = Some((time, collision));
        }
        let depth = -signed_distance(&a.part.convex, a.path.at(0.0), &b.part.convex, b.path.at(0.0));
        // A part that penetrates as far as its middle was placed there, and the solver is already pushing it out.
        if depth * MAX_SINK > sink.greater(flush) {
            return None;
        }
        let further = depth + flush + precision;
        let sunk = reach(further.greater(allowed))?;
        let is_one_way = pair.iter().any(|swept| shapes.records[swept.part.shape].one_way().is_some());
        if is_one_way && depth > tolerances.speculative && !self.is_touching(parts) {
            return None;
        }
        let (time, collision) = match surface {
            Some(found) => found,
            None => reach(0.0).map(|time| (time, self.collision(parts, time)))?,
        };
        // A loose pair that the solver has held needs no impact, unless another impact has changed a path since.
        let is_unchanged = pair.iter().all(|swept| paths.impact_count(swept.part.body) == 0);
        let is_settled = |collision: &Collision| is_loose && is_unchanged && collision.place.is_some() && !may_bounce;
        match collision {
            Some(collision) if !is_settled(&collision) && collision.is_closing(tolerances) => candidate(time, false),
            None if is_one_way => None,
            _ if !is_loose && self.collision(parts, sunk).is_some() => candidate(sunk, false),
            _ => candidate(reach(further.greater(sink))?, true),
        }
    }

    /// A disc goes second, as its kernel expects, and otherwise the level goes first.
    pub fn in_order(&self, [a, b]: [u32; 2]) -> [u32; 2] {
        let rank = |index: u32| {
            let part = &self.view.shapes.parts[index];
            (part.convex.count > 1, part.body.is_static(), index)
        };
        if rank(a) < rank(b) { [b, a] } else { [a, b] }
    }

    #[inline]
    fn swept(&self, part: u32, now: f32) -> Swept<'a> {
        let part = &self.view.shapes.parts[part];
        let motion = &self.view.bodies.motions[part.body];
        Swept { part, path: self.paths.rest(part.body, now, motion), turn_radius: motion.turn_radius }
    }

    /// Whether a hit between two bodies is taken at their surfaces. In a crowd it is not. Nor is it between two that
    /// are `loose`, or for a machine, once either has had many impacts, so that some are left for the walls.
    fn is_exact(&self, [a, b]: [BodyIndex; 2], is_loose: bool) -> bool {
        let is_jointed = |body: BodyIndex| !body.is_static() && self.view.bodies.records[body].first_joint != NONE;
        let is_busy = self.paths.impact_count(a).max(self.paths.impact_count(b)) >= MAX_IMPACTS / 2;
        !(self.view.bodies.is_in_crowd(a)
            || self.view.bodies.is_in_crowd(b)
            || (is_busy && (is_loose || is_jointed(a) || is_jointed(b))))
    }

    /// How far a jointed part may have been from its path, which is straight and turns evenly.
    fn sag(&self, Swept { part, path, turn_radius }: &Swept<'_>) -> f32 {
        let (motion, record) = (&self.view.bodies.motions[part.body], &self.view.bodies.records[part.body]);
        let of_arc = 0.125 * self.world.dt * motion.velocity.distance(motion.previous_velocity);
        if record.first_joint == NONE { 0.0 } else { of_arc + bulge(*turn_radius, path.turn) }
    }

    fn may_bounce(&self, [a, b]: [&Part; 2]) -> bool {
        let (a, b) = (&self.view.shapes.records[a.shape].options, &self.view.shapes.records[b.shape].options);
        a.hooks || b.hooks || a.material.restitution_with(&b.material) > 0.0
    }

    /// How deep the parts may sink into each other.
    fn sink(&self, [a, b]: [&Part; 2]) -> f32 {
        let motions = &self.view.bodies.motions;
        let radius = |own: &Part, other: &Part| {
            if motions[own.body].yields_to(&motions[other.body]) { own.inner_radius } else { 0.0 }
        };
        (MAX_SINK * (radius(a, b) + radius(b, a))).lesser(solid_size(radius(a, b), radius(b, a)))
    }

    /// The gap at which two parts count as touching.
    pub fn precision(&self, [a, b]: [&Part; 2]) -> f32 {
        let bias = self.view.tolerances.bias();
        (0.001 * solid_size(a.inner_radius, b.inner_radius)).within(0.04 * bias, 0.2 * bias)
    }

    /// How much deeper the parts may get without an impact, however deep they are.
    pub fn flush(&self, [a, b]: [&Part; 2]) -> f32 {
        self.view.tolerances.flush(solid_size(a.inner_radius, b.inner_radius)).greater(2.0 * self.precision([a, b]))
    }
}

/// Whether two parts surely sink into each other by less than `depth`, or get deeper by less than `flush`. It spares
/// most pairs the search for an impact.
#[inline]
fn stays_clear([a, b]: &[Swept<'_>; 2], depth: f32, flush: f32) -> bool {
    let travel = b.path.shift - a.path.shift;
    if travel.length() + a.turn_radius * a.path.turn.abs() + b.turn_radius * b.path.turn.abs() < flush.lesser(depth) {
        return true;
    }
    // Each core stays within a circle about its body's centre of mass.
    let [reach_a, reach_b] = [a, b].map(|swept| swept.part.convex.core_reach(swept.path.local_center));
    let from = b.path.center - a.path.center;
    let nearest = from + travel * (-from.dot(travel) * inverse(travel.length_squared())).within(0.0, 1.0);
    if nearest.length() > reach_a + a.part.convex.radius + reach_b + b.part.convex.radius + flush - depth {
        return true;
    }
    // The faces of the larger part are the likelier to lie between the two.
    let mut pairs = [(a, b, reach_b), (b, a, reach_a)];
    if reach_a < reach_b {
        pairs.reverse();
    }
    pairs.into_iter().any(|(a, b, reach)| stays_before_a_face(a, b, reach, depth))
}

/// Whether `b`, whose core is within `reach` of its centre of mass, never gets more than `depth` behind one face of
/// `a`.
#[inline]
fn stays_before_a_face(a: &Swept<'_>, b: &Swept<'_>, reach: f32, depth: f32) -> bool {
    if a.part.convex.count == 1 {
        return false;
    }
    let (from, travel) = (b.path.center - a.path.center, b.path.shift - a.path.shift);
    // A frame that turns by θ bends the path of a centre at d, which moves by Δd, by at most (θ²|d| + 2|θ||Δd|) / 8.
    let turn = a.path.turn.abs();
    let bend = 0.125 * turn * (turn * from.length().greater((from + travel).length()) + 2.0 * travel.length());
    let clear = a.part.convex.radius + b.part.convex.radius + bend + bulge(reach, b.path.turn - a.path.turn) - depth;
    let ends = [0.0, 1.0].map(|share| b.path.at(share).relative_to(a.path.at(share)));
    a.part.convex.edges().any(|(start, end)| {
        let normal = -(end - start).perp().normalize_or_zero();
        ends.iter().all(|pose| {
            let (local, height) = (pose.rotation.inverse() * normal, normal.dot(pose.position - start));
            b.part.convex.points().iter().all(|&point| height + local.dot(point) > clear)
        }) && normal != Vec2::ZERO
    })
}
