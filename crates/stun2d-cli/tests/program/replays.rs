//! `--record`, `replay` and `diff`.

use stun2d::{Body, World};

use super::*;

const EVERYTHING: &str = include_str!("../fixtures/everything.json");

#[test]
fn a_recorded_run_replays_to_its_hash_and_its_picture() {
    let desk = Desk::with(EVERYTHING);
    let last = desk.frames("--steps 120 --record run.rec --picture run.svg --save run.snap").remove(0);
    let outcome = desk.succeed("replay run.rec --simd scalar --picture again.svg --save again.snap");
    assert!(
        outcome.out.contains("120 steps") && outcome.out.contains(last["hash"].as_str().unwrap()),
        "{}",
        outcome.out
    );
    assert_eq!(desk.read("again.svg"), desk.read("run.svg"));
    assert_eq!(desk.succeed("diff run.snap again.snap").out, "");
}

/// A recording whose 8th step has the hash of a world that was nudged.
fn recording_that_goes_wrong() -> Vec<u8> {
    let [(mut bytes, _), (nudged, at)] = [0.0, 1.0].map(|push| {
        let (mut world, mut bytes, mut before_last) = (World::default(), Vec::new(), 0);
        let ball = world.add_body(Body::dynamic()).unwrap();
        let recorder = world.record();
        for step in 1..=8 {
            world.body_mut(ball).unwrap().apply_force([if step == 8 { push } else { 0.0 }, 0.0]).unwrap();
            recorder.write_to(&mut bytes).unwrap();
            before_last = bytes.len();
            world.step(0.01).unwrap();
        }
        recorder.write_to(&mut bytes).unwrap();
        (bytes, before_last)
    });
    bytes.splice(at.., nudged[at..].iter().copied());
    bytes
}

#[test]
fn the_first_step_that_differs_is_named_and_can_be_compared() {
    let desk = Desk::with("");
    std::fs::write(desk.path("bad.rec"), recording_that_goes_wrong()).unwrap();
    let outcome = desk.call("replay bad.rec --save eight.snap --picture end.gif");
    assert!(outcome.code == Some(1) && outcome.err.contains("step 8 of the recording"), "{}", outcome.err);
    assert!(desk.read("end.gif").starts_with(b"GIF"));

    desk.succeed("replay bad.rec --steps 7 --save seven.snap");
    let outcome = desk.call("diff seven.snap eight.snap");
    assert!(outcome.code == Some(1) && outcome.out.starts_with("World: step_count is 7 here, and 8 there\n"));
}

#[test]
fn a_bad_recording_gets_a_message_and_a_good_one_is_not_overwritten() {
    let desk = Desk::with(falling_box());
    desk.succeed("run scene.json --steps 10 --record run.rec");
    let bytes = desk.read("run.rec");
    assert!(desk.call("replay run.rec --save run.rec").err.contains("is the recording itself"));
    assert_eq!(desk.read("run.rec"), bytes);
    assert!(desk.call("replay scene.json").err.contains("is not one of stun2d's"));

    std::fs::write(desk.path("cut.rec"), &bytes[..bytes.len() - 3]).unwrap();
    let outcome = desk.succeed("replay cut.rec");
    assert!(outcome.out.contains("9 steps") && outcome.err.contains("cut off"));
}
