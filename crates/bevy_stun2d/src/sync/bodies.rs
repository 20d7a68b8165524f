//! Adds, moves and removes bodies.

use super::{Changes, Hidden, joints, same};
use crate::frame::{Frame, Hierarchy, Tree};
use crate::physics::checked_for;
use crate::writeback::Easing;
use crate::{Collider, Physics, RigidBody, RigidBodyDisabled};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemChangeTick;
use bevy_math::{Quat, Vec2};
use bevy_transform::components::Transform;
use stun2d::{Body, BodyId, BodyRef};

/// An entity's body, and what its components held when the plugin last read or wrote them. Whatever differs from that
/// is the game's doing; Bevy's change detection cannot tell whose a change is.
#[derive(Clone)]
pub(crate) struct BodyLink {
    pub id: BodyId,
    pub kind: RigidBody,
    pub seen: Seen,
    /// The frame that the entity's parent had.
    pub parent: Frame,
    /// The body's pose that `seen` stands for, if any.
    pub pose: Option<stun2d::Transform>,
    /// While the `Transform` is between two steps: what it was after the second.
    pub uneased: Option<Seen>,
    /// Whether there is another body above it.
    pub nested: bool,
    /// Whether it has ever had another body below it, or a region on or below it.
    pub carries: bool,
    /// Its own `Mass`, and whether any of its child colliders has ever had one.
    pub mass: Option<f32>,
    pub has_weighed_parts: bool,
    /// Whether its `Transform` was last set outside a fixed step.
    pub set_by_frame: bool,
    pub velocity: Vec2,
    pub spin: f32,
    pub asleep: bool,
}

/// The parts of a `Transform` that matter in the plane.
#[derive(Clone, Copy)]
pub(crate) struct Seen {
    pub position: Vec2,
    pub rotation: Quat,
    scale: Vec2,
}

impl Seen {
    fn of(transform: &Transform) -> Self {
        let (position, scale) = (transform.translation.truncate(), transform.scale.truncate());
        Self { position, rotation: transform.rotation, scale }
    }

    pub fn has_position(&self, transform: &Transform) -> bool {
        same(self.position.to_array(), transform.translation.truncate().to_array())
    }

    pub fn has_rotation(&self, transform: &Transform) -> bool {
        same(self.rotation.to_array(), transform.rotation.to_array())
    }

    pub fn matches(&self, transform: &Transform) -> bool {
        self.has_position(transform) && self.has_rotation(transform) && self.scale == transform.scale.truncate()
    }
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
    // A parent may come after its child.
    for &entity in stirred.iter() {
        if physics.bodies.contains_key(&entity) {
            let nested = mark_carriers(physics, tree.lineage(entity).skip(1));
            physics.bodies.entry(entity).and_modify(|link| link.nested = nested);
        }
    }
}

/// Notes that something below the bodies among these entities depends on where they are, and says whether there are
/// any.
pub(super) fn mark_carriers(physics: &mut Physics, entities: impl Iterator<Item = Entity>) -> bool {
    entities.filter_map(|entity| physics.bodies.get_mut(&entity).map(|link| link.carries = true)).count() > 0
}

fn add(physics: &mut Physics, entity: Entity, kind: RigidBody, parent: Frame, local: &Transform) -> Option<BodyLink> {
    let frame = parent.then(Frame::of(local));
    let body = Body::new(kind.body_type()).at(frame.position).angle(frame.angle).tag(entity.to_bits());
    let id = checked_for::<Transform, _>(entity, physics.engine.add_body(body))?;
    Some(BodyLink {
        id,
        kind,
        seen: Seen::of(local),
        parent,
        pose: physics.engine.body(id).ok().map(BodyRef::transform),
        uneased: None,
        nested: false,
        carries: false,
        mass: None,
        has_weighed_parts: false,
        set_by_frame: false,
        velocity: Vec2::ZERO,
        spin: 0.0,
        asleep: false,
    })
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
        link.pose = None;
    }
    let carried = std::mem::replace(&mut link.parent, parent) != parent;
    let seen = std::mem::replace(&mut link.seen, Seen::of(local));
    let (moved, turned) = (carried || !seen.has_position(local), carried || !seen.has_rotation(local));
    let frame = parent.then(Frame::of(local));
    let result = match (moved, turned) {
        (false, false) => return None,
        _ if kind == RigidBody::Animated && !must_jump => body.move_to(frame.position, frame.angle),
        (true, true) => body.set_transform(frame.position, frame.angle),
        (true, false) => body.set_position(frame.position),
        (false, true) => body.set_angle(frame.angle),
    };
    // Without a pose, the writeback mends the `Transform`.
    link.pose = checked_for::<Transform, _>(entity, result).map(|()| body.get().transform());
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
