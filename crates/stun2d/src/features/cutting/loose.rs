//! Lets the material of an anchored body fall, where a cut has left it with no anchor.
//!
//! Once every area of a body is known to hold an anchor, the body is *settled*, and each cut keeps it so. The search for
//! loose material then stays near the cut. Any other edit unsettles the body, and the next cut visits all of it.

use super::Piece;
use super::areas::Extent;
use super::plan::Plan;
use super::replace::{Replacement, part_count};
use crate::dynamics::body::{BodyIndex, BodyOptions, BodyRef};
use crate::dynamics::shape::ShapeRecord;
use crate::event::{Event, Removal};
use crate::features::Edit;
use crate::geometry::Outline;
use crate::geometry::cut::{self, Patch};
use crate::id::Tagged;
use crate::math::{Aabb, Vec2};
use crate::storage::Order;
use crate::world::World;
use std::collections::BTreeSet;

/// Loose material that is ready to leave its body.
pub(super) struct Fall {
    /// What stays of each shape that loses material.
    replacements: Vec<Replacement>,
    plan: Plan,
}

impl Fall {
    pub fn part_count(&self) -> usize {
        self.plan.part_count() + part_count(&self.replacements)
    }
}

impl World {
    pub(super) fn anchors_of(&self, body: BodyIndex) -> &[Vec2] {
        BodyRef { world: self, index: body }.anchors()
    }

    /// Whether a search of the body may stay near a cut. The parts of a disabled body are in no BVH to search.
    pub(super) fn is_settled(&self, body: BodyIndex) -> bool {
        self.core.graph.bodies.records[body].options.enabled && self.features.anchors.is_settled(self.core.id_of(body))
    }

    /// Lets the areas with no anchor fall from an enabled body. If the body was settled before it was cut, `near` gives
    /// a shape of each area that may have come loose.
    pub(super) fn drop_unheld(&mut self, body: BodyIndex, near: Option<(Vec<u32>, Extent)>) -> Vec<Piece> {
        let (seeds, extent) = near.unwrap_or_else(|| (self.core.material_shapes(body), Extent::AllAreas));
        let areas = self.core.unheld_areas(&seeds, self.anchors_of(body), extent);
        let loose = areas.into_iter().map(|shapes| self.core.patches(&shapes)).collect();
        self.features.anchors.set_settled(self.core.id_of(body), true);
        self.plan_fall(body, loose, &[]).map_or_else(Vec::new, |fall| self.fall(fall))
    }

    /// Plans a slice of an anchored body. `cut` divides material into pieces, and reaches only the shapes in `touched`.
    ///
    /// The cut is tried on more and more layers of shapes around those, until the fate of every piece is known.
    pub(super) fn plan_anchored_slice(
        &self,
        body: BodyIndex,
        touched: Vec<u32>,
        cut: impl Fn(Vec<Patch>) -> Option<Vec<Vec<Patch>>>,
    ) -> Option<Fall> {
        let (anchors, slop, is_settled) = (self.anchors_of(body), self.core.tolerances.slop, self.is_settled(body));
        let is_held = |piece: &Vec<Patch>| {
            piece.iter().any(|patch| anchors.iter().any(|&anchor| patch.outline.is_near(anchor, slop)))
        };
        let mut shapes =
            BTreeSet::from_iter(if is_settled { touched.clone() } else { self.core.material_shapes(body) });
        let mut frontier = if is_settled { touched } else { Vec::new() };
        loop {
            // Doubling the number of shapes keeps the cost of all the tries in proportion to that of the last.
            let enough = 2 * shapes.len();
            while shapes.len() < enough && !frontier.is_empty() {
                let beyond = frontier.iter().flat_map(|&shape| self.core.neighbours(shape, None, |_| true));
                frontier = beyond.filter(|&shape| shapes.insert(shape)).collect();
            }
            frontier.sort_unstable();
            let goes_on =
                |piece: &Vec<Patch>| piece.iter().any(|patch| frontier.binary_search(&(patch.source as u32)).is_ok());
            let material = self.core.patches(&Vec::from_iter(shapes.iter().copied()));
            let pieces = cut(Some(material).filter(|material| !material.is_empty())?)?;
            let (mut kept, unheld): (Vec<_>, Vec<_>) = pieces.into_iter().partition(is_held);
            let (unknown, loose): (Vec<_>, Vec<_>) = unheld.into_iter().partition(goes_on);
            // If no anchor is in sight, the only piece that goes on leads to one.
            if unknown.len() <= usize::from(kept.is_empty()) {
                kept.extend(unknown);
                return self.plan_fall(body, loose, &kept.concat());
            }
        }
    }

    /// Plans one piece for each group of `loose` patches. `kept` holds at least the rest of the shapes that they are of.
    fn plan_fall(&self, body: BodyIndex, loose: Vec<Vec<Patch>>, kept: &[Patch]) -> Option<Fall> {
        let sources: BTreeSet<u32> = loose.iter().flatten().map(|patch| patch.source as u32).collect();
        let bounds = loose.iter().flatten().map(|patch| patch.outline.aabb()).fold(Aabb::EMPTY, Aabb::union);
        let replacement = |old: u32| {
            let remains = kept.iter().filter(|patch| patch.source == old as usize).map(|patch| patch.outline.clone());
            let remains =
                cut::divide_all(remains.collect(), &self.core.pins_of(old), bounds, self.core.tolerances.slop);
            Replacement { old: Some(old), new: remains.iter().filter_map(|it| self.core.cut_from(old, it)).collect() }
        };
        let replacements = sources.into_iter().map(replacement).collect();
        let plan = self.plan_loose(body, loose.into_iter().map(|patches| self.without_seams(patches)).collect())?;
        Some(Fall { replacements, plan })
    }

    /// Joins the polygons of a piece that are of one material. Ghost collisions are not prevented between the shapes of
    /// a dynamic body.
    fn without_seams(&self, mut patches: Vec<Patch>) -> Vec<Patch> {
        let record = |patch: &Patch| &self.core.shapes.records[patch.source as u32];
        patches.order_by_key(|patch| (record(patch).options.tag, record(patch).options.material.id));
        let is_polygon = |patch: &Patch| !patch.whole || self.core.is_polygon(patch.source as u32);
        let are_alike = |a: &Patch, b: &Patch| {
            let ShapeRecord { options, detail, .. } = record(b);
            is_polygon(a) && is_polygon(b) && self.core.is_like(a.source as u32, options, detail.as_deref())
        };
        let mut joined = Vec::new();
        for alike in patches.chunk_by(are_alike) {
            let regions = if alike.len() > 1 {
                cut::joined(alike.iter().map(|patch| &patch.outline), self.core.tolerances.slop)
            } else {
                Vec::new()
            };
            if regions.is_empty() || regions.iter().any(|region| region.point_count() > Outline::MAX_POINTS) {
                joined.extend_from_slice(alike);
            } else {
                joined.extend(regions.into_iter().map(|region| Patch::from_region(alike[0].source, region)));
            }
        }
        joined
    }

    /// Carries out a fall. A body that is left with nothing solid is removed.
    pub(super) fn fall(&mut self, Fall { replacements, plan }: Fall) -> Vec<Piece> {
        let body = plan.parent;
        let (tagged, motion) = (self.core.graph.bodies.records[body].tagged(), self.core.graph.bodies.motions[body]);
        let fastened = self.core.joints_fastened_in(body, plan.bounds());
        self.notify(Edit::Splitting(body));
        self.replace_shapes(body, replacements);
        let joints = self.core.detach_fallen_joints(&plan, &fastened);

        let mut pieces = Vec::with_capacity(plan.pieces.len());
        for piece in plan.pieces {
            let options = BodyOptions { overrides: piece.overrides, ..plan.options };
            let index = self.add_piece(options, plan.fragile, piece.shapes, &motion);
            pieces.push(Piece { body: self.core.id_of(index), outlines: piece.outlines });
        }
        let ignored: Vec<_> = self.core.graph.bodies.ignored_by(tagged.id).collect();
        let inherited = pieces.iter().flat_map(|piece| ignored.iter().map(|&other| [piece.body, other]));
        self.core.graph.bodies.add_ignored_pairs(inherited);
        for (joint, holder) in joints {
            let holder = holder.map_or(body, |holder| self.core.graph.bodies.ids[pieces[holder].body.0.index]);
            self.core.reattach_joints(&[joint], body, holder);
            // The force that the level bore would fling a light piece.
            self.core.graph.joints.data[joint as usize].scale_forces(0.0);
        }
        self.notify(Edit::Split { parent: tagged.id, pieces: &pieces });
        let event = |piece: &Piece| Event::Split { body: tagged, piece: Tagged { id: piece.body, ..tagged } };
        self.core.events.pending.extend(pieces.iter().map(event));
        self.features.anchors.set_settled(tagged.id, true);
        if self.core.has_only_sensors(body) {
            self.expel(body, Removal::CarvedAway);
        }
        pieces
    }
}
