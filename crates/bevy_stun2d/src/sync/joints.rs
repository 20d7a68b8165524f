//! Makes joints once their bodies are there, changes them, and ends them.

use super::Changes;
use crate::components::{Anchors, Layout};
use crate::physics::checked_for;
use crate::{Collider, Joint, Physics, RigidBody};
use bevy_ecs::entity::{Entities, EntityHashMap, EntityHashSet};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use stun2d::{BodyRef, JointId, JointKind, JointMut, JointRef, Vec2};

/// An entity's joint, and the component that it agrees with.
#[derive(Clone)]
pub(crate) struct JointLink {
    pub id: JointId,
    pub joint: Joint,
    /// The layout and the length that it took from where its bodies stood. It comes back with these after a spell away.
    fit: (Layout, Option<f32>),
}

/// The joints that the engine does not have as their components say.
#[derive(Default)]
pub(super) struct Absent {
    /// Those that lack a body, or a gear's joint.
    waiting: Vec<Entity>,
    /// They are not tried again until they change, but still go with their bodies.
    refused: EntityHashSet,
    /// The last links of those that are waiting or disabled.
    shelved: EntityHashMap<JointLink>,
}

pub(super) fn sync(
    mut commands: Commands,
    mut physics: ResMut<Physics>,
    changes: Res<Changes>,
    entities: &Entities,
    joints: Query<(Ref<Joint>, Has<Disabled>)>,
    changed: Query<Entity, Changed<Joint>>,
    mut absent: Local<Absent>,
) {
    let (physics, Absent { waiting, refused, shelved }) = (&mut *physics, &mut *absent);
    let enabled = |entity| joints.get(entity).ok().and_then(|(joint, is_disabled)| (!is_disabled).then_some(joint));
    let is_orphan = |joint: &Joint| ends(joint).any(|end| !entities.contains(end));
    let stirred = changes.stirred.iter().copied().filter(|entity| {
        let is_known = physics.joints.contains_key(entity) || refused.contains(entity);
        enabled(*entity).is_some() != is_known || shelved.contains_key(entity)
    });
    let orphans = refused.iter().copied().filter(|&entity| enabled(entity).is_some_and(|joint| is_orphan(&joint)));
    let mut due = changes.ordered(stirred.chain(orphans).chain(&changed).chain(waiting.drain(..)));
    // Gears come second, since they need their joints and go with them.
    for gears in [false, true] {
        if std::mem::take(&mut physics.check_joints) {
            let lost = physics.joints.keys().copied().filter(|&entity| physics.joint(entity).is_none());
            due = changes.ordered(lost.chain(due));
        }
        for entity in due.extract_if(.., |&mut entity| gears || !enabled(entity).is_some_and(|it| is_gear(&it))) {
            refused.remove(&entity);
            note_length(physics, entity);
            let last = physics.joints.get(&entity).cloned().or(shelved.remove(&entity));
            let Some(joint) = enabled(entity) else {
                remove(physics, entity);
                shelved.extend(last.filter(|_| joints.contains(entity)).map(|link| (entity, link)));
                continue;
            };
            if is_orphan(&joint) {
                remove(physics, entity);
                commands.queue(move |world: &mut World| end_joint(world, entity));
            } else if let Some(definition) = define(physics, &refitted(&joint, last.as_ref())) {
                let result = apply(physics, entity, &joint, definition);
                refused.extend(checked_for::<Joint, _>(entity, result).is_none().then_some(entity));
            } else {
                let is_part = |end: &Entity| physics.colliders.contains_key(end) && !physics.bodies.contains_key(end);
                if let Some(end) = ends(&joint).find(is_part).filter(|_| joint.is_changed() && !is_gear(&joint)) {
                    log::error!(
                        "the Joint of entity {entity} waits for {end}, which is a child collider; give its body"
                    );
                }
                remove(physics, entity);
                shelved.extend(last.map(|link| (entity, link)));
                waiting.push(entity);
            }
        }
    }
}

/// The joint with the anchors, the angle and the length that it last had, unless the game has laid it out anew.
fn refitted(joint: &Joint, last: Option<&JointLink>) -> Joint {
    match last.filter(|link| can_become(&link.joint, joint)) {
        Some(&JointLink { fit: (layout, length), joint: old, .. }) => {
            let is_new_length = joint.length.is_some() && joint.length != old.length;
            Joint { layout, length: if is_new_length { joint.length } else { length.or(joint.length) }, ..*joint }
        }
        None => *joint,
    }
}

/// Records the length of a joint that may be about to leave the engine, since a winch changes that length.
pub(super) fn note_length(physics: &mut Physics, entity: Entity) {
    if let Some(length) = physics.joint(entity).map(JointRef::length) {
        physics.joints.entry(entity).and_modify(|link| link.fit.1 = length);
    }
}

fn fit(made: JointRef, layout: Layout) -> (Layout, Option<f32>) {
    let anchors = Some(Anchors::Local(made.local_anchors().map(Into::into)));
    (Layout { anchors, reference_angle: Some(made.reference_angle()), ..layout }, made.length())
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
        let result = change(&mut physics.engine.joint_mut(link.id)?, &mut link.joint, joint);
        link.fit = fit(physics.engine.joint(link.id)?, joint.layout);
        return result;
    }
    let id = physics.engine.add_joint(definition.tag(entity.to_bits()))?;
    remove(physics, entity);
    let fit = fit(physics.engine.joint(id)?, joint.layout);
    physics.joints.insert(entity, JointLink { id, joint: *joint, fit });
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
    if std::mem::replace(&mut old.enabled, new.enabled) != new.enabled {
        joint.set_enabled(new.enabled);
    }
    let results = [
        field(&mut old.wrap, new.wrap, |it| joint.set_wrap(it)),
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
    Some(it.collide_connected(joint.collide_connected).wrap(joint.wrap).enabled(joint.enabled))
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
        JointKind::Revolute => Definition::revolute(a, b, on_b),
        // Only the constructors of `Joint` set the kind, so no input leads here.
        _ => unreachable!("a constructor of `Joint` makes a {kind:?} joint, which has no arm in `between`"),
    };
    if let Some(Anchors::Local([on_a, on_b])) = anchors {
        it = it.local_anchors(on_a, on_b);
    }
    if let Some(angle) = reference_angle {
        it = it.reference_angle(angle);
    }
    it
}
