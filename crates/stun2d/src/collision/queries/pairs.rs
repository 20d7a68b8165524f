//! Tests between two probes, which need no world.

use super::calls::checked_pose;
use super::separation::{Meeting, Visit};
use super::{ManifoldPoint, Probe, Separation, SweptHit};
use crate::collision::internal_edges::Seam;
use crate::collision::sat::{ABSENT_FROM, between};
use crate::collision::{Toi, time_of_impact};
use crate::dynamics::shape::{Blueprint, Shape};
use crate::error::{Result, check};
use crate::geometry::Convex;
use crate::math::{Aabb, Real, Sweep, Transform, Vec2};
use crate::tuning::Tolerances;

/// Slops. A time of impact is that of a gap between this and twice this, where the normal is still well defined. Two
/// points of a manifold that are this near are one.
const RESOLUTION: f32 = 0.01;

impl Probe {
    /// Prepares a shape that is in metres. For other units, use [`World::probe`](crate::World::probe).
    pub fn new(shape: &Shape) -> Result<Self> {
        Self::with_tolerances(shape, &Tolerances::new(1.0))
    }

    pub(super) fn with_tolerances(shape: &Shape, tolerances: &Tolerances) -> Result<Self> {
        Blueprint::new(shape, tolerances).map(|blueprint| Self { convexes: blueprint.convexes, slop: tolerances.slop })
    }

    /// The distance between two probes, and their closest points. If they overlap, the distance is negative, and is
    /// that of the shortest move of `other` that parts them. Both may be concave. A pose is a point or a [`Transform`].
    ///
    /// ```
    /// use stun2d::{Probe, Shape, Vec2};
    ///
    /// let (wall, ball) = (Probe::new(&Shape::rect(2.0, 4.0))?, Probe::new(&Shape::circle(0.5))?);
    /// let apart = wall.separation([0.0, 0.0], &ball, [3.0, 1.0])?;
    /// assert_eq!((apart.distance, apart.points), (1.5, [Vec2::new(1.0, 1.0), Vec2::new(2.5, 1.0)]));
    /// let sunk = wall.separation([0.0, 0.0], &ball, [1.25, 1.0])?;
    /// assert_eq!((sunk.distance, sunk.normal), (-0.25, Vec2::X));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "distance", alias = "closest_points", alias = "b2ShapeDistance", alias = "penetration")]
    pub fn separation(
        &self,
        pose: impl Into<Transform>,
        other: &Self,
        other_pose: impl Into<Transform>,
    ) -> Result<Separation> {
        let (pose, others) = other.in_frame(pose.into(), other_pose.into())?;
        let Separation { distance, normal, points } = self.separation_from(&others);
        Ok(Separation { distance, normal: pose.rotation * normal, points: points.map(|point| pose * point) })
    }

    /// Fills `points` with the contact points of two probes whose gaps are at most `margin`, deepest first. A face that
    /// lies on a face has a point at each end. What `points` held before is dropped.
    #[doc(alias = "contact_manifolds", alias = "b2CollidePolygons")]
    pub fn manifold(
        &self,
        pose: impl Into<Transform>,
        other: &Self,
        other_pose: impl Into<Transform>,
        margin: f32,
        points: &mut Vec<ManifoldPoint>,
    ) -> Result {
        let ((pose, others), near) = (other.in_frame(pose.into(), other_pose.into())?, RESOLUTION * self.slop);
        let margin = check::not_negative("margin", margin)?;
        points.clear();
        for b in &others {
            self.each_part_in(b.aabb(Transform::IDENTITY).grown(margin), &mut |_, a| {
                for new in convex_manifold(a, b, near).filter(|point| point.separation <= margin) {
                    let is_inner =
                        self.is_ghost(&self.convexes, a, b, new.normal) || self.is_ghost(&others, b, a, -new.normal);
                    let is_known = points.iter().any(|old| old.point.distance(new.point) <= near);
                    points.extend((!is_inner && !is_known).then_some(new));
                }
            });
        }
        // A probe that is deep in a concave one may meet only inner edges.
        if points.is_empty() && self.convexes.len().max(others.len()) > 1 {
            let Separation { distance, normal, points: [a, b] } = self.separation_from(&others);
            points.extend((distance <= margin).then_some(ManifoldPoint {
                point: a.lerp(b, 0.5),
                normal,
                separation: distance,
            }));
        }
        points.sort_by(|a, b| a.separation.total_cmp(&b.separation));
        points.iter_mut().for_each(|it| (it.point, it.normal) = (pose * it.point, pose.rotation * it.normal));
        Ok(())
    }

    /// When two probes first touch, if they do, as each moves and turns along its path. It misses no thin shape and no
    /// fast turn. Probes that touch or overlap at the start meet at the fraction 0.
    ///
    /// ```
    /// use stun2d::{Probe, Shape, Sweep, Transform, Vec2};
    ///
    /// let (sword, apple) = (Probe::new(&Shape::segment([0.0, 0.0], [2.0, 0.0]))?, Probe::new(&Shape::circle(0.5))?);
    /// let swing = Sweep::new(Transform::IDENTITY, Transform::new([0.0, 0.0], 2.0), Vec2::ZERO);
    /// let hit = sword.time_of_impact(swing, &apple, Transform::new([0.0, 1.0], 0.0))?.expect("the apple is in reach");
    /// assert!((hit.fraction * 2.0 - 60f32.to_radians()).abs() < 1e-3);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "toi", alias = "cast_shapes_nonlinear", alias = "b2TimeOfImpact")]
    pub fn time_of_impact(
        &self,
        path: impl Into<Sweep>,
        other: &Self,
        other_path: impl Into<Sweep>,
    ) -> Result<Option<SweptHit>> {
        let (path, other_path) = (checked_path("path", path.into())?, checked_path("other_path", other_path.into())?);
        let (gap, mut first) = (RESOLUTION * self.slop, None::<f32>);
        for (a, b) in self.convexes.iter().flat_map(|a| other.convexes.iter().map(move |b| (a, b))) {
            match time_of_impact(a, &path, b, &other_path, gap, gap, first.unwrap_or(1.0)) {
                Toi::Clear => {}
                Toi::Touching => first = Some(0.0),
                Toi::Hit(impact) => first = Some(impact.fraction.lesser(first.unwrap_or(1.0))),
            }
        }
        let hit = |fraction: f32| {
            let Separation { normal, points, .. } =
                self.separation(path.at(fraction), other, other_path.at(fraction))?;
            Ok(SweptHit { fraction, point: points[0], normal })
        };
        first.map(hit).transpose()
    }

    /// Whether the part `own` of a shape has this normal only on an inner edge, as `other` meets it.
    fn is_ghost(&self, parts: &[Convex], own: &Convex, other: &Convex, normal: Vec2) -> bool {
        let near = own.aabb(Transform::IDENTITY).grown(self.slop);
        let abuts = |part: &&Convex| !std::ptr::eq(*part, own) && part.aabb(Transform::IDENTITY).overlaps(near);
        let neighbours: Vec<Convex> = parts.iter().filter(abuts).copied().collect();
        Seam { own, neighbours: &neighbours, other, one_sided: false, slop: self.slop }.is_ghost(normal)
    }

    /// The first pose, and this probe's parts in that frame when it has the second pose.
    fn in_frame(&self, frame: Transform, pose: Transform) -> Result<(Transform, Vec<Convex>)> {
        let relative = checked_pose("other_pose", pose)?.relative_to(checked_pose("pose", frame)?);
        Ok((frame, self.convexes.iter().map(|convex| convex.transformed(relative)).collect()))
    }

    fn each_part_in(&self, aabb: Aabb, visit: &mut Visit<'_>) {
        let near = (0..).zip(&self.convexes).filter(|(_, convex)| convex.aabb(Transform::IDENTITY).overlaps(aabb));
        near.for_each(|(index, convex)| visit(index, convex));
    }

    fn separation_from(&self, moving: &[Convex]) -> Separation {
        let fixed = |aabb: Aabb, visit: &mut Visit<'_>| self.each_part_in(aabb, visit);
        Meeting { moving, fixed }.separation(f32::INFINITY).expect("a probe has a part")
    }
}

fn checked_path(place: &str, path: Sweep) -> Result<Sweep> {
    check::vector("local_center", path.local_center).map_err(|error| error.inside(place))?;
    [0.0, 1.0].into_iter().try_for_each(|share| checked_pose(place, path.at(share)).map(drop)).map(|()| path)
}

fn convex_manifold(a: &Convex, b: &Convex, bias: f32) -> impl Iterator<Item = ManifoldPoint> {
    // The test takes a disc as its second shape, and gives a point on that disc's surface.
    let is_flipped = a.count == 1 && b.count > 1;
    let local = if is_flipped { between(b, a, bias) } else { between(a, b, bias) };
    let (normal, share) = (Vec2::from(local.normal), if a.count.min(b.count) == 1 { 0.5 } else { 0.0 });
    let present = local.points.into_iter().zip(local.separations).filter(|&(_, separation)| separation < ABSENT_FROM);
    present.map(move |(point, separation)| ManifoldPoint {
        point: Vec2::from(point) - normal * (share * separation),
        normal: if is_flipped { -normal } else { normal },
        separation,
    })
}
