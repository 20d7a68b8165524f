//! Gives a boat that is cut, or each of its pieces, the part of the hull that is still closed.

use crate::dynamics::body::{BodyIndex, BodyMut, BodyRef};
use crate::geometry::{Outline, cut};
use crate::math::Vec2;
use crate::world::World;

/// A body with a hull, as it was before a cut. Everything is in the body's frame.
pub(super) struct Boat {
    hull: Outline,
    material: Vec<Outline>,
    up: Vec2,
}

impl Boat {
    pub fn of(body: BodyRef<'_>) -> Option<Self> {
        let core = &body.world.core;
        let hull = body.world.features.buoyancy.hull(body.id())?.clone();
        let up = body.local_vector(-core.gravity()).normalize_or_zero();
        Some(Self { hull, material: core.outlines(&core.material_shapes(body.index)), up })
    }
}

impl World {
    /// Sets the hull of a body that has what is left of a boat's material, or a part of that.
    pub(super) fn inherit_hull(&mut self, body: BodyIndex, Boat { hull, material, up }: &Boat) {
        let left = self.core.outlines(&self.core.material_shapes(body));
        let closed = cut::closed_part(hull, material, &left, *up, self.core.tolerances.slop);
        let mut body = BodyMut { world: self, index: body };
        if body.set_hull(closed.as_ref().map(Outline::points)).is_err() {
            // Having no hull is never refused.
            let _ = body.set_hull(None);
        }
    }
}
