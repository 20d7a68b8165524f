//! Bodies and their shapes in the durable part. Mass and size are not saved, since they follow from the shapes.

use crate::define::{BodyOptions, ShapeOptions};
use crate::error::{Result, check};
use crate::geometry::Hull;
use crate::id::{Key, ShapeId};
use crate::math::Vec2;
use crate::snapshot::{Reader, Writer, ensure, record};
use crate::store::{BodyIndex, Detail, Form, Motion, NONE, ShapeRecord};
use crate::tree::Workspace;
use crate::world::World;
use crate::world::shapes::check_belts;
use std::sync::Arc;

/// The farthest that a body may have strayed. The square of a distance still fits an `f32`.
const FARTHEST: f32 = 1e18;

struct SavedShape {
    id: ShapeId,
    options: ShapeOptions,
    detail: Option<Detail>,
    one_sided: bool,
    hulls: Vec<Hull>,
}

record! {
    SavedShape { id, options, detail, one_sided, hulls }
}

impl SavedShape {
    fn check(&self) -> Result {
        self.options.check()?;
        let plain = Detail::default();
        let Detail { form, belts, one_way } = self.detail.as_ref().unwrap_or(&plain);
        check_belts(&belts.iter().map(|run| run.belt).collect::<Vec<_>>())?;
        ensure(one_way.is_none_or(is_unit), "the side of a one-way platform is no unit vector")?;
        let all_have =
            |corners: fn(u32) -> bool| !self.hulls.is_empty() && self.hulls.iter().all(|it| corners(it.count));
        let fits = match form {
            Form::Convex => self.hulls.len() == 1,
            Form::Outline(_) => all_have(|corners| corners > 1),
            Form::Chain { points, closed } => {
                all_have(|corners| corners == 2) && points.len() == self.hulls.len() + usize::from(!closed)
            }
        };
        ensure(fits, "a shape's parts do not fit it")
    }
}

pub(super) fn is_near(point: Vec2) -> bool {
    point.x.abs() <= FARTHEST && point.y.abs() <= FARTHEST
}

pub(super) fn is_unit(vector: Vec2) -> bool {
    (0.9..1.1).contains(&vector.length_squared())
}

fn write_motion(motion: &Motion, out: &mut Writer) {
    #[rustfmt::skip]
    let Motion {
        center, rotation, remainder, local_center, velocity, spin, quiet_time, force, torque,
        linear_damping, angular_damping, gravity_scale, acceleration, sleep_speed,
        previous_center, previous_rotation, previous_velocity, previous_spin, turn,
        // These follow from the shapes,
        inverse_mass: _, inverse_inertia: _, reach: _, swing: _, thickness: _,
        // and these are in the cache.
        quiet_shift: _, quiet_turn: _, slack: _, ahead: _,
    } = *motion;
    out.put(&(center, rotation, remainder, local_center));
    out.put(&(velocity, spin, quiet_time));
    out.put(&(force, torque));
    out.put(&(linear_damping, angular_damping, sleep_speed));
    out.put(&(gravity_scale, acceleration));
    out.put(&(previous_center, previous_rotation, turn));
    out.put(&(previous_velocity, previous_spin));
}

fn read_motion(input: &mut Reader<'_>) -> Result<Motion> {
    let mut m = Motion::default();
    (m.center, m.rotation, m.remainder, m.local_center) = input.get()?;
    (m.velocity, m.spin, m.quiet_time) = input.get()?;
    // A sum of forces may have overflowed. The next step then removes the body.
    (m.force, m.torque) = input.get_unchecked()?;
    (m.linear_damping, m.angular_damping, m.sleep_speed) = input.get()?;
    (m.gravity_scale, m.acceleration) = input.get()?;
    (m.previous_center, m.previous_rotation, m.turn) = input.get()?;
    (m.previous_velocity, m.previous_spin) = input.get()?;

    let points = [m.center, m.previous_center, m.remainder, m.local_center];
    ensure(points.into_iter().all(is_near), "a body is too far away")?;
    check::range("quiet_time", m.quiet_time, 0.0, f32::MAX)?;
    check::not_negative("linear_damping", m.linear_damping)?;
    check::not_negative("angular_damping", m.angular_damping)?;
    check::not_negative("sleep_speed", m.sleep_speed)?;
    check::number("gravity_scale", m.gravity_scale)?;
    check::vector("acceleration", m.acceleration)?;
    Ok(m)
}

impl World {
    pub(super) fn write_bodies(&self, out: &mut Writer) {
        let bodies = &self.graph.bodies;
        out.ids(&bodies.ids);
        out.ids(&self.shapes.records);
        for (_, &body) in bodies.ids.iter() {
            let record = &bodies.records[body];
            out.put(&(record.options, record.is_awake()));
            write_motion(&bodies.motions[body], out);
            out.put(&self.shapes.of_body(record).map(|shape| self.saved_shape(shape)).collect::<Vec<_>>());
        }
    }

    fn saved_shape(&self, shape: u32) -> SavedShape {
        let record = &self.shapes.records[shape];
        SavedShape {
            id: ShapeId(self.shapes.records.key(shape)),
            options: record.options,
            detail: record.detail.as_deref().cloned(),
            one_sided: self.shapes.parts[record.first_part].one_sided,
            hulls: self.shapes.parts_of(shape).map(|(_, part)| part.hull).collect(),
        }
    }

    /// Gives the bodies that were not awake.
    pub(super) fn read_bodies(&mut self, input: &mut Reader<'_>) -> Result<Vec<BodyIndex>> {
        (self.graph.bodies.ids, self.shapes.records) = (input.ids()?, input.ids()?);
        let keys: Vec<Key> = self.graph.bodies.ids.iter().map(|(key, _)| key).collect();
        let mut sleepers = Vec::new();
        for key in keys {
            let (options, is_awake): (BodyOptions, bool) = input.get()?;
            options.overrides.check()?;
            let body = self.graph.bodies.insert_as(key, options, read_motion(input)?);
            input.get::<Vec<SavedShape>>()?.into_iter().try_for_each(|shape| self.restore_shape(body, shape))?;
            self.restore_mass(body);
            sleepers.extend((!is_awake).then_some(body));
        }
        ensure(self.shapes.records.iter().all(|(_, shape)| shape.part_count > 0), "a shape has no body")?;
        self.fill_trees();
        Ok(sleepers)
    }

    fn restore_shape(&mut self, body: BodyIndex, saved: SavedShape) -> Result {
        saved.check()?;
        let SavedShape { id, options, detail, one_sided, hulls } = saved;
        let shape = self.shapes.find(id)?;
        ensure(self.shapes.records[shape].part_count == 0, "two shapes have one id")?;
        self.shapes.records[shape] = ShapeRecord { options, detail: detail.map(Arc::new), ..ShapeRecord::default() };
        self.store_parts(shape, body, &hulls, one_sided, NONE);
        Ok(())
    }

    fn restore_mass(&mut self, body: BodyIndex) {
        let saved = self.graph.bodies.motions[body];
        self.update_mass(body);
        let motion = &mut self.graph.bodies.motions[body];
        // Even a shift of the centre by nothing can change the sign of a zero.
        if motion.local_center == saved.local_center {
            (motion.center, motion.previous_center) = (saved.center, saved.previous_center);
            motion.velocity = if body.is_static() { Vec2::ZERO } else { saved.velocity };
        }
    }

    /// The level goes first, while there is nothing for it to wake.
    fn fill_trees(&mut self) {
        let mut bodies: Vec<BodyIndex> = self.graph.bodies.ids.iter().map(|(_, &body)| body).collect();
        bodies.sort_by_key(|body| !body.is_static());
        for body in bodies {
            let record = &self.graph.bodies.records[body];
            if record.options.enabled {
                self.insert_parts(record.first_part, usize::MAX);
            }
        }
        self.proxies.tidy(&mut Workspace::default());
    }
}
