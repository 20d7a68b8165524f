//! Loading and reloading each format, with the files that it refers to.

use super::Studio;
use crate::common::*;

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!("../../../../stun2d-scene/tests/data/", $name))
    };
}

const CAVE: &str = sample!("cave.tmx");
const ROCK: &str = sample!("tilesets/rock.xml");
const CRATE: &str = sample!("templates/crate.tx");

/// A game of 32 pixels to the metre, with a map whose tiles are 16 pixels wide.
fn cave() -> Studio {
    let studio = Studio::with_units(32.0);
    studio.write("maps/cave.tmx", CAVE);
    studio.write("maps/tilesets/rock.xml", ROCK);
    studio.write("maps/templates/crate.tx", CRATE);
    studio
}

fn properties(studio: &mut Studio, name: &str) -> LevelProperties {
    let entity = studio.named(name);
    studio.get::<LevelProperties>(entity).clone()
}

/// The area of a body in square metres, in a game of 32 pixels to the metre.
fn area(studio: &mut Studio, name: &str) -> f32 {
    studio.steps(1);
    let entity = studio.named(name);
    studio.body(entity).area() / (32.0 * 32.0)
}

#[test]
fn a_tiled_map_gives_bodies_water_and_markers_in_the_units_of_the_game() {
    let mut studio = cave();
    let root = studio.open("maps/cave.tmx");
    assert_eq!(studio.get::<LevelProperties>(root).text("title"), Some("Rock & roll"));
    assert_eq!(properties(&mut studio, "crate_2").number("coins"), Some(3.0));
    let [start, cargo, pond] = ["Start", "crate", "Pond"].map(|name| studio.named(name));
    assert!(studio.has::<LevelMarker>(start) && studio.has::<WaterRegion>(pond));
    near_point(studio.drawn(start), [32.0, 16.0], 1e-4);
    near_point(studio.drawn(cargo), [80.0, 16.0], 1e-4);
    near_point(studio.drawn(pond), [160.0, -48.0], 1e-4);
    near(area(&mut studio, "Ground"), 4.5, 1e-4);
    near(studio.body(cargo).mass(), 2.0 * 32.0 * 32.0, 0.1);
}

#[test]
fn a_change_to_the_map_a_tileset_or_a_template_reloads_the_level() {
    let mut studio = cave();
    let root = studio.load("maps/cave.tmx", |settings| settings.pixels_per_meter = Some(8.0));
    studio.outcome().unwrap();
    let own = studio.spawn((block(900.0, 0.0), ChildOf(root)));
    near(area(&mut studio, "Ground"), 4.0 * 4.5, 1e-3);
    let counts = studio.counts();

    studio.save("maps/tilesets/rock.xml", &ROCK.replace("16,-16", "16,-8")).unwrap();
    near(area(&mut studio, "Ground"), 4.0 * 4.25, 1e-3);
    studio.save("maps/cave.tmx", &CAVE.replace("1,1,1,1", "1,1,1,0")).unwrap();
    near(area(&mut studio, "Ground"), 4.0 * 3.25, 1e-3);
    assert_eq!(studio.counts(), counts);
    studio.save("maps/templates/crate.tx", &CRATE.replace(r#"value="3""#, r#"value="9""#)).unwrap();
    assert_eq!(properties(&mut studio, "crate").number("coins"), Some(9.0));
    assert!(studio.exists(own));
}

#[test]
fn a_bad_file_gives_its_place_and_leaves_the_level_until_it_is_mended() {
    let mut studio = cave();
    studio.open("maps/cave.tmx");
    let cases = [
        ("maps/cave.tmx", CAVE, CAVE.replace("</layer>", ""), "cave.tmx"),
        ("maps/cave.tmx", CAVE, CAVE.replace("rock.xml", "sand.xml"), "maps/tilesets/sand.xml"),
        ("maps/cave.tmx", CAVE, CAVE.replace("tilesets/", "../../"), "outside the assets folder"),
        ("maps/cave.tmx", CAVE, CAVE.replace(r#"value="5""#, r#"value="-5""#), "density"),
        ("maps/tilesets/rock.xml", ROCK, String::new(), "rock.xml"),
    ];
    for (path, good, bad, words) in cases {
        let ground = studio.named("Ground");
        let error = studio.save(path, &bad).unwrap_err();
        assert!(error.contains(words), "{error}");
        near(area(&mut studio, "Ground"), 4.5, 1e-4);
        assert!(studio.exists(ground));
        studio.save(path, good).unwrap();
        assert!(!studio.exists(ground));
    }
}

#[test]
fn a_scene_that_the_engine_refuses_does_not_load() {
    let mut studio = Studio::with_units(1.0);
    studio.write("ball.json", r#"{"bodies": [{"shapes": [{"type": "circle", "radius": -1}]}]}"#);
    studio.load("ball.json", |_| {});
    let error = studio.outcome().unwrap_err();
    assert!(error.contains("ball.json") && error.contains("bodies[0].shapes[0].radius"), "{error}");
}

#[test]
fn a_tiled_world_finds_its_maps_and_its_project() {
    let room = r#"<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16"><objectgroup
        name="Walls"><object id="1" name="gate" type="door" x="0" y="0" width="16" height="32"/></objectgroup></map>"#;
    let project = r#"{"propertyTypes": [
        {"name": "door", "type": "class", "members": [{"name": "locked", "type": "bool", "value": true}]}]}"#;
    let mut studio = Studio::with_units(32.0);
    studio.write("game.tiled-project", project);
    studio.write("maps/all.world", r#"{"patterns": [{"regexp": "room_(\\d)_(\\d).tmx", "multiplierX": 32}]}"#);
    studio.write("maps/room_0_0.tmx", room);
    studio.write("maps/room_3_0.tmx", room);
    studio.load("maps/all.world", |settings| settings.layers.push("Walls".to_owned()));
    studio.outcome().unwrap();
    near(area(&mut studio, "room_0_0/gate"), 2.0, 1e-4);
    let gate = studio.named("room_3_0/gate");
    near_point(studio.drawn(gate), [6.5 * 32.0, -32.0], 1e-3);
    assert!(properties(&mut studio, "room_3_0/gate").flag("locked"));

    studio.save("game.tiled-project", &project.replace("true", "false")).unwrap();
    assert!(!properties(&mut studio, "room_3_0/gate").flag("locked"));
}

#[test]
fn an_ldtk_project_follows_its_external_levels() {
    let mut studio = Studio::with_units(32.0);
    studio.write("keep.ldtk", sample!("keep.ldtk"));
    studio.write("keep/Cellar.ldtkl", sample!("keep/Cellar.ldtkl"));
    studio.open("keep.ldtk");
    let ball = properties(&mut studio, "Ball");
    assert_eq!((ball.class(), ball.number("score")), (Some("Ball"), Some(3.0)));
    near(area(&mut studio, "Cellar/Collisions"), 1.0, 1e-4);
    studio.save("keep/Cellar.ldtkl", &sample!("keep/Cellar.ldtkl").replace("1,1,1,1", "1,1,1,0")).unwrap();
    near(area(&mut studio, "Cellar/Collisions"), 0.75, 1e-4);
}

#[test]
fn an_importer_asks_for_all_its_levels_or_maps_at_once() {
    let project = sample!("keep.ldtk").replace(
        r#""layerInstances": null}"#,
        r#""layerInstances": null},
        {"identifier": "Attic", "iid": "attic", "pxWid": 16, "pxHei": 16, "externalRelPath": "keep/Attic.ldtkl"}"#,
    );
    let world = r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 16, "y": 0}]}"#;
    for text in [&project, world] {
        let mut asked = std::collections::BTreeSet::new();
        let scene = stun2d_scene::Scene::parse_with(text, "level", &Default::default(), |path| {
            asked.insert(path.to_owned());
            Err(std::io::ErrorKind::WouldBlock.into())
        });
        assert!(scene.is_err() && asked.len() == 2, "{scene:?} after {asked:?}");
    }
}

#[test]
fn a_rube_export_keeps_its_sleepers_and_may_leave_the_gravity_alone() {
    let export = r#"{"gravity": {"x": 0, "y": -3}, "allowSleep": true,
        "body": [{"name": "peg", "type": 0}, {"name": "sign", "type": 2, "position": {"x": 2, "y": 0},
                  "massData-mass": 1, "massData-I": 0.1, "fixture": [{"circle": {"center": 0, "radius": 0.5}}]}],
        "joint": [{"type": "revolute", "bodyA": 0, "bodyB": 1, "anchorA": 0, "anchorB": {"x": -2, "y": 0}}]}"#;
    for (world_settings, gravity) in [(true, -3.0), (false, -9.81)] {
        let mut studio = Studio::with_units(32.0);
        studio.write("sign.json", export);
        studio.load("sign.json", move |settings| settings.world_settings = world_settings);
        studio.outcome().unwrap();
        studio.steps(5);
        near(studio.physics().engine().gravity().y, 32.0 * gravity, 1e-3);
        let sign = studio.named("sign");
        assert!(studio.has::<Sleeping>(sign));
        near_point(studio.drawn(sign), [64.0, 0.0], 0.0);
    }
}
