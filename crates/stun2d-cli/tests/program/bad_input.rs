//! Bad files exit 1 and bad flags exit 2, with a message that says where and why.

use super::*;

/// Runs no step, so the fault must be found at load.
#[track_caller]
fn assert_refused(scene: impl ToString, words: &[&str]) {
    let Outcome { code, out, err } = Desk::with(scene).call("run scene.json --steps 0 --json");
    assert_eq!((code, out.as_str()), (Some(1), ""), "{err}");
    assert!(err.starts_with("error: scene.json: ") && words.iter().all(|word| err.contains(word)), "{err}");
}

fn with_action(action: Value) -> Value {
    let mut scene = falling_box();
    scene["actions"] = json!([{"step": 9000, "do": "torque", "body": "crate", "value": 1}, action]);
    scene
}

#[test]
fn a_value_that_the_engine_refuses_is_given_its_place_in_the_file() {
    let shapes = json!([{"type": "circle", "radius": 1}, {"type": "circle", "radius": -2}]);
    assert_refused(json!({"bodies": [{}, {"shapes": shapes}]}), &["bodies[1].shapes[1].radius: ", "-2"]);
    assert_refused(json!({"world": {"substeps": 1_000_000_000}}), &["world.substeps: "]);
    assert_refused(json!({"world": {"dt": -1}}), &["world.dt: ", "-1"]);
    let joint = json!({"type": "revolute", "b": "a", "anchor": [0, 0], "limit": [1, -1]});
    assert_refused(json!({"bodies": [{"name": "a"}], "joints": [joint]}), &["joints[0].limit: "]);
}

#[test]
fn a_bad_value_in_a_late_action_is_found_before_the_first_step() {
    let add = json!({"step": 500, "do": "add", "bodies": [{"shapes": [{"type": "box", "size": [0, 1]}]}]});
    assert_refused(with_action(add), &["actions[1].bodies[0].shapes[0].size: "]);
    let kick = json!({"step": 500, "do": "impulse", "body": "crate", "value": [1e35, 0]});
    assert_refused(with_action(kick), &["actions[1].value: "]);
    let teleport = json!({"step": 500, "do": "set", "body": "crate", "position": [1e20, 0]});
    assert_refused(with_action(teleport), &["actions[1].position: "]);
}

#[test]
fn an_unknown_name_is_refused_with_the_nearest_known_one() {
    let remove = |name: &str| with_action(json!({"step": 500, "do": "remove", "body": name}));
    assert_refused(remove("crtae"), &["actions[1].body: ", "`crtae`", "did you mean `crate`?"]);
    assert_refused(remove("barrel.1"), &["actions[1].body: ", "`barrel.1`"]);
    assert_refused(remove("crate."), &["actions[1].body: ", "`crate.`"]);
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    assert_refused("{\"bodies\": [\n{\"name\"", &["line 2"]);
    let Outcome { code, err, .. } = Desk::with("{}").call("run absent.json");
    assert!(code == Some(1) && err.contains("absent.json"), "{err}");
}

#[test]
fn a_bad_flag_exits_2_and_is_named() {
    let desk = Desk::with(falling_box());
    let flags = ["--steps -1", "--threads 0", "--simd mmx", "--picture a.jpg", "--pixels-per-meter 0", "--view 1,2"];
    for flag in flags {
        let Outcome { code, err, .. } = desk.call(&format!("run scene.json {flag}"));
        assert!(code == Some(2) && flag.split(' ').all(|word| err.contains(word)), "{flag}: {err}");
    }
}

#[test]
fn a_picture_that_cannot_be_written_is_refused_before_the_run() {
    let Outcome { code, out, err } = Desk::with(falling_box()).call("run scene.json --every 1 --picture absent/a.png");
    assert_eq!((code, out.as_str()), (Some(1), ""));
    assert_eq!(err, "error: cannot write absent/a.png: its folder does not exist\n");
}
