//! Water, air and fields, and the actions on them.

use stun2d::{FieldId, WaterId, World};

use super::Stage;
use super::fault::refusal;
use super::names::Named;
use super::script::Deed;
use crate::model::WaterChanges;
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
        self.world.set_air(scene.world.air).map_err(|error| refusal(error).under("air").under("world"))?;
        for (index, given) in scene.water.iter().enumerate() {
            let id = self
                .world
                .add_water(given.definition.clone())
                .map_err(|error| refusal(error).in_item("water", index))?;
            let name = self.waters.define(given.name.as_deref());
            self.waters.give(name, id, &self.world);
        }
        for (index, given) in scene.fields.iter().enumerate() {
            let id = self
                .world
                .add_field(given.definition.clone())
                .map_err(|error| refusal(error).in_item("fields", index))?;
            let name = self.fields.define(given.name.as_deref());
            self.fields.give(name, id, &self.world);
        }
        Ok(())
    }

    pub(super) fn prepare_water_changes(&mut self, water: &str, changes: WaterChanges) -> Result<Deed, Error> {
        let name = self.waters.resolve("water", water)?;
        Ok(Box::new(move |stage| {
            let id = stage.waters.id(name, &stage.world)?;
            let water = changes.apply(stage.world.water(id)?.clone()).map_err(Error::new)?;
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
