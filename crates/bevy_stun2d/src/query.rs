//! Rays, casts and overlaps, in terms of entities.

use crate::frame::Frame;
use crate::physics::checked;
use crate::{Collider, Physics};
use bevy_ecs::entity::{EntityHashSet, MapEntities};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Isometry2d, Vec2};
use bevy_reflect::prelude::*;
use std::marker::PhantomData;
use stun2d::{BodyId, Probe, QueryFilter, Shape};

/// Asks what is where, as of the last fixed step. A query with a bad value logs an error and finds nothing.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_math::Vec2;
/// # use bevy_stun2d::prelude::*;
/// # use bevy_transform::prelude::*;
/// # #[derive(Component)]
/// # struct Player;
/// fn look_down(query: SpatialQuery, player: Single<(Entity, &Transform), With<Player>>) {
///     let (entity, feet) = (player.0, player.1.translation.truncate());
///     if let Some(hit) = query.cast_ray(feet, feet - 10.0 * Vec2::Y, &SpatialFilter::default().without([entity])) {
///         println!("{} is {} below", hit.collider, hit.distance);
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct SpatialQuery<'w, 's> {
    physics: Res<'w, Physics>,
    /// With this lifetime it can gain queries and buffers, and still fit a game's own `SystemParam`.
    _state: PhantomData<&'s ()>,
}

/// Which colliders a query sees. By default, all but sensors.
#[derive(Reflect, MapEntities, Clone, Debug, PartialEq, Eq)]
#[reflect(Clone, Debug, Default, PartialEq, no_auto_register)]
#[must_use]
#[doc(alias = "SpatialQueryFilter", alias = "QueryFilter")]
pub struct SpatialFilter {
    mask: u64,
    sensors: bool,
    #[entities]
    excluded: Vec<Entity>,
}

impl Default for SpatialFilter {
    fn default() -> Self {
        Self { mask: u64::MAX, sensors: false, excluded: Vec::new() }
    }
}

impl SpatialFilter {
    /// Only colliders whose [category](crate::CollisionLayers::category) has one of these bits.
    pub fn with_mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }

    /// Whether it sees sensors too.
    pub fn with_sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Not these colliders, nor any collider of these bodies.
    #[doc(alias = "with_excluded_entities")]
    pub fn without(mut self, entities: impl IntoIterator<Item = Entity>) -> Self {
        self.excluded.extend(entities);
        self
    }

    pub(crate) fn ask<T: Default>(&self, query: impl FnOnce(QueryFilter) -> stun2d::Result<T>) -> T {
        self.ask_without(&[], query)
    }

    /// The query does not see these bodies either.
    pub(crate) fn ask_without<T: Default>(
        &self,
        bodies: &[BodyId],
        query: impl FnOnce(QueryFilter) -> stun2d::Result<T>,
    ) -> T {
        let is_allowed = |it: stun2d::Collider| {
            !bodies.contains(&it.body.id)
                && !self.excluded.iter().any(|entity| [it.shape.tag, it.body.tag].contains(&entity.to_bits()))
        };
        let filter = QueryFilter::new().mask(self.mask).sensors(self.sensors).matching(&is_allowed);
        checked("a query", query(filter)).unwrap_or_default()
    }
}

/// Where a ray or a cast shape first meets a collider.
#[derive(Reflect, MapEntities, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, PartialEq, no_auto_register)]
#[non_exhaustive]
#[doc(alias = "RayHitData", alias = "ShapeHitData")]
pub struct CastHit {
    /// What was hit.
    #[entities]
    pub collider: Entity,
    /// Its body.
    #[entities]
    pub body: Entity,
    /// Where, on its surface.
    pub point: Vec2,
    /// The unit vector out of its surface, or zero if the cast starts in it.
    pub normal: Vec2,
    /// The length of the way up to the hit.
    pub distance: f32,
    /// The collider's [`MaterialId`](crate::MaterialId).
    pub material_id: u16,
}

impl CastHit {
    pub(crate) fn of(stun2d::CastHit { collider, point, normal, distance, material_id, .. }: stun2d::CastHit) -> Self {
        let [collider, body] = [collider.shape.tag, collider.body.tag].map(Physics::entity);
        Self { collider, body, point: point.into(), normal: normal.into(), distance, material_id }
    }
}

/// The point of a collider that is nearest to some other point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "PointProjection")]
pub struct NearestPoint {
    /// The collider.
    pub collider: Entity,
    /// Its body.
    pub body: Entity,
    /// On its surface, or the given point if that is inside.
    pub point: Vec2,
    /// Between the two points.
    pub distance: f32,
    /// The collider's [`MaterialId`](crate::MaterialId).
    pub material_id: u16,
}

/// The path of a throw: see [`SpatialQuery::predict`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// Where the body's origin is at the start, and after each step.
    pub points: Vec<Vec2>,
    /// Its hits, in order.
    pub hits: Vec<PredictedHit>,
}

/// A hit on the path of a [`Prediction`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PredictedHit {
    /// The hit comes after the point with this index.
    pub step: usize,
    /// What is hit.
    pub collider: Entity,
    /// Its body.
    pub body: Entity,
    /// Where.
    pub point: Vec2,
    /// The unit vector out of its surface.
    pub normal: Vec2,
}

impl SpatialQuery<'_, '_> {
    /// The first collider on the way from one point to another. A ray that starts in one hits it at distance 0.
    pub fn cast_ray(&self, from: Vec2, to: Vec2, filter: &SpatialFilter) -> Option<CastHit> {
        filter.ask(|filter| self.physics.engine.cast_ray(from, to, filter)).map(CastHit::of)
    }

    /// The first hit on each collider on the way, nearest first.
    #[doc(alias = "ray_hits")]
    pub fn cast_ray_all(&self, from: Vec2, to: Vec2, filter: &SpatialFilter) -> Vec<CastHit> {
        let (mut hits, mut met) = (Vec::new(), EntityHashSet::default());
        filter.ask(|filter| self.physics.engine.cast_ray_all(from, to, filter, &mut hits));
        hits.into_iter().map(CastHit::of).filter(|hit| met.insert(hit.collider)).collect()
    }

    /// The first collider that a shape meets as its origin moves from one place to another, without turning.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        from: impl Into<Isometry2d>,
        to: Vec2,
        filter: &SpatialFilter,
    ) -> Option<CastHit> {
        let from = pose(from.into());
        let hits: Vec<_> = filter.ask(|filter| {
            self.probes(shape).map(|probe| self.physics.engine.cast_shape(&probe?, from, to, filter)).collect()
        });
        hits.into_iter().flatten().map(CastHit::of).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The colliders that have a point inside or on their surface.
    #[doc(alias = "point_intersections")]
    pub fn overlap_point(&self, point: Vec2, filter: &SpatialFilter) -> Vec<Entity> {
        let mut found = Vec::new();
        filter.ask(|filter| self.physics.engine.overlap_point(point, filter, &mut found));
        distinct(found)
    }

    /// The colliders that a shape would overlap or touch.
    #[doc(alias = "shape_intersections")]
    pub fn overlap_shape(&self, shape: &Collider, at: impl Into<Isometry2d>, filter: &SpatialFilter) -> Vec<Entity> {
        let at = pose(at.into());
        distinct(filter.ask(|filter| {
            let (mut all, mut found) = (Vec::new(), Vec::new());
            for probe in self.probes(shape) {
                self.physics.engine.overlap_shape(&probe?, at, filter, &mut found)?;
                all.append(&mut found);
            }
            Ok(all)
        }))
    }

    /// The nearest point of any collider that is at most `within` from `point`; the limit may be infinite.
    #[doc(alias = "project_point")]
    pub fn nearest_point(&self, point: Vec2, within: f32, filter: &SpatialFilter) -> Option<NearestPoint> {
        let nearest = filter.ask(|filter| self.physics.engine.nearest_point(point, within, filter))?;
        let [collider, body] = [nearest.collider.shape.tag, nearest.collider.body.tag].map(Physics::entity);
        Some(NearestPoint {
            collider,
            body,
            point: nearest.point.into(),
            distance: nearest.distance,
            material_id: nearest.material_id,
        })
    }

    /// The path that a body would take if it were thrown now, for `steps` steps of `dt` seconds, with its bounces. See
    /// [`stun2d::World::predict`].
    #[doc(alias = "trajectory")]
    pub fn predict(&self, body: &stun2d::Body, steps: u32, dt: f32, filter: &SpatialFilter) -> Prediction {
        let path = filter.ask(|filter| self.physics.engine.predict(body, steps, dt, filter));
        let hit = |stun2d::PredictedHit { step, collider, point, normal, .. }| {
            let [collider, body] = [collider.shape.tag, collider.body.tag].map(Physics::entity);
            PredictedHit { step, collider, body, point: point.into(), normal: normal.into() }
        };
        let points = path.poses.iter().map(|pose| pose.position.into()).collect();
        Prediction { points, hits: path.hits.into_iter().map(hit).collect() }
    }

    fn probes(&self, shape: &Collider) -> impl Iterator<Item = stun2d::Result<Probe>> {
        shape.parts().iter().map(|part| self.physics.engine.probe(&Shape::new(part.clone())))
    }
}

fn pose(isometry: Isometry2d) -> stun2d::Transform {
    let frame = Frame::from(isometry);
    stun2d::Transform::new(frame.position, frame.angle)
}

/// The entities of some shapes, each once.
fn distinct(shapes: Vec<stun2d::Collider>) -> Vec<Entity> {
    let mut met = EntityHashSet::default();
    shapes.into_iter().map(|it| Physics::entity(it.shape.tag)).filter(|&entity| met.insert(entity)).collect()
}
