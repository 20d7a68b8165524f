//! Draws a world on a canvas.

use super::{BodyRef, JointRef, ShapeRef, World};
use crate::contacts::contact_point;
use crate::define::{BodyType, JointKind};
use crate::draw::{Canvas, Paint, Role};
use crate::geometry::{Hull, Outline};
use crate::math::{Real, Transform, Vec2};
use crate::store::Form;

/// Terrain of more convex parts than this is drawn with its seams, as hiding them would take much of a frame.
const MOST_JOINED_PARTS: usize = 10_000;

impl World {
    /// Draws the level, the other bodies, belts, joints, water and fields, in that order.
    #[doc(alias = "debug_render", alias = "DebugDraw")]
    pub fn draw(&self, canvas: &mut dyn Canvas) {
        self.draw_at(1.0, canvas);
    }

    /// Like [`draw`](Self::draw), with the bodies a share `blend` of the way through the last step, as
    /// [`Driver::blend`](crate::Driver::blend) gives it. Waves and the travel of belts are those of the step's end.
    pub fn draw_at(&self, blend: f32, canvas: &mut dyn Canvas) {
        let mut points = Vec::new();
        self.draw_cutting(canvas);
        for is_level in [true, false] {
            let bodies = self.bodies().filter(|body| body.index.is_static() == is_level);
            bodies.for_each(|body| draw_body(body, blend, canvas, &mut points));
        }
        self.draw_belts(blend, canvas);
        self.joints().for_each(|joint| draw_joint(joint, blend, canvas));
        self.draw_fluids(blend, canvas);
    }

    /// Draws where shapes touch, with the normals.
    pub fn draw_contacts(&self, canvas: &mut dyn Canvas) {
        let contacts = self.graph.contacts.links.iter().zip(&self.graph.contacts.manifolds);
        for (link, manifold) in contacts.filter(|(link, _)| link.is_touching()) {
            let point = contact_point(link, manifold, &self.graph.bodies);
            canvas.line(&[point, point + manifold.normal * (0.2 * self.tolerances.meter)], Paint::new(Role::Contact));
            canvas.dot(point, Paint::new(Role::Contact));
        }
    }
}

impl BodyRef<'_> {
    /// Where it is drawn, a share `blend` of the way through the last step.
    pub(super) fn drawn_at(self, blend: f32) -> Transform {
        if blend < 1.0 { self.sweep().at(blend.greater(0.0)) } else { self.transform() }
    }
}

fn draw_body(body: BodyRef<'_>, blend: f32, canvas: &mut dyn Canvas, points: &mut Vec<Vec2>) {
    let role = match body.body_type() {
        _ if !body.is_enabled() => Role::Disabled,
        BodyType::Static => Role::Static,
        BodyType::Kinematic => Role::Kinematic,
        BodyType::Dynamic => Role::Dynamic,
    };
    let (asleep, pose) = (role == Role::Dynamic && !body.is_awake(), body.drawn_at(blend));
    let paint = Paint { role, asleep, variant: body.record().key.index, tag: body.tag() };
    if body.shapes().next().is_none() && role != Role::Static {
        canvas.dot(pose * body.local_center(), paint);
    }
    let is_terrain = is_terrain(body);
    if is_terrain {
        let patches: Vec<Outline> = body.shapes().filter_map(patch).collect();
        for region in Outline::union(&patches, body.world.tolerances.slop) {
            fill(&region, pose, paint, canvas);
        }
    }
    for shape in body.shapes().filter(|&shape| !(is_terrain && is_patch(shape))) {
        let role = if shape.is_sensor() && body.is_enabled() { Role::Sensor } else { role };
        draw_shape(shape, pose, Paint { role, ..paint }, canvas, points);
    }
}

/// Whether the body's patches are drawn as one. Carving divides what it cannot move, along seams that mean nothing.
fn is_terrain(body: BodyRef<'_>) -> bool {
    let parts = body.world.shapes.parts_from(body.record().first_part);
    body.body_type() != BodyType::Dynamic
        && body.is_cuttable()
        && parts.take(MOST_JOINED_PARTS + 1).count() <= MOST_JOINED_PARTS
        && body.shapes().filter(|&shape| is_patch(shape)).nth(1).is_some()
}

fn first_hull<'a>(shape: ShapeRef<'a>) -> &'a Hull {
    &shape.world.shapes.parts[shape.world.shapes.records[shape.index].first_part].hull
}

/// Whether the shape is a plain solid polygon.
fn is_patch(shape: ShapeRef<'_>) -> bool {
    first_hull(shape).count > 2 && first_hull(shape).radius == 0.0 && !shape.is_sensor() && shape.one_way().is_none()
}

fn patch(shape: ShapeRef<'_>) -> Option<Outline> {
    match shape.record().form() {
        _ if !is_patch(shape) => None,
        Form::Outline(outline) => Some(outline.clone()),
        _ => first_hull(shape).outline(shape.world.tolerances.slop),
    }
}

fn fill(outline: &Outline, pose: Transform, paint: Paint, canvas: &mut dyn Canvas) {
    let rings: Vec<Vec<_>> = outline.rings().map(|ring| ring.iter().map(|&point| pose * point).collect()).collect();
    canvas.polygon(&rings.iter().map(Vec::as_slice).collect::<Vec<_>>(), paint);
}

fn draw_shape(shape: ShapeRef<'_>, pose: Transform, paint: Paint, canvas: &mut dyn Canvas, points: &mut Vec<Vec2>) {
    let (hull, slop) = (first_hull(shape), shape.world.tolerances.slop);
    let detail = Paint { role: Role::Detail, ..paint };
    let mut fill = |outline: &Outline| fill(outline, pose, paint, canvas);
    points.clear();
    match shape.record().form() {
        Form::Outline(outline) if hull.radius > 0.0 => fill(&outline.rounded(hull.radius, slop)),
        Form::Outline(outline) => fill(outline),
        Form::Chain { points: corners, closed } => {
            points.extend(corners.iter().chain(&corners[..usize::from(*closed)]).map(|&point| pose * point));
            canvas.line(points, paint);
        }
        Form::Convex if hull.count == 1 => {
            let center = pose * hull.padded[0];
            canvas.circle(center, hull.radius, paint);
            if matches!(paint.role, Role::Dynamic | Role::Kinematic) {
                canvas.line(&[center, center + pose.rotation * Vec2::X * hull.radius], detail);
            }
        }
        Form::Convex if hull.radius > 0.0 => hull.outline(slop).iter().for_each(fill),
        Form::Convex => {
            points.extend(hull.points().iter().map(|&point| pose * point));
            if hull.count == 2 { canvas.line(points, paint) } else { canvas.polygon(&[points], paint) }
        }
    }
    if let Some(side) = shape.one_way() {
        // An arrowhead that points the way through.
        let (size, middle) = (0.15 * shape.world.tolerances.meter, hull.middle());
        canvas.line(
            &[side.perp() - side * 0.5, side * 0.5, -side.perp() - side * 0.5]
                .map(|arm| pose * (middle + arm * (0.5 * size))),
            detail,
        );
    }
}

fn draw_joint(joint: JointRef<'_>, blend: f32, canvas: &mut dyn Canvas) {
    let paint = Paint { asleep: !joint.b().is_awake(), tag: joint.tag(), ..Paint::new(Role::Joint) };
    let [on_a, on_b] = joint.local_anchors();
    let a = joint.a().map_or(joint.anchors()[0], |body| body.drawn_at(blend) * on_a);
    let b = joint.b().drawn_at(blend) * on_b;
    match (joint.kind(), joint.grounds()) {
        (JointKind::Gear, _) => return,
        (JointKind::Revolute | JointKind::Weld | JointKind::Friction, _) => return canvas.dot(b, paint),
        (_, Some([ground_a, ground_b])) => canvas.line(&[a, ground_a, ground_b, b], paint),
        _ => canvas.line(&[a, b], paint),
    }
    canvas.dot(a, paint);
    canvas.dot(b, paint);
}
