//! The level's bounds: removes the bodies that leave them.
//!
//! This is the smallest feature, and so the one to copy when you add another.

use super::{Edit, Feature};
use crate::draw::{Canvas, Paint, Role};
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::error::{Error, Result, Verdict, check, ensure};
use crate::event::Removal;
use crate::id::BodyId;
use crate::math::{Aabb, Vec2};
use crate::recording::record;
use crate::storage::{NONE, reusing_clone};
use crate::world::World;
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Reader, Writer};
use serde::{Deserialize, Serialize};

reusing_clone! {
    #[derive(Default, Serialize, Deserialize)]
    pub(crate) struct Bounds {
        aabb: Option<Aabb>,
        /// The bodies that an edit has left outside, in the order of their ids. They may be asleep.
        strays: Vec<BodyId>,
    }
}

impl World {
    /// Sets the level's bounds or, with `None`, takes them away. A body that ends a step wholly outside them is
    /// removed, with an [`Event::Removed`](crate::Event::Removed). Static and disabled bodies stay wherever they are.
    ///
    /// ```
    /// use stun2d::{Aabb, Body, Shape, World};
    /// let mut world = World::new([0.0, -9.81]);
    /// world.set_bounds(Aabb::new([-50.0, -10.0], [50.0, 50.0]))?;
    /// let stone = world.add_body(Body::dynamic().shape(Shape::circle(0.5)))?;
    /// for _ in 0..120 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!(world.body(stone).is_err());
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "kill_plane")]
    pub fn set_bounds(&mut self, bounds: impl Into<Option<Aabb>>) -> Result {
        record!(self.set_bounds(bounds: Option<Aabb>));
        if let Some(Aabb { min, max }) = bounds {
            let (min, max) = (check::vector("bounds.min", min)?, check::vector("bounds.max", max)?);
            if min.x >= max.x || min.y >= max.y {
                return Err(Error::invalid("bounds.max", format_args!("is {max}; give one above and right of {min}")));
            }
        }
        let (core, state) = (&self.core, &mut self.features.bounds);
        state.aabb = bounds;
        let outside = core.graph.bodies.ids.iter().filter(|&(_, &body)| state.is_outside(core, body));
        state.strays = outside.map(|(key, _)| BodyId(key)).collect();
        bounds.into_iter().for_each(|bounds| self.wake_liquids_outside(bounds));
        Ok(())
    }

    /// The level's bounds, if it has any.
    pub fn bounds(&self) -> Option<Aabb> {
        self.features.bounds.aabb
    }

    /// The stage of a step that removes the bodies that are outside the bounds.
    pub(crate) fn remove_out_of_bounds(&mut self) {
        let (core, state) = (&self.core, &mut self.features.bounds);
        if state.aabb.is_none() {
            return;
        }
        let mut strays = std::mem::take(&mut state.strays);
        strays.extend(core.graph.stepped().filter(|&body| state.is_outside(core, body)).map(|body| core.id_of(body)));
        strays.sort_unstable();
        for id in strays.drain(..) {
            if let Ok(body) = self.core.graph.bodies.find(id)
                && self.features.bounds.is_outside(&self.core, body)
            {
                self.expel(body, Removal::OutOfBounds);
            }
        }
        self.features.bounds.strays = strays;
    }
}

impl Bounds {
    #[inline]
    fn is_outside(&self, core: &Core, body: BodyIndex) -> bool {
        let Some(bounds) = self.aabb else { return false };
        let motion = &core.graph.bodies.motions[body];
        if body.is_static() || bounds.grown(-motion.max_extent).contains_point(motion.center) {
            return false;
        }
        let (record, pose) = (&core.graph.bodies.records[body], motion.pose());
        let is_inside = match record.first_part {
            NONE => bounds.contains_point(motion.center),
            first => core.shapes.parts_from(first).any(|(_, part)| part.convex.aabb(pose).overlaps(bounds)),
        };
        record.options.enabled && !is_inside
    }
}

impl Feature for Bounds {
    fn follow(&mut self, core: &mut Core, edit: Edit<'_>) {
        match edit {
            // The next step must check this body even if the body is asleep by then.
            Edit::Entered(body) | Edit::Changed(body) if self.is_outside(core, body) => {
                if let Err(place) = self.strays.binary_search(&core.id_of(body)) {
                    self.strays.insert(place, core.id_of(body));
                }
            }
            Edit::Leaving(body, _) => {
                if let Ok(place) = self.strays.binary_search(&core.id_of(body)) {
                    self.strays.remove(place);
                }
            }
            Edit::OriginShifted(by) => {
                self.aabb = self.aabb.map(|Aabb { min, max }| Aabb { min: min - by, max: max - by })
            }
            _ => {}
        }
    }

    fn list(&self, _: &Core, inventory: &mut Inventory<'_>) {
        self.aabb.iter().for_each(|aabb| inventory.add(Object::World, "bounds", aabb));
    }

    fn validate(&self, core: &Core) -> Verdict {
        let is_box = |aabb: Aabb| aabb.min.is_finite() && aabb.max.is_finite() && aabb.overlaps(aabb);
        ensure(self.aabb.is_none_or(is_box), "the bounds are inside out")?;
        core.graph.bodies.validate_list(self.strays.iter().copied())
    }

    fn save(&self, _: &Core, snapshot: &mut Writer) {
        if self.aabb.is_some() {
            snapshot.put("bounds", self);
        }
    }

    fn load(&mut self, _: &mut Core, snapshot: &mut Reader<'_>) -> Result {
        *self = snapshot.take("bounds")?;
        Ok(())
    }

    fn draw(&self, _: &Core, _: f32, canvas: &mut dyn Canvas) {
        if let Some(Aabb { min, max }) = self.aabb {
            let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min];
            canvas.line(&corners, Paint::new(Role::Bounds));
        }
    }
}
