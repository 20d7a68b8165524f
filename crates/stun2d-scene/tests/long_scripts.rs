//! The trial of a script before its run, and the names of a long run.

use serde_json::{Value, json};
use stun2d_scene::{Error, Scene, Stage};

fn stage(scene: &Value) -> Result<Stage, Error> {
    Stage::new(&Scene::parse(scene.to_string())?)
}

fn play(stage: &mut Stage, steps: u32) {
    (0..steps).for_each(|_| stage.step().unwrap());
}

fn names(stage: &Stage) -> Vec<String> {
    stage.bodies().map(|(name, _)| name.to_owned()).collect()
}

fn block(name: &str, x: f64, width: f64) -> Value {
    json!({"name": name, "position": [x, 0], "shapes": [{"type": "box", "size": [width, 1]}]})
}

/// A loaf from x = 0 to 1,000. Before each of the first `cuts` steps, one metre is cut off the left end.
fn loaf(cuts: u32) -> Value {
    let cut = |step: u32| json!({"step": step, "do": "slice", "from": [step + 1, -2], "to": [step + 1, 2]});
    let actions: Value = (0..cuts).map(cut).collect();
    json!({"world": {"gravity": [0, 0]}, "bodies": [block("loaf", 500.0, 1000.0)], "actions": actions})
}

#[test]
fn a_name_may_pass_to_a_joint_of_another_kind() {
    let weld = json!({"name": "j", "type": "weld", "b": "b", "break_force": 0.1});
    let actions = json!([
        {"step": 9, "do": "add", "joints": [{"name": "j", "type": "revolute", "b": "b"}]},
        {"step": 10, "do": "set_joint", "joint": "j", "motor": {"speed": 1, "max": 9}}]);
    let mut stage = stage(&json!({"bodies": [block("b", 0.0, 1.0)], "joints": [weld], "actions": actions})).unwrap();
    play(&mut stage, 30);
    let spin = stage.world().body(stage.body_id("b").unwrap()).unwrap().angular_velocity();
    assert!((spin - 1.0).abs() < 0.01, "{spin}");
}

/// Each pair is within range only because the steps between them slow the body down, or take it away.
#[test]
fn actions_that_are_steps_apart_do_not_add_up_in_the_trial() {
    let kick = |step: u32| json!({"step": step, "do": "impulse", "body": "b", "value": [9e8, 0]});
    let mut kicked = stage(&json!({"bodies": [block("b", 0.0, 1.0)], "actions": [kick(0), kick(1)]})).unwrap();
    play(&mut kicked, 2);
    assert_eq!(kicked.steps_done(), 2);

    let mut hero = block("b", 0.0, 1.0);
    (hero["type"], hero["character"]) = (json!("kinematic"), json!({}));
    let actions =
        json!([{"step": 1, "do": "add", "bodies": [hero]}, {"step": 1, "do": "walk", "body": "b", "speed": 1}]);
    let world = json!({"bounds": {"min": [-9, -9], "max": [9, 9]}});
    let mut replaced = stage(&json!({"world": world, "bodies": [block("b", 50.0, 1.0)], "actions": actions})).unwrap();
    play(&mut replaced, 2);
    assert_eq!((names(&replaced), replaced.take_warnings()), (vec!["b".to_owned()], vec![]));
}

#[test]
fn a_bad_value_is_found_at_load_whatever_it_acts_on() {
    for (mut action, place) in [
        (json!({"do": "impulse", "body": "b.2.1", "value": [1e35, 0]}), "actions[0].value"),
        (json!({"do": "shatter", "body": "b#2", "pieces": 1}), "actions[0].pieces"),
        (json!({"do": "fill", "body": "b.1", "shape": {"type": "circle", "radius": -1}}), "actions[0].shape.radius"),
        (json!({"do": "carve", "shape": {"type": "circle", "radius": -1}}), "actions[0].shape.radius"),
        (json!({"do": "slice", "from": [1e20, 0], "to": [0, 0]}), "actions[0].from"),
        (json!({"do": "set_belt", "body": "b", "speed": 1e20}), "actions[0].speed"),
        (json!({"do": "walk", "body": "b.1", "jump": -1}), "actions[0].jump"),
        (json!({"do": "set_joint", "joint": "j#2", "length": -1}), "actions[0].length"),
        (json!({"do": "set_joint", "joint": "j", "motor": {"max": 1}}), "actions[0].motor"),
        (json!({"do": "set_water", "water": "w", "density": -1}), "actions[0].density"),
        (json!({"do": "ignore_pair", "a": "b", "b": "b"}), "actions[0].b"),
        (json!({"do": "add", "joints": [{"type": "prismatic", "b": "b.1"}]}), "actions[0].joints[0].axis"),
    ] {
        action["step"] = json!(9000);
        let scene = json!({"bodies": [block("b", 0.0, 1.0)], "joints": [{"name": "j", "type": "weld", "b": "b"}],
            "water": [{"name": "w", "min": [0, 0], "max": [1, 1]}], "actions": [action]});
        assert_eq!(stage(&scene).unwrap_err().place(), place);
    }
    let walk = json!({"bodies": [block("b", 0.0, 1.0)], "actions": [{"do": "walk", "body": "b", "speed": 1}]});
    assert!(stage(&walk).unwrap_err().cause().contains("character"));
}

#[test]
fn every_kind_of_joint_can_be_changed() {
    let joints = json!([
        {"name": "revolute", "type": "revolute", "b": "a"},
        {"name": "prismatic", "type": "prismatic", "b": "b", "axis": [1, 0]},
        {"name": "wheel", "type": "wheel", "b": "b", "axis": [1, 0]},
        {"name": "distance", "type": "distance", "a": "a", "b": "b"},
        {"name": "rope", "type": "rope", "a": "a", "b": "b"},
        {"name": "weld", "type": "weld", "b": "b"},
        {"name": "pulley", "type": "pulley", "a": "a", "b": "b", "ground_a": [0, 5], "ground_b": [3, 5]},
        {"name": "gear", "type": "gear", "joint_a": "revolute", "joint_b": "prismatic"},
        {"name": "friction", "type": "friction", "b": "b"},
        {"name": "motor", "type": "motor", "b": "b"},
        {"name": "target", "type": "target", "b": "b"}]);
    let disable = |joint: &Value| json!({"do": "set_joint", "joint": joint["name"], "enabled": false});
    let actions: Value = joints.as_array().unwrap().iter().map(disable).collect();
    let bodies = [block("a", 0.0, 1.0), block("b", 3.0, 1.0)];
    let mut stage = stage(&json!({"bodies": bodies, "joints": joints, "actions": actions})).unwrap();
    play(&mut stage, 1);
    assert_eq!(stage.world().joints().filter(|joint| !joint.is_enabled()).count(), 11);
}

/// If the fruit met the later cuts in the trial, as they never do in the run, they would make millions of pieces.
#[test]
fn fruit_that_has_gone_is_not_cut_again() {
    let throw = |index: u32| {
        let [left, right] = [7, 13].map(|factor| f64::from(index * factor % 101) / 126.0 - 0.4);
        [
            json!({"step": index, "do": "add", "bodies": [block("fruit", 50.0, 1.0)]}),
            json!({"step": index, "do": "slice", "from": [49, left], "to": [51, right]}),
        ]
    };
    let actions: Value = (0..1000).flat_map(throw).collect();
    let mut stage = stage(&json!({"world": {"bounds": {"min": [-9, -9], "max": [9, 9]}}, "actions": actions})).unwrap();
    play(&mut stage, 1000);
    let removed = stage.events().iter().filter(|event| event.kind() == "removed").count();
    assert_eq!((removed, stage.bodies().count()), (2, 0));
}

#[test]
fn the_name_of_a_piece_has_at_most_32_numbers_and_a_resumed_run_agrees() {
    let mut whole = stage(&loaf(100)).unwrap();
    let mut resumed = whole.clone();
    play(&mut whole, 32);
    assert_eq!(names(&whole).iter().map(|name| name.matches('.').count()).max(), Some(32));
    play(&mut whole, 1);
    assert_eq!(names(&whole)[32..], ["loaf.0.1", "loaf.0.2"]);
    resumed.resume(&whole.save()).unwrap();
    play(&mut whole, 67);
    play(&mut resumed, 67);
    let names_at_end = names(&whole);
    assert_eq!(names_at_end.iter().map(|name| name.matches('.').count()).max(), Some(32));
    assert_eq!(names_at_end.iter().collect::<std::collections::HashSet<_>>().len(), 101);
    assert_eq!(names(&resumed), names_at_end);
}

#[test]
fn a_script_can_name_a_piece_of_any_depth_and_a_shortened_piece() {
    let mut once = stage(&loaf(1)).unwrap();
    play(&mut once, 1);
    let is_rest = |id| once.world().body(id).unwrap().mass() > 2.0;
    let number = once.bodies().find(|&(_, id)| is_rest(id)).unwrap().0.strip_prefix("loaf").unwrap();
    let mut scene = loaf(40);
    let removals = [format!("loaf{}", number.repeat(40)), "loaf.0.1".to_owned()];
    scene["actions"]
        .as_array_mut()
        .unwrap()
        .extend(removals.map(|name| json!({"step": 40, "do": "remove", "body": name})));
    let mut stage = stage(&scene).unwrap();
    play(&mut stage, 41);
    assert_eq!((stage.bodies().count(), stage.take_warnings()), (39, vec![]));
}

#[test]
fn a_name_has_at_most_1000_bytes() {
    let (longest, too_long) = ("x".repeat(1000), "x".repeat(1001));
    assert_eq!(names(&stage(&json!({"bodies": [{"name": longest}]})).unwrap()), [longest.as_str()]);
    let prefabs = json!([{"name": "p", "bodies": [{"name": longest}]}]);
    for (scene, place) in [
        (json!({"bodies": [{"name": too_long}]}), "bodies[0].name"),
        (json!({"cords": [{"name": too_long, "thickness": 1}]}), "cords[0].name"),
        (json!({"actions": [{"do": "add", "bodies": [{"name": too_long}]}]}), "actions[0].bodies[0].name"),
        (json!({"prefabs": prefabs, "instances": [{"prefab": "p"}]}), "instances[0].name"),
        (json!({"prefabs": prefabs, "actions": [{"do": "spawn", "prefab": "p"}]}), "actions[0].name"),
    ] {
        let error = stage(&scene).unwrap_err();
        assert!(error.place() == place && error.cause().contains("1000"), "{error}");
    }
}

#[test]
fn a_snapshot_of_another_level_opens_with_a_warning() {
    let mut saved = stage(&loaf(2)).unwrap();
    play(&mut saved, 1);
    let warnings = |scene: Value, snapshot: &[u8]| {
        let mut stage = stage(&scene).unwrap();
        stage.resume(snapshot).unwrap();
        assert_eq!(stage.world().state_hash(), saved.world().state_hash());
        stage.take_warnings()
    };
    let other = || json!({"bodies": [block("loaf", 0.0, 1.0)]});
    assert!(matches!(&warnings(other(), &saved.save())[..], [line] if line.contains("another level")));
    assert_eq!(warnings(loaf(5), &saved.save()), [""; 0], "only the script differs");
    assert_eq!(warnings(other(), &saved.world().save(b"a game's own")), [""; 0]);
}
