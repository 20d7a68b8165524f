//! The area and the moments of the part of a body that is inside a cell of water.
//!
//! Green's theorem turns an integral over that part into an integral along the body's outline. Where top(x) is the
//! height of the cell's top, and (x, y) runs counter-clockwise along the wet outline,
//!
//! ```text
//! area = ∫ (top(x) − y) dx
//! ```
//!
//! Each piece of outline thus carries the column of water above it. The column is positive on an underside, and
//! negative on an upper side. The cell's top and sides carry no columns, so the clipped outline need not be closed. A
//! piece that is beneath the cell carries the column that stands on the cell's bottom.

use super::cell::Cell;
use super::displacer::{Curve, Displacer, Edge};
use crate::math::wide::series;
use crate::math::{Real, Rotation, Vec2};

/// The distance of the nodes of two-point Gauss quadrature from the middle of a unit interval: 1/√12. The rule is exact
/// for a cubic.
pub(super) const GAUSS_OFFSET: f32 = 0.288_675_13;

/// The integrals of 1, p and |p|² over an area, where p is the position.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    pub area: f32,
    pub first: Vec2,
    pub second: f32,
}

/// The wet part of a body, measured from the body's centre of mass.
#[derive(Clone, Copy, Default)]
pub(super) struct WetPart {
    pub moments: Moments,
    /// The integrals of 1, x and x² along the waterline.
    pub waterline: [f32; 3],
    pub has_outline: bool,
}

/// Receives each wet piece of an outline.
pub(super) trait OutlineVisitor {
    fn edge(&mut self, edge: Edge);
    fn curve(&mut self, curve: &Curve);
}

impl OutlineVisitor for () {
    fn edge(&mut self, _: Edge) {}
    fn curve(&mut self, _: &Curve) {}
}

#[derive(Clone, Copy)]
struct Line {
    through: Vec2,
    slope: f32,
}

impl Line {
    #[inline]
    fn new(cell: &Cell, heights: [f32; 2]) -> Self {
        let slope = if heights[0] == heights[1] { 0.0 } else { (heights[1] - heights[0]) / cell.width() };
        Self { through: Vec2::new(cell.sides[0], heights[0]), slope }
    }

    #[inline]
    fn at(&self, x: f32) -> f32 {
        self.through.y + self.slope * (x - self.through.x)
    }

    /// How far a point is below the line.
    #[inline]
    fn depth(&self, point: Vec2) -> f32 {
        self.at(point.x) - point.y
    }
}

/// The part of an edge where a linear function is positive, given the function's values at the two ends.
#[inline(always)]
pub(super) fn clip([start, end]: Edge, values: [f32; 2]) -> Option<Edge> {
    let crossing = || start + (end - start) * (values[0] / (values[0] - values[1]));
    match (values[0] > 0.0, values[1] > 0.0) {
        (true, true) => Some([start, end]),
        (true, false) => Some([start, crossing()]),
        (false, true) => Some([crossing(), end]),
        (false, false) => None,
    }
}

impl WetPart {
    /// All of a body that is turned by `rotation`.
    #[inline]
    pub fn whole(body: &Displacer, rotation: Rotation, visitor: &mut impl OutlineVisitor) -> Self {
        body.edges.iter().for_each(|&[start, end]| visitor.edge([rotation * start, rotation * end]));
        body.curves.iter().for_each(|curve| visitor.curve(&curve.turned(rotation)));
        let moments = Moments { first: rotation * body.moments.first, ..body.moments };
        Self { moments, waterline: [0.0; 3], has_outline: body.max_extent > 0.0 }
    }

    /// The part of a body that is inside a cell. The cell must have been trimmed to the body's `max_extent`.
    #[inline]
    pub fn within(cell: &Cell, body: &Displacer, rotation: Rotation, visitor: &mut impl OutlineVisitor) -> Self {
        let has_sides = cell.sides != [-body.max_extent, body.max_extent];
        let has_bottom = cell.bottom != [-body.max_extent; 2];
        if !has_sides && !has_bottom && cell.top == [body.max_extent; 2] {
            return Self::whole(body, rotation, visitor);
        }
        let (top, bottom) = (Line::new(cell, cell.top), Line::new(cell, cell.bottom));
        let mut wet = Self::default();
        for &[start, end] in &body.edges {
            let edge = [rotation * start, rotation * end];
            let Some(mut edge) = (if has_sides { between(edge, cell.sides) } else { Some(edge) }) else { continue };
            if has_bottom {
                let depths = [bottom.depth(edge[0]), bottom.depth(edge[1])];
                // An edge that lies along the bottom counts as beneath the cell.
                let beneath = if depths == [0.0; 2] { Some(edge) } else { clip(edge, depths) };
                beneath.into_iter().for_each(|edge| wet.add_beneath(edge, top, bottom));
                let Some(above) = clip(edge, [-depths[0], -depths[1]]) else { continue };
                edge = above;
            }
            if let Some(edge) = clip(edge, [top.depth(edge[0]), top.depth(edge[1])]) {
                wet.add_edge(edge, top);
                visitor.edge(edge);
            }
        }
        for curve in &body.curves {
            split(&curve.turned(rotation), cell.sides, [top, bottom], |part, middle| {
                if middle.x < cell.sides[0] || middle.x >= cell.sides[1] {
                } else if bottom.depth(middle) > 0.0 {
                    wet.add_beneath(part.chord(), top, bottom);
                } else if top.depth(middle) > 0.0 {
                    wet.add_edge(part.chord(), top);
                    wet.add_circular_segment(part);
                    visitor.curve(part);
                }
            });
        }
        wet
    }

    /// Whether any of the body is wet. Columns that should cancel leave a rounding error, which does not count.
    #[inline]
    pub fn is_some(&self, body: &Displacer) -> bool {
        self.has_outline || self.moments.area > 1e-5 * body.max_extent * body.max_extent
    }

    #[inline(always)]
    fn add_edge(&mut self, edge: Edge, top: Line) {
        let (width, middle) = (edge[1].x - edge[0].x, 0.5 * (edge[0].x + edge[1].x));
        self.waterline[0] += width;
        self.waterline[1] += width * middle;
        self.waterline[2] += width * (middle * middle + width * width * (1.0 / 12.0));
        self.has_outline = true;
        self.add_columns(edge, top);
    }

    fn add_beneath(&mut self, edge: Edge, top: Line, bottom: Line) {
        self.add_columns(edge.map(|end| Vec2::new(end.x, bottom.at(end.x))), top);
    }

    #[inline(always)]
    fn add_columns(&mut self, [start, end]: Edge, top: Line) {
        let (middle, along) = ((start + end) * 0.5, end - start);
        for foot in [middle - along * GAUSS_OFFSET, middle + along * GAUSS_OFFSET] {
            let height = top.depth(foot);
            let (area, center) = (0.5 * along.x * height, Vec2::new(foot.x, foot.y + 0.5 * height));
            self.moments.area += area;
            self.moments.first += center * area;
            self.moments.second += area * (center.length_squared() + height * height * (1.0 / 12.0));
        }
    }

    /// Adds the area between a curve and its chord.
    fn add_circular_segment(&mut self, &Curve { center, radius, ends: [from, to] }: &Curve) {
        // The sine and cosine of α, which is half the curve's angle.
        let (sin, cos) = (0.5 * from.distance(to), 0.5 * (from + to).length());
        // α − sin α cos α is computed from tan ½α, which avoids cancellation for a short curve.
        let tan = sin / (1.0 + cos);
        let u = tan * tan;
        let rest = series(u, [1.0 / 3.0, -1.0 / 5.0, 1.0 / 7.0, -1.0 / 9.0, 1.0 / 11.0, -1.0 / 13.0, 1.0 / 15.0]);
        let area = radius * radius * 2.0 * tan * u * ((3.0 + u) / ((1.0 + u) * (1.0 + u)) - rest);
        let cube = (radius * sin) * (radius * sin) * (radius * sin);
        let first = (from + to) * (cube / (3.0 * cos));
        let second = 0.5 * radius * radius * area + radius * cube * cos * (1.0 / 3.0);
        self.moments.area += area;
        self.moments.first += first + center * area;
        self.moments.second += second + 2.0 * center.dot(first) + area * center.length_squared();
    }
}

/// The part of an edge that is between two upright lines.
#[inline]
fn between(edge: Edge, [left, right]: [f32; 2]) -> Option<Edge> {
    if edge[0].x == edge[1].x {
        // A vertical edge on the border between two cells belongs to the cell that has the body's material.
        let x = edge[0].x;
        let is_inside = if edge[1].y > edge[0].y { left < x && x <= right } else { left <= x && x < right };
        return is_inside.then_some(edge);
    }
    let edge = clip(edge, [edge[0].x - left, edge[1].x - left])?;
    clip(edge, [right - edge[0].x, right - edge[1].x])
}

/// Splits a curve wherever it crosses the outline of a cell, and calls `take` with each part and its middle point.
#[inline]
fn split(curve: &Curve, sides: [f32; 2], lines: [Line; 2], mut take: impl FnMut(&Curve, Vec2)) {
    let &Curve { center, radius, ends: [from, to] } = curve;
    let (mut cuts, mut count) = ([to; 9], 0);
    // Adds a cut at each normal n of the curve for which n · `across` = `gap` / radius.
    let mut cross = |across: Vec2, gap: f32| {
        let square = across.length_squared();
        let room = square * radius * radius - gap * gap;
        if room > 0.0 {
            let (foot, aside, scale) = (across * gap, across.perp() * room.sqrt(), 1.0 / (square * radius));
            for normal in [(foot + aside) * scale, (foot - aside) * scale] {
                if from.cross(normal) > 0.0 && normal.cross(to) > 0.0 {
                    cuts[count] = normal;
                    count += 1;
                }
            }
        }
    };
    sides.into_iter().for_each(|x| cross(Vec2::X, x - center.x));
    lines.into_iter().for_each(|line| cross(Vec2::new(-line.slope, 1.0), line.depth(center)));
    cuts[..count].sort_by(|a, b| (to - from).dot(*a).total_cmp(&(to - from).dot(*b)));
    let mut start = from;
    for &end in &cuts[..=count] {
        let sum = start + end;
        take(&Curve { ends: [start, end], ..*curve }, center + sum * (radius / sum.length().greater(1.0)));
        start = end;
    }
}
