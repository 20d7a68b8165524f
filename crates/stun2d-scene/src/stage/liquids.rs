//! Liquids, and the actions on them.

use stun2d::{Aabb, LiquidId, Shape, Vec2, World};

use super::Stage;
use super::fault::{Outcome, refusal};
use super::names::Named;
use super::script::Deed;
use crate::{Error, model};

impl Named for LiquidId {
    const KIND: &'static str = "liquid";

    fn is_in(self, world: &World) -> bool {
        world.liquid(self).is_ok()
    }
}

/// The shape from `min` to `max`, if the liquid has those keys.
pub(super) fn starting_box(given: &model::Liquid) -> Result<Option<Shape>, Error> {
    match (given.min, given.max) {
        (None, None) => Ok(None),
        (Some(min), Some(max)) if min[0] < max[0] && min[1] < max[1] => {
            let corners = Aabb::new(min, max);
            Ok(Some(Shape::rect(corners.size().x, corners.size().y).offset(corners.center())))
        }
        (Some(_), Some(_)) => Err(Error::new("it is not above and to the right of `min`; swap them").under("max")),
        _ => Err(Error::new("give both `min` and `max`, or neither")),
    }
}

impl Stage {
    /// The names and ids of the liquids that are in the world, in order of creation.
    pub fn liquids(&self) -> impl Iterator<Item = (&str, LiquidId)> {
        self.liquids.present(&self.world)
    }

    /// The liquid of this name, if it is in the world now.
    pub fn liquid_id(&self, name: &str) -> Option<LiquidId> {
        self.liquids.bearer(name, &self.world)
    }

    /// Adds the liquids, with no particles yet.
    pub(super) fn add_liquids(&mut self, liquids: &[model::Liquid]) -> Result<Vec<LiquidId>, Error> {
        let add = |(index, given): (usize, &model::Liquid)| {
            let id = self.world.add_liquid(given.definition.clone());
            let id = id.map_err(|error| refusal(error).in_item("liquids", index))?;
            let name = self.liquids.define(given.name.as_deref());
            self.liquids.give(name, id, &self.world);
            Ok(id)
        };
        liquids.iter().enumerate().map(add).collect()
    }

    /// Comes after the bodies. All exact particles go first, so that what is poured leaves room for them.
    pub(super) fn pour_liquids(&mut self, liquids: &[model::Liquid], ids: &[LiquidId]) -> Result<(), Error> {
        for add in [add_points, fill_shapes] {
            for (index, (given, &id)) in liquids.iter().zip(ids).enumerate() {
                add(&mut self.world, id, given).map_err(|error| error.in_item("liquids", index))?;
            }
        }
        Ok(())
    }

    /// Prepares a `pour` action.
    pub(super) fn prepare_pour(&mut self, liquid: &str, shape: &Shape, velocity: model::Point) -> Result<Deed, Error> {
        let shape = shape.clone();
        self.on_liquid(liquid, move |world, id| Ok(pour(world, id, &shape, velocity.into(), "shape")?))
    }

    /// Prepares a `drain` action.
    pub(super) fn prepare_drain(&mut self, liquid: &str, shape: &Shape) -> Result<Deed, Error> {
        let shape = shape.clone();
        self.on_liquid(liquid, move |world, id| {
            Ok(world.drain(id, &shape).map(drop).map_err(|error| shape_refusal(error, "shape"))?)
        })
    }

    /// Prepares a `set_liquid` action.
    pub(super) fn prepare_liquid_changes(
        &mut self,
        liquid: &str,
        changes: model::LiquidChanges,
    ) -> Result<Deed, Error> {
        self.on_liquid(liquid, move |world, id| {
            let liquid = changes.apply(world.liquid(id)?.definition()).map_err(Error::new)?;
            Ok(world.set_liquid(id, liquid)?)
        })
    }

    /// Prepares an action on the liquid that its `liquid` key names.
    fn on_liquid(
        &mut self,
        name: &str,
        act: impl Fn(&mut World, LiquidId) -> Outcome + Send + Sync + 'static,
    ) -> Result<Deed, Error> {
        let name = self.liquids.resolve("liquid", name)?;
        Ok(Box::new(move |Stage { world, liquids, .. }| {
            let id = liquids.id(name, world)?;
            act(world, id)
        }))
    }
}

/// Pours into a shape that is at `key` in the file, and gives the engine's complaint about the shape that place.
fn pour(world: &mut World, id: LiquidId, shape: &Shape, velocity: Vec2, key: &str) -> Result<(), Error> {
    world.pour(id, shape, velocity).map(drop).map_err(|error| shape_refusal(error, key))
}

/// The engine knows the shape of a pour or a drain as `shape`, and names its keys with nothing in front.
fn shape_refusal(error: stun2d::Error, key: &str) -> Error {
    let error = refusal(error);
    match error.place() {
        "velocity" => error,
        "shape" | "particles" => Error::new(error.cause()).under(key),
        _ => error.under(key),
    }
}

fn add_points(world: &mut World, id: LiquidId, given: &model::Liquid) -> Result<(), Error> {
    let vectors = |points: &[model::Point]| points.iter().copied().map(Vec2::from).collect::<Vec<_>>();
    let mut velocities = vectors(&given.velocities);
    if velocities.is_empty() {
        velocities.resize(given.points.len(), given.velocity.into());
    }
    world.add_particles(id, &vectors(&given.points), &velocities).map_err(refusal)
}

fn fill_shapes(world: &mut World, id: LiquidId, given: &model::Liquid) -> Result<(), Error> {
    let velocity = given.velocity.into();
    starting_box(given)?.map(|shape| pour(world, id, &shape, velocity, "max")).transpose()?;
    let mut shapes = given.shapes.iter().enumerate();
    shapes.try_for_each(|(index, shape)| pour(world, id, shape, velocity, &format!("shapes[{index}]")))
}
