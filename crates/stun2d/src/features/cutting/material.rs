//! Turns shapes into the patches that cuts work on, and patches back into shapes.

use crate::collision::queries::QueryFilter;
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::shape::{BeltRun, Blueprint, Detail, Form, ShapeOptions, split_outline};
use crate::error::{Error, Result, check};
use crate::geometry::cut::Patch;
use crate::geometry::{Convex, Outline};
use crate::math::{Aabb, Transform, Vec2};
use std::borrow::Cow;

/// The patch of a shape with this form and first part. Returns `None` if the shape has no area, or if its coordinates
/// are too large for an outline.
fn patch_of(source: usize, form: &Form, convex: &Convex, slop: f32) -> Option<Patch> {
    let patch = match form {
        Form::Convex => Patch::from_convex(source, convex, slop),
        Form::Outline(outline) => Some(Patch::from_outline(source, outline, convex.radius, slop)),
        Form::Chain { .. } => None,
    };
    patch.filter(|patch| patch.outline.points().iter().all(|&point| check::vector("", point).is_ok()))
}

/// The outline of the shape that is given to a carve or a fill.
pub(super) fn tool_outline(tool: &Blueprint, slop: f32) -> Result<Outline> {
    let no_area = || Error::invalid("shape", "has no area; give a circle, a capsule, a box or a polygon");
    patch_of(0, &tool.detail.form, &tool.convexes[0], slop).map(|patch| patch.outline).ok_or_else(no_area)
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

    pub(super) fn patches(&self, shapes: &[u32]) -> Vec<Patch> {
        shapes.iter().filter_map(|&shape| self.patch(shape)).collect()
    }

    pub(super) fn outlines(&self, shapes: &[u32]) -> Vec<Outline> {
        shapes.iter().filter_map(|&shape| self.patch(shape)).map(|patch| patch.outline).collect()
    }

    /// The solid shapes of a body that have area.
    pub(super) fn material_shapes(&self, body: BodyIndex) -> Vec<u32> {
        self.shapes.of_body(&self.graph.bodies.records[body]).filter(|&shape| self.is_material(shape)).collect()
    }

    pub(super) fn has_only_sensors(&self, body: BodyIndex) -> bool {
        self.shapes.of_body(&self.graph.bodies.records[body]).all(|shape| self.shapes.records[shape].options.sensor)
    }

    /// The parts of a body's material whose AABBs overlap an AABB in its frame, in any order.
    pub(super) fn parts_in(&self, body: BodyIndex, aabb @ Aabb { min, max }: Aabb) -> Vec<u32> {
        let (record, pose) = (&self.graph.bodies.records[body], self.graph.bodies.motions[body].pose());
        let mut parts = Vec::new();
        if body.is_static() && record.options.enabled {
            let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)].map(|corner| pose * corner);
            self.proxies
                .level
                .for_each_overlap(Aabb::around(corners).grown(self.tolerances.slop), |part| parts.push(part));
        } else {
            parts.extend(self.shapes.parts_from(record.first_part).map(|(part, _)| part));
        }
        parts.retain(|&part| {
            let part = &self.shapes.parts[part];
            part.body == body && part.convex.aabb(Transform::IDENTITY).overlaps(aabb) && self.is_material(part.shape)
        });
        parts
    }

    /// The shapes of those parts, in order.
    pub(super) fn shapes_in(&self, body: BodyIndex, aabb: Aabb) -> Vec<u32> {
        self.shapes_of(self.parts_in(body, aabb))
    }

    /// The shapes that some parts belong to, in order.
    pub(super) fn shapes_of(&self, parts: Vec<u32>) -> Vec<u32> {
        let mut shapes: Vec<u32> = parts.into_iter().map(|part| self.shapes.parts[part].shape).collect();
        shapes.sort_unstable();
        shapes.dedup();
        shapes
    }

    /// The AABB of a shape in its body's frame.
    pub(super) fn local_aabb(&self, shape: u32) -> Aabb {
        self.shapes
            .parts_of(shape)
            .map(|(_, part)| part.convex.aabb(Transform::IDENTITY))
            .fold(Aabb::EMPTY, Aabb::union)
    }

    /// Whether a shape that has area has no rounding, so that its patch is exact.
    pub(super) fn is_polygon(&self, shape: u32) -> bool {
        self.shapes.parts[self.shapes.records[shape].first_part].convex.radius == 0.0
    }

    /// Whether a shape differs from one with these options and details in nothing but its form.
    pub(super) fn is_like(&self, shape: u32, options: &ShapeOptions, detail: Option<&Detail>) -> bool {
        let record = &self.shapes.records[shape];
        let belts = detail.iter().flat_map(|detail| &detail.belts);
        record.options == *options
            && record.one_way() == detail.and_then(|detail| detail.one_way)
            && record.belts().iter().map(|run| run.belt).eq(belts.map(|run| run.belt))
    }

    /// Whether a filter lets a cut or a blast meet a solid shape.
    pub(super) fn passes_filter(&self, shape: u32, filter: &QueryFilter<'_>) -> bool {
        filter.admits_solid(&self.shapes.parts[self.shapes.records[shape].first_part], &self.shapes, &self.graph.bodies)
    }

    pub(super) fn may_cut(&self, shape: u32, filter: &QueryFilter<'_>) -> bool {
        self.graph.bodies.records[self.shapes.body_of(shape)].options.is_cuttable() && self.passes_filter(shape, filter)
    }

    /// The solid parts whose AABBs overlap an AABB in the world, in the order of their numbers.
    pub(crate) fn solid_parts_in(&self, aabb: Aabb) -> Vec<u32> {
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
