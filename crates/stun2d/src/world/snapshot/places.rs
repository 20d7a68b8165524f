//! Where each body and each part is kept, in a snapshot's cache.

use super::{FreeList, Reader, Writer};
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::shape::Part;
use crate::error::Result;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
struct Cached {
    moving: FreeList,
    /// Static bodies count from the one after the world's own.
    level: FreeList,
    parts: FreeList,
}

const FIRST_STATIC: u32 = BodyIndex::WORLD.0 + 1;

impl Core {
    pub(super) fn save_places(&self, snapshot: &mut Writer) {
        let bodies = &self.graph.bodies;
        let all = || bodies.ids.iter().map(|(_, &body)| body);
        let list = |free: &[BodyIndex], first: u32| {
            let used = all().filter(|body| body.is_static() == (first == FIRST_STATIC));
            FreeList::new(free.iter().map(|body| body.0 - first), used.map(|body| body.0 - first))
        };
        let parts = all().flat_map(|body| self.shapes.parts_from(bodies.records[body].first_part));
        let cached = Cached {
            moving: list(&bodies.free_moving, 0),
            level: list(&bodies.free_static, FIRST_STATIC),
            parts: FreeList::new(self.shapes.free_parts.iter().copied(), parts.map(|(index, _)| index)),
        };
        snapshot.put_cache("places", &cached);
    }

    /// Makes the places of an empty world, all of them free.
    pub(super) fn load_places(&mut self, snapshot: &Reader<'_>) -> Result {
        let Cached { moving, level, parts } = snapshot.take_cache("places")?;
        let bodies = &mut self.graph.bodies;
        bodies.free_moving = moving.checked()?.into_iter().map(BodyIndex).collect();
        bodies.records.moving.resize_with(bodies.free_moving.len(), Default::default);
        bodies.motions.moving.resize_with(bodies.free_moving.len(), Default::default);
        bodies.masses.resize(bodies.free_moving.len(), 0.0);
        for number in level.checked()? {
            bodies.free_static.push(BodyIndex(FIRST_STATIC + number));
            bodies.records.level.push(Default::default());
            bodies.motions.level.push(Default::default());
        }
        self.shapes.free_parts = parts.checked()?;
        for _ in 0..self.shapes.free_parts.len() {
            self.shapes.parts.push(Part::default());
        }
        Ok(())
    }
}
