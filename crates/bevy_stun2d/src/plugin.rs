//! The plugin, and the order in which it works.

use crate::physics::{checked, checked_for};
use crate::{ExternalForce, Physics, report, senses, sync, writeback};
use bevy_app::prelude::*;
use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use stun2d::{Settings, StepOptions, Threads};

/// Simulates the entities in `FixedPostUpdate`, one step for each tick of `Time<Fixed>`.
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias = "PhysicsPlugins", alias = "RapierPhysicsPlugin")]
pub struct PhysicsPlugin {
    pixels_per_meter: f32,
    threads: usize,
}

impl Default for PhysicsPlugin {
    /// In metres, on one thread.
    fn default() -> Self {
        Self { pixels_per_meter: 1.0, threads: 1 }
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
}

/// The acceleration of free fall, in the game's units. It starts as 9.81 m/s² toward −y.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
pub struct Gravity(pub Vec2);

/// What the plugin does, in this order. Systems in `FixedUpdate` run between `Restore` and `Sync`.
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

#[derive(Resource)]
struct Workers(Threads);

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        let settings = Settings::new().units_per_meter(self.pixels_per_meter);
        let engine = checked("pixels_per_meter", stun2d::World::with_settings(settings)).unwrap_or_default();
        if !app.world().contains_resource::<Gravity>() {
            app.insert_resource(Gravity(engine.gravity().into()));
        }
        app.insert_resource(Physics::new(engine))
            .insert_resource(Workers(Threads::new(self.threads)))
            .init_resource::<Time<Fixed>>()
            .init_resource::<writeback::Easing>()
            .add_plugins((sync::plugin, report::plugin, senses::plugin))
            .configure_sets(
                FixedPostUpdate,
                (PhysicsSystems::Sync, PhysicsSystems::Step, PhysicsSystems::Writeback).chain(),
            )
            .add_systems(FixedFirst, writeback::restore.in_set(PhysicsSystems::Restore))
            .add_systems(
                FixedPostUpdate,
                (
                    sync::run.in_set(PhysicsSystems::Sync),
                    (push, step).chain().in_set(PhysicsSystems::Step),
                    report::after_step.in_set(PhysicsSystems::Writeback),
                ),
            )
            .add_systems(
                RunFixedMainLoop,
                writeback::ease.in_set(PhysicsSystems::Interpolate).in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            );
    }
}

fn push(mut physics: ResMut<Physics>, forces: Query<(Entity, Ref<ExternalForce>)>, changes: Res<sync::Changes>) {
    // A paused engine would add them up until it went on.
    if physics.is_paused() {
        return;
    }
    for (entity, push) in changes.ordered(forces.iter().map(|(entity, _)| entity)).iter().flat_map(|&e| forces.get(e)) {
        let Some(mut body) = physics.body_mut(entity) else { continue };
        let result = body.apply_force(push.force).and_then(|()| body.apply_torque(push.torque));
        // A bad force is logged once, not in every step.
        if push.is_changed() {
            checked_for::<ExternalForce, _>(entity, result);
        }
    }
}

fn step(mut physics: ResMut<Physics>, mut workers: ResMut<Workers>, time: Res<Time<Fixed>>) {
    let options = StepOptions::new().threads(&mut workers.0);
    checked("the step", physics.engine.step_with(time.timestep().as_secs_f32(), options));
}
