//! Scales and mirrors a live body.

use super::{BodyIndex, BodyMut, MassOverrides};
use crate::dynamics::Core;
use crate::dynamics::shape::Blueprint;
use crate::error::{Error, Result};
use crate::features::Edit;
use crate::geometry::MassProperties;
use crate::math::{Scale, Vec2};
use crate::recording::record;
use crate::world::World;
use std::ops::RangeInclusive;

/// The sizes that a factor may have. Their fourth powers, by which inertia grows, still fit an `f32`.
const FACTORS: RangeInclusive<f32> = 1e-6..=1e6;

impl BodyMut<'_> {
    /// Stretches it about its origin, along its own x and y axes. A negative factor mirrors it. The factors multiply
    /// its present size.
    ///
    /// Its shapes keep their ids. Its mass and inertia follow, with any overrides, and so do its hull, its tyres, and
    /// the anchors and axes of joints on it. Unequal factors turn round shapes into polygons. Its pose stays, and each
    /// point of its frame keeps its velocity.
    ///
    /// A mirror also reverses the angle of each joint whose `a` is this body, or that joins it to the world: its limit,
    /// its motor, its spring's target and the gears on it. To mirror a whole machine, [spawn](World::spawn) a copy.
    ///
    /// ```
    /// use stun2d::{Body, Shape, Vec2, World};
    /// let mut world = World::default();
    /// let hammer = world.add_body(Body::dynamic().shape(Shape::rect(2.0, 1.0).offset([1.0, 0.0])))?;
    /// world.body_mut(hammer)?.scale([-2.0, 2.0])?;
    /// assert_eq!((world.body(hammer)?.mass(), world.body(hammer)?.center()), (8.0, Vec2::new(-2.0, 0.0)));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a factor is zero or not finite, or if anything on the body would become too small or too large. The body is
    /// then unchanged.
    #[doc(alias = "mirror", alias = "flip", alias = "resize", alias = "set_scale")]
    pub fn scale(&mut self, factors: impl Into<Vec2>) -> Result {
        record!(self.scale(factors: Vec2));
        if !FACTORS.contains(&factors.x.abs()) || !FACTORS.contains(&factors.y.abs()) {
            let problem = format_args!("is {factors}; give two factors of either sign, with sizes in {FACTORS:?}");
            return Err(Error::invalid("scale", problem));
        }
        if factors == Vec2::new(1.0, 1.0) {
            return Ok(());
        }
        self.world.scale_body(self.index, Scale(factors)).map_err(|cause| {
            Error::invalid("scale", format_args!("is {factors}, which this body cannot take. After it, {cause}"))
        })
    }
}

impl World {
    fn scale_body(&mut self, body: BodyIndex, scale: Scale) -> Result {
        let core = &mut self.core;
        let shapes: Vec<u32> = core.shapes.of_body(&core.graph.bodies.records[body]).collect();
        let scaled = |(index, &shape): (usize, &u32)| {
            core.scaled_shape(shape, scale).map_err(|error| error.inside(format_args!("shapes[{index}]")))
        };
        let blueprints = shapes.iter().enumerate().map(scaled).collect::<Result<Vec<_>>>()?;
        let old_parts: usize = shapes.iter().map(|&shape| core.shapes.records[shape].part_count as usize).sum();
        let new_parts: usize = blueprints.iter().map(|blueprint| blueprint.convexes.len()).sum();
        core.check_room(new_parts.saturating_sub(old_parts))?;
        let overrides = core.scaled_overrides(body, scale, &shapes, &blueprints);
        overrides.check()?;
        let frames = core.scaled_joint_frames(body, scale)?;
        self.features.all().try_for_each(|feature| feature.check_scale(core.id_of(body), scale))?;

        // Nothing can fail from here on.
        core.withdraw_parts(core.graph.bodies.records[body].first_part, usize::MAX);
        shapes.into_iter().zip(blueprints).for_each(|(shape, blueprint)| core.rebuild_shape(shape, blueprint));
        let record = &mut core.graph.bodies.records[body];
        record.options.overrides = overrides;
        if record.options.enabled {
            let first_part = record.first_part;
            core.insert_parts(first_part, usize::MAX);
        }
        core.scale_joints(body, scale, frames);
        self.notify(Edit::Scaled(body, scale));
        self.reshaped(body);
        Ok(())
    }
}

impl Core {
    /// An inertia that is overridden grows as that of the shapes does. With no such shapes, it grows as a disc's does.
    fn scaled_overrides(&self, body: BodyIndex, scale: Scale, shapes: &[u32], scaled: &[Blueprint]) -> MassOverrides {
        let MassOverrides { mass, center, inertia } = self.graph.bodies.records[body].options.overrides;
        let growth_of_inertia = || {
            let before: MassProperties = shapes.iter().map(|&shape| self.shape_mass(shape)).sum();
            let after: MassProperties = scaled.iter().map(Blueprint::mass).sum();
            if before.inertia > 0.0 {
                after.inertia / before.inertia
            } else {
                0.5 * scale.of_area() * scale.0.length_squared()
            }
        };
        MassOverrides {
            mass: mass.map(|mass| mass * scale.of_area()),
            center: center.map(|center| scale.point(center)),
            inertia: inertia.map(|inertia| inertia * growth_of_inertia()),
        }
    }
}
