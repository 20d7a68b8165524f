//! Draws the shapes of a body.

use super::{Form, ShapeRef};
use crate::draw::{Canvas, Paint, Role};
use crate::dynamics::body::{BodyRef, BodyType};
use crate::geometry::cut::merged_outlines;
use crate::geometry::{Convex, Outline};
use crate::math::{Transform, Vec2};

/// Terrain with more convex parts is drawn with its seams, since computing their union would take much of a frame.
const MAX_JOINED_PARTS: usize = 10_000;

pub(crate) fn draw_body(body: BodyRef<'_>, blend: f32, canvas: &mut dyn Canvas, points: &mut Vec<Vec2>) {
    let role = match body.body_type() {
        _ if !body.is_enabled() => Role::Disabled,
        BodyType::Static => Role::Static,
        BodyType::Kinematic => Role::Kinematic,
        BodyType::Dynamic => Role::Dynamic,
    };
    let (asleep, pose) = (role == Role::Dynamic && !body.is_awake(), body.motion().drawn_at(blend));
    let paint = Paint { role, asleep, variant: body.record().key.index, tag: body.tag() };
    if body.shapes().next().is_none() && role != Role::Static {
        canvas.dot(pose * body.local_center(), paint);
    }
    let is_terrain = is_terrain(body);
    if is_terrain {
        let patches: Vec<Outline> = body.shapes().filter_map(patch).collect();
        for region in merged_outlines(&patches, None, body.world.core.tolerances.slop) {
            fill(&region, pose, paint, canvas);
        }
    }
    for shape in body.shapes().filter(|&shape| !(is_terrain && is_patch(shape))) {
        let role = match role {
            _ if !shape.is_enabled() => Role::Disabled,
            _ if shape.is_sensor() && body.is_enabled() => Role::Sensor,
            role => role,
        };
        draw_shape(shape, pose, Paint { role, ..paint }, canvas, points);
    }
}

/// Whether to draw the union of the body's patches. Carving divides the shapes of static and kinematic bodies along
/// seams that should not be seen.
fn is_terrain(body: BodyRef<'_>) -> bool {
    let parts = body.world.core.shapes.parts_from(body.record().first_part);
    body.body_type() != BodyType::Dynamic
        && body.is_cuttable()
        && parts.take(MAX_JOINED_PARTS + 1).count() <= MAX_JOINED_PARTS
        && body.shapes().filter(|&shape| is_patch(shape)).nth(1).is_some()
}

fn first_convex<'a>(shape: ShapeRef<'a>) -> &'a Convex {
    &shape.world.core.shapes.parts[shape.world.core.shapes.records[shape.index].first_part].convex
}

/// Whether the shape is a plain solid polygon.
fn is_patch(shape: ShapeRef<'_>) -> bool {
    first_convex(shape).count > 2
        && first_convex(shape).radius == 0.0
        && shape.record().options.is_solid()
        && shape.one_way().is_none()
}

fn patch(shape: ShapeRef<'_>) -> Option<Outline> {
    match shape.record().form() {
        _ if !is_patch(shape) => None,
        Form::Outline(outline) => Some(outline.clone()),
        _ => first_convex(shape).outline(shape.world.core.tolerances.slop),
    }
}

fn fill(outline: &Outline, pose: Transform, paint: Paint, canvas: &mut dyn Canvas) {
    let rings: Vec<Vec<_>> = outline.rings().map(|ring| ring.iter().map(|&point| pose * point).collect()).collect();
    canvas.polygon(&rings.iter().map(Vec::as_slice).collect::<Vec<_>>(), paint);
}

fn draw_shape(shape: ShapeRef<'_>, pose: Transform, paint: Paint, canvas: &mut dyn Canvas, points: &mut Vec<Vec2>) {
    let (convex, slop) = (first_convex(shape), shape.world.core.tolerances.slop);
    let detail = Paint { role: Role::Detail, ..paint };
    let mut fill = |outline: &Outline| fill(outline, pose, paint, canvas);
    points.clear();
    match shape.record().form() {
        Form::Outline(outline) if convex.radius > 0.0 => fill(&outline.rounded(convex.radius, slop)),
        Form::Outline(outline) => fill(outline),
        Form::Chain { points: corners, closed } => {
            points.extend(corners.iter().chain(&corners[..usize::from(*closed)]).map(|&point| pose * point));
            canvas.line(points, paint);
        }
        Form::Convex if convex.count == 1 => {
            let center = pose * convex.padded[0];
            canvas.circle(center, convex.radius, paint);
            if matches!(paint.role, Role::Dynamic | Role::Kinematic) {
                canvas.line(&[center, center + pose.rotation * Vec2::X * convex.radius], detail);
            }
        }
        Form::Convex if convex.radius > 0.0 => convex.outline(slop).iter().for_each(fill),
        Form::Convex => {
            points.extend(convex.points().iter().map(|&point| pose * point));
            if convex.count == 2 { canvas.line(points, paint) } else { canvas.polygon(&[points], paint) }
        }
    }
    if let Some(side) = shape.one_way() {
        // An arrowhead that points the way through.
        let (size, middle) = (0.15 * shape.world.core.tolerances.meter, convex.middle());
        canvas.line(
            &[side.perp() - side * 0.5, side * 0.5, -side.perp() - side * 0.5]
                .map(|arm| pose * (middle + arm * (0.5 * size))),
            detail,
        );
    }
}
