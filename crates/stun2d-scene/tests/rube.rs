//! Importing R.U.B.E. exports.

use std::f32::consts::PI;

use serde_json::{Value, json};
use stun2d_scene::{Scene, Stage};

const CART: &str = include_str!("data/cart.rube.json");

fn converted(text: &str) -> Value {
    Scene::parse(text).unwrap().to_json().parse().unwrap()
}

fn with_joint(keys: &str) -> String {
    format!(
        r#"{{"body": [{{"name": "a"}}, {{"name": "b", "type": 2}}], "joint": [{{"name": "j", "bodyB": 1, {keys}}}]}}"#
    )
}

#[test]
fn fixtures_take_the_formats_own_defaults() {
    let scene = converted(CART);
    assert_eq!(scene["world"], json!({"gravity": [0, -10]}));
    let shapes = json!([
        {"type": "segment", "points": [[-5, 0], [5, 0]], "density": 0, "friction": 0},
        {"type": "chain", "points": [[0, 2], [1, 2], [1, 3]], "loop": true, "density": 0, "friction": 0.2},
        {"type": "chain", "points": [[4, 2], [5, 2], [5, 3]], "loop": true, "density": 0, "friction": 0, "category": 2, "mask": 5},
        {"type": "segment", "points": [[7, 0], [8, 1]], "density": 0, "friction": 0, "sensor": true, "group": -1},
    ]);
    assert_eq!(scene["bodies"][0], json!({"name": "ground", "type": "static", "shapes": shapes}));
    assert_eq!(converted(r#"{"body": []}"#)["world"], json!({"gravity": [0, 0], "sleep": false}));
}

#[test]
fn only_dynamic_polygons_grow_by_box2ds_skin() {
    let corners = |kind: u8, x: &[i8], y: &[i8]| {
        let file = json!({"body": [{"type": kind, "fixture": [{"polygon": {"vertices": {"x": x, "y": y}}}]}]});
        converted(&file.to_string())["bodies"][0]["shapes"][0]["points"].take()
    };
    let (low, high) = (-0.005, 1.005);
    assert_eq!(corners(2, &[0, 1, 1, 0], &[0, 0, 1, 1]), json!([[low, low], [high, low], [high, high], [low, high]]));
    assert_eq!(corners(2, &[0, 0, 1, 1], &[0, 1, 1, 0]), json!([[low, low], [low, high], [high, high], [high, low]]));
    assert_eq!(corners(0, &[0, 1, 1, 0], &[0, 0, 1, 1]), json!([[0, 0], [1, 0], [1, 1], [0, 1]]));
    let needle = corners(2, &[0, 100, 0], &[0, 0, 1])[1][0].as_f64().unwrap();
    assert!((100.0..100.015).contains(&needle), "{needle}");
}

#[test]
fn inertia_and_velocity_move_from_the_origin_to_the_centre() {
    let body = &Scene::parse(CART).unwrap().bodies[1];
    assert_eq!((body.mass, body.center_of_mass), (Some(2.0), Some([0.5, 0.0].into())));
    assert_eq!(body.inertia, Some(0.75 - 2.0 * 0.5 * 0.5));
    assert_eq!(body.velocity, [0.0, 3.0 * 0.5].into());
}

#[test]
fn a_body_that_says_nothing_is_asleep_and_weighs_a_kilogram() {
    let body = json!({"name": "part_2", "lock_rotation": true, "awake": false, "mass": 1, "center_of_mass": [0, 0]});
    assert_eq!(converted(r#"{"allowSleep": true, "body": [{"name": "part_2", "type": 2}]}"#)["bodies"][0], body);
    assert!(Scene::parse(CART).unwrap().bodies[2].awake, "a gear joins it to a body that is awake");
}

#[test]
fn custom_properties_are_kept() {
    assert_eq!(converted(CART)["bodies"][1]["properties"], json!({"grip": 0.1, "grip_2": 2, "aim": [0.0, 0.0]}));
}

#[test]
fn repeats_are_numbered_without_taking_another_name() {
    let scene =
        Scene::parse(r#"{"body": [{"name": "a"}, {"name": "a"}, {}, {"name": "a_2"}, {"name": "body_2"}]}"#).unwrap();
    let names: Vec<_> = scene.bodies.iter().filter_map(|body| body.name.as_deref()).collect();
    assert_eq!(names, ["a", "a_3", "body_2_2", "a_2", "body_2"]);
}

#[test]
fn a_gear_comes_after_the_joints_that_it_couples() {
    let joints = json!([
        {"name": "pin", "type": "revolute", "a": "ground", "b": "part", "local_anchor_a": [1, 4], "local_anchor_b": [0, 0],
         "reference_angle": 0.5, "limit": [-1, 4]},
        {"name": "pin_2", "type": "prismatic", "a": "ground", "b": "part_2", "local_anchor_a": [0, 0], "local_anchor_b": [0, 0],
         "local_axis": [0, 1], "reference_angle": 0, "motor": {"speed": 0, "max": 7}},
        {"name": "joint_0", "type": "gear", "joint_a": "pin", "joint_b": "pin_2", "ratio": 2},
    ]);
    assert_eq!(converted(CART)["joints"], joints);
}

#[test]
fn every_kind_of_joint_is_carried_over() {
    let spring = json!({"hertz": 4, "damping": 0.5});
    let cases = [
        (r#""type": "distance", "length": 2"#, json!({"type": "distance", "length": 2, "spring": null})),
        (r#""type": "distance", "length": 2, "frequency": 4, "dampingRatio": 0.5"#, json!({"spring": spring})),
        (r#""type": "rope", "maxLength": 3"#, json!({"type": "rope", "length": 3})),
        (r#""type": "weld", "refAngle": 1"#, json!({"type": "weld", "reference_angle": 1})),
        (r#""type": "weld", "frequency": 4, "dampingRatio": 0.5"#, json!({"type": "revolute", "spring": spring})),
        (r#""type": "friction", "maxForce": 1, "maxTorque": 2"#, json!({"max_force": 1, "max_torque": 2})),
        (
            r#""type": "wheel", "localAxisA": {"y": 1}, "springFrequency": 4, "springDampingRatio": 0.5,
               "enableMotor": true, "motorSpeed": -3, "maxMotorTorque": 8"#,
            json!({"type": "wheel", "local_axis": [0, 1], "spring": spring, "motor": {"speed": -3, "max": 8}}),
        ),
        (
            r#""type": "motor", "anchorA": {"x": 2}, "refAngle": 1, "correctionFactor": 0.25"#,
            json!({"type": "motor", "offset": [2, 0], "angle": 1, "correction": 0.25, "local_anchor_a": null}),
        ),
        (r#""type": "motor", "anchorA": {"x": 2}, "linearOffset": {"y": 3}"#, json!({"offset": [0, 3]})),
        (
            r#""type": "pulley", "groundAnchorA": {"y": 5}, "lengthA": 1, "lengthB": 2, "ratio": 3"#,
            json!({"type": "pulley", "ground_a": [0, 5], "length": 7, "limit": [7, 7], "ratio": 3}),
        ),
        (
            r#""type": "mouse", "anchorB": {"x": 1}, "target": {"x": 2}, "maxForce": 9"#,
            json!({"type": "target", "a": null, "b": "b", "anchor": [1, 0], "target": [2, 0], "max_force": 9}),
        ),
    ];
    for (keys, wanted) in cases {
        let joint = &converted(&with_joint(keys))["joints"][0];
        for (key, value) in wanted.as_object().unwrap() {
            assert_eq!(&joint[key], value, "`{key}` of {keys}");
        }
    }
}

#[test]
fn the_bullet_flag_is_ignored_without_a_warning() {
    let flagged = Scene::parse(r#"{"body": [{"type": 2, "bullet": true}]}"#).unwrap();
    assert_eq!(flagged, Scene::parse(r#"{"body": [{"type": 2}]}"#).unwrap());
    assert!(flagged.warnings.is_empty());
}

#[test]
fn what_is_left_out_is_listed() {
    let text = r#"{"stepsPerSecond": 30, "image": [{}], "body": [{"fixture": [{"polygon": {}}]}],
        "joint": [{"type": "elastic"}, {"type": "weld", "bodyB": 5}, {"type": "gear", "joint2": 1}]}"#;
    let scene = Scene::parse(text).unwrap();
    let places: Vec<_> = scene.warnings.iter().filter_map(|warning| warning.split(':').next()).collect();
    assert_eq!(places, ["stepsPerSecond", "image", "body[0].fixture[0]", "joint[0]", "joint[1]", "joint[2]"]);
    assert!(scene.joints.is_empty() && scene.bodies[0].shapes.is_empty());
    assert!(Scene::parse(CART).unwrap().warnings.is_empty());
}

#[test]
fn an_export_may_be_wrapped_in_a_script() {
    assert_eq!(Scene::parse(format!("var scene = {CART};\n")).unwrap(), Scene::parse(CART).unwrap());
}

#[test]
fn bad_values_are_refused_with_their_place() {
    let place = |old: &str, new: &str| Scene::parse(CART.replace(old, new)).unwrap_err().place().to_owned();
    assert_eq!(place("3F000000", "7FC00000"), "body[1].fixture[0].circle.radius");
    assert_eq!(place("C1200000", "-10"), "gravity.y");
    assert_eq!(place("[7, 8]", "[7]"), "body[0].fixture[3].polygon.vertices");
    assert_eq!(place("\"type\": 0", "\"type\": 3"), "body[0].type");
    assert_eq!(place("ground", &"g".repeat(2000)), "body[0].name");
    assert!(Scene::parse(r#"{"metaworld": {}}"#).unwrap_err().cause().contains("export"));
}

#[test]
fn a_polygon_is_the_hull_of_its_points() {
    let corners = |x: &[i8], y: &[i8]| {
        let file = json!({"body": [{"fixture": [{"polygon": {"vertices": {"x": x, "y": y}}}]}]});
        converted(&file.to_string())["bodies"][0]["shapes"][0]["points"].clone()
    };
    let square = json!([[0, 0], [4, 0], [4, 4], [0, 4]]);
    assert_eq!(corners(&[0, 4, 4, 0], &[0, 4, 0, 4]), square, "crossed");
    assert_eq!(corners(&[0, 4, 4, 2, 0], &[0, 0, 4, 1, 4]), square, "concave");
    assert_eq!(corners(&[0, 2, 4, 4, 4, 0], &[0, 0, 0, 4, 4, 4]), square, "with spare points");
    assert_eq!(corners(&[0, 1, 2], &[0, 1, 2]), Value::Null, "flat");
}

/// A disc of radius 0.5 m, which is dynamic and asleep unless `keys` say otherwise.
fn disc(keys: Value) -> Value {
    let mut disc = json!({"type": 2, "massData-mass": 1, "massData-I": 0.2, "fixture": [{"circle": {"radius": 0.5}}]});
    disc.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    disc
}

fn after_steps(file: &Value, steps: usize) -> Stage {
    let mut stage = Stage::new(&Scene::parse(file.to_string()).unwrap()).unwrap();
    (0..steps).for_each(|_| stage.step().unwrap());
    stage
}

fn body<'a>(stage: &'a Stage, name: &str) -> stun2d::BodyRef<'a> {
    stage.world().body(stage.body_id(name).unwrap()).unwrap()
}

#[test]
fn a_hinge_saved_past_half_a_turn_stops_at_its_limit() {
    for angle in [3.3, -3.3, PI, -PI, 3.0 * PI, 20.0] {
        let hinge = json!({"type": "revolute", "bodyB": 1, "refAngle": 0.25, "enableLimit": true,
            "lowerLimit": angle - 0.1, "upperLimit": angle + 0.5, "enableMotor": true, "motorSpeed": 1, "maxMotorTorque": 9});
        let arm = disc(json!({"angle": angle + 0.75, "awake": true}));
        let stage = after_steps(&json!({"body": [{"angle": 0.5}, arm], "joint": [hinge]}), 60);
        let turned = (body(&stage, "body_1").angle() - angle - 0.75).rem_euclid(2.0 * PI);
        assert!((turned - 0.5).abs() < 0.01, "from {angle}, it turned by {turned}");
    }
}

#[test]
fn a_soft_weld_saved_past_half_a_turn_unwinds() {
    let weld = json!({"type": "weld", "bodyB": 1, "frequency": 1, "dampingRatio": 1});
    let file = json!({"body": [{}, disc(json!({"angle": 4, "awake": true}))], "joint": [weld]});
    assert!(body(&after_steps(&file, 5), "body_1").angular_velocity() < -1.0);
    assert!(body(&after_steps(&file, 180), "body_1").angle().abs() < 0.01);
}

#[test]
fn a_motor_joint_unwinds_every_turn() {
    let file = r#"{"allowSleep": true, "gravity": 0, "body": [{"type": 0},
        {"type": 2, "awake": true, "angle": 10, "massData-mass": 1, "massData-I": 1}],
        "joint": [{"type": "motor", "bodyA": 0, "bodyB": 1, "maxTorque": 1000, "correctionFactor": 0.05}]}"#;
    let mut stage = after_steps(&serde_json::from_str(file).unwrap(), 0);
    let mut turned = 0.0f32;
    for _ in 0..300 {
        let before = body(&stage, "body_1").transform().rotation;
        stage.step().unwrap();
        turned += (before.inverse() * body(&stage, "body_1").transform().rotation).angle();
    }
    assert!((turned + 10.0).abs() < 0.01, "{turned}");
}

#[test]
fn a_sleeper_wakes_only_as_in_box2d() {
    let at = |x: f32, kind: u8| disc(json!({"type": kind, "position": {"x": x}}));
    let near = |fixture: Value| json!({"position": {"x": 1.1}, "fixture": [fixture]});
    let rod = json!([{"type": "distance", "bodyB": 1, "length": 5}]);
    let hinge =
        |collides| json!([{"type": "revolute", "bodyB": 1, "anchorA": {"x": 1.1}, "collideConnected": collides}]);
    let cases = [
        ("near a static body", at(1.15, 0), json!([]), true),
        ("near another sleeper", at(1.15, 2), json!([]), true),
        ("far from it", at(1.25, 0), json!([]), false),
        ("near a sensor", near(json!({"circle": {"radius": 0.5}, "sensor": true})), json!([]), false),
        (
            "near what it passes through",
            near(json!({"circle": {"radius": 0.5}, "filter-maskBits": 2})),
            json!([]),
            false,
        ),
        (
            "inside a loop",
            near(json!({"loop": {"vertices": {"x": [-5, 5, 5, -5], "y": [-5, -5, 5, 5]}}})),
            json!([]),
            false,
        ),
        ("joined to a static neighbour", at(1.1, 0), hinge(false), false),
        ("joined to a neighbour that it hits", at(1.1, 0), hinge(true), true),
        ("joined to a sleeper", at(5.0, 2), rod.clone(), false),
        ("joined to what is awake", disc(json!({"position": {"x": 5}, "awake": true})), rod, true),
        ("held by the mouse", json!({}), json!([{"type": "mouse", "bodyA": 1, "frequency": 1}]), true),
    ];
    for (case, other, joints, wakes) in cases {
        for allow_sleep in [true, false] {
            let bodies = json!([disc(json!({})), other]);
            let file = json!({"gravity": {"y": -10}, "allowSleep": allow_sleep, "body": bodies, "joint": joints});
            assert_eq!(body(&after_steps(&file, 3), "body_0").position().y < 0.0, wakes, "{case}, {allow_sleep}");
        }
    }
}

#[test]
fn a_body_that_may_not_sleep_starts_asleep_and_never_sleeps_again() {
    let file = json!({"allowSleep": true, "body": [disc(json!({"allowSleep": false}))]});
    let mut stage = after_steps(&file, 1);
    assert!(!body(&stage, "body_0").is_awake());
    let id = stage.body_id("body_0").unwrap();
    stage.world_mut().body_mut(id).unwrap().set_awake(true);
    (0..120).for_each(|_| stage.step().unwrap());
    assert!(body(&stage, "body_0").is_awake());
}

#[test]
fn a_sleeper_keeps_its_velocity_only_if_it_wakes() {
    let runner = disc(json!({"linearVelocity": {"y": 2}}));
    let wall = disc(json!({"type": 0, "position": {"x": 1.1}}));
    let stage = after_steps(&json!({"allowSleep": true, "body": [runner, wall]}), 1);
    assert_eq!(body(&stage, "body_0").velocity().y, 2.0);

    let lift = json!({"allowSleep": true, "body": [disc(json!({"type": 1, "linearVelocity": {"y": 2}}))]});
    assert_eq!(body(&after_steps(&lift, 3), "body_0").position().y, 0.0);
    assert!(Scene::parse(lift.to_string()).unwrap().warnings[0].contains("velocity is left out"));
}

#[test]
fn a_pulley_never_goes_slack() {
    // With no gravity, only a pulley that pushes can move the second body when the first is thrown up.
    let file = r#"{"allowSleep": true, "gravity": 0, "body": [
        {"type": 2, "awake": true, "position": {"x": -1, "y": 0}, "linearVelocity": {"x": 0, "y": 2}},
        {"type": 2, "awake": true, "position": {"x": 1, "y": 0}}],
        "joint": [{"type": "pulley", "bodyA": 0, "bodyB": 1, "ratio": 1, "lengthA": 5, "lengthB": 5,
        "groundAnchorA": {"x": -1, "y": 5}, "groundAnchorB": {"x": 1, "y": 5}}]}"#;
    let stage = after_steps(&serde_json::from_str(file).unwrap(), 60);
    let [up, down] = ["body_0", "body_1"].map(|name| body(&stage, name).position().y);
    assert!((up - 1.0).abs() < 0.02 && (down + 1.0).abs() < 0.02, "{up} {down}");
}
