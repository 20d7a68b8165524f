//! Casts the rays and the shapes of the casters.

use super::{RayCaster, RayHits, ShapeCaster, ShapeHits};
use crate::frame::{Frame, Hierarchy};
use crate::physics::checked_for;
use crate::{CastHit, Physics, RigidBody, SoftBody, SpatialFilter};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Dir2, Mat2, Vec2};
use stun2d::{BodyId, Probe, QueryFilter};

/// Metres: how far a cast without a limit goes, since the engine casts from one point to another. At this distance an
/// `f32` resolves only a centimetre, so no level is larger.
const LONGEST_CAST: f32 = 1e5;

type Hits = Vec<stun2d::CastHit>;

/// A cast, in the world.
struct Cast<'a> {
    engine: &'a stun2d::World,
    /// The axes of the caster's frame.
    axes: Mat2,
    from: Vec2,
    to: Vec2,
    /// The bodies that it passes through: its own, or the cells of its own soft body.
    own_bodies: Vec<BodyId>,
}

impl<'a> Cast<'a> {
    fn new(world: &'a World, entity: Entity, way: (Vec2, Dir2, f32), ignore_self: bool) -> Self {
        let (origin, direction, max_distance) = way;
        let physics = world.resource::<Physics>();
        let frame = world.global(entity).affine();
        // `clamp` keeps a NaN, for the engine to refuse.
        let length = max_distance.clamp(0.0, LONGEST_CAST * physics.engine.units_per_meter());
        let from = frame.transform_point2(origin);
        let to = from + length * frame.transform_vector2(*direction).normalize_or_zero();
        let is_body = |&it: &Entity| world.get::<RigidBody>(it).is_some() || world.get::<SoftBody>(it).is_some();
        let owner = world.lineage(entity).find(is_body).unwrap_or(entity);
        let own_bodies = if ignore_self { physics.part_ids(owner) } else { Vec::new() };
        Self { engine: &physics.engine, axes: frame.matrix2, from, to, own_bodies }
    }

    /// The first of the hits that `find` gives on each collider, nearest first.
    fn nearest(
        &self,
        filter: &SpatialFilter,
        max_hits: u32,
        find: impl FnOnce(QueryFilter) -> stun2d::Result<Hits>,
    ) -> stun2d::Result<Vec<CastHit>> {
        // The error is passed on, because `ask` would log it in every step.
        let found = filter.ask_without(&self.own_bodies, |filter| Ok(Some(find(filter))));
        let mut hits = found.transpose()?.unwrap_or_default();
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let mut met = EntityHashSet::default();
        Ok(hits.into_iter().map(CastHit::of).filter(|hit| met.insert(hit.collider)).take(max_hits as usize).collect())
    }

    fn ray(&self, caster: &RayCaster) -> stun2d::Result<Vec<CastHit>> {
        self.nearest(&caster.query_filter, caster.max_hits, |filter| {
            let mut hits = Vec::new();
            if caster.max_hits == 1 {
                hits.extend(self.engine.cast_ray(self.from, self.to, filter)?);
            } else {
                self.engine.cast_ray_all(self.from, self.to, filter, &mut hits)?;
            }
            Ok(hits)
        })
    }

    fn shape(&self, caster: &ShapeCaster) -> stun2d::Result<Vec<CastHit>> {
        let turn = Frame { angle: caster.shape_rotation, ..Frame::IDENTITY }.affine();
        self.nearest(&caster.query_filter, caster.max_hits, |filter| {
            let mut hits = Vec::new();
            for part in caster.shape.placed(Affine2::from_mat2(self.axes) * turn) {
                hits.extend(self.probe(&self.engine.probe(&part)?, caster.max_hits, filter)?);
            }
            Ok(hits)
        })
    }

    fn probe(&self, probe: &Probe, max_hits: u32, filter: QueryFilter) -> stun2d::Result<Hits> {
        let (start, mut hits) = (stun2d::Transform::new(self.from, 0.0), Vec::new());
        if max_hits == 1 {
            hits.extend(self.engine.cast_shape(probe, start, self.to, filter)?);
        } else {
            self.engine.cast_shape_all(probe, start, self.to, filter, &mut hits)?;
        }
        // A cast gives no normal for a shape that it starts in, but a test for ground needs one.
        if hits.iter().any(|hit| hit.normal == stun2d::Vec2::ZERO) {
            let mut overlaps = Vec::new();
            self.engine.overlap_depths(probe, start, filter, &mut overlaps)?;
            for overlap in overlaps {
                if let Some(hit) = hits.iter_mut().find(|hit| hit.collider == overlap.collider) {
                    (hit.point, hit.normal) = (overlap.point, overlap.normal);
                }
            }
        }
        Ok(hits)
    }
}

pub(super) trait Caster: Component {
    type Hits: Component + Default + PartialEq;

    fn cast(&self, world: &World, entity: Entity) -> stun2d::Result<Self::Hits>;
}

impl Caster for RayCaster {
    type Hits = RayHits;

    fn cast(&self, world: &World, entity: Entity) -> stun2d::Result<RayHits> {
        let cast = || Cast::new(world, entity, (self.origin, self.direction, self.max_distance), self.ignore_self);
        if self.enabled { cast().ray(self).map(RayHits) } else { Ok(RayHits::default()) }
    }
}

impl Caster for ShapeCaster {
    type Hits = ShapeHits;

    fn cast(&self, world: &World, entity: Entity) -> stun2d::Result<ShapeHits> {
        let cast = || Cast::new(world, entity, (self.origin, self.direction, self.max_distance), self.ignore_self);
        if self.enabled { cast().shape(self).map(ShapeHits) } else { Ok(ShapeHits::default()) }
    }
}

/// It reads the hierarchy from the `World`, since a query would not see a disabled ancestor.
pub(super) fn update<C: Caster>(
    world: &World,
    casters: Query<(Entity, Option<Ref<C>>, &C::Hits)>,
    mut commands: Commands,
) {
    for (entity, caster, old) in &casters {
        let hits = caster.and_then(|caster| {
            let hits = caster.cast(world, entity);
            // A bad value is logged once, and not in every step.
            if caster.is_changed() { checked_for::<C, _>(entity, hits) } else { hits.ok() }
        });
        let hits = hits.unwrap_or_default();
        if hits != *old {
            commands.entity(entity).try_insert(hits);
        }
    }
}
