//! The keys and actions that scale bodies, ignore pairs, switch shapes and joints, and give material ids.

use serde_json::{Value, json};
use stun2d_scene::{Scene, Stage};

fn stage(scene: &Value) -> Stage {
    Stage::new(&Scene::parse(scene.to_string()).unwrap()).unwrap()
}

#[test]
fn the_actions_reach_the_world_and_an_export_keeps_what_they_did() {
    let boxes = json!([{"type": "box", "size": [1, 1]}, {"type": "box", "size": [1, 1], "offset": [1, 0]}]);
    let mut stage = stage(&json!({
        "bodies": [
            {"name": "egg", "shapes": [{"type": "ellipse", "size": [2, 1], "material_id": 4}]},
            {"name": "cart", "position": [9, 0], "shapes": boxes},
            {"name": "road", "type": "static", "position": [0, -5],
             "shapes": [{"type": "chain", "points": [[0, 0], [1, 0], [2, 0]], "edge_material_ids": [1, 2]}]}
        ],
        "joints": [{"name": "pin", "type": "weld", "b": "cart"}],
        "ignored_pairs": [["egg", "road"], ["cart", "road"]],
        "actions": [
            {"do": "scale", "body": "egg", "value": [-2, 2]},
            {"do": "set_shape", "body": "cart", "shape": 1, "enabled": false},
            {"do": "set_joint", "joint": "pin", "enabled": false},
            {"do": "ignore_pair", "a": "road", "b": "cart", "ignore": false},
            {"do": "ray", "from": [1.5, -4], "to": [1.5, -6]}
        ]
    }));
    stage.step().unwrap();
    assert_eq!(json!(stage.events()[0])["material_id"], 2);
    let copy = Stage::new(&Scene::parse(Scene::from_stage(&stage).to_json()).unwrap()).unwrap();
    for stage in [stage, copy] {
        let (world, [egg, cart, road]) =
            (stage.world(), ["egg", "cart", "road"].map(|name| stage.body_id(name).unwrap()));
        assert!((world.body(egg).unwrap().mass() - std::f32::consts::TAU).abs() < 1e-4);
        assert_eq!(world.body(cart).unwrap().mass(), 1.0);
        assert_eq!(world.ignored_pairs().collect::<Vec<_>>(), [[egg, road]]);
        assert!(world.joints().all(|joint| !joint.is_enabled()));
        assert_eq!(world.shapes().map(|shape| shape.material_id()).max(), Some(4));
    }
}

#[test]
fn a_motor_joint_keeps_its_anchor_and_its_offset() {
    let stage = stage(&json!({
        "bodies": [{"name": "arm", "position": [3, 0]}],
        "joints": [{"type": "motor", "b": "arm", "anchor": [4, 0], "angle": 1}]
    }));
    let joint = stage.world().joints().next().unwrap();
    assert_eq!(joint.local_anchors()[1], [1.0, 0.0].into());
    assert!(joint.target().unwrap().distance([3.0, 0.0].into()) < 1e-6);
}

#[test]
fn a_belt_on_a_sensor_is_dropped_with_a_warning() {
    let body = json!({"shapes": [{"type": "circle", "radius": 1, "sensor": true, "belts": [{"speed": 1}]}]});
    let file = json!({"bodies": [body], "actions": [{"do": "add", "bodies": [body]}]});
    let scene = Scene::parse(file.to_string()).unwrap();
    assert_eq!(scene.warnings.iter().filter(|warning| warning.contains("`floor` field")).count(), 2);
    assert!(Stage::new(&scene).is_ok());
}

#[test]
fn a_bad_value_is_named() {
    for (key, value, place) in [
        ("ignored_pairs", json!([["ball", "nobody"]]), "ignored_pairs[0]"),
        ("actions", json!([{"do": "scale", "body": "ball", "value": [0, 1]}]), "actions[0].value"),
        ("actions", json!([{"do": "set_shape", "body": "ball", "shape": 3, "enabled": true}]), "actions[0].shape"),
        ("actions", json!([{"do": "set_shape", "body": "ball", "material_id": 70000}]), "actions[0].material_id"),
    ] {
        let file = json!({"bodies": [{"name": "ball"}], key: value}).to_string();
        let error = Scene::parse(file).and_then(|scene| Stage::new(&scene).map(drop)).unwrap_err();
        assert!(error.to_string().contains(place), "{error}");
    }
}
