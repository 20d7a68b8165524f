//! The outlines of a region of water, with its waves, to draw.

use super::{Region, Upright};
use crate::features::buoyancy::Basin;
use crate::features::buoyancy::cell::Cell;
use crate::features::buoyancy::tuning::MIN_SEGMENTS_PER_WAVE;
use crate::geometry::Outline;
use crate::math::{Aabb, Real, Vec2};
use crate::storage::Order;

impl Region {
    /// The region's outlines with their waves, for drawing. There are several outlines where troughs expose the floor.
    pub fn outlines(&self, upright: Upright, time: f64) -> Vec<Vec<Vec2>> {
        match &self.water.basin {
            _ if self.cells.is_empty() => Vec::new(),
            _ if !self.wave_terms.is_empty() => {
                let ring = |Pool { floor, surface }| {
                    let corners = floor.into_iter().chain(surface.into_iter().rev());
                    let mut ring: Vec<_> = corners.map(|corner| upright.rotation * corner).collect();
                    ring.dedup();
                    ring.truncate(ring.len() - usize::from(ring.first() == ring.last()));
                    (ring.len() > 2).then_some(ring)
                };
                self.pools(time).into_iter().filter_map(ring).collect()
            }
            &Basin::Rect(Aabb { min, max }) => vec![vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]],
            Basin::Polygon(points) => {
                Outline::new(points.iter().copied()).into_iter().map(|outline| outline.points().to_vec()).collect()
            }
        }
    }

    /// Goes through the cells from left to right, and gathers the stretches where the surface is above the floor.
    fn pools(&self, time: f64) -> Vec<Pool> {
        /// Gives 24 points to a wavelength. A cell has at most `MAX_POINTS`.
        const FINENESS: f32 = 24.0 / MIN_SEGMENTS_PER_WAVE;
        const MAX_POINTS: f32 = 8192.0;
        let (mut cells, mut pools) = (self.cells.to_vec(), Vec::<Pool>::new());
        cells.order_by(|a, b| a.sides[0].total_cmp(&b.sides[0]));
        for cell in cells {
            let count = (cell.width() * self.detail * FINENESS + 1.0).lesser(MAX_POINTS) as u32;
            let along = |index| cell.sides[0] + cell.width() * (index as f32 / count as f32);
            let side = |index| if index == count { cell.sides[1] } else { along(index) };
            let mut open = None;
            for index in 0..count {
                let Some(mut strip) = cell.between(side(index), side(index + 1)) else { continue };
                strip.top = strip.sides.map(|x| cell.height(cell.top, x) + self.surface(x, 0.0, 0.0, time).height);
                let Some(strip) = strip.without_inversion() else { continue };
                // Where the water meets the shore, rounding must not put the surface under the floor.
                let strip = Cell { top: [0, 1].map(|end| strip.top[end].greater(strip.bottom[end])), ..strip };
                // The first strip of a cell may continue any pool. A later strip can continue only the pool of the
                // previous strip.
                let known = open.map_or(0..pools.len(), |place| place..place + 1);
                let place = known.rev().find(|&place| pools[place].leads_to(&strip)).unwrap_or(pools.len());
                pools.resize_with(pools.len().max(place + 1), Pool::default);
                pools[place].extend(&strip, open == Some(place));
                open = Some(place);
            }
        }
        pools
    }
}

/// Water between two lines that run from left to right, in the upright frame.
#[derive(Default)]
struct Pool {
    floor: Vec<Vec2>,
    surface: Vec<Vec2>,
}

impl Pool {
    fn leads_to(&self, strip: &Cell) -> bool {
        self.floor.last().zip(self.surface.last()).is_some_and(|(low, high)| {
            low.x == strip.sides[0] && low.y.greater(strip.bottom[0]) < high.y.lesser(strip.top[0])
        })
    }

    /// Within one cell the floor is straight, and needs only its ends.
    fn extend(&mut self, strip: &Cell, is_same_cell: bool) {
        let ends = |line: [f32; 2]| [0, 1].map(|end| Vec2::new(strip.sides[end], line[end]));
        if is_same_cell {
            self.floor.pop();
        }
        self.floor.extend(&ends(strip.bottom)[usize::from(is_same_cell)..]);
        self.surface.extend(ends(strip.top));
    }
}
