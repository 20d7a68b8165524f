//! The shape in which a cord starts: n links of equal length between two points.
//!
//! Lengths are in links, and forces in the weight of a link. In a hanging chain, every link has the same tension H
//! across gravity, and the tension along gravity grows by 1 from link to link. So link i points along (H, V + i). The
//! rise of the chain grows with V, and its span then grows with H, so two nested bisections find them.
//!
//! Without gravity, or with one end above the other, the links are chords of a circle instead. If each turns by φ from
//! the last, the ends are sin(n φ / 2) / sin(φ / 2) apart.

use super::tuning::{BISECTIONS, MIN_CATENARY_SPAN};
use crate::geometry::Point;
use crate::math::Vec2;
use std::f64::consts::TAU;

/// The unit direction of each link, for a cord whose second end is `chord` link lengths from its first. `up` is a unit
/// vector, or zero without gravity.
pub(super) fn directions(chord: Point, links: u32, up: Vec2) -> Vec<Point> {
    let up = Point::from(up).normalize_or_zero();
    let span = chord.dot(up.perp());
    if chord.length() >= f64::from(links) * (1.0 - f64::from(f32::EPSILON)) {
        vec![chord.normalize_or_zero(); links as usize]
    } else if span.abs() >= MIN_CATENARY_SPAN {
        let across = up.perp() * span.signum();
        catenary(span.abs(), chord.dot(up), links).map(|link| across * link.x + up * link.y).collect()
    } else {
        arc(chord, links, up)
    }
}

/// The directions of the links, with x across gravity and y up.
fn catenary(span: f64, rise: f64, links: u32) -> impl Iterator<Item = Point> {
    let count = f64::from(links);
    let chain = move |across: f64, first: f64| {
        (0..links).map(move |link| Point::new(across, first + f64::from(link)).normalize_or_zero())
    };
    let reach = |across: f64, first: f64| chain(across, first).fold(Point::ZERO, |sum, link| sum + link);
    // A straight chain with this rise has this slope, so some links are steeper and some are less steep.
    let slope = rise / (count * count - rise * rise).sqrt();
    let first_for = |across: f64| bisect(across * slope - count, across * slope, |it| reach(across, it).y < rise);
    // H has no upper bound, so the search is for a share from 0 to 1.
    let across_for = |share: f64| count * share / (1.0 - share);
    let is_short = |across: f64| reach(across, first_for(across)).x < span;
    let across = across_for(bisect(0.0, 1.0, |share| is_short(across_for(share))));
    chain(across, first_for(across))
}

/// The directions of links on a circle, which bulges downward if it can.
fn arc(chord: Point, links: u32, up: Point) -> Vec<Point> {
    let count = f64::from(links);
    let is_long = |turn: f64| libm::sin(0.5 * count * turn) > chord.length() * libm::sin(0.5 * turn);
    let turn = bisect(0.0, TAU / count, is_long);
    let choices = [chord.normalize_or_zero(), up.perp()];
    let along = choices.into_iter().find(|choice| choice.length() > 0.5).unwrap_or(Point::new(1.0, 0.0));
    let turn = if along.cross(up) < 0.0 { -turn } else { turn };
    (0..links).map(|link| along.turned(Point::at_angle(turn * (f64::from(link) - 0.5 * (count - 1.0))))).collect()
}

/// The value between `low` and `high` at which `is_too_low` ceases to hold.
fn bisect(mut low: f64, mut high: f64, is_too_low: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..BISECTIONS {
        let middle = 0.5 * (low + high);
        if is_too_low(middle) { low = middle } else { high = middle }
    }
    0.5 * (low + high)
}
