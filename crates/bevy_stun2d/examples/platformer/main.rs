//! A platformer in a level file. The arrows or A and D run, Space jumps, X swings the sword, and R restarts.
//!
//! This file only draws. The rules are in `game.rs`, and the level is `level.json`. Run it with the feature
//! `bevy/file_watcher` to see each change to the level as you save it.

mod game;

use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy_stun2d::prelude::*;
use game::{Hero, METER, PlatformerPlugin, Progress, Swing};

/// In 1/s: how quickly the camera closes on the hero.
const CAMERA_RATE: f32 = 5.0;
/// Seconds in which a stroke of the sword fades.
const STROKE_TIME: f32 = 0.2;

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins.set(AssetPlugin { file_path: "examples/platformer".to_owned(), ..default() }))
        .add_plugins((PhysicsPlugin::default().with_pixels_per_meter(METER), LevelPlugin, PlatformerPlugin))
        // It draws the rope, the waves and the marks that move along the belt.
        .add_plugins(PhysicsDebugPlugin)
        .insert_resource(ClearColor(Color::srgb_u8(24, 29, 40)))
        .add_systems(Startup, start)
        .add_systems(Update, (paint_colliders, paint_water, draw_stroke, follow_hero))
        .add_systems(Update, show_progress.run_if(resource_changed::<Progress>))
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(Camera2d);
    commands.spawn(LevelRoot(assets.load("level.json")));
}

/// Fills each collider, and each piece of a cut, with the `color` that the level gives it.
fn paint_colliders(
    mut commands: Commands,
    colliders: Query<(Entity, &Collider, Option<&LevelProperties>), Changed<Collider>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    for (entity, collider, properties) in &colliders {
        let color =
            properties.and_then(|it| Srgba::hex(it.text("color")?).ok()).unwrap_or(Srgba::rgb_u8(240, 130, 170));
        let corners: Vec<_> = collider.triangles().into_flattened().iter().map(|corner| corner.extend(0.0)).collect();
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners);
        commands.entity(entity).insert((Mesh2d(meshes.add(mesh)), MeshMaterial2d(materials.add(Color::from(color)))));
    }
}

fn paint_water(mut commands: Commands, pools: Query<(Entity, &WaterRegion), Added<WaterRegion>>) {
    for (entity, water) in &pools {
        if let stun2d::Basin::Rect(basin) = water.basin {
            let sheet = Sprite::from_color(Color::srgba_u8(40, 120, 200, 130), (basin.max - basin.min).into());
            commands.entity(entity).with_child((sheet, Transform::from_xyz(0.0, 0.0, 1.0)));
        }
    }
}

fn draw_stroke(
    mut swings: MessageReader<Swing>,
    mut last: Local<([Vec2; 2], f32)>,
    time: Res<Time>,
    mut gizmos: Gizmos,
) {
    let (ends, opacity) = &mut *last;
    if let Some(swing) = swings.read().last() {
        (*ends, *opacity) = (swing.0, 1.0);
    }
    if *opacity > 0.0 {
        gizmos.line_2d(ends[0], ends[1], Color::WHITE.with_alpha(*opacity));
        *opacity -= time.delta_secs() / STROKE_TIME;
    }
}

fn follow_hero(
    mut camera: Single<&mut Transform, With<Camera>>,
    hero: Single<&GlobalTransform, With<Hero>>,
    time: Res<Time>,
) {
    let target = Vec3::new(hero.translation().x + 3.0 * METER, 2.0 * METER, 0.0);
    camera.translation.smooth_nudge(&target, CAMERA_RATE, time.delta_secs());
}

fn show_progress(progress: Res<Progress>, mut window: Single<&mut Window>) {
    let hint = if progress.has_won { "You won! R restarts." } else { "Arrows run, Space jumps, X cuts." };
    window.title = format!("Coins: {}. {hint}", progress.coins);
}
