//! Adding, finding and removing linked belts.

use super::layout::{Circle, HingeLayout, lay_out};
use super::tuning::{HINGE_FRICTION, LINK_INERTIA_FACTOR};
use super::{Track, TrackRecord};
use crate::dynamics::body::{Body, BodyRef, BodyType};
use crate::dynamics::joints::{Joint, JointRef, Motor};
use crate::dynamics::shape::{Blueprint, Geometry, Shape, ShapeRef};
use crate::error::{Error, Result};
use crate::id::TrackId;
use crate::math::Vec2;
use crate::recording::record;
use crate::world::World;
use std::f32::consts::FRAC_PI_4;

/// A circle that a track goes around.
struct Wheel<'w> {
    /// The index of its body in [`Track::wheels`].
    index: usize,
    shape: ShapeRef<'w>,
    circle: Circle,
}

impl World {
    /// Wraps a loop of links around wheels. The links start with the wheels' mean velocity.
    pub fn add_track(&mut self, track: Track) -> Result<TrackId> {
        record!(self.add_track(track));
        track.check()?;
        let wheels = self.wheels_of(&track)?;
        let circles: Vec<_> = wheels.iter().map(|wheel| wheel.circle).collect();
        let up = if self.gravity() == Vec2::ZERO { Vec2::Y } else { -self.gravity().normalize_or_zero() };
        let HingeLayout { hinges: points, link_length } = lay_out(&track, &circles, up)?;
        let velocities = wheels.iter().map(|wheel| wheel.shape.body().velocity_at(wheel.circle.center));
        let velocity = velocities.fold(Vec2::ZERO, |sum, velocity| sum + velocity) / wheels.len() as f32;

        // Every check comes before the first change, so an error leaves the world as it was.
        let (count, tip) = (points.len(), Vec2::X * (0.5 * link_length));
        let shape = Shape::capsule(-tip, tip, 0.5 * track.thickness).density(track.density).friction(track.friction);
        let shape = shape.filter(track.filter).tag(track.tag);
        let mass = track.density * track.thickness * (link_length + FRAC_PI_4 * track.thickness);
        let prepare = |index: usize| {
            let (from, to) = (points[index], points[(index + 1) % count]);
            let body = Body::dynamic().at(from.lerp(to, 0.5)).angle(libm::atan2f(to.y - from.y, to.x - from.x));
            let body =
                body.inertia(LINK_INERTIA_FACTOR * mass * link_length * link_length).velocity(velocity).tag(track.tag);
            body.check()?;
            Ok((body, Blueprint::new(&shape, &self.core.tolerances)?))
        };
        let prepared = (0..count).map(prepare).collect::<Result<Vec<_>>>().map_err(|error| error.inside("links"))?;
        self.core.check_room(count)?;

        let (mut links, mut hinges) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for (body, blueprint) in prepared {
            let index = self.add_checked_body(body, vec![blueprint]);
            links.push(self.core.graph.bodies.records[index].tagged().id);
        }
        let friction = Motor::new(0.0, HINGE_FRICTION * self.core.tolerances.meter * mass * link_length);
        for index in 0..count {
            let hinge = Joint::revolute(links[index], links[(index + 1) % count], Vec2::ZERO);
            let mut hinge = hinge.local_anchors(tip, -tip).reference_angle(0.0).motor(friction).tag(track.tag);
            hinge.options.break_force = track.break_force;
            hinges.push(self.add_joint(hinge)?);
        }
        let stamp = self.core.stamp(&track);
        Ok(TrackId(self.features.tracks.insert(TrackRecord { definition: track, links, hinges, link_length }, stamp)))
    }

    /// Removes a track with the links and hinges that it still has, and leaves its wheels.
    pub fn remove_track(&mut self, id: TrackId) -> Result {
        record!(self.remove_track(id));
        self.track(id)?;
        let record = self.features.tracks.remove(id.0.index);
        // An error means that the hinge or the link has been removed already.
        record.hinges.into_iter().for_each(|hinge| _ = self.remove_joint(hinge));
        record.links.into_iter().for_each(|link| _ = self.remove_body(link));
        Ok(())
    }

    /// A track, to read.
    pub fn track(&self, id: TrackId) -> Result<TrackRef<'_>> {
        self.features.tracks.get(id.0, "track").map(|record| TrackRef { world: self, id, record })
    }

    /// Every track, in an order that is the same on every machine.
    pub fn tracks(&self) -> impl Iterator<Item = TrackRef<'_>> {
        self.features.tracks.iter().map(|(key, record)| TrackRef { world: self, id: TrackId(key), record })
    }

    fn wheels_of(&self, track: &Track) -> Result<Vec<Wheel<'_>>> {
        let mut wheels: Vec<Wheel<'_>> = Vec::new();
        for (index, &id) in track.wheels.iter().enumerate() {
            let refuse = |problem: &str| Error::invalid(&format!("wheels[{index}]"), problem);
            let (body, before) = (self.body(id)?, wheels.len());
            for shape in body.shapes().filter(|shape| shape.record().options.is_solid()) {
                let Geometry::Circle { center, radius } = shape.geometry() else { continue };
                if !shape.filter().collides_with(track.filter) {
                    return Err(refuse("would not collide with the links; change its filter or the track's"));
                }
                if wheels.len() == Track::MAX_WHEELS {
                    return Err(refuse(&format!("passes the limit of {} circles; give fewer", Track::MAX_WHEELS)));
                }
                let wheel = Wheel { index, shape, circle: Circle { center: body.world_point(center), radius } };
                if let Some(other) = wheels.iter().find(|other| wheel.clashes_with(other, self.core.tolerances.slop)) {
                    let other = other.index;
                    return Err(refuse(&format!("overlaps wheels[{other}], so that no loop fits; move them apart")));
                }
                wheels.push(wheel);
            }
            if wheels.len() == before {
                return Err(refuse("has no solid circle to wrap the track around; give it one"));
            }
        }
        if wheels.len() < 2 {
            return Err(Error::invalid("wheels", format_args!("holds {}; give at least two", wheels.len())));
        }
        Ok(wheels)
    }
}

impl Wheel<'_> {
    /// Whether two wheels overlap so that no loop fits: one wheel lies inside the other, or the two would collide and
    /// push apart. Other overlaps are allowed, as between a tank's interleaved wheels, or between circles of one body.
    fn clashes_with(&self, other: &Self, slop: f32) -> bool {
        let ([a, b], bodies) = ([self.circle, other.circle], [self.shape.body(), other.shape.body()]);
        let apart = a.center.distance(b.center);
        let would_push = bodies.iter().any(|body| body.body_type() == BodyType::Dynamic)
            && self.shape.filter().collides_with(other.shape.filter());
        let least = if would_push { a.radius + b.radius - slop } else { (a.radius - b.radius).abs() + slop };
        self.index != other.index && apart < least
    }
}

/// A track in a world, to read. Its links and hinges are bodies and joints, to change or remove like any others.
#[derive(Clone, Copy)]
pub struct TrackRef<'w> {
    world: &'w World,
    id: TrackId,
    record: &'w TrackRecord,
}

impl std::fmt::Debug for TrackRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TrackRef").field("id", &self.id).finish_non_exhaustive()
    }
}

impl<'w> TrackRef<'w> {
    /// Its id.
    pub fn id(self) -> TrackId {
        self.id
    }

    /// What it was made from. The wheels may have been removed since.
    pub fn definition(self) -> &'w Track {
        &self.record.definition
    }

    /// The links that it still has, clockwise. Each one's x axis points to the next. The pieces of a link that has
    /// been cut are no longer the track's.
    pub fn links(self) -> impl Iterator<Item = BodyRef<'w>> {
        self.record.links.iter().filter_map(move |&link| self.world.body(link).ok())
    }

    /// The hinges that it still has, clockwise, from the one between the first two links.
    pub fn hinges(self) -> impl Iterator<Item = JointRef<'w>> {
        self.record.hinges.iter().filter_map(move |&hinge| self.world.joint(hinge).ok())
    }

    /// The distance from one hinge to the next.
    pub fn link_length(self) -> f32 {
        self.record.link_length
    }

    /// Whether it still has every link and every hinge.
    pub fn is_closed(self) -> bool {
        self.links().count() == self.record.links.len() && self.hinges().count() == self.record.hinges.len()
    }
}
