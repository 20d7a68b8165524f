//! The plugin, and the order in which it works.

use crate::passes::Pass;
use crate::physics::{checked, checked_for};
use crate::{CollisionHooks, ExternalForce, Gravity, Physics};
use crate::{components, environment, hooks, report, rollback, senses, sync, writeback};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel};
use bevy_ecs::system::{ScheduleSystem, StaticSystemParam, SystemParamItem};
use bevy_time::{Fixed, Time};
use stun2d::{ContactEdit, Settings, StepOptions, Threads};

/// Simulates the entities in `FixedPostUpdate`, one step for each tick of `Time<Fixed>`.
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias = "PhysicsPlugins", alias = "RapierPhysicsPlugin")]
pub struct PhysicsPlugin {
    pixels_per_meter: f32,
    threads: usize,
    schedule: InternedScheduleLabel,
    /// Makes the system that steps, which has the game's hooks as a parameter.
    step: fn() -> ScheduleConfigs<ScheduleSystem>,
}

impl Default for PhysicsPlugin {
    /// In metres, on one thread.
    fn default() -> Self {
        let step = || step::<()>.into_configs();
        Self { pixels_per_meter: 1.0, threads: 1, schedule: FixedPostUpdate.intern(), step }
    }
}

impl PhysicsPlugin {
    /// How many of the game's units make a metre. It scales the engine's tolerances and the default [`Gravity`].
    /// Nothing is converted: every value that goes in or comes out is in the game's units.
    #[doc(alias = "with_length_unit", alias = "units_per_meter")]
    pub fn with_pixels_per_meter(self, pixels_per_meter: f32) -> Self {
        Self { pixels_per_meter, ..self }
    }

    /// Steps large worlds on this many threads, the calling one included. Any number gives the same results.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Steps in another schedule, once each time that it runs. Outside Bevy's fixed schedules, a step is as long as the
    /// delta of `Time`, and transforms are not eased.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Puts contacts to the game's [`CollisionHooks`].
    pub fn with_collision_hooks<H: CollisionHooks + 'static>(self) -> Self
    where
        for<'w, 's> SystemParamItem<'w, 's, H>: CollisionHooks,
    {
        Self { step: || step::<H>.into_configs(), ..self }
    }
}

/// What the plugin does, in this order. Systems in `FixedUpdate` run between `Restore` and `Sync`.
/// [`PhysicsPlugin::in_schedule`] moves the three sets that are in `FixedPostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "PhysicsSet")]
pub enum PhysicsSystems {
    /// In `FixedFirst`: transforms go back to the bodies' true poses.
    Restore,
    /// In `FixedPostUpdate`: changes to entities reach the engine.
    Sync,
    /// In `FixedPostUpdate`: the engine steps.
    Step,
    /// In `FixedPostUpdate`: transforms and velocities are written, and events are sent.
    Writeback,
    /// In `RunFixedMainLoop`, after the frame's steps and before `Update`: transforms are eased.
    Interpolate,
}

/// How steps are taken.
#[derive(Resource)]
struct Stepping {
    schedule: InternedScheduleLabel,
    is_fixed: bool,
    threads: Threads,
}

/// The schedule in which the engine steps.
pub(crate) fn schedule(app: &App) -> InternedScheduleLabel {
    app.world().resource::<Stepping>().schedule
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        let settings = Settings::new().units_per_meter(self.pixels_per_meter);
        let engine = checked("pixels_per_meter", stun2d::World::with_settings(settings)).unwrap_or_default();
        if !app.world().contains_resource::<Gravity>() {
            app.insert_resource(Gravity(engine.gravity().into()));
        }
        let fixed = [FixedPreUpdate.intern(), FixedUpdate.intern(), FixedPostUpdate.intern(), FixedLast.intern()];
        let is_fixed = fixed.contains(&self.schedule);
        app.insert_resource(Physics::new(engine))
            .insert_resource(Stepping { schedule: self.schedule, is_fixed, threads: Threads::new(self.threads) })
            .init_resource::<Time>()
            .init_resource::<Time<Fixed>>()
            .add_plugins((components::plugin, environment::plugin, rollback::plugin))
            .add_plugins((sync::plugin, writeback::plugin, report::plugin, senses::plugin))
            .configure_sets(
                self.schedule,
                (PhysicsSystems::Sync, PhysicsSystems::Step, PhysicsSystems::Writeback).chain(),
            )
            .add_systems(
                self.schedule,
                (
                    Pass::Sync.system().in_set(PhysicsSystems::Sync),
                    (push, (self.step)()).chain().in_set(PhysicsSystems::Step),
                    report::after_step.in_set(PhysicsSystems::Writeback),
                ),
            );
        if is_fixed {
            let ease = writeback::ease_frame.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
            app.add_systems(FixedFirst, Pass::Restore.system().in_set(PhysicsSystems::Restore))
                .add_systems(RunFixedMainLoop, ease.in_set(PhysicsSystems::Interpolate));
        }
    }
}

fn push(mut physics: ResMut<Physics>, forces: Query<Ref<ExternalForce>>) {
    // A paused engine would add them up until it went on.
    if physics.is_paused() {
        return;
    }
    for entity in physics.pushed.clone() {
        let Ok(push) = forces.get(entity) else { continue };
        let result = physics.share_out(entity, push.force, push.torque, |body, force, torque| {
            body.apply_force(force).and_then(|()| body.apply_torque(torque))
        });
        // A bad force is logged once, not in every step.
        if push.is_changed() {
            checked_for::<ExternalForce, _>(entity, result);
        }
    }
}

fn step<H: CollisionHooks + 'static>(
    mut commands: Commands,
    mut physics: ResMut<Physics>,
    mut stepping: ResMut<Stepping>,
    (time, fixed_time): (Res<Time>, Res<Time<Fixed>>),
    hooks: StaticSystemParam<H>,
) where
    for<'w, 's> SystemParamItem<'w, 's, H>: CollisionHooks,
{
    let dt = if stepping.is_fixed { fixed_time.timestep() } else { time.delta() };
    let mut hook = |contact: &mut ContactEdit| hooks::ask(&*hooks, contact, &mut commands);
    let options = StepOptions::new().threads(&mut stepping.threads).hook(&mut hook);
    checked("the step", physics.engine.step_with(dt.as_secs_f32(), options));
}
