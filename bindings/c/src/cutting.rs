//! Slices, shatters, carves, fills and explosions, and the outlines of what they leave.

use std::mem::MaybeUninit;

use crate::access::{WorldMut, change, lend};
use crate::convert::{ToC, plain, required, take, take_from};
use crate::ids::BodyId;
use crate::math::{Aabb, Vec2};
use crate::query_filter::{QueryFilter, filtered};
use crate::shape_def::ShapeDef;
use crate::status::Status;
use crate::values::{List, Loans, Optional};

/// A polygon, which may be concave and have holes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Outline {
    /// The corners of the outer ring, counter-clockwise.
    pub points: List<Vec2>,
    /// The corners of each hole, clockwise.
    pub holes: List<List<Vec2>>,
}

impl ToC<Outline> for stun2d::Outline {
    fn to_c(&self, loans: &mut Loans) -> Outline {
        Outline { points: self.points().to_c(loans), holes: self.holes().to_c(loans) }
    }
}

/// A new body that was part of another. It has its parent's origin and angle, so the two share one frame.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Piece {
    /// The new body.
    pub body: BodyId,
    /// One for each of its solid shapes that has area, in the parent's frame, to cut a sprite by.
    pub outlines: List<Outline>,
}

record!(Piece = stun2d::Piece { body, outlines });

/// What a slice did to one body.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Split {
    /// The body. It is gone, unless it has anchors that still hold something.
    pub body: BodyId,
    /// Its tag.
    pub tag: u64,
    /// The pieces that replaced it or, if it has anchors, that fell from it.
    pub pieces: List<Piece>,
    /// The box around the material that it lost, in its own frame.
    pub changed: Aabb,
}

record!(Split = stun2d::Split { body: body.id, tag: body.tag, pieces, changed });

/// What a carve did to one body.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Carving {
    /// The body. It is gone if nothing is left of it, or if it has no anchors and fell into pieces.
    pub body: BodyId,
    /// Its tag.
    pub tag: u64,
    /// The area that was removed, crumbs included.
    pub area: f32,
    /// The remains that were too thin to simulate, and were removed too, in the body's frame.
    pub crumbs: List<Outline>,
    /// The pieces that it fell into or, if it has anchors, that fell from it.
    pub pieces: List<Piece>,
    /// A box around the material that it lost, in its own frame.
    pub changed: Aabb,
}

record!(Carving = stun2d::Carving { body: body.id, tag: body.tag, area, crumbs, pieces, changed });

/// What a fill did to a body.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Filling {
    /// The area that was added.
    pub area: f32,
    /// The pieces that fell from it, if it has anchors.
    pub pieces: List<Piece>,
    /// The box around the material that it gained or lost, in its own frame. With none, `min` exceeds `max`.
    pub changed: Aabb,
}

record!(Filling = stun2d::Filling { area, pieces, changed });

/// What an explosion did to one body.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Blast {
    /// The body. One that is not dynamic is listed too, though it does not move.
    pub body: BodyId,
    /// Its tag.
    pub tag: u64,
    /// The impulse that it took.
    pub impulse: Vec2,
    /// The angular impulse that it took, about its centre of mass.
    pub angular_impulse: f32,
}

record!(Blast = stun2d::Blast { body: body.id, tag: body.tag, impulse, angular_impulse });

/// How a body is to break. Start from `stun2d_shatter`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shatter {
    /// How many pieces it breaks into, from 2 to 4,096.
    pub pieces: u32,
    /// The point of the world around which the shards are smallest; by default the centre of mass.
    pub point: Optional<Vec2>,
    /// Chooses the pattern of cracks.
    pub seed: u64,
}

definition! { Shatter = stun2d::Shatter, stun2d::Shatter::new(0), { pieces, point, seed } }

/// Breaks a body into this many pieces, around its centre of mass.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_shatter(pieces: u32) -> Shatter {
    plain(stun2d::Shatter::new(pieces))
}

/// Separates every cuttable body wherever a segment goes right across its material, and parts the cords that it
/// crosses. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_slice(
    world: WorldMut,
    from: Vec2,
    to: Vec2,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<List<Split>>>,
) -> Status {
    change(world, out, |world| Ok(filtered(filter, |filter| world.engine_mut().slice_with(from, to, filter))?))
}

/// Slices along a path through 2 to 1,024 points. A closed loop cuts out what it encloses. `out` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_world_slice_path(
    world: WorldMut,
    points: *const Vec2,
    count: usize,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<List<Split>>>,
) -> Status {
    // SAFETY: By the contract.
    let points = unsafe { List::new(points, count) };
    change(world, out, |world| {
        let points = points.get("points")?.iter().copied();
        Ok(filtered(filter, |filter| world.engine_mut().slice_path_with(points, filter))?)
    })
}

/// Slices one body, cuttable or not. There are no pieces if it stays whole. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_slice_body(
    world: WorldMut,
    body: BodyId,
    from: Vec2,
    to: Vec2,
    out: Option<&mut MaybeUninit<List<Piece>>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().slice_body(body.into(), from, to)?))
}

/// Breaks a body, cuttable or not, into shards. There are fewer only if more would be too thin. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_shatter(
    world: WorldMut,
    body: BodyId,
    shatter: Shatter,
    out: Option<&mut MaybeUninit<List<Piece>>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().shatter(body.into(), take(&shatter, "shatter")?)?))
}

/// Subtracts a shape from every cuttable body. Its offset and angle place it in the world. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_carve(
    world: WorldMut,
    shape: Option<&ShapeDef>,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<List<Carving>>>,
) -> Status {
    change(world, out, |world| {
        let shape = take_from(shape, "shape")?;
        Ok(filtered(filter, |filter| world.engine_mut().carve_with(&shape, filter))?)
    })
}

/// Adds to a body the part of a shape that is empty space. Its offset and angle place it in the world. `out` may be
/// null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_fill(
    world: WorldMut,
    body: BodyId,
    shape: Option<&ShapeDef>,
    out: Option<&mut MaybeUninit<Filling>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().fill(body.into(), &take_from(shape, "shape")?)?))
}

/// Pushes the bodies that a blast can see away from `center`. `impulse` is for each unit of width that faces the blast,
/// and falls linearly to 0 at `radius`. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_explode(
    world: WorldMut,
    center: Vec2,
    radius: f32,
    impulse: f32,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<List<Blast>>>,
) -> Status {
    let explosion = stun2d::Explosion::new(center, radius, impulse);
    change(world, out, |world| Ok(filtered(filter, |filter| world.engine_mut().explode_with(explosion, filter))?))
}

/// Lists the outline of each connected area of a body's solid shapes, in its own frame. They are clipped to `region`,
/// which is in that frame too, and may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_outlines(
    world: WorldMut,
    body: BodyId,
    region: Option<&Aabb>,
    out: Option<&mut MaybeUninit<List<Outline>>>,
) -> Status {
    lend(world, out, |world| {
        let body = world.engine().body(body.into())?;
        Ok(region.map_or_else(|| Ok(body.outlines()), |&region| body.outlines_in(region.into()))?)
    })
}

/// Lists the corners of counter-clockwise triangles that cover an outline, three for each, to draw it with. The world
/// only owns the list.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_outline_triangles(
    world: WorldMut,
    outline: Option<&Outline>,
    out: Option<&mut MaybeUninit<List<Vec2>>>,
) -> Status {
    lend(world, out, |_| {
        let Outline { points, holes } = required(outline, "outline")?;
        let points: Vec<stun2d::Vec2> = take(points, "outline.points")?;
        let holes: Vec<Vec<stun2d::Vec2>> = take(holes, "outline.holes")?;
        Ok(stun2d::Outline::new(points)?.with_holes(holes)?.triangles().into_flattened())
    })
}
