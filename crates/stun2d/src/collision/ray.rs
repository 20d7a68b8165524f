//! Rays and points against one convex shape.
//!
//! A polygon is the intersection of the half-planes behind its edges. The ray p + t d crosses an edge with a normal n
//! and a point e at
//!
//! ```text
//! t = n · (e − p) / (n · d)
//! ```
//!
//! The hit is the last crossing inward, if that comes before the first crossing outward (Cyrus and Beck, 1978).

use crate::geometry::{Convex, Point};
use crate::math::{Real, Vec2};

/// Where a ray first meets a convex shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RayImpact {
    /// The share of the ray's travel.
    pub fraction: f32,
    /// The unit vector out of the surface, or zero if the ray starts inside.
    pub normal: Vec2,
}

const FROM_INSIDE: RayImpact = RayImpact { fraction: 0.0, normal: Vec2::ZERO };

/// The first point of the convex shape on `from + fraction × travel`, in the convex shape's frame. A segment is hit
/// from both sides.
#[inline]
pub(crate) fn ray(convex: &Convex, from: Vec2, travel: Vec2, max_fraction: f32) -> Option<RayImpact> {
    if convex.radius == 0.0 && convex.count > 2 {
        return ray_polygon(convex, from, travel, max_fraction);
    }
    ray_watertight(convex, from, travel, max_fraction)
}

/// Like [`ray`], and slower for a polygon; but no ray starts or slips between two convex shapes that share an edge.
#[inline]
pub(crate) fn ray_watertight(convex: &Convex, from: Vec2, travel: Vec2, max_fraction: f32) -> Option<RayImpact> {
    let (fraction, normal) = ray_rounded(convex, from, travel.into())?;
    (fraction as f32 <= max_fraction).then(|| RayImpact { fraction: fraction as f32, normal: normal.narrow() })
}

/// Narrows the stretch of the ray that is behind every edge. Only the edge that is hit needs a unit normal.
#[inline]
fn ray_polygon(convex: &Convex, from: Vec2, travel: Vec2, max_fraction: f32) -> Option<RayImpact> {
    let (mut enter, mut leave, mut entered) = (f32::NEG_INFINITY, max_fraction, Vec2::ZERO);
    let mut beside = false;
    let mut clip = |index: usize| {
        let (start, end) = convex.edge(index);
        let edge = end - start;
        let (height, descent) = (edge.cross(start - from), edge.cross(travel));
        let fraction = height / descent;
        let later = (descent > 0.0) & (fraction > enter);
        (enter, entered) = if later { (fraction, edge) } else { (enter, entered) };
        leave = if descent < 0.0 { leave.lesser(fraction) } else { leave };
        beside |= (descent <= 0.0) & (height > 0.0);
    };
    // Padding is edges of no length, which change nothing; fixed counts let the loops unroll without branches.
    (0..4).for_each(&mut clip);
    if convex.count > 4 {
        (4..8).for_each(&mut clip);
    }
    if beside | (enter > leave) {
        return None;
    }
    Some(if enter < 0.0 { FROM_INSIDE } else { RayImpact { fraction: enter + 0.0, normal: outward(entered) } })
}

#[inline]
fn outward(edge: Vec2) -> Vec2 {
    Vec2::new(edge.y, -edge.x).normalize_or_zero()
}

/// The surface is the edges moved out by the radius, and a circle about each corner.
fn ray_rounded(convex: &Convex, from: Vec2, travel: Point) -> Option<(f64, Point)> {
    if convex.contains(from) {
        return Some((0.0, Point::ZERO));
    }
    let (radius, place) = (f64::from(convex.radius), |point: Vec2| Point::from(point) - from.into());
    let on_face = convex.edges().find_map(|(start, end)| ray_face(place(start), place(end), radius, travel));
    on_face.or_else(|| {
        let on_corners = convex.points().iter().filter_map(|&corner| ray_circle(place(corner), radius, travel));
        on_corners.reduce(|first, other| if other.0 < first.0 { other } else { first })
    })
}

/// A ray from the origin against the front of an edge that is moved out by `radius`.
#[inline]
fn ray_face(start: Point, end: Point, radius: f64, travel: Point) -> Option<(f64, Point)> {
    if (end - start).cross(travel) <= 0.0 {
        return None;
    }
    let normal = (start - end).perp().normalize_or_zero();
    let (start, end) = (start + normal * radius, end + normal * radius);
    // Edges that share an end agree on which side of the ray it is, so no ray slips between the links of a chain.
    let between = travel.cross(start) >= 0.0 && travel.cross(end) <= 0.0;
    let fraction = start.dot(normal) / travel.dot(normal);
    (between && fraction >= 0.0).then_some((fraction, normal))
}

/// A ray from the origin, which is outside the circle.
#[inline]
fn ray_circle(center: Point, radius: f64, travel: Point) -> Option<(f64, Point)> {
    let (ahead, aside, speed_squared) = (travel.dot(center), travel.cross(center), travel.length_squared());
    let inside_squared = radius * radius * speed_squared - aside * aside;
    if ahead <= 0.0 || inside_squared < 0.0 {
        return None;
    }
    let inside = inside_squared.sqrt();
    let normal = if radius > 0.0 { -(travel * inside + travel.perp() * aside) } else { -travel };
    Some((((ahead - inside) / speed_squared).greater(0.0), normal.normalize_or_zero()))
}

impl Convex {
    /// Whether the point is inside or on the surface.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        let (radius, place) = (f64::from(self.radius), |corner: Vec2| Point::from(corner) - point.into());
        if self.count < 3 {
            return reaches_origin(place(self.padded[0]), place(self.padded[1]), radius);
        }
        let edges = self.edges().map(|(start, end)| (place(start), place(end)));
        let mut facing = edges.filter(|(start, end)| start.cross(*end) < 0.0).peekable();
        facing.peek().is_none() || (radius > 0.0 && facing.any(|(start, end)| reaches_origin(start, end, radius)))
    }
}

/// Whether a segment comes within `radius` of the origin.
#[inline]
fn reaches_origin(start: Point, end: Point, radius: f64) -> bool {
    let along = end - start;
    if start.dot(along) >= 0.0 || end.dot(along) <= 0.0 {
        return start.length_squared().lesser(end.length_squared()) <= radius * radius;
    }
    start.cross(end) * start.cross(end) <= radius * radius * along.length_squared()
}
