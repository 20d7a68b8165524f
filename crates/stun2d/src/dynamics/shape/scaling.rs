//! Scales and mirrors shapes about their body's origin.

use super::{Belt, BeltRegion, Blueprint, Geometry, Shape, ShapeRecord};
use crate::dynamics::Core;
use crate::error::Result;
use crate::math::{Scale, Vec2};
use std::f32::consts::TAU;

impl Core {
    /// What a shape would be after its body is scaled.
    pub(crate) fn scaled_shape(&self, shape: u32, scale: Scale) -> Result<Blueprint> {
        let definition = self.shape_definition(shape).fit_to_stretch(scale, self.tolerances.slop)?.scaled(scale);
        let mut blueprint = Blueprint::new(&definition, &self.tolerances)?;
        for (new, old) in blueprint.detail.belts.iter_mut().zip(self.shapes.records[shape].belts()) {
            new.origin =
                f64::from(scale.handedness()) * old.distance(self.time()) - f64::from(new.belt.speed) * self.time();
        }
        Ok(blueprint)
    }

    /// Gives a withdrawn shape all that a blueprint holds. Its id and its place in its body's list stay.
    pub(crate) fn rebuild_shape(&mut self, shape: u32, blueprint: Blueprint) {
        let Blueprint { options, convexes, one_sided, detail } = blueprint;
        let body = self.shapes.body_of(shape);
        let next = self.discard_parts(shape);
        self.shapes.records[shape] = ShapeRecord::new(options, detail);
        self.store_parts(shape, body, &convexes, one_sided, next);
    }
}

impl Shape {
    /// Turns a rounded shape into a polygon, if the scale is not uniform.
    fn fit_to_stretch(mut self, scale: Scale, slop: f32) -> Result<Self> {
        let is_rounded = matches!(self.geometry, Geometry::Capsule { radius, .. } | Geometry::Polygon { radius, .. } if radius > 0.0);
        if is_rounded && !scale.is_uniform() {
            // The scale multiplies the polygon's error too.
            if let Some(outline) = self.geometry.outline(slop / scale.greatest())? {
                self.geometry = Self::from(outline).geometry;
            }
        }
        Ok(self)
    }

    /// Scales all but its offset and its angle, which a live shape does not have.
    pub(crate) fn scaled(mut self, scale: Scale) -> Self {
        let scale_all = |points: &mut [Vec2]| points.iter_mut().for_each(|point| *point = scale.point(*point));
        match &mut self.geometry {
            Geometry::Circle { center, radius } if scale.is_uniform() => {
                *center = scale.point(*center);
                *radius *= scale.greatest();
            }
            &mut Geometry::Circle { center, radius } => {
                self.offset = scale.point(center);
                self.geometry = Geometry::Ellipse { size: scale.magnitudes() * (2.0 * radius) };
            }
            Geometry::Capsule { points, radius } => {
                scale_all(points);
                *radius *= scale.greatest();
            }
            Geometry::Segment { points } => scale_all(points),
            Geometry::Polygon { points, holes, radius } => {
                holes.iter_mut().chain([points]).for_each(|ring| scale_all(ring));
                *radius *= scale.greatest();
            }
            Geometry::Chain { points, closed, one_sided } => {
                scale_all(points);
                // The solid side is always on the right, so a mirror image must run the other way.
                if *one_sided && scale.is_mirror() {
                    points.reverse();
                    let before_closing_edge = self.edge_material_ids.len().saturating_sub(usize::from(*closed));
                    self.edge_material_ids[..before_closing_edge].reverse();
                }
            }
            Geometry::Box { size, radius } => {
                *size = Scale(scale.magnitudes()).point(*size);
                *radius *= scale.greatest();
            }
            Geometry::Ellipse { size } => *size = Scale(scale.magnitudes()).point(*size),
        }
        self.one_way = self.one_way.map(|side| scale.normal(side));
        self.belts.iter_mut().for_each(|belt| *belt = belt.scaled(scale));
        self
    }
}

impl Belt {
    /// The belt on the same material after a scale. It keeps its speed, and its mirror image runs the other way round.
    fn scaled(self, scale: Scale) -> Self {
        let (mut speed, mut speed_end) = (self.speed, self.speed_end);
        let region = match self.region {
            BeltRegion::All => BeltRegion::All,
            BeltRegion::Face { direction } => BeltRegion::Face { direction: scale.normal(direction) },
            BeltRegion::Arc { from, to } => {
                let [mut start, mut end] = [from, to].map(|angle| scale.angle(angle));
                if scale.is_mirror() {
                    std::mem::swap(&mut start, &mut end);
                    speed_end.iter_mut().for_each(|speed_end| std::mem::swap(&mut speed, speed_end));
                }
                BeltRegion::Arc { from: start, to: if Self::is_whole_turn(from, to) { start + TAU } else { end } }
            }
        };
        Self { region, speed: speed * scale.handedness(), speed_end: speed_end.map(|speed| speed * scale.handedness()) }
    }
}
