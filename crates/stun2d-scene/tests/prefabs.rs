//! Scenes as prefabs, and prefabs in scene files.

use stun2d::{Placement, Settings, Vec2, World};
use stun2d_scene::{Example, ImportOptions, Scene, ScenePrefab, Stage};

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Two overlapping boxes in one negative group, and a marker.
const ORC: &str = r#"{
    "name": "orc",
    "bodies": [
        {"name": "trunk", "position": [0, 0.5], "shapes": [{"type": "box", "size": [1, 1], "group": -1}]},
        {"name": "head", "position": [0.25, 0.5], "shapes": [{"type": "box", "size": [1, 1], "group": -1}]}
    ],
    "markers": [{"name": "hand", "position": [1, 1], "angle": 0.5, "properties": {"Holds": ["axe", 2.0, null]}}]
}"#;

fn with_orc(more_prefabs: &str, rest: &str) -> Result<Scene, stun2d_scene::Error> {
    let ground = r#"{"type": "static", "position": [0, -0.5], "shapes": [{"type": "box", "size": [90, 1]}]}"#;
    Scene::parse(format!(r#"{{"prefabs": [{ORC}, {more_prefabs}], "bodies": [{ground}], {rest}}}"#))
}

fn run(stage: &mut Stage, steps: usize) {
    (0..steps).for_each(|_| stage.step().unwrap());
}

#[track_caller]
fn assert_at(stage: &Stage, name: &str, expected: [f32; 2]) {
    let position = stage.world().body(stage.body_id(name).expect(name)).unwrap().position();
    assert!(position.distance(expected.into()) < 0.03, "{name} is at {position}");
}

#[test]
fn a_scene_is_spawned_with_its_names_and_markers_in_the_units_of_the_world() -> Outcome {
    let scene = Scene::parse(
        r#"{"world": {"units_per_meter": 10, "gravity": [0, -50], "dt": 0.01},
            "bodies": [{"name": "a", "shapes": [{"type": "circle", "radius": 5}]},
                       {"name": "b", "position": [30, 0], "shapes": [{"type": "circle", "radius": 5}]}],
            "joints": [{"name": "axle", "type": "revolute", "b": "b"}],
            "tracks": [{"name": "belt", "wheels": ["a", "b"], "links": 24, "thickness": 1}],
            "cords": [{"name": "flex", "anchor_a": [50, 0], "length": 20, "thickness": 1}],
            "water": [{"name": "pool", "min": [0, -90], "max": [40, -50]}],
            "fields": [{"name": "fan", "type": "radial", "center": [0, 90], "strength": 1}],
            "markers": [{"name": "door", "position": [10, 20], "angle": 0.25, "points": [[30, 0]]}],
            "actions": [{"do": "remove", "body": "a"}]}"#,
    )?;
    let prefab = ScenePrefab::new(&scene)?;
    let places: Vec<_> = prefab.warnings().iter().filter_map(|line| line.split(':').next()).collect();
    assert_eq!(places.len(), 3);
    assert!(["world.gravity", "world.dt", "actions"].iter().all(|place| places.contains(place)), "{places:?}");

    let mut world = World::with_settings(Settings::new())?;
    prefab.spawn(&mut world, Placement::default())?;
    let copy = prefab.spawn(&mut world, Placement::at([100.0, 0.0]).mirrored(true).scale(2.0))?;
    let is_near = |point: Vec2, expected: [f32; 2]| point.distance(expected.into()) < 1e-3;
    assert!(is_near(world.body(copy.body_id("b").unwrap())?.position(), [94.0, 0.0]));
    assert!(is_near(world.joint(copy.joint_id("axle").unwrap())?.anchors()[0], [94.0, 0.0]));
    assert_eq!(world.track(copy.track_id("belt").unwrap())?.definition().wheels[0], copy.body_id("a").unwrap());
    assert_eq!(world.cord(copy.cord_id("flex").unwrap())?.links().next().map(|it| it.id()), copy.body_id("flex.1"));
    assert_eq!(world.water_at([95.0, -12.0]), copy.water_id("pool"));
    assert_eq!(world.fields().last().map(|(id, _)| id), copy.field_id("fan"));
    assert_eq!(copy.body_id("c"), None);
    let [door] = copy.markers() else { panic!("it has one marker") };
    assert!(is_near(door.position.into(), [98.0, 4.0]) && is_near(door.points[0].into(), [94.0, 0.0]));
    assert_eq!(door.angle, -0.25);
    Ok(())
}

#[test]
fn every_example_and_imported_level_can_be_spawned_mirrored_and_scaled() -> Outcome {
    let open =
        |file| Scene::open(format!("{}/tests/data/{file}", env!("CARGO_MANIFEST_DIR")), &ImportOptions::default());
    let imported = [open("cave.tmx")?, open("cart.rube.json")?];
    for scene in Example::all().iter().map(Example::scene).chain(imported) {
        let (stage, prefab) = (Stage::new(&scene)?, ScenePrefab::new(&scene)?);
        let mut world = World::with_settings(stage.world().settings())?;
        for scale in [0.5, 1.0, 3.0] {
            let copy = prefab.spawn(&mut world, Placement::default().mirrored(true).scale(scale))?;
            for (name, id) in stage.bodies() {
                let (original, copy) = (stage.world().body(id)?, world.body(copy.body_id(name).unwrap())?);
                let center = Vec2::new(-original.center().x, original.center().y) * scale;
                assert!(copy.center().distance(center) < 1e-3, "{name} is at {}, not {center}", copy.center());
                assert!((copy.mass() - scale * scale * original.mass()).abs() <= 1e-3 * copy.mass(), "{name}");
            }
            assert_eq!(world.joints().count(), stage.joints().count());
            world.step(stage.dt())?;
            world.validate()?;
            world.remove_instance(copy.id())?;
        }
    }
    Ok(())
}

#[test]
fn a_file_places_nested_prefabs_and_joins_their_members() -> Outcome {
    let scene = with_orc(
        r#"{"name": "pair", "instances": [{"prefab": "orc"}, {"prefab": "orc", "name": "top", "position": [0, 1]}]}"#,
        r#""instances": [{"prefab": "pair", "position": [9, 0], "mirrored": true, "scale": 2}],
           "joints": [{"name": "pin", "type": "revolute", "b": "pair/orc/trunk"}]"#,
    )?;
    assert_eq!(Scene::parse(scene.to_json())?, scene);
    let mut stage = Stage::new(&scene)?;
    run(&mut stage, 60);
    assert_at(&stage, "pair/top/head", [8.5, 3.0]);
    let markers: Vec<_> = stage.markers().map(|marker| (marker.name.as_deref().unwrap(), marker.position)).collect();
    assert_eq!(markers, [("pair/orc/hand", [7.0, 2.0]), ("pair/top/hand", [7.0, 4.0])]);

    // An export keeps the groups apart from each other, and from those of later instances.
    let mut exported = Scene::from_stage(&stage);
    assert!(exported.warnings.iter().any(|line| line.starts_with("instances")));
    let third = with_orc("", r#""instances": [{"prefab": "orc", "position": [9, 4.2]}]"#)?;
    (exported.prefabs, exported.instances) = (third.prefabs, third.instances);
    let mut stage = Stage::new(&Scene::parse(exported.to_json())?)?;
    run(&mut stage, 60);
    assert_at(&stage, "pair/top/head", [8.5, 3.0]);
    assert_at(&stage, "orc/trunk", [9.0, 4.5]);
    Ok(())
}

#[test]
fn actions_spawn_and_remove_instances_also_across_a_save() -> Outcome {
    let scene = with_orc(
        "",
        r#""actions": [
            {"step": 20, "do": "set", "body": "orc#2/head", "position": [7, 0.5]},
            {"step": 0, "do": "spawn", "prefab": "orc"},
            {"step": 10, "do": "spawn", "prefab": "orc", "position": [0, 1]},
            {"step": 30, "do": "shatter", "body": "orc/head", "pieces": 3},
            {"step": 40, "do": "remove", "instance": "orc"},
            {"step": 41, "do": "remove", "instance": "orc"}]"#,
    )?;
    let (mut stage, mut resumed) = (Stage::new(&scene)?, Stage::new(&scene)?);
    run(&mut stage, 35);
    assert_at(&stage, "orc#2/trunk", [0.0, 1.5]);
    assert_eq!(stage.world().body(stage.body_id("orc/head.3").unwrap())?.instance(), stage.instance_id("orc"));
    resumed.resume(&stage.save())?;
    assert!(resumed.markers().eq(stage.markers()));
    for stage in [&mut stage, &mut resumed] {
        run(stage, 60);
        assert_eq!(stage.bodies().map(|(name, _)| name).collect::<Vec<_>>(), ["body#1", "orc#2/trunk", "orc#2/head"]);
        assert_at(stage, "orc#2/trunk", [0.0, 0.5]);
        assert_at(stage, "orc#2/head", [7.0, 0.5]);
        assert_eq!((stage.markers().count(), stage.take_warnings().len()), (1, 1));
    }
    assert_eq!(stage.world().state_hash(), resumed.world().state_hash());
    Ok(())
}

#[test]
fn a_fault_is_reported_at_its_place() {
    for (prefabs, rest, place, cause) in [
        ("", r#""instances": [{"prefab": "ork"}]"#, "instances[0].prefab", "did you mean `orc`"),
        ("", r#""instances": [{"prefab": "orc", "scale": 0}]"#, "instances[0].scale", "give a number"),
        ("", r#""actions": [{"do": "spawn", "prefab": "orc", "scale": -1}]"#, "actions[0].scale", "give a number"),
        ("", r#""actions": [{"do": "remove", "instance": "orc"}]"#, "actions[0].instance", "no instance"),
        (r#"{"name": "orc"}"#, "", "prefabs[1].name", "twice"),
        (r#"{"name": "a", "instances": [{"prefab": "a"}]}"#, "", "prefabs[1].instances[0].prefab", "before"),
        (r#"{"name": "a", "actions": []}"#, "", "prefabs[1]", "unknown key"),
        (r#"{"name": "a", "bodies": [{"mass": -1}]}"#, "", "prefabs[1].bodies[0].mass", "give"),
        (r#"{"name": "a", "markers": [{"position": [3e38, 0]}]}"#, "", "prefabs[1].markers[0]", "out of range"),
    ] {
        let error = with_orc(prefabs, rest).and_then(|scene| Stage::new(&scene)).unwrap_err();
        assert!(error.place() == place && error.cause().contains(cause), "{error}");
    }
}

#[test]
fn prefabs_within_prefabs_are_refused_before_they_explode() -> Outcome {
    let level = |depth: usize| {
        let inner = vec![format!(r#"{{"prefab": "p{depth}"}}"#); 10].join(",");
        format!(r#"{{"name": "p{}", "instances": [{inner}]}}"#, depth + 1)
    };
    let levels: Vec<_> = (0..40).map(level).collect();
    let scene = with_orc(&format!(r#"{{"name": "p0", "bodies": [{{}}]}}, {}"#, levels.join(",")), "")?;
    let error = Stage::new(&scene).unwrap_err();
    assert!(error.cause().contains("100 MB"), "{error}");
    assert_eq!(ScenePrefab::new(&scene).unwrap_err(), error);
    Ok(())
}
