//! The region in which overlapping rings have a positive winding number. The other boolean operations are built on it.
//!
//! `i_overlay` computes the region on an integer grid, so the result is exact and the same on every platform. Every
//! point of the grid is also an `f32`, so edges that do not cross on the grid do not cross after conversion.

use super::point::edges_of;
use super::{Outline, Point};
use crate::math::{Aabb, Real, Vec2};
use crate::storage::Order;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::string::overlay::StringOverlay;
use i_overlay::string::rule::StringRule;

/// A closed path, which may cross itself.
pub(super) type Path = Vec<Point>;

/// A square grid whose spacing is a power of two.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub spacing: f64,
}

impl Grid {
    /// The finest grid that single precision can hold everywhere in the box.
    pub fn over(bounds: Aabb) -> Self {
        let reach = bounds.max.max(-bounds.min);
        let (_, exponent) = libm::frexpf(reach.x.greater(reach.y));
        Self { spacing: libm::ldexp(1.0, exponent - f32::MANTISSA_DIGITS as i32) }
    }

    /// The nearest point of the grid.
    pub fn snap(self, point: Vec2) -> Vec2 {
        self.place(self.steps(point.into()))
    }

    fn steps(self, point: Point) -> IntPoint<i32> {
        IntPoint::new(libm::round(point.x / self.spacing) as i32, libm::round(point.y / self.spacing) as i32)
    }

    fn place(self, steps: IntPoint<i32>) -> Vec2 {
        (Point::new(steps.x.into(), steps.y.into()) * self.spacing).narrow()
    }

    /// The connected regions in which the paths have a positive winding number. The regions keep their collinear
    /// points, and their order depends only on their corners.
    pub fn fill(self, paths: impl IntoIterator<Item = Path>) -> Vec<Outline> {
        let mut overlay = Overlay::<i32>::new(0);
        overlay.options.ogc = true;
        overlay.options.preserve_input_collinear = true;
        overlay.options.preserve_output_collinear = true;
        for path in paths {
            overlay.add_path_iter(path.iter().map(|&point| self.steps(point)), ShapeType::Subject);
        }
        self.outlines(overlay.overlay(OverlayRule::Subject, FillRule::Positive))
    }

    /// The faces into which line segments divide an outline. A segment that ends inside a face leaves no trace.
    pub fn faces(self, outline: &Outline, segments: &[[Point; 2]]) -> Vec<Outline> {
        let mut overlay = StringOverlay::<i32>::new(0);
        for ring in outline.rings() {
            overlay.add_shape_contour_iter(ring.iter().map(|&point| self.steps(point.into())));
        }
        segments.iter().for_each(|segment| overlay.add_string_line(segment.map(|end| self.steps(end))));
        let graph = overlay.build_graph_view(FillRule::NonZero);
        let faces = self.outlines(graph.map_or_else(Vec::new, |graph| graph.extract_shapes(StringRule::Slice)));
        // The rings of a face may touch in ways that those of an outline may not.
        faces.iter().flat_map(|face| self.fill(face.rings().map(path))).collect()
    }

    fn outlines(self, mut regions: Vec<Vec<Vec<IntPoint<i32>>>>) -> Vec<Outline> {
        for rings in &mut regions {
            for ring in rings.iter_mut() {
                let first = (0..ring.len()).min_by_key(|&index| ring[index]).unwrap_or(0);
                ring.rotate_left(first);
            }
            rings[1..].order();
        }
        regions.order();
        let place = |&steps: &IntPoint<i32>| self.place(steps);
        let outline =
            |rings: &Vec<Vec<_>>| Outline::unchecked(rings.iter().map(|ring| ring.iter().map(place).collect()));
        regions.iter().map(outline).collect()
    }
}

pub(super) fn path(ring: &[Vec2]) -> Path {
    ring.iter().map(|&point| point.into()).collect()
}

/// Clips a path to the half-plane p · `normal` ≤ `offset` (Sutherland–Hodgman).
pub(super) fn clip(path: &[Point], normal: Point, offset: f64) -> Path {
    let mut kept = Path::new();
    for (start, end) in edges_of(path) {
        let (start_height, end_height) = (start.dot(normal) - offset, end.dot(normal) - offset);
        if start_height <= 0.0 {
            kept.push(start);
        }
        if start_height * end_height < 0.0 {
            kept.push(start.lerp(end, start_height / (start_height - end_height)));
        }
    }
    kept
}

/// Clips a path to an AABB.
pub(super) fn clip_to(path: Path, window: Aabb) -> Path {
    let (min, max) = (Point::from(window.min), Point::from(window.max));
    let sides = [(1.0, 0.0, max.x), (0.0, 1.0, max.y), (-1.0, 0.0, -min.x), (0.0, -1.0, -min.y)];
    sides.into_iter().fold(path, |path, (x, y, offset)| clip(&path, Point::new(x, y), offset))
}
