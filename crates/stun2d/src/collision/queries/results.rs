//! What queries find.

use crate::id::Collider;
use crate::math::Vec2;
use serde::Serialize;

/// Where a ray or a cast shape first meets a shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[doc(alias = "RayHit", alias = "b2RayResult", alias = "RayIntersection", alias = "ShapeCastHit")]
pub struct CastHit {
    /// What was hit.
    pub collider: Collider,
    /// Where, on its surface; for a cast that starts in it, a point that they share.
    pub point: Vec2,
    /// The unit vector out of its surface, or zero if the cast starts in it.
    pub normal: Vec2,
    /// The share of the way, from 0 to 1.
    pub fraction: f32,
    /// The length of the way up to the hit, in metres.
    pub distance: f32,
    /// The [material id](crate::Shape::material_id) of the surface there.
    pub material_id: u16,
}

/// The point of a shape that is nearest to some other point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[doc(alias = "PointProjection")]
pub struct NearestPoint {
    /// The shape.
    pub collider: Collider,
    /// On its surface, or the given point if that is inside.
    pub point: Vec2,
    /// The unit vector toward the given point, or zero if that is inside.
    pub normal: Vec2,
    /// Between the two points, in metres.
    pub distance: f32,
    /// The [material id](crate::Shape::material_id) of the surface there.
    pub material_id: u16,
}

/// A point at which a body touches another. A face that lies flat has one at each end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[doc(alias = "b2ContactData", alias = "manifold")]
pub struct ContactPoint {
    /// The shape of the body that was asked.
    pub own: Collider,
    /// What it touches.
    pub other: Collider,
    /// Where.
    pub point: Vec2,
    /// The unit normal, from `own` to `other`: it points down for a body that stands on the ground.
    pub normal: Vec2,
    /// The gap in metres; negative for an overlap.
    pub separation: f32,
    /// The impulse that pushed the two apart here, in N·s, in the last step in which they were awake.
    pub impulse: f32,
    /// The force of friction on `own` at the end of that step, in newtons.
    pub friction_force: Vec2,
}

/// How far a probe has sunk into a shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[doc(alias = "Penetration")]
pub struct Overlap {
    /// The shape.
    pub collider: Collider,
    /// The length of the shortest move that takes the probe out of the shape.
    pub depth: f32,
    /// The direction of that move, as a unit vector.
    pub normal: Vec2,
    /// A point of the shape's surface that the probe would then touch.
    pub point: Vec2,
}

/// How two probes lie to each other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[doc(alias = "ClosestPoints", alias = "b2DistanceOutput")]
pub struct Separation {
    /// The gap between their surfaces or, if they overlap, minus the depth.
    pub distance: f32,
    /// The unit vector along which the second would move away from the first.
    pub normal: Vec2,
    /// A point on the surface of each. The second is the first plus `normal` × `distance`.
    pub points: [Vec2; 2],
}

/// A contact point of two probes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ManifoldPoint {
    /// Midway between the two surfaces.
    pub point: Vec2,
    /// The unit normal, from the first probe to the second.
    pub normal: Vec2,
    /// The gap; negative for an overlap.
    pub separation: f32,
}

/// Where two moving probes first touch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SweptHit {
    /// The share of their paths, from 0 to 1.
    pub fraction: f32,
    /// On the surface of the first.
    pub point: Vec2,
    /// The unit normal, from the first to the second.
    pub normal: Vec2,
}
