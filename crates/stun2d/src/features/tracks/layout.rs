//! Finds where the hinges of a loop of equal links lie around a set of wheels.
//!
//! A link of length L rests on a wheel, with its middle line at the distance R from the axle. Its hinges are then at
//!
//! ```text
//! distance from the axle = √(R² + L² / 4)
//! ```
//!
//! So the hinges lie on a taut band around circles of that radius. Bisection finds the L for which the given number of
//! chords goes exactly once around the band. Slack is modelled as one more wheel, which is raised until the band is
//! long enough.

use super::Track;
use super::tuning::{MAX_BAND_ERROR, MAX_LINK_LENGTH};
use crate::error::{Error, Result};
use crate::math::{Real, Vec2};

/// A share of a coordinate that is well above its rounding error.
const ROUNDING: f32 = 2e-6;
/// Enough steps of bisection to reach the precision of an `f32`.
const HALVINGS: u32 = 28;

#[derive(Clone, Copy)]
pub(super) struct Circle {
    pub center: Vec2,
    pub radius: f32,
}

pub(super) struct HingeLayout {
    /// Clockwise.
    pub hinges: Vec<Vec2>,
    pub link_length: f32,
}

/// Places the hinges around two or more wheels. Any slack bulges toward the unit vector `up`.
pub(super) fn lay_out(track: &Track, wheels: &[Circle], up: Vec2) -> Result<HingeLayout> {
    // Positions are relative to the mean of the centres, so that wheels far from the origin lose no precision.
    let middle = wheels.iter().fold(Vec2::ZERO, |sum, wheel| sum + wheel.center) / wheels.len() as f32;
    let to_middle_line =
        |wheel: &Circle| Circle { center: wheel.center - middle, radius: wheel.radius + 0.5 * track.thickness };
    let mut circles: Vec<_> = wheels.iter().map(to_middle_line).collect();

    let taut = Band::around(&circles);
    let length = taut.length() * (1.0 + track.slack);
    check_links(track, length, taut.tightest_bend)?;
    if track.slack > 0.0 {
        let hump = |height: f32| Circle { center: up * height, radius: taut.tightest_bend };
        let is_too_long = |height| Band::around(&[&circles[..], &[hump(height)]].concat()).length() > length;
        circles.push(hump(bisect(0.0, length, is_too_long)));
    }

    let band_for = |link_length: f32| {
        let to_hinges =
            |circle: &Circle| Circle { radius: Vec2::new(circle.radius, 0.5 * link_length).length(), ..*circle };
        Band::around(&circles.iter().map(to_hinges).collect::<Vec<_>>())
    };
    let (count, guess) = (track.links as usize, length / track.links as f32);
    let link_length = bisect(0.5 * guess, 2.0 * guess, |stride| band_for(stride).walk(stride).nth(count).is_none());
    let hinges: Vec<_> = band_for(link_length).walk(link_length).take(count).map(|hinge| hinge + middle).collect();
    if hinges.len() < count {
        return Err(Error::invalid("wheels", "are too small for how far apart they are; give larger ones"));
    }
    Ok(HingeLayout { hinges, link_length })
}

fn check_links(track: &Track, length: f32, tightest_bend: f32) -> Result {
    let (links, fewest) = (track.links, libm::ceilf(length / (MAX_LINK_LENGTH * tightest_bend)) as u32);
    // If links are shorter than they are thick, each link overlaps the link after its neighbour.
    let collides_with_itself = track.filter.collides_with(track.filter);
    let most = if collides_with_itself { (length / track.thickness) as u32 } else { u32::MAX }.min(Track::MAX_LINKS);
    let refuse = |fault| Err(Error::invalid("links", format_args!("is {links}, {fault}; give {fewest} to {most}")));
    if fewest > Track::MAX_LINKS {
        let problem =
            format_args!("need a loop of {fewest} links, and {} is the most; give larger ones", Track::MAX_LINKS);
        Err(Error::invalid("wheels", problem))
    } else if fewest > most {
        let problem = format_args!("is {:?}, too thick to bend around these wheels; give less", track.thickness);
        Err(Error::invalid("thickness", problem))
    } else if links < fewest {
        refuse("too few to bend around these wheels")
    } else if links > most {
        refuse("too many for a loop of this length and thickness")
    } else {
        Ok(())
    }
}

/// The greatest value from `low` to `high` that is not too great.
fn bisect(mut low: f32, mut high: f32, is_too_great: impl Fn(f32) -> bool) -> f32 {
    for _ in 0..HALVINGS {
        let middle = 0.5 * (low + high);
        *(if is_too_great(middle) { &mut high } else { &mut low }) = middle;
    }
    low
}

/// The shortest convex loop around some circles, as a polygon.
struct Band {
    /// Clockwise. The last point repeats the first.
    points: Vec<Vec2>,
    /// The radius of the smallest circle that the band touches.
    tightest_bend: f32,
}

impl Band {
    fn around(circles: &[Circle]) -> Self {
        let [left, right] = [-Vec2::X, Vec2::X].map(|direction| furthest(circles, direction));
        let mut band = Self { points: vec![left.0], tightest_bend: left.1.lesser(right.1) };
        // As in Quickhull, each chord is split at the point that is farthest outside it, until no point is outside.
        let (mut from, mut ahead) = (left.0, vec![left.0, right.0]);
        while let Some(&to) = ahead.last() {
            let outward = (to - from).perp().normalize_or_zero();
            let (point, radius) = furthest(circles, outward);
            let rounding = ROUNDING * (from.length() + to.length() + point.length());
            if (point - from).dot(outward) > MAX_BAND_ERROR * radius + rounding {
                band.tightest_bend = band.tightest_bend.lesser(radius);
                ahead.push(point);
            } else {
                band.points.extend(ahead.pop());
                from = to;
            }
        }
        band
    }

    fn length(&self) -> f32 {
        self.points.windows(2).map(|edge| edge[0].distance(edge[1])).sum()
    }

    /// Points for one lap of the band: its first point, and then each point at a straight distance of `stride` from the
    /// previous point.
    fn walk(&self, stride: f32) -> impl Iterator<Item = Vec2> {
        let mut edges = self.points.windows(2).peekable();
        std::iter::successors(self.points.first().copied(), move |&from| {
            while edges.next_if(|edge| edge[1].distance(from) < stride).is_some() {}
            let edge = edges.peek()?;
            let along = (edge[1] - edge[0]).normalize_or_zero();
            let aside = along.cross(edge[0] - from);
            Some(from + along.perp() * aside + along * (stride * stride - aside * aside).greater(0.0).sqrt())
        })
    }
}

/// The support point of the circles in a unit direction, and the radius of the circle that the point is on.
fn furthest(circles: &[Circle], direction: Vec2) -> (Vec2, f32) {
    let reach = |circle: &Circle| circle.center.dot(direction) + circle.radius;
    let best = circles.iter().fold(&circles[0], |best, circle| if reach(circle) > reach(best) { circle } else { best });
    (best.center + direction * best.radius, best.radius)
}
