//! The settings of the whole world that a level gives, which hold for as long as the level is there.

use crate::{Atmosphere, Gravity, PhysicsSettings, WorldBounds};
use bevy_ecs::prelude::*;
use bevy_math::Rect;
use stun2d::{Aabb, Placement, Settings, Vec2};
use stun2d_scene::model;

/// In the game's units. What is `None` stays as the game has it.
#[derive(Default)]
pub(super) struct WorldSettings {
    pub gravity: Option<Gravity>,
    air: Option<Atmosphere>,
    bounds: Option<WorldBounds>,
    /// What has its default value here stays as the game has it.
    solver: Option<Settings>,
}

impl WorldSettings {
    /// The bounds follow the placement. Gravity and wind keep their directions.
    pub fn new(given: &model::World, units_per_meter: f32, placement: Placement) -> Self {
        let unit = units_per_meter / given.units_per_meter;
        let bounds = given.bounds.map(|Aabb { min, max }| {
            let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
            let Aabb { min, max } = Aabb::around(corners.map(|corner| placement.point(corner * unit)));
            WorldBounds(Rect { min: min.into(), max: max.into() })
        });
        let mut solver = Settings::new().substeps(given.substeps).sleep(given.sleep);
        solver.hit_speed = given.hit_speed.map(|speed| speed * unit);
        solver.max_speed = given.max_speed.map(|speed| speed * unit);
        Self {
            gravity: given.gravity.map(|gravity| Gravity((gravity * unit).into())),
            air: given.air.map(|air| Atmosphere(air.wind(air.wind * unit))),
            bounds,
            solver: (solver != Settings::new()).then_some(solver),
        }
    }
}

/// Puts these settings in place of those that the level of `root` gave before.
pub(super) fn apply(world: &mut World, root: Entity, settings: WorldSettings) {
    set(world, root, settings.gravity.map(|gravity| move |_| gravity));
    set(world, root, settings.air.map(|air| move |_| air));
    set(world, root, settings.bounds.map(|bounds| move |_| bounds));
    set(world, root, settings.solver.map(|given| move |own: Option<_>| merged(own.unwrap_or_default(), given)));
}

fn merged(mut own: PhysicsSettings, given: Settings) -> PhysicsSettings {
    if given.substeps != Settings::new().substeps {
        own.substeps = given.substeps;
    }
    own.sleep &= given.sleep;
    own.hit_speed = given.hit_speed.or(own.hit_speed);
    own.max_speed = given.max_speed.or(own.max_speed);
    own
}

/// The game's own value of the resource `R`, and those of the levels that give one. The last level's value counts.
#[derive(Resource)]
struct Overrides<R: Resource> {
    own: Option<R>,
    levels: Vec<(Entity, R)>,
}

/// Visits each of the bounds that may come into force when a level goes.
pub(crate) fn visit_kept_bounds(world: &mut World, visit: impl FnMut(&mut WorldBounds)) {
    if let Some(mut kept) = world.get_resource_mut::<Overrides<WorldBounds>>() {
        let Overrides { own, levels } = &mut *kept;
        own.iter_mut().chain(levels.iter_mut().map(|level| &mut level.1)).for_each(visit);
    }
}

/// `value` makes the level's value from the game's own.
fn set<R: Resource + Clone>(world: &mut World, root: Entity, value: Option<impl FnOnce(Option<R>) -> R>) {
    let old = world.get_resource::<Overrides<R>>();
    if value.is_none() && old.is_none_or(|old| old.levels.iter().all(|level| level.0 != root)) {
        return;
    }
    let first = Overrides { own: world.get_resource::<R>().cloned(), levels: Vec::new() };
    let Overrides { own, mut levels } = world.remove_resource().unwrap_or(first);
    levels.retain(|level| level.0 != root);
    levels.extend(value.map(|value| (root, value(own.clone()))));
    match levels.last().map(|level| &level.1).or(own.as_ref()) {
        Some(value) => world.insert_resource(value.clone()),
        None => _ = world.remove_resource::<R>(),
    }
    if !levels.is_empty() {
        world.insert_resource(Overrides { own, levels });
    }
}
