//! Water and air.

use std::mem::MaybeUninit;

use crate::access::{World, WorldMut, change, edit, lend, read};
use crate::convert::{FromC, ToC, plain, take, take_from};
use crate::ids::{BodyId, WaterId};
use crate::math::{Aabb, Vec2};
use crate::status::{Result, Status};
use crate::values::{Flag, List, Loans, Optional};

/// Where a region of water is when it is calm.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Basin {
    /// Whether it is the outline through `points`. If not, it is `rect`.
    pub is_polygon: Flag,
    /// The box that it fills.
    pub rect: Aabb,
    /// An outline that does not cross itself, in either winding.
    pub points: List<Vec2>,
}

impl FromC<Basin> for stun2d::Basin {
    fn from_c(c: &Basin) -> Result<Self> {
        Ok(if c.is_polygon.into() { Self::Polygon(take(&c.points, "points")?) } else { Self::Rect(c.rect.into()) })
    }
}

impl ToC<Basin> for stun2d::Basin {
    fn to_c(&self, loans: &mut Loans) -> Basin {
        match self {
            Self::Rect(rect) => Basin { rect: rect.to_c(loans), ..Basin::default() },
            Self::Polygon(points) => Basin { is_polygon: true.into(), points: points.to_c(loans), ..Basin::default() },
            _ => unreachable!("the engine has a basin that C lacks"),
        }
    }
}

/// A sine wave that travels on the surface of water. Start from `stun2d_wave`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Wave {
    /// The height of a crest above the calm surface.
    pub amplitude: f32,
    /// The distance between crests.
    pub wavelength: f32,
    /// The speed of the crests, toward +x if gravity is toward -y; by default that of deep water.
    pub speed: Optional<f32>,
}

definition! { Wave = stun2d::Wave, stun2d::Wave::new(0.0, 0.0), { amplitude, wavelength, speed } }

/// The arcade splash: factors from 0 to 1 on the velocity of a dry body, applied once as it enters water.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct EntryDamping {
    /// Whether the water has it.
    pub is_set: Flag,
    /// The factor across gravity.
    pub x: f32,
    /// The factor along gravity.
    pub y: f32,
    /// The factor on spin.
    pub spin: f32,
}

definition! { EntryDamping = Option<stun2d::EntryDamping>, stun2d::EntryDamping::default(), { x, y, spin } }

/// A region of water, which lifts and slows dynamic bodies. Start from `stun2d_water_rect` or `stun2d_water_polygon`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WaterDef {
    /// Where it is.
    pub basin: Basin,
    /// Its mass for each unit of area. A body that is less dense floats.
    pub density: f32,
    /// The drag coefficient of faces that move into it.
    pub drag: f32,
    /// Drag in proportion to speed and to the displaced mass, in 1/s. It makes bobbing die out.
    pub viscosity: f32,
    /// The share of the displaced water that adds to a body's mass and inertia, but not to its weight.
    pub added_mass: f32,
    /// Its velocity.
    pub current: Vec2,
    /// The waves on its surface. Their heights add up.
    pub waves: List<Wave>,
    /// What it does to the velocity of a dry body that enters it.
    pub entry_damping: EntryDamping,
    /// A number of the game's own, which its events carry.
    pub tag: u64,
}

definition! { WaterDef = stun2d::Water, stun2d::Water::default(), {
    basin, density, drag, viscosity, added_mass, current, waves, entry_damping, tag,
}}

/// A fluid that fills all that is not water. Start from `stun2d_air`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Air {
    /// Whether the world has air. A new world has none.
    pub is_set: Flag,
    /// Its mass for each unit of area. A body that is less dense rises.
    pub density: f32,
    /// Its velocity.
    pub wind: Vec2,
    /// The drag coefficient of faces that move into it.
    pub drag: f32,
    /// Drag in proportion to speed and to the displaced mass, in 1/s.
    pub viscosity: f32,
    /// The share of the displaced air that adds to a body's mass and inertia, but not to its weight.
    pub added_mass: f32,
}

definition! { Air = Option<stun2d::Air>, stun2d::Air::default(), { density, wind, drag, viscosity, added_mass } }

/// Still water in the box between two corners.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_water_rect(min: Vec2, max: Vec2) -> WaterDef {
    plain(stun2d::Water::rect(min, max))
}

/// Still water inside an outline. The result points to `points`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_water_polygon(points: *const Vec2, count: usize) -> WaterDef {
    // SAFETY: By the contract, the points stay for as long as the definition is used.
    let points = unsafe { List::new(points, count) };
    WaterDef { basin: Basin { is_polygon: true.into(), points, ..Basin::default() }, ..plain(stun2d::Water::default()) }
}

/// A wave at the speed of deep water.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_wave(amplitude: f32, wavelength: f32) -> Wave {
    plain(stun2d::Wave::new(amplitude, wavelength))
}

/// Still air that is to the default water as real air is to real water.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_air() -> Air {
    plain(Some(stun2d::Air::default()))
}

/// Adds a region of water. Where regions overlap, the one that was added last applies. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_add_water(
    world: WorldMut,
    water: Option<&WaterDef>,
    out: Option<&mut MaybeUninit<WaterId>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().add_water(take_from(water, "water")?)?))
}

/// Describes a region of water, to change and hand to `stun2d_world_set_water`.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_water_definition(
    world: WorldMut,
    water: WaterId,
    out: Option<&mut MaybeUninit<WaterDef>>,
) -> Status {
    lend(world, out, |world| Ok(world.engine().water(water.into())?.clone()))
}

/// Moves, fills, drains or otherwise changes a region of water.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_set_water(world: WorldMut, id: WaterId, water: Option<&WaterDef>) -> Status {
    edit(world, |world| Ok(world.engine_mut().set_water(id.into(), take_from(water, "water")?)?))
}

/// Removes a region of water.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_remove_water(world: WorldMut, water: WaterId) -> Status {
    edit(world, |world| Ok(world.engine_mut().remove_water(water.into())?))
}

/// Gives the water that a point is in, waves included, or none.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_water_at(
    world: Option<&World>,
    point: Vec2,
    out: Option<&mut MaybeUninit<WaterId>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().water_at(point)))
}

/// Finds the surface of water, waves included: straight above a point that is in water, or else straight below it.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_water_surface(
    world: Option<&World>,
    point: Vec2,
    out: Option<&mut MaybeUninit<Optional<Vec2>>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().water_surface(point)))
}

/// Gives the share of a body's area that is in water, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_wet_share(
    world: Option<&World>,
    body: BodyId,
    out: Option<&mut MaybeUninit<f32>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().body(body.into())?.wet_share()))
}

/// Gives the world's air.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_air(world: Option<&World>, out: Option<&mut MaybeUninit<Air>>) -> Status {
    read(world, out, |world| Ok(world.engine().air()))
}

/// Fills the space outside the water with air or, if `air` is zeroed, with a vacuum.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_set_air(world: WorldMut, air: Air) -> Status {
    edit(world, |world| Ok(world.engine_mut().set_air(take::<_, Option<stun2d::Air>>(&air, "air")?)?))
}
