//! Makes the links and the joints of a cord.

use super::tuning::{DEFAULT_LINKS, HINGE_FRICTION, LINK_INERTIA_FACTOR, LINK_LENGTH, LINK_SLENDERNESS};
use super::{Cord, CordRecord, layout};
use crate::collision::signed_distance;
use crate::dynamics::Core;
use crate::dynamics::body::Body;
use crate::dynamics::joints::{Joint, Motor};
use crate::dynamics::shape::{Blueprint, Shape};
use crate::error::{Error, Result, check};
use crate::geometry::{Convex, Point};
use crate::id::{BodyId, CordId};
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::recording::record;
use crate::storage::Order;
use crate::world::World;
use std::f32::consts::FRAC_PI_4;

/// One end of a cord that is about to be made.
#[derive(Clone, Copy)]
pub(super) struct End {
    body: Option<BodyId>,
    point: Vec2,
    /// The point in the frame of the body or of the world. A loose end has none.
    local_anchor: Option<Vec2>,
    /// The velocity of the point. A loose end has none.
    velocity: Option<Vec2>,
}

impl End {
    /// An end that is tied to the world.
    pub fn in_world(point: Vec2) -> Self {
        Self { body: None, point, local_anchor: Some(point), velocity: Some(Vec2::ZERO) }
    }
}

/// A joint of no strength, which keeps a link from colliding with the body that it is buried in.
pub(super) fn exemption(host: BodyId, link: BodyId) -> Joint {
    Joint::friction(host, link, Vec2::ZERO).local_anchors(Vec2::ZERO, Vec2::ZERO)
}

impl World {
    /// Adds a cord. Its links start with the velocities of the points that it is tied to.
    pub fn add_cord(&mut self, cord: Cord) -> Result<CordId> {
        record!(self.add_cord(cord));
        cord.check()?;
        let ends = self.ends_of(&cord)?;
        let (count, link_length) = self.divide(&cord, ends[0].point.distance(ends[1].point))?;
        let mass = cord.density * cord.thickness * (link_length + FRAC_PI_4 * cord.thickness);
        // Every check comes before the first change, so an error leaves the world as it was.
        let prepared = self.prepare_links(&cord, ends, count, link_length, mass).map_err(|it| it.inside("links"))?;
        self.core.check_room(prepared.len())?;
        let buried =
            [[0, 1], [1, 0]].map(|[own, other]| self.buried(&cord, ends[own], ends[other], count, link_length));

        let mut links = Vec::with_capacity(prepared.len());
        for (body, blueprint) in prepared {
            let index = self.add_checked_body(body, vec![blueprint]);
            links.push(self.core.id_of(index));
        }

        let (tip, last) = (Vec2::X * (0.5 * link_length), links.len() - 1);
        let friction = Motor::new(0.0, HINGE_FRICTION * self.core.tolerances.meter * mass * link_length);
        let hinge = |a: Option<BodyId>, b: BodyId, on_a: Vec2, on_b: Vec2| {
            let mut hinge = Joint::revolute(a, b, Vec2::ZERO).local_anchors(on_a, on_b).motor(friction).tag(cord.tag);
            hinge.options.break_force = cord.break_force;
            hinge
        };
        let tie = |end: End, link: BodyId, on_link| end.local_anchor.map(|it| hinge(end.body, link, it, on_link));
        let inner = links.windows(2).map(|pair| Some(hinge(Some(pair[0]), pair[1], tip, -tip)));
        let all = [tie(ends[0], links[0], -tip)].into_iter().chain(inner).chain([tie(ends[1], links[last], tip)]);
        let hinges = all.map(|hinge| hinge.map(|hinge| self.add_joint(hinge)).transpose()).collect::<Result<_>>()?;

        let mut exemptions = Vec::new();
        for (end, buried) in buried.into_iter().enumerate() {
            for (host, depth) in buried {
                let link = links[if end == 0 { depth } else { last - depth }];
                exemptions.push(self.add_joint(exemption(host, link).tag(cord.tag))?);
            }
        }
        let stamp = self.core.stamp(&cord);
        let record = CordRecord { definition: cord, links, hinges, exemptions, link_length };
        Ok(CordId(self.features.cords.insert(record, stamp)))
    }

    fn up(&self) -> Vec2 {
        -self.gravity().normalize_or_zero()
    }

    fn ends_of(&self, cord: &Cord) -> Result<[End; 2]> {
        let a = self.placed_end("anchor_a", cord.a, cord.anchor_a, cord.loose_a)?;
        let b = self.placed_end("anchor_b", cord.b, cord.anchor_b, cord.loose_b)?;
        let below = |other: End| {
            let missing = || Error::invalid("length", "is missing; give it, or say where both ends are");
            let up = if self.up() == Vec2::ZERO { Vec2::Y } else { self.up() };
            let point = other.point - up * cord.length.ok_or_else(missing)?;
            Ok(End { body: None, point, local_anchor: None, velocity: None })
        };
        match (a, b) {
            (Some(a), Some(b)) => Ok([a, b]),
            (Some(a), None) => Ok([a, below(a)?]),
            (None, Some(b)) => Ok([below(b)?, b]),
            (None, None) => {
                Err(Error::invalid("anchor_a", "is missing; give an anchor or a body for at least one end"))
            }
        }
    }

    /// An end, if it has a body or an anchor to say where it is.
    fn placed_end(&self, place: &str, id: Option<BodyId>, anchor: Option<Vec2>, is_loose: bool) -> Result<Option<End>> {
        let body = id.map(|id| self.body(id)).transpose()?;
        let Some(point) = anchor.or(body.map(|body| body.world_point(body.local_center()))) else { return Ok(None) };
        let local_anchor = check::vector(place, body.map_or(point, |body| body.local_point(point)))?;
        let velocity = body.map_or(Vec2::ZERO, |body| body.velocity_at(point));
        let if_tied = |value| (!is_loose).then_some(value);
        Ok(Some(End { body: id, point, local_anchor: if_tied(local_anchor), velocity: if_tied(velocity) }))
    }

    /// The number of links and their length, for ends that are `distance` apart.
    fn divide(&self, cord: &Cord, distance: f32) -> Result<(u32, f32)> {
        let (slop, length) = (self.core.tolerances.slop, cord.length.unwrap_or(distance));
        if length < distance - slop {
            let problem = format_args!("is {length:?}, and the ends are {distance:?} apart; give at least that");
            return Err(Error::invalid("length", problem));
        }
        let length = length.greater(distance);
        let wanted = (LINK_LENGTH * self.core.tolerances.meter).greater(LINK_SLENDERNESS * cord.thickness);
        let [fewest, most] = DEFAULT_LINKS;
        let count = cord.links.unwrap_or(((length / wanted + 0.5) as u32).clamp(fewest, most));
        let least = slop * count as f32;
        if length < least {
            let problem = format_args!("is {length:?}; give at least {least:?} for {count} links, or fewer links");
            return Err(Error::invalid("length", problem));
        }
        Ok((count, length / count as f32))
    }

    fn prepare_links(
        &self,
        cord: &Cord,
        [a, b]: [End; 2],
        count: u32,
        link_length: f32,
        mass: f32,
    ) -> Result<Vec<(Body, Blueprint)>> {
        let tip = Vec2::X * (0.5 * link_length);
        let filter = if cord.filter.group == 0 { cord.filter.group(Cord::GROUP).scope(0) } else { cord.filter };
        let shape = Shape::capsule(-tip, tip, 0.5 * cord.thickness).density(cord.density).friction(cord.friction);
        let shape = shape.filter(filter).tag(cord.tag);
        let link = Body::dynamic().inertia(LINK_INERTIA_FACTOR * mass * link_length * link_length).cuttable(false);
        let link = link.linear_damping(cord.damping).angular_damping(cord.damping).tag(cord.tag);

        let first_velocity = a.velocity.or(b.velocity).unwrap_or_default();
        let gain_per_link = (b.velocity.unwrap_or(first_velocity) - first_velocity) / count as f32;
        let mut start = Point::from(a.point);
        let chord = (Point::from(b.point) - start) * (1.0 / f64::from(link_length));
        let mut prepared = Vec::with_capacity(count as usize);
        for (index, direction) in layout::directions(chord, count, self.up()).into_iter().enumerate() {
            let end = start + direction * f64::from(link_length);
            let body = link.clone().at(start.lerp(end, 0.5).narrow());
            let body = body.angle(libm::atan2(direction.y, direction.x) as f32);
            let body = body.velocity(first_velocity + gain_per_link * (index as f32 + 0.5));
            let body = body.angular_velocity(direction.narrow().cross(gain_per_link) / link_length);
            body.check()?;
            prepared.push((body, Blueprint::new(&shape, &self.core.tolerances)?));
            start = end;
        }
        Ok(prepared)
    }

    /// The links that cannot get clear of a body because the anchor is on it or in it. Gives each such body with the
    /// link's place from this end. The link that is hinged to the body is left out, as its hinge exempts it already.
    pub(super) fn buried(
        &self,
        cord: &Cord,
        end: End,
        other: End,
        count: u32,
        link_length: f32,
    ) -> Vec<(BodyId, usize)> {
        if end.local_anchor.is_none() {
            return Vec::new();
        }
        let (radius, slop) = (0.5 * cord.thickness, self.core.tolerances.slop);
        let hosts = end.body.map_or_else(|| self.level_near(end.point, radius), |body| vec![body]);
        let outward = (other.point - end.point).normalize_or_zero();
        let outward = if outward == Vec2::ZERO { -Vec2::Y } else { outward };
        let mut buried = Vec::new();
        for host in hosts.into_iter().filter_map(|host| self.body(host).ok()) {
            let is_inside = |point: Vec2| {
                let (dot, parts) = (Convex::new(&[point], 0.0), self.core.shapes.parts_from(host.record().first_part));
                let mut solids = parts.filter(|(_, part)| self.core.shapes.records[part.shape].options.is_solid());
                solids.any(|(_, part)| signed_distance(&part.convex, host.transform(), &dot, Transform::IDENTITY) < 0.0)
            };
            // A link's cap reaches back past its hinge.
            let back_of = |depth: usize| end.point + outward * (depth as f32 * link_length - radius - slop);
            let depths = (0..count as usize)
                .take_while(|&depth| (depth as f32 * link_length) < radius + slop || is_inside(back_of(depth)));
            buried.extend(depths.skip(end.body.is_some().into()).map(|depth| (host.id(), depth)));
        }
        buried
    }

    /// The static bodies whose solid shapes are within `radius` of a point, in the order of their ids.
    fn level_near(&self, point: Vec2, radius: f32) -> Vec<BodyId> {
        let (mut bodies, Core { shapes, graph, proxies, .. }) = (Vec::new(), &self.core);
        proxies.level.for_each_overlap(Aabb::around([point]).grown(radius), |part| {
            let part = &shapes.parts[part];
            if part.convex.gap_to(graph.bodies.motions[part.body].pose().to_local(point)) <= radius {
                bodies.push(self.core.id_of(part.body));
            }
        });
        bodies.order();
        bodies.dedup();
        bodies
    }
}
