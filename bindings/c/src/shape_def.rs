//! The description of a shape, with its filter and its belts.

use std::mem::MaybeUninit;

use crate::convert::{FromC, ToC, plain, take};
use crate::geometry::Geometry;
use crate::math::Vec2;
use crate::status::Result;
use crate::values::{Flag, List, Loans, Optional};

/// How two shapes' frictions or restitutions make the pair's. If both shapes choose, the later in this list applies.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Combine {
    /// No choice. If neither shape has one, friction is the geometric mean, and restitution is the greater.
    Default,
    /// The square root of the product.
    GeometricMean,
    /// Half the sum.
    Average,
    /// The lesser.
    Min,
    /// The product.
    Multiply,
    /// The greater.
    Max,
}

choice! { Combine = Option<stun2d::Combine> {
    Default = None,
    GeometricMean = Some(stun2d::Combine::GeometricMean),
    Average = Some(stun2d::Combine::Average),
    Min = Some(stun2d::Combine::Min),
    Multiply = Some(stun2d::Combine::Multiply),
    Max = Some(stun2d::Combine::Max),
}}

/// Two shapes collide if each one's mask has a bit of the other's category, unless their group says otherwise.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Filter {
    /// What the shape is, as bits.
    pub category: u64,
    /// The categories that it collides with.
    pub mask: u64,
    /// Shapes of one positive group always collide, and those of one negative group never do. 0 is no group.
    pub group: i32,
    /// Groups with one number are the same group only if they have the same scope.
    pub scope: u32,
}

definition! { Filter = stun2d::Filter, stun2d::Filter::new(), { category, mask, group, scope } }

/// The part of a shape's surface that a belt covers.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum BeltRegion {
    /// All of it.
    All,
    /// Where the outward normal is within 45 degrees of `direction`.
    Face,
    /// Where the angle about the body's origin is between `from` and `to`, counter-clockwise.
    Arc,
}

choice!(BeltRegion { All, Face, Arc });

/// A surface that moves, and drags along by friction whatever touches it. Start from `stun2d_belt`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Belt {
    /// Where on the shape it is.
    pub region: MaybeUninit<BeltRegion>,
    /// The direction of a face, in the body's frame.
    pub direction: Vec2,
    /// The angle at which an arc starts.
    pub from: f32,
    /// The angle at which an arc ends.
    pub to: f32,
    /// The surface's speed. Positive is clockwise, so that a top face moves toward +x.
    pub speed: f32,
    /// The speed at the end of an arc. It varies linearly from `speed` at the start.
    pub speed_end: Optional<f32>,
}

impl FromC<Belt> for stun2d::Belt {
    fn from_c(c: &Belt) -> Result<Self> {
        let mut belt = match take(&c.region, "region")? {
            BeltRegion::All => Self::new(c.speed),
            BeltRegion::Face => Self::face(c.direction, c.speed),
            BeltRegion::Arc => Self::arc(c.from, c.to, c.speed),
        };
        belt.speed_end = take(&c.speed_end, "speed_end")?;
        Ok(belt)
    }
}

impl ToC<Belt> for stun2d::Belt {
    fn to_c(&self, _: &mut Loans) -> Belt {
        let (region, direction, [from, to]) = match self.region {
            stun2d::BeltRegion::Face { direction, .. } => (BeltRegion::Face, direction.into(), [0.0; 2]),
            stun2d::BeltRegion::Arc { from, to, .. } => (BeltRegion::Arc, Vec2::default(), [from, to]),
            _ => (BeltRegion::All, Vec2::default(), [0.0; 2]),
        };
        let region = MaybeUninit::new(region);
        Belt { region, direction, from, to, speed: self.speed, speed_end: plain(self.speed_end) }
    }
}

/// The description of a shape, in its body's frame. Start from `stun2d_circle`, `stun2d_box` or another form.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ShapeDef {
    /// Its form.
    pub geometry: Geometry,
    /// Where its origin is in the body's frame.
    pub offset: Vec2,
    /// How far it is turned about its own origin.
    pub angle: f32,
    /// Its mass for each unit of area.
    pub density: f32,
    /// The coefficient of friction.
    pub friction: f32,
    /// The coefficient while the surfaces are not sliding; by default the same as `friction`.
    pub static_friction: Optional<f32>,
    /// How its friction combines with another shape's.
    pub friction_combine: MaybeUninit<Combine>,
    /// The share of the speed of approach that a bounce gives back.
    pub restitution: f32,
    /// How its restitution combines with another shape's.
    pub restitution_combine: MaybeUninit<Combine>,
    /// Resists rolling with a torque of up to this times the radius times the normal force.
    pub rolling_resistance: f32,
    /// A number of the game's own for what the surface is made of. Hits and queries report it.
    pub material_id: u16,
    /// For a chain, the material id of each edge. Edge i starts at point i.
    pub edge_material_ids: List<u16>,
    /// A number of the game's own, which comes back in events and query hits.
    pub tag: u64,
    /// Which shapes it collides with.
    pub filter: Filter,
    /// Whether it takes part in the world.
    pub enabled: Flag,
    /// Whether it only reports overlaps. A sensor adds no mass.
    pub sensor: Flag,
    /// Whether, as a sensor, it also reports other sensors.
    pub sees_sensors: Flag,
    /// Whether its contacts and hits are reported. Either shape of a pair suffices.
    pub events: Flag,
    /// Whether its contacts go through the hook of `stun2d_world_step_with_hook`.
    pub hooks: Flag,
    /// Makes it a one-way platform, which holds only what comes from this side, in the body's frame.
    pub one_way: Optional<Vec2>,
    /// Regions whose surface moves. Where they overlap, the first applies.
    pub belts: List<Belt>,
}

definition! { ShapeDef = stun2d::Shape, stun2d::Shape::default(), {
    geometry, offset, angle, density, edge_material_ids, tag, filter, enabled, sensor, sees_sensors, events, hooks,
    one_way, belts,
    friction: material.friction,
    static_friction: material.static_friction,
    friction_combine: material.friction_combine,
    restitution: material.restitution,
    restitution_combine: material.restitution_combine,
    rolling_resistance: material.rolling_resistance,
    material_id: material.id,
}}

/// The filter that collides with everything.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_filter() -> Filter {
    plain(stun2d::Filter::new())
}

/// A belt over the whole surface.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_belt(speed: f32) -> Belt {
    plain(stun2d::Belt::new(speed))
}

/// A belt where the surface faces within 45 degrees of `direction`, in the body's frame.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_belt_face(direction: Vec2, speed: f32) -> Belt {
    plain(stun2d::Belt::face(direction, speed))
}

/// A belt between two angles about the body's origin, counter-clockwise.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_belt_arc(from: f32, to: f32, speed: f32) -> Belt {
    plain(stun2d::Belt::arc(from, to, speed))
}
