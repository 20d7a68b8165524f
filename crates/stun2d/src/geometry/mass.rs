//! Areas, centres of mass and moments of inertia.
//!
//! A region's moments are the integrals A = ∫ 1, S = ∫ p and J = ∫ |p|² over its points p. By Green's theorem, each is
//! a sum of one term for each edge or arc of the boundary. The term for an edge from a to b is that of the triangle
//! between the edge and the origin:
//!
//! ```text
//! A = ½ a × b        S = A (a + b) / 3        J = A (|a|² + a · b + |b|²) / 6
//! ```
//!
//! At the density ρ,
//!
//! ```text
//! mass = ρ A        centre = S / A        inertia = ρ (J − |S|² / A)
//! ```

use super::point::{corners_of, edges_of};
use super::{Convex, Point};
use crate::math::{Real, Vec2};
use std::f64::consts::TAU;
use std::iter::Sum;
use std::ops::AddAssign;

/// A mass, its centre, and its moment of inertia.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MassProperties {
    pub mass: f32,
    pub center: Vec2,
    /// About `center`.
    pub inertia: f32,
}

/// Adds masses by the parallel-axis theorem. A sum with no mass is centred on the origin.
#[derive(Clone, Copy, Default)]
pub(crate) struct MassSum {
    mass: f64,
    center: Point,
    inertia: f64,
}

impl MassSum {
    pub fn add(&mut self, part: MassProperties) {
        self.inertia += f64::from(part.inertia);
        if part.mass > 0.0 {
            let offset = Point::from(part.center) - self.center;
            let share = f64::from(part.mass) / (self.mass + f64::from(part.mass));
            self.inertia += self.mass * share * offset.length_squared();
            self.center = self.center + offset * share;
            self.mass += f64::from(part.mass);
        }
    }

    pub fn total(&self) -> MassProperties {
        MassProperties { mass: self.mass as f32, center: self.center.narrow(), inertia: self.inertia as f32 }
    }
}

impl Sum for MassProperties {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut sum = MassSum::default();
        parts.for_each(|part| sum.add(part));
        sum.total()
    }
}

/// The integrals of 1, p and |p|² over a region, where p is measured from a point near the region. A clockwise region
/// is negative.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    pub area: f64,
    pub first: Point,
    pub second: f64,
}

impl Moments {
    /// The triangle between the origin and an edge.
    pub fn under_edge(start: Point, end: Point) -> Self {
        let area = 0.5 * start.cross(end);
        let second = area / 6.0 * (start.length_squared() + start.dot(end) + end.length_squared());
        Self { area, first: (start + end) * (area / 3.0), second }
    }

    /// The region between the origin and an arc that turns by `angle` from the unit vector `from` to `to`.
    pub fn under_arc(center: Point, radius: f64, from: Point, to: Point, angle: f64) -> Self {
        let area = 0.5 * radius * radius * angle;
        let first = (from - to).perp() * (radius * radius * radius / 3.0);
        let second = area * (0.5 * radius * radius + center.length_squared()) + 2.0 * center.dot(first);
        let mut all = Self { area, first: first + center * area, second };
        // So far this is the sector. Its boundary also has two radii, which are cancelled by adding them in reverse.
        all += Self::under_edge(center + from * radius, center);
        all += Self::under_edge(center, center + to * radius);
        all
    }

    /// A ring that is offset by `radius` to its right. The result is exact if the ring is convex.
    pub fn of_ring(ring: &[Vec2], radius: f32, origin: Point) -> Self {
        let place = |point: Vec2| Point::from(point) - origin;
        let mut all = Self::default();
        if radius == 0.0 {
            edges_of(ring).for_each(|(start, end)| all += Self::under_edge(place(start), place(end)));
            return all;
        }
        let radius = f64::from(radius);
        for Bend { corner, next, from, to, angle } in bends(ring, origin) {
            all += Self::under_arc(corner, radius, from, to, angle);
            all += Self::under_edge(corner + to * radius, next + to * radius);
        }
        all
    }

    /// The part of a rounded convex ring that is behind the line through `origin` with the unit `normal`. The edge
    /// along that line adds nothing, since its triangle with the origin has no area.
    pub fn of_ring_behind(ring: &[Vec2], radius: f32, origin: Point, normal: Point) -> Self {
        let (mut all, radius) = (Self::default(), f64::from(radius));
        for Bend { corner, next, from, to, angle } in bends(ring, origin) {
            if let Some((start, end)) = edge_behind(corner + to * radius, next + to * radius, normal) {
                all += Self::under_edge(start, end);
            }
            if radius == 0.0 {
                continue;
            }
            // With angles measured from the normal, the circle is behind the line from `opening` to 2π − `opening`.
            let opening = libm::acos((-corner.dot(normal) / radius).within(-1.0, 1.0));
            let first = normal.angle_to(from);
            for lap in [-TAU, 0.0, TAU] {
                let (start, end) = (first.greater(lap + opening), (first + angle).lesser(lap + TAU - opening));
                if start < end {
                    let [from, to] = [start, end].map(|angle| normal.turned(Point::at_angle(angle)));
                    all += Self::under_arc(corner, radius, from, to, end - start);
                }
            }
        }
        all
    }

    /// The mass of the region, given the point that it was measured from.
    pub fn mass(self, density: f32, origin: Point) -> MassProperties {
        if self.area <= 0.0 {
            return MassProperties { center: origin.narrow(), ..MassProperties::default() };
        }
        let center = self.first * (1.0 / self.area);
        let spread = (self.second - self.first.dot(center)).greater(0.0);
        let weigh = |amount: f64| (amount * f64::from(density)) as f32;
        MassProperties { mass: weigh(self.area), center: (origin + center).narrow(), inertia: weigh(spread) }
    }
}

impl AddAssign for Moments {
    fn add_assign(&mut self, other: Self) {
        self.area += other.area;
        self.first = self.first + other.first;
        self.second += other.second;
    }
}

/// A corner of a ring, where the outward normal turns by `angle` between the unit vectors `from` and `to`.
pub(super) struct Bend {
    pub corner: Point,
    pub next: Point,
    pub from: Point,
    pub to: Point,
    pub angle: f64,
}

/// Every corner, measured from `origin`. A ring of one point bends by a whole turn.
pub(super) fn bends(ring: &[Vec2], origin: Point) -> impl Iterator<Item = Bend> {
    let outward = |start: Point, end: Point| match ring.len() {
        1 => Point::new(1.0, 0.0),
        _ => (start - end).perp().normalize_or_zero(),
    };
    corners_of(ring).map(move |corners| {
        let [before, corner, next] = corners.map(|point| Point::from(point) - origin);
        let (from, to) = (outward(before, corner), outward(corner, next));
        let angle = if ring.len() < 3 { TAU / ring.len() as f64 } else { from.angle_to(to) };
        Bend { corner, next, from, to, angle }
    })
}

/// The part of an edge that is behind a line through the origin.
fn edge_behind(start: Point, end: Point, normal: Point) -> Option<(Point, Point)> {
    let (start_height, end_height) = (start.dot(normal), end.dot(normal));
    let crossing = || start.lerp(end, start_height / (start_height - end_height));
    match (start_height <= 0.0, end_height <= 0.0) {
        (true, true) => Some((start, end)),
        (true, false) => Some((start, crossing())),
        (false, true) => Some((crossing(), end)),
        (false, false) => None,
    }
}

/// The exact mass of the part of a rounded convex ring that is behind a line, on the side away from its unit `normal`.
pub(super) fn mass_behind(ring: &[Vec2], radius: f32, density: f32, on_line: Point, normal: Point) -> MassProperties {
    let near = Point::from(ring[0]);
    let origin = near - normal * (near - on_line).dot(normal);
    Moments::of_ring_behind(ring, radius, origin, normal).mass(density, origin)
}

impl Convex {
    /// The exact mass, rounding included. A bare point or segment has none.
    pub fn mass(&self, density: f32) -> MassProperties {
        let origin = self.middle().into();
        Moments::of_ring(self.points(), self.radius, origin).mass(density, origin)
    }

    /// The exact mass of the part that is behind the line through `on_line`, away from its `normal`.
    #[cfg(test)]
    pub fn mass_behind(&self, density: f32, on_line: Vec2, normal: Vec2) -> MassProperties {
        mass_behind(self.points(), self.radius, density, on_line.into(), Point::from(normal).normalize_or_zero())
    }
}
