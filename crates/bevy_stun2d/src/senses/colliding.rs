//! The component that lists what an entity touches.

use crate::Physics;
use bevy_derive::Deref;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use stun2d::{BodyRef, ShapeRef};

/// The colliders that touched this entity after the last step, in the order in which they came. Insert it, empty, on a
/// collider, or on a body to cover all the body's colliders.
///
/// A [`Sensor`](crate::Sensor) lists what is in it, and any collider lists the sensors that it is in. Sleeping bodies
/// count, and no [`CollisionEventsEnabled`](crate::CollisionEventsEnabled) is needed.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_stun2d::prelude::*;
/// fn spawn_plate(mut commands: Commands) {
///     commands.spawn((Collider::rectangle(2.0, 0.2), Sensor, CollidingEntities::default()));
/// }
///
/// fn is_pressed(plate: Single<&CollidingEntities>) -> bool {
///     !plate.is_empty()
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq, Deref)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct CollidingEntities(#[entities] Vec<Entity>);

impl<'a> IntoIterator for &'a CollidingEntities {
    type Item = &'a Entity;
    type IntoIter = std::slice::Iter<'a, Entity>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

pub(super) fn update(
    physics: Res<Physics>,
    mut lists: Query<(Entity, &mut CollidingEntities)>,
    mut touching: Local<Vec<Entity>>,
    mut unlisted: Local<EntityHashSet>,
) {
    for (entity, mut list) in &mut lists {
        touching.clear();
        find_touching(&physics, entity, &mut touching);
        unlisted.clear();
        unlisted.extend(touching.iter().copied());
        if unlisted.len() != list.len() || !list.iter().all(|other| unlisted.contains(other)) {
            list.0.retain(|other| unlisted.remove(other));
            list.0.extend(touching.iter().copied().filter(|other| unlisted.remove(other)));
        }
    }
}

/// Adds each collider that the entity touches, once or more, in an order that is the same on every machine.
fn find_touching(physics: &Physics, entity: Entity, touching: &mut Vec<Entity>) {
    let is_whole = physics.mirror(entity).is_some();
    let owner = physics.shapes(entity).next().map(ShapeRef::body).filter(|_| !is_whole);
    let contacts = physics.parts(entity).chain(owner).flat_map(BodyRef::contacts);
    let contacts = contacts.filter(|contact| is_whole || contact.own.shape.tag == entity.to_bits());
    let own_shapes = physics.shapes(entity).filter(|_| !is_whole);
    let shapes = physics.parts(entity).flat_map(BodyRef::shapes).chain(own_shapes);
    let overlaps = shapes.flat_map(|shape| shape.visitors().chain(shape.visited_sensors()));
    let others = contacts.map(|contact| contact.other).chain(overlaps).map(|it| Physics::entity(it.shape.tag));
    // The parts of a soft body that has been cut touch each other.
    touching.extend(others.filter(|&other| other != entity));
}
