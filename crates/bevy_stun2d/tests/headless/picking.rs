//! Pointers that find colliders.

use crate::common::*;
use bevy_camera::Camera;
use bevy_camera::visibility::RenderLayers;
use bevy_math::{Dir3, Ray3d};
use bevy_picking::backend::PointerHits;
use bevy_picking::backend::ray::{RayId, RayMap};
use bevy_picking::pointer::PointerId;

/// A game, and a camera that looks down from z = 100.
fn game() -> (Game, Entity) {
    let mut game = Game::weightless();
    game.app.add_plugins(PhysicsPickingPlugin).init_resource::<RayMap>().add_message::<PointerHits>();
    game.listen::<PointerHits>();
    let camera = game.spawn(Camera::default());
    (game, camera)
}

fn disc(x: f32, z: f32) -> impl Bundle {
    (Collider::circle(1.0), Transform::from_xyz(x, 0.0, z))
}

/// The entities under a ray from above the origin, nearest first, each with its depth.
fn picks(game: &mut Game, camera: Entity, direction: Dir3) -> Vec<(Entity, f32)> {
    game.steps(1);
    game.heard::<PointerHits>();
    let ray = Ray3d::new(Vec3::new(0.0, 0.0, 100.0), direction);
    game.world().resource_mut::<RayMap>().map.insert(RayId::new(camera, PointerId::Mouse), ray);
    game.steps(1);
    let hits = game.heard::<PointerHits>().into_iter().flat_map(|hits| hits.picks);
    let mut picks: Vec<_> = hits.map(|(entity, hit)| (entity, hit.depth)).collect();
    picks.sort_by(|a, b| a.1.total_cmp(&b.1));
    picks
}

#[test]
fn the_collider_with_the_greatest_z_is_on_top() {
    let (mut game, camera) = game();
    let back = game.spawn(disc(0.5, -2.0));
    let front = game.spawn((disc(-0.5, 3.0), Sensor));
    game.spawn(disc(1.5, 9.0));
    assert_eq!(picks(&mut game, camera, Dir3::NEG_Z), [(front, 97.0), (back, 102.0)]);
}

#[test]
fn a_slanted_ray_meets_the_plane_of_the_physics() {
    let (mut game, camera) = game();
    let [_, target] = [100.0, 60.0].map(|x| game.spawn(disc(x, 40.0)));
    game.world().resource_mut::<PhysicsPickingSettings>().z_plane = 40.0;
    let picks = picks(&mut game, camera, Dir3::from_xyz(1.0, 0.0, -1.0).unwrap());
    assert_eq!((picks.len(), picks[0].0), (1, target));
    near(picks[0].1, 60.0 * 2f32.sqrt(), 1e-3);
}

#[test]
fn layers_filters_and_markers_choose_the_colliders() {
    let (mut game, camera) = game();
    let plain = game.spawn(disc(0.0, 0.0));
    let marked = game.spawn((disc(0.0, 1.0), PhysicsPickable, CollisionLayers::new(2, u64::MAX)));
    game.spawn((disc(0.0, 2.0), RenderLayers::layer(1)));
    assert_eq!(picks(&mut game, camera, Dir3::NEG_Z), [(marked, 99.0), (plain, 100.0)]);

    game.entity(camera).insert(PhysicsPickingFilter(SpatialFilter::default().with_mask(1)));
    assert_eq!(picks(&mut game, camera, Dir3::NEG_Z), [(plain, 100.0)]);

    game.entity(camera).remove::<PhysicsPickingFilter>();
    game.world().resource_mut::<PhysicsPickingSettings>().require_markers = true;
    assert_eq!(picks(&mut game, camera, Dir3::NEG_Z), []);
    game.entity(camera).insert(PhysicsPickable);
    assert_eq!(picks(&mut game, camera, Dir3::NEG_Z), [(marked, 99.0)]);
}
