//! The boxes of the broad phase in a snapshot's cache.
//!
//! The boxes of the level are not saved, since they have no margin and so follow from its shapes.

use crate::dynamics::Core;
use crate::dynamics::shape::{Layer, Part};
use crate::error::{Result, check};
use crate::math::Aabb;
use crate::world::snapshot::{Reader, Writer};

fn has_margin(part: &Part) -> bool {
    part.layer != Layer::Absent && !part.body.is_static()
}

/// A part's box and, if that differs, the box for which its pairs were last found.
type Cached = (Aabb, Option<Aabb>);

impl Core {
    pub(crate) fn save_boxes(&self, snapshot: &mut Writer) {
        let cache = |part: &Part| -> Cached {
            let aabb = self.proxies.aabb(part);
            let previous = (part.layer == Layer::Moving).then(|| self.proxies.previous[part.proxy as usize]);
            (aabb, previous.filter(|&previous| previous != aabb))
        };
        let boxes: Vec<_> = self.shapes.parts.iter().filter(|part| has_margin(part)).map(cache).collect();
        snapshot.put_cache("boxes", &boxes);
    }

    pub(crate) fn load_boxes(&mut self, snapshot: &Reader<'_>) -> Result {
        let boxes: Vec<Cached> = snapshot.take_cache("boxes")?;
        let parts = || self.shapes.parts.iter().filter(|part| has_margin(part));
        check::sound(boxes.len() == parts().count(), "the cache is of other shapes")?;
        for (part, (aabb, previous)) in parts().zip(boxes) {
            check::sound(aabb.min.is_finite() && aabb.max.is_finite() && aabb.overlaps(aabb), "a box is inside out")?;
            self.proxies.move_part(part, aabb);
            if part.layer == Layer::Moving {
                self.proxies.previous[part.proxy as usize] = previous.unwrap_or(aabb);
            }
        }
        Ok(())
    }
}
