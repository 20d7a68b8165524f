//! What queries find.

use crate::id::Collider;
use crate::math::Vec2;

/// Where a ray or a cast shape first meets a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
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
#[derive(Clone, Copy, Debug, PartialEq)]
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
#[derive(Clone, Copy, Debug, PartialEq)]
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
