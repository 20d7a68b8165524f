//! Subtracts a shape from bodies.
//!
//! The work grows with the size of the hole and not of the body, unless a body with no anchors falls into pieces.

use super::areas::Extent;
use super::hull::Boat;
use super::material::tool_outline;
use super::plan::PieceKind;
use super::replace::{Replacement, part_count};
use super::{Carving, Piece, bounds_of};
use crate::collision::queries::QueryFilter;
use crate::dynamics::body::{BodyIndex, BodyRef};
use crate::dynamics::shape::{Blueprint, Shape};
use crate::error::{Error, Result};
use crate::event::Removal;
use crate::features::Edit;
use crate::geometry::cut::{Carved, Division, connected_groups};
use crate::geometry::{Outline, cut};
use crate::math::Aabb;
use crate::recording::record;
use crate::storage::Order;
use crate::world::World;

/// A carve of one body that is ready to be made.
struct CarvePlan {
    body: BodyIndex,
    /// The shapes that the carve changes, in order, each with the shapes that remain of it.
    replacements: Vec<Replacement>,
    /// Sets of shapes around the hole that were connected before the carve, and may no longer be.
    neighbourhoods: Vec<Vec<u32>>,
    /// Whether one of the changed shapes held an anchor.
    may_lose_anchor: bool,
    /// The body, if it has a hull.
    boat: Option<Boat>,
    carving: Carving,
}

impl World {
    /// Subtracts a shape from every cuttable body. The shape's offset and angle place it in the world. Only the bodies
    /// that rested on the removed material wake. Returns what happened to each body, in the order of their ids.
    ///
    /// A body that stays connected keeps its id. A body that falls apart is replaced by pieces, as in a
    /// [`slice`](Self::slice), unless it has [anchors](crate::Body::anchors). A body with no material left is removed,
    /// with an event, and so is a joint whose anchor is carved out. A [cord](crate::Cord) that the shape touches parts,
    /// with an event, and is not in the list.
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
        record!(self.carve_with(shape), filter);
        if shape.filter.mask != u64::MAX {
            return Err(Error::invalid(
                "shape.mask",
                "does not choose what is carved; give the mask to the carve itself",
            ));
        }
        let tool = Blueprint::new(shape, &self.core.tolerances).map_err(|error| error.inside("shape"))?;
        let outline = tool_outline(&tool, self.core.tolerances.slop)?;

        let mut shapes = self.core.shapes_of(self.core.solid_parts_in(outline.aabb()));
        shapes.retain(|&shape| self.core.may_cut(shape, &filter));
        shapes.order_by_key(|&shape| self.core.graph.bodies.records[self.core.shapes.body_of(shape)].key);
        let of_bodies = shapes.chunk_by(|&a, &b| self.core.shapes.body_of(a) == self.core.shapes.body_of(b));
        let plans: Vec<CarvePlan> = of_bodies.filter_map(|shapes| self.plan_carve(shapes, &outline)).collect();
        self.core.check_room(plans.iter().map(|plan| part_count(&plan.replacements)).sum())?;
        let carvings = plans.into_iter().map(|plan| self.apply_carve(plan)).collect();
        self.notify(Edit::Cut { blade: &tool.convexes, filter: &filter });
        Ok(carvings)
    }

    /// Plans the subtraction of `tool` from `shapes`, which are all on one body and in order. Returns `None` if nothing
    /// would change.
    fn plan_carve(&self, shapes: &[u32], tool: &Outline) -> Option<CarvePlan> {
        let (body, slop) = (self.core.shapes.body_of(shapes[0]), self.core.tolerances.slop);
        let record = &self.core.graph.bodies.records[body];
        let to_local = self.core.graph.bodies.motions[body].pose().inverse();
        let near = self.core.patches(shapes);
        // Ghost collisions are not prevented between the shapes of a dynamic body, so its shapes are not divided.
        let pins = |source: usize| self.core.pins_of(source as u32);
        let division = if record.is_dynamic() { Division::None } else { Division::Around(&pins) };
        let Carved { replaced, added, mut crumbs } = cut::carve(&near, tool, to_local, division, slop)?;

        let (mut replacements, mut area, mut bounds) = (Vec::new(), 0.0, Aabb::EMPTY);
        for old in replaced.iter().map(|&place| &near[place]) {
            let mut new = Vec::new();
            area += old.outline.area();
            for patch in added.iter().filter(|patch| patch.source == old.source) {
                let Some(shape) = self.core.cut_from(old.source as u32, &patch.outline) else {
                    crumbs.push(patch.clone());
                    continue;
                };
                area -= patch.outline.area();
                new.push(shape);
            }
            bounds = bounds.union(old.outline.aabb());
            replacements.push(Replacement { old: Some(old.source as u32), new });
        }
        let tool = tool.placed(to_local);
        let crumbs: Vec<Outline> = crumbs.into_iter().map(|crumb| crumb.outline).collect();
        let hole = tool.aabb().intersection(bounds).unwrap_or(bounds);
        let changed = crumbs.iter().map(Outline::aabb).fold(hole, Aabb::union);

        let old: Vec<u32> = replacements.iter().filter_map(|replacement| replacement.old).collect();
        Some(CarvePlan {
            body,
            replacements,
            neighbourhoods: self.core.neighbourhoods(&old, changed.grown(slop)),
            may_lose_anchor: old.iter().any(|&shape| self.core.holds_anchor(shape, self.anchors_of(body))),
            boat: Boat::of(BodyRef { world: self, index: body }),
            carving: Carving { body: record.tagged(), area, crumbs, pieces: Vec::new(), changed },
        })
    }

    fn apply_carve(&mut self, plan: CarvePlan) -> Carving {
        let CarvePlan { body, replacements, mut neighbourhoods, may_lose_anchor, boat, mut carving } = plan;
        let was_settled = self.is_settled(body);
        let joints = self.core.joints_fastened_in(body, carving.changed);
        let old: Vec<u32> = replacements.iter().filter_map(|replacement| replacement.old).collect();
        let new = self.replace_shapes(body, replacements);
        for shapes in &mut neighbourhoods {
            let remains = |shape| old.binary_search(shape).map_or(std::slice::from_ref(shape), |place| &new[place]);
            *shapes = shapes.iter().flat_map(remains).copied().collect();
        }
        self.core.remove_unfastened(body, &joints);

        if self.core.has_only_sensors(body) {
            self.expel(body, Removal::CarvedAway);
        } else if !self.anchors_of(body).is_empty() {
            neighbourhoods.retain(|shapes| was_settled && (may_lose_anchor || self.core.are_apart(shapes)));
            let extent = if may_lose_anchor { Extent::AllAreas } else { Extent::AllButOne };
            carving.pieces = self.drop_unheld(body, was_settled.then(|| (neighbourhoods.concat(), extent)));
        } else if neighbourhoods.iter().any(|shapes| self.core.are_apart(shapes)) {
            carving.pieces = self.split_into_groups(body);
        }
        if let Some(boat) = &boat {
            for id in carving.pieces.iter().map(|piece| piece.body).chain([carving.body.id]) {
                self.core.graph.bodies.find(id).into_iter().for_each(|heir| self.inherit_hull(heir, boat));
            }
        }
        carving.changed = carving.changed.union(bounds_of(&carving.pieces));
        carving
    }

    fn split_into_groups(&mut self, body: BodyIndex) -> Vec<Piece> {
        let material = self.core.material(body);
        let copy = |group: Vec<usize>| group.into_iter().map(|place| material[place].clone()).collect();
        let groups = connected_groups(&material, self.core.tolerances.slop).into_iter().map(copy).collect();
        self.plan_split(body, groups, PieceKind::LikeParent).map_or_else(Vec::new, |plan| self.split(plan))
    }
}
