//! Shape casts and the time of impact (TOI): when two moving convex shapes first meet.
//!
//! Both use conservative advancement (Mirtich, 1996). [GJK](super::gjk) gives the gap d and the line that separates the
//! shapes. No corner can reach that line before the time
//!
//! ```text
//! t = d / u        u = the greatest speed of a corner toward the line
//! ```
//!
//! so the search skips to that time and repeats. It never steps past an impact, and so allows no tunnelling.

use crate::collision::gjk::{CoreGap, CorePolygon};
use crate::geometry::{Convex, Point};
use crate::math::{Real, Rotation, Sweep, Transform, Vec2};

/// Most searches take under five steps. One that runs out reports an impact where it is, which is early but safe.
const MAX_STEPS: usize = 64;

/// A cast has arrived when what is left of the gap is this share of the distances involved: below single precision.
const ARRIVED: f64 = 1e-9;

/// Where two moving convex shapes meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Impact {
    /// The share of the motion.
    pub fraction: f32,
    /// The unit vector from a to b, or zero if their cores overlap from the start.
    pub normal: Vec2,
    /// On the surface of a.
    pub point: Vec2,
}

impl Impact {
    fn new(fraction: f64, gap: CoreGap, a: &Convex) -> Self {
        let point = gap.point + gap.normal * a.radius.into();
        Self { fraction: fraction as f32, normal: gap.normal.narrow(), point: point.narrow() }
    }
}

/// Moves `b` without turning until it is `gap` from `a`; all is in the frame of `a`.
///
/// Convex shapes that overlap at the start meet at fraction 0. Those that only touch, or are within `gap`, do so if
/// they are closing, and are otherwise free to slide or part.
pub(crate) fn cast(
    a: &Convex,
    b: &Convex,
    b_in_a: Transform,
    travel_of_b: Vec2,
    max_fraction: f32,
    gap: f32,
) -> Option<Impact> {
    let (core_a, core_b) =
        (CorePolygon::of(a), CorePolygon::of(b).placed(b_in_a.rotation.into(), b_in_a.position.into()));
    let (travel, radii) = (Point::from(travel_of_b), f64::from(a.radius) + f64::from(b.radius));
    let target = (radii + f64::from(gap)).greater(0.0);
    let (mut fraction, mut now) = (0.0, core_a.gap_to(&core_b));
    if now.distance == 0.0 || now.distance < radii.lesser(target) {
        return Some(Impact::new(0.0, now, a));
    }
    let (arrived, parallel) = (ARRIVED * now.distance, ARRIVED * travel.length());
    for _ in 0..MAX_STEPS {
        let closing = -travel.dot(now.normal);
        if closing <= parallel {
            return None;
        }
        fraction += (now.distance - target).greater(0.0) / closing;
        if fraction as f32 > max_fraction {
            return None;
        }
        let next = core_a.gap_to(&core_b.moved(travel * fraction));
        // Cores that local manifold have no direction between them, but the line that they touch on does.
        now = if next.distance > arrived { next } else { CoreGap { normal: now.normal, ..next } };
        if now.distance <= target + arrived {
            break;
        }
    }
    Some(Impact::new(fraction, now, a))
}

/// What [`time_of_impact`] finds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Toi {
    /// They never come within the target.
    Clear,
    /// They are within the target and the tolerance from the start.
    Touching,
    /// They come that near; the normal and the point are in the world's frame.
    Hit(Impact),
}

/// The first time at which the surfaces are between `target` and `target + tolerance` apart.
///
/// A negative target is a depth of penetration.
pub(crate) fn time_of_impact(
    a: &Convex,
    sweep_a: &Sweep,
    b: &Convex,
    sweep_b: &Sweep,
    target: f32,
    tolerance: f32,
    max_fraction: f32,
) -> Toi {
    let target = f64::from(target + a.radius + b.radius);
    let (mut time, mut steps) = (0.0, 0);
    loop {
        let (now_a, now_b) = (MovingConvex::at(a, sweep_a, time), MovingConvex::at(b, sweep_b, time));
        let gap = now_a.core.signed_gap_to(&now_b.core);
        if gap.distance <= target + f64::from(tolerance) || steps == MAX_STEPS {
            return if steps == 0 { Toi::Touching } else { Toi::Hit(Impact::new(time, gap, a)) };
        }
        // The line may ride on either convex shape. Both bounds are safe, and the one on the nearest face is tight.
        let left = f64::from(max_fraction) - time;
        let mut safe = now_a.time_clear_of(&now_b, gap.normal, target, left);
        if safe < left && (now_a.spin != 0.0 || now_b.spin != 0.0) {
            safe = safe.greater(now_b.time_clear_of(&now_a, -gap.normal, target, left));
        }
        if safe >= left {
            return Toi::Clear;
        }
        (time, steps) = (time + safe, steps + 1);
    }
}

/// A convex shape at one moment of its sweep, with rates for the whole sweep.
struct MovingConvex {
    core: CorePolygon,
    center: Point,
    velocity: Point,
    spin: f64,
}

impl MovingConvex {
    #[inline]
    fn at(convex: &Convex, sweep: &Sweep, time: f64) -> Self {
        // A disc that turns about its own centre keeps its outline, and its spin would only shorten the safe times.
        let is_centered_disc = convex.points() == [sweep.local_center];
        let (velocity, spin) = (Point::from(sweep.shift), if is_centered_disc { 0.0 } else { f64::from(sweep.turn) });
        let mut rotation = Point::from(sweep.rotation);
        if spin * time != 0.0 {
            rotation = rotation.turned(Rotation::new((spin * time) as f32).into());
        }
        let center = Point::from(sweep.center) + velocity * time;
        let core = CorePolygon::of(convex).placed(rotation, center - Point::from(sweep.local_center).turned(rotation));
        Self { core, center, velocity, spin }
    }

    /// A time, up to `left`, for which `other` stays `target` beyond this convex shape along a `normal` that turns with
    /// it.
    ///
    /// A corner's height is h = n·d + n·r, with d between the centres and r from the other's centre to the corner.
    /// Its value and rate are known and |h″| is bounded, so it stays above a parabola.
    fn time_clear_of(&self, other: &Self, normal: Point, target: f64, left: f64) -> f64 {
        let floor = (self.core.farthest_along(normal) - self.center).dot(normal) + target;
        let (between, velocity) = (other.center - self.center, other.velocity - self.velocity);
        let center_height = between.dot(normal) - floor;
        let center_rate = velocity.dot(normal) + self.spin * normal.cross(between);
        let (own_spin, relative_spin) = (self.spin.abs(), other.spin - self.spin);
        // Bounds the curvature that the turning normal gives to a point at `offset` that moves at up to `speed`.
        let curvature =
            |offset: Point, speed: f64| own_spin * (own_spin * (offset.length() + speed * left) + 2.0 * speed);
        let speed = velocity.length();
        let center_bend = curvature(between, speed);

        other.core.points().iter().fold(left, |safe, &corner| {
            let arm = corner - other.center;
            let (height, rate) = (center_height + arm.dot(normal), center_rate + relative_spin * arm.cross(normal));
            let reach = arm.length();
            let bend = center_bend + relative_spin * relative_spin * reach;
            if height + safe * (rate - 0.5 * bend * safe) >= 0.0 {
                return safe;
            }
            // The first bound is loose for a corner that is far from its own centre and near this one.
            let corner_speed = other.spin.abs() * reach;
            let near_bend = curvature(between + arm, speed + corner_speed) + other.spin.abs() * corner_speed;
            // However fast it spins, the corner also stays on its circle.
            let on_circle = time_to_fall(center_height - reach, center_rate, center_bend);
            safe.lesser(time_to_fall(height, rate, bend.lesser(near_bend)).greater(on_circle))
        })
    }
}

/// When `height + rate t − bend t² / 2` first reaches zero.
fn time_to_fall(height: f64, rate: f64, bend: f64) -> f64 {
    if height <= 0.0 {
        return 0.0;
    }
    2.0 * height / ((rate * rate + 2.0 * bend * height).sqrt() - rate).greater(0.0)
}
