//! Gives each collider's shapes to its body.

use super::{Changes, Hidden, mass, same, same_definition};
use crate::frame::{Hierarchy, Tree};
use crate::physics::checked_for;
use crate::{Collider, Physics};
use bevy_ecs::prelude::*;
use bevy_math::Affine2;
use std::sync::Arc;
use stun2d::{BodyId, BodyRef, Geometry, Shape, ShapeId, ShapeRef};

/// An entity's shapes, and what they were made from.
#[derive(Clone)]
pub(crate) struct ColliderLink {
    pub body: BodyId,
    pub shapes: Vec<ShapeId>,
    /// The forms that the engine made of them, to tell whether a cut has touched them.
    pub forms: Arc<[Geometry]>,
    /// From the entity's frame to that in which the shapes are.
    pub placement: Affine2,
    /// What was last asked for, and where. If the engine refused it, the shapes are the ones from before.
    pub collider: Arc<Collider>,
    pub asked: Affine2,
    /// Its `ColliderDensity` and, if it is not a body itself, its `Mass`.
    pub density: f32,
    pub mass: Option<f32>,
}

impl ColliderLink {
    fn is_for(&self, body: BodyId, collider: &Collider, placement: Affine2) -> bool {
        self.body == body
            && same_definition(&*self.collider, collider)
            && same(self.asked.to_cols_array(), placement.to_cols_array())
    }
}

pub(super) fn sync(
    mut physics: ResMut<Physics>,
    mut changes: ResMut<Changes>,
    tree: Tree,
    colliders: Query<&Collider>,
    hidden: Hidden,
) {
    let Changes { stirred, new_shapes, .. } = &mut *changes;
    for &entity in stirred.iter() {
        let owner = tree.rigid_body(entity).unwrap_or(entity);
        let collider = colliders.get(entity).ok().filter(|_| !hidden.contains(entity));
        let (Some(collider), Some(body)) = (collider, physics.body(owner).map(BodyRef::id)) else {
            remove(&mut physics, entity);
            continue;
        };
        let asked = tree.placement(entity, owner);
        match physics.colliders.get(&entity) {
            Some(link) if link.is_for(body, collider, asked) => continue,
            Some(link) if link.body != body => remove(&mut physics, entity),
            _ => {}
        }
        let old: Vec<_> = physics.shapes(entity).map(ShapeRef::id).collect();
        let new = collider.placed(asked).map(|shape| shape.tag(entity.to_bits()));
        let replaced = replace(&mut physics.engine, body, &old, new.collect());
        let (shapes, placement) = match checked_for::<Collider, _>(entity, replaced) {
            Some(shapes) => (shapes, asked),
            None => (old, physics.colliders.get(&entity).map_or(asked, |link| link.placement)),
        };
        let forms = shapes.iter().flat_map(|&id| physics.engine.shape(id)).map(ShapeRef::geometry).collect();
        let (density, mass) =
            physics.colliders.get(&entity).map_or((Shape::DEFAULT_DENSITY, None), |link| (link.density, link.mass));
        let link =
            ColliderLink { body, shapes, forms, placement, collider: Arc::new(collider.clone()), asked, density, mass };
        mass::note(&mut physics, body);
        physics.colliders.insert(entity, link);
        new_shapes.push(entity);
    }
}

/// Puts new shapes in place of old ones, or changes nothing.
fn replace(engine: &mut stun2d::World, body: BodyId, old: &[ShapeId], new: Vec<Shape>) -> stun2d::Result<Vec<ShapeId>> {
    // A shape that keeps its id keeps its visitors, and the distance of its belts.
    if let (&[id], [shape]) = (old, &new[..]) {
        return engine.shape_mut(id)?.set_geometry(shape).map(|()| vec![id]);
    }
    let added = engine.add_shapes(body, new)?;
    old.iter().try_for_each(|&id| engine.remove_shape(id)).map(|()| added)
}

fn remove(physics: &mut Physics, entity: Entity) {
    let shapes: Vec<_> = physics.shapes(entity).map(ShapeRef::id).collect();
    shapes.into_iter().for_each(|id| _ = physics.engine.remove_shape(id));
    if let Some(link) = physics.colliders.remove(&entity) {
        mass::note(physics, link.body);
    }
}
