//! No output destroys a file of the user's, or gives commands to a terminal.

use std::fs;

use super::*;

/// The name and the contents of every file in the folder.
fn contents(desk: &Desk) -> std::collections::BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = fs::read_dir(desk.path("")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

#[track_caller]
fn assert_refused(desk: &Desk, words: &str, complaint: &str) {
    let before = contents(desk);
    let Outcome { code, out, err } = desk.call(words);
    assert!(code == Some(1) && out.is_empty() && err.contains(complaint), "{words}: {err}");
    assert!(contents(desk) == before, "{words} changed a file");
}

#[test]
fn what_a_map_uses_is_never_replaced() {
    let desk = Desk::with(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
             <tileset firstgid="1" source="ground.tsx"/>
             <objectgroup name="Collisions"><object id="1" template="crate.svg" x="0" y="0"/></objectgroup></map>"#,
    );
    let tileset = r#"<tileset name="ground" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>"#;
    fs::write(desk.path("ground.tsx"), tileset).unwrap();
    fs::write(desk.path("crate.svg"), r#"<template><object width="16" height="16"/></template>"#).unwrap();
    for words in [
        "convert scene.json ground.tsx",
        "run scene.json --save ./ground.tsx",
        "run scene.json --record crate.svg",
        "run scene.json --picture crate.svg",
    ] {
        assert_refused(&desk, words, "is a file that the level uses");
    }
}

#[test]
fn an_output_replaces_only_an_earlier_output_of_its_kind() {
    let desk = Desk::with(falling_box());
    fs::write(desk.path("other.json"), "{}").unwrap();
    let mut art = png::Encoder::new(fs::File::create(desk.path("art.png")).unwrap(), 1, 1).write_header().unwrap();
    art.write_image_data(&[0]).unwrap();
    art.finish().unwrap();
    fs::write(desk.path("game.sav"), stun2d::World::default().save(b"score: 900")).unwrap();
    fs::write(desk.path("a.snap"), "").unwrap();
    for picture in ["a.png", "a.svg", "a.gif"] {
        let [first, second] = [1, 4].map(|steps| {
            desk.succeed(&format!("run scene.json --steps {steps} --save a.snap --record a.rec --picture {picture}"));
            ["a.snap", "a.rec", picture].map(|name| desk.read(name))
        });
        assert!(first.iter().zip(&second).all(|(first, second)| first != second), "{picture}");
    }
    for (words, complaint) in [
        ("run scene.json --save other.json", "is not a snapshot"),
        ("run scene.json --resume game.sav --save game.sav", "holds a game's own data"),
        ("run scene.json --save a.rec", "is not a snapshot"),
        ("run scene.json --resume a.snap --record a.snap", "is not a recording"),
        ("run scene.json --picture art.png", "is not a picture that stun2d drew"),
        ("demo car --save scene.json", "is not a snapshot"),
        ("demo car --record scene.json", "is not a recording"),
        ("replay a.rec --save scene.json", "is not a snapshot"),
        ("replay a.rec --picture art.png", "is not a picture that stun2d drew"),
        ("convert scene.json other.json", "is not an unedited output"),
        ("convert scene.json a.snap", "is not an unedited output"),
    ] {
        assert_refused(&desk, words, complaint);
    }
}

#[test]
fn convert_replaces_its_own_output_until_that_is_edited() {
    let desk = Desk::with(falling_box());
    fs::write(desk.path("empty.json"), "{}").unwrap();
    desk.succeed("convert empty.json out.json");
    desk.succeed("convert scene.json out.json");
    let text = String::from_utf8(desk.read("out.json")).unwrap();
    fs::write(desk.path("out.json"), text.replace('\n', "\r\n")).unwrap();
    desk.succeed("convert scene.json out.json");
    assert_eq!(desk.read("out.json"), text.as_bytes());

    fs::write(desk.path("out.json"), text.replace("5.5", "6.5")).unwrap();
    assert_refused(&desk, "convert scene.json out.json", "is not an unedited output");
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let desk = Desk::with(falling_box());
    desk.succeed("run scene.json --steps 1 --record a.rec");
    for words in [
        "run scene.json --save both.png --picture ./both.png",
        "demo car --save both --record both",
        "replay a.rec --save both.svg --picture both.svg",
    ] {
        assert_refused(&desk, words, "are one file");
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed() {
    let desk = Desk::with(falling_box());
    for (link, target) in [("link", "new"), ("here", "."), ("loop", "loop")] {
        std::os::unix::fs::symlink(target, desk.path(link)).unwrap();
    }
    fs::hard_link(desk.path("scene.json"), desk.path("twin")).unwrap();
    assert_refused(&desk, "run scene.json --save link --record new", "are one file");
    assert_refused(&desk, "run scene.json --save here/new --record new", "are one file");
    assert_refused(&desk, "run scene.json --save twin", "is the level itself");
    assert_refused(&desk, "run scene.json --save loop", "form a loop");
    desk.succeed("run scene.json --steps 1 --save link");
    assert!(desk.path("link").is_symlink() && desk.read("new").starts_with(b"stun2d"));
}

#[cfg(unix)]
#[test]
fn standard_output_is_added_to_when_it_is_a_file() {
    let desk = Desk::with(falling_box());
    let frame = desk.succeed("run scene.json --steps 1 --json --save alone").out;
    for (appends, earlier) in [(true, "yesterday\n"), (false, "")] {
        fs::write(desk.path("log"), earlier).unwrap();
        let log = fs::File::options().write(true).append(appends).open(desk.path("log")).unwrap();
        assert!(
            desk.command("run scene.json --steps 1 --json --save /dev/stdout").stdout(log).status().unwrap().success()
        );
        assert!(desk.read("log") == [earlier.as_bytes(), frame.as_bytes(), &desk.read("alone")].concat());
    }
}

#[test]
fn resuming_the_snapshot_of_another_level_gives_a_warning() {
    let desk = Desk::with(falling_box());
    desk.succeed("demo car --steps 1 --save car.snap");
    assert_eq!(desk.succeed("demo car --steps 1 --resume car.snap").err, "");
    let err = desk.succeed("run scene.json --steps 1 --resume car.snap").err;
    assert!(err.starts_with("warning: car.snap: the snapshot was saved from another level"), "{err}");
}

#[test]
fn json_escapes_control_and_direction_characters() {
    let name = "箱\u{1b}\u{7f}\u{9b}\u{61c}\u{200f}\u{2028}\u{202e}\u{2066}\"";
    let outcome = Desk::with(json!({"bodies": [{"name": name}]})).succeed("run scene.json --steps 1 --json");
    assert!(outcome.out.contains(r#""箱\u001b\u007f\u009b\u061c\u200f\u2028\u202e\u2066\"""#), "{}", outcome.out);
    assert_eq!(outcome.lines_of_json()[0]["bodies"][0]["name"], name);
}
