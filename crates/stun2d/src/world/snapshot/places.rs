//! The start of the cache: where each body and each part is kept.
//!
//! A store takes its next place from the end of its free list. So the loader makes every place free, in such an order
//! that each thing is handed its old one as it is added, and the old free list is what remains.

use crate::error::Result;
use crate::snapshot::{Reader, Writer};
use crate::store::{BodyIndex, Part};
use crate::world::World;

/// The free list that hands out `used`, in order, and leaves `free`.
pub(super) fn as_free_list(free: impl Iterator<Item = u32>, used: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut list: Vec<u32> = free.collect();
    let first_used = list.len();
    list.extend(used);
    list[first_used..].reverse();
    list
}

impl World {
    pub(super) fn write_places(&self, out: &mut Writer) {
        let bodies = &self.graph.bodies;
        let all = || bodies.ids.iter().map(|(_, &body)| body);
        // Static bodies count from the one after the world's own.
        let number = |body: BodyIndex| body.0 - if body.is_static() { BodyIndex::WORLD.0 + 1 } else { 0 };
        for (free, is_static) in [(&bodies.free_moving, false), (&bodies.free_static, true)] {
            let used = all().filter(|body| body.is_static() == is_static);
            out.put(&as_free_list(free.iter().copied().map(number), used.map(number)));
        }
        let parts = all().flat_map(|body| self.shapes.parts_from(bodies.records[body].first_part));
        out.put(&as_free_list(self.shapes.free_parts.iter().copied(), parts.map(|(index, _)| index)));
    }

    pub(super) fn read_places(&mut self, input: &mut Reader<'_>) -> Result {
        let bodies = &mut self.graph.bodies;
        bodies.free_moving = input.permutation()?.into_iter().map(BodyIndex).collect();
        bodies.records.moving.resize_with(bodies.free_moving.len(), Default::default);
        bodies.motions.moving.resize_with(bodies.free_moving.len(), Default::default);
        for number in input.permutation()? {
            bodies.free_static.push(BodyIndex(BodyIndex::WORLD.0 + 1 + number));
            bodies.records.level.push(Default::default());
            bodies.motions.level.push(Default::default());
        }
        self.shapes.free_parts = input.permutation()?;
        for _ in 0..self.shapes.free_parts.len() {
            self.shapes.parts.push(Part::default());
        }
        Ok(())
    }
}
