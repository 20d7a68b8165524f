//! Writes the bodies' poses and velocities to their entities, and draws them between steps.
//!
//! In the fixed schedules a `Transform` is the body's true pose. Outside them it is eased between the last two steps.
//! A position or a rotation that the game has set is never overwritten before the engine has had it.

use crate::frame::{Frame, Hierarchy, Tree, turn};
use crate::passes::Pass;
use crate::sync::{BodyLink, Changes, Mirror, Seen};
use crate::{
    AngularVelocity, InterpolationDisabled, LinearVelocity, Physics, RigidBody, Sleeping, TransformExtrapolation,
    origin, soft,
};
use bevy_app::App;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemChangeTick;
use bevy_math::{Quat, Vec2};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use stun2d::{BodyRef, Rotation, SoftBodyRef};

#[derive(Resource, Default)]
pub(crate) struct Easing {
    /// The bodies whose `Transform` changes between the last two steps, parents first.
    pub moving: Vec<Entity>,
    /// Whether their transforms are between steps now.
    pub is_eased: bool,
    /// When they were last put back.
    pub step_began: Tick,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Easing>();
    Pass::WriteBack.define(app, (origin::follow, write_back).chain());
    Pass::Ease.define(app, ease);
    Pass::Restore.define(app, restore);
}

/// The bodies that are not awake, but may differ from their components: they have just fallen asleep, or been edited.
fn take_resting(physics: &mut Physics) -> Vec<stun2d::BodyId> {
    let mut ids = std::mem::take(&mut physics.watched);
    if std::mem::take(&mut physics.check_bodies) {
        ids.extend(physics.bodies.values().map(|link| link.id));
    }
    ids.retain(|&id| physics.engine.body(id).is_ok_and(|body| !body.is_awake()));
    // A body may wake, move and fall asleep within one long step.
    ids.extend(physics.engine.moved_bodies().filter(|body| !body.is_awake()).map(BodyRef::id));
    ids.sort_unstable();
    ids.dedup();
    ids
}

/// What a rigid or a soft body is doing.
struct Motion {
    pose: stun2d::Transform,
    velocity: Vec2,
    spin: f32,
    asleep: bool,
    /// Whether its `Transform` is for the plugin to write.
    is_simulated: bool,
    /// Whether it has to be eased.
    is_moving: bool,
}

impl Motion {
    fn of_body(body: BodyRef, link: &BodyLink) -> Self {
        let (pose, is_animated) = (body.transform(), link.kind == RigidBody::Animated);
        Self {
            pose,
            velocity: body.velocity().into(),
            spin: body.angular_velocity(),
            asleep: !body.is_awake() && body.is_enabled() && link.kind != RigidBody::Static,
            is_simulated: !is_animated,
            is_moving: pose != body.previous_transform() && !(is_animated && link.set_by_frame),
        }
    }

    fn of_soft_body(it: SoftBodyRef) -> Self {
        Self {
            pose: soft::pose(it, 1.0),
            velocity: it.velocity().into(),
            spin: soft::spin(it),
            asleep: !it.is_awake() && it.cells().any(BodyRef::is_enabled),
            is_simulated: true,
            is_moving: it.cells().any(|cell| cell.transform() != cell.previous_transform()),
        }
    }
}

/// Visits the entities of soft bodies, and of the rigid bodies that are awake or watched. Any other costs nothing.
fn write_back(
    mut commands: Commands,
    mut physics: ResMut<Physics>,
    mut easing: ResMut<Easing>,
    mut tree: Tree,
    mut velocities: Query<(Option<&mut LinearVelocity>, Option<&mut AngularVelocity>)>,
    changes: Res<Changes>,
) {
    let resting = take_resting(&mut physics);
    let (mut nested, mut carriers, mut slept_or_woke) = (EntityHashMap::default(), Vec::new(), Vec::new());
    easing.moving.clear();
    let mut visit = |entity, mirror: &mut Mirror, Motion { pose, velocity, spin, asleep, is_simulated, is_moving }| {
        (mirror.velocity, mirror.spin) = (velocity, spin);
        if let Ok((linear, angular)) = velocities.get_mut(entity) {
            linear.map(|mut linear| linear.set_if_neq(LinearVelocity(velocity)));
            angular.map(|mut angular| angular.set_if_neq(AngularVelocity(spin)));
        }
        if std::mem::replace(&mut mirror.asleep, asleep) != asleep {
            slept_or_woke.push(entity);
        }
        let is_outdated = is_simulated && mirror.pose != Some(pose);
        carriers.extend((mirror.carries && (is_outdated || is_moving)).then_some(entity));
        if mirror.nested {
            nested.insert(entity, (is_outdated, is_moving));
            return;
        }
        if is_outdated {
            mirror.pose = Some(pose);
            show(&mut tree, entity, mirror, pose);
        }
        easing.moving.extend(is_moving.then_some(entity));
    };
    let Physics { engine, bodies, soft_bodies, watched, .. } = &mut *physics;
    for body in engine.awake_bodies().chain(resting.into_iter().flat_map(|id| engine.body(id))) {
        let entity = Physics::entity(body.tag());
        let Some(link) = bodies.get_mut(&entity).filter(|link| link.id == body.id()) else { continue };
        let motion = Motion::of_body(body, link);
        // Before the next step, the game may put an awake body to sleep through any other of its island.
        watched.extend((motion.is_moving || body.is_awake()).then_some(link.id));
        visit(entity, &mut link.mirror, motion);
    }
    for (&entity, link) in soft_bodies {
        if let Some(soft) = engine.soft_body(link.id).ok().filter(|soft| soft.mass() > 0.0) {
            visit(entity, &mut link.mirror, Motion::of_soft_body(soft));
        }
    }

    // A free body stays where it is while a body above it moves, so its `Transform` has to make up for that.
    let is_free = |entity: &Entity| match physics.bodies.get(entity) {
        Some(link) => matches!(link.kind, RigidBody::Dynamic | RigidBody::Kinematic),
        None => physics.soft_bodies.contains_key(entity),
    };
    nested.extend(descendants(&tree, carriers).into_iter().filter(is_free).map(|entity| (entity, (true, true))));
    let mut nested: Vec<_> = nested.into_iter().collect();
    nested.sort_by_cached_key(|&(entity, _)| tree.lineage(entity).count());
    for (entity, (is_outdated, is_moving)) in nested {
        if is_outdated
            && let Some(pose) = true_pose(&physics, entity)
            && let Some(mirror) = physics.mirror_mut(entity)
        {
            mirror.pose = Some(pose);
            mirror.parent = show(&mut tree, entity, mirror, pose);
        }
        easing.moving.extend(is_moving.then_some(entity));
    }

    // The game's observers hear of these, so they come in the order of all else.
    for entity in changes.ordered(slept_or_woke) {
        if physics.mirror(entity).is_some_and(|mirror| mirror.asleep) {
            commands.entity(entity).try_insert(Sleeping);
        } else {
            commands.entity(entity).try_remove::<Sleeping>();
        }
    }
}

fn true_pose(physics: &Physics, entity: Entity) -> Option<stun2d::Transform> {
    let of_soft_body = || physics.soft_body(entity).filter(|it| it.mass() > 0.0).map(|it| soft::pose(it, 1.0));
    physics.body(entity).map(BodyRef::transform).or_else(of_soft_body)
}

fn descendants(tree: &Tree, mut open: Vec<Entity>) -> EntityHashSet {
    let mut found = EntityHashSet::default();
    while let Some(entity) = open.pop() {
        open.extend(tree.children(entity).filter(|&child| found.insert(child)));
    }
    found
}

/// Eases the transforms for a frame. A shift of the origin shows in that frame, whether it has had a step or not.
pub(crate) fn ease_frame(world: &mut World) {
    let mut physics = world.resource_mut::<Physics>();
    physics.bypass_change_detection().collect_edits();
    if physics.origin_shift != Vec2::ZERO {
        Pass::Restore.run(world);
        origin::follow(world);
    }
    Pass::Ease.run(world);
}

fn ease(
    mut physics: ResMut<Physics>,
    mut easing: ResMut<Easing>,
    mut tree: Tree,
    abrupt: Query<(), With<InterpolationDisabled>>,
    ahead: Query<(), With<TransformExtrapolation>>,
    time: Res<Time<Fixed>>,
) {
    // What the game reads from `Physics` does not change.
    let Physics { engine, bodies, soft_bodies, blend, .. } = physics.bypass_change_detection();
    let (share, seconds) = (time.overstep_fraction(), time.overstep().as_secs_f32());
    let (any_abrupt, any_ahead) = (!abrupt.is_empty(), !ahead.is_empty());
    easing.is_eased = true;
    *blend = if engine.is_paused() { 1.0 } else { share };
    for &entity in &easing.moving {
        let is_abrupt = engine.is_paused() || (any_abrupt && abrupt.contains(entity));
        let (mirror, pose) = if let Some(link) = bodies.get_mut(&entity) {
            let Ok(body) = engine.body(link.id) else { continue };
            let pose = if is_abrupt {
                if !link.mirror.nested || link.kind == RigidBody::Animated {
                    continue;
                }
                body.transform()
            } else if any_ahead && ahead.contains(entity) {
                extrapolated(body, seconds)
            } else {
                body.sweep().at(share)
            };
            (&mut link.mirror, pose)
        } else {
            let Some(link) = soft_bodies.get_mut(&entity) else { continue };
            let Ok(soft) = engine.soft_body(link.id) else { continue };
            link.blend = if is_abrupt { 1.0 } else { share };
            (&mut link.mirror, soft::pose(soft, link.blend))
        };
        mirror.uneased.get_or_insert(mirror.seen);
        show(&mut tree, entity, mirror, pose);
    }
}

/// Where a body will be if its velocities stay as they are.
fn extrapolated(body: BodyRef, seconds: f32) -> stun2d::Transform {
    let mut pose = body.transform();
    pose.rotation = pose.rotation * Rotation::new(seconds * body.angular_velocity());
    pose.position = body.center() + body.velocity() * seconds - pose.rotation * body.local_center();
    pose
}

/// Undoes [`ease`].
fn restore(mut physics: ResMut<Physics>, mut easing: ResMut<Easing>, mut tree: Tree, ticks: SystemChangeTick) {
    (easing.is_eased, easing.step_began) = (false, ticks.this_run());
    let Physics { blend, soft_bodies, .. } = physics.bypass_change_detection();
    *blend = 1.0;
    soft_bodies.values_mut().for_each(|link| link.blend = 1.0);
    for &entity in &easing.moving {
        if let Some(mirror) = physics.mirror_mut(entity)
            && let (Some(uneased), Ok(mut transform)) = (mirror.uneased.take(), tree.transforms.get_mut(entity))
        {
            write(&mut transform, &mut mirror.seen, uneased.position, uneased.rotation);
            mirror.seen = uneased;
        }
    }
}

/// Gives an entity the `Transform` that puts it at a pose of the world, and returns its parent's frame.
fn show(tree: &mut Tree, entity: Entity, mirror: &mut Mirror, pose: stun2d::Transform) -> Frame {
    // Only the game moves a parent that has no body above it, and the next sync carries the child along.
    let parent = if mirror.nested { tree.parent_frame(entity) } else { mirror.parent };
    let (position, rotation) = parent.localize(pose);
    // No `Transform` will do under a parent that is scaled to nothing.
    if let (true, Ok(mut transform)) = (position.is_finite(), tree.transforms.get_mut(entity)) {
        let rotation = turn(rotation, mirror.seen.rotation);
        write(&mut transform, &mut mirror.seen, position, rotation);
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
