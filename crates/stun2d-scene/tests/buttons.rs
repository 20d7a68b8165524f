//! Controls, the camera, and actions that repeat or stand in for a player.

use serde_json::{Value, json};
use stun2d::Vec2;
use stun2d_scene::{Example, Scene, Stage};

fn try_stage(scene: &Value) -> Result<Stage, stun2d_scene::Error> {
    Stage::new(&Scene::parse(scene.to_string())?)
}

fn set_speed(speed: f32) -> Value {
    json!({"do": "set", "body": "puck", "velocity": [speed, 0]})
}

/// A puck of 2 kg in empty space.
fn puck(actions: Value) -> Stage {
    let scene = json!({"world": {"gravity": [0, 0]}, "bodies": [{"name": "puck", "mass": 2}], "actions": actions,
        "camera": {"follow": "puck"},
        "controls": [
            {"buttons": [{"name": "left", "keys": ["A", "left"], "press": [set_speed(-1.0)]},
                         {"name": "right", "press": [set_speed(1.0)]}],
             "release": [set_speed(0.0)]},
            {"buttons": [{"name": "thrust", "hold": [{"do": "force", "body": "puck", "value": [0, 6]}]}]},
            {"buttons": [{"name": "vanish", "press": [{"do": "remove", "body": "puck"}]}]}]});
    try_stage(&scene).unwrap()
}

fn velocity(stage: &Stage) -> Vec2 {
    stage.world().body(stage.followed().unwrap()).unwrap().velocity()
}

fn run(stage: &mut Stage, steps: u32) {
    (0..steps).for_each(|_| stage.step().unwrap());
}

#[test]
fn of_the_buttons_that_are_held_the_last_to_be_pressed_is_in_force() {
    let mut stage = puck(json!([]));
    for (button, is_held, speed) in [
        ("left", true, -1.0),
        ("right", true, 1.0),
        ("left", true, 1.0),
        ("right", false, -1.0),
        ("right", true, 1.0),
        ("left", false, 1.0),
        ("right", false, 0.0),
    ] {
        stage.set_button(button, is_held).unwrap();
        assert_eq!((velocity(&stage).x, stage.is_held(button)), (speed, is_held), "{button} {is_held}");
    }
}

#[test]
fn a_held_button_acts_in_every_step_and_stays_held_in_clones_and_snapshots() {
    let mut stage = puck(json!([]));
    stage.set_button("thrust", true).unwrap();
    run(&mut stage, 30);
    let mut resumed = puck(json!([]));
    resumed.resume(&stage.save()).unwrap();
    for mut stage in [stage.clone(), resumed] {
        run(&mut stage, 30);
        stage.set_button("thrust", false).unwrap();
        run(&mut stage, 30);
        assert!((velocity(&stage).y - 3.0).abs() < 1e-4, "{:?}", velocity(&stage));
    }
}

#[test]
fn the_first_press_ends_the_demonstration_and_leaves_the_rest_of_the_script() {
    let mut stage = puck(json!([
        {"every": 2, "demo": true, "do": "impulse", "body": "puck", "value": [2, 0]},
        {"step": 9, "do": "impulse", "body": "puck", "value": [20, 0]}]));
    stage.set_button("left", false).unwrap();
    run(&mut stage, 5);
    assert_eq!(velocity(&stage).x, 3.0);
    stage.set_button("thrust", true).unwrap();
    assert_eq!(velocity(&stage).x, 0.0);
    run(&mut stage, 10);
    assert_eq!(velocity(&stage).x, 10.0);
}

#[test]
fn an_action_repeats_at_its_interval_until_its_end_across_a_snapshot() {
    let actions = json!([{"step": 3, "every": 4, "until": 12, "do": "impulse", "body": "puck", "value": [2, 0]}]);
    let mut stage = puck(actions.clone());
    let mut speeds = Vec::new();
    for _ in 0..18 {
        let snapshot = stage.save();
        stage = puck(actions.clone());
        stage.resume(&snapshot).unwrap();
        stage.step().unwrap();
        speeds.push(velocity(&stage).x as u8);
    }
    assert_eq!(speeds, [0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3]);
}

#[test]
fn a_button_whose_body_has_gone_does_nothing() {
    let mut stage = puck(json!([]));
    for button in ["vanish", "left", "thrust"] {
        stage.set_button(button, true).unwrap();
    }
    run(&mut stage, 2);
    assert_eq!((stage.followed(), stage.take_warnings()), (None, Vec::new()));
}

#[test]
fn a_held_button_whose_command_is_refused_stops_only_one_step() {
    let kick = json!({"do": "impulse", "body": "speck", "value": [1e9, 0]});
    let scene = json!({"bodies": [{"name": "speck", "mass": 1e-6}],
        "controls": [{"buttons": [{"name": "kick", "hold": [kick]}]}]});
    let mut stage = try_stage(&scene).unwrap();
    stage.set_button("kick", true).unwrap();
    assert!(stage.step().unwrap_err().place().starts_with("controls[0].buttons[0].hold[0]"));
    run(&mut stage, 1);
    assert!(!stage.is_held("kick"));
}

#[test]
fn faults_are_found_at_load_and_have_their_places() {
    let button = |button: Value| json!({"controls": [{"buttons": [{"name": "go"}, button]}]});
    let jump = json!({"do": "walk", "body": "hero", "jump": 1e30, "from_ground": true});
    for (mut scene, place) in [
        (button(json!({"name": "go"})), "controls[0].buttons[1].name"),
        (button(json!({"name": "b", "keys": ["F13"]})), "controls[0].buttons[1].keys[0]"),
        (button(json!({"name": "b", "hold": [set_speed(1.0)]})), "controls[0].buttons[1].hold[0].body"),
        (button(json!({"name": "b", "press": [jump]})), "controls[0].buttons[1].press[0]"),
        (button(json!({"name": "b", "press": [{"do": "spawn", "prefab": "x"}]})), "controls[0].buttons[1].press[0]"),
        (json!({"controls": [{"buttons": [], "release": [{"do": "remove"}]}]}), "controls[0].release[0]"),
        (json!({"camera": {"follow": "her"}}), "camera.follow"),
        (json!({"camera": {"size": [0, 1]}}), "camera.size"),
        (json!({"actions": [{"every": 0, "do": "add"}]}), "actions[0].every"),
    ] {
        scene["bodies"] = json!([{"name": "hero", "type": "kinematic", "character": {}, "shapes": [{"type": "circle", "radius": 1}]}]);
        let error = try_stage(&scene).unwrap_err();
        assert!(error.place().starts_with(place), "{error}");
    }
    let error = puck(json!([])).set_button("lefft", true).unwrap_err();
    assert_eq!(error.to_string(), "no button is named `lefft`; did you mean `left`?");
}

#[test]
fn a_jump_from_the_ground_is_not_made_again_in_the_air() {
    let mut stage = Stage::new(&Example::named("platformer").unwrap().scene()).unwrap();
    stage.step().unwrap();
    let mut highest = 0.0_f32;
    for step in 0..60 {
        stage.set_button("jump", step % 2 == 0).unwrap();
        stage.step().unwrap();
        highest = highest.max(stage.world().body(stage.followed().unwrap()).unwrap().position().y);
    }
    assert!((highest - 9.0 * 9.0 / (2.0 * 20.0)).abs() < 0.1, "{highest}");
}

#[test]
fn the_vehicles_and_characters_of_the_examples_go_the_way_that_they_are_steered() {
    for (name, body, forward, back) in [
        ("car", "car", "right", "left"),
        ("crane", "trolley", "right", "left"),
        ("grappling_hook", "climber", "right", "left"),
        ("linked_tank", "hull", "right", "left"),
        ("platformer", "hero", "right", "left"),
        ("tank", "tank", "right", "left"),
        ("top_down_car", "car", "forward", "back"),
    ] {
        for (button, way) in [(forward, 1.0), (back, -1.0)] {
            let mut stage = Stage::new(&Example::named(name).unwrap().scene()).unwrap();
            let place = |stage: &Stage| stage.world().body(stage.body_id(body).unwrap()).unwrap().position().x;
            let start = place(&stage);
            stage.set_button(button, true).unwrap();
            run(&mut stage, 40);
            assert!(way * (place(&stage) - start) > 0.2, "{name}, {button}: {}", place(&stage) - start);
        }
    }
}
