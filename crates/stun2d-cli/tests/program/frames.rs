//! What `run` prints.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::*;

#[test]
fn a_frame_gives_the_state_of_each_body() {
    let plate = json!({"type": "box", "size": [4, 2], "offset": [2, 1], "density": 0.5});
    let body = json!({"name": "plate", "position": [1, 2], "velocity": [3, 4], "shapes": [plate]});
    let frame = Desk::with(json!({"world": {"gravity": [0, -10]}, "bodies": [body]})).frame_after(60);
    assert_eq!((&frame["step"], &frame["time"], &frame["events"]), (&json!(60), &json!(1.0), &json!([])));
    let plate = &frame["bodies"][0];
    assert_eq!((&plate["name"], &plate["awake"]), (&json!("plate"), &json!(true)));
    for (key, [x, y]) in [("position", [4.0, 1.0]), ("center", [6.0, 2.0]), ("velocity", [3.0, -6.0])] {
        assert_near(&plate[key][0], x, 1e-3);
        assert_near(&plate[key][1], y, 1e-3);
    }
    for (key, wanted) in [("angle", 0.0), ("angular_velocity", 0.0), ("mass", 4.0), ("inertia", 4.0 * 20.0 / 12.0)] {
        assert_near(&plate[key], wanted, 1e-4);
    }
}

#[test]
fn every_prints_the_first_frame_each_kth_and_the_last_and_none_twice() {
    let desk = Desk::with(falling_box());
    let steps = |flags| each(&desk.frames(flags).into(), "step");
    assert_eq!(steps("--steps 10"), json!([10]));
    assert_eq!(steps("--steps 10 --every 4"), json!([0, 4, 8, 10]));
    assert_eq!(steps("--steps 8 --every 4"), json!([0, 4, 8]));
    assert_eq!(steps("--steps 0 --every 4"), json!([0]));
    assert_eq!(steps("--steps 0"), json!([0]));
}

#[test]
fn events_come_once_with_their_step_and_name_bodies_that_have_gone() {
    let mut scene = falling_box();
    scene["actions"] = json!([{"step": 100, "do": "remove", "body": "crate"}]);
    let frames = Desk::with(scene).frames("--steps 120 --every 40");
    assert_eq!((&frames[0]["events"], &frames[1]["events"]), (&json!([]), &json!([])));

    let landing = frames[2]["events"].as_array().unwrap();
    let hit = landing.iter().find(|event| event["type"] == "hit").unwrap();
    assert_near(&hit["step"], 60.5, 1.5);
    assert_near(&hit["speed"], 10.0, 0.3);
    let begin = landing.iter().find(|event| event["type"] == "contact_begin").unwrap();
    assert_near(&begin["normal"][1], if begin["a"] == "floor" { 1.0 } else { -1.0 }, 1e-4);
    assert_eq!(frames[3]["events"], json!([{"step": 101, "type": "contact_end", "a": begin["a"], "b": begin["b"]}]));
}

#[test]
fn the_hash_follows_the_state_but_not_the_threads_or_the_instructions() {
    let desk = Desk::with(falling_box());
    let hash = |flags| desk.frames(flags)[0]["hash"].as_str().unwrap().to_owned();
    assert_eq!(hash("--steps 70 --simd scalar"), hash("--steps 70 --simd auto --threads 3"));
    assert_ne!(hash("--steps 30"), hash("--steps 31"));
}

#[test]
fn the_summary_counts_bodies_and_keeps_control_codes_off_the_terminal() {
    let mut scene = falling_box();
    scene["bodies"][1]["name"] = json!("crate\u{1b}[2J");
    let Outcome { out, err, .. } = Desk::with(scene).succeed("run scene.json --steps 300");
    assert!(out.starts_with("scene.json: 300 steps, 5.00 s of play"), "{out}");
    assert!(out.contains("1 asleep, 1 static") && out.contains("1 contact_begin"), "{out}");
    assert!(out.contains("crate\\u{1b}[2J") && !out.contains('\u{1b}'), "{out}");
    assert_eq!(err, "");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_and_loses_no_picture() {
    let desk = Desk::with(falling_box());
    for flags in ["--steps 1000000000000", "--steps 2000 --picture end.svg"] {
        let mut command = desk.command(&format!("run scene.json --json --every 1 {flags}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
    assert!(desk.read("end.svg").ends_with(b"</svg>\n"));
}

#[test]
fn a_frame_gives_the_particles_of_each_liquid_and_the_outline_of_each_soft_body() {
    let frame = Desk::with(json!({
        "world": {"gravity": [0, 0]},
        "liquids": [{"name": "rain", "points": [[0, 0], [5, 0]], "velocity": [0, -3]}],
        "soft_bodies": [{"name": "cube", "position": [9, 9], "shape": {"type": "box", "size": [2, 1]}, "cell_size": 1}]
    }))
    .frame_after(20);
    let (rain, cube) = (&frame["liquids"][0], &frame["soft_bodies"][0]);
    assert_eq!((&rain["name"], &cube["name"]), (&json!("rain"), &json!("cube")));
    for (found, wanted) in [(&rain["points"][1][1], -1.0), (&rain["velocities"][1][1], -3.0), (&rain["area"], 0.02)] {
        assert_near(found, wanted, 1e-3);
    }
    assert_near(&cube["center"][0], 9.0, 1e-3);
    assert_near(&cube["area"], 2.0, 1e-2);
    let corners = cube["outlines"][0]["points"].as_array().unwrap();
    assert_near(&json!(corners.iter().filter_map(|corner| corner[0].as_f64()).fold(0.0, f64::max)), 10.0, 1e-2);
}
