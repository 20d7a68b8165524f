//! Makes components from the engine's definitions of bodies and shapes.

use super::*;
use crate::frame::{direction, turn};
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2};
use bevy_transform::components::Transform;
use stun2d::{BeltRegion, Body, BodyType, Material, Rotation, Shape};

/// Inserts the components that say all that one of the engine's definitions does, but its tag and the
/// [scope](stun2d::Filter::scope) of its filter. A property that has its default value gets no component.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_stun2d::prelude::*;
/// fn spawn_balloon(mut commands: Commands, air: Res<Atmosphere>) {
///     commands.spawn(Name::new("balloon")).insert_body(&air.balloon(0.5).at([0.0, 2.0]));
/// }
/// ```
pub trait InsertDefinition: sealed::Sealed {
    /// Makes the entity this body. One shape at the body's origin goes on the entity itself. Otherwise each shape goes
    /// on a new child.
    fn insert_body(&mut self, body: &Body) -> &mut Self;

    /// Makes the entity this shape. If the shape has an offset or an angle, these become the entity's `Transform`, so
    /// the entity should be a child of its body.
    fn insert_shape(&mut self, shape: &Shape) -> &mut Self;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for bevy_ecs::world::EntityWorldMut<'_> {}
    impl Sealed for bevy_ecs::system::EntityCommands<'_> {}
}

impl InsertDefinition for EntityCommands<'_> {
    fn insert_body(&mut self, body: &Body) -> &mut Self {
        let body = body.clone();
        self.queue(move |mut entity: EntityWorldMut| _ = entity.insert_body(&body))
    }

    fn insert_shape(&mut self, shape: &Shape) -> &mut Self {
        let shape = shape.clone();
        self.queue(move |mut entity: EntityWorldMut| _ = entity.insert_shape(&shape))
    }
}

impl InsertDefinition for EntityWorldMut<'_> {
    fn insert_body(&mut self, body: &Body) -> &mut Self {
        let kind = match body.kind {
            BodyType::Static => RigidBody::Static,
            BodyType::Kinematic => RigidBody::Kinematic,
            _ => RigidBody::Dynamic,
        };
        let velocities = (LinearVelocity(body.velocity.into()), AngularVelocity(body.angular_velocity));
        if_any(self, placed(self, body.position, body.angle).map(|transform| (kind, transform, velocities)));
        let points = |points: &[stun2d::Vec2]| points.iter().map(|&point| Vec2::from(point)).collect();
        let locks = LockedAxes { translation_x: body.lock_x, translation_y: body.lock_y, rotation: body.lock_rotation };
        unless_default(self, locks);
        unless_default(self, LinearDamping(body.linear_damping));
        unless_default(self, AngularDamping(body.angular_damping));
        unless_default(self, GravityScale(body.gravity_scale));
        unless_default(self, ConstantLinearAcceleration(body.acceleration.into()));
        unless_default(self, TerrainAnchors(points(&body.anchors)));
        if_any(self, body.max_speed.map(MaxLinearSpeed));
        if_any(self, (!body.awake && kind != RigidBody::Static).then_some(Sleeping));
        if_any(self, (!body.can_sleep).then_some(SleepingDisabled));
        if_any(self, body.sleep_speed.map(SleepThreshold));
        if_any(self, (!body.enabled).then_some(RigidBodyDisabled));
        if_any(self, body.mass.map(Mass));
        if_any(self, body.center_of_mass.map(|center| CenterOfMass(center.into())));
        if_any(self, body.inertia.map(AngularInertia));
        if_any(self, body.cuttable.map(Cuttable));
        if_any(self, body.fragile.map(|it| Fragile::new(it.speed, it.pieces)));
        if_any(self, body.hull.as_deref().map(points).map(BuoyancyHull));
        if_any(self, body.character.map(CharacterController));
        if_any(self, body.floor.clone().map(FloorFriction));
        match &body.shapes[..] {
            [shape] if is_at_origin(shape) => self.insert_shape(shape),
            shapes => {
                for shape in shapes {
                    if !self.is_despawned() {
                        self.with_children(|body| _ = body.spawn_empty().insert_shape(shape));
                    }
                }
                self
            }
        }
    }

    fn insert_shape(&mut self, shape: &Shape) -> &mut Self {
        let Material { friction, static_friction, friction_combine, restitution, restitution_combine, .. } =
            shape.material;
        let transform = (!is_at_origin(shape)).then(|| placed(self, shape.offset, shape.angle)).flatten();
        if_any(self, transform);
        if_any(
            self,
            Some(Collider::from(shape.geometry.clone()).with_edge_material_ids(shape.edge_material_ids.clone())),
        );
        // A definition has its directions in the body's frame, and a component in the collider's.
        let to_collider = Rotation::new(-shape.angle);
        let mut belts = shape.belts.clone();
        for belt in &mut belts {
            if let BeltRegion::Face { direction, .. } = &mut belt.region {
                *direction = to_collider * *direction;
            }
        }
        unless_default(self, Conveyor(belts));
        if_any(self, shape.one_way.map(|side| OneWayPlatform((to_collider * side).into())));
        unless_default(self, ColliderDensity(shape.density));
        unless_default(
            self,
            Friction { coefficient: friction, static_coefficient: static_friction, combine: friction_combine },
        );
        unless_default(self, Restitution { coefficient: restitution, combine: restitution_combine });
        unless_default(self, RollingResistance(shape.material.rolling_resistance));
        unless_default(self, MaterialId(shape.material.id));
        unless_default(self, CollisionLayers::from(shape.filter));
        if_any(self, (!shape.enabled).then_some(ColliderDisabled));
        if_any(self, shape.sensor.then_some(Sensor));
        if_any(self, (shape.sensor && shape.sees_sensors).then_some(SeesSensors));
        if_any(self, shape.events.then_some(CollisionEventsEnabled));
        if_any(self, shape.hooks.then_some(CollisionHooksEnabled));
        self
    }
}

fn is_at_origin(shape: &Shape) -> bool {
    shape.offset == stun2d::Vec2::ZERO && shape.angle == 0.0
}

/// The entity's `Transform` at a pose, with the depth and the scale that it has. `None` if it has been despawned.
fn placed(entity: &EntityWorldMut, position: stun2d::Vec2, angle: f32) -> Option<Transform> {
    let old = (!entity.is_despawned()).then(|| entity.get::<Transform>())?.copied().unwrap_or_default();
    let rotation = turn(direction(angle), Quat::IDENTITY);
    Some(Transform { translation: Vec2::from(position).extend(old.translation.z), rotation, ..old })
}

/// The game's observers run within each insertion, and may despawn the entity.
fn if_any(entity: &mut EntityWorldMut, component: Option<impl Bundle>) {
    if let Some(component) = component.filter(|_| !entity.is_despawned()) {
        entity.insert(component);
    }
}

fn unless_default<C: Component + Default + PartialEq>(entity: &mut EntityWorldMut, component: C) {
    if_any(entity, Some(component).filter(|component| *component != C::default()));
}
