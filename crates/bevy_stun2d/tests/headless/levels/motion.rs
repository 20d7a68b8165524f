//! A level in Bevy is the same world as its scene is without Bevy.

use super::{Studio, scene};
use crate::common::*;
use bevy_time::{Fixed, Time, TimeUpdateStrategy};
use std::time::Duration;
use stun2d::Placement;
use stun2d_scene::{Example, Scene, ScenePrefab, Stage};

/// Long enough for a fall of almost a metre.
const STEPS: u32 = 25;

/// Spawns a scene with no script, in a game that steps as the scene does.
fn play(scene: &Scene, pixels_per_meter: f32, transform: Transform) -> Studio {
    let mut studio = Studio::with_units(pixels_per_meter);
    let step = Duration::from_secs_f32(scene.world.dt.unwrap_or(1.0 / 60.0));
    studio.app.insert_resource(Time::<Fixed>::from_duration(step));
    studio.place(scene.clone(), transform);
    studio.app.insert_resource(TimeUpdateStrategy::ManualDuration(step));
    studio
}

fn without_script(mut scene: Scene) -> Scene {
    scene.actions.clear();
    scene.controls.clear();
    scene
}

/// The body that a stage gives this name. A link is named after its cord or its track, and counted from 1.
fn twin<'a>(studio: &'a mut Studio, name: &str) -> stun2d::BodyRef<'a> {
    let Some((whole, number)) = name.rsplit_once('.') else {
        let bodies = studio.all_named(name);
        return bodies.into_iter().find_map(|entity| studio.physics().body(entity)).unwrap();
    };
    let (whole, index) = (studio.named(whole), number.parse::<usize>().unwrap() - 1);
    let in_cord = studio.physics().cord(whole).and_then(|cord| cord.links().nth(index));
    in_cord.or_else(|| studio.physics().track(whole)?.links().nth(index)).unwrap()
}

/// Two points of a body, in units of `unit`, which show its position and its angle.
fn marks(body: stun2d::BodyRef, unit: f32) -> [stun2d::Vec2; 2] {
    [body.position() / unit, body.world_point([0.1 * unit, 0.0]) / unit]
}

/// How far from its place on a stage the worst body ends. `find` gives the marks of the body of a name.
fn greatest_error(stage: &Stage, mut find: impl FnMut(&str) -> [stun2d::Vec2; 2]) -> f32 {
    let errors = stage.bodies().flat_map(|(name, id)| {
        marks(stage.world().body(id).unwrap(), 1.0).into_iter().zip(find(name)).map(|(a, b)| a.distance(b))
    });
    errors.fold(0.0, f32::max)
}

fn staged(scene: &Scene) -> Stage {
    let mut stage = Stage::new(scene).unwrap();
    (0..STEPS).for_each(|_| stage.step().unwrap());
    stage
}

/// How much a scene magnifies rounding: the error that comes of starting its dynamic bodies a micrometre higher.
fn sensitivity(mut scene: Scene, stage: &Stage) -> f32 {
    let moving = scene.bodies.iter_mut().filter(|body| body.kind == stun2d::BodyType::Dynamic);
    moving.for_each(|body| body.position.y += 1e-6);
    let nudged = staged(&scene);
    greatest_error(stage, |name| marks(nudged.world().body(nudged.body_id(name).unwrap()).unwrap(), 1.0))
}

#[test]
fn every_example_moves_as_it_does_on_a_stage() {
    for example in Example::all() {
        let scene = without_script(example.scene());
        let stage = staged(&scene);
        let mut studio = play(&scene, 32.0, Transform::IDENTITY);
        (0..STEPS).for_each(|_| studio.app.update());
        let (counts, unit) = (stage.world().counts(), 32.0 / scene.world.units_per_meter);
        assert_eq!(studio.counts(), [counts.bodies, counts.shapes, counts.joints], "{example:?}");
        let error = greatest_error(&stage, |name| marks(twin(&mut studio, name), unit));
        assert!(error < 1e-5 || error < 3.0 * sensitivity(scene, &stage), "{example:?} is off by {error}");
    }
}

/// All that a world is made of, as words and numbers. Tags and scopes are left out, since in Bevy they are entities.
fn description(world: &stun2d::World) -> Vec<String> {
    let mut scene = Scene::from_world(world);
    scene.warnings.clear();
    // The plugin always sets gravity, even to the default.
    scene.world.gravity = Some(world.gravity());
    let text = format!("{scene:#?}");
    let lines = text.lines().map(str::trim).filter(|line| !line.starts_with("tag:") && !line.starts_with("scope:"));
    lines
        .flat_map(|line| line.split([' ', ',', '(', ')', '[', ']']))
        .filter(|it| !it.is_empty())
        .map(Into::into)
        .collect()
}

#[track_caller]
fn expect_same_world(mut studio: Studio, expected: &stun2d::World) {
    studio.physics_mut().set_paused(true);
    studio.app.update();
    studio.physics_mut().set_paused(false);
    let [found, expected] = [studio.physics().engine(), expected].map(description);
    for (index, (a, b)) in found.iter().zip(&expected).enumerate() {
        let are_near = a
            .parse()
            .ok()
            .zip(b.parse().ok())
            .is_some_and(|(a, b): (f32, f32)| (a - b).abs() <= 1e-4 * b.abs().max(1.0));
        assert!(a == b || are_near, "{a} is not {b}, after {}", expected[index.saturating_sub(60)..index].join(" "));
    }
    assert_eq!(found.len(), expected.len());
}

#[test]
fn every_key_of_a_scene_reaches_the_engine() {
    // That sample's track has only one wheel, which the engine refuses.
    let mut common_keys = scene(include_str!("../../../../stun2d-scene/tests/data/everything.json"));
    common_keys.tracks.clear();
    let rare_keys = r#"{
        "bodies": [
            {"name": "cliff", "type": "static", "anchors": [[0, 0]], "shapes": [
                {"type": "chain", "points": [[0, 0], [1, 0], [2, 1]], "edge_material_ids": [3, 4], "hooks": true},
                {"type": "ellipse", "size": [2, 1], "offset": [0, 3], "angle": 1, "material_id": 5, "enabled": false},
                {"type": "circle", "radius": 1, "offset": [0, 6], "sensor": true, "sees_sensors": true}]},
            {"name": "cart", "position": [9, 0], "lock_x": true, "max_speed": 7,
             "floor": {"deceleration": 1, "tyres": [{"position": [1, 0], "grip": 9}]},
             "shapes": [{"type": "box", "size": [2, 1], "static_friction": 0.9}]},
            {"name": "kite", "position": [9, 5], "lock_y": true}],
        "joints": [
            {"type": "motor", "b": "kite", "anchor": [9.5, 5], "angle": 0.5, "start_angle": 5.8},
            {"type": "rope", "b": "cart", "anchor_a": [9, 9], "wrap": true, "enabled": false}],
        "ignored_pairs": [["cart", "kite"]],
        "cords": [
            {"name": "tail", "a": "kite", "anchor_b": [12, 5], "loose_b": true, "length": 4, "thickness": 0.05,
             "links": 4, "break_force": 90, "cuttable": false, "damping": 1, "category": 2, "group": 3},
            {"name": "rag", "anchor_a": [20, 0], "loose_a": true, "anchor_b": [22, 0], "thickness": 0.1, "links": 3}],
        "fields": [{"type": "floor", "min": [5, -2], "max": [12, 2], "velocity": [1, 0], "friction": 0.1}]}"#;
    let track_keys = r#"{
        "bodies": [{"name": "front", "shapes": [{"type": "circle", "radius": 0.5}]},
                   {"name": "back", "position": [2, 0], "shapes": [{"type": "circle", "radius": 0.5}]}],
        "tracks": [{"name": "tread", "wheels": ["front", "back"], "links": 16, "thickness": 0.1, "slack": 0.01,
                    "density": 2, "friction": 1, "break_force": 900, "mask": 3}]}"#;
    let examples = Example::all().iter().map(Example::scene);
    for mut scene in [common_keys, scene(rare_keys), scene(track_keys)].into_iter().chain(examples).map(without_script)
    {
        // The plugin makes gears last.
        scene.joints.sort_by_key(|joint| joint.kind == stun2d::JointKind::Gear);
        expect_same_world(play(&scene, scene.world.units_per_meter, at(0.0, 0.0)), Stage::new(&scene).unwrap().world());
    }
}

#[test]
fn the_transform_of_the_root_places_a_level_as_a_prefab_is_placed() {
    let crane = scene(
        r#"{"bodies": [{"name": "arm", "position": [2, 1], "angle": 0.3, "velocity": [1, 0], "shapes": [
                {"type": "polygon", "points": [[-1, 0], [2, 0], [0, 0.5]], "belts": [{"speed": 1}]}]},
                {"name": "hook", "position": [4, -2], "shapes": [{"type": "circle", "radius": 0.3}]}],
            "joints": [{"type": "revolute", "b": "arm", "anchor": [1, 1], "limit": [0, 1]}],
            "cords": [{"name": "line", "anchor_a": [4, 1], "b": "hook", "thickness": 0.05, "links": 3}],
            "fields": [{"type": "radial", "center": [0, 9], "strength": 5, "radius": 3}]}"#,
    );
    let place = Placement::at([30.0, -7.0]);
    let cases = [
        (at(30.0, -7.0), place),
        (turned(at(30.0, -7.0), 0.7).with_scale(Vec3::splat(2.0)), place.angle(0.7).scale(2.0)),
        (at(30.0, -7.0).with_scale(Vec3::new(-1.0, 1.0, 1.0)), place.mirrored(true)),
        (turned(at(30.0, -7.0), 0.7).with_scale(Vec3::new(1.0, -1.0, 1.0)), place.angle(0.7 + PI).mirrored(true)),
    ];
    for (transform, placement) in cases {
        let mut expected = stun2d::World::with_settings(stun2d::Settings::new().units_per_meter(4.0)).unwrap();
        let copy = ScenePrefab::new(&crane).unwrap().spawn(&mut expected, placement).unwrap();
        let mut studio = play(&crane, 4.0, transform);
        for _ in 0..5 {
            expected.step(1.0 / 60.0).unwrap();
            studio.app.update();
        }
        for (name, id) in copy.bodies() {
            let (expected, found) = (expected.body(id).unwrap(), twin(&mut studio, name));
            near_point(found.center(), expected.center().into(), 0.01);
            near(found.mass(), expected.mass(), 1e-4 * expected.mass());
        }
        let pulls = [studio.physics().engine(), &expected].map(|world| match world.fields().next().unwrap().1.kind {
            stun2d::FieldKind::Radial { center, radius, .. } => (center, radius.unwrap()),
            _ => unreachable!("the scene's field is radial"),
        });
        near_point(pulls[0].0, pulls[1].0.into(), 1e-3);
        near(pulls[0].1, pulls[1].1, 1e-3);
    }
}
