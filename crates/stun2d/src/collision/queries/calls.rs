//! The public queries of a world: casts, overlaps and nearest points.

use super::{CastHit, NearestPoint, Overlap, Probe, QueryFilter, RayCast, Search, ShapeCast};
use crate::dynamics::shape::Shape;
use crate::error::{Error, Result, check};
use crate::geometry::Convex;
use crate::id::Collider;
use crate::math::{Aabb, Transform, Vec2};
use crate::world::World;

#[inline]
fn checked_ray(from: Vec2, to: Vec2) -> Result<RayCast> {
    Ok(RayCast { from: check::vector("from", from)?, travel: check::vector("to", to)? - from })
}

pub(super) fn checked_pose(place: &str, pose: Transform) -> Result<Transform> {
    check::vector("position", pose.position).map_err(|error| error.inside(place))?;
    if !(pose.rotation.cos() + pose.rotation.sin()).is_finite() {
        return Err(Error::invalid("angle", "is not a number; give a finite angle in radians").inside(place));
    }
    Ok(pose)
}

fn checked_cast(probe: &Probe, start: Transform, to: Vec2) -> Result<ShapeCast<'_>> {
    let start = checked_pose("from", start)?;
    Ok(ShapeCast { convexes: &probe.convexes, start, travel: check::vector("to", to)? - start.position })
}

impl World {
    #[inline]
    fn search<'a>(&'a self, filter: QueryFilter<'a>) -> Search<'a> {
        Search { view: self.core.view(), filter }
    }

    /// The first shape on the way from one point to another.
    ///
    /// A ray that starts in a shape hits it at distance 0, with a normal of zero. A one-sided chain is hit only from
    /// its open side. Of shapes that are equally near, the one with the lower id is taken.
    ///
    /// ```
    /// use stun2d::{Body, QueryFilter, Shape, Vec2, World};
    ///
    /// let mut world = World::default();
    /// let wall = world.add_body(Body::fixed().at([5.0, 0.0]).shape(Shape::rect(2.0, 4.0)))?;
    /// let hit = world.cast_ray([0.0, 0.0], [8.0, 0.0], QueryFilter::new())?.expect("the wall is in the way");
    /// assert_eq!((hit.collider.body.id, hit.distance, hit.normal), (wall, 4.0, -Vec2::X));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "raycast", alias = "CastRayClosest")]
    pub fn cast_ray(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: QueryFilter<'_>,
    ) -> Result<Option<CastHit>> {
        Ok(self.search(filter).first_hit(&checked_ray(from.into(), to.into())?))
    }

    /// Fills `hits` with the first hit on each shape on the way, nearest first. What it held before is dropped.
    #[doc(alias = "intersect_ray")]
    pub fn cast_ray_all(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: QueryFilter<'_>,
        hits: &mut Vec<CastHit>,
    ) -> Result {
        checked_ray(from.into(), to.into()).map(|ray| self.search(filter).all_hits(&ray, hits))
    }

    /// Whether any shape is in the way. It stops at the first that it finds, so it suits a line of sight.
    #[doc(alias = "line_of_sight")]
    pub fn cast_ray_any(&self, from: impl Into<Vec2>, to: impl Into<Vec2>, filter: QueryFilter<'_>) -> Result<bool> {
        Ok(self.search(filter).hits_anything(&checked_ray(from.into(), to.into())?))
    }

    /// Prepares a shape for [`cast_shape`](Self::cast_shape) and [`overlap_shape`](Self::overlap_shape), in this world
    /// or any other of the same units. Only its geometry, offset and angle matter, and it may be concave.
    pub fn probe(&self, shape: &Shape) -> Result<Probe> {
        Probe::with_tolerances(shape, &self.core.tolerances)
    }

    /// The first shape that a probe meets as its origin moves from one place to another, without turning. `from` is a
    /// point, or a [`Transform`] for a probe that is tilted.
    ///
    /// A probe that starts in a shape hits it at distance 0, with a normal of zero. So to move something up to a hit
    /// and cast again from there, stop a little short.
    ///
    /// ```
    /// use stun2d::{Body, QueryFilter, Shape, World};
    ///
    /// let mut world = World::default();
    /// world.add_body(Body::fixed().shape(Shape::rect(20.0, 2.0)))?;
    /// let ball = world.probe(&Shape::circle(0.5))?;
    /// let hit = world.cast_shape(&ball, [0.0, 4.0], [0.0, 0.0], QueryFilter::new())?;
    /// assert_eq!(hit.map(|hit| hit.distance), Some(2.5));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "sweep", alias = "shapecast")]
    pub fn cast_shape(
        &self,
        probe: &Probe,
        from: impl Into<Transform>,
        to: impl Into<Vec2>,
        filter: QueryFilter<'_>,
    ) -> Result<Option<CastHit>> {
        Ok(self.search(filter).first_hit(&checked_cast(probe, from.into(), to.into())?))
    }

    /// Fills `hits` with the first hit on each shape that a probe would pass through, nearest first.
    pub fn cast_shape_all(
        &self,
        probe: &Probe,
        from: impl Into<Transform>,
        to: impl Into<Vec2>,
        filter: QueryFilter<'_>,
        hits: &mut Vec<CastHit>,
    ) -> Result {
        checked_cast(probe, from.into(), to.into()).map(|cast| self.search(filter).all_hits(&cast, hits))
    }

    /// Fills `found` with the shapes that have this point inside or on their surface, in the order of their ids.
    #[doc(alias = "pick", alias = "intersect_point", alias = "TestPoint")]
    pub fn overlap_point(&self, point: impl Into<Vec2>, filter: QueryFilter<'_>, found: &mut Vec<Collider>) -> Result {
        check::vector("point", point.into()).map(|point| self.search(filter).at_point(point, found))
    }

    /// Fills `found` with the shapes that overlap or touch a box, in the order of their ids. It tests the shapes
    /// themselves, not boxes around them.
    #[doc(alias = "OverlapAABB", alias = "intersect_aabb")]
    pub fn overlap_aabb(&self, aabb: Aabb, filter: QueryFilter<'_>, found: &mut Vec<Collider>) -> Result {
        let (min, max) = (check::vector("min", aabb.min)?, check::vector("max", aabb.max)?);
        if min.x > max.x || min.y > max.y {
            let problem =
                format_args!("is {max}, left of or below min, {min}; Aabb::around takes corners in any order");
            return Err(Error::invalid("max", problem));
        }
        let convex = Convex::new(&[min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)], 0.0);
        self.search(filter).overlapping(&[convex], Transform::IDENTITY, found);
        Ok(())
    }

    /// Fills `found` with the shapes that a probe would overlap or touch at `pose`, in the order of their ids.
    #[doc(alias = "intersect_shape")]
    pub fn overlap_shape(
        &self,
        probe: &Probe,
        pose: impl Into<Transform>,
        filter: QueryFilter<'_>,
        found: &mut Vec<Collider>,
    ) -> Result {
        let pose = pose.into();
        checked_pose("pose", pose).map(|pose| self.search(filter).overlapping(&probe.convexes, pose, found))
    }

    /// Like [`overlap_shape`](Self::overlap_shape), with the depth and the normal of each overlap. Each shape is
    /// measured by itself. To leave them all, such as the tiles of a floor, use [`way_out`](Self::way_out).
    #[doc(alias = "penetration", alias = "contact_shape")]
    pub fn overlap_depths(
        &self,
        probe: &Probe,
        pose: impl Into<Transform>,
        filter: QueryFilter<'_>,
        found: &mut Vec<Overlap>,
    ) -> Result {
        checked_pose("pose", pose.into()).map(|pose| self.search(filter).depths(&probe.convexes, pose, found))
    }

    /// The shortest move that takes a probe from `pose` to a place where it overlaps nothing. It is zero if the probe
    /// is free already.
    ///
    /// ```
    /// use stun2d::{Body, QueryFilter, Shape, Vec2, World};
    ///
    /// let mut world = World::default();
    /// let tiles = (0..10).map(|x| Shape::rect(1.0, 4.0).offset([x as f32, -2.0]));
    /// world.add_body(Body::fixed().shapes(tiles))?;
    /// let hero = world.probe(&Shape::rect(0.5, 2.0))?;
    /// assert_eq!(world.way_out(&hero, [4.5, 0.0], QueryFilter::new())?, Vec2::new(0.0, 1.0));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "depenetrate", alias = "minimum_translation", alias = "ComputePenetration")]
    pub fn way_out(&self, probe: &Probe, pose: impl Into<Transform>, filter: QueryFilter<'_>) -> Result<Vec2> {
        checked_pose("pose", pose.into()).map(|pose| self.search(filter).way_out(&probe.convexes, pose))
    }

    /// The nearest point of any shape that is at most `within` metres from `point`; the limit may be infinite. A
    /// point inside a shape is its own nearest.
    #[doc(alias = "project_point", alias = "closest_point")]
    pub fn nearest_point(
        &self,
        point: impl Into<Vec2>,
        within: f32,
        filter: QueryFilter<'_>,
    ) -> Result<Option<NearestPoint>> {
        Ok(self.search(filter).nearest(check::vector("point", point.into())?, check::cap("within", within)?))
    }
}
