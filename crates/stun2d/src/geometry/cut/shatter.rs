//! Breaks material into a given number of pieces around a point.
//!
//! As in glass, cracks run outward from the point, and across a shard that has become long. Each crack splits the piece
//! with the highest priority. For a piece of area A whose centroid is at the distance r from the point,
//!
//! ```text
//! priority = A / (r + ½ √A)
//! ```
//!
//! Unlike Voronoi cells, this gives an exact number of pieces in concave material too.

use super::blade::Blade;
use super::slice::{Cut, bounds, range};
use super::{Patch, connected_groups};
use crate::geometry::{Convex, MassProperties, Point};
use crate::math::Vec2;
use std::f64::consts::PI;

/// A ratio of length to width. A longer shard breaks across.
const MAX_SHARD_ASPECT: f64 = 2.0;

/// A share of a piece's size: the greatest random offset of a crack from the middle of the piece.
const MAX_CRACK_OFFSET: f64 = 0.15;
/// Radians: the greatest random tilt of a crack across a shard.
const MAX_CRACK_TILT: f64 = 0.3;

/// Cracks that are tried on a piece before it counts as too small to break.
const MAX_CRACK_ATTEMPTS: usize = 16;

/// Exactly `count` pieces, the same for the same seed; fewer only if more would be slivers. No material is lost.
pub(crate) fn shatter(material: &[Patch], point: Vec2, count: usize, seed: u64, slop: f32) -> Vec<Vec<Patch>> {
    let mut breaker = Breaker { point: point.into(), state: seed, slop };
    let mut islands = connected_groups(material, slop);
    while islands.len() > count.max(1) {
        let spare = islands.pop().unwrap_or_default();
        islands[0].extend(spare);
    }
    let ranked = |piece: Vec<Patch>| (break_priority(&piece, point), piece);
    let copy = |island: &Vec<usize>| island.iter().map(|&patch| material[patch].clone()).collect();
    let mut open: Vec<_> = islands.iter().map(copy).map(ranked).collect();
    let mut pieces = Vec::new();
    while pieces.len() + open.len() < count {
        let Some(next) = (0..open.len()).max_by(|&a, &b| open[a].0.total_cmp(&open[b].0)) else { break };
        let (_, piece) = open.swap_remove(next);
        let room = count - pieces.len() - open.len();
        match (0..MAX_CRACK_ATTEMPTS).find_map(|attempt| breaker.crack(&piece, attempt, room)) {
            Some(shards) => open.extend(shards.into_iter().map(ranked)),
            None => pieces.push(piece),
        }
    }
    pieces.extend(open.into_iter().map(|(_, piece)| piece));
    pieces
}

fn share(piece: &[Patch]) -> MassProperties {
    piece.iter().map(|patch| patch.share).sum()
}

/// The piece's area divided by its distance from the point. Half the piece's size is added to the distance, which keeps
/// the ratio finite.
fn break_priority(piece: &[Patch], point: Vec2) -> f32 {
    let MassProperties { mass: area, center, .. } = share(piece);
    area / (center.distance(point) + 0.5 * area.sqrt())
}

struct Breaker {
    point: Point,
    state: u64,
    slop: f32,
}

impl Breaker {
    /// Tries to split a piece into at most `most` shards. The first attempt follows the pattern. Each later attempt
    /// takes a random direction through the middle of a random convex part.
    fn crack(&mut self, piece: &[Patch], attempt: usize, most: usize) -> Option<Vec<Vec<Patch>>> {
        let (origin, direction) = if attempt == 0 { self.line_in_pattern(piece) } else { self.any_line(piece)? };
        let blade = Blade::new(origin, direction, bounds(piece), self.slop);
        Cut { material: piece, blade, span: (f64::MIN, f64::MAX), slop: self.slop }
            .pieces(most)
            .filter(|shards| shards.len() <= most)
    }

    fn line_in_pattern(&mut self, piece: &[Patch]) -> (Point, Point) {
        let size_along = |direction: Point| {
            let corners = piece.iter().flat_map(|patch| patch.outline.points());
            let (low, high) = range(corners.map(|&corner| direction.dot(corner.into())));
            high - low
        };
        let center = Point::from(share(piece).center);
        let outward = self.direction_to(center);
        let (length, width) = (size_along(outward), size_along(outward.perp()));
        if length > MAX_SHARD_ASPECT * width {
            let across = outward.perp().turned(Point::at_angle(MAX_CRACK_TILT * self.random()));
            return (center + outward * (MAX_CRACK_OFFSET * length * self.random()), across);
        }
        let through = center + outward.perp() * (MAX_CRACK_OFFSET * width * self.random());
        (through, self.direction_to(through))
    }

    fn any_line(&mut self, piece: &[Patch]) -> Option<(Point, Point)> {
        let parts: Vec<Convex> = piece.iter().flat_map(|patch| patch.outline.convex_parts(0.0, self.slop)).collect();
        let part = parts.get((self.random().abs() * parts.len() as f64) as usize).or(parts.first())?;
        Some((part.middle().into(), Point::at_angle(PI * self.random())))
    }

    fn direction_to(&mut self, target: Point) -> Point {
        if target == self.point {
            Point::at_angle(PI * self.random())
        } else {
            (target - self.point).normalize_or_zero()
        }
    }

    /// A random number from −1 to 1, by Steele, Lea and Flood's SplitMix64. The generator is written here so that no
    /// update of a dependency can change a replay.
    fn random(&mut self) -> f64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits ^ (bits >> 31)) as i64 as f64 / i64::MAX as f64
    }
}
