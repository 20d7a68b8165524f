//! Refuses the parts of the scene format that the engine lacks, so that no scene runs with a part left out.

use crate::{Error, Scene, model};

pub(super) fn error(feature: &str) -> Error {
    Error::new(format_args!("this release of stun2d has no support for {feature}; leave it out"))
}

fn refuse(used: bool, key: &str, feature: &str) -> Result<(), Error> {
    if used { Err(error(feature).under(key)) } else { Ok(()) }
}

pub(super) fn refuse_in(scene: &Scene) -> Result<(), Error> {
    refuse(scene.world.air.is_some(), "world.air", "air")?;
    refuse(!scene.water.is_empty(), "water", "water")?;
    refuse(!scene.fields.is_empty(), "fields", "fields")
}

pub(super) fn refuse_in_body(body: &model::Body) -> Result<(), Error> {
    refuse(body.hull.is_some(), "hull", "water")
}
