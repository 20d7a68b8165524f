//! Anchors, fills and bent slices in scene files.

use serde_json::{Value, json};
use stun2d_scene::{Scene, Stage};

fn stage(actions: Value) -> Result<Stage, stun2d_scene::Error> {
    let land = json!({"name": "land", "type": "static", "cuttable": true, "anchors": [[0, -1]],
        "shapes": [{"type": "box", "size": [8, 4]}]});
    Stage::new(&Scene::parse(json!({"bodies": [land], "actions": actions}).to_string())?)
}

#[test]
fn the_land_keeps_its_name_and_what_falls_is_named_after_it() {
    let mut stage = stage(json!([{"do": "slice", "points": [[2, 3], [2, 1], [5, 1]]},
        {"do": "fill", "body": "land", "shape": {"type": "box", "size": [1, 3], "offset": [0, 9]}}]))
    .unwrap();
    stage.step().unwrap();
    let body = |name| stage.world().body(stage.body_id(name).unwrap()).unwrap();
    assert_eq!([body("land").area(), body("land.1").mass(), body("land.2").mass()].map(f32::round), [30.0, 2.0, 3.0]);
}

#[test]
fn a_slice_needs_either_two_ends_or_points() {
    let both = json!({"do": "slice", "from": [0, 0], "to": [1, 0], "points": [[0, 0], [1, 1]]});
    for action in [both, json!({"do": "slice", "from": [0, 0]}), json!({"do": "slice"})] {
        let error = stage(json!([action])).err().unwrap().to_string();
        assert!(error.contains("give either `from` and `to`, or `points`"), "{error}");
    }
}
