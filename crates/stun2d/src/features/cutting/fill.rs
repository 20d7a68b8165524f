//! Adds a shape to a body, as a union.

use super::areas::Extent;
use super::material::tool_outline;
use super::replace::{Replacement, part_count};
use super::{Filling, bounds_of};
use crate::collision::distance;
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::shape::{Blueprint, Detail, Part, Shape, split_outline};
use crate::error::{Error, Result, check};
use crate::geometry::Outline;
use crate::geometry::cut::{self, Patch, SURFACE_DRIFT, are_touching};
use crate::id::BodyId;
use crate::math::Aabb;
use crate::recording::record;
use crate::world::World;
use std::borrow::Cow;

impl World {
    /// Adds to a body, cuttable or not, the part of a shape that is empty space. The shape's offset and angle place it
    /// in the world, as for a [`carve`](Self::carve). The new area gets the shape's material, tag and belts, and moves
    /// with the body. The old material stays as it is.
    ///
    /// The fill goes round whatever would collide with it, so a body that is buried sits in a pocket and can be dug
    /// out again. New material that is not connected to the body stays in place if the body is static or kinematic,
    /// falls if the body has [anchors](crate::Body::anchors), and is left out if the body is dynamic.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    /// let mut world = World::default();
    /// let block = world.add_body(Body::dynamic().shape(Shape::rect(4.0, 4.0)))?;
    /// let filling = world.fill(block, &Shape::rect(4.0, 4.0).offset([1.0, 0.0]))?;
    /// assert_eq!((filling.area, world.body(block)?.mass()), (4.0, 20.0));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the shape is not valid, has no area, is a sensor or is disabled.
    #[doc(alias = "union", alias = "build", alias = "bury")]
    pub fn fill(&mut self, body: BodyId, shape: &Shape) -> Result<Filling> {
        record!(self.fill(body, shape));
        let (index, slop) = (self.core.graph.bodies.find(body)?, self.core.tolerances.slop);
        let tool = Blueprint::new(shape, &self.core.tolerances).map_err(|error| error.inside("shape"))?;
        if !tool.options.is_solid() {
            return Err(Error::invalid("shape", "is a sensor or is disabled, so it is no material; use `add_shape`"));
        }
        let in_world = tool_outline(&tool, slop)?;
        let outline = in_world.placed(self.core.graph.bodies.motions[index].pose().inverse());
        outline.points().iter().try_for_each(|&point| check::vector("shape.offset", point).map(drop))?;

        let near = self.core.patches(&self.core.shapes_in(index, outline.aabb().grown(slop)));
        let record = &self.core.graph.bodies.records[index];
        let obstacles = self.core.obstacles_to(index, &tool, in_world.aabb(), record.is_dynamic());
        let mut added = self.core.empty_space(index, &outline, &near, &obstacles);
        let is_attached = |region: &Outline| near.iter().any(|patch| are_touching(&patch.outline, region, slop));
        if !self.anchors_of(index).is_empty() && !added.iter().all(is_attached) {
            // What is going to fall would collide with the level too.
            let obstacles = self.core.obstacles_to(index, &tool, in_world.aabb(), true);
            let loose: Vec<Outline> = added.extract_if(.., |region| !is_attached(region)).collect();
            added.extend(loose.iter().flat_map(|region| self.core.empty_space(index, region, &[], &obstacles)));
        }
        if record.is_dynamic() && self.core.shapes.of_body(record).any(|shape| self.core.is_material(shape)) {
            added.retain(is_attached);
        }
        if added.is_empty() {
            return Ok(Filling { area: 0.0, changed: Aabb::EMPTY, pieces: Vec::new() });
        }
        let strays: Vec<Aabb> = added.iter().filter(|region| !is_attached(region)).map(Outline::aabb).collect();
        let replacements = self.core.plan_fill(index, &tool, &near, &added)?;
        self.core.check_room(part_count(&replacements))?;

        // Nothing can fail from here on.
        let was_settled = self.is_settled(index);
        self.core.wake_buried(index, &added, &obstacles);
        let mut new = self.replace_shapes(index, replacements).concat();
        let mut pieces = Vec::new();
        if !self.anchors_of(index).is_empty() && self.core.graph.bodies.records[index].options.enabled {
            new.retain(|&shape| strays.iter().any(|stray| stray.grown(slop).contains(self.core.local_aabb(shape))));
            pieces = self.drop_unheld(index, was_settled.then_some((new, Extent::AllAreas)));
        }
        let changed = added.iter().map(Outline::aabb).fold(bounds_of(&pieces), Aabb::union);
        Ok(Filling { area: added.iter().map(Outline::area).sum(), changed, pieces })
    }
}

impl Core {
    /// The parts of other bodies near an AABB of the world that would collide with new material of `body`, which may be `loose`
    /// or not.
    fn obstacles_to(&self, body: BodyIndex, tool: &Blueprint, aabb: Aabb, loose: bool) -> Vec<Part> {
        let (bodies, joints) = (&self.graph.bodies, &self.graph.joints);
        let would_collide = |part: &Part| {
            // The level may have very many joints, so ask a dynamic body.
            let (own, other) = if bodies.records[body].is_dynamic() { (body, part.body) } else { (part.body, body) };
            let forbids = |(joint, joined)| joined == other && joints.records[joint].forbids_contact();
            part.body != body
                && bodies.records[body].options.enabled
                && (loose || bodies.records[own].is_dynamic())
                && self.shapes.records[part.shape].options.filter.collides_with(tool.options.filter)
                && !joints.of_body(&bodies.records[own]).any(forbids)
                && !bodies.is_ignored([own, other])
        };
        let near = self.solid_parts_in(aabb.grown(self.tolerances.speculative));
        near.into_iter().map(|part| self.shapes.parts[part]).filter(would_collide).collect()
    }

    /// The regions of an outline in a body's frame that neither the body's material nor an obstacle takes.
    fn empty_space(&self, body: BodyIndex, outline: &Outline, near: &[Patch], obstacles: &[Part]) -> Vec<Outline> {
        let (motions, slop) = (&self.graph.bodies.motions, self.tolerances.slop);
        let pocket = |part: &Part| {
            Some(cut::pocket(&part.convex, slop)?.placed(motions[part.body].pose().relative_to(motions[body].pose())))
        };
        let pockets: Vec<Outline> = obstacles.iter().filter_map(pocket).collect();
        cut::uncovered(outline, near.iter().map(|patch| &patch.outline).chain(&pockets), slop)
    }

    /// Plans the shapes for the `added` regions. The regions are joined to the polygons of the same material that they
    /// touch.
    fn plan_fill(
        &self,
        body: BodyIndex,
        tool: &Blueprint,
        near: &[Patch],
        added: &[Outline],
    ) -> Result<Vec<Replacement>> {
        let slop = self.tolerances.slop;
        let (mut mates, mut pins) = (Vec::new(), Vec::new());
        for patch in near {
            let shape = patch.source as u32;
            let touches = |region| are_touching(&patch.outline, region, SURFACE_DRIFT * slop);
            if self.is_polygon(shape)
                && self.is_like(shape, &tool.options, Some(&tool.detail))
                && added.iter().any(touches)
            {
                // Only the first shape keeps its id, so a second shape with reported contacts stays apart.
                match self.pins_of(shape) {
                    own if own.is_empty() => mates.push(patch),
                    own if pins.is_empty() => {
                        pins = own;
                        mates.insert(0, patch);
                    }
                    _ => {}
                }
            }
        }
        let mut regions = cut::joined(mates.iter().map(|patch| &patch.outline).chain(added), slop);
        // Ghost collisions are not prevented between the shapes of a dynamic body, so its shapes are not divided.
        if !self.graph.bodies.records[body].is_dynamic() {
            let bounds = added.iter().map(Outline::aabb).fold(Aabb::EMPTY, Aabb::union);
            regions = cut::divide_all(regions, &pins, bounds, slop);
        }
        if regions.iter().any(|region| region.point_count() > Outline::MAX_POINTS) {
            let problem =
                format_args!("would make an outline of over {} points; give a simpler one", Outline::MAX_POINTS);
            return Err(Error::invalid("shape", problem));
        }

        let first = mates.first().map(|patch| patch.source as u32);
        let blueprint = |region: Outline| match first {
            Some(first) => self.cut_from(first, &region),
            None => split_outline(Cow::Owned(region), 0.0, slop).map(|(convexes, form)| {
                let detail = Detail {
                    form,
                    belts: tool.detail.belts.clone(),
                    one_way: tool.detail.one_way,
                    ..Detail::default()
                };
                Blueprint { options: tool.options, convexes, one_sided: false, detail }
            }),
        };
        let joined = Replacement { old: first, new: regions.into_iter().filter_map(blueprint).collect() };
        let absorbed =
            mates.iter().skip(1).map(|patch| Replacement { old: Some(patch.source as u32), new: Vec::new() });
        Ok(absorbed.chain([joined]).collect())
    }

    /// Wakes the obstacles that the `added` regions of a body will touch.
    fn wake_buried(&mut self, body: BodyIndex, added: &[Outline], obstacles: &[Part]) {
        let (pose, tolerances) = (self.graph.bodies.motions[body].pose(), self.tolerances);
        let convexes =
            added.iter().filter(|_| !obstacles.is_empty()).flat_map(|it| it.convex_parts(0.0, tolerances.slop));
        let convexes: Vec<_> = convexes.collect();
        for part in obstacles {
            let place = self.graph.bodies.motions[part.body].pose().relative_to(pose);
            let touches = |convex| distance(convex, &part.convex, place).distance <= tolerances.speculative;
            if self.graph.bodies.records[part.body].is_dynamic() && convexes.iter().any(touches) {
                self.graph.wake_and_reset_timer(part.body);
            }
        }
    }
}
