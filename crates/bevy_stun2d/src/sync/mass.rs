//! Gives a child collider's `Mass` to its body.
//!
//! The collider gets the density that gives it that mass. The body's own `Mass`, if it has one, is shared among its
//! other colliders in proportion to what their densities give.

use crate::physics::{checked_for, refuse};
use crate::{Mass, Physics};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use stun2d::{BodyId, BodyRef, Result, ShapeRef};

/// The share of a body's mass under which a remainder is only rounding.
const ROUNDING: f32 = 1e-5;

/// Takes the `Mass` of a body or of a child collider.
pub(super) fn apply(physics: &mut Physics, entity: Entity, mass: Option<&Mass>) -> Result {
    let mass = mass.map(|mass| mass.0);
    if let Some(mut body) = physics.body_mut(entity) {
        body.set_mass(mass)?;
        let id = body.get().id();
        physics.bodies.entry(entity).and_modify(|link| link.mass = mass);
        note(physics, id);
    } else if let Some(body) = physics.colliders.get(&entity).and_then(|link| physics.engine.body(link.body).ok()) {
        let (id, owner) = (body.id(), Physics::entity(body.tag()));
        let problem = match mass {
            Some(mass) if !(0.0..f32::INFINITY).contains(&mass) => "give a finite number that is not negative",
            Some(_) if area(physics, entity) == 0.0 => "its collider has no area; put the mass on the body",
            _ => {
                physics.colliders.entry(entity).and_modify(|link| link.mass = mass);
                physics.bodies.entry(owner).and_modify(|link| link.has_weighed_parts = true);
                note(physics, id);
                return Ok(());
            }
        };
        refuse::<Mass>(entity, problem);
    }
    Ok(())
}

/// Notes that a body's mass may have changed. It is weighed anew in this sync, if any of its colliders has had a
/// `Mass`.
pub(super) fn note(physics: &mut Physics, body: BodyId) {
    // A new centre of mass has another velocity, and a disabled body does not wake to show that.
    physics.watched.push(body);
    let Ok(entity) = physics.engine.body(body).map(|body| Physics::entity(body.tag())) else { return };
    if physics.bodies.get(&entity).is_some_and(|link| link.has_weighed_parts) {
        physics.unweighed.push(entity);
    }
}

pub(super) fn sync(mut physics: ResMut<Physics>, changes: Res<super::Changes>) {
    for entity in changes.ordered(std::mem::take(&mut physics.unweighed)) {
        checked_for::<Mass, _>(entity, weigh(&mut physics, entity));
    }
}

fn weigh(physics: &mut Physics, entity: Entity) -> Result {
    let Some(body) = physics.body(entity) else { return Ok(()) };
    let (id, own_mass) = (body.id(), physics.bodies[&entity].mass);
    let (mut densities, mut of_parts, mut of_others) = (Vec::new(), 0.0, 0.0);
    let mut areas = EntityHashMap::default();
    for shape in body.shapes() {
        let collider = Physics::entity(shape.tag());
        let Some(link) = physics.colliders.get(&collider) else { continue };
        let given = link.mass.map(|mass| mass / *areas.entry(collider).or_insert_with(|| area(physics, collider)));
        let given = given.filter(|density| density.is_finite());
        let density = given.unwrap_or(link.density);
        if shape.is_enabled() && !shape.is_sensor() {
            *(if given.is_some() { &mut of_parts } else { &mut of_others }) += density * shape.area();
        }
        densities.push((shape.id(), density, given.is_some()));
    }
    let factor = own_mass.filter(|_| of_parts > 0.0 && of_others > 0.0).map_or(1.0, |mass| mass / of_others);
    for (shape, density, is_given) in densities {
        physics.engine.shape_mut(shape)?.set_density(if is_given { density } else { factor * density })?;
    }
    physics.engine.body_mut(id)?.set_mass(own_mass.map(|mass| mass + of_parts))
}

fn area(physics: &Physics, collider: Entity) -> f32 {
    physics.shapes(collider).map(ShapeRef::area).sum()
}

/// The `Mass` that a body's entity needs for the mass that the engine has, which includes that of its colliders.
pub(crate) fn own_mass(physics: &Physics, body: BodyRef) -> Option<f32> {
    let has_mass =
        |shape: &ShapeRef| physics.colliders.get(&Physics::entity(shape.tag())).is_some_and(|it| it.mass.is_some());
    let total = body.mass_override()?;
    Some(total - body.shapes().filter(has_mass).map(ShapeRef::mass).sum::<f32>()).filter(|&own| own > ROUNDING * total)
}
