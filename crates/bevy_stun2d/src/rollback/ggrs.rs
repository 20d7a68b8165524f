//! Takes, restores and checks snapshots when `bevy_ggrs` asks for them.

use super::{PhysicsSnapshot, settle};
use crate::{Physics, PhysicsPlugin};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, GgrsSchedule, GgrsSnapshots, LoadWorld, LoadWorldSystems, RollbackApp,
    RollbackFrameCount, RollbackId, SaveWorld, SaveWorldSystems,
};
use std::collections::HashMap;

#[doc = include_str!("../../docs/ggrs.md")]
#[derive(Clone, Debug, Default)]
pub struct GgrsPhysicsPlugin(pub PhysicsPlugin);

struct SavedFrame {
    snapshot: PhysicsSnapshot,
    /// The id that each entity with `Rollback` had. `bevy_ggrs` respawns these itself, and its `RollbackEntityMap` does
    /// not give the present id of one that an earlier rollback respawned.
    ids: HashMap<RollbackId, Entity>,
}

type Frames = GgrsSnapshots<SavedFrame>;
type RollbackEntities = QueryState<(&'static RollbackId, Entity)>;

impl Plugin for GgrsPhysicsPlugin {
    fn build(&self, app: &mut App) {
        let saving = (Frames::sync_depth, Frames::discard_old_snapshots, save).chain();
        app.add_plugins(self.0.clone().in_schedule(GgrsSchedule))
            .init_resource::<Frames>()
            .checksum_resource::<Physics>(|physics| physics.engine.state_hash())
            // A snapshot syncs. Peers may save different frames, so every frame has to.
            .add_systems(AdvanceWorld, settle.after(AdvanceWorldSystems::Main).before(AdvanceWorldSystems::Last))
            .add_systems(SaveWorld, saving.before(SaveWorldSystems::Checksum))
            .add_systems(LoadWorld, detach.before(LoadWorldSystems::EntityResurrect))
            .add_systems(LoadWorld, load.after(LoadWorldSystems::Mapping));
    }
}

fn save(world: &mut World, entities: &mut RollbackEntities) {
    // It may despawn a joint.
    settle(world);
    let ids: HashMap<_, _> = entities.iter(world).map(|(&id, entity)| (id, entity)).collect();
    if let Some(snapshot) = PhysicsSnapshot::take_with(world, &ids.values().copied().collect::<Vec<_>>()) {
        let frame = world.resource::<RollbackFrameCount>().0;
        world.resource_mut::<Frames>().push(frame, SavedFrame { snapshot, ids });
    }
}

fn with_saved_frame(world: &mut World, action: impl FnOnce(&mut World, &SavedFrame)) {
    let frame = world.resource::<RollbackFrameCount>().0;
    world.resource_scope(|world, mut frames: Mut<Frames>| action(world, frames.rollback(frame).get()));
}

/// `bevy_ggrs` is about to despawn the newer entities, with their children.
fn detach(world: &mut World) {
    with_saved_frame(world, |world, SavedFrame { snapshot, .. }| {
        let mut renamed = snapshot.members.renamed(world);
        snapshot.members.detach(world, &mut renamed);
    });
}

fn load(world: &mut World, entities: &mut RollbackEntities) {
    with_saved_frame(world, |world, SavedFrame { snapshot, ids }| {
        let mut renamed = snapshot.members.renamed(world);
        let pairs = entities.iter(world).filter_map(|(id, present)| Some((*ids.get(id)?, present)));
        renamed.extend(pairs.filter(|(saved, present)| saved != present));
        snapshot.restore_with(world, &mut renamed);
    });
}
