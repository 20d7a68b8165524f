//! Takes out of a file what an older release accepted, and the engine now refuses.

use crate::model::{Body, Command, Scene, Shape};
use crate::warnings::Warnings;

/// A belt on a sensor never moved anything, so the scene runs the same without it.
pub(crate) fn drop_belts_of_sensors(scene: &mut Scene) {
    let mut warnings = Warnings::default();
    drop_from_bodies(&mut scene.bodies, "", &mut warnings);
    for (index, action) in scene.actions.iter_mut().enumerate() {
        match &mut action.command {
            Command::Add { bodies, .. } => drop_from_bodies(bodies, &format!("actions[{index}]."), &mut warnings),
            Command::Carve { shape, .. } => drop_from(shape, format_args!("actions[{index}].shape"), &mut warnings),
            _ => {}
        }
    }
    scene.warnings.extend(warnings.into_lines());
}

fn drop_from_bodies(bodies: &mut [Body], prefix: &str, warnings: &mut Warnings) {
    for (index, body) in bodies.iter_mut().enumerate() {
        for (place, shape) in body.shapes.iter_mut().enumerate() {
            drop_from(shape, format_args!("{prefix}bodies[{index}].shapes[{place}]"), warnings);
        }
    }
}

fn drop_from(shape: &mut Shape, place: impl std::fmt::Display, warnings: &mut Warnings) {
    if shape.sensor && !shape.belts.is_empty() {
        shape.belts.clear();
        warnings.add(place, "a belt on a sensor moves nothing, so it is left out; use a `floor` field");
    }
}
