//! The outlines of a liquid, by marching squares.
//!
//! Each particle adds (1 − r² / R²)² to a field, and the surface is where the field has one level. The field is sampled
//! only in the tiles that hold particles, so a stray drop costs one tile, however far it has gone.

use super::Liquids;
use crate::geometry::{Outline, Point, filled_rings};
use crate::math::{Real, Vec2};
use crate::storage::Order;
use std::collections::BTreeMap;

/// The samples in one spacing, and the squares along the side of a tile.
const SAMPLES: f32 = 2.0;
const TILE: i32 = 16;
/// R, in samples.
const RADIUS: f32 = 1.3 * SAMPLES;
/// At this level a lone particle has nearly its true area, and a flat surface is a sixth of a spacing too high.
const LEVEL: f32 = 0.66;

/// A side of a square: the sample at its lower or left end, and whether it is upright.
type Side = ([i32; 2], bool);
/// For each side on which the surface enters a square: where it does so, and the side on which it leaves.
type Crossings = BTreeMap<Side, (Point, Side)>;

impl Liquids {
    pub(super) fn outlines(&self, slot: u32, blend: f32) -> Vec<Outline> {
        let own = self.droplets().filter(|droplet| droplet.liquid == slot);
        let points: Vec<Vec2> =
            own.map(|droplet| droplet.particle.position_at(blend) * (SAMPLES / self.spacing)).collect();
        let mut visits = Vec::new();
        for (place, point) in points.iter().enumerate() {
            let [columns, rows] = [point.x, point.y].map(|value| tile_of(value - RADIUS)..=tile_of(value + RADIUS));
            visits.extend(rows.flat_map(|row| columns.clone().map(move |column| ([column, row], place))));
        }
        visits.order();
        let mut crossings = Crossings::new();
        for visits in visits.chunk_by(|a, b| a.0 == b.0) {
            march(visits[0].0.map(|tile| tile * TILE), visits.iter().map(|&(_, place)| points[place]), &mut crossings);
        }

        let (mut rings, pitch) = (Vec::new(), f64::from(self.spacing / SAMPLES));
        while let Some((_, first)) = crossings.pop_first() {
            let ring = std::iter::successors(Some(first), |(_, next)| crossings.remove(next));
            rings.push(ring.map(|(point, _)| point * pitch).collect());
        }
        filled_rings(rings)
    }
}

fn tile_of(sample: f32) -> i32 {
    libm::floorf(sample / TILE as f32) as i32
}

/// Adds the crossings of one tile. Two tiles find the same field on their common edge, as they add in the same order.
fn march(origin: [i32; 2], points: impl Iterator<Item = Vec2>, crossings: &mut Crossings) {
    let mut field = [[0.0_f32; TILE as usize + 1]; TILE as usize + 1];
    for point in points {
        let near = |value: f32, origin: i32| {
            (libm::ceilf(value - RADIUS) as i32 - origin).max(0)
                ..=(libm::floorf(value + RADIUS) as i32 - origin).min(TILE)
        };
        for y in near(point.y, origin[1]) {
            for x in near(point.x, origin[0]) {
                let offset = Vec2::new((origin[0] + x) as f32, (origin[1] + y) as f32) - point;
                let share = (1.0 - offset.length_squared() / (RADIUS * RADIUS)).greater(0.0);
                field[y as usize][x as usize] += share * share;
            }
        }
    }
    for (x, y) in (0..TILE).flat_map(|y| (0..TILE).map(move |x| (x, y))) {
        // Counter-clockwise. Side i runs from corner i to the next.
        let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
        let values = corners.map(|[x, y]| field[y as usize][x as usize] - LEVEL);
        let is_wet = |corner: usize| values[corner % 4] > 0.0;
        let sample = |corner: usize| [origin[0] + corners[corner % 4][0], origin[1] + corners[corner % 4][1]];
        let side = |side: usize| (sample(side).min(sample(side + 1)), side % 2 == 1);
        // With the liquid on its left, the surface runs from a side that goes from wet to dry, to the next that goes back.
        for entry in (0..4).filter(|&side| is_wet(side) && !is_wet(side + 1)) {
            let exit = (entry + 1..entry + 4).find(|&side| is_wet(side + 1)).unwrap_or(entry + 3);
            let [start, end] =
                [entry, entry + 1].map(|corner| Point::new(sample(corner)[0].into(), sample(corner)[1].into()));
            let share = values[entry] / (values[entry] - values[(entry + 1) % 4]);
            crossings.insert(side(entry), (start.lerp(end, share.into()), side(exit)));
        }
    }
}
