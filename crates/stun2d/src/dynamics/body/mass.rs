//! Works out a body's mass and size from its shapes.

use super::{Bodies, BodyIndex, Growth};
use crate::dynamics::Core;
use crate::dynamics::shape::Part;
use crate::error::{Result, check};
use crate::geometry::MassProperties;
use crate::math::{Real, Vec2};

/// What the game has set in place of what the shapes give.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub(crate) struct MassOverrides {
    pub mass: Option<f32>,
    pub center: Option<Vec2>,
    pub inertia: Option<f32>,
}

impl MassOverrides {
    /// The least and the greatest mass. Products of their inverses still fit an `f32`.
    pub const RANGE: [f32; 2] = [1e-12, 1e17];

    pub fn check(&self) -> Result {
        check::range("mass", self.mass.unwrap_or(1.0), Self::RANGE[0], Self::RANGE[1])?;
        check::vector("center_of_mass", self.center.unwrap_or_default())?;
        check::range("inertia", self.inertia.unwrap_or(0.0), 0.0, check::MAX_AMOUNT)?;
        Ok(())
    }
}

impl Core {
    /// The mass that a shape's density gives it, in its body's frame.
    pub(crate) fn shape_mass(&self, shape: u32) -> MassProperties {
        let options = &self.shapes.records[shape].options;
        self.shape_mass_at(shape, if options.is_solid() { options.density } else { 0.0 })
    }

    /// The mass that a shape would have at some density.
    pub(crate) fn shape_mass_at(&self, shape: u32, density: f32) -> MassProperties {
        let record = &self.shapes.records[shape];
        record.form().mass(&self.shapes.parts[record.first_part].convex, density)
    }

    /// Follows a change to a body's shapes, type or overrides. Its origin, and the velocity of each point, stay.
    pub(crate) fn update_mass(&mut self, body: BodyIndex) {
        let record = self.graph.bodies.records[body];
        self.growth = Growth::default();
        if body.is_static() {
            return self.set_mass(body, MassProperties::default());
        }
        self.set_mass(body, self.shapes.of_body(&record).map(|shape| self.shape_mass(shape)).sum());
        let extents = self.extents(body);
        let motion = &mut self.graph.bodies.motions[body];
        [motion.turn_radius, motion.max_extent, motion.thickness] = extents;
    }

    /// The `turn_radius`, the `max_extent` and the `thickness` that a moving body's parts give it.
    pub(crate) fn extents(&self, body: BodyIndex) -> [f32; 3] {
        let center = self.graph.bodies.motions[body].local_center;
        let parts = self.shapes.parts_from(self.graph.bodies.records[body].first_part);
        parts.fold([0.0, 0.0, f32::MAX], |[cores, wholes, thickness], (_, part)| {
            let reach = part.convex.core_reach(center);
            [
                cores.greater(reach),
                wholes.greater(reach + part.convex.radius),
                thickness.lesser(self.thickness_of(part)),
            ]
        })
    }

    /// The most that a part lets its body's thickness be.
    pub(super) fn thickness_of(&self, part: &Part) -> f32 {
        let is_solid = self.shapes.records[part.shape].options.is_solid();
        if is_solid { part.inner_radius.greater(2.0 * self.tolerances.slop) } else { f32::MAX }
    }

    /// Gives a body the mass of its shapes, or what its type and overrides put in place of that.
    pub(super) fn set_mass(&mut self, body: BodyIndex, of_shapes: MassProperties) {
        let record = self.graph.bodies.records[body];
        let MassOverrides { mass, center, inertia } = record.options.overrides;
        let is_character = record.options.active_character().is_some();
        let (mut total, mut local_center) = (None, Vec2::ZERO);
        if record.is_dynamic() {
            let has_mass = of_shapes.mass > 0.0 && of_shapes.center.is_finite();
            let [least, most] = MassOverrides::RANGE;
            let mass = mass.unwrap_or(if has_mass { of_shapes.mass } else { 1.0 }).within(least, most);
            let natural = if has_mass { of_shapes.inertia * (mass / of_shapes.mass) } else { 0.0 };
            total = Some((mass, inertia.unwrap_or(natural).lesser(check::MAX_AMOUNT)));
            // A character is kinematic to the game, and so turns about its origin.
            local_center = if has_mass && !is_character { of_shapes.center } else { Vec2::ZERO };
        }
        let local_center = center.filter(|_| !body.is_static()).unwrap_or(local_center);

        let (mass, inertia) = total.unwrap_or_default();
        self.graph.bodies.set_mass(body, mass);
        let Bodies { records, motions, .. } = &mut self.graph.bodies;
        records[body].inertia = inertia;
        let motion = &mut motions[body];
        motion.inverse_mass = if mass > 0.0 { 1.0 / mass } else { 0.0 };
        // An inertia that is next to none would make the least torque spin the body wildly.
        let can_turn =
            inertia > 1e-12 * mass * self.tolerances.meter * self.tolerances.meter && !record.options.lock_rotation;
        motion.inverse_inertia = if can_turn && !is_character { 1.0 / inertia } else { 0.0 };
        let shift = local_center - std::mem::replace(&mut motion.local_center, local_center);
        motion.center += motion.rotation * shift;
        motion.previous_center += motion.previous_rotation * shift;
        motion.velocity += (motion.rotation * shift).perp() * motion.spin;
        if body.is_static() {
            (motion.velocity, motion.spin, motion.previous_velocity, motion.previous_spin) = Default::default();
            return;
        }
        motion.spin = if record.options.lock_rotation { 0.0 } else { motion.spin };
        motion.aabb_margin_left = 0.0;

        // The choice of solver follows the masses.
        self.graph.changed = true;
    }
}
