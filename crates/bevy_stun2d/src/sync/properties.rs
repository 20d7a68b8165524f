//! The components that each set one property of a body or of a collider's shapes. Removing one restores the default.

use super::changes::note_losses;
use super::{Changes, Edited, ignored, mass};
use crate::components::*;
use crate::physics::{Physics, checked_for, refuse};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;
use bevy_math::{Mat2, Vec2};
use stun2d::{Belt, BeltRegion, BodyMut, BodyRef, Result, ShapeMut, ShapeRef, SoftBodyRef};

/// The engine's sleep speed for a body that is given none, in m/s.
const DEFAULT_SLEEP_SPEED: f32 = 0.05;

type Systems = ScheduleConfigs<ScheduleSystem>;

pub(super) fn systems(app: &mut App) -> Systems {
    let shapes = (
        remove_belts,
        shape::<Sensor>(app, |shape, it, _| shape.set_sensor(it.is_some())),
        shape_flag::<SeesSensors>(app, |shape, on| shape.set_sees_sensors(on)),
        shape_flag::<ColliderDisabled>(app, |shape, on| shape.set_enabled(!on)),
        surface::<MaterialId>(app, |shape, it| {
            shape.set_material_id(it.map_or(0, |it| it.0));
            Ok(())
        }),
        surface::<CollisionEventsEnabled>(app, |shape, it| {
            shape.set_events(it.is_some());
            Ok(())
        }),
        surface::<CollisionHooksEnabled>(app, |shape, it| {
            shape.set_hooks(it.is_some());
            Ok(())
        }),
        property(app, Holder::Shapes, set_density),
        shape::<RollingResistance>(app, |shape, it, _| shape.set_rolling_resistance(it.map_or(0.0, |it| it.0))),
        shape::<Friction>(app, |shape, it, _| {
            let Friction { coefficient, static_coefficient, combine } = it.copied().unwrap_or_default();
            shape.set_friction(coefficient)?;
            shape.set_static_friction(static_coefficient).map(|()| shape.set_friction_combine(combine))
        }),
        surface::<Restitution>(app, |shape, it| {
            let Restitution { coefficient, combine } = it.copied().unwrap_or_default();
            shape.set_restitution(coefficient).map(|()| shape.set_restitution_combine(combine))
        }),
        property(app, Holder::Shapes, set_layers),
        shape::<OneWayPlatform>(app, |shape, it, axes| shape.set_one_way(it.map(|side| placed_normal(side.0, axes)))),
        shape::<Conveyor>(app, |shape, it, axes| {
            let belts = it.iter().flat_map(|belts| &belts.0).map(|&belt| placed_belt(belt, axes));
            shape.set_belts(&belts.collect::<Vec<_>>())
        }),
    );
    let bodies = (
        parts::<LinearDamping>(app, |body, it| body.set_linear_damping(it.map_or(0.0, |it| it.0))),
        parts::<AngularDamping>(app, |body, it| body.set_angular_damping(it.map_or(0.0, |it| it.0))),
        parts::<GravityScale>(app, |body, it| body.set_gravity_scale(it.map_or(1.0, |it| it.0))),
        parts::<MaxLinearSpeed>(app, |body, it| body.set_max_speed(it.map(|it| it.0))),
        body::<FloorFriction>(app, |body, it| body.set_floor(it.map(|it| it.0.clone()))),
        parts::<ConstantLinearAcceleration>(app, |body, it| body.set_acceleration(it.map_or(Vec2::ZERO, |it| it.0))),
        body::<BuoyancyHull>(app, |body, it| body.set_hull(it.map(|it| engine_points(it)).as_deref())),
        property(app, Holder::Body, set_sleep_speed),
        property(app, Holder::Either, mass::apply),
        mass::sync,
        body_only::<CenterOfMass>(app, |body, it| body.set_center_of_mass(it.map(|it| it.0.into()))),
        body_only::<AngularInertia>(app, |body, it| body.set_inertia(it.map(|it| it.0))),
        body::<Fragile>(app, |body, it| body.set_fragile(it.map(|it| stun2d::Fragile::new(it.speed, it.pieces)))),
        body::<TerrainAnchors>(app, |body, it| body.set_anchors(&engine_points(it.map_or(&[], |it| it)))),
        body::<CharacterController>(app, |body, it| body.set_character(it.map(|it| it.0))),
        body::<Cuttable>(app, |body, it| {
            body.set_cuttable(it.map(|it| it.0));
            Ok(())
        }),
        (locks::<LockedAxes>(app), locks::<LockedRotation>(app), locks::<LockedX>(app), locks::<LockedY>(app)).chain(),
        parts_flag::<SleepingDisabled>(app, |body, on| body.set_can_sleep(!on)),
        parts_flag::<RigidBodyDisabled>(app, |body, on| body.set_enabled(!on)),
    );
    let pairs = (property(app, Holder::Body, ignored::apply), ignored::follow_new_bodies);
    (shapes.chain(), bodies.chain(), pairs.chain()).chain()
}

/// A shape with belts cannot be a sensor, so belts go before `Sensor` is applied, and come after it.
fn remove_belts(mut physics: ResMut<Physics>, changes: Res<Changes>, conveyors: Edited<Conveyor>) {
    let has_none = |entity: &Entity| conveyors.get(*entity).is_none_or(|belts| belts.is_empty());
    for entity in due(&changes, &conveyors, [].iter()).into_iter().filter(has_none) {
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

/// The entities whose `T` has changed or gone, or is on one of `new`, in order.
fn due<'a, T: Component>(changes: &Changes, edited: &Edited<T>, new: impl Iterator<Item = &'a Entity>) -> Vec<Entity> {
    let new = new.copied().filter(|&entity| edited.get(entity).is_some());
    changes.ordered(changes.lost::<T>().chain(edited.entities(changes)).chain(new))
}

/// What has a property, and so needs it again when it is made anew.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Body,
    Shapes,
    Either,
}

/// A system that calls `apply` wherever `T` is due.
fn property<T: Component>(
    app: &mut App,
    holder: Holder,
    apply: impl Fn(&mut Physics, Entity, Option<&T>) -> Result + Send + Sync + 'static,
) -> Systems {
    note_losses::<T>(app);
    let system = move |mut physics: ResMut<Physics>, changes: Res<Changes>, edited: Edited<T>| {
        let new_bodies = changes.new_bodies.iter().filter(|_| holder != Holder::Shapes);
        let new_shapes = changes.new_shapes.iter().filter(|_| holder != Holder::Body);
        for entity in due(&changes, &edited, new_bodies.chain(new_shapes)) {
            checked_for::<T, _>(entity, apply(&mut physics, entity, edited.get(entity)));
        }
    };
    system.into_configs()
}

/// `T` is one of the components that lock a body. All of them count, whichever has changed.
fn locks<T: Component>(app: &mut App) -> Systems {
    type Locks = (Option<&'static LockedAxes>, Has<LockedX>, Has<LockedY>, Has<LockedRotation>);
    note_losses::<T>(app);
    let system = |mut physics: ResMut<Physics>, changes: Res<Changes>, edited: Edited<T>, locks: Query<Locks>| {
        for entity in due(&changes, &edited, changes.new_bodies.iter()) {
            if let (Some(mut body), Ok((axes, x, y, rotation))) = (physics.body_mut(entity), locks.get(entity)) {
                let axes = axes.copied().unwrap_or_default();
                body.set_lock_rotation(rotation || axes.rotation);
                body.set_lock_x(x || axes.translation_x);
                body.set_lock_y(y || axes.translation_y);
            }
        }
    };
    system.into_configs()
}

/// A property that Bevy's other physics plugins also take from a child collider, and so may be put there by mistake.
fn body_only<T: Component>(app: &mut App, set: fn(&mut BodyMut, Option<&T>) -> Result) -> Systems {
    property(app, Holder::Either, move |physics, entity, value: Option<&T>| {
        if value.is_some() && physics.colliders.contains_key(&entity) && !physics.bodies.contains_key(&entity) {
            refuse::<T>(entity, "the entity is a child collider; put it on the body, or give the collider a Mass");
        }
        physics.body_mut(entity).map_or(Ok(()), |mut body| set(&mut body, value))
    })
}

/// Calls `set` for each of an entity's shapes, with the axes of the collider's frame in its body's.
fn set_shapes(physics: &mut Physics, entity: Entity, set: &dyn Fn(&mut ShapeMut, Mat2) -> Result) -> Result {
    let Some(link) = physics.colliders.get(&entity) else { return Ok(()) };
    let (axes, body) = (link.placement.matrix2, link.body);
    mass::note(physics, body);
    let shapes: Vec<_> = physics.shapes(entity).map(ShapeRef::id).collect();
    shapes.into_iter().try_for_each(|id| set(&mut physics.engine.shape_mut(id)?, axes))
}

fn set_density(physics: &mut Physics, entity: Entity, density: Option<&ColliderDensity>) -> Result {
    let density = density.copied().unwrap_or_default().0;
    set_shapes(physics, entity, &|shape, _| shape.set_density(density))?;
    physics.colliders.entry(entity).and_modify(|link| link.density = density);
    Ok(())
}

fn set_layers(physics: &mut Physics, entity: Entity, layers: Option<&CollisionLayers>) -> Result {
    if !physics.colliders.contains_key(&entity) {
        return Ok(());
    }
    let filter = physics.filter(layers.copied().unwrap_or_default());
    set_shapes(physics, entity, &|shape, _| {
        shape.set_filter(filter);
        Ok(())
    })
}

fn set_sleep_speed(physics: &mut Physics, entity: Entity, speed: Option<&SleepThreshold>) -> Result {
    let speed = speed.map_or(DEFAULT_SLEEP_SPEED * physics.engine.units_per_meter(), |it| it.0);
    physics.part_ids(entity).into_iter().try_for_each(|id| physics.engine.body_mut(id)?.set_sleep_speed(speed))
}

fn engine_points(points: &[Vec2]) -> Vec<stun2d::Vec2> {
    points.iter().map(|&point| point.into()).collect()
}

fn body<T: Component>(
    app: &mut App,
    set: impl Fn(&mut BodyMut, Option<&T>) -> Result + Send + Sync + 'static,
) -> Systems {
    let apply = move |physics: &mut Physics, entity, value: Option<&T>| {
        physics.body_mut(entity).map_or(Ok(()), |mut body| set(&mut body, value))
    };
    property(app, Holder::Body, apply)
}

/// A property of a rigid body that each cell of a soft body takes too.
fn parts<T: Component>(
    app: &mut App,
    set: impl Fn(&mut BodyMut, Option<&T>) -> Result + Send + Sync + 'static,
) -> Systems {
    property(app, Holder::Body, move |physics, entity, value: Option<&T>| {
        physics.part_ids(entity).into_iter().try_for_each(|id| set(&mut physics.engine.body_mut(id)?, value))
    })
}

/// A property of a collider that each cell of a soft body takes too.
fn surface<T: Component>(app: &mut App, set: fn(&mut ShapeMut, Option<&T>) -> Result) -> Systems {
    property(app, Holder::Shapes, move |physics, entity, value: Option<&T>| {
        set_shapes(physics, entity, &|shape, _| set(shape, value))?;
        let cells = physics.soft_body(entity).into_iter().flat_map(SoftBodyRef::cells);
        let shapes: Vec<_> = cells.flat_map(BodyRef::shapes).map(ShapeRef::id).collect();
        shapes.into_iter().try_for_each(|id| set(&mut physics.engine.shape_mut(id)?, value))
    })
}

/// `set` is also given the axes of the collider's frame in its body's.
fn shape<T: Component>(
    app: &mut App,
    set: impl Fn(&mut ShapeMut, Option<&T>, Mat2) -> Result + Send + Sync + 'static,
) -> Systems {
    let apply = move |physics: &mut Physics, entity, value: Option<&T>| {
        set_shapes(physics, entity, &|shape, axes| set(shape, value, axes))
    };
    property(app, Holder::Shapes, apply)
}

fn parts_flag<T: Component>(app: &mut App, set: fn(&mut BodyMut, bool)) -> Systems {
    parts::<T>(app, move |body, marker| {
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
