//! The `stun2d` program, run as a user runs it.

mod actions;
mod bad_input;
mod bench_and_convert;
mod demo;
mod frames;
mod outputs;
mod pictures;
mod replays;
mod saving;

use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

/// A folder to run the program in, with a scene in it as `scene.json`.
struct Desk(tempfile::TempDir);

struct Outcome {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn with(scene: impl ToString) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        std::fs::write(desk.path("scene.json"), scene.to_string()).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stun2d"));
        command.args(words.split_whitespace()).current_dir(&self.0);
        command
    }

    fn call(&self, words: &str) -> Outcome {
        let output = self.command(words).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { code: output.status.code(), out, err }
    }

    #[track_caller]
    fn succeed(&self, words: &str) -> Outcome {
        let outcome = self.call(words);
        assert_eq!(outcome.code, Some(0), "{}", outcome.err);
        outcome
    }

    #[track_caller]
    fn frames(&self, flags: &str) -> Vec<Value> {
        self.succeed(&format!("run scene.json --json {flags}")).lines_of_json()
    }

    #[track_caller]
    fn frame_after(&self, steps: u32) -> Value {
        self.frames(&format!("--steps {steps}")).remove(0)
    }
}

impl Outcome {
    fn lines_of_json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A box of 1 kg and 1 m, whose contacts are reported.
fn unit_box(name: &str, position: [f64; 2]) -> Value {
    json!({"name": name, "position": position, "shapes": [{"type": "box", "size": [1, 1], "events": true}]})
}

/// A box that lands after 1 s, at 10 m/s, on a floor whose top is at y = 0.
fn falling_box() -> Value {
    let floor =
        json!({"name": "floor", "type": "static", "position": [0, -1], "shapes": [{"type": "box", "size": [12, 2]}]});
    json!({"world": {"gravity": [0, -10]}, "bodies": [floor, unit_box("crate", [0.0, 5.5])]})
}

/// The value at `key` in each item of a list.
fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[track_caller]
fn assert_near(value: &Value, wanted: f64, within: f64) {
    assert!((value.as_f64().unwrap() - wanted).abs() <= within, "{value} is not {wanted} ± {within}");
}
