//! The plugin's own schedules, which a command can run at any time.
//!
//! Their queries also match disabled entities, whatever component disables them: such an entity still places its
//! children, and has to be taken out of the engine.

use crate::writeback::Easing;
use bevy_app::App;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pass {
    /// Brings the engine up to date with the entities.
    Sync,
    /// Brings the entities up to date with the engine.
    WriteBack,
    /// Puts transforms between steps.
    Ease,
    /// Undoes `Ease`.
    Restore,
}

impl Pass {
    pub fn define<M>(self, app: &mut App, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        let mut schedule = Schedule::new(self);
        schedule.set_executor(SingleThreadedExecutor::new()).add_systems(systems);
        // A query takes the default filters that there are when its system is initialised.
        let world = app.world_mut();
        let filters = std::mem::replace(&mut *world.resource_mut(), DefaultQueryFilters::empty());
        schedule.initialize(world).expect("a chain of systems has no cycle");
        *world.resource_mut() = filters;
        app.add_schedule(schedule);
    }

    pub fn run(self, world: &mut World) {
        // It is missing only while it runs, if an observer cuts then.
        let _ = world.try_run_schedule(self);
    }

    pub fn system(self) -> impl FnMut(&mut World) {
        move |world| self.run(world)
    }
}

/// Runs `action` with every `Transform` at its true pose. Without the plugin it logs that it cannot do `what`.
pub(crate) fn at_true_poses<T>(world: &mut World, what: &str, action: impl FnOnce(&mut World) -> T) -> Option<T> {
    let Some(&Easing { is_eased, .. }) = world.get_resource() else {
        log::error!("nothing can be {what} without physics; add the PhysicsPlugin");
        return None;
    };
    if is_eased {
        Pass::Restore.run(world);
    }
    let result = action(world);
    if is_eased {
        Pass::Ease.run(world);
    }
    Some(result)
}

/// Queues `action`, to run on an engine that is up to date.
pub(crate) fn queue(commands: &mut Commands, what: &'static str, action: impl FnOnce(&mut World) + Send + 'static) {
    commands.queue(move |world: &mut World| {
        at_true_poses(world, what, |world| {
            Pass::Sync.run(world);
            action(world);
        });
    });
}
