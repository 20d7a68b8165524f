//! Replaces some shapes of a body that stays, and keeps the contacts with the surface that has not changed.

use super::mass;
use crate::collision::narrow_phase::PairFlags;
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::shape::{Blueprint, Handover};
use crate::features::Edit;
use crate::geometry::MassProperties;
use crate::geometry::cut::SURFACE_DRIFT;
use crate::math::Aabb;
use crate::world::World;

/// Shapes that take the place of one shape, or that are simply added.
pub(super) struct Replacement {
    pub old: Option<u32>,
    /// The first keeps the id of the old shape.
    pub new: Vec<Blueprint>,
}

pub(super) fn part_count(replacements: &[Replacement]) -> usize {
    replacements.iter().flat_map(|replacement| &replacement.new).map(|shape| shape.convexes.len()).sum()
}

impl World {
    /// Makes the replacements, updates the body's mass, and returns the numbers of the new shapes of each replacement.
    pub(super) fn replace_shapes(&mut self, body: BodyIndex, replacements: Vec<Replacement>) -> Vec<Vec<u32>> {
        let given = self.core.graph.bodies.records[body].options.overrides;
        let before = (given != Default::default() && !body.is_static()).then(|| self.core.mass_of_shapes(body));
        let mut handover = Handover::default();
        for old in replacements.iter().filter_map(|replacement| replacement.old) {
            self.core.begin_handover(&mut handover, old, false);
        }
        let new: Vec<_> = replacements.into_iter().map(|replacement| self.replace_shape(body, replacement)).collect();
        self.core.finish_handover(handover, new.concat(), SURFACE_DRIFT * self.core.tolerances.slop);
        if let Some(before) = before {
            let mut followed = mass::rescale_overrides(given, before, self.core.mass_of_shapes(body));
            // A kinematic body's centre is the point that it turns about.
            followed.center =
                if self.core.graph.bodies.records[body].is_dynamic() { followed.center } else { given.center };
            self.core.graph.bodies.records[body].options.overrides = followed;
        }
        self.reshaped(body);
        new
    }

    fn replace_shape(&mut self, body: BodyIndex, Replacement { old, new }: Replacement) -> Vec<u32> {
        let (mut new, mut shapes) = (new.into_iter(), Vec::new());
        if let Some(old) = old {
            if let Some(first) = new.next() {
                self.core.withdraw_shape(old);
                let next = self.core.discard_parts(old);
                self.core.store_parts(old, body, &first.convexes, false, next);
                self.core.shapes.records[old].detail_mut().form = first.detail.form;
                shapes.push(old);
            } else {
                self.notify(Edit::ShapeLeaving(old));
                self.core.withdraw_shape(old);
                self.core.discard_shape(old);
            }
        }
        shapes.extend(new.map(|shape| self.core.store_shape(body, shape)));
        if self.core.graph.bodies.records[body].options.enabled {
            for &shape in &shapes {
                let record = &self.core.shapes.records[shape];
                self.core.insert_remains(record.first_part, record.part_count as usize);
            }
        }
        shapes
    }
}

impl Core {
    fn mass_of_shapes(&self, body: BodyIndex) -> MassProperties {
        self.shapes.of_body(&self.graph.bodies.records[body]).map(|shape| self.shape_mass(shape)).sum()
    }

    /// The pins of a shape: AABBs, in its body's frame, around the parts whose contacts with the shape have been
    /// reported. The events name the shape, so the material in those boxes should keep the shape's id.
    pub(super) fn pins_of(&self, shape: u32) -> Vec<Aabb> {
        let (contacts, mut pins) = (&self.graph.contacts, Vec::new());
        for (index, part) in self.shapes.parts_of(shape) {
            for side in contacts.adjacency.iter(contacts.list_of_part(index, part.body, &self.graph.bodies)) {
                let pair = &contacts.pairs[contacts.place(side.edge())];
                if pair.parts[side.end()] == index && pair.flags.contains(PairFlags::REPORTED) {
                    let other = pair.parts[1 - side.end()];
                    let pose = self.pose_of_part(other).relative_to(self.pose_of_part(index));
                    pins.push(self.shapes.parts[other].convex.aabb(pose).grown(self.tolerances.speculative));
                }
            }
        }
        pins
    }
}
