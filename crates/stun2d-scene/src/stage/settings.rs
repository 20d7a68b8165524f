//! The `world` of a scene file.

use stun2d::{Settings, World};

use super::fault::refusal;
use crate::{Error, model};

/// Seconds in a step, unless the scene says otherwise.
const DEFAULT_DT: f32 = 1.0 / 60.0;

/// Gives an empty world, and the duration of its steps.
pub(super) fn build(given: &model::World) -> Result<(World, f32), Error> {
    let settings = Settings::new()
        .units_per_meter(given.units_per_meter)
        .sleep(given.sleep)
        .maybe(given.gravity, Settings::gravity)
        .maybe(given.substeps, Settings::substeps)
        .maybe(given.hit_speed, Settings::hit_speed)
        .maybe(given.max_speed, Settings::max_speed);
    let mut world = World::with_settings(settings).map_err(refusal)?;
    world.set_bounds(given.bounds.as_ref().map(|bounds| stun2d::Aabb::new(bounds.min, bounds.max))).map_err(refusal)?;
    let dt = given.dt.unwrap_or(DEFAULT_DT);
    // Only a step can tell whether the engine takes this `dt`.
    world.clone().step(dt).map_err(refusal)?;
    Ok((world, dt))
}

/// Lets a builder keep its own default where the file has no value.
pub(super) trait Maybe: Sized {
    fn maybe<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<Builder> Maybe for Builder {}
