//! Plays with no window.

use std::fs;
use std::path::Path;

use stun2d::{Aabb, BodyRef, Vec2};
use stun2d_scene::Example;

use super::timeline::{CHAPTER_STEPS, MOST_CHAPTERS, MOST_ITEMS};
use super::*;

/// A floor whose top is at 0, with a belt of 2 m/s to the right of x = 10, and a crate of 1 m² at the origin.
pub const YARD: &str = r#"{"bodies": [
    {"name": "floor", "type": "static", "position": [0, -0.5], "shapes": [{"type": "box", "size": [20, 1]}]},
    {"name": "belt", "type": "static", "position": [15, -0.5],
     "shapes": [{"type": "box", "size": [10, 1], "belts": [{"speed": 2}]}]},
    {"name": "crate", "position": [0, 0.5], "shapes": [{"type": "box", "size": [1, 1]}]}]}"#;

const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../sets/rock.tsx"/>
    <layer name="Ground" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;

fn tileset(solid_width: u32) -> String {
    format!(
        r#"<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1"><tile id="0"><objectgroup>
        <object id="1" x="0" y="0" width="{solid_width}" height="16"/></objectgroup></tile></tileset>"#
    )
}

fn dropped(name: &str, text: &str) -> Dropped {
    (name.into(), Content::Read(Ok(text.into())))
}

pub fn playing(text: &str) -> Session {
    let mut session = Session::default();
    session.open_files(vec![dropped("level.json", text)]);
    assert_eq!(session.problem, None);
    session
}

fn play(session: &mut Session, steps: u64) {
    (0..steps).for_each(|_| session.go_to(session.timeline().now() + 1));
}

fn body<'a>(session: &'a Session, name: &str) -> BodyRef<'a> {
    session.world().body(session.state().stage.body_id(name).unwrap()).unwrap()
}

fn grab_the_crate(session: &mut Session, to: [f32; 2]) {
    session.edit(Edit::Grab(body(session, "crate").id(), body(session, "crate").center()));
    session.pull = Some(to.into());
}

fn level_width(session: &Session) -> f32 {
    session.world().bodies().map(BodyRef::aabb).reduce(Aabb::union).unwrap().size().x
}

#[test]
fn every_example_opens_with_its_dynamic_bodies_in_view() {
    let mut session = Session::default();
    for &example in Example::all() {
        session.open_example(example);
        let frame = framing(session.world());
        assert!(edit::dynamic_bodies(session.world()).all(|body| frame.overlaps(body.aabb())), "{example:?}");
    }
}

#[test]
fn a_held_body_follows_the_pointer_and_falls_when_let_go() {
    let mut session = playing(YARD);
    grab_the_crate(&mut session, [3.0, 4.0]);
    play(&mut session, 60);
    assert!(body(&session, "crate").center().distance(Vec2::new(3.0, 4.0)) < 0.05);
    session.edit(Edit::Release);
    play(&mut session, 90);
    assert!(body(&session, "crate").center().y < 0.55);
}

#[test]
fn a_blast_throws_light_and_heavy_bodies_alike() {
    let speeds = ["0.01", "1000"].map(|density| {
        let mut session = playing(&YARD.replace("[1, 1]}", &format!(r#"[1, 1], "density": {density}}}"#)));
        session.edit(Edit::Explode { at: Vec2::new(-1.0, 0.5), radius: 3.0 });
        body(&session, "crate").velocity().x
    });
    assert!(speeds[0] > 3.0 && (speeds[0] - speeds[1]).abs() < 0.01, "{speeds:?}");
}

#[test]
fn every_toy_comes_to_rest_on_the_floor() {
    for toy in Toy::ALL {
        let mut session = playing(YARD);
        session.edit(Edit::Drop { toy, at: Vec2::new(-5.0, 1.0), radius: 0.4 });
        play(&mut session, 120);
        let toy = edit::dynamic_bodies(session.world()).find(|body| body.center().x < -2.0).unwrap();
        assert!(toy.contacts().count() > 0 && toy.center().y > 0.0);
    }
}

#[test]
fn belts_that_were_stopped_get_their_speeds_back() {
    let mut session = playing(YARD);
    for (rate, speed) in [(0.0, 0.0), (-1.5, -3.0), (1.0, 2.0)] {
        session.edit(Edit::SetBeltRate(rate));
        assert_eq!(body(&session, "belt").shapes().next().unwrap().belts().next().unwrap().speed, speed);
    }
}

#[test]
fn the_pieces_of_a_belt_get_its_speed_back() {
    for rate in [0.0, 3.0] {
        let mut session = playing(&YARD.replace(r#""belt", "type""#, r#""belt", "cuttable": true, "type""#));
        session.edit(Edit::SetBeltRate(rate));
        session.edit(Edit::Slice { from: Vec2::new(15.0, 2.0), to: Vec2::new(15.0, -2.0) });
        session.edit(Edit::SetBeltRate(1.0));
        let speeds: Vec<_> = session.world().shapes().flat_map(|shape| shape.belts()).map(|belt| belt.speed).collect();
        assert_eq!(speeds, [2.0, 2.0], "after a rate of {rate}");
    }
}

#[test]
fn scrubbing_shows_each_step_as_it_was() {
    let mut session = Session::default();
    let mut hashes = Vec::new();
    for step in 0..70 {
        match step {
            0 => session.edit(Edit::Drop { toy: Toy::Ring, at: Vec2::new(2.0, 2.0), radius: 0.5 }),
            7 => {
                session.edit(Edit::Grab(body(&session, "crate-2").id(), body(&session, "crate-2").center()));
                session.pull = Some(Vec2::new(-5.0, 6.0));
            }
            20 => session.edit(Edit::Slice { from: Vec2::new(2.0, 5.0), to: Vec2::new(2.0, -2.0) }),
            33 => session.edit(Edit::SetBeltRate(-2.0)),
            41 => session.edit(Edit::Release),
            _ => {}
        }
        // The pull is an edit too, made just before the step.
        if let Some(to) = session.pull {
            session.edit(Edit::Pull(to));
        }
        hashes.push(session.world().state_hash());
        play(&mut session, 1);
    }
    for step in [69, 0, 19, 20, 21, 5, 8, 60, 41, 40, 33] {
        session.go_to(step);
        assert_eq!(session.world().state_hash(), hashes[step as usize], "at step {step}");
    }
}

#[test]
fn playing_on_from_the_past_forgets_the_future_and_lets_go() {
    let mut session = playing(YARD);
    grab_the_crate(&mut session, [0.0, 4.0]);
    play(&mut session, 30);
    session.edit(Edit::Slice { from: Vec2::new(0.0, 9.0), to: Vec2::new(0.0, 1.0) });
    play(&mut session, 30);
    session.go_to(25);
    assert!(session.state().is_holding());

    session.is_paused = false;
    session.advance(1.0 / 60.0);
    assert_eq!(session.timeline().span(), 0..=26);
    play(&mut session, 20);
    session.go_to(35);
    assert_eq!((session.world().counts().bodies, session.world().counts().joints), (3, 0));
}

#[test]
fn an_edit_in_the_past_that_does_nothing_keeps_the_future() {
    let mut session = playing(YARD);
    grab_the_crate(&mut session, [0.0, 4.0]);
    play(&mut session, 30);
    session.go_to(10);
    let sky = Vec2::new(-8.0, 20.0);
    for edit in [
        Edit::Release,
        Edit::Slice { from: sky, to: sky + Vec2::X },
        Edit::Carve { at: sky, radius: 1.0 },
        Edit::Explode { at: sky, radius: 1.0 },
        Edit::Drop { toy: Toy::Ball, at: sky, radius: -1.0 },
    ] {
        session.edit(edit.clone());
        assert_eq!(session.timeline().span(), 0..=30, "after {edit:?}");
    }
    assert!(session.problem.as_ref().unwrap().contains("radius"));
    session.edit(Edit::Drop { toy: Toy::Ball, at: sky, radius: 1.0 });
    assert_eq!(session.timeline().span(), 0..=10);
}

#[test]
fn a_level_of_many_shapes_keeps_less_of_the_past() {
    let shapes = MOST_ITEMS / 100;
    let tile = |x| format!(r#"{{"type": "circle", "radius": 0.4, "offset": [{x}, 0]}}"#);
    let tiles: Vec<_> = (0..shapes).map(tile).collect();
    let mut session = playing(&format!(r#"{{"bodies": [{{"type": "static", "shapes": [{}]}}]}}"#, tiles.join(",")));
    play(&mut session, 105 * CHAPTER_STEPS);
    // Each copy also has one body, so 99 of them fit.
    assert_eq!(session.timeline().span(), 7 * CHAPTER_STEPS..=105 * CHAPTER_STEPS);
}

#[test]
fn another_level_plays_at_once_and_a_reloaded_one_stays_paused() {
    let mut session = playing(YARD);
    session.is_paused = true;
    session.open_files(vec![dropped("level.json", YARD)]);
    assert!(session.is_paused);
    session.open_example(Example::named("tank").unwrap());
    assert!(!session.is_paused);
}

#[test]
fn only_the_recent_past_is_kept() {
    let mut session = playing("{\"bodies\": []}");
    let kept = CHAPTER_STEPS * MOST_CHAPTERS as u64;
    play(&mut session, kept + 5 * CHAPTER_STEPS);
    session.go_to(0);
    assert_eq!(session.world().step_count(), 6 * CHAPTER_STEPS);
}

#[test]
fn time_passes_at_the_chosen_speed_and_not_when_paused() {
    let mut session = playing(YARD);
    session.speed = 0.5;
    (0..144).for_each(|_| session.advance(1.0 / 144.0));
    session.is_paused = true;
    session.advance(1.0);
    assert_eq!(session.world().step_count(), 30);
}

#[test]
fn an_example_begins_again_unless_the_player_has_joined_in() {
    for (joins_in, seconds) in [(false, 1.0), (true, 16.0)] {
        let mut session = Session::default();
        session.open_example(Example::named("tank").unwrap());
        if joins_in {
            session.edit(Edit::SetBeltRate(0.5));
        }
        (0..16 * 60).for_each(|_| session.advance(1.0 / 60.0));
        assert!((session.world().time() - seconds).abs() < 0.05, "{}", session.world().time());
    }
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
        assert_eq!((session.world().step_count(), session.source()), (10, &Source::Files(vec!["level.json".into()])));
    }
}

#[test]
fn a_map_finds_a_tileset_that_is_dropped_with_it_or_after_it() {
    let mut together = Session::default();
    together.open_files(vec![dropped("rock.tsx", &tileset(8)), dropped("rock.png", ""), dropped("cave.tmx", MAP)]);
    assert_eq!((&together.problem, level_width(&together)), (&None, 0.5));

    let mut apart = Session::default();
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
    let mut session = Session::default();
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
    let mut session = Session::default();
    session.open_files(vec![dropped("Hall.ldtkl", level), dropped("game.ldtk", project)]);
    assert_eq!((&session.problem, level_width(&session)), (&None, 0.5));
    assert_eq!(session.source(), &Source::Files(vec!["game.ldtk".into()]));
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
    let mut session = Session::default();
    for (name, text) in [("cave.tmx", map), ("rock.json", tileset(8)), ("moss.json", tileset(8))] {
        session.open_files(vec![dropped(name, &text)]);
    }
    assert_eq!((&session.problem, level_width(&session)), (&None, 0.5));
    session.open_files(vec![dropped("rock.json", &tileset(12))]);
    assert_eq!((&session.problem, level_width(&session)), (&None, 0.75));
}

#[test]
fn a_new_level_is_opened_even_if_it_comes_with_what_the_last_one_lacked() {
    let mut session = Session::default();
    session.open_files(vec![dropped("cave.tmx", MAP)]);
    session.open_files(vec![dropped("rock.tsx", &tileset(8)), dropped("pit.tmx", MAP)]);
    assert_eq!(session.source(), &Source::Files(vec!["pit.tmx".into()]));
}

#[test]
fn a_level_is_reloaded_when_it_or_its_tileset_changes_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let (map, set) = (folder.path().join("maps/cave.tmx"), folder.path().join("sets/rock.tsx"));
    let write = |path: &Path, text: &str| {
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    };
    write(&map, MAP);
    write(&set, &tileset(8));
    let mut session = Session::default();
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
