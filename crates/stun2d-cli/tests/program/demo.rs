//! `demo`.

use stun2d_scene::Example;

use super::*;

#[test]
fn with_no_name_it_lists_every_example_with_its_summary() {
    let list = Desk::with("").succeed("demo").out;
    for example in Example::all() {
        let line = list.lines().find(|line| line.starts_with(&format!("  {} ", example.name()))).unwrap();
        assert!(line.ends_with(example.summary()) && line.len() <= 100, "{line}");
    }
    assert!(Example::by_subject().all(|(subject, _)| list.lines().any(|line| line == subject)));
}

#[test]
fn an_example_runs_as_its_file_does() {
    let desk = Desk::with(Example::named("car").unwrap().scene().to_json());
    let from_the_file = desk.frames("--steps 20 --every 10");
    assert_eq!(desk.succeed("demo car --json --steps 20 --every 10 --threads 2").lines_of_json(), from_the_file);

    desk.succeed("demo car --steps 10 --save game");
    let resumed = desk.succeed("demo car --json --steps 10 --resume game").lines_of_json();
    assert_eq!(resumed[0]["hash"], from_the_file[2]["hash"]);
}

#[test]
fn a_picture_needs_no_other_flag() {
    let desk = Desk::with("");
    let outcome = desk.succeed("demo harbour --picture harbour.png");
    assert!(outcome.out.starts_with("harbour: 600 steps") && outcome.err.is_empty(), "{}{}", outcome.out, outcome.err);
    assert!(desk.read("harbour.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_misspelt_or_missing_name_is_an_error() {
    let desk = Desk::with("");
    let misspelt = desk.call("demo harbor");
    assert_eq!(misspelt.err, "error: there is no example called `harbor`; did you mean `harbour`?\n");
    let missing = desk.call("demo --picture out.png");
    assert!(missing.err.contains("<NAME>"), "{}", missing.err);
    assert_eq!((misspelt.code, missing.code), (Some(1), Some(2)));
}
