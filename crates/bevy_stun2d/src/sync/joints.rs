//! Makes joints once their bodies are there, changes them, and ends them.

use super::Changes;
use crate::components::{Anchors, Layout};
use crate::physics::checked_for;
use crate::{Collider, Joint, Physics, RigidBody};
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use stun2d::{BodyRef, JointId, JointKind, JointMut, JointRef, Vec2};

/// An entity's joint, and the component that it agrees with.
#[derive(Clone)]
pub(crate) struct JointLink {
    pub id: JointId,
    pub joint: Joint,
}

pub(super) fn sync(
    mut commands: Commands,
    mut physics: ResMut<Physics>,
    changes: Res<Changes>,
    entities: &Entities,
    joints: Query<Ref<Joint>>,
    changed: Query<Entity, Changed<Joint>>,
    mut waiting: Local<Vec<Entity>>,
) {
    let physics = &mut *physics;
    let stirred =
        changes.stirred.iter().filter(|&entity| joints.contains(*entity) != physics.joints.contains_key(entity));
    let mut due = changes.ordered(stirred.copied().chain(&changed).chain(waiting.drain(..)));
    // Gears come second, since they need their joints and go with them.
    for gears in [false, true] {
        if std::mem::take(&mut physics.check_joints) {
            let lost = physics.joints.keys().copied().filter(|&entity| physics.joint(entity).is_none());
            due = changes.ordered(lost.chain(due));
        }
        for entity in due.extract_if(.., |&mut entity| gears || !joints.get(entity).is_ok_and(|it| is_gear(&it))) {
            let Ok(joint) = joints.get(entity) else {
                remove(physics, entity);
                continue;
            };
            if ends(&joint).any(|end| !entities.contains(end)) {
                remove(physics, entity);
                commands.queue(move |world: &mut World| end_joint(world, entity));
            } else if let Some(definition) = define(physics, &joint) {
                let result = apply(physics, entity, &joint, definition);
                checked_for::<Joint, _>(entity, result);
            } else {
                let is_part = |end: &Entity| physics.colliders.contains_key(end) && !physics.bodies.contains_key(end);
                if let Some(end) = ends(&joint).find(is_part).filter(|_| joint.is_changed() && !is_gear(&joint)) {
                    log::error!(
                        "the Joint of entity {entity} waits for {end}, which is a child collider; give its body"
                    );
                }
                remove(physics, entity);
                waiting.push(entity);
            }
        }
    }
}

/// Despawns a joint's entity, unless that has another use in the engine.
pub(crate) fn end_joint(world: &mut World, entity: Entity) {
    match world.get_entity_mut(entity) {
        Ok(mut entity) if entity.contains::<RigidBody>() || entity.contains::<Collider>() => {
            _ = entity.remove::<Joint>()
        }
        Ok(entity) => entity.despawn(),
        Err(_) => {}
    }
}

fn is_gear(joint: &Joint) -> bool {
    joint.layout.kind == JointKind::Gear
}

fn ends(joint: &Joint) -> impl Iterator<Item = Entity> + use<> {
    joint.body1.into_iter().chain([joint.body2])
}

fn remove(physics: &mut Physics, entity: Entity) {
    if let Some(id) = physics.joint(entity).map(JointRef::id) {
        let _ = physics.engine.remove_joint(id);
    }
    physics.check_joints |= physics.joints.remove(&entity).is_some();
}

/// Changes the entity's joint, or makes it anew if it must. If the engine refuses, the old one stays.
fn apply(physics: &mut Physics, entity: Entity, joint: &Joint, definition: stun2d::Joint) -> stun2d::Result {
    let is_alive = physics.joint(entity).is_some();
    if let Some(link) = physics.joints.get_mut(&entity).filter(|link| is_alive && can_become(&link.joint, joint)) {
        return change(&mut physics.engine.joint_mut(link.id)?, &mut link.joint, joint);
    }
    let id = physics.engine.add_joint(definition.tag(entity.to_bits()))?;
    remove(physics, entity);
    physics.joints.insert(entity, JointLink { id, joint: *joint });
    Ok(())
}

fn can_become(old: &Joint, new: &Joint) -> bool {
    (old.body1, old.body2, old.layout) == (new.body1, new.body2, new.layout)
}

/// Sets only what differs, since any setter wakes the bodies.
fn change(joint: &mut JointMut, old: &mut Joint, new: &Joint) -> stun2d::Result {
    fn field<T: Copy + PartialEq>(old: &mut T, new: T, set: impl FnOnce(T) -> stun2d::Result) -> stun2d::Result {
        if *old == new { Ok(()) } else { set(new).map(|()| *old = new) }
    }
    if std::mem::replace(&mut old.collide_connected, new.collide_connected) != new.collide_connected {
        joint.set_collide_connected(new.collide_connected);
    }
    let results = [
        field(&mut old.limit, new.limit, |it| joint.set_limit(it)),
        field(&mut old.motor, new.motor, |it| joint.set_motor(it)),
        field(&mut old.spring, new.spring, |it| joint.set_spring(it)),
        field(&mut old.length, new.length, |it| joint.set_length(it)),
        field(&mut old.ratio, new.ratio, |it| joint.set_ratio(it)),
        field(&mut old.max_force, new.max_force, |it| joint.set_max_force(it)),
        field(&mut old.max_torque, new.max_torque, |it| joint.set_max_torque(it)),
        field(&mut old.break_force, new.break_force, |it| joint.set_break_force(it)),
        field(&mut old.break_torque, new.break_torque, |it| joint.set_break_torque(it)),
        field(&mut old.target, new.target, |it| joint.set_target(it)),
        field(&mut old.target_angle, new.target_angle, |it| joint.set_target_angle(it)),
    ];
    results.into_iter().collect()
}

/// The joint in the engine's terms, if all that it joins is there.
fn define(physics: &Physics, joint: &Joint) -> Option<stun2d::Joint> {
    type Definition = stun2d::Joint;
    let mut it = if is_gear(joint) {
        Definition::gear(physics.joint(joint.body1?)?.id(), physics.joint(joint.body2)?.id(), 1.0)
    } else {
        let first = match joint.body1 {
            Some(entity) => Some(physics.body(entity)?),
            None => None,
        };
        between(first, physics.body(joint.body2)?, joint)
    };
    macro_rules! given {
        ($($field:ident),*) => {$(
            if let Some(value) = joint.$field {
                it = it.$field(value);
            }
        )*};
    }
    given!(motor, spring, length, ratio, max_force, max_torque, break_force, break_torque);
    if let Some([low, high]) = joint.limit {
        it = it.limit(low, high);
    }
    Some(it.collide_connected(joint.collide_connected))
}

fn between(first: Option<BodyRef>, second: BodyRef, joint: &Joint) -> stun2d::Joint {
    use stun2d::Joint as Definition;
    let Layout { kind, anchors, axis, grounds, reference_angle } = joint.layout;
    let (a, b) = (first.map(BodyRef::id), second.id());
    let on_b = if let Some(Anchors::World(anchor)) = anchors { anchor.into() } else { second.position() };
    let on_a = if anchors.is_some() { on_b } else { first.map_or(Vec2::ZERO, BodyRef::position) };
    let mut it = match kind {
        JointKind::Prismatic => Definition::prismatic(a, b, on_b, axis).local_axis(axis),
        JointKind::Wheel => Definition::wheel(a, b, on_b, axis).local_axis(axis),
        JointKind::Distance => Definition::distance(a, b, on_a, on_b),
        JointKind::Rope => Definition::rope(a, b, on_a, on_b),
        JointKind::Weld => Definition::weld(a, b, on_b),
        JointKind::Pulley => Definition::pulley(a, b, [on_a, on_b], grounds),
        JointKind::Friction => Definition::friction(a, b, on_b),
        JointKind::Motor => return Definition::motor_to(a, b, joint.target, joint.target_angle),
        JointKind::Target => Definition::target(b, on_b, joint.target),
        _ => Definition::revolute(a, b, on_b),
    };
    if let Some(Anchors::Local([on_a, on_b])) = anchors {
        it = it.local_anchors(on_a, on_b);
    }
    if let Some(angle) = reference_angle {
        it = it.reference_angle(angle);
    }
    it
}
