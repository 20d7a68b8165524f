//! Adds, reads, changes and removes shapes.

use std::mem::MaybeUninit;

use stun2d::ShapeMut;

use crate::access::{World, WorldMut, change, edit, lend, read};
use crate::convert::{take, take_from};
use crate::ids::{BodyId, Collider, ShapeId};
use crate::math::Aabb;
use crate::shape_def::{Belt, Filter, ShapeDef};
use crate::status::{Failure, Result, Status};
use crate::values::{Flag, List};

fn edit_shape(world: WorldMut, shape: ShapeId, work: impl FnOnce(&mut ShapeMut) -> Result) -> Status {
    edit(world, |world| work(&mut world.engine_mut().shape_mut(shape.into())?))
}

/// Adds a shape to a body, and updates the body's mass. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_add_shape(
    world: WorldMut,
    body: BodyId,
    shape: Option<&ShapeDef>,
    out: Option<&mut MaybeUninit<ShapeId>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().add_shape(body.into(), take_from(shape, "shape")?)?))
}

/// Removes a shape, and updates its body's mass.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_remove_shape(world: WorldMut, shape: ShapeId) -> Status {
    edit(world, |world| Ok(world.engine_mut().remove_shape(shape.into())?))
}

/// Gives the body that a shape is on.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_body(
    world: Option<&World>,
    shape: ShapeId,
    out: Option<&mut MaybeUninit<BodyId>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().shape(shape.into())?.body().id()))
}

/// Describes a shape as it is now. Its offset and angle have been applied to its geometry.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_definition(
    world: WorldMut,
    shape: ShapeId,
    out: Option<&mut MaybeUninit<ShapeDef>>,
) -> Status {
    lend(world, out, |world| Ok(world.engine().shape(shape.into())?.definition()))
}

/// Gives the least box around a shape, in the world.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_aabb(
    world: Option<&World>,
    shape: ShapeId,
    out: Option<&mut MaybeUninit<Aabb>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().shape(shape.into())?.aabb()))
}

/// Lists the shapes that are in a sensor.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_visitors(
    world: WorldMut,
    sensor: ShapeId,
    out: Option<&mut MaybeUninit<List<Collider>>>,
) -> Status {
    lend(world, out, |world| Ok(Vec::from_iter(world.engine().shape(sensor.into())?.visitors())))
}

/// Gives how far the surface of a shape's belt at `index` has moved, clockwise, to scroll a texture by.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_belt_distance(
    world: Option<&World>,
    shape: ShapeId,
    index: usize,
    out: Option<&mut MaybeUninit<f64>>,
) -> Status {
    let missing = || Failure::invalid(format_args!("is {index}; give that of one of the shape's belts")).at("index");
    read(world, out, |world| world.engine().shape(shape.into())?.belt_distance(index).ok_or_else(missing))
}

/// Gives a shape the geometry, offset, angle and edge material ids of `form`, and keeps its other properties.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_set_geometry(world: WorldMut, shape: ShapeId, form: Option<&ShapeDef>) -> Status {
    edit_shape(world, shape, |shape| Ok(shape.set_geometry(&take_from(form, "form")?)?))
}

/// Sets a shape's mass for each unit of area.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_set_density(world: WorldMut, shape: ShapeId, density: f32) -> Status {
    edit_shape(world, shape, |shape| Ok(shape.set_density(density)?))
}

/// Sets a shape's coefficient of friction.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_set_friction(world: WorldMut, shape: ShapeId, friction: f32) -> Status {
    edit_shape(world, shape, |shape| Ok(shape.set_friction(friction)?))
}

/// Sets the share of the speed of approach that a bounce gives back.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_set_restitution(world: WorldMut, shape: ShapeId, restitution: f32) -> Status {
    edit_shape(world, shape, |shape| Ok(shape.set_restitution(restitution)?))
}

/// Sets which shapes a shape collides with.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_set_filter(world: WorldMut, shape: ShapeId, filter: Filter) -> Status {
    edit_shape(world, shape, |shape| Ok(shape.set_filter(take(&filter, "filter")?)))
}

/// Makes a shape a sensor, or solid again.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_set_sensor(world: WorldMut, shape: ShapeId, sensor: Flag) -> Status {
    edit_shape(world, shape, |shape| Ok(shape.set_sensor(sensor.into())?))
}

/// Switches a shape off or on. A disabled shape meets nothing and adds no mass.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_set_enabled(world: WorldMut, shape: ShapeId, enabled: Flag) -> Status {
    edit_shape(world, shape, |shape| Ok(shape.set_enabled(enabled.into())))
}

/// Says whether a shape's contacts and hits are reported.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_set_events(world: WorldMut, shape: ShapeId, events: Flag) -> Status {
    edit_shape(world, shape, |shape| Ok(shape.set_events(events.into())))
}

/// Says whether a shape's contacts go through the hook of a step.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_set_hooks(world: WorldMut, shape: ShapeId, hooks: Flag) -> Status {
    edit_shape(world, shape, |shape| Ok(shape.set_hooks(hooks.into())))
}

/// Sets the game's own number for a shape.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_set_tag(world: WorldMut, shape: ShapeId, tag: u64) -> Status {
    edit_shape(world, shape, |shape| Ok(shape.set_tag(tag)))
}

/// Replaces a shape's belts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_shape_set_belts(
    world: WorldMut,
    shape: ShapeId,
    belts: *const Belt,
    count: usize,
) -> Status {
    // SAFETY: By the contract.
    let belts = unsafe { List::new(belts, count) };
    edit_shape(world, shape, |shape| Ok(shape.set_belts(&take::<_, Vec<_>>(&belts, "belts")?)?))
}

/// Sets all of a shape's belts to one speed.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shape_set_belt_speed(world: WorldMut, shape: ShapeId, speed: f32) -> Status {
    edit_shape(world, shape, |shape| Ok(shape.set_belt_speed(speed)?))
}
