//! Tiled's projects, worlds, and properties that hold more than a plain value.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use stun2d_scene::{Error, ImportOptions, Scene, Stage};

const PROJECT: &str = r#"{"folders": ["."], "propertyTypes": [
    {"name": "Crate", "type": "class", "useAs": ["object"], "members": [
        {"name": "bodyType", "type": "int", "propertyType": "Kind", "value": 2},
        {"name": "density", "type": "float", "value": 0.5}, {"name": "coins", "type": "int", "value": 3}]},
    {"name": "Crate", "type": "class", "useAs": ["map"], "members": [{"name": "title", "type": "string", "value": "Store"}]},
    {"name": "Ice", "type": "class", "useAs": ["layer", "tile"], "members": [
        {"name": "solid", "type": "bool", "value": true}, {"name": "friction", "type": "float", "value": 0.125}]},
    {"name": "Kind", "type": "enum", "storageType": "int", "values": ["static", "kinematic", "dynamic"]},
    {"name": "Sides", "type": "enum", "storageType": "int", "values": ["N", "E", "S"], "valuesAsFlags": true},
    {"name": "Gait", "type": "class", "useAs": ["property"], "members": [
        {"name": "speed", "type": "float", "value": 1}, {"name": "rest", "type": "int", "value": 4}]},
    {"name": "Patrol", "type": "class", "useAs": ["property"], "members": [
        {"name": "route", "type": "object", "value": 0},
        {"name": "sides", "type": "int", "propertyType": "Sides", "value": 0},
        {"name": "gait", "type": "class", "propertyType": "Gait", "value": {"rest": 9}}]},
    {"name": "Loop", "type": "class", "members": [{"name": "next", "type": "class", "propertyType": "Loop", "value": {}}]}
]}"#;

const CRATE: &str = "<objectgroup><object id='1' name='box' type='Crate' width='16' height='16'/></objectgroup>";
const FLOOR: &str = "<objectgroup name='collision'><object id='99' name='floor' width='16' height='16'/></objectgroup>";

fn map(layers: &str) -> String {
    format!("<map tilewidth='16' tileheight='16'>{layers}</map>")
}

/// Opens the first of the files, as from an archive.
fn open(files: &[(&str, &str)]) -> Result<Scene, Error> {
    let options = ImportOptions::default().known_files(files.iter().map(|(path, _)| path));
    let read = |wanted: &Path| match files.iter().find(|(path, _)| Path::new(path) == wanted) {
        Some((_, text)) => Ok(text.as_bytes().to_vec()),
        None => Err(ErrorKind::NotFound.into()),
    };
    Scene::parse_with(files[0].1, files[0].0, &options, read)
}

fn in_project(map: &str) -> Result<Scene, Error> {
    open(&[("maps/a.tmx", map), ("game.tiled-project", PROJECT)])
}

fn as_json(scene: &Scene) -> Value {
    scene.to_json().parse().unwrap()
}

/// Writes the files to a folder of their own.
fn on_disk(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    for (path, text) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
    folder.canonicalize().unwrap()
}

#[test]
fn classes_give_their_defaults_to_what_they_are_for() {
    let text = "<map class='Crate' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0' type='Ice'/><tile id='1' type='Crate'/></tileset>
        <layer width='1' height='1'><data encoding='csv'>1</data></layer>
        <layer class='Ice' width='1' height='1'><data encoding='csv'>3</data></layer>
        <objectgroup><object gid='2'/><object type='Crate' width='16' height='16'>
            <properties><property name='Body' type='int' propertytype='Kind' value='1'/></properties></object></objectgroup>
        </map>";
    let scene = as_json(&in_project(text).unwrap());
    assert_eq!(scene["properties"], json!({"class": "Crate", "title": "Store"}));
    let summary = |body: &Value| json!([body["type"], body["shapes"][0]["friction"], body["shapes"][0]["density"]]);
    let wanted = json!([["static", 0.125, null], ["static", 0.125, null], [null, null, 0.5], ["kinematic", null, 0.5]]);
    assert_eq!(Value::from_iter(scene["bodies"].as_array().unwrap().iter().map(summary)), wanted);
    assert_eq!(scene["bodies"][3]["properties"], json!({"class": "Crate", "coins": 3}));
}

#[test]
fn classes_enums_lists_and_references_read_the_same_from_either_format() {
    let tmx = map(&format!(
        "{FLOOR}<objectgroup><object id='7'><polyline points='0,0 16,0'/></object><object id='1' name='guard'><properties>
        <property name='patrol' type='class' propertytype='Patrol'><properties>
            <property name='route' type='object' value='7'/><property name='sides' type='int' propertytype='Sides' value='5'/>
            <property name='gait' type='class' propertytype='Gait'><properties>
                <property name='speed' type='float' value='2'/></properties></property></properties></property>
        <property name='bag' type='list'><item value='key'/><item type='float' value='2'/><item type='object' value='99'/>
            <item type='list'><item type='int' propertytype='Kind' value='1'/></item><item type='class' propertytype='Gait'/>
        </property></properties></object></objectgroup>"
    ));
    let tmj = r#"{"tilewidth": 16, "tileheight": 16, "layers": [
        {"name": "collision", "objects": [{"id": 99, "name": "floor", "width": 16, "height": 16}]},
        {"objects": [{"id": 7, "polyline": [{"x": 0, "y": 0}, {"x": 16, "y": 0}]}, {"id": 1, "name": "guard", "properties": [
            {"name": "patrol", "type": "class", "propertytype": "Patrol", "value": {"route": 7, "sides": 5, "gait": {"speed": 2}}},
            {"name": "bag", "type": "list", "value": [
                {"type": "string", "value": "key"}, {"type": "float", "value": 2}, {"type": "object", "value": 99},
                {"type": "list", "value": [{"type": "int", "propertytype": "Kind", "value": 1}]},
                {"type": "class", "propertytype": "Gait", "value": {}}]}]}]}]}"#;
    let wanted = r#"{"markers": [{"name": "object_7", "points": [[0, 0], [1, 0]]}, {"name": "guard", "properties": {
        "patrol": {"route": "object_7", "sides": "N,S", "gait": {"speed": 2.0, "rest": 9}},
        "bag": ["key", 2.0, "floor", ["kinematic"], {"speed": 1.0, "rest": 4}]}}]}"#;
    for text in [&tmx, tmj] {
        let scene = in_project(text).unwrap();
        assert_eq!((scene.markers, scene.warnings), (Scene::parse(wanted).unwrap().markers, Vec::new()));
    }
}

#[test]
fn a_reference_finds_its_own_target_among_namesakes() {
    let references = [("door", 3), ("none", 0), ("gone", 50)]
        .map(|(name, id)| format!("<property name='{name}' type='object' value='{id}'/>"));
    let doors = [2, 3, 4].map(|id| format!("<object id='{id}' name='door' x='{}' width='32' height='16'/>", 16 * id));
    let layers = format!(
        "<properties>{}</properties><objectgroup name='collision'>{}</objectgroup><objectgroup><object id='8'/></objectgroup>",
        references.concat(),
        doors.concat()
    );
    let scene = Scene::parse(map(&layers)).unwrap();
    assert_eq!(as_json(&scene)["properties"], json!({"door": "door#3", "none": null, "gone": null}));
    let bodies: Vec<_> = scene.bodies.iter().map(|body| (body.name.as_deref().unwrap(), body.position.x)).collect();
    assert_eq!(bodies, [("door", 3.0), ("door#3", 4.0), ("door_2", 5.0)]);
    assert!(Stage::new(&scene).unwrap().body_id("door#3").is_some() && scene.markers.is_empty());
    assert_eq!(scene.warnings, ["map: a property refers to object 50, which does not exist"]);
}

#[test]
fn a_collision_shape_refers_to_another_shape_of_its_tile() {
    let layers = "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'><objectgroup>
        <object id='99' width='4' height='4'/>
        <object id='2' width='8' height='8'><properties><property name='twin' type='object' value='99'/></properties></object>
        </objectgroup></tile></tileset><layer width='1' height='1'><data encoding='csv'>1</data></layer>";
    let scene = Scene::parse(map(&format!("{layers}{FLOOR}"))).unwrap();
    let shapes = &scene.bodies[0].shapes;
    assert_eq!([shapes[0].name.as_deref(), shapes[1].properties["twin"].as_str()], [Some("object_99"); 2]);
}

#[test]
fn the_nearest_project_on_disk_is_read_and_reported() {
    let text = map(CRATE);
    let files = [("outer.tiled-project", "{}"), ("game/game.tiled-project", PROJECT), ("game/maps/deep/a.tmx", &text)];
    let folder = on_disk("nearest_project", &files);
    let (level, mut read) = (folder.join(files[2].0), Vec::new());
    let scene = Scene::open_with(&level, &ImportOptions::default(), |file| read.push(file.to_owned())).unwrap();
    assert_eq!(scene.bodies[0].shapes[0].density, 0.5);
    assert_eq!(read, [level.clone(), folder.join(files[1].0)]);

    let parse = |options| Scene::parse_with(&text, &level, &options, |path| fs::read(path));
    assert_eq!(parse(ImportOptions::default().list_folders(true)), Ok(scene));
    assert!(parse(ImportOptions::default()).unwrap_err().cause().contains("nothing in this map is solid"));
}

#[test]
fn faults_of_projects_are_named() {
    let with_property = |keys: &str| map(&format!("<properties><property name='p' {keys}/></properties>{FLOOR}"));
    let warning = |scene: Result<Scene, Error>| scene.unwrap().warnings.concat();
    let nine = with_property("type='int' propertytype='Kind' value='9'");
    assert!(warning(in_project(&nine)).contains("the enum `Kind` has no value 9"));
    assert!(warning(Scene::parse(&nine)).contains("no `.tiled-project` file defines the enum `Kind`"));
    let looped = with_property("type='class' propertytype='Loop'");
    assert!(warning(Scene::parse(&looped)).contains("default members of `Loop`"));
    assert!(in_project(&looped).unwrap_err().cause().contains("a class contains itself"));
    assert!(warning(open(&[("a.tmx", &map(FLOOR)), ("b.tiled-project", "{")])).contains("left out: b.tiled-project"));
    let two = [("a.tmx", &*map(CRATE)), ("c.tiled-project", "{}"), ("b.tiled-project", PROJECT)];
    assert!(warning(open(&two)).contains("only `b.tiled-project` is read"));
    assert!(Scene::parse(PROJECT).unwrap_err().cause().contains("this is a Tiled project"));
}

#[test]
fn classes_that_multiply_are_refused() {
    let class = |level: u32| {
        let member = |name| json!({"name": name, "type": "class", "propertyType": format!("C{}", level + 1)});
        let text = json!({"name": "text", "value": "x".repeat(10_000)});
        json!({"name": format!("C{level}"), "type": "class", "members": [member("a"), member("b"), text]})
    };
    let project = json!({"propertyTypes": Vec::from_iter((0..30).map(class))}).to_string();
    let text = map("<objectgroup><object type='C0'/></objectgroup>");
    assert!(open(&[("a.tmx", &text), ("a.tiled-project", &project)]).unwrap_err().cause().contains("too large"));
}

fn places(scene: &Scene) -> Vec<(&str, [f32; 2])> {
    scene.bodies.iter().map(|body| (body.name.as_deref().unwrap(), body.position.into())).collect()
}

#[test]
fn a_world_opens_its_maps_in_their_places_at_one_scale() {
    let world = r#"{"maps": [{"fileName": "maps/cave.tmx", "x": 160, "y": -32}, {"fileName": "hill.tmx", "x": -16},
        {"fileName": "maps/cave.tmx"}, {"fileName": "sky.tmx"}],
        "properties": [{"name": "lives", "type": "int", "value": 3}], "type": "world"}"#;
    let cave = map(&format!("<properties><property name='goal' type='object' value='1'/></properties>{CRATE}"));
    let (hill, sky) = (map(FLOOR).replace("tilewidth='16'", "tilewidth='64'"), map(""));
    let files = [
        ("a.world", world),
        ("maps/cave.tmx", &cave),
        ("hill.tmx", &hill),
        ("sky.tmx", &sky),
        ("a.tiled-project", PROJECT),
    ];
    let scene = open(&files).unwrap();
    assert_eq!(places(&scene), [("cave/box", [10.5, 1.5]), ("hill/floor", [-0.5, -0.5]), ("cave_2/box", [0.5, -0.5])]);
    assert_eq!(
        as_json(&scene)["properties"],
        json!({"lives": 3, "cave/goal": "cave/box", "cave_2/goal": "cave_2/box"})
    );
    assert!(Stage::new(&scene).unwrap().body_id("cave/box").is_some());
}

#[test]
fn patterns_place_the_maps_in_the_worlds_folder() {
    let world = r#"{"patterns": [{"regexp": "m_(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 160, "multiplierY": 32, "offsetY": -16}]}"#;
    let text = map(FLOOR);
    let files = [("a.world", world), ("m_2_03.tmx", &text), ("m_-1_0.tmx", &text), ("old/m_5_5.tmx", &text)];
    let (folder, mut read) = (on_disk("patterns", &files), Vec::new());
    let opened = Scene::open_with(folder.join("a.world"), &ImportOptions::default(), |file| read.push(file.to_owned()));
    for scene in [opened, open(&files)] {
        assert_eq!(places(&scene.unwrap()), [("m_-1_0/floor", [-9.5, 0.5]), ("m_2_03/floor", [20.5, -5.5])]);
    }
    assert_eq!(read, ["a.world", "m_-1_0.tmx", "m_2_03.tmx"].map(|name| folder.join(name)));
    assert!(Scene::parse(world).unwrap_err().cause().contains("cannot be listed"));
}

#[test]
fn faults_of_worlds_are_named() {
    let refusal = |world: Value| open(&[("a.world", &world.to_string()), ("b.tmx", "<map/>")]).unwrap_err().to_string();
    let maps = |name, count| json!({"maps": vec![json!({"fileName": name}); count]});
    let patterns = |regexp, count| json!({"patterns": vec![json!({"regexp": regexp}); count]});
    let cases = [
        (maps("gone.tmx", 1), "cannot read the map `gone.tmx`"),
        (maps("b.tmx", 1), "b.tmx: tilewidth"),
        (maps("a.world", 1), "a tile's size must be positive"),
        (maps("b.tmx", 0), "has no maps"),
        (maps("b.tmx", 10_001), "more than 10000 maps"),
        (patterns("(", 1), "patterns[0].regexp: `(` cannot be read"),
        (patterns("(b)", 1), "should have two groups"),
        (patterns("(b)(.)", 1), "two whole numbers in `b.tmx`"),
        (patterns("(1)(2)", 101), "more than 100 patterns"),
    ];
    for (world, wanted) in cases {
        let found = refusal(world);
        assert!(found.contains(wanted), "{found}");
    }
}
