//! Moves the entities by as much as the engine's origin has shifted, in a way that the next sync sees as no change.

use crate::frame::{Frame, Hierarchy};
use crate::sync::Changes;
use crate::writeback::Easing;
use crate::{Collider, Cord, ForceField, Joint, Liquid, Physics, RigidBody, SoftBody, WaterRegion, WorldBounds};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

/// Every `Transform` must be at its true pose.
pub(crate) fn follow(world: &mut World) {
    let mut physics = world.resource_mut::<Physics>();
    let physics = physics.bypass_change_detection();
    physics.collect_edits();
    let by = std::mem::take(&mut physics.origin_shift);
    if by == Vec2::ZERO {
        return;
    }
    let entities: Vec<_> = world.resource::<Changes>().simulated().collect();
    shift_hierarchies(world, &entities, by);
    for &entity in &entities {
        world.get_mut::<Joint>(entity).into_iter().for_each(|mut joint| joint.shift_origin(by));
        world.get_mut::<Cord>(entity).into_iter().for_each(|mut cord| cord.shift_origin(by));
    }
    let shift_bounds = |bounds: &mut WorldBounds| (bounds.min, bounds.max) = (bounds.min - by, bounds.max - by);
    world.get_resource_mut::<WorldBounds>().into_iter().for_each(|mut bounds| shift_bounds(&mut bounds));
    #[cfg(feature = "levels")]
    crate::levels::visit_kept_bounds(world, shift_bounds);
    let physics = world.resource_mut::<Physics>().into_inner();
    physics.environment.bounds.iter_mut().for_each(shift_bounds);
    physics.shelved_particles.values_mut().flatten().for_each(|(position, _)| *position -= by);
    physics.cords.links.values_mut().for_each(|link| link.asked.shift_origin(by));
    for link in physics.joints.values_mut().chain(physics.absent_joints.shelved.values_mut()) {
        link.joint.shift_origin(by);
        link.fit.shift_origin(by);
    }
}

fn shift_hierarchies(world: &mut World, entities: &[Entity], by: Vec2) {
    let has_place = |entity: &Entity| {
        let Ok(it) = world.get_entity(*entity) else { return false };
        it.contains::<RigidBody>()
            || it.contains::<Collider>()
            || it.contains::<WaterRegion>()
            || it.contains::<ForceField>()
            || it.contains::<Liquid>()
            || it.contains::<SoftBody>()
    };
    let entities: Vec<_> = entities.iter().copied().filter(has_place).collect();
    let root = |&entity: &Entity| world.lineage(entity).filter(|&it| world.get::<Transform>(it).is_some()).last();
    let roots: EntityHashSet = entities.iter().filter_map(root).collect();
    let frames = |world: &World, entity| [world.parent_frame(entity), world.global(entity)];
    let before: Vec<_> = entities.iter().map(|&entity| frames(world, entity)).collect();
    for root in roots {
        shift_root(world, root, by);
    }
    for (entity, [old_parent, old]) in entities.into_iter().zip(before) {
        let [parent, new] = frames(world, entity);
        // A frame that is out of date stands for a move by the game, which the next sync still has to see.
        let update = |frame: &mut Frame, old, new| *frame = if *frame == old { new } else { frame.shifted(by) };
        let physics = world.resource_mut::<Physics>().into_inner();
        if parent != old_parent {
            physics.mirror_mut(entity).into_iter().for_each(|mirror| update(&mut mirror.parent, old_parent, parent));
        }
        physics.waters.entry(entity).and_modify(|link| update(&mut link.place.frame, old, new));
        physics.liquids.entry(entity).and_modify(|link| update(&mut link.place.frame, old, new));
        physics.fields.entry(entity).and_modify(|link| update(&mut link.place.frame, old, new));
    }
}

fn shift_root(world: &mut World, root: Entity, by: Vec2) {
    let (step_began, now) = (world.resource::<Easing>().step_began, world.change_tick());
    let seen = world.resource::<Physics>().mirror(root).map(|mirror| mirror.seen);
    world.resource_mut::<Physics>().mirror_mut(root).into_iter().for_each(|mirror| mirror.seen.position -= by);
    let Some(mut transform) = world.get_mut::<Transform>(root) else { return };
    let is_edited = seen.is_some_and(|seen| !seen.matches(&transform));
    let is_set_by_frame = is_edited && !transform.last_changed().is_newer_than(step_began, now);
    transform.translation -= by.extend(0.0);
    // The next sync tells by this tick whether the game set the `Transform` outside a fixed step.
    if is_set_by_frame {
        transform.set_last_changed(step_began);
    }
}
