//! Force fields.

use std::mem::MaybeUninit;

use stun2d::Field;

use crate::access::{World, WorldMut, change, edit, read};
use crate::convert::{FromC, ToC, plain, take, take_from};
use crate::ids::FieldId;
use crate::math::{Aabb, Vec2};
use crate::status::{Result, Status};
use crate::values::{Loans, Optional};

/// The kinds of force field, each with the fields of `Stun2dFieldDef` that it uses.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum FieldKind {
    /// The same `acceleration` all over a `region`.
    Uniform,
    /// A pull of a `strength` toward a `center`, within a `radius` and with a `falloff`.
    Radial,
    /// A `region` of the floor with its own `velocity` and `friction`, for a game that is seen from above.
    Floor,
}

choice!(FieldKind { Uniform, Radial, Floor });

/// How the pull of a radial field depends on the distance r.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Falloff {
    /// The pull is the strength.
    None,
    /// The pull is the strength * (1 - r / radius).
    Linear,
    /// The pull is the strength / r².
    InverseSquare,
}

choice! { Falloff = stun2d::Falloff {
    None = stun2d::Falloff::None,
    Linear = stun2d::Falloff::Linear,
    InverseSquare = stun2d::Falloff::InverseSquare,
}}

/// A region in which dynamic bodies accelerate, whatever their mass. Start from `stun2d_field_uniform` or another kind.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct FieldDef {
    /// Its kind. The fields that the kind does not use are ignored.
    pub kind: MaybeUninit<FieldKind>,
    /// It acts on a body that has a solid shape in one of these categories.
    pub mask: u64,
    /// The box of a uniform field or of a floor.
    pub region: Aabb,
    /// The acceleration in a uniform field.
    pub acceleration: Vec2,
    /// The point that a radial field pulls toward.
    pub center: Vec2,
    /// Its pull, as an acceleration, before falloff. A negative one pushes.
    pub strength: f32,
    /// How far it reaches; by default everywhere.
    pub radius: Optional<f32>,
    /// How it weakens with distance.
    pub falloff: MaybeUninit<Falloff>,
    /// The velocity of a floor.
    pub velocity: Vec2,
    /// A factor on the friction and the grip of the bodies on a floor. Ice has about 0.1.
    pub friction: f32,
}

impl FromC<FieldDef> for Field {
    fn from_c(c: &FieldDef) -> Result<Self> {
        let Aabb { min, max } = c.region;
        let field = match (take(&c.kind, "kind")?, take(&c.radius, "radius")?) {
            (FieldKind::Uniform, _) => Self::uniform(min, max, c.acceleration),
            (FieldKind::Floor, _) => Self::floor(min, max, c.velocity, c.friction),
            (FieldKind::Radial, None) => Self::radial(c.center, c.strength, take(&c.falloff, "falloff")?),
            (FieldKind::Radial, Some(radius)) => {
                Self::radial_within(c.center, radius, c.strength, take(&c.falloff, "falloff")?)
            }
        };
        Ok(field.mask(c.mask))
    }
}

impl ToC<FieldDef> for Field {
    fn to_c(&self, _: &mut Loans) -> FieldDef {
        let blank = |kind| {
            let (region, acceleration, center, strength, radius, velocity, friction) = Default::default();
            let (kind, mask, falloff) = (MaybeUninit::new(kind), self.mask, plain(stun2d::Falloff::default()));
            FieldDef { kind, mask, region, acceleration, center, strength, radius, falloff, velocity, friction }
        };
        match self.kind {
            stun2d::FieldKind::Uniform { region, acceleration, .. } => {
                FieldDef { region: region.into(), acceleration: acceleration.into(), ..blank(FieldKind::Uniform) }
            }
            stun2d::FieldKind::Radial { center, strength, radius, falloff, .. } => {
                let (center, radius, falloff) = (center.into(), plain(radius), plain(falloff));
                FieldDef { center, strength, radius, falloff, ..blank(FieldKind::Radial) }
            }
            stun2d::FieldKind::Floor { region, velocity, friction, .. } => {
                FieldDef { region: region.into(), velocity: velocity.into(), friction, ..blank(FieldKind::Floor) }
            }
            _ => unreachable!("the engine has a field that C lacks"),
        }
    }
}

/// An acceleration in the box between two corners: a fan or a lift.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_field_uniform(min: Vec2, max: Vec2, acceleration: Vec2) -> FieldDef {
    plain(Field::uniform(min, max, acceleration))
}

/// A pull toward a point: a planet or a magnet. A negative strength pushes.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_field_radial(center: Vec2, strength: f32, falloff: MaybeUninit<Falloff>) -> FieldDef {
    FieldDef { falloff, ..plain(Field::radial(center, strength, stun2d::Falloff::default())) }
}

/// A zone of the floor in the box between two corners. It acts only on bodies that have friction with the floor.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_field_floor(min: Vec2, max: Vec2, velocity: Vec2, friction: f32) -> FieldDef {
    plain(Field::floor(min, max, velocity, friction))
}

/// Adds a force field. Where fields overlap, they add up. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_add_field(
    world: WorldMut,
    field: Option<&FieldDef>,
    out: Option<&mut MaybeUninit<FieldId>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().add_field(take_from(field, "field")?)?))
}

/// Describes a force field, to change and hand to `stun2d_world_set_field`.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_field_definition(
    world: Option<&World>,
    field: FieldId,
    out: Option<&mut MaybeUninit<FieldDef>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().field(field.into())?.clone()))
}

/// Moves or changes a force field.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_set_field(world: WorldMut, id: FieldId, field: Option<&FieldDef>) -> Status {
    edit(world, |world| Ok(world.engine_mut().set_field(id.into(), take_from(field, "field")?)?))
}

/// Removes a force field.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_remove_field(world: WorldMut, field: FieldId) -> Status {
    edit(world, |world| Ok(world.engine_mut().remove_field(field.into())?))
}
