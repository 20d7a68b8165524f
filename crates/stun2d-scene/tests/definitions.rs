//! The engine's definitions in a scene: the keys that the wrappers hide, and where the format has its own meaning.

use serde_json::{Value, json};
use stun2d::{Aabb, Basin, Body, Joint, Shape, Track, Water, World};
use stun2d_scene::{Error, SCHEMA, Scene, Stage};

fn parse(file: &Value) -> Scene {
    Scene::parse(file.to_string()).unwrap()
}

fn after(steps: u32, file: &Value) -> Stage {
    let mut stage = Stage::new(&parse(file)).unwrap();
    (0..steps).for_each(|_| stage.step().unwrap());
    stage
}

/// Two wheels, `left` and `right`, and one more key of the scene.
fn wheels_with(key: &str, value: Value) -> Value {
    let wheel = |name, x| json!({"name": name, "position": [x, 0], "shapes": [{"type": "circle", "radius": 1}]});
    json!({"version": 1, "bodies": [wheel("left", -2), wheel("right", 2)], key: value})
}

fn refusal(scene: &Scene) -> Error {
    Stage::new(scene).unwrap_err()
}

#[test]
fn the_keys_that_the_engine_adds_reach_the_world_and_are_written() {
    let track = json!({"name": "tread", "wheels": ["left", "right"], "links": 30, "thickness": 0.1,
        "category": 2, "mask": 3, "group": 4, "break_force": 500, "tag": 6});
    let mut file = wheels_with("tracks", json!([track]));
    file["water"] = json!([{"name": "pond", "min": [0, 0], "max": [1, 1], "tag": 7}]);
    let disc = json!({"type": "circle", "center": [0, 9], "radius": 1, "offset": [1, 0], "hooks": true});
    file["bodies"].as_array_mut().unwrap().push(json!({"name": "disc", "shapes": [disc]}));
    assert_eq!(parse(&file).to_json().parse::<Value>().unwrap(), file);

    let stage = after(0, &file);
    let world = stage.world();
    let track = world.track(stage.track_id("tread").unwrap()).unwrap().definition();
    assert_eq!((track.filter.category, track.break_force, track.tag), (2, Some(500.0), 6));
    assert_eq!(world.water(stage.water_id("pond").unwrap()).unwrap().tag, 7);
    let disc = world.body(stage.body_id("disc").unwrap()).unwrap();
    assert!(disc.center().distance([1.0, 9.0].into()) < 1e-5 && disc.shapes().all(|shape| shape.has_hooks()));
}

#[test]
fn shapes_in_a_bodys_definition_come_before_its_own() {
    for definition in [Body::dynamic(), Body::fixed()] {
        let mut scene = Scene::default();
        scene.bodies.push(definition.shape(Shape::circle(1.0).tag(2)).into());
        scene.bodies[0].definition.shapes.push(Shape::circle(1.0).tag(1));
        for scene in [Scene::parse(scene.to_json()).unwrap(), scene] {
            let world = Stage::new(&scene).unwrap().into_world();
            let shapes = world.bodies().flat_map(|body| body.shapes());
            assert_eq!(Vec::from_iter(shapes.map(|shape| shape.tag())), [1, 2]);
        }
    }
}

#[test]
fn an_id_in_a_definition_is_refused_until_a_name_replaces_it() {
    let id = World::default().add_body(Body::dynamic()).unwrap();
    let mut scene = parse(&wheels_with("joints", json!([])));
    let assert_refused = |scene: &Scene, place: &str| {
        assert_eq!(refusal(scene).place(), place);
        assert!(Scene::parse(scene.to_json()).unwrap_err().place().starts_with(place));
    };

    scene.joints.push(Joint::weld(Some(id), id, [0.0, 0.0]).into());
    scene.joints[0].b = Some("right".to_owned());
    assert_refused(&scene, "joints[0].a");
    scene.joints[0].a = Some("left".to_owned());
    scene.tracks.push(Track::new([id], 30, 0.1).into());
    scene.tracks[0].name = "tread".to_owned();
    assert_refused(&scene, "tracks[0].wheels");
    scene.tracks[0].wheels = vec!["left".to_owned(), "right".to_owned()];

    let hash = |scene: &Scene| Stage::new(scene).unwrap().world().state_hash();
    assert_eq!(hash(&Scene::parse(scene.to_json()).unwrap()), hash(&scene));
}

#[test]
fn the_schema_has_names_where_the_engine_has_ids() {
    let types = &SCHEMA.parse::<Value>().unwrap()["$defs"];
    assert_eq!(types["Joint"]["properties"]["b"]["type"][0], "string");
    assert_eq!(types["Track"]["properties"]["wheels"]["items"]["type"], "string");
    assert_eq!(types["Body"]["properties"]["shapes"]["items"]["$ref"], "#/$defs/Shape");
    assert!(types["Shape"]["properties"]["name"].is_object());
    assert!(!SCHEMA.contains("BodyId") && !SCHEMA.contains("[`") && !SCHEMA.contains("crate::"));
}

#[test]
fn keys_that_the_format_ignores_have_no_effect() {
    let cases = [
        (json!({"type": "motor", "b": "right", "anchor_b": [0, 1]}), json!({"anchor_a": [5, 5]})),
        (json!({"type": "target", "b": "right", "target": [4, 4]}), json!({"a": "left"})),
        (json!({"type": "gear", "joint_a": "left", "joint_b": "right"}), json!({"a": "left", "b": "nothing"})),
    ];
    let hash = |joint: &Value| {
        let axle = |name| json!({"name": name, "type": "revolute", "b": name, "motor": {"speed": 1, "max": 1}});
        after(20, &wheels_with("joints", json!([axle("left"), axle("right"), joint]))).world().state_hash()
    };
    for (mut joint, ignored) in cases {
        let plain = hash(&joint);
        joint.as_object_mut().unwrap().extend(ignored.as_object().unwrap().clone());
        assert_eq!(hash(&joint), plain, "{joint}");
    }
}

#[test]
fn a_definition_that_contradicts_itself_is_refused_with_its_place() {
    let joints = [
        (json!({"type": "weld", "b": "left", "anchor": [0, 0], "anchor_b": [1, 1]}), "anchor", "anchor and anchor_b"),
        (json!({"type": "wheel", "b": "left", "axis": [0, 1], "local_axis": [0, 1]}), "axis", "axis and local_axis"),
        (json!({"type": "prismatic", "b": "left"}), "axis", "is missing"),
        (json!({"type": "rope", "b": "left"}), "anchor_a", "is missing"),
    ];
    for (joint, key, cause) in joints {
        let error = refusal(&parse(&wheels_with("joints", json!([joint]))));
        assert!(error.place() == format!("joints[0].{key}") && error.cause().contains(cause), "{error}");
    }
    let belt =
        json!({"bodies": [{"shapes": [{"type": "circle", "radius": 1, "belts": [{"speed": 1, "speed_end": 2}]}]}]});
    assert_eq!(refusal(&parse(&belt)).place(), "bodies[0].shapes[0].belts[0].speed_end");
}

#[test]
fn set_water_changes_only_the_keys_that_it_gives() {
    let corners = [[0.0, 0.0], [2.0, -2.0], [4.0, 0.0]];
    let file = |mut action: Value| {
        (action["step"], action["do"], action["water"]) = (json!(0), json!("set_water"), json!("pond"));
        let pond = json!({"name": "pond", "points": corners, "density": 0.3, "drag": 5});
        json!({"version": 1, "water": [pond], "actions": [action]})
    };
    let pond = || Water::polygon(corners).density(0.3).drag(5.0);
    let cases = [
        (json!({"drag": 1, "viscosity": 0.1, "tag": u64::MAX}), pond().drag(1.0).viscosity(0.1).tag(u64::MAX)),
        (json!({"max": [4, 1]}), pond().basin(Basin::Rect(Aabb::new([0.0, -2.0], [4.0, 1.0])))),
        (
            json!({"points": [[0, 0], [1, -1], [2, 0]]}),
            pond().basin(Water::polygon([[0.0, 0.0], [1.0, -1.0], [2.0, 0.0]]).basin),
        ),
        (json!({"current": [7.038531e-26, 0]}), pond().current([7.038531e-26, 0.0])),
    ];
    for (keys, wanted) in cases {
        let scene = parse(&file(keys.clone()));
        assert_eq!(Scene::parse(scene.to_json()).as_ref(), Ok(&scene));
        assert_eq!(after(1, &file(keys)).world().waters().next().unwrap().1, &wanted);
    }
    assert!(parse(&file(json!({"drag": 0.1}))).to_json().contains(r#""drag": 0.1}"#));
    let error = refusal(&parse(&file(json!({"points": corners, "min": [0, 0]}))));
    assert!(error.place() == "actions[0]" && error.cause().contains("`points` and `min`"), "{error}");
}
