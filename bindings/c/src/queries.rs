//! Ray casts, shape casts, overlaps and nearest points.

use std::mem::MaybeUninit;

use stun2d::{CastHit, Probe};
use stun2d_facade::World as Facade;

use crate::access::{World, WorldMut, lend, read, view};
use crate::convert::{ToC, plain, take_from};
use crate::ids::Collider;
use crate::math::{Aabb, Pose, Vec2};
use crate::query_filter::{QueryFilter, filtered};
use crate::shape_def::ShapeDef;
use crate::status::{Failure, Result, Status, guard};
use crate::values::{Flag, List, Loans, cleared};

/// A ray from one point to another.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Ray {
    /// Its start.
    pub from: Vec2,
    /// Its end.
    pub to: Vec2,
}

/// Where a ray or a cast shape meets a shape. After a miss, `point`, `fraction` and `distance` are those of the end of
/// the way, and the other fields are 0.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Hit {
    /// Whether it met anything.
    pub is_hit: Flag,
    /// What it met.
    pub collider: Collider,
    /// Where, on that shape's surface.
    pub point: Vec2,
    /// The unit vector out of that surface, or zero if the cast starts in the shape.
    pub normal: Vec2,
    /// The share of the way that is free, from 0 to 1.
    pub fraction: f32,
    /// The length of the way that is free.
    pub distance: f32,
    /// The material id of the surface there.
    pub material_id: u16,
}

impl ToC<Hit> for CastHit {
    fn to_c(&self, _: &mut Loans) -> Hit {
        let Self { collider, point, normal, fraction, distance, material_id, .. } = *self;
        let (collider, point, normal) = (plain(collider), point.into(), normal.into());
        Hit { is_hit: true.into(), collider, point, normal, fraction, distance, material_id }
    }
}

ready!(Hit);

/// How far a shape has sunk into another.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Overlap {
    /// The shape of the world.
    pub collider: Collider,
    /// The length of the shortest move that takes the given shape out of it.
    pub depth: f32,
    /// The direction of that move, as a unit vector.
    pub normal: Vec2,
    /// A point of its surface that the given shape would then touch.
    pub point: Vec2,
}

record!(Overlap = stun2d::Overlap { collider, depth, normal, point });

/// The point of a shape that is nearest to some other point.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct NearestPoint {
    /// Whether any shape is near enough.
    pub is_set: Flag,
    /// The shape.
    pub collider: Collider,
    /// On its surface, or the given point if that is inside.
    pub point: Vec2,
    /// The unit vector toward the given point, or zero if that is inside.
    pub normal: Vec2,
    /// Between the two points.
    pub distance: f32,
    /// The material id of the surface there.
    pub material_id: u16,
}

record!(NearestPoint = Option<stun2d::NearestPoint> { collider, point, normal, distance, material_id });

fn hit_or_miss(hit: Option<CastHit>, from: Vec2, to: Vec2) -> Hit {
    let distance = || stun2d::Vec2::from(from).distance(to.into());
    hit.map_or_else(|| Hit { point: to, fraction: 1.0, distance: distance(), ..Hit::default() }, plain)
}

fn probe(world: &Facade, shape: Option<&ShapeDef>) -> Result<Probe> {
    Ok(world.engine().probe(&take_from(shape, "shape")?)?)
}

/// The list that a query fills.
fn found<T>(
    filter: Option<&QueryFilter>,
    query: impl FnOnce(stun2d::QueryFilter, &mut Vec<T>) -> stun2d::Result,
) -> Result<Vec<T>> {
    let mut found = Vec::new();
    filtered(filter, |filter| query(filter, &mut found))?;
    Ok(found)
}

/// Finds the first shape on the way from one point to another. A ray that starts in a shape hits it at distance 0.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_cast_ray(
    world: Option<&World>,
    from: Vec2,
    to: Vec2,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<Hit>>,
) -> Status {
    read(world, out, |world| {
        Ok(hit_or_miss(filtered(filter, |filter| world.engine().cast_ray(from, to, filter))?, from, to))
    })
}

/// Fills `out` with the first hit of each of `count` rays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_world_cast_rays(
    world: Option<&World>,
    rays: *const Ray,
    count: usize,
    filter: Option<&QueryFilter>,
    out: *mut Hit,
) -> Status {
    guard(|| {
        // SAFETY: By the contract.
        let (rays, hits) = unsafe { (List::new(rays, count), cleared(out, count, "out")?) };
        view(world, "world", |world| {
            for (index, (&Ray { from, to }, hit)) in rays.get("rays")?.iter().zip(hits).enumerate() {
                let first = filtered(filter, |filter| world.engine().cast_ray(from, to, filter));
                let named = |error| Failure::from(error).at(format_args!("rays[{index}]"));
                *hit = hit_or_miss(first.map_err(named)?, from, to);
            }
            Ok(())
        })
    })
}

/// Says whether any shape is in the way. It stops at the first that it finds, so it suits a line of sight.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_cast_ray_any(
    world: Option<&World>,
    from: Vec2,
    to: Vec2,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<Flag>>,
) -> Status {
    read(world, out, |world| Ok(filtered(filter, |filter| world.engine().cast_ray_any(from, to, filter))?))
}

/// Lists the first hit on each shape on the way, nearest first.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_cast_ray_all(
    world: WorldMut,
    from: Vec2,
    to: Vec2,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<List<Hit>>>,
) -> Status {
    lend(world, out, |world| found(filter, |filter, hits| world.engine().cast_ray_all(from, to, filter, hits)))
}

/// Finds the first shape that `shape` meets as its origin moves from a pose to a point, without turning.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_cast_shape(
    world: Option<&World>,
    shape: Option<&ShapeDef>,
    from: Pose,
    to: Vec2,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<Hit>>,
) -> Status {
    read(world, out, |world| {
        let probe = probe(world, shape)?;
        let hit = filtered(filter, |filter| world.engine().cast_shape(&probe, from, to, filter))?;
        Ok(hit_or_miss(hit, from.position, to))
    })
}

/// Lists the first hit on each shape that `shape` would pass through, nearest first.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_cast_shape_all(
    world: WorldMut,
    shape: Option<&ShapeDef>,
    from: Pose,
    to: Vec2,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<List<Hit>>>,
) -> Status {
    lend(world, out, |world| {
        let probe = probe(world, shape)?;
        found(filter, |filter, hits| world.engine().cast_shape_all(&probe, from, to, filter, hits))
    })
}

/// Lists the shapes that have a point inside them or on their surface.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_overlap_point(
    world: WorldMut,
    point: Vec2,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<List<Collider>>>,
) -> Status {
    lend(world, out, |world| found(filter, |filter, shapes| world.engine().overlap_point(point, filter, shapes)))
}

/// Lists the shapes that overlap or touch a box. It tests the shapes themselves, not boxes around them.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_overlap_aabb(
    world: WorldMut,
    aabb: Aabb,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<List<Collider>>>,
) -> Status {
    lend(world, out, |world| found(filter, |filter, shapes| world.engine().overlap_aabb(aabb.into(), filter, shapes)))
}

/// Lists the shapes that `shape` would overlap or touch at a pose.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_overlap_shape(
    world: WorldMut,
    shape: Option<&ShapeDef>,
    pose: Pose,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<List<Collider>>>,
) -> Status {
    lend(world, out, |world| {
        let probe = probe(world, shape)?;
        found(filter, |filter, shapes| world.engine().overlap_shape(&probe, pose, filter, shapes))
    })
}

/// Like `stun2d_world_overlap_shape`, with the depth and the normal of each overlap.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_overlap_depths(
    world: WorldMut,
    shape: Option<&ShapeDef>,
    pose: Pose,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<List<Overlap>>>,
) -> Status {
    lend(world, out, |world| {
        let probe = probe(world, shape)?;
        found(filter, |filter, overlaps| world.engine().overlap_depths(&probe, pose, filter, overlaps))
    })
}

/// Finds the nearest point of any shape that is at most `within` from `point`. The limit may be `INFINITY`.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_nearest_point(
    world: Option<&World>,
    point: Vec2,
    within: f32,
    filter: Option<&QueryFilter>,
    out: Option<&mut MaybeUninit<NearestPoint>>,
) -> Status {
    read(world, out, |world| Ok(filtered(filter, |filter| world.engine().nearest_point(point, within, filter))?))
}
