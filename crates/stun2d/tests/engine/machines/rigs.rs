//! Builders and measures that the tests of machines share.

use crate::common::*;
use std::f32::consts::PI;
use stun2d::{Body, BodyId, BodyRef, Event, Filter, Joint, JointKind, Motor, Result, Rotation, Shape, Vec2, World};

/// [`earth`] with a static slab, 200 m wide and 2 m thick, whose top is y = 0.
pub fn thick_ground() -> World {
    let mut world = earth();
    add(&mut world, Body::fixed().at([0.0, -1.0]).shape(Shape::rect(200.0, 2.0)));
    world
}

/// A point rotated about the origin.
pub fn rotated(point: impl Into<Vec2>, angle: f32) -> Vec2 {
    Rotation::new(angle) * point.into()
}

/// The shape collides with nothing.
pub fn ghost(shape: Shape) -> Shape {
    shape.filter(Filter::new().mask(0))
}

/// The shape does not collide with other shapes that are `grouped`.
pub fn grouped(shape: Shape) -> Shape {
    shape.filter(Filter::new().group(-1))
}

/// Enough damping for a swinging body to come to rest within a test.
pub fn damped(body: Body) -> Body {
    body.linear_damping(0.5).angular_damping(0.5)
}

/// A dynamic capsule between two points, with its origin in the middle.
pub fn bar(a: impl Into<Vec2>, b: impl Into<Vec2>, radius: f32, material: fn(Shape) -> Shape) -> Body {
    let (a, b) = (a.into(), b.into());
    let middle = a.lerp(b, 0.5);
    Body::dynamic().at(middle).shape(material(Shape::capsule(a - middle, b - middle, radius)))
}

/// Adds bodies in a row, each joined to the one before it. The first is joined to `base`, or to the world.
///
/// `link` gives the body of an index, and the point at which `join` holds it.
pub fn add_chain(
    world: &mut World,
    base: Option<BodyId>,
    count: usize,
    join: impl Fn(Option<BodyId>, BodyId, Vec2) -> Joint,
    link: impl Fn(usize) -> (Body, Vec2),
) -> Result<Vec<BodyId>> {
    let mut ids = Vec::new();
    for (body, pin) in (0..count).map(link) {
        let id = world.add_body(body)?;
        world.add_joint(join(ids.last().copied().or(base), id, pin))?;
        ids.push(id);
    }
    Ok(ids)
}

/// Adds planks of about 0.5 m and 1 kg, hinged end to end between two fixed pins at y = 0.
pub fn add_bridge(world: &mut World, count: usize, sag: f32, finish: fn(Body) -> Body) -> Result {
    let pin = |index: usize| {
        let share = index as f32 / count as f32;
        Vec2::new(0.5 * count as f32 * (share - 0.5), -sag * (PI * share).sin())
    };
    let plank = |index| (finish(bar(pin(index), pin(index + 1), 0.06, |shape| shape.density(14.0))), pin(index));
    let planks = add_chain(world, None, count, Joint::revolute, plank)?;
    world.add_joint(Joint::revolute(None, planks[count - 1], pin(count))).map(drop)
}

/// Adds eleven capsules, 1.8 m tall, with limits and a little friction in each hinge. The feet are at `position`.
pub fn add_ragdoll(world: &mut World, position: Vec2, tilt: f32, velocity: Vec2) -> Result {
    let mut part = |hinge: Option<(BodyId, [f32; 2])>, start: [f32; 2], end: [f32; 2], radius| -> Result<BodyId> {
        let origin = position + rotated(start, tilt);
        let shape = grouped(Shape::capsule(Vec2::ZERO, Vec2::from(end) - Vec2::from(start), radius).density(100.0));
        let id = world.add_body(Body::dynamic().at(origin).angle(tilt).velocity(velocity).shape(shape))?;
        if let Some((parent, [low, high])) = hinge {
            world.add_joint(Joint::revolute(parent, id, origin).limit(low, high).motor(Motor::new(0.0, 0.5)))?;
        }
        Ok(id)
    };
    let hips = part(None, [0.0, 0.9], [0.0, 1.1], 0.12)?;
    let chest = part(Some((hips, [-0.6, 0.3])), [0.0, 1.15], [0.0, 1.45], 0.13)?;
    let _head = part(Some((chest, [-0.6, 0.6])), [0.0, 1.55], [0.0, 1.7], 0.1)?;
    for lean in [-0.05, 0.05] {
        let thigh = part(Some((hips, [-0.4, 1.6])), [0.0, 0.9], [lean, 0.5], 0.07)?;
        let _shin = part(Some((thigh, [-2.2, 0.05])), [lean, 0.5], [lean, 0.06], 0.05)?;
        let arm = part(Some((chest, [-1.0, 2.6])), [0.0, 1.42], [lean, 1.12], 0.045)?;
        let _forearm = part(Some((arm, [-0.05, 2.3])), [lean, 1.12], [lean, 0.8], 0.04)?;
    }
    Ok(())
}

/// The greatest of some values that are not negative. It is NaN if any value is.
pub fn greatest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, |most, value| if value > most || value.is_nan() { value } else { most })
}

/// The number of bodies with mass that are awake.
pub fn awake_count(world: &World) -> usize {
    world.bodies().filter(|body| body.is_awake() && body.mass() > 0.0).count()
}

/// Whether every body with mass is asleep.
pub fn is_asleep(world: &World) -> bool {
    awake_count(world) == 0
}

/// In kg.
pub fn total_mass(world: &World) -> f32 {
    world.bodies().map(BodyRef::mass).sum()
}

/// In J.
pub fn kinetic_energy(world: &World) -> f32 {
    let twice = |body: BodyRef<'_>| {
        body.mass() * body.velocity().length_squared() + body.inertia() * body.angular_velocity().powi(2)
    };
    0.5 * world.bodies().map(twice).sum::<f32>()
}

/// Kinetic energy plus potential energy above y = 0 under gravity [`G`], in J.
pub fn energy(world: &World) -> f32 {
    kinetic_energy(world) + world.bodies().map(|body| body.mass() * G * body.center().y).sum::<f32>()
}

/// The height in metres by which the energy that was gained since `start_energy` would lift every body.
pub fn gain_as_lift(world: &World, start_energy: f32) -> f32 {
    (energy(world) - start_energy) / (total_mass(world) * G)
}

/// The speed of the fastest body.
pub fn top_speed(world: &World) -> f32 {
    greatest(world.bodies().map(|body| body.velocity().length()))
}

/// The widest gap between the two anchors of any hinge or weld.
pub fn widest_gap(world: &World) -> f32 {
    let pins = world.joints().filter(|joint| matches!(joint.kind(), JointKind::Revolute | JointKind::Weld));
    greatest(pins.map(|joint| joint.anchors()).map(|[a, b]| a.distance(b)))
}

/// The number of joints that broke in the last step.
pub fn broken_count(world: &World) -> usize {
    world.events().iter().filter(|event| matches!(event, Event::JointBroken { .. })).count()
}
