//! Approximates circles and rounded corners by polygons of the same area.
//!
//! An arc of radius r becomes sides that each span an angle θ. The corners lie a little outside the arc, so that the
//! area is kept. For a whole circle,
//!
//! ```text
//! distance of a corner = r √(θ / sin θ)        greatest error ≈ r θ² / 6
//! ```

use super::fill::{Grid, Path};
use super::mass::{Bend, bends};
use super::tidy::is_tidy_and_convex;
use super::{Convex, Outline, Point};
use crate::math::{Aabb, Real, Vec2};
use std::f64::consts::TAU;

/// The least sides of a whole circle, so that a small circle still rolls.
const MIN_SIDES: f64 = 16.0;
/// The most sides of a whole circle. It bounds the cost of a huge circle.
const MAX_SIDES: f64 = 512.0;

impl Convex {
    /// A polygon of the same area. Flat sides stay in place, and curves move by at most `slop` if the radius is at most
    /// 30,000 slops. Returns `None` for a point or a segment with no radius.
    pub fn outline(&self, slop: f32) -> Option<Outline> {
        let ring = match self.radius {
            0.0 => self.points().to_vec(),
            radius => rounded_path(self.points(), radius, slop).into_iter().map(Point::narrow).collect(),
        };
        if is_tidy_and_convex(&ring, slop) {
            return Some(Outline::solid(ring));
        }
        Outline::tidy(&ring, &[], slop).ok()
    }
}

impl Outline {
    /// A polygon for the outline with `radius` of rounding added outside, as accurate as [`Convex::outline`].
    pub(crate) fn rounded(&self, radius: f32, slop: f32) -> Self {
        if radius == 0.0 {
            return self.clone();
        }
        let paths: Vec<Path> = self.rings().map(|ring| rounded_path(ring, radius, slop)).collect();
        let regions = Grid::over(Aabb::around(paths.iter().flatten().map(|point| point.narrow()))).fill(paths);
        let largest = regions.into_iter().max_by(|a, b| a.area().total_cmp(&b.area()));
        largest.and_then(|region| region.tidied(slop)).unwrap_or_else(|| self.clone())
    }
}

/// The ring offset outward by `radius`. At a concave corner the path loops back through the corner. So each strip and
/// each fan that the rounding adds raises the winding number by one, and nothing lowers it.
fn rounded_path(ring: &[Vec2], radius: f32, slop: f32) -> Path {
    let (radius, slop) = (f64::from(radius), f64::from(slop));
    // With sides that span an angle θ, the polygon is a little over rθ²/6 from the arc.
    let widest = (5.0 * slop / radius).sqrt().within(TAU / MAX_SIDES, TAU / MIN_SIDES);
    let mut path = Path::new();
    for Bend { corner, from, to, angle, .. } in bends(ring, Point::ZERO) {
        let sides = libm::ceil(angle / widest).greater(2.0);
        let step = angle / sides;
        let spoke = |index: u32| from.turned(Point::at_angle(f64::from(index) * step));
        if ring.len() == 1 {
            let reach = radius * (step / libm::sin(step)).sqrt();
            path.extend((0..sides as u32).map(|index| corner + spoke(index) * reach));
        } else if angle.abs() < widest && angle.abs() * radius < slop {
            path.push(corner + (from + to) * (radius / (1.0 + from.dot(to))));
        } else if angle < 0.0 {
            path.extend([corner + from * radius, corner, corner + to * radius]);
        } else {
            // The two ends stay on the arc, and the other corners are at k times the radius. For n sides, the area is
            // kept if (2k + (n − 2)k²) sin θ = nθ.
            let wanted = angle / libm::sin(step);
            let reach = radius * wanted / (1.0 + (1.0 + (sides - 2.0) * wanted).sqrt());
            path.push(corner + from * radius);
            path.extend((1..sides as u32).map(|index| corner + spoke(index) * reach));
            path.push(corner + to * radius);
        }
    }
    path
}
