//! Shapes in a snapshot.

use super::blueprint::{chain_links, check_belts};
use super::{Detail, Form, Geometry, Shape, ShapeOptions, ShapeRecord, Shapes};
use crate::defaults::is_default;
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::error::{Error, Result, check};
use crate::geometry::{Convex, MAX_CORNERS, Outline, Point};
use crate::id::ShapeId;
use crate::math::Vec2;
use crate::storage::NONE;
use serde::{Deserialize, Serialize};

/// The greatest coordinate in a body's frame: that of the farthest corner, rotated and then moved by the greatest
/// offset.
const MAX_LOCAL_COORDINATE: f32 = 4.0 * check::MAX_LENGTH;
/// How far rounding may have made a convex part concave, as a share of its greatest coordinate.
const MAX_DENT: f64 = 1e-3;

/// A shape that loads with the same bits. Its definition is not tidied again, and has no offset or angle.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedShape {
    id: ShapeId,
    definition: Shape,
    /// The corners of the convex parts of a polygon. The list is empty if the polygon is a single convex part.
    #[serde(default, skip_serializing_if = "is_default")]
    parts: Vec<Vec<Vec2>>,
    /// See [`BeltRun::origin`](super::BeltRun::origin).
    #[serde(default, skip_serializing_if = "is_default")]
    belt_origins: Vec<f64>,
}

impl Core {
    pub(crate) fn save_shape(&self, shape: u32) -> SavedShape {
        let record = &self.shapes.records[shape];
        let parts = self.shapes.parts_of(shape).filter(|_| matches!(record.form(), Form::Outline(_)));
        SavedShape {
            id: self.shapes.id(shape),
            definition: self.shape_definition(shape),
            parts: parts.map(|(_, part)| part.convex.points().to_vec()).collect(),
            belt_origins: record.belts().iter().map(|run| run.origin).collect(),
        }
    }

    /// Loads a shape onto a body. The shape's id must be in the registry already, with no parts.
    pub(crate) fn load_shape(&mut self, body: BodyIndex, saved: SavedShape) -> Result {
        let SavedShape { id, definition, parts, belt_origins } = saved;
        let shape = self.shapes.find(id)?;
        check::sound(self.shapes.records[shape].part_count == 0, "two shapes have one id")?;
        let options = ShapeOptions::of(&definition);
        options.check()?;
        let mut belts = check_belts(&definition.belts)?;
        let has_origins = belt_origins.len() == belts.len() && belt_origins.iter().all(|origin| origin.is_finite());
        check::sound(has_origins, "a belt has no distance")?;
        belts.iter_mut().zip(belt_origins).for_each(|(run, origin)| run.origin = origin);

        let one_sided = matches!(definition.geometry, Geometry::Chain { one_sided: true, .. });
        let (convexes, form) = restore_parts(definition.geometry, &parts)?;
        // An older release let a sensor have belts, which did nothing.
        belts.retain(|_| !options.sensor);
        let (one_way, edge_material_ids) =
            (definition.one_way.map(check::unit).transpose()?, definition.edge_material_ids);
        let has_id_for_each_link = matches!(form, Form::Chain { .. }) && edge_material_ids.len() == convexes.len();
        check::sound(edge_material_ids.is_empty() || has_id_for_each_link, "material ids do not fit a shape's edges")?;
        let detail = Detail { form, belts, one_way, edge_material_ids };
        self.shapes.records[shape] = ShapeRecord::new(options, detail);
        self.store_parts(shape, body, &convexes, one_sided, NONE);
        Ok(())
    }
}

impl Shapes {
    /// The numbers of pairs of shapes from a snapshot, which must be in rising order.
    pub fn find_pairs(&self, pairs: &[[ShapeId; 2]]) -> Result<Vec<[u32; 2]>> {
        check::sound(pairs.is_sorted_by(|a, b| a < b), "pairs of shapes are out of order")?;
        pairs.iter().map(|&[a, b]| Ok([self.find(a)?, self.find(b)?])).collect()
    }
}

fn restore_parts(geometry: Geometry, parts: &[Vec<Vec2>]) -> Result<(Vec<Convex>, Form)> {
    let convex = |points: &[Vec2], radius| Ok((vec![checked_part(points, radius)?], Form::Convex));
    match geometry {
        Geometry::Circle { center, radius } => convex(&[center], radius),
        Geometry::Capsule { points, radius } => convex(&points, radius),
        Geometry::Segment { points } => convex(&points, 0.0),
        Geometry::Polygon { points, holes, radius } if parts.is_empty() && holes.is_empty() => convex(&points, radius),
        Geometry::Polygon { points, holes, radius } if parts.iter().map(Vec::len).min() > Some(1) => {
            let convexes = parts.iter().map(|part| checked_part(part, radius)).collect::<Result<_>>()?;
            Ok((convexes, Form::Outline(Outline::from_saved(&points, &holes)?)))
        }
        Geometry::Chain { points, closed, .. } if points.len() > 1 => {
            let links = chain_links(&points, closed);
            links.iter().try_for_each(|link| checked_part(link.points(), 0.0).map(drop))?;
            Ok((links, Form::Chain { points, closed }))
        }
        _ => Err(Error::damaged("a shape's parts do not fit it")),
    }
}

fn checked_part(points: &[Vec2], radius: f32) -> Result<Convex> {
    check::count("points", points.len(), 1, MAX_CORNERS)?;
    check::saved_points(points.iter().copied())?;
    let convex = Convex::new(points, check::not_negative("radius", radius)?);
    let size = convex.core_reach(Vec2::ZERO);
    let faces_inward = |(start, end): (Vec2, Vec2)| {
        let edge = Point::from(end) - start.into();
        let least = -MAX_DENT * f64::from(size) * edge.length();
        start != end && points.iter().all(|&point| edge.cross(Point::from(point) - start.into()) >= least)
    };
    check::sound(size <= MAX_LOCAL_COORDINATE, "a shape is too large")?;
    check::sound(points.len() > 1 || radius > 0.0, "a circle has no radius")?;
    check::sound(convex.edges().all(faces_inward), "a part of a shape is not convex")?;
    Ok(convex)
}
