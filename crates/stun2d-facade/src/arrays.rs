//! Reads and writes many bodies, casts many rays, and adds many particles, in one call.

use bytemuck::{Pod, Zeroable};
use stun2d::{BodyId, BodyMut, CastHit, LiquidId, QueryFilter, Vec2};

use crate::argument::Argument;
use crate::{Error, Result, Subject, Value, World};

/// What [`World::read`] gives for each body: x, y, and the same about the axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    /// The position and the angle.
    Pose,
    /// The same, a share of the way through the last step.
    PoseAt(f32),
    /// The velocity and the angular velocity.
    Velocity,
}

/// What [`World::write`] does with each body's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writing {
    /// Sets the position and the angle.
    Pose,
    /// Sets the velocity and the angular velocity.
    Velocity,
    /// Applies a force and a torque during the next step.
    Force,
    /// Applies an impulse and an angular impulse.
    Impulse,
}

/// The first thing that a ray meets. After a miss, the ids and the normal are 0, and the rest is of the ray's end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Hit {
    /// The shape and its body.
    pub collider: Subject,
    /// Where.
    pub point: [f32; 2],
    /// The unit normal of the surface there, or zero if the ray began inside.
    pub normal: [f32; 2],
    /// The share of the ray that is free.
    pub fraction: f32,
    /// The length that is free.
    pub distance: f32,
    /// The material id of the surface there.
    pub material_id: u32,
    /// 1 for a hit, and 0 for a miss.
    pub is_hit: u32,
}

impl From<CastHit> for Hit {
    fn from(CastHit { collider, point, normal, fraction, distance, material_id, .. }: CastHit) -> Self {
        let (point, normal, material_id) = (point.into(), normal.into(), material_id.into());
        Self { collider: collider.into(), point, normal, fraction, distance, material_id, is_hit: 1 }
    }
}

impl Writing {
    /// The largest number that the engine takes.
    fn limit(self) -> f32 {
        match self {
            Self::Pose | Self::Velocity => 1e9,
            Self::Force | Self::Impulse => 1e30,
        }
    }

    fn apply(self, body: &mut BodyMut<'_>, [x, y, about_axis]: [f32; 3]) -> stun2d::Result {
        match self {
            Self::Pose => body.set_transform([x, y], about_axis),
            Self::Velocity => body.set_velocity([x, y]).and_then(|()| body.set_angular_velocity(about_axis)),
            Self::Force => body.apply_force([x, y]).and_then(|()| body.apply_torque(about_axis)),
            Self::Impulse => body.apply_impulse([x, y]).and_then(|()| body.apply_angular_impulse(about_axis)),
        }
    }
}

fn check_lengths(rows: usize, items: usize, of: &str) -> Result {
    if rows == items {
        return Ok(());
    }
    Err(Error::invalid(format_args!("there are {rows} rows for {items} {of}; give one row for each")))
}

fn in_row<E: Into<Error>>(index: usize) -> impl Fn(E) -> Error {
    move |error| error.into().at(format_args!("row {index}"))
}

impl World {
    /// Fills a row for each of the bodies.
    pub fn read(&self, reading: Reading, bodies: &[u64], rows: &mut [[f32; 3]]) -> Result {
        check_lengths(rows.len(), bodies.len(), "bodies")?;
        let world = self.engine();
        for (index, (&id, row)) in bodies.iter().zip(rows).enumerate() {
            let body = world.body(BodyId::from_bits(id)).map_err(in_row(index))?;
            let (vector, about_axis) = match reading {
                Reading::Pose => (body.position(), body.angle()),
                Reading::PoseAt(blend) => {
                    let pose = body.sweep().at(blend);
                    (pose.position, pose.angle())
                }
                Reading::Velocity => (body.velocity(), body.angular_velocity()),
            };
            *row = [vector.x, vector.y, about_axis];
        }
        Ok(())
    }

    /// Applies a row to each of the bodies.
    ///
    /// # Errors
    /// A stale id or a number that is out of range changes nothing. A force or an impulse that would make its body's
    /// speed overflow stops the call at its row, which the message names.
    pub fn write(&mut self, writing: Writing, bodies: &[u64], rows: &[[f32; 3]]) -> Result {
        check_lengths(rows.len(), bodies.len(), "bodies")?;
        let (world, limit) = (self.engine_mut(), writing.limit());
        let numbered = || bodies.iter().map(|&id| BodyId::from_bits(id)).zip(rows).enumerate();
        for (index, (id, row)) in numbered() {
            world.body(id).map_err(in_row(index))?;
            if !row.iter().all(|number| number.abs() <= limit) {
                return Err(Error::invalid(format_args!("row {index} is {row:?}; give numbers within ±{limit:?}")));
            }
        }
        numbered().try_for_each(|(index, (id, &row))| {
            world.body_mut(id).and_then(|mut body| writing.apply(&mut body, row)).map_err(in_row(index))
        })
    }

    /// Adds a particle of a liquid at each point. `velocities` has one for each, or is empty.
    pub fn add_particles(&mut self, liquid: u64, points: &[[f32; 2]], velocities: &[[f32; 2]]) -> Result {
        let [points, velocities] =
            [points, velocities].map(|rows| Vec::from_iter(rows.iter().copied().map(Vec2::from)));
        Ok(self.engine_mut().add_particles(LiquidId::from_bits(liquid), &points, &velocities)?)
    }

    /// Fills a hit for each ray, which is the x and y of its start and then of its end. `filter` is the JSON of a query's
    /// filter, as the calls take it.
    pub fn cast_rays(&self, rays: &[[f32; 4]], filter: Option<&str>, hits: &mut [Hit]) -> Result {
        check_lengths(hits.len(), rays.len(), "rays")?;
        let filter = QueryFilter::read(filter.map_or(Value::None, Value::Json), "filter")?;
        for (index, (&[x, y, to_x, to_y], hit)) in rays.iter().zip(hits).enumerate() {
            let (from, to) = (Vec2::new(x, y), Vec2::new(to_x, to_y));
            let miss = || Hit { point: to.into(), fraction: 1.0, distance: from.distance(to), ..Hit::default() };
            *hit = self.engine().cast_ray(from, to, filter).map_err(in_row(index))?.map_or_else(miss, Hit::from);
        }
        Ok(())
    }
}
