//! The parts around a body that is being moved, and what its shapes meet among them.
//!
//! Everything is measured from where the body's centre began, so a character far from the origin moves as smoothly.

use super::Surface;
use crate::collision::narrow_phase::{CollisionView, catches};
use crate::collision::penetration::{least_along, nearest, outward};
use crate::collision::{cast, ray};
use crate::dynamics::body::BodyIndex;
use crate::dynamics::joints::Joints;
use crate::dynamics::shape::Part;
use crate::geometry::Convex;
use crate::math::{Aabb, Real, Transform, Vec2};

/// A path that keeps this share of the skin from a part only grazes it, as at the join of two tiles.
const GRAZE: f32 = 0.75;
/// Skins by which a path is extended to tell a graze from an approach.
const LOOK_AHEAD: f32 = 20.0;
/// A path within this many radians of a surface runs along it.
const PARALLEL: f32 = 1e-4;
/// Faces within this share of the skin of each other are the two sides of one inner edge.
const FLUSH: f32 = 0.1;

/// The buffers of a move.
#[derive(Default)]
pub(crate) struct Room {
    own: Vec<(Convex, u32)>,
    near: Vec<Obstacle>,
}

struct Obstacle {
    part: u32,
    convex: Convex,
    aabb: Aabb,
    /// The only side from which it holds, if it is one-way or one-sided.
    side: Option<Vec2>,
    is_one_way: bool,
    /// Whether the body is on its way through it.
    is_passed: bool,
}

/// Where the body is nearest to a part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub part: u32,
    /// Which of the body's solid parts.
    own: usize,
    /// Negative if they overlap.
    pub gap: f32,
    /// Toward the body.
    pub normal: Vec2,
    pub point: Vec2,
}

/// A body among its obstacles.
pub(crate) struct Obstacles<'a> {
    pub view: CollisionView<'a>,
    joints: &'a Joints,
    room: &'a mut Room,
    pub body: BodyIndex,
    /// The body's box before it moves, and the region whose parts are known.
    pub aabb: Aabb,
    known: Aabb,
    /// How far the body has moved.
    pub offset: Vec2,
    /// The gap that it keeps from everything, so that every normal is well defined.
    pub skin: f32,
    /// Whether the others have already made the move that the body is making.
    pub is_late: bool,
    /// Whether it passes the one-way platforms that it touches.
    pub drops: bool,
}

impl<'a> Obstacles<'a> {
    pub fn new(view: CollisionView<'a>, joints: &'a Joints, room: &'a mut Room, body: BodyIndex) -> Self {
        let motion = &view.bodies.motions[body];
        let pose = Transform { position: -(motion.rotation * motion.local_center), rotation: motion.rotation };
        let parts = view.shapes.parts_from(view.bodies.records[body].first_part);
        let solid = parts.filter(|(_, part)| view.shapes.records[part.shape].options.is_solid());
        room.near.clear();
        room.own.clear();
        room.own.extend(solid.map(|(_, part)| (part.convex.transformed(pose), part.shape)));
        let boxes = room.own.iter().map(|(convex, _)| convex.aabb(Transform::IDENTITY));
        let aabb = boxes.reduce(Aabb::union).unwrap_or(Aabb::new(Vec2::ZERO, Vec2::ZERO));
        let (known, skin) = (Aabb::EMPTY, view.tolerances.slop);
        Self { view, joints, room, body, aabb, known, offset: Vec2::ZERO, skin, is_late: false, drops: false }
    }

    pub fn origin(&self) -> Vec2 {
        self.view.bodies.motions[self.body].center
    }

    pub fn body_of(&self, hit: &Hit) -> BodyIndex {
        self.view.shapes.parts[hit.part].body
    }

    /// Whether forces move what was hit. They do not move a kinematic character.
    pub fn is_dynamic(&self, hit: &Hit) -> bool {
        self.view.bodies.records[self.body_of(hit)].is_moved_by_forces()
    }

    /// Whether what was hit is dynamic, and the body is heavier or has no mass. The solver then moves that out of the way.
    pub fn gives_way(&self, hit: &Hit) -> bool {
        let (own, other) = (&self.view.bodies.records[self.body], &self.view.bodies.records[self.body_of(hit)]);
        self.is_dynamic(hit) && (!own.is_dynamic() || other.mass < own.mass)
    }

    /// The point that the ground carries along. The centre of the rounding keeps the body's place on a platform that
    /// turns. Dynamic ground has been pushed where the feet touch it, and must carry the body by that same point.
    pub fn pivot(&self, hit: &Hit) -> Vec2 {
        let height = if self.is_dynamic(hit) { 0.0 } else { hit.gap + self.room.own[hit.own].0.radius };
        self.origin() + hit.point + hit.normal * height
    }

    /// The height of the body's lowest point.
    pub fn sole(&self, up: Vec2) -> f32 {
        let lowest = self.room.own.iter().map(|(convex, _)| least_along(convex, up) - convex.radius);
        lowest.fold(f32::MAX, Real::lesser) + self.offset.dot(up)
    }

    /// A hit as the game is told of it.
    pub fn surface(&self, hit: &Hit, normal: Vec2) -> Surface {
        let CollisionView { bodies, shapes, .. } = self.view;
        let (part, point) = (&shapes.parts[hit.part], self.origin() + hit.point);
        let motion = &bodies.motions[part.body];
        let local_normal = motion.rotation.inverse() * normal;
        let belt = shapes.records[part.shape].belt_speed_at(motion.pose().to_local(point), local_normal);
        let velocity = motion.velocity_at(point) - normal.perp() * belt;
        Surface {
            collider: shapes.collider(part.shape, bodies),
            point,
            normal,
            velocity,
            material_id: part.material_id,
        }
    }

    /// The point where the two meet that is most in line with `aim`. Flat faces meet along a stretch.
    pub fn point_toward(&self, hit: &Hit, aim: Vec2) -> Vec2 {
        let along = hit.normal.perp();
        let span = |convex: &Convex, outward: Vec2| {
            let level = -least_along(convex, -outward) - 4.0 * self.skin;
            let face = convex.points().iter().filter(|point| point.dot(outward) >= level).map(|point| point.dot(along));
            face.fold((f32::MAX, f32::MIN), |(low, high), at| (low.lesser(at), high.greater(at)))
        };
        let part = &self.view.shapes.parts[hit.part];
        let theirs = span(&part.convex.transformed(self.pose_of(part, false)), hit.normal);
        let (ours, shift) = (span(&self.room.own[hit.own].0, -hit.normal), self.offset.dot(along));
        let (low, high) = (theirs.0.greater(ours.0 + shift), theirs.1.lesser(ours.1 + shift));
        if low < high {
            hit.point + along * (aim.dot(along).within(low, high) - hit.point.dot(along))
        } else {
            hit.point
        }
    }

    fn pose_of(&self, part: &Part, before_its_move: bool) -> Transform {
        let (own, other) = (&self.view.bodies.motions[self.body], &self.view.bodies.motions[part.body]);
        let (center, rotation) = if before_its_move {
            (other.previous_center, other.previous_rotation)
        } else {
            (other.center, other.rotation)
        };
        let center = (center - own.center) + (other.remainder - own.remainder);
        Transform { position: center - rotation * other.local_center, rotation }
    }

    /// Makes sure that the parts in a region are known.
    fn survey(&mut self, region: Aabb) {
        if self.known.contains(region) {
            return;
        }
        self.known = self.known.union(region.grown(2.0 * self.view.tolerances.margin));
        let (mut near, origin) = (std::mem::take(&mut self.room.near), self.origin());
        near.clear();
        for tree in [&*self.view.proxies.level, &self.view.proxies.moving] {
            tree.for_each_overlap(moved(self.known, origin), |part| near.extend(self.obstacle(part)));
        }
        near.sort_unstable_by_key(|obstacle| obstacle.part);
        self.room.near = near;
    }

    fn obstacle(&self, index: u32) -> Option<Obstacle> {
        let part = &self.view.shapes.parts[index];
        let forbids = |(joint, body)| body == part.body && self.joints.records[joint].forbids_contact();
        if part.body == self.body || self.joints.of_body(&self.view.bodies.records[self.body]).any(forbids) {
            return None;
        }
        self.own_against(index).next().filter(|_| !self.view.bodies.is_ignored([self.body, part.body]))?;
        let pose = self.pose_of(part, false);
        let (convex, one_way) = (part.convex.transformed(pose), self.view.shapes.records[part.shape].one_way());
        let side = one_way.map(|side| pose.rotation * side).or_else(|| part.one_sided.then(|| outward(convex.edge(0))));
        let before = || part.convex.transformed(self.pose_of(part, self.is_late));
        let is_behind = part.one_sided && {
            let edge = before().edge(0);
            outward(edge).dot(self.aabb.center() - edge.0) < 0.0
        };
        let is_inside = one_way.is_some() && {
            let least = if self.drops { 2.0 * self.skin } else { -self.skin };
            self.own_against(index).any(|(_, own)| nearest(&before(), own, Vec2::ZERO).0 < least)
        };
        let (aabb, is_one_way) = (convex.aabb(Transform::IDENTITY), one_way.is_some());
        Some(Obstacle { part: index, convex, aabb, side, is_one_way, is_passed: is_behind || is_inside })
    }

    /// The body's parts whose filters let them collide with a part.
    fn own_against(&self, part: u32) -> impl Iterator<Item = (usize, &Convex)> {
        let (shapes, filter) = (self.view.shapes, self.view.shapes.owner(part).options.filter);
        let own = self.room.own.iter().enumerate();
        own.filter(move |(_, own)| shapes.records[own.1].options.filter.collides_with(filter))
            .map(|(i, own)| (i, &own.0))
    }

    fn solid_in(&self, region: Aabb) -> impl Iterator<Item = &Obstacle> {
        self.room.near.iter().filter(move |obstacle| !obstacle.is_passed && obstacle.aabb.overlaps(region))
    }

    /// Whether a part holds the body where they meet.
    fn holds(&self, obstacle: &Obstacle, hit: &Hit) -> bool {
        let Some(side) = obstacle.side else { return true };
        if !obstacle.is_one_way {
            return side.dot(hit.normal) > -PARALLEL;
        }
        let is_on_face = obstacle.convex.edges().any(|edge| outward(edge).dot(hit.normal) > 1.0 - 1e-5);
        let hides = |other: &Obstacle| {
            // A corner that is shared with a platform that the body is passing is no corner at all.
            let covers = if is_on_face { self.is_laid_on(other, obstacle, hit.normal) } else { other.is_passed };
            covers && other.convex.gap_to(hit.point) < self.skin
        };
        catches(&obstacle.convex, side, hit.normal) && !self.room.near.iter().any(hides)
    }

    /// Whether one part of a polygon is wholly beyond the face of another that has this normal.
    fn is_laid_on(&self, upper: &Obstacle, lower: &Obstacle, normal: Vec2) -> bool {
        let parts = &self.view.shapes.parts;
        upper.convex.count > 2
            && parts[upper.part].shape == parts[lower.part].shape
            && least_along(&upper.convex, normal) + least_along(&lower.convex, -normal) > -FLUSH * self.skin
    }

    /// Finds the parts within `reach` of the body, for [`within`](Self::within).
    pub fn look_around(&mut self, reach: f32) {
        self.survey(moved(self.aabb, self.offset).grown(reach));
    }

    /// Whatever would hold the body and is no farther than `reach`.
    pub fn within(&self, reach: f32) -> impl Iterator<Item = Hit> {
        self.solid_in(moved(self.aabb, self.offset).grown(reach)).flat_map(move |obstacle| {
            let hits = self.own_against(obstacle.part).map(move |(own, convex)| {
                let (gap, normal, point) = nearest(&obstacle.convex, convex, self.offset);
                Hit { part: obstacle.part, own, gap, normal, point }
            });
            hits.filter(move |hit| hit.gap <= reach && self.holds(obstacle, hit))
        })
    }

    /// Moves the body until it is a skin from something that `counts`. Gives that, and the share of `travel` left.
    pub fn advance(&mut self, travel: Vec2, counts: impl Fn(&Part) -> bool) -> Option<(Hit, f32)> {
        if travel == Vec2::ZERO {
            return None;
        }
        let start = moved(self.aabb, self.offset).grown(2.0 * self.skin);
        let path = start.union(moved(start, travel));
        self.survey(path);
        let mut first: Option<(Hit, f32)> = None;
        for obstacle in self.solid_in(path).filter(|obstacle| counts(&self.view.shapes.parts[obstacle.part])) {
            for (own, _) in self.own_against(obstacle.part) {
                let sooner = |(_, fraction): &(Hit, f32)| first.is_none_or(|first| *fraction < first.1);
                let met = self.meet(obstacle, own, travel).filter(sooner);
                first = met.filter(|(hit, _)| self.holds(obstacle, hit)).or(first);
            }
        }
        self.offset += travel * first.map_or(1.0, |(_, fraction)| fraction);
        first.map(|(hit, fraction)| (hit, 1.0 - fraction))
    }

    fn meet(&self, obstacle: &Obstacle, own: usize, travel: Vec2) -> Option<(Hit, f32)> {
        let (convex, length) = (&self.room.own[own].0, travel.length());
        let (gap, normal, point) = nearest(&obstacle.convex, convex, self.offset);
        let closing = -travel.dot(normal);
        if closing <= PARALLEL * length || gap - closing > self.skin {
            return None;
        }
        let here = Hit { part: obstacle.part, own, gap, normal, point };
        if gap <= 0.0 {
            return Some((here, 0.0));
        }
        let pose = Transform { position: self.offset, ..Transform::IDENTITY };
        let extended = 1.0 + LOOK_AHEAD * self.skin / length;
        cast(&obstacle.convex, convex, pose, travel, extended, GRAZE * self.skin.lesser(gap))?;
        let impact = cast(&obstacle.convex, convex, pose, travel, 1.0, self.skin)?;
        Some((Hit { gap: gap.lesser(self.skin), normal: impact.normal, point: impact.point, ..here }, impact.fraction))
    }

    /// The first surface along a ray, as its point and normal; none if the ray starts inside something.
    pub fn probe(&mut self, start: Vec2, travel: Vec2) -> Option<(Vec2, Vec2)> {
        let path = Aabb::around([start, start + travel]);
        self.survey(path);
        let impacts = self.solid_in(path).filter_map(|obstacle| {
            let impact = ray(&obstacle.convex, start, travel, 1.0)?;
            obstacle.side.is_none_or(|side| side.dot(impact.normal) > 0.0 && impact.fraction > 0.0).then_some(impact)
        });
        let first = impacts.reduce(|first, next| if next.fraction < first.fraction { next } else { first })?;
        (first.fraction > 0.0).then(|| (start + travel * first.fraction, first.normal))
    }
}

fn moved(aabb: Aabb, by: Vec2) -> Aabb {
    Aabb { min: aabb.min + by, max: aabb.max + by }
}
