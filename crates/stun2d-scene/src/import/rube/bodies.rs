//! Converts R.U.B.E. bodies and their fixtures.

use super::{file, properties};
use crate::Error;
use crate::import::outline;
use crate::model::{Body, BodyType, Geometry, Point, Shape};
use crate::naming::given;
use crate::warnings::Warnings;

/// The most corners of a Box2D polygon. The editor's own loader leaves out one that has more.
const MOST_CORNERS: usize = 8;

/// The mass in kg that Box2D gives a dynamic body that has none.
const FALLBACK_MASS: f32 = 1.0;

/// Metres by which Box2D 2.3 holds anything off a polygon, at the least: a skin of 1 cm, less 5 mm of slop. A pile that
/// was saved at rest has such gaps all through it, and would slump if the polygons did not grow to fill them.
const SKIN: f64 = 0.005;

pub(super) fn convert(source: &file::Body, index: usize, warnings: &mut Warnings) -> Result<Body, Error> {
    let kind = match source.kind {
        0 => BodyType::Static,
        1 => BodyType::Kinematic,
        2 => BodyType::Dynamic,
        other => {
            let cause = format!("{other} is no type of body; expected 0 (static), 1 (kinematic) or 2 (dynamic)");
            return Err(Error::new(cause).under("type"));
        }
    };
    let mut body = Body {
        name: given(&source.name),
        kind,
        position: source.position.0,
        angle: source.angle.0,
        linear_damping: source.linear_damping.0,
        angular_damping: source.angular_damping.0,
        gravity_scale: source.gravity_scale.map_or(1.0, |scale| scale.0),
        lock_rotation: source.fixed_rotation && kind == BodyType::Dynamic,
        awake: source.awake || kind == BodyType::Static,
        can_sleep: source.allow_sleep.unwrap_or(true),
        enabled: source.active.unwrap_or(true),
        properties: properties(&source.custom_properties, &source.path),
        ..Body::default()
    };
    if kind != BodyType::Static {
        (body.velocity, body.angular_velocity) = (source.linear_velocity.0, source.angular_velocity.0);
    }
    if kind == BodyType::Dynamic {
        set_mass(&mut body, source, |what| warnings.add(format_args!("body[{index}]"), what));
    } else if body.angular_velocity != 0.0 {
        // Box2D turns a kinematic body about its origin.
        body.center_of_mass = Some([0.0; 2]);
    }
    for (number, fixture) in source.fixture.iter().enumerate() {
        let mut warn = |what: &str| warnings.add(format_args!("body[{index}].fixture[{number}]"), what);
        match geometry(fixture) {
            Ok((geometry, offset)) => body.shapes.push(Shape { offset, ..shape(geometry, fixture, warn) }),
            Err(why) => warn(&format!("left out, as {why}")),
        }
    }
    if kind == BodyType::Dynamic {
        body.shapes.iter_mut().for_each(add_skin);
    }
    Ok(body)
}

/// Only what can pile up gets it, so that the level stays exactly as it was drawn.
fn add_skin(shape: &mut Shape) {
    if let Geometry::Polygon { points, .. } = &mut shape.geometry
        && let Some(grown) = outline::grown(points, SKIN)
    {
        *points = grown;
    }
}

/// The stored mass always overrides density, and its inertia is about the body's origin.
fn set_mass(body: &mut Body, source: &file::Body, mut warn: impl FnMut(&str)) {
    let mass = if source.mass.0 > 0.0 { source.mass.0 } else { FALLBACK_MASS };
    body.mass = Some(mass);
    body.center_of_mass = Some(source.center.0);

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
    body.velocity[0] -= (spin * (sin * x + cos * y)) as f32;
    body.velocity[1] += (spin * (cos * x - sin * y)) as f32;
}

fn shape(geometry: Geometry, fixture: &file::Fixture, mut warn: impl FnMut(&str)) -> Shape {
    // Box2D 2.3 has 16 filter bits, where the editor has 32.
    let category = fixture.category.unwrap_or(1);
    let mask = fixture.mask.map_or(u16::MAX, |bits| bits as u16);
    if category > u16::MAX.into() {
        warn("only the first 16 bits of `filter-categoryBits` count, as in Box2D 2.3");
    }
    if fixture.sensor && fixture.custom_properties.iter().any(|property| property.name == "ControllerType") {
        warn("a controller is the game's own code, so this stays a sensor; for buoyancy, add `water` in its place");
    }
    Shape {
        name: given(&fixture.name),
        density: Some(fixture.density.0),
        friction: Some(fixture.friction.0),
        restitution: fixture.restitution.0,
        sensor: fixture.sensor,
        category: (category as u16).into(),
        mask: if mask == u16::MAX { u64::MAX } else { mask.into() },
        group: fixture.group,
        properties: properties(&fixture.custom_properties, &fixture.path),
        ..geometry.into()
    }
}

/// The fixture's geometry and its offset, or why it has none.
fn geometry(fixture: &file::Fixture) -> Result<(Geometry, Point), &'static str> {
    let line = |points: &[Point], closed| outline::line(points.to_vec(), closed).ok_or("it has no length");
    let geometry = if let Some(circle) = &fixture.circle {
        let radius = circle.radius.0;
        return if radius > 0.0 { Ok((Geometry::Circle { radius }, circle.center.0)) } else { Err("it has no radius") };
    } else if let Some(edge) = &fixture.edge {
        line(&[edge.vertex1.0, edge.vertex2.0], false)?
    } else if let Some(chain) = &fixture.closed_chain {
        line(&chain.vertices.0, true)?
    } else if let Some(chain) = &fixture.chain {
        line(&chain.vertices.0, false)?
    } else {
        match &fixture.polygon.as_ref().ok_or("it has no circle, edge, loop, chain or polygon")?.vertices.0[..] {
            points @ [_, _] => line(points, false)?,
            points if points.len() > MOST_CORNERS => return Err("Box2D has no polygon of more than 8 points"),
            points if !outline::is_simple(points) => return Err("its polygon has no area or crosses itself"),
            points => Geometry::Polygon { points: points.to_vec(), holes: Vec::new(), radius: 0.0 },
        }
    };
    Ok((geometry, [0.0; 2]))
}
