//! The component for a shape, and how transforms act on it.

use crate::frame::engine_point;
use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Vec2};
use bevy_transform::components::Transform;
use std::sync::Arc;
use stun2d::{Geometry, Outline, Shape};

/// How far a polygon may stray from the curve that it stands for, as a share of the radius: 50 sides to a circle.
const CURVE_TOLERANCE: f32 = 0.0032;
/// The share by which the two axes of a scale may differ, and a circle stay one.
const ROUND_TOLERANCE: f32 = 1e-4;

/// A shape, placed and scaled by its entity's `Transform`. It belongs to the nearest [`RigidBody`](crate::RigidBody) on
/// its entity or above it, and is static if there is none.
///
/// A round shape that is scaled unevenly becomes a polygon. A cut rewrites the collider to what is left of it.
///
/// ```
/// # use bevy_stun2d::prelude::*;
/// let cup = Collider::polygon([[-1.0, 1.0], [-1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.2]]);
/// let ledge = Collider::from(Geometry::Chain {
///     points: vec![[0.0, 0.0].into(), [4.0, 1.0].into()],
///     closed: false,
///     one_sided: true,
/// });
/// assert_eq!(cup.triangles().len(), 3);
/// ```
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[doc(alias = "Shape")]
pub struct Collider(Arc<[Geometry]>);

impl Collider {
    /// A disc around the origin.
    #[doc(alias = "ball")]
    pub fn circle(radius: f32) -> Self {
        Geometry::Circle { center: stun2d::Vec2::ZERO, radius }.into()
    }

    /// An ellipse around the origin, of this full width and height. It stays an ellipse under any scale.
    #[doc(alias = "oval")]
    pub fn ellipse(width: f32, height: f32) -> Self {
        Geometry::Ellipse { size: stun2d::Vec2::new(width, height) }.into()
    }

    /// A box around the origin, of this full width and height.
    #[doc(alias = "cuboid", alias = "rect")]
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self::round_rectangle(width, height, 0.0)
    }

    /// A box with `radius` of rounding added outside it.
    #[doc(alias = "round_cuboid")]
    pub fn round_rectangle(width: f32, height: f32, radius: f32) -> Self {
        Geometry::Box { size: stun2d::Vec2::new(width, height), radius }.into()
    }

    /// An upright capsule around the origin, with `length` between the centres of its round ends.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Geometry::Capsule { points: [-0.5, 0.5].map(|end| stun2d::Vec2::new(0.0, end * length)), radius }.into()
    }

    /// A line with no thickness and no mass.
    pub fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Geometry::Segment { points: [a.into().into(), b.into().into()] }.into()
    }

    /// Any outline that does not cross itself, convex or not, in either winding.
    #[doc(alias = "triangle", alias = "convex_decomposition")]
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Geometry::Polygon { points: collect(points), holes: Vec::new(), radius: 0.0 }.into()
    }

    /// An open, two-sided line through two or more points. Nothing catches on its joins.
    #[doc(alias = "chain", alias = "heightfield")]
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Geometry::Chain { points: collect(points), closed: false, one_sided: false }.into()
    }

    /// Several forms as one collider.
    pub fn compound(parts: impl IntoIterator<Item = Geometry>) -> Self {
        Self(parts.into_iter().map(box_to_polygon).collect())
    }

    /// Its forms, in its entity's frame: one, unless it is a compound or has been cut.
    pub fn parts(&self) -> &[Geometry] {
        &self.0
    }

    /// Counter-clockwise triangles that cover it, in its entity's frame, to make a mesh of. Lines give none, and nor
    /// does a part that the engine would refuse.
    #[doc(alias = "mesh")]
    pub fn triangles(&self) -> Vec<[Vec2; 3]> {
        let triangles = self.0.iter().filter_map(outline).flat_map(|outline| outline.triangles());
        triangles.map(|corners| corners.map(Vec2::from)).collect()
    }

    /// Its shapes in the frame that `placement` leads to.
    pub(crate) fn placed(&self, placement: Affine2) -> impl Iterator<Item = Shape> {
        self.0.iter().map(move |part| match *part {
            // A bad size stays as it is, for the engine to refuse.
            Geometry::Ellipse { size } if size.x > 0.0 && size.y > 0.0 => placed_ellipse(size.into(), placement),
            _ => Shape::new(transformed(part, placement)),
        })
    }

    /// The collider that `placement` turns into the forms of some live shapes, which are never boxes or ellipses.
    pub(crate) fn from_placed(forms: &[Geometry], placement: Affine2) -> Self {
        Self::compound(forms.iter().map(|form| transformed(form, placement.inverse())))
    }
}

impl PartialEq for Collider {
    /// A collider equals its clones without a look at its points, even if one of them is NaN.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl From<Geometry> for Collider {
    fn from(geometry: Geometry) -> Self {
        Self::compound([geometry])
    }
}

impl From<Outline> for Collider {
    fn from(outline: Outline) -> Self {
        polygon_of(&outline).into()
    }
}

fn collect(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Vec<stun2d::Vec2> {
    points.into_iter().map(|point| point.into().into()).collect()
}

/// A box has no place or angle of its own, so it could not follow its entity's transform.
fn box_to_polygon(part: Geometry) -> Geometry {
    let Geometry::Box { size, radius } = part else { return part };
    let (x, y) = (0.5 * size.x, 0.5 * size.y);
    Geometry::Polygon { points: collect([[-x, -y], [x, -y], [x, y], [-x, y]]), holes: Vec::new(), radius }
}

fn polygon_of(outline: &Outline) -> Geometry {
    Geometry::Polygon { points: outline.points().to_vec(), holes: outline.holes().to_vec(), radius: 0.0 }
}

/// The radius of its curves, if it has any.
fn rounding(part: &Geometry) -> Option<f32> {
    match *part {
        Geometry::Circle { radius, .. } | Geometry::Capsule { radius, .. } | Geometry::Polygon { radius, .. } => {
            Some(radius).filter(|&radius| radius != 0.0)
        }
        _ => None,
    }
}

fn outline(part: &Geometry) -> Option<Outline> {
    match (part, rounding(part)) {
        (_, Some(radius)) => part.outline(CURVE_TOLERANCE * radius).ok()?,
        (Geometry::Ellipse { size }, _) => part.outline(CURVE_TOLERANCE * 0.5 * size.x.min(size.y)).ok()?,
        (Geometry::Polygon { points, holes, .. }, None) => {
            Outline::new(points.iter().copied()).ok()?.with_holes(holes.iter().cloned()).ok()
        }
        _ => None,
    }
}

/// An affine map takes an ellipse to an ellipse, whose axes come from the singular value decomposition.
///
/// The map from a circle is the sum of a scaled rotation and a scaled reflection. The long axis lies where the two
/// agree, and the short axis where they are opposed.
fn placed_ellipse(size: Vec2, placement: Affine2) -> Shape {
    let (x_axis, y_axis) = (placement.matrix2.x_axis * size.x, placement.matrix2.y_axis * size.y);
    let rotation = 0.5 * (x_axis - y_axis.perp());
    let reflection = 0.5 * (x_axis + y_axis.perp());
    let mut shape =
        Shape::ellipse(rotation.length() + reflection.length(), (rotation.length() - reflection.length()).abs());
    shape.angle = 0.5 * (libm::atan2f(rotation.y, rotation.x) + libm::atan2f(reflection.y, reflection.x));
    shape.offset = placement.translation.into();
    shape
}

fn transformed(part: &Geometry, placement: Affine2) -> Geometry {
    let (x, y) = (placement.matrix2.x_axis, placement.matrix2.y_axis);
    let (scale, mirrors) = (x.length(), x.perp_dot(y) < 0.0);
    let keeps_circles = x.perp().distance(if mirrors { -y } else { y }) <= ROUND_TOLERANCE * scale;
    if !keeps_circles
        && rounding(part).is_some()
        && let Some(outline) = outline(part)
    {
        return transformed(&polygon_of(&outline), placement);
    }
    let place = |points: &mut [stun2d::Vec2]| points.iter_mut().for_each(|at| *at = engine_point(placement, *at));
    let mut part = part.clone();
    match &mut part {
        Geometry::Circle { center, radius } => (*center, *radius) = (engine_point(placement, *center), *radius * scale),
        Geometry::Capsule { points, radius } => {
            place(points);
            *radius *= scale;
        }
        Geometry::Segment { points } => place(points),
        Geometry::Polygon { points, holes, radius } => {
            holes.iter_mut().chain([points]).for_each(|ring| place(ring));
            *radius *= scale;
        }
        Geometry::Chain { points, .. } => {
            place(points);
            // Its direction says which side is solid.
            if mirrors {
                points.reverse();
            }
        }
        _ => {}
    }
    part
}
