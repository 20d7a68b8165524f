//! Adds, moves and removes bodies.

use super::{Changes, Hidden, Mirror, joints};
use crate::frame::{Frame, Hierarchy, Tree};
use crate::physics::checked_for;
use crate::writeback::Easing;
use crate::{Collider, Physics, RigidBody, RigidBodyDisabled};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemChangeTick;
use bevy_transform::components::Transform;
use stun2d::{Body, BodyId, BodyRef};

/// An entity's body.
#[derive(Clone)]
pub(crate) struct BodyLink {
    pub id: BodyId,
    pub kind: RigidBody,
    pub mirror: Mirror,
    /// Its own `Mass`, and whether any of its child colliders has ever had one.
    pub mass: Option<f32>,
    pub has_weighed_parts: bool,
    /// Whether its `Transform` was last set outside a fixed step.
    pub set_by_frame: bool,
}

pub(super) fn sync(
    mut physics: ResMut<Physics>,
    mut changes: ResMut<Changes>,
    tree: Tree,
    kinds: Query<AnyOf<(&RigidBody, &Collider)>>,
    (hidden, disabled): (Hidden, Query<(), With<RigidBodyDisabled>>),
    easing: Res<Easing>,
    ticks: SystemChangeTick,
) {
    let (physics, Changes { stirred, new_bodies, .. }) = (&mut *physics, &mut *changes);
    for &entity in stirred.iter() {
        let loose = || tree.rigid_body(entity).is_none().then_some(RigidBody::Static);
        let parts = kinds.get(entity).ok().filter(|_| !hidden.contains(entity));
        let kind = parts.and_then(|(kind, _)| kind.copied().or_else(loose));
        let (Some(kind), Ok(transform)) = (kind, tree.transforms.get(entity)) else {
            remove(physics, entity);
            continue;
        };
        let parent = tree.parent_frame(entity);
        if let Some(link) = physics.bodies.get(&entity) {
            // A character that has been another type of body has to be made one again.
            new_bodies.extend((kind == RigidBody::Kinematic && link.kind != kind).then_some(entity));
            update(physics, entity, kind, parent, &transform, disabled.contains(entity));
        } else if let Some(link) = add(physics, entity, kind, parent, &transform) {
            physics.bodies.insert(entity, link);
            new_bodies.push(entity);
        }
        if let Some(link) = physics.bodies.get_mut(&entity) {
            link.set_by_frame = !transform.last_changed().is_newer_than(easing.step_began, ticks.this_run());
            physics.watched.push(link.id);
        }
    }
}

/// Finds the rigid and soft bodies that have another above them. A parent may have entered the engine after its child.
pub(super) fn find_nested(mut physics: ResMut<Physics>, changes: Res<Changes>, tree: Tree) {
    for &entity in &changes.stirred {
        if physics.mirror(entity).is_some() {
            let nested = mark_carriers(&mut physics, tree.lineage(entity).skip(1));
            physics.mirror_mut(entity).into_iter().for_each(|mirror| mirror.nested = nested);
        }
    }
}

/// Notes that something below the bodies among these entities depends on where they are, and says whether there are
/// any.
pub(super) fn mark_carriers(physics: &mut Physics, entities: impl Iterator<Item = Entity>) -> bool {
    entities.filter_map(|entity| physics.mirror_mut(entity).map(|mirror| mirror.carries = true)).count() > 0
}

fn add(physics: &mut Physics, entity: Entity, kind: RigidBody, parent: Frame, local: &Transform) -> Option<BodyLink> {
    let frame = parent.then(Frame::of(local));
    let body = Body::new(kind.body_type()).at(frame.position).angle(frame.angle).tag(entity.to_bits());
    let id = checked_for::<Transform, _>(entity, physics.engine.add_body(body))?;
    let mirror = Mirror::new(parent, local, physics.engine.body(id).ok().map(BodyRef::transform));
    Some(BodyLink { id, kind, mirror, mass: None, has_weighed_parts: false, set_by_frame: false })
}

fn update(
    physics: &mut Physics,
    entity: Entity,
    kind: RigidBody,
    parent: Frame,
    local: &Transform,
    is_disabled: bool,
) -> Option<()> {
    let body = physics.body(entity)?;
    // No step would take it to its `Transform`, or it is about to come back there.
    let (id, must_jump) = (body.id(), physics.is_paused() || is_disabled || !body.is_enabled());
    let (link, mut body) = (physics.bodies.get_mut(&entity)?, physics.engine.body_mut(id).ok()?);
    if std::mem::replace(&mut link.kind, kind) != kind {
        body.set_body_type(kind.body_type());
        // An animated body may not have reached its `Transform` yet.
        link.mirror.pose = None;
    }
    let (moved, turned) = link.mirror.observe(parent, local);
    let frame = parent.then(Frame::of(local));
    let result = match (moved, turned) {
        (false, false) => return None,
        _ if kind == RigidBody::Animated && !must_jump => body.move_to(frame.position, frame.angle),
        (true, true) => body.set_transform(frame.position, frame.angle),
        (true, false) => body.set_position(frame.position),
        (false, true) => body.set_angle(frame.angle),
    };
    // Without a pose, the writeback mends the `Transform`.
    link.mirror.pose = checked_for::<Transform, _>(entity, result).map(|()| body.get().transform());
    Some(())
}

fn remove(physics: &mut Physics, entity: Entity) {
    if physics.bodies.contains_key(&entity) {
        physics.check_joints |= physics.body(entity).is_none_or(|body| body.joints().next().is_some());
        let joints = physics.body(entity).into_iter().flat_map(BodyRef::joints);
        for joint in joints.map(|joint| Physics::entity(joint.tag())).collect::<Vec<_>>() {
            joints::note_length(physics, joint);
        }
        // If the game has split it in the engine, its pieces still have its tag.
        let heirs = || {
            physics
                .engine
                .bodies()
                .filter(|body| body.tag() == entity.to_bits() && !physics.is_link(entity, body.id()))
                .map(BodyRef::id)
                .collect()
        };
        let ids: Vec<_> = physics.body(entity).map_or_else(heirs, |body| vec![body.id()]);
        ids.into_iter().for_each(|id| _ = physics.engine.remove_body(id));
        physics.bodies.remove(&entity);
    }
}
