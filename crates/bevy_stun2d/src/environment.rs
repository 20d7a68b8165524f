//! The resources that act on the whole world, and how they reach the engine.

use crate::Physics;
use crate::physics::checked;
use crate::sync::Changes;
use bevy_app::App;
use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_math::{Rect, Vec2};
use bevy_reflect::prelude::*;
use stun2d::{Aabb, Air, Settings};

/// The acceleration of free fall, in the game's units. It starts as 9.81 m/s² toward −y.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Resource, Clone, Debug, PartialEq, no_auto_register)]
pub struct Gravity(pub Vec2);

/// The air that fills all that is not water. It lifts, slows and blows dynamic bodies. Without this, there is none.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Resource, Clone, Debug, Default, PartialEq, no_auto_register)]
#[doc(alias = "Air", alias = "wind")]
pub struct Atmosphere(pub Air);

/// A moving body that ends a step wholly outside this box is [removed](crate::BodyRemoved). Without this, none is.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Resource, Clone, Debug, PartialEq, no_auto_register)]
#[doc(alias = "kill_zone")]
pub struct WorldBounds(pub Rect);

/// The engine's [`Settings`], but for gravity and the unit. Without this, they have their defaults.
///
/// ```
/// # use bevy_stun2d::prelude::*;
/// let stiff = PhysicsSettings::from(stun2d::Settings::new().substeps(8));
/// ```
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource, Clone, Debug, Default, PartialEq, no_auto_register)]
#[non_exhaustive]
#[doc(alias = "SubstepCount")]
pub struct PhysicsSettings {
    /// The solver's sub-steps in each step, from 1 to 256; 4 by default.
    pub substeps: u32,
    /// Whether bodies at rest fall asleep; by default they do.
    pub sleep: bool,
    /// The least speed of approach that is reported as a [`Hit`](crate::Hit). `None` is 1 m/s.
    pub hit_speed: Option<f32>,
    /// The fastest that any dynamic body may go. `None` is 400 m/s.
    pub max_speed: Option<f32>,
}

impl From<Settings> for PhysicsSettings {
    fn from(Settings { substeps, sleep, hit_speed, max_speed, .. }: Settings) -> Self {
        Self { substeps, sleep, hit_speed, max_speed }
    }
}

impl Default for PhysicsSettings {
    fn default() -> Self {
        Settings::new().into()
    }
}

/// What the resources held at the last sync.
#[derive(Clone, Copy, Default)]
pub(crate) struct Environment {
    gravity: Option<Gravity>,
    atmosphere: Option<Atmosphere>,
    pub bounds: Option<WorldBounds>,
    settings: Option<PhysicsSettings>,
}

impl Environment {
    /// Makes the resources hold this.
    pub fn restore(self, world: &mut World) {
        fn put<R: Resource + PartialEq>(world: &mut World, value: Option<R>) {
            match value {
                Some(value) if world.get_resource() != Some(&value) => world.insert_resource(value),
                Some(_) => {}
                None => _ = world.remove_resource::<R>(),
            }
        }
        put(world, self.gravity);
        put(world, self.atmosphere);
        put(world, self.bounds);
        put(world, self.settings);
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<Gravity>()
        .register_type::<Atmosphere>()
        .register_type::<WorldBounds>()
        .register_type::<PhysicsSettings>();
}

pub(crate) fn sync(
    mut physics: ResMut<Physics>,
    changes: Res<Changes>,
    gravity: Option<Res<Gravity>>,
    atmosphere: Option<Res<Atmosphere>>,
    bounds: Option<Res<WorldBounds>>,
    settings: Option<Res<PhysicsSettings>>,
) {
    let Physics { engine, environment: last, .. } = &mut *physics;
    if let (true, Some(gravity)) = (update(&mut last.gravity, gravity, &changes), last.gravity) {
        checked("Gravity", engine.set_gravity(gravity.0));
    }
    if update(&mut last.atmosphere, atmosphere, &changes) {
        checked("Atmosphere", engine.set_air(last.atmosphere.map(|air| air.0)));
    }
    if update(&mut last.bounds, bounds, &changes) {
        checked("WorldBounds", engine.set_bounds(last.bounds.map(|bounds| Aabb::new(bounds.min, bounds.max))));
    }
    if update(&mut last.settings, settings, &changes) {
        let PhysicsSettings { substeps, sleep, hit_speed, max_speed } = last.settings.unwrap_or_default();
        let mut all = engine.settings().substeps(substeps).sleep(sleep);
        (all.hit_speed, all.max_speed) = (hit_speed, max_speed);
        checked("PhysicsSettings", engine.set_settings(all));
    }
}

/// Records what a resource holds, and says whether the game has changed, inserted or removed it.
fn update<R: Resource + Copy + PartialEq>(last: &mut Option<R>, now: Option<Res<R>>, changes: &Changes) -> bool {
    let is_touched = now.as_ref().is_none_or(|now| changes.is_recent(now.last_changed()));
    let now = now.map(|now| *now);
    is_touched && std::mem::replace(last, now) != now
}
