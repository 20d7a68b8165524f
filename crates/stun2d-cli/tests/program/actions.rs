//! The script, and the names that it uses.

use super::*;

/// Two boxes of 1 kg, `a` and `b`, far apart and weightless.
fn adrift(actions: Value) -> Desk {
    let bodies = [unit_box("a", [0.0, 0.0]), unit_box("b", [0.0, 100.0])];
    Desk::with(json!({"world": {"gravity": [0, 0]}, "bodies": bodies, "actions": actions}))
}

#[test]
fn an_action_runs_just_before_the_step_after_its_own() {
    let desk = adrift(json!([{"step": 2, "do": "impulse", "body": "a", "value": [3, 0]}]));
    let speeds = desk.frames("--steps 4 --every 1").into_iter().map(|frame| frame["bodies"][0]["velocity"][0].clone());
    assert_eq!(Value::from_iter(speeds), json!([0.0, 0.0, 0.0, 3.0, 3.0]));
}

#[test]
fn until_repeats_an_action_before_each_step_up_to_that_one() {
    let desk = adrift(json!([
        {"step": 10, "until": 40, "do": "force", "body": "a", "value": [4, 0]},
        {"step": 0, "until": u64::MAX, "do": "torque", "body": "b", "value": 0.5},
    ]));
    let bodies = &desk.frame_after(60)["bodies"];
    assert_near(&bodies[0]["velocity"][0], 4.0 * 0.5, 1e-4);
    assert_near(&bodies[1]["angular_velocity"], 0.5 * 6.0, 1e-3);
}

#[test]
fn actions_of_one_step_run_in_file_order_whenever_they_began() {
    let desk = adrift(json!([
        {"step": 3, "do": "set", "body": "a", "velocity": [10, 0]},
        {"step": 0, "until": 4, "do": "impulse", "body": "a", "value": [1, 0]},
    ]));
    assert_near(&desk.frame_after(5)["bodies"][0]["velocity"][0], 11.0, 1e-5);
}

#[test]
fn an_action_on_a_body_that_has_gone_is_skipped_with_one_warning() {
    let desk = adrift(json!([
        {"step": 1, "do": "remove", "body": "a"},
        {"step": 2, "do": "add", "bodies": [unit_box("c", [9.0, 0.0])]},
        {"step": 3, "until": 9, "do": "impulse", "body": "a", "value": [1, 0]},
        {"step": 4, "do": "impulse", "body": "b.2.1", "value": [1, 0]},
    ]));
    let outcome = desk.succeed("run scene.json --json --steps 10");
    let warnings = [
        "warning: scene.json: actions[2]: skipped at step 3: the body `a` is not in the world",
        "warning: scene.json: actions[3]: skipped at step 4: the body `b.2.1` is not in the world",
    ];
    assert_eq!(outcome.err.lines().collect::<Vec<_>>(), warnings);
    let bodies = &outcome.lines_of_json()[0]["bodies"];
    assert_eq!((each(bodies, "name"), each(bodies, "velocity")), (json!(["b", "c"]), json!([[0.0, 0.0], [0.0, 0.0]])));
}

#[test]
fn a_name_is_free_again_once_its_body_has_gone() {
    let desk = adrift(json!([
        {"step": 1, "do": "remove", "body": "a"},
        {"step": 1, "do": "add", "bodies": [unit_box("a", [9.0, 0.0]), {"position": [20, 0]}]},
        {"step": 2, "do": "impulse", "body": "a", "value": [1, 0]},
    ]));
    let bodies = &desk.frame_after(3)["bodies"];
    assert_eq!(each(bodies, "name"), json!(["b", "a", "body#1"]));
    assert_near(&bodies[1]["velocity"][0], 1.0, 1e-5);
}

#[test]
fn a_repeated_add_numbers_its_copies_and_joins_each_to_its_own_joints() {
    let ghost = json!({"name": "bob", "shapes": [{"type": "circle", "radius": 0.5, "group": -1}]});
    let pin = json!({"type": "revolute", "b": "bob", "anchor": [0, 0]});
    let add = json!({"step": 0, "until": 3, "do": "add", "bodies": [ghost], "joints": [pin]});
    let bodies = &Desk::with(json!({"actions": [add]})).frame_after(60)["bodies"];
    assert_eq!(each(bodies, "name"), json!(["bob", "bob#2", "bob#3"]));
    (0..3).for_each(|index| assert_near(&bodies[index]["position"][1], 0.0, 0.01));
}

#[test]
fn a_motor_turns_its_body_until_it_is_changed_or_its_joint_is_removed() {
    let axle =
        json!({"name": "axle", "type": "revolute", "b": "wheel", "anchor": [3, 0], "motor": {"speed": 2, "max": 100}});
    let actions = json!([
        {"step": 30, "do": "set_joint", "joint": "axle", "motor": {"speed": -1, "max": 100}},
        {"step": 60, "do": "remove", "joint": "axle"},
    ]);
    let bodies = [unit_box("wheel", [3.0, 0.0])];
    let scene = json!({"world": {"gravity": [0, -10]}, "bodies": bodies, "joints": [axle], "actions": actions});
    let frames = Desk::with(scene).frames("--steps 90 --every 30");
    assert_near(&frames[1]["bodies"][0]["angular_velocity"], 2.0, 1e-3);
    assert_near(&frames[2]["bodies"][0]["angular_velocity"], -1.0, 1e-3);
    assert_near(&frames[3]["bodies"][0]["velocity"][1], -5.0, 0.01);
}

#[test]
fn set_belt_reverses_what_a_belt_carries() {
    let mut scene = falling_box();
    scene["bodies"][0]["shapes"][0]["belts"] = json!([{"speed": 1, "face": [0, 1]}]);
    scene["actions"] = json!([{"step": 120, "do": "set_belt", "body": "floor", "speed": -2}]);
    let frames = Desk::with(scene).frames("--steps 240 --every 120");
    assert_near(&frames[1]["bodies"][1]["velocity"][0], 1.0, 0.01);
    assert_near(&frames[2]["bodies"][1]["velocity"][0], -2.0, 0.01);
}

#[test]
fn a_ray_reports_the_nearest_hit_in_its_mask_or_a_miss() {
    let mut scene = falling_box();
    scene["bodies"][1]["shapes"][0]["category"] = json!(2);
    scene["actions"] = json!([
        {"step": 0, "do": "ray", "from": [0, 10], "to": [0, -10]},
        {"step": 0, "do": "ray", "from": [0, 10], "to": [0, -10], "mask": 1},
        {"step": 0, "do": "ray", "from": [0, 10], "to": [0, 7]},
    ]);
    let rays = &Desk::with(scene).frame_after(1)["events"];
    assert_eq!(each(rays, "body"), json!(["crate", "floor", null]));
    for (ray, height) in [(&rays[0], 6.0), (&rays[1], 0.0)] {
        assert_near(&ray["distance"], 10.0 - height, 1e-4);
        assert_near(&ray["point"][1], height, 1e-4);
        assert_near(&ray["normal"][1], 1.0, 1e-6);
    }
}

#[test]
fn drop_through_lets_a_body_fall_from_a_one_way_platform_to_the_floor() {
    let mut scene = falling_box();
    let shelf = json!({"type": "box", "size": [4, 0.2], "offset": [0, 5.9], "one_way": [0, 1]});
    scene["bodies"][0]["shapes"].as_array_mut().unwrap().push(shelf);
    scene["actions"] = json!([{"step": 120, "do": "drop_through", "body": "crate"}]);
    let frames = Desk::with(scene).frames("--steps 240 --every 120");
    assert_near(&frames[1]["bodies"][1]["position"][1], 5.5, 0.02);
    assert_near(&frames[2]["bodies"][1]["position"][1], 0.5, 0.02);
}

#[test]
fn shift_origin_moves_everything_and_disturbs_nothing() {
    let mut scene = falling_box();
    scene["actions"] = json!([{"step": 30, "do": "shift_origin", "by": [100, -20]}]);
    let frames = Desk::with(scene).frames("--steps 120 --every 40");
    assert_near(&frames[1]["bodies"][1]["velocity"][1], -10.0 * 40.0 / 60.0, 1e-3);
    let bodies = &frames[3]["bodies"];
    assert_eq!(bodies[0]["position"], json!([-100.0, 19.0]));
    assert_near(&bodies[1]["position"][0], -100.0, 0.01);
    assert_near(&bodies[1]["position"][1], 20.5, 0.02);
}
