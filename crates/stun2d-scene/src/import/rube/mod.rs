//! Imports the JSON that the R.U.B.E. editor and b2dJson export, with the meaning that it has in Box2D 2.3.

mod bodies;
mod file;
mod hull;
mod joints;
mod neighbours;
mod sleep;
mod turns;

use stun2d::Settings;

use crate::json;
use crate::model::{Properties, Property};
use crate::naming::number_repeats;
use crate::warnings::Warnings;
use crate::{Error, Scene};

/// Imports the export that starts at byte `start` of `text`.
pub(crate) fn import(text: &str, start: usize) -> Result<Scene, Error> {
    let file: file::World = json::read(text, start)?;
    let mut warnings = Warnings::default();
    warn_of_settings(&file, &mut warnings);

    let mut bodies = Vec::with_capacity(file.body.len());
    for (index, body) in file.body.iter().enumerate() {
        bodies.push(bodies::convert(body, index, &mut warnings).map_err(|error| error.in_item("body", index))?);
    }
    number_repeats("body", bodies.iter_mut().map(|body| &mut body.name));
    let joints = joints::convert(&file.joint, &bodies, &mut warnings);

    let mut scene = Scene {
        world: Settings::new().gravity(file.gravity.0).sleep(file.allow_sleep).into(),
        bodies,
        joints,
        properties: properties(&file.custom_properties, ""),
        ..Scene::default()
    };
    sleep::settle(&mut scene, &file.body, &mut warnings)?;
    Ok(Scene { warnings: warnings.into_lines(), ..scene })
}

fn warn_of_settings(file: &file::World, warnings: &mut Warnings) {
    let always_on = [
        ("autoClearForces", file.auto_clear_forces),
        ("warmStarting", file.warm_starting),
        ("continuousPhysics", file.continuous_physics),
    ];
    for (key, _) in always_on.iter().filter(|(_, value)| *value == Some(false)) {
        warnings.add(key, "this cannot be turned off");
    }
    if let Some(rate) = file.steps_per_second.map(|rate| rate.0).filter(|&rate| rate != 60.0) {
        warnings
            .add("stepsPerSecond", format_args!("{rate} is not used; to change the step from 1/60 s, set `world.dt`"));
    }
    if !file.image.is_empty() {
        warnings.add("image", format_args!("images have no physics, and are left out ({} in all)", file.image.len()));
    }
}

/// The custom properties, and the editor's folder as `path`. A name may be used once for each kind of value.
fn properties(custom: &[file::CustomProperty], path: &str) -> Properties {
    // The shortest digits, so that 0.1 does not become 0.10000000149.
    let float = |value: f32| Property::Float(value.to_string().parse().unwrap_or(value.into()));
    let mut entries = Vec::new();
    for property in custom {
        let values = [
            property.int.map(Property::Integer),
            property.float.map(|value| float(value.0)),
            property.string.clone().map(Property::Text),
            property.bool.map(Property::Bool),
            property.vec2.map(|vector| Property::List(vector.0.map(float).into())),
            property.color.as_ref().map(|color| Property::List(color.iter().copied().map(Property::Integer).collect())),
        ];
        entries.extend(values.into_iter().flatten().map(|value| (Some(property.name.clone()), value)));
    }
    if !path.is_empty() {
        entries.push((Some("path".to_owned()), Property::Text(path.to_owned())));
    }
    number_repeats("property", entries.iter_mut().map(|(name, _)| name));
    entries.into_iter().filter_map(|(name, value)| Some((name?, value))).collect()
}
