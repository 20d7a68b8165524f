//! Turns shapes into the patches that cuts work on, and patches back into shapes.

use crate::collision::queries::QueryFilter;
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::shape::{BeltRun, Blueprint, Detail, Form, split_outline};
use crate::error::check;
use crate::geometry::cut::Patch;
use crate::geometry::{Convex, Outline};
use crate::math::{Aabb, Transform};
use std::borrow::Cow;

/// The patch of a shape with this form and first part. Returns `None` if the shape has no area, or if its coordinates
/// are too large for an outline.
pub(super) fn patch_of(source: usize, form: &Form, convex: &Convex, slop: f32) -> Option<Patch> {
    let patch = match form {
        Form::Convex => Patch::from_convex(source, convex, slop),
        Form::Outline(outline) => Some(Patch::from_outline(source, outline, convex.radius, slop)),
        Form::Chain { .. } => None,
    };
    patch.filter(|patch| patch.outline.points().iter().all(|&point| check::vector("", point).is_ok()))
}

impl Core {
    /// The patch of a solid shape that has area. Its source is the shape's number.
    pub(super) fn patch(&self, shape: u32) -> Option<Patch> {
        let record = Some(&self.shapes.records[shape]).filter(|record| record.options.is_solid())?;
        patch_of(shape as usize, record.form(), &self.shapes.parts[record.first_part].convex, self.tolerances.slop)
    }

    pub(super) fn material(&self, body: BodyIndex) -> Vec<Patch> {
        self.shapes.of_body(&self.graph.bodies.records[body]).filter_map(|shape| self.patch(shape)).collect()
    }

    /// Whether a filter lets a cut or a blast meet a solid shape.
    pub(super) fn passes_filter(&self, shape: u32, filter: &QueryFilter<'_>) -> bool {
        filter.admits_solid(&self.shapes.parts[self.shapes.records[shape].first_part], &self.shapes, &self.graph.bodies)
    }

    pub(super) fn may_cut(&self, shape: u32, filter: &QueryFilter<'_>) -> bool {
        self.graph.bodies.records[self.shapes.body_of(shape)].options.is_cuttable() && self.passes_filter(shape, filter)
    }

    /// The solid parts whose AABBs overlap an AABB in the world, in the order of their numbers.
    pub(super) fn solid_parts_in(&self, aabb: Aabb) -> Vec<u32> {
        let mut parts = Vec::new();
        for tree in [&*self.proxies.level, &self.proxies.moving] {
            tree.for_each_overlap(aabb, |part| parts.push(part));
        }
        parts.retain(|&part| self.shapes.parts[part].convex.aabb(self.pose_of_part(part)).overlaps(aabb));
        parts.sort_unstable();
        parts
    }

    pub(super) fn pose_of_part(&self, part: u32) -> Transform {
        self.graph.bodies.motions[self.shapes.parts[part].body].pose()
    }

    /// A shape as it is now, to give to another body with the same frame.
    pub(super) fn copy_of(&self, shape: u32) -> Blueprint {
        let convexes = self.shapes.parts_of(shape).map(|(_, part)| part.convex).collect();
        self.made_like(shape, convexes, self.shapes.records[shape].form().clone())
    }

    /// A copy of a shape with another outline. Returns `None` if the outline is too thin to have a convex part.
    pub(super) fn cut_from(&self, shape: u32, outline: &Outline) -> Option<Blueprint> {
        split_outline(Cow::Borrowed(outline), 0.0, self.tolerances.slop)
            .map(|(convexes, form)| self.made_like(shape, convexes, form))
    }

    pub(super) fn made_like(&self, shape: u32, convexes: Vec<Convex>, form: Form) -> Blueprint {
        let record = &self.shapes.records[shape];
        let belts = record.belts().iter().map(|run| BeltRun { origin: run.distance(self.time()), ..*run }).collect();
        let one_sided = self.shapes.parts[record.first_part].one_sided;
        Blueprint {
            options: record.options,
            convexes,
            one_sided,
            detail: Detail {
                form,
                belts,
                one_way: record.one_way(),
                edge_material_ids: record.edge_material_ids().to_vec(),
            },
        }
    }
}
