//! Snapshots and scene files that a release wrote open whole.
//!
//! The release also wrote each `.txt` file, by running `describe.rs` on the world that it saved. Never edit these files:
//! `.ci/write-stored-data` has the release write them.

mod describe;

use serde_json::Value;
use stun2d::World;
use stun2d_scene::{Scene, Stage};

/// In metres, radians and the like: the rounding of a value that is computed from coordinates of up to 100.
const ROUNDING: f64 = 2e-5;
/// In the same units: how far two solvers may differ on a watched body. Any order that is lost moves one further.
const SOLVER_DIFFERENCE: f64 = 0.01;
/// The share of a large value by which it may differ besides: some eight steps of an `f32`.
const RELATIVE_ROUNDING: f64 = 1e-6;

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/stored_data/0.1.0/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn load(name: &str) -> World {
    let world = World::load(&bytes(name)).unwrap().world;
    assert_eq!(world.validate(), Ok(()));
    world
}

fn every_key() -> Stage {
    Stage::new(&Scene::parse(bytes("every-key.json")).unwrap()).unwrap()
}

/// Whether two pairs are equal, but for the floats of a `key~value`, which need only be near.
fn agree(found: &str, expected: &str, tolerance: f64) -> bool {
    let is_near = |(found, expected): (&str, &str)| match (found.parse::<f64>(), expected.parse::<f64>()) {
        (Ok(x), Ok(y)) if expected.contains(['.', 'e']) => (x - y).abs() <= tolerance + RELATIVE_ROUNDING * y.abs(),
        _ => found == expected,
    };
    let [found_parts, expected_parts] = [found, expected].map(|pair| pair.split(['~', ':', ',', '[', ']', '{', '}']));
    let has_same_form = expected.contains('~') && found_parts.clone().count() == expected_parts.clone().count();
    found == expected || (has_same_form && found_parts.zip(expected_parts).all(is_near))
}

/// Reduces each id to its slot, and sorts the lists of joints again. The rest of a new id depends on its stamp.
fn with_slots(line: &str) -> String {
    const MARKS: [char; 8] = ['=', '~', ':', ',', '[', ']', '{', '}'];
    let reduce =
        |word: &str| match word.strip_prefix('x').map(|hex| u64::from_str_radix(hex.trim_end_matches(MARKS), 16)) {
            Some(Ok(bits)) => format!("slot{}{}", bits as u32, word.trim_start_matches(char::is_alphanumeric)),
            _ => word.to_owned(),
        };
    let reduce_pair = |pair: &str| {
        let pair: String = pair.split_inclusive(MARKS).map(reduce).collect();
        let Some(joints) = pair.strip_prefix("joints=[") else { return pair };
        let mut joints: Vec<&str> = joints.trim_end_matches(']').split(',').collect();
        joints.sort_unstable();
        format!("joints={joints:?}").replace(' ', "")
    };
    line.split(' ').map(reduce_pair).collect::<Vec<_>>().join(" ")
}

/// The ids that a snapshot holds must be exact. Those that it gives out next, and those of a scene, are new.
#[track_caller]
fn assert_described(found: &str, file: &str, tolerance: f64) {
    let expected = String::from_utf8(bytes(file)).unwrap();
    let mut differences = Vec::new();
    for (number, (found, expected)) in (1..).zip(found.lines().zip(expected.lines())) {
        let has_new_ids = file.starts_with("every-key") || found.contains(" ids=");
        let lines = [found, expected].map(|line| if has_new_ids { with_slots(line) } else { line.to_owned() });
        // Every line ends with a mark, so that a missing or an extra pair is a difference too.
        let [found, expected] = lines.each_ref().map(|line| line.split(' ').chain(["(end)"]));
        let pair = found.zip(expected).find(|(found, expected)| !agree(found, expected, tolerance));
        differences.extend(pair.map(|(found, expected)| format!("{file}:{number}: {found}, but expected {expected}")));
    }
    let count = differences.len();
    assert!(count == 0, "{count} lines differ:\n{}", differences[..count.min(20)].join("\n"));
    assert_eq!(found.lines().count(), expected.lines().count(), "the number of lines of {file}");
}

#[test]
fn a_snapshot_keeps_every_option_and_every_freed_id() {
    assert_eq!(World::load(&bytes("definitions.snapshot")).unwrap().user_data, b"\0slot \xff");
    assert_described(&describe::world(&load("definitions.snapshot")), "definitions.txt", ROUNDING);
}

#[test]
fn a_snapshot_keeps_sleep_footing_visits_and_unread_events() {
    assert_described(&describe::world(&load("under-way.snapshot")), "under-way.txt", ROUNDING);
    assert_described(&describe::world(&load("overflow.snapshot")), "overflow.txt", ROUNDING);
}

#[test]
fn a_snapshot_keeps_the_orders_and_events_that_wait_for_the_next_step() {
    let mut world = load("under-way.snapshot");
    let sequel = describe::sequel(|| world.step(1.0 / 60.0).map(|()| world.clone()).unwrap());
    assert_described(&sequel, "under-way-sequel.txt", SOLVER_DIFFERENCE);
}

#[test]
fn an_old_snapshot_that_is_saved_again_loses_nothing() {
    for name in ["definitions", "under-way", "overflow"] {
        let world = World::load(&load(&format!("{name}.snapshot")).save(&[])).unwrap().world;
        assert_described(&describe::world(&world), &format!("{name}.txt"), ROUNDING);
    }
}

#[test]
fn a_snapshot_of_a_stage_keeps_its_names() {
    let mut stage = Stage::new(&Scene::parse("{}").unwrap()).unwrap();
    stage.resume(&bytes("stage.snapshot")).unwrap();
    assert_described(&describe::stage(&stage), "stage.txt", ROUNDING);
}

#[test]
fn a_scene_with_every_key_gives_the_same_world() {
    assert_described(&describe::stage(&every_key()), "every-key.txt", ROUNDING);
}

#[test]
fn every_action_of_a_scene_has_the_same_effect() {
    let mut stage = every_key();
    let sequel = describe::sequel(|| stage.step().map(|()| stage.world().clone()).unwrap());
    assert_described(&sequel, "every-key-sequel.txt", SOLVER_DIFFERENCE);
}

/// This covers what is not in the world: markers, custom properties and the names of shapes.
#[test]
fn a_scene_is_written_back_with_every_key_that_is_not_deprecated() {
    let file = bytes("every-key.json");
    let mut expected: Value = serde_json::from_slice(&file).unwrap();
    for (object, deprecated_key) in [("/world", "work_budget"), ("/bodies/1", "bullet")] {
        expected.pointer_mut(object).unwrap().as_object_mut().unwrap().remove(deprecated_key).unwrap();
    }
    assert_eq!(Scene::parse(file).unwrap().to_json().parse::<Value>().unwrap(), expected);
}
