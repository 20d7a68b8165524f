//! Makes joints once their bodies are there, changes them, and ends them.

use super::{Changes, Edited, Hidden};
use crate::components::{Anchors, Fit, Layout, SavedFit};
use crate::physics::checked_for;
use crate::{Collider, Joint, Liquid, Physics, RigidBody, SoftBody};
use bevy_ecs::entity::{Entities, EntityHashMap, EntityHashSet, MapEntities};
use bevy_ecs::prelude::*;
use stun2d::{BodyRef, JointId, JointKind, JointMut, JointRef, Vec2};

/// An entity's joint, and the component that it agrees with.
#[derive(Clone)]
pub(crate) struct JointLink {
    pub id: JointId,
    pub joint: Joint,
    pub fit: Fit,
}

impl MapEntities for JointLink {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        Joint::map_entities(&mut self.joint, mapper);
        self.fit.map_entities(mapper);
    }
}

/// The joints that the engine does not have as their components say.
#[derive(Clone, Default)]
pub(crate) struct AbsentJoints {
    /// Those that lack a body, or a gear's joint.
    pub waiting: Vec<Entity>,
    /// They are not tried again until they change, but still go with their bodies.
    pub refused: EntityHashSet,
    /// The last links of those that are waiting or disabled.
    pub shelved: EntityHashMap<JointLink>,
}

pub(super) fn sync(
    mut commands: Commands,
    mut physics: ResMut<Physics>,
    changes: Res<Changes>,
    entities: &Entities,
    mut joints: ParamSet<(Edited<Joint>, Query<&mut Joint>)>,
    hidden: Hidden,
) {
    let edited = joints.p0().entities(&changes);
    let (mut joints, mut made) = (joints.p1(), Vec::new());
    let mut absent = std::mem::take(&mut physics.absent_joints);
    let (physics, AbsentJoints { waiting, refused, shelved }) = (&mut *physics, &mut absent);
    let enabled = |entity| joints.get(entity).ok().copied().filter(|_| !hidden.contains(entity));
    let is_orphan = |joint: &Joint| ends(joint).any(|end| !entities.contains(end));
    let stirred = changes.stirred.iter().copied().filter(|entity| {
        let is_known = physics.joints.contains_key(entity) || refused.contains(entity);
        enabled(*entity).is_some() != is_known || shelved.contains_key(entity)
    });
    let orphans = refused.iter().copied().filter(|&entity| enabled(entity).is_some_and(|joint| is_orphan(&joint)));
    let mut due = changes.ordered(stirred.chain(orphans).chain(edited.iter().copied()).chain(waiting.drain(..)));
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
                made.push(entity);
            } else {
                let is_part = |end: &Entity| physics.colliders.contains_key(end) && !physics.bodies.contains_key(end);
                if let Some(end) = ends(&joint).find(is_part).filter(|_| !is_gear(&joint) && edited.contains(&entity)) {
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
    physics.absent_joints = absent;
    for entity in made {
        if let (Some(link), Ok(mut joint)) = (physics.joints.get(&entity), joints.get_mut(entity)) {
            joint.bypass_change_detection().fit = SavedFit(Some(link.fit));
        }
    }
}

/// The joint with the anchors, the angle and the length that it last had, unless the game has laid it out anew.
fn refitted(joint: &Joint, last: Option<&JointLink>) -> Joint {
    let Some(fit) = last.map(|link| link.fit).or(joint.fit.0).filter(|fit| fit.is_for(joint)) else { return *joint };
    let is_new_length = joint.length.is_some() && last.is_none_or(|link| link.joint.length != joint.length);
    let length = if is_new_length { joint.length } else { fit.length.or(joint.length) };
    Joint { layout: fit.layout, length, ..*joint }
}

/// Records the length of a joint that may be about to leave the engine, since a winch changes that length.
pub(super) fn note_length(physics: &mut Physics, entity: Entity) {
    if let Some(length) = physics.joint(entity).map(JointRef::length) {
        physics.joints.entry(entity).and_modify(|link| link.fit.length = length);
    }
}

/// Despawns a joint's entity, unless that has another use in the engine.
pub(crate) fn end_joint(world: &mut World, entity: Entity) {
    let has_other_use = |it: &EntityWorldMut| {
        it.contains::<RigidBody>() || it.contains::<Collider>() || it.contains::<SoftBody>() || it.contains::<Liquid>()
    };
    match world.get_entity_mut(entity) {
        Ok(mut entity) if has_other_use(&entity) => _ = entity.remove::<Joint>(),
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
    if let Some(link) = physics.joints.get_mut(&entity).filter(|link| is_alive && link.fit.is_for(joint)) {
        let result = change(&mut physics.engine.joint_mut(link.id)?, &mut link.joint, joint);
        link.fit = Fit::of(physics.engine.joint(link.id)?, joint);
        return result;
    }
    let id = physics.engine.add_joint(definition.tag(entity.to_bits()))?;
    remove(physics, entity);
    let fit = Fit::of(physics.engine.joint(id)?, joint);
    physics.joints.insert(entity, JointLink { id, joint: *joint, fit });
    Ok(())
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
        field(&mut old.correction, new.correction, |it| joint.set_correction(it)),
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
        let (first, second) = bodies(physics, joint)?;
        between(first, second, joint)
    };
    macro_rules! given {
        ($($field:ident),*) => {$(
            if let Some(value) = joint.$field {
                it = it.$field(value);
            }
        )*};
    }
    given!(motor, spring, length, ratio, max_force, max_torque, correction, break_force, break_torque);
    if let Some([low, high]) = joint.limit {
        it = it.limit(low, high);
    }
    Some(it.collide_connected(joint.collide_connected).wrap(joint.wrap).enabled(joint.enabled))
}

/// The bodies that a joint holds. Of a soft body, that is the cell at the anchor.
fn bodies<'a>(physics: &'a Physics, joint: &Joint) -> Option<(Option<BodyRef<'a>>, BodyRef<'a>)> {
    let at_anchor = |entity, end: usize| match joint.layout.anchors {
        Some(Anchors::World(points)) => physics.body_at(entity, points[end]),
        Some(Anchors::Local(points)) => physics.body_at_local(entity, points[end]),
        None => physics.body_at_local(entity, bevy_math::Vec2::ZERO),
    };
    let second = at_anchor(joint.body2, 1)?;
    let Some(entity) = joint.body1 else { return Some((None, second)) };
    let spans_origins = matches!(joint.layout.kind, JointKind::Distance | JointKind::Rope | JointKind::Pulley);
    let first = match joint.layout.anchors {
        None if !spans_origins => physics.body_at(entity, second.position().into()),
        _ => at_anchor(entity, 0),
    };
    Some((Some(first?), second))
}

fn between(first: Option<BodyRef>, second: BodyRef, joint: &Joint) -> stun2d::Joint {
    use stun2d::Joint as Definition;
    let Layout { kind, anchors, axis, grounds, reference_angle, start_angle } = joint.layout;
    let (a, b) = (first.map(BodyRef::id), second.id());
    let [on_a, on_b] = match anchors {
        Some(Anchors::World(points)) => points.map(Vec2::from),
        _ => [first.map_or(Vec2::ZERO, BodyRef::position), second.position()],
    };
    let mut it = match kind {
        JointKind::Prismatic => Definition::prismatic(a, b, on_b, axis).local_axis(axis),
        JointKind::Wheel => Definition::wheel(a, b, on_b, axis).local_axis(axis),
        JointKind::Distance => Definition::distance(a, b, on_a, on_b),
        JointKind::Rope => Definition::rope(a, b, on_a, on_b),
        JointKind::Weld => Definition::weld(a, b, on_b),
        JointKind::Pulley => Definition::pulley(a, b, [on_a, on_b], grounds),
        JointKind::Friction => Definition::friction(a, b, on_b),
        JointKind::Motor => Definition::motor_to(a, b, joint.target, joint.target_angle),
        JointKind::Target => Definition::target(b, on_b, joint.target),
        JointKind::Revolute => Definition::revolute(a, b, on_b),
        JointKind::Elastic => Definition::elastic(a, b, on_b),
        _ => unreachable!("a {kind:?} joint has no arm in `between`"),
    };
    it.start_angle = start_angle;
    match (anchors, kind) {
        (None, JointKind::Motor) => return it,
        (Some(Anchors::World(_)), JointKind::Motor) => return it.local_anchor_b(second.local_point(on_b)),
        (Some(Anchors::Local([_, on_b])), JointKind::Motor) => return it.local_anchor_b(on_b),
        (Some(Anchors::World(_)), _) if on_a != on_b => it = it.anchors(on_a, on_b),
        (Some(Anchors::Local([on_a, on_b])), _) => it = it.local_anchors(on_a, on_b),
        _ => {}
    }
    if let Some(angle) = reference_angle {
        it = it.reference_angle(angle);
    }
    it
}
