//! A conveyor drops crates into a river. Drag with the left button to slice them, and click with the right one to
//! shatter them. Space pauses, and G hides the gizmos.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::time::common_conditions::on_timer;
use bevy_stun2d::prelude::*;
use std::f32::consts::FRAC_PI_3;
use std::time::Duration;

const PIXELS_PER_METER: f32 = 50.0;
/// The side of a crate, and of its texture, in pixels.
const CRATE: u32 = 72;

#[derive(Resource)]
struct Wood(Handle<ColorMaterial>);

/// Where the mouse is in the world.
#[derive(Resource, Default)]
struct Pointer(Vec2);

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_plugins((PhysicsPlugin::default().with_pixels_per_meter(PIXELS_PER_METER), PhysicsDebugPlugin))
        .insert_resource(ClearColor(Color::srgb_u8(24, 29, 40)))
        .init_resource::<Pointer>()
        .add_systems(Startup, (build_harbour, paint_wood))
        .add_systems(FixedUpdate, drop_crate.run_if(on_timer(Duration::from_millis(1500))))
        .add_systems(Update, (keys, (track_pointer, slice, shatter, mesh_colliders).chain()))
        .run()
}

fn build_harbour(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    commands.spawn(Camera2d);
    // What drifts out of these is despawned.
    commands.insert_resource(WorldBounds(Rect::new(-700.0, -400.0, 700.0, 2000.0)));

    let stone = MeshMaterial2d(materials.add(Color::srgb_u8(54, 64, 86)));
    let steel = MeshMaterial2d(materials.add(Color::srgb_u8(90, 105, 138)));
    let quay = [[-660.0, -380.0], [900.0, -380.0], [900.0, -330.0], [-330.0, -330.0], [-330.0, -60.0], [-660.0, -60.0]];
    commands.spawn((Collider::polygon(quay), stone));
    commands.spawn((
        Collider::round_rectangle(460.0, 2.0, 14.0),
        Conveyor::new(90.0),
        Friction::new(0.5),
        Transform::from_xyz(-370.0, 70.0, 0.0).with_rotation(Quat::from_rotation_z(0.12)),
        steel.clone(),
    ));

    let river = Water::rect([-620.0, -110.0], [620.0, 110.0]).current([60.0, 0.0]).wave(Wave::new(4.0, 260.0));
    commands.spawn((
        WaterRegion(river),
        Transform::from_xyz(290.0, -220.0, -1.0),
        Mesh2d(meshes.add(Rectangle::new(1240.0, 220.0))),
        MeshMaterial2d(materials.add(Color::srgb_u8(33, 75, 114))),
    ));

    // A paddle wheel: one body, a child collider for each pair of blades, and a motor.
    let mut wheel = commands.spawn((
        RigidBody::Dynamic,
        Cuttable(false),
        Transform::from_xyz(430.0, -10.0, 0.0),
        Visibility::default(),
    ));
    for blade in [0.0, 1.0, 2.0] {
        let turned = Transform::from_rotation(Quat::from_rotation_z(blade * FRAC_PI_3));
        wheel.with_child((Collider::capsule(7.0, 210.0), turned, steel.clone()));
    }
    let wheel = wheel.id();
    commands.spawn(Joint::revolute(None, wheel).with_motor(Motor::new(0.8, f32::INFINITY)));
}

/// Planks, with a frame and a brace.
fn paint_wood(mut commands: Commands, mut images: ResMut<Assets<Image>>, mut materials: ResMut<Assets<ColorMaterial>>) {
    let texel = |index: u32| {
        let (x, y) = (index % CRATE, index / CRATE);
        let from_edge = x.min(y).min(CRATE - 1 - x).min(CRATE - 1 - y);
        match () {
            () if from_edge < 8 || x.abs_diff(y) < 6 => [150, 98, 52, 255],
            () if x % 14 == 8 => [120, 78, 42, 255],
            () => [214, 160, 96, 255],
        }
    };
    let size = Extent3d { width: CRATE, height: CRATE, depth_or_array_layers: 1 };
    let texels = (0..CRATE * CRATE).flat_map(texel).collect();
    let image = Image::new(size, TextureDimension::D2, texels, TextureFormat::Rgba8UnormSrgb, default());
    commands.insert_resource(Wood(materials.add(images.add(image))));
}

fn drop_crate(mut commands: Commands, wood: Res<Wood>, physics: Res<Physics>) {
    if !physics.is_paused() {
        commands.spawn((
            RigidBody::Dynamic,
            Collider::rectangle(CRATE as f32, CRATE as f32),
            ColliderDensity(0.5),
            Transform::from_xyz(-530.0, 130.0, 0.0),
            MeshMaterial2d(wood.0.clone()),
        ));
    }
}

/// A piece has its parent's frame, so the same texture coordinates give it its own part of the picture.
fn mesh_colliders(
    mut commands: Commands,
    colliders: Query<(Entity, &Collider), Changed<Collider>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    for (entity, collider) in &colliders {
        let corners = collider.triangles().into_flattened();
        let positions: Vec<_> = corners.iter().map(|corner| corner.extend(0.0)).collect();
        let uvs: Vec<_> = corners.iter().map(|corner| 0.5 + Vec2::new(corner.x, -corner.y) / CRATE as f32).collect();
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs);
        commands.entity(entity).insert(Mesh2d(meshes.add(mesh)));
    }
}

fn track_pointer(mut pointer: ResMut<Pointer>, window: Single<&Window>, camera: Single<(&Camera, &GlobalTransform)>) {
    if let Some(point) = window.cursor_position().and_then(|at| camera.0.viewport_to_world_2d(camera.1, at).ok()) {
        pointer.0 = point;
    }
}

fn slice(
    mut commands: Commands,
    mut gizmos: Gizmos,
    mut start: Local<Vec2>,
    buttons: Res<ButtonInput<MouseButton>>,
    pointer: Res<Pointer>,
) {
    if buttons.just_pressed(MouseButton::Left) {
        *start = pointer.0;
    }
    if buttons.pressed(MouseButton::Left) {
        gizmos.line_2d(*start, pointer.0, Color::WHITE);
    }
    if buttons.just_released(MouseButton::Left) && *start != pointer.0 {
        commands.slice(*start, pointer.0);
    }
}

fn shatter(
    mut commands: Commands,
    query: SpatialQuery,
    bodies: Query<(), With<RigidBody>>,
    buttons: Res<ButtonInput<MouseButton>>,
    pointer: Res<Pointer>,
) {
    if buttons.just_pressed(MouseButton::Right) {
        for entity in query.overlap_point(pointer.0, &default()).into_iter().filter(|&it| bodies.contains(it)) {
            commands.shatter(entity, Shatter::new(9).at(pointer.0).seed(entity.to_bits()));
        }
    }
}

fn keys(keys: Res<ButtonInput<KeyCode>>, mut physics: ResMut<Physics>, mut gizmos: ResMut<GizmoConfigStore>) {
    if keys.just_pressed(KeyCode::Space) {
        let paused = physics.is_paused();
        physics.set_paused(!paused);
    }
    if keys.just_pressed(KeyCode::KeyG) {
        gizmos.config_mut::<PhysicsGizmos>().0.enabled ^= true;
    }
}
