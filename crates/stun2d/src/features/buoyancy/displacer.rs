//! The outline with which a body displaces a fluid: straight edges and arcs, with the material on their left.

use super::tuning::CURVE_ERROR;
use super::wet::Moments;
use crate::dynamics::body::BodyRecord;
use crate::dynamics::shape::{Form, Part, Shapes};
use crate::geometry::{Convex, MassProperties, Outline};
use crate::math::{Aabb, Real, Rotation, Transform, Vec2};
use crate::storage::Order;

pub(super) type Edge = [Vec2; 2];

/// At most a quarter of a circle, counter-clockwise.
#[derive(Clone, Copy, Debug)]
pub(super) struct Curve {
    pub center: Vec2,
    pub radius: f32,
    /// The outward unit normals at its start and its end.
    pub ends: [Vec2; 2],
}

impl Curve {
    #[inline]
    pub fn turned(&self, by: Rotation) -> Self {
        Self { center: by * self.center, radius: self.radius, ends: self.ends.map(|normal| by * normal) }
    }

    #[inline]
    pub fn chord(&self) -> Edge {
        self.ends.map(|normal| self.center + normal * self.radius)
    }
}

/// The outline with which a body displaces a fluid. It has the axes of the body's frame, and its origin at the centre
/// of mass. A segment is two edges in opposite directions.
#[derive(Debug, Default)]
pub(crate) struct Displacer {
    pub(super) edges: Vec<Edge>,
    pub(super) curves: Vec<Curve>,
    /// The convex decomposition of the body's hull, if it has a hull.
    pub(super) interior: Vec<Convex>,
    /// The moments of the whole area.
    pub(super) moments: Moments,
    /// A little more than the distance from the centre of mass to the farthest point.
    pub max_extent: f32,
    /// The [`fingerprint`](Self::fingerprint) of the shapes that the displacer was made from.
    pub source: u64,
}

/// A solid shape that has an area.
struct Solid<'a> {
    convex: &'a Convex,
    outline: Option<&'a Outline>,
    bounds: Aabb,
    is_alone: bool,
}

impl Displacer {
    /// The displacer of a body with this centre of mass: its hull if it has one, or else the union of its solid shapes.
    pub fn new(body: &BodyRecord, center: Vec2, shapes: &Shapes, hull: Option<&Outline>, slop: f32) -> Self {
        let mut all = Self { source: Self::fingerprint(body, center, shapes), ..Self::default() };
        let masses = match hull {
            Some(hull) => vec![all.add_outline(hull)],
            None => all.add_shapes(body, shapes, slop),
        };
        let MassProperties { mass: area, center: middle, inertia } = masses.into_iter().sum();
        let arm = middle - center;
        all.moments = Moments { area, first: arm * area, second: inertia + area * arm.length_squared() };
        all.edges.iter_mut().flatten().for_each(|end| *end -= center);
        all.curves.iter_mut().for_each(|curve| curve.center -= center);
        let centered = Transform { position: -center, ..Transform::default() };
        let parts = hull.map_or(Vec::new(), |hull| hull.convex_parts(0.0, CURVE_ERROR * slop));
        all.interior = parts.iter().map(|part| part.transformed(centered)).collect();
        let corners = all.edges.iter().map(|edge| edge[0].length());
        let bulges = all.curves.iter().map(|curve| curve.center.length() + curve.radius);
        all.max_extent = 1.001 * corners.chain(bulges).fold(0.0, Real::greater);
        all
    }

    /// A hash of the solid shapes and the centre of mass. An edit that changes neither, such as a teleport, needs no
    /// new displacer.
    pub fn fingerprint(body: &BodyRecord, center: Vec2, shapes: &Shapes) -> u64 {
        let solid =
            shapes.parts_from(body.first_part).filter(|(_, part)| shapes.records[part.shape].options.is_solid());
        let points = solid.flat_map(|(_, Part { convex, .. })| {
            convex.points().iter().copied().chain([Vec2::new(convex.radius, convex.count as f32)])
        });
        points.chain([center]).fold(0, |hash: u64, point| {
            let word = u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits());
            (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_add(1)
        })
    }

    /// Adds the union of a body's solid shapes, and returns each added region's mass properties at a density of 1.
    fn add_shapes(&mut self, body: &BodyRecord, shapes: &Shapes, slop: f32) -> Vec<MassProperties> {
        let mut solids = Vec::new();
        for shape in shapes.of_body(body).filter(|&shape| shapes.records[shape].options.is_solid()) {
            let convexes = shapes.parts_of(shape).map(|(_, part)| &part.convex);
            let convex = &shapes.parts[shapes.records[shape].first_part].convex;
            let bounds =
                convexes.clone().map(|convex| convex.aabb(Transform::default())).fold(Aabb::EMPTY, Aabb::union);
            match shapes.records[shape].form() {
                Form::Outline(outline) => solids.push(Solid { convex, outline: Some(outline), bounds, is_alone: true }),
                _ if convex.count < 3 && convex.radius == 0.0 => {
                    self.edges.extend(convexes.flat_map(Convex::edges).map(|(start, end)| [start, end]));
                }
                _ => solids.push(Solid { convex, outline: None, bounds, is_alone: true }),
            }
        }
        find_neighbours(&mut solids);

        let (mut masses, mut joined) = (Vec::new(), Vec::new());
        for Solid { convex, outline, is_alone, .. } in solids {
            let error = if convex.radius > 0.0 { CURVE_ERROR * convex.radius } else { slop };
            match outline {
                None if is_alone => {
                    self.add_convex(convex.points(), convex.radius);
                    masses.push(convex.mass(1.0));
                }
                None => joined.extend(convex.outline(error)),
                Some(outline) if is_alone && outline.is_convex() => {
                    self.add_convex(outline.points(), convex.radius);
                    masses.push(outline.mass(1.0, convex.radius));
                }
                Some(outline) if is_alone => masses.push(self.add_outline(&outline.rounded(convex.radius, error))),
                Some(outline) => joined.push(outline.rounded(convex.radius, error)),
            }
        }
        masses.extend(Outline::union(&joined, CURVE_ERROR * slop).iter().map(|region| self.add_outline(region)));
        masses
    }

    fn add_outline(&mut self, outline: &Outline) -> MassProperties {
        self.edges.extend(outline.edges().map(|(start, end)| [start, end]));
        outline.mass(1.0, 0.0)
    }

    /// Adds the outline of a point, a segment or a convex ring that is rounded by `radius`.
    fn add_convex(&mut self, ring: &[Vec2], radius: f32) {
        if let &[center] = ring {
            self.add_bend(center, radius, Vec2::X, -Vec2::X);
            return self.add_bend(center, radius, -Vec2::X, Vec2::X);
        }
        let corner = |index: usize| ring[index % ring.len()];
        let normal = |index: usize| (corner(index) - corner(index + 1)).perp().normalize_or_zero();
        for index in 0..ring.len() {
            let offset = normal(index) * radius;
            self.edges.push([corner(index) + offset, corner(index + 1) + offset]);
            if radius > 0.0 {
                self.add_bend(corner(index + 1), radius, normal(index), normal(index + 1));
            }
        }
    }

    /// Adds an arc of up to half a circle, between the outward normals `from` and `to`.
    fn add_bend(&mut self, center: Vec2, radius: f32, from: Vec2, to: Vec2) {
        let mut add = |ends| self.curves.push(Curve { center, radius, ends });
        if from.dot(to) >= 0.0 {
            return add([from, to]);
        }
        let middle = (from - to).perp().normalize_or_zero();
        add([from, middle]);
        add([middle, to]);
    }
}

/// Clears `is_alone` for each solid whose AABB overlaps that of another solid.
fn find_neighbours(solids: &mut [Solid<'_>]) {
    solids.order_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
    for first in 0..solids.len() {
        let bounds = solids[first].bounds;
        for second in first + 1..solids.len() {
            if solids[second].bounds.min.x > bounds.max.x {
                break;
            }
            if solids[second].bounds.overlaps(bounds) {
                (solids[first].is_alone, solids[second].is_alone) = (false, false);
            }
        }
    }
}
