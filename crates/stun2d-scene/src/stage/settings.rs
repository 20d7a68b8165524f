//! The `world` of a scene file.

use stun2d::World;

use super::fault::refusal;
use crate::{Error, model};

/// Seconds in a step, unless the scene says otherwise.
pub(super) const DEFAULT_DT: f32 = 1.0 / 60.0;

/// Gives an empty world, and the duration of its steps.
pub(super) fn build(given: &model::World) -> Result<(World, f32), Error> {
    let mut world = World::with_settings(given.definition).map_err(refusal)?;
    world.set_bounds(given.bounds).map_err(refusal)?;
    Ok((world, check_dt(given.dt.unwrap_or(DEFAULT_DT))?))
}

/// Only a step can tell whether the engine takes a duration.
pub(super) fn check_dt(dt: f32) -> Result<f32, Error> {
    World::default().step(dt).map(|()| dt).map_err(refusal)
}
