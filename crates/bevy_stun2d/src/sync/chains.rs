//! Makes cords once their bodies are there, makes them anew when they change, and removes them.

use super::Changes;
use crate::physics::checked_for;
use crate::{Cord, Physics};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use stun2d::{BodyId, CordId, CordRef};

/// An entity's cord, and what was last asked for. If the engine refused that, the cord is the one from before, if any.
pub(crate) struct CordLink {
    pub id: Option<CordId>,
    pub cord: Cord,
}

pub(super) fn sync(
    mut physics: ResMut<Physics>,
    changes: Res<Changes>,
    cords: Query<Ref<Cord>>,
    changed: Query<Entity, Changed<Cord>>,
    mut waiting: Local<Vec<Entity>>,
) {
    let physics = &mut *physics;
    let is_cord = |entity: &Entity| cords.contains(*entity) || physics.cords.contains_key(entity);
    let stirred = changes.stirred.iter().copied().filter(is_cord);
    for entity in changes.ordered(stirred.chain(&changed).chain(waiting.drain(..))) {
        let Ok(cord) = cords.get(entity) else {
            remove(physics, entity);
            continue;
        };
        if physics.cords.get(&entity).is_some_and(|link| !cord.is_changed() || link.cord == *cord) {
            continue;
        }
        let Some(definition) = define(physics, &cord) else {
            remove(physics, entity);
            waiting.push(entity);
            continue;
        };
        let added = checked_for::<Cord, _>(entity, physics.engine.add_cord(definition.tag(entity.to_bits())));
        if added.is_some() {
            remove(physics, entity);
        }
        let id = added.or(physics.cord(entity).map(CordRef::id));
        physics.cords.insert(entity, CordLink { id, cord: *cord });
    }
}

fn remove(physics: &mut Physics, entity: Entity) {
    if let Some(id) = physics.cord(entity).map(CordRef::id) {
        let _ = physics.engine.remove_cord(id);
    }
    physics.cords.remove(&entity);
}

/// The cord in the engine's terms, if the bodies that it names are there.
fn define(physics: &Physics, cord: &Cord) -> Option<stun2d::Cord> {
    let mut it = stun2d::Cord::hanging(Vec2::ZERO, 0.0, cord.thickness)
        .damping(cord.damping)
        .density(cord.density)
        .friction(cord.friction)
        .filter(cord.layers.into())
        .cuttable(cord.cuttable);
    (it.a, it.anchor_a) = end(physics, cord.body1, Some(cord.anchor1))?;
    (it.b, it.anchor_b) = end(physics, cord.body2, cord.anchor2)?;
    it.length = cord.length;
    it.links = cord.links;
    it.break_force = cord.break_force;
    Some(it)
}

/// The body of an end, and its anchor in the world.
fn end(
    physics: &Physics,
    body: Option<Entity>,
    anchor: Option<Vec2>,
) -> Option<(Option<BodyId>, Option<stun2d::Vec2>)> {
    let Some(entity) = body else { return Some((None, anchor.map(Into::into))) };
    let body = physics.body(entity)?;
    Some((Some(body.id()), anchor.map(|anchor| body.world_point(anchor))))
}
