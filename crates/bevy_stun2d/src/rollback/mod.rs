//! Snapshots of the engine together with the entities that mirror it.

mod columns;
#[cfg(feature = "ggrs")]
mod ggrs;
mod members;
mod rename;

pub(crate) use columns::{Owner, add_column, holders};
#[cfg(feature = "ggrs")]
pub use ggrs::GgrsPhysicsPlugin;

use crate::Physics;
use crate::passes::{Pass, at_true_poses};
use crate::sync::{Changes, Ranks};
use crate::writeback::Easing;
use bevy_app::App;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::world::WorldId;
use bevy_transform::components::Transform;
use columns::{ColumnTypes, SavedColumn};
use members::Members;

#[doc = include_str!("../../docs/rollback.md")]
pub struct PhysicsSnapshot {
    world: WorldId,
    engine: stun2d::World,
    /// All but the engine, which is restored into the memory that it has.
    physics: Physics,
    ranks: Ranks,
    moving: Vec<Entity>,
    members: Members,
    columns: Vec<SavedColumn>,
}

impl std::fmt::Debug for PhysicsSnapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PhysicsSnapshot").field("engine", &self.engine).finish_non_exhaustive()
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_column::<Disabled>(app, Owner::Other, |_, _| true);
    add_column::<Transform>(app, Owner::Other, |a, b| {
        same_bits(a.translation.to_array(), b.translation.to_array())
            && same_bits(a.rotation.to_array(), b.rotation.to_array())
            && same_bits(a.scale.to_array(), b.scale.to_array())
    });
}

/// Equality that tells 0 from −0, as a checksum does.
pub(crate) fn same_bits<const N: usize>(a: [f32; N], b: [f32; N]) -> bool {
    a.map(f32::to_bits) == b.map(f32::to_bits)
}

/// Syncs until no change is left to handle. A sync can despawn a joint, and so give the next one work.
fn settle(world: &mut World) {
    Pass::Sync.run(world);
    while world.resource::<Changes>().has_notes() && world.resource::<Schedules>().contains(Pass::Sync) {
        Pass::Sync.run(world);
    }
}

impl PhysicsSnapshot {
    /// Makes snapshots hold a component of the game's own, such as a sprite or a health, from the entities that they
    /// hold. The entities in it are mapped if they are marked `#[entities]`.
    pub fn include<C: Component + Clone>(app: &mut App) {
        add_column::<C>(app, Owner::Other, |_, _| false);
    }

    /// Brings the engine up to date with the entities, and saves both. Without the
    /// [`PhysicsPlugin`](crate::PhysicsPlugin), it logs an error and gives `None`.
    pub fn take(world: &mut World) -> Option<Self> {
        Self::take_with(world, &[])
    }

    /// It also holds the entities of `extra`.
    fn take_with(world: &mut World, extra: &[Entity]) -> Option<Self> {
        at_true_poses(world, "saved", |world| {
            settle(world);
            let members = Members::take(world, extra);
            let live = world.resource_mut::<Physics>().into_inner();
            live.collect_edits();
            let engine = std::mem::take(&mut live.engine);
            let physics = live.clone();
            live.engine = engine;
            let types = &world.resource::<ColumnTypes>().0;
            Self {
                world: world.id(),
                engine: world.resource::<Physics>().engine.clone(),
                physics,
                ranks: world.resource::<Changes>().ranks.clone(),
                moving: world.resource::<Easing>().moving.clone(),
                columns: types.iter().map(|kind| SavedColumn::take(world, kind, &members.set)).collect(),
                members,
            }
        })
    }

    /// Puts the engine and the entities back as they were. It returns the present id of each entity that has another
    /// than it had in the snapshot. A snapshot can be restored any number of times, but only in the world that it is
    /// of.
    pub fn restore(&self, world: &mut World) -> EntityHashMap<Entity> {
        if world.id() != self.world {
            log::error!("a PhysicsSnapshot is refused: it is of another world; restore it in its own");
            return EntityHashMap::default();
        }
        let mut renamed = self.members.renamed(world);
        self.restore_with(world, &mut renamed);
        renamed
    }

    /// `renamed` starts with the entities that are back already.
    fn restore_with(&self, world: &mut World, renamed: &mut EntityHashMap<Entity>) {
        at_true_poses(world, "restored", |world| {
            self.members.detach(world, renamed);
            let present = self.members.respawn(world, renamed);
            self.members.attach(world, renamed);
            self.columns.iter().for_each(|column| column.values.write(world, renamed));
            // This comes second, since a component brings those that it requires.
            self.columns.iter().for_each(|column| column.erase(world, &present, renamed));
            self.physics.environment.restore(world);
            self.restore_records(world, renamed);
        });
    }

    fn restore_records(&self, world: &mut World, renamed: &mut EntityHashMap<Entity>) {
        let physics = world.resource_mut::<Physics>().into_inner();
        let mut engine = std::mem::take(&mut physics.engine);
        engine.clone_from(&self.engine);
        // The entities agree with it already.
        engine.take_edits();
        *physics = Physics { engine, ..self.physics.clone() };
        if !renamed.is_empty() {
            rename::physics(physics, renamed);
        }
        let moving = &mut world.resource_mut::<Easing>().into_inner().moving;
        moving.clone_from(&self.moving);
        moving.map_entities(renamed);

        let out_of_step = self.members.out_of_step(world, renamed);
        let now = world.increment_change_tick();
        let changes = world.resource_mut::<Changes>().into_inner();
        changes.ranks.clone_from(&self.ranks);
        rename::keys(&mut changes.ranks.of, renamed);
        changes.forget_until(now);
        out_of_step.into_iter().for_each(|entity| changes.note(entity));
    }
}
