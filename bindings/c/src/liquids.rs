//! Liquid that flows.

use std::mem::MaybeUninit;

use bytemuck::cast_slice;
use stun2d::{Liquid, LiquidRef};

use crate::access::{World, WorldMut, change, edit, lend, read};
use crate::convert::{plain, take_from};
use crate::cutting::Outline;
use crate::ids::LiquidId;
use crate::math::{Aabb, Vec2, checked_blend};
use crate::shape_def::{Filter, ShapeDef};
use crate::status::Status;
use crate::values::{Flag, List, Optional};

/// A jet of liquid. It pours an area of `width` times its speed in each second. Under a surface, it only pumps.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Emitter {
    /// The middle of its mouth, in the world.
    pub position: Vec2,
    /// The velocity of the jet. With none, the emitter is off.
    pub velocity: Vec2,
    /// The width of the jet.
    pub width: f32,
    /// How fast the mouth moves, if the game carries it on a body. The jet has this velocity besides its own.
    pub mouth_velocity: Vec2,
}

definition! { Emitter = stun2d::Emitter, stun2d::Emitter::new([0.0; 2], [0.0; 2], 0.0), { position, velocity, width, mouth_velocity } }

/// A kind of liquid, with the emitters that pour it and the drains that take it away. Start from `stun2d_liquid`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LiquidDef {
    /// The distance between particles; 0.1 m by default. All the liquids of a world have the same.
    pub spacing: Optional<f32>,
    /// Its mass for each unit of area.
    pub density: f32,
    /// The kinematic viscosity. It is 0 for water. At the default spacing, 0.2 looks like honey.
    pub viscosity: f32,
    /// The energy of a unit of length of its surface.
    pub surface_tension: f32,
    /// The depth down to which it keeps its volume within 3%; by default 5 m, or from 50 to 100 spacings.
    pub depth: Optional<f32>,
    /// The shapes, the fields and the other liquids that it meets.
    pub filter: Filter,
    /// The jets that add to it.
    pub emitters: List<Emitter>,
    /// Boxes of the world in which its particles vanish.
    pub drains: List<Aabb>,
    /// A number of the game's own, which its events carry.
    pub tag: u64,
}

definition! { LiquidDef = Liquid, Liquid::new(), {
    spacing, density, viscosity, surface_tension, depth, filter, emitters, drains, tag,
}}

/// A drop of liquid, whose area is the square of the spacing.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Particle {
    /// Where it is.
    pub position: Vec2,
    /// How fast it moves.
    pub velocity: Vec2,
}

ready!(Particle);

/// What a liquid is like now.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LiquidState {
    /// How much of it there is.
    pub area: f32,
    /// The distance between its particles.
    pub spacing: f32,
    /// Whether any of its particles is awake.
    pub is_awake: Flag,
}

ready!(LiquidState);

/// Where a ray meets a liquid.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LiquidHit {
    /// Whether there is a hit.
    pub is_set: Flag,
    /// The point on the liquid's surface.
    pub point: Vec2,
    /// The direction away from the particle that was hit.
    pub normal: Vec2,
    /// The share of the ray before the hit. It is 0 if the ray starts in the liquid.
    pub fraction: f32,
    /// The liquid's velocity there.
    pub velocity: Vec2,
}

record!(LiquidHit = Option<stun2d::LiquidHit> { point, normal, fraction, velocity });

/// Water that flows.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_liquid() -> LiquidDef {
    plain(Liquid::new())
}

/// Adds a kind of liquid, with no particles yet: pour it, or give it an emitter. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_add_liquid(
    world: WorldMut,
    liquid: Option<&LiquidDef>,
    out: Option<&mut MaybeUninit<LiquidId>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().add_liquid(take_from(liquid, "liquid")?)?))
}

/// Describes a liquid, to change and hand to `stun2d_world_set_liquid`.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_liquid_definition(
    world: WorldMut,
    liquid: LiquidId,
    out: Option<&mut MaybeUninit<LiquidDef>>,
) -> Status {
    lend(world, out, |world| Ok(world.engine().liquid(liquid.into())?.definition().clone()))
}

/// Changes a liquid, or moves, opens or shuts its emitters and drains. Its spacing cannot change.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_set_liquid(world: WorldMut, id: LiquidId, liquid: Option<&LiquidDef>) -> Status {
    edit(world, |world| Ok(world.engine_mut().set_liquid(id.into(), take_from(liquid, "liquid")?)?))
}

/// Removes a liquid with all its particles.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_remove_liquid(world: WorldMut, liquid: LiquidId) -> Status {
    edit(world, |world| Ok(world.engine_mut().remove_liquid(liquid.into())?))
}

/// Lists the liquids.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_liquids(world: WorldMut, out: Option<&mut MaybeUninit<List<LiquidId>>>) -> Status {
    lend(world, out, |world| Ok(Vec::from_iter(world.engine().liquids().map(LiquidRef::id))))
}

/// Fills the part of a shape that is empty space with liquid, and gives the area that was added. The shape's offset and
/// angle place it in the world. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_liquid_pour(
    world: WorldMut,
    liquid: LiquidId,
    shape: Option<&ShapeDef>,
    velocity: Vec2,
    out: Option<&mut MaybeUninit<f32>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().pour(liquid.into(), &take_from(shape, "shape")?, velocity)?))
}

/// Adds a particle at each of `count` points. `velocities` has one for each, or is null. Points that are much nearer
/// than the spacing fly apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_liquid_add_particles(
    world: WorldMut,
    liquid: LiquidId,
    points: *const Vec2,
    velocities: *const Vec2,
    count: usize,
) -> Status {
    let velocity_count = if velocities.is_null() { 0 } else { count };
    // SAFETY: By the contract.
    let (points, velocities) = unsafe { (List::new(points, count), List::new(velocities, velocity_count)) };
    edit(world, |world| {
        let (points, velocities) = (points.get("points")?, velocities.get("velocities")?);
        Ok(world.add_particles(liquid.bits, cast_slice(points), cast_slice(velocities))?)
    })
}

/// Removes the particles that are in a shape, and gives their area. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_liquid_drain(
    world: WorldMut,
    liquid: LiquidId,
    shape: Option<&ShapeDef>,
    out: Option<&mut MaybeUninit<f32>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().drain(liquid.into(), &take_from(shape, "shape")?)?))
}

/// Gives how much of a liquid there is, and whether it is awake.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_liquid_state(
    world: Option<&World>,
    liquid: LiquidId,
    out: Option<&mut MaybeUninit<LiquidState>>,
) -> Status {
    read(world, out, |world| {
        let liquid = world.engine().liquid(liquid.into())?;
        Ok(LiquidState { area: liquid.area(), spacing: liquid.spacing(), is_awake: liquid.is_awake().into() })
    })
}

/// Gives how much of a liquid is in a shape.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_liquid_area_in(
    world: Option<&World>,
    liquid: LiquidId,
    shape: Option<&ShapeDef>,
    out: Option<&mut MaybeUninit<f32>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().liquid(liquid.into())?.area_in(&take_from(shape, "shape")?)?))
}

/// Finds where a segment first meets a liquid. Shapes are not in the way.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_liquid_cast_ray(
    world: Option<&World>,
    liquid: LiquidId,
    from: Vec2,
    to: Vec2,
    out: Option<&mut MaybeUninit<LiquidHit>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().liquid(liquid.into())?.cast_ray(from, to)?))
}

/// Lists a liquid's particles, a share `blend` of the way through the last step. Their order changes in each step.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_liquid_particles(
    world: WorldMut,
    liquid: LiquidId,
    blend: f32,
    out: Option<&mut MaybeUninit<List<Particle>>>,
) -> Status {
    lend(world, out, |world| {
        let blend = checked_blend(blend)?;
        let blended = |particle: stun2d::Particle| Particle {
            position: particle.position_at(blend).into(),
            velocity: particle.velocity.into(),
        };
        Ok(Vec::from_iter(world.engine().liquid(liquid.into())?.particles().map(blended)))
    })
}

/// Lists the outline of each connected part of a liquid, a share `blend` of the way through the last step.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_liquid_outlines(
    world: WorldMut,
    liquid: LiquidId,
    blend: f32,
    out: Option<&mut MaybeUninit<List<Outline>>>,
) -> Status {
    lend(world, out, |world| Ok(world.engine().liquid(liquid.into())?.outlines_at(checked_blend(blend)?)))
}
