//! Converts R.U.B.E. bodies and their fixtures.

use stun2d::{Body, BodyType, Filter, Geometry, Shape, Vec2};

use super::hull::convex_hull;
use super::{file, properties};
use crate::Error;
use crate::import::outline;
use crate::model::{self, Point};
use crate::naming::given;
use crate::warnings::Warnings;

/// The most corners of a Box2D polygon. The editor's own loader leaves out one that has more.
const MOST_CORNERS: usize = 8;

/// The mass in kg that Box2D gives a dynamic body that has none.
const FALLBACK_MASS: f32 = 1.0;

/// Metres by which Box2D 2.3 holds anything off a polygon, at the least: a skin of 1 cm, less 5 mm of slop. A pile that
/// was saved at rest has such gaps all through it, and would slump if the polygons did not grow to fill them.
const SKIN: f64 = 0.005;

pub(super) fn convert(source: &file::Body, index: usize, warnings: &mut Warnings) -> Result<model::Body, Error> {
    let kind = match source.kind {
        0 => BodyType::Static,
        1 => BodyType::Kinematic,
        file::DYNAMIC => BodyType::Dynamic,
        other => {
            let cause = format!("{other} is no type of body; expected 0 (static), 1 (kinematic) or 2 (dynamic)");
            return Err(Error::new(cause).under("type"));
        }
    };
    let definition = Body::new(kind)
        .at(source.position.0)
        .angle(source.angle.0)
        .linear_damping(source.linear_damping.0)
        .angular_damping(source.angular_damping.0)
        .gravity_scale(source.gravity_scale.map_or(1.0, |scale| scale.0))
        .lock_rotation(source.fixed_rotation && kind == BodyType::Dynamic)
        .awake(source.awake || kind == BodyType::Static)
        .can_sleep(source.allow_sleep.unwrap_or(true))
        .enabled(source.active.unwrap_or(true));
    let mut body = model::Body::from(definition);
    body.name = given(&source.name);
    body.properties = properties(&source.custom_properties, &source.path);
    if kind != BodyType::Static {
        body.velocity = source.linear_velocity.0.into();
        body.angular_velocity = source.angular_velocity.0;
    }
    if kind == BodyType::Dynamic {
        set_mass(&mut body, source, |what| warnings.add(format_args!("body[{index}]"), what));
    } else if body.angular_velocity != 0.0 {
        // Box2D turns a kinematic body about its origin.
        body.center_of_mass = Some(Vec2::ZERO);
    }
    for (number, fixture) in source.fixture.iter().enumerate() {
        let mut warn = |what: &str| warnings.add(format_args!("body[{index}].fixture[{number}]"), what);
        match geometry(fixture) {
            Ok(form) => body.shapes.push(shape(form, fixture, warn)),
            Err(why) => warn(&format!("left out, as {why}")),
        }
    }
    if kind == BodyType::Dynamic {
        body.shapes.iter_mut().for_each(add_skin);
    }
    Ok(body)
}

/// Only what can pile up gets it, so that the level stays exactly as it was drawn.
fn add_skin(shape: &mut model::Shape) {
    if let Geometry::Polygon { points, .. } = &mut shape.geometry
        && let Some(grown) = outline::grown(&Vec::from_iter(points.iter().map(|&point| point.into())), SKIN)
    {
        *points = grown.into_iter().map(Vec2::from).collect();
    }
}

/// The stored mass always overrides density, and its inertia is about the body's origin.
fn set_mass(body: &mut Body, source: &file::Body, mut warn: impl FnMut(&str)) {
    let mass = if source.mass.0 > 0.0 { source.mass.0 } else { FALLBACK_MASS };
    body.mass = Some(mass);
    body.center_of_mass = Some(source.center.0.into());

    let [x, y] = source.center.0.map(f64::from);
    let inertia = (f64::from(source.inertia_about_origin.0) - f64::from(mass) * (x * x + y * y)) as f32;
    if source.mass.0 <= 0.0 && source.fixture.iter().any(|fixture| fixture.density.0 > 0.0) {
        warn("it has no `massData-mass`, so it weighs 1 kg whatever its density, as in R.U.B.E.'s own loader");
    }
    if source.inertia_about_origin.0 <= 0.0 {
        body.lock_rotation = true;
    } else if inertia > 0.0 && !body.lock_rotation {
        body.inertia = Some(inertia);
    } else if !body.lock_rotation {
        warn("`massData-I` is too small for a mass so far from the origin; the shapes give the inertia instead");
    }

    // The loader gives the stored velocity to the origin, and a scene gives that of the centre.
    let (sin, cos) = libm::sincos(body.angle.into());
    let spin = f64::from(body.angular_velocity);
    body.velocity.x -= (spin * (sin * x + cos * y)) as f32;
    body.velocity.y += (spin * (cos * x - sin * y)) as f32;
}

fn shape(form: Shape, fixture: &file::Fixture, mut warn: impl FnMut(&str)) -> model::Shape {
    let mask = fixture.mask_bits();
    if fixture.category.is_some_and(|bits| bits > u16::MAX.into()) {
        warn("only the first 16 bits of `filter-categoryBits` count, as in Box2D 2.3");
    }
    if fixture.sensor && fixture.custom_properties.iter().any(|property| property.name == "ControllerType") {
        warn("a controller is the game's own code, so this stays a sensor; for buoyancy, add `water` in its place");
    }
    let mask = if mask == u16::MAX { u64::MAX } else { mask.into() };
    let filter = Filter::new().category(fixture.category_bits().into()).mask(mask).group(fixture.group);
    model::Shape {
        name: given(&fixture.name),
        definition: form
            .density(fixture.density.0)
            .friction(fixture.friction.0)
            .restitution(fixture.restitution.0)
            .sensor(fixture.sensor)
            .filter(filter),
        properties: properties(&fixture.custom_properties, &fixture.path),
    }
}

/// A shape with only the fixture's geometry and offset, or why it has none.
pub(super) fn geometry(fixture: &file::Fixture) -> Result<Shape, &'static str> {
    let line = |points: &[Point], closed| outline::line(points.to_vec(), closed).ok_or("it has no length");
    if let Some(circle) = &fixture.circle {
        let radius = circle.radius.0;
        if radius > 0.0 { Ok(Shape::circle(radius).offset(circle.center.0)) } else { Err("it has no radius") }
    } else if let Some(edge) = &fixture.edge {
        line(&[edge.vertex1.0, edge.vertex2.0], false)
    } else if let Some(chain) = &fixture.closed_chain {
        line(&chain.vertices.0, true)
    } else if let Some(chain) = &fixture.chain {
        line(&chain.vertices.0, false)
    } else {
        match &fixture.polygon.as_ref().ok_or("it has no circle, edge, loop, chain or polygon")?.vertices.0[..] {
            points @ [_, _] => line(points, false),
            points if points.len() > MOST_CORNERS => Err("Box2D has no polygon of more than 8 points"),
            points => match convex_hull(points) {
                hull if hull.len() < 3 => Err("its polygon has no area"),
                hull => Ok(Shape::polygon(hull)),
            },
        }
    }
}
