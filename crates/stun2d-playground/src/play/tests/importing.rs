//! Drops files, and changes them.

use std::fs;
use std::path::Path;

use stun2d::Aabb;

use super::*;
use crate::desktop::open_paths;

const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../sets/rock.tsx"/>
    <layer name="Ground" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;

fn tileset(solid_width: u32) -> String {
    format!(
        r#"<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1"><tile id="0"><objectgroup>
        <object id="1" x="0" y="0" width="{solid_width}" height="16"/></objectgroup></tile></tileset>"#
    )
}

fn level_width(session: &Session) -> f32 {
    session.world().bodies().map(BodyRef::aabb).reduce(Aabb::union).unwrap().size().x
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
}

#[test]
fn a_bad_file_shows_its_error_and_the_scene_goes_on() {
    let misspelt = YARD.replace("size", "sise");
    let refused = YARD.replace("[1, 1]", "[1, -1]");
    let timeless = r#"{"world": {"dt": 0}, "bodies": []}"#;
    for (name, text, cause) in [
        ("a.json", &misspelt[..], "sise"),
        ("b.json", &refused, "bodies[2]"),
        ("c", "", "c: "),
        ("d.json", timeless, "dt"),
    ] {
        let mut session = playing(YARD);
        play(&mut session, 10);
        session.open_files(vec![dropped(name, text)]);
        assert!(session.problem.as_ref().unwrap().contains(cause), "{:?}", session.problem);
        assert_eq!((session.world().step_count(), &session.document().name[..]), (10, "level"));
    }
}

#[test]
fn a_map_finds_a_tileset_that_is_dropped_with_it_or_after_it() {
    let mut together = session();
    together.open_files(vec![dropped("rock.tsx", &tileset(8)), dropped("rock.png", ""), dropped("cave.tmx", MAP)]);
    assert_eq!((&together.problem, level_width(&together)), (&None, 0.5));

    let mut apart = session();
    apart.open_files(vec![dropped("cave.tmx", MAP)]);
    assert!(apart.problem.as_ref().unwrap().contains("rock.tsx"));
    apart.open_files(vec![dropped("rock.tsx", &tileset(8))]);
    assert_eq!((&apart.problem, level_width(&apart)), (&None, 0.5));
}

#[test]
fn a_map_finds_a_project_that_is_dropped_after_it() {
    let project = r#"{"propertyTypes": [{"type": "class", "name": "Wall",
        "members": [{"name": "solid", "type": "bool", "value": true}]}]}"#;
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
        <objectgroup name="Things"><object id="1" type="Wall" width="8" height="16"/></objectgroup></map>"#;
    let mut session = session();
    session.open_files(vec![dropped("cave.tmx", map)]);
    assert!(session.problem.is_some());
    session.open_files(vec![dropped("game.tiled-project", project)]);
    assert_eq!((&session.problem, level_width(&session)), (&None, 0.5));
}

#[test]
fn an_ldtk_project_finds_a_level_file_that_is_dropped_with_it() {
    let project = r#"{"defaultGridSize": 16, "defs": {},
        "levels": [{"identifier": "Hall", "pxWid": 16, "pxHei": 16, "externalRelPath": "game/Hall.ldtkl"}]}"#;
    let level = r#"{"identifier": "Hall", "pxWid": 16, "pxHei": 16, "layerInstances": [{"__identifier": "Walls",
        "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8, "__cWid": 1, "__cHei": 1, "intGridCsv": [1]}]}"#;
    let mut session = session();
    session.open_files(vec![dropped("Hall.ldtkl", level), dropped("game.ldtk", project)]);
    assert_eq!((&session.problem, level_width(&session)), (&None, 0.5));
    assert_eq!(session.document().origin, Origin::File("game.ldtk".into()));
}

#[test]
fn a_tileset_that_is_named_like_a_level_is_taken_for_its_map() {
    let map = MAP.replace(r#"rock.tsx"/>"#, r#"rock.json"/><tileset firstgid="2" source="moss.json"/>"#);
    let tileset = |solid_width: u32| {
        format!(
            r#"{{"type": "tileset", "name": "rock", "tilewidth": 16, "tileheight": 16, "tilecount": 1, "columns": 1,
            "tiles": [{{"id": 0, "objectgroup": {{"type": "objectgroup", "objects": [
                {{"id": 1, "x": 0, "y": 0, "width": {solid_width}, "height": 16}}]}}}}]}}"#
        )
    };
    let mut session = session();
    for (name, text) in [("cave.tmx", map), ("rock.json", tileset(8)), ("moss.json", tileset(8))] {
        session.open_files(vec![dropped(name, &text)]);
    }
    assert_eq!((&session.problem, level_width(&session)), (&None, 0.5));
    session.open_files(vec![dropped("rock.json", &tileset(12))]);
    assert_eq!((&session.problem, level_width(&session)), (&None, 0.75));
}

#[test]
fn a_new_level_is_opened_even_if_it_comes_with_what_the_last_one_lacked() {
    let mut session = session();
    session.open_files(vec![dropped("cave.tmx", MAP)]);
    session.open_files(vec![dropped("rock.tsx", &tileset(8)), dropped("pit.tmx", MAP)]);
    assert_eq!(session.document().origin, Origin::File("pit.tmx".into()));
}

#[test]
fn a_level_is_reloaded_when_it_or_its_tileset_changes_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let (map, set) = (folder.path().join("maps/cave.tmx"), folder.path().join("sets/rock.tsx"));
    write(&map, MAP);
    write(&set, &tileset(8));
    let mut session = session();
    session.open_files(vec![(map.clone(), Content::OnDisk)]);
    play(&mut session, 3);
    session.reload_if_changed();
    assert_eq!((session.world().step_count(), level_width(&session)), (3, 0.5));

    write(&set, &tileset(12));
    session.reload_if_changed();
    assert_eq!((session.world().step_count(), level_width(&session)), (0, 0.75));

    write(&map, "<map");
    session.reload_if_changed();
    assert_eq!((session.problem.is_some(), level_width(&session)), (true, 0.75));

    write(&map, YARD);
    session.reload_if_changed();
    assert_eq!((session.problem.is_some(), level_width(&session)), (false, 30.0));
}

#[test]
fn a_map_in_a_dropped_folder_takes_the_tileset_that_its_path_names() {
    let files =
        [("game/old/rock.tsx", tileset(4)), ("game/sets/rock.tsx", tileset(8)), ("game/maps/cave.tmx", MAP.into())];
    let mut in_browser = session();
    in_browser.open_files(files.iter().rev().map(|(path, text)| dropped(path, text)).collect());

    let (folder, mut on_disk) = (tempfile::tempdir().unwrap(), session());
    files.iter().for_each(|(path, text)| write(&folder.path().join(path), text));
    write(&folder.path().join("game/notes.txt"), "no level");
    open_paths(vec![folder.path().into()], &mut on_disk);
    for session in [in_browser, on_disk] {
        assert_eq!((&session.problem, &session.notice, level_width(&session)), (&None, &None, 0.5));
    }
}

#[test]
fn a_second_map_gets_neither_the_tilesets_nor_the_options_of_the_first() {
    let mut session = session();
    session.open_files(vec![dropped("cave.tmx", MAP), dropped("rock.tsx", &tileset(8))]);
    session.imports.iter_mut().next().unwrap().options.pixels_per_meter = Some(4.0);
    session.reload();
    assert_eq!(level_width(&session), 2.0);

    // The same map is another matter: not every browser notices that a file has changed.
    session.open_files(vec![dropped("cave.tmx", MAP)]);
    assert_eq!((&session.problem, level_width(&session)), (&None, 2.0));

    session.open_files(vec![dropped("pit.tmx", MAP)]);
    assert!(session.problem.as_ref().unwrap().contains("rock.tsx"));
    session.open_files(vec![dropped("rock.tsx", &tileset(12))]);
    assert_eq!((&session.problem, level_width(&session)), (&None, 0.75));
}

#[test]
fn the_open_level_is_still_followed_after_a_wrong_file_is_dropped() {
    let mut session = playing(YARD);
    let wrong = Content::Read { source: 1, bytes: Ok("[".into()) };
    session.open_files(vec![("notes.json".into(), wrong)]);
    assert!(session.problem.is_some());
    assert_eq!(session.imports.iter_mut().flat_map(|it| it.files.sources()).collect::<Vec<_>>(), [1, 0]);
    let level = session.level();
    session.imports.iter_mut().for_each(|it| it.files.renew(0, &Ok(YARD.replace("[20, 1]", "[60, 1]").into())));
    session.reload_if_changed();
    assert_eq!((&session.problem, level_width(&session), session.level()), (&None, 60.0, level));
}

#[test]
fn a_drop_that_is_not_used_gets_a_reason() {
    for name in ["photo.png", "rock.tsx"] {
        let mut session = playing(YARD);
        play(&mut session, 3);
        session.open_files(vec![dropped(name, "")]);
        assert!(session.problem.as_ref().unwrap().starts_with(name));
        assert_eq!(session.world().step_count(), 3);
    }
    let mut session = session();
    session.open_files(vec![dropped("two.json", YARD), dropped("one.json", YARD)]);
    assert_eq!(session.notice.unwrap(), "one level opens at a time: one.json, and not two.json");
}
