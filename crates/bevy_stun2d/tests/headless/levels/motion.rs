//! A level in Bevy is the same world as its scene is without Bevy.

use super::{Studio, scene};
use crate::common::*;
use bevy_time::{Fixed, Time, TimeUpdateStrategy};
use std::time::Duration;
use stun2d::Placement;
use stun2d_scene::{Example, Scene, ScenePrefab, Stage};

/// Long enough for a fall of almost a metre.
const STEPS: u32 = 25;
/// For a scene with soft bodies or a pool, whose steps cost many times as much. All of it has moved by then.
const COSTLY_STEPS: u32 = 2;

fn steps(scene: &Scene) -> u32 {
    let has_pool = scene.liquids.iter().any(|liquid| liquid.min.is_some());
    if has_pool || !scene.soft_bodies.is_empty() { COSTLY_STEPS } else { STEPS }
}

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

/// The body that a stage gives this name. A link or a cell is named after what it belongs to, and counted from 1.
fn twin<'a>(studio: &'a mut Studio, name: &str) -> stun2d::BodyRef<'a> {
    let Some((whole, number)) = name.rsplit_once('.') else {
        let bodies = studio.all_named(name);
        return bodies.into_iter().find_map(|entity| studio.physics().body(entity)).unwrap();
    };
    let (whole, index) = (studio.named(whole), number.parse::<usize>().unwrap() - 1);
    let in_cord = studio.physics().cord(whole).and_then(|cord| cord.links().nth(index));
    let in_soft_body = || studio.physics().soft_body(whole)?.cells().nth(index);
    in_cord.or_else(in_soft_body).or_else(|| studio.physics().track(whole)?.links().nth(index)).unwrap()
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
    (0..steps(scene)).for_each(|_| stage.step().unwrap());
    stage
}

/// How much a scene magnifies rounding: the error that comes of starting its dynamic bodies a micrometre higher.
fn sensitivity(mut scene: Scene, stage: &Stage) -> f32 {
    let moving = scene.bodies.iter_mut().filter(|body| body.kind == stun2d::BodyType::Dynamic);
    moving.for_each(|body| body.position.y += 1e-6);
    scene.soft_bodies.iter_mut().for_each(|soft| soft.position.y += 1e-6);
    let nudged = staged(&scene);
    greatest_error(stage, |name| marks(nudged.world().body(nudged.body_id(name).unwrap()).unwrap(), 1.0))
}

#[test]
fn every_example_moves_as_it_does_on_a_stage() {
    for example in Example::all() {
        let scene = without_script(example.scene());
        let stage = staged(&scene);
        let mut studio = play(&scene, 32.0, Transform::IDENTITY);
        (0..steps(&scene)).for_each(|_| studio.app.update());
        let (counts, unit) = (stage.world().counts(), 32.0 / scene.world.units_per_meter);
        assert_eq!(studio.counts(), [counts.bodies, counts.shapes, counts.joints], "{example:?}");
        let error = greatest_error(&stage, |name| marks(twin(&mut studio, name), unit));
        assert!(error < 1e-5 || error < 3.0 * sensitivity(scene, &stage), "{example:?} is off by {error}");
        for (found, expected) in studio.physics().engine().liquids().zip(stage.world().liquids()) {
            let sum = |liquid: stun2d::LiquidRef| liquid.particles().map(|it| Vec2::from(it.velocity)).sum::<Vec2>();
            let count = expected.particles().count();
            assert_eq!(found.particles().count(), count, "{example:?}");
            near_point(sum(found) / unit, sum(expected).into(), 1e-4 * count as f32);
        }
    }
}

/// All that a world is made of, as words and numbers. Tags and scopes are left out, since in Bevy they are entities.
fn description(world: &stun2d::World) -> Vec<String> {
    let mut scene = Scene::from_world(world);
    scene.warnings.clear();
    // The plugin always sets gravity, even to the default.
    scene.world.gravity = Some(world.gravity());
    // A collider holds a box as a polygon.
    scene.soft_bodies.iter_mut().for_each(|it| it.shape = Collider::from(it.shape.clone()).parts()[0].clone());
    let text = format!("{scene:?}");
    let mut words = text.as_bytes().split(|letter| matches!(letter, b' ' | b',' | b'(' | b')' | b'[' | b']'));
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        match word {
            b"" => {}
            b"tag:" | b"scope:" => _ = words.next(),
            _ => kept.push(String::from_utf8(word.to_vec()).unwrap()),
        }
    }
    kept
}

#[track_caller]
fn expect_same_world(mut studio: Studio, expected: &stun2d::World) {
    studio.physics_mut().set_paused(true);
    studio.app.update();
    studio.physics_mut().set_paused(false);
    let [found, expected] = [studio.physics().engine(), expected].map(description);
    for (index, (a, b)) in found.iter().zip(&expected).enumerate().filter(|(_, (a, b))| a != b) {
        let are_near = a
            .parse()
            .ok()
            .zip(b.parse().ok())
            .is_some_and(|(a, b): (f32, f32)| (a - b).abs() <= 1e-4 * b.abs().max(1.0));
        assert!(are_near, "{a} is not {b}, after {}", expected[index.saturating_sub(60)..index].join(" "));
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

#[test]
fn liquids_and_soft_bodies_are_placed_and_converted_with_their_joints() {
    let kitchen = scene(
        r#"{"soft_bodies": [{"name": "pudding", "position": [2, 0], "velocity": [1, 0], "stiffness": 50,
                "cell_size": 0.5, "shape": {"type": "polygon", "points": [[0, 0], [2, 0], [0, 1]]}, "tag": 7}],
            "joints": [{"name": "pin", "type": "revolute", "b": "pudding", "anchor": [3.5, 0.1]},
                       {"name": "string", "type": "rope", "b": "pudding.1", "anchor_a": [2, 5]}],
            "liquids": [{"name": "milk", "min": [5, 0], "max": [5.2, 0.3], "velocity": [1, 0], "points": [[9, 0]],
                "viscosity": 0.1, "surface_tension": 0.2, "properties": {"class": "drink"},
                "emitters": [{"position": [7, 1], "velocity": [1, -1], "width": 0.2}],
                "drains": [{"min": [1, -3], "max": [2, -2]}]}]}"#,
    );
    // Lengths grow 8 times, times 2 times, and so speeds 4 times.
    let mut studio = play(&kitchen, 2.0, at(100.0, 0.0).with_scale(Vec3::new(-4.0, 4.0, 1.0)));
    studio.physics_mut().set_paused(true);
    studio.app.update();
    let [pudding, milk, pin, string] = ["pudding", "milk", "pin", "string"].map(|name| studio.named(name));
    assert_eq!(studio.get::<LevelProperties>(pudding).tag, 7);
    assert_eq!(studio.get::<LevelProperties>(milk).class(), Some("drink"));

    let (physics, placed) = (studio.physics(), |x: f32, y: f32| [100.0 - 8.0 * x, 8.0 * y]);
    let soft = physics.soft_body(pudding).unwrap();
    near(soft.mass(), 64.0, 0.5);
    near_point(soft.center(), placed(2.0 + 2.0 / 3.0, 1.0 / 3.0), 0.05);
    near_point(soft.velocity(), [-4.0, 0.0], 1e-4);
    assert_eq!((soft.definition().stiffness, soft.definition().cell_size), (Some(50.0 * 16.0), Some(4.0)));
    let pin = physics.joint(pin).unwrap();
    near_point(pin.anchors()[1], placed(3.5, 0.1), 1e-3);
    assert_eq!(pin.b().id(), soft.cell_at(placed(3.5, 0.1)).unwrap().id());
    assert_eq!(physics.joint(string).unwrap().b().tag(), pudding.to_bits());

    let liquid = physics.liquid(milk).unwrap();
    let stun2d::Liquid { viscosity, surface_tension, emitters, drains, .. } = liquid.definition();
    near(liquid.area_in(&stun2d::Shape::rect(1.6, 2.4).offset(placed(5.1, 0.15))).unwrap(), 0.06 * 64.0, 1e-3);
    near(liquid.area(), 0.07 * 64.0, 1e-3);
    liquid.particles().for_each(|particle| near_point(particle.velocity, [-4.0, 0.0], 1e-4));
    near(*viscosity, 0.1 * 32.0, 1e-4);
    near(*surface_tension, 0.2 * 128.0, 1e-4);
    near_point(emitters[0].position, placed(7.0, 1.0), 1e-4);
    near_point(emitters[0].velocity, [-4.0, -4.0], 1e-4);
    near(emitters[0].width, 1.6, 1e-4);
    near_point(drains[0].min, placed(2.0, -3.0), 1e-4);

    let error = Level::new(scene(r#"{"liquids": [{"density": -1}]}"#)).unwrap_err();
    assert_eq!(error.place(), "liquids[0].density");
}
