//! The components that each set one property of a body or of a collider's shapes. Removing one restores the default.

use super::{Changes, ignored};
use crate::components::*;
use crate::physics::{Physics, checked_for};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;
use bevy_math::{Mat2, Vec2};
use std::marker::PhantomData;
use stun2d::{Belt, BeltRegion, BodyMut, Result, Shape, ShapeMut, ShapeRef};

type Systems = ScheduleConfigs<ScheduleSystem>;

pub(super) fn systems(app: &mut App) -> Systems {
    let shapes = (
        remove_belts,
        shape::<Sensor>(app, |shape, it, _| shape.set_sensor(it.is_some())),
        shape_flag::<SeesSensors>(app, |shape, on| shape.set_sees_sensors(on)),
        shape_flag::<ColliderDisabled>(app, |shape, on| shape.set_enabled(!on)),
        shape::<MaterialId>(app, |shape, it, _| {
            shape.set_material_id(it.map_or(0, |it| it.0));
            Ok(())
        }),
        shape_flag::<CollisionEventsEnabled>(app, |shape, on| shape.set_events(on)),
        shape::<ColliderDensity>(app, |shape, it, _| shape.set_density(it.map_or(Shape::DEFAULT_DENSITY, |it| it.0))),
        shape::<RollingResistance>(app, |shape, it, _| shape.set_rolling_resistance(it.map_or(0.0, |it| it.0))),
        shape::<Friction>(app, |shape, it, _| {
            let Friction { coefficient, static_coefficient, combine } = it.copied().unwrap_or_default();
            shape.set_friction(coefficient)?;
            shape.set_static_friction(static_coefficient).map(|()| shape.set_friction_combine(combine))
        }),
        shape::<Restitution>(app, |shape, it, _| {
            let Restitution { coefficient, combine } = it.copied().unwrap_or_default();
            shape.set_restitution(coefficient).map(|()| shape.set_restitution_combine(combine))
        }),
        shape::<CollisionLayers>(app, |shape, it, _| {
            shape.set_filter(stun2d::Filter::from(it.copied().unwrap_or_default()));
            Ok(())
        }),
        shape::<OneWayPlatform>(app, |shape, it, axes| shape.set_one_way(it.map(|side| placed_normal(side.0, axes)))),
        shape::<Conveyor>(app, |shape, it, axes| {
            let belts = it.iter().flat_map(|belts| &belts.0).map(|&belt| placed_belt(belt, axes));
            shape.set_belts(&belts.collect::<Vec<_>>())
        }),
    );
    let bodies = (
        body::<LinearDamping>(app, |body, it| body.set_linear_damping(it.map_or(0.0, |it| it.0))),
        body::<AngularDamping>(app, |body, it| body.set_angular_damping(it.map_or(0.0, |it| it.0))),
        body::<GravityScale>(app, |body, it| body.set_gravity_scale(it.map_or(1.0, |it| it.0))),
        body::<MaxLinearSpeed>(app, |body, it| body.set_max_speed(it.map(|it| it.0))),
        body::<FloorFriction>(app, |body, it| body.set_floor(it.map(|it| it.0.clone()))),
        body::<Mass>(app, |body, it| body.set_mass(it.map(|it| it.0))),
        body::<CenterOfMass>(app, |body, it| body.set_center_of_mass(it.map(|it| it.0.into()))),
        body::<AngularInertia>(app, |body, it| body.set_inertia(it.map(|it| it.0))),
        body::<Fragile>(app, |body, it| body.set_fragile(it.map(|it| stun2d::Fragile::new(it.speed, it.pieces)))),
        body::<TerrainAnchors>(app, |body, it| {
            body.set_anchors(&it.iter().flat_map(|it| &it.0).map(|&point| point.into()).collect::<Vec<_>>())
        }),
        body::<CharacterController>(app, |body, it| body.set_character(it.map(|it| it.0))),
        body::<Cuttable>(app, |body, it| {
            body.set_cuttable(it.map(|it| it.0));
            Ok(())
        }),
        body_flag::<LockedRotation>(app, |body, on| body.set_lock_rotation(on)),
        body_flag::<LockedX>(app, |body, on| body.set_lock_x(on)),
        body_flag::<LockedY>(app, |body, on| body.set_lock_y(on)),
        body_flag::<SleepingDisabled>(app, |body, on| body.set_can_sleep(!on)),
        body_flag::<RigidBodyDisabled>(app, |body, on| body.set_enabled(!on)),
    );
    let pairs = (property(app, |changes| &changes.new_bodies, ignored::apply), ignored::follow_new_bodies);
    (shapes.chain(), bodies.chain(), pairs.chain()).chain()
}

/// A shape with belts cannot be a sensor, so belts go before `Sensor` is applied, and come after it.
fn remove_belts(
    mut physics: ResMut<Physics>,
    lost: Res<Lost<Conveyor>>,
    changes: Res<Changes>,
    conveyors: Query<&Conveyor>,
    changed: Query<Entity, Changed<Conveyor>>,
) {
    let has_none = |entity: &Entity| conveyors.get(*entity).ok().is_none_or(|belts| belts.is_empty());
    for entity in changes.ordered(lost.0.iter().copied().chain(&changed).filter(has_none)) {
        for id in physics.shapes(entity).map(ShapeRef::id).collect::<Vec<_>>() {
            checked_for::<Conveyor, _>(entity, physics.engine.shape_mut(id).and_then(|mut shape| shape.set_belts(&[])));
        }
    }
}

/// Where a surface faces once the axes of its frame are these.
fn placed_normal(normal: Vec2, axes: Mat2) -> stun2d::Vec2 {
    // A zero stays one, for the engine to refuse.
    (axes.inverse().transpose() * normal).normalize_or_zero().into()
}

fn placed_belt(mut belt: Belt, axes: Mat2) -> Belt {
    match &mut belt.region {
        BeltRegion::All => {}
        BeltRegion::Face { direction, .. } => *direction = placed_normal((*direction).into(), axes),
        _ => return belt,
    }
    belt.speed *= axes.determinant().signum();
    belt
}

/// The entities that have lost a `T` since the last sync.
#[derive(Resource)]
struct Lost<T: Component>(Vec<Entity>, PhantomData<T>);

/// A system that calls `apply` wherever `T` has changed or gone, or is on one of the entities that `new` gives.
fn property<T: Component>(
    app: &mut App,
    new: fn(&Changes) -> &[Entity],
    apply: impl Fn(&mut Physics, Entity, Option<&T>) -> Result + Send + Sync + 'static,
) -> Systems {
    app.insert_resource(Lost::<T>(Vec::new(), PhantomData))
        .add_observer(|removed: On<Remove, T>, mut lost: ResMut<Lost<T>>| lost.0.push(removed.entity));
    let system = move |mut physics: ResMut<Physics>,
                       mut lost: ResMut<Lost<T>>,
                       changes: Res<Changes>,
                       changed: Query<Entity, Changed<T>>,
                       values: Query<&T>| {
        let new = new(&changes).iter().copied().filter(|&entity| values.contains(entity));
        for entity in changes.ordered(lost.0.drain(..).chain(&changed).chain(new)) {
            checked_for::<T, _>(entity, apply(&mut physics, entity, values.get(entity).ok()));
        }
    };
    system.into_configs()
}

fn body<T: Component>(
    app: &mut App,
    set: impl Fn(&mut BodyMut, Option<&T>) -> Result + Send + Sync + 'static,
) -> Systems {
    let apply = move |physics: &mut Physics, entity, value: Option<&T>| {
        physics.body_mut(entity).map_or(Ok(()), |mut body| set(&mut body, value))
    };
    property(app, |changes| &changes.new_bodies, apply)
}

/// `set` is also given the axes of the collider's frame in its body's.
fn shape<T: Component>(
    app: &mut App,
    set: impl Fn(&mut ShapeMut, Option<&T>, Mat2) -> Result + Send + Sync + 'static,
) -> Systems {
    let apply = move |physics: &mut Physics, entity, value: Option<&T>| {
        let Some(axes) = physics.colliders.get(&entity).map(|link| link.placement.matrix2) else { return Ok(()) };
        let shapes: Vec<_> = physics.shapes(entity).map(ShapeRef::id).collect();
        shapes.into_iter().try_for_each(|id| set(&mut physics.engine.shape_mut(id)?, value, axes))
    };
    property(app, |changes| &changes.new_shapes, apply)
}

fn body_flag<T: Component>(app: &mut App, set: fn(&mut BodyMut, bool)) -> Systems {
    body::<T>(app, move |body, marker| {
        set(body, marker.is_some());
        Ok(())
    })
}

fn shape_flag<T: Component>(app: &mut App, set: fn(&mut ShapeMut, bool)) -> Systems {
    shape::<T>(app, move |shape, marker, _| {
        set(shape, marker.is_some());
        Ok(())
    })
}
