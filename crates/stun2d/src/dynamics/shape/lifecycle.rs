//! Adding, finding and removing shapes.

use super::{Blueprint, Part, Shape, ShapeMut, ShapeRecord, ShapeRef};
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::error::Result;
use crate::features::Edit;
use crate::geometry::Convex;
use crate::id::{BodyId, ShapeId};
use crate::recording::calls::{Call, WorldCall};
use crate::recording::record;
use crate::storage::{Digest, NONE};
use crate::world::World;
use std::borrow::Borrow;

impl World {
    /// Adds a shape to a body, and updates the body's mass.
    #[doc(alias = "CreateFixture", alias = "insert_with_parent")]
    pub fn add_shape(&mut self, body: BodyId, shape: Shape) -> Result<ShapeId> {
        record!(self.add_shape(body, shape));
        let body = self.core.graph.bodies.find(body)?;
        let blueprint = Blueprint::new(&shape, &self.core.tolerances)?;
        self.core.check_room(blueprint.convexes.len())?;
        let shape = self.core.store_shape(body, blueprint);
        self.core.insert_shape(shape);
        self.reshaped_by(body, |core| core.add_last_shape_to_mass(body, shape));
        Ok(self.core.shapes.id(shape))
    }

    /// Adds shapes to a body, computes its mass only once, and returns their ids. If any shape is refused, none is
    /// added.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    /// let mut world = World::default();
    /// let raft = world.add_body(Body::dynamic())?;
    /// let logs = world.add_shapes(raft, (0..20).map(|x| Shape::rect(1.0, 0.5).offset([x as f32, 0.0])))?;
    /// assert_eq!((logs.len(), world.body(raft)?.mass()), (20, 10.0));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    pub fn add_shapes(&mut self, body: BodyId, shapes: impl IntoIterator<Item = Shape>) -> Result<Vec<ShapeId>> {
        // The shapes are not collected first: they may be a whole level, or have no end.
        let (open, mut kept) = (self.link.open(), Vec::new());
        let shapes = shapes.into_iter().inspect(|shape| kept.extend(open.is_some().then(|| shape.clone())));
        let (id, body, blueprints) = (body, self.core.graph.bodies.find(body)?, self.core.check_shapes(shapes)?);
        let _open = open.map(|open| open.call(Call::World(WorldCall::add_shapes(id, kept))));
        let ids: Vec<_> = blueprints.into_iter().map(|blueprint| self.core.store_shape(body, blueprint)).collect();
        if let Some(first) = ids.first() {
            if self.core.graph.bodies.records[body].options.enabled {
                self.core.insert_parts(self.core.shapes.records[*first].first_part, usize::MAX);
            }
            self.reshaped(body);
        }
        Ok(ids.into_iter().map(|shape| self.core.shapes.id(shape)).collect())
    }

    /// Removes a shape from its body, updates the body's mass, and wakes the bodies that touched the shape.
    #[doc(alias = "DestroyShape")]
    pub fn remove_shape(&mut self, id: ShapeId) -> Result {
        record!(self.remove_shape(id));
        let shape = self.core.shapes.find(id)?;
        let body = self.core.shapes.body_of(shape);
        self.notify(Edit::ShapeLeaving(shape));
        self.core.withdraw_shape(shape);
        self.core.discard_shape(shape);
        self.reshaped(body);
        Ok(())
    }

    /// A shape, to read.
    pub fn shape(&self, id: ShapeId) -> Result<ShapeRef<'_>> {
        self.core.shapes.find(id).map(|index| ShapeRef { world: self, index })
    }

    /// Every shape, in an order that is the same on every machine.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeRef<'_>> {
        self.core.shapes.records.iter().map(|(key, _)| ShapeRef { world: self, index: key.index })
    }

    /// A shape, to change.
    pub fn shape_mut(&mut self, id: ShapeId) -> Result<ShapeMut<'_>> {
        self.core.shapes.find(id).map(|index| ShapeMut { world: self, index })
    }

    /// Updates a body's mass, joints and contacts after a change to its shapes or mass.
    pub(crate) fn reshaped(&mut self, body: BodyIndex) {
        self.reshaped_by(body, |core| core.update_mass(body));
    }

    fn reshaped_by(&mut self, body: BodyIndex, update_mass: impl FnOnce(&mut Core)) {
        if !body.is_static() {
            let before = self.core.graph.bodies.motions[body];
            let origin = before.pose().position;
            update_mass(&mut self.core);
            self.core.scale_joint_forces(body, self.core.graph.bodies.motions[body].share_of(&before));
            // If the centre of mass moves very far, rounding may move the body's origin, and so its parts out of their
            // AABBs.
            if self.core.graph.bodies.motions[body].pose().position.distance(origin) > self.core.tolerances.slop {
                self.core.renew_boxes(body, |world, part| world.proxies.seek_pairs(&world.shapes.parts[part]));
            }
            // The lever arms of the contacts are still measured from the old centre of mass.
            self.core.each_contact_of_body(body, Core::renew_contact);
            self.core.graph.wake_and_reset_timer(body);
        }
        self.notify(Edit::Changed(body));
    }
}

impl Core {
    /// Checks shapes, and that the world has room for them all.
    pub(crate) fn check_shapes(&self, shapes: impl IntoIterator<Item = impl Borrow<Shape>>) -> Result<Vec<Blueprint>> {
        let (mut blueprints, mut parts) = (Vec::new(), 0);
        for (index, shape) in shapes.into_iter().enumerate() {
            let blueprint = Blueprint::new(shape.borrow(), &self.tolerances)
                .map_err(|error| error.inside(format_args!("shapes[{index}]")))?;
            parts += blueprint.convexes.len();
            self.check_room(parts)?;
            blueprints.push(blueprint);
        }
        Ok(blueprints)
    }

    /// Stores a new shape on a body. The shape is not in the BVHs yet.
    pub(crate) fn store_shape(&mut self, body: BodyIndex, blueprint: Blueprint) -> u32 {
        let stamp = self.stamp(&(self.id_of(body), self.digest(|hasher| blueprint.add_to(hasher))));
        let Blueprint { options, convexes, one_sided, mut detail } = blueprint;
        detail.belts.iter_mut().for_each(|run| run.origin -= f64::from(run.belt.speed) * self.clock.time);
        let shape = self.shapes.records.insert(ShapeRecord::new(options, detail), stamp).index;
        self.store_parts(shape, body, &convexes, one_sided, NONE);
        shape
    }

    /// Stores the parts of a shape that has none, before the part `next` in its body's list.
    pub(crate) fn store_parts(&mut self, shape: u32, body: BodyIndex, convexes: &[Convex], one_sided: bool, next: u32) {
        let mut first = NONE;
        for (place, &convex) in convexes.iter().enumerate() {
            let (inner_radius, material_id) = (convex.inner_radius(), self.shapes.records[shape].material_id_of(place));
            let part = Part { convex, inner_radius, body, shape, one_sided, material_id, ..Part::default() };
            let index = self.shapes.insert_part(&mut self.graph.bodies.records[body], part, next);
            first = if first == NONE { index } else { first };
        }
        let record = &mut self.shapes.records[shape];
        (record.first_part, record.part_count) = (first, convexes.len() as u32);
        self.shapes.any_sees_sensors |= record.options.sees_sensors;
    }

    /// Inserts a shape into the BVHs, if it and its body are enabled.
    pub(super) fn insert_shape(&mut self, shape: u32) {
        let record = &self.shapes.records[shape];
        if self.graph.bodies.records[self.shapes.body_of(shape)].options.enabled {
            self.insert_parts(record.first_part, record.part_count as usize);
        }
    }

    /// Removes a shape from the BVHs, and removes its contacts.
    pub(crate) fn withdraw_shape(&mut self, shape: u32) {
        let record = &self.shapes.records[shape];
        self.withdraw_parts(record.first_part, record.part_count as usize);
    }

    /// Frees the parts of a withdrawn shape, and returns the part that followed them in the body's list.
    pub(crate) fn discard_parts(&mut self, shape: u32) -> u32 {
        let (body, mut part) = (self.shapes.body_of(shape), self.shapes.records[shape].first_part);
        for _ in 0..self.shapes.records[shape].part_count {
            let next = self.shapes.parts[part].next;
            self.shapes.remove_part(&mut self.graph.bodies.records[body], part);
            part = next;
        }
        part
    }

    /// Frees a withdrawn shape.
    pub(crate) fn discard_shape(&mut self, shape: u32) {
        self.discard_parts(shape);
        self.shapes.records.remove(shape);
    }
}
