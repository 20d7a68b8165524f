//! Writes the bodies' poses and velocities to their entities, and draws them between steps.
//!
//! In the fixed schedules a `Transform` is the body's true pose. Outside them it is eased between the last two steps.
//! A position or a rotation that the game has set is never overwritten before the engine has had it.

use crate::frame::{Frame, Hierarchy, Tree, turn};
use crate::sync::Seen;
use crate::{AngularVelocity, LinearVelocity, NoInterpolation, Physics, RigidBody, Sleeping};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemChangeTick;
use bevy_math::{Quat, Vec2};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

#[derive(Resource, Default)]
pub(crate) struct Easing {
    /// The bodies whose `Transform` changes between the last two steps, parents first.
    pub moving: Vec<Entity>,
    /// Whether their transforms are between steps now.
    pub is_eased: bool,
    /// When they were last put back.
    pub step_began: Tick,
}

pub(crate) fn write_back(
    mut commands: Commands,
    mut physics: ResMut<Physics>,
    mut easing: ResMut<Easing>,
    mut tree: Tree,
    mut bodies: Query<(Entity, &RigidBody, Option<&mut LinearVelocity>, Option<&mut AngularVelocity>)>,
) {
    let Physics { engine, bodies: links, edited, check_statics, .. } = &mut *physics;
    if std::mem::take(check_statics) {
        edited.extend(links.iter().filter(|(_, link)| link.kind == RigidBody::Static).map(|(&entity, _)| entity));
    }
    let statics: Vec<_> =
        edited.drain().filter(|entity| links.get(entity).is_some_and(|link| link.kind == RigidBody::Static)).collect();
    let mut poses = Vec::new();
    easing.moving.clear();
    let mut visit = |entity: Entity, velocity: Option<Mut<LinearVelocity>>, spin: Option<Mut<AngularVelocity>>| {
        let Some(link) = links.get_mut(&entity) else { return };
        let Some(body) = engine.body(link.id).ok().filter(|body| body.tag() == entity.to_bits()) else { return };

        (link.velocity, link.spin) = (body.velocity().into(), body.angular_velocity());
        velocity.map(|mut velocity| velocity.set_if_neq(LinearVelocity(link.velocity)));
        spin.map(|mut spin| spin.set_if_neq(AngularVelocity(link.spin)));
        let asleep = !body.is_awake() && body.is_enabled() && link.kind != RigidBody::Static;
        match (std::mem::replace(&mut link.asleep, asleep), asleep) {
            (false, true) => _ = commands.entity(entity).try_insert(Sleeping),
            (true, false) => _ = commands.entity(entity).try_remove::<Sleeping>(),
            _ => {}
        }

        // Such a body stays where it is while the one above it moves, so its `Transform` has to make up for that.
        let holds_still = link.nested && matches!(link.kind, RigidBody::Dynamic | RigidBody::Kinematic);
        let (pose, is_animated) = (body.transform(), link.kind == RigidBody::Animated);
        if !is_animated && (holds_still || link.pose != Some(pose)) {
            link.pose = Some(pose);
            poses.push((entity, pose));
        }
        if holds_still || (pose != body.previous_transform() && !(is_animated && link.set_by_frame)) {
            easing.moving.push(entity);
        }
    };
    for (entity, _, velocity, spin) in bodies.iter_mut().filter(|it| *it.1 != RigidBody::Static) {
        visit(entity, velocity, spin);
    }
    for entity in statics {
        // A collider may be a body without a `RigidBody`.
        let (velocity, spin) = bodies.get_mut(entity).map_or((None, None), |(_, _, velocity, spin)| (velocity, spin));
        visit(entity, velocity, spin);
    }

    poses.sort_by_cached_key(|&(entity, _)| tree.lineage(entity).count());
    easing.moving.sort_by_cached_key(|&entity| tree.lineage(entity).count());
    for (entity, pose) in poses {
        if let Some(link) = links.get_mut(&entity) {
            link.parent = show(&mut tree, entity, &mut link.seen, pose);
        }
    }
}

pub(crate) fn ease(
    mut physics: ResMut<Physics>,
    mut easing: ResMut<Easing>,
    mut tree: Tree,
    abrupt: Query<(), With<NoInterpolation>>,
    time: Res<Time<Fixed>>,
) {
    // What the game reads from `Physics` does not change.
    let Physics { engine, bodies: links, .. } = physics.bypass_change_detection();
    easing.is_eased = true;
    for &entity in &easing.moving {
        let Some(link) = links.get_mut(&entity) else { continue };
        let Ok(body) = engine.body(link.id) else { continue };
        if !engine.is_paused() && !abrupt.contains(entity) {
            link.uneased.get_or_insert(link.seen);
            show(&mut tree, entity, &mut link.seen, body.sweep().at(time.overstep_fraction()));
        } else if link.nested && link.kind != RigidBody::Animated {
            link.uneased.get_or_insert(link.seen);
            show(&mut tree, entity, &mut link.seen, body.transform());
        }
    }
}

/// Undoes [`ease`].
pub(crate) fn restore(
    mut physics: ResMut<Physics>,
    mut easing: ResMut<Easing>,
    mut tree: Tree,
    ticks: SystemChangeTick,
) {
    (easing.is_eased, easing.step_began) = (false, ticks.this_run());
    for &entity in &easing.moving {
        if let Some(link) = physics.bodies.get_mut(&entity)
            && let (Some(uneased), Ok(mut transform)) = (link.uneased.take(), tree.transforms.get_mut(entity))
        {
            write(&mut transform, &mut link.seen, uneased.position, uneased.rotation);
            link.seen = uneased;
        }
    }
}

/// Gives an entity the `Transform` that puts it at a pose of the world, and returns its parent's frame.
fn show(tree: &mut Tree, entity: Entity, seen: &mut Seen, pose: stun2d::Transform) -> Frame {
    let parent = tree.parent_frame(entity);
    let (position, angle) = parent.localize(pose);
    // No `Transform` will do under a parent that is scaled to nothing.
    if let (true, Ok(mut transform)) = (position.is_finite(), tree.transforms.get_mut(entity)) {
        let rotation = turn(angle, seen.rotation);
        write(&mut transform, seen, position, rotation);
    }
    parent
}

fn write(transform: &mut Mut<Transform>, seen: &mut Seen, position: Vec2, rotation: Quat) {
    if seen.has_position(transform) && seen.position != position {
        transform.translation = position.extend(transform.translation.z);
        seen.position = position;
    }
    if seen.has_rotation(transform) && seen.rotation != rotation {
        (transform.rotation, seen.rotation) = (rotation, rotation);
    }
}
