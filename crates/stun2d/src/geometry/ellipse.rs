//! Approximates an ellipse by a rounded polygon of the same area.
//!
//! The semi-axes are a ≥ b, so the least radius of curvature is b² / a. The curve is moved inward by a share of that,
//! and the corners of the core lie on the result, at equal steps θ of the ellipse's parameter. With the core's area A
//! and perimeter P, the rounding r then gives the true area:
//!
//! ```text
//! A + P r + π r² = π a b        greatest error < a θ² / 8
//! ```
//!
//! The rounding keeps the flat sides short, so it rolls more smoothly than a plain polygon does.

use super::outline::{perimeter, signed_area};
use super::{Outline, Point};
use crate::math::{Real, Transform, Vec2};
use std::f64::consts::{PI, TAU};

/// The rounding, as a share of the least radius of curvature. At 1, the core's tips would be cusps.
const ROUNDING_SHARE: f64 = 0.95;
/// The greatest error, in slops. Each flat side takes a little speed from a rolling ellipse, so they are kept short.
const MAX_ERROR: f64 = 0.25;
/// The least and the greatest number of sides in a quarter: a small ellipse still rolls, and a huge one has a bounded
/// cost.
const SIDES_IN_QUARTER: [f64; 2] = [8.0, 128.0];

/// The core and the rounding of an ellipse. Returns `None` if `f32` cannot hold so thin a core at that place.
pub(crate) fn rounded_ellipse(semi_axes: Vec2, placement: Transform, slop: f32) -> Option<(Outline, f32)> {
    let (x, y) = (f64::from(semi_axes.x), f64::from(semi_axes.y));
    let (major, minor) = (x.greater(y), x.lesser(y));
    let inset = ROUNDING_SHARE * minor * minor / major;
    let widest_step = (8.0 * MAX_ERROR * f64::from(slop) / major).sqrt();
    let sides = 4.0 * libm::ceil(0.25 * TAU / widest_step).within(SIDES_IN_QUARTER[0], SIDES_IN_QUARTER[1]);
    let corner = |index: u32| {
        // Half a step puts a flat side across each axis, so that the ellipse rests level.
        let on_circle = Point::at_angle((f64::from(index) + 0.5) * TAU / sides);
        let normal = Point { x: y * on_circle.x, y: x * on_circle.y };
        let on_curve = Point { x: x * on_circle.x, y: y * on_circle.y };
        placement * (on_curve - normal * (inset / normal.length())).narrow()
    };
    let core = Outline::tidy(&(0..sides as u32).map(corner).collect::<Vec<_>>(), &[], slop).ok()?;
    let (missing, length) = (PI * x * y - signed_area(core.points()), perimeter(core.points()));
    let radius = 2.0 * missing / (length + (length * length + 4.0 * PI * missing).sqrt());
    Some((core, if radius > 0.0 { radius as f32 } else { 0.0 }))
}
