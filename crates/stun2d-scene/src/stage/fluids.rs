//! Water, air and fields, and the actions on them.

use stun2d::{Aabb, Air, Basin, EntryDamping, Falloff, Field, FieldId, Water, WaterId, Wave, World};

use super::Stage;
use super::fault::refusal;
use super::names::Named;
use super::script::Deed;
use super::settings::Maybe;
use crate::model::{self, Point};
use crate::{Error, Scene};

impl Named for WaterId {
    const KIND: &'static str = "water";

    fn is_in(self, world: &World) -> bool {
        world.water(self).is_ok()
    }
}

impl Named for FieldId {
    const KIND: &'static str = "field";

    fn is_in(self, world: &World) -> bool {
        world.field(self).is_ok()
    }
}

impl Stage {
    /// Comes before the bodies, so that those that start asleep stay so.
    pub(super) fn add_fluids(&mut self, scene: &Scene) -> Result<(), Error> {
        let air = scene.world.air.as_ref().map(air);
        self.world.set_air(air).map_err(|error| refusal(error).under("air").under("world"))?;
        for (index, given) in scene.water.iter().enumerate() {
            let id = self.world.add_water(water(given)).map_err(|error| refusal(error).in_item("water", index))?;
            let name = self.waters.for_new(given.name.as_deref());
            self.waters.give(name, id, &self.world);
        }
        for (index, given) in scene.fields.iter().enumerate() {
            let id = self.world.add_field(field(given)).map_err(|error| refusal(error).in_item("fields", index))?;
            let name = self.fields.for_new(given.name.as_deref());
            self.fields.give(name, id, &self.world);
        }
        Ok(())
    }

    pub(super) fn prepare_water_changes(&mut self, water: &str, changes: Changes) -> Result<Deed, Error> {
        let name = self.waters.resolve("water", water)?;
        Ok(Box::new(move |stage| {
            let id = stage.waters.id(name, &stage.world)?;
            let water = changes.apply(stage.world.water(id)?.clone());
            Ok(stage.world.set_water(id, water)?)
        }))
    }

    pub(super) fn prepare_fluid_removal(&mut self, water: Option<&str>, field: Option<&str>) -> Result<Deed, Error> {
        let water = water.map(|name| self.waters.resolve("water", name)).transpose()?;
        let field = field.map(|name| self.fields.resolve("field", name)).transpose()?;
        Ok(Box::new(move |Stage { world, waters, fields, .. }| {
            let water = water.map_or(Ok(()), |name| Ok(world.remove_water(waters.id(name, world)?)?));
            water.and(field.map_or(Ok(()), |name| Ok(world.remove_field(fields.id(name, world)?)?)))
        }))
    }
}

/// The keys of a `set_water` action.
pub(super) struct Changes {
    pub min: Option<Point>,
    pub max: Option<Point>,
    pub points: Option<Vec<Point>>,
    pub density: Option<f32>,
    pub drag: Option<f32>,
    pub viscosity: Option<f32>,
    pub added_mass: Option<f32>,
    pub current: Option<Point>,
    pub waves: Option<Vec<model::Wave>>,
    pub entry_damping: Option<model::EntryDamping>,
}

impl Changes {
    fn apply(&self, mut water: Water) -> Water {
        if let Some(points) = &self.points {
            water.basin = Basin::Polygon(points.iter().map(|&point| point.into()).collect());
        } else if self.min.is_some() || self.max.is_some() {
            // A corner that is not given stays where the box around the water has it.
            let old = match &water.basin {
                Basin::Polygon(points) => Aabb::around(points.iter().copied()),
                &Basin::Rect(rect) => rect,
                _ => Aabb::EMPTY,
            };
            water.basin =
                Basin::Rect(Aabb::new(self.min.unwrap_or(old.min.into()), self.max.unwrap_or(old.max.into())));
        }
        if let Some(waves) = &self.waves {
            let wave = |it: &model::Wave| Wave::new(it.amplitude, it.wavelength).maybe(it.speed, Wave::speed);
            water.waves = waves.iter().map(wave).collect();
        }
        water
            .maybe(self.density, Water::density)
            .maybe(self.drag, Water::drag)
            .maybe(self.viscosity, Water::viscosity)
            .maybe(self.added_mass, Water::added_mass)
            .maybe(self.current, Water::current)
            .maybe(self.entry_damping.as_ref().map(|it| EntryDamping::new(it.x, it.y, it.spin)), Water::entry_damping)
    }
}

fn water(given: &model::Water) -> Water {
    let model::Water { min, max, points, density, drag, viscosity, added_mass, current, waves, entry_damping, .. } =
        given.clone();
    let (current, waves) = (Some(current), Some(waves));
    Changes { min, max, points, density, drag, viscosity, added_mass, current, waves, entry_damping }
        .apply(Water::rect([0.0; 2], [0.0; 2]))
}

fn air(given: &model::Air) -> Air {
    (given.density.map_or_else(Air::default, Air::new))
        .wind(given.wind)
        .maybe(given.drag, Air::drag)
        .maybe(given.viscosity, Air::viscosity)
        .maybe(given.added_mass, Air::added_mass)
}

fn field(given: &model::Field) -> Field {
    let field = match given.kind {
        model::FieldKind::Uniform { min, max, acceleration } => Field::uniform(min, max, acceleration),
        model::FieldKind::Radial { center, strength, radius, falloff } => {
            let falloff = match falloff {
                model::Falloff::None => Falloff::None,
                model::Falloff::Linear => Falloff::Linear,
                model::Falloff::InverseSquare => Falloff::InverseSquare,
            };
            match radius {
                Some(radius) => Field::radial_within(center, radius, strength, falloff),
                None => Field::radial(center, strength, falloff),
            }
        }
    };
    field.mask(given.mask)
}
