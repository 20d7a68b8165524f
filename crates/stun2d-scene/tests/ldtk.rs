//! Importing LDtk projects.

use std::path::PathBuf;

use serde_json::{Value, json};
use stun2d_scene::{Error, ImportOptions, Scene, Stage};

const KEEP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/keep.ldtk");

fn as_json(scene: &Scene) -> Value {
    scene.to_json().parse().unwrap()
}

fn keep() -> Value {
    as_json(&Scene::open(KEEP, &ImportOptions::default()).unwrap())
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|item| item["name"] == name).unwrap_or(&Value::Null)
}

/// A layer of one cell, which has the value 1.
fn grid(name: &str) -> Value {
    json!({"__identifier": name, "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 1, "__cHei": 1,
           "intGridCsv": [1]})
}

fn other_layer(name: &str, kind: &str, key: &str, contents: Value) -> Value {
    json!({"__identifier": name, "__type": kind, "layerDefUid": 2, "__gridSize": 16, "__cWid": 4, "__cHei": 4,
           "__tilesetDefUid": 9, key: contents})
}

fn level(name: &str, layers: Value) -> Value {
    json!({"identifier": name, "worldX": 160, "worldY": -32, "pxWid": 32, "pxHei": 48, "layerInstances": layers})
}

/// A project whose first layer is a solid one, so that it always opens.
fn project(layer: Value) -> Value {
    let mut floor = grid("Walls");
    floor["layerDefUid"] = json!(0);
    json!({"defaultGridSize": 16, "defs": {}, "levels": [level("L", json!([floor, layer]))]})
}

fn open(project: &Value, options: &ImportOptions) -> Result<Scene, Error> {
    Scene::parse_with(project.to_string(), "game.ldtk", options, |_| Err(std::io::Error::other("no such file")))
}

fn opened(project: &Value) -> Scene {
    open(project, &ImportOptions::default()).unwrap()
}

/// What the one thing that follows the solid layer of [`project`] has become.
fn outcome(scene: &Scene) -> &'static str {
    match (scene.bodies.get(1).map(|body| &body.shapes[0]), scene.water.len(), scene.markers.len()) {
        (Some(shape), 0, 1) if shape.sensor => "sensor",
        (Some(shape), 0, 1) if shape.one_way.is_some() => "one-way",
        (Some(_), 0, 1) => "solid",
        (None, 1, 1) => "water",
        (None, 0, 2) if scene.warnings.is_empty() => "marker",
        (None, 0, 2) => "marker and warning",
        (None, 0, 1) => "nothing",
        _ => "several things",
    }
}

fn with_value(layer: &str, group: &str, value: &str) -> Value {
    let mut project = project(grid(layer));
    project["defs"]["layers"] = json!([{"uid": 1, "identifier": layer,
        "intGridValues": [{"value": 1, "identifier": value, "groupUid": 5}],
        "intGridValuesGroups": [{"uid": 5, "identifier": group}]}]);
    project
}

fn with_entity(layer: &str, identifier: &str, tags: &[&str], fields: &Value) -> Value {
    let fields =
        fields.as_object().unwrap().iter().map(|(name, value)| json!({"__identifier": name, "__value": value}));
    let entity = json!({"__identifier": identifier, "px": [0, 0], "width": 16, "height": 32, "__tags": tags,
                        "fieldInstances": fields.collect::<Vec<_>>()});
    project(other_layer(layer, "Entities", "entityInstances", json!([entity])))
}

#[test]
fn cells_merge_into_boxes_water_and_markers() {
    let scene = keep();
    let shapes = json!([
        {"name": "oneWay", "type": "box", "size": [2, 1], "offset": [2, -0.5], "one_way": [0, 1]},
        {"name": "oneWay", "type": "box", "size": [2, 1], "offset": [2, -1.5], "one_way": [0, 1]},
        {"name": "stone", "type": "box", "size": [2, 2], "offset": [1, -3]},
    ]);
    assert_eq!(named(&scene["bodies"], "Hall/Collisions")["shapes"], shapes);
    let ladder = named(&scene["markers"], "Hall/Collisions");
    assert_eq!(ladder["points"], json!([[0, -2], [1, -2], [1, 0], [0, 0]]));
    assert_eq!(ladder["properties"], json!({"class": "ladder", "in_level": "Hall"}));

    let scene = Scene::open(KEEP, &ImportOptions::default()).unwrap();
    let pools: Vec<_> = scene.water.iter().map(|water| water.definition.clone()).collect();
    assert_eq!(pools, [stun2d::Water::rect([2.0, -4.0], [4.0, -2.0])]);
    assert_eq!(scene.warnings, [""; 0]);
    assert_eq!(Stage::new(&scene).unwrap().bodies().count(), 3);
}

#[test]
fn names_of_values_groups_and_layers_are_read_as_words() {
    let cases = [
        ("Collisions", "", "", "solid"),
        ("Volcano_collision", "", "dirt", "solid"),
        ("No_collision", "", "", "marker"),
        ("nocollisions", "", "", "marker"),
        ("Collisions_off", "", "", "marker"),
        ("NonSolid", "", "wall", "marker"),
        ("Background_walls", "", "wall", "marker"),
        ("IntGrid", "", "WALLS2", "solid"),
        ("IntGrid", "walls", "dirt", "solid"),
        ("IntGrid", "walls", "ladder", "marker"),
        ("IntGrid", "", "wallpaper", "marker and warning"),
        ("Collisions", "", "wallLadder", "marker"),
        ("Collisions", "", "stairs", "solid"),
        ("Collisions", "", "deep_water", "water"),
        ("Collisions", "", "water_wall", "solid"),
        ("Water_collision", "", "", "water"),
        ("Collisions", "", "One_way_platform", "one-way"),
        ("SemiSolids", "", "platform", "one-way"),
    ];
    for (layer, group, value, wanted) in cases {
        assert_eq!(outcome(&opened(&with_value(layer, group, value))), wanted, "{layer}, {group}, {value}");
    }
}

#[test]
fn options_choose_layers_values_and_the_scale() {
    let chosen = |value, name| open(&with_value("Grid", "", value), &ImportOptions::default().layer(name));
    assert_eq!(outcome(&chosen("dirt", "grid").unwrap()), "solid");
    assert_eq!(outcome(&chosen("ladder", "Grid").unwrap()), "marker");
    assert_eq!(outcome(&chosen("lava", "Lava").unwrap()), "solid");
    assert!(chosen("dirt", "Gird").unwrap_err().cause().ends_with("did you mean `Grid`?"));

    let scene = as_json(&open(&project(grid("Air")), &ImportOptions::default().pixels_per_meter(8.0)).unwrap());
    assert_eq!(scene["bodies"][0]["position"], json!([20, 4]));
    assert_eq!(scene["bodies"][0]["shapes"][0]["size"], json!([2, 2]));
}

#[test]
fn tiles_are_solid_only_by_a_name_or_a_tag_that_speaks_of_physics() {
    let tiles = |layer, tag| {
        let tiles = json!([{"px": [16, 0], "t": 7}, {"px": [32, 0], "t": 7}, {"px": [16, 0], "t": 7}]);
        let mut project = project(other_layer(layer, "Tiles", "gridTiles", tiles));
        project["defs"]["tilesets"] = json!([{"uid": 9, "enumTags": [{"enumValueId": tag, "tileIds": [7]}]}]);
        opened(&project)
    };
    let shapes = json!([{"name": "solid", "type": "box", "size": [2, 1], "offset": [2, -0.5]}]);
    assert_eq!(as_json(&tiles("Collision", "Grass"))["bodies"][1]["shapes"], shapes);
    assert_eq!(outcome(&tiles("Walls", "Wall")), "nothing");
    assert_eq!(outcome(&tiles("Tiles", "Solid")), "solid");
    assert_eq!(outcome(&tiles("Tiles", "OneWay")), "one-way");
    assert_eq!(outcome(&tiles("No_collision", "Solid")), "nothing");
}

#[test]
fn an_entity_follows_its_pivot_and_its_layers_offset() {
    let ball = json!({"name": "Ball", "position": [2.5, 0.25], "shapes": [{"type": "circle", "radius": 0.25, "density": 0.5}],
        "properties": {"class": "Ball", "iid": "ball", "in_level": "Hall", "score": 3, "tags": ["dynamic"]}});
    let scene = keep();
    assert_eq!(named(&scene["bodies"], "Ball"), &ball);
    assert_eq!(named(&scene["markers"], "Door")["position"], json!([1, -1]));
}

#[test]
fn an_entity_that_is_drawn_as_an_ellipse_has_its_area() {
    let mut project = with_entity("Things", "Egg", &["dynamic"], &json!({}));
    project["defs"]["entities"] = json!([{"uid": 3, "renderMode": "Ellipse"}]);
    project["levels"][0]["layerInstances"][1]["entityInstances"][0]["defUid"] = json!(3);
    let stage = Stage::new(&opened(&project)).unwrap();
    let mass = stage.world().body(stage.body_id("Egg").unwrap()).unwrap().mass();
    assert!((mass - std::f32::consts::PI * 0.5 * 1.0).abs() < 0.02, "{mass}");
}

#[test]
fn fields_tags_and_layers_make_entities_physical() {
    let cases = [
        ("Things", "Wall", &[][..], json!({}), "marker"),
        ("Things", "Crate", &[], json!({"bodyType": "Dynamic"}), "solid"),
        ("Things", "Goal", &[], json!({"sensor": true}), "sensor"),
        ("Things", "Ledge", &[], json!({"one_way": true}), "one-way"),
        ("Things", "Belt", &[], json!({"belt_speed": 2}), "solid"),
        ("Things", "Door", &["Solid"], json!({}), "solid"),
        ("Things", "Door", &["Solid"], json!({"collides": false}), "marker"),
        ("Colliders", "Door", &[], json!({}), "solid"),
        ("Colliders", "Door", &[], json!({"solid": false}), "marker"),
        ("One_way", "Ledge", &[], json!({}), "one-way"),
        ("One_way", "Ledge", &[], json!({"oneWay": false}), "solid"),
        ("Things", "Water", &[], json!({}), "water"),
        ("Things", "Pond", &["water"], json!({}), "water"),
    ];
    for (layer, identifier, tags, fields, wanted) in cases {
        let scene = opened(&with_entity(layer, identifier, tags, &fields));
        assert_eq!(outcome(&scene), wanted, "{layer}, {identifier}, {tags:?}, {fields}");
    }
    let marker = &opened(&with_entity("Things", "Ice", &[], &json!({"friction": 0.5}))).markers[1];
    assert_eq!(marker.properties["friction"].as_f64(), Some(0.5));
}

#[test]
fn references_hold_names_and_points_hold_metres() {
    let scene = keep();
    let door = &named(&scene["markers"], "Door")["properties"];
    assert_eq!(door["route"], json!([[2.0, -1.5], null]));
    assert_eq!(named(&scene["markers"], door["leads_to"].as_str().unwrap())["position"], json!([-1.5, -4.5]));

    let lost = std::fs::read_to_string(KEEP).unwrap().replace(r#""entityIid": "far""#, r#""entityIid": "gone""#);
    let scene = Scene::parse_with(lost, KEEP, &ImportOptions::default(), |path| std::fs::read(path)).unwrap();
    assert_eq!(named(&as_json(&scene)["markers"], "Door")["properties"]["leads_to"], "gone");
    assert!(scene.warnings[0].contains("`leads_to` refers to a missing entity"));
}

#[test]
fn a_level_file_is_reported_and_read() {
    let mut read = Vec::new();
    let scene = as_json(&Scene::open_with(KEEP, &ImportOptions::default(), |path| read.push(path.to_owned())).unwrap());
    assert_eq!(read, [PathBuf::from(KEEP), PathBuf::from(KEEP).with_file_name("keep/Cellar.ldtkl")]);
    let floor = named(&scene["bodies"], "Cellar/Collisions");
    assert_eq!(floor["position"], json!([-1.75, -4]));
    assert_eq!(floor["shapes"], json!([{"name": "stone", "type": "box", "size": [2, 0.5], "offset": [1, -0.75]}]));
    let level = named(&scene["markers"], "Cellar");
    assert_eq!(level["points"], json!([[-2, -5], [0, -5], [0, -4], [-2, -4]]));
    assert_eq!(level["properties"], json!({"class": "level", "iid": "cellar", "depth": 0, "dark": true}));

    assert!(Scene::open(&read[1], &ImportOptions::default()).unwrap_err().cause().contains("`.ldtk`"));
    let broken = Scene::parse_with(std::fs::read(KEEP).unwrap(), KEEP, &ImportOptions::default(), |_| Ok(b"{".into()));
    assert_eq!(broken.unwrap_err().file(), Some(read[1].as_path()));
}

fn corners(scene: &Scene) -> Vec<[f32; 2]> {
    scene.bodies.iter().map(|body| body.position.into()).collect()
}

#[test]
fn levels_lie_as_their_layout_has_them() {
    let levels = ["A", "B", "C"].map(|name| level(name, json!([grid("Walls")])));
    let cases = [
        ("Free", [[10.0, 2.0]; 3]),
        ("GridVania", [[10.0, 2.0]; 3]),
        ("LinearHorizontal", [[0.0, 0.0], [2.0, 0.0], [4.0, 0.0]]),
        ("LinearVertical", [[0.0, 0.0], [0.0, -3.0], [0.0, -6.0]]),
    ];
    for (layout, wanted) in cases {
        let project = json!({"defaultGridSize": 16, "defs": {}, "worldLayout": layout, "levels": levels});
        assert_eq!(corners(&opened(&project)), wanted, "{layout}");
    }
}

#[test]
fn further_worlds_and_depths_are_moved_aside() {
    let ground = level("Start", json!([grid("Walls")]));
    let mut basement = ground.clone();
    basement["worldDepth"] = json!(-1);
    let scene = opened(&json!({"defaultGridSize": 16, "defs": {}, "worldLayout": null, "levels": [], "worlds": [
        {"identifier": "Earth", "worldLayout": "Free", "levels": [basement, ground]},
        {"identifier": "Moon", "worldLayout": "LinearVertical", "levels": [ground]},
    ]}));
    assert_eq!(corners(&scene), [[10.0, 2.0], [28.0, 2.0], [46.0, 0.0]]);
    assert_eq!(scene.bodies[2].name.as_deref(), Some("Start_3/Walls"));
    assert_eq!(scene.markers[2].properties["world"].as_str(), Some("Moon"));
    assert_eq!(scene.warnings.len(), 2);
}

#[test]
fn bad_projects_are_refused_with_the_cause() {
    let cases = [
        ("/levels/0/layerInstances/1/__cWid", json!(2), "expected 2 cells, but found 1"),
        ("/levels/0/layerInstances/1/__cWid", json!(u32::MAX), "the limit is 67108864"),
        ("/levels/0/layerInstances/1/__gridSize", json!(0), "must be positive"),
        ("/levels/0/layerInstances/0/intGridCsv", json!([0]), "nothing in this project is solid"),
        ("/levels/0/layerInstances", Value::Null, "neither `layerInstances` nor"),
        ("/levels/0/identifier", json!("n".repeat(251)), "longer than 250 bytes"),
        ("/levels/0/worldX", json!(1e300), "beyond"),
        ("/defaultGridSize", json!(-1), "must be positive"),
    ];
    for (pointer, value, cause) in cases {
        let mut project = project(grid("Air"));
        *project.pointer_mut(pointer).unwrap() = value;
        let error = open(&project, &ImportOptions::default()).unwrap_err();
        assert!(error.cause().contains(cause), "{pointer}: {error}");
    }
}
