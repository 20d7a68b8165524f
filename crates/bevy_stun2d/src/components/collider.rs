//! The component for a shape, and how transforms act on it.

use crate::frame::engine_point;
use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Vec2};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use stun2d::{Geometry, Outline, Shape, ShapeRef};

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
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
#[require(Transform)]
#[doc(alias = "Shape")]
pub struct Collider {
    parts: Vec<Geometry>,
    /// For each part, the material id of each of its edges. It may end early.
    edge_material_ids: Vec<Vec<u16>>,
}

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
        Self::capsule_endpoints(radius, [0.0, -0.5 * length], [0.0, 0.5 * length])
    }

    /// A capsule whose round ends have their centres at two points.
    pub fn capsule_endpoints(radius: f32, a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Geometry::Capsule { points: [a.into().into(), b.into().into()], radius }.into()
    }

    /// A line with no thickness and no mass.
    pub fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Geometry::Segment { points: [a.into().into(), b.into().into()] }.into()
    }

    /// Any outline that does not cross itself, convex or not, in either winding.
    #[doc(alias = "triangle", alias = "convex_decomposition")]
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::round_polygon(points, 0.0)
    }

    /// A polygon with `radius` of rounding added outside it.
    pub fn round_polygon(points: impl IntoIterator<Item = impl Into<Vec2>>, radius: f32) -> Self {
        Geometry::Polygon { points: collect(points), holes: Vec::new(), radius }.into()
    }

    /// A polygon with other polygons taken out of it.
    pub fn polygon_with_holes<P: Into<Vec2>>(
        points: impl IntoIterator<Item = P>,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = P>>,
    ) -> Self {
        Geometry::Polygon { points: collect(points), holes: holes.into_iter().map(collect).collect(), radius: 0.0 }
            .into()
    }

    /// An open, two-sided line through two or more points. Nothing catches on its joins.
    #[doc(alias = "chain", alias = "heightfield")]
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Geometry::Chain { points: collect(points), closed: false, one_sided: false }.into()
    }

    /// A polyline whose last point joins its first. It is hollow.
    #[doc(alias = "loop")]
    pub fn closed_polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Geometry::Chain { points: collect(points), closed: true, one_sided: false }.into()
    }

    /// An open polyline that is solid only on the right of its direction, as the ground is when walked toward +x.
    pub fn one_sided_polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Geometry::Chain { points: collect(points), closed: false, one_sided: true }.into()
    }

    /// Gives each edge of a polyline an id in place of the collider's [`MaterialId`](crate::MaterialId). Edge i starts
    /// at point i. In a compound, the polyline must be the first part.
    #[must_use]
    pub fn with_edge_material_ids(self, ids: impl IntoIterator<Item = u16>) -> Self {
        let ids: Vec<_> = ids.into_iter().collect();
        Self { edge_material_ids: if ids.is_empty() { Vec::new() } else { vec![ids] }, ..self }
    }

    /// Several forms as one collider.
    pub fn compound(parts: impl IntoIterator<Item = Geometry>) -> Self {
        Self { parts: parts.into_iter().map(box_to_polygon).collect(), edge_material_ids: Vec::new() }
    }

    /// Its forms, in its entity's frame: one, unless it is a compound or has been cut.
    pub fn parts(&self) -> &[Geometry] {
        &self.parts
    }

    /// Counter-clockwise triangles that cover it, in its entity's frame, to make a mesh of. Lines give none, and nor
    /// does a part that the engine would refuse.
    #[doc(alias = "mesh")]
    pub fn triangles(&self) -> Vec<[Vec2; 3]> {
        let triangles = self
            .parts
            .iter()
            .filter_map(|part| outline(&box_to_polygon(part.clone())))
            .flat_map(|outline| outline.triangles());
        triangles.map(|corners| corners.map(Vec2::from)).collect()
    }

    /// Its shapes in the frame that `placement` leads to.
    pub(crate) fn placed(&self, placement: Affine2) -> impl Iterator<Item = Shape> {
        self.parts.iter().enumerate().map(move |(index, part)| {
            let shape = match *part {
                // A bad size stays as it is, for the engine to refuse.
                Geometry::Ellipse { size } if size.x > 0.0 && size.y > 0.0 => placed_ellipse(size.into(), placement),
                _ => Shape::new(transformed(part, placement)),
            };
            let ids = self.edge_material_ids.get(index).map_or(&[][..], Vec::as_slice);
            shape.edge_material_ids(placed_edge_ids(ids, part, placement))
        })
    }

    /// It, stretched along its own axes.
    pub(crate) fn scaled(&self, scale: Vec2) -> Self {
        let scaled = |part: &Geometry| match *part {
            Geometry::Ellipse { size } => Geometry::Ellipse { size: (Vec2::from(size) * scale.abs()).into() },
            _ => transformed(part, Affine2::from_scale(scale)),
        };
        Self::compound(self.parts.iter().map(scaled))
    }

    /// The collider that `placement` turns into some live shapes, which are never boxes or ellipses.
    pub(crate) fn from_placed<'w>(shapes: impl Iterator<Item = ShapeRef<'w>>, placement: Affine2) -> Self {
        let part = |shape: ShapeRef| {
            let form = shape.geometry();
            (transformed(&form, placement.inverse()), placed_edge_ids(shape.edge_material_ids(), &form, placement))
        };
        let (parts, mut edge_material_ids): (_, Vec<_>) = shapes.map(part).unzip();
        if edge_material_ids.iter().all(Vec::is_empty) {
            edge_material_ids.clear();
        }
        Self { parts, edge_material_ids }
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

/// A mirror reverses a chain's points, and so its edges. The edge that closes a loop stays last.
fn placed_edge_ids(ids: &[u16], part: &Geometry, placement: Affine2) -> Vec<u16> {
    let mut ids = ids.to_vec();
    if placement.matrix2.determinant() < 0.0 {
        let open_edges = ids.len().saturating_sub(matches!(part, Geometry::Chain { closed: true, .. }).into());
        ids[..open_edges].reverse();
    }
    ids
}

fn transformed(part: &Geometry, placement: Affine2) -> Geometry {
    // Reflection can put a box in a collider.
    let mut part = box_to_polygon(part.clone());
    let (x, y) = (placement.matrix2.x_axis, placement.matrix2.y_axis);
    let (scale, mirrors) = (x.length(), x.perp_dot(y) < 0.0);
    let keeps_circles = x.perp().distance(if mirrors { -y } else { y }) <= ROUND_TOLERANCE * scale;
    if !keeps_circles
        && rounding(&part).is_some()
        && let Some(outline) = outline(&part)
    {
        return transformed(&polygon_of(&outline), placement);
    }
    let place = |points: &mut [stun2d::Vec2]| points.iter_mut().for_each(|at| *at = engine_point(placement, *at));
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
