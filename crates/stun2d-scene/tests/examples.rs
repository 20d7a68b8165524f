//! The scenes that are built in.

use serde_json::Value;
use stun2d_scene::{Example, Stage};

#[test]
fn every_file_in_the_scenes_folder_is_an_example_in_alphabetical_order() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes")).unwrap();
    let mut files: Vec<_> = folder.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    files.sort();
    assert_eq!(files, Vec::from_iter(Example::all().iter().map(|example| format!("{}.json", example.name()))));
}

#[test]
fn every_example_has_a_short_summary_and_starts_without_a_warning() {
    for example in Example::all() {
        let summary = example.summary();
        assert!(summary.starts_with(char::is_uppercase) && summary.ends_with('.') && summary.len() <= 80, "{summary}");
        let mut stage = Stage::new(&example.scene()).unwrap();
        stage.step().unwrap();
        assert_eq!(stage.take_warnings(), [""; 0], "{example:?}");
    }
}

/// An action on a body that has gone gives a warning, as a shot does after the cue ball is potted.
#[test]
fn the_table_games_play_their_whole_scripts() {
    for name in ["billiards", "pinball"] {
        let mut stage = Stage::new(&Example::named(name).unwrap().scene()).unwrap();
        (0..600).for_each(|_| stage.step().unwrap());
        assert_eq!(stage.take_warnings(), [""; 0], "{name}");
    }
}

#[test]
fn every_part_of_a_scene_and_every_kind_of_joint_shape_and_field_has_an_example() {
    let schema: Value = stun2d_scene::SCHEMA.parse().unwrap();
    let texts: String = Example::all().iter().map(|example| example.scene().to_json()).collect();
    let for_the_game = ["$schema", "markers", "properties"];
    for key in schema["properties"].as_object().unwrap().keys().filter(|key| !for_the_game.contains(&key.as_str())) {
        assert!(texts.contains(&format!("\n  \"{key}\":")), "{key}");
    }
    for name in ["Joint", "Shape", "Field"] {
        for kind in schema["$defs"][name]["oneOf"].as_array().unwrap() {
            let kind = kind["properties"]["type"]["const"].as_str().unwrap();
            assert!(texts.contains(&format!("\"type\": \"{kind}\"")), "{kind}");
        }
    }
}

#[test]
fn the_harbour_keeps_its_crates_coming_and_does_not_fill_up() {
    let mut stage = Stage::new(&Example::named("harbour").unwrap().scene()).unwrap();
    (0..2400).for_each(|_| stage.step().unwrap());
    let on_the_belt = stage.world().bodies().filter(|body| body.velocity().x > 2.0 && body.center().y > 2.7);
    assert!(on_the_belt.count() >= 2 && stage.bodies().count() < 40);
}

#[test]
fn an_unknown_name_gets_the_nearest_or_all_of_them() {
    assert_eq!(Example::named("Harbour").unwrap().name(), "harbour");
    let cause = |name| Example::named(name).unwrap_err().to_string();
    assert_eq!(cause("water-wheel"), "there is no example called `water-wheel`; did you mean `water_wheel`?");
    assert!(cause("xyzzy").contains("the examples are balloons, billiards, "));
}

#[test]
fn a_stage_finds_things_by_name_and_names_by_id_while_they_last() {
    let mut stage = Stage::new(&Example::named("harbour").unwrap().scene()).unwrap();
    let gift = stage.body_id("gift").unwrap();
    assert_eq!(stage.body_name(gift), Some("gift"));
    assert!(stage.water_id("sea").is_some() && stage.water_id("gift").is_none());
    stage.world_mut().remove_body(gift).unwrap();
    assert_eq!((stage.body_id("gift"), stage.body_name(gift)), (None, None));
}
