//! The form of a shape, and the functions that make a shape of each form.

use std::mem::MaybeUninit;

use stun2d::Shape;

use crate::convert::{FromC, ToC, plain, take};
use crate::math::Vec2;
use crate::shape_def::ShapeDef;
use crate::status::Result;
use crate::values::{Flag, List, Loans};

/// The forms of a shape, each with the fields of `Stun2dGeometry` that it uses.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum GeometryKind {
    /// A disc with a `center` and a `radius`.
    Circle,
    /// A rectangle of a `size` around the origin, rounded by `radius`. A world gives it back as a polygon.
    Box,
    /// An ellipse of a `size` around the origin. A world gives it back as a rounded polygon, or as a circle.
    Ellipse,
    /// Everything within `radius` of the segment between two `ends`.
    Capsule,
    /// A line between two `ends`, with no thickness and no mass.
    Segment,
    /// An outline through `points` that does not cross itself, with `holes`, rounded by `radius`.
    Polygon,
    /// Segments end to end through `points`, with no mass. It may be `closed` and `one_sided`.
    Chain,
}

choice!(GeometryKind { Circle, Box, Ellipse, Capsule, Segment, Polygon, Chain });

/// The form of a shape. The fields that its kind does not use are ignored.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Geometry {
    /// Which form it is.
    pub kind: MaybeUninit<GeometryKind>,
    /// The radius of a circle or a capsule, or the rounding that is added outside a box or a polygon.
    pub radius: f32,
    /// The middle of a circle.
    pub center: Vec2,
    /// The full width and height of a box or an ellipse.
    pub size: Vec2,
    /// The ends of a segment, or the centres of a capsule's round ends.
    pub ends: [Vec2; 2],
    /// The corners of a polygon or a chain.
    pub points: List<Vec2>,
    /// The corners of each hole in a polygon.
    pub holes: List<List<Vec2>>,
    /// Whether a chain's last point joins its first.
    pub closed: Flag,
    /// Whether a chain is solid only on the right of its direction, as the ground is when walked toward +x.
    pub one_sided: Flag,
}

impl Geometry {
    fn blank(kind: GeometryKind) -> Self {
        let (radius, center, size, ends, points, holes, closed, one_sided) = Default::default();
        Self { kind: MaybeUninit::new(kind), radius, center, size, ends, points, holes, closed, one_sided }
    }
}

impl FromC<Geometry> for stun2d::Geometry {
    fn from_c(c: &Geometry) -> Result<Self> {
        let (radius, size, ends) = (c.radius, c.size.into(), c.ends.map(Into::into));
        let points = || take(&c.points, "points");
        Ok(match take(&c.kind, "kind")? {
            GeometryKind::Circle => Self::Circle { center: c.center.into(), radius },
            GeometryKind::Box => Self::Box { size, radius },
            GeometryKind::Ellipse => Self::Ellipse { size },
            GeometryKind::Capsule => Self::Capsule { points: ends, radius },
            GeometryKind::Segment => Self::Segment { points: ends },
            GeometryKind::Polygon => Self::Polygon { points: points()?, holes: take(&c.holes, "holes")?, radius },
            GeometryKind::Chain => {
                Self::Chain { points: points()?, closed: c.closed.into(), one_sided: c.one_sided.into() }
            }
        })
    }
}

impl ToC<Geometry> for stun2d::Geometry {
    fn to_c(&self, loans: &mut Loans) -> Geometry {
        use GeometryKind as Kind;
        let blank = Geometry::blank;
        match *self {
            Self::Circle { center, radius } => Geometry { center: center.into(), radius, ..blank(Kind::Circle) },
            Self::Box { size, radius } => Geometry { size: size.into(), radius, ..blank(Kind::Box) },
            Self::Ellipse { size } => Geometry { size: size.into(), ..blank(Kind::Ellipse) },
            Self::Capsule { points, radius } => {
                Geometry { ends: points.map(Into::into), radius, ..blank(Kind::Capsule) }
            }
            Self::Segment { points } => Geometry { ends: points.map(Into::into), ..blank(Kind::Segment) },
            Self::Polygon { ref points, ref holes, radius } => {
                Geometry { points: points.to_c(loans), holes: holes.to_c(loans), radius, ..blank(Kind::Polygon) }
            }
            Self::Chain { ref points, closed, one_sided } => {
                let (closed, one_sided) = (closed.into(), one_sided.into());
                Geometry { points: points.to_c(loans), closed, one_sided, ..blank(Kind::Chain) }
            }
            _ => unreachable!("the engine has a form that C lacks"),
        }
    }
}

fn through(kind: GeometryKind, points: List<Vec2>) -> ShapeDef {
    ShapeDef { geometry: Geometry { points, ..Geometry::blank(kind) }, ..plain(Shape::default()) }
}

/// A disc around the origin.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_circle(radius: f32) -> ShapeDef {
    plain(Shape::circle(radius))
}

/// A box around the origin, of this full width and height.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_box(width: f32, height: f32) -> ShapeDef {
    plain(Shape::rect(width, height))
}

/// An ellipse around the origin, of this full width and height.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_ellipse(width: f32, height: f32) -> ShapeDef {
    plain(Shape::ellipse(width, height))
}

/// Everything within `radius` of the segment from `a` to `b`.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_capsule(a: Vec2, b: Vec2, radius: f32) -> ShapeDef {
    plain(Shape::capsule(a, b, radius))
}

/// A line with no thickness and no mass.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_segment(a: Vec2, b: Vec2) -> ShapeDef {
    plain(Shape::segment(a, b))
}

/// Any outline that does not cross itself, convex or not, in either winding. The result points to `points`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_polygon(points: *const Vec2, count: usize) -> ShapeDef {
    // SAFETY: By the contract, the points stay for as long as the definition is used.
    through(GeometryKind::Polygon, unsafe { List::new(points, count) })
}

/// An open, two-sided line through two or more points. Nothing catches on its joins. The result points to `points`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_chain(points: *const Vec2, count: usize) -> ShapeDef {
    // SAFETY: By the contract, the points stay for as long as the definition is used.
    through(GeometryKind::Chain, unsafe { List::new(points, count) })
}
