//! Subtracts a shape from bodies.
//!
//! The work grows with the size of the hole and not of the body, unless the body falls into pieces.

use super::material::patch_of;
use super::plan::PieceKind;
use super::{Carving, Piece, mass};
use crate::collision::narrow_phase::PairFlags;
use crate::collision::queries::QueryFilter;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::shape::{Blueprint, Handover, Shape};
use crate::error::{Error, Result};
use crate::event::Removal;
use crate::features::Edit;
use crate::geometry::cut::{Carved, Division, Patch, connected_groups};
use crate::geometry::{MassProperties, Outline, cut};
use crate::math::{Aabb, Transform, Vec2};
use crate::world::World;

/// A carve of one body that is ready to be made.
struct CarvePlan {
    body: BodyIndex,
    /// The shapes that the carve changes, each with the shapes that remain of it.
    remains: Vec<(u32, Vec<Blueprint>)>,
    /// Sets of shapes around the hole that were connected before the carve, and may no longer be.
    neighbourhoods: Vec<Vec<u32>>,
    /// The AABB of the changed shapes, in the body's frame.
    bounds: Aabb,
    carving: Carving,
}

impl World {
    /// Subtracts a shape from every cuttable body. The shape's offset and angle place it in the world. Only the bodies
    /// that rested on the removed material wake. Returns what happened to each body, in the order of their ids.
    ///
    /// A body that stays connected keeps its id. A body that falls apart is replaced by pieces, as in a
    /// [`slice`](Self::slice). A body with no material left is removed, with an event, and so is a joint whose anchor
    /// is carved out. A [cord](crate::Cord) that the shape touches parts, with an event, and is not in the list.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    /// let mut world = World::default();
    /// world.add_body(Body::fixed().at([0.0, -5.0]).shape(Shape::rect(40.0, 10.0)).cuttable(true))?;
    /// let carvings = world.carve(&Shape::rect(2.0, 2.0).offset([3.0, 0.0]))?;
    /// assert_eq!(carvings[0].area, 2.0);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "dig", alias = "subtract")]
    pub fn carve(&mut self, shape: &Shape) -> Result<Vec<Carving>> {
        self.carve_with(shape, QueryFilter::new())
    }

    /// Like [`carve`](Self::carve), out of only the shapes that `filter` sees.
    pub fn carve_with(&mut self, shape: &Shape, filter: QueryFilter<'_>) -> Result<Vec<Carving>> {
        if shape.filter.mask != u64::MAX {
            return Err(Error::invalid(
                "shape.mask",
                "does not choose what is carved; give the mask to the carve itself",
            ));
        }
        let tool = Blueprint::new(shape, &self.core.tolerances).map_err(|error| error.inside("shape"))?;
        let no_area = || Error::invalid("shape", "has no area; give a circle, a capsule, a box or a polygon");
        let outline =
            patch_of(0, &tool.detail.form, &tool.convexes[0], self.core.tolerances.slop).ok_or_else(no_area)?.outline;

        let mut shapes = self.solid_shapes_in(outline.aabb());
        shapes.retain(|&shape| self.core.may_cut(shape, &filter));
        shapes.sort_by_key(|&shape| self.core.graph.bodies.records[self.core.shapes.body_of(shape)].key);
        let of_bodies = shapes.chunk_by(|&a, &b| self.core.shapes.body_of(a) == self.core.shapes.body_of(b));
        let plans: Vec<CarvePlan> = of_bodies.filter_map(|shapes| self.plan_carve(shapes, &outline)).collect();
        let remains = plans.iter().flat_map(|plan| &plan.remains).flat_map(|(_, remains)| remains);
        self.core.check_room(remains.map(|shape| shape.convexes.len()).sum())?;
        let carvings = plans.into_iter().map(|plan| self.apply_carve(plan)).collect();
        self.notify(Edit::Cut { blade: &tool.convexes, filter: &filter });
        Ok(carvings)
    }

    fn solid_shapes_in(&self, aabb: Aabb) -> Vec<u32> {
        let mut shapes: Vec<u32> =
            self.core.solid_parts_in(aabb).iter().map(|&part| self.core.shapes.parts[part].shape).collect();
        shapes.sort_unstable();
        shapes.dedup();
        shapes
    }

    /// The patches of a body that overlap an AABB in its frame, in the order of their sources. Other nearby patches may
    /// be included.
    fn material_in(&self, body: BodyIndex, Aabb { min, max }: Aabb) -> Vec<Patch> {
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        let pose = self.core.graph.bodies.motions[body].pose();
        let shapes =
            self.solid_shapes_in(Aabb::around(corners.map(|corner| pose * corner)).grown(self.core.tolerances.slop));
        shapes
            .iter()
            .filter(|&&shape| self.core.shapes.body_of(shape) == body)
            .filter_map(|&shape| self.core.patch(shape))
            .collect()
    }

    /// Plans the subtraction of `tool` from `shapes`, which are all on one body. Returns `None` if nothing would
    /// change.
    fn plan_carve(&self, shapes: &[u32], tool: &Outline) -> Option<CarvePlan> {
        let (body, slop) = (self.core.shapes.body_of(shapes[0]), self.core.tolerances.slop);
        let (record, to_local): (_, Transform) =
            (&self.core.graph.bodies.records[body], self.core.graph.bodies.motions[body].pose().inverse());
        let near: Vec<Patch> = shapes.iter().filter_map(|&shape| self.core.patch(shape)).collect();
        // Ghost collisions are not prevented between the shapes of a dynamic body, so its shapes are not divided.
        let pins = |source: usize| self.pins_of(source as u32);
        let division = if record.is_dynamic() { Division::None } else { Division::Around(&pins) };
        let Carved { replaced, added, mut crumbs } = cut::carve(&near, tool, to_local, division, slop)?;

        let (mut remains, mut area, mut bounds) = (Vec::new(), 0.0, Aabb::EMPTY);
        for old in replaced.iter().map(|&place| &near[place]) {
            let mut shapes = Vec::new();
            area += old.outline.area();
            for patch in added.iter().filter(|patch| patch.source == old.source) {
                let Some(shape) = self.core.cut_from(old.source as u32, &patch.outline) else {
                    crumbs.push(patch.clone());
                    continue;
                };
                area -= patch.outline.area();
                shapes.push(shape);
            }
            bounds = bounds.union(old.outline.aabb());
            remains.push((old.source as u32, shapes));
        }
        let around = self.material_in(body, bounds);
        let sources = |group: Vec<usize>| group.into_iter().map(|place| around[place].source as u32).collect();
        let neighbourhoods = connected_groups(&around, slop).into_iter().map(sources).collect();
        let crumbs = crumbs.into_iter().map(|crumb| crumb.outline).collect();
        let carving = Carving { body: record.tagged(), area, crumbs, pieces: Vec::new() };
        Some(CarvePlan { body, remains, neighbourhoods, bounds, carving })
    }

    /// The pins of a shape: AABBs, in its body's frame, around the parts whose contacts with the shape have been
    /// reported. The events name the shape, so the material in those boxes should keep the shape's id.
    fn pins_of(&self, shape: u32) -> Vec<Aabb> {
        let (contacts, mut pins) = (&self.core.graph.contacts, Vec::new());
        for (index, part) in self.core.shapes.parts_of(shape) {
            for side in contacts.adjacency.iter(contacts.list_of_part(index, part.body, &self.core.graph.bodies)) {
                let pair = &contacts.pairs[contacts.place(side.edge())];
                if pair.parts[side.end()] == index && pair.flags.contains(PairFlags::REPORTED) {
                    let other = pair.parts[1 - side.end()];
                    let pose = self.core.pose_of_part(other).relative_to(self.core.pose_of_part(index));
                    pins.push(self.core.shapes.parts[other].convex.aabb(pose).grown(self.core.tolerances.speculative));
                }
            }
        }
        pins
    }

    fn apply_carve(
        &mut self,
        CarvePlan { body, remains, mut neighbourhoods, bounds, mut carving }: CarvePlan,
    ) -> Carving {
        let given = self.core.graph.bodies.records[body].options.overrides;
        let before = (given != Default::default() && !body.is_static()).then(|| self.mass_of_shapes(body));
        let joints = self.core.joints_fastened_in(body, bounds);
        // The remains of one shape may reuse the number that another shape has freed. So every old number is looked up
        // before any shape is replaced.
        let homes: Vec<_> =
            remains.iter().map(|(old, _)| neighbourhoods.iter().position(|shapes| shapes.contains(old))).collect();
        neighbourhoods.iter_mut().for_each(|shapes| shapes.retain(|shape| remains.iter().all(|(old, _)| old != shape)));
        let (mut handover, mut new_shapes) = (Handover::default(), Vec::new());
        remains.iter().for_each(|&(old, _)| self.core.begin_handover(&mut handover, old, false));
        for ((old, shapes), home) in remains.into_iter().zip(homes) {
            let new = self.replace_shape(old, shapes);
            home.into_iter().for_each(|home| neighbourhoods[home].extend(&new));
            new_shapes.extend(new);
        }
        self.core.finish_handover(handover, new_shapes, cut::SURFACE_DRIFT * self.core.tolerances.slop);
        if let Some(before) = before {
            let mut followed = mass::rescale_overrides(given, before, self.mass_of_shapes(body));
            // A kinematic body's centre is the point that it turns about.
            followed.center =
                if self.core.graph.bodies.records[body].is_dynamic() { followed.center } else { given.center };
            self.core.graph.bodies.records[body].options.overrides = followed;
        }
        self.notify(Edit::Carved(body));
        self.reshaped(body);
        self.core.remove_unfastened(body, &joints);

        let is_solid = |shape: u32| !self.core.shapes.records[shape].options.sensor;
        if !self.core.shapes.of_body(&self.core.graph.bodies.records[body]).any(is_solid) {
            self.expel(body, Removal::CarvedAway);
        } else if neighbourhoods.iter().any(|shapes| self.are_disconnected(body, shapes, bounds)) {
            carving.pieces = self.split_into_groups(body);
        }
        carving
    }

    fn mass_of_shapes(&self, body: BodyIndex) -> MassProperties {
        self.core.shapes.of_body(&self.core.graph.bodies.records[body]).map(|shape| self.core.shape_mass(shape)).sum()
    }

    /// Replaces one shape by any number of shapes, and returns their numbers. The first new shape keeps the old id.
    fn replace_shape(&mut self, old: u32, remains: Vec<Blueprint>) -> Vec<u32> {
        let (body, mut remains) = (self.core.shapes.body_of(old), remains.into_iter());
        let Some(first) = remains.next() else {
            self.notify(Edit::ShapeLeaving(old));
            self.core.withdraw_shape(old);
            self.core.discard_shape(old);
            return Vec::new();
        };
        self.core.withdraw_shape(old);
        let next = self.core.discard_parts(old);
        self.core.store_parts(old, body, &first.convexes, false, next);
        self.core.shapes.records[old].detail_mut().form = first.detail.form;
        let shapes: Vec<u32> =
            [old].into_iter().chain(remains.map(|shape| self.core.store_shape(body, shape))).collect();
        for &shape in &shapes {
            let record = &self.core.shapes.records[shape];
            self.core.insert_remains(record.first_part, record.part_count as usize);
        }
        shapes
    }

    /// Whether some shapes of a body are no longer connected. The search grows outward from `window`, until it finds a
    /// connection, or a group of shapes that lies wholly inside the window.
    fn are_disconnected(&self, body: BodyIndex, shapes: &[u32], mut window: Aabb) -> bool {
        let slop = self.core.tolerances.slop;
        while shapes.len() > 1 {
            let material = self.material_in(body, window);
            let mut groups = connected_groups(&material, slop);
            groups.retain(|group| group.iter().any(|&place| shapes.contains(&(material[place].source as u32))));
            let is_enclosed = |group: &Vec<usize>| {
                group.iter().all(|&place| window.contains(material[place].outline.aabb().grown(slop)))
            };
            if groups.len() < 2 || groups.iter().any(is_enclosed) {
                return groups.len() > 1;
            }
            window = window.grown(0.25 * window.size().length() + slop);
        }
        false
    }

    fn split_into_groups(&mut self, body: BodyIndex) -> Vec<Piece> {
        let material = self.core.material(body);
        let copy = |group: Vec<usize>| group.into_iter().map(|place| material[place].clone()).collect();
        let groups = connected_groups(&material, self.core.tolerances.slop).into_iter().map(copy).collect();
        self.plan_split(body, groups, PieceKind::LikeParent).map_or_else(Vec::new, |plan| self.split(plan))
    }
}
