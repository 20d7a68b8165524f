//! Lets pointers find colliders, as a backend of `bevy_picking`.

use crate::{SpatialFilter, SpatialQuery};
use bevy_app::prelude::*;
use bevy_camera::Camera;
use bevy_camera::visibility::RenderLayers;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_math::primitives::InfinitePlane3d;
use bevy_picking::PickingSystems;
use bevy_picking::backend::ray::RayMap;
use bevy_picking::backend::{HitData, PointerHits};
use bevy_reflect::prelude::*;
use bevy_transform::components::GlobalTransform;

/// Sends Bevy's `Pointer` events to the colliders under a pointer, sensors too. It needs the feature `picking`.
///
/// Of colliders that overlap, the one with the greatest z is on top. An event bubbles up from a child collider to its
/// body. A camera finds only the colliders on its `RenderLayers`, and `Pickable::IGNORE` hides a collider.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_picking::prelude::*;
/// # use bevy_stun2d::prelude::*;
/// fn spawn_vase(mut commands: Commands) {
///     commands.spawn((RigidBody::Dynamic, Collider::circle(0.5))).observe(
///         |click: On<Pointer<Click>>, mut commands: Commands| commands.shatter(click.entity, Shatter::new(8)),
///     );
/// }
/// ```
#[derive(Clone, Debug, Default)]
#[doc(alias = "RapierPickingPlugin")]
pub struct PhysicsPickingPlugin;

/// The settings of the [`PhysicsPickingPlugin`].
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Resource, Clone, Debug, Default, PartialEq, no_auto_register)]
#[non_exhaustive]
pub struct PhysicsPickingSettings {
    /// Whether only cameras and colliders with [`PhysicsPickable`] take part; by default all do.
    pub require_markers: bool,
    /// The z of the plane in which the physics lies, for a camera with perspective; 0 by default.
    pub z_plane: f32,
}

/// Marks a camera or a collider, for [`PhysicsPickingSettings::require_markers`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[doc(alias = "RapierPickable")]
pub struct PhysicsPickable;

/// On a camera: which colliders its pointers find. By default all, with the sensors.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct PhysicsPickingFilter(#[entities] pub SpatialFilter);

impl Default for PhysicsPickingFilter {
    fn default() -> Self {
        Self(SpatialFilter::default().with_sensors(true))
    }
}

impl Plugin for PhysicsPickingPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<PhysicsPickingSettings>()
            .register_type::<PhysicsPickingSettings>()
            .register_type::<PhysicsPickable>()
            .register_type::<PhysicsPickingFilter>()
            .add_systems(PreUpdate, pick.in_set(PickingSystems::Backend));
    }
}

fn pick(
    rays: Res<RayMap>,
    settings: Res<PhysicsPickingSettings>,
    query: SpatialQuery,
    cameras: Query<(&Camera, Option<&PhysicsPickingFilter>, Option<&RenderLayers>, Has<PhysicsPickable>)>,
    colliders: Query<(Option<&GlobalTransform>, Option<&RenderLayers>, Has<PhysicsPickable>)>,
    mut hits: MessageWriter<PointerHits>,
) {
    let (everything, first_layer) = (PhysicsPickingFilter::default(), RenderLayers::default());
    let takes_part = |is_marked| is_marked || !settings.require_markers;
    for (id, ray) in rays.iter() {
        let Ok((camera, filter, seen_layers, is_marked)) = cameras.get(id.camera) else { continue };
        let distance = ray.intersect_plane(Vec3::Z * settings.z_plane, InfinitePlane3d::new(Vec3::Z));
        let Some(distance) = distance.filter(|_| takes_part(is_marked)) else { continue };
        let point = ray.get_point(distance).truncate();
        let hit = |entity| {
            let (transform, layers, is_marked) = colliders.get(entity).ok()?;
            let is_seen = seen_layers.unwrap_or(&first_layer).intersects(layers.unwrap_or(&first_layer));
            let z = transform.map_or(settings.z_plane, |transform| transform.translation().z);
            let depth = distance + (z - settings.z_plane) / ray.direction.z;
            let hit = HitData::new(id.camera, depth, Some(point.extend(z)), Some(Vec3::Z));
            (is_seen && takes_part(is_marked)).then_some((entity, hit))
        };
        let found = query.overlap_point(point, &filter.unwrap_or(&everything).0);
        let picks: Vec<_> = found.into_iter().filter_map(hit).collect();
        if !picks.is_empty() {
            hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
        }
    }
}
